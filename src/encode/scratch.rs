//! Files and folders that must not outlive a job that fails, even one that a signal ends.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    File,
    /// A folder that is ours, with all that is in it.
    Tree,
    /// A folder that is removed only if it is empty.
    Folder,
}

/// What is unfinished, oldest first; `None` once the process is ending.
type Register = Option<Vec<(PathBuf, Kind)>>;

static UNFINISHED: Mutex<Register> = Mutex::new(Some(Vec::new()));

fn register() -> MutexGuard<'static, Register> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the temporary files of every running job, and makes every job fail from then on.
///
/// Call this just before the process exits on a signal, which would skip the usual clean-up. It takes
/// a lock, so call it from an ordinary thread and not within the signal handler itself.
pub fn remove_unfinished_files() {
    register().take().into_iter().flatten().rev().for_each(|(path, kind)| remove(&path, kind));
}

fn remove(path: &Path, kind: Kind) {
    // Nothing more can be done about a file that will not go.
    let _ = match kind {
        Kind::File => fs::remove_file(path),
        Kind::Tree => fs::remove_dir_all(path),
        Kind::Folder => fs::remove_dir(path),
    };
}

/// A path that is removed when this is dropped.
pub struct Scratch {
    pub path: PathBuf,
    kind: Kind,
}

impl Scratch {
    /// Runs `create` and registers the path that it made, with no signal in between.
    pub fn create<T>(kind: Kind, create: impl FnOnce() -> io::Result<(T, PathBuf)>) -> io::Result<(T, Self)> {
        let mut register = register();
        let unfinished = register.as_mut().ok_or(io::ErrorKind::Interrupted)?;
        let (made, path) = create()?;
        unfinished.push((path.clone(), kind));
        Ok((made, Self { path, kind }))
    }

    /// Renames each file to its target, with no signal in between. An error comes with its target.
    pub fn install<'a>(files: &[(&Self, &'a Path)]) -> Result<(), (io::Error, &'a Path)> {
        let _no_signal = register();
        files.iter().try_for_each(|&(file, target)| fs::rename(&file.path, target).map_err(|error| (error, target)))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut register = register();
        remove(&self.path, self.kind);
        register.iter_mut().for_each(|unfinished| unfinished.retain(|entry| entry.0 != self.path));
    }
}
