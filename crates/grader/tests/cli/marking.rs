//! `[marking]`, adjustments, and what goes back to the platform.

use serde_json::{Value, json};

use crate::submissions::script;
use crate::temp_root::TempRoot;
use crate::tools::installed;

const RIGHT: &str = "echo 'Can not escape!'";

/// One case, worth 10 points.
fn course(marking: &str) -> TempRoot {
    let root = TempRoot::empty();
    root.write("problems/week/set.toml", format!("points = 10\n[marking]\n{marking}"));
    root.frog("week/a", "1 3 9\n1 0 1\n");
    root
}

fn column(root: &TempRoot, flags: &str, field: &str) -> Value {
    let report = root.run(&format!("judge --class class --report json {flags}")).json();
    report["submissions"].as_array().unwrap().iter().map(|one| one[field].clone()).collect()
}

#[test]
fn the_policy_holds_in_a_handout_and_a_flag_wins() {
    let root = course(
        "ignore_extra_text = true\ndue = 2026-10-01T23:59:00+02:00\nlate_penalty = '10%/day'",
    );
    script(&root, "class/ann", &format!("echo Maze?; {RIGHT}"));
    assert_eq!(column(&root, "", "score"), json!([10.0]));
    assert_eq!(column(&root, "--ignore-extra-text=false", "score"), json!([0.0]));
    root.run("handout week --to out").exits(0);
    root.run("--root out try class/ann").exits(0);
    for said in ["Thursday 1 October 2026, 23:59 (UTC+02:00)", "10% of full marks for each day"] {
        assert!(root.read("out/statement.md").contains(said), "{said}");
    }
}

#[test]
fn a_fault_in_the_policy_has_its_place() {
    for (key, why) in [
        ("due = 2026-10-01T23:59:00", "with its zone"),
        ("late_penalty = '20'", "a percentage"),
        ("output_name = '../x'", "no folder"),
    ] {
        course(key).run("grade --check").exits(1).says("set.toml:3:").says(why);
    }
}

#[test]
fn named_files_take_the_place_of_the_streams() {
    let root = course("input_name = 'maze.in'\noutput_name = 'maze.out'");
    root.write("answer", "Can not escape!\n");
    script(
        &root,
        "class/a-right",
        &format!("echo debug; grep -q '1 3 9' maze.in && {RIGHT} > maze.out"),
    );
    script(&root, "class/b-streams", RIGHT);
    script(&root, "class/c-link", &format!("ln -s {} maze.out", root.path("answer").display()));
    script(&root, "class/d-pipe", "mkfifo maze.out; true");
    script(&root, "class/e-flood", "head -c 9000000 /dev/zero > maze.out");
    for flags in ["--cache cache", "--cache cache", "--sandbox off"] {
        let cases = column(&root, flags, "cases");
        let verdicts = Vec::from_iter(cases.as_array().unwrap().iter().map(|it| &it[0]["verdict"]));
        assert_eq!(
            verdicts,
            ["accepted", "wrong-answer", "wrong-answer", "wrong-answer", "output-limit"]
        );
        assert!(cases[1][0]["message"].as_str().unwrap().contains("no file called `maze.out`"));
    }
}

#[test]
fn days_are_counted_where_there_is_a_time_and_else_leave_the_mark_open() {
    let policy = "due = '2026-10-01 23:59 +02:00'\nlate_penalty = '10%/day'";
    let blackboard = course(policy);
    for (user, time) in [("ann", "01-23-59-59"), ("bob", "02-00-00-00"), ("cy", "03-08-00-00")] {
        script(&blackboard, &format!("class/Maze_{user}_attempt_2026-10-{time}_run"), RIGHT);
    }
    assert_eq!(column(&blackboard, "", "final_score"), json!([10.0, 9.0, 8.0]));

    let gradescope = course(policy);
    script(&gradescope, "class/submission_1/run", RIGHT);
    let metadata = "submission_1:\n  :created_at: 2026-10-01 15:00:00.000000000 -07:00\n";
    gradescope.write("class/submission_metadata.yml", metadata);
    assert_eq!(column(&gradescope, "", "days_late"), json!([1]));

    let canvas = course(policy);
    script(&canvas, "class/ann_101_5001_work/run", RIGHT);
    script(&canvas, "class/bob_LATE_102_5002_work/run", RIGHT);
    assert_eq!(column(&canvas, "", "complete"), json!([true, false]));
    canvas.write("changes.csv", "id,change,reason\n102,=90%,One day\n");
    assert_eq!(column(&canvas, "--adjustments changes.csv", "final_score"), json!([10.0, 9.0]));
}

