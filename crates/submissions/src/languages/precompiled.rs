//! What many builds of a class would each work out alike, made once: `bits/stdc++.h` for C++, and
//! the loaded classes of Java's compiler.
//!
//! Each is made from our own text alone, in a folder that builds may read and never write.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use puzzle_base::paths::has_extension;

use super::language::{Project, SourceFile};
use super::tokens::Syntax;
use crate::build_folder::{BuildCommand, BuildFolder};
use crate::failure::Built;

const HEADER: &str = "library.h";
const ARCHIVE: &str = "javac.jsa";
/// It has the compiler load what a usual program needs of it.
const USUAL_JAVA: &str = "import java.util.*;
class Usual { public static void main(String[] words) {
    List<int[]> all = new ArrayList<>();
    all.sort((a, b) -> a[0] - b[0]);
    for (int[] one : all) System.out.println(\"one \" + one[0]);
} }
";
/// Either costs as much as it saves on so many programs.
const BREAK_EVEN: usize = 4;

#[derive(Default)]
pub struct Precompiled {
    cpp: Shared,
    java: Shared,
}

#[derive(Default)]
struct Shared {
    /// So many builds go without it first. With `None`, all do.
    delay: Option<usize>,
    builds: AtomicUsize,
    /// `None` inside if it could not be made.
    folder: OnceLock<Option<PathBuf>>,
}

impl Precompiled {
    pub fn for_class(projects: &[&Project], has_cache: bool) -> Self {
        let shared = |would_use: fn(&SourceFile) -> bool| {
            let pays = projects.iter().filter(|it| would_use(it.entry())).count() > BREAK_EVEN;
            // With a cache, only the builds that do take place show how many there are.
            Shared {
                delay: pays.then_some(if has_cache { BREAK_EVEN } else { 0 }),
                ..Shared::default()
            }
        };
        Self { cpp: shared(opens_with_library), java: shared(|it| has_extension(&it.path, "java")) }
    }

    /// Those that have been made.
    pub fn folders(&self) -> Vec<&Path> {
        [&self.cpp, &self.java].iter().filter_map(|it| it.folder.get()?.as_deref()).collect()
    }

    /// More arguments for the `compiler`, which is to build `units` with just the flags that it has.
    pub(super) fn for_cpp(
        &self,
        units: &[&SourceFile],
        compiler: &BuildCommand,
        asker: &BuildFolder,
    ) -> Option<Vec<PathBuf>> {
        if self.cpp.delay.is_none() || !units.iter().all(|unit| opens_with_library(unit)) {
            return None;
        }
        let folder = self.cpp.get("precompiled-cpp", asker, |folder| {
            let header = folder.write_beside(HEADER, "#include <bits/stdc++.h>\n")?;
            let command = compiler.clone().args(["-c", "-x", "c++-header"]).arg(&header);
            folder.run(&command.arg("-o").arg(header.with_added_extension("gch")))
        })?;
        Some(vec!["-include".into(), folder.join(HEADER)])
    }

    pub(super) fn for_java(
        &self,
        javac: &BuildCommand,
        asker: &BuildFolder,
    ) -> Option<Vec<PathBuf>> {
        let folder = self.java.get("precompiled-java", asker, |folder| {
            let source = folder.write_beside("Usual.java", USUAL_JAVA)?;
            let archive =
                format!("-J-XX:ArchiveClassesAtExit={}", folder.beside(ARCHIVE).display());
            folder.run(&javac.clone().arg(archive).arg(source))
        })?;
        Some(vec![format!("-J-XX:SharedArchiveFile={}", folder.join(ARCHIVE).display()).into()])
    }
}

impl Shared {
    fn get(
        &self,
        name: &str,
        asker: &BuildFolder,
        make: impl FnOnce(&BuildFolder) -> Built<String>,
    ) -> Option<&Path> {
        if self.builds.fetch_add(1, Ordering::Relaxed) < self.delay? {
            return None;
        }
        let made = self.folder.get_or_init(|| {
            let folder = BuildFolder::create(asker.context, name).ok()?;
            make(&folder).ok().map(|_| folder.path().to_owned())
        });
        made.as_deref()
    }
}

/// A macro or a pragma before it could change what it means.
fn opens_with_library(source: &SourceFile) -> bool {
    let opening: String = Syntax::LIKE_C.tokens(&source.text).into_iter().take(16).collect();
    opening.starts_with("#include<bits/stdc++.h>")
}
