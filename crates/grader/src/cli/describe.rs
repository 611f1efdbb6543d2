//! `variants`, `schema` and `completions`: what this grader can do, for people and their tools.

use puzzle_core::OptionInfo;
use serde_json::{Map, Value, json};

use super::context::Context;
use super::{Exit, output};
use crate::cases::CaseFile;
use crate::diagnostic::Result;
use crate::report::human::BOLD;

pub fn variants(context: &Context) -> Result<Exit> {
    output::print(|out| {
        for info in context.registry.iter().map(|variant| variant.info()) {
            writeln!(out, "{BOLD}{}{BOLD:#}: {}", info.name, info.summary)?;
            let abilities = [
                info.checks.then_some("check"),
                info.writes_plain.then_some("plain form"),
                (!info.families.is_empty()).then_some("generate"),
                info.draws.then_some("draw"),
            ];
            let abilities: Vec<_> = abilities.into_iter().flatten().collect();
            for (heading, names) in [("abilities", &abilities), ("families", &info.families)] {
                if !names.is_empty() {
                    writeln!(out, "  {heading}: {}", names.join(", "))?;
                }
            }
            for OptionInfo { name, help, examples, .. } in info.options {
                writeln!(out, "  option {name} = {}: {help}", examples.join(" | "))?;
            }
        }
        Ok(())
    })?;
    Ok(Exit::Success)
}

/// The keys come from the types that read them, and the variants' names from the registry.
pub fn schema(context: &Context) -> Result<Exit> {
    let mut schema = schemars::generate::SchemaSettings::draft07()
        .into_generator()
        .into_root_schema_for::<CaseFile>()
        .to_value();
    schema["properties"]["variant"]["enum"] = context.registry.names().into();
    let by_variant = context.registry.iter().map(|variant| {
        let info = variant.info();
        let options: Map<_, _> = info.options.iter().map(option_schema).collect();
        json!({
            "if": {"required": ["variant"], "properties": {"variant": {"const": info.name}}},
            "then": {"properties": {
                "options": {"properties": options, "additionalProperties": false},
                "generate": {"properties": {
                    "family": {"enum": info.families},
                    "size": {"maximum": info.max_size},
                }},
            }},
        })
    });
    schema["allOf"] = by_variant.collect();
    output::print_data(|out| writeln!(out, "{schema:#}"))?;
    Ok(Exit::Success)
}

fn option_schema(option: &OptionInfo) -> (String, Value) {
    let examples = option.examples.iter().flat_map(|example| example.parse::<Value>());
    (
        option.name.to_owned(),
        json!({"description": option.help, "examples": Value::from_iter(examples)}),
    )
}

pub fn completions(shell: clap_complete::Shell, mut command: clap::Command) -> Result<Exit> {
    // Into memory first: clap panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, super::context::executable_name(), &mut script);
    output::print_data(|out| out.write_all(&script))?;
    Ok(Exit::Success)
}
