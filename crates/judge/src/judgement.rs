//! Where a verdict is decided.

use std::time::Duration;

use puzzle_base::diagnostic::Diagnostic;
use puzzle_base::encoding::decode_lossy;
use puzzle_base::guard::guarded;
use puzzle_course::answer::{
    Assessment, Comparison, Flaw, Found, Improvement, Place, find_right_answer,
};
use puzzle_runner::{BadEnding, Limit};
use puzzle_submissions::{BuildFailure, Hindrance};
use serde::{Deserialize, Serialize};

use super::run::Run;
use super::test::Test;

/// A limit that is broken is seen within this time.
const SAMPLE_LAG: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// Our fault.
    Error,
}

impl Verdict {
    pub const ALL: [Self; 8] = [
        Self::Accepted,
        Self::WrongAnswer,
        Self::TimeLimit,
        Self::MemoryLimit,
        Self::OutputLimit,
        Self::RuntimeError,
        Self::CompileError,
        Self::Error,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong-answer",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::RuntimeError => "runtime-error",
            Self::CompileError => "compile-error",
            Self::Error => "error",
        }
    }
}

/// Why a contestant was not accepted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Fault {
    Answer(Flaw),
    /// The output has this flaw only because of the text around a right answer.
    ExtraText(Flaw),
    /// A dialogue has ended short of its goal.
    Unsolved,
    Ending(BadEnding),
    Build(BuildFailure),
    BeatsReference(Improvement),
    /// It failed, and this may be why.
    Hindered(Hindrance),
    /// A broken case, a checker that panics, a program that could not be tried.
    Ours(Diagnostic),
}

impl Fault {
    fn verdict(&self) -> Verdict {
        match self {
            Self::Answer(_) | Self::ExtraText(_) | Self::Unsolved => Verdict::WrongAnswer,
            Self::Ending(BadEnding::Broke(limit)) => match limit {
                Limit::Cpu(_) | Limit::Wall(_) | Limit::Deadlock => Verdict::TimeLimit,
                Limit::Memory(_) => Verdict::MemoryLimit,
                Limit::Output(_) | Limit::Written(_) => Verdict::OutputLimit,
                Limit::Tasks(_) => Verdict::RuntimeError,
            },
            Self::Ending(_) => Verdict::RuntimeError,
            Self::Build(BuildFailure::Refused(_) | BuildFailure::Command { .. }) => {
                Verdict::CompileError
            }
            Self::Build(BuildFailure::Ours(_) | BuildFailure::Unread(_))
            | Self::BeatsReference(_)
            | Self::Hindered(_)
            | Self::Ours(_) => Verdict::Error,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    pub verdict: Verdict,
    /// For every verdict but `Accepted`.
    pub fault: Option<Box<Fault>>,
    pub proviso: Option<Box<Proviso>>,
}

/// A right number stands among others, and counts only if its program always puts it there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proviso {
    pub places: Vec<Place>,
    otherwise: Flaw,
}

impl Judgement {
    const ACCEPTED: Self = Self { verdict: Verdict::Accepted, fault: None, proviso: None };

    pub fn of(run: &Run, test: &Test, comparison: Comparison) -> Self {
        let judgement = match &run.dialogue {
            Some(account) => Self::of_dialogue(run, account.solved_after),
            None => Self::on_its_merits(run, test, comparison),
        };
        let may_be_hindered = match judgement.verdict {
            Verdict::RuntimeError | Verdict::TimeLimit => true,
            Verdict::WrongAnswer => !judgement.is_format_only(),
            _ => false,
        };
        match run.hindrance {
            Some(hindrance) if may_be_hindered => Fault::Hindered(hindrance).into(),
            _ => judgement,
        }
    }

    /// What it comes to if the program's numbers count in `place`.
    pub(crate) fn settled(&self, place: Option<Place>) -> Self {
        match self.proviso.as_deref() {
            Some(Proviso { places, otherwise })
                if !place.is_some_and(|it| places.contains(&it)) =>
            {
                Fault::Answer(otherwise.clone()).into()
            }
            _ => Self { verdict: self.verdict, fault: self.fault.clone(), proviso: None },
        }
    }

