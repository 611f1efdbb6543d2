//! The imports of `src` follow `docs/architecture.md`: each folder knows only those above it, and
//! no two modules know each other.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

/// A module's path from the crate's root.
type Module = Vec<String>;

struct Source {
    module: Module,
    /// Without its unit tests, which may reach anywhere.
    text: String,
}

fn sources() -> Vec<Source> {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = Vec::new();
    // The files at the top tie the folders together.
    for entry in WalkDir::new(&src).min_depth(2) {
        let path = entry.unwrap().into_path();
        if path.extension().is_some_and(|extension| extension == "rs") {
            let relative = path.strip_prefix(&src).unwrap().with_extension("");
            let mut module: Module =
                relative.iter().map(|part| part.to_str().unwrap().to_owned()).collect();
            module.pop_if(|last| last == "mod");
            let text = fs::read_to_string(&path).unwrap();
            let text = text.split("#[cfg(test)]\nmod tests").next().unwrap().to_owned();
            sources.push(Source { module, text });
        }
    }
    sources
}

/// The folders in the order of the architecture's table.
fn documented_folders() -> Vec<String> {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/architecture.md");
    let page = fs::read_to_string(page).unwrap();
    let section = page.split_once("## Grader").unwrap().1;
    let table = section.split("\n\n").find(|block| block.starts_with("| Folder")).unwrap();
    table.lines().skip(2).map(|row| row.split('`').nth(1).unwrap().to_owned()).collect()
}

/// The modules of this crate that a file names, of those in `known`.
fn imports(source: &Source, known: &BTreeSet<Module>) -> BTreeSet<Module> {
    let mut found = BTreeSet::new();
    for (opening, base) in [
        ("crate::", &[][..]),
        ("self::", &source.module[..]),
        ("super::", &source.module[..source.module.len() - 1]),
    ] {
        for rest in source.text.split(opening).skip(1) {
            for path in paths_at_start(rest) {
                let mut module = base.to_vec();
                module.extend(path.split("::").map(str::to_owned));
                // What follows the last module is an item in it.
                while !known.contains(&module) && module.pop().is_some() {}
                found.insert(module);
            }
        }
    }
    found.remove(&source.module);
    found.remove(&Module::new());
    found
}

/// `a::b` gives itself, and `a::{b, c}` gives `a::b` and `a::c`.
fn paths_at_start(text: &str) -> Vec<String> {
    let end = text.find(|c: char| !(c.is_alphanumeric() || c == '_' || c == ':')).unwrap();
    let (prefix, rest) = text.split_at(end);
    match rest.strip_prefix('{') {
        Some(list) => {
            let names = list.split_once('}').unwrap().0.split(',').map(str::trim);
            names.filter(|name| !name.is_empty()).map(|name| format!("{prefix}{name}")).collect()
        }
        None => vec![prefix.to_owned()],
    }
}

fn import_graph() -> BTreeMap<Module, BTreeSet<Module>> {
    let sources = sources();
    let known = sources.iter().map(|source| source.module.clone()).collect();
    sources.iter().map(|source| (source.module.clone(), imports(source, &known))).collect()
}

#[test]
fn each_folder_imports_only_those_above_it() {
    let folders = documented_folders();
    let mut edges = 0;
    for (module, imported) in import_graph() {
        let Some(rank) = folders.iter().position(|folder| *folder == module[0]) else {
            panic!("the architecture does not list `{}`", module[0]);
        };
        for other in imported {
            assert!(folders[..=rank].contains(&other[0]), "{module:?} imports {other:?}");
            edges += 1;
        }
    }
    assert!(edges > 200, "the imports were not found");
}

#[test]
fn no_modules_import_each_other() {
    // Peel off the modules at either end of what is left. What remains holds a cycle.
    let mut left = import_graph();
    loop {
        let names: BTreeSet<_> = left.keys().cloned().collect();
        let used: BTreeSet<_> = left.values().flatten().cloned().collect();
        left.retain(|name, imported| used.contains(name) && !imported.is_disjoint(&names));
        if left.len() == names.len() {
            break;
        }
    }
    assert!(left.is_empty(), "these are on a cycle: {:?}", left.keys());
}

#[test]
fn only_the_command_line_knows_clap() {
    for Source { module, text } in sources() {
        assert!(module[0] == "cli" || !text.contains("clap::"), "{module:?}");
    }
}
