//! Room on the stack for recursions whose frames are large.

use std::panic::resume_unwind;
use std::thread;

/// The depth at which a recursion moves to a new thread with a large stack. Ordinary expressions are not this deep.
const LEVELS_ON_CALLERS_STACK: usize = 24;

/// The stack size of the thread for deep recursion. It suffices for the deepest expression, even in an unoptimised
/// build.
const LARGE_STACK_BYTES: usize = 16 << 20;

/// Runs `work`, which is the level at `depth` of a recursion, and returns its result.
///
/// At [`LEVELS_ON_CALLERS_STACK`] the recursion moves to a thread with a large stack, since the caller's stack may be
/// as small as the 1 MiB of a main thread on Windows. Where no thread can be started, as in a browser, it stays on the
/// caller's stack.
pub fn descend<T: Send>(depth: usize, mut work: impl FnMut() -> T + Send) -> T {
    if depth == LEVELS_ON_CALLERS_STACK
        && let Some(result) = run_on_large_stack(&mut work)
    {
        return result;
    }
    work()
}

/// Runs `work` on a new thread with a large stack and returns its result, or `None` if no thread could be started.
#[cold]
fn run_on_large_stack<T: Send>(work: &mut (dyn FnMut() -> T + Send)) -> Option<T> {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(LARGE_STACK_BYTES).spawn_scoped(scope, work).ok()?;
        Some(thread.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}
