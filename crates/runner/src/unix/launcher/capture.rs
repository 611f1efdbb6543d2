//! A program's output: stdout is passed on up to its limit, and both ends of stderr are kept.

use std::io::{self, PipeReader, Read, Write};

use super::wire;
use crate::head_and_tail::HeadAndTail;

#[derive(Clone, Copy)]
pub enum Stream {
    Stdout,
    Stderr,
}

pub struct Capture<'a, W> {
    /// `None` once closed, as is `stderr`, and in a dialogue, where the grader reads it.
    pub stdout: Option<PipeReader>,
    stderr: Option<PipeReader>,
    replies: &'a mut W,
    output_limit: u64,
    output_bytes: u64,
    stderr_kept: HeadAndTail,
}

impl<'a, W: Write> Capture<'a, W> {
    pub fn new(stderr: PipeReader, output_limit: u64, replies: &'a mut W) -> Self {
        Self {
            stdout: None,
            stderr: Some(stderr),
            replies,
            output_limit,
            output_bytes: 0,
            stderr_kept: HeadAndTail::default(),
        }
    }

    /// The stream's pipe, while it is open.
    pub fn pipe(&self, stream: Stream) -> Option<&PipeReader> {
        match stream {
            Stream::Stdout => self.stdout.as_ref(),
            Stream::Stderr => self.stderr.as_ref(),
        }
    }

    pub fn is_open(&self) -> bool {
        self.stdout.is_some() || self.stderr.is_some()
    }

    /// All that came on stdout, even beyond the limit.
    pub fn output_bytes(&self) -> u64 {
        self.output_bytes
    }

    pub fn into_stderr(self) -> String {
        self.stderr_kept.into_text()
    }

    /// Reads once from a stream that is ready.
    pub fn read(&mut self, stream: Stream, buffer: &mut [u8]) -> io::Result<()> {
        let Some(mut pipe) = self.pipe(stream) else { return Ok(()) };
        let count = pipe.read(buffer)?;
        match (stream, &buffer[..count]) {
            (Stream::Stdout, []) => self.stdout = None,
            (Stream::Stderr, []) => self.stderr = None,
            (Stream::Stdout, piece) => self.pass_on(piece)?,
            (Stream::Stderr, piece) => self.stderr_kept.push(piece),
        }
        Ok(())
    }

    fn pass_on(&mut self, piece: &[u8]) -> io::Result<()> {
        let length = piece.len() as u64;
        let room = self.output_limit.saturating_sub(self.output_bytes);
        self.output_bytes += length;
        wire::send_output(self.replies, &piece[..room.min(length) as usize])
    }
}
