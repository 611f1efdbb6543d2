//! The ability to read a benchmark's lists of cases.

use serde::Serialize;

use crate::{ParseError, Problem, Source, VariantBuilder, host};

/// Lets `import` read *scenarios*: files that list cases, each with the name of its input file.
pub trait Scenarios: Problem {
    /// How such a file's name ends, without the dot.
    const EXTENSION: &'static str;

    /// Reads one scenario, all of it.
    fn read_scenario(source: &mut Source) -> Result<Vec<ListedCase>, ParseError>;
}

/// One case of a scenario.
#[derive(Clone, Debug)]
pub struct ListedCase(pub(crate) host::ListedCase);

impl ListedCase {
    /// `input_path` is as the scenario has it. The input is found by the last part of that.
    pub fn new(input_path: &str, answer: &str) -> Self {
        Self(host::ListedCase {
            input_path: input_path.to_owned(),
            answer: answer.to_owned(),
            options: host::Options::new(),
            quantities: Vec::new(),
        })
    }

    /// Sets one of the variant's options.
    ///
    /// # Panics
    /// If `value` has no form in JSON.
    #[must_use]
    pub fn with_option(mut self, name: &str, value: impl Serialize) -> Self {
        let value = serde_json::to_value(value).expect("an option has a form in JSON");
        self.0.options.insert(name.to_owned(), value);
        self
    }

    /// What the scenario says of the input, by the name of a [`Bound`](crate::Bound). `import` warns
    /// if that is not so, since it may have found another file of the same name.
    #[must_use]
    pub fn expecting(mut self, name: &'static str, value: u64) -> Self {
        self.0.quantities.push(host::Quantity { name, value });
        self
    }
}

impl<P: Scenarios> VariantBuilder<P> {
    /// Adds [`Scenarios`].
    pub fn with_scenarios(mut self) -> Self {
        self.info.scenarios = Some(host::ScenarioFormat {
            extension: P::EXTENSION,
            read: |source| Ok(P::read_scenario(source)?.into_iter().map(|case| case.0).collect()),
        });
        self
    }
}
