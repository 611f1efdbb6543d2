//! Reads and runs JavaScript.

use std::path::Path;

use super::language::{Outline, Project, Role, Start, Toolchain, lower_stem};
use super::tokens::{Syntax, has_any, has_sequence};
use crate::build_folder::{BuildCommand, BuildFolder};
use crate::failure::Built;
use crate::program::{Program, Runtime};

const SYNTAX: Syntax = Syntax { quotes: &["\"", "'", "`"], ..Syntax::LIKE_C };
const TEST_FRAMEWORKS: [&str; 6] =
    ["node:test", "jest", "@jest/globals", "mocha", "chai", "vitest"];

pub struct JavaScript;

/// What a file passes to `require` and `import`.
fn imported<'s>(tokens: &[&'s str]) -> Vec<&'s str> {
    let mut names = Vec::new();
    for at in 0..tokens.len() {
        if let ["require" | "import", "(", name, ..] | ["from" | "import", name, ..] = tokens[at..]
            && name.starts_with(['"', '\'', '`'])
        {
            names.push(name.trim_matches(['"', '\'', '`']));
        }
    }
    names
}

fn is_module(tokens: &[&str]) -> bool {
    has_any(tokens, &["export"])
        || tokens.windows(2).any(|pair| pair[0] == "import" && pair[1] != "(")
}

impl Toolchain for JavaScript {
    fn outline(&self, path: &Path, text: &str) -> Outline {
        let tokens = SYNTAX.tokens(text);
        let imported = imported(&tokens);
        let reads_input = has_any(&tokens, &["stdin", "readFileSync", "readSync", "readline"]);
        let is_for_node = has_any(&tokens, &["console", "process", "require", "import"]);
        let exports = has_any(&tokens, &["exports", "export"]);
        let stem = lower_stem(path);
        let role = if imported.iter().any(|name| TEST_FRAMEWORKS.contains(name))
            || has_sequence(&tokens, &["describe", "("])
            || stem.ends_with(".test")
            || stem.ends_with(".spec")
        {
            Role::UnitTest
        } else if !reads_input && has_any(&tokens, &["document", "window", "jQuery"]) {
            Role::Accessory
        } else {
            Role::Ordinary
        };
        let name = if stem == "index" { lower_stem(path.parent().unwrap_or(path)) } else { stem };
        let own = imported.into_iter().filter(|name| name.starts_with('.'));
        Outline {
            start: if is_for_node && (reads_input || !exports) {
                Start::Yes
            } else {
                Start::Doubtful
            },
            role,
            reads_input,
            uses: own.map(|name| lower_stem(name.as_ref())).collect(),
            provides: vec![name, lower_stem(path)],
        }
    }

    fn tools(&self) -> Vec<&str> {
        vec!["node", "nodejs"]
    }

    fn build(&self, project: &Project, folder: &BuildFolder, flags: &[String]) -> Built<Program> {
        let node = BuildCommand::of_tool("JavaScript", &["node", "nodejs"], "--version")?;
        let node = folder.real_tool(node, &["-p", "process.execPath"])?;
        let entry = project.entry();
        // Node looks upward for this file, so it must find ours before any of the teacher's. An
        // older Node does not see by itself that a `.js` file is a module.
        let kind = if is_module(&SYNTAX.tokens(&entry.text)) { "module" } else { "commonjs" };
        folder.write_beside("package.json", &format!(r#"{{"type": "{kind}"}}"#))?;
        copy_under_asked_names(project, folder)?;

        folder.run(&node.clone().arg("--check").arg(entry.argument()))?;
        let node = node.args(flags).arg(folder.sources().join(&entry.path));
        Ok(Program::new(node.into_words()).on(Runtime::Node))
    }
}

/// On the author's disk, `require("./search")` may have found `Search.js`.
fn copy_under_asked_names(project: &Project, folder: &BuildFolder) -> Built<()> {
    let used = project.used();
    for user in &used {
        for name in imported(&SYNTAX.tokens(&user.text)) {
            let asked = Path::new(name).file_stem().unwrap_or_default();
            for source in &used {
                if name.starts_with('.')
                    && source.path.file_stem().is_some_and(|own| own != asked)
                    && lower_stem(&source.path) == lower_stem(name.as_ref())
                {
                    let extension = source.path.extension().unwrap_or_default();
                    let alias = source.path.with_file_name(asked).with_added_extension(extension);
                    if !folder.sources().join(&alias).exists() {
                        folder.write(&alias, source.text.as_bytes())?;
                    }
                }
            }
        }
    }
    Ok(())
}
