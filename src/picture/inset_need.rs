//! Decides whether a picture needs its default inset, once its scale is known.

use super::default_inset::Enlarged;
use super::marks::sizes::EASILY_SEEN;
use super::pens::{Pens, SCREEN_SIDE};
use crate::board::{Bounds, Point};
use crate::render::scene::explorer::MarkSizes;
use crate::render::scene::{MarkerShape, View};

/// The greatest ratio of the shorter side to the longer side of a narrow picture.
const NARROW: f64 = 0.45;
/// A step or a piece cannot be made out on a screen if it is smaller than this many pixels there.
const LEAST_PLAIN_PIXELS: f64 = 4.0;
/// The pieces of rivals blend into a new colour if this share of them have a rival's piece on the next square.
const MINGLED_SHARE: f64 = 0.25;

/// How much a picture needs its default inset.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    None,
    /// The inset is drawn only if the picture has an empty place for it.
    Helpful,
    /// The picture cannot be read without the inset, so the canvas grows if it has no empty place.
    Essential,
}

/// Returns how much the picture that `pens` draw in `view` needs an inset of what is `enlarged`. Its marks have these `sizes`.
pub fn need(enlarged: Enlarged, pens: Pens, view: &View, sizes: &MarkSizes) -> Need {
    let Pens { style, measures, .. } = pens;
    // A strip beside a narrow picture does not make it any smaller on a screen.
    let is_narrow = view.area.width().min(view.area.height()) as f64 <= NARROW * view.side();
    let helpful = if is_narrow { Need::Essential } else { Need::Helpful };
    if enlarged == Enlarged::Trap {
        if !sizes.is_the_trap_small {
            return Need::None;
        }
        return if sizes.shows_the_trap { helpful } else { Need::Essential };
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
    if !is_a_path || is_the_start_small { helpful } else { Need::None }
}

/// Returns whether many pieces of a placement stand next to a rival's, judging by a sample of the squares.
fn rivals_mingle(Pens { measures, .. }: Pens) -> bool {
    const SAMPLES: i64 = 997;
    let reader = &measures.reader;
    let board = measures.track.tally.board;
    let mut vars = reader.vars_after(reader.last_step);
    let mut walker_on = |square: Point| reader.walker_on(square, &mut vars).unwrap_or(0);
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
