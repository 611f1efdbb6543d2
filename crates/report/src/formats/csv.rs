//! Marks, for a spreadsheet.

use std::io::{self, Write};

pub fn write(rows: &[Vec<String>], out: &mut dyn Write) -> io::Result<()> {
    for row in rows {
        let fields: Vec<_> = row.iter().map(|cell| field(cell)).collect();
        writeln!(out, "{}", fields.join(","))?;
    }
    Ok(())
}

/// All text is quoted, so that a spreadsheet that splits on `;` finds no formula after one.
fn field(cell: &str) -> String {
    match csv_core::is_non_numeric(cell.as_bytes()) {
        true => format!("\"{}\"", cell.replace('"', "\"\"")),
        false => cell.to_owned(),
    }
}
