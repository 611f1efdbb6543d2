//! The real binary, run on throwaway roots.

// Some helpers serve only the tests that need Unix.
#![cfg_attr(not(unix), allow(unused))]

#[cfg(unix)]
mod archives;
#[cfg(unix)]
mod audit;
#[cfg(unix)]
mod best_program;
mod bounds;
#[cfg(unix)]
mod cache;
mod case_files;
mod checker;
mod commands;
#[cfg(unix)]
mod declared;
#[cfg(unix)]
mod dialogues;
#[cfg(unix)]
mod digests;
mod downloads;
mod faults;
mod feedback;
#[cfg(unix)]
mod gradebook;
mod grading;
#[cfg(unix)]
mod handouts;
mod import_layouts;
mod interchange;
#[cfg(unix)]
mod judging;
mod junit;
#[cfg(unix)]
mod layouts;
#[cfg(unix)]
mod likely;
#[cfg(unix)]
mod limits;
#[cfg(unix)]
mod manual;
#[cfg(unix)]
mod marking;
#[cfg(unix)]
mod outputs;
#[cfg(unix)]
mod packages;
#[cfg(unix)]
mod pull_requests;
mod releases;
mod reports;
#[cfg(unix)]
mod reviewing;
#[cfg(unix)]
mod revisions;
#[cfg(unix)]
mod runaways;
#[cfg(unix)]
mod runtimes;
#[cfg(target_os = "linux")]
mod sandbox;
mod scenarios;
mod selection;
#[cfg(unix)]
mod stress_sets;
#[cfg(unix)]
mod submissions;
mod temp_root;
#[cfg(unix)]
mod term;
#[cfg(unix)]
mod text;
#[cfg(unix)]
mod tools;
#[cfg(unix)]
mod verdicts;
