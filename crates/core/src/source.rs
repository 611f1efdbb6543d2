//! An input, as lines of text in any common encoding or as bytes.

use std::borrow::Cow;
use std::io::{self, Read};
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};

use crate::{ParseError, Place};

/// A longer input is refused.
pub const MAX_INPUT_BYTES: u64 = 1 << 30;
/// Small enough to stay in cache, which makes streaming faster than reading a file whole.
const PIECE: usize = 64 << 10;
/// What DOS editors put at the end of a file.
const CTRL_Z: u8 = 0x1a;

/// The input that [`Problem::parse`](crate::Problem::parse) reads.
///
/// Lines end with LF, CRLF or CR. The text is UTF-8, or UTF-16 after a byte order mark. Bytes that
/// are neither become U+FFFD, so a comment in another encoding does no harm.
pub struct Source<'a> {
    /// `None` once everything is in the buffer.
    reader: Option<&'a mut dyn Read>,
    buffer: Cow<'a, [u8]>,
    /// The bytes of the buffer that come after the current line.
    unread: Range<usize>,
    /// The bytes of the buffer that are the current line.
    current: Range<usize>,
    line_number: usize,
    bytes_read: u64,
    encoding_known: bool,
    /// The current line ended with CR, so an LF that comes next belongs to it.
    after_cr: bool,
}

/// One line of a [`Source`], without its line end.
#[derive(Debug)]
pub struct Line<'a> {
    number: usize,
    text: Cow<'a, str>,
}

impl Line<'_> {
    /// The line's text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The same line, free of its source: for looking back at it after the next is read.
    pub fn into_owned(self) -> Line<'static> {
        Line { number: self.number, text: self.text.into_owned().into() }
    }

    /// The place of the bytes `span` of [`Self::text`].
    pub fn place(&self, span: Range<usize>) -> Place {
        Place::in_line(self.number, &self.text, span)
    }
}

impl<'a> Source<'a> {
    /// An input that is already in memory.
    pub fn from_bytes(bytes: &'a [u8]) -> Self {
        Self {
            reader: None,
            buffer: Cow::Borrowed(bytes),
            unread: 0..bytes.len(),
            current: 0..0,
            line_number: 0,
            bytes_read: 0,
            encoding_known: false,
            after_cr: false,
        }
    }

    /// An input that is read piece by piece. It is refused past 1 GiB.
    pub fn from_reader(reader: &'a mut dyn Read) -> Self {
        Self { reader: Some(reader), ..Self::from_bytes(&[]) }
    }

