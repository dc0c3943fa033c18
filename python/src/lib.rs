//! The extension module `walkplot._native`. The package in `python/walkplot` gives it the interface that users see.

mod callback;
mod job;
mod messages;
mod settings;
mod walk;

use pyo3::prelude::*;
use std::ffi::OsString;

/// Runs the `walkplot` command, and returns its exit status.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| walkplot::run_command(arguments))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("Error", module.py().get_type::<messages::Error>())?;
    module.add_class::<callback::Candidate>()?;
    module.add_class::<walk::NativeWalk>()?;
    module.add_function(wrap_pyfunction!(run_command, module)?)
}
