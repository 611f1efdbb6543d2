//! The frame of all our web pages.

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
        Policy::NoScripts => "default-src 'none'; style-src 'unsafe-inline'",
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
