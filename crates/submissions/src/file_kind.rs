//! What a file is, by its name and its first bytes.

use std::path::Path;

use puzzle_base::files::start_of;

use crate::languages::is_known_source;

const DOCUMENTS: &[&str] = &[
    "ans", "bmp", "csv", "dat", "db", "doc", "docx", "gif", "heic", "htm", "html", "in", "ini",
    "jpeg", "jpg", "json", "log", "md", "mkv", "mov", "mp4", "odp", "ods", "odt", "out", "pages",
    "pdf", "png", "ppt", "pptx", "rtf", "svg", "tex", "tsv", "txt", "webm", "xls", "xlsx", "xml",
    "yaml", "yml",
];

/// An archive that we do not unpack.
struct Format {
    name: &'static str,
    extensions: &'static [&'static str],
    magic: &'static [u8],
    magic_offset: usize,
}

const OTHER_ARCHIVES: [Format; 5] = [
    Format { name: ".rar", extensions: &["rar"], magic: b"Rar!\x1a\x07", magic_offset: 0 },
    Format { name: ".7z", extensions: &["7z"], magic: b"7z\xbc\xaf\x27\x1c", magic_offset: 0 },
    Format { name: ".xz", extensions: &["xz", "txz"], magic: b"\xfd7zXZ", magic_offset: 0 },
    Format { name: ".bz2", extensions: &["bz2"], magic: b"1AY&SY", magic_offset: 4 },
    Format { name: ".zst", extensions: &["zst"], magic: b"\x28\xb5\x2f\xfd", magic_offset: 0 },
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileKind {
    Source,
    Zip,
    /// Plain, or compressed with gzip.
    Tar,
    /// With the name of its format.
    OtherArchive(&'static str),
    /// Text, a picture or data: surely no program.
    Document,
    /// A folder, an executable, a header, or source in a language that a root adds.
    Other,
}

impl FileKind {
    /// Content comes before the extension, since people rename an archive to get it uploaded.
    pub fn of(path: &Path) -> Self {
        if !path.is_file() {
            return Self::Other;
        }
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let by_name = Self::by_name(path, &extension);
        // Jars and office files are zips too, and are not meant to be unpacked.
        if matches!(by_name, Self::Document | Self::Other) && !extension.is_empty() {
            return by_name;
        }
        Self::by_content(path).unwrap_or(by_name)
    }

    fn by_name(path: &Path, extension: &str) -> Self {
        let stem = path.file_stem().unwrap_or_default();
        if is_known_source(path) {
            Self::Source
        } else if extension == "zip" {
            Self::Zip
        } else if matches!(extension, "tar" | "tgz" | "gz") {
            Self::Tar
        } else if let Some(format) =
            OTHER_ARCHIVES.iter().find(|format| format.extensions.contains(&extension))
        {
            Self::OtherArchive(format.name)
        } else if DOCUMENTS.contains(&extension) || stem.eq_ignore_ascii_case("readme") {
            Self::Document
        } else {
            Self::Other
        }
    }

    fn by_content(path: &Path) -> Option<Self> {
        let start = start_of(path, 512);
        if start.starts_with(b"PK\x03\x04") {
            return Some(Self::Zip);
        }
        if start.starts_with(b"\x1f\x8b") || start.get(257..262) == Some(b"ustar") {
            return Some(Self::Tar);
        }
        let format = OTHER_ARCHIVES.iter().find(|format| {
            start.get(format.magic_offset..).is_some_and(|rest| rest.starts_with(format.magic))
        })?;
        Some(Self::OtherArchive(format.name))
    }

    pub fn is_archive(self) -> bool {
        matches!(self, Self::Zip | Self::Tar | Self::OtherArchive(_))
    }
}