    /// The next line, or `None` at the end.
    pub fn next_line(&mut self) -> Result<Option<Line<'_>>, ParseError> {
        if self.advance()? { Ok(Some(self.current_line())) } else { Ok(None) }
    }

    /// All the bytes, undecoded, if there are at most `limit`: for telling a binary format from
    /// text. Call it before the first line is read; the lines can still be read afterwards.
    pub fn bytes(&mut self, limit: usize) -> Result<Option<&[u8]>, ParseError> {
        while self.unread.len() <= limit {
            if !self.fill()? {
                return Ok(Some(&self.buffer[self.unread.clone()]));
            }
        }
        Ok(None)
    }

    /// The start of the first unread line: the place to report something missing at the end.
    pub fn next_place(&self) -> Place {
        Place::at(self.line_number + 1, 1)
    }

    pub(crate) fn current_bytes(&self) -> &[u8] {
        &self.buffer[self.current.clone()]
    }

    pub(crate) fn current_line(&self) -> Line<'_> {
        let bytes = self.current_bytes();
        // The strict decoder is many times faster than the lossy one.
        let text = match str::from_utf8(bytes) {
            Ok(text) => Cow::Borrowed(text),
            Err(_) => String::from_utf8_lossy(bytes),
        };
        Line { number: self.line_number, text }
    }

    /// Makes the next line the current one. False at the end.
    pub(crate) fn advance(&mut self) -> Result<bool, ParseError> {
        self.current = 0..0;
        if !self.encoding_known {
            self.detect_encoding()?;
        }
        if std::mem::take(&mut self.after_cr) && self.peek(1)? == b"\n" {
            self.unread.start += 1;
        }
        let mut length = self.line_end(0)?;
        if self.unread.is_empty() {
            return Ok(false);
        }
        let line_end = self.peek(length + 1)?.get(length).copied();
        let taken = length + usize::from(line_end.is_some());
        if self.peek(length)?.last() == Some(&CTRL_Z) {
            // It is dropped only from the last line. Three bytes tell a final CRLF from any other.
            let rest = &self.peek(length + 3)?[length..];
            if matches!(rest, b"" | b"\n" | b"\r" | b"\r\n") {
                length -= 1;
            }
        }
        self.current = self.unread.start..self.unread.start + length;
        self.unread.start += taken;
        self.after_cr = line_end == Some(b'\r');
        self.line_number += 1;
        Ok(true)
    }

    /// Shows the current line and those after it to `wants_more`, until that says no or the input
    /// ends. The current line stays the same.
    pub(crate) fn look_ahead(
        &mut self,
        mut wants_more: impl FnMut(&str) -> bool,
    ) -> Result<(), ParseError> {
        // `fill` keeps only what is unread, so the current line is that again for a while.
        let (length, taken) = (self.current.len(), self.unread.start - self.current.start);
        self.unread.start = self.current.start;
        let mut start = 0;
        while self.peek(start + 1)?.len() > start {
            let end = self.line_end(start)?;
            let bytes = self.peek(end + 2)?;
            if !wants_more(&String::from_utf8_lossy(&bytes[start..end])) {
                break;
            }
            start = end + if bytes[end..] == *b"\r\n" { 2 } else { 1 };
        }
        self.current = self.unread.start..self.unread.start + length;
        self.unread.start += taken;
        Ok(())
    }

    /// Reads on until the line that begins at `start` is whole in the buffer, and finds its end.
    fn line_end(&mut self, start: usize) -> Result<usize, ParseError> {
        // Counted from the first unread byte, since `fill` moves the bytes in the buffer.
        let mut searched = start;
        loop {
            let fresh = &self.buffer[self.unread.start + searched..self.unread.end];
            if let Some(offset) = memchr::memchr2(b'\n', b'\r', fresh) {
                return Ok(searched + offset);
            }
            searched = self.unread.len();
            if !self.fill()? {
                return Ok(searched);
            }
        }
    }

    /// The next `count` unread bytes, or fewer at the end.
    fn peek(&mut self, count: usize) -> Result<&[u8], ParseError> {
        while self.unread.len() < count && self.fill()? {}
        Ok(&self.buffer[self.unread.clone()][..count.min(self.unread.len())])
    }

    fn detect_encoding(&mut self) -> Result<(), ParseError> {
        self.encoding_known = true;
        let Some((encoding, mark)) = Encoding::for_bom(self.peek(3)?) else { return Ok(()) };
        self.unread.start += mark;
        if encoding != UTF_8 {
            // The whole input is replaced, so that nothing else needs to know of UTF-16.
            while self.fill()? {}
            let (text, _) = encoding.decode_without_bom_handling(&self.buffer[self.unread.clone()]);
            let text = text.into_owned().into_bytes();
            (self.unread, self.buffer) = (0..text.len(), Cow::Owned(text));
        }
        Ok(())
    }

    /// Reads one more piece behind the unread bytes. False at the end.
    fn fill(&mut self) -> Result<bool, ParseError> {
        let count = self
            .read_piece()
            .map_err(|error| self.next_place().error(format!("cannot read the input: {error}")))?;
        self.bytes_read += count as u64;
        if self.bytes_read > MAX_INPUT_BYTES {
            return Err(self.next_place().error("the input is over the limit of 1 GiB"));
        }
        if count == 0 {
            self.reader = None;
        }
        Ok(count > 0)
    }

    fn read_piece(&mut self) -> io::Result<usize> {
        let Some(reader) = &mut self.reader else { return Ok(0) };
        let buffer = self.buffer.to_mut();
        // Dropping what has been read keeps the buffer as small as one line and one piece.
        if self.unread.start > 0 {
            buffer.copy_within(self.unread.clone(), 0);
            self.unread = 0..self.unread.len();
        }
        let room = self.unread.end..self.unread.end + PIECE;
        if buffer.len() < room.end {
            // Under a cap on memory, a huge line is then an error and not an abort.
            buffer.try_reserve(room.end - buffer.len())?;
            buffer.resize(room.end, 0);
        }
        let count = loop {
            match reader.read(&mut buffer[room.clone()]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.unread.end += count;
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Puts a piece boundary between any two bytes.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut out[..1])
        }
    }

    #[track_caller]
    fn check(bytes: &[u8], expected: &[&str]) {
        for mut source in [Source::from_bytes(bytes), Source::from_reader(&mut Trickle(bytes))] {
            let mut lines = Vec::new();
            while let Some(line) = source.next_line().unwrap() {
                lines.push(line.text().to_owned());
            }
            assert_eq!(lines, expected);
        }
    }

    #[test]
    fn line_ends() {
        check(b"", &[]);
        check(b"a\nb\r\nc\rd", &["a", "b", "c", "d"]);
        check(b"a\r\n\r\n\n", &["a", "", ""]);
    }

    #[test]
    fn only_a_final_ctrl_z_is_dropped() {
        check(b"a\x1a", &["a"]);
        check(b"a\r\n\x1a\r\n", &["a", ""]);
        check(b"a\x1a\nb", &["a\x1a", "b"]);
    }

    #[test]
    fn encodings() {
        check(b"\xef\xbb\xbfa", &["a"]);
        check(b"\xff\xfea\0\n\0\x11\xff", &["a", "１"]);
        check(b"\xfe\xff\0a\0", &["a\u{fffd}"]);
        check(b"caf\xe9", &["caf\u{fffd}"]);
    }

    #[test]
    fn bytes_leave_the_lines_unread() {
        let mut reader = Trickle(b"ab\nc");
        let mut source = Source::from_reader(&mut reader);
        assert_eq!(source.bytes(3).unwrap(), None);
        assert_eq!(source.bytes(4).unwrap(), Some(&b"ab\nc"[..]));
        assert_eq!(source.next_line().unwrap().unwrap().text(), "ab");
    }

    #[test]
    fn a_stream_is_refused_past_the_limit() {
        let mut reader = io::repeat(b'\n');
        let mut source = Source::from_reader(&mut reader);
        source.bytes_read = MAX_INPUT_BYTES;
        assert!(source.next_line().unwrap_err().message().contains("1 GiB"));
    }
}
