//! The main job: one walk, and any number of files.

use super::report::{FIRST_TERMS, Report};
use super::system::{Machine, Output, Outputs, ResumedPath, Source, Staged, TermFiles};
use super::{Walk, explain, formats};
use crate::base::budget::Allowance;
use crate::base::error::{Error, ErrorKind, Result, refuse};
use crate::base::host::Host;
use crate::base::progress::Progress;
use crate::board::{Board, Point};
use crate::expr::Var;
use crate::input::{InputFormat, InputOptions};
use crate::picture::drawing::{Drawing, keep_for};
use crate::recipe::Recipe;
use crate::render::encode::{Format, PictureFormat, StillFormat};
use crate::subject::Setup;
use crate::subject::run::{Request, RunSettings, Sink};
use crate::subject::terms::Entries;
use crate::track::{Keep, Tally};
use std::io::Read;
use std::path::PathBuf;
use std::time::Duration;

const MAX_FIND: usize = 10_000;

/// The number of steps on which a picture's expressions are tried out before a longer walk begins.
const REHEARSED_STEPS: u64 = 200;
/// The limit on units of work in the trial of a picture. It applies separately to the short walk and to its drawing.
const REHEARSED_WORK: u64 = 1_000_000;

/// Computes a walk once, and writes it to any number of outputs.
///
/// ```
/// use walkplot::{Plot, Recipe};
///
/// let report = Plot::new(Recipe::open("trapped-knight")?).find([2084]).run()?;
/// assert_eq!(report.facts.found, [(2084, Some(2015))]);
/// # Ok::<(), walkplot::Error>(())
/// ```
#[must_use]
pub struct Plot {
    pub(super) recipe: Recipe,
    pub(super) source: Source,
    pub(super) input_options: InputOptions,
    pub(super) outputs: Outputs,
    pub(super) find: Vec<i64>,
    pub(super) max_time: Option<Duration>,
    terms: u64,
    explained: Vec<u64>,
}

impl Plot {
    /// Creates a job that follows `recipe` and has no outputs yet.
    pub fn new(recipe: Recipe) -> Self {
        Self {
            recipe,
            source: Source::Rule,
            input_options: InputOptions::default(),
            outputs: Outputs::default(),
            find: Vec::new(),
            max_time: None,
            terms: FIRST_TERMS,
            explained: Vec::new(),
        }
    }

    /// Takes the walk from a file of square numbers or points, and not from the rule. For a graph, the file may hold
    /// the terms.
    pub fn input(self, path: impl Into<PathBuf>) -> Self {
        Self { source: Source::File(path.into()), ..self }
    }

    /// Takes the walk from `reader`, as [`Plot::input`] does from a file. Errors and stored recipes call the stream
    /// `name`.
    pub fn input_named(self, name: &str, reader: impl Read + Send + 'static) -> Self {
        Self { source: Source::Stream(Box::new(reader), name.into()), ..self }
    }

    /// Sets the format of the input, which is otherwise guessed.
    pub fn input_format(mut self, format: InputFormat) -> Self {
        self.input_options.format = Some(format);
        self
    }

    /// Takes the square numbers, or the terms of a graph, from the input's column or JSON key called `name`.
    pub fn input_column(mut self, name: &str) -> Self {
        self.input_options.column = Some(name.into());
        self
    }

    /// Takes the walk from these (x, y) points, and not from the rule.
    pub fn points(self, points: impl IntoIterator<Item = (i32, i32)>) -> Self {
        Self { source: Source::Points(points.into_iter().collect()), ..self }
    }

    /// Replays the steps in a b-file or a CSV from an earlier run of the same rule, and goes on from there.
    ///
    /// The outputs are those of one uninterrupted run. The file at `path` may also be an output, but is never replaced
    /// by a shorter one. This overrides an earlier call of [`Plot::input`] or [`Plot::points`].
    pub fn resume(self, path: impl Into<PathBuf>) -> Self {
        Self { source: Source::Resumed(path.into()), ..self }
    }

    /// Adds a file or a stream to write. A file appears whole or not at all.
    pub fn output(mut self, output: impl Into<Output>) -> Self {
        self.outputs.add(output);
        self
    }

    /// Sets whether to replace an existing file that is not empty and has no sign that walkplot wrote it. An input file
    /// is protected even so, though [`Plot::resume`] may extend its own.
    pub fn force(mut self, force: bool) -> Self {
        self.outputs.force = force;
        self
    }

