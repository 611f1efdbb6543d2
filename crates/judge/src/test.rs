//! All that it takes to try a contestant once.

use std::time::Duration;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_course::answer::Reference;
use puzzle_course::{Case, LimitChoices, Setup, Stdin};
use puzzle_runner::Limits;

use super::dialogue::{Conditions, Until};

pub struct Test {
    /// What a program gets on stdin.
    pub input: Vec<u8>,
    pub reference: Reference,
    pub limits: Limits,
    /// With these, the program does not get the input, and has to ask.
    pub dialogue: Option<Conditions>,
}

impl Test {
    /// `overrides` come from the command line, and win over the case's own limits.
    pub fn of_case(case: &Case, overrides: LimitChoices) -> Result<Self> {
        let reference = Reference::of_case(case)?;
        let limits = overrides.or(case.limits);
        Self::assemble(reference, case.stdin, limits, || Ok(case.input_as_written()?.into_owned()))
    }

    /// `None` if the options do not fit this input, as a goal outside a small maze does not.
    pub(crate) fn of_generated(
        setup: &Setup,
        input: &str,
        limits: LimitChoices,
    ) -> Result<Option<Self>> {
        let Ok(puzzle) = setup.parse_bytes(input.as_bytes()) else { return Ok(None) };
        let reference = Reference::solve(puzzle).map_err(|error| error.with_listing(input))?;
        // The plain form is written again, since the options may change it.
        Ok(Some(Self::assemble(reference, Stdin::Clean, limits, || Ok(input.into()))?))
    }

    /// `choices` are those that it was made with.
    pub(crate) fn into_dialogue(
        self,
        setup: &Setup,
        choices: LimitChoices,
        until: Until,
    ) -> Result<Self> {
        let conditions = Conditions::new(setup, self.reference.puzzle(), choices, until)?;
        Ok(Self { dialogue: Some(conditions), ..self })
    }

    /// Of its two texts.
    pub(crate) fn bytes(&self) -> usize {
        self.input.len() + self.reference.text().len()
    }

    /// `as_written` is called only if need be: it may read a gigabyte.
    fn assemble(
        reference: Reference,
        stdin: Stdin,
        choices: LimitChoices,
        as_written: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Result<Self> {
        let input = match (stdin, reference.puzzle().plain()) {
            (Stdin::Clean, Some(plain)) => plain.into_string().map_err(Diagnostic::new)?.into(),
            _ => as_written()?,
        };
        let limits = limits_of(choices, reference.text().len());
        Ok(Self { input, reference, limits, dialogue: None })
    }
}

pub(crate) fn limits_of(choices: LimitChoices, answer_bytes: usize) -> Limits {
    Limits {
        cpu: choices.cpu_time(),
        // Only there to end a program that sleeps or waits, so it is generous.
        wall: 2 * choices.cpu_time() + Duration::from_secs(1),
        memory_bytes: choices.memory_bytes(),
        output_bytes: choices.output_bytes(answer_bytes),
    }
}
