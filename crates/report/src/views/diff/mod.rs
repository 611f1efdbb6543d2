//! The results of `diff`.

mod explainer;
mod json;
mod view;

pub use self::explainer::Explainer;
pub use self::view::DiffView;
