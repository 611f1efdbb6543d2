//! `handout`, its statement, and `try`.

use std::fs;

use crate::submissions::script;
use crate::temp_root::{FROG, FROG_ANSWER, Run, TempRoot, workspace};
use crate::tools::installed;

fn course() -> TempRoot {
    let root = TempRoot::empty();
    let set = "# The trap is a wall.\nvariant = 'frog'\ntime_limit = 3\n[bounds]\nrows = [1, 17]\n";
    root.write("problems/week/set.toml", set);
    root.frog_with("week/sample", FROG, "tags = ['sample'] # see the-trap");
    root.write("problems/week/secret/set.toml", "visibility = 'hidden'");
    root.frog("week/secret/the-trap", "1 3 7919\n1 0 1\n");
    root.write(
        "problems/week/secret/big.toml",
        "generate = { family = 'perfect', size = 9, seed = 6007 }",
    );
    root
}

#[test]
fn nothing_of_a_hidden_case_is_handed_out() {
    let root = course();
    root.write("grader.toml", "# trap\nsandbox = 'off'\n[languages.python]\ntime_factor = 2.5");
    root.run("handout week --to out.zip").exits(0).says("1 visible case").says("2 hidden");
    let files = root.unzipped("out.zip");
    for (name, text) in &files {
        for secret in ["trap", "secret", "7919", "6007", "sandbox"] {
            assert!(!name.contains(secret) && !text.contains(secret), "{secret} in {name}");
        }
    }
    assert_eq!(
        [&files["problems/week/sample.in"], &files["problems/week/sample.ans"]],
        [FROG, FROG_ANSWER]
    );
    for said in ["1 ≤ *R* ≤ 17", "3 s. Python gets 2.5 times", "any of them is right", FROG] {
        assert!(files["statement.md"].contains(said), "{said}");
    }
    assert!(files["statement.html"].contains("<svg") && files["grader.toml"].contains("2.5"));
    root.run("handout week --to out.zip").exits(2).says("never overwritten");
}

#[test]
fn the_teachers_wording_is_filled_in_and_stays_text() {
    let root = course();
    let own = "\u{feff}# 迷宫\r\n\r\n<script>x</script>\r\n\r\n[a](javascript:x) `{{code}}` {{1, 2}} ![b](b.svg)\r\n\r\n{{ bounds }}\r\n\r\n{{samples}}";
    root.write("problems/week/statement.md", own);
    root.run("handout week --to out").exits(2).says("statement.md:5:").says("cannot read b.svg");
    root.write("problems/week/b.svg", "<svg/>");
    root.run("handout week --to out").exits(0);
    let page = root.read("out/statement.html");
    for said in [
        "<title>迷宫<",
        "&lt;script&gt;",
        "{{code}}",
        "{{1, 2}}",
        "≤ 17",
        FROG,
        "src=\"data:image/svg",
    ] {
        assert!(page.contains(said), "{said}");
    }
    assert!(!page.contains("javascript:") && !root.read("out/statement.md").contains("<script"));

    root.write("problems/week/statement.md", "# Frog\n\nSee {{sample}}.");
    root.run("handout week --to again")
        .exits(2)
        .says("statement.md:3:5")
        .says("did you mean `samples`");
    assert!(!root.has("again"));
}

#[test]
fn a_statement_has_every_layout_that_the_cases_have() {
    let root = TempRoot::empty();
    root.write("problems/week/set.toml", "variant = 'mouse'");
    root.write("problems/week/a.toml", "input = \"1\\n1 1 1 1\\n0\"");
    root.write("problems/week/b.toml", "input = \"1 2\\n1 1 1 2\\n0 0\"\nvisibility = 'hidden'");
    root.run("handout week --to out").exits(0).says("no sample");
    let statement = root.read("out/statement.md");
    assert!(statement.contains("N\nr1 c1 r2 c2") && statement.contains("R C\nr1 c1 r2 c2"));
}

#[test]
fn every_example_has_a_statement_and_a_handout_that_grades() {
    let (root, examples) = (TempRoot::empty(), workspace().join("examples/declared/variants"));
    for entry in examples.read_dir().unwrap() {
        let name = entry.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned();
        root.run(&format!("declare {name} --like {name}")).exits(0);
        root.run(&format!("handout {name} --to out/{name}")).exits(0);
        root.run(&format!("--root out/{name} grade --accept")).exits(0);
    }
    for (name, said) in [
        (
            "boj-1194",
            "`A` to `F`: a special cell. You may enter it only if *keys* holds the letter",
        ),
        ("boj-14442", "which starts at 0. No move may take it below 0 or above *K*"),
        ("boj-4179", "strictly before the *fire* can"),
        ("boj-6593", "the line `0 0 0`, which is no test"),
        ("cses-1194", "It need not be the shortest"),
        ("cses-1638", "modulo 1000000007"),
        ("luogu-p1825", "Every cell on the border is `#` or `=`"),
    ] {
        assert!(root.read(&format!("out/{name}/statement.md")).contains(said), "{name}");
    }
}

