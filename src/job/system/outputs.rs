//! The outputs of a job, and the checks that keep them from destroying anything.

use super::protection;
use super::staging::{Staged, is_stream, resolve};
use crate::base::error::{Result, refuse};
use crate::base::message::verbatim;
use crate::render::encode::Format;
use same_file::Handle;
use std::io::Write;
use std::path::{Path, PathBuf};

/// A file or a stream that a job writes one result to. Any path converts into an `Output`, whose format is given by its
/// extension.
pub struct Output(OutputTarget);

enum OutputTarget {
    /// A file's path and its format. If the format is `None`, the path's extension gives it.
    File(PathBuf, Option<Format>),
    Stream(Box<dyn Write + Send>, Format),
}

impl Output {
    /// Creates an output that writes the file at `path` in `format`, whatever its extension.
    pub fn file(path: impl Into<PathBuf>, format: Format) -> Self {
        Self(OutputTarget::File(path.into(), Some(format)))
    }

    /// Creates an output that writes `format` to `writer`. Unlike a file, a stream keeps what was written before a
    /// failure.
    pub fn stream(writer: impl Write + Send + 'static, format: Format) -> Self {
        Self(OutputTarget::Stream(Box::new(writer), format))
    }
}

impl<P: AsRef<Path>> From<P> for Output {
    fn from(path: P) -> Self {
        Self(OutputTarget::File(path.as_ref().into(), None))
    }
}

impl OutputTarget {
    fn format(&self) -> Result<Format> {
        match self {
            Self::File(path, None) => Format::from_path(path),
            Self::File(_, Some(format)) | Self::Stream(_, format) => Ok(*format),
        }
    }
}

/// The files that a job reads. They are compared by identity and not by path, since one file may have many names.
pub struct Inputs(Vec<Handle>);

impl Inputs {
    /// Opens the files at `paths`. If the job `has_stream` as input, standard input is included too, since that may be
    /// redirected from a file.
    pub fn new(paths: &[PathBuf], has_stream: bool) -> Self {
        let mut files: Vec<Handle> = paths.iter().filter_map(|path| handle(path)).collect();
        if has_stream && let Ok(stdin) = Handle::stdin() {
            files.push(stdin);
        }
        Self(files)
    }

    /// Returns how many of the inputs are the file at `path`.
    pub fn count(&self, path: &Path) -> usize {
        let Some(file) = handle(path) else { return 0 };
        self.0.iter().filter(|&input| *input == file).count()
    }
}

/// Returns a handle that identifies the file at `path`, or `None` unless it is a regular file that can be opened.
/// Opening a pipe would block until its other end was opened.
fn handle(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}

/// The outputs that a job has been given, before they are opened.
#[derive(Default)]
pub struct Outputs {
    targets: Vec<OutputTarget>,
    /// Whether existing files may be replaced, whoever wrote them. This does not lift the protection of the job's
    /// inputs.
    pub force: bool,
    /// The file that the run is resumed from, if any. It may then be an output too, and [`Outputs::check`] lets
    /// existing b-files and CSVs pass, since `TermFiles` protects those instead.
    pub resumed: Option<PathBuf>,
}

impl Outputs {
    pub fn add(&mut self, output: impl Into<Output>) {
        self.targets.push(output.into().0);
    }

    pub fn is_empty(&self) -> bool {
        self.targets.is_empty()
    }

    /// Returns the format of each output. Fails if a format is unknown, or if a file is named twice, is one of
    /// `inputs`, has no folder, or exists and may not be replaced.
    pub fn check(&self, inputs: &Inputs) -> Result<Vec<Format>> {
        let formats = self.targets.iter().map(OutputTarget::format).collect::<Result<Vec<_>>>()?;
        let mut taken = Vec::new();
        for (target, &format) in self.targets.iter().zip(&formats) {
            let OutputTarget::File(path, _) = target else { continue };
            if is_stream(path) {
                continue;
            }
            let name = verbatim(path.display());
            let file = resolve(path)?;
            let resumed = if format.lists_terms() { self.resumed.as_deref() } else { None };
            let is_resumed = resumed.and_then(handle).is_some_and(|resumed| Some(resumed) == handle(&file));
            if inputs.count(&file) > usize::from(is_resumed) {
                refuse!("{name} is an input, and an input is never replaced; choose another name");
            }
            if taken.contains(&file) {
                refuse!("{name} is named twice as an output");
            }
            if !self.force
                && resumed.is_none()
                && let Some(objection) = protection::objection(&file, format)
            {
                refuse!("{name} {objection}");
            }
            taken.push(file);
        }
        Ok(formats)
    }

    /// Opens each output for writing. A file is opened under a temporary name beside its target, which proves that its
    /// folder can be written to.
    pub fn open(mut self) -> Result<Vec<Staged>> {
        let targets = std::mem::take(&mut self.targets);
        let open = |target: OutputTarget| {
            let format = target.format()?;
            match target {
                OutputTarget::File(path, _) => Staged::file(&path, format, self.force),
                OutputTarget::Stream(writer, _) => Ok(Staged::stream("-".into(), format, writer)),
            }
        };
        targets.into_iter().map(open).collect()
    }
}
