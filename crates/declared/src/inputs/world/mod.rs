//! One test of rules that need a world.
//!
//! A draft is composed at random, and kept only if it is an input of the problem. So whatever a
//! statement promises is tested, and need only be likely in what is composed.

mod change;
mod compose;
mod draft;
mod maker;
mod roles;
mod slope;

pub use self::maker::Maker;
