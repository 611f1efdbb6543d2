//! One file for each way to write a view. None knows how a result was reached.

pub mod csv;
pub mod feedback;
mod file_names;
pub mod github;
pub mod gradescope;
pub mod html;
pub mod human;
pub mod json;
pub mod junit;
pub mod markdown;
mod plain;
pub mod self_check;
pub mod sources;
pub mod web;
