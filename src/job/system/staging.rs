//! Writes each output to a temporary file beside its target and renames it at the end, so that a file appears whole or
//! not at all.

use super::protection;
use super::scratch::{self, Scratch, ScratchKind};
use crate::base::error::{Error, Result, refuse};
use crate::base::message::verbatim;
use crate::base::wording::listed;
use crate::render::encode::Format;
use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

const BUFFER_BYTES: usize = 1 << 16;

/// The most numbered names, such as `walk.new1.png`, that are tried for a file that could not take its own name.
const MAX_SPARE_NAMES: u32 = 100;

/// An open output: a stream, or a temporary file that takes its final name in [`Staged::commit`].
pub struct Staged {
    /// The name by which messages refer to the output, which is usually its path as the user wrote it.
    pub name: String,
    pub format: Format,
    pub writer: BufWriter<Box<dyn Write + Send>>,
    /// The temporary file that `writer` writes to, or `None` for a stream.
    temporary: Option<Temporary>,
}

/// A file that is being written under another name.
struct Temporary {
    file: File,
    scratch: Scratch,
    target: PathBuf,
    format: Format,
    /// Whether the target may be replaced even if walkplot did not write it.
    force: bool,
}

impl Staged {
    pub fn stream(name: String, format: Format, writer: Box<dyn Write + Send>) -> Self {
        Self { name, format, writer: BufWriter::with_capacity(BUFFER_BYTES, writer), temporary: None }
    }

    pub fn file(path: &Path, format: Format, force: bool) -> Result<Self> {
        let name = path.display().to_string();
        let shown = verbatim(&name);
        let cannot_write = |error: io::Error| match error.kind() {
            io::ErrorKind::StorageFull => Error::io(error).within(&name),
            _ => Error::input(format!("cannot write {shown}: {error}; choose another place")),
        };
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(Metadata::is_dir) {
            refuse!("{shown} is a folder; name a file in it");
        }
        if is_stream(path) {
            let stream = File::options().append(true).open(path).map_err(cannot_write)?;
            return Ok(Self::stream(name, format, Box::new(stream)));
        }
        if existing.as_ref().is_some_and(|file| file.permissions().readonly()) {
            refuse!("{shown} is read-only; choose another name, or allow writing to it");
        }
        let target = resolve(path)?;
        let (file, scratch) =
            Scratch::create(ScratchKind::File, || create_in(folder_of(&target))).map_err(cannot_write)?;
        if let Some(existing) = existing {
            // Some file systems have no permissions to keep.
            let _ = file.set_permissions(existing.permissions());
        }
        let writer = Box::new(file.try_clone().map_err(cannot_write)?);
        Ok(Self {
            temporary: Some(Temporary { file, scratch, target, format, force }),
            ..Self::stream(name, format, writer)
        })
    }

