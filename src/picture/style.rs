//! The settings of a picture, with the choices made that depend on the walk.

use super::colour::colours;
use super::colour::theme::Theme;
use crate::base::error::{Error, Result};
use crate::base::message::Message;
use crate::board::{Bounds, Extent, Point};
use crate::recipe::{CloseUp, ColourScale, Colours, MarkLook, PictureSettings, Place};
use crate::render::scene::colour::plain_name;
use crate::render::scene::marks::{Figure, MARKS, Mark, MarkStyle};
use crate::render::scene::{ColourScheme, OnTop, Rgb};
use crate::subject::{OnBoard, Subject};
use crate::track::{LISTED_STEPS, Moment, Track, Trap, WrittenValues};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// On a trap, so many of the last steps are lit.
pub const LIT_STEPS: u64 = 10;
/// An inset with more squares across than this has no numbers.
const MOST_NUMBERED_SQUARES: u64 = 41;

#[derive(Clone)]
pub struct Style {
    /// With the window that the focus gives.
    pub settings: PictureSettings,
    pub theme: Theme,
    pub on_top: OnTop,
    /// Whether it is a close-up of a trap, which lights the last steps.
    pub is_on_a_trap: bool,
    /// For each of the user's own marks.
    pub own_marks: Vec<MarkStyle>,
    pub insets: Vec<Style>,
}

/// A mark that is in the picture.
pub struct ShownMark {
    pub mark: &'static Mark,
    pub figures: Vec<Figure>,
}

impl Style {
    pub fn new(settings: &PictureSettings, subject: &Subject) -> Result<Self> {
        let Some(OnBoard { track, .. }) = subject.on_board() else {
            return Ok(Self::in_window(settings.clone(), None));
        };
        let mut focused = settings.clone();
        if settings.suits_the_values
            && let Some(values) = subject.run().and_then(|run| run.values.as_ref())
        {
            focused.colour_scale = scale_for(values);
        }
        if let Some(focus) = settings.focus {
            let window = window(focus, track).map_err(|error| error.in_key("focus"))?;
            focused.window = Some(track.tally.board.numbering.clip(window));
        }
        let insets = settings.insets.iter().map(|&close_up| Self::of_an_inset(&focused, close_up, track));
        let insets = insets.collect::<Result<_>>()?;
        Ok(Self { insets, ..Self::in_window(focused, Some(&track.ending)) })
    }

    /// It passes over a focus and insets.
    pub fn in_window(settings: PictureSettings, ending: Option<&Moment>) -> Self {
        // Late steps that are long would bury the rest.
        let would_bury =
            |ending: &Moment| settings.layers.path && ending.has_long_steps() && ending.steps < LISTED_STEPS;
        let usual_order = if ending.is_some_and(would_bury) { OnTop::Early } else { OnTop::Late };
        let is_on_the_end = settings.focus.is_some_and(|focus| focus.place == Place::End);
        let theme = Theme::new(&settings);
        Self {
            theme,
            own_marks: colours::of_own_marks(&settings, theme),
            on_top: settings.on_top.unwrap_or(usual_order),
            is_on_a_trap: is_on_the_end && ending.is_some_and(Moment::is_trapped),
            insets: Vec::new(),
            settings,
        }
    }

    fn of_an_inset(whole: &PictureSettings, close_up: CloseUp, track: &Track) -> Result<Self> {
        let window = window(close_up, track).map_err(|error| error.in_key("inset"))?;
        let settings = PictureSettings {
            focus: Some(close_up),
            window: Some(window),
            numbers: window.longer_side() <= MOST_NUMBERED_SQUARES,
            line_width: None,
            insets: Vec::new(),
            ..whole.clone()
        };
        Ok(Self::in_window(settings, Some(&track.ending)))
    }

    /// The same, of the whole walk.
    pub fn unframed(&self) -> Self {
        let settings = PictureSettings { window: None, focus: None, ..self.settings.clone() };
        Self { settings, is_on_a_trap: false, ..self.clone() }
    }

    /// Whether it or any inset does.
    pub fn shows_a_trap(&self) -> bool {
        self.is_on_a_trap || self.insets.iter().any(|inset| inset.is_on_a_trap)
    }

    pub fn has_dim_steps(&self) -> bool {
        self.settings.spotlight.is_some() || self.shows_a_trap()
    }

    /// On the keys that change nothing.
    pub fn warnings(&self) -> Vec<Message> {
        let mut warnings = Vec::new();
        if self.settings.is_dim_stated && !self.has_dim_steps() {
            warnings.push(Message::warning("⟨dim⟩ has no effect without ⟨spotlight⟩."));
        }
        if self.settings.line_width.is_some() && !self.settings.layers.path {
            warnings.push(Message::warning("⟨line-width⟩ has no effect, since no path is drawn."));
        }
        warnings
    }

