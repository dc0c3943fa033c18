//! Writes beside the target and renames at the end, so that a file appears whole or not at all.

use crate::base::error::{Error, Result, refuse};
use crate::encode::scratch::{Kind, Scratch};
use std::fs::{self, File, Metadata};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

const MAX_LINKS: usize = 40;

pub struct Staged {
    /// What the user called it.
    pub name: String,
    pub writer: BufWriter<Box<dyn Write + Send>>,
    /// The temporary file and where it is to go. A stream has neither.
    rename: Option<(Scratch, PathBuf)>,
}

impl Staged {
    pub fn stream(name: String, writer: Box<dyn Write + Send>) -> Self {
        Self { name, writer: BufWriter::with_capacity(1 << 16, writer), rename: None }
    }

    pub fn file(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let cannot = |error| Error::input(format!("cannot write {name}: {error}; choose another place"));
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(Metadata::is_dir) {
            refuse!("{name} is a folder; name a file in it");
        }
        if is_stream(path) {
            let stream = File::options().append(true).open(path).map_err(cannot)?;
            return Ok(Self::stream(name, Box::new(stream)));
        }
        if existing.as_ref().is_some_and(|file| file.permissions().readonly()) {
            refuse!("{name} is read-only; choose another name, or allow writing to it");
        }
        let target = resolve(path)?;
        let create = || {
            let mut builder = tempfile::Builder::new();
            // Made as any other file is, so that it has ordinary permissions.
            let file = builder.prefix(".walkplot-").make_in(folder_of(&target), |path| File::create_new(path))?;
            file.keep().map_err(|error| error.error)
        };
        let (file, scratch) = Scratch::create(Kind::File, create).map_err(|error| match error.kind() {
            std::io::ErrorKind::StorageFull => Error::io(error).within(&name),
            _ => cannot(error),
        })?;
        if let Some(existing) = existing {
            // Some disks have no permissions to keep.
            let _ = file.set_permissions(existing.permissions());
        }
        Ok(Self { rename: Some((scratch, target)), ..Self::stream(name, Box::new(file)) })
    }

    pub fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
        self.writer.write_all(bytes).map_err(|error| Error::io(error).within(&self.name))
    }

    /// The folder in which the file will lie.
    pub fn folder(&self) -> &Path {
        self.rename.as_ref().map_or(Path::new("."), |(_, target)| folder_of(target))
    }

    /// Puts all the files in place, once every one has been written out.
    pub fn commit(files: impl IntoIterator<Item = Self>) -> Result<()> {
        let mut renames = Vec::new();
        for mut file in files {
            file.writer.flush().map_err(|error| Error::io(error).within(&file.name))?;
            renames.extend(file.rename);
        }
        let moves: Vec<_> = renames.iter().map(|(scratch, target)| (scratch, target.as_path())).collect();
        Scratch::install(&moves).map_err(|(error, target)| Error::io(error).within(target.display()))
    }
}

/// Whether the path is a pipe, a device or an open descriptor, which is written through.
pub fn is_stream(path: &Path) -> bool {
    let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|start| path.starts_with(start));
    fs::metadata(path).is_ok_and(|file| is_descriptor || !(file.is_file() || file.is_dir()))
}

/// The one name of the file that a path leads to, through any links, whether or not it exists yet.
pub fn resolve(path: &Path) -> Result<PathBuf> {
    let mut target = path.to_owned();
    for _ in 0..MAX_LINKS {
        match (fs::read_link(&target), target.file_name()) {
            (Ok(link), _) => target = folder_of(&target).join(link),
            (Err(error), _) if error.kind() == std::io::ErrorKind::InvalidFilename => {
                refuse!("cannot write {}: {error}", path.display())
            }
            (_, None) => refuse!("{} is not the name of a file", path.display()),
            (_, Some(name)) => match folder_of(&target).canonicalize() {
                Ok(folder) if folder.is_dir() => return Ok(folder.join(name)),
                Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
                    refuse!("cannot write {}: {error}", path.display())
                }
                _ => refuse!(
                    "cannot write {}: the folder {} does not exist; create it first",
                    path.display(),
                    folder_of(&target).display()
                ),
            },
        }
    }
    refuse!("cannot write {}: its links go round in a circle", path.display())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
