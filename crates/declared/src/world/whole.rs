//! Puts a world together, and says whether a maze can be one.

use std::sync::{Arc, OnceLock};

use puzzle_core::SolveError;
use puzzle_core::grid::{Cell, Direction, Grid};

use super::board::{Board, Spot};
use super::distances;
use super::layers::{Layers, require_room};
use super::step::{Node, Step};
use crate::expression::{Fact, Property, Side};
use crate::kinds::{Kind, Kinds};
use crate::maze::Maze;
use crate::rules::{Cells, End, Portal, Question, Reach, Rules, Symbol, Way};

/// The most jumps through portals that a search may have to try one by one.
const MAX_JUMPS: u128 = 1 << 28;
const MAX_DRAWN_STATES: u128 = 1 << 22;

pub struct World {
    pub rules: Arc<Rules>,
    pub board: Board,
    pub(super) layers: Layers,
    /// With the walls of lists and of `wall_if`.
    pub(super) grid: Grid,
    pub(super) starts: Vec<Spot>,
    /// Sorted.
    pub(super) goals: Vec<Spot>,
    pub(super) goal_heading: Option<Direction>,
    /// By distance: the spots that it is from.
    pub(super) sources: Vec<Vec<Spot>>,
    /// By distance, and then by spot. A flood of tiles needs none.
    distances: Vec<OnceLock<Vec<u32>>>,
    /// The spots of each kind that is a portal.
    pub(super) portals: Vec<Vec<u32>>,
    /// One for each way.
    pub(super) steps: Vec<Step>,
    /// By way, where it goes a fixed step at a fixed price under no rule: those two.
    pub(super) plain_ways: Vec<Option<(isize, u64)>>,
    pub(super) has_deadlines: bool,
    /// A cost that a search came upon and cannot use.
    pub(super) bad_cost: OnceLock<i64>,
}

impl World {
    /// Refuses a maze that has the wrong marks, or is over a limit. It takes no memory for states.
    pub fn admit(rules: &Rules, maze: &Maze) -> Result<(), String> {
        let board = Board::new(rules, maze);
        require_counts(rules, &board)?;
        let layers = Layers::new(rules, &board, maze.headings[0])?;
        require_few_jumps(rules, &board, &layers)
    }

    /// Refuses a size before there is a maze of it.
    pub fn admit_size(cells: u64) -> Result<(), String> {
        require_room(cells, std::iter::empty())
    }

    pub fn new(rules: &Arc<Rules>, maze: &Maze) -> Result<Self, SolveError> {
        let board = Board::new(rules, maze);
        let starts = board.spots_of(rules.start, maze.start);
        let mut world = Self {
            rules: Arc::clone(rules),
            layers: Layers::new(rules, &board, maze.headings[0]).map_err(SolveError::new)?,
            grid: maze.grid.clone(),
            goals: match rules.goal {
                End::Start => starts.clone(),
                goal => board.spots_of(goal, maze.goal),
            },
            starts,
            goal_heading: maze.headings[1],
            sources: Vec::new(),
            distances: vec![OnceLock::new(); rules.mechanics.distances.len()],
            portals: Vec::new(),
            steps: (0..rules.mechanics.ways.len()).map(Step::by).collect(),
            plain_ways: rules.mechanics.ways.iter().map(|way| plain(rules, &board, way)).collect(),
            has_deadlines: rules.mechanics.has_deadlines(),
            bad_cost: OnceLock::new(),
            board,
        };
        world.sources = Vec::from_iter(rules.mechanics.distances.iter().map(|it| match it.from {
            End::Start => world.starts.clone(),
            from => world.board.spots_of(from, maze.goal),
        }));
        world.put_up_walls(maze);
        world.portals = portals(rules, &world.board);
        Ok(world)
    }

