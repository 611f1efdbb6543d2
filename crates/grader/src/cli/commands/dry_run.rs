//! `judge --dry-run`

use std::io::{self, Write};

use puzzle_base::diagnostic::Result;
use puzzle_base::text::{Inert, counted};
use puzzle_report::explain::faults;
use puzzle_report::human::{BOLD, FAINT};
use puzzle_report::views::Level;
use puzzle_submissions::{Prospect, Recipe, Student, Submission};

use crate::cli::exit::Exit;
use crate::cli::terminal::output;

pub fn run(submissions: &[Submission]) -> Result<Exit> {
    let found = submissions.iter().filter(|one| one.candidates[0].recipe.is_ok()).count();
    output::print(|out| {
        for submission in submissions {
            write_plan(submission, out)?;
        }
        let all = counted(submissions.len(), "submission");
        writeln!(out, "{all}: found a program in {found}; nothing was built or run")
    })?;
    Ok(Exit::Success)
}

fn write_plan(plan: &Submission, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{BOLD}{}{BOLD:#}", Inert::line(&plan.name))?;
    if let Some(student) = &plan.student {
        write!(out, " ({})", Inert::line(about(student, &plan.name)))?;
    }
    let style = Level::Failure.style();
    for (index, candidate) in plan.candidates.iter().enumerate() {
        let opening = if index == 0 { ":" } else { "    or" };
        match &candidate.recipe {
            Ok(_) if index > 0 && candidate.prospect != Prospect::Program => {}
            Ok(recipe) => {
                writeln!(out, "{opening} {}", Inert::line(summary(recipe, &candidate.name)))?
            }
            Err(why) => {
                writeln!(out, ": {style}{}{style:#}", faults::build_failure(why).headline())?
            }
        }
    }
    for why in &plan.unread {
        writeln!(out, "    {style}{}{style:#}", faults::build_failure(why).headline())?;
    }
    for guess in &plan.guesses {
        writeln!(out, "    {}", Inert::line(guess))?;
    }
    for ignored in &plan.ignored {
        let line = Inert::line(format_args!("ignored {}: {}", ignored.path, ignored.reason));
        writeln!(out, "    {FAINT}{line}{FAINT:#}")?;
    }
    Ok(())
}

/// What the submission's name does not say already.
fn about(student: &Student, submission: &str) -> String {
    let mut facts = Vec::new();
    if let Some(name) = student.name.as_ref().filter(|name| !submission.contains(*name)) {
        facts.push(name.clone());
    }
    facts.push(format!("id {}", student.id));
    if student.late {
        facts.push("late".to_owned());
    }
    facts.join(", ")
}

fn summary(recipe: &Recipe, name: &str) -> String {
    match recipe {
        Recipe::Sources { language, .. } => format!("{}, from {name}", language.name),
        Recipe::Scripts { has_build: true, .. } => "its own `build` and `run`".to_owned(),
        Recipe::Scripts { has_build: false, .. } => "its own `run`".to_owned(),
        Recipe::Executable { .. } | Recipe::Command(_) => format!("the executable {name}"),
    }
}
