//! Turns the written steps of a route into moves.

use puzzle_core::Rejection;
use puzzle_core::grid::{Cell, Direction, Route};
use puzzle_core::space::{Replay, Space, State, Terrain};

use super::shape::Token;
use super::spelling::{Spelling, Stop};
use crate::maze::Maze;
use crate::world::{Step, World};

pub trait Follower {
    type Move;

    /// Whether the route may end here.
    fn is_at_goal(&self) -> bool;

    /// A rejected step changes nothing.
    fn follow(&mut self, token: Token) -> Result<(), Rejection>;

    fn finish(self) -> Result<Route<Self::Move>, Rejection>;
}

/// On a terrain, a step can be only one move.
pub struct OnTerrain<'a, Name> {
    pub replay: Replay<'a, Terrain, Name>,
    pub maze: &'a Maze,
}

impl<Name: Fn(Cell) -> String> Follower for OnTerrain<'_, Name> {
    type Move = Direction;

    #[inline]
    fn is_at_goal(&self) -> bool {
        self.replay.is_at_goal()
    }

    #[inline]
    fn follow(&mut self, token: Token) -> Result<(), Rejection> {
        match token {
            Token::Stop(stop) => self.replay.go_to(stop.cell(self.maze)),
            Token::Letter(letter) => self.replay.take(Direction::FOUR[letter]),
        }
    }

    fn finish(self) -> Result<Route, Rejection> {
        self.replay.finish()
    }
}

/// In a world, it may be any of several, as a turn to the left or to the right is in a list of cells.
/// A route is legal if any reading of it is, and costs what the cheapest does.
pub struct Readings<'a> {
    world: &'a World,
    maze: &'a Maze,
    start: Cell,
    /// The cheapest for each state that the route may be in.
    live: Vec<Reading>,
    /// Each step of each reading, after the index of the step before it.
    trail: Vec<(Option<usize>, Step)>,
    /// What the last cell says of the next move.
    announced: Option<usize>,
    /// Row by row, where no cell may come twice.
    is_visited: Vec<bool>,
}

#[derive(Clone, Copy)]
struct Reading {
    state: State,
    cost: u64,
    last: Option<usize>,
}

impl<'a> Readings<'a> {
    /// Without a `first` cell, it begins at the only start.
    pub fn new(world: &'a World, maze: &'a Maze, first: Option<Stop>) -> Result<Self, Rejection> {
        let only = world.starts().into_iter().next().unwrap_or_default();
        let start = first.map_or(only, |stop| stop.cell(maze));
        let cells = if world.rules.mechanics.is_once { world.board.cell_count() } else { 0 };
        let mut readings = Self {
            world,
            maze,
            start,
            live: Vec::new(),
            trail: Vec::new(),
            announced: first.and_then(|stop| stop.letter),
            is_visited: vec![false; cells],
        };
        readings.replay(None)?;
        readings.live.extend(world.begin(start).map(|(state, cost)| Reading {
            state,
            cost,
            last: None,
        }));
        readings.visit(start);
        Ok(readings)
    }

    /// The best reading so far.
    pub fn route(&self) -> Route<Step> {
        let best = self.best();
        Route::new(self.start, self.steps(best.last), best.cost)
    }

    /// Where a step would lead that was rejected, if it is a move at all.
    pub fn aim(&self, token: Token) -> Option<Cell> {
        let state = self.best().state;
        let (cell, letter) = self.meaning(token);
        cell.or_else(|| Some(self.world.target(state, self.steps_from(state, letter).next()?)))
    }

    fn best(&self) -> Reading {
        let rank = |reading: &&Reading| (!self.world.is_goal(reading.state), reading.cost);
        *self
            .live
            .iter()
            .min_by_key(rank)
            .expect("a rejected step leaves the readings as they were")
    }

    fn steps(&self, last: Option<usize>) -> Vec<Step> {
        let backward = std::iter::successors(last, |&index| self.trail[index].0);
        let mut steps = Vec::from_iter(backward.map(|index| self.trail[index].1));
        steps.reverse();
        steps
    }

    /// It has the words for what is wrong.
    fn replay(
        &self,
        last: Option<usize>,
    ) -> Result<Replay<'a, World, impl Fn(Cell) -> String + use<'a>>, Rejection> {
        let (spelling, maze) = (Spelling(&self.world.rules), self.maze);
        let mut replay =
            Replay::new(self.world, self.start, move |cell| spelling.name(maze, cell))?;
        self.steps(last).into_iter().try_for_each(|step| replay.take(step))?;
        Ok(replay)
    }

