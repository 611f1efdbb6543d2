//! A throwaway root to run the binary in.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const GRADER: &str = env!("CARGO_BIN_EXE_grader");

/// The only best route costs 9.
pub const FROG: &str = "4 4 10\n1 0 0 1\n1 1 0 1\n0 1 1 1\n0 0 1 1\n";
pub const FROG_ANSWER: &str = "[[0, 0], [1, 0], [1, 1], [2, 1], [2, 2], [2, 3], [1, 3], [0, 3]]\n";
/// The same maze with a wall gone: the best route costs 6.
pub const FROG_SHORTCUT: &str = "4 4 10\n1 0 0 1\n1 1 1 1\n0 1 1 1\n0 0 1 1\n";

pub struct TempRoot(TempDir);

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

impl TempRoot {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A root with these frog cases, all with snapshots.
    pub fn graded(ids: &[&str]) -> Self {
        let root = Self::empty();
        for id in ids {
            root.frog(id, FROG);
        }
        root.run("grade --accept").exits(0);
        root
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    #[track_caller]
    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    /// The files of a zip, by their names.
    pub fn unzipped(&self, relative: &str) -> BTreeMap<String, String> {
        let mut zip = zip::ZipArchive::new(fs::File::open(self.path(relative)).unwrap()).unwrap();
        let mut files = BTreeMap::new();
        for index in 0..zip.len() {
            let (mut file, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
            file.by_ref().take(1 << 20).read_to_end(&mut bytes).unwrap();
            let name = file.enclosed_name().unwrap().to_string_lossy().into_owned();
            files.insert(name, String::from_utf8_lossy(&bytes).into_owned());
        }
        files
    }

    pub fn has(&self, relative: &str) -> bool {
        self.path(relative).exists()
    }

    pub fn frog(&self, id: &str, input: &str) {
        self.frog_with(id, input, "");
    }

    pub fn frog_with(&self, id: &str, input: &str, more_keys: &str) {
        let text = format!("variant = 'frog'\ninput = '''\n{input}'''\n{more_keys}\n");
        self.write(&format!("problems/{id}.toml"), text);
    }

    pub fn snapshot(&self, id: &str, output: &str) {
        self.write(&format!("expected/{id}.snap"), format!("---\nsource: x\n---\n{output}"));
    }

    /// Any program, run in the root with nothing inherited that would change the grader's ways.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        for name in ["CI", "GRADER_INVOKED_AS", "GITHUB_WORKSPACE", "CLICOLOR_FORCE", "NO_COLOR"] {
            command.env_remove(name);
        }
        command.current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    /// `args` are split as a shell would split them.
    pub fn command(&self, args: &str) -> Command {
        let mut command = self.program(GRADER);
        command.args(shlex::split(args).unwrap());
        command
    }

    pub fn run(&self, args: &str) -> Run {
        Run::of(&mut self.command(args))
    }

    /// Runs a shell script, in which `$grader` is the binary.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Run {
        Run::of(self.program("sh").args(["-c", script]).env("grader", GRADER))
    }

    /// Makes the root a git repository, with all its files committed on `main`.
    #[cfg(unix)]
    pub fn commit(&self) {
        let git = "git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false";
        self.shell(&format!("git init -qb main && git add -A && {git} commit -qm base")).exits(0);
    }

    /// The commands that `--help` lists.
    pub fn commands(&self) -> Vec<String> {
        let help = self.run("--help").exits(0).stdout;
        let (_, listing) = help.split_once("Commands:\n").unwrap();
        let (listing, _) = listing.split_once("\n  help").unwrap();
        let mut commands = Vec::new();
        for line in listing.lines() {
            // A summary that wraps goes on further to the right.
            if !line.starts_with("   ") {
                commands.push(line.split_whitespace().next().unwrap().to_owned());
            }
        }
        assert!(commands.len() > 10, "{help}");
        commands
    }

    /// Each case of `grade --check`, as "id status" or "id change".
    pub fn statuses(&self, args: &str) -> Vec<String> {
        let report = self.run(&format!("grade --check --report json {args}")).json();
        let mut lines = Vec::new();
        for case in report["cases"].as_array().unwrap() {
            let status = case.get("change").unwrap_or(&case["status"]);
            lines.push(format!("{} {}", case["id"].as_str().unwrap(), status.as_str().unwrap()));
        }
        lines
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.transcript());
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.transcript().contains(words), "no {words:?} in:\n{}", self.transcript());
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|e| panic!("{e}: {}", self.transcript()))
    }

    pub fn transcript(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}
