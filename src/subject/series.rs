//! A series: the terms of a sequence with their indices, as a graph shows them. A term that comes from a run also has
//! its step.

use super::run::{Request, Run, RunSettings};
use super::terms::Entries;
use super::values::{ItemValues, StepValues};
use crate::base::budget::{Allowance, StopSignal};
use crate::base::error::{Result, refuse};
use crate::base::host::Host;
use crate::expr::MAX_EXPANDED_SIZE;
use crate::expr::{Binary, Expr, Fault, Var, VarSet, Vars};
use crate::input::Labels;
use crate::recipe::{PictureSettings, WrittenExpr};
use crate::track::facts::{End, Facts};
use std::sync::Arc;

/// The variables that are known for a term without replaying the steps of its walk.
const OF_A_TERM: VarSet = VarSet::GRAPH.with(VarSet::from_vars(&[Var::Step, Var::Steps]));

/// The terms that a graph plots, from a run or from a file.
pub struct Series {
    pub facts: Facts,
    /// The number of terms, which is at least 1.
    pub count: u64,
    /// The index of the first term.
    pub offset: i64,
    terms: Terms,
}

enum Terms {
    /// The terms of a run in which each step lists exactly one. They are recomputed when needed.
    OfEachStep(Arc<Run>),
    /// The terms of a run in which a step may list none or several. Each is stored with the step that it belongs to.
    Picked {
        run: Arc<Run>,
        terms: Vec<i64>,
        steps: Vec<u64>,
    },
    OfAFile(Labels),
}

#[derive(Clone, Copy)]
pub enum Term {
    Exact(i64),
    /// A term that does not fit in 64 bits, given as the base-10 logarithm of its magnitude, with the term's sign.
    Oversized(f64),
}

/// Returns whether the graph of a run needs its steps to be kept, and not just its terms.
pub fn needs_the_steps(settings: &RunSettings, picture: &PictureSettings) -> bool {
    let is_about_a_step = |expr: &&Expr| !expr.uses().is_within(OF_A_TERM);
    settings.rule.core().listing.terms_per_step() == Some(1) || picture.expressions().iter().any(is_about_a_step)
}

/// Runs the rule, and returns the series of its terms. Fails if it lists none.
pub fn from_run(settings: &RunSettings, request: Request, host: &dyn Host) -> Result<Series> {
    let offset = settings.rule.core().offset;
    if settings.rule.core().listing.terms_per_step() == Some(1) {
        let run = Arc::new(Run::new(settings, request, host)?);
        let facts = run.facts.clone().for_a_graph();
        return Ok(Series { facts, count: run.facts.listed, offset, terms: Terms::OfEachStep(run) });
    }
    let mut terms = Vec::new();
    let mut steps = Vec::new();
    let mut collect = |entries: &Entries| {
        terms.extend(&entries.terms);
        steps.extend(&entries.steps);
        Ok(())
    };
    let run = Arc::new(Run::new(settings, Request { sink: Some(&mut collect), ..request }, host)?);
    if terms.is_empty() {
        let cause = run.gave_up().map(|reason| format!("; it gave up: {reason}")).unwrap_or_default();
        refuse!("the walk lists no term, so the graph would be blank{cause}");
    }
    let count = terms.len() as u64;
    let facts = run.facts.clone().for_a_graph();
    Ok(Series { facts, count, offset, terms: Terms::Picked { run, terms, steps } })
}

/// Returns the series of the first `count` terms of `file`.
pub fn from_file(file: &Labels, count: u64, id: Option<&str>) -> Series {
    let facts = Facts::for_terms(count, End::Steps, id);
    Series { facts, count, offset: file.first_index.unwrap_or(1), terms: Terms::OfAFile(file.clone()) }
}

