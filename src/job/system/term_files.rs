//! The b-files and CSVs of a plot, which are written as the run goes and outlive a long run that is killed.
//!
//! Each is written under a hidden name at first. When the run has lasted ten seconds it is renamed to `NAME.partial`,
//! which no clean-up removes. At the end it takes its own name, as any other output does.

use super::Staged;
use crate::base::error::{Error, Result, refuse};
use crate::base::message::verbatim;
use crate::input::text;
use crate::render::encode::Format;
use crate::subject::terms::Entries;
use same_file::is_same_file;
use std::fs::File;
use std::io::{BufReader, Read};
use std::iter::Peekable;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// How long a run lasts before its b-files and CSVs are renamed to `NAME.partial`.
const TIME_BEFORE_PARTIAL: Duration = Duration::from_secs(10);

/// The interval at which a file that could not yet become `NAME.partial` is tried again.
const RETRY_INTERVAL: Duration = Duration::from_millis(200);

const PARTIAL_EXTENSION: &str = "partial";

/// The file that a run is resumed from.
#[derive(Clone, Copy)]
pub struct ResumedPath<'a> {
    pub path: &'a Path,
    /// The number of steps in the file, counting step 0.
    pub steps: u64,
}

/// All the b-files and CSVs of one plot.
pub struct TermFiles {
    files: Mutex<Vec<TermFile>>,
    /// The number of steps in the resumed file, counting step 0, or 0 if the run is not resumed.
    resumed_steps: u64,
}

struct TermFile {
    staged: Staged,
    /// The path of `NAME.partial`. A stream has none.
    partial: Option<PathBuf>,
    /// Whether the lines are being written to `NAME.partial`.
    is_partial: bool,
    /// What a resumed run must write again before it may replace an existing file `NAME`. It is empty in any other run.
    old_target: OldContent,
    /// What a resumed run must write again before it may replace an existing `NAME.partial`. It is empty in any other
    /// run.
    old_partial: OldContent,
    /// The number of steps that the lines are known to cover, counting step 0.
    steps: u64,
}

/// The content of an existing file, which a resumed run may replace only with more of the same.
#[derive(Default)]
struct OldContent {
    /// The fewest steps that the new file must have, counting step 0. It is 0 unless the old file is the one that the
    /// run is resumed from.
    least_steps: u64,
    /// The old text that the new lines have yet to repeat, without its white space, or `None` if the text is not
    /// protected.
    text: Option<Peekable<Box<dyn Iterator<Item = u8> + Send>>>,
}

impl TermFiles {
    /// Prepares `files` for a run of at most `most_steps` steps, counting step 0. Fails if `resumed` is among `files`
    /// and is longer than the run, or, without `force`, if an existing `NAME.partial` would be lost.
    pub fn new(files: Vec<Staged>, resumed: Option<ResumedPath>, most_steps: u64, force: bool) -> Result<Self> {
        let files = files.into_iter().map(|staged| TermFile::new(staged, resumed, force));
        let files = files.collect::<Result<Vec<_>>>()?;
        if let Some(file) = files.iter().find(|file| file.old_target.least_steps > most_steps) {
            return Err(file.would_shrink());
        }
        Ok(Self { files: Mutex::new(files), resumed_steps: resumed.map_or(0, |file| file.steps) })
    }

    fn lock(&self) -> MutexGuard<'_, Vec<TermFile>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn write(&self, entries: &Entries) -> Result<()> {
        self.lock().iter_mut().try_for_each(|file| file.write(entries))
    }

    /// Runs `work`, and renames the files to `NAME.partial` if that takes long.
    ///
    /// An error from `work` then names the renamed files, and marks those whose format is among `resumable` as files to
    /// resume from.
    pub fn keep_during<T>(&self, resumable: &[Format], work: impl FnOnce() -> Result<T>) -> Result<T> {
        if self.lock().is_empty() {
            return work();
        }
        let outcome = thread::scope(|scope| {
            let (_while_working, ended) = mpsc::channel::<()>();
            let keep_when_due = move || {
                let mut wait = TIME_BEFORE_PARTIAL;
                while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                    // Until the replay is over, the resumed file is the better one to resume from.
                    let is_past_the_replay = |file: &&mut TermFile| file.steps >= self.resumed_steps;
                    self.lock().iter_mut().filter(is_past_the_replay).for_each(TermFile::become_partial);
                    wait = RETRY_INTERVAL;
                }
            };
            // Where there are no threads, there are no signals either.
            let _ = thread::Builder::new().spawn_scoped(scope, keep_when_due);
            work()
        });
        outcome.map_err(|mut error| {
            for file in self.lock().iter().filter(|file| file.is_partial) {
                let Some(partial) = &file.partial else { continue };
                let is_resumable = resumable.contains(&file.staged.format);
                error = error.with_partial_file(shown_path(partial, &file.staged.name), is_resumable);
            }
            error
        })
    }

    /// Returns the files that are ready to take their final names. A file that is shorter than the one that it would
    /// replace is left out, and gives the returned error.
    pub fn finish(self) -> (Vec<Staged>, Option<Error>) {
        let mut finished = Vec::new();
        let mut failure = None;
        for mut file in self.files.into_inner().unwrap_or_else(PoisonError::into_inner) {
            if file.old_target.is_covered_by(file.steps) {
                // The file is first renamed to `NAME.partial`, so that an old file of that name is removed only once
                // its lines are safe.
                if file.partial.as_ref().is_some_and(|partial| partial.is_file()) {
                    file.become_partial();
                }
                finished.push(file.staged);
            } else {
                failure = Some(file.would_shrink());
            }
        }
        (finished, failure)
    }
}

