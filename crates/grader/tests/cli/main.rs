//! The real binary, run on throwaway roots.

mod case_files;
mod commands;
mod grading;
mod sandbox;
mod selection;
