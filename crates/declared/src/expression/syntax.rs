//! The text of an expression as a tree, with no meaning given to its names.

use std::ops::Range;

use winnow::ascii::{dec_uint, multispace0};
use winnow::combinator::{
    Infix, Prefix, alt, cut_err, delimited, eof, expression, opt, preceded, separated, terminated,
};
use winnow::error::{ContextError, ErrMode, StrContext, StrContextValue};
use winnow::stream::Location;
use winnow::token::{take_till, take_while};
use winnow::{LocatingSlice, ModalResult, Parser};

pub const MAX_DEPTH: usize = 32;
/// With the depth, this bounds the parser's recursion.
const MAX_BYTES: usize = 1000;
pub const KEYWORDS: [&str; 7] = ["and", "or", "not", "in", "if", "then", "else"];

#[derive(Clone, Debug)]
pub struct Node {
    /// In bytes of the text.
    pub span: Range<usize>,
    pub form: Form,
    pub parts: Vec<Node>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Number(i64),
    Name(String),
    Quoted(String),
    Call(String),
    /// By its sign or word. `-` may have one part or two.
    Operator(&'static str),
}

/// As in `keys += cell`.
pub struct Assignment {
    pub span: Range<usize>,
    pub variable: Node,
    pub sign: &'static str,
    pub value: Node,
}

pub struct SyntaxError {
    pub span: Range<usize>,
    pub message: String,
}

type Text<'a> = LocatingSlice<&'a str>;

pub fn one_expression(text: &str) -> Result<Node, SyntaxError> {
    let node = whole(text, required, "an operator")?;
    shallow(&node, 1)?;
    Ok(node)
}

/// They are parted by `;`.
pub fn assignments(text: &str) -> Result<Vec<Assignment>, SyntaxError> {
    let all = |text: &mut Text| separated(1.., cut_err(assignment), sign(";")).parse_next(text);
    let assignments: Vec<Assignment> = whole(text, all, "an operator or `;`")?;
    assignments.iter().try_for_each(|assignment| shallow(&assignment.value, 1))?;
    Ok(assignments)
}

fn whole<T>(
    text: &str,
    parser: fn(&mut Text) -> ModalResult<T>,
    sequel: &'static str,
) -> Result<T, SyntaxError> {
    if text.len() > MAX_BYTES {
        let message = format!("an expression has at most {MAX_BYTES} characters");
        return Err(SyntaxError { span: 0..text.len(), message });
    }
    let mut open = 0_usize;
    for (at, bracket) in text.match_indices(['(', ')']) {
        open = if bracket == "(" { open + 1 } else { open.saturating_sub(1) };
        if open > MAX_DEPTH {
            return Err(too_deep(at..at + 1));
        }
    }
    let end = preceded(multispace0, expecting(sequel, eof));
    terminated(parser, end).parse(Text::new(text)).map_err(|error| {
        let rest = text[error.offset()..].trim_start();
        let found = rest.split_whitespace().next().unwrap_or_default();
        let start = text.len() - rest.len();
        let expected = error.inner().context().find_map(|context| match context {
            StrContext::Expected(what) => Some(what.to_string()),
            _ => None,
        });
        let expected = expected.unwrap_or_else(|| "a value".to_owned());
        let message = match found {
            "" => format!("expected {expected}, found the end of the expression"),
            "=" => format!("expected {expected}, found `=`; to compare, write `==`"),
            "&&" | "||" => format!("expected {expected}, found `{found}`; write `and` or `or`"),
            _ => format!("expected {expected}, found `{found}`"),
        };
        let span = if found.is_empty() { 0..text.len() } else { start..start + found.len() };
        SyntaxError { span, message }
    })
}

fn shallow(node: &Node, depth: usize) -> Result<(), SyntaxError> {
    if depth > MAX_DEPTH {
        return Err(too_deep(node.span.clone()));
    }
    node.parts.iter().try_for_each(|part| shallow(part, depth + 1))
}

fn too_deep(span: Range<usize>) -> SyntaxError {
    SyntaxError { span, message: format!("an expression is nested at most {MAX_DEPTH} deep") }
}

fn assignment(text: &mut Text) -> ModalResult<Assignment> {
    multispace0(text)?;
    let (name, span) = expecting("a variable", name).with_span().parse_next(text)?;
    let variable = Node { span, form: Form::Name(name), parts: Vec::new() };
    let signs = alt((sign("+="), sign("-="), sign("=")));
    let sign = expecting("`=`, `+=` or `-=`", signs).parse_next(text)?;
    let value = required(text)?;
    Ok(Assignment { span: variable.span.start..value.span.end, variable, sign, value })
}

fn required(text: &mut Text) -> ModalResult<Node> {
    // A parser takes only plain functions, which cannot be told their operator.
    macro_rules! infix {
        ($token:expr, $power:expr, $operator:expr) => {
            $token.value(Infix::Left($power, |_, left, right| Ok(joined($operator, left, right))))
        };
    }
    let prefix = alt((
        keyword("not").value(Prefix(5, |_, part| Ok(applied("not", part)))),
        sign("-").value(Prefix(13, |_, part| Ok(applied("-", part)))),
    ));
    let logic = alt((
        infix!(keyword("or"), 1, "or"),
        infix!(keyword("and"), 3, "and"),
        infix!(keyword("in"), 7, "in"),
        infix!((keyword("not"), keyword("in")), 7, "not in"),
    ));
    let comparison = alt((
        infix!(sign("=="), 7, "=="),
        infix!(sign("!="), 7, "!="),
        infix!(sign("<="), 7, "<="),
        infix!(sign(">="), 7, ">="),
        infix!(sign("<"), 7, "<"),
        infix!(sign(">"), 7, ">"),
    ));
    let arithmetic = alt((
        infix!(sign("+"), 9, "+"),
        infix!(sign("-"), 9, "-"),
        infix!(sign("*"), 11, "*"),
        infix!(sign("/"), 11, "/"),
        infix!(sign("%"), 11, "%"),
    ));
    let parser = expression(operand).prefix(prefix).infix(alt((logic, comparison, arithmetic)));
    cut_err(parser).parse_next(text)
}

fn joined(operator: &'static str, left: Node, right: Node) -> Node {
    let span = left.span.start..right.span.end;
    Node { span, form: Form::Operator(operator), parts: vec![left, right] }
}

fn applied(operator: &'static str, part: Node) -> Node {
    Node { span: part.span.clone(), form: Form::Operator(operator), parts: vec![part] }
}

fn operand(text: &mut Text) -> ModalResult<Node> {
    multispace0(text)?;
    let start = text.current_token_start();
    let number = dec_uint.verify_map(|number: u64| i64::try_from(number).ok());
    let quoted =
        |quote| delimited(quote, take_till(0.., quote), expecting("a closing quote", quote));
    let (form, parts) = alt((
        delimited('(', required, expecting("`)`", sign(")"))).map(|node| (node.form, node.parts)),
        choice.map(|parts| (Form::Operator("if"), parts)),
        number.map(|number| (Form::Number(number), Vec::new())),
        alt((quoted('\''), quoted('"'))).map(|it: &str| (Form::Quoted(it.to_owned()), Vec::new())),
        (name, opt(arguments)).map(|named| match named {
            (name, Some(parts)) => (Form::Call(name), parts),
            (name, None) => (Form::Name(name), Vec::new()),
        }),
    ))
    .parse_next(text)?;
    Ok(Node { span: start..text.previous_token_end(), form, parts })
}

fn choice(text: &mut Text) -> ModalResult<Vec<Node>> {
    let condition = preceded(keyword("if"), required).parse_next(text)?;
    let with = preceded(expecting("`then`", keyword("then")), required).parse_next(text)?;
    let without = preceded(expecting("`else`", keyword("else")), required).parse_next(text)?;
    Ok(vec![condition, with, without])
}

fn arguments(text: &mut Text) -> ModalResult<Vec<Node>> {
    let close = expecting("`,` or `)`", sign(")"));
    delimited(sign("("), separated(1.., required, sign(",")), close).parse_next(text)
}

fn name(text: &mut Text) -> ModalResult<String> {
    let is_name = |word: &str| word.starts_with(char::is_alphabetic) && !KEYWORDS.contains(&word);
    word.verify(is_name).map(str::to_owned).parse_next(text)
}

fn word<'a>(text: &mut Text<'a>) -> ModalResult<&'a str> {
    take_while(1.., |c: char| c.is_alphanumeric() || c == '_' || c == '.').parse_next(text)
}

type Error = ErrMode<ContextError>;

fn keyword<'a>(wanted: &'static str) -> impl Parser<Text<'a>, &'a str, Error> {
    preceded(multispace0, word.verify(move |word: &str| word == wanted))
}

fn sign<'a>(wanted: &'static str) -> impl Parser<Text<'a>, &'static str, Error> {
    preceded(multispace0, wanted.value(wanted))
}

fn expecting<'a, T>(
    what: &'static str,
    parser: impl Parser<Text<'a>, T, Error>,
) -> impl Parser<Text<'a>, T, Error> {
    cut_err(parser).context(StrContext::Expected(StrContextValue::Description(what)))
}
