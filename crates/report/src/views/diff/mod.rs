//! The results of `diff`.

mod json;
mod rows;
mod view;

pub use self::rows::{Explainer, Rows};
pub use self::view::DiffView;
