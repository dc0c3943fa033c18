//! Buckets for the open squares that a search has passed over, so that it can skip a whole bucket that cannot pass.
//!
//! If `where` needs a common factor, a square goes in one bucket for each prime factor of its number. Otherwise it goes
//! in the bucket for its class.

use super::innermost::TierQueue;
use crate::base::arith::factor::for_each_prime_power;
use crate::board::Point;
use crate::engine::plan::{Class, Plan, UNCLASSIFIED};
use crate::engine::selector::CandidateSelector;
use crate::expr::Vars;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Buckets {
    by_prime: FxHashMap<u64, TierQueue>,
    /// The bucket for each class. A list suffices, since a walk has few classes and every step visits them all.
    by_class: Vec<(Class, TierQueue)>,
}

impl Buckets {
    /// Returns whether buckets can be used for `plan`. Its `where` must be unable to have an error, since skipping a
    /// square could hide one, and must need a common factor or depend only on classes.
    pub fn can_serve(plan: &Plan) -> bool {
        !plan.can_fail && (plan.factors.shared_with.is_some() || plan.is_tabular)
    }

    pub fn add(&mut self, point: Point, selector: &mut CandidateSelector) {
        let plan = selector.plan();
        let number = selector.board().number_of(point);
        let class = match (&plan.factors.shared_with, selector.grid().open_class(point)) {
            (Some(_), _) if number > 1 => {
                return for_each_prime_power(number as u64, |prime, _| {
                    self.by_prime.entry(prime).or_default().push(point)
                });
            }
            (Some(_), _) | (_, None) => UNCLASSIFIED,
            (None, Some(UNCLASSIFIED)) => plan.classify(&Vars::at(number, point)),
            (None, Some(class)) => class,
        };
        let index = self.by_class.iter().position(|(known, _)| *known == class).unwrap_or_else(|| {
            self.by_class.push((class, TierQueue::default()));
            self.by_class.len() - 1
        });
        self.by_class[index].1.push(point);
    }

    /// Calls `visit` with each bucket that may contain a square that passes `where` in this step.
    #[inline]
    pub fn for_each_hopeful(
        &mut self,
        selector: &mut CandidateSelector,
        mut visit: impl FnMut(&mut TierQueue, &mut CandidateSelector),
    ) {
        for (class, bucket) in &mut self.by_class {
            if !selector.rules_out(*class) {
                visit(bucket, selector);
            }
        }
        match selector.number_to_share_with() {
            None => self.by_prime.values_mut().for_each(|bucket| visit(bucket, selector)),
            Some(number) => for_each_prime_power(number, |prime, _| {
                if let Some(bucket) = self.by_prime.get_mut(&prime) {
                    visit(bucket, selector);
                }
            }),
        }
    }
}
