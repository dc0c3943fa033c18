//! A finished walk, which can be asked about and drawn any number of times.

use crate::base::budget::StopSignal;
use crate::base::error::{Error, Result, refuse};
use crate::base::host::Host;
use crate::base::progress::Progress;
use crate::job::system::{Machine, Source};
use crate::picture::caption::caption;
use crate::picture::drawing::{self, Drawing, Drawn};
use crate::picture::focused;
use crate::recipe::Look;
use crate::recipe::{Kind, Recipe};
use crate::render::encode::{FilmFormat, Format, Out, PictureFormat, StillFormat};
use crate::render::raster::{self, Frames, Palette, Rgba};
use crate::subject::run::{Request, Setup, Sink, Walked, Wanted};
use crate::subject::terms::{Entries, IndexedTerm};
use crate::track::facts::{End, Facts, Step};
use crate::track::{Keep, Track};
use image::{Delay, Frame, RgbaImage};
use std::collections::BTreeMap;
use std::fmt;
use std::io::Write;

/// A walk to keep: its facts, its steps, and any number of pictures. It takes under two bytes for a short step.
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
    pub(crate) track: Track,
    facts: Facts,
    notes: Vec<String>,
}

impl Walk {
    /// Follows a recipe for its `steps`, or as far as the command would.
    pub fn new(recipe: &Recipe) -> Result<Self> {
        Self::with_progress(recipe, &())
    }

    /// As [`Walk::new`], and tells `progress` how it goes.
    pub fn with_progress(recipe: &Recipe, progress: &dyn Progress) -> Result<Self> {
        Machine::run(progress, None, |host| Self::keeping_steps(Source::Rule, recipe, host))
    }

    /// Takes the walk from these (x, y) points. The recipe gives the board and the look.
    pub fn from_points(recipe: &Recipe, points: impl IntoIterator<Item = (i32, i32)>) -> Result<Self> {
        Self::keeping_steps(Source::Points(points.into_iter().collect()), recipe, &Machine::unattended())
    }

    fn keeping_steps(source: Source, recipe: &Recipe, host: &dyn Host) -> Result<Self> {
        let setup = source.load(recipe.clone(), None, host)?;
        Self::run(&setup, Request::new(Keep::Steps), &mut [], host)
    }

    /// A walk that has only what the request keeps.
    pub(crate) fn run(setup: &Setup, request: Request, sinks: &mut [&mut dyn Sink], host: &dyn Host) -> Result<Self> {
        let Walked { track, mut facts } = setup.run(request, sinks, host)?;
        let is_out_of_time = facts.end == End::OutOfTime;
        let setup = &if is_out_of_time { setup.shortened(facts.steps) } else { setup.clone() };
        facts.caption = caption_of(&track, setup)?;
        if setup.rule.kind != Kind::Walk {
            facts.become_those_of(setup.rule.kind.name(), setup.rule.squares_in_order.is_some());
        }
        let mut notes = setup.notes();
        notes.extend(track.ending.open_rays_in_words());
        notes.extend(setup.note_on_stopping(facts.steps).filter(|_| facts.end == End::Steps));
        notes.extend(
            is_out_of_time.then(|| format!("The time was up. `--steps {}` gives this walk again.", facts.steps)),
        );
        notes.extend((facts.listed == 0).then(|| "Warning: no term is listed.".into()));
        Ok(Self { setup: setup.clone(), track, facts, notes })
    }

    /// What the walk did.
    pub fn facts(&self) -> &Facts {
        &self.facts
    }

    /// What was assumed or chosen along the way, in plain sentences.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Why the walk gave up, if it did: a search found nothing, or an expression had no value. It has the steps before that.
    pub fn gave_up(&self) -> Option<&str> {
        self.track.ending.stop.as_ref()?.reason_for_giving_up()
    }

