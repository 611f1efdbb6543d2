//! What a snapshot remembers of the question that it answers.
//!
//! Digests are stored, so what is hashed here, and how, must never change.

use std::fmt::{self, Display};

use blake3::{Hash, Hasher};
use puzzle_base::diagnostic::Result;
use puzzle_base::guard::guarded;
use serde_json::{Map, Value};

use crate::input_hash::hash_input;
use crate::{Case, Catalog, Entry, Setup};

/// 128 bits of BLAKE3 over the variant's name, its rules if it is declared, the options and the
/// input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Digest(u128);

impl Digest {
    const HEX_DIGITS: usize = 32;

    pub fn of(case: &Case) -> Result<Self> {
        Ok(Self::new(case.whole_setup(), case.declared_rules, case.input_hash()?))
    }

    /// A broken case is passed over here; grading it reports the error.
    pub fn if_sound(catalog: &Catalog, entry: &Entry) -> Option<Self> {
        guarded(|| Self::of(&catalog.load(entry)?)).ok()
    }

    /// For a case that has no file yet.
    pub(super) fn of_text(setup: &Setup, declared_rules: Option<&Value>, input: &str) -> Self {
        Self::new(setup, declared_rules, hash_input(input.as_bytes()))
    }

    fn new(setup: &Setup, declared_rules: Option<&Value>, input: Hash) -> Self {
        let mut hasher = Hasher::new();
        feed_text(&mut hasher, b's', setup.name());
        feed_value(&mut hasher, declared_rules.unwrap_or(&Value::Null));
        feed_table(&mut hasher, &setup.options);
        hasher.update(input.as_bytes());
        let mut bytes = [0; 16];
        hasher.finalize_xof().fill(&mut bytes);
        Self(u128::from_be_bytes(bytes))
    }

    pub(super) fn from_hex(hex: &str) -> Option<Self> {
        u128::from_str_radix(hex, 16).ok().filter(|_| hex.len() == Self::HEX_DIGITS).map(Self)
    }
}

impl Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:01$x}", self.0, Self::HEX_DIGITS)
    }
}

/// Not as JSON, whose spelling is up to a library.
fn feed_value(hasher: &mut Hasher, value: &Value) {
    match value {
        Value::Null => feed_head(hasher, b'n', 0),
        Value::Bool(flag) => feed_head(hasher, b'b', u64::from(*flag)),
        Value::Number(number) => match number.as_f64().filter(|_| number.is_f64()) {
            Some(float) => feed_head(hasher, b'f', float.to_bits()),
            None => feed_text(hasher, b'i', &number.to_string()),
        },
        Value::String(text) => feed_text(hasher, b's', text),
        Value::Array(items) => {
            feed_head(hasher, b'a', items.len() as u64);
            for item in items {
                feed_value(hasher, item);
            }
        }
        Value::Object(table) => feed_table(hasher, table),
    }
}

fn feed_table(hasher: &mut Hasher, table: &Map<String, Value>) {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_unstable_by_key(|&(key, _)| key);
    feed_head(hasher, b't', entries.len() as u64);
    for (key, value) in entries {
        feed_text(hasher, b's', key);
        feed_value(hasher, value);
    }
}

fn feed_text(hasher: &mut Hasher, kind: u8, text: &str) {
    // A TOML string of several lines has the line ends of its file.
    let text = text.replace("\r\n", "\n");
    feed_head(hasher, kind, text.len() as u64);
    hasher.update(text.as_bytes());
}

/// The kind and size come first, so that no two values run together.
fn feed_head(hasher: &mut Hasher, kind: u8, size: u64) {
    hasher.update(&[kind]).update(&size.to_le_bytes());
}
