//! The analysis of `where` that the search for the lowest number does in advance.

use crate::base::arith::first_where;
use crate::engine::factors::FactorConditions;
use crate::expr::{Binary, Compiled, Expr, Function, OfTheFilling, Type, Var, VarSet, Vars};
use std::ops::RangeInclusive;

/// The most cases (groups of steps that reject the same numbers) that the search distinguishes for one rule.
const MAX_CASES: u64 = 4096;

/// A description of the variable that a search solves for: the number of a square, or the value in a filling.
#[derive(Clone, Copy)]
pub struct Unknown {
    pub number: Var,
    /// The variables whose values are determined by `number` alone.
    pub its_own: VarSet,
    /// The variables that have the same value for every number tried in a step.
    pub constant: VarSet,
}

impl Unknown {
    pub const SQUARE: Self = Self { number: Var::N, its_own: VarSet::SQUARE, constant: VarSet::STEP };
    pub const VALUE: Self = Self { number: Var::Value, its_own: VarSet::VALUE, constant: VarSet::UNFILLED };

    /// Returns whether `part` is an integer expression that is constant within a step, but may change between steps.
    fn is_of_the_step(self, part: &Expr) -> bool {
        part.uses() != VarSet::NONE && part.uses().is_within(self.constant) && part.value_type() == Type::Whole
    }

    /// Returns whether `expr` has the same value for every number tried in a step, treating the counters of enclosing
    /// loops as constants.
    pub fn is_constant(self, expr: &Expr) -> bool {
        expr.uses().is_within(self.constant.with(VarSet::COUNTERS))
    }

    fn settles(self, expr: &Expr) -> bool {
        expr.uses().is_within(self.its_own)
    }
}

/// The consequences of `where` that let the search for the lowest number skip candidates.
pub struct Conditions {
    pub factors: FactorConditions,
    /// A condition implied by `where` that rules a number out permanently: a number that fails it also fails in every
    /// later step.
    pub gate: Option<Implied>,
    /// The part of `where` that rules a number out for every step of the same *case*.
    ///
    /// Under `isprime(n) != isprime(cur)`, for example, steps fall into two cases according to the value of
    /// `isprime(cur)`.
    pub of_the_case: Option<Implied>,
    case_parts: Vec<(Expr, RangeInclusive<i64>)>,
    pub filter: Option<Expr>,
    /// The outermost integer subexpressions of `filter` that are constant within a step, but may change between steps.
    pub step_parts: Vec<Expr>,
    pub number: Var,
}

/// A condition that `where` implies.
pub struct Implied {
    pub expr: Compiled,
    /// Whether `expr` is the whole of `where`, so that a number that fails `where` is known to fail `expr`.
    pub is_all: bool,
}

impl Conditions {
    pub fn new(filter: Option<&Expr>, unknown: Unknown) -> Self {
        let conjuncts: Vec<Expr> = filter.iter().flat_map(|filter| filter.conjuncts()).cloned().collect();
        let implied = |parts: Vec<Expr>, is_all: bool| {
            Expr::all(parts).map(|expr| Implied { expr: Compiled::new(&expr), is_all })
        };
        let (mut gate, rest) = Expr::bring_forward(conjuncts.clone(), |condition| {
            unknown.settles(condition) || lasting_part(condition, unknown).is_some()
        });
        let is_all_gate = rest.is_empty() && gate.iter().all(|condition| unknown.settles(condition));
        gate = gate.into_iter().map(|condition| lasting_part(&condition, unknown).unwrap_or(condition)).collect();

        let step_parts_of = |expr: &Expr| -> Vec<Expr> {
            expr.parts_that(&|part| unknown.is_of_the_step(part)).into_iter().cloned().collect()
        };
        let has_few_values = |part: &Expr| unknown.is_of_the_step(part) && count_of(&part.usual_range()) <= MAX_CASES;
        let (of_the_case, rest) = Expr::bring_forward(conjuncts, |condition| {
            let of_the_number = condition.clone().replacing(&mut |part| has_few_values(part).then_some(Expr::Const(0)));
            unknown.settles(&of_the_number)
        });
        let mut case_parts = Vec::new();
        for part in of_the_case.iter().flat_map(|condition| condition.parts_that(&has_few_values)) {
            if case_parts.iter().all(|(known, _)| known != part) {
                case_parts.push((part.clone(), part.usual_range()));
            }
        }
        let cases = case_parts.iter().fold(1, |cases: u64, (_, range)| cases.saturating_mul(count_of(range)));
        if cases > MAX_CASES {
            case_parts.clear();
        }
        Self {
            factors: FactorConditions::from_filter(filter, unknown.number, unknown.constant),
            gate: implied(gate, is_all_gate),
            of_the_case: if case_parts.is_empty() { None } else { implied(of_the_case, rest.is_empty()) },
            case_parts,
            filter: filter.cloned(),
            step_parts: filter.map(step_parts_of).unwrap_or_default(),
            number: unknown.number,
        }
    }

    /// Returns the 1-based case of the step that `vars` describe. Returns 0 if the rule has no cases, or if an
    /// expression that determines the case has an error or a value outside its expected range.
    #[inline(always)]
    pub fn case(&self, vars: &Vars) -> usize {
        if self.of_the_case.is_none() {
            return 0;
        }
        let mut case = 0;
        for (part, range) in &self.case_parts {
            match part.eval(vars) {
                Ok(value) if range.contains(&value) => case = case * count_of(range) + value.abs_diff(*range.start()),
                _ => return 0,
            }
        }
        case as usize + 1
    }
}

fn count_of(range: &RangeInclusive<i64>) -> u64 {
    range.end().abs_diff(*range.start()).saturating_add(1)
}

/// Returns a condition that `condition` implies, and that a number fails forever once it has failed it, or `None` if
/// none is found.
///
/// Such a condition is an upper bound on a count that never decreases: `seen(E)` or `#holders(E)`, where `E` depends on
/// the number alone.
fn lasting_part(condition: &Expr, unknown: Unknown) -> Option<Expr> {
    const GREATEST_COUNT: i64 = u32::MAX as i64;
    let never_falls = |part: &Expr| {
        matches!(part.function(), Some(Function::Seen(_) | Function::Filling(OfTheFilling::HolderCount)))
            && unknown.settles(&part.children()[0])
    };
    match (condition, condition.children()) {
        (Expr::Binary(Binary::Less | Binary::LessOrEqual, _), [count, bound])
        | (Expr::Binary(Binary::Greater | Binary::GreaterOrEqual, _), [bound, count])
            if never_falls(count) && unknown.settles(bound) =>
        {
            return Some(condition.clone());
        }
        _ => {}
    }
    for count in condition.parts_that(&never_falls) {
        let is_too_many = |least: i64| condition.is_ruled_out_by(&[(count.clone(), least..=GREATEST_COUNT)]);
        if let Some(too_many) = first_where(1..=count.greatest(), is_too_many) {
            return Some(Expr::binary(Binary::Less, count.clone(), Expr::Const(too_many)));
        }
    }
    None
}