    /// Its steps, in order.
    pub fn steps(&self) -> impl Iterator<Item = Step> + '_ {
        self.track
            .segments()
            .map(|segment| Step::between(self.setup.rule.board, segment.step, segment.from, segment.to))
    }

    /// The terms that its sequence lists.
    pub fn terms(&self) -> Result<Vec<i64>> {
        let mut terms = Vec::new();
        self.list(Wanted::terms(u64::MAX), StopSignal::default(), &mut |entries: &Entries| {
            terms.extend(&entries.terms);
            Ok(())
        })?;
        Ok(terms)
    }

    /// The still.
    pub fn image(&self, look: &Look) -> Result<RgbaImage> {
        let setup = self.restyled(look)?;
        let mut drawing = Drawing::new(&setup, PictureFormat::Still(StillFormat::Png));
        drawing.is_held_in_memory = true;
        let (drawing, study) = drawing.studying(&self.track, &Machine::unattended())?;
        let still = drawing.still(&study, &Machine::unattended())?;
        let scene = still.scene();
        Ok(image_of(raster::render(&scene), scene.width))
    }

    /// Draws the frames of the animation one at a time, and hands each to `take` with its delay.
    pub fn for_each_frame(&self, look: &Look, mut take: impl FnMut(Frame)) -> Result<()> {
        const MILLISECONDS: f64 = 1000.0;
        let setup = self.restyled(look)?;
        let mut drawing = Drawing::new(&setup, PictureFormat::Film(FilmFormat::Apng));
        drawing.film = setup.film;
        drawing.check_can_be_filmed()?;
        let (drawing, study) = drawing.studying(&self.track, &Machine::unattended())?;
        let film = drawing.film(&study, &Machine::unattended())?;
        let timing = film.timing.clone();
        let width = film.still.width;
        let palette = Palette::new(&film.still.colours);
        for (frame, pixels) in Frames::new(film, palette).enumerate() {
            let delay = Delay::from_numer_denom_ms(timing.delay(frame, MILLISECONDS) as u32, 1);
            take(Frame::from_parts(image_of(pixels, width), 0, 0, delay));
        }
        Ok(())
    }

    /// Writes it in any format.
    pub fn write(&self, look: &Look, format: Format, mut out: impl Write) -> Result<()> {
        let setup = self.restyled(look)?;
        if let Some(format) = format.picture() {
            let host = &Machine::unattended();
            let drawing = Drawing::new(&setup, format);
            drawing.check(host)?;
            self.draw(&drawing, &mut out, host)?;
        } else if format == Format::Facts {
            let mut facts = self.facts.clone();
            facts.caption = caption_of(&self.track, &setup)?;
            out.write_all(facts.to_json().as_bytes()).map_err(Error::io)?;
        } else if format == Format::Recipe {
            setup.recipe.check_can_be_stored()?;
            out.write_all(setup.with_inferred().to_toml().as_bytes()).map_err(Error::io)?;
        } else if format == Format::Pari {
            out.write_all(setup.program()?.as_bytes()).map_err(Error::io)?;
        } else {
            self.list(Wanted::ALL, StopSignal::default(), &mut |entries: &Entries| {
                out.write_all(&entries.lines(format)).map_err(Error::io)
            })?;
        }
        out.flush().map_err(Error::io)
    }

    pub(crate) fn draw(&self, drawing: &Drawing, out: Out, host: &dyn Host) -> Result<Drawn> {
        drawing::write(drawing, &self.track, out, host)
    }

    fn restyled(&self, look: &Look) -> Result<Setup> {
        self.setup.restyled(self.setup.recipe.clone().with_look(look))
    }

    /// The first term of each of these steps that lists one, as far as it gets before the signal.
    pub(crate) fn terms_at(&self, steps: &[u64], signal: StopSignal) -> Result<BTreeMap<u64, IndexedTerm>> {
        let rule = &self.setup.rule;
        let mut terms = BTreeMap::new();
        let mut index = rule.offset;
        let mut sink = |entries: &Entries| {
            for (step, value) in entries.rows.iter().filter_map(|row| Some((row.step, row.term?))) {
                terms.extend(steps.contains(&step).then_some((step, IndexedTerm { index, value })));
                index += rule.listing.terms.len() as i64;
            }
            Ok(())
        };
        // The terms of an inverse belong to squares, and not to steps.
        if !rule.listing.is_inverse {
            self.list(Wanted::ALL, signal, &mut sink)?;
        }
        Ok(terms)
    }

    /// Goes through its terms again.
    pub(crate) fn list(&self, wanted: Wanted, signal: StopSignal, sink: &mut dyn Sink) -> Result<()> {
        let mut evaluator = self.setup.term_evaluator(self.track.tally.start, wanted, signal);
        let mut cut = evaluator.take(&[self.track.tally.start], &[]);
        let mut outcome = sink.take(&evaluator.entries);
        self.track.for_each_chunk(0..self.facts.steps, |squares, walkers| {
            if outcome.is_ok() && cut.is_none() {
                cut = evaluator.take(squares, walkers);
                outcome = sink.take(&evaluator.entries);
            }
        });
        outcome
    }
}

impl Recipe {
    pub(crate) fn check_can_be_stored(&self) -> Result<()> {
        if self.has_closure() {
            refuse!(
                "a recipe with a closure cannot be stored; say its rule with `where` and `rank`, or write no recipe file"
            );
        }
        Ok(())
    }
}

impl fmt::Debug for Walk {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Walk").field("facts", &self.facts).finish_non_exhaustive()
    }
}

fn caption_of(track: &Track, setup: &Setup) -> Result<String> {
    Ok(caption(&track.ending, &setup.rule, &focused(&setup.picture, track)?))
}

fn image_of(pixels: Vec<Rgba>, width: u32) -> RgbaImage {
    let height = (pixels.len() / width as usize) as u32;
    RgbaImage::from_raw(width, height, pixels.into_flattened()).expect("the rows are whole")
}