    pub fn wanted_marks<'a>(&'a self, moment: &'a Moment) -> impl Iterator<Item = &'static Mark> + 'a {
        let settings = &self.settings;
        let is_default = move |mark: &Mark| {
            let suits_the_rule = settings.marks_unvisited || mark.name != "unvisited";
            let shows_the_trap = |mark: &Mark| {
                mark.name == "blockers" || (mark.name == "failing" && moment.trap().is_some_and(Trap::shows_failing))
            };
            let is_usual = (mark.is_default)(moment) || (self.is_on_a_trap && shows_the_trap(mark));
            let is_lost_on_the_path = matches!(&settings.colours, Some(Colours::Stops(stops)) if *stops == [self.theme.mark(mark, false).colour]);
            is_usual && suits_the_rule && (!mark.is_a_step() || (settings.layers.path && !is_lost_on_the_path))
        };
        let is_chosen = move |mark: &&'static Mark| {
            settings.marks.as_ref().map_or_else(|| is_default(mark), |marks| marks.contains(mark))
        };
        MARKS.iter().filter(move |mark| is_chosen(mark) || self.look_of(mark).is_some())
    }

    /// The one that the user has given a built-in mark.
    pub fn look_of(&self, mark: &Mark) -> Option<&MarkLook> {
        self.settings.restyled_marks.iter().find(|(restyled, _)| *restyled == mark).map(|(_, look)| look)
    }

    pub fn of_mark(&self, mark: &Mark, is_trapped: bool) -> MarkStyle {
        let usual = self.theme.mark(mark, is_trapped);
        let Some(look) = self.look_of(mark) else { return usual };
        let (colour, colour_name) = look.colour.clone().unwrap_or((usual.colour, usual.colour_name));
        MarkStyle { colour, colour_name, shape: look.shape.unwrap_or(usual.shape) }
    }

    /// What a caption calls one of a built-in mark's figures, or several.
    pub fn noun_for(&self, mark: &Mark, moment: &Moment, is_trapped: bool, are_several: bool) -> String {
        let style = self.of_mark(mark, is_trapped);
        if mark.is_a_step() {
            format!("{} line", style.colour_name)
        } else if self.takes_the_walkers_colours(mark, moment) {
            format!("{} with a {} rim", style.shape.noun(), plain_name(self.theme.ink))
        } else {
            style.words(are_several)
        }
    }

    /// Whether each of its figures has the colour of a walker's last step.
    pub fn takes_the_walkers_colours(&self, mark: &Mark, moment: &Moment) -> bool {
        mark.is_head && !moment.members.is_empty() && self.look_of(mark).is_none_or(|look| look.colour.is_none())
    }

    pub fn is_in_window(&self, square: Point) -> bool {
        self.settings.window.is_none_or(|window| window.contains(square))
    }

    /// Those that the user's marks name, and which the picture must therefore hold.
    pub fn named_squares(&self) -> impl Iterator<Item = Point> {
        self.settings.own_marks.iter().flat_map(|mark| &mark.named).flatten().copied()
    }

    /// With the colours of its marks.
    pub fn scheme(&self, levels: Arc<[Rgb]>) -> ColourScheme {
        let restyled = self.settings.restyled_marks.iter().map(|(mark, _)| self.of_mark(mark, true).colour);
        self.theme.scheme(levels, self.own_marks.iter().map(|style| style.colour).chain(restyled).collect())
    }

    pub fn shown_marks(&self, moment: &Moment) -> Vec<ShownMark> {
        let counted =
            self.wanted_marks(moment).map(|mark| ShownMark { mark, figures: self.figures_in_window(mark, moment) });
        counted.filter(|shown| !shown.figures.is_empty()).collect()
    }

    pub fn figures_in_window(&self, mark: &Mark, moment: &Moment) -> Vec<Figure> {
        let mut figures = (mark.figures)(moment);
        if let Some(window) = self.settings.window {
            figures.retain(|figure| window.is_crossed_by(figure.ends()[0], figure.ends()[1]));
        }
        figures
    }

    /// The path so far, and the marks, which need not lie on it.
    pub fn extent_with_marks(&self, moment: &Moment) -> Extent {
        let marked = self.wanted_marks(moment).flat_map(|mark| (mark.figures)(moment)).flat_map(Figure::ends);
        let projection = self.settings.projection;
        let squares = marked.chain(self.named_squares());
        squares.fold(moment.hull.extent(projection), |extent, square| extent.including(square, projection))
    }
}

/// A few values get a colour each. If a few large ones would leave the rest one colour, they go by rank.
fn scale_for(values: &WrittenValues) -> ColourScale {
    const FEW_VALUES: u64 = 12;
    const EVEN_SPREAD: RangeInclusive<f64> = 0.3..=0.7;
    if values.distinct_count <= FEW_VALUES {
        ColourScale::Distinct
    } else if EVEN_SPREAD.contains(&values.place_of_the_mean()) {
        ColourScale::Linear
    } else {
        ColourScale::Rank
    }
}

fn window(CloseUp { place, reach }: CloseUp, Track { tally, ending, .. }: &Track) -> Result<Bounds> {
    let squares = match place {
        Place::Start => Some(Bounds::at(tally.start)),
        Place::End => Some(Bounds::at(ending.end_square())),
        Place::Square(square) => Some(Bounds::at(square)),
        Place::Unvisited => ending.unvisited.map(Bounds::at),
        Place::Longest => {
            tally.records.and_then(|records| records.longest).map(|record| Bounds::at(record.from).including(record.to))
        }
    };
    let missing = if place == Place::Longest { "longest step" } else { "smallest unvisited square" };
    squares.map(|squares| squares.widened(reach)).ok_or_else(|| Error::input(format!("this picture has no {missing}")))
}