#[test]
fn a_late_attempt_never_takes_away_what_an_earlier_one_has_earned() {
    if !installed(&["python3"]) {
        return;
    }
    let root = course("due = 2026-10-01T23:59:00Z\nlate_penalty = '80%'");
    let right = "print('Can not escape!')";
    for (user, in_time) in
        [("ann", right), ("bob", "print('Can not', 'escape!')"), ("cy", "print()")]
    {
        root.write(&format!("class/Maze_{user}_attempt_2026-10-01-12-00-00_maze.py"), in_time);
        root.write(&format!("class/Maze_{user}_attempt_2026-10-02-12-00-00_maze.py"), right);
    }
    assert_eq!(column(&root, "", "final_score"), json!([10.0, 10.0, 2.0]));
}

#[test]
fn adjustments_read_the_same_however_they_are_saved() {
    let root = course("");
    script(&root, "class/ann_101_5001_work/run", RIGHT);
    script(&root, "class/bob_102_5002_work/run", "true");
    let clean = "id,change,reason\n101,-12.5%,Café\n102,+2,Appeal\n";
    let utf16 = |text: String| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    for saved in [
        clean.into(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        utf16(format!("\u{feff}{}", clean.replace(',', "\t"))),
        b"sep=;\r\nID;Change;Reason;\r\n101.0;-12,50%;Caf\xe9;\r\n;;;\r\n102;'+2;\"Appeal\";"
            .to_vec(),
        "Week 1\n\nreason, id, change\nCafé, 101, minus 12.5 %\nAppeal, 102, plus 2".into(),
    ] {
        root.write("changes.csv", saved);
        let reasons = json!([["minus 12.5%: Café"], ["plus 2: Appeal"]]);
        assert_eq!(column(&root, "--adjustments changes.csv", "reasons"), reasons);
    }
    assert_eq!(column(&root, "--adjustments changes.csv", "final_score"), json!([8.75, 2.0]));
    for kind in ["junit", "markdown", "html", "github", "csv"] {
        root.run(&format!("judge --class class --adjustments changes.csv --report {kind}"))
            .says("plus 2: Appeal");
    }
    for (row, why) in [
        ("130,=75%,", "`130` is not in the class"),
        ("101,0.75,", "write `set 0.75` or `plus 0.75`"),
        ("101,=15,", "more than full marks"),
        ("101,=7,5,Appeal", "more cells"),
    ] {
        root.write("changes.csv", format!("id,change,reason\n102,+1,\n{row}\n"));
        root.run("judge --class class --adjustments changes.csv")
            .exits(2)
            .says("changes.csv:3:")
            .says(why);
    }
}

#[test]
fn moodle_gets_its_lateness_from_the_worksheet_and_its_feedback_back() {
    let root = course("late_penalty = '10%/day'");
    for name in ["Ann Li_201", "Bob Roy_202"] {
        script(&root, &format!("class/{name}_assignsubmission_file/run"), RIGHT);
    }
    let header = "Identifier,Full name,Status,Grade,Maximum Grade,Feedback comments\n";
    root.write(
        "in.csv",
        format!(
            "{header}Participant 201,Ann Li,Submitted for grading - 1 day 2 hours late,,20.00\n\
         Participant 202,Bob Roy,Submitted for grading,,20.00,Well done\n\
         Participant 203,Cy Dee,No submission,,20.00,\n"
        ),
    );
    root.write("changes.csv", "id,change,reason\n203,=50%,<oral>\n");
    let reports = "--report gradebook=out.csv --report feedback=back.zip";
    root.run(&format!(
        "judge --class class --gradebook in.csv --adjustments changes.csv {reports}"
    ))
    .exits(0);
    assert_eq!(
        root.read("out.csv"),
        format!(
            "{header}Participant 201,Ann Li,Submitted for grading - 1 day 2 hours late,16.00,20.00,\
         \"[Mark: 16.00 of 20.00; 2 days late, which costs 10% of full marks for each day or part of one.]\"\n\
         Participant 202,Bob Roy,Submitted for grading,20.00,20.00,Well done\n\
         Participant 203,Cy Dee,No submission,10.00,20.00,\"[Mark: 10.00 of 20.00; set to 50%: &lt;oral>.]\"\n"
        )
    );
    let pages = root.unzipped("back.zip");
    assert!(pages["Ann Li_201_assignsubmission_file_feedback.html"].contains("8 of 10 points"));

    root.write("in.csv", root.read("out.csv").replace("one.]", "one.] See me."));
    root.write("changes.csv", "id,change,reason\n201,on time,\n");
    root.run("judge --class class --gradebook in.csv --adjustments changes.csv --replace-marks --report gradebook")
        .says(",20.00,20.00,\"[Mark: 20.00 of 20.00; on time.] See me.\"");
}

#[test]
fn each_member_of_a_group_has_their_own_extension_and_adjustments() {
    let root = course("late_penalty = '20%'");
    script(&root, "class/Reds_7_assignsubmission_file/run", RIGHT);
    let rows = [(201, "1 day late"), (202, "Extension granted until: Friday"), (203, "1 day late")]
        .map(|(id, status)| format!("Participant {id},P,Submitted - {status},Reds,,10\n"));
    root.write(
        "in.csv",
        format!("Identifier,Full name,Status,Group,Grade,Maximum Grade\n{}", rows.concat()),
    );
    root.write("changes.csv", "id,change,reason\n203,-1,\n7,+0.5,\n");
    let run = root
        .run("judge --class class --gradebook in.csv --adjustments changes.csv --report gradebook");
    let marks = Vec::from_iter(run.stdout.lines().skip(1).filter_map(|row| row.split(',').nth(4)));
    assert_eq!(marks, ["8.50", "10.00", "7.50"], "{}", run.stderr);
}

#[test]
fn copies_are_named_to_the_teacher_alone() {
    if !installed(&["python3"]) {
        return;
    }
    let root = course("");
    root.write("class/annika/maze.py", "print('Can not escape!')\n");
    root.write("class/bertil/deep/frog.py", "\r\nprint( 'Can not escape!' )");
    root.write("class/cecile/maze.py", "print(\"Can not escape!\")\n");
    let reports = "--report json --report feedback=pages --report sources=sources";
    let report = root.run(&format!("judge --class class {reports}")).exits(0).json();
    assert_eq!(report["copies"], json!([["annika", "bertil"]]));
    assert!(!root.read("pages/annika.html").contains("bertil"));
    assert!(root.read("sources/bertil/frog.py").contains("print( "));
}

#[test]
fn a_class_shares_one_compiled_header_that_none_can_change() {
    if !installed(&["g++"]) {
        return;
    }
    let root = course("");
    let right = "int main() { std::cout << \"Can not escape!\"; }";
    for number in 0..5 {
        root.write(
            &format!("class/a{number}.cpp"),
            format!("// {number}\n#include <bits/stdc++.h>\n{right}"),
        );
    }
    root.write("class/b.cpp", format!("#include <bits/stdc++.h>\nusing namespace std; int size; int get() {{ return size; }}\n{right}"));
    // With one job, it is built after the header.
    let spoils =
        "test -e ../../precompiled-cpp/library.h.gch && ! echo >> ../../precompiled-cpp/library.h";
    script(&root, "class/c/build", spoils);
    script(&root, "class/c/run", RIGHT);
    assert_eq!(column(&root, "--jobs 1", "score"), Value::from(vec![10.0; 7]));
}
