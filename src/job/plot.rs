//! The main job: one walk, and any number of files.

use super::explain;
use super::report::{FIRST_TERMS, Report};
use crate::base::error::{Error, ErrorKind, Result, refuse};
use crate::base::host::Host;
use crate::base::progress::Progress;
use crate::board::{Board, Point};
use crate::expr::Var;
use crate::input::{InputFormat, Labels};
use crate::job::Walk;
use crate::job::system::{Machine, Output, Outputs, Source};
use crate::picture::drawing::{Drawing, keep_for};
use crate::recipe::Recipe;
use crate::render::encode::Format;
use crate::subject::run::{Request, Setup, Sink, Wanted};
use crate::subject::terms::Entries;
use crate::track::{Keep, Tally};
use std::io::Read;
use std::path::PathBuf;
use std::time::Duration;

const MAX_FIND: usize = 10_000;

/// A picture is tried on so many steps before a longer walk begins, if they take no more than this work.
const REHEARSED_STEPS: u64 = 200;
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
    pub(super) input_format: Option<InputFormat>,
    pub(super) outputs: Outputs,
    pub(super) find: Vec<i64>,
    pub(super) max_time: Option<Duration>,
    terms: u64,
    explained: Vec<u64>,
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
            max_time: None,
            terms: FIRST_TERMS,
            explained: Vec::new(),
        }
    }

    /// Takes the walk from a file of square numbers or points, and not from the rule.
    pub fn input(self, path: impl Into<PathBuf>) -> Self {
        Self { source: Source::File(path.into()), ..self }
    }

    /// As [`Plot::input`], from a stream.
    pub fn input_stream(self, reader: impl Read + Send + 'static) -> Self {
        Self { source: Source::Stream(Box::new(reader), None), ..self }
    }

    /// As [`Plot::input_stream`], for the content of a file with this name. Errors and stored recipes use the name.
    pub fn input_named(self, name: &str, reader: impl Read + Send + 'static) -> Self {
        Self { source: Source::Stream(Box::new(reader), Some(name.into())), ..self }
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

    /// Whether a file can be replaced though it is not empty, and does not show that walkplot wrote it. An input never is.
    pub fn force(mut self, force: bool) -> Self {
        self.outputs.force = force;
        self
    }

    /// Reports the step at which each of these squares is first visited.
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

    /// Does the job. If one picture fails, the other outputs are still written, and then its error is returned.
    pub fn run(self) -> Result<Report> {
        self.run_with(&())
    }

    /// Does the job, and tells `progress` how it goes.
    pub fn run_with(self, progress: &dyn Progress) -> Result<Report> {
        Machine::run(progress, self.max_time, |host| self.run_on(host))
    }

    fn run_on(self, host: &Machine) -> Result<Report> {
        let formats = self.outputs.check(&self.source.inputs(&self.recipe))?;
        if formats.contains(&Format::Recipe) {
            self.recipe.check_can_be_stored()?;
        }
        let setup = self.source.load(self.recipe, self.input_format, host)?;
        let lists_terms = formats.contains(&Format::BFile) || formats.contains(&Format::Csv);
        if lists_terms {
            setup.rule.kind.check_is_walk("a b-file or a CSV")?;
        }
        explain::check_steps(&setup, &self.explained)?;
        let program = formats.contains(&Format::Pari).then(|| setup.program()).transpose()?;
        let plan = WalkPlan::new(&setup, &formats, &self.find, host)?;
        let mut files = self.outputs.open()?;

        let mut terms = Vec::new();
        let mut sink = |entries: &Entries| {
            terms.extend(entries.among_first(self.terms));
            files.iter_mut().try_for_each(|file| file.write_all(&entries.lines(file.format)))
        };
        let wanted = Wanted {
            terms: terms_to_work_out(&setup, if lists_terms { u64::MAX } else { self.terms }),
            rows: formats.contains(&Format::Csv),
        };
        let walk = plan.run(wanted, &mut [&mut sink], host)?;

        let mut report = Report::new(&walk, terms);
        let explanations = explain::explanations(&setup, &self.explained, &host.with_brief_overtime());
        let mut failure = explanations.map(|explanations| report.explanations = explanations).err();
        let host = &host.with_overtime_to_draw();
        files.retain_mut(|file| {
            let Some(format) = file.format.picture() else {
                report.add_file(&file.name);
                return true;
            };
            let drawn = report.draw(&walk, &Drawing::new(&walk.setup, format), file, host);
            drawn.map_err(|error| _ = failure.get_or_insert(error)).is_ok()
        });
        // The facts come last, since they describe the pictures.
        for file in &mut files {
            if file.format == Format::Facts {
                file.write_all(report.facts.to_json().as_bytes())?;
            } else if file.format == Format::Recipe {
                file.write_all(walk.setup.with_inferred().toml_in(file.folder()).as_bytes())?;
            } else if let (Format::Pari, Some(program)) = (file.format, &program) {
                file.write_all(program.as_bytes())?;
            }
        }
        report.commit(files, failure, host)
    }
}

