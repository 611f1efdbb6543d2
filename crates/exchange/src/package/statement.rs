//! The start of a statement, in LaTeX. The judge adds the samples.

use puzzle_core::host::Promise;

use super::problem::Problem;

pub fn statement(name: &str, problem: &Problem) -> String {
    let info = problem.setup.variant.info();
    let mut items = String::new();
    for bound in &info.bounds {
        let help = escaped(&bound.help);
        items += &match problem.bounds.get(bound.name.as_str()) {
            Some(Promise::Range { least, most }) => {
                format!("\\item {help}: ${least}$ to ${most}$\n")
            }
            Some(Promise::Flag(true)) => format!("\\item {help}\n"),
            _ => continue,
        };
    }
    if !items.is_empty() {
        items = format!("\\begin{{itemize}}\n{items}\\end{{itemize}}\n");
    }
    format!(
        "\\problemname{{{}}}\n\n{}\n\n\
         \\section*{{Input}}\n\n\\emph{{To be completed: the layout of the input.}}\n\n{items}\n\
         \\section*{{Output}}\n\n\\emph{{To be completed: the form of the answer.}}\n",
        escaped(name),
        escaped(&info.summary),
    )
}

fn escaped(text: &str) -> String {
    let mut latex = String::new();
    for c in text.chars() {
        match c {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => latex.extend(['\\', c]),
            '\\' => latex += "\\textbackslash{}",
            '^' => latex += "\\textasciicircum{}",
            '~' => latex += "\\textasciitilde{}",
            '<' | '>' | '|' => latex.extend(['$', c, '$']),
            _ if c.is_control() => latex.push(' '),
            _ => latex.push(c),
        }
    }
    latex
}
