//! Finds every program in what a student handed in. It runs nothing, and chooses none.

mod encoding;
mod files;
mod notebook;
mod order;
mod programs;
mod projects;