    /// Those of `wall_if` and of lists.
    fn put_up_walls(&mut self, maze: &Maze) {
        if let Some(wall_if) = &self.rules.mechanics.wall_if {
            for cell in self.grid.cells() {
                let spot = self.board.spot(cell);
                if wall_if.holds(&self.at(Node { spot, layer: 0 })) {
                    self.board.kinds[spot] = self.board.outside - 1;
                    self.grid.set(cell, false);
                }
            }
        }
        for &cell in maze.lists.iter().flatten() {
            self.grid.set(cell, self.entry_cost(self.board.spot(cell)).is_some());
        }
    }

    fn walls(&self) -> Kinds {
        let marked = self.rules.kinds_where(|symbol| symbol.cost.is_none());
        Kinds::of(
            marked.iter().chain(self.rules.symbols().len().max(1) as Kind..self.board.outside),
        )
    }

    /// What a search found, unless it met a cost that makes it meaningless.
    pub fn trusted<T>(&self, found: T) -> Result<T, SolveError> {
        match self.bad_cost.get() {
            Some(cost) => Err(SolveError::new(format!(
                "a step would cost {cost}, and a cost is from 0 to {}",
                super::step::MAX_STEP_COST
            ))),
            None => Ok(found),
        }
    }

    /// `None` outside, and where cells are numbers.
    #[inline]
    pub(super) fn symbol(&self, spot: Spot) -> Option<&Symbol> {
        self.rules.symbols().get(usize::from(self.board.kinds[spot]))
    }

    /// What it costs to enter a spot that is inside. `None` for a wall.
    #[inline]
    pub(super) fn entry_cost(&self, spot: Spot) -> Option<u32> {
        match (&self.rules.cells, self.board.kinds[spot]) {
            (Cells::Symbols(symbols), kind) => symbols.get(usize::from(kind))?.cost,
            (Cells::Costs, 0) => Some(self.board.values[spot]),
            (Cells::Numbers, 0) => Some(1),
            _ => None,
        }
    }

    /// The layer of a mover that has left the map.
    #[inline]
    pub(super) fn outside_layer(&self) -> usize {
        self.layers.count
    }

    pub(super) fn layer_count(&self) -> usize {
        self.layers.count + usize::from(self.rules.goal == End::Outside)
    }

    /// With that of the margin.
    pub(super) fn kind_count(&self) -> usize {
        usize::from(self.board.outside) + 1
    }

    /// With the margin's, since nodes are numbered by spot.
    pub(super) fn node_count(&self) -> usize {
        self.layer_count() * self.board.kinds.len()
    }

    #[inline]
    pub(super) fn number(&self, node: Node) -> usize {
        node.layer * self.board.kinds.len() + node.spot
    }

    #[inline]
    pub(super) fn node(&self, number: usize) -> Node {
        let spots = self.board.kinds.len();
        Node { spot: number % spots, layer: number / spots }
    }

    /// How many cells of these kinds are no walls.
    pub fn open_count(&self, kinds: Kinds) -> u64 {
        let walls = self.walls();
        let open = Kinds::of((0..self.board.outside).filter(|&it| kinds.has(it) && !walls.has(it)));
        match self.rules.mechanics.wall_if {
            Some(_) => self.board.find(open).len() as u64,
            None => self.board.count(open),
        }
    }

