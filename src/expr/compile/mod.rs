//! Compiles a syntax tree to an [`Expr`]: resolves names, inlines labels and definitions, and folds constants.

mod calls;
mod lookup;

use super::{OfTheBoard, OfTheFilling};
use crate::base::error::{Error, Result, refuse};
use crate::base::stack;
use crate::base::wording::{look_up, names_in, plural, pointing, quoted, suggestion};
use crate::expr::fraction::ToFraction;
use crate::expr::function::{Function, Takes};
use crate::expr::names::{DERIVED, Definition, Derived, LABELS, variable_named};
use crate::expr::syntax::{self, Node, Syntax};
use crate::expr::token::FOREIGN_WORDS;
use crate::expr::typing::{self, Typed};
use crate::expr::vector::{OfVectors, ToVector};
use crate::expr::{Binary, Expr, Names, Type, Var, VarSet, Vars};
use std::ops::Range;

/// The most operations that an expression may have once its labels and definitions are inlined.
pub const MAX_EXPANDED_SIZE: usize = 20_000;
/// The most levels that an expression may have once its labels and definitions are inlined.
const MAX_EXPANDED_DEPTH: usize = 400;

/// The names that an expression may use.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub names: &'a Names,
    pub vars: VarSet,
    /// The expression that the name `label` stands for, which gives a square's label, or `None` where `label` may not
    /// be used.
    pub label: Option<&'a Expr>,
}

impl<'a> Scope<'a> {
    /// Creates a scope for constant expressions, which may use no variable.
    pub fn without_variables(names: &'a Names) -> Self {
        Self { names, vars: VarSet::NONE, label: None }
    }

    /// Compiles `source` to an expression whose value is an integer or a fraction.
    pub fn compile(self, source: &str) -> Result<Expr> {
        Compiler::new(self, source).typed(&syntax::parse(source, 0..source.len())?, typing::number)
    }

    /// Compiles `source` as a condition: an integer expression that is 0 exactly when `source` is 0.
    pub fn compile_condition(self, source: &str) -> Result<Expr> {
        Compiler::new(self, source).typed(&syntax::parse(source, 0..source.len())?, typing::condition)
    }

    /// Compiles the comma-separated numeric expressions in the byte range `part` of `source`.
    pub fn compile_list(self, source: &str, part: Range<usize>) -> Result<Vec<Expr>> {
        let list = syntax::parse_list(source, part)?;
        list.iter().map(|syntax| Compiler::new(self, source).typed(syntax, typing::number)).collect()
    }

    /// Returns the names of the built-in variables that this scope allows, followed by all the names that the recipe
    /// defines.
    fn plain_names(&self) -> Vec<&str> {
        let built_in = [names_in(&Var::NAMES), names_in(&LABELS), names_in(&DERIVED)].concat();
        built_in.into_iter().filter(|name| self.built_in(name).is_some()).chain(self.names.own()).collect()
    }

    fn built_in(&self, name: &str) -> Option<Expr> {
        let vars = |vars: &[Var]| vars.iter().copied().map(Expr::Var).collect::<Vec<_>>();
        let board = self.names.board;
        let is_of_a_picture = self.vars.meets(VarSet::BOARD);
        let of_the_square = |question: OfTheBoard| (question.for_this_square(), VarSet::NONE);
        let (expr, needs) = match (variable_named(name), look_up(&LABELS, name), look_up(&DERIVED, name)) {
            (Some(Var::Visits), ..) if is_of_a_picture => of_the_square(OfTheBoard::Visits),
            (Some(Var::Walker), ..) if is_of_a_picture => of_the_square(OfTheBoard::Walker),
            (Some(Var::Value), ..) if is_of_a_picture && self.names.piece_reader.is_some() => {
                of_the_square(OfTheBoard::Value)
            }
            (Some(Var::Walker), ..) if !self.names.has_team => (Expr::Const(1), VarSet::from_vars(&[Var::Walker])),
            (Some(var), ..) => (Expr::Var(var), VarSet::NONE),
            (_, Some(square), _) => {
                (self.label?.clone().renaming(&Var::CANDIDATE, &square), VarSet::from_vars(&square))
            }
            (.., derived) => match derived? {
                Derived::Direction => {
                    (Function::Direction(board.lattice()).call(vars(&[Var::Dx, Var::Dy])), VarSet::NONE)
                }
                Derived::Holders => (Function::Filling(OfTheFilling::Holders).call(vars(&[Var::Value])), VarSet::NONE),
                Derived::When => of_the_square(OfTheBoard::When),
                Derived::Exits => (self.names.exits.clone()?, VarSet::NONE),
                Derived::Crosses => {
                    (Function::Crosses.call(vars(&[Var::CurX, Var::CurY, Var::X, Var::Y])), VarSet::NONE)
                }
                // On the start square, the first visit has not yet been counted.
                Derived::CurrentVisits => {
                    let counted = Function::Visited.call(vars(&[Var::CurX, Var::CurY]));
                    (Expr::binary(Binary::Max, counted, Expr::Const(1)), VarSet::NONE)
                }
            },
        };
        expr.uses().with(needs).is_within(self.vars).then_some(expr)
    }
}

