//! Close-ups: the window of `focus`, and the panels of `inset`.

use super::layout::Layout;
use super::theme::Theme;
use crate::base::error::{Error, Result};
use crate::board::{Bounds, Extent};
use crate::recipe::{CloseUp, PictureSettings, Place};
use crate::render::scene::{PixelPoint, PixelRect, Shape, View};
use crate::track::{Moment, Track};

/// On a trap, so many of the last steps are lit.
pub const LIT_STEPS: u64 = 10;

/// An inset with more squares across than this has no numbers.
const MOST_NUMBERED_SQUARES: u64 = 41;

pub struct Inset {
    pub window: Bounds,
    pub settings: PictureSettings,
}

/// With the window that the focus gives.
pub fn focused(settings: &PictureSettings, track: &Track) -> Result<PictureSettings> {
    let window = settings.focus.map(|focus| window(focus, track).map_err(|error| error.in_key("focus"))).transpose()?;
    let window = window.map(|window| track.tally.board.numbering.clip(window));
    Ok(PictureSettings { window: window.or(settings.window), ..settings.clone() })
}

pub fn insets(settings: &PictureSettings, track: &Track) -> Result<Vec<Inset>> {
    let inset = |&close_up: &CloseUp| {
        let window = window(close_up, track).map_err(|error| error.in_key("inset"))?;
        let is_small = window.longer_side() <= MOST_NUMBERED_SQUARES;
        let settings = PictureSettings {
            focus: Some(close_up),
            window: Some(window),
            numbers: is_small,
            line_width: None,
            insets: Vec::new(),
            ..settings.clone()
        };
        Ok(Inset { window, settings })
    };
    settings.insets.iter().map(inset).collect()
}

/// Whether the focus or any inset does.
pub fn shows_a_trap(settings: &PictureSettings, ending: &Moment) -> bool {
    settings.focus.iter().chain(&settings.insets).any(|&close_up| is_on_a_trap(Some(close_up), ending))
}

pub fn is_on_a_trap(close_up: Option<CloseUp>, ending: &Moment) -> bool {
    ending.is_trapped() && close_up.is_some_and(|close_up| close_up.place == Place::End)
}

fn window(CloseUp { place, reach }: CloseUp, Track { tally, ending, .. }: &Track) -> Result<Bounds> {
    let squares = match place {
        Place::Start => Some(Bounds::at(tally.start)),
        Place::End => Some(Bounds::at(ending.end_square())),
        Place::Square(square) => Some(Bounds::at(square)),
        Place::Unvisited => ending.unvisited.map(Bounds::at),
        Place::Longest => tally.longest.map(|record| Bounds::at(record.from).including(record.to)),
    };
    let missing = if place == Place::Longest { "longest step" } else { "smallest unvisited square" };
    squares.map(|squares| squares.widened(reach)).ok_or_else(|| Error::input(format!("this picture has no {missing}")))
}

/// The view that fills a panel with a window.
pub fn view_in(panel: PixelRect, window: Bounds, whole: &View) -> View {
    let extent = Extent::of(window, whole.lattice);
    // A sheared window is fitted by its rows, which leaves a rectangle round its middle.
    let span =
        if whole.lattice.is_rectangular() { extent.longer_side() } else { extent.height().max(window.width() as f64) };
    let scale = panel.width() as f64 / span;
    View { area: panel, is_steady: true, ..*whole }.centred_on(extent.centre(), scale)
}

/// The panel's border, a box round its place in the whole, and a line between them.
pub fn tie(inset: &View, whole: &View, layout: Layout, theme: Theme) -> Vec<Shape> {
    let width = (layout.em / 10.0).round().max(1.0);
    let mut shapes = Vec::from(Shape::border(inset.area, width as i64, theme.ink));
    let zoom = whole.scale / inset.scale;
    let centre = whole.origin.in_pixels() + (inset.area.centre() - inset.origin.in_pixels()) * zoom;
    if !PixelRect::around(centre, 1.0).meets(whole.area) {
        return shapes;
    }
    let reach = (inset.area.width() as f64 * zoom / 2.0).clamp(0.5 * layout.em, whole.side().max(layout.em));
    let place = PixelRect::around(centre, reach).intersect(whole.area);
    let from = PixelPoint::new(place.right as f64 + width, place.centre().y);
    let to = PixelPoint::new(inset.area.left as f64 - 2.0 * width, inset.area.centre().y);
    shapes.push(Shape::Line { from, to, width: 2.5 * width, colour: theme.paper });
    shapes.push(Shape::Line { from, to, width, colour: theme.ink });
    shapes.extend(Shape::border(place, 2 * width as i64, theme.paper));
    shapes.extend(Shape::border(place, width as i64, theme.ink));
    shapes
}
