//! Compares an output with an answer word by word.

use puzzle_core::Rejection;
use puzzle_core::host::quoted;
use serde::Deserialize;

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Comparison {
    ignore_case: bool,
    tolerance: Option<Tolerance>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct Tolerance(f64);

impl TryFrom<f64> for Tolerance {
    type Error = &'static str;

    fn try_from(value: f64) -> Result<Self, Self::Error> {
        if (0.0..1.0).contains(&value) {
            Ok(Self(value))
        } else {
            Err("expected a number from 0 to below 1")
        }
    }
}

impl Comparison {
    pub fn compare(self, output: &str, answer: &str) -> Result<(), Rejection> {
        let mut found = (1..)
            .zip(output.lines())
            .flat_map(|(number, line)| line.split_whitespace().map(move |word| (number, word)));
        for (index, expected) in answer.split_whitespace().enumerate() {
            let (line, word) = match found.next() {
                Some(next) => next,
                None if index == 0 => return Err(Rejection::unreadable("the output is empty")),
                None => {
                    let reason = format!("the output ends where {} should come", quoted(expected));
                    return Err(Rejection::illegal(reason));
                }
            };
            if !self.are_alike(word, expected) {
                let [expected, word] = [expected, word].map(quoted);
                return Err(Rejection::illegal(format!(
                    "line {line}: expected {expected}, found {word}"
                )));
            }
        }
        match found.next() {
            Some((line, word)) => Err(Rejection::illegal(format!(
                "line {line}: expected the end, found {}",
                quoted(word)
            ))),
            None => Ok(()),
        }
    }

    fn are_alike(self, found: &str, expected: &str) -> bool {
        if found == expected
            || (self.ignore_case && found.to_lowercase() == expected.to_lowercase())
        {
            return true;
        }
        // A large count that is off by one is within any tolerance, and still wrong.
        let is_whole =
            |word: &str| word.trim_start_matches(['-', '+']).bytes().all(|it| it.is_ascii_digit());
        let number = |word: &str| word.parse::<f64>().ok().filter(|it| it.is_finite());
        match (self.tolerance, number(found), number(expected)) {
            (Some(Tolerance(most)), Some(theirs), Some(ours))
                if !(is_whole(found) && is_whole(expected)) =>
            {
                let scale = if is_whole(expected) { 1.0 } else { ours.abs().max(1.0) };
                // Decimals that differ by just the tolerance may differ by a little more in binary.
                (theirs - ours).abs() <= (most + 4.0 * f64::EPSILON) * scale
            }
            _ => false,
        }
    }

    pub fn in_words(self) -> String {
        let case = if self.ignore_case { "does not matter" } else { "matters" };
        let mut words = format!(
            "Your output is compared with the right one word by word, so any spaces or line ends may \
             stand between two words. Letter case {case}."
        );
        if let Some(Tolerance(most)) = self.tolerance {
            words += &format!(
                " A decimal number may be off by {most}, absolutely or relatively; only absolutely where the right one is written as a whole number."
            );
        }
        words
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spacing_is_free_and_words_are_not() {
        let plain = Comparison::default();
        assert_eq!(plain.compare(" 1\r\n\r\n2  yes", "1 2\nyes\n"), Ok(()));
        assert_eq!(plain.compare("\n", ""), Ok(()));
        for (output, reason) in [
            ("", "the output is empty"),
            ("1 2", "the output ends where `yes` should come"),
            ("1 2\nYes", "line 2: expected `yes`, found `Yes`"),
            ("1.0 2 yes", "line 1: expected `1`, found `1.0`"),
            ("1 2 yes\n3", "line 2: expected the end, found `3`"),
        ] {
            assert_eq!(plain.compare(output, "1 2\nyes\n").unwrap_err().to_string(), reason);
        }
    }

    #[test]
    fn options_free_only_letter_case_and_decimals() {
        let lenient = Comparison { ignore_case: true, tolerance: Some(Tolerance(0.01)) };
        for (found, expected) in [("ÉTÉ", "été"), ("0.34", "0.33"), ("3.001", "3"), ("1009", "1e3")]
        {
            assert!(lenient.are_alike(found, expected), "{found}");
        }
        for (found, expected) in [
            ("0.35", "0.33"),
            ("1001", "1000"),
            ("1001.0", "1000"),
            ("nan", "1.0"),
            ("inf", "1e308"),
        ] {
            assert!(!lenient.are_alike(found, expected), "{found}");
        }
    }
}
