//! What a puzzle variant is made of.
//!
//! A variant implements [`Problem`] (parse, solve, format) and any of these abilities, then hands
//! itself to the grader as a [`Variant`]:
//!
//! | Ability | What it adds |
//! |---|---|
//! | [`Check`] | any best answer is accepted, and a changed snapshot is explained |
//! | [`Plain`] | other people's programs get clean input |
//! | [`Generate`] | `generate` and `stress` |
//! | [`Draw`] | pictures |
//! | [`Bounded`] | `[bounds]` in a set, and `validate` |
//! | [`Mistakes`] | `audit`, and the likely mistake in `judge` |
//! | [`Describe`] | a statement, for `handout` and `package` |
//! | [`GivenAnswer`] | no solver: each case has its own answer |
//! | [`Several`] | an input with several tests is judged and drawn test by test |
//! | [`Prepare`] | a file that many cases share is read once |
//! | [`Dialogue`] | `--interactive`: programs ask about an input that they cannot see |
//! | [`Scenarios`] | `import` reads a benchmark's lists of cases |
//!
//! [`Scanner`] reads numbers and mazes as people type them, and a [`space::Space`] states the
//! rules of a maze once, to solve, check, draw and get wrong. [`search`] finds ways through anything else.
//!
//! ```
//! use puzzle_core::{NoOptions, ParseError, Problem, Scanner, SolveError, Source, Variant};
//! use std::io::{self, Write};
//!
//! struct CountBits;
//!
//! impl Problem for CountBits {
//!     const NAME: &str = "count-bits";
//!     const SUMMARY: &str = "The number of ones in a binary number";
//!     const SAMPLE: &str = "11\n";
//!     type Options = NoOptions;
//!     type Instance = u64;
//!     type Answer = u32;
//!
//!     fn parse(source: &mut Source, _: &NoOptions) -> Result<u64, ParseError> {
//!         let mut scanner = Scanner::new(source);
//!         let number = scanner.number("a number")?.value();
//!         scanner.finish()?;
//!         Ok(number)
//!     }
//!
//!     fn solve(number: &u64) -> Result<u32, SolveError> {
//!         Ok(number.count_ones())
//!     }
//!
//!     fn format(_: &u64, ones: &u32, out: &mut dyn Write) -> io::Result<()> {
//!         writeln!(out, "{ones}")
//!     }
//! }
//!
//! let variant = Variant::of::<CountBits>().build();
//! assert_eq!(variant.answer("11 // 1011")?, "3\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bounds;
mod check;
pub mod conformance;
mod describe;
mod dialogue;
mod draw;
mod generate;
mod given;
pub mod grid;
#[doc(hidden)]
pub mod host;
mod identity;
mod mistakes;
mod numbering;
mod open_digit;
mod place;
mod prepare;
mod problem;
mod reader;
mod rng;
mod scan;
mod scenarios;
pub mod search;
mod several;
mod source;
pub mod space;
mod variant;

pub use bounds::{Bound, Bounded, Bounds};
pub use check::{Check, Claim, NoCost, Rejection};
pub use describe::{Describe, Description};
pub use dialogue::{Dialogue, Reply, Tally, Track};
pub use draw::{Draw, Scene};
pub use generate::{Family, Generate, Plain};
pub use given::GivenAnswer;
pub use identity::Identity;
pub use mistakes::{Attempt, Mistake, Mistakes};
pub use numbering::Numbering;
pub use open_digit::OpenDigit;
pub use place::{ParseError, Place};
pub use prepare::Prepare;
pub use problem::{NoOptions, OptionInfo, Problem, SolveError};
pub use reader::Reader;
pub use rng::Rng;
pub use scan::{Chart, Frame, Legend, Number, Scanner, Values};
pub use scenarios::{ListedCase, Scenarios};
pub use several::Several;
pub use source::{Line, Source};
pub use variant::{Variant, VariantBuilder};

/// Compiles and runs the manual's example.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/adding-a-variant.md")]
struct AddingAVariant;

#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
