//! What the fuzz targets hold to be true of any bytes.

mod download;
mod gradebook;

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use puzzle_base::root::Root;
use puzzle_core::host::{Options, Plugin};
use puzzle_core::{Claim, Source, Variant};
use puzzle_course::snapshots::Store;
use puzzle_course::snapshots::grade::{GradeResults, Graded, Mode, Status, grade};
use puzzle_course::{Catalog, Registry};
use puzzle_report::Kind;
use puzzle_report::views::grade::{Explainer, GradeView};
use tempfile::TempDir;

pub use self::download::download;
pub use self::gradebook::gradebook;

static VARIANTS: LazyLock<Vec<Variant>> = LazyLock::new(puzzle_registry::variants);
static ROOT: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

fn variant(name: &str) -> &'static Plugin {
    VARIANTS.iter().map(Variant::plugin).find(|variant| variant.info().name == name).unwrap()
}

/// `data` is an input and then, after a `~`, someone's answer.
pub fn parser_and_checker(name: &str, data: &[u8]) {
    parse_and_check(variant(name), &Options::new(), data);
}

/// The same, with the option `style`.
pub fn styled_parser_and_checker(name: &str, style: &str, data: &[u8]) {
    parse_and_check(variant(name), &Options::from_iter([("style".to_owned(), style.into())]), data);
}

/// Every case that a scenario lists has options that the variant takes.
pub fn scenario(name: &str, data: &[u8]) {
    let format = variant(name).info().scenarios.unwrap();
    for case in (format.read)(&mut Source::from_bytes(data)).unwrap_or_default() {
        variant(name).configure(&case.options).unwrap();
    }
}

/// `data` is a declaration and then, after a NUL, someone's answer to its sample.
pub fn declaration(data: &[u8]) {
    let Ok(text) = str::from_utf8(data) else { return };
    let (text, output) = text.split_once('\0').unwrap_or((text, ""));
    match puzzle_declared::variant("fuzzed", text) {
        Err(fault) => assert!(fault.span.start <= text.len(), "the fault lies outside the file"),
        Ok(variant) => {
            let (plugin, options) = (variant.plugin(), Options::new());
            let sample = plugin.info().sample.as_bytes();
            plugin.configure(&options).unwrap().parse(&mut Source::from_bytes(sample)).unwrap();
            check_input(plugin, &options, sample, output.as_bytes());
        }
    }
}

fn parse_and_check(variant: &Plugin, options: &Options, data: &[u8]) {
    let mut parts = data.splitn(2, |&byte| byte == b'~');
    check_input(
        variant,
        options,
        parts.next().unwrap_or_default(),
        parts.next().unwrap_or_default(),
    );
}

fn check_input(variant: &Plugin, options: &Options, input: &[u8], output: &[u8]) {
    let parser = variant.configure(options).unwrap();

    // It makes no difference whether the input comes whole or as a stream.
    let parsed = parser.parse(&mut Source::from_bytes(input));
    let streamed = parser.parse(&mut Source::from_reader(&mut &*input));
    assert_eq!(parsed.as_ref().err(), streamed.as_ref().err());
    let Ok(puzzle) = parsed else { return };

    // Our answer is legal, and the plain form is the same puzzle.
    let answer = puzzle.solve().unwrap().into_string().unwrap();
    let ours = puzzle.check(&answer).unwrap().unwrap();
    let plain = puzzle.plain().unwrap().into_string().unwrap();
    let reread = parser.parse(&mut Source::from_bytes(plain.as_bytes())).unwrap();
    assert_eq!(reread.solve().unwrap().into_string().unwrap(), answer);

    // Any output can be traced and checked, and none is better than ours.
    let output = String::from_utf8_lossy(output);
    for _cell in puzzle.trace(&output) {}
    if let Some(Ok(Claim::Route(theirs))) = puzzle.check(&output) {
        assert!(matches!(ours, Claim::Route(ours) if ours <= theirs), "a route beats ours");
    }
}

/// Grades a root of these files. No report may hold an escape code or a workflow command.
pub fn root(files: &[(&str, &[u8])]) {
    for (path, contents) in files {
        let path = ROOT.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    let reports = reports(ROOT.path());
    assert!(!reports.contains(|c: char| c.is_control() && c != '\n') && !reports.contains("##["));
    let mut commands = reports.lines().filter(|line| line.trim_start().starts_with("::"));
    assert!(commands.all(|line| line.starts_with("::error file=problems/")));
}

/// Grades without writing, and gives the report of each kind, one after the other.
fn reports(root: &Path) -> String {
    let root = Root::at(root).unwrap();
    let registry = Registry::new(puzzle_registry::variants());
    let (catalog, store) = (Catalog::read(&root, &registry), Store::scan(&root));
    let mut results = GradeResults { mode: Mode::Check, cases: Vec::new(), orphans: Vec::new() };
    let (explainer, mut explanations) = (Explainer::new(Mode::Check), Vec::new());
    for (index, entry) in catalog.entries().iter().enumerate() {
        let outcome = grade(&catalog, &store, entry, Mode::Check);
        results.cases.push(Graded::new(&store, entry, Status::of(&outcome)));
        explanations.push(explainer.explain(index, &outcome));
    }
    let view = GradeView { results: &results, explanations };
    let mut text = Vec::new();
    for kind in [Kind::Json, Kind::Junit, Kind::Markdown, Kind::Html, Kind::Github] {
        kind.write(&view, &root, &mut text).unwrap();
    }
    String::from_utf8(text).unwrap()
}
