//! Python functions as the `where` and the `rank` of a rule.

use crate::job::PendingException;
use crate::messages::Error;
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use std::sync::Arc;

/// A square that the walk might step to. A function for `where` or `rank` receives one.
#[pyclass(module = "walkplot", frozen, get_all)]
pub struct Candidate {
    /// The number of the square.
    n: i64,
    /// The column of the square.
    x: i64,
    /// The row of the square.
    y: i64,
    /// The number of the square on which the walker stands.
    cur: i64,
    /// The change in x from the walker's square.
    dx: i64,
    /// The change in y from the walker's square.
    dy: i64,
    /// The step that is being chosen, from 1.
    step: u64,
    /// The number of the square on which the walker stood before `cur`.
    prev: i64,
    /// How often the square has been visited.
    visits: u64,
}

#[pymethods]
impl Candidate {
    fn __repr__(&self) -> String {
        let Self { n, x, y, cur, dx, dy, step, prev, visits } = self;
        format!(
            "Candidate(n={n}, x={x}, y={y}, cur={cur}, dx={dx}, dy={dy}, step={step}, prev={prev}, visits={visits})"
        )
    }
}

impl From<&walkplot::Candidate> for Candidate {
    fn from(&walkplot::Candidate { square, current, previous, step, visits, .. }: &walkplot::Candidate) -> Self {
        Self {
            n: square.number,
            x: square.x,
            y: square.y,
            cur: current.number,
            dx: square.x - current.x,
            dy: square.y - current.y,
            step,
            prev: previous.number,
            visits,
        }
    }
}

/// A Python function that the engine can call.
///
/// The engine's closures cannot fail. So an exception is stored, which cancels the job, and until the job has stopped
/// every candidate passes and has the rank 0.
pub struct Callback {
    pub function: Py<PyAny>,
    pub exception: Arc<PendingException>,
}

impl Callback {
    /// Calls the function as a condition of `where`.
    pub fn passes(&self, candidate: &walkplot::Candidate) -> bool {
        self.call(candidate, |result| result.is_truthy()).unwrap_or(true)
    }

    /// Calls the function as a key of `rank`.
    pub fn rank(&self, candidate: &walkplot::Candidate) -> i64 {
        self.call(candidate, as_rank).unwrap_or(0)
    }

    /// Returns the function's result after `convert`, or `None` once an exception has been raised.
    fn call<T>(&self, candidate: &walkplot::Candidate, convert: fn(&Bound<'_, PyAny>) -> PyResult<T>) -> Option<T> {
        if self.exception.is_set() {
            return None;
        }
        Python::attach(|py| {
            // A function that is written in C does not check for Ctrl-C itself.
            let result = py.check_signals().and_then(|()| self.function.bind(py).call1((Candidate::from(candidate),)));
            match result.and_then(|result| convert(&result)) {
                Ok(value) => Some(value),
                Err(exception) => {
                    self.exception.set(exception);
                    None
                }
            }
        })
    }
}

fn as_rank(result: &Bound<'_, PyAny>) -> PyResult<i64> {
    match result.extract::<i64>() {
        Err(error) if error.is_instance_of::<PyOverflowError>(result.py()) => {
            Err(Error::new_err("rank: the function returned an integer that does not fit in 64 bits"))
        }
        Err(error) if error.is_instance_of::<PyTypeError>(result.py()) => Err(Error::new_err(format!(
            "rank: the function returned {}, which is not an integer; to break ties, give a list of functions",
            result.repr()?
        ))),
        outcome => outcome,
    }
}
