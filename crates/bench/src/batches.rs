//! Many small cases: what `grade` and `judge` add to the work that cannot be avoided.

use std::fs::{self, File};
use std::hint::black_box;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::Result;
use crate::lab::{Lab, least, mebibytes, milliseconds, times, wall_time};

const HEADER: &str = "| job | wall time | against | ratio | peak memory |\n|---|--:|---|--:|--:|";

/// Makes a root of frog mazes up to 10×10, a thousand to a folder, and gives their ids.
fn small_cases(lab: &Lab, root: &str, count: u64) -> Result<Vec<String>> {
    let variants = puzzle_registry::variants();
    let frog = variants.iter().map(|variant| variant.plugin()).find(|v| v.info().name == "frog");
    let frog = frog.ok_or("frog is not registered")?;
    let mut ids = Vec::new();
    for number in 0..count {
        let id = format!("{}/{number}", number / 1000);
        let input = frog.generate("random", 4 + number % 7, number)?.into_string()?;
        fs::create_dir_all(lab.path(&format!("{root}/problems/{}", number / 1000)))?;
        let case = format!("variant = \"frog\"\ninput = '''\n{input}'''\n");
        fs::write(lab.path(&format!("{root}/problems/{id}.toml")), case)?;
        ids.push(id);
    }
    Ok(ids)
}

/// Times `grader ARGS`, prints its row, and gives the time.
fn row(lab: &Lab, job: &str, args: &str, baseline: Option<(&str, Duration)>) -> Result<Duration> {
    let line = format!(r#""$1" {args} > /dev/null"#);
    let (usage, time) = (lab.run(&line)?, least(|| Ok(lab.run(&line)?.wall))?);
    let (against, ratio) =
        baseline.map_or(("", String::new()), |(name, base)| (name, times(time, base)));
    println!("| {job} | {} | {against} | {ratio} | {} |", milliseconds(time), mebibytes(usage));
    Ok(time)
}

pub fn grade(lab: &Lab) -> Result<()> {
    let ids = small_cases(lab, "small", 10_000)?;
    small_cases(lab, "large", 100_000)?;
    for root in ["small", "large"] {
        lab.run(&format!(r#""$1" --root {root} grade --accept > /dev/null"#))?;
    }
    // Or writing them to disk would compete for the processor.
    lab.run("sync")?;

    let both_files =
        |id| [format!("small/problems/{id}.toml"), format!("small/expected/{id}.snap")];
    let files: Vec<PathBuf> = ids.iter().flat_map(both_files).map(|file| lab.path(&file)).collect();
    let read_all = || files.iter().try_for_each(|file| Ok(black_box(fs::read(file)).map(drop)?));
    let reading = least(|| wall_time(read_all))?;

    println!("\n{HEADER}");
    let baseline = Some(("one thread reading the files", reading));
    let small = row(lab, "`grade`, 10,000 cases", "--root small grade", baseline)?;
    row(lab, "`grade`, 100,000 cases", "--root large grade", Some(("10,000 cases", small)))?;

    let mut xtask = Command::new("cargo");
    xtask.args(["xtask", "grade", "--check"]).current_dir(env!("CARGO_MANIFEST_DIR"));
    let idle = least(|| wall_time(|| succeed(xtask.stdout(Stdio::null()))))?;
    println!("| `cargo xtask grade`, nothing to rebuild | {} | | | |", milliseconds(idle));
    Ok(())
}

pub fn judge(lab: &Lab) -> Result<()> {
    let ids = small_cases(lab, "judged", 1000)?;
    lab.run(r#""$1" --root judged export --to inputs"#)?;
    let spawn_all = || {
        ids.iter().try_for_each(|id| {
            let input = File::open(lab.path(&format!("inputs/{id}.in")))?;
            succeed(Command::new(&lab.contest).arg("frog").stdin(input).stdout(Stdio::null()))
        })
    };
    let spawning = least(|| wall_time(spawn_all))?;

    println!("\n{HEADER}");
    let judge = |jobs| format!(r#"--root judged judge --jobs {jobs} -- "$2" frog"#);
    let one = row(
        lab,
        "`judge`, 1,000 cases, 1 job",
        &judge(1),
        Some(("a loop that spawns and waits", spawning)),
    )?;
    row(lab, "`judge`, 1,000 cases, 2 jobs", &judge(2), Some(("1 job", one)))?;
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
    let one =
        row(lab, "`judge`, a slow reference, class of 1", "--root slow judge --class one", None)?;
    row(
        lab,
        "the same, class of 50",
        "--root slow judge --class fifty",
        Some(("a class of 1", one)),
    )
    .map(drop)
}

fn succeed(command: &mut Command) -> Result<()> {
    if command.status()?.success() { Ok(()) } else { Err(format!("{command:?} failed").into()) }
}
