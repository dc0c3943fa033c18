//! Splits a rule into what depends on the square alone, what is constant during a step, and the rest.
//!
//! A *feature* is a part of the rule that depends on the square alone and has few values, such as
//! `numdiv(n)`. A square's *class* packs the values of all features, and is computed a tile at a time.
//! Whatever does not fit this scheme (an error, a rare value, a tile not yet computed) has the class
//! [`PLAIN`], for which the rule is evaluated just as it was written. So errors arise only where a
//! plain walker would meet them.

use crate::expr::{Binary, Expr, Var, VarSet, Vars};
use crate::recipe::Rule;

pub type Class = u16;

pub const PLAIN: Class = 0;

/// Every class is below this.
pub const CLASS_END: usize = 4096;

#[derive(Clone)]
pub struct Feature {
    pub expr: Expr,
    pub least: i64,
    pub count: usize,
    /// The feature's place value within a class.
    pub weight: usize,
    /// Where the residual rule finds the value: for the candidate, and for the current square.
    var: Var,
    current_var: Option<Var>,
}

impl Feature {
    /// The feature's share of a class, if the value is in range.
    #[inline]
    pub fn share(&self, value: i64) -> Option<usize> {
        let digit = value.wrapping_sub(self.least) as u64;
        (digit < self.count as u64).then(|| digit as usize * self.weight)
    }
}

/// `where` and `rank`.
#[derive(Clone)]
pub struct Choice {
    pub filter: Option<Expr>,
    pub rank: Vec<Expr>,
}

pub struct Plan {
    pub plain: Choice,
    /// The rule for squares that have a class: without the gate, and reading its parts from spares.
    pub residual: Choice,
    /// The parts of `where` that close a square for good. Only searches have one.
    pub gate: Option<Expr>,
    pub features: Vec<Feature>,
    /// The parts that are worked out once in each step.
    pub constants: Vec<(Var, Expr)>,
    /// Whether the residual `where` depends only on the classes of the candidate and the current square.
    pub is_tabular: bool,
    pub can_fail: bool,
    /// A variable with which a candidate's number must share a factor in order to pass.
    pub shares_factor_with: Option<Var>,
    pub uses: VarSet,
    /// For each class in turn, the values of the features.
    values: Vec<i64>,
}

impl Plan {
    pub fn new(rule: &Rule) -> Self {
        let written = rule.filter.iter().flat_map(Expr::conjuncts).cloned();
        let parts: Vec<Expr> = label_guard(rule).into_iter().chain(written).collect();
        let plain = Choice { filter: Expr::all(parts.clone()), rank: rule.rank.clone() };

        // A part may move into the gate only past parts that cannot fail.
        let mut may_move = rule.moves.is_search();
        let (gate, rest): (Vec<Expr>, Vec<Expr>) = parts.into_iter().partition(|part| {
            let moves = may_move && part.uses().is_within(VarSet::SQUARE);
            may_move &= moves || !part.can_fail();
            moves
        });

        let mut parts = Parts::default();
        let residual = Choice { filter: Expr::all(rest).map(with_repeated_gcds), rank: rule.rank.clone() }
            .replacing(|part| parts.feature(part))
            .replacing(|part| parts.feature_of_current(part))
            .replacing(|part| parts.constant(part));
        let Parts { features, constants, .. } = parts;
        let class_vars: Vec<Var> =
            features.iter().flat_map(|feature| [Some(feature.var), feature.current_var]).flatten().collect();
        let digits = |packed: usize| features.iter().map(move |f| f.least + (packed / f.weight % f.count) as i64);
        let can_fail = plain.filter.as_ref().is_some_and(Expr::can_fail);
        Self {
            is_tabular: residual.filter.as_ref().is_none_or(|filter| filter.uses().is_within(VarSet::of(&class_vars))),
            can_fail,
            shares_factor_with: residual
                .filter
                .iter()
                .flat_map(Expr::conjuncts)
                .find_map(factor_to_share)
                .filter(|_| !can_fail),
            uses: plain.filter.iter().chain(&plain.rank).fold(VarSet::NONE, |set, expr| set.with(expr.uses())),
            values: (0..combinations(&features)).flat_map(digits).collect(),
            gate: Expr::all(gate),
            plain,
            residual,
            features,
            constants,
        }
    }

    /// One more than the greatest class.
    pub fn class_end(&self) -> usize {
        1 + combinations(&self.features)
    }

    /// Whether the class of the current square matters.
    pub fn reads_current_class(&self) -> bool {
        self.features.iter().any(|feature| feature.current_var.is_some())
    }

    /// The class of the square that `vars` describe.
    pub fn classify(&self, vars: &Vars) -> Class {
        let share = |feature: &Feature| feature.share(feature.expr.eval(vars).ok()?);
        self.features.iter().map(share).sum::<Option<usize>>().map_or(PLAIN, |packed| packed as Class + 1)
    }