    /// What a program does once it has solved the puzzle takes nothing away: many idle for ever.
    fn of_dialogue(run: &Run, solved_after: Option<Duration>) -> Self {
        let Some(ending) = &run.bad_ending else {
            return if solved_after.is_some() { Self::ACCEPTED } else { Fault::Unsolved.into() };
        };
        // These are seen only by samples, so it may have broken them on its way.
        let is_seen_late = matches!(
            ending,
            BadEnding::Broke(Limit::Memory(_) | Limit::Written(_) | Limit::Tasks(_))
        );
        match solved_after {
            Some(time) if !is_seen_late || time + SAMPLE_LAG < run.usage.wall => Self::ACCEPTED,
            _ => Fault::Ending(ending.clone()).into(),
        }
    }

    /// A program that ends badly fails, unless it has given its answer and then waits for a key.
    fn on_its_merits(run: &Run, test: &Test, comparison: Comparison) -> Self {
        let output = decode_lossy(&run.output);
        let Some(ending) = &run.bad_ending else {
            if run.missing_output.is_some() {
                return Fault::Answer(Flaw::Empty).into();
            }
            return Self::of_output(&output, test, comparison);
        };
        if run.awaited_key {
            // An unfinished last line may be what asks for the key.
            let before_prompt = output.rsplit_once('\n').map_or("", |(lines, _)| lines);
            let without_prompt = Self::of_output(before_prompt, test, comparison);
            if without_prompt.passes() {
                return without_prompt;
            }
            let whole = Self::of_output(&output, test, comparison);
            if whole.passes() {
                return whole;
            }
            // It has given a whole answer, so the wait is not what is wrong with it.
            if !without_prompt.gave_no_answer() {
                return without_prompt;
            }
        }
        Fault::Ending(ending.clone()).into()
    }

    fn of_output(output: &str, test: &Test, comparison: Comparison) -> Self {
        match guarded(|| Ok(test.reference.assess(output, comparison))) {
            Ok(Assessment::Right) => Self::ACCEPTED,
            Ok(Assessment::Wrong(flaw)) => Self::of_flawed(output, flaw, test, comparison),
            Ok(Assessment::BeatsReference(how)) => Fault::BeatsReference(how).into(),
            Err(panic) => Fault::Ours(panic).into(),
        }
    }

    fn of_flawed(output: &str, flaw: Flaw, test: &Test, comparison: Comparison) -> Self {
        let input = decode_lossy(&test.input);
        let found = guarded(|| Ok(find_right_answer(output, &input, &test.reference, comparison)));
        // The flaw stands, even if the checker panics on a piece of the output.
        let Ok(Some(found)) = found else { return Fault::Answer(flaw).into() };
        let proviso = match found {
            Found::Proven => None,
            Found::At(places) => Some(Box::new(Proviso { places, otherwise: flaw.clone() })),
        };
        let forgiven = match comparison.ignores_extra_text() {
            true => Self::ACCEPTED,
            false => Fault::ExtraText(flaw).into(),
        };
        Self { proviso, ..forgiven }
    }

    /// Whether the answer is right, and only the text around it is not.
    pub fn is_format_only(&self) -> bool {
        matches!(self.fault.as_deref(), Some(Fault::ExtraText(_)))
    }

    /// Whether the run passes, and so earns the case's points.
    pub fn passes(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// Whether the program crashed or printed no answer at all, as one started wrongly would.
    pub fn gave_no_answer(&self) -> bool {
        match self.fault.as_deref() {
            Some(Fault::Answer(flaw)) => flaw.is_unreadable(),
            _ => self.verdict == Verdict::RuntimeError,
        }
    }
}

impl From<Fault> for Judgement {
    fn from(fault: Fault) -> Self {
        Self { verdict: fault.verdict(), fault: Some(Box::new(fault)), proviso: None }
    }
}
