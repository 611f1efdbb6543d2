//! A whole term, with the gradebook checked at each step.

use std::fs;

use crate::temp_root::{FROG, TempRoot, workspace};
use crate::tools::installed;

const GRADEBOOK: &str = "Student,ID,Frog (1),Sums (2),Rooms (3)\nPoints Possible,,20,10,30\n\
                         Ann,101,,,\nBob,102,,,\nCy,103,,,\n";

/// Judges a set into its column, and gives each student's marks.
fn mark(root: &TempRoot, set: &str, flags: &str) -> Vec<String> {
    let gradebook = format!("--gradebook book.csv --column {set} --report gradebook=book.csv");
    let run =
        root.run(&format!("judge {set} --class {set}-download --cache cache {gradebook} {flags}"));
    assert_ne!(run.code, Some(2), "{}", run.stderr);
    root.read("book.csv")
        .lines()
        .skip(2)
        .map(|row| row.splitn(3, ',').last().unwrap().to_owned())
        .collect()
}

#[test]
fn the_teachers_decisions_outlast_every_judging() {
    if !installed(&["python3"]) {
        return;
    }
    let root = TempRoot::empty();
    root.write("book.csv", GRADEBOOK);
    root.write("problems/set.toml", "[marking]\nlate_penalty = '20%'");

    // Bob is late, and Cy gives up, which is right for one case in two.
    root.write("problems/frog/set.toml", "variant = 'frog'");
    root.frog("frog/open", FROG);
    root.frog("frog/shut", "1 3 9\n1 0 1\n");
    let right = fs::read(workspace().join("examples/solutions/frog/accepted/dijkstra.py")).unwrap();
    root.write("frog-download/ann_101_5001_frog.py", &right);
    root.write("frog-download/bob_LATE_102_5002_frog.py", &right);
    root.write("frog-download/cy_103_5003_frog.py", "print('Can not escape!')");
    assert_eq!(mark(&root, "frog", ""), ["20.00,,", "16.00,,", "10.00,,"]);

    // Cy appeals. A mark that is in the gradebook changes only when that is asked for.
    root.write("frog.csv", "id,change,reason\n103,plus 25%,Appeal upheld\n");
    assert_eq!(mark(&root, "frog", "--adjustments frog.csv")[2], "10.00,,");
    let again = "--adjustments frog.csv --replace-marks";
    assert_eq!(mark(&root, "frog", again), ["20.00,,", "16.00,,", "15.00,,"]);

    // A week with no maze, in which one answer is wrong. Cy hands nothing in, and is excused.
    root.write("problems/sums/set.toml", "variant = 'text'");
    root.write("problems/sums/a.toml", "input = '1 2'\nanswer = 3");
    root.write("problems/sums/b.toml", "input = '5 5'\nanswer = 11");
    root.write("sums-download/ann_101_6001_sum.py", "print(sum(map(int, input().split())))");
    root.write("sums-download/bob_LATE_102_6002_sum.py", "print(3)");
    root.write("sums.csv", "id,change,reason\n102,on time,Extension\n103,excused,Ill\n");
    assert_eq!(
        mark(&root, "sums", "--adjustments sums.csv"),
        ["20.00,5.00,", "16.00,5.00,", "15.00,EX,"]
    );
    root.write("problems/sums/b.toml", "input = '5 5'\nanswer = 10");
    let mended = mark(&root, "sums", "--adjustments sums.csv --replace-marks");
    assert_eq!(mended, ["20.00,10.00,", "16.00,5.00,", "15.00,EX,"]);

    // A declared problem, whose sample has three rooms.
    root.run("declare rooms --like cses-1192").exits(0);
    root.write("problems/rooms/sample.toml", "variant = 'rooms'\ninput = \"1 5\\n.#.#.\"");
    root.write("rooms-download/ann_101_7001_rooms.py", "print(2)");
    root.write("rooms-download/cy_LATE_103_7003_rooms.py", "print(3)");
    assert_eq!(mark(&root, "rooms", ""), ["20.00,10.00,0.00", "16.00,5.00,", "15.00,EX,24.00"]);

    // The first week gains a case, and the penalty and the appeal still hold.
    root.frog_with("frog/hard", FROG, "points = 2");
    assert_eq!(mark(&root, "frog", again), ["20.00,10.00,0.00", "16.00,5.00,", "10.00,EX,24.00"]);
}
