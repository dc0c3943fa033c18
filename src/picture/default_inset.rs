//! Chooses the close-up that a finished picture may get by default: of a small trap, or else of the start.

use super::marks::sizes::EASILY_SEEN;
use super::pens::{Pens, SCREEN_SIDE};
use super::style::Style;
use crate::board::{Bounds, Point};
use crate::expr::OfTheBoard;
use crate::recipe::PictureSettings;
use crate::render::scene::explorer::MarkSizes;
use crate::render::scene::{MarkerShape, View};
use crate::subject::OnBoard;
use crate::track::{Moment, Tally};
use std::ops::RangeInclusive;

/// The most steps of a walk that gets a close-up by default.
const MOST_STEPS: u64 = 500_000;
/// The share of their brightness that the earlier steps keep in the close-up of a trap.
const DIM: f64 = 0.26;
/// The number of squares on each side of the middle one in the close-up of a placement.
const REACH_AMONG_PIECES: i32 = 12;
/// The distance from the middle of the close-up of a walk's start to its edge, as a multiple of its shortest step.
const REACH_IN_STEPS: f64 = 5.0;
/// The limits on that distance, in squares.
const REACHES: RangeInclusive<i32> = 7..=12;
/// A step or a piece cannot be made out on a screen if it is smaller than this many pixels there.
const LEAST_PLAIN_PIXELS: f64 = 4.0;
/// The pieces of rivals blend into a new colour if this share of them have a rival's piece on the next square.
const MINGLED_SHARE: f64 = 0.25;

/// What a default inset shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Enlarged {
    Trap,
    Start,
}

/// How much a picture needs its default inset.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    None,
    /// The inset is drawn only if the picture has an empty place for it.
    Helpful,
    /// The picture cannot be read without the inset, so the canvas grows if it has no empty place.
    Essential,
}

impl Enlarged {
    /// Returns the least and the greatest side of the inset, as fractions of the main view's longer side.
    pub fn sides(self) -> RangeInclusive<f64> {
        match self {
            Self::Trap => 0.16..=0.3,
            Self::Start => 0.2..=0.42,
        }
    }

    /// Returns the factor by which the marks of the inset are enlarged.
    fn boldness(self) -> f64 {
        match self {
            Self::Trap => 3.8,
            Self::Start => 3.2,
        }
    }
}

/// Returns the style of the close-up for a picture that has the settings `whole`. Returns `None` unless the picture is of a
/// plain path or a placement, and the settings leave it open what the picture shows.
pub fn style(whole: &PictureSettings, on_board: &OnBoard) -> Option<Style> {
    let (tally, ending) = (&on_board.track.tally, &on_board.track.ending);
    let is_a_path = whole.layers.is_just_the_path() && ending.steps <= MOST_STEPS;
    let has_pieces = whole.layers.is_just_cells() && on_board.words.reached_square.is_some() && tally.records.is_none();
    if !(is_a_path || has_pieces) || whole.annotates_squares() || !whole.leaves_the_view_open() {
        return None;
    }
    let mut settings = PictureSettings { line_width: None, ..whole.clone() };
    let mut has_spokes = false;
    let enlarged = if let Some(reach) = reach_of_the_trap(ending).filter(|_| ending.members.is_empty()) {
        settings.window = Some(Bounds::at(ending.last).widened(reach + 1));
        settings.dim = if whole.is_stated.dim { whole.dim } else { DIM };
        // Only lines that cross each other are tangled enough to need dimming and spokes.
        has_spokes = reach > 1 || on_board.recrosses;
        Enlarged::Trap
    } else {
        let in_steps =
            ((REACH_IN_STEPS * (tally.shortest as f64).sqrt()) as i32).clamp(*REACHES.start(), *REACHES.end());
        settings.window = Some(around_the_start(tally, if has_pieces { REACH_AMONG_PIECES } else { in_steps }));
        Enlarged::Start
    };
    let style = Style::in_window(settings, Some(ending));
    Some(Style { enlarges: Some(enlarged), is_on_a_trap: has_spokes, boldness: enlarged.boldness(), ..style })
}

/// Returns how far the squares of the trap lie from the walker along either axis, or `None` if there are none.
pub fn reach_of_the_trap(ending: &Moment) -> Option<i32> {
    ending.trap()?.squares().map(|square| (square - ending.last).reach()).max()
}

/// Returns a square window that holds the start, and extends `reach` squares from its own middle. It lies as nearly within
/// the subject's bounds as it can.
fn around_the_start(Tally { start, bounds, .. }: &Tally, reach: i32) -> Bounds {
    let middle = |start: i32, min: i32, max: i32| {
        let (least, most) = (min - 1 + reach, max + 1 - reach);
        if least <= most { start.clamp(least, most) } else { min.midpoint(max) }
    };
    let (x, y) = (middle(start.x, bounds.min.x, bounds.max.x), middle(start.y, bounds.min.y, bounds.max.y));
    Bounds::at(Point::new(x, y)).widened(reach)
}

/// Returns how much the picture that `pens` draw in `view` needs an inset of what is `enlarged`. Its marks have these `sizes`.
pub fn need(enlarged: Enlarged, pens: Pens, view: &View, sizes: &MarkSizes) -> Need {
    let Pens { style, measures, .. } = pens;
    if enlarged == Enlarged::Trap {
        return match (sizes.is_the_trap_small, sizes.shows_the_trap) {
            (false, _) => Need::None,
            (true, true) => Need::Helpful,
            (true, false) => Need::Essential,
        };
    }
    let is_a_path = style.settings.layers.path;
    let square_on_a_screen = view.scale * SCREEN_SIDE / view.side();
    let length = if measures.is_a_thread { measures.track.ending.stride } else { 1.0 };
    if length * square_on_a_screen >= LEAST_PLAIN_PIXELS || measures.zoom() > 0 {
        return Need::None;
    }
    let is_unreadable = if is_a_path {
        measures.is_a_thread || (style.settings.colours_walkers() && !measures.is_sparse())
    } else {
        pens.cells(view).width > view.scale.max(1.0) || (style.settings.colours_walkers() && rivals_mingle(pens))
    };
    if is_unreadable {
        return Need::Essential;
    }
    let is_the_start_small = sizes.marker_for_few(MarkerShape::DOT).radius < EASILY_SEEN * sizes.findable;
    if !is_a_path || is_the_start_small { Need::Helpful } else { Need::None }
}

/// Returns whether many pieces of a placement stand next to a rival's, judging by a sample of the squares.
fn rivals_mingle(Pens { measures, .. }: Pens) -> bool {
    const SAMPLES: i64 = 997;
    let reader = &measures.reader;
    let board = measures.track.tally.board;
    let walker = OfTheBoard::Walker.for_this_square();
    let mut vars = reader.vars_after(reader.last_step);
    let mut walker_on = |square: Point| reader.value(&walker, square, &mut vars).unwrap_or(0);
    let last_index = measures.track.tally.largest - board.first;
    let (mut pieces, mut mingled) = (0, 0);
    for sample in 0..SAMPLES {
        let square = board.numbering.point(last_index / SAMPLES * sample + sample % 7);
        let own = walker_on(square);
        if own != 0 {
            pieces += 1;
            mingled +=
                i32::from(Bounds::at(square).widened(1).points().any(|next| ![0, own].contains(&walker_on(next))));
        }
    }
    f64::from(mingled) > MINGLED_SHARE * f64::from(pieces)
}
