//! A Gradescope autograder: its two scripts, this grader, and a root of the chosen cases.

use std::collections::BTreeSet;
use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::paths::{stays_below, without_dots};
use puzzle_base::root::{PROBLEMS, Root};
use puzzle_course::Declaration;
use puzzle_judge::dialogue::ensure_interactive;
use puzzle_judge::{JudgeCase, Mode};
use puzzle_submissions::{SETTINGS_FILE, SandboxMode, Settings};

use super::bundle::Bundle;

/// Returns warnings.
pub fn write(root: &Root, cases: &[JudgeCase], mode: Mode, target: &Path) -> Result<Vec<String>> {
    let mut needed = BTreeSet::new();
    let mut if_present = BTreeSet::from([PathBuf::from(SETTINGS_FILE)]);
    for chosen in cases {
        chosen.test()?;
        let case = chosen.case.as_ref().map_err(Clone::clone)?;
        if mode == Mode::Interactive {
            ensure_interactive(&case.setup)?;
        }
        needed.insert(PathBuf::from(&chosen.entry.file));
        needed.extend(case.named_files());
        if_present.insert(Declaration::path_of(case.setup.name()).into());
        for folder in chosen.entry.id.folders() {
            if_present.insert(Path::new(PROBLEMS).join(folder).join("set.toml"));
        }
    }
    needed.extend(if_present.into_iter().filter(|path| root.join(path).exists()));

    let mut warnings = Vec::new();
    if JudgeCase::marking(cases)?.late_penalty.is_some() {
        warnings.push("`late_penalty` is lost: the autograder is not told of lateness".to_owned());
    }
    let settings = Settings::read(Some(root))?.keys;
    for allowed in &settings.allow_read {
        let path = Path::new(allowed.get_ref());
        if root.confine(path).is_ok() {
            needed.insert(path.to_owned());
        } else {
            let path = path.display();
            warnings.push(format!("`allow_read` names {path}, which setup.sh must provide"));
        }
    }

    let mut bundle = Bundle::default();
    for path in needed {
        bundle.add_copy(&Path::new("root").join(in_package(&path)?), &root.join(path))?;
    }
    let setup = include_str!("scripts/setup.sh").replace("@PLATFORM@", &format!("{OS} {ARCH}"));
    bundle.add_script("setup.sh", &setup);
    let command = if mode == Mode::Interactive { "judge --interactive" } else { "judge" };
    let run = include_str!("scripts/run_autograder.sh").replace("@JUDGE@", command);
    // What suits the teacher's own machine must not open the cases to students.
    let is_required = settings.sandbox == Some(SandboxMode::Require);
    let run = run.replace("@SANDBOXES@", if is_required { "require" } else { "auto user" });
    bundle.add_script("run_autograder", &run);
    bundle.add_this_grader("grader")?;
    bundle.write_zip(target)?;
    Ok(warnings)
}

/// Fails for a path that would mean something else once the root has moved.
fn in_package(path: &Path) -> Result<PathBuf> {
    let plain = without_dots(path);
    if !stays_below(&plain) {
        return Err(Diagnostic::new(format!(
            "{} would not be found in a package; name it by a path that stays in the root",
            path.display()
        )));
    }
    Ok(plain)
}
