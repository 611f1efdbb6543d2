//! The names that repairs bring into C and C++, which an author must never see.

/// Gives what students' own compilers declare without being asked.
pub const HEADER: &str = "grader-lenient.h";
/// Before a name of the C library that a program uses for a global of its own.
pub const HIDDEN_PREFIX: &str = "grader_libc_";
/// For `void main`. As long as `main`, so that the columns in a compiler's errors stay true.
pub const VOID_MAIN: &str = "m41n";

/// A compiler's or a program's message, without these names.
pub fn in_authors_words(message: &str) -> String {
    let is_ours = |line: &&str| {
        line.contains(HEADER)
            || line.contains("<command-line>")
            || line.contains(&format!("{{ {VOID_MAIN}("))
    };
    let lines = message.split_inclusive('\n').filter(|line| !is_ours(line));
    String::from_iter(lines).replace(VOID_MAIN, "main").replace(HIDDEN_PREFIX, "")
}
