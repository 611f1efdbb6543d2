//! What to run when something gets through.

use puzzle_base::diagnostic::Result;
use puzzle_base::text::Inert;
use puzzle_course::{Case, Catalog, Selection, common_folder};
use puzzle_judge::Findings;

use super::scope::{Scope, by_variant};
use crate::cli::args::selection;
use crate::cli::context::{Context, shell_word, shell_words};

/// A sentence for each variant that has a gap.
pub fn how_to_close(
    context: &Context,
    catalog: &Catalog,
    scope: &Scope,
    findings: &Findings,
    has_class: bool,
) -> Result<Vec<String>> {
    let with_gaps = findings.variants_with_gaps();
    if with_gaps.is_empty() && !findings.class_has_gap() {
        return Ok(Vec::new());
    }
    let cases = scope.cases(catalog)?;
    let groups = by_variant(&cases);
    let mut hints = Vec::new();
    for (&variant, group) in &groups {
        let set = shell_word(&suggested_set(group));
        // A class comes with flags of its own, which have to stay.
        if has_class {
            hints.push(format!("To close the gap, add `--complete {}`.", Inert::line(set)));
        } else if with_gaps.contains(&variant) {
            let mut chosen = Selection { shard: None, ..scope.selection.clone() };
            if groups.len() > 1 {
                chosen.variant = Some(variant.to_owned());
            }
            let words =
                shell_words(&[vec!["audit".to_owned()], selection::words(&chosen)].concat());
            let command = context.command(&format!("{words} --complete {set}"));
            hints.push(format!("Close the gap with {command}."));
        }
    }
    Ok(hints)
}

/// `found`, in the innermost folder that holds all the `cases`.
fn suggested_set(cases: &[&Case]) -> String {
    match common_folder(cases.iter().map(|case| &case.id)) {
        "" => "found".to_owned(),
        folder => format!("{folder}/found"),
    }
}
