//! How to get the tools of the known languages.

/// A tool, and what to do on Windows, on macOS and on Debian or Ubuntu.
const WAYS: [(&str, [&str; 3]); 8] = [
    ("gcc", [MINGW, XCODE, "run `sudo apt install gcc`"]),
    ("g++", [MINGW, XCODE, "run `sudo apt install g++`"]),
    ("javac", [TEMURIN, TEMURIN, "run `sudo apt install default-jdk`"]),
    ("py", [PYTHON; 3]),
    ("python3", [PYTHON, PYTHON, "run `sudo apt install python3`"]),
    ("node", [NODE, NODE, "run `sudo apt install nodejs`"]),
    ("fpc", [PASCAL, PASCAL, "run `sudo apt install fp-compiler`"]),
    ("rustc", ["install Rust from https://rustup.rs"; 3]),
];
const MINGW: &str =
    "install MinGW-w64 from https://winlibs.com, and add its `bin` folder to your PATH";
const XCODE: &str = "run `xcode-select --install`";
const TEMURIN: &str = "install a JDK from https://adoptium.net";
const PYTHON: &str = "install Python from https://www.python.org";
const NODE: &str = "install Node.js from https://nodejs.org";
const PASCAL: &str = "install Free Pascal from https://www.freepascal.org";

/// A sentence for this system. It is empty for a tool that we do not know.
pub fn how_to_install(tool: &str) -> String {
    let Some((_, [windows, macos, debian])) = WAYS.iter().find(|(known, _)| *known == tool) else {
        return String::new();
    };
    match std::env::consts::OS {
        "windows" => format!("To get it, {windows}. Then open a new terminal."),
        "macos" => format!("To get it, {macos}."),
        _ => format!("To get it on Debian or Ubuntu, {debian}."),
    }
}
