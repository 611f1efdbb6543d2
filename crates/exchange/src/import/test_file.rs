//! What a file's path says about it: whether it is an input or an answer, and of which test.
//!
//! Every judge's layout has a *marker* somewhere, a word such as `in` or `output`. With a star for
//! the marker, an input and its answer have the same path, which is their *key*:
//!
//! ```text
//! frog.in.1          frog.out.1           frog.*.1
//! input/input00.txt  output/output00.txt  */*00.txt
//! ```

use std::ops::Range;
use std::path::PathBuf;

use puzzle_base::paths::{has_extension, slashed};

const INPUT_WORDS: [&str; 4] = ["in", "inp", "input", "inputs"];
/// Of two answers to one input, the one whose word comes first here is taken.
const ANSWER_WORDS: [&str; 9] =
    ["ans", "out", "answer", "answers", "expected", "output", "outputs", "a", "sol"];
/// These mean an answer only after a dot.
const ONLY_EXTENSIONS: [&str; 2] = ["a", "sol"];

/// What lies beside tests and is none, though it may quote one.
const OTHER_NAMES: &str =
    "changelog copying licence license makefile notes problem readme statement";
const OTHER_EXTENSIONS: &str = "bak bat c cc cfg class conf cpp css desc doc docx exe gif go h hint \
    hpp htm html ini jar java jpeg jpg js json kt md orig pas pdf png properties py rs rst sh snap \
    svg tex toml xml yaml yml zip";

pub const KEYS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Input,
    Answer,
}

/// How far a file's role can be trusted, from the most to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// `1.in`, `frog.in.1`
    Extension,
    /// `input1.txt`, `in/x.txt`, `01`
    Layout,
    /// `walled-in.txt`, `apec2010.maz`
    Guess,
}

pub struct TestFile {
    pub path: PathBuf,
    pub role: Role,
    pub evidence: Evidence,
    /// Each folder's name ends with its `/`.
    folder: Marked,
    name: Marked,
}

/// A text, and the place of its marker if it has one.
struct Marked {
    text: String,
    marker: Option<Range<usize>>,
}

impl TestFile {
    /// `None` for a statement, a program or the like.
    pub fn new(path: PathBuf) -> Option<Self> {
        let whole = slashed(&path);
        let (folder, name) = whole.split_at(whole.rfind('/').map_or(0, |slash| slash + 1));
        let extension = marker_as_extension(name);
        if extension.is_none() && is_no_test(name) {
            return None;
        }
        let (role, evidence) = match &extension {
            Some((_, role)) => (*role, Evidence::Extension),
            None => role_by_words(folder, name),
        };
        let marker = extension.map(|(place, _)| place).or_else(|| last_marker_for(role, name));
        Some(Self {
            path,
            role,
            evidence,
            folder: Marked { text: folder.to_owned(), marker: last_marker_for(role, folder) },
            name: Marked { text: name.to_owned(), marker },
        })
    }

    /// The same file as an input, for one whose marker was only a part of its name.
    pub fn into_unmarked_input(mut self) -> Self {
        (self.folder.marker, self.name.marker) = (None, None);
        Self { role: Role::Input, ..self }
    }

    /// From the likeliest to the loosest. An input and an answer that share any belong together.
    pub fn keys(&self) -> [String; KEYS] {
        let (folder, name) = (&self.folder.text, &self.name.text);
        let (starred_folder, starred_name) = (self.folder.starred(), self.name.starred());
        let beside = format!("{folder}{starred_name}");
        // An answer may be called after its input, as `01.a` and `maze.txt.out` are.
        let [after_name, after_stem] = match self.role {
            Role::Input => [name, stem(name)].map(|base| format!("{folder}{base}.*")),
            Role::Answer => [beside.clone(), beside.clone()],
        };
        [
            beside,
            format!("{starred_folder}{starred_name}"),
            format!("{starred_folder}{name}"),
            after_name,
            after_stem,
            self.bare_key(),
        ]
    }

    /// Without markers and file type, for halves of two layouts, such as `1.in` and `out/1.txt`.
    fn bare_key(&self) -> String {
        let path = format!("{}{}", self.folder.starred(), stem(&self.name.starred()));
        let mut parts = Vec::new();
        for part in path.replace('*', "").split('/') {
            let part = part.trim_matches(['.', '-', '_', ' ']);
            if !part.is_empty() {
                parts.push(part.to_owned());
            }
        }
        parts.join("/")
    }

    /// Lower for the answer that is to be preferred.
    pub fn preference(&self) -> (Evidence, Option<usize>) {
        let word = self.name.marker.clone().map_or("", |place| &self.name.text[place]);
        (self.evidence, ANSWER_WORDS.iter().position(|known| known.eq_ignore_ascii_case(word)))
    }

