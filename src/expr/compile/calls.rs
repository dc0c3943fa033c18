//! Compiles calls of built-in functions, and loops.

use super::{Compiler, MAX_EXPANDED_DEPTH, unknown};
use crate::base::error::Result;
use crate::base::wording::pointing;
use crate::expr::builtins::{Builtin, Form};
use crate::expr::function::{Function, Takes};
use crate::expr::loops::{Loop, LoopKind, MAX_NESTING};
use crate::expr::names::function_names;
use crate::expr::syntax::{Node, Syntax};
use crate::expr::typing::{self, Typed};
use crate::expr::{Binary, Expr, Names, OfTheBoard, OfTheFilling, ToVector, Unary, Var, VarSet};
use std::sync::Arc;

impl<'a> Compiler<'a> {
    pub(super) fn call(&mut self, name: &str, syntax: &Syntax<'a>) -> Result<Expr> {
        if self.is_own(name) {
            return self.own_name(name, syntax);
        }
        let Some(builtin) = Builtin::find(name, syntax.operands.len()) else {
            let span = syntax.span.start..syntax.span.start + name.len();
            let known = function_names().into_iter().chain(self.scope.names.own()).collect();
            let error = pointing(&unknown("function", name, known), self.source, span);
            return Err(error.with_hint("⟦`walkplot --help` lists the functions⟧"));
        };
        let parameters = &builtin.parameters().replace(',', ", ");
        let checks_its_own_arguments = matches!(builtin.form, Form::Special | Form::Alias(_));
        if !checks_its_own_arguments && syntax.operands.len() != builtin.arity() {
            let error = self.wrong_count(syntax, builtin.arity(), parameters);
            return Err(error.with_hint(&format!("{}: {}", builtin.signature, builtin.help)));
        }
        let typed = match &builtin.form {
            Form::Special | Form::Alias(_) => return self.special_form(name, syntax),
            Form::Call(takes, function) => return self.with_arguments(function.clone(), takes, syntax),
            Form::Integer(function) if builtin.arity() == 1 => {
                self.operands(syntax, parameters).map(|[operand]| typing::unary(Unary::Function(function), operand))?
            }
            Form::Integer(function) => typing::binary(Binary::Function(function), self.operands(syntax, parameters)?),
            Form::Unary(operator) => {
                self.operands(syntax, parameters).map(|[operand]| typing::unary(*operator, operand))?
            }
            Form::Binary(operator) => typing::binary(*operator, self.operands(syntax, parameters)?),
        };
        typed.map_err(|message| self.error(message, syntax))
    }

    pub(super) fn with_arguments(&mut self, function: Function, takes: &[Takes], syntax: &Syntax<'a>) -> Result<Expr> {
        if syntax.operands.len() != takes.len() {
            return Err(self.wrong_count(syntax, takes.len(), if takes.len() == 1 { "a" } else { "a, b" }));
        }
        let argument = |(operand, &takes)| self.typed(operand, |expr| typing::argument(expr, takes));
        let operands = syntax.operands.iter().zip(takes).map(argument).collect::<Result<_>>()?;
        typing::function(function, operands).map_err(|message| self.error(message, syntax))
    }

    fn special_form(&mut self, name: &str, syntax: &Syntax<'a>) -> Result<Expr> {
        let Names { board, data, piece_reader, has_pieces, .. } = self.scope.names;
        let may_use = |history: VarSet| history.is_within(self.scope.vars);
        let typed = match (name, data) {
            ("if", _) if syntax.operands.len() >= 2 => self.choices(&syntax.operands)?,
            ("if", _) => return Err(self.wrong_count(syntax, 3, "condition, a, b")),
            ("sqr", _) => {
                self.operands(syntax, "n").map(|[base]| typing::binary(Binary::Power, [base, Expr::Const(2)]))?
            }
            ("sum", _) => return self.ranged_loop(LoopKind::Sum, syntax),
            ("prod", _) => return self.ranged_loop(LoopKind::Product, syntax),
            ("sumdiv", _) => return self.divisor_loop(syntax),
            ("vector", _) => return self.vector_by_index(syntax),
            ("x_of" | "y_of", _) => {
                return self.with_arguments(
                    Function::Coordinate { board: *board, is_y: name == "y_of" },
                    &[Takes::Number],
                    syntax,
                );
            }
            ("factor", _) => Err("write `factor(n)[,1]` for the primes, or `factor(n)[,2]` for their exponents"),
            ("number", _) => return self.with_arguments(Function::Number(*board), &[Takes::Number; 2], syntax),
            ("data", Some(data)) => return self.with_arguments(Function::Data(data.clone()), &[Takes::Number], syntax),
            ("data", None) => Err("`data` needs a b-file; give it with ⟨data⟩"),
            ("at" | "around" | "holders", _) if piece_reader.is_none() => {
                Err("this is for a filling, which has ⟨fill⟩")
            }
            ("holders", _) if may_use(VarSet::HOLDERS) => {
                return self.with_arguments(Function::Filling(OfTheFilling::Holders), &[Takes::Number], syntax);
            }
            ("at" | "visited", _) if may_use(VarSet::BOARD) => {
                let question = if name == "at" { OfTheBoard::ValueOrZero } else { OfTheBoard::Visits };
                return self.with_arguments(Function::Board(question), &[Takes::Number; 2], syntax);
            }
            ("attacked", _) if *has_pieces && may_use(VarSet::BOARD) => {
                let [walker] = self.operands(syntax, "1")?;
                let with_the_square = |walker| {
                    Function::Board(OfTheBoard::IsAttacked).call([Expr::Var(Var::X), Expr::Var(Var::Y), walker])
                };
                typing::number(walker).map(with_the_square)
            }
            ("attacked", _) => Err("this is for the ⟨mark⟩ or the ⟨text⟩ of a placement, which has ⟨place⟩"),
            ("around", _)
                if let Some(read) = piece_reader
                    && may_use(VarSet::FILLED) =>
            {
                match &syntax.operands[..] {
                    [piece] => {
                        let attack = read(self.source, piece.span.clone(), self.scope.names)?;
                        Ok(Function::Filling(OfTheFilling::Around(attack)).call([Var::X, Var::Y].map(Expr::Var)))
                    }
                    _ => return Err(self.wrong_count(syntax, 1, "king")),
                }
            }
            ("at" | "visited", _) if piece_reader.is_some() && may_use(VarSet::FILLED) => {
                let function = if name == "at" { OfTheFilling::At } else { OfTheFilling::IsFilled };
                return self.with_arguments(Function::Filling(function), &[Takes::Number; 2], syntax);
            }
            ("visited", _) if may_use(VarSet::VISITED) => {
                return self.with_arguments(Function::Visited, &[Takes::Number; 2], syntax);
            }
            ("seen", _) if may_use(VarSet::SEEN) => self.operands(syntax, "n - cur").map(|[operand]| seen(operand))?,
            _ => Err("this asks about earlier steps, and cannot be used here"),
        };
        typed.map_err(|message| self.error(message, syntax))
    }