impl TermFile {
    fn new(mut staged: Staged, resumed: Option<ResumedPath>, force: bool) -> Result<Self> {
        let mut old_target = OldContent::default();
        let mut old_partial = OldContent::default();
        let target = staged.target().map(Path::to_owned);
        let partial = target.as_deref().map(|target| target.with_added_extension(PARTIAL_EXTENSION));
        if let (Some(target), Some(partial)) = (&target, &partial) {
            let resumes_a_partial =
                resumed.is_some_and(|file| file.path.extension() == Some(PARTIAL_EXTENSION.as_ref()));
            if partial.is_file() && !resumes_a_partial && !force {
                let name = verbatim(shown_path(partial, &staged.name).display());
                refuse!(
                    "{name} is left from an interrupted run; to go on from it, use `⟨resume {name}⟩`, or else remove it"
                );
            }
            if let Some(resumed) = resumed {
                old_target = OldContent::read(target, resumed, force)?;
                old_partial = OldContent::read(partial, resumed, force)?;
                if target.is_file() {
                    staged.allow_replacing();
                }
            }
        }
        Ok(Self { staged, partial, is_partial: false, old_target, old_partial, steps: 0 })
    }

    fn write(&mut self, entries: &Entries) -> Result<()> {
        let lines = entries.lines(self.staged.format);
        for (old, suffix) in [(&mut self.old_target, ""), (&mut self.old_partial, ".partial")] {
            if !old.agrees_with(&lines) {
                let name = verbatim(&self.staged.name);
                refuse!("{name}{suffix} has text that this run would not write again; to replace it, add ⟨force⟩");
            }
        }
        self.staged.write_all(&lines)?;
        if self.is_partial {
            self.staged.flush()?;
        }
        let last_step = entries.rows.last().map(|row| row.step).or(entries.steps.last().copied());
        self.steps = self.steps.max(last_step.map_or(0, |step| step + 1));
        Ok(())
    }

    /// Renames the file to `NAME.partial`, unless it has that name already, or a protected file of that name has lines
    /// that this one still lacks.
    fn become_partial(&mut self) {
        let Some(partial) = &self.partial else { return };
        if !self.is_partial && self.old_partial.is_covered_by(self.steps) {
            // If the rename fails, the run is still worth finishing.
            self.is_partial = self.staged.keep_as(partial).is_ok();
        }
    }

    fn would_shrink(&self) -> Error {
        let name = verbatim(&self.staged.name);
        Error::input(format!(
            "{name} is longer than this run, and is left as it is; go further, or choose another name"
        ))
    }
}

impl OldContent {
    /// Returns what must be preserved of the file at `path`, which is nothing if there is no such file. That is its
    /// text, unless `force` is set, and its number of steps if it is the `resumed` file.
    fn read(path: &Path, resumed: ResumedPath, force: bool) -> Result<Self> {
        if !path.is_file() {
            return Ok(Self::default());
        }
        let is_resumed = resumed.path.is_file() && is_same_file(path, resumed.path).unwrap_or(false);
        let least_steps = if is_resumed { resumed.steps } else { 0 };
        if force {
            return Ok(Self { least_steps, text: None });
        }
        let decoded = File::open(path).map_err(Error::unreadable).and_then(text::stream);
        let bytes = BufReader::new(decoded.map_err(|error| error.within(path.display()))?).bytes();
        // A byte that cannot be read matches no line, so the file is left alone.
        let bytes = bytes.map(|byte| byte.unwrap_or(u8::MAX)).filter(|byte| !byte.is_ascii_whitespace());
        let bytes: Box<dyn Iterator<Item = u8> + Send> = Box::new(bytes);
        Ok(Self { least_steps, text: Some(bytes.peekable()) })
    }

    /// Compares `lines` with the next part of the old text, which it consumes, and returns whether they match apart
    /// from white space. Anything past the end of the old text matches.
    fn agrees_with(&mut self, lines: &[u8]) -> bool {
        let Some(text) = &mut self.text else { return true };
        lines.iter().filter(|byte| !byte.is_ascii_whitespace()).zip(text).all(|(&new, old)| new == old)
    }

    /// Returns whether the lines so far, which cover `steps` steps, have all that the old file has.
    fn is_covered_by(&mut self, steps: u64) -> bool {
        steps >= self.least_steps && self.text.as_mut().is_none_or(|text| text.peek().is_none())
    }
}

/// Returns the path of `partial` as the user would write it, given the user's `name` for the output.
fn shown_path(partial: &Path, name: &str) -> PathBuf {
    let beside_the_name = Path::new(name).with_added_extension(PARTIAL_EXTENSION);
    // If the output is a link, its partial file lies beside the file that it leads to.
    if is_same_file(&beside_the_name, partial).unwrap_or(false) { beside_the_name } else { partial.into() }
}
