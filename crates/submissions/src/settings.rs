//! A root's `grader.toml`. The doc comments here are what editors show, through `schema settings`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::quantity::Factor;
use puzzle_base::root::Root;
use puzzle_base::text::choice;
use puzzle_base::toml_file::TomlFile;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toml::Spanned;

pub const SETTINGS_FILE: &str = "grader.toml";

/// What holds for a whole course.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "grader.toml", !default)]
pub struct SettingsKeys {
    /// Adjusts a known language (c, cpp, rust, java, python, pascal, javascript), or adds one.
    #[schemars(with = "BTreeMap<String, LanguageKeys>")]
    pub languages: BTreeMap<Spanned<String>, LanguageKeys>,
    /// Which programs are confined. The default is "auto".
    pub sandbox: Option<SandboxMode>,
    /// More files and folders that confined programs may read, from the root.
    #[schemars(with = "Vec<String>")]
    pub allow_read: Vec<Spanned<String>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum SandboxMode {
    /// Submissions are confined, or not run where files or the network cannot be. Your own command
    /// is not confined.
    #[default]
    Auto,
    /// Every program is confined in full, or nothing is run.
    Require,
    /// For a container without Landlock: one submission runs as a user who owns nothing. It takes
    /// root, and a course folder that is closed to others.
    User,
    /// Nothing is confined.
    Off,
}

impl FromStr for SandboxMode {
    type Err = String;

    fn from_str(name: &str) -> std::result::Result<Self, String> {
        let modes = [
            ("auto", Self::Auto),
            ("require", Self::Require),
            ("user", Self::User),
            ("off", Self::Off),
        ];
        choice("mode", name, &modes)
    }
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table such as `[languages.python]`")]
#[schemars(inline, !default)]
pub struct LanguageKeys {
    /// Time limits are multiplied by this. The default is 1.
    pub time_factor: Option<Factor>,
    /// For a known language: more flags for its compiler, or for its interpreter if it has none.
    #[schemars(with = "Option<Vec<String>>")]
    pub flags: Option<Spanned<Vec<String>>>,
    /// For a new language: how its files' names end, such as "pl".
    #[schemars(with = "Option<Vec<String>>")]
    pub extensions: Option<Spanned<Vec<String>>>,
    /// For a new language: a command that builds it, if it needs one. It may hold {entry},
    /// {sources} and {dir}.
    #[schemars(with = "Option<Vec<String>>")]
    pub build: Option<Spanned<Vec<Spanned<String>>>>,
    /// For a new language: the command that runs it, such as ["perl", "{entry}"].
    #[schemars(with = "Option<Vec<String>>")]
    pub run: Option<Spanned<Vec<Spanned<String>>>>,
}

pub struct Settings {
    pub keys: SettingsKeys,
    /// For placing an error at one of the keys.
    pub file: Arc<TomlFile>,
}

impl Settings {
    /// With no root, or no such file in it, every key has its default.
    pub fn read(root: Option<&Root>) -> Result<Self> {
        let file = match root {
            Some(root) if root.join(SETTINGS_FILE).symlink_metadata().is_ok() => {
                TomlFile::read(root, SETTINGS_FILE)?
            }
            _ => TomlFile::decode(SETTINGS_FILE, b"")?,
        };
        Ok(Self { keys: file.parse()?, file })
    }

    /// The paths of `allow_read`, each of which must exist.
    pub fn readable_paths(&self, root: &Root) -> Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        for written in &self.keys.allow_read {
            match root.join(written.get_ref()).canonicalize() {
                Ok(path) => paths.push(path),
                Err(error) => {
                    let why = Diagnostic::io("open", written.get_ref(), &error);
                    return Err(self.file.error(written.span(), why));
                }
            }
        }
        Ok(paths)
    }

    pub fn schema() -> serde_json::Value {
        let generator = schemars::generate::SchemaSettings::draft07().into_generator();
        generator.into_root_schema_for::<SettingsKeys>().to_value()
    }
}
