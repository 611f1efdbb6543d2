//! `--time-limit` and its like.

use puzzle_base::quantity::{Mebibytes, Replies, Seconds};
use puzzle_course::LimitChoices;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Seconds of CPU time [default: the case's, else 2]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<Seconds>,
    /// Resident memory [default: the case's, else 256]
    #[arg(long, value_name = "MIB")]
    memory_limit: Option<Mebibytes>,
    /// Size of stdout [default: the case's, else 8 or twice the reference answer]
    #[arg(long, value_name = "MIB")]
    output_limit: Option<Mebibytes>,
    /// Replies after which a dialogue ends [default: the case's, else by the input's size]
    #[arg(long, value_name = "N", requires = "interactive")]
    reply_limit: Option<Replies>,
}

impl LimitArgs {
    pub fn choices(&self) -> LimitChoices {
        let Self { time_limit, memory_limit, output_limit, reply_limit } = *self;
        LimitChoices { time_limit, memory_limit, output_limit, reply_limit }
    }
}
