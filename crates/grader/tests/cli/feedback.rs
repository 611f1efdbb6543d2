//! What goes to a student.

use crate::temp_root::TempRoot;

fn class() -> TempRoot {
    let root = TempRoot::empty();
    root.frog("a-large", "2 3 41\n1 1 1\n1 1 1\n");
    root.frog("b-small", "1 2 37\n1 1\n");
    root.write("problems/secret/set.toml", "visibility = 'hidden'\nscoring = 'all'\n");
    root.frog("secret/open", "1 2 7919\n1 1\n");
    root.frog("secret/shut", "1 2 7919\n1 0\n");
    root.write("class/annika/maze.py", "import sys\nsys.exit('<b>' + input())\n");
    root.write("class/bertil/maze.py", "print('Can not escape!')\n");
    root
}

#[test]
fn a_page_has_visible_failures_smallest_first_and_nothing_of_others() {
    let root = class();
    root.run("judge --class class --report feedback=out").exits(1);
    let page = root.read("out/annika.html");
    for shown in [
        "0 of 4 points",
        "&lt;b&gt;1 2 37",
        "grader try maze.py --input input-1.in",
        "<svg",
        "stamina 37",
    ] {
        assert!(page.contains(shown), "{shown}");
    }
    assert!(page.find("1 2 37\n1 1").unwrap() < page.find("2 3 41\n1 1 1").unwrap());
    for withheld in ["secret", "7919", "bertil"] {
        assert!(!page.contains(withheld), "{withheld}");
    }
    assert!(root.read("out/bertil.html").contains("<td>Group 1</td><td>1 of 2</td><td>0/2</td>"));
}

#[test]
fn after_a_crash_the_caption_speaks_of_a_route_only_if_one_is_drawn() {
    for (maze, has_route) in [("1 2 9\n1 1\n", true), ("1 3 9\n1 0 1\n", false)] {
        let root = TempRoot::empty();
        root.frog("a", maze);
        root.write("class/annika/maze.py", "raise SystemExit(3)\n");
        root.run("judge --class class --report feedback=out").exits(1);
        let page = root.read("out/annika.html");
        assert!(page.contains("<svg"));
        assert_eq!(page.contains("a best one, not yours"), has_route, "{maze}");
    }
}

#[test]
fn gradescope_shows_only_the_verdict_and_points_of_a_hidden_case() {
    let root = class();
    root.frog_with("secret/broken", "1 2 7919\n1 1\n", "pionts = 2");
    let run = root.run("judge --submission class/annika --report gradescope");
    assert!(!run.stdout.contains("secret") && !run.stdout.contains("7919"));
    let test = &run.json()["tests"][3];
    assert_eq!(
        [&test["name"], &test["output"], &test["visibility"]],
        ["Hidden case 2", "runtime-error", "visible"]
    );
}

#[test]
fn feedback_needs_a_folder() {
    class().run("judge --class class --report feedback").exits(2).says("feedback=DIR");
}

#[test]
fn a_student_has_one_page_whatever_their_upload_is_called() {
    let root = class();
    for (download, name) in [("first", "ann_101_5001_a.py"), ("second", "ann_LATE_101_5100_b-1.py")]
    {
        root.write(&format!("{download}/{name}"), "print('Can not escape!')");
        root.run(&format!("judge --class {download} --report feedback=out")).exits(1);
    }
    assert_eq!(root.path("out").read_dir().unwrap().count(), 1);
}
