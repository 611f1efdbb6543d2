//! Puts off a build that is known to work until a run needs it, and then unpacks it if it can.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use puzzle_base::files::start_of;
use puzzle_runner::BadEnding;

use super::key::{Key, KeyMaker};
use super::store::Cache;
use super::stored_build::StoredBuild;
use crate::build::Builder;
use crate::command::path_named_by;
use crate::copy::is_small_data;
use crate::failure::{BuildFailure, Built};
use crate::program::Program;
use crate::submission::Recipe;

/// Programs that stand in for whichever tool their settings choose.
const PROXIES: [&str; 5] = ["rustup", "ccache", "mise", "volta-shim", "snap"];

pub struct BuildCache {
    pub store: Cache,
    /// Of all that the submissions have in common: our version, the settings, the sandbox.
    setting: Key,
    tools: Mutex<HashMap<PathBuf, Key>>,
}

/// What is known of a program without building it: its time factor, and whether it lacks a `return`.
type Summary = (f64, bool);

impl BuildCache {
    pub fn new(store: Cache, setting: Key) -> Self {
        Self { store, setting, tools: Mutex::default() }
    }

    pub(crate) fn build(&self, builder: &Builder, recipe: &Recipe) -> Built<Program> {
        // What cannot be read has no key. If that matters, the build will say so.
        let Ok(key) = self.key(builder, recipe) else {
            return builder.follow(recipe, &builder.new_folder()?);
        };
        let mut program = match self.store.get::<Built<Summary>>(key) {
            Some(known) => {
                let mut stand_in = Program::new(Vec::new());
                (stand_in.time_factor, stand_in.lacks_return) = known.value?;
                stand_in.is_put_off = true;
                stand_in
            }
            None => self.build_and_keep(builder, recipe, key)?,
        };
        program.key = Some(key);
        Ok(program)
    }

    pub(crate) fn build_late(
        &self,
        builder: &Builder,
        recipe: &Recipe,
        key: Key,
    ) -> Built<Program> {
        if let Some(entry) = self.store.get::<StoredBuild>(folder_key(key))
            && let Some(program) = entry.value.unpack(&entry.bytes, &builder.new_folder()?)
        {
            return Ok(program);
        }
        self.build_and_keep(builder, recipe, key)
    }

    fn build_and_keep(&self, builder: &Builder, recipe: &Recipe, key: Key) -> Built<Program> {
        let folder = builder.new_folder()?;
        let built = builder.follow(recipe, &folder);
        match &built {
            Ok(_) if matches!(recipe, Recipe::Command(_) | Recipe::Executable { .. }) => {}
            Ok(program) => {
                if let Some((stored, bytes)) = StoredBuild::pack(&folder, program) {
                    self.store.put(folder_key(key), &stored, &bytes);
                }
                let summary = (program.time_factor, program.lacks_return);
                self.store.put(key, &Built::<Summary>::Ok(summary), &[]);
            }
            // A limit, or a compiler that was killed, may be the doing of a busy machine.
            Err(failure @ BuildFailure::Command { ending: BadEnding::Exited(_), .. }) => {
                self.store.put(key, &Built::<Summary>::Err(failure.clone()), &[]);
            }
            Err(_) => {}
        }
        built
    }

    fn key(&self, builder: &Builder, recipe: &Recipe) -> io::Result<Key> {
        let mut key = KeyMaker::new("build");
        key.key(self.setting);
        if !matches!(recipe, Recipe::Command(_)) {
            for tool in builder.tools(recipe) {
                key.key(self.identify(builder, tool)?);
            }
        }
        match recipe {
            Recipe::Command(words) => {
                for word in words {
                    key.name(word.as_ref());
                    if let Some(path) = path_named_by(word).filter(|path| path.exists()) {
                        key.contents(&path)?;
                    }
                }
            }
            Recipe::Executable { path, home } => {
                key.bytes(b"executable").contents(path)?;
                if home != path {
                    key.contents(home)?;
                }
            }
            Recipe::Scripts { folder, .. } => {
                key.bytes(b"scripts").contents(folder)?;
            }
            Recipe::Sources { project, data, .. } => {
                key.value(&(project.sources.len(), &project.main_class, project.is_optimised))?;
                for source in &project.sources {
                    key.name(&source.path).bytes(source.text.as_bytes());
                }
                for file in data.iter().filter(|file| is_small_data(&file.from)) {
                    key.name(&file.to).contents(&file.from)?;
                }
            }
        }
        Ok(key.finish())
    }

    /// By its contents, which identical machines share. Each tool is looked at once.
    fn identify(&self, builder: &Builder, tool: PathBuf) -> io::Result<Key> {
        let mut tools = self.tools.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&known) = tools.get(&tool) {
            return Ok(known);
        }
        let mut key = KeyMaker::new("tool");
        key.name(tool.file_name().unwrap_or_default().as_ref()).contents(&tool)?;
        if may_be_shim(&tool)? {
            key.value(&builder.context.version(&tool).ok())?;
        }
        tools.insert(tool, key.finish());
        Ok(key.finish())
    }
}

fn folder_key(build: Key) -> Key {
    KeyMaker::new("build folder").key(build).finish()
}

fn may_be_shim(tool: &Path) -> io::Result<bool> {
    let real = tool.canonicalize()?;
    Ok(start_of(&real, 2) == b"#!"
        || PROXIES.iter().any(|proxy| real.ends_with(proxy))
        || real.with_file_name("rustup").is_file() && !real.starts_with("/usr/bin")
        // On macOS, `/usr/bin/cc` and its kin ask Xcode which tool to start.
        || cfg!(target_os = "macos"))
}