/// The state of compiling one expression's syntax tree.
struct Compiler<'a> {
    scope: Scope<'a>,
    source: &'a str,
    /// The definitions that may be used here. A definition's body may use only the definitions before it.
    definitions: &'a [Definition],
    /// The parameters and loop counters that are in scope, each with its expression, innermost last.
    bound: Vec<(&'a str, Expr)>,
    open_loops: usize,
    /// The number of nodes that have been compiled so far, including those of inlined labels and definitions.
    size: usize,
    /// The current depth of the recursion: the number of nested nodes that are being compiled.
    depth: usize,
}

impl<'a> Compiler<'a> {
    fn new(scope: Scope<'a>, source: &'a str) -> Self {
        Self {
            scope,
            source,
            definitions: &scope.names.definitions,
            bound: Vec::new(),
            open_loops: 0,
            size: 0,
            depth: 0,
        }
    }

    fn compile(&mut self, syntax: &Syntax<'a>) -> Result<Expr> {
        self.grow(1, 1)?;
        self.depth += 1;
        let expr = stack::descend(self.depth, || self.node(syntax));
        self.depth -= 1;
        expr.map(folded)
    }

    fn node(&mut self, syntax: &Syntax<'a>) -> Result<Expr> {
        let typed = match syntax.node {
            Node::Number(number) => return Ok(Expr::Const(number)),
            Node::Name(name) => return self.name(name, syntax),
            Node::Call(name) => return self.call(name, syntax),
            Node::Index => return self.index(syntax),
            Node::Infix(Binary::Power) => return self.power(syntax),
            Node::Binding(_) => Err("`=` does not compare; did you mean `==`?"),
            Node::WholeColumn => Err("only `factor(n)[,1]` and `factor(n)[,2]` leave an index out"),
            Node::Prefix(operator) => typing::unary(operator, self.compile(&syntax.operands[0])?),
            Node::Infix(operator) => typing::binary(operator, self.operands(syntax, "a, b")?),
            Node::Quotient => {
                Ok(Function::ToFraction(ToFraction::Divide).call(self.all_typed(syntax, typing::number)?))
            }
            Node::Vector => Ok(Function::ToVector(ToVector::Literal).call(self.all_typed(syntax, typing::number)?)),
            Node::Range => Ok(Function::ToVector(ToVector::Range).call(self.all_typed(syntax, typing::number)?)),
            Node::Comprehension(counter) => return self.comprehension(counter, syntax),
            Node::Length => Ok(Function::OfVectors(OfVectors::Length).call([self.vector(&syntax.operands[0])?])),
            Node::And => Ok(Expr::And(self.conditions(syntax)?)),
            Node::Or => Ok(Expr::Or(self.conditions(syntax)?)),
        };
        typed.map_err(|message| self.error(message, syntax))
    }

    fn grow(&mut self, size: usize, depth: usize) -> Result<()> {
        self.size += size;
        if self.size > MAX_EXPANDED_SIZE {
            refuse!(
                "with each `label` and definition written out this has too many operations; the limit is {MAX_EXPANDED_SIZE}"
            );
        }
        if self.depth + depth > MAX_EXPANDED_DEPTH {
            refuse!("with each definition written out this has too many levels; the limit is {MAX_EXPANDED_DEPTH}");
        }
        Ok(())
    }

    fn error(&self, message: &str, syntax: &Syntax) -> Error {
        pointing(message, self.source, syntax.span.clone())
    }

    fn typed(&mut self, syntax: &Syntax<'a>, check: impl Fn(Expr) -> Typed) -> Result<Expr> {
        check(self.compile(syntax)?).map_err(|message| self.error(message, syntax))
    }

    fn all_typed(&mut self, syntax: &Syntax<'a>, check: fn(Expr) -> Typed) -> Result<Vec<Expr>> {
        syntax.operands.iter().map(|operand| self.typed(operand, check)).collect()
    }

    fn vector(&mut self, syntax: &Syntax<'a>) -> Result<Expr> {
        self.typed(syntax, |expr| typing::argument(expr, Takes::Vector))
    }

    fn conditions(&mut self, syntax: &Syntax<'a>) -> Result<Box<[Expr; 2]>> {
        let left = self.typed(&syntax.operands[0], typing::condition)?;
        Ok(Box::new([left, self.typed(&syntax.operands[1], typing::condition)?]))
    }

    /// Compiles the `N` operands of `syntax`. Only a call can have the wrong number, and then the error shows `example`
    /// as the right arguments.
    fn operands<const N: usize>(&mut self, syntax: &Syntax<'a>, example: &str) -> Result<[Expr; N]> {
        self.all_typed(syntax, Ok)?.try_into().map_err(|_| self.wrong_count(syntax, N, example))
    }

    fn wrong_count(&self, syntax: &Syntax, wanted: usize, example: &str) -> Error {
        let name = self.source[syntax.span.clone()].split('(').next().unwrap_or_default().trim();
        let wanted = plural(wanted as u64, "argument");
        self.error(
            &format!("`{name}` takes {wanted}, not {}; write `{name}({example})`", syntax.operands.len()),
            syntax,
        )
    }

