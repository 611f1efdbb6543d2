//! What the checkers accept, and what they say when they do not.

use puzzle_core::Claim;
use puzzle_core::host::Puzzle;

use crate::parse;

#[track_caller]
fn check(puzzle: &Puzzle, findings: &[(&str, &str)]) {
    for (output, expected) in findings {
        let found = match puzzle.check(output).unwrap() {
            Ok(Claim::Route(cost)) => format!("route of {cost}"),
            Ok(Claim::CostOnly(cost)) => format!("bare {cost}"),
            Ok(_) => "no route".to_owned(),
            Err(rejection) if rejection.is_unreadable() => format!("unreadable: {rejection}"),
            Err(rejection) => format!("wrong: {rejection}"),
        };
        assert!(found.starts_with(expected), "{output:?} gave {found:?}");
    }
}

#[test]
fn frog() {
    let frog = puzzle_frog::variant();
    check(
        &parse(&frog, None, b"3 3 7\n101\n111\n111\n").unwrap(),
        &[
            ("[[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]\n", "route of 5"),
            ("\u{feff} [0,0] ,\r\n[ 1 , 0 ],[1,1],[1,2],[0,2]", "route of 5"),
            ("[0,0],[1,0],[1,1],[1,0],[1,1],[1,2],[0,2]", "route of 7"),
            ("CAN NOT  ESCAPE!\r\n", "no route"),
            ("Can not esape!", "no route"),
            (" \n", "unreadable: the output is empty"),
            ("-1", "unreadable: expected a route"),
            ("[]", "unreadable: expected a route"),
            ("Route: [0,0],[1,0],[1,1],[1,2],[0,2]", "wrong: expected a route"),
            ("[0,0],[1,0],[1,1],[1,2],[0,2]\n5", "wrong: extra text after the answer: `5`"),
            ("Can not escape!!", "wrong: extra text"),
            ("[[0,0],[1,0],[1,1],[1,2],[0,2]", "wrong: expected `]`"),
            ("[0,0] [1,0]", "wrong: expected `,` between cells"),
            ("[1,0],[1,1]", "wrong: starts at [1, 0], not at [0, 0]"),
            ("[0,0],[0,1],[0,2]", "wrong: step 1, [0, 0] to [0, 1], enters a wall"),
            ("[0,0],[0,-1]", "wrong: step 1, [0, 0] to [0, -1], leaves the maze"),
            ("[0,0],[1,0],[1,2]", "wrong: step 2, [1, 0] to [1, 2], is not a move"),
            ("[0,0],[0,0]", "wrong: step 1, [0, 0] to [0, 0], is not a move"),
            ("[0,0],[99999999999999999999,0]", "wrong: expected a row"),
            ("[0,0],[1,0]", "wrong: ends at [1, 0], not at the goal [0, 2]"),
            (
                "[0,0],[1,0],[2,0],[2,1],[2,2],[1,2],[0,2]",
                "wrong: the route costs 8, but the stamina is 7",
            ),
        ],
    );
    let walled_in = parse(&frog, None, b"1 1 0\n0\n").unwrap();
    check(&walled_in, &[("[[0, 0]]", "wrong: starts at [0, 0], which is a wall")]);
}

#[test]
fn mouse_takes_only_the_style_of_the_case() {
    let (mouse, input) = (puzzle_mouse::variant(), b"2\n1 1 2 2\n00\n00\n");
    check(
        &parse(&mouse, None, input).unwrap(),
        &[
            ("(1,1)->(2,1)->(2,2)\n3\n", "route of 2"),
            ("( 1, 1 ) -> (1,2) -> (2,2) 3", "route of 2"),
            ("no PATH", "no route"),
            ("-1\n", "no route"),
            ("2\n", "unreadable: expected a route"),
            ("(1,1)->(2,1)->(2,2)\n", "wrong: expected the number of cells"),
            ("(1,1)->(2,1)->(2,2)\n2\n", "wrong: counts 2 cells, but its route has 3"),
            ("(0,0)->(1,0)->(1,1)\n3\n", "wrong: starts at (0,0), not at (1,1)"),
        ],
    );
    check(
        &parse(&mouse, Some("moves"), input).unwrap(),
        &[
            ("2\r\n", "bare 2"),
            ("-1", "no route"),
            ("-2", "wrong: -2 is no number of moves"),
            ("2 moves", "wrong: extra text"),
            ("(1,1)->(2,1)->(2,2)\n3\n", "unreadable: expected the number of moves"),
        ],
    );
}
