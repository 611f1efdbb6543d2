//! `[FILTER...]`, and the flags that narrow it.

use puzzle_course::{Selection, Shard};

#[derive(clap::Args)]
pub struct SelectionArgs {
    /// A case id, a folder of ids, or the path of a case file or folder [default: all cases]
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Only cases of this variant
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// Only cases with this tag; repeat it to ask for several at once
    #[arg(long = "tag", value_name = "TAG")]
    tags: Vec<String>,
    /// Only share I of N, counted from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

impl SelectionArgs {
    pub fn selection(&self) -> Selection {
        Selection {
            filters: self.filters.clone(),
            variant: self.variant.clone(),
            tags: self.tags.clone(),
            shard: self.shard,
        }
    }
}

/// The arguments that make a selection, for a hint to repeat.
pub fn words(selection: &Selection) -> Vec<String> {
    let mut words = selection.filters.clone();
    if let Some(name) = &selection.variant {
        words.extend(["--variant".to_owned(), name.clone()]);
    }
    for tag in &selection.tags {
        words.extend(["--tag".to_owned(), tag.clone()]);
    }
    if let Some(shard) = selection.shard {
        words.extend(["--shard".to_owned(), shard.to_string()]);
    }
    words
}
