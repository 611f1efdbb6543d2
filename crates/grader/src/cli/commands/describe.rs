//! `variants`, `schema` and `completions`: what this grader can do, for people and their tools.

use std::io::{self, Write};

use puzzle_base::diagnostic::Result;
use puzzle_base::text::Inert;
use puzzle_core::OptionInfo;
use puzzle_core::host::{BoundInfo, Plugin};
use puzzle_course::case_file_schema;
use puzzle_report::human::BOLD;
use puzzle_submissions::Settings;

use crate::cli::context::{Context, executable_name};
use crate::cli::exit::Exit;
use crate::cli::terminal::output;

pub fn variants(context: &Context) -> Result<Exit> {
    output::print(|out| {
        for variant in context.registry.iter() {
            write_variant(variant, out)?;
        }
        Ok(())
    })?;
    for fault in context.registry.faults() {
        output::complain(&fault);
    }
    Ok(Exit::Success)
}

fn write_variant(variant: &Plugin, out: &mut dyn Write) -> io::Result<()> {
    let info = variant.info();
    writeln!(out, "{BOLD}{}{BOLD:#}: {}", info.name, Inert::line(&info.summary))?;
    let mut abilities = Vec::new();
    for (ability, has_it) in [
        ("check", variant.checks()),
        ("plain form", variant.writes_plain()),
        ("generate", !info.families.is_empty()),
        ("draw", variant.draws()),
        ("bounds", !info.bounds.is_empty()),
        ("mistakes", variant.has_mistakes()),
        ("statement", variant.describes()),
        ("dialogue", variant.has_dialogue()),
    ] {
        if has_it {
            abilities.push(ability);
        }
    }
    for (heading, names) in [("abilities", &abilities), ("families", &info.families)] {
        if !names.is_empty() {
            writeln!(out, "  {heading}: {}", names.join(", "))?;
        }
    }
    for OptionInfo { name, help, examples, .. } in info.options {
        writeln!(out, "  option {name} = {}: {help}", examples.join(" | "))?;
    }
    for BoundInfo { name, help, is_flag, .. } in &info.bounds {
        let shape = match info.promised.range(name) {
            Some(range) => format!("[{}, {}]", range.start(), range.end()),
            None if *is_flag => "true".to_owned(),
            None => "[least, most]".to_owned(),
        };
        let is_promised = info.promised.holds(name) || info.promised.range(name).is_some();
        let opening = if is_promised { "promises" } else { "a set may have the bound" };
        writeln!(out, "  {opening} {name} = {shape}: {help}")?;
    }
    Ok(())
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum SchemaOf {
    /// A case file or a set.toml
    #[default]
    Case,
    /// grader.toml
    #[value(alias = "grader.toml", alias = "grader")]
    Settings,
    /// A declaration in variants/
    #[value(alias = "variants", alias = "declaration")]
    Variant,
}

pub fn schema(context: &Context, file: SchemaOf) -> Result<Exit> {
    let schema = match file {
        SchemaOf::Case => case_file_schema(context.registry),
        SchemaOf::Settings => Settings::schema(),
        SchemaOf::Variant => puzzle_declared::schema(),
    };
    output::print_data(|out| writeln!(out, "{schema:#}"))?;
    Ok(Exit::Success)
}

pub fn completions(shell: clap_complete::Shell, mut command: clap::Command) -> Result<Exit> {
    // Into memory first: clap panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, executable_name(), &mut script);
    output::print_data(|out| out.write_all(&script))?;
    Ok(Exit::Success)
}