impl Series {
    /// Returns the sequence's index for the term at the 0-based `position`.
    #[inline]
    pub fn index_at(&self, position: u64) -> i64 {
        match &self.terms {
            Terms::OfAFile(Labels { indices: Some(indices), .. }) if let Some(index) = indices[position as usize] => {
                index
            }
            _ => self.offset + position as i64,
        }
    }

    /// Calls `visit` with the 0-based position and the value of each term.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(u64, Term)) -> Result<()> {
        match &self.terms {
            Terms::OfEachStep(run) => {
                let rule = &run.settings.rule;
                let allowance = Allowance::until(StopSignal::default());
                let terms =
                    StepValues::new(&run.track, Some(rule), rule.core().listing.terms[0].clone(), "term", allowance)?;
                return terms.for_each(0..self.count, |position, term| visit(position, Term::Exact(term)));
            }
            Terms::Picked { terms, .. } => {
                (0..).zip(terms).for_each(|(position, &term)| visit(position, Term::Exact(term)))
            }
            Terms::OfAFile(file) => {
                let mut logarithms = file.oversized.iter().copied();
                for (position, term) in (0..self.count).zip(file.values.iter()) {
                    visit(
                        position,
                        term.map_or_else(|| Term::Oversized(logarithms.next().unwrap_or(f64::NAN)), Term::Exact),
                    );
                }
            }
        }
        Ok(())
    }

    /// Returns the run that lists the terms, unless they come from a file.
    pub(super) fn run(&self) -> Option<&Arc<Run>> {
        match &self.terms {
            Terms::OfEachStep(run) | Terms::Picked { run, .. } => Some(run),
            Terms::OfAFile(_) => None,
        }
    }

    /// Returns the first terms, at most `count` of them. The terms of a file end before the first that does not fit in
    /// 64 bits.
    pub(super) fn terms(&self, count: u64, signal: StopSignal) -> Result<Vec<i64>> {
        match &self.terms {
            Terms::OfEachStep(run) | Terms::Picked { run, .. } => run.terms(count, signal),
            Terms::OfAFile(file) => {
                Ok(file.values.iter().take(count.min(self.count) as usize).map_while(|&term| term).collect())
            }
        }
    }

    pub(super) fn values(&self, written: &WrittenExpr, allowance: Allowance) -> Result<ItemValues<'_>> {
        let Terms::OfEachStep(run) = &self.terms else {
            return self.evaluate(written, allowance, Expr::eval).map(ItemValues::Listed);
        };
        let expr = self.about_a_step(run, written)?;
        Ok(ItemValues::OfSteps(StepValues::new(&run.track, Some(&run.settings.rule), expr, written.key, allowance)?))
    }

    /// Returns the value of an expression for each term. It may be a fraction, and is NaN where it divides by zero.
    pub fn real_values(&self, written: &WrittenExpr, allowance: Allowance) -> Result<Vec<f64>> {
        self.evaluate(written, allowance, |expr, vars| match expr.eval_fraction(vars) {
            Ok(ratio) => Ok(ratio.numerator as f64 / ratio.denominator as f64),
            Err(Fault::DivisionByZero) => Ok(f64::NAN),
            Err(fault) => Err(fault),
        })
    }

    /// Returns the expression with `term` and `index` replaced by their definitions in terms of a step. The run must
    /// list one term for each step.
    fn about_a_step(&self, run: &Run, WrittenExpr { key, expr, .. }: &WrittenExpr) -> Result<Expr> {
        let term = &run.settings.rule.core().listing.terms[0];
        let copies = expr.parts_that(&|part| *part == Expr::Var(Var::Term)).len();
        if copies > 1 && copies * term.size() > MAX_EXPANDED_SIZE {
            refuse!(
                "⟨{key}⟩: with each `term` written out this has too many operations; the limit is {MAX_EXPANDED_SIZE}"
            );
        }
        Ok(expr.clone().replacing(&mut |part| match part {
            Expr::Var(Var::Term) => Some(term.clone()),
            Expr::Var(Var::Index) => Some(Expr::binary(Binary::Add, Expr::Var(Var::Step), Expr::Const(self.offset))),
            _ => None,
        }))
    }

    /// Calls `eval` with the expression and the variables of each term, and returns the results in order.
    fn evaluate<T: Clone + Default>(
        &self,
        written: &WrittenExpr,
        allowance: Allowance,
        eval: impl Fn(&Expr, &Vars) -> std::result::Result<T, Fault>,
    ) -> Result<Vec<T>> {
        let WrittenExpr { key, expr, .. } = written;
        match &self.terms {
            Terms::OfEachStep(run) => {
                let expr = self.about_a_step(run, written)?;
                let mut values = Vec::with_capacity(self.count as usize);
                let replay = StepValues::new(&run.track, Some(&run.settings.rule), expr.clone(), key, allowance)?;
                replay.for_each_step(|step, vars| {
                    if step < self.count {
                        values.push(eval(&expr, vars)?);
                    }
                    Ok(())
                })?;
                Ok(values)
            }
            Terms::Picked { run, terms, steps } if expr.uses().is_within(OF_A_TERM) => {
                self.evaluate_terms(written, run.facts.steps, allowance, eval, |position| {
                    (Some(terms[position]), steps[position])
                })
            }
            Terms::Picked { run, terms, steps } => {
                // The terms of an inverse do not come in the order of their steps.
                let mut positions: Vec<usize> = (0..terms.len()).collect();
                positions.sort_by_key(|&position| steps[position]);
                let mut positions = positions.into_iter().peekable();
                let mut values = vec![T::default(); terms.len()];
                let replay = StepValues::new(&run.track, Some(&run.settings.rule), expr.clone(), key, allowance)?;
                replay.for_each_step(|step, vars| {
                    while let Some(position) = positions.next_if(|&position| steps[position] == step) {
                        vars[Var::Index] = self.index_at(position as u64);
                        vars[Var::Term] = terms[position];
                        values[position] = eval(expr, vars)?;
                    }
                    Ok(())
                })?;
                Ok(values)
            }
            Terms::OfAFile(file) => self.evaluate_terms(written, self.count - 1, allowance, eval, |position| {
                (file.values[position], position as u64)
            }),
        }
    }

    /// Evaluates `expr` on each term, without replaying any steps. For each position, `term_at` returns the term
    /// (`None` if it does not fit in 64 bits) and its step.
    fn evaluate_terms<T>(
        &self,
        WrittenExpr { key, expr, .. }: &WrittenExpr,
        last_step: u64,
        allowance: Allowance,
        eval: impl Fn(&Expr, &Vars) -> std::result::Result<T, Fault>,
        term_at: impl Fn(usize) -> (Option<i64>, u64),
    ) -> Result<Vec<T>> {
        // An oversized term is an error only if it is read, so it is replaced by a lookup that fails as an oversized
        // label does.
        let oversized = Expr::Listed([None].into(), Expr::Const(0).into());
        let without_the_term =
            expr.clone().replacing(&mut |part| (*part == Expr::Var(Var::Term)).then(|| oversized.clone()));
        let mut vars = Vars::default();
        vars.budget = allowance.budget();
        vars[Var::Steps] = last_step as i64;
        let value_at = |position: u64| {
            let (term, step) = term_at(position as usize);
            let index = self.index_at(position);
            vars[Var::Index] = index;
            vars[Var::Step] = step as i64;
            vars[Var::Term] = term.unwrap_or(0);
            let value = eval(if term.is_some() { expr } else { &without_the_term }, &vars);
            value.map_err(|fault| match fault {
                Fault::LabelTooLarge => {
                    fault.error(key, &format!("`{key}` cannot use term {index}, which does not fit in 64 bits"))
                }
                _ => fault.error(key, &format!("{fault} in `{key}` at index {index}")),
            })
        };
        (0..self.count).map(value_at).collect()
    }
}
