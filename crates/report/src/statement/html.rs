//! The statement as one page, for a screen of any size and for paper.

use std::collections::HashMap;

use maud::{Markup, PreEscaped, html};
use pulldown_cmark::{Event, Tag};

use super::fields::Sample;
use super::parser;
use super::template::Part;
use crate::formats::web::{self, Policy};

const LINKS: [&str; 4] = ["https://", "http://", "mailto:", "#"];

pub fn page(
    title: &str,
    parts: &[Part],
    samples: &[Sample],
    images: &HashMap<String, String>,
) -> String {
    let body = html! {
        @for part in parts {
            @match part {
                Part::Markdown(text) => (of_markdown(text, images)),
                Part::Samples => @for (number, it) in (1..).zip(samples) { (sample(number, it)) },
            }
        }
    };
    web::page(Policy::NoScripts, title, include_str!("page.css"), &body)
}

fn of_markdown(text: &str, images: &HashMap<String, String>) -> Markup {
    let events = parser(text).map(|mut event| {
        match &mut event {
            Event::Html(raw) | Event::InlineHtml(raw) => return Event::Text(raw.clone()),
            Event::Start(Tag::Image { dest_url, .. }) => {
                *dest_url = images.get(&**dest_url).map_or("", String::as_str).into();
            }
            // No script, and no file that the handout lacks.
            Event::Start(Tag::Link { dest_url, link_type, .. })
                if *link_type != pulldown_cmark::LinkType::Email
                    && !LINKS.iter().any(|start| dest_url.starts_with(start)) =>
            {
                *dest_url = "#".into();
            }
            _ => {}
        }
        event
    });
    let mut markup = String::new();
    pulldown_cmark::html::push_html(&mut markup, events);
    PreEscaped(markup)
}

fn sample(number: usize, Sample { input, answer, picture }: &Sample) -> Markup {
    html! {
        div.sample {
            section { h3 { "Input " (number) } pre { code { (input) } } }
            section { h3 { "Output " (number) } pre.answer { code { (answer) } } }
            @if let Some(picture) = picture { figure { h3 { "Picture " (number) } (PreEscaped(picture.svg())) } }
        }
    }
}
