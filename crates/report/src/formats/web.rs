//! The frame of all our web pages.

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// A page loads nothing, whatever might get into it.
#[derive(Clone, Copy)]
pub enum Policy {
    OwnScripts,
    NoScripts,
}

pub fn page(policy: Policy, title: &str, style: &str, body: &Markup) -> String {
    let policy = match policy {
        Policy::OwnScripts => {
            "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
        }
        Policy::NoScripts => "default-src 'none'; style-src 'unsafe-inline'; img-src data:",
    };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(policy);
                title { (title) }
                style { (PreEscaped(style)) }
            }
            body { (body) }
        }
    };
    page.into_string() + "\n"
}

/// An address that holds the file itself.
pub fn data_url(media_type: &str, bytes: &[u8]) -> String {
    format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes))
}

/// A message, with what it has between backquotes as code.
pub fn with_code(text: &str) -> Markup {
    let pieces = Vec::from_iter(text.split('`'));
    html! {
        // With an odd number of them, a program has printed one, and any pairing would be a guess.
        @if pieces.len().is_multiple_of(2) { (text) } @else {
            @for (index, piece) in pieces.iter().enumerate() {
                @if index % 2 == 1 { code { (piece) } } @else { (piece) }
            }
        }
    }
}
