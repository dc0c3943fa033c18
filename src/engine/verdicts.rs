//! What `where` says of each class, tabulated for each class of the current square.

use super::plan::{CLASS_END, Class, PLAIN, Plan};
use crate::expr::Vars;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Fail,
    Pass,
    /// The rule must be evaluated for the very square.
    Ask,
}

pub struct Row {
    verdicts: [Verdict; CLASS_END],
    /// The classes that do not surely fail.
    pub hopeful: Vec<Class>,
}

impl Row {
    #[inline(always)]
    pub fn of(&self, class: Class) -> Verdict {
        self.verdicts[usize::from(class) % CLASS_END]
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
        let hopeful = (0..plan.class_end() as Class).filter(|&class| verdicts[usize::from(class)] != Verdict::Fail);
        Self { hopeful: hopeful.collect(), verdicts }
    }
}

pub struct Verdicts {
    rows: Box<[Option<Box<Row>>; CLASS_END]>,
}

impl Verdicts {
    pub fn new() -> Self {
        Self { rows: Box::new([const { None }; CLASS_END]) }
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
}
