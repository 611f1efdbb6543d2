//! `PROGRAM`: whose program `judge` and `stress` run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, io};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::quantity::Seconds;
use puzzle_base::root::Root;
use puzzle_course::Marking;
use puzzle_course::answer::Comparison;
use puzzle_judge::Mode;
use puzzle_runner::{Kernel, NamedFiles, Runner};
use puzzle_submissions::{
    BuildCache, Builder, Cache, Confinement, HandIn, Key, KeyMaker, Languages, Layout, Rewrite,
    SETTINGS_FILE, Sandbox, Settings, Submission, read_submission,
};

use super::comparison::ComparisonArgs;
use super::sandbox::SandboxArgs;
use crate::cli::terminal::output;
use crate::cli::terminal::progress::in_parallel;

#[derive(clap::Args)]
#[command(next_help_heading = "Program")]
pub struct ProgramArgs {
    /// A source file, an executable, or a folder or archive with one student's work
    #[arg(long, value_name = "PATH", group = "program")]
    pub submission: Option<PathBuf>,
    /// A command and its arguments
    #[arg(last = true, value_name = "COMMAND", group = "program")]
    pub command: Vec<OsString>,
    /// Hide the input, and answer the program's commands, as the mms simulator does
    #[arg(long, conflicts_with_all = ["exact", "ignore_extra_text"])]
    interactive: bool,
    #[command(flatten)]
    pub build: BuildArgs,
}

/// How programs are found, built, confined and compared, whoever they are from.
#[derive(clap::Args)]
#[command(next_help_heading = "Program")]
pub struct BuildArgs {
    /// The file in which each submission's program starts [default: as the set says, else each is tried]
    #[arg(long, value_name = "NAME")]
    entry: Option<String>,
    /// Seconds that building one program may take [default: 30]
    #[arg(long, value_name = "SECONDS")]
    build_time_limit: Option<Seconds>,
    #[command(flatten)]
    comparison: ComparisonArgs,
    #[command(flatten)]
    sandbox: SandboxArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Program")]
pub struct LayoutArgs {
    /// How the class's entries are named: canvas, moodle, blackboard, gradescope or plain
    #[arg(long, value_name = "LAYOUT", requires = "class")]
    pub layout: Option<Layout>,
}

pub fn start_runner() -> Result<Runner> {
    Runner::start().map_err(|error| Diagnostic::io("run", "programs", &error))
}

impl BuildArgs {
    /// The user's own needs no sandbox.
    pub fn for_own_program(entry: Option<String>) -> Self {
        let comparison = ComparisonArgs::default();
        Self { entry, build_time_limit: None, comparison, sandbox: SandboxArgs::OFF }
    }

    fn build_time_limit(&self) -> Duration {
        self.build_time_limit.map_or(Duration::from_secs(30), Seconds::duration)
    }

    pub fn setup<'a>(
        &'a self,
        runner: &'a Runner,
        root: Option<&'a Root>,
        marking: Marking,
    ) -> Result<BuildSetup<'a>> {
        let settings = Settings::read(root)?;
        Ok(BuildSetup {
            args: self,
            runner,
            root,
            languages: Languages::new(&settings)?,
            settings,
            marking,
        })
    }
}

/// The flags, the `[marking]` and the `grader.toml` by which one command finds and builds its programs.
pub struct BuildSetup<'a> {
    args: &'a BuildArgs,
    pub marking: Marking,
    runner: &'a Runner,
    root: Option<&'a Root>,
    settings: Settings,
    languages: Languages,
}

impl<'a> BuildSetup<'a> {
    pub fn comparison(&self) -> Comparison {
        self.args.comparison.comparison(&self.marking)
    }

    fn files(&self) -> NamedFiles {
        let Marking { input_name, output_name, .. } = self.marking.clone();
        NamedFiles { input: input_name.map(|it| it.0), output: output_name.map(|it| it.0) }
    }

