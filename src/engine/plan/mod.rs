//! Splits a rule into what depends on the square alone, what is constant during a step, and the rest.
//!
//! A *feature* is a part of the rule that depends on the square alone and has few values, such as
//! `numdiv(n)`. A square's *class* packs the values of all features, and is computed a tile at a time.
//! Whatever does not fit this scheme (an error, a rare value, a tile not yet computed) is
//! [`UNCLASSIFIED`], and for that the rule is evaluated just as it was written. So errors arise only
//! where a plain walker would meet them.

mod split;

use crate::board::LAST_SHELL;
use split::{ExtractedParts, Split};

use crate::engine::factors::FactorConditions;
use crate::expr::{Binary, Columns, Expr, Type, Var, VarSet, Vars};
use crate::recipe::{Tie, WalkRule};

/// One more than a number in mixed radix, whose digits are the features.
pub type Class = u16;

pub const UNCLASSIFIED: Class = 0;
/// The class with every feature at its least, and the only one if there are no features.
pub const FIRST_CLASS: Class = 1;

/// Every class is below this, so that a row of verdicts stays in the nearest cache.
pub const CLASS_END: usize = 4096;
/// A square that is no longer open may have this class, which no features give.
pub const CLOSED: Class = CLASS_END as Class - 1;

pub struct Feature {
    pub expr: Expr,
    least: i64,
    value_count: usize,
    place_value: usize,
    /// Where the residual rule finds the value for the candidate.
    temporary: usize,
    /// Where it finds the value for the current square, if it asks for that.
    current_temporary: Option<usize>,
}

impl Feature {
    /// What a value adds to a class, if it is in range.
    #[inline]
    pub fn share(&self, value: i64) -> Option<Class> {
        let digit = value.wrapping_sub(self.least) as u64;
        (digit < self.value_count as u64).then_some((digit as Class).wrapping_mul(self.place_value as Class))
    }

    fn value_in(&self, packed: usize) -> i64 {
        self.least + (packed / self.place_value % self.value_count) as i64
    }
}

/// A part of the rule that is worked out once in each step.
pub struct StepConstant {
    pub expr: Expr,
    pub temporary: usize,
}

/// `where` and `rank`.
#[derive(Clone)]
pub struct Choice {
    pub filter: Option<Expr>,
    pub rank: Vec<Expr>,
}

pub struct Plan {
    pub as_written: Choice,
    /// The rule for squares that have a class: without the gate, and reading its parts from temporaries.
    pub residual: Choice,
    /// The parts of `where` that close a square for good. Only searches have one.
    pub gate: Option<Expr>,
    pub features: Vec<Feature>,
    pub step_constants: Vec<StepConstant>,
    /// Whether the residual `where` depends only on the classes of the candidate and the current square.
    pub is_tabular: bool,
    pub reads_current_class: bool,
    /// Whether evaluating `where` can fail, as by overflow or division by zero.
    pub can_fail: bool,
    /// Whether, of the candidates in a tier, the lowest that passes is the winner.
    pub takes_the_lowest: bool,
    /// `where` cannot fail for a step within this shell, so a candidate that cannot win need not be tested there.
    pub safe_shell: i64,
    /// Whether the residual `where` is best worked out for many candidates at once.
    pub is_batched: bool,
    pub factors: FactorConditions,
    pub uses: VarSet,
    /// Whether the rule reads nothing of a candidate but `n`, `x` and `y`.
    pub reads_just_the_square: bool,
    pub ranks_fractions: bool,
    /// The work of one evaluation, of the residual rule and of the rule as written.
    pub cost: u64,
    pub cost_as_written: u64,
    temporary_count: usize,
    /// For each class in turn, the values of the features.
    feature_values: Vec<i64>,
}

impl Plan {
    pub fn new(rule: &WalkRule) -> Self {
        let written = rule.core.filter.iter().flat_map(Expr::conjuncts).map(Expr::optimized);
        let rank: Vec<Expr> = rule.rank.iter().map(Expr::optimized).collect();
        let conditions: Vec<Expr> = label_guard(rule).into_iter().chain(written).collect();
        let as_written = Choice { filter: Expr::all(conditions.clone()), rank: rank.clone() };
        // A loop may be too slow to run for a whole tile.
        let is_of_the_gate =
            |condition: &Expr| rule.is_search() && condition.uses().is_within(VarSet::SQUARE) && !condition.has_loop();
        let (gate, rest) = Expr::bring_forward(conditions, is_of_the_gate);

        let ungated = Choice { filter: Expr::all(rest), rank: rank.clone() };
        // A feature that only the current square needs is worth its classes just if it makes the rule a table.
        let generous = Split::new(ungated.clone(), true);
        let Split { residual, parts, is_tabular } =
            if generous.is_tabular { generous } else { Split::new(ungated, false) };
        let ExtractedParts { features, step_constants, temporary_count } = parts;

        let can_fail = as_written.filter.as_ref().is_some_and(Expr::can_fail);
        let expressions = rule.choosing().into_iter().chain(&as_written.filter);
        let uses = expressions.fold(VarSet::NONE, |set, expr| set.with(expr.uses()));
        let values_in = |packed: usize| features.iter().map(move |feature| feature.value_in(packed));
        Self {
            is_tabular,
            reads_current_class: features.iter().any(|feature| feature.current_temporary.is_some()),
            can_fail,
            takes_the_lowest: rule.rank.is_empty() && rule.tie == Tie::Lowest,
            safe_shell: as_written.filter.as_ref().map_or(LAST_SHELL, safe_shell),
            is_batched: !can_fail
                && features.is_empty()
                && !is_tabular
                && residual.filter.as_ref().is_some_and(Columns::suit),
            factors: FactorConditions::of(as_written.filter.as_ref(), Var::N, VarSet::STEP),
            reads_just_the_square: features.is_empty() && uses.is_within(VarSet::SQUARE.with(VarSet::STEP)),
            uses,
            ranks_fractions: rule.rank.iter().any(|key| key.value_type() != Type::Whole),
            cost: residual.filter.iter().chain(&residual.rank).map(Expr::cost).max().unwrap_or(1),
            cost_as_written: as_written.filter.iter().chain(&as_written.rank).map(Expr::cost).max().unwrap_or(1),
            feature_values: (0..combinations(&features)).flat_map(values_in).collect(),
            gate: Expr::all(gate),
            as_written,
            residual,
            features,
            step_constants,
            temporary_count,
        }
    }

