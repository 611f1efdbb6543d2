//! Tars, plain or compressed with gzip.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;
use tar::Archive;

use super::extraction::{Allowance, Header, UnpackError, extract, is_the_machines};

/// Room for the headers of as many entries as an allowance has.
const HEADER_BYTES: u64 = 100 << 20;

/// Links and devices are left out.
pub fn unpack_tar(tar: &Path, to: &Path, allowance: &mut Allowance) -> Result<(), UnpackError> {
    fs::create_dir_all(to).map_err(UnpackError::Ours)?;
    let mut file = BufReader::new(File::open(tar).map_err(UnpackError::Ours)?);
    let is_compressed = file.fill_buf().map_err(UnpackError::Ours)?.starts_with(b"\x1f\x8b");
    let stream: Box<dyn Read> =
        if is_compressed { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };

    // A name, or an entry that is left out, can be a bomb too.
    let mut stream = stream.take(allowance.bytes_left() + HEADER_BYTES);
    for entry in Archive::new(&mut stream).entries().map_err(damaged)? {
        let entry = entry.map_err(damaged)?;
        let (kind, mode) = (entry.header().entry_type(), entry.header().mode().unwrap_or(0));
        if kind.is_file() || kind.is_contiguous() || kind.is_gnu_sparse() {
            let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            let header = Header { name: &name, mode, is_folder: name.ends_with('/') };
            extract(header, entry, to, allowance)?;
        } else {
            allowance.spend(entry.size(), 1)?;
        }
    }
    // gzip's checksum comes last.
    io::copy(&mut stream, &mut io::sink()).map_err(damaged)?;
    if stream.limit() == 0 { allowance.spend(allowance.bytes_left() + 1, 0) } else { Ok(()) }
}

fn damaged(error: io::Error) -> UnpackError {
    if is_the_machines(&error) {
        return UnpackError::Ours(error);
    }
    UnpackError::Bad("it is cut short, damaged or not a tar".to_owned())
}
