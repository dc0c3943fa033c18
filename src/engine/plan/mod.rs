//! Splits a rule into what depends on the square alone, what is constant during a step, and the rest.
//!
//! A *feature* is a part of the rule that depends on the square alone and has few values, such as `numdiv(n)`. A
//! square's *class* packs the values of all features, and is computed a tile at a time. Whatever does not fit this
//! scheme (an error, a rare value, a tile not yet computed) is [`UNCLASSIFIED`], and for that the rule is evaluated
//! just as it was written. So errors arise only where a plain walker would meet them.
//!
//! The *gate* is the part of `where` that depends on the square alone, so that a square which fails it is closed for
//! good. The *residual* rule is what is left to evaluate for a square that has a class.

mod split;

use crate::board::LAST_SHELL;
use split::{ExtractedParts, Split};

use crate::engine::factors::FactorConditions;
use crate::expr::{Binary, Columns, Expr, Type, Var, VarSet, Vars};
use crate::recipe::{Tie, WalkRule};

/// The values of all of a rule's features for one square, packed as the digits of a mixed-radix number, plus 1.
/// [`UNCLASSIFIED`] and [`CLOSED`] are special values.
pub type Class = u16;

pub const UNCLASSIFIED: Class = 0;
/// The class in which every feature has the least value of its range. If the rule has no features, every classified
/// square has this class.
pub const FIRST_CLASS: Class = 1;

/// The exclusive bound on classes, chosen so that a table with one byte for each class fits in the L1 cache.
pub const CLASS_END: usize = 4096;
/// A special class that may mark a square that is no longer open. No combination of features produces it.
pub const CLOSED: Class = CLASS_END as Class - 1;

/// A subexpression of the rule that depends on the square alone and has few values, such as `numdiv(n)`.
pub struct Feature {
    pub expr: Expr,
    least: i64,
    value_count: usize,
    place_value: usize,
    /// The index of the temporary variable that holds this feature's value for a candidate square, while the rest of
    /// the rule is evaluated.
    temporary: usize,
    /// The index of the temporary variable for this feature of the current square, or `None` if the rule does not read
    /// that.
    current_temporary: Option<usize>,
}

impl Feature {
    /// Returns the amount that the feature's `value` contributes to a class, or `None` if the value is out of range.
    #[inline]
    pub fn share(&self, value: i64) -> Option<Class> {
        let digit = value.wrapping_sub(self.least) as u64;
        (digit < self.value_count as u64).then_some((digit as Class).wrapping_mul(self.place_value as Class))
    }

    fn value_in(&self, packed: usize) -> i64 {
        self.least + (packed / self.place_value % self.value_count) as i64
    }
}

/// A subexpression of the rule that is computed once in each step, and stored in the temporary variable `temporary`.
pub struct StepConstant {
    pub expr: Expr,
    pub temporary: usize,
}

/// The expressions that choose among candidates: the `where` condition and the `rank` keys.
#[derive(Clone)]
pub struct Criteria {
    pub filter: Option<Expr>,
    pub rank: Vec<Expr>,
}

