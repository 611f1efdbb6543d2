//! Reads just enough Java to know what to call a file and which class to run.

use super::language::Start;
use super::tokens::{Syntax, is_word};

#[derive(Debug, Default)]
pub struct JavaFile<'s> {
    pub tokens: Vec<&'s str>,
    /// With its final dot, unless it is empty.
    pub package: String,
    /// Those at the top level.
    pub types: Vec<&'s str>,
    /// javac insists that the file is named after it.
    pub public_type: Option<&'s str>,
    pub mains: Vec<Main>,
}

#[derive(Debug, PartialEq)]
pub struct Main {
    /// `Outer$Inner`. Empty where no class is around it, as Java 25 allows.
    pub class: String,
    pub start: Start,
}

impl<'s> JavaFile<'s> {
    pub fn read(source: &'s str) -> Self {
        let tokens = Syntax::LIKE_C.tokens(source);
        let mut file = Self::default();
        // For each open brace, the type that it is the body of.
        let mut scopes: Vec<Option<&str>> = Vec::new();
        let mut declared = None;
        // Where the declaration at hand began.
        let mut first_modifier = 0;
        for at in 0..tokens.len() {
            let modifiers = &tokens[first_modifier..at];
            match tokens[at..] {
                ["package", ref rest @ ..] if scopes.is_empty() => {
                    file.package.extend(rest.iter().copied().take_while(|&token| token != ";"));
                    file.package.push('.');
                }
                ["class" | "interface" | "enum" | "record", name, ..] if is_word(name) => {
                    declared = Some(name);
                    if scopes.is_empty() {
                        file.types.push(name);
                        if modifiers.contains(&"public") {
                            file.public_type.get_or_insert(name);
                        }
                    }
                }
                ["void", "main", "(", ref rest @ ..] => {
                    let start = start_of_main(modifiers, rest);
                    if start != Start::No {
                        let nesting: Vec<_> = scopes.iter().flatten().copied().collect();
                        file.mains.push(Main { class: nesting.join("$"), start });
                    }
                }
                ["{", ..] => scopes.push(declared.take()),
                ["}", ..] => drop(scopes.pop()),
                _ => {}
            }
            if matches!(tokens[at], "{" | "}" | ";") {
                first_modifier = at + 1;
            }
        }
        Self { tokens, ..file }
    }

    pub fn start(&self) -> Start {
        self.mains.iter().map(|main| main.start).max().unwrap_or_default()
    }

    /// The classes with a `main`; first the one called `Main`, and then the public one.
    pub fn main_classes(&self) -> Vec<&str> {
        let best = self.mains.iter().filter(|main| main.start == self.start());
        let mut classes: Vec<_> = best.map(|main| main.class.as_str()).collect();
        classes.dedup();
        classes.sort_by_key(|&class| (class != "Main", Some(class) != self.public_type));
        classes
    }
}

/// `after` follows the opening parenthesis of a method called `main`.
fn start_of_main(modifiers: &[&str], after: &[&str]) -> Start {
    let count = after.iter().take_while(|&&token| token != ")").count();
    let parameters = &after[..count];
    let is_array = parameters.contains(&"[") || parameters.contains(&".");
    let takes_words = parameters.contains(&"String") && is_array && !parameters.contains(&",");
    match (takes_words, modifiers.contains(&"static")) {
        (true, true) => Start::Yes,
        // From Java 25 on, these start a program too.
        (true, false) => Start::Doubtful,
        _ if parameters.is_empty() => Start::Doubtful,
        _ => Start::No,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_literals_and_inner_classes_do_not_mislead() {
        let file = JavaFile::read(
            r#"// public class Old {
            package edu.迷宫; /* class Older { void main( */
            class Cell { public class Inner {} char c = '{'; String s = "\" class X {"; }
            public final class 青蛙 { Object o = Cell.class; static class Go { static void main(String[] a) {} } }"#,
        );
        assert_eq!(file.public_type, Some("青蛙"));
        assert_eq!((file.package.as_str(), file.main_classes()), ("edu.迷宫.", vec!["青蛙$Go"]));
    }

    fn mains(source: &str) -> String {
        let source = source.replace('M', "{ static void main(String... a) {} }");
        JavaFile::read(&source).main_classes().join(" ")
    }

    #[test]
    fn every_class_with_a_real_main_is_a_program() {
        assert_eq!(mains("class A M public class B M"), "B A");
        assert_eq!(mains("class A M public class B { void main() {} }"), "A");
        assert_eq!(mains("class A { static void main(int x) {} }"), "");
    }
}