    /// Where downloads are unpacked. The runner deletes it, even if the grader is killed.
    pub fn staging(&self) -> PathBuf {
        self.runner.scratch().join("handed-in")
    }

    pub fn find_programs(&self, hand_ins: &[HandIn]) -> Vec<Submission> {
        let (languages, entry) =
            (&self.languages, self.args.entry.as_deref().or(self.marking.entry.as_deref()));
        in_parallel("reading", hand_ins, |_, hand_in| Submission::of(hand_in, languages, entry))
    }

    /// Builds the likeliest program of each of `submissions`, and gives the builder for the rest.
    /// `places` are where they came from, which no program may read.
    pub fn build(
        &self,
        places: &[&Path],
        cache: Option<&Path>,
        submissions: &[Submission],
    ) -> Result<(Builder<'a>, Confinement)> {
        let Self { args, runner, root, ref settings, ref languages, .. } = *self;
        let store = cache.map(Cache::open);
        let (mode, sandbox) =
            args.sandbox.sandbox(runner, root, settings, places, cache, submissions.len())?;
        let gaps = sandbox.as_ref().map_or_else(|| Kernel::BARE.gaps(), Sandbox::gaps);

        let mut cache = None;
        if let Some((store, root)) = store.zip(root) {
            let readable = [args.sandbox.allow_read(), &settings.readable_paths(root)?].concat();
            let setting = self.setting(root, sandbox.as_ref(), &readable);
            let setting =
                setting.map_err(|error| Diagnostic::io("use the cache", store.folder(), &error))?;
            cache = Some(BuildCache::new(store, setting));
        }
        let mut builder = Builder::new(runner, languages, sandbox, args.build_time_limit(), cache);
        builder.files = self.files();
        builder.expect(submissions);
        in_parallel("building", submissions, |_, one| builder.build(&one.candidates[0]));
        Ok((builder, Confinement { mode, gaps }))
    }

    /// The key of what every build and run depends on.
    fn setting(
        &self,
        root: &Root,
        sandbox: Option<&Sandbox>,
        readable: &[PathBuf],
    ) -> io::Result<Key> {
        let mut key = KeyMaker::new("setting");
        // Unlike a version number, this also tells development builds apart.
        key.contents(&env::current_exe()?)?;
        // It has the languages' flags, time factors and commands.
        let settings = root.join(SETTINGS_FILE);
        if settings.exists() {
            key.contents(&settings)?;
        }
        key.value(&self.args.build_time_limit())?.value(&env::var_os("LD_LIBRARY_PATH"))?;
        key.value(&sandbox.map(Sandbox::gaps))?.value(&self.files())?;
        for path in readable.iter().filter(|path| path.exists()) {
            key.contents(path)?;
        }
        Ok(key.finish())
    }
}

impl ProgramArgs {
    pub fn mode(&self) -> Mode {
        if self.interactive { Mode::Interactive } else { Mode::WholeInput }
    }

    /// What `--submission` names, or else the user's own command and what was rewritten in it.
    pub fn submission(&self, setup: &BuildSetup) -> Result<(Submission, Vec<Rewrite>)> {
        let Some(path) = &self.submission else { return Submission::of_command(&self.command) };
        let hand_in = read_submission(path, &setup.staging())?;
        Ok((setup.find_programs(&[hand_in]).remove(0), Vec::new()))
    }
}

/// For a command that failed as if it had been started wrongly.
pub fn warn_of_rewrites(rewrites: &[Rewrite]) {
    if rewrites.is_empty() {
        return;
    }
    let mut listing = String::new();
    for Rewrite { typed, passed } in rewrites {
        listing += &format!("    `{}` became `{}`\n", typed.display(), passed.display());
    }
    let warning = "the command runs in an empty folder, so words that name a file here were \
                   rewritten as paths. To keep a word as it is, put the command in `sh -c '...'`, \
                   with its paths in full";
    output::warn(&Diagnostic::new(warning).with_listing(&listing));
}