    /// The cell that a step comes to and its letter, as far as they are written.
    fn meaning(&self, token: Token) -> (Option<Cell>, Option<usize>) {
        match token {
            Token::Stop(stop) => (Some(stop.cell(self.maze)), self.announced),
            Token::Letter(letter) => (None, Some(letter)),
        }
    }

    fn steps_from(
        &self,
        state: State,
        letter: Option<usize>,
    ) -> impl Iterator<Item = Step> + use<'a> {
        let world = self.world;
        let fits = move |step: &&Step| {
            world.suits_heading(state, **step)
                && (letter.is_none() || world.rules.letters.of_way[step.way as usize] == letter)
        };
        world.moves().iter().filter(fits).flat_map(move |&step| world.choices(state, step))
    }

    fn index(&self, cell: Cell) -> usize {
        cell.row * self.maze.grid.cols() + cell.col
    }

    fn visit(&mut self, cell: Cell) {
        let index = self.index(cell);
        if let Some(slot) = self.is_visited.get_mut(index) {
            *slot = true;
        }
    }

    fn is_repeat(&self, state: State) -> bool {
        self.is_visited.get(self.index(state.cell)) == Some(&true) && !self.world.has_left(state)
    }

    fn rejection(&self, cell: Option<Cell>, letter: Option<usize>) -> Rejection {
        let (world, Reading { state, last, .. }) = (self.world, self.best());
        let mut replay = match self.replay(last) {
            Ok(replay) => replay,
            Err(rejection) => return rejection,
        };
        let leads_there = |&step: &Step| cell.is_none_or(|cell| world.target(state, step) == cell);
        if let Some(step) = self.steps_from(state, letter).find(leads_there) {
            let repeat =
                replay.bad_step(world.target(state, step), &"comes to a cell a second time");
            return replay.take(step).err().unwrap_or(repeat);
        }
        let fault = match (cell, letter) {
            _ if world.has_left(state) => "comes after the route has left the map".to_owned(),
            (Some(cell), _) if !world.grid().contains(cell) => "leaves the maze".to_owned(),
            (Some(_), Some(letter)) => {
                format!("is not what `{}` stands for", world.rules.letters.texts[letter])
            }
            _ => "is not a move".to_owned(),
        };
        replay.bad_step(cell.unwrap_or(state.cell), &fault)
    }
}

impl Follower for Readings<'_> {
    type Move = Step;

    fn is_at_goal(&self) -> bool {
        self.live.iter().any(|reading| self.world.is_goal(reading.state))
    }

    fn follow(&mut self, token: Token) -> Result<(), Rejection> {
        let (cell, letter) = self.meaning(token);
        let mut next = Vec::new();
        for reading in &self.live {
            for step in self.steps_from(reading.state, letter) {
                if let Some((state, cost)) = self.world.try_step(reading.state, step, reading.cost)
                    && cell.is_none_or(|cell| cell == state.cell)
                    && !self.is_repeat(state)
                {
                    next.push((
                        Reading { state, cost: reading.cost.saturating_add(cost), ..*reading },
                        step,
                    ));
                }
            }
        }
        if next.is_empty() {
            return Err(self.rejection(cell, letter));
        }
        next.sort_by_key(|(reading, _)| (reading.state.cell, reading.state.layer, reading.cost));
        next.dedup_by_key(|(reading, _)| reading.state);
        self.live.clear();
        for (reading, step) in next {
            self.live.push(Reading { last: Some(self.trail.len()), ..reading });
            self.trail.push((reading.last, step));
            self.visit(reading.state.cell);
        }
        if let Token::Stop(stop) = token {
            self.announced = stop.letter;
        }
        Ok(())
    }

    fn finish(self) -> Result<Route<Step>, Rejection> {
        let route = self.replay(self.best().last)?.finish()?;
        let letters = &self.world.rules.letters;
        match self.announced.zip(letters.end) {
            Some((found, end)) if found != end => {
                let [found, end] = [found, end].map(|letter| &letters.texts[letter]);
                let reason = format!("its last cell has the move `{found}`, where `{end}` belongs");
                Err(Rejection::illegal(reason).at_step(route.moves().len()))
            }
            _ => Ok(route),
        }
    }
}
