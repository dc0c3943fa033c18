//! Chooses among a few candidates in one pass, keeping only the best so far. It gives up on anything unusual.

use super::CandidateSelector;
use crate::board::Point;
use crate::engine::plan::{Class, FIRST_CLASS, UNCLASSIFIED};
use crate::engine::verdicts::Verdict;
use crate::expr::Var;
use std::hint::select_unpredictable;

/// The most keys of `rank` that a quick choice can compare.
pub const MAX_QUICK_KEYS: usize = 3;

/// What an inner loop has found for one step.
pub enum QuickStep {
    /// The square, with its class, and its number if that is known.
    Square(Point, Class, Option<i64>),
    Trapped,
    /// The step needs the full search.
    Unsettled,
}

/// The best candidate so far, under a `rank` of `KEYS` whole numbers.
#[derive(Clone, Copy)]
pub struct QuickChoice<const KEYS: usize> {
    keys: [i64; KEYS],
    number: i64,
    square: Point,
    class: Class,
}

impl<const KEYS: usize> QuickChoice<KEYS> {
    /// Any square is better than this.
    pub const NONE: Self =
        Self { keys: [i64::MAX; KEYS], number: i64::MAX, square: Point::ORIGIN, class: UNCLASSIFIED };

    pub fn step(&self) -> QuickStep {
        if self.number == i64::MAX {
            QuickStep::Trapped
        } else {
            QuickStep::Square(self.square, self.class, Some(self.number))
        }
    }
}

impl CandidateSelector<'_> {
    /// Returns whether the square with this `number` surely loses to `best`, and so need not be offered.
    #[inline(always)]
    pub fn can_skip<const KEYS: usize>(&self, number: i64, best: &QuickChoice<KEYS>) -> bool {
        KEYS == 0 && number > best.number && !self.plan.can_fail
    }

    /// Returns the class of a square that is open, and within a tile that has been made.
    #[inline(always)]
    pub fn class_of_open(&mut self, square: Point) -> Option<Class> {
        if self.plan.classifies_squares() { self.state.grid.open_class(square) } else { Some(FIRST_CLASS) }
    }

    /// Returns the class of any square of the board that is open.
    #[inline(always)]
    pub fn class_if_open(&mut self, square: Point) -> Option<Class> {
        if self.state.never_closes() && !self.plan.classifies_squares() {
            return Some(FIRST_CLASS);
        }
        self.state.grid.peek(square)
    }

    /// Counts the work of a quick choice among this number of `candidates`. Returns whether the choice can be trusted.
    #[inline(always)]
    pub fn spend_on(&mut self, candidates: usize) -> bool {
        self.spend(self.plan.cost * candidates as u64 / 2 + 1)
    }

    /// Makes an open square the `best`, if it passes and is better. Returns `None` if the rule has an error there.
    #[inline(always)]
    pub fn offer<const KEYS: usize>(
        &mut self,
        square: Point,
        number: i64,
        class: Class,
        best: &mut QuickChoice<KEYS>,
    ) -> Option<()> {
        let verdict = match self.plan.as_written.filter {
            None => Verdict::Pass,
            Some(_) => self.verdicts.row(self.current_class).of(class),
        };
        if verdict == Verdict::Fail {
            return Some(());
        }
        let rule = self.compiled(class);
        if KEYS > 0 || verdict == Verdict::Evaluate {
            self.workspace.vars.set_square(Var::CANDIDATE, number, square);
            if !self.plan.reads_just_the_square {
                self.load_surroundings(square, class);
            }
        }
        let vars = &self.workspace.vars;
        if verdict == Verdict::Evaluate && rule.filter.eval(vars).ok()? == 0 {
            return Some(());
        }
        let mut keys = [0; KEYS];
        let [mut is_less, mut is_equal] = [false, true];
        for (place, key) in keys.iter_mut().enumerate() {
            *key = rule.rank[place].eval(vars).ok()?;
            is_less |= is_equal & (*key < best.keys[place]);
            is_equal &= *key == best.keys[place];
        }
        is_less |= is_equal & (number < best.number);
        best.keys = std::array::from_fn(|place| select_unpredictable(is_less, keys[place], best.keys[place]));
        best.number = select_unpredictable(is_less, number, best.number);
        best.square = select_unpredictable(is_less, square, best.square);
        best.class = select_unpredictable(is_less, class, best.class);
        Some(())
    }
}