    /// Whether `cell` is open and has no rule.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.grid.is_open(cell)
            && self.symbol(self.board.spot(cell)).is_none_or(|it| it.rule.is_none())
    }

    /// By spot, for one of `[distances]`.
    #[inline]
    pub(super) fn distance(&self, index: usize) -> &[u32] {
        self.distances[index].get_or_init(|| {
            let distance = &self.rules.mechanics.distances[index];
            let blocked = distance.blocked_by.unwrap_or_else(|| self.walls());
            distances::from_sources(&self.board, &self.sources[index], &distance.offsets, blocked)
        })
    }

    /// Row by row, for one of `[distances]`.
    pub fn distances_from(&self, index: usize) -> impl Iterator<Item = Option<u32>> {
        self.board.spots().map(move |spot| {
            Some(self.distance(index)[spot]).filter(|&it| it != distances::UNREACHED)
        })
    }

    pub fn has_distinct_ends(&self) -> bool {
        self.starts.iter().all(|start| self.goals.binary_search(start).is_err())
    }

    /// Takes `cell` off the map, unless it is an end.
    pub fn remove(&mut self, cell: Cell) {
        if !self.grid.contains(cell) {
            return;
        }
        let spot = self.board.spot(cell);
        if self.starts.binary_search(&spot).is_err() && self.goals.binary_search(&spot).is_err() {
            self.board.kinds[spot] = self.board.outside;
            self.grid.set(cell, false);
        }
    }

    /// Makes `cell` the plainest floor, if it is a wall.
    pub fn open(&mut self, cell: Cell) {
        if !self.grid.is_open(cell) {
            let spot = self.board.spot(cell);
            self.board.kinds[spot] = self.rules.floors().iter().next().unwrap_or(0);
            self.board.count_kinds();
            self.grid.set(cell, true);
        }
    }

    pub fn state_count(&self) -> usize {
        self.board.cell_count() * self.layers.count
    }

    /// Whether a picture is worth the search for a route that the answer does not show.
    pub fn is_quick_to_draw(&self) -> bool {
        self.state_count() as u128 + jumps(&self.rules, &self.board, &self.layers)
            <= MAX_DRAWN_STATES
    }

    /// The layer with a variable left out. The heading comes after the last.
    pub fn layer_without(&self, layer: usize, variable: usize) -> usize {
        if layer == self.outside_layer() { layer } else { self.layers.without(layer, variable) }
    }
}

fn plain(rules: &Rules, board: &Board, way: &Way) -> Option<(isize, u64)> {
    let (mechanics, of_move) = (&rules.mechanics, &rules.mechanics.moves[way.of_move]);
    let is_plain = of_move.reach == Reach::One
        && of_move.rule.is_empty()
        && mechanics.step_rules.is_empty()
        && !(mechanics.has_heading || way.has_corners || way.stays());
    Some((board.delta(way.offset)?, of_move.cost.constant()?.cast_unsigned())).filter(|_| is_plain)
}

fn portals(rules: &Rules, board: &Board) -> Vec<Vec<u32>> {
    let kinds = rules.kinds_where(|symbol| symbol.portal.is_some());
    if kinds == Kinds::default() {
        return Vec::new();
    }
    let spots = |kind| match kinds.has(kind) && board.tally[usize::from(kind)] > 0 {
        true => memchr::memchr_iter(kind, &board.kinds).map(|spot| spot as u32).collect(),
        false => Vec::new(),
    };
    (0..=board.outside).map(spots).collect()
}

fn require_counts(rules: &Rules, board: &Board) -> Result<(), String> {
    for (symbol, &found) in rules.symbols().iter().zip(&board.tally) {
        if !symbol.count.allows(found) {
            let (mark, expected) = (&symbol.mark, symbol.count.in_words());
            return Err(format!("expected `{mark}` {expected} in this maze, found {found}"));
        }
    }
    Ok(())
}

/// Whether a portal's jumps are the same from each cell of its mark, so that one tries them for all.
pub(super) fn are_jumps_shared(rules: &Rules) -> bool {
    !rules.mechanics.asks(|fact| match fact {
        Fact::Cell(Side::Left, property) => {
            !matches!(property, Property::Value | Property::IsOf(_))
        }
        _ => false,
    })
}

fn require_few_jumps(rules: &Rules, board: &Board, layers: &Layers) -> Result<(), String> {
    if are_jumps_shared(rules) && !rules.shows_route() && rules.question != Question::Count {
        return Ok(());
    }
    match jumps(rules, board, layers) {
        0..=MAX_JUMPS => Ok(()),
        jumps => Err(format!(
            "this maze would need {jumps} jumps through portals, and the limit is {MAX_JUMPS}"
        )),
    }
}

fn jumps(rules: &Rules, board: &Board, layers: &Layers) -> u128 {
    let kinds = rules.kinds_where(|symbol| symbol.portal == Some(Portal::Optional));
    let pairs = kinds.iter().map(|kind| u128::from(board.tally[usize::from(kind)]).pow(2));
    pairs.sum::<u128>() * layers.count as u128
}
