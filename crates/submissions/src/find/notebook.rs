//! The code cells of a Jupyter notebook, as one Python script.

use serde::Deserialize;

/// After these, the rest of the cell is still Python.
const PYTHON_CELL_MAGICS: [&str; 5] = ["%%time", "%%timeit", "%%capture", "%%writefile", "%%file"];

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
    #[serde(default)]
    metadata: serde_json::Value,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Text,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Text {
    Whole(String),
    Lines(Vec<String>),
}

/// The error says why it is no notebook in Python.
pub fn script(json: &str) -> Result<String, String> {
    let notebook: Notebook = serde_json::from_str(json).map_err(|error| error.to_string())?;
    if let Some(language) = notebook.metadata["kernelspec"]["language"].as_str()
        && !language.to_lowercase().starts_with("python")
    {
        return Err(format!("its language is {language}"));
    }

    let mut script = String::new();
    for cell in notebook.cells.into_iter().filter(|cell| cell.cell_type == "code") {
        let code = match cell.source {
            Text::Whole(code) => code,
            Text::Lines(lines) => lines.concat(),
        };
        let first_word = code.split_whitespace().next().unwrap_or_default();
        if first_word.starts_with("%%") && !PYTHON_CELL_MAGICS.contains(&first_word) {
            continue;
        }
        for line in code.lines() {
            match command_to_jupyter(line) {
                Some(indent) => script += &format!("{indent}pass\n"),
                None => script += &format!("{line}\n"),
            }
        }
    }
    Ok(script)
}

/// The indent of a line like `%matplotlib inline` or `!pip install numpy`.
fn command_to_jupyter(line: &str) -> Option<&str> {
    let command = line.trim_start();
    let name = command.trim_start_matches(['%', '!']);
    let is_command = name != command && name.starts_with(|c: char| c.is_ascii_alphabetic());
    is_command.then(|| &line[..line.len() - command.len()])
}
