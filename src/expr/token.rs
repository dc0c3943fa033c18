//! Cuts an expression into numbers, names and symbols.

use crate::base::error::Result;
use crate::base::wording::{pointing, quoted};
use std::ops::Range;

/// A piece of the source. At the end its text is empty.
#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
}

const SYMBOLS: [&str; 18] =
    ["==", "!=", "<=", ">=", "&&", "||", "<", ">", "+", "-", "*", "\\", "%", "^", "!", "(", ")", ","];

/// What people type from other languages, with what to write instead. Longer spellings come first.
const SLIPS: [(&str, &str); 13] = [
    ("**", "write a power with `^`"),
    ("//", "write a whole-number division with `\\`"),
    ("<>", "write `!=` for \"is not\""),
    ("=>", "did you mean `>=`?"),
    ("=<", "did you mean `<=`?"),
    ("/", "`/` would give a fraction; write `\\` to divide and round down"),
    ("=", "`=` does not compare; did you mean `==`?"),
    ("&", "write `&&` for \"and\", or `bitand(a, b)` for bits"),
    ("|", "write `||` for \"or\", `abs(a)` for a size, or `bitor(a, b)` for bits"),
    ("?", "write a choice as `if(condition, a, b)`"),
    (".", "values are whole numbers, so there is no decimal point"),
    ("−", "this is a typographic minus; write `-`"),
    ("≠", "write `!=` for \"is not\""),
];

pub fn tokens(source: &str) -> Result<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = source.len() - rest.len();
        let run = |belongs: fn(char) -> bool| rest.find(|c| !belongs(c)).unwrap_or(rest.len());
        let symbol = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)).map_or(0, |symbol| symbol.len());
        let length = match SLIPS.iter().find(|(slip, _)| rest.starts_with(slip) && slip.len() > symbol) {
            Some((slip, advice)) => return Err(pointing(advice, source, start..start + slip.len())),
            None if first.is_ascii_digit() => run(|c| c.is_ascii_digit()),
            None if is_name(rest) => run(|c| c.is_ascii_alphanumeric() || c == '_'),
            None => symbol,
        };
        if length == 0 {
            let span = start..start + first.len_utf8();
            return Err(pointing(&format!("{} has no meaning here", quoted(&source[span.clone()])), source, span));
        }
        tokens.push(Token { text: &rest[..length], span: start..start + length });
        rest = rest[length..].trim_start();
    }
    tokens.push(Token { text: "", span: source.len()..source.len() });
    Ok(tokens)
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
}

/// Splits at each comma that is outside parentheses.
pub fn split_list(source: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_separator = |letter: char| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ',' && depth == 0
    };
    source.split(is_separator).collect()
}

/// The first chain such as `1<n<100`, up to its second operator and the token after that.
pub fn chained_comparison(source: &str) -> Option<&str> {
    let tokens = tokens(source).ok()?;
    // For each open parenthesis: where its current operand of `&&` began, and whether that has compared.
    let mut levels = vec![(0, false)];
    for (token, next) in tokens.iter().zip(&tokens[1..]) {
        match token.text {
            "(" => levels.push((next.span.start, false)),
            ")" => drop(levels.pop()),
            "&&" | "||" | "," => *levels.last_mut()? = (next.span.start, false),
            "==" | "!=" | "<" | "<=" | ">" | ">=" => match levels.last_mut()? {
                (start, true) => return Some(&source[*start..next.span.end]),
                (_, has_compared) => *has_compared = true,
            },
            _ => {}
        }
    }
    None
}
