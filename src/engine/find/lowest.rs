//! An adapter that passes the squares tried by the search for the lowest number to a walker's selector.

use super::ONLY_TIER;
use crate::board::Point;
use crate::engine::lowest::{Outlook, Trial, Trials};
use crate::engine::selector::CandidateSelector;
use crate::expr::{Compiled, Vars};

pub struct Offers<'a, 'b> {
    pub selector: &'a mut CandidateSelector<'b>,
    pub latest: Point,
}

impl Trials for Offers<'_, '_> {
    fn vars(&self) -> &Vars {
        self.selector.step_vars()
    }

    #[inline]
    fn try_number(&mut self, number: i64, outlook: Outlook) -> Trial {
        let selector = &mut *self.selector;
        let Some(square) = selector.board().point(number) else { return Trial::Last };
        if !selector.spend(1) {
            return Trial::Last;
        }
        self.latest = square;
        // Multiples lie too far apart to justify creating tiles for them.
        let are_far_apart = selector.plan().factors.shared_with.is_some();
        let class = if are_far_apart { selector.grid().peek(square) } else { selector.grid().open_class(square) };
        match class {
            None => Trial::Closed,
            Some(_) if square == selector.here() => Trial::Excluded,
            Some(_) if let Outlook::FailsUpTo(last) = outlook => Trial::FailsUpTo(last),
            Some(class) if selector.consider(square, class, ONLY_TIER) => Trial::Last,
            Some(_) => Trial::Fails,
        }
    }

    fn fails(&mut self, condition: &Compiled) -> bool {
        condition.eval(self.selector.vars_for(self.latest)) == Ok(0)
    }
}
