//! Takes an input of several tests apart, so that each can be judged, named and drawn alone.

use puzzle_core::host::Puzzle;

/// One test, and what each of two outputs says of it.
pub struct SideBySide<'a> {
    /// From 1.
    pub number: usize,
    pub puzzle: Puzzle,
    pub first: &'a str,
    pub second: &'a str,
}

/// Empty for a puzzle of one test.
pub fn side_by_side<'a>(puzzle: &Puzzle, first: &'a str, second: &'a str) -> Vec<SideBySide<'a>> {
    let mut tests = Vec::new();
    for (first, second) in puzzle.parts(first).into_iter().zip(puzzle.parts(second)) {
        tests.push(SideBySide {
            number: tests.len() + 1,
            puzzle: first.puzzle,
            first: first.output,
            second: second.output,
        });
    }
    tests
}
