//! Temporary files, folders and child processes, which are removed when a job fails, even if a signal ends it.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Clone, Copy, PartialEq)]
pub enum ScratchKind {
    File,
    /// A folder that walkplot created, which is removed with all of its contents.
    Tree,
    /// A folder that is removed only if it is empty.
    Folder,
}

/// The temporary paths and the child processes of all running jobs.
pub struct Unfinished {
    /// The paths to remove, oldest first.
    paths: Vec<(PathBuf, ScratchKind)>,
    programs: Vec<Arc<Mutex<Child>>>,
}

impl Unfinished {
    /// Takes `scratch` off the list, so that neither a signal nor its drop removes it.
    pub fn keep(&mut self, scratch: &Scratch) {
        self.paths.retain(|(path, _)| *path != scratch.path);
    }
}

static UNFINISHED: Mutex<Unfinished> = Mutex::new(Unfinished { paths: Vec::new(), programs: Vec::new() });

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Stops the `ffmpeg` processes and removes the temporary files of every running job. A job that loses any of those
/// then fails.
///
/// Call this just before the process exits on a signal, which would skip the normal clean-up. It takes a lock, so call
/// it from an ordinary thread and not within the signal handler itself.
pub fn remove_unfinished_files() {
    let unfinished = lock(&UNFINISHED);
    for program in &unfinished.programs {
        stop(program);
    }
    for (path, kind) in unfinished.paths.iter().rev() {
        remove(path, *kind);
    }
}

/// Runs `work` with the list of temporary files locked, so that [`remove_unfinished_files`] has to wait for it.
pub fn without_signals<T>(work: impl FnOnce(&mut Unfinished) -> T) -> T {
    work(&mut lock(&UNFINISHED))
}

fn remove(path: &Path, kind: ScratchKind) {
    // Nothing more can be done if the removal fails.
    let _ = match kind {
        ScratchKind::File => fs::remove_file(path),
        ScratchKind::Tree => fs::remove_dir_all(path),
        ScratchKind::Folder => fs::remove_dir(path),
    };
}

fn stop(program: &Mutex<Child>) {
    let mut child = lock(program);
    // The process may have ended already.
    let _ = child.kill();
    let _ = child.wait();
}

/// A path that is removed when this is dropped, unless it was given to [`Unfinished::keep`].
pub struct Scratch {
    pub path: PathBuf,
}

impl Scratch {
    /// Calls `create`, and returns its value with a guard that removes the path that it made. The path is registered
    /// under the same lock, so that no clean-up after a signal can miss it.
    pub fn create<T>(kind: ScratchKind, create: impl FnOnce() -> io::Result<(T, PathBuf)>) -> io::Result<(T, Self)> {
        let mut unfinished = lock(&UNFINISHED);

        let (made, path) = create()?;
        unfinished.paths.push((path.clone(), kind));
        Ok((made, Self { path }))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut unfinished = lock(&UNFINISHED);
        if let Some(index) = unfinished.paths.iter().position(|(path, _)| *path == self.path) {
            let (path, kind) = unfinished.paths.remove(index);
            remove(&path, kind);
        }
    }
}

/// A child process that is killed when this is dropped.
pub struct Program(Arc<Mutex<Child>>);

impl Program {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        // In its own process group, the child does not get the terminal's signals, which this process may be ignoring.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut unfinished = lock(&UNFINISHED);

        let child = Arc::new(Mutex::new(command.spawn()?));
        unfinished.programs.push(child.clone());
        Ok(Self(child))
    }

    /// Locks the child process. A signal cannot stop the child while the guard is held, so hold it only briefly.
    pub fn child(&self) -> MutexGuard<'_, Child> {
        lock(&self.0)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        stop(&self.0);
        lock(&UNFINISHED).programs.retain(|program| !Arc::ptr_eq(program, &self.0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clean_up_takes_what_is_unfinished_and_lets_later_jobs_go_on() {
        let folder = tempfile::tempdir().unwrap();
        let create = |name: &str| {
            let path = folder.path().join(name);
            Scratch::create(ScratchKind::File, || Ok((fs::write(&path, "")?, path.clone()))).unwrap().1
        };
        let earlier = create("earlier");
        remove_unfinished_files();
        let later = create("later");
        assert!(!earlier.path.exists());
        assert!(later.path.exists());
    }
}
