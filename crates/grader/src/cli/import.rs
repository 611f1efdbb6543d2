//! `import`

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Component, Path, PathBuf};

use puzzle_core::Source;
use walkdir::WalkDir;

use super::context::{Context, shell_word};
use super::puzzle_args::{PuzzleArgs, Setup};
use super::{Exit, output};
use crate::cases::{Draft, create_unless_present};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{self, SizeLimit};
use crate::root::{PROBLEMS, is_litter, slashed};
use crate::text::{Inert, counted, decode_lossy};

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
    let pairs = find_pairs(&args.dir)?;
    let set = context.root_or_new_one()?.join(PROBLEMS).join(&args.set);

    let (mut failed, mut rewritten) = (0, 0);
    for Pair { input, answer } in &pairs {
        let case = set.join(input.strip_prefix(&args.dir).unwrap_or(input)).with_extension("toml");
        match import(&setup, input, answer.as_deref(), &case) {
            Ok(written) => rewritten += usize::from(plain_form_differs(&setup, &written)),
            Err(error) => {
                output::complain(&error);
                failed += 1;
            }
        }
    }
    let (all, name) = (counted(pairs.len(), "input"), slashed(&args.set));
    let answers = pairs.iter().filter(|pair| pair.answer.is_some()).count();
    let next = context.command(&format!("grade {} --accept", shell_word(&name)));
    output::print_line(format_args!(
        "Imported {} of {all}; {answers} had an answer.",
        pairs.len() - failed
    ))?;
    if rewritten > 0 {
        output::print_line(format_args!(
            "`judge` sends programs the plain form of an input, which for {rewritten} of these is not \
             as written. To send them as written, put `stdin = \"verbatim\"` in {PROBLEMS}/{}/set.toml.",
            Inert::line(&name)
        ))?;
    }
    if failed > 0 {
        return Err(Diagnostic::new(format!("{} left out", counted(failed, "input"))));
    }
    output::print_line(format_args!("Verify them and record their snapshots with {next}."))?;
    Ok(Exit::Success)
}

struct Pair {
    input: PathBuf,
    answer: Option<PathBuf>,
}

fn find_pairs(folder: &Path) -> Result<Vec<Pair>> {
    folder.read_dir().map_err(|error| Diagnostic::io("read", folder, &error))?;
    let (mut inputs, mut others) = (Vec::new(), HashMap::new());
    let walker = WalkDir::new(folder).sort_by_file_name().into_iter();
    for entry in walker.filter_entry(|entry| !is_litter(entry)) {
        let path = entry.map_err(Diagnostic::new)?.into_path();
        match path.extension().filter(|_| !path.is_dir()).map(OsStr::to_ascii_lowercase) {
            Some(extension) if extension == "in" => inputs.push(path),
            Some(extension) => _ = others.insert(path.with_extension(extension), path),
            None => {}
        }
    }
    let pairs = Vec::from_iter(inputs.into_iter().map(|input| {
        let beside = |extension| others.get(&input.with_extension(extension));
        Pair { answer: beside("ans").or_else(|| beside("out")).cloned(), input }
    }));
    if pairs.is_empty() {
        return Err(Diagnostic::new(format!("there are no .in files in {}", folder.display())));
    }
    Ok(pairs)
}

/// Whether programs would read other words than the file has, such as `1 0` for `.#`.
fn plain_form_differs(setup: &Setup, written: &[u8]) -> bool {
    let puzzle = setup.parser.parse(&mut Source::from_bytes(written)).ok();
    let plain = puzzle.and_then(|puzzle| puzzle.plain()?.into_string().ok());
    plain
        .is_some_and(|plain| !plain.split_whitespace().eq(decode_lossy(written).split_whitespace()))
}

/// Writes the case, and gives the input that it has read.
fn import(
    setup: &Setup,
    input_path: &Path,
    answer_path: Option<&Path>,
    case: &Path,
) -> Result<Vec<u8>> {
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
    let input = read(input_path)?;
    let answer = answer_path.map(read).transpose()?;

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
        .try_for_each(|(path, bytes)| create_unless_present(path, bytes).map(drop))?;
    Ok(input)
}

/// The text, if it can stand in a case file and read as it does now.
fn inline(bytes: &[u8]) -> Option<&str> {
    let is_plain = |c: char| c == '\n' || !(c.is_control() || c == '\u{feff}');
    str::from_utf8(bytes)
        .ok()
        .filter(|text| text.len() <= MAX_INLINE_BYTES && text.chars().all(is_plain))
}
