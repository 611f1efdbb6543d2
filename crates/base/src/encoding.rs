//! Turns bytes into text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

pub struct Decoded<'a> {
    /// Without its byte order mark. What is not text has become U+FFFD, which no checker accepts.
    pub text: Cow<'a, str>,
    pub encoding: &'static Encoding,
    pub is_malformed: bool,
    /// Whether the detector chose the encoding.
    pub is_guess: bool,
}

/// By the byte order mark, or else as `stated`, or else as UTF-8 if it is that, or else in the
/// likeliest older encoding.
pub fn decode<'a>(bytes: &'a [u8], stated: Option<&'static Encoding>) -> Decoded<'a> {
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    // The standard library is optimised even in a build whose dependencies are not.
    if marked.is_none()
        && stated.is_none_or(|stated| stated == UTF_8)
        && let Ok(text) = str::from_utf8(bytes)
    {
        return Decoded {
            text: text.into(),
            encoding: UTF_8,
            is_malformed: false,
            is_guess: false,
        };
    }
    let known = marked.or(stated);
    let (text, encoding, is_malformed) = known.unwrap_or_else(|| detect(bytes)).decode(bytes);
    Decoded { text, encoding, is_malformed, is_guess: known.is_none() }
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}

/// An input or an answer, whose encoding is never guessed.
pub fn decode_lossy(bytes: &[u8]) -> Cow<'_, str> {
    decode(bytes, Some(UTF_8)).text
}

/// A file in one of our own formats. The error is the text before its first bad byte.
pub fn decode_strict(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    let Decoded { text, is_malformed, .. } = decode(bytes, Some(UTF_8));
    if is_malformed {
        Err(text.chars().take_while(|&c| c != '\u{fffd}').collect())
    } else {
        Ok(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The digests in snapshots depend on it.
    #[test]
    fn bad_bytes_are_replaced_as_the_standard_library_replaces_them() {
        let samples = [b'a', 0x80, 0x90, 0xa0, 0xc0, 0xc2, 0xe0, 0xed, 0xf0, 0xf4, 0xff];
        for number in 0..samples.len().pow(4) {
            let bytes =
                [0, 1, 2, 3].map(|at| samples[number / samples.len().pow(at) % samples.len()]);
            assert_eq!(decode_lossy(&bytes), String::from_utf8_lossy(&bytes));
        }
    }
}
