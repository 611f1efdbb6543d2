//! Reads the `change` of an adjustment.

use puzzle_judge::decisions::{Amount, Change};

const EXPECTED: &str =
    "`=75%` or `set 75%`, `+2` or `plus 2`, `-10%` or `minus 10%`, `on time`, or `excused`";

type Kind = fn(Amount) -> Change;

const OPENINGS: [(&[&str], Kind); 3] = [
    (&["=", "＝", "setto", "set"], Change::Set),
    (&["+", "＋", "plus", "add"], Change::Add),
    (&["-", "−", "–", "－", "minus", "subtract"], Change::Subtract),
];

pub fn change(cell: &str) -> Result<Change, String> {
    // An apostrophe keeps a spreadsheet from taking it for a formula, and some save that too.
    let text = cell.trim_start_matches(['\'', '’']).replace(char::is_whitespace, "").to_lowercase();
    match text.as_str() {
        "ontime" | "on-time" => return Ok(Change::OnTime),
        "excused" | "ex" => return Ok(Change::Excused),
        _ => {}
    }
    for (openings, kind) in OPENINGS {
        if let Some(amount) = openings.iter().find_map(|it| amount(text.strip_prefix(it)?)) {
            return Ok(kind(amount));
        }
    }
    Err(match amount(&text) {
        Some(amount) => format!(
            "`{cell}` may be a mark or a bonus, since a spreadsheet drops a leading `=` or `+`; write \
             `set {amount}` or `plus {amount}`"
        ),
        None if cell.is_empty() => format!("expected a change: {EXPECTED}"),
        None => format!("cannot read the change `{cell}`; expected {EXPECTED}"),
    })
}

fn amount(text: &str) -> Option<Amount> {
    let digits = text.strip_suffix(['%', '％']);
    let number = digits.unwrap_or(text).replace(',', ".");
    let number =
        number.parse().ok().filter(|_| number.chars().all(|c| c.is_ascii_digit() || c == '.'))?;
    Some(if digits.is_some() { Amount::Percent(number) } else { Amount::Points(number) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_means_the_same_and_a_bare_number_nothing() {
        for (spellings, meant) in [
            (
                &["=75%", "'=75%", "Set to 75 %", "set 75,00%"][..],
                Change::Set(Amount::Percent(75.0)),
            ),
            (&["+2", "plus 2", "＋2.0"], Change::Add(Amount::Points(2.0))),
            (
                &["-10%", "-10.00%", "−10\u{a0}%", "minus 10%"],
                Change::Subtract(Amount::Percent(10.0)),
            ),
            (&["on time", "On Time"], Change::OnTime),
        ] {
            assert!(spellings.iter().all(|it| change(it) == Ok(meant)), "{spellings:?}");
            assert_eq!(change(&meant.to_string()), Ok(meant));
        }
        for unread in ["75%", "0.75", "2", "", "=inf", "+-2", "=1e3", "#NAME?"] {
            assert!(change(unread).is_err(), "{unread}");
        }
    }
}
