//! The outputs of a job, and the checks that keep them from destroying anything.

use super::staging::{Staged, is_stream, resolve};
use crate::base::error::{Result, refuse};
use crate::encode::Format;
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

#[derive(Default)]
pub struct Outputs {
    targets: Vec<Target>,
    /// Whether a b-file, CSV or recipe may be replaced.
    pub force: bool,
}

impl Outputs {
    pub fn add(&mut self, output: impl Into<Output>) {
        self.targets.push(output.into().0);
    }

    /// Checks the outputs against each other, the disk and `inputs`, and returns their formats.
    pub fn check(&self, inputs: &[PathBuf]) -> Result<Vec<Format>> {
        let inputs: Vec<PathBuf> = inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
        let mut taken = Vec::new();
        let check = |target: &Target| {
            let (path, format) = match target {
                Target::Stream(_, format) => return Ok(*format),
                Target::File(path, format) => (path, format.map_or_else(|| Format::of_path(path), Ok)?),
            };
            if is_stream(path) {
                return Ok(format);
            }
            let (name, file) = (path.display(), resolve(path)?);
            if inputs.contains(&file) {
                refuse!("{name} is an input, and an input is never replaced; choose another name");
            }
            if taken.contains(&file) {
                refuse!("{name} is named twice as an output");
            }
            if format.is_precious() && file.is_file() && !self.force {
                refuse!(
                    "{name} exists. To draw the walk in it, use --from (or --walk for a recipe); to replace it, add --force"
                );
            }
            taken.push(file);
            Ok(format)
        };
        self.targets.iter().map(check).collect()
    }

    /// Opens the outputs, which proves that their folders can be written to.
    pub fn open(self) -> Result<Vec<Staged>> {
        let open = |target| match target {
            Target::File(path, _) => Staged::file(&path),
            Target::Stream(writer, _) => Ok(Staged::stream("-".into(), writer)),
        };
        self.targets.into_iter().map(open).collect()
    }
}
