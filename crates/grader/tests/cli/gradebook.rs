//! Groups that pay all or nothing, and marks in a platform's gradebook.

use std::fs;

use serde_json::json;

use crate::submissions::script;
use crate::temp_root::{FROG, FROG_ANSWER, Run, TempRoot};

const CANVAS: &str = "Student,ID,SIS User ID,Quiz (7),Maze (8),Total\n\
                      ,,,,Manual Posting,\n    \
                      Points Possible,,,5.00,20.00,(read only)\n\
                      \"Li, Ana\",101,102,4.00,,1\n\
                      \"Bo \"\"B\"\"\nRoy\",102,101,3.00,\"9\",2\n\
                      \"Dee, Di\",104,x,2.00,7.00,3";

/// Out of 3 points, student 101 earns all and 102 one. 103 is in no gradebook.
fn course(entry: impl Fn(u32) -> String) -> TempRoot {
    let root = TempRoot::empty();
    root.frog("open", "1 3 9\n1 0 1\n");
    root.write("problems/all/set.toml", "scoring = 'all'");
    root.frog("all/route", FROG);
    root.frog("all/deeper/none", "1 3 9\n1 0 1\n");
    let gives_up = "echo 'Can not escape!'";
    let right =
        format!("read rows rest; [ $rows = 1 ] && {gives_up} || echo '{}'", FROG_ANSWER.trim());
    for (id, program) in [(101, &*right), (102, gives_up), (103, gives_up)] {
        script(&root, &format!("class/{}/run", entry(id)), program);
    }
    root
}

fn moodle_course() -> TempRoot {
    course(|id| format!("Student {id}_{id}_assignsubmission_file"))
}

fn canvas_course() -> TempRoot {
    course(|id| format!("{}_{id}_5{id}_work", ["ana", "bo", "cy"][id as usize - 101]))
}

/// The run, and the file that it wrote.
fn fill(root: &TempRoot, gradebook: impl AsRef<[u8]>, flags: &str) -> (Run, Vec<u8>) {
    root.write("in.csv", gradebook);
    let run = root
        .run(&format!("judge --class class --gradebook in.csv --report gradebook=out.csv {flags}"));
    (run, fs::read(root.path("out.csv")).unwrap_or_default())
}

#[test]
fn a_group_pays_all_or_nothing_in_every_report() {
    let root = course(|id| id.to_string());
    let report = root.run("judge --class class --report json").json();
    let second = &report["submissions"][1];
    assert_eq!((&report["submissions"][0]["score"], &second["score"]), (&json!(3.0), &json!(1.0)));
    let group = json!({"name": "all", "score": 0.0, "max_score": 2.0, "cases": ["all/deeper/none", "all/route"]});
    assert_eq!(second["groups"], json!([group]));
    for flag in ["", "--report markdown", "--report junit", "--report github"] {
        let run = root.run(&format!("judge --class class {flag}"));
        run.says(
            "The group all (2 cases, 2 points) pays all or nothing; it paid 1 of 3 submissions.",
        );
    }
    root.run("judge --class class --report csv")
        .says("\"group all\",\"id\",\"late\",\"days_late\",\"final_score\",\"reason\"\n101,3,3,")
        .says("\"accepted\",0,");

    root.write("problems/all/deeper/set.toml", "scoring = 'each'");
    root.run("judge --submission class/102").says("2 of 3 points");
    root.frog_with("open", FROG, "scoring = 'all'");
    root.run("grade --check").says("`scoring` belongs in a set.toml");
}

#[test]
fn our_own_table_has_a_byte_order_mark_only_as_a_file() {
    let root = course(|id| id.to_string());
    let printed = root.run("judge --class class --report csv --report csv=marks.csv").stdout;
    assert!(printed.starts_with("\"name\""));
    assert_eq!(root.read("marks.csv"), format!("\u{feff}{printed}"));
}

#[test]
fn one_column_of_canvas_changes_and_no_other_byte() {
    let root = canvas_course();
    let expected = CANVAS.replace("4.00,,", "4.00,20.00,").replace("\"9\"", "\"6.67\"");
    for column in ["maze", "8", "'Maze (8)'"] {
        let (run, filled) = fill(&root, CANVAS, &format!("--column {column} --replace-marks"));
        assert_eq!(String::from_utf8(filled).unwrap(), expected);
        run.exits(1).says("no submission: Dee, Di (104).").says("Not in the gradebook: cy_103");
    }
}

#[test]
fn the_file_comes_back_as_the_spreadsheet_saved_it() {
    let root = moodle_course();
    let german =
        "ID;Vollständiger Name;Bewertung;Bestwertung\r\nTeilnehmer/in102;José;MARK;1.000,00\r\n";
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{text}").into(),
        |text| format!("sep=;\r\n{text}").into(),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for saved in encodings {
        fill(&root, saved(&german.replace("MARK", "")), "")
            .0
            .exits(2)
            .says("--column")
            .says("`Bewertung`");
        let (_, filled) = fill(&root, saved(&german.replace("MARK", "")), "--column Bewertung");
        assert_eq!(filled, saved(&german.replace("MARK", "333,33")));
    }
    for (before, after) in [
        (
            "Identifier,Grade,Maximum grade\nParticipant 101,,\"7,50\"",
            "Identifier,Grade,Maximum grade\nParticipant 101,\"7,50\",\"7,50\"",
        ),
        (
            "Student\tID\tA (1)\nPoints Possible\t\t6\nBo\t102\n",
            "Student\tID\tA (1)\nPoints Possible\t\t6\nBo\t102\t2.00\n",
        ),
        (
            "Student,ID,A (1)\nPoints Possible,,6\nBo,102,",
            "Student,ID,A (1)\nPoints Possible,,6\nBo,102,2.00",
        ),
    ] {
        let root = if before.starts_with("Student") { &canvas_course() } else { &root };
        assert_eq!(String::from_utf8(fill(root, before, "").1).unwrap(), after);
    }
}

