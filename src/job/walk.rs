//! A finished walk, which can be asked about and drawn any number of times.

use super::formats::{self, Surroundings};
use super::report::Report;
use super::system::{Inputs, Machine, Output, Outputs, Source};
use crate::base::budget::{Allowance, StopSignal};
use crate::base::error::{Error, Result};
use crate::base::host::Host;
use crate::base::message::Message;
use crate::base::progress::{Progress, Stage};
use crate::input::{InputFormat, InputOptions};
use crate::picture::Style;
use crate::picture::drawing::Drawing;
use crate::picture::panel_choice::PanelChoice;
use crate::picture::text::caption::Caption;
use crate::recipe::{Look, Recipe};
use crate::render::encode::{FilmFormat, Format, PictureFormat, StillFormat};
use crate::render::raster::{self, Frames, Palette, Rgba};
use crate::subject::run::Request;
use crate::subject::{Explainer, Setup, Subject};
use crate::track::Keep;
use crate::track::facts::{End, Facts, Square, Step};
use image::{Delay, Frame, RgbaImage};
use std::fmt;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// A computed walk, which keeps its facts and its steps, and can be drawn any number of times. A short step takes under
/// two bytes of memory.
///
/// ```
/// use walkplot::{Format, Look, Recipe, Walk};
///
/// let walk = Walk::new(&Recipe::open("trapped-knight")?)?;
/// assert_eq!(walk.facts().last.number, 2084);
/// assert_eq!(walk.image(&Look::new().with_size(320, 240))?.dimensions(), (320, 240));
///
/// let mut svg = Vec::new();
/// walk.write(&Look::new().with_legend(true), Format::Svg, &mut svg)?;
/// # Ok::<(), walkplot::Error>(())
/// ```
pub struct Walk {
    pub(crate) setup: Setup,
    pub(crate) subject: Arc<Subject>,
    /// The facts with their caption. They are computed on first use, since the caption may need a search for marked
    /// squares.
    facts: OnceLock<Facts>,
    notes: Vec<Message>,
    gave_up: Option<Message>,
    /// The files that the walk was made from, which `save` never replaces.
    inputs: Vec<PathBuf>,
}

impl Walk {
    /// Computes the walk of `recipe` for its `steps`, or for as many as the command would make by default.
    ///
    /// # Errors
    ///
    /// Fails if the recipe has a mistake, if a file that it names cannot be read, if the rule fails before its first
    /// step, or if the steps cannot fit in memory. A walk that gives up later is no error; see [`Walk::gave_up`].
    pub fn new(recipe: &Recipe) -> Result<Self> {
        Self::with_progress(recipe, &())
    }

    /// Computes the walk as [`Walk::new`] does, and reports its progress to `progress`.
    ///
    /// # Errors
    ///
    /// Fails where [`Walk::new`] does, and if `progress` cancels the job.
    pub fn with_progress(recipe: &Recipe, progress: &dyn Progress) -> Result<Self> {
        Machine::run(progress, None, |host| Self::keeping_steps(Source::Rule, recipe, &Default::default(), host))
    }

    /// Takes the walk from these (x, y) points. The recipe gives the board and the look.
    ///
    /// # Errors
    ///
    /// Fails if the recipe has a mistake, if there are no points, or if a point is not on the board.
    pub fn from_points(recipe: &Recipe, points: impl IntoIterator<Item = (i32, i32)>) -> Result<Self> {
        let source = Source::Points(points.into_iter().collect());
        Self::keeping_steps(source, recipe, &Default::default(), &Machine::unattended())
    }

    /// Takes the walk from a file, as [`Plot::input`](crate::Plot::input) does. The `format` of the file and the name of
    /// the `column` to read are guessed if they are `None`.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be read as a walk, if the recipe has a mistake, or if `progress` cancels the job.
    pub fn from_file(
        recipe: &Recipe,
        path: impl Into<PathBuf>,
        format: Option<InputFormat>,
        column: Option<&str>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let options = InputOptions { format, column: column.map(String::from) };
        Machine::run(progress, None, |host| Self::keeping_steps(Source::File(path.into()), recipe, &options, host))
    }

    /// Returns the recipe's `description`, or else its rule in English. Returns `None` for a board or a graph of a file
    /// of terms, which have no rule.
    ///
    /// ```
    /// use walkplot::{Recipe, Walk};
    ///
    /// let walk = Walk::new(&Recipe::new().with("moves", "camel")?)?;
    /// assert_eq!(walk.rule_in_words()?.unwrap(), "Move as a camel to the lowest unvisited square.");
    /// # Ok::<(), walkplot::Error>(())
    /// ```
    pub fn rule_in_words(&self) -> Result<Option<String>> {
        let Some(run) = self.subject.run() else { return Ok(None) };
        Ok(Some(Explainer::new(run, StopSignal::default())?.rule_in_words(&self.setup)))
    }

