//! Where the system's libraries and a language's tools are installed.

use std::env;
use std::ffi::OsStr;
use std::fs::{self};
use std::path::{Path, PathBuf};

use puzzle_base::encoding::decode_lossy;
use puzzle_base::files::start_of;
use puzzle_base::paths::find_executable;

const SYSTEM_PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];
const SYSTEM_PLACES: [&str; 10] = [
    "/nix/store",
    "/gnu/store",
    "/snap",
    // Runtimes ask here for their own memory and stack, and for the number of cores.
    "/proc",
    "/sys/devices/system",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
    "/etc/ssl/openssl.cnf",
    "/etc/pki/tls/openssl.cnf",
    "/etc/pki/tls/openssl.d",
];
/// How the names begin of what runtimes read in `/etc`. The rest of it may hold secrets.
const SYSTEM_SETTINGS: [&str; 16] = [
    "R",
    "clang",
    "crypto-policies",
    "fpc",
    "java",
    "ld.so.",
    "ld-musl",
    "locale",
    "localtime",
    "mono",
    "nsswitch.conf",
    "os-release",
    "perl",
    "php",
    "python",
    "timezone",
];
/// Whole names, since their backups begin alike. Runtimes look up their user's name.
const USER_LISTS: [&str; 2] = ["/etc/passwd", "/etc/group"];

/// What software has below its prefix. Anything else there may be somebody's work.
const SOFTWARE_FOLDERS: [&str; 11] =
    ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share", "Cellar", "opt", "ssl"];
/// A folder with one of these is a toolchain and nothing else: a JDK, Go, conda, Kotlin.
const DISTRIBUTION_MARKS: [&str; 4] = ["release", "go.env", "conda-meta", "build.txt"];
/// Read by version managers and compilers, from the home folder.
const PERSONAL_SETTINGS: [&str; 6] =
    [".tool-versions", ".asdfrc", ".python-version", ".java-version", ".fpc.cfg", ".config/mise"];
/// How many links and wrapper scripts may lead to a tool.
const MAX_DEPTH: usize = 8;
const WRAPPER_BYTES: u64 = 16 << 10;

/// What any program may need.
pub fn system() -> Vec<PathBuf> {
    let mut places: Vec<_> = SYSTEM_PLACES.iter().chain(&USER_LISTS).map(PathBuf::from).collect();
    for prefix in SYSTEM_PREFIXES {
        places.extend(entries(prefix.as_ref(), |name| name != "opt" && is_software(name)));
    }
    for folder in ["/etc", "/usr/local/etc"] {
        places.extend(entries(folder.as_ref(), is_system_setting));
    }
    if let Some(folders) = env::var_os("LD_LIBRARY_PATH") {
        for folder in env::split_paths(&folders).filter(|folder| folder.is_absolute()) {
            places.extend(libraries(&folder));
        }
    }
    places
}

/// What `tool` may need. It is the teacher's, never a student's, so we may go by what it says.
pub fn of_tool(tool: &Path) -> Vec<PathBuf> {
    let mut places = Vec::new();
    follow(tool, MAX_DEPTH, &mut places);
    places
}

fn follow(tool: &Path, depth: usize, places: &mut Vec<PathBuf>) {
    let (Some(folder), Ok(real)) = (tool.parent(), tool.canonicalize()) else { return };
    if depth == 0 {
        return;
    }
    if let Some(prefix) = folder.parent() {
        places.extend(virtual_environment(prefix));
        // pyenv, asdf, jenv and their kin keep all their versions beside their shims.
        if folder.ends_with("shims") && !is_personal(prefix) {
            places.push(prefix.to_owned());
            places.extend(in_home(&PERSONAL_SETTINGS));
        }
    }
    // rustup's proxies are links to it, soft or hard.
    if real.with_file_name("rustup").is_file() && is_rust_tool(tool) {
        places.extend(env::var_os("RUSTUP_HOME").map(PathBuf::from));
        places.extend(in_home(&[".rustup"]));
    }
    if real.file_stem().is_some_and(|name| name == "fpc") {
        places.extend(in_home(&[".fpc.cfg"]));
    }
    places.extend(around(&real));
    for wrapped in named_by_wrapper(&real) {
        if !places.contains(&wrapped) {
            follow(&wrapped, depth - 1, places);
        }
    }
    places.push(real);
}

