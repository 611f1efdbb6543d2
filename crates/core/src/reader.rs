//! Reads someone's output, for a checker.

use std::str::FromStr;

use crate::place::head;
use crate::{Claim, Rejection};

/// A place in someone's output. It ignores spacing and letter case, and takes nothing when a read
/// fails. To look ahead, read from a copy.
#[derive(Clone, Copy, Debug)]
pub struct Reader<'a> {
    /// From its first word on.
    output: &'a str,
    rest: &'a str,
    /// `rest` with the spacing before it, which tells where a word or a line has ended.
    untrimmed: &'a str,
}

impl<'a> Reader<'a> {
    /// Starts at the beginning of `output`.
    pub fn new(output: &'a str) -> Self {
        let output = output.trim_start_matches('\u{feff}').trim_start();
        Self { output, rest: output, untrimmed: output }
    }

    /// Takes `words` if they come next, in any letter case and with any spacing that neither cuts a
    /// word or a number nor joins two numbers.
    pub fn take(&mut self, words: &str) -> bool {
        self.advance_if(self.after(words, is_same_letter))
    }

    /// Like [`Self::take`], but letter case must match.
    pub fn take_exact(&mut self, words: &str) -> bool {
        self.advance_if(self.after(words, |found, wanted| found == wanted))
    }

    /// Like [`Self::take`], but not from the front of a longer number, as `-1` from `-12`.
    #[inline]
    pub fn take_whole(&mut self, words: &str) -> bool {
        // Between the numbers of a long route, there is nothing but signs and spaces.
        let is_sign = |(wanted, found): (u8, u8)| {
            wanted == found && (wanted == b' ' || wanted.is_ascii_punctuation())
        };
        if words.len() <= self.rest.len() && words.bytes().zip(self.rest.bytes()).all(is_sign) {
            return self.advance_if(Some(&self.rest[words.len()..]));
        }
        self.take_whole_words(words)
    }

    fn take_whole_words(&mut self, words: &str) -> bool {
        let cuts_number = |rest: &&str| words.ends_with(is_digit) && rest.starts_with(is_digit);
        self.advance_if(self.after(words, is_same_letter).filter(|rest| !cuts_number(rest)))
    }

