//! Checks an answer in either style. Its cost is the stamina that it spends.

use puzzle_core::{Check, Claim, Reader, Rejection};

use crate::{Frog, Maze, NO_ESCAPE, SPACED};

impl Check for Frog {
    type Cost = u64;

    fn check(maze: &Maze, output: &str) -> Result<Claim<u64>, Rejection> {
        let mut reader = Reader::new(output);
        // The misspelling comes from a widely copied statement of the puzzle.
        if reader.take(NO_ESCAPE) || reader.take("Can not esape!") {
            return reader.finish(Claim::NoRoute);
        }
        // The list style has one more bracket around the whole. Spacing is ignored, so the
        // styles differ in nothing else.
        let is_list = !SPACED.is_next(&reader) && reader.take("[");
        if !SPACED.is_next(&reader) {
            let meaning = "a route like `[0,0],[1,0]` or `Can not escape!`";
            return Err(SPACED.no_answer(output, meaning));
        }
        let route = SPACED.walk(&mut reader, &maze.terrain)?;
        if is_list {
            reader.expect("]")?;
        }
        reader.finish(Claim::Route(route.cost()))
    }
}
