//! Reads the files of one bundle, and sorts them into sources and the rest.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use puzzle_base::files::{self, SizeLimit};
use puzzle_base::paths::{below, has_extension, slashed};

use super::{encoding, notebook};
use crate::failure::{Built, ours, unread};
use crate::file_kind::FileKind;
use crate::hand_in::{Bundle, Ignored};
use crate::languages::{Language, Languages, SourceFile};
use crate::listing::{Listing, list};
use crate::submission::Submission;

const MAX_FILES: usize = 10_000;

pub struct Files<'a> {
    pub bundle: &'a Bundle,
    /// What the paths are relative to.
    pub folder: &'a Path,
    pub sources: Vec<Source>,
    /// Without the archives.
    pub others: Vec<PathBuf>,
}

#[derive(Clone)]
pub struct Source {
    pub language: Arc<Language>,
    pub file: SourceFile,
}

impl<'a> Files<'a> {
    /// What is ignored, guessed or unreadable is noted in `submission`.
    pub fn read(bundle: &'a Bundle, languages: &Languages, submission: &mut Submission) -> Self {
        let (folder, paths) = match (bundle.path.parent(), bundle.path.file_name()) {
            (Some(folder), Some(name)) if !bundle.path.is_dir() => (folder, Ok(vec![name.into()])),
            _ => (&*bundle.path, paths_in(bundle, &mut submission.ignored)),
        };
        let mut files = Self { bundle, folder, sources: Vec::new(), others: Vec::new() };
        for path in paths.map_err(|failure| submission.unread.push(failure)).unwrap_or_default() {
            if !FileKind::of(&folder.join(&path)).is_archive()
                && let Err(failure) = files.add(path, languages, &mut submission.guesses)
            {
                submission.unread.push(failure);
            }
        }
        files
    }

    pub fn shown(&self, path: &Path) -> String {
        self.bundle.shown(&slashed(path))
    }

    fn add(&mut self, own: PathBuf, languages: &Languages, guesses: &mut Vec<String>) -> Built<()> {
        let is_notebook = has_extension(&own, "ipynb") && languages.of(&own).is_none();
        let path = if is_notebook {
            own.with_extension("py")
        } else if has_extension(&own, "txt") {
            // Notepad adds it, and some platforms take nothing else.
            own.with_extension("")
        } else {
            own.clone()
        };
        let Some(language) = languages.of(&path) else {
            self.others.push(own);
            return Ok(());
        };

        let name = self.shown(&own);
        let cannot_read = |why: String| unread(format!("cannot read {name}: {why}"));
        let bytes = match files::read(&self.folder.join(&own), SizeLimit::CASE) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == ErrorKind::FileTooLarge => {
                return Err(cannot_read(error.to_string()));
            }
            Err(error) => return Err(ours("read", self.folder.join(&own), &error)),
        };
        let mut decoded = encoding::decode(&bytes, language.is_python());
        if decoded.is_guess {
            guesses.push(format!("read `{name}` as {}", decoded.encoding.name()));
        }
        if is_notebook {
            decoded.text = notebook::script(&decoded.text).map_err(cannot_read)?.into();
        }
        let outline = language.toolchain.outline(&path, &decoded.text);
        let file = SourceFile { name, path, text: decoded.text.into(), outline };
        self.sources.push(Source { language: Arc::clone(language), file });
        Ok(())
    }
}

/// From the folder of `bundle`.
fn paths_in(bundle: &Bundle, ignored: &mut Vec<Ignored>) -> Built<Vec<PathBuf>> {
    let Listing { files, skipped } = list(&bundle.path)?;
    for (path, reason) in skipped {
        ignored.push(Ignored {
            path: bundle.shown(&below(&bundle.path, &path)),
            reason: reason.into(),
        });
    }
    if files.len() > MAX_FILES {
        return Err(unread(format!("it has over {MAX_FILES} files")));
    }
    Ok(files.iter().map(|file| file.strip_prefix(&bundle.path).unwrap_or(file).into()).collect())
}
