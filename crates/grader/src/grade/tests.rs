//! Grading with a variant that is broken on demand, which the real binary does not have.

use std::fs;
use std::io::{self, Write};

use puzzle_core::{Check, Claim, OptionInfo, ParseError, Problem, Reader, Rejection};
use puzzle_core::{Scanner, SolveError, Source, Variant};
use serde::Deserialize;

use super::*;
use crate::registry::Registry;
use crate::report::Results;
use crate::root::Root;

/// Any number from the input up is legal, and costs itself. The solver is off by `error`, and
/// panics on 13.
struct Faulty;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Options {
    error: i64,
}

struct Task {
    least: i64,
    error: i64,
}

impl Problem for Faulty {
    const NAME: &str = "faulty";
    const SUMMARY: &str = "";
    const SAMPLE: &str = "";
    const OPTIONS: &[OptionInfo] = &[OptionInfo::new("error", "", &[])];
    type Options = Options;
    type Instance = Task;
    type Answer = i64;

    fn parse(source: &mut Source, options: &Options) -> std::result::Result<Task, ParseError> {
        Ok(Task { least: Scanner::new(source).number("n")?.value() as i64, error: options.error })
    }

    fn solve(task: &Task) -> std::result::Result<i64, SolveError> {
        assert!(task.least != 13, "bad luck");
        Ok(task.least + task.error)
    }

    fn format(_: &Task, answer: &i64, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{answer}")
    }
}

impl Check for Faulty {
    type Cost = i64;

    fn check(task: &Task, output: &str) -> std::result::Result<Claim<i64>, Rejection> {
        let said = Reader::new(output).number("n")?;
        if said < task.least { Err(Rejection::illegal("too low")) } else { Ok(Claim::Route(said)) }
    }
}

struct Fixture {
    _folder: tempfile::TempDir,
    root: Root,
    registry: Registry,
}

impl Fixture {
    fn new(variant: Variant) -> Self {
        crate::guard::install();
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("problems")).unwrap();
        let root = Root::at(folder.path()).unwrap();
        Self { _folder: folder, root, registry: Registry::new(vec![variant]) }
    }

    fn checked() -> Self {
        Self::new(Variant::of::<Faulty>().with_check().build())
    }

    fn case(&self, id: &str, input: u32, error: i64) {
        let text = format!("variant = 'faulty'\ninput = '{input}'\noptions.error = {error}");
        fs::write(self.root.join(format!("problems/{id}.toml")), text).unwrap();
    }

    /// Whether the run succeeds, and each case's status and message.
    fn grade(&self, mode: Mode) -> (bool, Vec<(Status, String)>) {
        let (catalog, store) = (Catalog::read(&self.root, &self.registry), Store::scan(&self.root));
        let cases = catalog.entries().iter().map(|case| grade(&catalog, &store, case, mode));
        let run = GradeRun { mode, cases: cases.collect(), orphans: Vec::new() };
        let message =
            |graded: &Graded| graded.explanation.as_ref().map(|e| e.diagnostic.to_string());
        let results =
            run.cases.iter().map(|graded| (graded.status, message(graded).unwrap_or_default()));
        (run.is_success(), results.collect())
    }

    fn stored(&self, kind: Kind, id: &str) -> Option<String> {
        Store::scan(&self.root).read(kind, &CaseId::new(id)).unwrap()
    }
}

#[test]
fn a_panic_or_an_illegal_answer_costs_only_its_case_and_is_never_written() {
    let fixture = Fixture::checked();
    fixture.case("a", 13, 0);
    fixture.case("b", 5, -1);
    fixture.case("c", 5, 0);
    let (is_success, results) = fixture.grade(Mode::Accept);
    assert!(!is_success);
    assert!(
        matches!(&results[0], (Status::Error, why) if why.contains("tests.rs") && why.ends_with("bad luck"))
    );
    assert_eq!(
        results[1],
        (Status::Error, "the solver's answer fails the checker: too low".into())
    );
    let stored = ["a", "b", "c"].map(|id| fixture.stored(Kind::Accepted, id));
    assert_eq!(stored, [None, None, Some("5\n".to_owned())]);
}

#[test]
fn a_worse_answer_fails_even_with_accept_and_is_never_pending() {
    let fixture = Fixture::checked();
    fixture.case("a", 5, 0);
    assert!(fixture.grade(Mode::Accept).0);
    fixture.case("a", 5, 2);
    for mode in [Mode::WritePending, Mode::Accept] {
        let why = "costs 7, but the old route of cost 5 is still legal".to_owned();
        assert_eq!(fixture.grade(mode), (false, vec![(Status::Changed(Change::Worse), why)]));
        assert_eq!(fixture.stored(Kind::Accepted, "a").unwrap(), "5\n");
        assert_eq!(fixture.stored(Kind::Pending, "a"), None);
    }
}

#[test]
fn a_pending_file_that_has_become_worse_is_not_accepted() {
    let fixture = Fixture::checked();
    fixture.case("a", 5, 0);
    fixture.grade(Mode::Accept);
    fixture.case("a", 7, 0);
    assert_eq!(fixture.grade(Mode::WritePending).1[0].0, Status::Changed(Change::Outdated));
    fixture.case("a", 5, 2);
    let (catalog, store) =
        (Catalog::read(&fixture.root, &fixture.registry), Store::scan(&fixture.root));
    let refusal = pending::verify(&catalog, &store, &catalog.entries()[0]).err().unwrap();
    assert!(refusal.to_string().starts_with("worse: "), "{refusal}");
}

#[test]
fn without_a_checker_every_change_is_other() {
    let fixture = Fixture::new(Variant::of::<Faulty>().build());
    fixture.case("a", 5, 0);
    fixture.grade(Mode::Accept);
    fixture.case("a", 5, 2);
    assert_eq!(fixture.grade(Mode::Check).1[0].0, Status::Changed(Change::Other));
}

#[test]
fn an_answer_that_beats_the_reference_is_our_fault() {
    let fixture = Fixture::checked();
    fixture.case("a", 5, 2);
    let catalog = Catalog::read(&fixture.root, &fixture.registry);
    let reference = catalog.load(&catalog.entries()[0]).unwrap().solve().unwrap();
    assert!(matches!(reference.assess("6"), crate::reference::Assessment::BeatsReference(_)));
}
