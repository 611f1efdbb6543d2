//! insta's text format: `---`, a YAML header, `---`, then the output.
//!
//! insta itself cannot build a snapshot at run time, loads a file without a header as empty, and
//! lets `---\n42` pass for `42`. So the format is read and written here.

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::encoding::decode_strict;
use puzzle_base::text::is_treacherous;

use super::digest::Digest;

/// What a snapshot file holds.
#[derive(Default)]
pub struct Stored {
    /// With its line ends as they are in the file.
    pub output: String,
    pub digest: Option<Digest>,
}

/// The header for the case in `case_file`.
pub fn header(case_file: &str, digest: Digest) -> String {
    // One pending file with bad YAML would stop all of `cargo insta accept`.
    let mut quoted = String::new();
    for c in case_file.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            _ if is_treacherous(c) => quoted += &format!("\\u{:04x}", c as u32),
            _ => quoted.push(c),
        }
    }
    // `info` is the one key under which insta keeps data that is not its own.
    format!("---\nsource: \"{quoted}\"\ninfo:\n  digest: \"{digest}\"\n---\n")
}

pub fn parse_stored(file: &str, bytes: &[u8]) -> Result<Stored> {
    let text = decode_strict(bytes)
        .map_err(|before| damaged(file, &before, before.len(), "it is not UTF-8"))?;

    let mut offset = 0;
    let mut header_end = None;
    let mut is_mapping = false;
    for line in text.split_inclusive('\n') {
        if line.starts_with("<<<<<<<") || line.starts_with(">>>>>>>") {
            return Err(damaged(file, &text, offset, "it has merge-conflict marks"));
        }
        if header_end.is_none() {
            is_mapping |= shows_mapping(line);
            if offset > 0 && is_fence(line) {
                header_end = Some(offset + line.len());
            }
        }
        offset += line.len();
    }
    match header_end {
        Some(end) if is_mapping && text.lines().next().is_some_and(is_fence) => {
            Ok(Stored { digest: digest_in(&text[..end]), output: text[end..].to_owned() })
        }
        _ => Err(damaged(file, &text, 0, "it has no header (`---`, a `key: value` line, `---`)")),
    }
}

/// insta drops the quotes when it writes a header again.
fn digest_in(header: &str) -> Option<Digest> {
    let after_info = header.lines().skip_while(|line| line.trim_end() != "info:").skip(1);
    let mut info = after_info.take_while(|line| line.starts_with(' '));
    let value = info.find_map(|line| line.trim_start().strip_prefix("digest:"))?;
    Digest::from_hex(value.trim().trim_matches(['"', '\'']))
}

fn is_fence(line: &str) -> bool {
    line.trim_end() == "---"
}

/// insta takes any YAML mapping as a header, and writes `{}` if it has nothing to say.
fn shows_mapping(line: &str) -> bool {
    line.contains(':') || line.trim_start().starts_with(['{', '?'])
}

fn damaged(file: &str, text: &str, offset: usize, fault: &str) -> Diagnostic {
    let message =
        format!("the snapshot is damaged: {fault}; mend it, or delete it and grade again");
    Diagnostic::at_span(file, text, offset..offset, message)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> std::result::Result<String, String> {
        parse_stored("x.snap", text.as_bytes())
            .map(|stored| stored.output)
            .map_err(|damage| damage.headline().to_string())
    }

    #[test]
    fn the_output_is_all_that_follows_the_header() {
        assert_eq!(read(&(header("a \"b\"\n---\n.toml", digest()) + "42\n")).unwrap(), "42\n");
        assert_eq!(read("\u{feff}---\r\nk: v\r\n---\r\n42").unwrap(), "42");
        assert_eq!(read("---\nk: v\n---\n---\n42\n").unwrap(), "---\n42\n");
    }

    #[test]
    fn a_header_is_taken_if_insta_takes_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("x.snap");
        for (header, is_sound) in [
            ("--- \nk: v\n---\n", true),
            ("---\nk: v\n--- \t\n", true),
            ("--- \r\n{}\r\n--- \r\n", true),
            ("---\n# a comment\n\n  { }\n---\n", true),
            ("---\n? k\n---\n", true),
            ("---\nk: |\n  ---\n---\n", true),
            ("--- \n--- \n", false),
            ("---\n[]\n---\n", false),
            ("---\n# a comment\n---\n", false),
        ] {
            let text = format!("{header}42\n");
            std::fs::write(&path, &text).unwrap();
            assert_eq!(insta::Snapshot::from_file(&path).is_ok(), is_sound, "{header:?}");
            assert_eq!(read(&text).ok().as_deref(), is_sound.then_some("42\n"), "{header:?}");
        }
    }

    fn digest() -> Digest {
        Digest::from_hex("00000000000000000000000000001e10").unwrap()
    }

    #[test]
    fn insta_reads_the_digest_as_text_and_we_read_what_it_writes() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("x.snap");
        std::fs::write(&path, header("x.toml", digest()) + "42\n").unwrap();
        let snapshot = insta::Snapshot::from_file(&path).unwrap();
        assert!(format!("{:?}", snapshot.metadata()).contains(&format!("\"{}\"", digest())));

        let found = |header: String| digest_in(&header);
        assert_eq!(found(header("x.toml", digest()).replace('\n', "\r\n")), Some(digest()));
        assert_eq!(found(format!("---\ninfo:\n  digest: {}\n---\n", digest())), Some(digest()));
        assert_eq!(found(format!("---\ninfo:\nk:\n  digest: {}\n---\n", digest())), None);
        assert_eq!(found("---\ninfo:\n  digest: 1e10\n---\n".into()), None);
    }

    #[test]
    fn damage_is_named() {
        for text in ["", "42\n", "---\n---\n42\n", "---\nk: v\n42\n", "k: v\n---\n42\n"] {
            assert!(read(text).unwrap_err().contains("no header"), "{text:?}");
        }
        let conflict =
            read("---\nk: v\n---\n<<<<<<< HEAD\n1\n=======\n2\n>>>>>>> b\n").unwrap_err();
        assert!(conflict.starts_with("x.snap:4:1: ") && conflict.contains("merge-conflict"));
    }
}