    fn power(&mut self, syntax: &Syntax<'a>) -> Result<Expr> {
        let operands = self.operands(syntax, "a, b")?;
        let exponent = &syntax.operands[1];
        let follows_the_caret = self.source[..exponent.span.start].trim_end().ends_with('^');
        let has_whole_powers = operands[0].value_type() != Type::Whole || matches!(operands[0], Expr::Const(-1 | 1));
        if follows_the_caret
            && !has_whole_powers
            && matches!((exponent.node, &operands[1]), (Node::Prefix(_), Expr::Const(..0)))
        {
            let message =
                "a negative exponent would give a fraction; write `1/a^k`, or write `\\` to divide and round down";
            return Err(self.error(message, exponent));
        }
        typing::binary(Binary::Power, operands).map_err(|message| self.error(message, syntax))
    }

    /// Compiles `v[i]`, or a column or an entry of `factor(n)`.
    fn index(&mut self, syntax: &Syntax<'a>) -> Result<Expr> {
        let (vector, index) = match &syntax.operands[..] {
            [vector, index] => (self.vector(vector)?, index),
            [matrix, row, column] if matches!(matrix.node, Node::Call("factor")) && !self.is_own("factor") => {
                let function = match self.compile(column)? {
                    Expr::Const(1) => ToVector::Primes,
                    Expr::Const(2) => ToVector::Exponents,
                    _ => return Err(self.error("`factor` has the columns 1 and 2", column)),
                };
                (self.with_arguments(Function::ToVector(function), &[Takes::Number], matrix)?, row)
            }
            _ => return Err(self.error("only `factor(n)` has two indices", syntax)),
        };
        if matches!(index.node, Node::WholeColumn) {
            return Ok(vector);
        }
        Ok(Function::OfVectors(OfVectors::Entry).call([vector, self.typed(index, typing::number)?]))
    }
}

fn unknown(what: &str, name: &str, known: Vec<&str>) -> String {
    match look_up(&FOREIGN_WORDS, name) {
        Some(spelling) => format!("write `{spelling}` for `{name}`"),
        None => format!("unknown {what} {}{}", quoted(name), suggestion(name, known)),
    }
}

/// Returns the value of `expr` as a constant, if `expr` is an operation on integer constants that gives an integer, and
/// otherwise returns `expr`. An operation that fails is kept, since it may never be evaluated.
fn folded(expr: Expr) -> Expr {
    let is_constant =
        expr.children().iter().all(|child| matches!(child, Expr::Const(_))) && expr.uses() == VarSet::NONE;
    if is_constant
        && expr.value_type() == Type::Whole
        && let Ok(value) = expr.eval(&Vars::default())
    {
        return Expr::Const(value);
    }
    expr
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::expr::Lets;
    use crate::expr::Unary;

    pub fn compiled(source: &str) -> Result<Expr> {
        let mut names = Names::new(crate::track::tests::SPIRAL, Lets::from([("k".into(), 3)]));
        names.define("twice(a) = 2 * a; s = n + cur; up_to(a) = sum(j = 1, a, j * a)")?;
        let vars = VarSet::CHOOSING.with(VarSet::from_vars(&[Var::Neighbours, Var::Unvisited]));
        let label = Expr::Unary(Unary::Abs, Box::new(Expr::Var(Var::N)));
        Scope { names: &names, vars, label: Some(&label) }.compile(source)
    }

    #[test]
    fn operators_bind_as_in_pari_and_constants_fold() {
        for (source, value) in [("2^3^2", 512), ("-2^2", -4), ("1+2*k", 7), ("-7\\2", -4), ("-7%2", 1), ("(1<2)==1", 1)]
        {
            assert_eq!(compiled(source).unwrap(), Expr::Const(value), "{source}");
        }
        assert!(matches!(compiled("if(n, 1, 1\\0)").unwrap(), Expr::If(_)));
    }

    #[test]
    fn labels_and_definitions_are_written_out() {
        assert_eq!(compiled("label - cur_label").unwrap(), compiled("abs(n) - abs(cur)").unwrap());
        assert_eq!(compiled("twice(s)").unwrap(), compiled("2 * (n + cur)").unwrap());
    }

    #[test]
    fn a_loop_in_an_argument_leaves_the_loop_of_its_definition_alone() {
        assert_eq!(compiled("up_to(sum(i = 1, 2, i))").unwrap().eval(&Vars::default()), Ok(18));
    }

    #[test]
    fn a_mistake_has_its_span() {
        for (source, wrong) in [
            ("n + foo(2)", "foo"),
            ("sqrtint(n, 1) > 1", "sqrtint(n, 1)"),
            ("2^-k + n", "-k"),
            ("n = 1", "="),
            ("1 + vecsum(n)", "n"),
            ("1 + twice(digits(n))", "twice(digits(n))"),
        ] {
            assert_eq!(&source[compiled(source).unwrap_err().span().unwrap()], wrong);
        }
    }

    #[test]
    fn the_names_are_in_the_order_of_the_variants() {
        assert!(Var::NAMES.iter().enumerate().all(|(index, &(_, var))| var as usize == index));
    }
}
