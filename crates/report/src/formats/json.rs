//! JSON that is safe to print in a terminal or a CI log, and loses nothing for it.

use std::io::{self, Write};

use puzzle_base::text::is_treacherous;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

pub fn write(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    value.serialize(&mut Serializer::with_formatter(&mut *out, Guarded))?;
    writeln!(out)
}

/// Escapes what JSON allows in a string but terminals or GitHub's runner would act on.
struct Guarded;

impl Formatter for Guarded {
    fn write_string_fragment<W>(&mut self, out: &mut W, fragment: &str) -> io::Result<()>
    where
        W: ?Sized + Write,
    {
        let mut written = 0;
        for (at, c) in fragment.char_indices() {
            if is_treacherous(c) || (c == '[' && fragment[..at].ends_with("##")) {
                write!(out, "{}\\u{:04x}", &fragment[written..at], c as u32)?;
                written = at + c.len_utf8();
            }
        }
        out.write_all(&fragment.as_bytes()[written..])
    }
}
