//! An input validator: is this exactly what programs are promised?

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_core::Bounds;
use puzzle_course::Setup;

/// Why `input`, which is called `name`, is not valid. `None` if it is.
pub fn objection(
    name: &str,
    input: &[u8],
    setup: &Setup,
    bounds: &Bounds,
) -> Result<Option<Diagnostic>> {
    if !setup.variant.writes_plain() {
        return Err(Diagnostic::new(format!(
            "{} has no plain form to hold an input to",
            setup.name()
        )));
    }
    let puzzle = match setup.parse_bytes(input) {
        Ok(puzzle) => puzzle,
        Err(refusal) => return Ok(Some(Diagnostic::of_refusal(name, &refusal))),
    };
    if let Some(plain) = puzzle.plain() {
        let plain = plain.into_string().map_err(Diagnostic::new)?;
        if plain.as_bytes() != input {
            return Ok(Some(first_difference(name, &String::from_utf8_lossy(input), &plain)));
        }
    }
    Ok(puzzle.breach(bounds).map(|breach| Diagnostic::new(format!("{name}: {}", breach.message))))
}

fn first_difference(name: &str, input: &str, plain: &str) -> Diagnostic {
    let same = input.chars().zip(plain.chars()).take_while(|(found, expected)| found == expected);
    let offset = same.map(|(found, _)| found.len_utf8()).sum();
    let (expected, found) = (describe_next(&plain[offset..]), describe_next(&input[offset..]));
    let message = format!("not in the plain form: expected {expected}, found {found}");
    Diagnostic::at_span(name, input, offset..input.ceil_char_boundary(offset + 1), message)
}

fn describe_next(text: &str) -> String {
    match text.chars().next() {
        None => "the end of the input".to_owned(),
        Some('\n') => "a line feed".to_owned(),
        Some('\r') => "a carriage return".to_owned(),
        Some('\t') => "a tab".to_owned(),
        Some(' ') => "a space".to_owned(),
        Some('\u{feff}') => "a byte order mark".to_owned(),
        Some(char::REPLACEMENT_CHARACTER) => "bytes that are not UTF-8".to_owned(),
        Some(other) => format!("`{other}`"),
    }
}
