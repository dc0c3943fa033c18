//! Cuts an expression into numbers, names and symbols.

use crate::base::error::{Result, refuse};
use crate::base::wording::{pointing, quoted};
use std::ops::Range;

const MAX_LENGTH: usize = 4000;

/// Words from other languages that people type by mistake, each with the spelling that an error message suggests
/// instead.
pub const FOREIGN_WORDS: [(&str, &str); 10] = [
    ("and", "&&"),
    ("or", "||"),
    ("not", "!"),
    ("mod", "%"),
    ("phi", "eulerphi"),
    ("sqrt", "sqrtint"),
    ("Str", "digits"),
    ("Mod", "%"),
    ("log", "logint"),
    ("factorial", "n!"),
];

/// A number, a name or a symbol in the source text. The token that marks the end of the input has empty text.
#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
}

const SYMBOLS: [&str; 27] = [
    "==", "!=", "<=", ">=", "&&", "||", "<<", ">>", "..", "|", "=", "/", "#", "[", "]", "<", ">", "+", "-", "*", "\\",
    "%", "^", "!", "(", ")", ",",
];

/// Symbols from other languages that people type by mistake, each with its advice. Longer spellings come first.
const SLIPS: [(&str, &str); 10] = [
    ("**", "write a power with `^`"),
    ("//", "write a whole-number division with `\\`"),
    ("<>", "write `!=` for \"is not\""),
    ("=>", "did you mean `>=`?"),
    ("=<", "did you mean `<=`?"),
    ("&", "write `&&` for \"and\", or `bitand(a, b)` for bits"),
    ("?", "write a choice as `if(condition, a, b)`"),
    (".", "values are exact, so there is no decimal point; write a fraction such as `3/2`"),
    ("−", "this is a typographic minus; write `-`"),
    ("≠", "write `!=` for \"is not\""),
];

/// Splits the byte range `part` of `source` into tokens, and appends an empty token to mark the end.
pub fn tokens(source: &str, part: Range<usize>) -> Result<Vec<Token<'_>>> {
    if source.len() > MAX_LENGTH {
        refuse!("the expression is {} characters long; the limit is {MAX_LENGTH}", source.len());
    }
    let mut tokens = Vec::new();
    let mut rest = source[part.clone()].trim_start();
    while let Some(first) = rest.chars().next() {
        let start = part.end - rest.len();
        let run = |belongs: fn(char) -> bool| rest.find(|c| !belongs(c)).unwrap_or(rest.len());
        let symbol = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)).map_or(0, |symbol| symbol.len());
        let length = match SLIPS.iter().find(|(slip, _)| rest.starts_with(slip) && slip.len() > symbol) {
            Some((slip, advice)) => return Err(pointing(advice, source, start..start + slip.len())),
            None if first.is_ascii_digit() => number_length(rest),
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
    tokens.push(Token { text: "", span: part.end..part.end });
    Ok(tokens)
}

/// Returns the length in bytes of the number that starts `text`: digits, and an optional exponent as in `1e6`.
fn number_length(text: &str) -> usize {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mantissa = digits(text);
    match text[mantissa..].strip_prefix(['e', 'E']).map(digits) {
        Some(exponent @ 1..) => mantissa + 1 + exponent,
        _ => mantissa,
    }
}

/// Returns the value of a number token such as `12` or `1e6`, or `None` if it does not fit in an `i64`.
pub fn number_value(text: &str) -> Option<i64> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    mantissa.parse::<i64>().ok()?.checked_mul(10i64.checked_pow(exponent.parse().ok()?)?)
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
}

/// Splits the byte range `part` of `source` at each `separator` that is outside parentheses and brackets.
pub fn split_list(source: &str, part: Range<usize>, separator: u8) -> Vec<Range<usize>> {
    let mut pieces = Vec::new();
    let mut start = part.start;
    let mut depth = 0;
    for position in part.clone() {
        let byte = source.as_bytes()[position];
        depth += i32::from(b"([".contains(&byte)) - i32::from(b")]".contains(&byte));
        if byte == separator && depth == 0 {
            pieces.push(start..position);
            start = position + 1;
        }
    }
    pieces.push(start..part.end);
    pieces
}

/// Splits all of `text` as [`split_list`] does, and trims each item.
pub fn list_items(text: &str, separator: u8) -> Vec<&str> {
    split_list(text, 0..text.len(), separator).into_iter().map(|item| text[item].trim()).collect()
}

/// Returns `source` with parentheses that group each chain of comparisons from the left, so that `a<b<c` becomes
/// `(a<b)<c`. `source` may be a list separated by `;`. An item that cannot be split into tokens is left unchanged.
pub fn with_chains_grouped(source: &str) -> String {
    let mut grouped = source.to_owned();
    loop {
        let parts = split_list(&grouped, 0..grouped.len(), b';');
        let Some(first_comparison) = parts.into_iter().find_map(|part| start_of_a_chain(&grouped, part)) else {
            return grouped;
        };
        grouped.insert(first_comparison.end, ')');
        grouped.insert(first_comparison.start, '(');
    }
}

/// Returns the byte range of the first comparison in `part` that is chained to another, such as `a<b` in `a<b<c`.
fn start_of_a_chain(source: &str, part: Range<usize>) -> Option<Range<usize>> {
    /// The operand of `&&`, `||` or `,` that is being scanned at one depth of brackets: the byte at which it starts,
    /// and whether it has a comparison so far.
    struct Operand {
        start: usize,
        has_compared: bool,
    }
    let beginning_at = |token: &Token| Operand { start: token.span.start, has_compared: false };
    let tokens = tokens(source, part).ok()?;
    let mut operands = vec![beginning_at(&tokens[0])];
    for (index, token) in tokens.iter().enumerate() {
        match token.text {
            "(" | "[" => operands.push(beginning_at(&tokens[index + 1])),
            ")" | "]" => drop(operands.pop()),
            "&&" | "||" | "," | "=" => *operands.last_mut()? = beginning_at(&tokens[index + 1]),
            "==" | "!=" | "<" | "<=" | ">" | ">=" => {
                let operand = operands.last_mut()?;
                if operand.has_compared {
                    return Some(operand.start..tokens[index - 1].span.end);
                }
                operand.has_compared = true;
            }
            _ => {}
        }
    }
    None
}
