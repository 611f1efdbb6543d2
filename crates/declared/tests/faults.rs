//! Each fault in a declaration is placed and explained.

const BASE: [(&str, &str); 5] = [
    ("summary", r#""A maze""#),
    ("input", r#""{rows} {cols}\n{grid}""#),
    ("cells", r##"{ "." = 1, "#" = "wall" }"##),
    ("answer", r#""{cost}""#),
    ("sample", r#""2 2\n..\n#.\n""#),
];

/// `changes`, with the keys of [`BASE`] that it lacks.
fn declaration(changes: &str) -> String {
    let mut text = String::new();
    for (key, value) in BASE {
        if !changes.lines().any(|line| line.starts_with(&format!("{key} ="))) {
            text += &format!("{key} = {value}\n");
        }
    }
    text + changes
}

#[track_caller]
fn refused(changes: &str, marked: &str, cause: &str) {
    let text = declaration(changes);
    let fault = puzzle_declared::variant("mine", &text).err().expect("it should be refused");
    assert!(fault.message.contains(cause), "{}", fault.message);
    assert_eq!(&text[fault.span], marked, "{}", fault.message);
}

#[track_caller]
fn accepted(changes: &str) {
    assert_eq!(puzzle_declared::variant("mine", &declaration(changes)).err(), None);
}

#[test]
fn a_slip_gets_a_suggestion() {
    refused("no_rout = 'NO'", "no_rout", "did you mean `no_route`?");
    refused("answer = 'in {stesp}'", "{stesp}", "did you mean `steps`?");
    refused("moves = ['up', 'rigth']", "'rigth'", "did you mean `right`?");
    refused("move_costs = { dwon = 2 }", "dwon", "did you mean `down`?");
    refused("goal = 'top-rigth'", "'top-rigth'", "did you mean `top-right`?");
    refused("tests = 'until_zero'", "'until_zero'", "did you mean `until-zero`?");
    refused("cells = 'cost'", "'cost'", "did you mean `costs`?");
    refused("[bounds]\nrow = [1, 2]", "row", "did you mean `rows`?");
}

#[test]
fn the_input_must_be_readable() {
    refused("input = '{budget}'", "'{budget}'", "needs {grid}");
    refused("input = '{rows} {cols}'", "'{rows} {cols}'", "only a list can put `#`");
    refused("input = '{K} {grid}'", "{K}", "needs its range in [bounds]");
    refused("input = '{grid} {levels}'", "{levels}", "before {grid}");
    refused(
        "input = '{size} {grid} {rocks}'\nlists.rocks.count = 'N'",
        "'N'",
        "a number of your own",
    );
    refused("input = '{size} {rows} {cols} {grid}'", "{size}", "either");
    refused("input = '{rows} {grid}'", "{rows}", "needs {cols}");
    refused("input = '{goal_col} {grid}'", "{goal_col}", "needs {goal_row}");
    refused("input = '{grid} {grid}'", "{grid}", "more than once");
    refused("input = '{rows}{cols} {grid}'", "{cols}", "runs into");
    refused("input = '{grid}'\ntests = 'counted'", "'counted'", "where a test ends");
    refused("count_from = 2", "2", "0 or 1");
}

#[test]
fn cells_ends_and_moves_must_agree() {
    refused("cells = { ab = 1 }", "ab", "one visible character");
    refused("cells = { ' ' = 1 }", "' '", "one visible character");
    refused("cells = { a = -1 }", "-1", "from 0 to");
    refused("cells = { a = 'wall' }", "{ a = 'wall' }", "an open cell");
    refused("cells = { a-c = 1, b-d = 2 }", "b-d", "`b` is in `cells` twice");
    refused("start = 'outside'", "'outside'", "only a goal");
    refused("moves = [{ by = 'wait', slide = true }]", "'wait'", "no direction");
    refused("moves = ['level-up']", "'level-up'", "needs {levels}");
    refused("start = 'bottom-right'", "'bottom-right'", "both");
    refused("cells = 'costs'\nstart = 'S'", "'S'", "each cell is a number");
    refused("input = '{start_row} {start_col} {grid}'\nstart = 'S'", "'S'", "remove that");
    refused("moves = ['up', \"up\"]", "\"up\"", "twice");
    refused("moves = []", "[]", "at least one");
    refused("move_costs = { up-left = 2 }", "up-left", "not in `moves`");
    refused("move_costs.up = 1001", "1001", "from 0 to 1000");
    refused("cells.a = 1000000000\ncells = 1", "cells", "duplicate");
    refused("cells = { a = 1000000000 }\nmove_costs.up = 31", "31", "the most for one step");
}

#[test]
fn an_expression_is_checked_when_it_is_read() {
    let state = "state = { keys.marks = '.', fuel.most = 3, night = false }";
    for (rule, marked, cause) in [
        ("if = 'feul > 0'", "feul", "did you mean `fuel`?"),
        ("if = 'fuel'", "fuel", "expected a condition, found a number"),
        ("if = 'night + 1 > 0'", "night", "expected a number, found a condition"),
        ("if = 'keys > 0'", "keys", "`count(...)` is its size"),
        ("if = 'fuel = 0'", "=", "write `==`"),
        ("if = 'cell in fuel'", "fuel", "expected a set"),
        ("if = \"cell == 'x'\"", "'x'", "unknown mark `x`"),
        ("if = \"move == 'rigth'\"", "'rigth'", "did you mean `right`?"),
        ("if = 'time > 3'", "time", "only in a deadline"),
        ("if = 'not time < 3'", "time", "only in a deadline"),
        ("if = 'cost < 3'", "cost", "only in `answer`"),
        ("if = 'mix(1, 2) > 0'", "mix(1, 2)", "did you mean `min`?"),
        ("do = 'fuel += 1; nihgt = true'", "nihgt", "did you mean `night`?"),
        ("do = 'night += 1'", "night", "set it with `=`"),
        ("do = 'keys = 1'", "keys", "`+=` or `-=`"),
        ("says = 'is late'", "'is late'", "there is none"),
    ] {
        refused(&format!("{state}\nrules = [{{ {rule} }}]"), marked, cause);
    }
    let deep = format!("wall_if = '{}row{} > 0'", "(".repeat(33), ")".repeat(33));
    refused(&deep, "(", "at most 32 deep");
}

#[test]
fn a_variable_needs_a_limit_and_a_name_of_its_own() {
    refused("state.fuel = 5", "5", "`fuel` is unbounded");
    refused("state.fuel = { start = 5 }", "{ start = 5 }", "`fuel` is unbounded");
    refused("state.seen = { cells = '.' }", "'.'", "give `.` a `count`");
    refused("state.row = false", "row", "has a meaning already");
    refused("state.fuel.most = 99_999_999", BASE[4].1, "would need 400000000 states");
}

#[test]
fn the_answer_must_be_readable() {
    refused("answer = 'Case {test}'", "'Case {test}'", "needs a field");
    refused("answer = '{cost} {regions}'", "{regions}", "one of these only");
    refused("answer = '{reached}'\ngoal = 'top'", "'top'", "has no goal");
    refused("answer = '{letters}'\nstart = 'top'", "{letters}", "at which start");
    refused(
        "answer = '{letters}'\nletters = { up = 'L', left = 'LL' }",
        "{ up = 'L', left = 'LL' }",
        "could be read as",
    );
    refused("answer = '{route}'\nonce = true\nstate.lit = false", "true", "no state");
    refused("answer = '{cost'", "{cost", "write `{{`");
    accepted("answer = '{{{cost}}}'");
    refused("answer = '{steps}{letters}{cost}'", "{cost}", "runs into");
    refused("answer = '{letters}'\nmoves = ['up-left']", "{letters}", "no letter");
    refused("cell = '{row}'", "'{row}'", "both");
    refused("cell = '{row}{col}'", "{col}", "runs into");
    refused("cell = '{row},{col}'\nbetween = ''", "''", "run into");
    refused("no_route = 'No {cost}'", "{cost}", "only {test}");
    refused("no_route = ' '", "' '", "blank");
    refused("accept = 'first'", "'first'", "no {route}");
}

#[test]
fn a_number_of_moves_must_be_the_same_for_every_best_route() {
    refused("answer = '{cost} {steps}'\nmove_costs.up = 2", "{steps}", "can differ");
    refused("answer = '{length}'\ncells = 'costs'", "{length}", "can differ");
    accepted("answer = '{steps} {route}'\nmove_costs.up = 2");
    accepted("answer = '{steps}'\nmoves = ['right', 'down']\nmove_costs.down = 2");
}

#[test]
fn no_route_must_differ_from_every_answer() {
    refused("no_route = '0'", "'0'", "can be read as an answer");
    refused("no_route = '99'\nbounds.rows = [2, 50]", "'99'", "can be read as an answer");
    refused("answer = '{letters}'\nno_route = 'dull'", "'dull'", "can be read as an answer");
    refused(
        "answer = '{test} {cost}'\nno_route = '{test}'\ntests = 'until-end'",
        "'{test}'",
        "read",
    );
    accepted("no_route = '-1'");
    accepted("no_route = '0'\nanswer = '{length}'");
    accepted("no_route = '0'\nbounds.rows = [2, 9]");
    accepted("no_route = '99'\nbounds = { rows = [1, 9], cols = [1, 9] }");
    accepted("answer = '{letters}'\nno_route = 'Dead end'");
}

#[test]
fn bounds_must_fit_the_variant() {
    refused("bounds.rows = [3, 2]", "[3, 2]", "least first");
    refused("bounds.rows = [0, 0]", "[0, 0]", "no input can meet it");
    refused("bounds.budget = [1, 2]", "[1, 2]", "no {budget}");
    refused("bounds.tests = [1, 2]", "[1, 2]", "one test");
    refused("cells = 'costs'\nbounds.costs = [10, 20]", "[10, 20]", "only 0 to 9");
    refused(
        "input = '{size} {grid}'\nbounds = { rows = [1, 2], cols = [3, 4] }",
        "[3, 4]",
        "1 to 2",
    );
}

#[test]
fn the_sample_must_be_an_input() {
    refused("bounds.rows = [3, 9]", BASE[4].1, "outside the bound `rows = [3, 9]`");
    refused(r#"sample = "2 2\n..\n.x""#, ".x", "in the sample");
    refused("sample = '''\r\n2 2\r\n..\r\n.x\r\n'''", ".x", "in the sample");
    refused(r#"sample = "1 2\n.#""#, r#""1 2\n.#""#, "no route (the goal is on a wall)");
}

#[test]
fn the_template_works_and_shows_every_key() {
    let template = puzzle_declared::template();
    let variant = puzzle_declared::variant("mine", template).unwrap();
    assert_eq!(variant.answer("1 2\nSG\n").unwrap(), "1\n(0,0) (0,1)\n");
    let schema = puzzle_declared::schema();
    assert_eq!(schema["required"].as_array().unwrap().len(), BASE.len() - 1);
    for (key, about) in schema["properties"].as_object().unwrap() {
        assert!(template.contains(&format!("{key} = ")) || key == "bounds", "{key}");
        assert!(about["description"].is_string(), "{key}");
    }
}
