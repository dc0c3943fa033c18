//! The settings of a picture, with the choices made that depend on the walk.

use super::colour::theme::Theme;
use super::default_inset::Enlarged;
use super::marks::colours::styles_of_own_marks;
use super::marks::{MarkStyle, outline_for};
use super::opening::Opening;
use super::period::Period;
use super::{default_inset, long_steps};
use crate::base::error::{Error, Result};
use crate::base::message::Message;
use crate::board::{Bounds, Point};
use crate::recipe::{BuiltInMark, CloseUp, Colours, PictureSettings, Place};
use crate::render::scene::{ColourScheme, OnTop, Rgb};
use crate::subject::{OnBoard, Subject};
use crate::track::{LISTED_STEPS, Moment, Track};
use std::sync::Arc;

/// The number of final steps that stay bright in a close-up of a trapped walker, while the rest are dimmed.
pub const LIT_STEPS: u64 = 10;
/// The number of steps for each square of a walk's bounding box above which late steps are taken to hide early ones.
/// This is one reason for a picture to draw the early steps on top by default.
const STEPS_THAT_BURY: u64 = 2;
/// The colour of one walker's pieces in a picture that is cropped to their period.
const PIECES_IN_A_PERIOD: Rgb = [0, 110, 220];
/// The most squares across a walk whose dots are large enough to pass for marks.
const MOST_SQUARES_WITH_LARGE_DOTS: u64 = 24;
/// An inset with more squares across than this has no numbers.
const MOST_NUMBERED_SQUARES: u64 = 41;

/// The settings of a picture, together with the choices that depend on the walk, such as its window and its insets.
#[derive(Clone)]
pub struct Style {
    /// The picture's settings, in which `window` has been computed from the focus, the opening or the period
    /// if there is one.
    pub settings: PictureSettings,
    pub theme: Theme,
    pub on_top: OnTop,
    /// Whether the picture is focused on the end of a walk that is trapped. All but the last steps are then dimmed,
    /// unless a spotlight chooses others.
    pub is_on_a_trap: bool,
    /// The first part of a walk that runs off in a straight line, if the picture is cropped to it because the whole
    /// walk would be a hairline.
    pub opening: Option<Opening>,
    /// The period of the cells' pattern, if the picture is cropped to a few repeats of it.
    pub period: Option<Period>,
    /// Whether the walk's long steps would lie on top of each other, and are therefore drawn as arcs between dots.
    pub has_arcs: bool,
    /// Whether the dots that come with the arcs are large enough to pass for marks.
    pub has_large_dots: bool,
    /// Whether the lines may have dark edges. That is so only in a plain still of the default size.
    pub may_be_woven: bool,
    /// Whether the canvas may grow to make room for the `default_inset`. That is so only in a still.
    pub may_grow: bool,
    /// What the view shows, if this is the style of a `default_inset`.
    pub enlarges: Option<Enlarged>,
    /// The factor by which marks are enlarged because this view takes only a part of the screen. It is 1 for a whole picture.
    pub boldness: f64,
    /// The colour and the shape of each of the user's own marks.
    pub own_marks: Vec<MarkStyle>,
    pub insets: Vec<Style>,
    /// The close-up of the trap or of the start that the finished picture gets if it needs one.
    pub default_inset: Option<Box<Style>>,
}

impl Style {
    pub fn new(settings: &PictureSettings, subject: &Subject) -> Result<Self> {
        let Some(on_board @ OnBoard { track, .. }) = subject.on_board() else {
            return Ok(Self::in_window(settings.clone(), None));
        };
        let mut focused = settings.clone();
        if let Some(focus) = settings.focus {
            let window = window(focus, track).map_err(|error| error.in_key("focus"))?;
            focused.window = Some(track.tally.board.numbering.clip(window));
        }
        let has_arcs = long_steps::need_arcs(settings, on_board);
        focused.layers.dots |= has_arcs || long_steps::need_dots(settings, on_board);
        let period = Period::find(settings, subject);
        if period.is_some() {
            focused.window = Some(Period::window(track.tally.board.numbering));
            focused.numbers = true;
            focused.marks = Some(vec![BuiltInMark::Start]);
            // The few pieces that are shown would all have the first colour of a gradient.
            if settings.colour_by.is_none() && settings.colours.is_none() {
                focused.colours = Some(Colours::Stops(vec![PIECES_IN_A_PERIOD]));
            }
            focused.legend &= settings.is_stated.legend || settings.legend_title.is_some();
        }
        let opening = Opening::find(settings, track);
        if let Some(opening) = opening {
            focused.window = Some(opening.window);
            focused.numbers |= opening.has_room_for_numbers();
            // A step that is repeated for ever is no record.
            focused.marks_longest &= track.ending.longest.is_some_and(|longest| longest.step <= opening.drift.lead_in);
        }
        let insets = settings.insets.iter().map(|&close_up| Self::for_inset(&focused, close_up, track));
        let insets = insets.collect::<Result<_>>()?;
        let has_large_dots = has_arcs && track.tally.bounds.longer_side() <= MOST_SQUARES_WITH_LARGE_DOTS;
        let mut style =
            Self { insets, opening, period, has_arcs, has_large_dots, ..Self::in_window(focused, Some(&track.ending)) };
        let buries_the_opening =
            opening.is_some_and(|opening| opening.drift.lead_in > STEPS_THAT_BURY * opening.lead_in_area);
        if buries_the_opening || roams_over_its_lines(settings, on_board) {
            style.on_top = settings.on_top.unwrap_or(OnTop::Early);
        }
        if let Some((enlarged, close_up)) = default_inset::choose(&style.settings, on_board) {
            style.default_inset = Some(Box::new(Self {
                enlarges: Some(enlarged),
                is_on_a_trap: enlarged == Enlarged::Trap && default_inset::has_spokes(on_board),
                boldness: enlarged.boldness(),
                ..Self::in_window(close_up, Some(&track.ending))
            }));
        }
        Ok(style)
    }

