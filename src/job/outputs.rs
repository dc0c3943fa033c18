//! The outputs of a job, and the checks that keep them from destroying anything.

use super::staging::{Staged, is_stream, resolve};
use crate::base::error::{Result, refuse};
use crate::encode::Format;
use std::io::Write;
use std::path::PathBuf;

enum Target {
    /// With its format, unless the extension is to tell.
    File(PathBuf, Option<Format>),
    Stream(Box<dyn Write + Send>, Format),
}

#[derive(Default)]
pub struct Outputs {
    targets: Vec<Target>,
    /// Whether a b-file, CSV or recipe may be replaced.
    pub force: bool,
}

impl Outputs {
    pub fn add_file(&mut self, path: PathBuf, format: Option<Format>) {
        self.targets.push(Target::File(path, format));
    }

    pub fn add_stream(&mut self, writer: Box<dyn Write + Send>, format: Format) {
        self.targets.push(Target::Stream(writer, format));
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
