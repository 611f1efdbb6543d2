//! The languages of one course: ours, as its `grader.toml` adjusts them, and its own.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use puzzle_base::diagnostic::Result;
use puzzle_base::encoding::decode_lossy;
use puzzle_base::files::start_of;
use puzzle_base::quantity::Factor;
use puzzle_base::toml_file::TomlFile;
use puzzle_core::host;
use toml::Spanned;

use super::c::Dialect;
use super::c_source::{HEADER_EXTENSIONS, is_header};
use super::custom::{Custom, Template};
use super::java::Java;
use super::javascript::JavaScript;
use super::language::{Start, Toolchain};
use super::pascal::Pascal;
use super::python::Python;
use super::rust::Rust;
use crate::settings::{LanguageKeys, Settings};

pub struct Language {
    /// What people call it.
    pub name: String,
    /// What `grader.toml` calls it.
    key: String,
    /// In lower case, without the dot.
    extensions: Vec<String>,
    pub toolchain: Box<dyn Toolchain>,
    pub flags: Vec<String>,
    pub time_factor: f64,
}

/// A course's own come first, so that they can take over an extension.
pub struct Languages(Vec<Arc<Language>>);

fn built_in() -> Vec<Language> {
    let cpp = [&["cpp", "cc", "cxx", "c++"][..], &HEADER_EXTENSIONS].concat();
    vec![
        Language::new("c", "C", &["c"], Dialect::C),
        Language::new("cpp", "C++", &cpp, Dialect::Cpp),
        Language::new("rust", "Rust", &["rs"], Rust),
        Language::new("java", "Java", &["java"], Java),
        Language::new("python", "Python", &["py", "py3", "pyw"], Python),
        Language::new("pascal", "Pascal", &["pas", "pp", "lpr", "dpr"], Pascal),
        Language::new("javascript", "JavaScript", &["js", "mjs", "cjs"], JavaScript),
    ]
}

static BUILT_IN: LazyLock<Languages> =
    LazyLock::new(|| Languages(built_in().into_iter().map(Arc::new).collect()));

/// Extensions of languages that a student may have used, and that a course may not have set up.
const OTHER_LANGUAGES: &str = "ada adb bas clj cr cs d dart erl ex exs f f90 f95 fs go groovy hs jl \
    kt kts lisp lua m ml nim php pl r rb rkt scala scm swift tcl ts v vb zig";

/// Whether a file is source in one of our own languages, and no mere header.
pub fn is_known_source(file: &Path) -> bool {
    BUILT_IN.of(file).is_some() && !is_header(file)
}

pub fn is_in_another_language(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    // Compilers write `main.o.d`, to list what an object depends on.
    let is_of_a_compiler = extension == "d" && file.with_extension("").extension().is_some();
    !is_of_a_compiler && OTHER_LANGUAGES.split(' ').any(|it| extension.eq_ignore_ascii_case(it))
}

/// `None` if it is in none of our own languages.
pub fn starts_a_program(file: &Path) -> Option<bool> {
    let language = BUILT_IN.of(file)?;
    let start = start_of(file, 1 << 20);
    Some(language.toolchain.outline(file, &decode_lossy(&start)).start == Start::Yes)
}

impl Language {
    fn new(
        key: &str,
        name: &str,
        extensions: &[&str],
        toolchain: impl Toolchain + 'static,
    ) -> Self {
        Self {
            name: name.to_owned(),
            key: key.to_owned(),
            extensions: extensions
                .iter()
                .map(|e| e.trim_start_matches('.').to_lowercase())
                .collect(),
            toolchain: Box::new(toolchain),
            flags: Vec::new(),
            time_factor: 1.0,
        }
    }

    /// Whether files of the two can be parts of one program.
    pub(crate) fn links_with(&self, other: &Self) -> bool {
        self.key == other.key || (self.is_c_or_cpp() && other.is_c_or_cpp())
    }

    fn is_called(&self, name: &str) -> bool {
        self.key.eq_ignore_ascii_case(name) || self.name.eq_ignore_ascii_case(name)
    }

    pub(crate) fn is_c_or_cpp(&self) -> bool {
        self.key == "c" || self.key == "cpp"
    }

