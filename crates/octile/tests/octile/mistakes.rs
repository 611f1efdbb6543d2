//! What the wrong solvers print, worked out from their descriptions.

use puzzle_core::Attempt;

use crate::{map, parse, parser, solve};

#[test]
fn each_mistake_gives_its_own_wrong_length() {
    for (name, way, rows, ends, wrong, right) in [
        ("four-moves-only", 0, ".. ..", "0 0 1 1", "2.00000000", "1.41421356"),
        ("diagonals-cost-one", 0, ".. ..", "0 0 1 1", "1.00000000", "1.41421356"),
        ("rounds-diagonals", 0, ".. ..", "0 0 1 1", "1.40000000", "1.41421356"),
        ("cuts-corners", 0, ".@ @.", "0 0 1 1", "1.41421356", "No path"),
        ("cuts-corners", 1, ".@ @.", "0 0 1 1", "No path", "No path"),
        ("cuts-corners", 1, ".@ ..", "0 0 1 1", "1.41421356", "2.00000000"),
        // 3√2 is rounded once, as a program would, and not step by step.
        ("cuts-corners", 0, ".@@@ @.@@ @@.@ @@@.", "0 0 3 3", "4.24264069", "No path"),
        ("transposes-ends", 0, ".. @.", "0 0 1 0", "No path", "1.00000000"),
        ("walks-through-trees", 0, ".TO.", "0 0 3 0", "3.00000000", "No path"),
        ("only-dots-are-open", 0, ".S.", "0 0 2 0", "No path", "2.00000000"),
        ("walks-into-water", 0, ".W.", "0 0 2 0", "2.00000000", "No path"),
        ("water-is-a-wall", 0, "WW.", "0 0 2 0", "No path", "2.00000000"),
    ] {
        let puzzle = parse(&map(rows, ends), &[]).unwrap();
        let mistakes = parser(&[]).mistakes();
        let mistake = mistakes.iter().find(|mistake| mistake.info().name == name).unwrap();
        assert_eq!(mistake.attempt(&puzzle, way), Attempt::Answers(wrong.to_owned()), "{name}");
        assert_eq!(solve(&puzzle).trim_end(), right, "{name}");
    }
}
