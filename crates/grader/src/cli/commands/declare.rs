//! `declare`

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::text::Inert;
use puzzle_course::Declaration;
use puzzle_course::snapshots::init::NewVariant;

use super::init::{create, create_sample};
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::terminal::output;

#[derive(clap::Args)]
pub struct Args {
    /// What cases and commands will call the variant
    name: String,
}

pub fn run(context: &Context, Args { name }: &Args) -> Result<Exit> {
    if let Some(objection) = Declaration::objection_to(name, &context.registry.built_in_names()) {
        return Err(Diagnostic::new(objection));
    }
    if context.registry.names().contains(&name.as_str()) {
        let path = Declaration::path_of(name);
        return Err(Diagnostic::new(format!("{path} exists; `declare` never overwrites")));
    }
    let folder = context.root_or_new_one()?;
    let NewVariant { declaration, sample } = NewVariant::named(name)?;
    create(&folder, &declaration)?;
    create_sample(&folder, &sample)?;
    output::print_line(format_args!(
        "Edit {} and the case to match your statement, then run {}.",
        Inert::line(folder.join(&declaration.path).display()),
        context.command(&format!("grade {name}")),
    ))?;
    Ok(Exit::Success)
}
