//! The outputs of a job, and the checks that keep them from destroying anything.

use super::protection;
use super::staging::{Staged, is_stream, resolve};
use crate::base::error::{Result, refuse};
use crate::base::message::verbatim;
use crate::render::encode::Format;
use same_file::Handle;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Where one result of a job goes. A path converts into one, in the format that its extension names.
pub struct Output(Target);

enum Target {
    /// With its format, unless the extension is to tell.
    File(PathBuf, Option<Format>),
    Stream(Box<dyn Write + Send>, Format),
}

impl Output {
    /// A file in this format, whatever its extension.
    pub fn file(path: impl Into<PathBuf>, format: Format) -> Self {
        Self(Target::File(path.into(), Some(format)))
    }

    /// A stream. Unlike a file, it keeps what was written before a failure.
    pub fn stream(writer: impl Write + Send + 'static, format: Format) -> Self {
        Self(Target::Stream(Box::new(writer), format))
    }
}

impl<P: AsRef<Path>> From<P> for Output {
    fn from(path: P) -> Self {
        Self(Target::File(path.as_ref().into(), None))
    }
}

impl Target {
    fn format(&self) -> Result<Format> {
        match self {
            Self::File(path, None) => Format::from_path(path),
            Self::File(_, Some(format)) | Self::Stream(_, format) => Ok(*format),
        }
    }
}

/// The files that a job reads. They are compared as files, since one may have many names.
pub struct Inputs(Vec<Handle>);

impl Inputs {
    /// A stream is most likely standard input, which may be redirected from a file.
    pub fn new(paths: &[PathBuf], has_stream: bool) -> Self {
        let files = paths.iter().filter_map(|path| handle(path));
        Self(files.chain(has_stream.then(Handle::stdin).and_then(|stdin| stdin.ok())).collect())
    }

    /// Returns how many of the inputs are the file at `path`.
    pub fn count(&self, path: &Path) -> usize {
        let Some(file) = handle(path) else { return 0 };
        self.0.iter().filter(|&input| *input == file).count()
    }
}

/// Only a regular file has one here, since opening a pipe would wait for its other end.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

#[derive(Default)]
pub struct Outputs {
    targets: Vec<Target>,
    /// Whether any file but an input may be replaced.
    pub force: bool,
    /// The input that the run is resumed from. A b-file or a CSV may then exist, and `TermFiles` protects it.
    pub resumed: Option<PathBuf>,
}

impl Outputs {
    pub fn add(&mut self, output: impl Into<Output>) {
        self.targets.push(output.into().0);
    }

    pub fn is_empty(&self) -> bool {
        self.targets.is_empty()
    }

    /// Checks the outputs against each other, the disk and `inputs`, and returns their formats.
    pub fn check(&self, inputs: &Inputs) -> Result<Vec<Format>> {
        let formats = self.targets.iter().map(Target::format).collect::<Result<Vec<_>>>()?;
        let mut taken = Vec::new();
        for (target, &format) in self.targets.iter().zip(&formats) {
            let Target::File(path, _) = target else { continue };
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

    /// Opens the outputs, which proves that their folders can be written to.
    pub fn open(mut self) -> Result<Vec<Staged>> {
        let targets = std::mem::take(&mut self.targets);
        let open = |target: Target| {
            let format = target.format()?;
            match target {
                Target::File(path, _) => Staged::file(&path, format, self.force),
                Target::Stream(writer, _) => Ok(Staged::stream("-".into(), format, writer)),
            }
        };
        targets.into_iter().map(open).collect()
    }
}
