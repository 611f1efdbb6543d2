//! Reads a declaration, and refuses one that contradicts itself or its sample.

mod answer;
mod bounds;
mod cells;
mod ends;
mod fairness;
mod fault;
mod keys;
mod layout;
mod letters;
mod moves;
mod names;
mod question;
mod rule;
mod sample;
mod scope;
mod shapes;
mod state;
mod template;
mod terrain;
mod ways;
mod whole;

pub use self::bounds::why_unfit;
pub use self::fault::Fault;
pub use self::keys::{MAX_CELL_COST, schema};
pub use self::whole::Declaration;
