//! Checks an answer in the case's style. Its cost is its number of moves.

use puzzle_core::{Check, Claim, Reader, Rejection};

use crate::{Maze, Mouse, NO_PATH, NOTATION, Style};

impl Check for Mouse {
    type Cost = u64;

    fn check(maze: &Maze, output: &str) -> Result<Claim<u64>, Rejection> {
        let mut reader = Reader::new(output);
        if reader.take(NO_PATH) || reader.take("-1") {
            return reader.finish(Claim::NoRoute);
        }
        let claim = match maze.style {
            Style::Moves => {
                let moves = reader.number("the number of moves or `No path`")?;
                match u64::try_from(moves) {
                    Ok(moves) => Claim::CostOnly(moves),
                    Err(_) => {
                        return Err(Rejection::illegal(format!("{moves} is no number of moves")));
                    }
                }
            }
            Style::Path if NOTATION.is_next(&reader) => {
                let moves = NOTATION.walk(&mut reader, &maze.terrain)?.cost();
                let said = reader.number("the number of cells")?;
                let cells = moves + 1;
                if u64::try_from(said) != Ok(cells) {
                    let reason = format!("counts {said} cells, but its route has {cells}");
                    return Err(Rejection::illegal(reason));
                }
                Claim::Route(moves)
            }
            Style::Path => {
                return Err(NOTATION.no_answer(output, "a route like `(1,1)->(2,1)` or `No path`"));
            }
        };
        reader.finish(claim)
    }
}
