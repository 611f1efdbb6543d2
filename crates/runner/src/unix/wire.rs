//! What the grader and a launcher say to each other: frames of a kind, a length and that many
//! bytes.
//!
//! The grader sends `Job`, then `Input`. The launcher answers with any number of `Output`, so that
//! it holds none of it, then `Outcome`.
//!
//! For a dialogue, `Pipes` takes the place of `Input`, and a [handover](super::handover) that of
//! `Output`.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Take, Write};
use std::os::unix::net::UnixStream;

use crate::{Job, Outcome};

#[derive(Clone, Copy)]
enum Kind {
    Job,
    Input,
    Pipes,
    Output,
    Outcome,
}

struct Frame<'a, R> {
    /// A [`Kind`], as its number.
    kind: u8,
    body: Take<&'a mut R>,
}

/// The body of an `Outcome` frame. An error is the launcher's own.
type Reply = Result<Outcome, String>;

fn send(out: &mut impl Write, kind: Kind, body: &[u8]) -> io::Result<()> {
    out.write_all(&[kind as u8])?;
    out.write_all(&(body.len() as u64).to_le_bytes())?;
    out.write_all(body)
}

fn receive<R: BufRead>(from: &mut R) -> io::Result<Frame<'_, R>> {
    let mut header = [0; 9];
    from.read_exact(&mut header)?;
    let [kind, length @ ..] = header;
    Ok(Frame { kind, body: from.take(u64::from_le_bytes(length)) })
}

fn parse<T: serde::de::DeserializeOwned>(mut body: impl Read) -> io::Result<T> {
    let mut json = Vec::with_capacity(1024);
    body.read_to_end(&mut json)?;
    Ok(serde_json::from_slice(&json)?)
}

/// A job, as a launcher gets it.
pub struct Request {
    pub job: Job,
    pub is_dialogue: bool,
}

/// A dialogue has no `input`.
pub fn send_job(launcher: &UnixStream, job: &Job, input: Option<&[u8]>) -> io::Result<()> {
    let mut out = BufWriter::new(launcher);
    send(&mut out, Kind::Job, &serde_json::to_vec(job)?).map_err(launcher_ended)?;
    let sent = match input {
        Some(input) => send(&mut out, Kind::Input, input),
        None => send(&mut out, Kind::Pipes, &[]),
    };
    sent.and_then(|()| out.flush()).map_err(launcher_ended)
}

pub fn receive_outcome(launcher: &mut BufReader<UnixStream>) -> io::Result<Outcome> {
    receive_reply(launcher).map_err(launcher_ended)?.map_err(io::Error::other)
}

pub fn launcher_ended(error: io::Error) -> io::Error {
    io::Error::other(format!("the process that watched it has ended ({error})"))
}

/// Fails if the connection does.
fn receive_reply(launcher: &mut BufReader<UnixStream>) -> io::Result<Reply> {
    let mut stdout = Vec::new();
    loop {
        let mut frame = receive(launcher)?;
        if frame.kind == Kind::Outcome as u8 {
            let reply: Reply = parse(frame.body)?;
            return Ok(reply.map(|outcome| Outcome { stdout, ..outcome }));
        }
        frame.body.read_to_end(&mut stdout)?;
    }
}

/// Reads a job, and copies its input to `input`.
pub fn receive_job(from: &mut impl BufRead, input: &mut impl Write) -> io::Result<Request> {
    let job = parse(receive(from)?.body)?;
    let Frame { kind, mut body } = receive(from)?;
    // Piece by piece, since the launcher must stay small however large the input is.
    while body.limit() > 0 {
        let piece = body.fill_buf()?;
        if piece.is_empty() {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        input.write_all(piece)?;
        let length = piece.len();
        body.consume(length);
    }
    Ok(Request { job, is_dialogue: kind == Kind::Pipes as u8 })
}

pub fn send_output(out: &mut impl Write, piece: &[u8]) -> io::Result<()> {
    send(out, Kind::Output, piece)
}

/// As output, piece by piece.
pub fn send_file(out: &mut impl Write, mut file: impl Read) -> io::Result<()> {
    let mut buffer = vec![0; 64 << 10];
    while let count @ 1.. = file.read(&mut buffer)? {
        send_output(out, &buffer[..count])?;
    }
    Ok(())
}

pub fn send_outcome(out: &mut impl Write, outcome: &io::Result<Outcome>) -> io::Result<()> {
    let reply = outcome.as_ref().map_err(io::Error::to_string);
    send(out, Kind::Outcome, &serde_json::to_vec(&reply)?)?;
    out.flush()
}