    pub fn is_dot_in(&self) -> bool {
        has_extension(&self.path, "in")
    }

    pub fn folder(&self) -> &str {
        &self.folder.text
    }

    pub fn name(&self) -> &str {
        &self.name.text
    }

    /// The name without its extensions: `frog.1` for `frog.in.1`, `input1` for `input1.txt`.
    pub fn short_name(&self) -> String {
        let name = self.name();
        match &self.name.marker {
            Some(place) if self.evidence == Evidence::Extension => {
                format!("{}{}", &name[..place.start - 1], stem(&name[place.end..]))
            }
            _ => stem(name).to_owned(),
        }
    }
}

impl Marked {
    fn starred(&self) -> String {
        let mut text = self.text.clone();
        if let Some(place) = self.marker.clone() {
            text.replace_range(place, "*");
        }
        text
    }
}

/// The name without a file type. A number after a dot is none: it tells tests apart.
fn stem(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, extension)) if extension.chars().all(char::is_alphabetic) => stem,
        _ => name,
    }
}

fn is_no_test(name: &str) -> bool {
    let name = name.to_lowercase();
    let first_word = name.split(['.', '-', '_', ' ']).next().unwrap_or_default();
    let is_numbered = name.contains(|c: char| c.is_ascii_digit());
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    name.ends_with('~')
        || (!is_numbered && OTHER_NAMES.split(' ').any(|other| other == first_word))
        || OTHER_EXTENSIONS.split(' ').any(|other| other == extension)
}

fn role_of(word: &str) -> Option<Role> {
    let word = word.to_ascii_lowercase();
    if INPUT_WORDS.contains(&word.as_str()) {
        return Some(Role::Input);
    }
    ANSWER_WORDS.contains(&word.as_str()).then_some(Role::Answer)
}

/// A marker after a dot, which only the test's number or `.txt` may follow.
fn marker_as_extension(name: &str) -> Option<(Range<usize>, Role)> {
    let mut rest = name;
    while let Some((before, part)) = rest.rsplit_once('.') {
        let is_last = rest.len() == name.len();
        if let Some(role) = role_of(part)
            && (is_last || !is_only_extension(part))
        {
            return Some((before.len() + 1..rest.len(), role));
        }
        if !part.starts_with(|c: char| c.is_ascii_digit()) && !part.eq_ignore_ascii_case("txt") {
            break;
        }
        rest = before;
    }
    None
}

fn is_only_extension(word: &str) -> bool {
    ONLY_EXTENSIONS.iter().any(|extension| extension.eq_ignore_ascii_case(word))
}

/// A name that is nothing but a marker counts for more than a folder, and a folder for more than
/// one word of a longer name: `out/input1.txt` and `in/no-way-out.txt` are both inputs.
fn role_by_words(folder: &str, name: &str) -> (Role, Evidence) {
    let stem = stem(name);
    let (in_name, in_folder) = (markers(stem).pop(), markers(folder).pop());
    match (in_name, in_folder) {
        (Some((_, role)), _) if words(stem).len() == 1 => (role, Evidence::Layout),
        (_, Some((place, role))) if is_whole_folder(folder, &place) => (role, Evidence::Layout),
        (Some((_, role)), _) | (None, Some((_, role))) => (role, Evidence::Guess),
        (None, None) if name.chars().all(|c| c.is_ascii_digit()) => (Role::Input, Evidence::Layout),
        (None, None) => (Role::Input, Evidence::Guess),
    }
}

fn is_whole_folder(folders: &str, place: &Range<usize>) -> bool {
    let (before, after) = (&folders[..place.start], &folders[place.end..]);
    (before.is_empty() || before.ends_with('/')) && after.starts_with('/')
}

fn last_marker_for(role: Role, text: &str) -> Option<Range<usize>> {
    let (place, _) = markers(text).into_iter().rfind(|(_, found)| *found == role)?;
    Some(place)
}

fn markers(text: &str) -> Vec<(Range<usize>, Role)> {
    let mut markers = Vec::new();
    for place in words(text) {
        let word = &text[place.clone()];
        if let Some(role) = role_of(word)
            && !is_only_extension(word)
        {
            markers.push((place, role));
        }
    }
    markers
}

/// The runs of letters. A capital after a small letter starts a new one, as in `sampleInput`.
fn words(text: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    let mut previous = ' ';
    for (at, c) in text.char_indices() {
        let goes_on = previous.is_alphabetic() && !(previous.is_lowercase() && c.is_uppercase());
        match words.last_mut() {
            _ if !c.is_alphabetic() => {}
            Some(word) if goes_on => word.end = at + c.len_utf8(),
            _ => words.push(at..at + c.len_utf8()),
        }
        previous = c;
    }
    words
}
