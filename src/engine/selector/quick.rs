//! Chooses among a few candidates in one pass, keeping only the best so far. It gives up on anything unusual.

use super::CandidateSelector;
use crate::board::Point;
use crate::engine::plan::{Class, FIRST_CLASS, UNCLASSIFIED};
use crate::engine::verdicts::Verdict;
use crate::expr::Var;
use std::hint::select_unpredictable;

/// The most `rank` keys that a [`QuickChoice`] can compare.
pub const MAX_QUICK_KEYS: usize = 3;

/// The result of trying to choose one step by a fast path.
pub enum QuickStep {
    /// The step goes to this square. The other fields are its class, and its number if that is known.
    Square(Point, Class, Option<i64>),
    Trapped,
    /// The fast path could not decide, so the step needs the full search.
    Unsettled,
}

/// The best candidate so far in a step, for a rule whose `rank` has `KEYS` integer keys.
#[derive(Clone, Copy)]
pub struct QuickChoice<const KEYS: usize> {
    keys: [i64; KEYS],
    number: i64,
    square: Point,
    class: Class,
}

impl<const KEYS: usize> QuickChoice<KEYS> {
    /// The initial value, which has no candidate and loses to any square.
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
    /// Returns whether the square with this `number` is certain to lose to `best`, and so need not be tested.
    #[inline(always)]
    pub fn can_skip<const KEYS: usize>(&self, number: i64, best: &QuickChoice<KEYS>) -> bool {
        KEYS == 0 && number > best.number && !self.plan.can_fail
    }

    /// Returns the class of `square`, which the caller has already found to be open in an existing tile.
    #[inline(always)]
    pub fn class_of_open(&mut self, square: Point) -> Option<Class> {
        if self.plan.classifies_squares() { self.state.grid.open_class(square) } else { Some(FIRST_CLASS) }
    }

    /// Returns the class of `square`, or `None` if it is closed. The square must be on the board, and no tile is
    /// created for it.
    #[inline(always)]
    pub fn class_if_open(&mut self, square: Point) -> Option<Class> {
        if self.state.never_closes() && !self.plan.classifies_squares() {
            return Some(FIRST_CLASS);
        }
        self.state.grid.peek(square)
    }

    /// Charges the budget for a quick choice among `candidates` squares. Returns false if the budget has run out, in
    /// which case the choice is unreliable.
    #[inline(always)]
    pub fn spend_on(&mut self, candidates: usize) -> bool {
        self.spend(self.plan.cost * candidates as u64 / 2 + 1)
    }

    /// Replaces `best` with the open `square` if that passes `where` and ranks better. Returns `None` if the rule gives
    /// an error on the square.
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
            Some(_) => self.verdicts.row(self.current_class).get(class),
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
        for (index, key) in keys.iter_mut().enumerate() {
            *key = rule.rank[index].eval(vars).ok()?;
            is_less |= is_equal & (*key < best.keys[index]);
            is_equal &= *key == best.keys[index];
        }
        is_less |= is_equal & (number < best.number);
        best.keys = std::array::from_fn(|index| select_unpredictable(is_less, keys[index], best.keys[index]));
        best.number = select_unpredictable(is_less, number, best.number);
        best.square = select_unpredictable(is_less, square, best.square);
        best.class = select_unpredictable(is_less, class, best.class);
        Some(())
    }
}
