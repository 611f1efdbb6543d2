//! The files of a new root: for each variant its usual bounds, and a sample case with its snapshot.

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::root::PROBLEMS;
use puzzle_core::host::{Info, Options, Plugin, Promise};
use puzzle_declared::EXAMPLES;
use serde_json::Value;

use super::digest::Digest;
use super::format;
use super::store::Kind;
use crate::answer::Reference;
use crate::{CaseId, Declaration, Draft, Registry, Setup};

pub struct NewFile {
    /// From the root.
    pub path: String,
    pub text: String,
}

pub struct Sample {
    pub case: NewFile,
    pub snapshot: NewFile,
}

/// What `declare` writes.
pub struct NewVariant {
    pub declaration: NewFile,
    pub sample: Sample,
}

impl NewVariant {
    /// A copy of the shipped example that it is `like`, or else of the commented template.
    pub fn named(name: &str, like: Option<&str>) -> Result<Self> {
        let (path, text) =
            (Declaration::path_of(name), like.map_or(Ok(puzzle_declared::template()), example)?);
        let variant = puzzle_declared::variant(name, text)
            .map_err(|fault| Diagnostic::at_span(&path, text, fault.span, fault.message))?;
        let sample = Sample::with_rules(variant.plugin(), Some(&Declaration::rules_in(text)?))?;
        Ok(Self { declaration: NewFile { path, text: text.to_owned() }, sample })
    }
}

fn example(name: &str) -> Result<&'static str> {
    if let Some((_, text)) = EXAMPLES.iter().find(|(known, _)| *known == name) {
        return Ok(text);
    }
    let names = Vec::from_iter(EXAMPLES.iter().map(|&(name, _)| name));
    Err(Diagnostic::new(format!("unknown example `{name}`; expected one of: {}", names.join(", "))))
}

impl Sample {
    pub fn of(registry: &Registry, variant: &Plugin) -> Result<Self> {
        Self::with_rules(variant, registry.declared_rules(&variant.info().name))
    }

    fn with_rules(variant: &Plugin, declared_rules: Option<&Value>) -> Result<Self> {
        let info = variant.info();
        let id = CaseId::new(format!("{}/sample", info.name));
        let draft = Draft {
            variant: Some(&info.name),
            description: Some(&info.summary),
            tags: Some(&["sample"]),
            input: Some(&info.sample),
            ..Draft::default()
        };
        let path = format!("{PROBLEMS}/{}.toml", id.as_str());
        let case = NewFile { path, text: draft.to_toml()? };

        let setup = Setup::new(variant, Options::new()).map_err(Diagnostic::new)?;
        let name = format!("<sample of {}>", info.name);
        let reference = Reference::solve(setup.read(name.as_ref(), &mut info.sample.as_bytes())?)?;
        let digest = Digest::of_text(&setup, declared_rules, &info.sample);
        let text = format::header(&case.path, digest) + reference.text();
        Ok(Self { case, snapshot: NewFile { path: Kind::Accepted.file(&id), text } })
    }
}

/// `None` if the variant has no usual bounds.
pub fn set_file(variant: &Info) -> Option<NewFile> {
    let mut lines = String::new();
    for bound in &variant.bounds {
        let value = match bound.usual {
            Some(Promise::Range { least, most }) => format!("[{least}, {most}]"),
            Some(Promise::Flag(holds)) => holds.to_string(),
            None => continue,
        };
        lines += &format!("{} = {value} # {}\n", bound.name, bound.help);
    }
    if lines.is_empty() {
        return None;
    }
    let name = &variant.name;
    let text = format!(
        "variant = \"{name}\"\n\n\
         # What your statement promises; change it to match. A case outside these is an error.\n\
         [bounds]\n{lines}"
    );
    Some(NewFile { path: format!("{PROBLEMS}/{name}/set.toml"), text })
}
