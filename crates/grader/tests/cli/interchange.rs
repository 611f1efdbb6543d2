//! `generate`, `export` and `import`: tests for other judges, and back.

use std::fs;

use crate::temp_root::{FROG, FROG_ANSWER, TempRoot};

#[test]
fn a_generated_case_is_what_generate_prints() {
    let root = TempRoot::empty();
    root.write(
        "problems/a.toml",
        "variant = 'mouse'\ngenerate = { family = 'rooms', size = 12, seed = 7 }",
    );
    root.run("export --to out").exits(0);
    let printed = root.run("generate mouse --family rooms --size 12 --seed 7").exits(0).stdout;
    assert_eq!(root.read("out/a.in"), printed);
    root.run("generate mouse --family rooms --size 0 --seed 7").exits(2).says("from 1 to 16384");
}

#[test]
fn import_then_export_loses_nothing() {
    let folder = TempRoot::empty();
    let untidy = b"4 4 10 // caf\xe9\r\n1001\r\n1101\r\n0111\r\n0011";
    folder.write("old/1.in", FROG);
    folder.write("old/1.ans", FROG_ANSWER);
    folder.write("old/secret/v1.2.in", untidy);
    folder.write("old/secret/v1.2.Out", FROG_ANSWER.replace('\n', "\r\n"));
    folder.write("old/quotes.in", format!("Title ''' \"\"\" \\n\n{FROG}"));
    folder
        .run("import frog old --set week1 --option style=compact")
        .exits(0)
        .says("3 of 3 inputs; 2 had an answer")
        .says("for 2 of these is not as written");
    folder.run("export --to problems").exits(2).says("could replace");
    folder.run("grade --accept").exits(0).says("3 accepted");
    assert_eq!(fs::read(folder.path("problems/week1/secret/v1.2.in")).unwrap(), untidy);

    folder.frog_with("week1/refused", "", "expect = 'refused'");
    folder.run("export week1 --to new").exits(0).says("3 cases");
    for name in ["1", "secret/v1.2", "quotes"] {
        assert_eq!(folder.read(&format!("new/week1/{name}.in")), FROG);
        assert!(folder.read(&format!("new/week1/{name}.ans")).starts_with("[0,0],[1,0]"));
    }
}

#[test]
fn import_keeps_answers_and_never_overwrites() {
    let folder = TempRoot::empty();
    folder.write("old/1.in", FROG);
    folder.write("old/1.out", "Can not escape!\n");
    folder.run("import frog old --set a").exits(0);
    folder.run("import frog old --set a").exits(0);
    folder.run("grade").exits(1).says("disagrees with ours");

    folder.write("problems/a/1.toml", "mine");
    folder.write("old/2.in", FROG);
    folder.write("old/set.in", FROG);
    folder.run("import frog old --set a").exits(2).says("1.toml exists and differs").says("1 of 3");
    assert_eq!(folder.read("problems/a/1.toml"), "mine");
    assert!(folder.has("problems/a/2.toml") && !folder.has("problems/a/set.toml"));
    folder.run("import frog old --set ../a").exits(2).says("plain name");
    folder.run("import frog problems --set b").exits(2).says("no .in files");
}

#[cfg(target_os = "linux")]
#[test]
fn import_reports_two_inputs_that_would_be_one_case() {
    let folder = TempRoot::empty();
    folder.write("old/a.in", FROG);
    folder.write("old/a.IN", "1 1 0\n1\n");
    folder.run("import frog old --set x").exits(2).says("a.toml exists and differs").says("1 of 2");
}

const MOUSE: &str = "variant = 'mouse'\ninput = '2 1 1 2 2 00 00'\n";

#[test]
fn export_then_import_keeps_the_options_of_each_case() {
    let root = TempRoot::empty();
    root.write("problems/old/count.toml", format!("{MOUSE}options.style = 'moves'"));
    root.write("problems/old/path.toml", MOUSE);
    root.write("problems/old/deep/set.toml", "options.style = 'moves'");
    root.write("problems/old/deep/v1.2.toml", MOUSE);
    root.run("export --to out").exits(0);
    root.run("import mouse out/old --set new").exits(0).says("3 of 3");
    root.run("grade new --accept").exits(0);
    for (name, end) in [("count", "---\n2\n"), ("deep/v1.2", "---\n2\n"), ("path", "\n3\n")] {
        let snapshot = root.read(&format!("expected/new/{name}.snap"));
        assert!(snapshot.ends_with(end), "{snapshot}");
    }

    root.run("import mouse out/old --set given --option style=path").exits(0);
    assert!(root.read("problems/given/count.toml").contains(r#"style = "path""#));
    root.run("import frog out/old --set frogs").exits(2).says("from a case of mouse");
    root.write("out/old/count.options.toml", "variant = 'mouse'\noptions = 7");
    root.run("import mouse out/old --set bad").exits(2).says("count.options.toml:2:11");

    root.write("problems/old/count.toml", MOUSE);
    root.run("export old/count --to out").exits(2).says("count.ans differs, and is never replaced");
    assert_eq!(root.read("out/old/count.ans"), "2\n");
    root.run("export old/path --to out").exits(0);
}

#[test]
fn export_leaves_hidden_cases_out_unless_it_is_asked() {
    let root = TempRoot::empty();
    root.write("problems/open.toml", MOUSE);
    root.write("problems/secret.toml", format!("{MOUSE}visibility = 'hidden'"));
    root.run("export --to out").exits(0).says("--hidden");
    assert!(root.has("out/open.in") && !root.has("out/secret.in") && !root.has("out/secret.ans"));
    root.run("export --hidden --to out").exits(0);
    assert!(root.has("out/secret.in"));
}
