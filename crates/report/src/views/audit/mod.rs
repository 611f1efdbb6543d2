//! The findings of `audit`.

mod json;
mod rows;
mod summary;
mod view;

pub use self::view::AuditView;
