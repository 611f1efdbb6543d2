//! `[bounds]`: what a set's statement promises about its inputs.

use std::collections::BTreeMap;
use std::sync::Arc;

use puzzle_base::diagnostic::Result;
use puzzle_base::toml_file::{Located, TomlFile};
use puzzle_core::Bounds;
use puzzle_core::host::{self, BoundInfo, Breach, Info, Promise, Puzzle};
use toml::{Spanned, Value};

use super::declaration::Declaration;

/// The table as TOML has it.
pub type BoundKeys = BTreeMap<Spanned<String>, Value>;

/// Each located at its key. They are checked only once the variant is known, which a case may name.
#[derive(Clone, Debug, Default)]
pub struct WrittenBounds(BTreeMap<String, Located<Value>>);

impl WrittenBounds {
    /// Lays `keys` over these, one by one.
    pub fn overlay(&mut self, file: &Arc<TomlFile>, keys: BoundKeys) {
        for (key, value) in keys {
            let located = Located { value, file: Arc::clone(file), span: key.span() };
            self.0.insert(key.into_inner(), located);
        }
    }

    /// What the variant promises, narrowed by these.
    pub fn check(&self, variant: &Info) -> Result<Bounds> {
        let mut bounds = variant.promised.clone();
        for (name, written) in &self.0 {
            let Some(bound) = variant.bounds.iter().find(|bound| bound.name == *name) else {
                let known: Vec<_> =
                    variant.bounds.iter().map(|bound| bound.name.as_str()).collect();
                let kind = format!("{} bound", variant.name);
                return Err(written.error(host::unknown(&kind, name, &known)));
            };
            bounds.insert(name, narrowed(variant, bound, written)?);
        }
        Ok(bounds)
    }

    /// How `puzzle` is outside `bounds`, and the file that has the bound. `None` if it is within.
    pub fn breach(&self, puzzle: &Puzzle, bounds: &Bounds, variant: &Info) -> Option<String> {
        if let Some(Breach { name, message }) = puzzle.breach(&variant.promised) {
            let mut source = Declaration::path_of(&variant.name);
            if let Some(written) = self.0.get(&name) {
                source += &format!("; {} may narrow it, but not widen it", written.file.path);
            }
            return Some(format!("{message} (see {source})"));
        }
        let Breach { name, message } = puzzle.breach(bounds)?;
        Some(match self.0.get(&name) {
            Some(written) => format!("{message} (see {})", written.file.path),
            None => message,
        })
    }
}

/// What both the variant and the set promise.
fn narrowed(variant: &Info, bound: &BoundInfo, written: &Located<Value>) -> Result<Promise> {
    let name = &bound.name;
    match (promise(bound, written)?, variant.promised.range(name)) {
        (Promise::Range { least, most }, Some(promised)) => {
            let (lowest, highest) = promised.into_inner();
            if most < lowest || highest < least {
                let file = Declaration::path_of(&variant.name);
                return Err(written.error(format!(
                    "bound `{name}`: {file} promises [{lowest}, {highest}], which a set may \
                     narrow, but not widen"
                )));
            }
            Ok(Promise::Range { least: least.max(lowest), most: most.min(highest) })
        }
        (Promise::Flag(holds), _) => Ok(Promise::Flag(holds || variant.promised.holds(name))),
        (range, None) => Ok(range),
    }
}

fn promise(bound: &BoundInfo, written: &Located<Value>) -> Result<Promise> {
    let name = &bound.name;
    let expected = match (bound.is_flag, &written.value) {
        (true, &Value::Boolean(holds)) => return Ok(Promise::Flag(holds)),
        (true, _) => "`true` or `false`",
        (false, value) => match value.as_array().map(Vec::as_slice) {
            Some(&[Value::Integer(least), Value::Integer(most)]) => {
                match (u64::try_from(least), u64::try_from(most)) {
                    (Ok(least), Ok(most)) if least <= most => {
                        return Ok(Promise::Range { least, most });
                    }
                    (Ok(_), Ok(_)) => "`[least, most]`, with the least first",
                    _ => "`[least, most]`, neither of them negative",
                }
            }
            _ => "`[least, most]`, two whole numbers",
        },
    };
    Err(written.error(format!("bound `{name}`: expected {expected}")))
}
