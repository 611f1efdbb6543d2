//! A CSV file as a spreadsheet saves it, in which a cell can be changed and no other byte.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};
use encoding_rs::{Encoding, UTF_16LE};
use puzzle_base::encoding::{Decoded, decode};

const MAX_CELLS: usize = 2_000_000;
/// How the files of Excel, LibreOffice and Numbers begin.
const WORKBOOK_MAGIC: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];
const BOM: &[u8] = "\u{feff}".as_bytes();

pub struct Sheet {
    /// As in the file, but UTF-8 for UTF-16. In any other encoding, the bytes that CSV gives a
    /// meaning are ASCII's.
    bytes: Vec<u8>,
    encoding: &'static Encoding,
    delimiter: u8,
    pub rows: Vec<Row>,
}

pub struct Row {
    /// From 1.
    pub line: usize,
    cells: Vec<Cell>,
}

struct Cell {
    text: String,
    /// With its quotes.
    span: Range<usize>,
}

/// Why a file cannot be used, and where.
pub struct Unfit {
    pub line: usize,
    pub message: String,
}

/// A new text for the cell in `row` and `column`.
pub struct Change {
    pub row: usize,
    pub column: usize,
    pub text: String,
}

impl Row {
    /// Trimmed. A spreadsheet may leave out the empty cells at a row's end.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.text.trim())
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.cells.len()).map(|column| self.cell(column))
    }
}

impl Sheet {
    pub fn read(mut bytes: Vec<u8>) -> Result<Self, Unfit> {
        if WORKBOOK_MAGIC.iter().any(|magic| bytes.starts_with(magic)) {
            let message = "it is a workbook or a zip, not a CSV file; save it as CSV".into();
            return Err(Unfit { line: 1, message });
        }
        let Decoded { text, encoding, is_malformed, .. } = decode(&bytes, None);
        if encoding.output_encoding() != encoding {
            // Its bytes are not kept, so what is no text could not be written back.
            if is_malformed {
                let line =
                    text.chars().take_while(|&c| c != '\u{fffd}').filter(|&c| c == '\n').count()
                        + 1;
                return Err(Unfit {
                    line,
                    message: "it is damaged or cut short; export it again".into(),
                });
            }
            bytes = [BOM, text.as_bytes()].concat();
        }
        let mut start = if bytes.starts_with(BOM) { BOM.len() } else { 0 };
        // Excel's way to name the delimiter.
        let has_sep_line = bytes[start..].starts_with(b"sep=");
        if has_sep_line {
            start += bytes[start..].iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        }

        let mut sheet = Self { bytes, encoding, delimiter: b',', rows: Vec::new() };
        let header = sheet.bytes[start..].trim_ascii_start().split(|&byte| byte == b'\n').next();
        let unquoted = header.unwrap_or_default().split(|&byte| byte == b'"').step_by(2).flatten();
        let count = |delimiter: &u8| unquoted.clone().filter(|&byte| byte == delimiter).count();
        sheet.delimiter = b"\t;,".iter().copied().max_by_key(count).unwrap_or(b',');
        sheet.rows = sheet.split(start)?;
        Ok(sheet)
    }

    fn split(&self, mut at: usize) -> Result<Vec<Row>, Unfit> {
        let mut reader = ReaderBuilder::new().delimiter(self.delimiter).build();
        let mut field = vec![0; self.bytes.len() + 1];
        let (mut rows, mut cells) = (Vec::new(), Vec::new());
        let (mut start, mut length) = (at, 0);
        let (mut line, mut counted_to, mut cell_count) = (1, 0, 0);
        loop {
            let (result, read, written) =
                reader.read_field(&self.bytes[at..], &mut field[length..]);
            at += read;
            length += written;
            let record_end = match result {
                ReadFieldResult::Field { record_end } => record_end,
                ReadFieldResult::InputEmpty => continue,
                ReadFieldResult::End | ReadFieldResult::OutputFull => return Ok(rows),
            };
            // The delimiter or line end has been read too, unless the file has ended.
            let end = at - usize::from(read > 0);
            start +=
                self.bytes[start..end].iter().take_while(|byte| b"\r\n".contains(byte)).count();
            line += self.bytes[counted_to..start].iter().filter(|&&byte| byte == b'\n').count();
            counted_to = start;
            cell_count += 1;
            if cell_count > MAX_CELLS {
                return Err(Unfit { line, message: format!("it has over {MAX_CELLS} cells") });
            }
            if is_unclosed(self.bytes[start..end].trim_ascii_end()) {
                return Err(Unfit {
                    line,
                    message: "a quote opens here, and is never closed".into(),
                });
            }
            let text =
                self.encoding.output_encoding().decode_without_bom_handling(&field[..length]).0;
            cells.push(Cell { text: text.into_owned(), span: start..end });
            (start, length) = (at, 0);
            if record_end {
                rows.push(Row { line, cells: std::mem::take(&mut cells) });
            }
        }
    }

    /// Where a comma is the decimal mark, spreadsheets put `;` between cells.
    pub fn has_semicolons(&self) -> bool {
        self.delimiter == b';'
    }

    /// The file with `changes`, which are in the order of their rows and columns.
    pub fn changed(&self, changes: &[Change]) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut copied = 0;
        for (index, Change { row, column, text }) in changes.iter().enumerate() {
            let cells = &self.rows[*row].cells;
            let before = changes[..index].last().filter(|it| it.row == *row);
            let width = cells.len().max(before.map_or(0, |it| it.column + 1));
            let row_end = cells.last().map_or(copied, |last| last.span.end);
            let span = cells.get(*column).map_or(row_end..row_end, |cell| cell.span.clone());
            bytes.extend(&self.bytes[copied..span.start]);
            bytes.extend(std::iter::repeat_n(self.delimiter, (column + 1).saturating_sub(width)));
            let is_quoted = text.contains([char::from(self.delimiter), '"', ' '])
                || self.bytes[span.clone()].starts_with(b"\"");
            let quote = if is_quoted { "\"" } else { "" };
            let cell = format!("{quote}{}{quote}", text.replace('"', "\"\""));
            bytes.extend(self.encoding.encode(&cell).0.iter());
            copied = span.end;
        }
        bytes.extend(&self.bytes[copied..]);
        if self.encoding.output_encoding() == self.encoding {
            return bytes;
        }
        let unit = if self.encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        String::from_utf8_lossy(&bytes).encode_utf16().flat_map(unit).collect()
    }
}

fn is_unclosed(cell: &[u8]) -> bool {
    let quotes = cell.iter().filter(|&&byte| byte == b'"').count();
    cell.starts_with(b"\"") && !(cell.ends_with(b"\"") && quotes.is_multiple_of(2))
}