    /// Creates a style that uses the window in `settings` as it is, without computing one from the focus, and has no
    /// insets. `ending` is the walk's final state, if there is a walk.
    pub fn in_window(settings: PictureSettings, ending: Option<&Moment>) -> Self {
        // Late steps would bury the rest if they are long, or if they cover the same ground again and again.
        let would_bury = |ending: &Moment| {
            let repeats = settings.colour_by.is_none() && ending.covers_its_ground_again();
            let hides_something = ending.has_long_steps() || repeats;
            settings.layers.path && hides_something && ending.steps < LISTED_STEPS
        };
        let default_order = if ending.is_some_and(would_bury) { OnTop::Early } else { OnTop::Late };
        let is_on_the_end = settings.focus.is_some_and(|focus| focus.place == Place::End);
        let theme = Theme::new(&settings);
        Self {
            theme,
            own_marks: styles_of_own_marks(&settings, theme.paper),
            on_top: settings.on_top.unwrap_or(default_order),
            is_on_a_trap: is_on_the_end && ending.is_some_and(Moment::is_trapped),
            opening: None,
            period: None,
            has_arcs: false,
            has_large_dots: false,
            may_be_woven: false,
            may_grow: false,
            enlarges: None,
            boldness: 1.0,
            insets: Vec::new(),
            default_inset: None,
            settings,
        }
    }

    fn for_inset(whole: &PictureSettings, close_up: CloseUp, track: &Track) -> Result<Self> {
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

    /// Returns the style without its window or focus, so that it shows the whole walk.
    pub fn unframed(&self) -> Self {
        let settings = PictureSettings { window: None, focus: None, ..self.settings.clone() };
        Self { settings, is_on_a_trap: false, ..self.clone() }
    }

    pub fn shows_just_the_opening(&self) -> bool {
        self.opening.is_some() && self.settings.window.is_some()
    }

    /// Returns whether the picture or any of its insets is a close-up of a trap.
    pub fn shows_a_trap(&self) -> bool {
        self.is_on_a_trap || self.insets.iter().any(|inset| inset.is_on_a_trap)
    }

    /// Returns whether the last steps before the trap at `ending` lie on top, although the early steps do elsewhere.
    pub fn lifts_the_last_steps(&self, ending: &Moment) -> bool {
        let is_a_lone_trap = ending.is_trapped() && ending.members.is_empty();
        is_a_lone_trap && self.on_top == OnTop::Early && self.settings.on_top.is_none() && self.settings.layers.path
    }

    pub fn has_dim_steps(&self) -> bool {
        self.settings.spotlight.is_some() || self.shows_a_trap()
    }

    /// Returns a warning for each of the settings `dim` and `line-width` that is given but has no effect.
    pub fn warnings(&self) -> Vec<Message> {
        let mut warnings = Vec::new();
        if self.settings.is_stated.dim && !self.has_dim_steps() {
            warnings.push(Message::warning("⟨dim⟩ has no effect without ⟨spotlight⟩."));
        }
        if self.settings.line_width.is_some() && !self.settings.layers.path {
            warnings.push(Message::warning("⟨line-width⟩ has no effect, since no path is drawn."));
        }
        warnings
    }

    pub fn is_in_window(&self, square: Point) -> bool {
        self.settings.window.is_none_or(|window| window.contains(square))
    }

    /// Returns a scene's colour scheme: `levels`, which are the colours of its steps or cells, together with the
    /// colours of the theme and of the marks that may be drawn.
    pub fn scheme(&self, levels: Arc<[Rgb]>) -> ColourScheme {
        let restyled = self.settings.restyled_marks.iter().map(|&(mark, _)| self.mark_style(mark, true).colour);
        let may_be_drawn = |mark: &BuiltInMark| match &self.settings.marks {
            Some(marks) => marks.contains(mark),
            None => *mark != BuiltInMark::Change,
        };
        let built_in = BuiltInMark::ALL
            .into_iter()
            .filter(may_be_drawn)
            .map(|mark| mark.default_style(self.settings.style, true).colour);
        let colours = self.own_marks.iter().map(|style| style.colour).chain(restyled).chain(built_in);
        let marks: Vec<[Rgb; 2]> = colours.map(|colour| [colour, outline_for(colour)]).collect();
        self.theme.scheme(levels, &marks)
    }
}

/// Returns whether the picture shows the order of a walk that may return to its squares, and whose lines are long enough to bury
/// its first steps.
fn roams_over_its_lines(settings: &PictureSettings, on_board: &OnBoard) -> bool {
    /// The most squares of the walk's bounding box for each square of its lines' length.
    const MOST_AREA_PER_LENGTH: u64 = 3;
    /// The most steps of a leaper whose knots are taken to bury its first steps, however far it wanders.
    const MOST_STEPS_OF_A_LEAPER: u64 = 20_000;
    let tally = &on_board.track.tally;
    let is_in_order = settings.layers.path && settings.colour_by.is_none() && tally.steps < LISTED_STEPS;
    let is_crowded = tally.bounds.area() <= MOST_AREA_PER_LENGTH * tally.travel;
    let is_a_short_leaper = tally.shortest > 1 && tally.steps <= MOST_STEPS_OF_A_LEAPER;
    is_in_order && on_board.recrosses && (is_crowded || is_a_short_leaper)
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
