//! What builds and programs may reach. The runner enforces it.

mod confinement;
mod installation;
mod places;

pub use self::confinement::{Confinement, Purpose, Sandbox, may_be_refusal};