fn terms_to_work_out(setup: &Setup, wanted: u64) -> u64 {
    // A graph can place a term that does not fit in 64 bits, but the report's list must stop there.
    let fitting = |plain: &Labels| plain.values.iter().take(wanted as usize).take_while(|term| term.is_some()).count();
    setup.plain_terms().map_or(wanted, |plain| fitting(plain) as u64)
}

/// A walk that keeps just what some pictures need, and stops as soon as it has outgrown all its outputs.
pub(super) struct WalkPlan<'a> {
    setup: &'a Setup,
    drawings: Vec<Drawing<'a>>,
    pub keep: Keep,
    find: Vec<Point>,
    /// Whether it is wanted for more than its pictures.
    has_other_outputs: bool,
}

impl<'a> WalkPlan<'a> {
    /// Fails if it is already clear that a picture cannot be made.
    pub fn new(setup: &'a Setup, formats: &[Format], find: &[i64], host: &dyn Host) -> Result<Self> {
        let find = places(find, setup.rule.board)?;
        let drawings: Vec<Drawing> =
            formats.iter().filter_map(|format| Some(Drawing::new(setup, format.picture()?))).collect();
        drawings.iter().try_for_each(|drawing| drawing.check(host))?;
        rehearse(setup, &drawings, host)?;
        let has_other_outputs = drawings.len() < formats.len();
        Ok(Self { setup, keep: keep_for(&drawings), drawings, find, has_other_outputs })
    }

    pub fn run(&self, wanted: Wanted, sinks: &mut [&mut dyn Sink], host: &dyn Host) -> Result<Walk> {
        let check_growth = &|tally: &Tally| {
            let is_of_use =
                self.has_other_outputs || self.drawings.iter().any(|drawing| drawing.check_growth(tally).is_ok());
            self.drawings.first().filter(|_| !is_of_use).map_or(Ok(()), |drawing| drawing.check_growth(tally))
        };
        let request = Request { wanted, find: &self.find, check_growth, ..Request::new(self.keep) };
        Walk::run(self.setup, request, sinks, host)
    }
}

/// Fails if an expression of a picture has no value on the first steps.
fn rehearse(setup: &Setup, drawings: &[Drawing], host: &dyn Host) -> Result<()> {
    let expressions = setup.picture.expressions();
    let can_fail =
        expressions.iter().any(|expr| expr.can_fail()) || (setup.picture.numbers && setup.rule.label.can_fail());
    let needs_the_length = expressions.iter().any(|expr| expr.uses().has(Var::Steps));
    let is_short = setup.steps.is_some_and(|steps| steps <= REHEARSED_STEPS)
        || setup.term_limit.is_some_and(|terms| terms <= REHEARSED_STEPS);
    let Some(drawing) = drawings.first().filter(|_| can_fail && !needs_the_length && !is_short) else { return Ok(()) };
    let opening = setup.shortened(REHEARSED_STEPS);
    let request = Request { max_work: REHEARSED_WORK, ..Request::new(Keep::Steps) };
    let track = opening.run(request, &mut [], host)?.track;
    let composed = drawing.studying(&track, host).and_then(|(drawing, study)| drawing.still(&study, host).map(drop));
    // Any other error may be just because the walk is so short.
    composed.or_else(|error| if error.kind() == ErrorKind::Rule { Err(error) } else { Ok(()) })
}

/// Where the squares to find lie, each once.
fn places(numbers: &[i64], board: Board) -> Result<Vec<Point>> {
    if numbers.len() > MAX_FIND {
        refuse!("--find: {} squares pass the limit of {MAX_FIND}; write a .csv to see them all", numbers.len());
    }
    let mut seen = std::collections::HashSet::new();
    let place = |&number: &i64| board.point(number).ok_or_else(|| Error::input(board.lacks(number)).within("--find"));
    numbers.iter().filter(|&&number| seen.insert(number)).map(place).collect()
}
