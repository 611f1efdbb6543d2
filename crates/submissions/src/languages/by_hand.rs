//! The shell lines with which an author builds and starts a program without the grader.

use super::language::SourceFile;

/// What a compiler is told to write.
pub const BINARY: &str = "./solution";

/// A file as an argument. With `./`, no name is taken for a flag.
pub fn file(source: &SourceFile) -> String {
    let path = source.path.to_string_lossy();
    if path.starts_with('-') { format!("./{path}") } else { path.into_owned() }
}

/// `words` as they would be typed.
pub fn line(words: impl IntoIterator<Item = String>) -> String {
    let mut typed = Vec::new();
    for word in words {
        let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "+-=./_".contains(c));
        typed.push(match shlex::try_quote(&word) {
            Ok(quoted) if !is_plain || word.is_empty() => quoted.into_owned(),
            _ => word.clone(),
        });
    }
    typed.join(" ")
}

/// `start` is our own, and so is not quoted.
pub fn command(start: &str, flags: &[String], files: &[&SourceFile]) -> String {
    let files = files.iter().map(|source| file(source));
    format!("{start} {}", line(flags.iter().cloned().chain(files)))
}