    pub fn blank_vars(&self) -> Vars {
        Vars::with_temporaries(self.temporary_count)
    }

    /// One more than the greatest class.
    pub fn class_end(&self) -> usize {
        usize::from(FIRST_CLASS) + combinations(&self.features)
    }

    /// Whether there is anything to work out for each square of a tile.
    pub fn classifies_squares(&self) -> bool {
        self.gate.is_some() || !self.features.is_empty()
    }

    /// The class of the square that `vars` describe.
    pub fn classify(&self, vars: &Vars) -> Class {
        let share = |feature: &Feature| feature.share(feature.expr.eval(vars).ok()?);
        self.features.iter().map(share).sum::<Option<Class>>().map_or(UNCLASSIFIED, |packed| FIRST_CLASS + packed)
    }

    #[inline]
    pub fn load_candidate_features(&self, class: Class, vars: &mut Vars) {
        for (feature, value) in self.unpack(class) {
            vars.temporaries[feature.temporary] = value;
        }
    }

    pub fn load_current_features(&self, class: Class, vars: &mut Vars) {
        for (feature, value) in self.unpack(class) {
            if let Some(temporary) = feature.current_temporary {
                vars.temporaries[temporary] = value;
            }
        }
    }

    #[inline]
    fn unpack(&self, class: Class) -> impl Iterator<Item = (&Feature, i64)> {
        let values = &self.feature_values[usize::from(class - FIRST_CLASS) * self.features.len()..];
        self.features.iter().zip(values.iter().copied())
    }
}

/// Returns a shell within which `filter` cannot fail, or 0. Most conditions that could overflow do so only far out.
fn safe_shell(filter: &Expr) -> i64 {
    let is_safe = |&shell: &i64| {
        let numbers = [Var::N, Var::Cur].map(|var| (var, 0..=(2 * shell + 1).pow(2)));
        let places = [Var::X, Var::Y, Var::CurX, Var::CurY].map(|var| (var, -shell..=shell));
        let leaps = [Var::Dx, Var::Dy].map(|var| (var, -2 * shell..=2 * shell));
        let ranges = numbers.into_iter().chain(places).chain(leaps);
        !filter.can_fail_given(&Vec::from_iter(ranges.map(|(var, range)| (Expr::Var(var), range))))
    };
    [LAST_SHELL, 1 << 19, 1 << 14].into_iter().find(is_safe).unwrap_or(0)
}

/// With a label file, a condition that always holds but fails past the file's end.
fn label_guard(rule: &WalkRule) -> Option<Expr> {
    matches!(rule.core.label, Expr::Listed(..))
        .then(|| Expr::binary(Binary::GreaterOrEqual, rule.core.label.clone(), Expr::Const(i64::MIN)))
}

fn combinations(features: &[Feature]) -> usize {
    features.iter().map(|feature| feature.value_count).product()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(filter: &str) -> Plan {
        Plan::new(&WalkRule::for_test(&format!("where = '{filter}'")))
    }

    #[test]
    fn a_comparison_of_one_feature_becomes_a_table() {
        let plan = plan("numdiv(n) != numdiv(cur)");
        assert!(plan.is_tabular && plan.reads_current_class && plan.gate.is_none());
        assert_eq!(plan.classify(&Vars::at(12, crate::board::Point::ORIGIN)), FIRST_CLASS + 6);
    }

    #[test]
    fn a_part_that_reads_only_the_current_square_gets_a_class_if_that_makes_a_table() {
        assert!(plan("sumdigits(n) % 3 != cur % 3").is_tabular);
        assert!(plan("n + dx != cur % 3").features.is_empty());
    }

    #[test]
    fn a_condition_enters_the_gate_only_past_those_that_cannot_fail() {
        assert!(plan("n > cur && isprime(n)").gate.is_some());
        assert!(plan("1 \\ dx >= 0 && isprime(n)").gate.is_none());
    }

    #[test]
    fn a_rule_has_as_many_temporaries_as_it_needs() {
        let conditions: Vec<String> = (0..50).map(|k| format!("n != cur + {k}")).collect();
        let plan = plan(&conditions.join(" && "));
        assert!(plan.step_constants.len() == 50 && !plan.is_tabular);
    }
}
