//! Input as people type it reads as the clean file does, and anything else is refused in place.

use puzzle_core::Variant;

use crate::parse;

const FROG: &str = "2 3 5\n1 0 1\n1 1 1\n";

/// The input's plain form, or the error.
fn read(variant: &Variant, input: impl AsRef<[u8]>) -> String {
    match parse(variant, None, input.as_ref()) {
        Ok(puzzle) => puzzle.plain().unwrap().into_string().unwrap(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn frog_spellings() {
    let frog = puzzle_frog::variant();
    for input in [
        "\u{feff}2 3 5 \r\n1 0 1 \r\n1 1 1\r\n\x1a",
        "2 3 5\r1 0 1\r1 1 1",
        "\n  2\t3\n\n5\n\n\t1 0 1\n\n  1 1 1\n\n",
        "Sample 1\n\"Input\":\n// size\n2 3 5// header\n101//row\n111\n// end",
        "2,3,5,\n\"1\",\"0\",\"1\"\n1;1;1\n,,\n",
        "2 3 5\n[[1, 0, 1],\n {1, 1, 1}]\n",
        "（２，３）；５\n１\u{a0}０\u{3000}１\n１１１\n",
        "2 3 5\n.#.\n. . .\n",
        "2 3 5\n. x .\n...\n",
        "2 3 5 1 0 1 1 1 1",
        "2 3 5\n101111",
        "2 3 5 101 111",
    ] {
        assert_eq!(read(&frog, input), FROG, "{input:?}");
    }
    assert_eq!(read(&frog, b"\xc3\xd4\xb9\xac\n2 3 5 // caf\xe9\n101\n111"), FROG);
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let utf16 = "\u{feff}2 3 5\r\n101\r\n111\r\n".encode_utf16();
        assert_eq!(read(&frog, utf16.flat_map(to_bytes).collect::<Vec<_>>()), FROG);
    }
}

#[test]
fn the_first_line_decides_the_form_of_a_mouse_header() {
    let mouse = puzzle_mouse::variant();
    for (input, header) in [
        ("2\n1\n1 2\n2\n0 1\n0 0\n", "2\n1 1 2 2"),
        ("2 2\n1 1 2 2\n0 1\n0 0\n", "2 2\n1 1 2 2"),
        ("2 2\n(1, 1)\n(2, 2)\n0 1\n0 0\n", "2 2\n1 1\n2 2"),
        ("1 1 2 2\n.X\n..\n", "1 1 2 2"),
        ("2 1 1 2 2\n01\n00\n", "2 1 1 2 2"),
        ("2 2 1 1 2 2\n01\n00\n", "2 2 1 1 2 2"),
        ("2 1 1 2 2 0 1 0 0", "2\n1 1 2 2"),
        ("2 1 1 2 2 .# ..", "2 1 1 2 2"),
    ] {
        assert_eq!(read(&mouse, input), format!("{header}\n0 1\n0 0\n"), "{input:?}");
    }
    assert_eq!(read(&mouse, "1 1 1 3\n0 1 0\n"), "1 1 1 3\n0 1 0\n");
}

#[track_caller]
fn check_refusals(variant: &Variant, refusals: &[(&str, &str, &str)]) {
    for (input, place, words) in refusals {
        let error = read(variant, input);
        assert!(error.starts_with(&format!("{place}: ")), "{input:?} gave {error:?}");
        assert!(error.contains(words), "{input:?} gave {error:?}");
    }
}

#[test]
fn frog_refusals() {
    check_refusals(
        &puzzle_frog::variant(),
        &[
            ("", "1:1", "expected the number of rows, found the end"),
            ("..\n.#\n", "3:1", "found no line that begins with a number"),
            ("2 2\n", "2:1", "expected the stamina"),
            ("2 two 9\n", "1:3", "found `two`"),
            ("2 2 1.5\n", "1:5", "found `1.5`"),
            ("2\0 \x002\0", "1:1", "byte order mark"),
            ("-2 2 9\n", "1:1", "the negative number `-2`"),
            ("1 1 18446744073709551616\n1\n", "1:5", "over the limit"),
            ("3 0 9\n", "1:3", "at least 1, found 0"),
            ("16385 16384 9\n", "1:1", "2^28 cells"),
            ("4294967296 4294967296 9\n", "1:1", "2^28 cells"),
            ("16384 16384 9\n1 1\n", "2:4", "expected 16384 cells in row 1, found 2"),
            ("3 3 9\n1 1 1\n1 1\n1 1 1 1\n", "3:4", "expected 3 cells in row 2, found 2"),
            ("3 2 9\n1 1\n1 1 1 1\n", "3:5", "expected 2 cells in row 2, found 4"),
            ("3 2 9\n1 1 1 1 1\n", "2:10", "or all 6 on one line, found 5"),
            ("2 2 9 1 1\n1 1\n", "1:7", "to hold all 4 cells"),
            ("2 2 9\n1 1\n", "3:1", "expected row 2 of 2"),
            ("1 2 9\n1 1\n1 1\n", "3:1", "expected the end of the input after 1 row"),
            ("1 2 9\n1 1\nOutput\n", "3:1", "found `Output`"),
            ("1 2 9\n１ 2\n", "2:3", "found `2`"),
            ("1 2 9\n1 -1\n", "2:3", "found `-1`"),
            ("1 4 9\n1 10 1\n", "2:3", "found `10`"),
            ("2 2 9\n11\n.#\n", "3:1", "in a maze of digits"),
            ("2 2 9\n.#\n11\n", "3:1", "in a maze of symbols"),
        ],
    );
}

#[test]
fn mouse_refusals() {
    check_refusals(
        &puzzle_mouse::variant(),
        &[
            ("2 1 1\n2 2\n00\n00\n", "1:1", "found 3 numbers"),
            ("0\n1 1 1 1\n", "1:1", "at least 1"),
            ("2\n0 1 2 2\n00\n00\n", "2:1", "the start's row, from 1 to 2, found 0"),
            ("1 1 2 3\n00\n00\n", "1:7", "the goal's column, from 1 to 2, found 3"),
            ("1 1 1 1\n00\n0\n", "3:2", "expected 2 cells in row 2"),
            ("1 1 1 1\n", "2:1", "expected a maze"),
        ],
    );
}