    #[inline]
    pub fn load_candidate(&self, class: Class, vars: &mut Vars) {
        for (feature, value) in self.unpack(class) {
            vars[feature.var] = value;
        }
    }

    pub fn load_current(&self, class: Class, vars: &mut Vars) {
        for (feature, value) in self.unpack(class) {
            if let Some(var) = feature.current_var {
                vars[var] = value;
            }
        }
    }

    #[inline]
    fn unpack(&self, class: Class) -> impl Iterator<Item = (&Feature, i64)> {
        self.features.iter().zip(self.values[usize::from(class - 1) * self.features.len()..].iter().copied())
    }
}

/// With a label file, a condition that always holds but fails past the file's end.
fn label_guard(rule: &Rule) -> Option<Expr> {
    matches!(rule.label, Expr::Listed(..))
        .then(|| Expr::binary(Binary::GreaterOrEqual, rule.label.clone(), Expr::Const(i64::MIN)))
}

/// `cur` or `prev`, if the condition is such as `gcd(n, cur) > 1`, which fails wherever the gcd is 1.
fn factor_to_share(condition: &Expr) -> Option<Var> {
    let Expr::Binary(operator, pair) = condition else { return None };
    let [Expr::Binary(Binary::RepeatedGcd, operands), Expr::Const(bound)] = &**pair else { return None };
    let [Expr::Var(Var::N), Expr::Var(var @ (Var::CUR | Var::PREV))] = **operands else { return None };
    (operator.apply(1, *bound) == Ok(0)).then_some(var)
}

/// Marks each `gcd` of something that changes with something that is constant during a step.
fn with_repeated_gcds(expr: Expr) -> Expr {
    expr.replacing(&mut |part| {
        let Expr::Binary(Binary::Gcd, pair) = part else { return None };
        let is_constant = |operand: &Expr| operand.uses() != VarSet::NONE && operand.uses().is_within(VarSet::STEP);
        let [a, b] = pair.as_ref().clone();
        match (is_constant(&a), is_constant(&b)) {
            (false, true) => Some(Expr::binary(Binary::RepeatedGcd, a, b)),
            // Where both can fail, the order decides which error is met.
            (true, false) if !a.can_fail() => Some(Expr::binary(Binary::RepeatedGcd, b, a)),
            _ => None,
        }
    })
}

fn combinations(features: &[Feature]) -> usize {
    features.iter().map(|feature| feature.count).product()
}

impl Choice {
    fn replacing(self, mut replacement: impl FnMut(&Expr) -> Option<Var>) -> Self {
        let mut replace = |expr: Expr| expr.replacing(&mut |part| replacement(part).map(Expr::Var));
        Self { filter: self.filter.map(&mut replace), rank: self.rank.into_iter().map(replace).collect() }
    }
}

/// Hands out spare variables to the parts that are taken out of a rule.
#[derive(Default)]
struct Parts {
    features: Vec<Feature>,
    constants: Vec<(Var, Expr)>,
    spares: usize,
}

impl Parts {
    fn spare(&mut self) -> Option<Var> {
        self.spares += 1;
        Var::spare(self.spares - 1)
    }

    fn feature(&mut self, part: &Expr) -> Option<Var> {
        if !is_work_on(part, VarSet::SQUARE) {
            return None;
        }
        if let Some(known) = self.features.iter().find(|feature| feature.expr == *part) {
            return Some(known.var);
        }
        let (least, greatest) = part.usual_range();
        let weight = combinations(&self.features);
        let count = usize::try_from(greatest.abs_diff(least)).ok()?.saturating_add(1);
        let var = (count.saturating_mul(weight) < CLASS_END).then(|| self.spare())??;
        self.features.push(Feature { expr: part.clone(), least, count, weight, var, current_var: None });
        Some(var)
    }

    fn feature_of_current(&mut self, part: &Expr) -> Option<Var> {
        if !is_work_on(part, VarSet::of(&Var::CURRENT)) {
            return None;
        }
        let twin = part.clone().renaming(&Var::CURRENT, &Var::CANDIDATE);
        let index = self.features.iter().position(|feature| feature.expr == twin)?;
        self.features[index].current_var = self.features[index].current_var.or_else(|| self.spare());
        self.features[index].current_var
    }

    fn constant(&mut self, part: &Expr) -> Option<Var> {
        let var = is_work_on(part, VarSet::STEP).then(|| self.spare())??;
        self.constants.push((var, part.clone()));
        Some(var)
    }
}

/// Whether `part` computes something from these variables and no others.
fn is_work_on(part: &Expr, vars: VarSet) -> bool {
    !part.children().is_empty() && part.uses() != VarSet::NONE && part.uses().is_within(vars)
}
