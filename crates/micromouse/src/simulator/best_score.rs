//! The least score of a mouse that knows the maze.
//!
//! It makes one run, which counts in full and again for a tenth. Turning and shuffling in the start
//! cell come before the run, and count only for the tenth.
//!
//! A move of d ≥ 2 half-steps counts d/2 + 1. So a mouse pays 1 to get rolling, and then ½ for each
//! half-step, which leaves every state with a few exits however long the corridors are.

use puzzle_core::grid::Direction;
use puzzle_core::search::{Exits, NumberedSearch};

use super::pose::Pose;
use crate::Maze;

/// Costs are in twentieths of a point.
const POINT: f64 = 20.0;
const UNIT_BEFORE_RUN: u64 = 2;
const UNIT_IN_RUN: u64 = 22;
/// 45° or 90°, to either side.
const TURNS: [usize; 4] = [1, 2, 6, 7];

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    BeforeRun,
    Standing,
    Rolling,
}

const PHASES: [Phase; 3] = [Phase::BeforeRun, Phase::Standing, Phase::Rolling];

pub fn of(maze: &Maze) -> Result<f64, String> {
    let states = States { maze, span: 2 * maze.width() };
    let mut search = NumberedSearch::new(states.count()).map_err(|error| error.to_string())?;
    let found = search.cheapest(
        states.number(Pose::start(maze), Phase::BeforeRun),
        |state, exits| states.add_exits(state, exits),
        |state| states.is_goal(state),
    );
    let found = found.ok_or("no route leads to the goal")?;
    Ok(found.cost() as f64 / POINT)
}

struct States<'a> {
    maze: &'a Maze,
    /// The values that x takes.
    span: usize,
}

impl States<'_> {
    fn count(&self) -> usize {
        self.span * 2 * self.maze.height() * Direction::EIGHT.len() * PHASES.len()
    }

    fn number(&self, Pose { x, y, heading }: Pose, phase: Phase) -> usize {
        ((y * self.span + x) * Direction::EIGHT.len() + heading.eighths()) * PHASES.len()
            + phase as usize
    }

    fn state(&self, number: usize) -> (Pose, Phase) {
        let (pose, phase) = (number / PHASES.len(), PHASES[number % PHASES.len()]);
        let (place, heading) =
            (pose / Direction::EIGHT.len(), Direction::EIGHT[pose % Direction::EIGHT.len()]);
        (Pose { x: place % self.span, y: place / self.span, heading }, phase)
    }

    fn is_goal(&self, number: usize) -> bool {
        let (pose, phase) = self.state(number);
        phase == Phase::Standing && self.maze.goals.contains(&pose.cell(self.maze))
    }

    fn add_exits(&self, number: usize, exits: &mut Exits<u64>) {
        let (pose, phase) = self.state(number);
        let ahead = (pose.room(self.maze, 1) == 1).then(|| pose.ahead());
        let mut add = |pose, phase, cost| exits.add(self.number(pose, phase), cost);
        match phase {
            Phase::BeforeRun => {
                add(pose, Phase::Standing, 0);
                for eighths in TURNS {
                    add(pose.turned(eighths), phase, UNIT_BEFORE_RUN);
                }
                if let Some(ahead) = ahead.filter(|ahead| ahead.cell(self.maze) == self.maze.start)
                {
                    add(ahead, phase, UNIT_BEFORE_RUN);
                }
            }
            Phase::Standing => {
                add(pose, Phase::Rolling, UNIT_IN_RUN);
                for eighths in TURNS {
                    add(pose.turned(eighths), phase, UNIT_IN_RUN);
                }
                if let Some(ahead) = ahead {
                    add(ahead, phase, UNIT_IN_RUN);
                }
            }
            Phase::Rolling => {
                add(pose, Phase::Standing, 0);
                if let Some(ahead) = ahead {
                    add(ahead, phase, UNIT_IN_RUN / 2);
                }
            }
        }
    }
}
