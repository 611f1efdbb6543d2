//! Names the mistake behind a submission's failures, where one clearly fits.
//!
//! A wrong guess is worse than none. A mistake must agree with the program on every case, and then
//! foretell what the program does on a few more inputs, the probes. Those never affect a mark.

mod gist;
mod inquiry;
mod lineup;
mod probes;

pub use self::inquiry::likely_mistake;
pub use self::lineup::Lineup;
