//! Reads C and C++, and mends what only the author's own compiler would take.

use std::ops::Range;
use std::path::Path;

use puzzle_base::paths::{has_extension, slashed, without_dots};

use super::language::{Outline, Role, SourceFile, Start, lower_stem};
use super::tokens::{Syntax, has_any, offset, outside_braces};
use crate::repair_names::VOID_MAIN;

pub const HEADER_EXTENSIONS: [&str; 8] = ["h", "hh", "hpp", "hxx", "inc", "inl", "ipp", "tpp"];
const READERS: [&str; 11] = [
    "cin",
    "wcin",
    "stdin",
    "scanf",
    "scanf_s",
    "getchar",
    "getchar_unlocked",
    "gets",
    "gets_s",
    "read",
    "STDIN_FILENO",
];
const TEST_FRAMEWORKS: [&str; 8] =
    ["gtest", "gmock", "catch2/", "catch.hpp", "doctest", "cunit", "boost/test", "cppunittest"];
/// Windows compilers have them, and a program that reads stdin and prints needs nothing in them.
const WINDOWS_HEADERS: [&str; 5] = ["stdafx.h", "pch.h", "conio.h", "windows.h", "tchar.h"];

struct Include {
    /// With `/`.
    name: String,
    is_angled: bool,
    /// From its `#` to its closing mark.
    span: Range<usize>,
}

fn includes(text: &str, tokens: &[&str]) -> Vec<Include> {
    let mut includes = Vec::new();
    for window in tokens.windows(3) {
        let ["#", "include", opening] = window else { continue };
        let (is_angled, closing) = match opening.chars().next() {
            Some('<') => (true, '>'),
            Some('"') => (false, '"'),
            _ => continue,
        };
        let start = offset(text, opening) + 1;
        if let Some((name, _)) = text[start..].lines().next().and_then(|l| l.split_once(closing)) {
            let span = offset(text, window[0])..start + name.len() + 1;
            let name = name.replace("\\\\", "/").replace('\\', "/");
            includes.push(Include { name, is_angled, span });
        }
    }
    includes
}

/// The index of the name in the definition of the function `main`, which is no method.
fn main_function(tokens: &[&str]) -> Option<usize> {
    for index in outside_braces(tokens) {
        let is_member = index > 0 && tokens[index - 1] == ":";
        if let ["main", "(", rest @ ..] = &tokens[index..]
            && !is_member
            && rest.iter().skip_while(|&&token| token != ")").nth(1) != Some(&";")
        {
            return Some(index);
        }
    }
    None
}

pub fn outline(path: &Path, text: &str) -> Outline {
    let tokens = Syntax::LIKE_C.tokens(text);
    let mut outline = Outline { reads_input: has_any(&tokens, &READERS), ..Outline::default() };
    for include in includes(text, &tokens) {
        let name = include.name.to_lowercase();
        if TEST_FRAMEWORKS.iter().any(|framework| name.contains(framework)) {
            outline.role = Role::UnitTest;
        }
        outline.uses.extend([lower_name(name.as_ref()), lower_stem(name.as_ref())]);
    }
    outline.provides.push(lower_name(path));
    if is_header(path) {
        outline.role = Role::Header;
    } else if main_function(&tokens).is_some() {
        outline.start = Start::Yes;
    } else {
        // Whoever includes `search.h` will need `search.cpp`.
        outline.provides.push(lower_stem(path));
        // A macro or an `#if` can hide it from us.
        if has_any(&tokens, &["main", "_tmain"]) {
            outline.start = Start::Doubtful;
        }
    }
    outline
}

pub fn is_header(path: &Path) -> bool {
    HEADER_EXTENSIONS.iter().any(|known| has_extension(path, known))
}

pub fn lower_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The source as gcc needs it, with every line where it was. `None` if it needs no change.
pub fn mended(source: &SourceFile, all: &[SourceFile]) -> Option<String> {
    let tokens = Syntax::LIKE_C.tokens(&source.text);
    let mut edits = Vec::new();
    for include in includes(&source.text, &tokens) {
        if let Some(directive) = mended_include(&include, source, all) {
            edits.push((include.span, directive));
        }
    }
    let mut ending = String::new();
    // C++ refuses `void main`, and C gives it an exit status by chance.
    if let Some(index @ 1..) = main_function(&tokens)
        && tokens[index - 1] == "void"
    {
        let start = offset(&source.text, tokens[index]);
        edits.push((start..start + "main".len(), VOID_MAIN.to_owned()));
        ending = match tokens.get(index + 2) {
            Some(&")" | &"void") => format!("\nint main(void) {{ {VOID_MAIN}(); return 0; }}\n"),
            _ => format!("\nint main(int n, char **a) {{ {VOID_MAIN}(n, a); return 0; }}\n"),
        };
    }

    edits.sort_by_key(|(span, _)| span.start);
    let mut text = source.text.to_string();
    for (span, replacement) in edits.into_iter().rev() {
        text.replace_range(span, &replacement);
    }
    text += &ending;
    (*text != *source.text).then_some(text)
}

/// The author's editor knew the folders of headers, and their disk may have ignored letter case.
fn mended_include(include: &Include, source: &SourceFile, all: &[SourceFile]) -> Option<String> {
    if !include.is_angled && include.name.starts_with('/') {
        return None;
    }
    if let Some(file) = included_file(include, source, all) {
        if file.path == source.folder().join(&include.name) && !include.is_angled {
            return Some(format!("#include \"{}\"", include.name));
        }
        let to_the_top = "../".repeat(source.folder().components().count());
        return Some(format!("#include \"{to_the_top}{}\"", slashed(&file.path)));
    }
    let lower = include.name.to_lowercase();
    if WINDOWS_HEADERS.contains(&lower.as_str()) {
        return Some(String::new());
    }
    // The standard's headers are all in lower case; other libraries' have folders of their own.
    let is_standard = !lower.contains('/') || lower.starts_with("bits/");
    (include.is_angled && is_standard).then(|| format!("#include <{lower}>"))
}

fn included_file<'a>(
    include: &Include,
    source: &SourceFile,
    all: &'a [SourceFile],
) -> Option<&'a SourceFile> {
    let wanted = Path::new(&include.name);
    let mut candidates: Vec<_> = all
        .iter()
        .filter(|file| file.path != source.path && lower_name(&file.path) == lower_name(wanted))
        .collect();
    if include.is_angled {
        // A `queue.h` beside the source is not what `<queue.h>` means.
        candidates.retain(|file| file.folder().iter().any(|folder| folder == "include"));
    }
    let meant = slashed(&without_dots(&source.folder().join(wanted)));
    let meant = meant.trim_start_matches("../").trim_start_matches('/');
    candidates.into_iter().min_by_key(|file| {
        let found = slashed(&file.path);
        let shared_folders = file.path.iter().zip(&source.path).take_while(|(a, b)| a == b);
        (
            found != meant,
            !found.eq_ignore_ascii_case(meant),
            !file.path.ends_with(wanted),
            std::cmp::Reverse(shared_folders.count()),
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_function_main_starts_a_program() {
        for (text, start) in [
            ("int main() {}", Start::Yes),
            ("signed\nmain (void) {}", Start::Yes),
            ("int main();", Start::Doubtful),
            ("struct Game { void main() {} };", Start::Doubtful),
            ("void Game::main() {}", Start::Doubtful),
            ("// int main() {}\nchar *s = \"main() {\";", Start::No),
        ] {
            assert_eq!(outline("a.cpp".as_ref(), text).start, start, "{text}");
        }
    }
}
