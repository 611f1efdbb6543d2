//! What a TOML file says, apart from its comments and layout.

use std::collections::{BTreeMap, BTreeSet};

use puzzle_base::quantity::Points;
use puzzle_base::root::Root;
use puzzle_base::toml_file::TomlFile;
use puzzle_course::LimitChoices;
use toml::{Table, Value};

/// By dotted name, such as `options.style`.
#[derive(Clone, Default)]
pub struct Keys(BTreeMap<String, Value>);

/// A side is `None` where the key is not set.
#[derive(Clone)]
pub struct KeyChange {
    pub name: String,
    pub old: Option<Value>,
    pub new: Option<Value>,
}

impl KeyChange {
    /// Whether a bound has been changed or lifted, so that other inputs may be allowed.
    pub fn may_widen_bounds(&self) -> bool {
        is_bound(&self.name) && self.old.is_some()
    }
}

impl Keys {
    /// Empty if the file is missing or is not TOML.
    pub fn read(root: &Root, path: &str) -> Self {
        let mut keys = Self::default();
        if let Ok(file) = TomlFile::read(root, path)
            && let Ok(table) = file.text.replace("\r\n", "\n").parse()
        {
            keys.add_table("", table);
        }
        keys
    }

    /// What holds for a case where no file says otherwise.
    pub fn defaults() -> Self {
        let limits = LimitChoices::default();
        let mut keys = Self::default();
        keys.add("points".to_owned(), Points::DEFAULT.get().into());
        keys.add("time_limit".to_owned(), limits.cpu_time().as_secs_f64().into());
        keys.add("memory_limit".to_owned(), ((limits.memory_bytes() >> 20) as f64).into());
        keys
    }

    fn add_table(&mut self, prefix: &str, table: Table) {
        for (key, value) in table {
            self.add(format!("{prefix}{key}"), value);
        }
    }

    fn add(&mut self, name: String, value: Value) {
        let value = match value {
            Value::Table(table) => return self.add_table(&format!("{name}."), table),
            // 2 and 2.0 are the same limit.
            Value::Float(number) if number as i64 as f64 == number => Value::Integer(number as i64),
            value => value,
        };
        self.0.insert(name, value);
    }

    /// These, with `inner` laid over them.
    #[must_use]
    pub fn under(mut self, inner: &Self) -> Self {
        self.0.extend(inner.0.clone());
        self
    }

    pub fn variant(&self) -> Option<&str> {
        self.0.get("variant")?.as_str()
    }

    pub fn has_bounds(&self) -> bool {
        self.0.keys().any(|name| is_bound(name))
    }

    pub fn differs_in(&self, other: &Self, name: &str) -> bool {
        self.0.get(name) != other.0.get(name)
    }

    pub fn changes_to(&self, new: &Self) -> Vec<KeyChange> {
        let mut changes = Vec::new();
        for name in BTreeSet::from_iter(self.0.keys().chain(new.0.keys())) {
            if self.differs_in(new, name) {
                let (old, new) = (self.0.get(name).cloned(), new.0.get(name).cloned());
                changes.push(KeyChange { name: name.clone(), old, new });
            }
        }
        changes
    }
}

fn is_bound(name: &str) -> bool {
    name.starts_with("bounds.")
}
