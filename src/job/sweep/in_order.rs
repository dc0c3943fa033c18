//! Runs tasks on all cores, and consumes their results in order of their indices.

use crate::base::budget::StopSignal;
use crate::base::error::Result;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{Mutex, PoisonError};

/// The number of tasks that are run as one block. This limits how many results can wait behind a slow task.
const BLOCK: u64 = 2048;

/// Holds each result until all results with lower indices have been passed to `take`.
struct ReorderBuffer<T, F> {
    waiting: BTreeMap<u64, Result<Option<T>>>,
    next: u64,
    take: F,
    /// The outcome that ended the work early, or `None` if nothing has.
    ending: Option<Result<()>>,
}

impl<T, F: FnMut(T) -> Result<ControlFlow<()>>> ReorderBuffer<T, F> {
    fn add(&mut self, index: u64, result: Result<Option<T>>) {
        self.waiting.insert(index, result);
        while self.ending.is_none()
            && let Some(result) = self.waiting.remove(&self.next)
        {
            self.next += 1;
            self.ending = match result.and_then(|made| made.map_or(Ok(Break(())), &mut self.take)) {
                Ok(Continue(())) => None,
                Ok(Break(())) => Some(Ok(())),
                Err(error) => Some(Err(error)),
            };
        }
    }
}

/// Calls `work` in parallel for each index in `0..count`, and passes the results to `take` in order.
///
/// It ends early at the first index for which `work` returns `None`, `take` breaks, or either fails. It then raises
/// `ended`, so that the tasks still running can stop.
pub fn in_order<T: Send>(
    count: u64,
    ended: &StopSignal,
    work: impl Fn(u64) -> Result<Option<T>> + Sync,
    take: impl FnMut(T) -> Result<ControlFlow<()>> + Send,
) -> Result<()> {
    let queue = Mutex::new(ReorderBuffer { waiting: BTreeMap::new(), next: 0, take, ending: None });
    let is_wanted = || !ended.is_raised();
    for start in (0..count).step_by(BLOCK as usize).take_while(|_| is_wanted()) {
        // Unlike a parallel range, a bridge hands the indices out in order.
        (start..count.min(start + BLOCK)).take_while(|_| is_wanted()).par_bridge().for_each(|index| {
            let result = work(index);
            let mut queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
            queue.add(index, result);
            if queue.ending.is_some() {
                ended.raise();
            }
        });
    }
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).ending.unwrap_or(Ok(()))
}
