//! Compiles a name: a variable, a parameter, or a name that the recipe defines.

use super::{Compiler, unknown};
use crate::base::error::Result;
use crate::expr::names::{Definition, function_names, is_variable, variable_named};
use crate::expr::syntax::{self, Node, Syntax};
use crate::expr::{Expr, Names, Var, VarSet};

impl<'a> Compiler<'a> {
    pub(super) fn is_own(&self, name: &str) -> bool {
        self.scope.names.own().any(|own| own == name)
    }

    pub(super) fn name(&mut self, name: &str, syntax: &Syntax<'a>) -> Result<Expr> {
        let expr = match self.bound.iter().rfind(|(bound, _)| *bound == name) {
            Some((_, expr)) => expr.clone(),
            None if self.is_own(name) => return self.own_name(name, syntax),
            None => self.scope.built_in(name).ok_or_else(|| self.error(&self.why_unknown(name), syntax))?,
        };
        self.grow(expr.size(), expr.depth())?;
        Ok(expr)
    }

    /// Compiles a use of a name that `let`, `def` or `state` defines, with its arguments if it has any.
    pub(super) fn own_name(&mut self, name: &str, syntax: &Syntax<'a>) -> Result<Expr> {
        if let Some(index) = self.definitions.iter().position(|definition| definition.name == name) {
            return self.written_out(index, syntax);
        }
        let Names { lets, states, .. } = self.scope.names;
        let message = match (lets.get(name), states.iter().position(|state| state == name), syntax.node) {
            (None, None, _) => format!("`{name}` can be used only in later definitions; there is no recursion"),
            (.., Node::Call(_)) => format!("`{name}` is a number here, and takes no arguments"),
            (Some(&value), ..) => return Ok(Expr::Const(value)),
            (_, Some(index), _) if VarSet::STATES.is_within(self.scope.vars) => return Ok(Expr::State(index)),
            (None, Some(_), _) => format!("`{name}` changes as the walk goes, and cannot be used here"),
        };
        Err(self.error(&message, syntax))
    }

    /// Compiles the body of the definition at `index`, with the arguments of `call` substituted for its parameters.
    fn written_out(&mut self, index: usize, call: &Syntax<'a>) -> Result<Expr> {
        let Definition { name, parameters, source, body } = &self.definitions[index];
        let parameters = parameters.as_deref().unwrap_or_default();
        if parameters.len() != call.operands.len() {
            return Err(self.wrong_count(call, parameters.len(), &parameters.join(", ")));
        }
        let bound = parameters.iter().map(String::as_str).zip(self.all_typed(call, Ok)?).collect();
        let mut inner = Compiler { source, definitions: &self.definitions[..index], bound, ..*self };
        let expr = syntax::parse(source, body.clone()).and_then(|body| inner.compile(&body));
        self.size = inner.size;
        // An error without a span is about the size of the whole expression, not about this definition.
        expr.map_err(|error| match error.span() {
            Some(_) => error.within(format_args!("in `{name}`")).with_span(call.span.clone()),
            None => error,
        })
    }

    fn why_unknown(&self, name: &str) -> String {
        let vars = self.scope.vars;
        if is_variable(name) && vars == VarSet::NONE {
            format!("`{name}` cannot be used here; use a number or a name from `⟨let⟩`")
        } else if (name == "exits" || variable_named(name) == Some(Var::Neighbours))
            && vars.has(Var::Cur)
            && vars.has(Var::N)
        {
            format!("`{name}` counts squares one leap away, so it needs `⟨moves⟩` to be a leaper or `box`")
        } else if matches!(name, "value" | "holders") && self.scope.names.piece_reader.is_none() {
            format!("`{name}` is for a filling, which has ⟨fill⟩")
        } else if is_variable(name) {
            format!("`{name}` cannot be used here; use only {}", self.scope.plain_names().join(", "))
        } else if function_names().contains(&name) {
            format!("`{name}` is a function; write `{name}(n)`")
        } else if name.len() <= 2 {
            format!("{} (to give it a value, add `⟨let {name}=3⟩`)", unknown("name", name, self.scope.plain_names()))
        } else {
            unknown("name", name, self.scope.plain_names())
        }
    }
}
