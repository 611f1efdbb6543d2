//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_report::views::Level;

type Writing<'a> = &'a mut dyn Write;

/// Prints for people: colour codes reach only a terminal, and not under `NO_COLOR`.
pub fn print(write: impl FnOnce(Writing) -> io::Result<()>) -> Result<()> {
    deliver(anstream::stdout().lock(), write)
}

/// Prints data, byte for byte.
pub fn print_data(write: impl FnOnce(Writing) -> io::Result<()>) -> Result<()> {
    deliver(io::stdout().lock(), write)
}

pub fn print_line(line: impl Display) -> Result<()> {
    print(|out| writeln!(out, "{line}"))
}

/// A closed pipe means that the reader has seen enough; the exit status stays what it was.
fn deliver(stdout: impl Write, write: impl FnOnce(Writing) -> io::Result<()>) -> Result<()> {
    let mut buffered = BufWriter::with_capacity(32 << 10, stdout);
    match write(&mut buffered).and_then(|()| buffered.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Diagnostic::io("write to", "standard output", &error))
        }
        _ => Ok(()),
    }
}

/// Writes a line to standard error.
pub fn tell(line: impl Display) {
    // If that fails, there is nowhere left to say so.
    let _ = writeln!(anstream::stderr().lock(), "{line}");
}

pub fn complain(error: &Diagnostic) {
    let style = Level::Error.style();
    tell(format_args!("{style}error{style:#}: {error}"));
}

/// For what the user should know, though the job goes on.
pub fn warn(warning: &Diagnostic) {
    let style = Level::Notice.style();
    tell(format_args!("{style}warning{style:#}: {warning}"));
}
