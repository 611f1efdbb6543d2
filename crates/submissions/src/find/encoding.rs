//! Reads source in whatever encoding its author's editor saved it.
//!
//! That matters even in comments: javac and Python refuse stray bytes, and a character of GBK, Big5
//! or Shift_JIS can end in the byte of a backslash, which joins the next line of C to the comment.

use encoding_rs::{BIG5, Encoding, GB18030, SHIFT_JIS, UTF_8};
use puzzle_base::encoding::{self, Decoded};

/// `obeys_declaration` is for Python, whose source may name its own encoding.
pub fn decode(bytes: &[u8], obeys_declaration: bool) -> Decoded<'_> {
    let reading =
        |stated| Some(encoding::decode(bytes, Some(stated))).filter(|it| !it.is_malformed);
    let declared = declaration(bytes).filter(|_| obeys_declaration);
    let declared = declared.and_then(|declared| reading(declared.encoding));
    let mut decoded = declared.unwrap_or_else(|| encoding::decode(bytes, None));

    // A few characters are little to go by, but nobody ends a comment or a string with a backslash.
    if decoded.is_guess && swallows_code(&decoded.text) {
        let mut others = [GB18030, SHIFT_JIS, BIG5].into_iter().filter_map(reading);
        if let Some(other) = others.find(|other| !swallows_code(&other.text)) {
            decoded = Decoded { is_guess: true, ..other };
        }
    }
    let text = decoded.text.to_mut();
    // The copy is UTF-8, and must not say otherwise.
    if let Some(stale) = declaration(text.as_bytes()).filter(|_| obeys_declaration) {
        text.replace_range(stale.span, "utf-8");
    }
    // Old DOS editors end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\x1a').len());
    decoded
}

struct Declaration {
    encoding: &'static Encoding,
    span: std::ops::Range<usize>,
}

/// A comment like `# coding: latin-1` on one of the first two lines.
fn declaration(bytes: &[u8]) -> Option<Declaration> {
    let mut line_start = 0;
    for line in bytes.split_inclusive(|&byte| byte == b'\n').take(2) {
        let key = line.windows(7).position(|word| word == b"coding:" || word == b"coding=");
        if let Some(key) = key.filter(|_| line.trim_ascii_start().starts_with(b"#")) {
            let value = line[key + 7..].trim_ascii_start();
            let length = value
                .iter()
                .take_while(|c| c.is_ascii_alphanumeric() || b"-_.".contains(c))
                .count();
            let start = line_start + line.len() - value.len();
            let encoding = python_encoding(str::from_utf8(&value[..length]).ok()?);
            return Some(Declaration { encoding, span: start..start + length });
        }
        line_start += line.len();
    }
    None
}

/// An unknown name counts as UTF-8, so that the bytes decide.
fn python_encoding(name: &str) -> &'static Encoding {
    let name = name.to_lowercase();
    let label = match name.as_str() {
        "cp932" => "shift_jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        other => other,
    };
    for spelling in [label.to_owned(), label.replace('_', "-"), label.replace(['_', '-'], "")] {
        if let Some(encoding) = Encoding::for_label(spelling.as_bytes()) {
            return encoding;
        }
    }
    UTF_8
}

/// Whether a foreign character is followed by a backslash that ends a line or escapes a last quote.
fn swallows_code(text: &str) -> bool {
    for (at, _) in text.match_indices('\\') {
        let follows_foreign = text[..at].chars().next_back().is_some_and(|c| !c.is_ascii());
        let after = &text[at + 1..];
        let ends_string = after.strip_prefix('"').is_some_and(|s| s.starts_with([')', ';', ',']));
        if follows_foreign && (after.starts_with(['\r', '\n']) || ends_string) {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_KR, GBK, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn each_encoding_gives_the_authors_text_back() {
        for (encoding, text) in [
            (SHIFT_JIS, "// 最短経路を表示する関数です。表\nint x;"),
            (BIG5, "// 找出迷宮的最短路徑，成功\nint x;"),
            (EUC_KR, "// 미로의 최단 경로를 찾는다\nint x;"),
            (GBK, "// 找出迷宫的最短路径\nint x;"),
            (WINDOWS_1251, "// ищет кратчайший путь\nint x;"),
            (WINDOWS_1252, "// búsqueda\nputs(\"café\\n\"); // déjà\n"),
            (WINDOWS_1252, "s = \"año\"\n"),
        ] {
            assert_eq!(decode(&encoding.encode(text).0, false).text, text, "{}", encoding.name());
        }
    }

    #[test]
    fn a_lone_character_never_leaves_a_backslash_at_the_end_of_its_line() {
        for (encoding, character) in
            [(SHIFT_JIS, "表"), (SHIFT_JIS, "ソ"), (BIG5, "功"), (GBK, "昞")]
        {
            let source = format!("// {character}\nint x;");
            let (bytes, ..) = encoding.encode(&source);
            assert!(bytes.contains(&b'\\'));
            assert!(!decode(&bytes, false).text.contains('\\'), "{character}");
        }
    }

    #[test]
    fn a_python_declaration_is_obeyed_if_it_fits_and_then_corrected() {
        assert_eq!(decode(b"# coding: latin-1\n'\xe9'", true).text, "# coding: utf-8\n'é'");
        let mislabelled = GBK.encode("# -*- coding: utf-8 -*-\n# 找出迷宫的最短路径").0;
        assert!(decode(&mislabelled, true).text.ends_with("找出迷宫的最短路径"));
    }
}
