//! The library's `Walk`, as a Python object.

use crate::job::{Job, PendingException};
use crate::messages::{self, Note, exception};
use crate::settings::{Keywords, Settings};
use pyo3::prelude::*;
use pyo3::types::PyList;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use walkplot::{Format, Look, Output, Walk};

/// Making a list needs the GIL. After this many points, other Python threads and Ctrl-C get their turn.
const POINTS_BETWEEN_PAUSES: usize = 1 << 16;

/// A finished walk, which `walkplot.Walk` wraps.
#[pyclass(module = "walkplot._native", frozen)]
pub struct NativeWalk {
    walk: Walk,
    /// Where the rule's functions store an exception. A film that explains its steps calls them again.
    pending: Arc<PendingException>,
}

#[pymethods]
impl NativeWalk {
    #[staticmethod]
    fn from_rule(py: Python<'_>, name: Option<PathBuf>, keywords: Keywords) -> PyResult<Self> {
        Self::compute(py, name, keywords, false, |recipe, job| Walk::with_progress(recipe, job))
    }

    #[staticmethod]
    fn from_points(py: Python<'_>, name: Option<PathBuf>, keywords: Keywords, points: Vec<[i32; 2]>) -> PyResult<Self> {
        let points = points.into_iter().map(|[x, y]| (x, y));
        Self::compute(py, name, keywords, true, |recipe, _| Walk::from_points(recipe, points))
    }

    #[staticmethod]
    fn from_file(
        py: Python<'_>,
        name: Option<PathBuf>,
        keywords: Keywords,
        path: PathBuf,
        format: Option<String>,
        column: Option<String>,
    ) -> PyResult<Self> {
        let format = format.as_deref().map(str::parse).transpose().map_err(exception)?;
        Self::compute(py, name, keywords, true, |recipe, job| {
            Walk::from_file(recipe, path, format, column.as_deref(), job)
        })
    }

    fn notes(&self) -> Vec<Note> {
        messages::notes(self.walk.notes())
    }

    fn gave_up(&self) -> Option<String> {
        self.walk.gave_up().map(messages::text)
    }

    fn terms(&self, py: Python<'_>) -> PyResult<Vec<i64>> {
        Job::new(&self.pending).run_in_background(py, |job| self.walk.terms_with_progress(job))
    }

    fn points<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let points = PyList::empty(py);
        for (index, square) in self.walk.squares().enumerate() {
            if index % POINTS_BETWEEN_PAUSES == 0 {
                py.detach(|| ());
                py.check_signals()?;
            }
            points.append((square.x, square.y))?;
        }
        Ok(points)
    }

    fn save(
        &self,
        py: Python<'_>,
        path: PathBuf,
        format: Option<String>,
        force: bool,
        keywords: Keywords,
    ) -> PyResult<Vec<Note>> {
        let output = match format {
            Some(format) => Output::file(path, format.parse().map_err(exception)?),
            None => Output::from(path),
        };
        self.write(py, &Settings::new(keywords)?.into_look()?, output, force)
    }

    /// Returns the content of the file that `save` would write in `format`, and the notes that it would return.
    fn encode(&self, py: Python<'_>, format: String) -> PyResult<(Vec<u8>, Vec<Note>)> {
        let format: Format = format.parse().map_err(exception)?;
        let buffer = SharedBuffer::default();
        let notes = self.write(py, &Look::new(), Output::stream(buffer.clone(), format), false)?;
        let bytes = std::mem::take(&mut *buffer.0.lock().unwrap_or_else(PoisonError::into_inner));
        Ok((bytes, notes))
    }
}

impl NativeWalk {
    /// Makes the recipe that `name` and `keywords` describe, and has `work` compute its walk.
    fn compute(
        py: Python<'_>,
        name: Option<PathBuf>,
        keywords: Keywords,
        has_input: bool,
        work: impl FnOnce(&walkplot::Recipe, &Job) -> Result<Walk, walkplot::Error> + Send,
    ) -> PyResult<Self> {
        let settings = Settings::new(keywords)?;
        let has_functions = settings.has_functions();
        let pending = Arc::default();
        let base = settings.base_recipe(name, has_input)?;
        let recipe = settings.merge_into(base, &pending)?;
        let job = Job::new(&pending);
        let walk = if has_functions {
            job.run_on_this_thread(py, |job| work(&recipe, job))?
        } else {
            job.run_in_background(py, |job| work(&recipe, job))?
        };
        Ok(Self { walk, pending })
    }

    fn write(&self, py: Python<'_>, look: &Look, output: Output, force: bool) -> PyResult<Vec<Note>> {
        let notes = Job::new(&self.pending).run_in_background(py, |job| self.walk.save(look, output, force, job))?;
        Ok(messages::notes(&notes))
    }
}

/// Bytes in memory that can still be read after an `Output` has taken a clone of the buffer as its writer.
#[derive(Clone, Default)]
struct SharedBuffer(Arc<Mutex<Vec<u8>>>);

impl Write for SharedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
