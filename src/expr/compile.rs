//! From a syntax tree to an [`Expr`]: resolves the names, writes out the labels, and folds the constants.

use super::syntax::{self, Node, Syntax};
use super::token::{FOREIGN_WORDS, is_name};
use super::{Binary, Expr, Unary, Var, VarSet, Vars};
use crate::base::error::{Error, Result, refuse};
use crate::base::wording::{look_up, names_in, plural, pointing, quoted, suggestion};
use std::collections::BTreeMap;
use std::ops::Range;

/// The most operations in an expression once each `label` is written out.
const MAX_EXPANDED_SIZE: usize = 20_000;

/// The names for the label of a square, with that square's variables.
const LABELS: [(&str, [Var; 3]); 2] = [("label", Var::CANDIDATE), ("cur_label", Var::CURRENT)];
const OTHER_SPELLINGS: [(&str, Var); 1] = [("neighbors", Var::Neighbours)];

pub type Lets = BTreeMap<String, i64>;

/// The names that an expression may use.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub lets: &'a Lets,
    pub vars: VarSet,
    /// What `label` stands for, where it may be used.
    pub label: Option<&'a Expr>,
}

impl Scope<'_> {
    pub fn compile(self, source: &str) -> Result<Expr> {
        let syntax = syntax::parse(source, 0..source.len())?;
        Compiler { scope: self, source, size: 0 }.compile(&syntax)
    }

    /// The expressions, separated by commas, in a part of `source`.
    pub fn compile_list(self, source: &str, part: Range<usize>) -> Result<Vec<Expr>> {
        let list = syntax::parse_list(source, part)?;
        list.iter().map(|syntax| Compiler { scope: self, source, size: 0 }.compile(syntax)).collect()
    }

    fn names(&self) -> Vec<&str> {
        let vars = Var::NAMES.into_iter().filter(|&(_, var)| self.vars.has(var)).map(|(name, _)| name);
        let labels = LABELS.into_iter().map(|(name, _)| name).filter(|name| self.label_named(name).is_some());
        vars.chain(labels).chain(self.lets.keys().map(String::as_str)).collect()
    }

    fn label_named(&self, name: &str) -> Option<Expr> {
        let square = look_up(&LABELS, name).filter(|square| VarSet::of(square).is_within(self.vars))?;
        Some(self.label?.clone().renaming(&Var::CANDIDATE, &square))
    }
}

pub fn function_names() -> Vec<&'static str> {
    [names_in(&Unary::FUNCTIONS), names_in(&Binary::FUNCTIONS), vec!["if"]].concat()
}

/// Those of a rule.
pub fn variable_names() -> Vec<&'static str> {
    let names = [names_in(&Var::NAMES), names_in(&LABELS)].concat();
    names.into_iter().filter(|name| !is_for_pictures(name)).collect()
}

/// A recipe's own name hides such a variable.
fn is_for_pictures(name: &str) -> bool {
    variable_named(name).is_some_and(|var| VarSet::PICTURE.with(VarSet::GRAPH).has(var))
}

fn variable_named(name: &str) -> Option<Var> {
    look_up(&Var::NAMES, name).or(look_up(&OTHER_SPELLINGS, name))
}

fn is_variable(name: &str) -> bool {
    variable_named(name).is_some() || look_up(&LABELS, name).is_some()
}

pub fn check_let_name(name: &str) -> Result<()> {
    if !is_name(name) || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        refuse!("{} is not a name; use letters, digits and `_`, as in `k=3`", quoted(name));
    }
    if (is_variable(name) && !is_for_pictures(name)) || function_names().contains(&name) || name == "any" {
        refuse!("`{name}` already has a meaning in the rule language; choose another name");
    }
    Ok(())
}

struct Compiler<'a> {
    scope: Scope<'a>,
    source: &'a str,
    /// The operations so far.
    size: usize,
}

