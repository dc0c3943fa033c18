//! Tables of the result of `where` for each pair of classes: that of the current square and that of a candidate.

use super::bit_planes::Pattern;
use super::plan::{CLASS_END, CLOSED, Class, FIRST_CLASS, Plan, UNCLASSIFIED};
use std::sync::Arc;

/// The result of `where` for a class of squares.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Verdict {
    Fail,
    Pass,
    /// The class does not decide the result, so `where` must be evaluated for the individual square.
    Evaluate,
}

/// The verdict on each class of candidate, for one class of the current square.
pub struct VerdictRow([Verdict; CLASS_END]);

impl VerdictRow {
    #[inline(always)]
    pub fn get(&self, class: Class) -> Verdict {
        self.0[usize::from(class) % CLASS_END]
    }

    #[cold]
    fn new(plan: &Plan, current: Class) -> Box<Self> {
        let mut row = Box::new(Self([Verdict::Evaluate; CLASS_END]));
        row.0[usize::from(CLOSED)] = Verdict::Fail;
        if current == UNCLASSIFIED || !plan.is_tabular {
            return row;
        }
        let mut vars = plan.blank_vars();
        plan.load_current_features(current, &mut vars);
        for class in FIRST_CLASS..plan.class_end() as Class {
            plan.load_candidate_features(class, &mut vars);
            row.0[usize::from(class)] = match plan.residual.filter.as_ref().map_or(Ok(1), |filter| filter.eval(&vars)) {
                Ok(0) => Verdict::Fail,
                Ok(_) => Verdict::Pass,
                Err(_) => Verdict::Evaluate,
            };
        }
        row
    }
}

/// A table of the result of `where` for each pair of a current square's class and a candidate's class. Each row is
/// computed on first use.
pub struct VerdictTable {
    plan: Arc<Plan>,
    rows: Box<[Option<Box<VerdictRow>>; CLASS_END]>,
    /// The cached result of [`VerdictTable::pattern`] for each row. It is stored apart from the rows, which seldom stay
    /// in the CPU cache.
    patterns: Box<[Option<Pattern>; CLASS_END]>,
}

impl VerdictTable {
    pub fn new(plan: Arc<Plan>) -> Self {
        Self { plan, rows: Box::new([const { None }; CLASS_END]), patterns: Box::new([None; CLASS_END]) }
    }

    /// Returns the verdict on each class of candidate, when the walker's square has the class `current`.
    #[inline(always)]
    pub fn row(&mut self, current: Class) -> &VerdictRow {
        self.rows[usize::from(current) % CLASS_END].get_or_insert_with(|| VerdictRow::new(&self.plan, current))
    }

    /// Returns the bit pattern shared by all the classes that may pass, when the walker's square has the class
    /// `current`.
    #[inline(always)]
    pub fn pattern(&mut self, current: Class) -> Pattern {
        self.patterns[usize::from(current) % CLASS_END].unwrap_or_else(|| self.find_pattern(current))
    }

    #[cold]
    fn find_pattern(&mut self, current: Class) -> Pattern {
        let class_end = self.plan.class_end();
        let row = self.row(current);
        let may_pass = (FIRST_CLASS..class_end as Class).filter(|&class| row.get(class) != Verdict::Fail);
        let pattern = Pattern::from_classes(may_pass, class_end);
        *self.patterns[usize::from(current) % CLASS_END].insert(pattern)
    }
}
