//! Bounds on work. Every loop that may be long spends from a [`Budget`], and ends when that runs out.
//!
//! Work is counted in evaluations of a simple expression, each about 20 ns. A limit on work, unlike one on time, gives
//! the same result on every machine.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

pub const UNLIMITED: u64 = u64::MAX;

/// What a fact may cost once the walk has ended: about half a second.
pub const WORK_FOR_A_FACT: u64 = 40_000_000;

/// Reading the clock costs as much as an evaluation, so the signal is looked at only after so many.
const WORK_BETWEEN_LOOKS: u64 = 4096;

/// Tells work on any thread to stop. By default it is never raised.
#[derive(Clone, Default)]
pub struct StopSignal(Option<Arc<Causes>>);

struct Causes {
    is_raised: AtomicBool,
    deadline: Option<Instant>,
    parent: StopSignal,
}

impl StopSignal {
    /// One that is raised with this, and can also be raised alone.
    pub fn child(&self) -> Self {
        self.with_deadline(None)
    }

    /// A child that raises itself at the deadline.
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

/// What some work may spend, on any thread.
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

/// Counts the work of one thread. It runs out at its limit, or for good when its signal is raised.
pub struct Budget {
    signal: StopSignal,
    is_signalled: Cell<bool>,
    spent: Cell<u64>,
    limit: Cell<u64>,
    /// Until so much is spent, neither the limit nor the signal needs a look.
    next_look: Cell<u64>,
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
            next_look: WORK_BETWEEN_LOOKS.into(),
        }
    }

    /// Sets the limit at so much more than has been spent.
    #[inline]
    pub fn allow(&self, work: u64) {
        self.limit.set(self.spent().saturating_add(work));
        self.next_look.set(self.next_look.get().min(self.limit.get()));
    }

    /// What is left, for a part of the work that keeps its own count.
    pub fn remainder(&self) -> Self {
        let remainder = Self::new(self.signal.clone());
        remainder.allow(self.limit.get().saturating_sub(self.spent()));
        remainder
    }

    /// Returns whether the work may go on.
    #[inline(always)]
    pub fn spend(&self, work: u64) -> bool {
        self.spent.set(self.spent() + work);
        self.spent() < self.next_look.get() || self.look()
    }

    #[inline(always)]
    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// Whether [`Budget::spend`] has refused. What was worked out since then is not to be trusted.
    #[inline(always)]
    pub fn has_run_out(&self) -> bool {
        self.is_signalled.get() || self.spent() >= self.limit.get()
    }

    #[cold]
    fn look(&self) -> bool {
        self.is_signalled.set(self.signal.is_raised());
        if !self.has_run_out() {
            self.next_look.set(self.limit.get().min(self.spent() + WORK_BETWEEN_LOOKS));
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
        assert!(budget.spend(9) && !budget.spend(1) && budget.has_run_out());
        budget.allow(UNLIMITED);
        assert!(budget.spend(WORK_BETWEEN_LOOKS));
        job.raise();
        assert!(!budget.spend(WORK_BETWEEN_LOOKS));
        budget.allow(UNLIMITED);
        assert!(!budget.spend(1));
    }
}
