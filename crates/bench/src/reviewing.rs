//! `diff` on a pull request that changes a few cases of many.

use std::fs;

use crate::Result;
use crate::batches::{HEADER, grader, row, small_cases};
use crate::programs::{Programs, variant};

const CASES: u64 = 10_000;
const CHANGED: usize = 10;
const GIT: &str = "git -C reviewed -c user.name=bench -c user.email=bench@example.com -c gc.auto=0";

pub fn run(programs: &Programs) -> Result<()> {
    let ids = small_cases(programs, "reviewed", CASES)?;
    grader(programs, "--root reviewed grade --accept")?;
    // The costliest change takes away the only cases that catch some mistakes, since those must then
    // be tried on all the others.
    grader(programs, "--root reviewed audit --complete found")?;
    for step in ["init", "add --all", "commit --message base"] {
        programs.run_silently(&format!("{GIT} {step}"))?;
    }
    let mut rare = Vec::new();
    for entry in programs.path("reviewed/problems/found").read_dir()? {
        rare.push(entry?.path());
    }
    let usual = ids.iter().step_by(ids.len() / CHANGED);
    let usual: Vec<_> =
        usual.map(|id| programs.path(&format!("reviewed/problems/{id}.toml"))).collect();
    let with_rare = rare.into_iter().chain(usual.clone()).take(CHANGED).collect();

    println!("\n{HEADER}");
    let frog = variant("frog")?;
    for (job, files, status) in [
        ("`diff`, 10,000 cases, 10 changed", usual, 0),
        ("the same, where mistakes now get through", with_rare, 1),
    ] {
        programs.run_silently(&format!("{GIT} reset --hard"))?;
        for (file, seed) in files.iter().zip(CASES..) {
            let input = frog.plugin().generate("random", 8, seed)?.into_string()?;
            fs::write(file, format!("variant = \"frog\"\ninput = '''\n{input}'''\n"))?;
        }
        grader(programs, "--root reviewed grade --accept")?;
        let strict = r#""$0" --root reviewed diff --base HEAD --strict > /dev/null"#;
        programs.run(&format!(r#"sh -c '{strict}; [ $? = {status} ]' "$1""#))?;
        programs.run("sync")?;
        row(programs, job, "--root reviewed diff --base HEAD", "`grade --check`", &|| {
            grader(programs, "--root reviewed grade --check")
        })?;
    }
    Ok(())
}
