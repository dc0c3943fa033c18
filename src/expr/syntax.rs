//! The grammar: from tokens to a syntax tree, with an explanation for each mistake.

use super::builtins::FACTORIAL;
use super::token::{FOREIGN_WORDS, Token, is_name, number_value, tokens};
use super::{Binary, Unary};
use crate::base::error::{Error, Result};
use crate::base::stack;
use crate::base::wording::{look_up, pointing};
use std::ops::Range;

/// The greatest depth of a syntax tree. The limit keeps every recursion over a tree shallow.
const MAX_DEPTH: usize = 200;

const COMPARISONS: [(&str, Node); 6] = [
    ("==", Node::Infix(Binary::Equal)),
    ("!=", Node::Infix(Binary::NotEqual)),
    ("<", Node::Infix(Binary::Less)),
    ("<=", Node::Infix(Binary::LessOrEqual)),
    (">", Node::Infix(Binary::Greater)),
    (">=", Node::Infix(Binary::GreaterOrEqual)),
];

/// The left-associative arithmetic and shift operators, grouped by precedence from loosest to tightest.
const LEVELS: [&[(&str, Node)]; 2] = [
    &[("+", Node::Infix(Binary::Add)), ("-", Node::Infix(Binary::Subtract))],
    &[
        ("*", Node::Infix(Binary::Multiply)),
        ("/", Node::Quotient),
        ("\\", Node::Infix(Binary::Divide)),
        ("%", Node::Infix(Binary::Remainder)),
        ("<<", Node::Infix(Binary::ShiftLeft)),
        (">>", Node::Infix(Binary::ShiftRight)),
    ],
];

const PREFIXES: [(&str, Unary); 2] = [("-", Unary::Negate), ("!", Unary::Not)];

const STRAY_BAR: &str = "write `||` for \"or\", `abs(a)` for a size, or `bitor(a, b)` for bits";

/// The text of the token that marks the end of the input.
const END: &str = "";

/// The syntax tree of an expression as it was written, before its names are resolved.
#[derive(Debug)]
pub struct Syntax<'a> {
    pub node: Node<'a>,
    pub operands: Vec<Syntax<'a>>,
    /// The byte range of this expression in the source text.
    pub span: Range<usize>,
    depth: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum Node<'a> {
    Number(i64),
    Name(&'a str),
    Call(&'a str),
    Prefix(Unary),
    Infix(Binary),
    Quotient,
    And,
    Or,
    /// A vector literal, `[a, b]`.
    Vector,
    /// A range, `[a..b]`.
    Range,
    /// `[E | a <- V, C]`, with its counter. The operands are V, then C if there is one, and E.
    Comprehension(&'a str),
    /// The length of a vector, `#v`.
    Length,
    /// An indexing operation, `v[i]` or `m[i, j]`.
    Index,
    /// The omitted row index in `m[, j]`.
    WholeColumn,
    /// `k = a`, as the first argument of a loop.
    Binding(&'a str),
}

/// Parses the expression in the byte range `part` of `source`.
pub fn parse(source: &str, part: Range<usize>) -> Result<Syntax<'_>> {
    let mut parser = Parser::new(source, part)?;
    let syntax = parser.logical()?;
    parser.expect(END)?;
    Ok(syntax)
}

/// Parses the comma-separated expressions in the byte range `part` of `source`.
pub fn parse_list(source: &str, part: Range<usize>) -> Result<Vec<Syntax<'_>>> {
    let mut parser = Parser::new(source, part)?;
    let list = parser.list()?;
    parser.expect(END)?;
    Ok(list)
}

struct Parser<'a> {
    source: &'a str,
    tokens: Vec<Token<'a>>,
    position: usize,
    nesting: usize,
}

impl<'a> Parser<'a> {
    fn new(source: &'a str, part: Range<usize>) -> Result<Self> {
        Ok(Self { source, tokens: tokens(source, part)?, position: 0, nesting: 0 })
    }

