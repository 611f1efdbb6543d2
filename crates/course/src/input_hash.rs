//! The hash of an input's text. Snapshots depend on it, so it must never change.

use blake3::{Hash, Hasher};
use puzzle_base::encoding::decode_lossy;

/// Of the text in UTF-8, without a byte order mark, with LF between lines and none after the last.
pub fn hash_input(bytes: &[u8]) -> Hash {
    let text = decode_lossy(bytes);
    let text = text.strip_suffix('\n').unwrap_or(&text);
    let text = text.strip_suffix('\r').unwrap_or(text);
    let mut hasher = Hasher::new();
    if text.contains('\r') {
        hasher.update(text.replace("\r\n", "\n").replace('\r', "\n").as_bytes());
    } else {
        hasher.update(text.as_bytes());
    }
    hasher.finalize()
}
