//! What all of our web pages begin with.

use maud::{Markup, html};

/// A page loads nothing, whatever might get into it.
#[derive(Clone, Copy)]
pub enum Policy {
    OwnScripts,
    NoScripts,
}

pub fn meta(policy: Policy) -> Markup {
    let policy = match policy {
        Policy::OwnScripts => {
            "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
        }
        Policy::NoScripts => "default-src 'none'; style-src 'unsafe-inline'",
    };
    html! {
        meta charset="utf-8";
        meta name="viewport" content="width=device-width, initial-scale=1";
        meta http-equiv="Content-Security-Policy" content=(policy);
    }
}
