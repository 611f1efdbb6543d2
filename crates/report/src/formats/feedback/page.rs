//! One student's page: the mark, the failures to work on, and where the points went.

use maud::{Markup, PreEscaped, html};
use puzzle_base::diagnostic::Diagnostic;
use puzzle_judge::Verdict;
use puzzle_judge::decisions::Mark;

use crate::formats::web::{self, Policy, with_code};
use crate::views::{Excerpt, Failure, Feedback, StudentCase};

const OPEN_AT_FIRST: usize = 3;
/// Of all the inputs that one page offers.
const MAX_DOWNLOAD_BYTES: usize = 16 << 20;

pub fn page(feedback: &Feedback) -> String {
    let failures = feedback.failures();
    let mut room = MAX_DOWNLOAD_BYTES;
    let body = html! {
        (header(feedback))
        @if let Some(why) = &feedback.failed_build {
            h2 { "Your program could not be built" }
            (reason(why))
        }
        @if !failures.is_empty() { h2 { "What failed, smallest first" } }
        @for (index, (case, failure)) in failures.into_iter().enumerate() {
            details open[index < OPEN_AT_FIRST] {
                summary { b { (case.name) } " " (verdict(case)) }
                (failure_in_full(failure, feedback))
                (to_reproduce(index + 1, download(failure, &mut room), feedback))
            }
        }
        (successes(feedback))
        @if !feedback.groups.is_empty() { (groups(feedback)) }
        (cases(feedback))
    };
    let title = format!("Feedback for {}", feedback.name);
    web::page(Policy::NoScripts, &title, include_str!("page.css"), &body)
}

fn header(feedback: &Feedback) -> Markup {
    html! {
        h1 { (feedback.name) }
        p.mark {
            @if feedback.final_mark == Mark::Excused { "Excused" } @else {
                (feedback.final_mark.points().unwrap_or(feedback.score)) " of " (feedback.max_score) " points"
                @if feedback.final_mark == Mark::Open && !feedback.is_unjudged { ", before any penalty" }
            }
        }
        p.faint { (feedback.tally) }
        @if let Some(standing) = &feedback.standing { p { (standing) } }
        @if feedback.is_unjudged {
            p.note { "The mark is open: the grader met an error that is not yours. Ask your teacher." }
        }
        @for note in &feedback.notes { p { (with_code(note.as_str())) } }
        @if let Some(hint) = &feedback.hint { p.note { (with_code(hint.as_str())) } }
    }
}

fn failure_in_full(failure: &Failure, feedback: &Feedback) -> Markup {
    let best_only = failure.exhibit.and_then(|exhibit| exhibit.picture.as_ref());
    html! {
        (reason(&failure.reason))
        @if let Some(picture) = failure.picture.or(best_only) {
            figure {
                (PreEscaped(picture.svg()))
                figcaption.faint {
                    @if failure.picture.is_none() && picture.has_answer() { p { "The " (picture.answer_name) " drawn is a best one, not yours." } }
                    @for quantity in failure.exhibit.iter().flat_map(|shown| &shown.quantities) {
                        span.quantity { (quantity.name) " " (quantity.value) } " "
                    }
                }
            }
        }
        div.texts {
            @if let Some(exhibit) = failure.exhibit { (text("Input", &exhibit.input)) }
            @if feedback.is_interactive {
                (text("Your commands, and their replies", &failure.output))
            } @else {
                (text("Your output", &failure.output))
                @if let Some(exhibit) = failure.exhibit { (text("A right answer", &exhibit.answer)) }
            }
        }
        @if let Some(stderr) = &failure.stderr { h3 { "Your stderr" } pre { code { (stderr) } } }
    }
}

/// The whole input, if the page still has `room` for it.
fn download<'a>(failure: &Failure<'a>, room: &mut usize) -> Option<&'a [u8]> {
    let input = failure.exhibit?.whole_input.as_deref()?;
    *room = room.checked_sub(input.len())?;
    Some(input)
}

fn to_reproduce(number: usize, input: Option<&[u8]>, feedback: &Feedback) -> Markup {
    let file = format!("input-{number}.in");
    html! {
        h3 { "To reproduce it" }
        @if let Some(input) = input {
            p {
                a download=(file) href=(web::data_url("application/octet-stream", input)) { "Download the input" }
                @if feedback.is_interactive {
                    ", load it into your simulator, and run your program there."
                } @else {
                    " into the folder with your work, and there run:"
                }
            }
            @if !feedback.is_interactive { pre.copy { code { (feedback.command) " --input " (file) } } }
        } @else {
            p { "The input is too large for this page. Put your work in the handout's folder, and there run:" }
            pre.copy { code { (feedback.command) } }
        }
    }
}

/// The dialogues that went well.
fn successes(feedback: &Feedback) -> Markup {
    let solved = feedback.cases.iter().filter_map(|case| Some((case, case.success?)));
    html! {
        @for (index, (case, success)) in solved.enumerate() {
            @if index == 0 { h2 { "What you solved" } }
            details {
                summary { b { (case.name) } " " (success.diagnostic.message) }
                @if let Some(picture) = &success.picture { figure { (PreEscaped(picture.svg())) } }
            }
        }
    }
}

fn reason(why: &Diagnostic) -> Markup {
    html! {
        p { (with_code(why.message.as_str())) }
        @if let Some(listing) = &why.listing { pre { code { (listing) } } }
    }
}

fn text(title: &str, excerpt: &Excerpt) -> Markup {
    html! {
        section {
            h3 { (title) }
            // Within `code`, a first line that is empty is kept.
            @if excerpt.text.is_empty() { p.faint { "Nothing." } } @else { pre { code { (excerpt.text) } } }
            @if excerpt.is_cut { p.faint { "It is too long to show: this is only its start." } }
            @if excerpt.has_escapes { p.faint { "Control characters are shown as escapes." } }
        }
    }
}

fn groups(feedback: &Feedback) -> Markup {
    html! {
        h2 { "Groups" }
        p { "A group pays only if all of its cases are accepted." }
        table {
            tr { th { "Group" } th { "Accepted" } th { "Points" } }
            @for group in &feedback.groups {
                tr {
                    td { (group.name) }
                    td { (group.accepted) " of " (group.cases) }
                    td { (group.score) "/" (group.max_score) }
                }
            }
        }
    }
}

fn cases(feedback: &Feedback) -> Markup {
    html! {
        h2 { "Every case" }
        table {
            tr { th { "Case" } th { "Verdict" } th { "Points" } }
            @for case in &feedback.cases {
                tr {
                    td { (case.name) @if let Some(group) = &case.group { " " span.faint { "in " (group) } } }
                    td { (verdict(case)) }
                    td { (case.score) "/" (case.max_score) }
                }
            }
        }
    }
}

fn verdict(case: &StudentCase) -> Markup {
    let class = match case.verdict {
        Verdict::Accepted => "pass",
        Verdict::Error => "open",
        _ => "fail",
    };
    html! { span class=(class) { (case.verdict.name()) } }
}