#[test]
fn a_statement_says_what_the_answer_depends_on() {
    for (keys, said) in [
        ("count_start = true", "the cost of a cheapest route"),
        (
            "moves = ['sides', { by = 'sides', name = 'run', jump = 2 }]\nrules = [{ if = \"move != 'run' or row == 1\" }]",
            "the move is not run down, run left",
        ),
        (
            "moves = [{ by = 'sides', slide = \"from != '.'\" }]",
            "the cell that you have just left is not `.`",
        ),
    ] {
        let root = TempRoot::empty();
        let rules = "summary = 'A'\ninput = '{grid}'\ncells = { '.' = 1 }\nanswer = '{cost}'\nno_route = 'no'";
        root.write("variants/own.toml", format!("{rules}\nsample = '...'\n{keys}"));
        root.write("problems/week/a.toml", "variant = 'own'\ninput = '...'");
        root.run("handout week --to out").exits(0);
        assert!(root.read("out/statement.md").contains(said), "{}", root.read("out/statement.md"));
    }
}

#[test]
fn domjudge_gets_a_zip_with_the_statement_at_its_top() {
    let root = course();
    root.run("package week --format domjudge --name Pond --to pond.zip").exits(0);
    let files = root.unzipped("pond.zip");
    assert!(files["problem.html"].contains("<h1>Pond</h1>") && files.contains_key("problem.yaml"));
    assert_eq!(files["domjudge-problem.ini"], "timelimit = 3\n");
}

#[test]
fn a_student_is_told_of_the_first_failure() {
    let root = course();
    root.run("handout week --to out").exits(0);
    let in_handout = |args: &str| Run::of(root.command(args).current_dir(root.path("out")));
    script(&root, "out/right", &format!("printf '{}\\r\\n'", FROG_ANSWER.trim()));
    script(&root, "out/wrong", "cat >&2; echo '[[0, 0], [0, 1]]'");
    in_handout("try right").exits(0).says("passes 1 of 1");
    in_handout("try wrong").exits(1).says("enters a wall").says("A right answer").says("S start");
    // In the teacher's own root too, hidden cases stay out of it.
    root.run("try out/right").exits(0).says("passes 1 of 1");

    root.write("out/maze.cpp", "int main() {}");
    Run::of(root.command("try out/maze.cpp").env("PATH", ""))
        .exits(2)
        .says("needs `g++`")
        .says("To get it");
    TempRoot::empty().run("try maze.cpp").exits(2).says("Unpack the handout");
}

#[test]
fn the_command_on_a_feedback_page_works_on_its_download() {
    if !installed(&["javac", "g++", "python3"]) {
        return;
    }
    let root = TempRoot::empty();
    root.frog("a", FROG);
    let java = "public class Maze { public static void main(String[] a) { System.out.println(\"mine\"); } }";
    root.write("class/my work.java", java);
    root.write("class/old.cpp", "#include <conio.h>\nint main() { puts(\"mine\"); getch(); }");
    root.write("maze.py", "print('mine')");
    root.shell("python3 -m zipfile -c class/packed.zip maze.py").exits(0);
    root.run("judge --class class --report feedback=pages").exits(1);

    let home = TempRoot::empty();
    for name in ["my work.java", "old.cpp", "packed.zip"] {
        let page = root.read(&format!("pages/{name}.html"));
        let between = |from, to| page.split_once(from).unwrap().1.split_once(to).unwrap().0;
        home.shell(&format!(
            "echo {} | base64 -d > input-1.in",
            between("octet-stream;base64,", "\"")
        ))
        .exits(0);
        assert_eq!(home.read("input-1.in"), FROG);
        assert!(page.contains("<code>mine</code>"), "{page}");
        fs::copy(root.path(&format!("class/{name}")), home.path(name)).unwrap();
        let command = between("<code>grader ", "</code>").replace("&quot;", "\"");
        home.shell(&format!("\"$grader\" {command}")).exits(0).says("mine");
    }
}
