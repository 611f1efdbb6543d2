//! Turns each line of a benchmark's scenarios into a case. `arena.map.scen` gives `arena/1.toml`,
//! `arena/2.toml` and so on, which share `arena.map`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::paths::{has_extension, slashed};
use puzzle_core::host::{ListedCase, Options, Puzzle, ScenarioFormat};
use puzzle_course::{Draft, Setup};

use super::maps::{self, Maps, StoredMap};
use super::source::Source;
use super::{Imported, case_files};

pub struct Scenarios {
    format: ScenarioFormat,
    source: Source,
    files: Vec<PathBuf>,
}

impl Scenarios {
    /// `None` if the variant has no scenarios, or `path` is a folder or a zip with none.
    pub fn find(setup: &Setup, path: &Path) -> Result<Option<Self>> {
        let Some(format) = setup.variant.info().scenarios else { return Ok(None) };
        if path.is_file() && !has_extension(path, "zip") {
            let files = path.file_name().map(PathBuf::from).into_iter().collect();
            return Ok(Some(Self { format, source: Source::beside(path), files }));
        }
        let source = Source::open(path)?;
        let mut files = source.files()?;
        files.retain(|file| has_extension(file, format.extension));
        Ok((!files.is_empty()).then_some(Self { format, source, files }))
    }

    /// Into the folder `set`, with the maps in `maps` or else with the scenarios. Never overwrites.
    pub fn import(&self, setup: &Setup, maps: Option<&Path>, set: &Path) -> Result<Imported> {
        let elsewhere = maps.map(Source::open).transpose()?;
        let maps = Maps::new(elsewhere.as_ref().unwrap_or(&self.source))?;
        let imported = Imported { files: self.files.len(), ..Default::default() };
        let mut import = Import { setup, set, maps, imported };
        for file in &self.files {
            let shown = self.source.shown(file);
            let result = self.read(file).and_then(|cases| import.scenario(file, &shown, &cases));
            match result {
                Ok(()) => {}
                Err(error) if error.location.is_some() => import.imported.errors.push(error),
                Err(error) => {
                    let message = format!("{shown} is not imported: {}", error.headline());
                    import.imported.errors.push(Diagnostic::new(message));
                }
            }
        }
        Ok(import.imported)
    }

    fn read(&self, file: &Path) -> Result<Vec<ListedCase>> {
        if file.to_str().is_none() {
            return Err(Diagnostic::new("its name is not UTF-8"));
        }
        let bytes = self.source.read(file)?;
        let cases = (self.format.read)(&mut puzzle_core::Source::from_bytes(&bytes))
            .map_err(|fault| Diagnostic::of_refusal(self.source.shown(file), &fault))?;
        if cases.is_empty() {
            return Err(Diagnostic::new("it lists no case"));
        }
        Ok(cases)
    }
}

struct Import<'a> {
    setup: &'a Setup<'a>,
    set: &'a Path,
    maps: Maps<'a>,
    imported: Imported,
}

impl Import<'_> {
    /// All its cases, or none.
    fn scenario(&mut self, file: &Path, shown: &str, cases: &[ListedCase]) -> Result<()> {
        let folder = folder_of_cases(file, &cases[0]);
        let mut input_files = BTreeMap::new();
        let mut texts = Vec::new();
        for case in cases {
            if !input_files.contains_key(&case.input_path) {
                input_files.insert(&case.input_path, self.use_map(case, &folder, shown)?);
            }
            let draft = Draft {
                variant: Some(self.setup.name()),
                input_file: Some(&input_files[&case.input_path]),
                answer: Some(&case.answer),
                options: self.options_of(case),
                ..Draft::default()
            };
            texts.push(draft.to_toml()?);
        }
        let mut planned = Vec::new();
        for (number, text) in (1..).zip(&texts) {
            planned.push((self.set.join(&folder).join(format!("{number}.toml")), text.as_bytes()));
        }
        case_files::create_all(&planned)?;
        self.imported.cases += cases.len();
        Ok(())
    }

    /// Stores the map, and tries the `first` case that names it. Gives its path from `folder`.
    fn use_map(&mut self, first: &ListedCase, folder: &Path, shown: &str) -> Result<String> {
        let beside = folder.parent().unwrap_or(folder);
        let map = self.maps.store(&first.input_path, self.set, beside)?;
        let setup =
            Setup::new(self.setup.variant, self.options_of(first)).map_err(Diagnostic::new)?;
        match setup.parse_bytes(&map.bytes) {
            Ok(puzzle) => self.compare_quantities(first, &puzzle, &map, shown),
            // As with any input that is refused, grading reports it for each case.
            Err(refusal) => {
                self.imported.warnings.push(Diagnostic::of_refusal(&map.shown, &refusal))
            }
        }
        Ok(path_from(folder, &map.path))
    }

    fn compare_quantities(
        &mut self,
        case: &ListedCase,
        puzzle: &Puzzle,
        map: &StoredMap,
        shown: &str,
    ) {
        let bounds = &self.setup.variant.info().bounds;
        for found in puzzle.quantities() {
            if let Some(said) = case.quantities.iter().find(|said| said.name == found.name)
                && said.value != found.value
                && let Some(bound) = bounds.iter().find(|bound| bound.name == found.name)
            {
                let message = format!(
                    "{shown} says that {} is {}, but in {} it is {}; is that another map of the \
                     same name?",
                    bound.help, said.value, map.shown, found.value
                );
                return self.imported.warnings.push(Diagnostic::new(message));
            }
        }
    }

    /// The scenario's own win over those that the user has given.
    fn options_of(&self, case: &ListedCase) -> Options {
        let mut options = self.setup.options.clone();
        options.extend(case.options.clone());
        options
    }
}

/// From the set's folder: the scenario's path, without its extension and then without its map's.
fn folder_of_cases(scenario: &Path, first: &ListedCase) -> PathBuf {
    let folder = scenario.with_extension("");
    let map = Path::new(maps::file_name(&first.input_path));
    if folder.extension() == map.extension() { folder.with_extension("") } else { folder }
}

/// The way from `folder` to `file`, which are both given from the same place.
fn path_from(folder: &Path, file: &Path) -> String {
    let shared = folder.iter().zip(file).take_while(|(one, other)| one == other).count();
    let down: PathBuf = file.iter().skip(shared).collect();
    "../".repeat(folder.iter().count() - shared) + &slashed(&down)
}
