//! `bits/stdc++.h`, compiled once for a class. It is most of the time that a small program takes to
//! build.
//!
//! It is made from our own text alone, in a folder that builds may read and never write.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::language::{Project, SourceFile};
use super::tokens::Syntax;
use crate::build_folder::{BuildCommand, BuildFolder};
use crate::failure::Built;

const HEADER: &str = "library.h";
/// It costs as much as it saves on so many programs.
const BREAK_EVEN: usize = 4;

#[derive(Default)]
pub struct Precompiled {
    /// So many builds go without it first. With `None`, all do.
    delay: Option<usize>,
    builds: AtomicUsize,
    /// `None` inside if it could not be made.
    folder: OnceLock<Option<PathBuf>>,
}

impl Precompiled {
    /// With a cache, only the builds that do take place show how many there are.
    pub fn for_class<'a>(projects: impl Iterator<Item = &'a Project>, has_cache: bool) -> Self {
        let pays = projects.filter(|it| opens_with_library(it.entry())).count() > BREAK_EVEN;
        Self { delay: pays.then_some(if has_cache { BREAK_EVEN } else { 0 }), ..Self::default() }
    }

    /// Once it has been made.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.get()?.as_deref()
    }

    /// What to give `-include`, for `units` that the `compiler` is to build with just these flags.
    pub(super) fn header(
        &self,
        units: &[&SourceFile],
        compiler: &BuildCommand,
        asker: &BuildFolder,
    ) -> Option<PathBuf> {
        let delay = self.delay?;
        if !units.iter().all(|unit| opens_with_library(unit))
            || self.builds.fetch_add(1, Ordering::Relaxed) < delay
        {
            return None;
        }
        let make = || -> Built<PathBuf> {
            let folder = BuildFolder::create(asker.context, "precompiled")?;
            let header = folder.write_beside(HEADER, "#include <bits/stdc++.h>\n")?;
            let command = compiler.clone().args(["-c", "-x", "c++-header"]).arg(&header);
            folder.run(&command.arg("-o").arg(header.with_added_extension("gch")))?;
            Ok(folder.path().to_owned())
        };
        Some(self.folder.get_or_init(|| make().ok()).as_ref()?.join(HEADER))
    }
}

/// A macro or a pragma before it could change what it means.
fn opens_with_library(source: &SourceFile) -> bool {
    let opening: String = Syntax::LIKE_C.tokens(&source.text).into_iter().take(16).collect();
    opening.starts_with("#include<bits/stdc++.h>")
}
