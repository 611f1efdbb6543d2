//! One short file for each command.

pub mod accept;
pub mod audit;
pub mod check;
pub mod declare;
pub mod describe;
pub mod diff;
mod dry_run;
pub mod export;
pub mod generate;
pub mod grade;
pub mod handout;
pub mod import;
pub mod init;
pub mod judge;
pub mod list;
pub mod package;
pub mod prune;
pub mod review;
pub mod self_check;
pub mod show;
pub mod solve;
pub mod stress;
pub mod validate;