    fn keeping_steps(source: Source, recipe: &Recipe, options: &InputOptions, host: &dyn Host) -> Result<Self> {
        // The current folder may change before the walk is saved.
        let inputs = source.paths(recipe).into_iter().map(|path| std::path::absolute(&path).unwrap_or(path)).collect();
        let walk = Self::compute(&source.read(recipe.clone(), options, host)?, Request::new(Keep::Steps), host)?;
        Ok(Self { inputs, ..walk })
    }

    /// Computes the walk, board or graph that `setup` describes, and keeps what `request` asks for. If the time runs
    /// out, the stored recipe is shortened to what was computed, and a warning is added.
    pub(crate) fn compute(setup: &Setup, request: Request, host: &dyn Host) -> Result<Self> {
        let subject = Arc::new(setup.compute(request, host)?);
        if subject.facts().end != End::OutOfTime {
            return Ok(Self::drawn_by(setup.clone(), subject));
        }
        let (mut shortened, setting) = setup.ending_with(&subject);
        shortened.notes.push(Message::warning(format!("the time was up. `{setting}` gives this walk again.")));
        Ok(Self::drawn_by(shortened, subject))
    }

    fn drawn_by(setup: Setup, subject: Arc<Subject>) -> Self {
        let style = style_of(&setup, &subject);
        let of_the_run = subject.run().map(|run| run.notes()).unwrap_or_default();
        let notes = [setup.notes.clone(), of_the_run, style.warnings()].concat();
        let gave_up = subject.run().and_then(|run| run.gave_up()).map(|reason| Message::error(reason.to_string()));
        Self { setup, subject, facts: OnceLock::new(), notes, gave_up, inputs: Vec::new() }
    }

    /// Returns a walk that shares this one's computed steps, and has the picture, animation and credit settings of
    /// `recipe`.
    pub(crate) fn restyled(&self, recipe: Recipe) -> Result<Self> {
        Ok(Self::drawn_by(self.setup.restyled(recipe)?, self.subject.clone()))
    }

    fn with_look(&self, look: &Look) -> Result<Self> {
        self.restyled(self.setup.recipe.clone().with_look(look))
    }

    /// Returns the statistics of the walk, such as its length and how it ended.
    pub fn facts(&self) -> &Facts {
        self.facts.get_or_init(|| self.facts_on(&Machine::unattended()))
    }

    /// Returns the facts, with the caption that the default still picture would have.
    pub(crate) fn facts_on(&self, host: &dyn Host) -> Facts {
        let find = || {
            let drawing = Drawing::new(&self.setup, PictureFormat::Still(StillFormat::Png));
            let study = drawing.study(&self.subject, &Allowance::until(host.stop_signal()))?;
            let still = drawing.still(&study, host)?;
            Result::Ok(still.caption(&study, &still.findings()))
        };
        // If the picture cannot be drawn, that is reported when the picture is asked for.
        let depends_on_the_picture = self.setup.picture.caption_needs_findings()
            || self.setup.picture.suits_the_values
            || PanelChoice::find(&self.setup.picture, &self.subject).is_some()
            || self.subject.on_board().is_some_and(|on_board| on_board.track.ending.is_trapped());
        let found = if depends_on_the_picture { find().ok() } else { None };
        let caption = found
            .unwrap_or_else(|| Caption::new(&self.subject, &style_of(&self.setup, &self.subject), &Default::default()));
        let mut facts = self.subject.facts().clone();
        facts.caption = caption.text();
        facts
    }

    /// Returns the warnings, and the notes on what was assumed or chosen in computing the walk.
    pub fn notes(&self) -> &[Message] {
        &self.notes
    }

    /// Returns why the walk gave up, if it did: for example, a search found nothing, or an expression had no value. The
    /// steps before that point are kept.
    pub fn gave_up(&self) -> Option<&Message> {
        self.gave_up.as_ref()
    }

