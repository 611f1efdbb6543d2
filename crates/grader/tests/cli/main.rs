//! The real binary, run on throwaway roots.

mod case_files;
mod commands;
mod grading;
mod interchange;
#[cfg(unix)]
mod judging;
mod reports;
#[cfg(unix)]
mod reviewing;
#[cfg(unix)]
mod revisions;
#[cfg(unix)]
mod runaways;
mod sandbox;
mod selection;
#[cfg(unix)]
mod submissions;
#[cfg(unix)]
mod tools;
