//! A problem package for Kattis and DOMjudge, in the format's legacy version.

use std::path::Path;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::root::Root;
use puzzle_base::temporary::TemporaryFolder;
use puzzle_course::{Declaration, Marking};
use puzzle_judge::solutions::Expected;
use puzzle_submissions::{Solutions, read_solutions};
use serde_json::json;

use super::bundle::Bundle;
use super::problem::{Problem, ProblemCase, Statement};
use crate::validator;

/// DOMjudge puts all of a validator's files into one folder, so the root is laid out from there.
const BUILD: &str = "#!/bin/sh
set -e
cd \"$(dirname \"$0\")\"
chmod +x run grader
mkdir -p problems/cases variants
cp set.toml problems/cases/
";

#[derive(Clone, Copy, PartialEq)]
pub enum Judge {
    /// It takes a folder, and a statement in LaTeX.
    Kattis,
    /// It takes a zip with the files at its top, and a statement in HTML.
    Domjudge,
}

pub struct Details<'a> {
    pub judge: Judge,
    pub name: Option<&'a str>,
    pub author: &'a str,
    pub license: &'a str,
    pub solutions: Option<&'a Path>,
}

/// Returns warnings.
pub fn write(
    root: &Root,
    problem: &Problem,
    statement: Statement,
    details: &Details,
    to: &Path,
) -> Result<Vec<String>> {
    let short_name = match details.judge {
        Judge::Kattis => short_name(to)?,
        Judge::Domjudge => to.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
    };
    require_one_checker(problem)?;
    if details.judge == Judge::Kattis && problem.cases.iter().all(|case| case.is_sample) {
        return Err(Diagnostic::new("every chosen case is a sample; Kattis needs a secret one"));
    }
    let mut bundle = Bundle::default();
    let mut warnings = losses(problem);
    let (mut seconds, mut memory, mut output) = (0.0_f64, 0, 0);
    for (index, ProblemCase { case, test, is_sample, .. }) in problem.cases.iter().enumerate() {
        // The number keeps the order, and tells apart ids that differ only in what is replaced.
        let width = problem.cases.len().to_string().len();
        let name = case.id.as_str().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let folder = if *is_sample { "sample" } else { "secret" };
        let stem = format!("data/{folder}/{:0width$}-{}", index + 1, name.trim_end_matches('-'));
        bundle.add(format!("{stem}.in"), &test.input[..]);
        bundle.add(format!("{stem}.ans"), test.reference.text());
        seconds = seconds.max(test.limits.cpu.as_secs_f64());
        memory = memory.max(test.limits.memory_bytes.div_ceil(1 << 20));
        output = output.max(test.limits.output_bytes.div_ceil(1 << 20));
    }

    let name = details.name.unwrap_or(&short_name);
    let uuid = uuid(&[&short_name, problem.setup.name(), details.author].join("\n"));
    // A JSON string is a YAML one.
    let yaml = format!(
        "name: {}\nuuid: {uuid}\nauthor: {}\nlicense: {}\nvalidation: custom\n\
         limits:\n  memory: {memory}\n  output: {output}\n",
        json!(name),
        json!(details.author),
        details.license,
    );
    bundle.add("problem.yaml", yaml);
    bundle.add(".timelimit", format!("{seconds}\n"));
    match details.judge {
        Judge::Kattis => bundle.add("problem_statement/problem.en.tex", statement.latex),
        Judge::Domjudge => {
            bundle.add("problem.html", statement.html);
            bundle.add("domjudge-problem.ini", format!("timelimit = {seconds}\n"));
        }
    }
    add_validators(&mut bundle, root, problem)?;

    let staging = TemporaryFolder::new()
        .map_err(|error| Diagnostic::io("make", "a temporary folder", &error))?;
    if let Some(folder) = details.solutions {
        let Solutions { sorted, unknown } =
            read_solutions(folder, &Expected::FOLDERS, staging.path())?;
        for (_, solution) in sorted {
            let (Some(source), []) = (solution.bundles.last(), &solution.unread[..]) else {
                return Err(Diagnostic::new(format!("cannot read the solution {}", solution.name)));
            };
            bundle.add_copy(&Path::new("submissions").join(&solution.name), &source.path)?;
        }
        warnings.extend(unknown.iter().map(|name| format!("left out {name}: it names no verdict")));
    }
    match details.judge {
        Judge::Kattis => bundle.write_folder(to)?,
        Judge::Domjudge => bundle.write_zip(to)?,
    }
    Ok(warnings)
}

