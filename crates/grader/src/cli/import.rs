//! `import`

use std::fs;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::context::{Context, shell_word};
use super::puzzle_args::{PuzzleArgs, Setup};
use super::{Exit, output};
use crate::cases::{Draft, create_unless_present};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{self, SizeLimit};
use crate::judge::build::is_litter;
use crate::root::{PROBLEMS, slashed};
use crate::text::counted;

/// Longer text goes in a file beside the case, where it does not drown the other keys.
const MAX_INLINE_BYTES: usize = 8 << 10;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The folder of .in files, each with an .ans or .out beside it or not
    dir: PathBuf,
    /// The folder to make in problems/
    #[arg(long, value_name = "NAME")]
    set: PathBuf,
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    let setup = args.puzzle.setup(context.registry)?;
    let is_visible = |part| matches!(part, Component::Normal(name) if !name.as_encoded_bytes().starts_with(b"."));
    if !args.set.components().all(is_visible) {
        return Err(Diagnostic::new("--set must be a plain name, such as `week1` or `2026/week1`"));
    }
    let inputs = find_inputs(&args.dir)?;
    let set = context.root_or_new_one()?.join(PROBLEMS).join(&args.set);

    let mut failed = 0;
    for input in &inputs {
        let case = set.join(input.strip_prefix(&args.dir).unwrap_or(input)).with_extension("toml");
        if let Err(error) = import(&setup, input, &case) {
            output::complain(&error);
            failed += 1;
        }
    }
    let (all, name) = (inputs.len(), slashed(&args.set));
    let next = context.command(&format!("grade {} --accept", shell_word(&name)));
    output::print_line(format_args!("Imported {} of {}.", all - failed, counted(all, "input")))?;
    if failed > 0 {
        return Err(Diagnostic::new(format!("{} left out", counted(failed, "input"))));
    }
    output::print_line(format_args!("Verify them and record their snapshots with {next}."))?;
    Ok(Exit::Success)
}

fn find_inputs(folder: &Path) -> Result<Vec<PathBuf>> {
    folder.read_dir().map_err(|error| Diagnostic::io("read", folder, &error))?;
    let mut inputs = Vec::new();
    for entry in
        WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(|e| !is_litter(e))
    {
        let path = entry.map_err(Diagnostic::new)?.into_path();
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in"))
            && !path.is_dir()
        {
            inputs.push(path);
        }
    }
    if inputs.is_empty() {
        return Err(Diagnostic::new(format!("there are no .in files in {}", folder.display())));
    }
    Ok(inputs)
}

fn import(setup: &Setup, input_path: &Path, case: &Path) -> Result<()> {
    let refuse =
        |why: &str| Diagnostic::new(format!("{} is not imported: {why}", input_path.display()));
    let stem = case
        .file_stem()
        .and_then(|stem| stem.to_str())
        .ok_or_else(|| refuse("its name is not UTF-8"))?;
    if stem.eq_ignore_ascii_case("set") {
        return Err(refuse("set.toml is no case, so give it another name"));
    }
    let read = |path: &Path| {
        files::read(path, SizeLimit::INPUT).map_err(|e| Diagnostic::io("read", path, &e))
    };
    let answer_paths =
        ["ans", "out", "ANS", "OUT"].map(|extension| input_path.with_extension(extension));
    let input = read(input_path)?;
    let answer =
        answer_paths.iter().find(|path| path.exists()).map(|path| read(path)).transpose()?;

    let (input_name, answer_name) = (format!("{stem}.in"), format!("{stem}.ans"));
    let input_beside = Some(&*input).filter(|bytes| inline(bytes).is_none());
    let answer_beside = answer.as_deref().filter(|bytes| inline(bytes).is_none());
    let draft = Draft {
        variant: setup.variant.info().name,
        input: inline(&input),
        input_file: input_beside.map(|_| &*input_name),
        answer: answer.as_deref().and_then(inline),
        answer_file: answer_beside.map(|_| &*answer_name),
        options: setup.options.clone(),
        ..Draft::default()
    };
    let toml = draft.to_toml()?;
    let planned = [("in", input_beside), ("ans", answer_beside), ("toml", Some(toml.as_bytes()))];
    let planned = planned.map(|(extension, bytes)| Some((case.with_extension(extension), bytes?)));

    // What an earlier import wrote may stay. Anything else is the user's.
    let is_in_the_way = |(path, bytes): &&(PathBuf, &[u8])| {
        path.symlink_metadata().is_ok()
            && !(path.is_file() && fs::read(path).is_ok_and(|old| old == *bytes))
    };
    if let Some((path, _)) = planned.iter().flatten().find(is_in_the_way) {
        return Err(refuse(&format!("{} exists and differs", path.display())));
    }
    planned
        .iter()
        .flatten()
        .try_for_each(|(path, bytes)| create_unless_present(path, bytes).map(drop))
}

/// The text, if it can stand in a case file and read as it does now.
fn inline(bytes: &[u8]) -> Option<&str> {
    let is_plain = |c: char| c == '\n' || !(c.is_control() || c == '\u{feff}');
    str::from_utf8(bytes)
        .ok()
        .filter(|text| text.len() <= MAX_INLINE_BYTES && text.chars().all(is_plain))
}
