//! Many small cases: what `grade` and `judge` add to the work that cannot be avoided.

use std::fs::{self, File};
use std::hint::black_box;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::Result;
use crate::lab::{Lab, Side, mebibytes, milliseconds, race, times, variant, wall_time};

const HEADER: &str = "| job | wall time | against | ratio | peak memory |\n|---|--:|---|--:|--:|";

/// Makes a root of frog mazes up to 10×10, a thousand to a folder, and gives their ids.
fn small_cases(lab: &Lab, root: &str, count: u64) -> Result<Vec<String>> {
    let frog = variant("frog")?;
    let mut ids = Vec::new();
    for number in 0..count {
        let id = format!("{}/{number}", number / 1000);
        let input = frog.plugin().generate("random", 4 + number % 7, number)?.into_string()?;
        fs::create_dir_all(lab.path(&format!("{root}/problems/{}", number / 1000)))?;
        let case = format!("variant = \"frog\"\ninput = '''\n{input}'''\n");
        fs::write(lab.path(&format!("{root}/problems/{id}.toml")), case)?;
        ids.push(id);
    }
    Ok(ids)
}

/// The wall time of `grader ARGS`.
fn grader(lab: &Lab, args: &str) -> Result<Duration> {
    Ok(lab.run(&format!(r#""$1" {args} > /dev/null"#))?.wall)
}

/// Races `grader ARGS` with a `baseline`, and prints the row.
fn row(lab: &Lab, job: &str, args: &str, against: &str, baseline: Side) -> Result<()> {
    let memory = mebibytes(lab.run(&format!(r#""$1" {args} > /dev/null"#))?);
    let [ours, base] = race([&|| grader(lab, args), baseline])?;
    println!("| {job} | {} | {against} | {} | {memory} |", milliseconds(ours), times(ours, base));
    Ok(())
}

pub fn grade(lab: &Lab) -> Result<()> {
    let ids = small_cases(lab, "small", 10_000)?;
    small_cases(lab, "large", 100_000)?;
    for root in ["small", "large"] {
        grader(lab, &format!("--root {root} grade --accept"))?;
    }
    // Or writing them to disk would compete for the processor.
    lab.run("sync")?;

    let both_files =
        |id| [format!("small/problems/{id}.toml"), format!("small/expected/{id}.snap")];
    let files: Vec<PathBuf> = ids.iter().flat_map(both_files).map(|file| lab.path(&file)).collect();
    let read_all = || files.iter().try_for_each(|file| Ok(black_box(fs::read(file)).map(drop)?));

    println!("\n{HEADER}");
    let (small, large) = ("--root small grade", "--root large grade");
    row(lab, "`grade`, 10,000 cases", small, "one thread reading the files", &|| {
        wall_time(read_all)
    })?;
    row(lab, "`grade`, 100,000 cases", large, "10,000 cases", &|| grader(lab, small))?;

    let xtask = || {
        let mut cargo = Command::new("cargo");
        succeed(cargo.args(["xtask", "grade", "--check"]).current_dir(env!("CARGO_MANIFEST_DIR")))
    };
    let [idle] = race([&|| wall_time(xtask)])?;
    println!("| `cargo xtask grade`, nothing to rebuild | {} | | | |", milliseconds(idle));
    Ok(())
}

pub fn judge(lab: &Lab) -> Result<()> {
    let ids = small_cases(lab, "judged", 1000)?;
    lab.run(r#""$1" --root judged export --to inputs"#)?;
    let spawn_all = || {
        ids.iter().try_for_each(|id| {
            let input = File::open(lab.path(&format!("inputs/{id}.in")))?;
            succeed(Command::new(&lab.contest).arg("frog").stdin(input))
        })
    };

    println!("\n{HEADER}");
    let [one, two] =
        [1, 2].map(|jobs| format!(r#"--root judged judge --jobs {jobs} -- "$2" frog"#));
    row(lab, "`judge`, 1,000 cases, 1 job", &one, "a loop that spawns and waits", &|| {
        wall_time(spawn_all)
    })?;
    row(lab, "`judge`, 1,000 cases, 2 jobs", &two, "1 job", &|| grader(lab, &one))?;
    class(lab)
}

/// The reference takes nearly all the time here, so solving it for each submission would show.
fn class(lab: &Lab) -> Result<()> {
    fs::create_dir_all(lab.path("slow/problems"))?;
    let case = "variant = 'micromouse'\ngenerate = { family = 'loops', size = 1024, seed = 1 }";
    fs::write(lab.path("slow/problems/a.toml"), case)?;
    lab.run(r#""$1" --root slow export --to slow"#)?;
    let answer = fs::read_to_string(lab.path("slow/a.ans"))?;
    for (class, size) in [("one", 1), ("fifty", 50)] {
        fs::create_dir(lab.path(class))?;
        for number in 0..size {
            fs::write(
                lab.path(&format!("{class}/{number}")),
                format!("#!/bin/sh\nprintf '{answer}'"),
            )?;
        }
    }
    lab.run("chmod +x one/* fifty/*")?;
    let [one, fifty] = ["one", "fifty"].map(|class| format!("--root slow judge --class {class}"));
    row(lab, "`judge`, a class of 50, slow reference", &fifty, "a class of 1", &|| {
        grader(lab, &one)
    })
}

fn succeed(command: &mut Command) -> Result<()> {
    if command.stdout(Stdio::null()).status()?.success() {
        Ok(())
    } else {
        Err(format!("{command:?} failed").into())
    }
}
