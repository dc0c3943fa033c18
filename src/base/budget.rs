//! Bounds on work. Every loop that may be long spends from a [`Budget`], and ends when that runs out.
//!
//! Work is counted in evaluations of a simple expression, each about 20 ns. A limit on work, unlike one on time, gives
//! the same result on every machine.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

pub const UNLIMITED: u64 = u64::MAX;

/// The work, in [`Budget`] units, allowed for an extra computation at the end of a walk, such as checking whether the
/// walk is trapped. This much work takes under a second.
pub const WORK_FOR_A_FACT: u64 = 40_000_000;

/// The units of work between two checks of the stop signal. A check may read the clock, which costs about one unit.
const WORK_BETWEEN_CHECKS: u64 = 4096;

/// A shared flag that tells work on any thread to stop. The `Default` signal can never be raised.
#[derive(Clone, Default)]
pub struct StopSignal(Option<Arc<Causes>>);

struct Causes {
    is_raised: AtomicBool,
    deadline: Option<Instant>,
    parent: StopSignal,
}

impl StopSignal {
    /// Returns a new signal that is raised whenever this one is, and that can also be raised without affecting this
    /// one.
    pub fn child(&self) -> Self {
        self.with_deadline(None)
    }

    /// Returns a [child](StopSignal::child) signal that also counts as raised once `deadline` has passed.
    pub fn with_deadline(&self, deadline: Option<Instant>) -> Self {
        Self(Some(Arc::new(Causes { is_raised: false.into(), deadline, parent: self.clone() })))
    }

    pub fn raise(&self) {
        if let Some(causes) = &self.0 {
            causes.is_raised.store(true, Relaxed);
        }
    }

    pub fn is_raised(&self) -> bool {
        let Some(causes) = &self.0 else { return false };
        let is_late = causes.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        causes.is_raised.load(Relaxed) || is_late || causes.parent.is_raised()
    }
}

/// A limit on work and a stop signal, from which any thread can make its own [`Budget`].
#[derive(Clone)]
pub struct Allowance {
    pub signal: StopSignal,
    pub work: u64,
}

impl Allowance {
    pub fn until(signal: StopSignal) -> Self {
        Self { signal, work: UNLIMITED }
    }

    pub fn budget(&self) -> Budget {
        let budget = Budget::new(self.signal.clone());
        budget.allow(self.work);
        budget
    }
}

/// A counter of the work done by one thread. It runs out when the work reaches a limit, which can be raised again
/// later, or permanently once it sees that its stop signal is raised.
pub struct Budget {
    signal: StopSignal,
    is_signalled: Cell<bool>,
    spent: Cell<u64>,
    limit: Cell<u64>,
    /// The value of `spent` at which the limit and the signal are next checked.
    next_check: Cell<u64>,
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(StopSignal::default())
    }
}

impl Budget {
    pub fn new(signal: StopSignal) -> Self {
        Self {
            signal,
            is_signalled: false.into(),
            spent: 0.into(),
            limit: UNLIMITED.into(),
            next_check: WORK_BETWEEN_CHECKS.into(),
        }
    }

    /// Replaces the limit, so that the budget runs out once `work` more units have been spent.
    #[inline]
    pub fn allow(&self, work: u64) {
        self.limit.set(self.spent().saturating_add(work));
        self.next_check.set(self.next_check.get().min(self.limit.get()));
    }

    /// Returns a separate budget with the same signal, whose limit is the work that this budget has left.
    pub fn remainder(&self) -> Self {
        let remainder = Self::new(self.signal.clone());
        remainder.allow(self.limit.get().saturating_sub(self.spent()));
        remainder
    }

    /// Records `work` units as spent. Returns false if the budget has run out and the caller must stop.
    #[inline(always)]
    pub fn spend(&self, work: u64) -> bool {
        self.spent.set(self.spent() + work);
        self.spent() < self.next_check.get() || self.check()
    }

    #[inline(always)]
    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// Returns whether the limit has been reached or the signal has been seen. Any result computed since
    /// [`Budget::spend`] first returned false is unreliable.
    #[inline(always)]
    pub fn has_run_out(&self) -> bool {
        self.is_signalled.get() || self.spent() >= self.limit.get()
    }

    #[cold]
    fn check(&self) -> bool {
        self.is_signalled.set(self.signal.is_raised());
        if !self.has_run_out() {
            self.next_check.set(self.limit.get().min(self.spent() + WORK_BETWEEN_CHECKS));
        }
        !self.has_run_out()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_can_be_lifted_but_a_signal_lasts() {
        let job = StopSignal::default().child();
        let budget = Budget::new(job.child());
        budget.allow(10);
        assert!(budget.spend(9));
        assert!(!budget.spend(1));
        assert!(budget.has_run_out());
        budget.allow(UNLIMITED);
        assert!(budget.spend(WORK_BETWEEN_CHECKS));
        job.raise();
        assert!(!budget.spend(WORK_BETWEEN_CHECKS));
        budget.allow(UNLIMITED);
        assert!(!budget.spend(1));
    }
}
