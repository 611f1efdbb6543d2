//! Zips.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use encoding_rs::Encoding;
use zip::ZipArchive;
use zip::result::ZipError;

use super::extraction::{Allowance, Header, UnpackError, extract, is_the_machines};
use super::zip_names;

/// Unpacks all of `zip` into the folder `to`, which need not exist, and writes nowhere else. After
/// an error, `to` may hold a part of the archive.
pub fn unpack_zip(zip: &Path, to: &Path, limit_bytes: u64) -> Result<(), UnpackError> {
    let mut zip = Zip::open(zip)?;
    zip.require_distinct_names()?;
    zip.unpack(to, &mut Allowance::new(limit_bytes))
}

pub struct Zip {
    archive: ZipArchive<BufReader<File>>,
    /// Of the names that are not UTF-8. `None` is CP437.
    encoding: Option<&'static Encoding>,
}

impl Zip {
    pub fn open(path: &Path) -> Result<Self, UnpackError> {
        let archive =
            ZipArchive::new(BufReader::new(File::open(path).map_err(UnpackError::Ours)?))?;
        let encoding = zip_names::encoding(archive.file_names_raw());
        Ok(Self { archive, encoding })
    }

    /// Of entries with one name, only the last can be read.
    pub fn require_distinct_names(&self) -> Result<(), UnpackError> {
        if self.archive.has_duplicate_names() {
            return Err(UnpackError::Bad("two of its entries have the same name".to_owned()));
        }
        Ok(())
    }

    pub fn entry_count(&self) -> usize {
        self.archive.len()
    }

    pub fn unpack(&mut self, to: &Path, allowance: &mut Allowance) -> Result<(), UnpackError> {
        fs::create_dir_all(to).map_err(UnpackError::Ours)?;
        for index in 0..self.entry_count() {
            self.unpack_entry(index, to, allowance)?;
        }
        Ok(())
    }

    /// An entry's name, with `/` between its parts. It may lead anywhere.
    pub fn name(&self, index: usize) -> String {
        let Ok(entry) = self.archive.by_index_data(index) else { return String::new() };
        let raw = entry.name_raw();
        let name = match self.encoding {
            Some(encoding) if str::from_utf8(raw).is_err() => {
                encoding.decode_without_bom_handling(raw).0
            }
            _ => entry.name().unwrap_or_else(|_| String::from_utf8_lossy(raw)),
        };
        // Only after decoding, since a GBK character can end in the byte of a backslash.
        name.replace('\\', "/")
    }

    /// The folder `to` must exist. A link becomes a file that holds its target's name, as it does on
    /// Windows.
    pub fn unpack_entry(
        &mut self,
        index: usize,
        to: &Path,
        allowance: &mut Allowance,
    ) -> Result<(), UnpackError> {
        let name = &self.name(index);
        let entry = self.archive.by_index_data(index)?;
        if entry.encrypted() {
            return Err(UnpackError::Bad(format!(
                "`{name}` is encrypted; pack it without a password"
            )));
        }
        let mode = entry.unix_mode().filter(|_| !entry.is_symlink()).unwrap_or(0);
        let is_marked_as_folder = mode & 0o170_000 == 0o040_000 && entry.size() == 0;
        let header = Header { name, mode, is_folder: name.ends_with('/') || is_marked_as_folder };
        extract(header, self.archive.by_index(index)?, to, allowance)
    }
}

impl From<ZipError> for UnpackError {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::Io(error) if is_the_machines(&error) => Self::Ours(error),
            ZipError::CompressionMethodNotSupported(method) => Self::Bad(format!(
                "it uses compression method {method}; pack it with the usual one, Deflate"
            )),
            ZipError::UnsupportedArchive(why) => Self::Bad(why.to_lowercase()),
            _ => Self::Bad("it is cut short, damaged or not a zip".to_owned()),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use zip::ZipWriter;
    use zip::write::SimpleFileOptions;

    use super::*;

    #[test]
    fn a_bad_archive_is_told_from_a_bad_target() {
        let folder = tempfile::tempdir().unwrap();
        let (path, to) = (folder.path().join("a.zip"), folder.path().join("out"));
        let mut zip = ZipWriter::new(File::create(&path).unwrap());
        zip.start_file("a\\b.txt", SimpleFileOptions::default()).unwrap();
        zip.write_all(b"12345").unwrap();
        zip.finish().unwrap();

        unpack_zip(&path, &to, 5).unwrap();
        assert_eq!(fs::read(to.join("a/b.txt")).unwrap(), b"12345");
        assert!(matches!(unpack_zip(&path, &to, 4), Err(UnpackError::Bad(_))));
        assert!(matches!(unpack_zip(&path, &path.join("out"), 5), Err(UnpackError::Ours(_))));
    }
}
