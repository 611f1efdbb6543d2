//! Reads and builds Pascal.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;

use super::language::{Outline, Project, SourceFile, Start, Toolchain, lower_stem};
use super::tokens::{Syntax, has_any, is_word};
use crate::build_folder::{BINARY, BuildCommand, BuildFolder};
use crate::failure::Built;
use crate::program::Program;

const SYNTAX: Syntax = Syntax {
    line_comment: "//",
    block_comments: &[("{", "}"), ("(*", "*)")],
    quotes: &["'"],
    has_escapes: false,
};
/// In the order in which they are tried. Lazarus and Delphi set theirs outside the source.
const MODES: [&str; 3] = ["-Mfpc", "-Mobjfpc", "-Mdelphi"];

/// The real unit takes over the terminal, and fills the output with its codes.
const CRT: &str = "unit crt;
interface
const Black = 0; Blue = 1; Green = 2; Cyan = 3; Red = 4; Magenta = 5; Brown = 6; LightGray = 7;
  DarkGray = 8; LightBlue = 9; LightGreen = 10; LightCyan = 11; LightRed = 12; LightMagenta = 13;
  Yellow = 14; White = 15; Blink = 128; KeyPressed = true;
procedure ClrScr; procedure ClrEol; procedure GotoXY(x, y: longint); procedure Delay(ms: longint);
procedure TextColor(color: longint); procedure TextBackground(color: longint);
function ReadKey: char;
implementation
procedure ClrScr; begin end;
procedure ClrEol; begin end;
procedure GotoXY(x, y: longint); begin end;
procedure Delay(ms: longint); begin end;
procedure TextColor(color: longint); begin end;
procedure TextBackground(color: longint); begin end;
function ReadKey: char; begin if eof then ReadKey := #13 else read(ReadKey) end;
end.
";

pub struct Pascal;

impl Toolchain for Pascal {
    fn outline(&self, path: &Path, text: &str) -> Outline {
        let text = text.to_lowercase();
        let tokens = SYNTAX.tokens(&text);
        let mut uses = Vec::new();
        for statement in tokens.split(|&token| token == ";") {
            let units = statement.iter().skip_while(|&&token| token != "uses").skip(1);
            uses.extend(units.filter(|token| is_word(token)).map(|unit| unit.to_string()));
        }
        let is_program = !matches!(tokens.first(), None | Some(&"unit" | &"library"));
        Outline {
            start: if is_program { Start::Yes } else { Start::No },
            reads_input: has_any(&tokens, &["read", "readln"]),
            uses,
            provides: vec![lower_stem(path)],
            ..Outline::default()
        }
    }

    /// fpc looks for a unit in lower case, and passes names through a shell to its linker.
    fn file_name(&self, source: &SourceFile) -> Option<String> {
        let stem = lower_stem(&source.path);
        if source.outline.start == Start::No {
            return Some(format!("{stem}.pas"));
        }
        let is_plain = stem.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
        (!is_plain).then(|| stem.replace(|c: char| !c.is_ascii_alphanumeric(), "_") + ".pas")
    }

    fn tools(&self) -> Vec<&str> {
        vec!["fpc"]
    }

    fn build(&self, project: &Project, folder: &BuildFolder, flags: &[String]) -> Built<Program> {
        let binary = folder.beside(BINARY);
        let mut fpc = BuildCommand::of_tool("Pascal", &["fpc"], "-iV")?;
        fpc = fpc.args(["-O2", "-l-", "-v0", "-dONLINE_JUDGE"]).arg(flag_with("-o", &binary));
        for units in project.used().into_iter().map(SourceFile::folder).collect::<BTreeSet<_>>() {
            fpc = fpc.arg(flag_with("-Fu", &Path::new(".").join(units)));
        }
        let attempt = |fpc: &BuildCommand, mode| {
            fpc.clone().arg(mode).args(flags).arg(project.entry().argument())
        };
        let mut attempts = Vec::new();
        if project.used().iter().any(|source| source.outline.uses.iter().any(|unit| unit == "crt"))
        {
            let units = folder.create_beside("units")?;
            folder.write_beside("units/crt.pas", CRT)?;
            let quiet = fpc.clone().arg(flag_with("-Fu", &units));
            attempts.extend(MODES.map(|mode| attempt(&quiet, mode)));
        }
        attempts.extend(MODES.map(|mode| attempt(&fpc, mode)));
        folder.first_that_works(&attempts)?;
        Ok(Program::new(vec![binary.into()]))
    }
}

fn flag_with(flag: &str, path: &Path) -> OsString {
    let mut word = OsString::from(flag);
    word.push(path);
    word
}
