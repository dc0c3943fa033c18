//! Reads expressions, and explains the mistakes in them.

use super::token::{Token, is_name, tokens};
use super::{Binary, Expr, Unary, Var, VarSet, Vars};
use crate::base::error::{Error, Result, refuse};
use crate::base::wording::{plural, pointing, quoted, suggestion};
use std::collections::BTreeMap;
use std::ops::Range;

/// These two limits keep every recursion over a tree shallow.
const MAX_LENGTH: usize = 4000;
const MAX_DEPTH: usize = 200;

pub type Lets = BTreeMap<String, i64>;

/// The names that an expression may use.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub lets: &'a Lets,
    pub vars: VarSet,
}

/// Binary operators from loosest to tightest.
const LEVELS: [&[(&str, Binary)]; 3] = [
    &[
        ("==", Binary::Equal),
        ("!=", Binary::NotEqual),
        ("<", Binary::Less),
        ("<=", Binary::LessOrEqual),
        (">", Binary::Greater),
        (">=", Binary::GreaterOrEqual),
    ],
    &[("+", Binary::Add), ("-", Binary::Subtract)],
    &[("*", Binary::Multiply), ("\\", Binary::Divide), ("%", Binary::Remainder)],
];

/// Words from other languages, with their spelling here.
const FOREIGN_WORDS: [(&str, &str); 5] = [("and", "&&"), ("or", "||"), ("not", "!"), ("mod", "%"), ("phi", "eulerphi")];

pub fn parse(source: &str, scope: Scope) -> Result<Expr> {
    let mut parser = Parser::new(source, scope)?;
    let expr = parser.logical()?.expr;
    parser.expect("")?;
    Ok(expr)
}

/// Expressions separated by commas.
pub fn parse_list(source: &str, scope: Scope) -> Result<Vec<Expr>> {
    let mut parser = Parser::new(source, scope)?;
    let list = parser.list()?;
    parser.expect("")?;
    Ok(list.into_iter().map(|tree| tree.expr).collect())
}

pub fn check_length(source: &str) -> Result<()> {
    if source.len() > MAX_LENGTH {
        refuse!("the expression is {} characters long; the limit is {MAX_LENGTH}", source.len());
    }
    Ok(())
}

pub fn check_let_name(name: &str) -> Result<()> {
    if !is_name(name) || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        refuse!("{} is not a name; use letters, digits and `_`, as in `k=3`", quoted(name));
    }
    if lookup(&Var::NAMES, name).is_some() || function_names().any(|function| function == name) || name == "any" {
        refuse!("`{name}` already has a meaning in the rule language; choose another name");
    }
    Ok(())
}

fn function_names<'a>() -> impl Iterator<Item = &'a str> {
    let unary = Unary::FUNCTIONS.iter().map(|entry| entry.0);
    unary.chain(Binary::FUNCTIONS.iter().map(|entry| entry.0)).chain(["if"])
}

fn lookup<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
}

struct Tree {
    expr: Expr,
    depth: usize,
}

struct Parser<'a> {
    source: &'a str,
    tokens: Vec<Token<'a>>,
    position: usize,
    nesting: usize,
    scope: Scope<'a>,
}

impl<'a> Parser<'a> {
    fn new(source: &'a str, scope: Scope<'a>) -> Result<Self> {
        check_length(source)?;
        Ok(Self { source, tokens: tokens(source)?, position: 0, nesting: 0, scope })
    }

