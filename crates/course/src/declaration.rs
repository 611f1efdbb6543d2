//! `variants/NAME.toml`: a variant that a root declares.

use std::io::ErrorKind;
use std::sync::OnceLock;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::files::{self, SizeLimit};
use puzzle_base::root::Root;
use puzzle_base::toml_file::TomlFile;
use puzzle_core::Variant;
use puzzle_core::host::Plugin;
use serde_json::Value;

use super::walk::toml_stem;

pub const VARIANTS: &str = "variants";

/// The keys that have no bearing on the answer to an input.
const NOT_RULES: [&str; 3] = ["summary", "sample", "bounds"];

/// Its file is read when the variant is first asked for, so that others pay nothing for it.
pub struct Declaration {
    pub name: String,
    root: Root,
    /// From the root.
    pub path: String,
    /// Why it cannot have its name.
    objection: Option<String>,
    contents: OnceLock<Result<Contents>>,
}

struct Contents {
    variant: Variant,
    rules: Value,
}

impl Declaration {
    /// Those of `root`, sorted by name.
    pub(super) fn find_all(root: &Root, built_in: &[&str]) -> Result<Vec<Self>> {
        let unreadable = |error| Diagnostic::io("read", VARIANTS, &error);
        let entries = match root.join(VARIANTS).read_dir() {
            Ok(entries) => entries,
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(Vec::new());
            }
            Err(error) => return Err(unreadable(error)),
        };
        let mut found: Vec<Self> = Vec::new();
        for entry in entries {
            let file_name = entry.map_err(unreadable)?.file_name().to_string_lossy().into_owned();
            let Some(name) = toml_stem(&file_name).filter(|_| !file_name.starts_with('.')) else {
                continue;
            };
            let path = format!("{VARIANTS}/{file_name}");
            match found.iter_mut().find(|twin| twin.name == name) {
                Some(twin) => twin.objection = Some(format!("{path} declares `{name}` too")),
                None => found.push(Self {
                    name: name.to_owned(),
                    root: root.clone(),
                    path,
                    objection: Self::objection_to(name, built_in),
                    contents: OnceLock::new(),
                }),
            }
        }
        found.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(found)
    }

    /// Where a new one goes, from the root.
    pub fn path_of(name: &str) -> String {
        format!("{VARIANTS}/{name}.toml")
    }

    /// Why no declaration can be called `name`, which is also a folder and a word in commands.
    pub fn objection_to(name: &str, built_in: &[&str]) -> Option<String> {
        let is_word = name.starts_with(char::is_alphanumeric)
            && name.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_');
        if !is_word {
            return Some(format!(
                "`{name}` cannot name a variant: expected letters and digits, with `-` or `_` \
                 between them"
            ));
        }
        built_in
            .contains(&name)
            .then(|| format!("`{name}` is a built-in variant; a declaration needs another name"))
    }

    pub fn variant(&self) -> Result<&Plugin> {
        Ok(self.contents()?.variant.plugin())
    }

    /// `None` if it is faulty.
    pub(super) fn rules(&self) -> Option<&Value> {
        Some(&self.contents().ok()?.rules)
    }

    /// What the declaration in `text` means, apart from its comments, its layout and its sample.
    pub(crate) fn rules_in(text: &str) -> Result<Value> {
        let mut keys: toml::Table = toml::from_str(text).map_err(Diagnostic::new)?;
        keys.retain(|key, _| !NOT_RULES.contains(&key));
        serde_json::to_value(keys).map_err(Diagnostic::new)
    }

    fn contents(&self) -> Result<&Contents> {
        self.contents.get_or_init(|| self.read()).as_ref().map_err(Clone::clone)
    }

    fn read(&self) -> Result<Contents> {
        if let Some(objection) = &self.objection {
            return Err(Diagnostic::at_span(&self.path, "", 0..0, objection));
        }
        let bytes = self
            .root
            .confine(self.path.as_ref())
            .and_then(|real| files::read(&real, SizeLimit::CASE))
            .map_err(|error| Diagnostic::io("read", &self.path, &error))?;
        // A template must mean the same on every system. No line or column moves by this.
        let text = TomlFile::decode(&self.path, &bytes)?.text.replace("\r\n", "\n");
        let variant = puzzle_declared::variant(&self.name, &text)
            .map_err(|fault| Diagnostic::at_span(&self.path, &text, fault.span, fault.message))?;
        Ok(Contents { variant, rules: Self::rules_in(&text)? })
    }
}
