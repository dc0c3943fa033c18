//! What `where` says of each class, tabulated for each class of the current square.

use super::plan::{CLASS_END, Class, PLAIN, Plan};
use super::planes::Pattern;
use crate::expr::Vars;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Fail,
    Pass,
    /// The rule must be evaluated for the very square.
    Ask,
}

pub struct Row([Verdict; CLASS_END]);

impl Row {
    #[inline(always)]
    pub fn of(&self, class: Class) -> Verdict {
        self.0[usize::from(class) % CLASS_END]
    }

    fn new(plan: &Plan, current: Option<Class>) -> Self {
        let mut verdicts = [Verdict::Ask; CLASS_END];
        if let Some(current) = current.filter(|_| plan.is_tabular) {
            let mut vars = Vars::default();
            plan.load_current(current, &mut vars);
            for (class, verdict) in verdicts.iter_mut().enumerate().take(plan.class_end()).skip(1) {
                plan.load_candidate(class as Class, &mut vars);
                *verdict = match plan.residual.filter.as_ref().map_or(Ok(1), |filter| filter.eval(&vars)) {
                    Ok(0) => Verdict::Fail,
                    Ok(_) => Verdict::Pass,
                    Err(_) => Verdict::Ask,
                };
            }
        }
        Self(verdicts)
    }
}

pub struct Verdicts {
    rows: Box<[Option<Box<Row>>; CLASS_END]>,
    /// Apart from the rows, which seldom stay in the cache.
    patterns: Box<[Option<Pattern>; CLASS_END]>,
}

impl Verdicts {
    pub fn new() -> Self {
        Self { rows: Box::new([const { None }; CLASS_END]), patterns: Box::new([None; CLASS_END]) }
    }

    /// The row for a current square of this class. In the row of [`PLAIN`], all must be asked.
    #[inline(always)]
    pub fn row(&mut self, plan: &Plan, current: Class) -> &Row {
        #[cold]
        fn make(plan: &Plan, current: Class) -> Box<Row> {
            Box::new(Row::new(plan, (current != PLAIN).then_some(current)))
        }
        self.rows[usize::from(current) % CLASS_END].get_or_insert_with(|| make(plan, current))
    }

    /// What the classes that do not surely fail have in common.
    #[inline(always)]
    pub fn pattern(&mut self, plan: &Plan, current: Class) -> Pattern {
        self.patterns[usize::from(current) % CLASS_END].unwrap_or_else(|| self.find_pattern(plan, current))
    }

    #[cold]
    fn find_pattern(&mut self, plan: &Plan, current: Class) -> Pattern {
        let row = self.row(plan, current);
        let hopeful = (1..plan.class_end() as Class).filter(|&class| row.of(class) != Verdict::Fail);
        let pattern = Pattern::of(hopeful, plan.class_end());
        *self.patterns[usize::from(current) % CLASS_END].insert(pattern)
    }
}
