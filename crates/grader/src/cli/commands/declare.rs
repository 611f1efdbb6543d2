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
    /// Start from a shipped example, such as boj-1194; an unknown name lists them all
    #[arg(long, value_name = "EXAMPLE")]
    like: Option<String>,
}

pub fn run(context: &Context, Args { name, like }: &Args) -> Result<Exit> {
    if let Some(objection) = Declaration::objection_to(name, &context.registry.built_in_names()) {
        return Err(Diagnostic::new(objection));
    }
    if context.registry.names().contains(&name.as_str()) {
        let path = Declaration::path_of(name);
        return Err(Diagnostic::new(format!("{path} exists; `declare` never overwrites")));
    }
    let NewVariant { declaration, sample } = NewVariant::named(name, like.as_deref())?;
    let folder = context.root_or_new_one()?;
    create(&folder, &declaration)?;
    create_sample(&folder, &sample)?;
    output::print_line(format_args!(
        "Edit {} and the case to match your statement, then run {}.",
        Inert::line(folder.join(&declaration.path).display()),
        context.command(&format!("grade {name}")),
    ))?;
    Ok(Exit::Success)
}
