//! Room on the stack for recursions whose frames are large.

use std::panic::resume_unwind;
use std::thread;

/// The level of a recursion at which it moves to a thread of its own. Ordinary expressions never reach it.
const LEVELS_ON_CALLERS_STACK: usize = 24;

/// Enough for the deepest expression, even in a build without optimisation.
const LARGE_STACK_BYTES: usize = 16 << 20;

/// Runs `work`, which is one level of a recursion that has `depth` levels above it.
///
/// The deep levels run on a thread with a large stack, since the caller's stack may be as small as the 1 MiB of a main
/// thread on Windows. Where no thread can be started, as in a browser, they stay on the caller's stack.
pub fn descend<T: Send>(depth: usize, mut work: impl FnMut() -> T + Send) -> T {
    if depth == LEVELS_ON_CALLERS_STACK
        && let Some(result) = run_on_large_stack(&mut work)
    {
        return result;
    }
    work()
}

/// Returns the result of `work`, or `None` if no thread could be started for it.
#[cold]
fn run_on_large_stack<T: Send>(work: &mut (dyn FnMut() -> T + Send)) -> Option<T> {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(LARGE_STACK_BYTES).spawn_scoped(scope, work).ok()?;
        Some(thread.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}
