//! The cases that a class is judged on.

use std::collections::{BTreeSet, HashSet};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::guard::guarded;
use puzzle_base::quantity::Points;
use puzzle_base::root::PROBLEMS;
use puzzle_course::{Case, Catalog, Entry, LimitChoices, Marking, Selection, Visibility};
use rayon::prelude::*;

use super::marks::total;
use super::test::Test;

pub struct JudgeCase<'a> {
    pub entry: &'a Entry,
    /// One that cannot be loaded stays in, as an `error` for everyone.
    pub case: Result<Case<'a>>,
}

impl<'a> JudgeCase<'a> {
    /// The chosen cases, which must be of one variant, less those that have no answer.
    pub fn select(catalog: &'a Catalog<'a>, selection: &Selection) -> Result<Vec<Self>> {
        let cases = Self::of_any_variant(catalog, selection)?;
        if cases.is_empty() && selection.shard.is_none() {
            return Err(Diagnostic::new(
                "nothing to judge: every chosen case expects to be refused",
            ));
        }

        let variants: BTreeSet<_> = cases.iter().filter_map(Self::variant).collect();
        if variants.len() > 1 {
            let names = Vec::from_iter(variants).join(", ");
            return Err(Diagnostic::new(format!(
                "the cases are of several variants ({names}); choose one with a filter or --variant"
            )));
        }
        Ok(cases)
    }

    pub fn of_any_variant(catalog: &'a Catalog<'a>, selection: &Selection) -> Result<Vec<Self>> {
        Ok(Self::load(catalog, catalog.select(selection)?))
    }

    /// Those of `entries` that have an answer.
    pub fn load(catalog: &'a Catalog<'a>, entries: Vec<&'a Entry>) -> Vec<Self> {
        let load = |entry| Self { entry, case: guarded(|| catalog.load_for_programs(entry)) };
        entries.into_par_iter().map(load).filter(|case| !case.expects_refusal()).collect()
    }

    /// Fails if a set has points to give beyond those of the `chosen` cases.
    pub fn require_whole_sets(catalog: &'a Catalog<'a>, chosen: &[Self]) -> Result<()> {
        let ids: HashSet<_> = chosen.iter().map(|case| &case.entry.id).collect();
        let sets: HashSet<_> = ids.iter().map(|id| catalog.set_of(id)).collect();
        let variant = chosen.iter().find_map(Self::variant);
        let mut others: Vec<_> = catalog.entries().iter().collect();
        others.retain(|entry| !ids.contains(&entry.id) && sets.contains(catalog.set_of(&entry.id)));
        let is_missing = |other: &Self| {
            other.points() > 0.0 && other.variant().is_none_or(|own| Some(own) == variant)
        };
        let Some(missing) = Self::load(catalog, others).into_iter().find(is_missing) else {
            return Ok(());
        };
        let id = &missing.entry.id;
        let set = Some(catalog.set_of(id)).filter(|set| !set.is_empty()).unwrap_or(PROBLEMS);
        Err(Diagnostic::new(format!(
            "a gradebook takes the mark of a whole set, and the chosen cases are only a part of \
             `{set}`, without `{id}`. A folder is a set of its own if its set.toml names the variant"
        )))
    }

    pub fn full_marks(cases: &[Self]) -> f64 {
        total(cases.iter().map(Self::points))
    }

    /// The policy that all `cases` have.
    pub fn marking(cases: &[Self]) -> Result<Marking> {
        let loaded = Self::loaded(cases);
        let Some(first) = loaded.first() else { return Ok(Marking::default()) };
        match loaded.iter().find(|other| other.marking != first.marking) {
            None => Ok(first.marking.clone()),
            Some(other) => Err(Diagnostic::new(format!(
                "{} and {} differ in their sets' [marking]; choose one set",
                first.id, other.id
            ))),
        }
    }

    /// Those of `cases` that could be loaded.
    pub fn loaded<'c>(cases: impl IntoIterator<Item = &'c Self>) -> Vec<&'c Case<'a>> {
        cases.into_iter().flat_map(|chosen| &chosen.case).collect()
    }

    /// `None` if it cannot be loaded.
    pub fn variant(&self) -> Option<&'a str> {
        self.case.as_ref().ok().map(|case| case.setup.name())
    }

    /// Fails as it would for every program, if it is broken.
    pub fn test(&self) -> Result<Test> {
        let case = self.case.as_ref().map_err(Clone::clone)?;
        guarded(|| Test::of_case(case, LimitChoices::default()))
    }

    fn expects_refusal(&self) -> bool {
        self.case.as_ref().is_ok_and(|case| case.expected_refusal().is_some())
    }

    /// A case that cannot be read may be meant to be hidden.
    pub fn is_hidden(&self) -> bool {
        !self.case.as_ref().is_ok_and(|case| case.visibility == Visibility::Visible)
    }

    /// The folder whose cases, with this one, pay all or nothing.
    pub fn group(&self) -> Option<&str> {
        self.case.as_ref().ok()?.group.as_deref()
    }

    /// Whether it is worth something, or is meant to be worth nothing, as a sample may be.
    pub fn counts(&self) -> bool {
        self.points() > 0.0 || self.case.as_ref().is_ok_and(|case| case.has_own_points)
    }

    pub fn points(&self) -> f64 {
        match &self.case {
            Ok(case) => case.points.get(),
            Err(_) => Points::DEFAULT.get(),
        }
    }
}
