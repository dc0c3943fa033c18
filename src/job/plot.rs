//! The main job: one walk, and any number of files.

use super::drawing::{Drawing, keep_for};
use super::outputs::{Output, Outputs};
use super::report::{FIRST_TERMS, Report};
use super::setup::{Setup, Source};
use super::staging::Staged;
use super::walking::{TermSink, Walk};
use crate::base::error::{Error, Result, refuse};
use crate::base::progress::Progress;
use crate::board::{Board, Point};
use crate::encode::Format;
use crate::encode::terms::Row;
use crate::input::InputFormat;
use crate::recipe::{Destination, Recipe};
use std::io::Read;
use std::path::PathBuf;

const MAX_FIND: usize = 10_000;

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
    pub(super) input_format: Option<InputFormat>,
    pub(super) outputs: Outputs,
    pub(super) find: Vec<i64>,
    terms: u64,
}

impl Plot {
    /// A job with no outputs yet.
    pub fn new(recipe: Recipe) -> Self {
        Self {
            recipe,
            source: Source::Rule,
            input_format: None,
            outputs: Outputs::default(),
            find: Vec::new(),
            terms: FIRST_TERMS,
        }
    }

    /// Takes the walk from a file of square numbers or points, and not from the rule.
    pub fn input(self, path: impl Into<PathBuf>) -> Self {
        Self { source: Source::File(path.into()), ..self }
    }

    /// As [`Plot::input`], from a stream.
    pub fn input_stream(self, reader: impl Read + Send + 'static) -> Self {
        Self { source: Source::Reader(Box::new(reader)), ..self }
    }

    /// Says what the input holds, where that should not be guessed.
    pub fn input_format(self, format: InputFormat) -> Self {
        Self { input_format: Some(format), ..self }
    }

    /// Takes the walk from these (x, y) points, and not from the rule.
    pub fn points(self, points: impl IntoIterator<Item = (i32, i32)>) -> Self {
        Self { source: Source::Points(points.into_iter().collect()), ..self }
    }

    /// Adds a file or a stream. A file appears whole or not at all.
    pub fn output(mut self, output: impl Into<Output>) -> Self {
        self.outputs.add(output);
        self
    }

    /// Whether a b-file, CSV, recipe or JSON that may be someone's own can be replaced. An input never is.
    pub fn force(mut self, force: bool) -> Self {
        self.outputs.force = force;
        self
    }

    /// Reports the step at which each of these squares is first visited.
    pub fn find(mut self, squares: impl IntoIterator<Item = i64>) -> Self {
        self.find.extend(squares);
        self
    }

    /// Keeps up to this many terms in [`Report::terms`].
    pub fn keep_terms(self, count: u64) -> Self {
        Self { terms: count, ..self }
    }

    /// Does the job.
    pub fn run(self) -> Result<Report> {
        self.run_with(&())
    }

    /// Does the job, and tells `progress` how it goes.
    pub fn run_with(self, progress: &dyn Progress) -> Result<Report> {
        crate::base::memory::fit_threads_to_address_space();
        let formats = self.outputs.check(&self.source.inputs(&self.recipe))?;
        let setup = Setup::new(self.recipe)?.reading(self.source, self.input_format, progress)?;
        let find = places(&self.find, setup.rule.board)?;
        let drawings: Vec<Drawing> = formats.iter().filter_map(|&format| Drawing::new(&setup, format)).collect();
        drawings.iter().try_for_each(|drawing| drawing.check(setup.sure_steps()))?;
        let mut files: Vec<(Format, Staged)> = formats.iter().copied().zip(self.outputs.open()?).collect();

        let (mut terms, mut text) = (Vec::new(), Vec::new());
        let mut take = |rows: &[Row]| {
            terms.extend(rows.iter().take_while(|row| row.step < self.terms).map(|row| row.term));
            for (format, file) in &mut files {
                text.clear();
                match format {
                    Format::BFile => rows.iter().for_each(|row| row.append_to_bfile(setup.rule.offset, &mut text)),
                    Format::Csv => rows.iter().for_each(|row| row.append_to_csv(&mut text)),
                    _ => {}
                }
                file.write_all(&text)?;
            }
            Ok(())
        };
        // A term that can fail is always worked out, so that the error does not depend on the outputs.
        let lists_all =
            formats.iter().any(|format| matches!(format, Format::BFile | Format::Csv)) || setup.rule.term.can_fail();
        let sink = TermSink { count: if lists_all { u64::MAX } else { self.terms }, take: &mut take };
        let walk = Walk {
            setup: &setup,
            steps: setup.steps,
            drawings: &drawings,
            keep: keep_for(&drawings),
            find: &find,
            parallel: true,
            progress,
        };
        let (track, note) = walk.run(Some(sink))?;

        let mut report = Report::new(&setup, &track, terms, note);
        for (format, file) in &mut files {
            match Drawing::new(&setup, *format) {
                Some(drawing) => report.add_picture(drawing.write(&track, &file.name, &mut file.writer, progress)?),
                None => report.add_file(&file.name),
            }
        }
        for (format, file) in &mut files {
            match format {
                Format::Facts => file.write_all(report.facts.to_json().as_bytes())?,
                Format::Recipe => {
                    file.write_all(setup.recipe.toml_for(Destination::Folder(file.folder())).as_bytes())?
                }
                _ => {}
            }
        }
        Staged::commit(files.into_iter().map(|(_, file)| file))?;
        Ok(report)
    }
}

/// Where the squares to find lie, each once.
pub fn places(numbers: &[i64], board: Board) -> Result<Vec<Point>> {
    if numbers.len() > MAX_FIND {
        refuse!("--find: {} squares pass the limit of {MAX_FIND}; write a .csv to see them all", numbers.len());
    }
    let mut seen = std::collections::HashSet::new();
    let place = |&number: &i64| board.point(number).ok_or_else(|| Error::input(board.lacks(number)).within("--find"));
    numbers.iter().filter(|&&number| seen.insert(number)).map(place).collect()
}
