//! The variants that the `grader` binary ships with.

// A variant that is a dependency but is missing from the list does not compile.
#![cfg_attr(not(test), deny(unused_crate_dependencies))]

use puzzle_core::Variant;

/// Every variant.
pub fn variants() -> Vec<Variant> {
    vec![
        puzzle_mouse::variant(),
        puzzle_frog::variant(),
        puzzle_micromouse::variant(),
        puzzle_octile::variant(),
        puzzle_text::variant(),
        // `cargo xtask new-variant` adds its line above this one.
    ]
}
