//! Turns a declaration, a few lines of TOML, into a variant.
//!
//! This crate serves `puzzle-grader` of the same version and may change in any release. The file
//! format is what is promised.

#![doc(hidden)]

mod answer;
mod check;
mod declaration;
mod draw;
#[cfg(test)]
mod fixtures;
mod inputs;
mod maze;
mod mistakes;
mod outline;
mod plain;
mod problem;
mod read;
mod rules;

use puzzle_core::{Identity, Variant};

use crate::declaration::Declaration;
pub use crate::declaration::{Fault, schema};
use crate::problem::{Declared, Options};

/// The variant that `text` declares, or the first fault in it.
pub fn variant(name: &str, text: &str) -> Result<Variant, Fault> {
    let Declaration { summary, sample, rules } = Declaration::read(text)?;
    let mut identity = Identity::new(name, summary, sample).promising(rules.bounds.clone());
    for unfit in inputs::left_out(&rules) {
        identity = identity.without(unfit);
    }
    let builder = Variant::of::<Declared>().with_draw().with_several().with_mistakes();
    Ok(builder.build_as(identity, Options(Some(rules))))
}

/// A small working declaration to start from, with every other key in its comments.
pub fn template() -> &'static str {
    include_str!("template.toml")
}