    pub fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
        self.writer.write_all(bytes).map_err(|error| Error::io(error).within(&self.name))
    }

    /// Writes `bytes`, and flushes them if the output is a stream, so that its reader sees them at once.
    pub fn write_at_once(&mut self, bytes: &[u8]) -> Result<()> {
        self.write_all(bytes)?;
        if self.temporary.is_none() { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<()> {
        self.writer.flush().map_err(|error| Error::io(error).within(&self.name))
    }

    /// Returns the path that the file will have, or `None` for a stream.
    pub fn target(&self) -> Option<&Path> {
        Some(&self.temporary.as_ref()?.target)
    }

    /// Allows the finished file to replace any existing file at its path.
    pub fn allow_replacing(&mut self) {
        if let Some(temporary) = &mut self.temporary {
            temporary.force = true;
        }
    }

    /// Flushes the unfinished file and moves it to `path`, where it stays if the job fails or the process is killed.
    /// Writing continues there. A stream is only flushed.
    pub fn keep_as(&mut self, path: &Path) -> io::Result<()> {
        self.writer.flush()?;
        let Some(temporary) = &mut self.temporary else { return Ok(()) };
        temporary.sync()?;
        scratch::without_signals(|unfinished| {
            fs::rename(&temporary.scratch.path, path)?;
            unfinished.keep(&temporary.scratch);
            temporary.scratch.path = path.into();
            Ok(())
        })
    }

    /// Returns the bytes that have been written to the file so far, or no bytes for a stream.
    pub fn contents(&mut self) -> Result<Vec<u8>> {
        let Some(temporary) = &self.temporary else { return Ok(Vec::new()) };
        let bytes = self.writer.flush().and_then(|()| fs::read(&temporary.scratch.path));
        bytes.map_err(|error| Error::io(error).within(&self.name))
    }

    /// Returns the folder that the file will be in, or the current folder for a stream.
    pub fn folder(&self) -> &Path {
        self.temporary.as_ref().map_or(Path::new("."), |temporary| folder_of(&temporary.target))
    }

    /// Flushes all of `files` and syncs them to disk, and then renames each to its final name. A stream is only
    /// flushed.
    ///
    /// A file that cannot take its name is kept under another, which the error gives. The others are still renamed.
    pub fn commit(files: impl IntoIterator<Item = Self>) -> Result<()> {
        let mut finished = Vec::new();
        for Self { name, mut writer, temporary, .. } in files {
            let flushed = writer.flush().and_then(|()| temporary.as_ref().map_or(Ok(()), Temporary::sync));
            flushed.map_err(|error| Error::io(error).within(&name))?;
            finished.extend(temporary.map(|temporary| (name, temporary)));
        }
        let mut written = Vec::new();
        let mut failure: Option<Error> = None;
        scratch::without_signals(|unfinished| {
            for (name, temporary) in &finished {
                unfinished.keep(&temporary.scratch);
                let Err(error) = temporary.put_in_place(name) else {
                    written.push(verbatim(name));
                    continue;
                };
                let error = match temporary.set_aside() {
                    Some(path) => error.with_hint(&verbatim(format!("the new {name} is kept as {}", path.display()))),
                    None => error,
                };
                failure = Some(match failure.take() {
                    Some(first) => first.with_hint(error.message().marked()),
                    None => error,
                });
            }
        });
        match failure {
            None => Ok(()),
            Some(error) if written.is_empty() => Err(error),
            Some(error) => Err(error.with_hint(&format!("the rest is written: {}", listed(written)))),
        }
    }
}

fn appeared(name: &str) -> Error {
    let name = verbatim(name);
    Error::output(format_args!("{name} appeared during the run, and was left as it is; to replace it, add ⟨force⟩"))
}

impl Temporary {
    /// Renames the file to its target, which errors call `name`. Fails if a file that may not be replaced is there now.
    fn put_in_place(&self, name: &str) -> Result<()> {
        if !self.force && protection::objection(&self.target, self.format).is_some() {
            return Err(appeared(name));
        }
        // A plain rename is the only kind that every file system supports.
        fs::rename(&self.scratch.path, &self.target).map_err(|error| Error::io(error).within(name))
    }

    /// Tries to give the file a free name like its target's, such as `walk.new1.png` for `walk.png`.
    ///
    /// Returns the path that the file then has, or `None` if the file is gone.
    fn set_aside(&self) -> Option<PathBuf> {
        for number in 1..=MAX_SPARE_NAMES {
            let mut ending = OsString::from(format!("new{number}"));
            if let Some(extension) = self.target.extension() {
                ending.push(".");
                ending.push(extension);
            }
            let spare = self.target.with_extension(ending);
            // Creating the file claims its name, so the rename cannot replace anyone else's file.
            if File::create_new(&spare).is_err() {
                continue;
            }
            if fs::rename(&self.scratch.path, &spare).is_ok() {
                return Some(spare);
            }
            let _ = fs::remove_file(&spare);
            break;
        }
        self.scratch.path.exists().then(|| self.scratch.path.clone())
    }

    /// Syncs the file's data to disk. Without this, a crash soon after the rename could leave an empty file in place of
    /// the old one.
    fn sync(&self) -> io::Result<()> {
        match self.file.sync_data() {
            Err(error) if cannot_sync(&error) => Ok(()),
            synced => synced,
        }
    }
}

/// Returns whether `error` means that the file system does not support syncing, as opposed to having lost data.
fn cannot_sync(error: &io::Error) -> bool {
    // On macOS, ENOTSUP has no `ErrorKind` of its own.
    #[cfg(unix)]
    if error.raw_os_error() == Some(rustix::io::Errno::NOTSUP.raw_os_error()) {
        return true;
    }
    matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
}

/// Creates a hidden file with a unique name in `folder`. It has ordinary permissions, and not the private ones of a
/// usual temporary file.
fn create_in(folder: &Path) -> io::Result<(File, PathBuf)> {
    let file = tempfile::Builder::new().prefix(".walkplot-").make_in(folder, |path| File::create_new(path))?;
    file.keep().map_err(|refusal| refusal.error)
}

/// Returns whether `path` is an existing pipe, device, open descriptor or entry of `/proc`, which is written directly
/// and not replaced.
pub fn is_stream(path: &Path) -> bool {
    let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|start| path.starts_with(start));
    fs::metadata(path).is_ok_and(|file| is_descriptor || !(file.is_file() || file.is_dir()))
}

/// Returns the canonical form of the output `path`, with all links resolved. If the file does not exist yet, only its
/// folder is resolved. Fails if that folder does not exist.
pub fn resolve(path: &Path) -> Result<PathBuf> {
    let shown = verbatim(path.display());
    let Some(name) = path.file_name() else { refuse!("{shown} is not the name of a file") };
    let folder = folder_of(path);
    if !folder.is_dir() {
        refuse!("cannot write {shown}: the folder {} does not exist; create it first", verbatim(folder.display()));
    }
    let resolved = match path.canonicalize() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => folder.canonicalize().map(|folder| folder.join(name)),
        resolved => resolved,
    };
    resolved.map_err(|error| Error::input(format!("cannot write {shown}: {error}")))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