    fn peek(&self) -> &'a str {
        self.tokens[self.position].text
    }

    fn take(&mut self, text: &str) -> bool {
        let matches = self.peek() == text;
        self.position += usize::from(matches && !text.is_empty());
        matches
    }

    fn error(&self, message: &str) -> Error {
        pointing(message, self.source, self.tokens[self.position].span.clone())
    }

    fn span_since(&self, start: usize) -> Range<usize> {
        self.tokens[start].span.start..self.tokens[self.position - 1].span.end
    }

    fn expect(&mut self, closer: &str) -> Result<()> {
        if self.take(closer) {
            return Ok(());
        }
        Err(self.error(&match (self.peek(), lookup(&FOREIGN_WORDS, self.peek())) {
            (word, Some(spelling)) => format!("write `{spelling}` for `{word}`"),
            ("", _) => "a `)` is missing".into(),
            (")", _) => "this `)` closes nothing".into(),
            (",", _) => "one expression is wanted here, not a list; join conditions with `&&`".into(),
            _ => "an operator is missing before this; write a product with `*`".into(),
        }))
    }

    fn too_deep(&self) -> Error {
        self.error(&format!("the expression is nested or chained too deeply; the limit is {MAX_DEPTH} levels"))
    }

    /// Builds a node, and works it out at once if it is constant.
    fn node<const N: usize>(&self, children: [Tree; N], build: impl FnOnce([Expr; N]) -> Expr) -> Result<Tree> {
        let depth = 1 + children.iter().map(|child| child.depth).max().unwrap_or(0);
        if depth > MAX_DEPTH {
            return Err(self.too_deep());
        }
        let expr = build(children.map(|child| child.expr));
        let constant = expr.children().iter().all(|child| matches!(child, Expr::Const(_)));
        let value = constant.then(|| expr.eval(&Vars::default()).ok()).flatten();
        Ok(Tree { expr: value.map_or(expr, Expr::Const), depth })
    }

    fn unary_node(&self, operator: Unary, operand: Tree) -> Result<Tree> {
        self.node([operand], |[operand]| Expr::Unary(operator, Box::new(operand)))
    }

    fn binary_node(&self, operator: Binary, pair: [Tree; 2]) -> Result<Tree> {
        self.node(pair, |pair| Expr::Binary(operator, Box::new(pair)))
    }

    fn list(&mut self) -> Result<Vec<Tree>> {
        let mut list = vec![self.logical()?];
        while self.take(",") {
            list.push(self.logical()?);
        }
        Ok(list)
    }

    fn logical(&mut self) -> Result<Tree> {
        let mut left = self.level(0)?;
        let joiner = self.peek();
        while matches!(self.peek(), "&&" | "||") {
            if !self.take(joiner) {
                return Err(self
                    .error("`&&` and `||` need parentheses where they mix: write `(a && b) || c` or `a && (b || c)`"));
            }
            let join = if joiner == "&&" { Expr::And } else { Expr::Or };
            let right = self.level(0)?;
            left = self.node([left, right], |pair| join(Box::new(pair)))?;
        }
        Ok(left)
    }

    fn level(&mut self, level: usize) -> Result<Tree> {
        let Some(operators) = LEVELS.get(level) else { return self.signed() };
        let mut left = self.level(level + 1)?;
        while let Some(operator) = lookup(operators, self.peek()) {
            self.position += 1;
            let right = self.level(level + 1)?;
            left = self.binary_node(operator, [left, right])?;
        }
        Ok(left)
    }

    fn signed(&mut self) -> Result<Tree> {
        self.nesting += 1;
        if self.nesting > MAX_DEPTH {
            return Err(self.too_deep());
        }
        let tree = if self.take("+") {
            self.signed()?
        } else if let Some(operator) = lookup(&[("-", Unary::Negate), ("!", Unary::Not)], self.peek()) {
            self.position += 1;
            let operand = self.signed()?;
            self.unary_node(operator, operand)?
        } else {
            self.power()?
        };
        self.nesting -= 1;
        Ok(tree)
    }

    fn power(&mut self) -> Result<Tree> {
        let base = self.atom()?;
        if !self.take("^") {
            return Ok(base);
        }
        let start = self.position;
        let exponent = self.signed()?;
        if self.tokens[start].text == "-" && matches!(exponent.expr, Expr::Const(..0)) {
            let message = "a negative exponent would give a fraction; write `\\` to divide and round down";
            return Err(pointing(message, self.source, self.span_since(start)));
        }
        self.binary_node(Binary::Power, [base, exponent])
    }

    fn atom(&mut self) -> Result<Tree> {
        let text = self.peek();
        if self.take("(") {
            let inner = self.logical()?;
            return self.expect(")").map(|()| inner);
        }
        let expr = if text.starts_with(|c: char| c.is_ascii_digit()) {
            Expr::Const(text.parse().map_err(|_| self.error("this number does not fit in 64 bits"))?)
        } else if !is_name(text) {
            return Err(self.error("a number, a name or `(` is wanted here"));
        } else if self.tokens[self.position + 1].text == "(" {
            return self.call();
        } else {
            self.variable(text)?
        };
        self.position += 1;
        Ok(Tree { expr, depth: 1 })
    }

    fn variable(&self, name: &str) -> Result<Expr> {
        let allowed = Var::NAMES.iter().filter(|entry| self.scope.vars.has(entry.1)).map(|entry| entry.0);
        let allowed: Vec<&str> = allowed.chain(self.scope.lets.keys().map(String::as_str)).collect();
        let message = match (self.scope.lets.get(name), lookup(&Var::NAMES, name)) {
            (Some(&value), _) => return Ok(Expr::Const(value)),
            (_, Some(var)) if self.scope.vars.has(var) => return Ok(Expr::Var(var)),
            (_, Some(_)) if self.scope.vars == VarSet::NONE => {
                format!("`{name}` cannot be used here; use a number or a name from `--let`")
            }
            (_, Some(Var::NEIGHBOURS)) if self.scope.vars.has(Var::CUR) => {
                format!("`{name}` counts squares one leap away, so it needs `--moves` to be a leaper or `box`")
            }
            (_, Some(_)) => format!("`{name}` cannot be used here; use only {}", allowed.join(", ")),
            _ if function_names().any(|function| function == name) => {
                format!("`{name}` is a function; write `{name}(n)`")
            }
            _ => match self.unknown("name", name, allowed) {
                message if name.len() > 2 => message,
                message => format!("{message} (to give it a value, add `--let {name}=3`)"),
            },
        };
        Err(self.error(&message))
    }

    fn unknown(&self, what: &str, name: &str, known: Vec<&str>) -> String {
        match lookup(&FOREIGN_WORDS, name) {
            Some(spelling) => format!("write `{spelling}` for `{name}`"),
            None => format!("unknown {what} {}{}", quoted(name), suggestion(name, known)),
        }
    }

    fn call(&mut self) -> Result<Tree> {
        let (start, name) = (self.position, self.peek());
        let (unary, binary) = (lookup(&Unary::FUNCTIONS, name), lookup(&Binary::FUNCTIONS, name));
        let (wanted, example) = match (unary, binary) {
            (Some(_), _) => (1, "n"),
            (_, Some(_)) => (2, "a, b"),
            _ if name == "if" => (3, "condition, a, b"),
            _ => {
                let unknown = self.unknown("function", name, function_names().collect());
                return Err(self.error(&unknown).with_hint("`walkplot --help` lists the functions"));
            }
        };
        self.position += 2;
        let arguments = if self.peek() == ")" { Vec::new() } else { self.list()? };
        self.expect(")")?;
        let given = arguments.len();
        let mut arguments = arguments.into_iter();
        match (unary, binary, [(); 3].map(|()| arguments.next())) {
            (Some(operator), _, [Some(a), None, _]) => self.unary_node(operator, a),
            (_, Some(operator), [Some(a), Some(b), None]) => self.binary_node(operator, [a, b]),
            (None, None, [Some(a), Some(b), Some(c)]) if given == 3 => {
                self.node([a, b, c], |parts| Expr::If(Box::new(parts)))
            }
            _ => {
                let message =
                    format!("`{name}` takes {}, not {given}; write `{name}({example})`", plural(wanted, "argument"));
                Err(pointing(&message, self.source, self.span_since(start)))
            }
        }
    }
}
