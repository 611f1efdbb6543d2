//! A flat folder of source files for each student, as JPlag and MOSS take them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::file_names::file_names;
use crate::views::judge::JudgeView;

/// Each with its path below the report's folder.
pub fn files(view: &JudgeView) -> Vec<(PathBuf, String)> {
    let (mut files, folders) = (Vec::new(), file_names(&view.students().names(), ""));
    for (judged, folder) in view.results().submissions.iter().zip(folders) {
        let mut by_ending = BTreeMap::<String, (Vec<String>, Vec<&str>)>::new();
        for (name, text) in &judged.submission.sources {
            let extension =
                Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase();
            // What is kept of a notebook is its code.
            let extension = if extension == "ipynb" { "py" } else { &extension };
            let (stems, texts) = by_ending.entry(format!(".{extension}")).or_default();
            stems.push(
                Path::new(name).file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            );
            texts.push(text);
        }
        for (ending, (stems, texts)) in by_ending {
            let paths =
                file_names(&stems, &ending).into_iter().map(|name| Path::new(&folder).join(name));
            files.extend(paths.zip(texts.into_iter().map(str::to_owned)));
        }
    }
    files
}
