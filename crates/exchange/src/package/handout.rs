//! What a class gets: the statement, and a root of the visible cases.
//!
//! Every file is written anew from its meaning and none is copied, so no comment gets out.

use std::path::Path;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::paths::{file_name, has_extension};
use puzzle_base::root::{PROBLEMS, Root};
use puzzle_base::toml_file::TomlFile;
use puzzle_course::{Declaration, Draft, Stdin};
use puzzle_submissions::{SETTINGS_FILE, Settings};

use super::bundle::Bundle;
use super::problem::{Problem, ProblemCase, Statement};

/// `set` is the folder of ids that holds the cases. Returns warnings.
pub fn write(
    root: &Root,
    set: &str,
    problem: &Problem,
    statement: Statement,
    to: &Path,
) -> Result<Vec<String>> {
    let (mut bundle, mut warnings) = (Bundle::default(), Vec::new());
    bundle.add("statement.html", statement.html);
    bundle.add("statement.md", statement.markdown);
    let marking = toml::to_string(&problem.marking).map_err(Diagnostic::new)?;
    let set_file = format!("{}\n[marking]\n{marking}", problem.set_file());
    bundle.add(Path::new(PROBLEMS).join(set).join("set.toml"), set_file);
    for visible in problem.cases.iter().filter(|it| !it.is_hidden) {
        add_case(&mut bundle, visible)?;
    }
    if !problem.cases.iter().any(|it| it.is_sample) {
        warnings.push("the statement has no sample: no visible case is tagged `sample`".to_owned());
    }

    let declaration = Declaration::path_of(problem.setup.name());
    if root.join(&declaration).exists() {
        let keys: toml::Table = TomlFile::read(root, &declaration)?.parse()?;
        bundle.add(declaration, keys.to_string());
    }
    let settings = Settings::read(Some(root))?;
    let mut keys: toml::Table = settings.file.parse()?;
    keys.retain(|key, _| key == "languages");
    if !keys.is_empty() {
        bundle.add(SETTINGS_FILE, keys.to_string());
    }
    for path in &settings.keys.allow_read {
        warnings.push(format!("`allow_read` names {path}, which the handout does not have"));
    }

    if has_extension(to, "zip") { bundle.write_zip(to) } else { bundle.write_folder(to) }?;
    Ok(warnings)
}

fn add_case(
    bundle: &mut Bundle,
    ProblemCase { case, test, is_sample, .. }: &ProblemCase,
) -> Result<()> {
    let stem = Path::new(PROBLEMS).join(case.id.as_str());
    let name = file_name(&stem);
    let (input, answer) = (format!("{name}.in"), format!("{name}.ans"));
    let draft = Draft {
        tags: is_sample.then_some(&["sample"]),
        input_file: Some(&input),
        answer_file: Some(&answer),
        stdin: Some(case.stdin).filter(|&stdin| stdin != Stdin::default()),
        limits: case.limits,
        options: case.setup.options.clone(),
        ..Draft::default()
    };
    bundle.add(stem.with_added_extension("toml"), draft.to_toml()?);
    bundle.add(stem.with_added_extension("in"), &test.input[..]);
    bundle.add(stem.with_added_extension("ans"), test.reference.text());
    Ok(())
}