    pub(crate) fn is_python(&self) -> bool {
        self.key == "python"
    }

    fn adjust(&mut self, keys: &LanguageKeys, file: &TomlFile) -> Result<()> {
        let of_a_new_one = [
            ("extensions", keys.extensions.as_ref().map(Spanned::span)),
            ("build", keys.build.as_ref().map(Spanned::span)),
            ("run", keys.run.as_ref().map(Spanned::span)),
        ];
        for (key, span) in of_a_new_one {
            if let Some(span) = span {
                let message = format!(
                    "{} is built in, and takes no `{key}`; to run it your own way, add a language \
                     with another name and the same extensions",
                    self.name
                );
                return Err(file.error(span, message));
            }
        }
        if let Some(flags) = &keys.flags {
            self.flags = flags.get_ref().clone();
        }
        self.time_factor = keys.time_factor.map_or(1.0, Factor::get);
        Ok(())
    }

    fn custom(name: &Spanned<String>, keys: &LanguageKeys, file: &TomlFile) -> Result<Self> {
        let (Some(extensions), Some(run)) = (&keys.extensions, &keys.run) else {
            let known = built_in();
            let known: Vec<_> = known.iter().map(|language| language.key.as_str()).collect();
            let unknown = host::unknown("language", name.get_ref(), &known);
            let message = format!("{unknown} (a new one needs `extensions` and `run`)");
            return Err(file.error(name.span(), message));
        };
        if let Some(flags) = &keys.flags {
            let message = "`flags` are for a known language; put them in `build` or `run`";
            return Err(file.error(flags.span(), message));
        }
        let list: Vec<_> = extensions.get_ref().iter().map(String::as_str).collect();
        if list.is_empty() || !list.iter().all(|extension| is_extension(extension)) {
            let message = r#"expected a list of extensions, such as ["pl"]"#;
            return Err(file.error(extensions.span(), message));
        }
        let custom = Custom {
            name: name.get_ref().clone(),
            build: keys.build.as_ref().map(|build| Template::read(build, file)).transpose()?,
            run: Template::read(run, file)?,
        };
        let time_factor = keys.time_factor.map_or(1.0, Factor::get);
        Ok(Self { time_factor, ..Self::new(name.get_ref(), name.get_ref(), &list, custom) })
    }
}

fn is_extension(text: &str) -> bool {
    let bare = text.strip_prefix('.').unwrap_or(text);
    !bare.is_empty() && !bare.contains(['.', '*', '/', ' '])
}

impl Languages {
    /// The names of every language's installed programs.
    pub(crate) fn tools(&self) -> Vec<&str> {
        self.0.iter().flat_map(|language| language.toolchain.tools()).collect()
    }

    /// Of those whose time limits are not the cases' own.
    pub fn time_factors(&self) -> impl Iterator<Item = (&str, f64)> {
        self.0.iter().map(|it| (it.name.as_str(), it.time_factor)).filter(|&(_, it)| it != 1.0)
    }

    pub fn new(Settings { keys, file }: &Settings) -> Result<Self> {
        let (mut known, mut own) = (built_in(), Vec::<Language>::new());
        for (name, keys) in &keys.languages {
            if let Some(language) = known.iter_mut().find(|known| known.is_called(name.get_ref())) {
                language.adjust(keys, file)?;
                continue;
            }
            let new = Language::custom(name, keys, file)?;
            for earlier in &own {
                if let Some(shared) = new.extensions.iter().find(|e| earlier.extensions.contains(e))
                {
                    let message = format!("`.{shared}` is an extension of `{}` too", earlier.name);
                    return Err(file.error(name.span(), message));
                }
            }
            own.push(new);
        }
        own.extend(known);
        Ok(Self(own.into_iter().map(Arc::new).collect()))
    }

    pub fn of(&self, file: &Path) -> Option<&Arc<Language>> {
        let extension = match file.extension()?.to_str()? {
            // The one extension whose letter case matters.
            "C" => "cpp".to_owned(),
            other => other.to_lowercase(),
        };
        self.0.iter().find(|language| language.extensions.contains(&extension))
    }
}