/// Fails for a case that the package's own validators would get wrong.
fn require_one_checker(problem: &Problem) -> Result<()> {
    for ProblemCase { case, test, .. } in &problem.cases {
        let id = case.id.as_str();
        if let Some(objection) = validator::objection(id, &test.input, &case.setup, &case.bounds)? {
            return Err(objection);
        }
        if case.setup.options != problem.setup.options {
            return Err(Diagnostic::new(format!(
                "{} and {id} have different options, and a Kattis problem has one checker; choose \
                 with a filter",
                problem.cases[0].case.id
            )));
        }
    }
    Ok(())
}

fn short_name(folder: &Path) -> Result<String> {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let allowed = name.to_ascii_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "");
    if allowed == name && !name.is_empty() {
        return Ok(allowed);
    }
    let suggestion = if allowed.is_empty() { "maze" } else { &allowed };
    Err(Diagnostic::new(format!(
        "a Kattis package's name is lower-case letters and digits; try `{suggestion}` for `{name}`"
    )))
}

/// Each has a root of its own, since the judge copies it elsewhere.
fn add_validators(bundle: &mut Bundle, root: &Root, problem: &Problem) -> Result<()> {
    let variant = problem.setup.name();
    let set = problem.set_file();
    let mut puzzle = variant.to_owned();
    for (key, value) in &problem.setup.options {
        let option = format!("{key}={}", toml::Value::try_from(value).map_err(Diagnostic::new)?);
        puzzle += &format!(" --option {}", shlex::try_quote(&option).map_err(Diagnostic::new)?);
    }
    let declaration = Declaration::path_of(variant);
    for (folder, command) in [
        ("input_validators/validate", format!("validate {puzzle} --set cases")),
        ("output_validators/check", format!("check {puzzle} --kattis \"$1\" \"$2\" \"$3\"")),
    ] {
        let folder = Path::new(folder);
        let run = format!(
            "#!/bin/sh\nhere=$(dirname \"$0\")\n\
             [ -d \"$here/problems\" ] || sh \"$here/build\"\n\
             exec \"$here/grader\" --root \"$here\" --jobs 1 {command}\n"
        );
        let mut build = BUILD.to_owned();
        if root.join(&declaration).exists() {
            bundle.add_copy(&folder.join("declaration.toml"), &root.join(&declaration))?;
            build += &format!("cp declaration.toml {declaration}\n");
        }
        bundle.add_script(folder.join("build"), &build);
        bundle.add_script(folder.join("run"), &run);
        bundle.add_this_grader(folder.join("grader"))?;
        bundle.add(folder.join("set.toml"), set.as_str());
    }
    Ok(())
}

fn losses(problem: &Problem) -> Vec<String> {
    let (mut points, mut limits) = (false, false);
    for (a, b) in problem.cases.iter().zip(&problem.cases[1..]) {
        points |= a.case.points.get().total_cmp(&b.case.points.get()).is_ne();
        limits |= a.test.limits.cpu != b.test.limits.cpu
            || a.test.limits.memory_bytes != b.test.limits.memory_bytes;
    }
    let groups = problem.cases.iter().any(|one| one.case.group.is_some());
    let no_sample = !problem.cases.iter().any(|one| one.is_sample);
    let warnings = [
        (points || groups, "points and groups are lost: a submission passes all cases or fails"),
        (limits, "the cases' own limits are lost: the largest hold for all"),
        (
            problem.marking != Marking::default(),
            "[marking] is lost: programs use stdin and stdout, with no extra text",
        ),
        (no_sample, "there is no sample: no visible case is tagged `sample`"),
    ];
    warnings.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.into()).collect()
}

/// A version 8 UUID from the 128-bit FNV-1a hash, which no release will change.
fn uuid(identity: &str) -> String {
    let mut hash: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    for byte in identity.bytes() {
        hash = (hash ^ u128::from(byte)).wrapping_mul((1 << 88) + 0x13b);
    }
    let hex = format!("{hash:032x}");
    format!("{}-{}-8{}-8{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..])
}
