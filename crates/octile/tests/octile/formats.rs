//! Maps and scenarios: the spellings that are read, and the faults that are named.

use puzzle_core::Source;

use crate::{map, parse, solve};

const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.T.\n...\n0 0 2 1\n";

#[test]
fn other_spellings_have_the_same_plain_form() {
    for spelling in [
        MAP.replace('\n', "\r\n"),
        MAP.replace('\n', "\r"),
        MAP.replace('\n', " \n\n\t"),
        MAP.replace(' ', "\t"),
        MAP.to_uppercase(),
        format!("\u{feff}{}", MAP.trim_end()),
    ] {
        let puzzle = parse(&spelling, &[]).unwrap();
        assert_eq!(puzzle.plain().unwrap().into_string().unwrap(), MAP);
    }
}

#[test]
fn a_fault_has_its_place_and_cause() {
    for (right, wrong, expected) in [
        ("octile", "tile", "1:1: expected `type octile`, found `type tile`"),
        ("height 2", "height 0", "2:8: expected the height, from 1 to 268435456, found `0`"),
        ("height 2", "height 1", "6:1: the height is 1, but there are more rows"),
        ("height 2", "height 3", "7:1: expected one of `.GS@OTW` in row 3, found `0`"),
        (
            "width 3",
            "width 268435456",
            "3:7: a map of 268435456 by 2 is over the limit of 2^28 cells",
        ),
        (".T.", ".T", "5:3: expected 3 cells in row 1, found 2"),
        (".T.", ".迷.", "5:2: expected one of `.GS@OTW` in row 1, found `迷`"),
        ("...\n0 0 2 1\n", "", "6:1: expected row 2 of 2, found the end of the input"),
        ("2 1\n", "1 2\n", "7:7: expected the goal's y, from 0 to 1, found `2`"),
        ("2 1\n", "2\n", "7:6: expected the goal's y, from 0 to 1, found the end of the line"),
        ("2 1\n", "2 1 9\n", "7:9: expected the end of the line, found `9`"),
        ("2 1\n", "2 1\nmore", "8:1: expected the end of the input, found `more`"),
        (
            "0 0 2 1\n",
            "",
            "7:1: expected a last line `sx sy gx gy` or the option `start = [x, y]`, found neither",
        ),
    ] {
        assert_eq!(parse(&MAP.replace(right, wrong), &[]).err().unwrap().to_string(), expected);
    }
}

#[test]
fn an_option_wins_over_the_last_line() {
    let input = map("....", "0 0 3 0");
    assert_eq!(solve(&parse(&input, &[("start", "[2, 0]")]).unwrap()), "1.00000000\n");
    assert_eq!(
        parse(&input, &[("goal", "[0, 2]")]).err().unwrap().to_string(),
        "2:8: the option `goal = [0, 2]` is outside the map, where y is from 0 to 0"
    );
}

/// Each case as its map, its ends and its answer.
fn scenario(text: &str) -> Result<Vec<String>, String> {
    let format = puzzle_octile::variant().plugin().info().scenarios.unwrap();
    let mut lines = Vec::new();
    for case in
        (format.read)(&mut Source::from_bytes(text.as_bytes())).map_err(|e| e.to_string())?
    {
        let [start, goal] = ["start", "goal"].map(|name| &case.options[name]);
        lines.push(format!("{}|{start}|{goal}|{}", case.input_path, case.answer));
    }
    Ok(lines)
}

#[test]
fn scenarios_are_read_in_every_published_form() {
    for version in ["", "version 1\n", "version 1.0\r\n\r\n"] {
        for gap in [" ", "\t"] {
            let query = ["7", "old maps/a.map", "3", "2", "0", "1", "2", "0", "2.41"].join(gap);
            let found = scenario(&format!("{version}{query}\n{query}")).unwrap();
            assert_eq!(found, ["old maps/a.map|[0,1]|[2,0]|2.41"; 2]);
        }
    }
}

#[test]
fn a_faulty_scenario_is_refused() {
    for (text, expected) in [
        ("version 2", "1:9: expected version 1 or 1.0, found `2`"),
        ("0 a.map 3 2 0 0 2 1", "1:1: expected the nine fields"),
        ("0 a.map 3 2 0 -1 2 1 2", "1:15: expected the start's y, from 0"),
        ("0 a.map 3 2 0 0 2 1 2,41", "1:21: expected the length, such as `2.41`, found `2,41`"),
        ("0 a.map 3 2 0 0 2 1 2 9", "1:3: expected one path"),
    ] {
        let error = scenario(text).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
}
