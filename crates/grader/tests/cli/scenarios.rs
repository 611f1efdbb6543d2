//! `import` of a benchmark's scenarios, and cases that differ only in their ends.

use crate::temp_root::TempRoot;

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n...@\n....\n";
const SCENARIO: &str = "version 1\n\
                        0\tmaps/dao/a.map\t4\t2\t0\t0\t2\t1\t2.41\n\
                        0\tmaps/dao/a.map\t4\t2\t3\t1\t0\t1\t3\n";

fn with_files(files: &[(&str, &str)]) -> TempRoot {
    let root = TempRoot::empty();
    for (name, text) in files {
        root.write(name, text);
    }
    root
}

fn imported() -> TempRoot {
    let root = with_files(&[("a.map", MAP), ("a.map.scen", SCENARIO)]);
    let run = root.run("import octile a.map.scen --set s").exits(0);
    assert_eq!(run.says("Imported 2 cases from 1 of 1 scenario.").stderr, "");
    root
}

#[test]
fn each_line_becomes_a_case_and_the_map_is_stored_once() {
    let files = [("in/a.map", MAP), ("in/a.map.scen", SCENARIO), ("in/more/b.scen", SCENARIO)];
    let root = with_files(&files);
    // Importing again changes nothing.
    for _ in 0..2 {
        root.run("import octile in --set s").exits(0).says("4 cases from 2 of 2");
    }
    assert_eq!(root.read("problems/s/a.map"), MAP);
    assert!(!root.has("problems/s/more/a.map"));
    assert_eq!(
        root.read("problems/s/more/b/1.toml"),
        "variant = \"octile\"\ninput_file = \"../../a.map\"\nanswer = \"2.41\"\n\n\
         [options]\ngoal = [2, 1]\nstart = [0, 0]\n"
    );
    root.run("grade --accept").exits(0);
    assert_eq!(
        root.statuses(""),
        ["s/a/1 pass", "s/a/2 pass", "s/more/b/1 pass", "s/more/b/2 pass"]
    );
    assert!(root.read("expected/s/a/1.snap").ends_with("\n2.41421356\n"));
}

#[test]
fn a_length_under_other_rules_is_an_error_that_gives_both() {
    let listed = "0 a.map 4 2 2 0 3 1 1.41\n0 a.map 4 2 0 0 3 0 3\n0 a.map 4 2 0 0 1 0 1\n";
    let root = with_files(&[("a.map", MAP), ("a.scen", listed)]);
    root.run("import octile a.scen --set s").exits(0);
    let run = root.run("grade --accept").exits(1);
    run.says("says 1.41, but the least cost is 2").says("says 3, but there is no route");
    assert_eq!(root.statuses(""), ["s/a/1 error", "s/a/2 error", "s/a/3 pass"]);
}

#[test]
fn a_map_is_found_by_its_name_and_never_guessed() {
    let other = MAP.replace('@', ".");
    let root = with_files(&[("scen/a.scen", SCENARIO), ("m/x/a.map", &other), ("m/y/a.map", MAP)]);
    root.run("import octile scen --set s").exits(2).says("there is no a.map in scen");
    root.run("import octile scen --set s --maps m").exits(2).says("may be m/x/a.map or m/y/a.map");
    assert!(!root.has("problems"));
    root.write("m/dao/a.map", MAP);
    root.run("import octile scen --set s --maps m").exits(0);
    assert_eq!(root.read("problems/s/a.map"), MAP);
    root.run("import octile scen --set s --maps m/x").exits(2).says("exists and differs");
    root.run("import frog scen --set s --maps m").exits(2).says("--maps is for scenarios");
}

#[test]
fn what_does_not_fit_is_named() {
    let resized = SCENARIO.replace("\t4\t2\t", "\t512\t2\t");
    let files = [("in/a.map", MAP), ("in/a.scen", &resized), ("in/b.scen", "version 1\n0 a.map")];
    let root = with_files(&files);
    let run = root.run("import octile in --set s --option style=route").exits(2);
    run.says("in/a.scen says that the map's width is 512, but in in/a.map it is 4")
        .says("in/b.scen:2:1: expected the nine fields")
        .says("2 cases from 1 of 2 scenarios");
    root.run("grade --accept").exits(0);
}

#[test]
fn exported_cases_carry_their_ends_in_the_input() {
    let root = imported();
    root.run("export --to out").exits(0);
    assert_eq!(root.read("out/s/a/2.in"), format!("{MAP}3 1 0 1\n"));
    assert!(!root.has("out/s/a/2.options.toml"));
    root.run("import octile out --set back").exits(0).says("Imported 2 of 2 inputs");
    root.run("grade back --accept").exits(0);
}

#[test]
fn other_ends_are_another_question() {
    let root = imported();
    root.run("grade --accept").exits(0);
    let case = root.read("problems/s/a/2.toml").replace("[3, 1]", "[1, 1]").replace("\"3\"", "1");
    root.write("problems/s/a/2.toml", case);
    assert_eq!(root.statuses(""), ["s/a/1 pass", "s/a/2 outdated"]);
}

#[cfg(unix)]
#[test]
fn one_program_is_given_every_pair_of_ends() {
    let root = imported();
    let program =
        r#"-- sh -c 'case "$(tail -n 1)" in "0 0 2 1") echo 2.414;; "3 1 0 1") echo 3;; esac'"#;
    assert_eq!(root.run(&format!("judge {program}")).exits(0).stderr, "");

    // A real difference of style is still seen.
    let routed = root.read("problems/s/a/2.toml") + "style = 'route'\n";
    root.write("problems/s/a/2.toml", routed);
    root.run(&format!("judge {program}")).exits(2).says("different styles").says("s/a/2");

    root.write("problems/s/set.toml", "stdin = 'verbatim'");
    root.run("grade").exits(1).says("no program would learn `start`");
}

#[cfg(unix)]
#[test]
fn made_up_cases_have_ends_of_their_own() {
    let root = imported();
    root.write(
        "problems/s/set.toml",
        "variant = 'octile'\nbounds = { rows = [1, 4], cols = [1, 4] }",
    );
    root.run("audit s --complete s/found").exits(0);
    let found: Vec<_> = root.path("problems/s/found").read_dir().unwrap().collect();
    assert!(!found.is_empty());
    for case in found {
        assert!(!std::fs::read_to_string(case.unwrap().path()).unwrap().contains("[options]"));
    }
}
