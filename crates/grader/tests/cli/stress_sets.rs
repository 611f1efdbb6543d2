//! `stress --set` and `--max-size`.

use crate::temp_root::{Run, TempRoot};

const WEEK: &str = "[bounds]\nrows = [3, 10]\ncols = [3, 10]\nstamina = [1, 100]\n\
                    open_ends = true\nconnected = true\n";

fn with_set(keys: &str) -> TempRoot {
    let root = TempRoot::empty();
    root.write("problems/week/set.toml", keys);
    root
}

/// Stresses a program that is wrong only where the shell's `test` holds of the first line, whose
/// first two numbers are `$a` and `$b`.
fn stress(root: &TempRoot, variant: &str, flags: &str, test: &str) -> Run {
    let script = format!(
        "read -r a b rest\n\
         if {test}; then echo wrong; exit; fi\n\
         {{ echo $a $b $rest; cat; }} | \"$1\" solve {variant}\n"
    );
    root.write("program.sh", script);
    root.shell(&format!(
        "\"$grader\" stress {variant} {flags} -- sh \"$PWD/program.sh\" \"$grader\""
    ))
}

#[test]
fn a_rare_shape_is_found_and_shrunk_within_the_bounds() {
    for seed in 0..3 {
        let root = with_set(WEEK);
        let flags = format!("--set week --seed {seed} --save problems/week/found.toml");
        stress(&root, "frog", &flags, "[ $b = 9 ] && [ $a -lt 6 ]").exits(1).says("    3 9 ");
        root.run("grade --accept").exits(0);
    }
}

#[test]
fn no_input_leaves_the_bounds_or_the_size() {
    let root = with_set(WEEK);
    let outside =
        |most| format!("[ $a -lt 3 ] || [ $b -lt 3 ] || [ $a -gt {most} ] || [ $b -gt {most} ]");
    stress(&root, "frog", "--set week --runs 60", &outside(10))
        .exits(0)
        .says("60 inputs of size up to 10");
    stress(&root, "frog", "--set week --runs 30 --max-size 5", &outside(5)).exits(0);
}

#[test]
fn max_size_is_reached_with_the_small_inputs_first() {
    let root = TempRoot::empty();
    stress(&root, "mouse", "--max-size 80 --runs 30", "[ $a -gt 80 ]").exits(0).says("up to 80,");
    stress(&root, "mouse", "--max-size 80", "true").exits(1).says("--size 1 ");
    stress(&root, "mouse", "--max-size 99999", "true").exits(2).says("from 1 to 16384");
}

#[test]
fn a_set_of_rectangles_gets_rectangles() {
    let root = with_set("variant = 'mouse'\n[bounds]\nrows = [2, 6]\ncols = [2, 6]");
    root.write("problems/week/a.toml", "input = \"2 3\\n1 1 2 3\\n0 0 0\\n0 0 0\"");
    stress(&root, "mouse", "--set week", "[ -n \"$b\" ]").exits(1);
}

#[test]
fn the_set_gives_options_and_limits_and_flags_win() {
    let root = with_set(&format!("time_limit = 7\noptions.style = 'compact'\n{WEEK}"));
    stress(&root, "frog", "--set week --save a.toml", "true").exits(1);
    let flags = "--set week --time-limit 5 --option style=list --save b.toml";
    stress(&root, "frog", flags, "true").exits(1);
    for (file, limit, style) in
        [("a.toml", "time_limit = 7", "compact"), ("b.toml", "time_limit = 5", "list")]
    {
        let saved = root.read(file);
        assert!(saved.contains(limit) && saved.contains(style), "{saved}");
    }
}

#[test]
fn bounds_that_no_input_meets_are_an_error() {
    let root = with_set("[bounds]\nrows = [1, 1]\ncols = [1, 1]\ndistinct_ends = true");
    stress(&root, "frog", "--set week", "true").exits(2).says("found no input");
    stress(&with_set(WEEK), "frog", "--set week --max-size 2", "true").exits(2).says("at least 3");
    let root = with_set("[bounds]\nrows = [99999, 999999]");
    stress(&root, "frog", "--set week", "true").exits(2).says("at least 99999");
}