/// The rest of the installation that holds the file `real`.
fn around(real: &Path) -> Vec<PathBuf> {
    let Some(folder) = real.parent() else { return Vec::new() };
    let prefix = match folder.parent() {
        Some(prefix) if folder.ends_with("bin") || folder.ends_with("libexec") => prefix,
        _ => return vec![folder.join("lib")],
    };
    if SYSTEM_PREFIXES.iter().any(|system| prefix == Path::new(system)) {
        return Vec::new();
    }
    if is_personal(prefix) {
        // Its `bin` has the teacher's own programs, and its `share` the teacher's own data.
        return entries(prefix, |name| {
            name.starts_with("lib") && is_software(name) || name == "include"
        });
    }
    if DISTRIBUTION_MARKS.iter().any(|mark| prefix.join(mark).exists()) {
        return vec![prefix.to_owned()];
    }
    let mut places = entries(prefix, is_software);
    // Homebrew's packages need each other's libraries.
    if let Some(cellar) = prefix.ancestors().find(|folder| folder.ends_with("Cellar")) {
        places.extend([cellar.to_owned(), cellar.with_file_name("lib")]);
    }
    places
}

/// A Python environment at `prefix`, and the installation that it was made from.
fn virtual_environment(prefix: &Path) -> Vec<PathBuf> {
    let file = prefix.join("pyvenv.cfg");
    let Ok(settings) = fs::read_to_string(&file) else { return Vec::new() };
    let mut places = entries(prefix, is_software);
    places.push(file);
    for line in settings.lines() {
        if let Some((key, folder)) = line.split_once('=')
            && key.trim() == "home"
        {
            places.extend(around(&Path::new(folder.trim()).join("python3")));
        }
    }
    places
}

/// The programs that a script names by their full paths, its interpreter among them.
fn named_by_wrapper(script: &Path) -> Vec<PathBuf> {
    let start = start_of(script, WRAPPER_BYTES);
    let start = decode_lossy(&start);
    let Some(text) = start.strip_prefix("#!") else { return Vec::new() };
    // Between quotes, a path may hold spaces.
    let quoted = text.split(['"', '\'']);
    let mut programs = Vec::new();
    for word in text.split_whitespace().chain(quoted) {
        if word.starts_with('/') {
            programs.extend(find_executable(word));
        }
    }
    programs
}

/// All of a `lib`, but only the libraries in a folder that may have other uses.
fn libraries(folder: &Path) -> Vec<PathBuf> {
    if folder.iter().any(|name| name == "lib" || name == "lib64") {
        return vec![folder.to_owned()];
    }
    entries(folder, |name| name.ends_with(".so") || name.contains(".so."))
}

fn entries(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let mut found = Vec::new();
    let Ok(entries) = folder.read_dir() else { return found };
    for entry in entries.flatten() {
        if entry.file_name().to_str().is_some_and(&is_wanted) {
            found.push(entry.path());
        }
    }
    found
}

fn is_software(name: &str) -> bool {
    // A compiler's target, as in `x86_64-conda-linux-gnu`.
    SOFTWARE_FOLDERS.contains(&name) || name.starts_with(&format!("{}-", env::consts::ARCH))
}

fn is_system_setting(name: &str) -> bool {
    SYSTEM_SETTINGS.iter().any(|opening| name.starts_with(opening))
}

fn is_rust_tool(tool: &Path) -> bool {
    [Some(OsStr::new("rustc")), Some(OsStr::new("cargo"))].contains(&tool.file_name())
}

fn is_personal(prefix: &Path) -> bool {
    in_home(&["", ".local"]).iter().any(|own| own.canonicalize().is_ok_and(|own| own == prefix))
}

fn in_home(names: &[&str]) -> Vec<PathBuf> {
    match env::home_dir() {
        Some(home) => names.iter().map(|name| home.join(name)).collect(),
        None => Vec::new(),
    }
}
