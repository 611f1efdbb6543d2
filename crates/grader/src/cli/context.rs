//! What every command is given.

use std::env;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::root::{PROBLEMS, Root};
use puzzle_base::text::Inert;
use puzzle_course::snapshots::Store;
use puzzle_course::{Catalog, Registry};

/// Set by a wrapper such as `cargo xtask`, so that hints can name it.
const INVOKED_AS: &str = "GRADER_INVOKED_AS";
/// As much as the main thread has, so that a recursive solver behaves the same on both.
pub const WORKER_STACK_BYTES: usize = 8 << 20;

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct GlobalArgs {
    /// The folder with problems/ and expected/ [default: the nearest at or above this one]
    #[arg(long, global = true, value_name = "DIR")]
    root: Option<PathBuf>,
    /// How many cases or programs run at once [default: all cores]
    #[arg(long, short, global = true, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl GlobalArgs {
    /// The root, or else the folder that would become one. A command that needs a root says why
    /// there is none.
    pub fn home_of_declarations(&self) -> Option<Root> {
        if let Some(folder) = &self.root {
            return Root::to_be(folder).ok();
        }
        let here = current_folder().ok()?;
        Root::above(&here).or_else(|| Root::to_be(&here).ok())
    }
}

pub struct Context<'a> {
    pub registry: &'a Registry,
    global: GlobalArgs,
    invoked_as: String,
    root: OnceLock<Root>,
}

pub fn invoked_as() -> String {
    env::var(INVOKED_AS).unwrap_or_else(|_| executable_name())
}

pub fn executable_name() -> String {
    let path = PathBuf::from(env::args_os().next().unwrap_or_default());
    path.file_stem().and_then(|stem| stem.to_str()).unwrap_or("grader").to_owned()
}

impl<'a> Context<'a> {
    pub fn new(registry: &'a Registry, global: GlobalArgs, invoked_as: String) -> Self {
        Self { registry, global, invoked_as, root: OnceLock::new() }
    }

    pub fn root_flag(&self) -> Option<&Path> {
        self.global.root.as_deref()
    }

    /// Finds the root, and starts the workers that every job on a root uses.
    pub fn root(&self) -> Result<&Root> {
        self.start_workers()?;
        self.root_if_any()?.ok_or_else(|| {
            let remedy = format!("give --root, or make one with {}", self.command("init"));
            Diagnostic::new(format!("there is no {PROBLEMS}/ in this folder or above it; {remedy}"))
        })
    }

    pub fn catalog(&self) -> Result<Catalog<'_>> {
        Ok(Catalog::read(self.root()?, self.registry))
    }

    /// The root's cases and its snapshots.
    pub fn catalog_and_store(&self) -> Result<(Catalog<'_>, Store<'_>)> {
        let (root, registry) = (self.root()?, self.registry);
        Ok(rayon::join(|| Catalog::read(root, registry), || Store::scan(root)))
    }

    pub fn root_if_any(&self) -> Result<Option<&Root>> {
        let root = match self.root_flag() {
            Some(folder) => Some(Root::at(folder)?),
            None => Root::above(&current_folder()?),
        };
        Ok(root.map(|root| self.root.get_or_init(|| root)))
    }

    /// The root's folder, which need not be a root yet: without one, it is the current folder.
    pub fn root_or_new_one(&self) -> Result<PathBuf> {
        if let Some(folder) = self.root_flag() {
            return Ok(folder.to_owned());
        }
        let here = current_folder()?;
        Ok(match Root::above(&here) {
            Some(root) if root.path() != here => root.path().to_owned(),
            // Empty, so that messages name files from here.
            _ => PathBuf::new(),
        })
    }

    pub fn start_workers(&self) -> Result<()> {
        let jobs = self.global.jobs.or(std::thread::available_parallelism().ok());
        let jobs = jobs.map_or(1, NonZeroUsize::get);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).stack_size(WORKER_STACK_BYTES);
        pool.use_current_thread().build_global().map_err(|error| {
            Diagnostic::new(format!("cannot start {jobs} jobs: {error}; try a lower --jobs"))
        })
    }

    /// A command for the user to run next, on the same root.
    pub fn command(&self, words: &str) -> Inert {
        self.command_in(self.root_flag(), words)
    }

    pub fn command_in(&self, root: Option<&Path>, words: &str) -> Inert {
        let flag = root.map(|root| format!(" --root {}", shell_word(&root.to_string_lossy())));
        Inert::line(format_args!("`{}{} {words}`", self.invoked_as, flag.unwrap_or_default()))
    }
}

/// `text`, quoted if a shell would otherwise split or expand it.
pub fn shell_word(text: &str) -> String {
    shlex::try_quote(text).map_or_else(|_| text.to_owned(), String::from)
}

/// `words` as they would be typed.
pub fn shell_words(words: &[impl AsRef<str>]) -> String {
    words.iter().map(|word| shell_word(word.as_ref())).collect::<Vec<_>>().join(" ")
}

fn current_folder() -> Result<PathBuf> {
    env::current_dir().map_err(|error| Diagnostic::io("find", "the current folder", &error))
}
