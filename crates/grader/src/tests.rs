//! Grading and judging with a variant that is broken on demand, which the real binary does not have.

use std::fs;
use std::io::{self, Write};

use puzzle_base::diagnostic::Result;
use puzzle_base::root::Root;
use puzzle_core::{
    Check, Claim, OptionInfo, ParseError, Problem, Reader, Rejection, Scanner, SolveError, Source,
    Variant,
};
use puzzle_course::answer::{Assessment, ChangeClass, Comparison, Reference};
use puzzle_course::snapshots::grade::{GradeResults, Graded, Mode, Status, grade};
use puzzle_course::snapshots::pending::{self, Unfit};
use puzzle_course::snapshots::{Kind, Store};
use puzzle_course::{CaseId, Catalog, LimitChoices, Registry};
use puzzle_judge::{Contestant, Judgement, Run, Test, Verdict};
use puzzle_report::explain;
use serde::Deserialize;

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
        puzzle_base::guard::install();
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
        let mut results = GradeResults { mode, cases: Vec::new(), orphans: Vec::new() };
        let mut told = Vec::new();
        for entry in catalog.entries() {
            let outcome = grade(&catalog, &store, entry, mode);
            let status = Status::of(&outcome);
            let message =
                explain::snapshots::graded(&outcome).map(|why| why.diagnostic.to_string());
            results.cases.push(Graded::new(&store, entry, status));
            told.push((status, message.unwrap_or_default()));
        }
        (results.is_success(), told)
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
        assert_eq!(fixture.grade(mode), (false, vec![(Status::Changed(ChangeClass::Worse), why)]));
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
    assert_eq!(fixture.grade(Mode::WritePending).1[0].0, Status::Changed(ChangeClass::Outdated));
    fixture.case("a", 5, 2);
    let (catalog, store) =
        (Catalog::read(&fixture.root, &fixture.registry), Store::scan(&fixture.root));
    let refusal = pending::verify(&catalog, &store, &catalog.entries()[0]).err().unwrap();
    assert!(matches!(refusal, Unfit::Worse(_)));
}

#[test]
fn without_a_checker_every_change_is_other() {
    let fixture = Fixture::new(Variant::of::<Faulty>().build());
    fixture.case("a", 5, 0);
    fixture.grade(Mode::Accept);
    fixture.case("a", 5, 2);
    assert_eq!(fixture.grade(Mode::Check).1[0].0, Status::Changed(ChangeClass::Other));
}

#[test]
fn an_answer_that_beats_the_reference_is_our_fault() {
    let fixture = Fixture::checked();
    fixture.case("a", 5, 2);
    let catalog = Catalog::read(&fixture.root, &fixture.registry);
    let reference = Reference::of_case(&catalog.load(&catalog.entries()[0]).unwrap()).unwrap();
    assert!(matches!(reference.assess("6", Comparison::Checker), Assessment::BeatsReference(_)));
}

/// A contestant in our own process, which always prints the same.
struct Says(&'static str);

impl Contestant for Says {
    fn run(&self, _: &Test) -> Result<Run> {
        Ok(Run { output: self.0.into(), ..Run::default() })
    }
}

#[test]
fn a_run_and_its_judgement_can_be_stored_and_put_in_words_later() {
    let fixture = Fixture::checked();
    fixture.case("a", 5, 2);
    let catalog = Catalog::read(&fixture.root, &fixture.registry);
    let case = catalog.load(&catalog.entries()[0]).unwrap();
    let test = Test::of_case(&case, LimitChoices::default()).unwrap();
    for (output, verdict, words) in [
        ("7", Verdict::Accepted, None),
        ("8", Verdict::WrongAnswer, Some("legal, but costs 8 where 7 is possible")),
        ("4", Verdict::WrongAnswer, Some("too low")),
        ("6", Verdict::Error, Some("the answer beats ours: it is legal and costs 6; ours costs 7")),
    ] {
        let run = Says(output).run(&test).unwrap();
        let judgement = Judgement::of(&run, &test, Comparison::Checker);
        let stored = serde_json::to_string(&(run, judgement)).unwrap();
        let (run, judgement): (Run, Judgement) = serde_json::from_str(&stored).unwrap();
        assert_eq!((judgement.verdict, &run.output[..]), (verdict, output.as_bytes()));
        let told = explain::faults::words(&judgement, &run).map(|words| words.to_string());
        assert_eq!(told.as_deref(), words);
    }
}
