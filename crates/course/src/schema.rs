//! The keys of a case file. The doc comments here are what editors show, through `schema`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use puzzle_base::quantity::{Mebibytes, Points, Replies, Seconds};
use puzzle_core::host::{BoundInfo, Info, Options};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use toml::Spanned;

use super::bounds::BoundKeys;
use super::marking::Marking;
use super::registry::Registry;

/// One puzzle to grade. It needs a variant and one of `input`, `input_file` and `generate`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "grader case file", !default)]
pub struct CaseFile {
    /// The kind of puzzle. A `set.toml` in this folder or above may give it instead.
    #[schemars(with = "Option<String>")]
    pub variant: Option<Spanned<String>>,
    /// What the case is for.
    #[schemars(with = "Option<String>")]
    pub description: Option<Spanned<String>>,
    /// What students see for the case when it is hidden, such as "A very long route".
    #[schemars(with = "Option<String>")]
    pub label: Option<Spanned<String>>,
    /// Labels for `--tag`.
    pub tags: Option<Vec<String>>,
    /// The input.
    #[schemars(with = "Option<String>")]
    pub input: Option<Spanned<String>>,
    /// A file with the input: relative to this one, and inside the root.
    #[schemars(with = "Option<String>")]
    pub input_file: Option<Spanned<PathBuf>>,
    /// Makes the input from a seed.
    #[schemars(with = "Option<Recipe>")]
    pub generate: Option<Spanned<Recipe>>,
    /// An answer from elsewhere. Ours must be exactly as good.
    #[schemars(with = "Option<Answer>")]
    pub answer: Option<Spanned<Answer>>,
    /// A file with such an answer: relative to this one, and inside the root.
    #[schemars(with = "Option<String>")]
    pub answer_file: Option<Spanned<PathBuf>>,
    /// "refused" if the input must be refused.
    #[schemars(with = "Option<Expect>")]
    pub expect: Option<Spanned<Expect>>,
    /// For `judge`: what the case is worth. The default is 1.
    pub points: Option<Points>,
    /// For `judge`: seconds of CPU time. The default is 2.
    pub time_limit: Option<Seconds>,
    /// For `judge`: MiB of resident memory. The default is 256.
    pub memory_limit: Option<Mebibytes>,
    /// For `judge`: MiB of output. The default is 8, or twice the reference answer if that is more.
    pub output_limit: Option<Mebibytes>,
    /// For `judge --interactive`: the replies after which a run ends. The default grows with the input.
    pub reply_limit: Option<Replies>,
    /// For `judge`: the form in which programs get the input.
    pub stdin: Option<Stdin>,
    /// For `judge`: whether students see more of the case than its verdict and points.
    pub visibility: Option<Visibility>,
    /// In a `set.toml` only, for `judge`: how its cases pay.
    #[schemars(with = "Option<Scoring>")]
    pub scoring: Option<Spanned<Scoring>>,
    /// The variant's options.
    #[schemars(with = "Option<Options>")]
    pub options: Option<BTreeMap<Spanned<String>, serde_json::Value>>,
    /// Only in a `set.toml`: what the statement promises. A case outside them is an error.
    #[schemars(with = "Option<Options>")]
    pub bounds: Option<Spanned<BoundKeys>>,
    /// Only in a `set.toml`: what `audit` asks of the set.
    #[schemars(with = "Option<AuditKeys>")]
    pub audit: Option<Spanned<AuditKeys>>,
    /// Only in a `set.toml`: how programs are run and marked.
    #[schemars(with = "Option<Marking>")]
    pub marking: Option<Spanned<Marking>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
pub struct AuditKeys {
    /// Mistakes that may get full marks, such as "tries-every-route". No added case fails them.
    #[schemars(with = "Vec<String>")]
    pub allow: Vec<Spanned<String>>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, serde::Serialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with `family`, `size` and `seed`")]
#[schemars(inline)]
pub struct Recipe {
    /// One of the variant's families.
    pub family: String,
    /// The longest side.
    #[schemars(range(min = 1))]
    pub size: u64,
    /// The same seed gives the same input in every release.
    pub seed: u64,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a string or a whole number")]
#[schemars(inline)]
pub enum Answer {
    Text(String),
    Number(i64),
}

impl Answer {
    pub(crate) fn to_text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Number(number) => number.to_string(),
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Expect {
    Refused,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, serde::Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Stdin {
    /// The variant's plain form of the input.
    #[default]
    Clean,
    /// The input as written.
    Verbatim,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, serde::Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Visibility {
    /// Students see its input, their output and the reason.
    #[default]
    Visible,
    /// Students see only its verdict and its points.
    Hidden,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Scoring {
    /// Each accepted case earns its points. This is the default.
    Each,
    /// The cases in and below this folder earn their points only if all are accepted.
    All,
}

/// The keys come from the types that read them, and the variants' names from the registry.
pub fn case_file_schema(registry: &Registry) -> Value {
    let generator = schemars::generate::SchemaSettings::draft07().into_generator();
    let mut schema = generator.into_root_schema_for::<CaseFile>().to_value();
    schema["properties"]["variant"]["enum"] = registry.names().into();
    schema["allOf"] = registry.iter().map(|variant| variant_schema(variant.info())).collect();
    schema
}

/// What holds for the cases that name this variant.
fn variant_schema(info: &Info) -> Value {
    let mut options = Map::new();
    for option in info.options {
        let examples: Vec<Value> =
            option.examples.iter().filter_map(|example| example.parse().ok()).collect();
        let schema = json!({"description": option.help, "examples": examples});
        options.insert(option.name.to_owned(), schema);
    }
    let mut bounds = Map::new();
    for bound in &info.bounds {
        bounds.insert(bound.name.clone(), bound_schema(bound));
    }
    json!({
        "if": {"required": ["variant"], "properties": {"variant": {"const": info.name}}},
        "then": {"properties": {
            "options": {"properties": options, "additionalProperties": false},
            "bounds": {"properties": bounds, "additionalProperties": false},
            "generate": {"properties": {
                "family": {"enum": info.families},
                "size": {"maximum": info.max_size},
            }},
        }},
    })
}

fn bound_schema(bound: &BoundInfo) -> Value {
    if bound.is_flag {
        return json!({"description": format!("Promises that {}.", bound.help), "type": "boolean"});
    }
    json!({
        "description": format!("The least and the most for {}.", bound.help),
        "type": "array",
        "items": {"type": "integer", "minimum": 0},
        "minItems": 2,
        "maxItems": 2,
    })
}