    /// What follows `words`, if they come next.
    #[inline]
    fn after(&self, words: &str, is_same: fn(char, char) -> bool) -> Option<&'a str> {
        let mut rest = self.rest;
        let mut previous = ' ';
        for wanted in words.chars() {
            if is_digit(previous) && !is_digit(wanted) && rest.starts_with(is_digit) {
                return None;
            }
            if !wanted.is_whitespace() {
                let is_joined = (previous.is_alphabetic() && wanted.is_alphabetic())
                    || ((is_digit(previous) || previous == '-') && is_digit(wanted));
                let next = if is_joined { rest } else { rest.trim_start() };
                rest = next.strip_prefix(|found| is_same(found, wanted))?;
            }
            previous = wanted;
        }
        Some(rest)
    }

    /// Takes `words`, or rejects the output.
    pub fn expect(&mut self, words: &str) -> Result<(), Rejection> {
        if self.take(words) { Ok(()) } else { Err(self.expected(&quoted(words))) }
    }

    /// Takes a whole number, which may be negative. `meaning` completes "expected ...".
    pub fn number(&mut self, meaning: &str) -> Result<i64, Rejection> {
        self.take_number().ok_or_else(|| self.expected(meaning))
    }

    /// Takes a whole number, if one that a `T` can hold comes next.
    pub fn take_number<T: FromStr>(&mut self) -> Option<T> {
        let sign = usize::from(self.rest.starts_with('-'));
        let digits = self.rest.bytes().skip(sign).take_while(u8::is_ascii_digit).count();
        let (text, rest) = self.rest.split_at(sign + digits);
        let number = text.parse().ok()?;
        self.advance_to(rest);
        Some(number)
    }

    /// Takes a finite number such as `3`, `-0.25`, `.5` or `1.2e+03`. `meaning` completes
    /// "expected ...".
    pub fn decimal(&mut self, meaning: &str) -> Result<f64, Rejection> {
        let (text, rest) = self.rest.split_at(decimal_length(self.rest.as_bytes()));
        match text.parse::<f64>() {
            Ok(number) if number.is_finite() => {
                self.advance_to(rest);
                Ok(number)
            }
            _ => Err(self.expected(meaning)),
        }
    }

    /// Takes one character of `symbols`, in that letter case. `meaning` completes "expected ...".
    pub fn symbol(&mut self, meaning: &str, symbols: &str) -> Result<char, Rejection> {
        self.take_symbol(symbols).ok_or_else(|| self.expected(meaning))
    }

    /// Takes one character of `symbols`, in that letter case, if one comes next.
    pub fn take_symbol(&mut self, symbols: &str) -> Option<char> {
        let mut chars = self.rest.chars();
        let symbol = chars.next().filter(|&symbol| symbols.contains(symbol))?;
        self.advance_to(chars.as_str());
        Some(symbol)
    }

    /// Takes what is left of the line on which reading stopped, and its line end. The text is
    /// trimmed, and empty if nothing was left. The next call gives the next line.
    pub fn rest_of_line(&mut self) -> &'a str {
        let (line, later) = self.untrimmed.split_once('\n').unwrap_or((self.untrimmed, ""));
        if !self.untrimmed.is_empty() {
            self.advance_to(later);
        }
        line.trim()
    }

    /// Whether only spacing is left.
    pub fn at_end(&self) -> bool {
        self.rest.is_empty()
    }

    /// Whether nothing has been taken.
    pub fn at_start(&self) -> bool {
        self.offset() == 0
    }

    /// Whether what was taken last ends in the middle of a word or a number.
    pub fn is_inside_word(&self) -> bool {
        self.output[..self.offset()].ends_with(char::is_alphanumeric)
            && self.rest.starts_with(char::is_alphanumeric)
    }

    /// Whether a line has ended since something was last taken.
    pub fn starts_line(&self) -> bool {
        self.untrimmed[..self.untrimmed.len() - self.rest.len()].contains('\n')
    }

    /// How many bytes have been passed, from the first word on.
    pub fn offset(&self) -> usize {
        self.output.len() - self.rest.len()
    }

    /// All that is left.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Gives `claim` back, unless there is more text.
    pub fn finish<Cost>(self, claim: Claim<Cost>) -> Result<Claim<Cost>, Rejection> {
        if self.at_end() {
            return Ok(claim);
        }
        Err(Rejection::illegal(format!("extra text after the answer: {}", self.found())))
    }

    /// Rejects what comes next: as unreadable if nothing came before it, else as illegal.
    pub fn expected(&self, meaning: &str) -> Rejection {
        if self.at_start() && self.at_end() {
            return Rejection::unreadable("the output is empty");
        }
        let reason = format!("expected {meaning}, found {}", self.found());
        if self.at_start() { Rejection::unreadable(reason) } else { Rejection::illegal(reason) }
    }

    #[inline]
    fn advance_if(&mut self, rest: Option<&'a str>) -> bool {
        // Words that are only spacing take nothing, and must not hide where a line has ended.
        if let Some(rest) = rest.filter(|rest| rest.len() < self.rest.len()) {
            self.advance_to(rest);
        }
        rest.is_some()
    }

    #[inline]
    fn advance_to(&mut self, rest: &'a str) {
        let is_trimmed = rest.as_bytes().first().is_some_and(u8::is_ascii_graphic);
        (self.rest, self.untrimmed) = (if is_trimmed { rest } else { rest.trim_start() }, rest);
    }

    /// What comes next, to complete "found ...".
    pub fn found(&self) -> String {
        match head(self.rest).lines().next() {
            Some(line) => format!("`{}`", line.trim_end()),
            None => "the end of the output".to_owned(),
        }
    }
}

/// Words for a message, on one line.
pub fn quoted(words: &str) -> String {
    format!("`{}`", words.split_whitespace().collect::<Vec<_>>().join(" "))
}

#[inline]
fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

#[inline]
fn is_same_letter(a: char, b: char) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return a.eq_ignore_ascii_case(&b);
    }
    a.to_lowercase().eq(b.to_lowercase()) || a.to_uppercase().eq(b.to_uppercase())
}