/// The analysis of a walk's rule, which says what can be precomputed for each square and for each step.
pub struct Plan {
    pub as_written: Criteria,
    /// The simplified `where` and `rank` for squares that have a class. They omit the conditions in `gate`, and read
    /// features and step constants from temporary variables.
    pub residual: Criteria,
    /// Conditions of `where` that depend on the square alone, so that a square that fails them is closed permanently.
    /// Those that have a loop, or follow another condition that can give an error, are left out. Only a rule whose
    /// moves all search the board has a gate.
    pub gate: Option<Expr>,
    pub features: Vec<Feature>,
    pub step_constants: Vec<StepConstant>,
    /// Whether `where`, apart from the conditions that are settled for a whole tile in advance, depends only on the
    /// classes of the candidate and the current square.
    pub is_tabular: bool,
    pub reads_current_class: bool,
    /// Whether evaluating `where` can give an error, such as an overflow or a division by zero.
    pub can_fail: bool,
    /// Whether the rule has no `rank` and breaks ties by the lowest number, so that the lowest-numbered passing
    /// candidate of the best tier wins.
    pub takes_the_lowest: bool,
    /// A shell (ring around the origin) within which `where` cannot give an error, or 0 if none is known. Within it, a
    /// candidate that cannot win need not be tested.
    pub safe_shell: i64,
    /// Whether the part of `where` that is left to evaluate at each step is faster to evaluate for many candidates at
    /// once than for one at a time.
    pub is_batched: bool,
    pub factors: FactorConditions,
    pub uses: VarSet,
    /// Whether the rule has no features, and reads nothing about a candidate except `n`, `x` and `y`.
    pub reads_just_the_square: bool,
    pub ranks_fractions: bool,
    /// The units of work charged for evaluating the rule on one square whose class is known: the cost of the most
    /// expensive expression that is left, among `where` and the `rank` keys.
    pub cost: u64,
    /// The units of work charged for evaluating the rule as it was written on one square: the cost of its most
    /// expensive expression, among `where` and the `rank` keys.
    pub cost_as_written: u64,
    temporary_count: usize,
    /// The values of the features for every class, flattened, with one group of `features.len()` values for each class.
    feature_values: Vec<i64>,
}

impl Plan {
    pub fn new(rule: &WalkRule) -> Self {
        let written = rule.core.filter.iter().flat_map(Expr::conjuncts).map(Expr::optimized);
        let rank: Vec<Expr> = rule.rank.iter().map(Expr::optimized).collect();
        let conditions: Vec<Expr> = label_guard(rule).into_iter().chain(written).collect();
        let as_written = Criteria { filter: Expr::all(conditions.clone()), rank: rank.clone() };
        // A loop may be too slow to run for a whole tile.
        let is_of_the_gate =
            |condition: &Expr| rule.is_search() && condition.uses().is_within(VarSet::SQUARE) && !condition.has_loop();
        let (gate, rest) = Expr::bring_forward(conditions, is_of_the_gate);

        let ungated = Criteria { filter: Expr::all(rest), rank: rank.clone() };
        // A feature that only the current square needs is worth computing only if it lets `where` be tabulated.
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
            factors: FactorConditions::from_filter(as_written.filter.as_ref(), Var::N, VarSet::STEP),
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

    /// Returns one more than the greatest class that the plan's features can produce.
    pub fn class_end(&self) -> usize {
        usize::from(FIRST_CLASS) + combinations(&self.features)
    }

    /// Returns whether the plan has a gate or features, which must be computed for each square of a tile.
    pub fn classifies_squares(&self) -> bool {
        self.gate.is_some() || !self.features.is_empty()
    }

    /// Returns the class of the square that `vars` describe, or [`UNCLASSIFIED`] if a feature has an error or is out of
    /// range.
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

/// Returns a shell (ring around the origin) within which evaluating `filter` cannot give an error, or 0 if none is
/// found. Most conditions that can overflow do so only far from the origin.
fn safe_shell(filter: &Expr) -> i64 {
    let is_safe = |&shell: &i64| {
        let numbers = [Var::N, Var::Cur].map(|var| (var, 0..=(2 * shell + 1).pow(2)));
        let coordinates = [Var::X, Var::Y, Var::CurX, Var::CurY].map(|var| (var, -shell..=shell));
        let leaps = [Var::Dx, Var::Dy].map(|var| (var, -2 * shell..=2 * shell));
        let ranges = numbers.into_iter().chain(coordinates).chain(leaps);
        let assumptions: Vec<_> = ranges.map(|(var, range)| (Expr::Var(var), range)).collect();
        !filter.can_fail_given(&assumptions)
    };
    [LAST_SHELL, 1 << 19, 1 << 14].into_iter().find(is_safe).unwrap_or(0)
}

/// If the labels come from a file, returns a condition that is true within the file and gives an error past its end.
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
        assert!(plan.is_tabular);
        assert!(plan.reads_current_class);
        assert!(plan.gate.is_none());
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
        assert_eq!(plan.step_constants.len(), 50);
        assert!(!plan.is_tabular);
    }
}
