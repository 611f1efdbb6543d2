//! Guesses the encoding of a zip's names. Windows writes them in its local one, and does not say
//! which that is.

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, IBM866, SHIFT_JIS};
use puzzle_base::encoding::decode;

/// With fewer bytes outside ASCII, the detector's guess is little better than chance.
const ENOUGH_EVIDENCE: usize = 10;

/// The encoding of those `names` that are not UTF-8. `None` is CP437, the format's default.
pub(super) fn encoding<'a>(names: impl Iterator<Item = &'a [u8]>) -> Option<&'static Encoding> {
    let mut text = Vec::new();
    for name in names.filter(|name| str::from_utf8(name).is_err()) {
        text.extend(name);
        text.push(b'\n');
    }
    if is_western(&text) {
        return None;
    }
    let guess = decode(&text, None).encoding;
    let is_plausible = [SHIFT_JIS, BIG5, EUC_KR, IBM866].contains(&guess);
    let is_sure = text.iter().filter(|byte| !byte.is_ascii()).count() >= ENOUGH_EVIDENCE;
    let can_be_gbk = !decode(&text, Some(GBK)).is_malformed;
    if is_plausible && is_sure {
        Some(guess)
    } else if can_be_gbk {
        Some(GBK)
    } else {
        (is_plausible && guess != IBM866).then_some(guess)
    }
}

/// Whether CP437 gives words with some accents. The detector does not know that encoding, and
/// `Müller` in it is also valid GBK.
fn is_western(text: &[u8]) -> bool {
    let is_letter = |byte: &u8| matches!(byte, 0x80..=0xA5 | 0xE1);
    let accented = text.iter().filter(|byte| !byte.is_ascii()).count();
    let lower_case = text.iter().filter(|byte| byte.is_ascii_lowercase()).count();
    text.iter().all(|byte| byte.is_ascii() || is_letter(byte))
        && accented <= lower_case
        && !text.windows(3).any(|run| run.iter().all(is_letter))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_and_long_names() {
        for name in [&b"M\x81ller.py"[..], b"Gr\x94\xe1e.java", b"\x82t\x82/main.c", b"a\xa4o.py"] {
            assert_eq!(encoding([name].into_iter()), None, "{name:?}");
        }
        for (expected, name) in [
            (GBK, "迷宫.py"),
            (GBK, "张三/main.py"),
            (GBK, "第一次作业/青蛙走迷宫.cpp"),
            (SHIFT_JIS, "課題/迷路のプログラム.py"),
            (EUC_KR, "과제/미로 찾기 프로그램.py"),
        ] {
            assert_eq!(encoding([&*expected.encode(name).0].into_iter()), Some(expected), "{name}");
        }
    }
}
