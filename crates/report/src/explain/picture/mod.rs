//! A maze with up to two routes on it, cropped to where it matters.

mod budget;
mod changes;
mod exploration;
mod legs;
mod model;
mod shading;
mod square;
mod svg;
mod svg_routes;
mod terminal;
#[cfg(test)]
mod tests;
mod writing;

pub use self::budget::{MAX_PICTURES, PictureBudget};
pub use self::changes::MazeChange;
pub use self::model::{Picture, parting_step};
