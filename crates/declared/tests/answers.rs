//! What is written, and what the checker says of other people's answers.

use puzzle_core::host::Options;
use puzzle_core::{Claim, Source, Variant};

const RING: &str = "3 3\n...\n.#.\n...\n";

fn variant(keys: &str) -> Variant {
    let text = format!(
        "summary = 'A maze'\ninput = \"{{rows}} {{cols}}\\n{{grid}}\"\nsample = {RING:?}\n\
         cells = {{ '.' = 1, '#' = 'wall' }}\n{keys}"
    );
    puzzle_declared::variant("mine", &text).unwrap()
}

#[track_caller]
fn says(keys: &str, input: &str, cases: &[(&str, &str)]) {
    variant_says(&variant(keys), input, cases);
}

fn example(name: &str) -> Variant {
    let (_, text) = puzzle_declared::EXAMPLES.iter().find(|(known, _)| *known == name).unwrap();
    puzzle_declared::variant(name, text).unwrap()
}

#[track_caller]
fn variant_says(variant: &Variant, input: &str, cases: &[(&str, &str)]) {
    let parser = variant.plugin().configure(&Options::new()).unwrap();
    let puzzle = parser.parse(&mut Source::from_bytes(input.as_bytes())).unwrap();
    for (output, expected) in cases {
        let said = match puzzle.check(output).unwrap() {
            Ok(Claim::Route(cost)) => format!("route {cost}"),
            Ok(Claim::CostOnly(cost)) => format!("number {cost}"),
            Ok(_) => "none".to_owned(),
            Err(rejection) => rejection.to_string(),
        };
        assert_eq!(said, *expected, "{output:?}");
    }
}

#[test]
fn letters_are_walked() {
    let cases = [
        ("yes 4 r r d d", "route 4"),
        ("YES\n6\nRRDDLR", "route 6"),
        ("no", "none"),
        ("", "the output is empty"),
        ("4", "expected `YES` or `NO`, found `4`"),
        ("NO way", "extra text after the answer: `way`"),
        ("YES\n4", "ends at (0,0), not at the goal (2,2)"),
        ("YES\n3\nDDRR", "counts 3 moves, but its route has 4"),
        ("YES\n4\nDRDR", "step 2, (1,0) to (1,1), enters a wall"),
        ("YES\n4\nU", "step 1, (0,0) to (-1,0), leaves the maze"),
        ("YES\n4\nDDEE", "expected `U`, `D`, `L` or `R`, found `EE`"),
    ];
    says("answer = \"YES\\n{steps}\\n{letters}\"\nno_route = 'NO'", RING, &cases);
}

#[test]
fn cells_are_walked() {
    let cases = [
        ("(0,0)->(1,0)->(2,1)", "step 2, (1,0) to (2,1), cuts the corner of a wall"),
        ("(0,0)->(2,0)", "step 1, (0,0) to (2,0), is not a move"),
        ("(1,0)", "starts at (1,0), not at (0,0)"),
        ("(0,0) (1,0)", "expected `->` between cells, found `(1,0)`"),
        ("(0,0)->(1;0)", "expected `,`, found `;0)`"),
        ("4", "expected a route, found `4`"),
    ];
    says(
        "answer = '{route}'\nbetween = '->'\nmoves = ['down', 'right', 'down-right']",
        RING,
        &cases,
    );
}

#[test]
fn only_the_first_best_route_is_accepted_and_a_costlier_one_is_still_costlier() {
    let other = "the route is a best one, but not the first in the order of moves: step 1 goes \
                 right where down comes first";
    let cases = [("DDRR", "route 4"), ("RRDD", other), ("RLDDRR", "route 6")];
    says("answer = '{letters}'\naccept = 'first'", RING, &cases);
}

#[test]
fn a_rejection_names_its_test() {
    let keys = "answer = 'Case {test}: {cost}'\nno_route = 'Case {test}: нет'\ntests = 'until-end'";
    let cases = [
        ("case 1:4 CASE 2 : НЕТ", "number [4, no route]"),
        ("Case 1: 4\n", "test 2: expected `Case 2:` or `Case 2: нет`, found the end of the output"),
        ("Case 1: 4\nCase 3: 4", "test 2: expected the test's number, 2, found `3: 4`"),
    ];
    says(keys, &RING.repeat(2), &cases);
}

#[test]
fn a_long_route_is_written_as_a_short_one_is() {
    let length = 20_000;
    let input = format!("1 {length}\n{}\n", ".".repeat(length));
    for cell in ["<{col};{row}>", "a cell in the row {row} and the column {col}"] {
        let named =
            (1..=length).map(|col| cell.replace("{row}", "1").replace("{col}", &col.to_string()));
        let expected = named.collect::<Vec<_>>().join(" ") + "\n";
        let variant = variant(&format!("answer = '{{route}}'\ncount_from = 1\ncell = '{cell}'"));
        assert!(variant.answer(&input).unwrap() == expected, "{cell}");
    }
}

#[test]
fn a_bad_step_is_named_in_the_problems_words() {
    let caught = "step 1, (1,1) to (1,2), comes to a cell no sooner than a monster";
    variant_says(&example("cses-1194"), "3 4\n####\n#A.M\n####\n", &[("YES 2 RR", caught)]);
    let cases = [
        ("(1,1,1) (1,2,4) (1,1,2)", "step 2, (1,2) to (1,1), is not what `4` stands for"),
        (
            "(1,1,1) (1,2,3) (1,1,2) (2,1,1) (2,2,0)",
            "step 2, (1,2) to (1,1), comes to a cell a second time",
        ),
        ("(1,1,1) (1,2,2) (2,2,2)", "its last cell has the move `2`, where `0` belongs"),
    ];
    variant_says(&example("textbook"), "2 2\n0 0\n0 0\n", &cases);
}

#[test]
fn the_first_wrong_cell_of_a_table_is_named() {
    let cases = [
        ("0 -1 -1\n-1 -1 2", "gives the distance of (2,3) as 2, but it is 1"),
        ("0 -1 -1\n-1 -1", "expected the distance of (2,3), found the end of the output"),
    ];
    variant_says(&example("luogu-p1443"), "2 3 1 1\n", &cases);
}

#[test]
fn regions_and_counts_are_those_worked_out_by_hand() {
    let answer = |keys: &str, input: &str| variant(keys).answer(input).unwrap();
    let islands = "2 6\n..#.#.\n.##.##\n";
    assert_eq!(answer("answer = '{regions}: {sizes}'", islands), "3: 1 2 3\n");
    assert_eq!(answer("answer = '{largest - smallest}'\nwall_if = 'col == 0'", islands), "1\n");
    // The self-avoiding walks across three by three, and the binomial coefficient of 4 and 2.
    let open = "3 3\n...\n...\n...\n";
    assert_eq!(answer("answer = '{routes}'\nonce = true", open), "12\n");
    assert_eq!(answer("answer = '{best_routes}'", open), "6\n");
    assert_eq!(answer("answer = '{best_routes}'\nmodulus = 4", open), "2\n");
}