impl Compiler<'_> {
    fn compile(&mut self, syntax: &Syntax) -> Result<Expr> {
        self.size += 1;
        let expr = match syntax.node {
            Node::Number(number) => return Ok(Expr::Const(number)),
            Node::Name(name) => return self.name(name, syntax),
            Node::Call(name) => self.call(name, syntax)?,
            Node::Prefix(operator) => self.unary(operator, syntax)?,
            Node::Infix(Binary::Power) => self.power(syntax)?,
            Node::Infix(operator) => Expr::Binary(operator, self.operands(syntax, "a, b")?),
            Node::And => Expr::And(self.operands(syntax, "a, b")?),
            Node::Or => Expr::Or(self.operands(syntax, "a, b")?),
        };
        Ok(folded(expr))
    }

    fn error(&self, message: &str, syntax: &Syntax) -> Error {
        pointing(message, self.source, syntax.span.clone())
    }

    /// Only a call can have the wrong number of operands. `example` shows the right ones.
    fn operands<const N: usize>(&mut self, syntax: &Syntax, example: &str) -> Result<Box<[Expr; N]>> {
        let operands = syntax.operands.iter().map(|operand| self.compile(operand)).collect::<Result<Vec<_>>>()?;
        operands.try_into().map_err(|given: Vec<Expr>| {
            let name = self.source[syntax.span.clone()].split('(').next().unwrap_or_default().trim();
            let wanted = plural(N as u64, "argument");
            self.error(&format!("`{name}` takes {wanted}, not {}; write `{name}({example})`", given.len()), syntax)
        })
    }

    fn unary(&mut self, operator: Unary, syntax: &Syntax) -> Result<Expr> {
        let [operand] = *self.operands(syntax, "n")?;
        Ok(Expr::Unary(operator, Box::new(operand)))
    }

    fn power(&mut self, syntax: &Syntax) -> Result<Expr> {
        let operands = self.operands(syntax, "a, b")?;
        let exponent = &syntax.operands[1];
        let follows_the_caret = self.source[..exponent.span.start].trim_end().ends_with('^');
        if follows_the_caret && matches!((exponent.node, &operands[1]), (Node::Prefix(_), Expr::Const(..0))) {
            return Err(
                self.error("a negative exponent would give a fraction; write `\\` to divide and round down", exponent)
            );
        }
        Ok(Expr::Binary(Binary::Power, operands))
    }

    fn call(&mut self, name: &str, syntax: &Syntax) -> Result<Expr> {
        if let Some(operator) = look_up(&Unary::FUNCTIONS, name) {
            self.unary(operator, syntax)
        } else if let Some(operator) = look_up(&Binary::FUNCTIONS, name) {
            Ok(Expr::Binary(operator, self.operands(syntax, "a, b")?))
        } else if name == "if" {
            Ok(Expr::If(self.operands(syntax, "condition, a, b")?))
        } else {
            let span = syntax.span.start..syntax.span.start + name.len();
            let error = pointing(&unknown("function", name, function_names()), self.source, span);
            Err(error.with_hint("`walkplot --help` lists the functions"))
        }
    }

    fn name(&mut self, name: &str, syntax: &Syntax) -> Result<Expr> {
        if let Some(&value) = self.scope.lets.get(name) {
            return Ok(Expr::Const(value));
        }
        if let Some(var) = variable_named(name).filter(|&var| self.scope.vars.has(var)) {
            return Ok(Expr::Var(var));
        }
        let Some(label) = self.scope.label_named(name) else { return Err(self.error(&self.why_unknown(name), syntax)) };
        self.size += label.size();
        if self.size > MAX_EXPANDED_SIZE {
            refuse!("with each `label` written out this has too many operations; the limit is {MAX_EXPANDED_SIZE}");
        }
        Ok(label)
    }

    fn why_unknown(&self, name: &str) -> String {
        let vars = self.scope.vars;
        if is_variable(name) && vars == VarSet::NONE {
            format!("`{name}` cannot be used here; use a number or a name from `--let`")
        } else if variable_named(name) == Some(Var::Neighbours) && vars.has(Var::Cur) {
            format!("`{name}` counts squares one leap away, so it needs `--moves` to be a leaper or `box`")
        } else if is_variable(name) {
            format!("`{name}` cannot be used here; use only {}", self.scope.names().join(", "))
        } else if function_names().contains(&name) {
            format!("`{name}` is a function; write `{name}(n)`")
        } else if name.len() <= 2 {
            format!("{} (to give it a value, add `--let {name}=3`)", unknown("name", name, self.scope.names()))
        } else {
            unknown("name", name, self.scope.names())
        }
    }
}

fn unknown(what: &str, name: &str, known: Vec<&str>) -> String {
    match look_up(&FOREIGN_WORDS, name) {
        Some(spelling) => format!("write `{spelling}` for `{name}`"),
        None => format!("unknown {what} {}{}", quoted(name), suggestion(name, known)),
    }
}

/// An operation on constants becomes its value. One that fails is kept, since it may never be reached.
fn folded(expr: Expr) -> Expr {
    let is_constant = expr.children().iter().all(|child| matches!(child, Expr::Const(_)));
    match is_constant.then(|| expr.eval(&Vars::default())) {
        Some(Ok(value)) => Expr::Const(value),
        _ => expr,
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub fn compiled(source: &str) -> Result<Expr> {
        let vars = VarSet::CLOSURE.with(VarSet::of(&[Var::Neighbours]));
        let label = Expr::Unary(Unary::NumDiv, Box::new(Expr::Var(Var::N)));
        Scope { lets: &Lets::from([("k".into(), 3)]), vars, label: Some(&label) }.compile(source)
    }

    #[test]
    fn operators_bind_as_in_pari_and_constants_fold() {
        for (source, value) in [("2^3^2", 512), ("-2^2", -4), ("1+2*k", 7), ("-7\\2", -4), ("-7%2", 1), ("1<2==1", 1)] {
            assert_eq!(compiled(source).unwrap(), Expr::Const(value), "{source}");
        }
        assert!(matches!(compiled("if(n, 1, 1\\0)").unwrap(), Expr::If(_)));
    }

    #[test]
    fn a_label_is_written_out_for_its_own_square() {
        assert_eq!(compiled("label - cur_label").unwrap(), compiled("numdiv(n) - numdiv(cur)").unwrap());
    }

    #[test]
    fn a_mistake_has_its_span() {
        for (source, wrong) in [("n + foo(2)", "foo"), ("gcd(n) > 1", "gcd(n)"), ("2^-k + n", "-k"), ("n = 1", "=")] {
            assert_eq!(&source[compiled(source).unwrap_err().span().unwrap()], wrong);
        }
    }

    #[test]
    fn the_names_are_in_the_order_of_the_variants() {
        assert!(Var::NAMES.iter().enumerate().all(|(place, &(_, var))| var as usize == place));
    }
}