#[test]
fn damaged_utf_16_is_refused_and_not_rewritten() {
    let root = canvas_course();
    let text = "\u{feff}Student,ID,A (1)\nPoints Possible,,6\nBo,102,\nCy";
    let sound: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for damage in [&b"x"[..], b"\x00\xd8"] {
        fill(&root, [&sound, damage].concat(), "").0.exits(2).says(":4: it is damaged");
    }
}

#[test]
fn another_mark_stays_unless_it_is_to_be_replaced_and_an_excusal_always_does() {
    let root = canvas_course();
    let book = |ana, bo, cy| {
        format!("Student,ID,A (1)\nPoints Possible,,6\nAna,101,{ana}\nBo,102,{bo}\nCy,103,{cy}\n")
    };
    let (run, filled) = fill(&root, book("", "5", "EX"), "");
    assert_eq!(filled, book("6.00", "5", "EX").as_bytes());
    run.says("Bo (102) has 5, and was judged 2.00").says("Cy (103) has EX");
    let (_, filled) = fill(&root, book("", "5", "EX"), "--replace-marks");
    assert_eq!(filled, book("6.00", "2.00", "EX").as_bytes());

    let locked = "Identifier,Grade,Maximum grade,Grade can be changed\nParticipant 101,,6,No\n";
    assert_eq!(fill(&moodle_course(), locked, "--replace-marks").1, locked.as_bytes());
}

#[test]
fn ids_saved_as_decimals_and_a_mark_in_first_place_work() {
    let book = "A (1),Student,ID\n6,Points Possible,\nMARK,Ana,101.0\n";
    let (run, filled) = fill(&canvas_course(), book.replace("MARK", ""), "");
    assert_eq!(filled, book.replace("MARK", "6.00").as_bytes(), "{}", run.transcript());
}

#[test]
fn a_moodle_groups_mark_goes_to_each_member() {
    let root = course(|id| format!("Team {}_{id}_assignsubmission_file", id - 100));
    let book = |first, second| {
        format!(
            "Identifier,Full name,Group,Grade,Maximum grade\nParticipant 101,A,Team 2,{second},6\n\
             Participant 102,B,Team 1,{first},6\nParticipant 7,C,Team 1,{first},6\n"
        )
    };
    assert_eq!(fill(&root, book("", ""), "").1, book("6.00", "2.00").as_bytes());
}

#[test]
fn only_the_gradebook_report_may_replace_the_gradebook() {
    let root = canvas_course();
    fill(&root, CANVAS, "--column Maze --report csv=in.csv").0.exits(2).says("never replaced");
    assert_eq!(root.read("in.csv"), CANVAS);
    root.run("judge --class class --gradebook in.csv --column Maze --report gradebook=in.csv");
    assert_eq!(root.read("in.csv"), CANVAS.replace("4.00,,", "4.00,20.00,"));
}

#[test]
fn an_open_mark_is_left_as_it_was() {
    let root = canvas_course();
    root.write("problems/broken.toml", "variant = ");
    let (run, filled) = fill(&root, CANVAS, "--column Maze");
    run.says("since the mark is open: Li, Ana (101);");
    assert_eq!(filled, CANVAS.as_bytes());
}

#[test]
fn what_cannot_be_filled_is_refused_before_judging() {
    let root = canvas_course();
    for (gradebook, flags, words) in [
        (
            CANVAS,
            "",
            "in.csv:1: name the column to fill with --column: one of `Quiz (7)`, `Maze (8)`",
        ),
        (CANVAS, "--column Mase", "unknown column `Mase`; expected one of: Quiz (7), Maze (8)"),
        (&CANVAS.replace("20.00", "0"), "--column Maze", "in.csv:3: expected the column's maximum"),
        (&CANVAS.replace(",10", ",90"), "--column Maze", "has none of the class's ids"),
        (CANVAS, "--column Maze --shard 1/1", "without --shard"),
        ("name,mark\nAna,1\n", "", "expected a gradebook from Canvas"),
        (CANVAS, "--column Maze all/route open", "only a part of"),
        ("Identifier,Grade,Maximum grade\nParticipant 101,,5", "", "the download is not Moodle's"),
        ("PK\x03\x04", "", "workbook"),
        (&CANVAS.replace("Dee, Di\"", "Dee, Di"), "--column Maze", "quote"),
        (&",".repeat(17 << 20), "", "16 MiB"),
        ("", "", "found an empty file"),
    ] {
        let (run, filled) = fill(&root, gradebook, flags);
        run.exits(2).says(words);
        assert!(filled.is_empty());
    }
    fill(&course(|id| id.to_string()), CANVAS, "--column Maze")
        .0
        .exits(2)
        .says("these submissions have none");
    fill(&course(|id| format!("anon_x{id}_5{id}_work")), CANVAS, "--column Maze")
        .0
        .exits(2)
        .says("the download is anonymous");
    root.run("judge --class class --report gradebook").exits(2).says("--gradebook FILE");
}