    /// Adds squares, by their numbers, to look for. The report's facts give the step at which each is first visited.
    pub fn find(mut self, squares: impl IntoIterator<Item = i64>) -> Self {
        self.find.extend(squares);
        self
    }

    /// Explains each of these steps in [`Report::explanations`]. They may lie past the recipe's `steps`.
    pub fn explain(mut self, steps: impl IntoIterator<Item = u64>) -> Self {
        self.explained.extend(steps);
        self
    }

    /// Ends the walk after this time, and writes everything for the steps that it has made.
    pub fn max_time(self, time: Duration) -> Self {
        Self { max_time: Some(time), ..self }
    }

    /// Keeps up to this many terms in [`Report::terms`].
    pub fn keep_terms(self, count: u64) -> Self {
        Self { terms: count, ..self }
    }

    /// Computes the walk, writes the outputs, and returns a report.
    ///
    /// # Errors
    ///
    /// Fails if the recipe or an input has a mistake, if an output is protected or cannot be written, or if memory runs
    /// short. If one picture fails, the other outputs are still written, and then its error is returned. A walk that
    /// gives up after some steps is no error here; see [`Report::check`].
    pub fn run(self) -> Result<Report> {
        self.run_with(&())
    }

    /// Runs the job as [`Plot::run`] does, and reports its progress to `progress`.
    ///
    /// # Errors
    ///
    /// Fails where [`Plot::run`] does, and if `progress` cancels the job.
    pub fn run_with(self, progress: &dyn Progress) -> Result<Report> {
        Machine::run(progress, self.max_time, |host| self.run_on(host))
    }

    fn run_on(mut self, host: &Machine) -> Result<Report> {
        let resumed_path = if let Source::Resumed(path) = &self.source { Some(path.clone()) } else { None };
        self.outputs.resumed.clone_from(&resumed_path);
        let formats = self.outputs.check(&self.source.inputs(&self.recipe))?;
        let setup = self.source.read(self.recipe, &self.input_options, host)?;
        explain::check_steps(&setup, &self.explained)?;
        let plan = CheckedPlot::new(&setup, &formats, &self.find, host)?;
        // A list of terms is written as the walk goes, since its steps may be too many to keep.
        let force = self.outputs.force;
        let (lists, mut others): (Vec<Staged>, Vec<Staged>) =
            self.outputs.open()?.into_iter().partition(|file| file.format.lists_terms());
        let list_names: Vec<String> = lists.iter().map(|file| file.name.clone()).collect();
        let settings = setup.run_settings("a b-file or a CSV").ok();
        let resumed_steps = settings.and_then(|settings| settings.resumed.as_ref()).map_or(0, |file| file.run.len());
        let resumed = resumed_path.as_deref().map(|path| ResumedPath { path, steps: resumed_steps });
        let last_step = settings.and_then(|settings| settings.steps()).unwrap_or(u64::MAX);
        let lists = TermFiles::new(lists, resumed, last_step.saturating_add(1), force)?;
        let resumable = settings.map_or(&[][..], RunSettings::resumable_formats);

        let (report, drawn, failure) = lists.keep_during(resumable, || {
            let mut write_lines = |entries: &Entries| lists.write(entries);
            let request = Request {
                terms: self.terms,
                sink: if list_names.is_empty() { None } else { Some(&mut write_lines) },
                has_rows: formats.contains(&Format::Csv),
                ..Request::new(plan.keep.clone())
            };
            let walk = plan.compute(request, host)?;
            let brief_host = &host.with_brief_overtime();
            let mut report = Report::new(&walk, walk.subject.terms(self.terms, brief_host.stop_signal())?);
            list_names.iter().for_each(|name| report.add_file(name));
            let explanations = explain::explanations(&setup, &self.explained, brief_host);
            let mut failure = None;
            match explanations {
                Ok(explanations) => report.explanations = explanations,
                Err(error) => failure = Some(error),
            }
            let host = &host.with_overtime_to_draw();
            // The facts come last, since they describe the pictures.
            others.sort_by_key(|file| file.format == Format::Facts);
            let mut drawn = Vec::new();
            for mut file in others {
                match report.write(&walk, &mut file, host) {
                    Ok(_) => drawn.push(file),
                    Err(error) => _ = failure.get_or_insert(error),
                }
            }
            report.ensure_caption(&walk, host);
            report.check_is_not_cancelled(failure.as_ref(), host)?;
            Ok((report, drawn, failure))
        })?;
        let (mut written, too_short) = lists.finish();
        written.extend(drawn);
        report.commit(written, failure.or(too_short), host)
    }
}

