//! Whether a case still asks what it asked.

use std::path::Path;

use puzzle_base::encoding::decode_lossy;
use puzzle_base::guard::guarded;
use puzzle_base::root::Root;
use puzzle_base::text::comparable;
use puzzle_base::toml_file::TomlFile;
use puzzle_course::{Case, CaseFile, Entry, Input, Recipe};

use super::changes::{read, with_lf};

/// What has become of all that decides a case's answer. The first change that applies is named.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    Same,
    OtherInput,
    /// Another variant, or other rules in its declaration.
    OtherRules,
    OtherOptions,
}

impl Question {
    pub(super) fn between(old: &Case, new: &Case) -> Self {
        if !has_same_input(old, new) {
            Self::OtherInput
        } else if old.setup.name() != new.setup.name() || old.declared_rules != new.declared_rules {
            Self::OtherRules
        } else if old.whole_setup().options != new.whole_setup().options {
            Self::OtherOptions
        } else {
            Self::Same
        }
    }
}

fn has_same_input(old: &Case, new: &Case) -> bool {
    let compare = || {
        let (old, new) = (old.input_as_written()?, new.input_as_written()?);
        if old == new {
            return Ok(true);
        }
        let (old_text, new_text) = (decode_lossy(&old), decode_lossy(&new));
        // Bytes that are not UTF-8 all decode alike.
        if old_text.contains(char::REPLACEMENT_CHARACTER) {
            return Ok(with_lf(old.to_vec()) == with_lf(new.to_vec()));
        }
        Ok(comparable(&old_text) == comparable(&new_text))
    };
    guarded(compare).unwrap_or(false)
}

/// What a case's input is made from, apart from line ends. It is known even of most broken cases.
#[derive(PartialEq)]
pub(super) enum Origin {
    Bytes(Vec<u8>),
    Generated(Recipe),
}

impl Origin {
    /// `None` if the case cannot be read.
    pub fn of(root: &Root, entry: &Entry) -> Option<Self> {
        let file = TomlFile::decode(&entry.file, &read(root, Path::new(&entry.file))?).ok()?;
        let mut keys: CaseFile = file.parse().ok()?;
        Some(match Input::take_from(&file, &mut keys).ok()? {
            Input::Inline(text) => Self::Bytes(with_lf(text.value.into_bytes())),
            Input::File(path) => Self::Bytes(with_lf(path.read(root).ok()?)),
            Input::Generated(recipe) => Self::Generated(recipe.value),
        })
    }
}
