//! What is found for a question about the whole map: distances, regions, or a number of routes.

use std::sync::OnceLock;

use puzzle_core::SolveError;
use puzzle_core::grid::Cell;
use puzzle_core::space::Space;

use crate::expression::{Fact, Facts, Measure};
use crate::kinds::Kinds;
use crate::maze::Maze;
use crate::rules::{Question, Rules, Series};
use crate::world::{PerCell, World};

pub struct Survey {
    pub world: World,
    /// Each cell's distance, or its region. Distances are worked out only if they are asked for.
    cells: OnceLock<PerCell>,
    /// By kind, how many cells are reached and the largest of their distances.
    reach: Box<[[u64; 2]; 256]>,
    /// By region.
    sizes: Vec<u64>,
    /// All of them, and the best.
    routes: [i64; 2],
    /// `false` if routes were counted, and there is none.
    pub has_route: bool,
}

/// One number of a series.
#[derive(Clone, Copy)]
pub struct Entry {
    /// `None` if the cell has none.
    pub number: Option<u64>,
    /// `None` for the size of a region.
    pub cell: Option<Cell>,
}

impl Survey {
    pub fn of(world: World, most_steps: u64) -> Result<Self, SolveError> {
        match world.rules.question {
            Question::Distances if world.rules.has_series() => {
                world.distances().map(|it| Self::with_cells(world, it))
            }
            Question::Regions => world.regions().map(|it| Self::with_cells(world, it)),
            Question::Distances => Ok(Self {
                reach: Box::new(world.reach_by_kind(world.most_cost())?),
                ..Self::blank(world)
            }),
            Question::Count | Question::Route => {
                let mut survey = Self::blank(world);
                survey.count_routes(most_steps)?;
                Ok(survey)
            }
        }
    }

    fn blank(world: World) -> Self {
        let has_route = world.rules.question != Question::Count;
        Self {
            world,
            cells: OnceLock::new(),
            reach: Box::new([[0; 2]; 256]),
            sizes: Vec::new(),
            routes: [0; 2],
            has_route,
        }
    }

    /// With anyone's distances or regions.
    pub fn with_cells(world: World, cells: PerCell) -> Self {
        let mut survey = Self::blank(world);
        let Self { world, sizes, reach, .. } = &mut survey;
        for (spot, number) in cells.iter() {
            let [count, most] = &mut reach[usize::from(world.board.kinds[spot])];
            (*count, *most) = (*count + 1, number.max(*most));
            if world.rules.question == Question::Regions {
                sizes.resize(sizes.len().max(number as usize + 1), 0);
                sizes[number as usize] += 1;
            }
        }
        Self { cells: cells.into(), ..survey }
    }

    fn count_routes(&mut self, most_steps: u64) -> Result<(), SolveError> {
        let (world, rules) = (&self.world, &self.world.rules);
        let modulus = match rules.modulus.as_ref().map(|modulus| modulus.value(&world.board)) {
            Some(bad @ ..=0) => return Err(SolveError::new(format!("the modulus is {bad}"))),
            modulus => modulus.map(i64::cast_unsigned),
        };
        for (measure, slot) in
            [Measure::Routes, Measure::BestRoutes].into_iter().zip(&mut self.routes)
        {
            let routes = match measure {
                _ if !rules.measures().contains(&measure) => continue,
                Measure::Routes => world.routes(modulus, most_steps)?,
                _ => world.best_routes(modulus)?,
            };
            self.has_route = routes.exist;
            *slot = i64::try_from(routes.count).map_err(|_| {
                SolveError::new("there are 2^63 routes or more, which needs a `modulus`")
            })?;
        }
        Ok(())
    }

    /// Whether the answer is `no_route`.
    pub fn is_no_route(&self) -> bool {
        let Rules { no_route, no_route_if, .. } = &*self.world.rules;
        no_route.is_some() && no_route_if.as_ref().map_or(!self.has_route, |it| it.holds(self))
    }

    pub fn at(&self, cell: Cell) -> Option<u64> {
        let distances =
            || self.world.distances().unwrap_or_else(|_| PerCell::new(&self.world.board));
        self.cells.get_or_init(distances).at(self.world.board.spot(cell))
    }

    pub fn entries<'a>(
        &'a self,
        maze: &'a Maze,
        series: Series,
    ) -> Box<dyn Iterator<Item = Entry> + 'a> {
        let distance = |cell| Entry { number: self.at(cell), cell: Some(cell) };
        let size = |cell| {
            let size = self.at(cell).map_or(0, |region| self.sizes[region as usize]);
            Entry { number: Some(size), cell: Some(cell) }
        };
        match series {
            Series::Distances => Box::new(maze.grid.cells().map(distance)),
            Series::ListedDistances(list) => {
                Box::new(maze.lists[list].iter().copied().map(distance))
            }
            Series::ListedSizes(list) => Box::new(maze.lists[list].iter().copied().map(size)),
            Series::Sizes { largest_first } => {
                let mut sizes = self.sizes.clone();
                sizes.sort_unstable_by_key(|&size| if largest_first { !size } else { size });
                Box::new(sizes.into_iter().map(|size| Entry { number: Some(size), cell: None }))
            }
        }
    }

    /// What stands for an entry that has no number.
    pub fn word_for(&self, entry: Entry) -> &str {
        let is_open = entry.cell.is_none_or(|cell| self.world.grid().is_open(cell));
        let table = &self.world.rules.table;
        if is_open { &table.unreached } else { &table.wall }
    }

    /// The largest distance of a cell of these kinds, or the number of the last region.
    pub fn farthest(&self, kinds: Kinds) -> u64 {
        kinds.iter().map(|kind| self.reach[usize::from(kind)][1]).max().unwrap_or(0)
    }
}

impl Facts for Survey {
    fn get(&self, fact: &Fact) -> i64 {
        let &Fact::Measure(measure, kinds) = fact else { return self.world.board.get(fact) };
        let reached = || -> u64 { kinds.iter().map(|kind| self.reach[usize::from(kind)][0]).sum() };
        let number = match measure {
            Measure::Reached => reached(),
            Measure::Unreached => self.world.open_count(kinds) - reached(),
            Measure::Farthest => self.farthest(kinds),
            Measure::Regions => self.sizes.len() as u64,
            Measure::Largest => self.sizes.iter().copied().max().unwrap_or(0),
            Measure::Smallest => self.sizes.iter().copied().min().unwrap_or(0),
            Measure::Routes => return self.routes[0],
            Measure::BestRoutes => return self.routes[1],
            Measure::Cost | Measure::Steps => 0,
        };
        i64::try_from(number).unwrap_or(i64::MAX)
    }
}