    fn peek(&self) -> &'a str {
        self.tokens[self.position].text
    }

    /// Returns whether the next token has this `text`, and if so moves past it, unless it marks the end of the input.
    fn take(&mut self, text: &str) -> bool {
        let matches = self.peek() == text;
        self.position += usize::from(matches && text != END);
        matches
    }

    /// If the next token is one of the `operators`, moves past it and returns the value that is paired with it.
    fn take_operator<T: Copy>(&mut self, operators: &[(&str, T)]) -> Option<T> {
        look_up(operators, self.peek()).inspect(|_| self.position += 1)
    }

    fn error(&self, message: &str) -> Error {
        pointing(message, self.source, self.tokens[self.position].span.clone())
    }

    fn expect(&mut self, closer: &str) -> Result<()> {
        if self.take(closer) {
            return Ok(());
        }
        let message = match (self.peek(), look_up(&FOREIGN_WORDS, self.peek())) {
            (word, Some(spelling)) => &format!("write `{spelling}` for `{word}`"),
            (END | ")" | "]", _) if closer != END => &format!("a `{closer}` is missing"),
            (closing @ (")" | "]"), _) => &format!("this `{closing}` closes nothing"),
            ("|", _) => STRAY_BAR,
            ("..", _) => "a range stands alone in its brackets, as in `[1..n]`",
            ("=", _) => "`=` does not compare; did you mean `==`?",
            (",", _) => "one expression is wanted here, not a list; join conditions with `&&`",
            _ => "an operator is missing before this; write a product with `*`",
        };
        Err(self.error(message))
    }

    fn too_deep(&self) -> Error {
        self.error(&format!("the expression is nested or chained too deeply; the limit is {MAX_DEPTH} levels"))
    }

    /// Creates a node whose span runs from the token at `first_token` to the last token that was consumed. Fails if the
    /// tree would be deeper than [`MAX_DEPTH`].
    fn build(&self, first_token: usize, node: Node<'a>, operands: Vec<Syntax<'a>>) -> Result<Syntax<'a>> {
        let depth = 1 + operands.iter().map(|operand| operand.depth).max().unwrap_or(0);
        if depth > MAX_DEPTH {
            return Err(self.too_deep());
        }
        let span = self.tokens[first_token].span.start..self.tokens[self.position - 1].span.end;
        Ok(Syntax { node, operands, span, depth })
    }

    fn list(&mut self) -> Result<Vec<Syntax<'a>>> {
        let mut list = vec![self.logical()?];
        while self.take(",") {
            list.push(self.logical()?);
        }
        Ok(list)
    }

    fn logical(&mut self) -> Result<Syntax<'a>> {
        const MIXED: &str = "`&&` and `||` need parentheses where they mix: write `(a && b) || c` or `a && (b || c)`";
        let start = self.position;
        let mut left = self.comparison()?;
        let joiner = self.peek();
        while matches!(self.peek(), "&&" | "||") {
            if !self.take(joiner) {
                return Err(self.error(MIXED));
            }
            let right = self.comparison()?;
            left = self.build(start, if joiner == "&&" { Node::And } else { Node::Or }, vec![left, right])?;
        }
        Ok(left)
    }

    fn comparison(&mut self) -> Result<Syntax<'a>> {
        let start = self.position;
        let left = self.level(0)?;
        let Some(operator) = self.take_operator(&COMPARISONS) else { return Ok(left) };
        let right = self.level(0)?;
        if look_up(&COMPARISONS, self.peek()).is_some() {
            return Err(self.error("comparisons do not chain; write `a < b && b < c` for `a < b < c`"));
        }
        self.build(start, operator, vec![left, right])
    }

    fn level(&mut self, level: usize) -> Result<Syntax<'a>> {
        let Some(operators) = LEVELS.get(level) else { return self.signed() };
        let start = self.position;
        let mut left = self.level(level + 1)?;
        while let Some(operator) = self.take_operator(operators) {
            let right = self.level(level + 1)?;
            left = self.build(start, operator, vec![left, right])?;
        }
        Ok(left)
    }

    /// Parses an operand with its prefixes. Every kind of nesting passes through here, and is counted here.
    fn signed(&mut self) -> Result<Syntax<'a>> {
        self.nesting += 1;
        if self.nesting > MAX_DEPTH {
            return Err(self.too_deep());
        }
        let syntax = stack::descend(self.nesting, || self.prefixed());
        self.nesting -= 1;
        syntax
    }

    fn prefixed(&mut self) -> Result<Syntax<'a>> {
        let start = self.position;
        if self.take("+") {
            return self.signed();
        }
        let Some(operator) = self.take_operator(&PREFIXES) else { return self.power() };
        let operand = self.signed()?;
        self.build(start, Node::Prefix(operator), vec![operand])
    }

    fn power(&mut self) -> Result<Syntax<'a>> {
        let start = self.position;
        let base = if self.take("#") {
            let vector = self.indexed()?;
            self.build(start, Node::Length, vec![vector])?
        } else {
            self.indexed()?
        };
        if !self.take("^") {
            return Ok(base);
        }
        let exponent = self.signed()?;
        self.build(start, Node::Infix(Binary::Power), vec![base, exponent])
    }

    fn indexed(&mut self) -> Result<Syntax<'a>> {
        let start = self.position;
        let mut syntax = self.atom()?;
        while self.take("[") {
            let mut operands = vec![syntax];
            if self.take(",") {
                operands.push(self.build(self.position - 1, Node::WholeColumn, Vec::new())?);
            }
            operands.extend(self.list()?);
            self.expect("]")?;
            syntax = self.build(start, Node::Index, operands)?;
        }
        if self.take("!") {
            syntax = self.build(start, Node::Prefix(Unary::Function(&FACTORIAL)), vec![syntax])?;
        }
        Ok(syntax)
    }

    /// Parses a call's arguments and its closing parenthesis. If `may_bind`, the first may be the `k = a` of a loop.
    fn arguments(&mut self, may_bind: bool) -> Result<Vec<Syntax<'a>>> {
        let start = self.position;
        let counter = self.peek();
        let binds = may_bind && is_name(counter) && self.tokens[start + 1].text == "=";
        self.position += if binds { 2 } else { 0 };
        let mut arguments = if self.peek() == ")" && !binds { Vec::new() } else { self.list()? };
        if binds {
            let first = arguments.remove(0);
            arguments.insert(0, self.build(start, Node::Binding(counter), vec![first])?);
        }
        self.expect(")")?;
        Ok(arguments)
    }

    fn atom(&mut self) -> Result<Syntax<'a>> {
        let start = self.position;
        let text = self.peek();
        if self.take("(") {
            let inner = self.logical()?;
            self.expect(")")?;
            return Ok(inner);
        }
        if self.take("[") {
            return self.vector(start);
        }
        if text.starts_with(|c: char| c.is_ascii_digit()) {
            let number = number_value(text).ok_or_else(|| self.error("this number does not fit in 64 bits"))?;
            self.position += 1;
            return self.build(start, Node::Number(number), Vec::new());
        }
        if !is_name(text) {
            return Err(self.error(if text == "|" { STRAY_BAR } else { "a number, a name or `(` is wanted here" }));
        }
        if text == "not"
            && self.is_before_operand()
            && let Some(spelling) = look_up(&FOREIGN_WORDS, text)
        {
            return Err(self.error(&format!("write `{spelling}` for `{text}`")));
        }
        self.position += 1;
        if !self.take("(") {
            return self.build(start, Node::Name(text), Vec::new());
        }
        let arguments = self.arguments(["sum", "prod"].contains(&text))?;
        self.build(start, Node::Call(text), arguments)
    }

    /// Parses a vector, a range or a comprehension, whose `[` is the token at `start` and has been consumed.
    fn vector(&mut self, start: usize) -> Result<Syntax<'a>> {
        let mut operands = if self.peek() == "]" { Vec::new() } else { self.list()? };
        let mut node = Node::Vector;
        if operands.len() == 1 && self.take("..") {
            operands.push(self.logical()?);
            node = Node::Range;
        } else if operands.len() == 1 && self.take("|") {
            let counter = self.peek();
            if !(is_name(counter) && self.take(counter) && self.take("<") && self.take("-")) {
                return Err(self.error("write it like `[a^2 | a <- digits(n), a > 0]`"));
            }
            operands.insert(0, self.logical()?);
            if self.take(",") {
                operands.insert(1, self.logical()?);
            }
            node = Node::Comprehension(counter);
        }
        self.expect("]")?;
        self.build(start, node, operands)
    }

    fn is_before_operand(&self) -> bool {
        self.tokens[self.position + 1].text.starts_with(|c: char| c.is_ascii_alphanumeric())
    }
}
