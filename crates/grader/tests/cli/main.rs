//! The real binary, run on throwaway roots.

mod case_files;
mod commands;
mod grading;
mod interchange;
#[cfg(unix)]
mod judging;
#[cfg(unix)]
mod runaways;
mod sandbox;
mod selection;
#[cfg(unix)]
mod submissions;
#[cfg(unix)]
mod tools;