/// How many bytes at the start of `text` are in the form of a decimal number.
fn decimal_length(text: &[u8]) -> usize {
    let after_sign = |at: usize| at + usize::from(matches!(text.get(at), Some(b'-' | b'+')));
    let after_digits =
        |at: usize| at + text[at..].iter().take_while(|b| b.is_ascii_digit()).count();
    let mut end = after_digits(after_sign(0));
    if text.get(end) == Some(&b'.') {
        end = after_digits(end + 1);
    }
    // An `e` with no digits after it begins a word.
    if matches!(text.get(end), Some(b'e' | b'E')) {
        let exponent = after_sign(end + 1);
        if after_digits(exponent) > exponent {
            end = after_digits(exponent);
        }
    }
    end
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn decimals_in_every_form() {
        for (text, number, left) in [
            ("3", 3.0, ""),
            ("-0.25 m", -0.25, "m"),
            ("+.5", 0.5, ""),
            ("5.", 5.0, ""),
            ("1.2e+03,", 1200.0, ","),
            ("25E-1", 2.5, ""),
            ("2east", 2.0, "east"),
            ("2e+", 2.0, "e+"),
            ("1.5.2", 1.5, ".2"),
            ("1,5", 1.0, ",5"),
        ] {
            let mut reader = Reader::new(text);
            assert_eq!((reader.decimal("a length"), reader.rest_of_line()), (Ok(number), left));
        }
    }

    #[test]
    fn what_is_no_finite_decimal_is_rejected_and_left_unread() {
        for text in [".", "-", "-.e1", "e5", "nan", "inf", "1e999", "- 1", "１"] {
            let mut reader = Reader::new(text);
            let rejection = Rejection::unreadable(format!("expected a length, found `{text}`"));
            assert_eq!((reader.decimal("a length"), reader.rest_of_line()), (Err(rejection), text));
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn a_printed_decimal_reads_back(number in prop::num::f64::NORMAL) {
            for text in [format!("{number}"), format!("{number:e}"), format!("{number:+E}")] {
                let mut reader = Reader::new(&text);
                prop_assert_eq!(reader.decimal("it"), Ok(number));
                prop_assert!(reader.at_end());
            }
        }
    }

    #[test]
    fn the_rest_of_a_line_never_reaches_into_the_next() {
        let mut reader = Reader::new("\nName: Two  Words \r\n2\r\n\r\nlast");
        assert!(reader.take("name:"));
        assert_eq!(reader.rest_of_line(), "Two  Words");
        assert_eq!(reader.number("a count"), Ok(2));
        assert_eq!([(); 4].map(|()| reader.rest_of_line()), ["", "", "last", ""]);
        assert!(reader.at_end());
    }

    #[test]
    fn an_empty_output_is_still_unreadable_after_its_line_is_taken() {
        let mut reader = Reader::new(" \n");
        assert_eq!(reader.rest_of_line(), "");
        assert!(reader.expected("a word").is_unreadable());
    }

    #[test]
    fn spacing_neither_cuts_nor_joins_words_and_numbers() {
        for (text, words, is_taken, is_whole) in [
            ("CASE  1 :", "Case 1:", true, true),
            ("Nopath", "No path", true, true),
            ("No pa th", "No path", false, false),
            ("НЕТ", "нет", true, true),
            ("- 1", "-1", false, false),
            ("12", "1 2", false, false),
            ("-12", "-1", true, false),
        ] {
            let taken = [Reader::new(text).take(words), Reader::new(text).take_whole(words)];
            assert_eq!(taken, [is_taken, is_whole], "{text}");
        }
    }

    #[test]
    fn letter_case_can_matter() {
        let mut reader = Reader::new("Push  box rR");
        assert!(!reader.take_exact("Push Box"));
        assert!(reader.take_exact("Push box"));
        assert_eq!(reader.symbol("a push", "R"), Err(reader.expected("a push")));
        assert_eq!([(); 2].map(|()| reader.symbol("a move", "Rr")), [Ok('r'), Ok('R')]);
    }
}