    /// Compiles the arguments of `if`: pairs of a condition and a value, and an optional value for when none holds.
    fn choices(&mut self, operands: &[Syntax<'a>]) -> Result<Typed> {
        let (pairs, last) = operands.as_chunks::<2>();
        self.grow(pairs.len(), pairs.len())?;
        let mut choice = Ok(last.first().map_or(Ok(Expr::Const(0)), |last| self.compile(last))?);
        for [condition, value] in pairs.iter().rev() {
            let condition = self.compile(condition)?;
            let value = self.compile(value)?;
            choice = choice.and_then(|otherwise| typing::choice([condition, value, otherwise]));
        }
        match choice {
            Ok(chain) if self.depth + chain.depth() > MAX_EXPANDED_DEPTH => Ok(Ok(flattened(chain))),
            _ => Ok(choice),
        }
    }

    fn ranged_loop(&mut self, kind: LoopKind, syntax: &Syntax<'a>) -> Result<Expr> {
        let [Syntax { node: Node::Binding(counter), operands: first, .. }, last, body] = &syntax.operands[..] else {
            return Err(self.error("write a loop like `sum(k = 1, n, k^2)`", syntax));
        };
        let bounds = vec![self.typed(&first[0], typing::number)?, self.typed(last, typing::number)?];
        self.looping(kind, counter, bounds, None, body)
    }

    fn divisor_loop(&mut self, syntax: &Syntax<'a>) -> Result<Expr> {
        let [number, Syntax { node: Node::Name(counter), .. }, body] = &syntax.operands[..] else {
            return Err(self.error("write it like `sumdiv(n, d, d^2)`", syntax));
        };
        let number = self.typed(number, typing::number)?;
        self.looping(LoopKind::SumOverDivisors, counter, vec![number], None, body)
    }

    fn vector_by_index(&mut self, syntax: &Syntax<'a>) -> Result<Expr> {
        let [length, Syntax { node: Node::Name(counter), .. }, body] = &syntax.operands[..] else {
            return Err(self.error("write it like `vector(5, i, i^2)`", syntax));
        };
        let indices = Function::ToVector(ToVector::Indices).call([self.typed(length, typing::number)?]);
        self.looping(LoopKind::Comprehension, counter, vec![indices], None, body)
    }

    pub(super) fn comprehension(&mut self, counter: &'a str, syntax: &Syntax<'a>) -> Result<Expr> {
        let operands = &syntax.operands;
        let source = self.vector(&operands[0])?;
        let condition = (operands.len() == 3).then(|| &operands[1]);
        self.looping(LoopKind::Comprehension, counter, vec![source], condition, &operands[operands.len() - 1])
    }

    /// Compiles a loop whose variable is named `counter`. `operands` are the compiled operands that are outside the
    /// counter's scope, such as the bounds. `condition` is the filter of a comprehension, if it has one.
    fn looping(
        &mut self,
        kind: LoopKind,
        counter: &'a str,
        mut operands: Vec<Expr>,
        condition: Option<&Syntax<'a>>,
        body: &Syntax<'a>,
    ) -> Result<Expr> {
        let slot = self.open_loops;
        if slot == MAX_NESTING {
            return Err(self.error(&format!("loops are nested too deeply; the limit is {MAX_NESTING}"), body));
        }
        self.bound.push((counter, Expr::Counter(slot)));
        self.open_loops += 1;
        if kind == LoopKind::Comprehension {
            operands.push(condition.map_or(Ok(Expr::Const(1)), |condition| self.typed(condition, typing::condition))?);
        }
        operands.push(self.typed(body, typing::number)?);
        self.open_loops -= 1;
        self.bound.pop();
        Ok(Function::Loop(Loop { kind, slot }).call(operands))
    }
}

/// Converts a chain of [`Expr::If`], which has a level for each condition, to one [`Function::Cases`].
fn flattened(mut chain: Expr) -> Expr {
    let mut operands = Vec::new();
    while let Expr::If(parts) = chain {
        let [condition, value, otherwise] = *parts;
        operands.extend([condition, value]);
        chain = otherwise;
    }
    operands.push(chain);
    Function::Cases.call(operands)
}

fn seen(operand: Expr) -> Typed {
    if operand.uses().meets(VarSet::COUNTERS) {
        return Err(
            "`seen` cannot use the counter of a loop round it; give it a vector, as in `seen([n + a | a <- [1..3]])`",
        );
    }
    Ok(Function::Seen(Arc::new(operand.clone())).call([operand]))
}