/// A plot whose outputs have been checked, and whose walk is ready to compute. It knows how much of the walk its
/// pictures need kept. If all outputs are pictures, it fails as soon as the walk is too large for every one of them.
pub(super) struct CheckedPlot<'a> {
    setup: &'a Setup,
    drawings: Vec<Drawing<'a>>,
    keep: Keep,
    find: Vec<Point>,
    /// Whether any output is not a picture.
    has_other_outputs: bool,
}

impl<'a> CheckedPlot<'a> {
    /// Plans a plot of `setup` with outputs in `formats`. Fails if it is already clear that an output cannot be made,
    /// or if the square numbers in `find` are too many or not on the board.
    pub fn new(setup: &'a Setup, formats: &[Format], find: &[i64], host: &dyn Host) -> Result<Self> {
        let find = points_to_find(find, setup.board())?;
        formats.iter().try_for_each(|&format| formats::check(setup, format, host))?;
        let drawings: Vec<Drawing> =
            formats.iter().filter_map(|format| Some(Drawing::new(setup, format.picture()?))).collect();
        if let Some(drawing) = drawings.first() {
            rehearse(setup, drawing, host)?;
        }
        let has_other_outputs = drawings.len() < formats.len();
        // The caption says what the picture holds and which scale suits the values, so it needs what a still would.
        let names_a_scale = setup.picture.suits_the_values && formats.contains(&Format::Facts);
        let keep = if drawings.is_empty() && (names_a_scale || setup.picture.caption_needs_findings()) {
            Drawing::new(setup, PictureFormat::Still(StillFormat::Png)).keep()
        } else {
            keep_for(&drawings)
        };
        Ok(Self { setup, keep, drawings, find, has_other_outputs })
    }

    pub fn compute(&self, Request { keep, terms, sink, has_rows, .. }: Request, host: &dyn Host) -> Result<Walk> {
        let check_growth = &|tally: &Tally| {
            let is_of_use =
                self.has_other_outputs || self.drawings.iter().any(|drawing| drawing.check_growth(tally).is_ok());
            if !is_of_use && let Some(drawing) = self.drawings.first() {
                return drawing.check_growth(tally);
            }
            Ok(())
        };
        let sink = sink.map(|sink| sink as Sink);
        Walk::compute(
            self.setup,
            Request { terms, sink, has_rows, find: &self.find, check_growth, ..Request::new(keep) },
            host,
        )
    }
}

/// Tries out `drawing` on the first few steps of a long walk, and fails if an expression has no value there. The trial
/// is skipped if no expression of the picture can fail, or if one depends on the walk's length.
fn rehearse(setup: &Setup, drawing: &Drawing, host: &dyn Host) -> Result<()> {
    let needs_the_length = setup.picture.expressions().iter().any(|expr| expr.uses().has(Var::Steps));
    if needs_the_length || !setup.can_a_picture_fail() {
        return Ok(());
    }
    let Some(opening) = setup.opening(REHEARSED_STEPS) else { return Ok(()) };
    let allowance = Allowance { signal: host.stop_signal(), work: REHEARSED_WORK };
    let subject = opening.compute(Request { max_work: REHEARSED_WORK, ..Request::new(Keep::Steps) }, host);
    match subject.and_then(|subject| drawing.still(&drawing.study(&subject, &allowance)?, host).map(drop)) {
        Err(error) if error.kind() == ErrorKind::Rule => Err(error),
        // Any other error may be just because the walk is so short.
        _ => Ok(()),
    }
}

/// Converts the square numbers of `--find` to points on `board`, without duplicates. Fails if there are more than
/// `MAX_FIND`, or if one is not on the board.
fn points_to_find(numbers: &[i64], board: Board) -> Result<Vec<Point>> {
    if numbers.len() > MAX_FIND {
        refuse!("⟨find⟩: {} squares pass the limit of {MAX_FIND}; write a .csv to see them all", numbers.len());
    }
    let mut seen = std::collections::HashSet::new();
    let place = |&number: &i64| board.point(number).ok_or_else(|| Error::input(board.lacks(number)).in_flag("find"));
    numbers.iter().filter(|&&number| seen.insert(number)).map(place).collect()
}
