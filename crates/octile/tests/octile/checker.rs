//! What the checker makes of other people's answers.

use puzzle_core::Claim;

use crate::{ROUTE, map, parse, solve};

/// Whether `output` passes for the length of a corridor with so many `steps`.
fn is_right_length(steps: usize, output: &str) -> bool {
    let puzzle = parse(&map(&".".repeat(steps + 1), &format!("0 0 {steps} 0")), &[]).unwrap();
    match (puzzle.check(output).unwrap(), puzzle.check(&solve(&puzzle)).unwrap()) {
        (Ok(Claim::CostOnly(theirs)), Ok(Claim::CostOnly(ours))) => theirs.is_near(&ours),
        _ => false,
    }
}

#[test]
fn a_length_may_be_rounded_as_the_published_ones_are() {
    for right in ["3", "3.0", "3.006", "2.994", "+3.00", "0.3e1", " 3.00000000\r\n"] {
        assert!(is_right_length(3, right), "{right}");
    }
    for wrong in ["3.0061", "2.99", "-3", "3,00", "3 3", "nan", "inf", "1e300", "No path", ""] {
        assert!(!is_right_length(3, wrong), "{wrong}");
    }
    assert!(is_right_length(2000, "2000.02") && !is_right_length(2000, "2000.021"));
}

#[track_caller]
fn check(rows: &str, ends: &str, output: &str, expected: &str) {
    let found = match parse(&map(rows, ends), ROUTE).unwrap().check(output).unwrap() {
        Ok(Claim::Route(length)) => length.to_string(),
        Ok(Claim::NoRoute) => "no route".to_owned(),
        Ok(_) => "no proof".to_owned(),
        Err(rejection) => rejection.to_string(),
    };
    assert_eq!(found, expected);
}

#[test]
fn a_route_is_walked() {
    for (output, expected) in [
        ("3.41\n(0,0) (0,1) (1,2) (2,2)", "3.41421356"),
        ("4 (0, 0)(0, 1)\n(0,2) (1,2) (2,2)", "4"),
        ("NO PATH", "no route"),
        ("-1.00000000", "no route"),
        ("3.41", "no proof"),
        ("3.41 0,0", "expected a route like `(0,0) (1,1)` after the length, found `0,0`"),
        ("3 (0,0) (0,1) (1,2) (2,2)", "says 3, but its route is 3.41421356 long"),
        ("1 (0,1) (0,2)", "starts at (0,1), not at (0,0)"),
        ("1 (0,0) (0,1)", "ends at (0,1), not at the goal (2,2)"),
        ("1 (0,0) -> (0,1)", "expected a cell like `(1,1)`, found `-> (0,1)`"),
        ("1 (0,0) (1,0)", "step 1, (0,0) to (1,0), enters a wall"),
        ("1 (0,0) (1,1)", "step 1, (0,0) to (1,1), cuts a corner"),
        ("1 (0,0) (0,2)", "step 1, (0,0) to (0,2), is not a move"),
        ("1 (0,0) (0,0)", "step 1, (0,0) to (0,0), is not a move"),
        ("1 (0,0) (-1,0)", "step 1, (0,0) to (-1,0), leaves the maze"),
    ] {
        check(".T. GS. ...", "0 0 2 2", output, expected);
    }
    check("O.", "0 0 1 0", "1 (0,0) (1,0)", "starts at (0,0), which is a wall");
}

#[test]
fn water_is_left_but_not_entered() {
    check("WW.", "0 0 2 0", "2 (0,0) (1,0) (2,0)", "2");
    check(
        "WW.",
        "2 0 0 0",
        "2 (2,0) (1,0) (0,0)",
        "step 1, (2,0) to (1,0), enters water from land",
    );
    check(".W ..", "0 0 1 1", "1.41 (0,0) (1,1)", "step 1, (0,0) to (1,1), cuts a corner");
}