    /// Returns the steps of the walk, in order.
    pub fn steps(&self) -> impl Iterator<Item = Step> + '_ {
        let of_the_run = self.subject.run().map(|run| &run.track);
        let track = of_the_run.or(self.subject.on_board().map(|on_board| &on_board.track));
        track.and_then(|track| Some(track.steps()?.moves(track.tally.board))).into_iter().flatten()
    }

    /// Returns the first square, and then the square that each step reaches. A graph of a file of terms has no squares.
    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        let has_squares = self.subject.run().is_some() || self.subject.on_board().is_some();
        let start = has_squares.then(|| self.subject.facts().start);
        start.into_iter().chain(self.steps().map(|step| step.to))
    }

    /// Returns all the terms that the walk lists. The terms of a board are its labels.
    ///
    /// # Errors
    ///
    /// Fails if the terms have to be recomputed from steps that were not kept.
    pub fn terms(&self) -> Result<Vec<i64>> {
        self.subject.terms(u64::MAX, StopSignal::default())
    }

    /// Returns the same terms as [`Walk::terms`], and lets `progress` cancel their computation.
    ///
    /// # Errors
    ///
    /// Fails where [`Walk::terms`] does, and if `progress` cancels the job.
    pub fn terms_with_progress(&self, progress: &dyn Progress) -> Result<Vec<i64>> {
        Machine::run(progress, None, |host| {
            let terms = self.subject.terms(u64::MAX, host.stop_signal());
            if host.cancellation().is_raised() { Err(Error::cancelled()) } else { terms }
        })
    }

    /// Draws the still picture of the walk in `look`, and returns its pixels.
    ///
    /// # Errors
    ///
    /// Fails if `look` has a bad value, if one of its expressions has no value, or if the picture is too large.
    pub fn image(&self, look: &Look) -> Result<RgbaImage> {
        let host = &Machine::unattended();
        let setup = self.with_look(look)?.setup;
        let mut drawing = Drawing::new(&setup, PictureFormat::Still(StillFormat::Png));
        drawing.is_held_in_memory = true;
        drawing.check(host)?;
        let study = drawing.study(&self.subject, &Allowance::until(host.stop_signal()))?;
        let still = drawing.still(&study, host)?;
        let scene = still.scene();
        Ok(image_of(raster::render(&scene), scene.width))
    }

    /// Draws the frames of the animation one at a time, and passes each to `take` with its delay.
    ///
    /// # Errors
    ///
    /// Fails where [`Walk::image`] does, and if the subject is a graph, which has no animation.
    pub fn for_each_frame(&self, look: &Look, mut take: impl FnMut(Frame)) -> Result<()> {
        const MILLISECONDS: f64 = 1000.0;
        let host = &Machine::unattended();
        let setup = self.with_look(look)?.setup;
        let mut drawing = Drawing::for_subject(&setup, PictureFormat::Film(FilmFormat::Apng), &self.subject);
        // These frames are not for a browser, so none is dropped to respect a browser's shortest delay.
        drawing.film.kept_share = 1.0;
        drawing.check(host)?;
        let study = drawing.study(&self.subject, &Allowance::until(host.stop_signal()))?;
        let film = drawing.film(&study, host)?;
        let timing = film.timing.clone();
        let width = film.still.width;
        let palette = Palette::new(&film.still.colours);
        for (frame, pixels) in Frames::new(film, palette).enumerate() {
            let delay = Delay::from_numer_denom_ms(timing.delay(frame, MILLISECONDS) as u32, 1);
            take(Frame::from_parts(image_of(pixels, width), 0, 0, delay));
        }
        Ok(())
    }

    /// Writes the walk to `out` in `format`, with the picture and animation settings of `look`.
    ///
    /// # Errors
    ///
    /// Fails if `look` has a bad value, if the walk cannot be written in `format`, or if writing to `out` fails.
    pub fn write(&self, look: &Look, format: Format, mut out: impl Write) -> Result<()> {
        let host = &Machine::unattended();
        let walk = self.with_look(look)?;
        formats::check(&walk.setup, format, host)?;
        formats::write(&walk, format, Surroundings { folder: Path::new("."), facts: None }, &mut out, host)?;
        out.flush().map_err(Error::io)
    }

    /// Writes the walk to a file or a stream, and returns the notes and warnings that are not among [`Walk::notes`].
    ///
    /// A file appears whole or not at all. An existing file is protected as [`Plot::force`](crate::Plot::force) says.
    ///
    /// # Errors
    ///
    /// Fails if `look` has a bad value, if the output is protected or cannot be written, or if `progress` cancels the job.
    pub fn save(
        &self,
        look: &Look,
        output: impl Into<Output>,
        force: bool,
        progress: &dyn Progress,
    ) -> Result<Vec<Message>> {
        let walk = self.with_look(look)?;
        let mut outputs = Outputs::default();
        outputs.force = force;
        outputs.add(output);
        let mut report = Machine::run(progress, None, |host| {
            for format in outputs.check(&Inputs::new(&self.inputs, false))? {
                formats::check(&walk.setup, format, host)?;
            }
            let mut report = Report::new(&walk, Vec::new());
            let mut files = outputs.open()?;
            for file in &mut files {
                report.write(&walk, file, host)?;
            }
            host.checkpoint(Stage::Drawing, 0, None)?;
            report.commit(files, None, host)
        })?;
        report.notes.retain(|note| !self.notes.contains(note));
        Ok(report.notes)
    }
}

impl fmt::Debug for Walk {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Walk").field("facts", self.facts()).finish_non_exhaustive()
    }
}

pub(super) fn style_of(setup: &Setup, subject: &Subject) -> Style {
    // An invalid `focus` is reported when a picture is drawn.
    Style::new(&setup.picture, subject).unwrap_or_else(|_| Style::in_window(setup.picture.clone(), None))
}

fn image_of(pixels: Vec<Rgba>, width: u32) -> RgbaImage {
    let height = (pixels.len() / width as usize) as u32;
    RgbaImage::from_raw(width, height, pixels.into_flattened()).expect("the rows are whole")
}
