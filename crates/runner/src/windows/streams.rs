//! A thread for each of a program's pipes, since Windows cannot wait on several.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

/// So many pieces may wait for their reader.
const BACKLOG: usize = 64;

pub enum Piece {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

/// The channel closes when both pipes have.
pub fn read([stdout, stderr]: [PipeReader; 2]) -> io::Result<Receiver<Piece>> {
    let (sender, pieces) = mpsc::sync_channel(BACKLOG);
    pass_on(stdout, Piece::Stdout, sender.clone())?;
    pass_on(stderr, Piece::Stderr, sender)?;
    Ok(pieces)
}

fn pass_on(
    mut pipe: PipeReader,
    kind: fn(Vec<u8>) -> Piece,
    sender: SyncSender<Piece>,
) -> io::Result<()> {
    let pass_all = move || {
        let mut buffer = vec![0; 64 << 10];
        while let Ok(count @ 1..) = pipe.read(&mut buffer)
            && sender.send(kind(buffer[..count].to_vec())).is_ok()
        {}
    };
    thread::Builder::new().spawn(pass_all).map(drop)
}

/// A dialogue's side of stdin, which never blocks on a program that does not read.
pub struct Replies(SyncSender<Vec<u8>>);

impl Replies {
    pub fn to(mut pipe: PipeWriter) -> io::Result<Self> {
        let (sender, replies) = mpsc::sync_channel::<Vec<u8>>(BACKLOG);
        thread::Builder::new()
            .spawn(move || replies.iter().try_for_each(|it| pipe.write_all(&it)))?;
        Ok(Self(sender))
    }

    /// What cannot be sent yet stays in `unsent`. A program that has closed stdin gets nothing.
    pub fn send(&self, unsent: &mut Vec<u8>) {
        if !unsent.is_empty()
            && let Err(mpsc::TrySendError::Full(kept)) = self.0.try_send(std::mem::take(unsent))
        {
            *unsent = kept;
        }
    }
}
