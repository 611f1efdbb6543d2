//! What a tool made among a student's files.

use std::path::Path;

use walkdir::DirEntry;

const TOOL_FOLDERS: [&str; 7] =
    ["__pycache__", "CMakeFiles", "_deps", "node_modules", "site-packages", "__history", "htmlcov"];
/// venv and conda may be set up in the project's own folder, so only these are theirs.
const ENVIRONMENT_FOLDERS: [&str; 8] =
    ["bin", "conda-meta", "include", "lib", "lib64", "Lib", "Scripts", "share"];
const ENVIRONMENT_MARKS: [&str; 2] = ["pyvenv.cfg", "conda-meta"];
/// javadoc and Doxygen leave scripts beside these.
const MANUAL_MARKS: [&str; 4] = ["element-list", "package-list", "index-all.html", "doxygen.css"];

pub fn is_tool_made(entry: &DirEntry) -> bool {
    let path = entry.path();
    let Some(parent) = path.parent().filter(|_| entry.depth() > 0) else { return false };
    if !entry.file_type().is_dir() {
        return path.extension().is_some_and(|extension| extension == "js")
            && path.ancestors().skip(1).take(entry.depth()).any(|up| holds_any(up, &MANUAL_MARKS));
    }
    let is_called = |names: &[&str]| names.iter().any(|name| path.ends_with(name));
    is_called(&TOOL_FOLDERS)
        || (is_called(&ENVIRONMENT_FOLDERS) && holds_any(parent, &ENVIRONMENT_MARKS))
        // cargo's.
        || (is_called(&["target"]) && holds_any(path, &["CACHEDIR.TAG", ".rustc_info.json"]))
}

fn holds_any(folder: &Path, names: &[&str]) -> bool {
    names.iter().any(|name| folder.join(name).exists())
}
