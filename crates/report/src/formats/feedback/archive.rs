//! All the pages as one zip, to upload to the platform.

use std::io::{self, Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::page::page;
use crate::formats::file_names::file_names;
use crate::views::Students;

pub fn archive(students: &Students) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let names = file_names(&students.names(), ".html").into_iter().zip(students.return_addresses());
    for (student, (usual, address)) in names.enumerate() {
        // An address is a part of a file's name already, but Windows has a second separator.
        let name = address.map_or(usual, |it| format!("{}feedback.html", it.replace('\\', "_")));
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(page(&students.feedback(student)).as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}
