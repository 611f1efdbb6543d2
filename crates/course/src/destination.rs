//! Where made-up cases go, and what makes them like the cases that they join.

use std::collections::HashSet;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::order::grouped;
use puzzle_base::quantity::Points;
use puzzle_base::root::Root;
use puzzle_base::toml_file::Located;
use puzzle_core::Bounds;
use puzzle_core::host::Promise;

use super::case::Case;
use super::catalog::Catalog;
use super::defaults::Defaults;
use super::draft::Draft;
use super::id::CaseId;
use super::limits::LimitChoices;
use super::schema::Visibility;
use super::set::below;
use super::setup::Setup;
use super::snapshots::NewCase;

/// What holds for a new case, whether its folder hands that down or the case has to say it.
pub struct Destination<'a> {
    pub setup: Setup<'a>,
    pub declared_rules: Option<&'a serde_json::Value>,
    pub bounds: Bounds,
    pub limits: LimitChoices,
    /// The mistakes that no new case may fail.
    pub allowed: Vec<Located<String>>,
    /// A case that is made from a hidden one may give it away.
    is_hidden: bool,
    root: &'a Root,
    folder: String,
    inherited: Defaults,
    /// In lower case, since some file systems ignore it.
    ids: HashSet<String>,
}

impl<'a> Destination<'a> {
    /// `peers` are the cases that the new ones will join, of one variant.
    /// Without a `folder` of ids, they alone decide.
    pub fn new(catalog: &Catalog<'a>, folder: Option<&str>, peers: &[&Case<'a>]) -> Result<Self> {
        // The first of those that have the most common options.
        let alike = grouped(peers, |peer| &peer.setup.options);
        let most = alike.iter().rev().max_by_key(|group| group.len());
        let model = most.ok_or_else(|| Diagnostic::new("there is no case to go by"))?[0];
        let (mut bounds, mut inherited) = (Bounds::default(), Defaults::default());
        if let Some(folder) = folder {
            bounds = catalog.set_in(folder.to_owned(), Some(model.setup.name()))?.bounds;
            let any_id = CaseId::new(below(folder, "new"));
            inherited = catalog.defaults_for(&any_id)?.cloned().unwrap_or_default();
        }
        for peer in peers {
            narrow(&mut bounds, peer)?;
        }

        // A case can override an option, but cannot take it back.
        let mut options = model.setup.options.clone();
        for (key, option) in &inherited.options {
            if !peers.iter().any(|peer| peer.whole_setup().options.contains_key(key)) {
                let message = format!("new cases would get `{key}`, which the audited ones lack");
                return Err(option.error(message));
            }
            options.entry(key.clone()).or_insert_with(|| option.value.clone());
        }
        let models_limits = catalog.defaults_for(&model.id)?.map(|set| set.limits);
        Ok(Self {
            setup: Setup::new(model.setup.variant, options).map_err(Diagnostic::new)?,
            declared_rules: model.declared_rules,
            bounds,
            limits: inherited.limits.or(models_limits.unwrap_or_default()),
            allowed: peers
                .iter()
                .map(|peer| &peer.allowed)
                .chain([&inherited.allowed])
                .flatten()
                .cloned()
                .collect(),
            is_hidden: peers.iter().any(|peer| peer.visibility == Visibility::Hidden),
            root: catalog.root,
            folder: folder.unwrap_or_default().to_owned(),
            inherited,
            ids: catalog.entries().iter().map(|entry| entry.id.as_str().to_lowercase()).collect(),
        })
    }

    pub fn root(&self) -> &'a Root {
        self.root
    }

    pub fn id(&self, name: &str) -> CaseId {
        CaseId::new(below(&self.folder, name))
    }

    /// Whether the catalog has a case that `id` would clash with.
    pub(crate) fn had_case(&self, id: &CaseId) -> bool {
        self.ids.contains(&id.as_str().to_lowercase())
    }

    /// A case that says only what the folder does not hand down.
    pub(crate) fn draft<'d>(&'d self, new: &'d NewCase) -> Draft<'d> {
        let Defaults { variant, limits, visibility, points, .. } = &self.inherited;
        let handed_down = self.inherited.option_values();
        let mut options = self.setup.options.clone();
        options.retain(|key, value| handed_down.get(key) != Some(value));
        Draft {
            variant: variant.is_none().then(|| self.setup.name()),
            description: Some(&new.description),
            label: Some(new.label),
            input: new.recipe.is_none().then_some(&new.input),
            generate: new.recipe.as_ref(),
            // A case that is worth nothing catches nothing.
            points: points.filter(|points| points.get() == 0.0).map(|_| Points::DEFAULT),
            visibility: Some(Visibility::Hidden)
                .filter(|hidden| self.is_hidden && hidden != visibility),
            limits: LimitChoices {
                time_limit: self.limits.time_limit.filter(|_| limits.time_limit.is_none()),
                memory_limit: self.limits.memory_limit.filter(|_| limits.memory_limit.is_none()),
                output_limit: self.limits.output_limit.filter(|_| limits.output_limit.is_none()),
                reply_limit: self.limits.reply_limit.filter(|_| limits.reply_limit.is_none()),
            },
            options,
            ..Draft::default()
        }
    }
}

/// The bounds that keep the promises of all `peers`.
pub fn common_bounds(peers: &[&Case]) -> Result<Bounds> {
    let mut bounds = Bounds::default();
    for peer in peers {
        narrow(&mut bounds, peer)?;
    }
    Ok(bounds)
}

/// Makes `bounds` keep the peer's promises too.
fn narrow(bounds: &mut Bounds, peer: &Case) -> Result<()> {
    for (name, promise) in peer.bounds.iter() {
        match (promise, bounds.range(name)) {
            (Promise::Flag(false), _) => {}
            (Promise::Range { least, most }, Some(range)) => {
                let (least, most) = (least.max(*range.start()), most.min(*range.end()));
                if least > most {
                    return Err(Diagnostic::new(format!(
                        "no input fits both the bound `{name}` of {} and `{name} = [{}, {}]`; \
                         audit one set at a time",
                        peer.id,
                        range.start(),
                        range.end()
                    )));
                }
                bounds.insert(name, Promise::Range { least, most });
            }
            _ => bounds.insert(name, promise),
        }
    }
    Ok(())
}
