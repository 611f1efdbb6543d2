//! The variants that this run was handed, and those that its root declares, by name.

use std::sync::Arc;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::root::Root;
use puzzle_core::Variant;
use puzzle_core::host::{self, Plugin};

use super::declaration::Declaration;

pub struct Registry {
    built_in: Arc<[Variant]>,
    /// An error if their folder cannot be listed.
    declared: Result<Vec<Declaration>>,
}

impl Registry {
    pub fn new(built_in: Vec<Variant>) -> Self {
        Self { built_in: built_in.into(), declared: Ok(Vec::new()) }
    }

    #[must_use]
    pub fn with_declarations_of(&self, root: &Root) -> Self {
        // A root's own maze may well be called `text`, and then that is what its cases mean.
        let puzzles = self.built_in().filter(|variant| !variant.takes_answer());
        let reserved = Vec::from_iter(puzzles.map(|variant| variant.info().name.as_str()));
        let declared = Declaration::find_all(root, &reserved);
        Self { built_in: Arc::clone(&self.built_in), declared }
    }

    pub fn built_in(&self) -> impl Iterator<Item = &Plugin> {
        self.built_in.iter().map(Variant::plugin)
    }

    pub fn built_in_names(&self) -> Vec<&str> {
        self.built_in().map(|variant| variant.info().name.as_str()).collect()
    }

    pub fn declarations(&self) -> &[Declaration] {
        self.declared.as_deref().unwrap_or_default()
    }

    /// All but the faulty ones. It reads every declaration.
    pub fn iter(&self) -> impl Iterator<Item = &Plugin> {
        let declared = self.declarations().iter().filter_map(|declared| declared.variant().ok());
        self.built_in().chain(declared)
    }

    /// What is wrong with the declarations.
    pub fn faults(&self) -> Vec<Diagnostic> {
        match &self.declared {
            Ok(all) => all.iter().filter_map(|declared| declared.variant().err()).collect(),
            Err(unlisted) => vec![unlisted.clone()],
        }
    }

    /// With those of faulty declarations.
    pub fn names(&self) -> Vec<&str> {
        let mut names = self.built_in_names();
        for Declaration { name, .. } in self.declarations() {
            if !names.contains(&name.as_str()) {
                names.push(name);
            }
        }
        names
    }

    /// `None` for a built-in variant.
    pub fn declared_rules(&self, name: &str) -> Option<&serde_json::Value> {
        self.declarations().iter().find(|declared| declared.name == name)?.rules()
    }

    pub fn get(&self, name: &str) -> Result<&Plugin> {
        // First, so that a clash with a built-in name is an error and not a silent choice.
        if let Some(declared) = self.declarations().iter().find(|declared| declared.name == name) {
            return declared.variant();
        }
        let mut named = self.built_in().filter(|variant| variant.info().name == name);
        match (named.next(), named.next(), &self.declared) {
            (Some(variant), None, _) => Ok(variant),
            (Some(_), Some(_), _) => {
                Err(Diagnostic::new(format!("two variants are named `{name}`")))
            }
            (None, _, Err(unlisted)) => Err(unlisted.clone()),
            (None, _, Ok(_)) => Err(Diagnostic::new(host::unknown("variant", name, &self.names()))),
        }
    }
}
