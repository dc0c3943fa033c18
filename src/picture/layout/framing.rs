//! Chooses the size of the canvas and the scale.

use super::medium::{CROWDED_SIDE, LONG_SIDE, Medium};
use super::{Extras, Layout};
use crate::base::error::Result;
use crate::board::{Bounds, Extent, Point};
use crate::picture::marks::Figure;
use crate::picture::measures::Measures;
use crate::picture::pens::{Pens, SHORT_SIDE, SOLID_SCALE};
use crate::picture::style::Style;
use crate::picture::text::key;
use crate::picture::text::labels::easy_scale;
use crate::recipe::{PictureSettings, Size};
use crate::render::scene::{PixelRect, SUBPIXELS, SubpixelPoint, View};
use crate::subject::OnBoard;

/// The least scale, in pixels per square, at which neighbouring lines stand clear of each other. A still aims for at
/// least this by default.
const CLEAR_SCALE: f64 = 4.0;
/// A finite board with at most this many squares across is shown whole, unless the picture has a window.
const SMALL_BOARD: u64 = 100;
/// The room that is added around a marked square, as a fraction of the drawing's longer side.
const ROOM_FOR_A_RING: f64 = 0.012;
const FILM_SIDE: f64 = 1000.0;
/// The least ratio of the canvas's shorter side to its longer side in a film of the default size whose camera moves, so
/// that a close-up has room.
const LEAST_ASPECT: f64 = 0.9;

/// The least margin around an uncropped drawing, as a fraction of the longer side, so that a mark on the edge fits.
const MARGIN: f64 = 0.02;
const LEAST_MARGIN: f64 = 2.0;

/// The scale of an uncropped picture is rounded down to an integer, which is crisper, if that keeps at least this
/// fraction of it.
const WHOLE_SCALE_WORTH: f64 = 0.85;
const WHOLE_SCALE_WORTH_IN_A_WINDOW: f64 = 0.97;

/// The size of a canvas in pixels, with the view of the board and the layout around it.
#[derive(Clone, Copy)]
pub struct Frame {
    pub width: u32,
    pub height: u32,
    pub view: View,
    pub layout: Layout,
}

/// Returns the part of the board that the still must show.
pub fn extent(OnBoard { track, square_count, .. }: &OnBoard, style: &Style) -> Extent {
    let projection = style.settings.projection;
    if let Some(window) = style.settings.window {
        return Extent::from_bounds(window, projection);
    }
    let mut extent = style.extent_with_marks(&track.ending);
    if style.settings.leaves_the_view_open() {
        // A dot on the rim of a large walk needs room for the ring that helps to find it.
        let room = (extent.longer_side() * ROOM_FOR_A_RING) as i32;
        for figure in style.shown_marks(&track.ending).into_iter().flat_map(|shown| shown.figures) {
            if let Figure::Dot(square) = figure {
                extent = extent.including_all_of(Bounds::at(square).widened(room), projection);
            }
        }
    }
    let numbering = track.tally.board.numbering;
    let Some(squares) = *square_count else {
        // The edges of a small board are a part of the picture.
        let all = numbering.all_squares().filter(|all| all.longer_side() <= SMALL_BOARD);
        return all.map_or(extent, |all| Extent::from_bounds(all, projection));
    };
    // A board's squares count even where they are left out. Its last two shells hold the furthest.
    let last_shell = numbering.shell(numbering.point(squares as i64 - 1));
    let outermost =
        (numbering.shell_start((last_shell - 1).max(0))..squares as i64).map(|index| numbering.point(index));
    let squares = outermost.chain(style.named_squares());
    squares.fold(Extent::at(Point::ORIGIN, projection), |extent, square| extent.including(square, projection))
}

/// Chooses the canvas and the view. They hold the squares `also` too, if those are given.
pub fn frame(pens: Pens, size: Size, medium: Medium, also: Option<Bounds>) -> Result<Frame> {
    let Pens { style, measures, .. } = pens;
    let ending = &measures.track.ending;
    let mut extras = Extras::new(style, key::entry_count(style, Some(ending), medium.is_moving));
    extras.has_colour_bar &= !key::has_swatches(&style.settings, ending);
    let mut extent = extent(measures.on_board, style);
    if let Some(squares) = also {
        extent = extent.including_all_of(squares, style.settings.projection);
    }
    let fitter = Fitter { pens, settings: &style.settings, extent, extras };
    let fit = match size {
        Size::Scale(scale) => fitter.at_scale(scale),
        Size::Longer(side) => fitter.with_longer_side(side.into()),
        Size::Exact(width, height) => fitter.exactly(width.into(), height.into()),
        Size::Auto if medium.camera_moves => fitter.for_moving_camera(FILM_SIDE.min(medium.default_side.into())),
        Size::Auto if medium.is_moving => fitter.for_film(),
        Size::Auto => fitter.for_still(medium.default_side.into()),
    };
    medium.check_side(fit.width.max(fit.height))?;
    let multiple = if medium.needs_even_sides { 2 } else { 1 };
    let [width, height] = [fit.width, fit.height].map(|side| (side as u32).max(1).next_multiple_of(multiple));
    let Fit { scale, layout, .. } = fit;
    layout.check_room(width, height)?;
    Ok(Frame { width, height, view: fitter.view(scale, layout.board(PixelRect::sized(width, height))), layout })
}

#[derive(Clone, Copy)]
struct Fit {
    scale: f64,
    width: f64,
    height: f64,
    layout: Layout,
}

struct Fitter<'a> {
    pens: Pens<'a>,
    settings: &'a PictureSettings,
    extent: Extent,
    extras: Extras,
}

impl Fitter<'_> {
    fn is_cropped(&self) -> bool {
        self.settings.window.is_some()
    }

    fn margin(&self, scale: f64, side: f64) -> f64 {
        if self.pens.style.period.is_some() {
            return (side * MARGIN).ceil();
        }
        if self.is_cropped() {
            return 0.0;
        }
        let half_line = self.settings.line_width.map_or(0.0, |width| (width / 2.0).min(side / 4.0));
        (scale / 2.0).max(side * MARGIN * self.pens.style.boldness).max(LEAST_MARGIN).max(half_line).ceil()
    }

    fn fits(&self, scale: f64, side: f64) -> bool {
        let pixels = self.extent.longer_side() * scale;
        pixels + 2.0 * self.margin(scale, pixels) <= side
    }

    fn still_scale(&self) -> f64 {
        let zoom = self.pens.measures.zoom();
        let squares_to_a_pixel = (self.extent.longer_side() as u64).div_ceil(CROWDED_SIDE).next_power_of_two();
        let crowded = 1.0 / squares_to_a_pixel.max(1 << zoom.max(1)) as f64;
        if zoom == 0 { self.uncrowded_scale().unwrap_or(crowded) } else { crowded }
    }

    /// Returns the default scale of a still in pixels per square, or `None` if the picture would be too large even at 2
    /// pixels per square, or at 1 if it has only cells. A walk of long steps may get a smaller scale in place of
    /// `None`.
    fn uncrowded_scale(&self) -> Option<f64> {
        let settings = self.settings;
        let Measures { reader, track, .. } = self.pens.measures;
        let span = self.extent.longer_side();
        let for_a_short_walk = (SHORT_SIDE / (span + if self.is_cropped() { 0.0 } else { 1.0 })).floor();
        let for_numbers = easy_scale(reader, settings).filter(|&scale| self.fits(scale, LONG_SIDE));
        let wanted = for_a_short_walk.max(for_numbers.unwrap_or(0.0)).max(self.pens.scale_for_weaving(span));

        // Long steps lie too thickly for any scale to part them.
        let has_long_steps = settings.layers.path && track.ending.has_long_steps() && !self.is_cropped();
        if has_long_steps && for_a_short_walk < CLEAR_SCALE && for_numbers.is_none() {
            return Some(if wanted >= SOLID_SCALE { wanted } else { SHORT_SIDE / span });
        }
        // Cells need no gaps.
        if settings.layers.is_just_cells() && self.fits(1.0, LONG_SIDE) {
            return Some(wanted.max(if self.fits(SOLID_SCALE, CROWDED_SIDE as f64) { SOLID_SCALE } else { 1.0 }));
        }
        if self.fits(CLEAR_SCALE, LONG_SIDE) {
            return Some(wanted.max(CLEAR_SCALE));
        }
        self.fits(SOLID_SCALE, LONG_SIDE).then_some(SOLID_SCALE)
    }

    fn for_still(&self, default_side: f64) -> Fit {
        let fit = self.at_scale(self.still_scale());
        let needs_its_scale = self.settings.annotates_squares();
        if fit.width.max(fit.height) <= default_side || needs_its_scale {
            fit
        } else {
            self.with_longer_side(default_side)
        }
    }

    fn at_scale(&self, scale: f64) -> Fit {
        let margin = self.margin(scale, self.extent.longer_side() * scale);
        let [width, height] =
            [self.extent.width(), self.extent.height()].map(|span| (span * scale).ceil() + 2.0 * margin);
        let layout = self.extras.around(width, height);
        let width = (width + layout.right()).max(layout.least_width());
        let height = layout.top() + height.max(layout.least_height()) + layout.bottom();
        Fit { scale, width, height, layout }
    }

    /// Fits the drawing to a canvas of this size in pixels, at the largest scale that leaves room for the margins, the
    /// heading, the insets and the legend.
    fn filling(&self, width: f64, height: f64, legend_is_beside: bool) -> Fit {
        let layout = self.extras.within(width, height, legend_is_beside);
        let board_width = (width - layout.right()).max(1.0);
        let board_height = (height - layout.top() - layout.bottom()).max(1.0);
        let margin = self.margin(0.0, width.max(height));
        let scale_for = |room: f64, span: f64| {
            if self.is_cropped() {
                return (room - 2.0 * margin) / span;
            }
            (room / (span + 1.0)).min((room - 2.0 * margin).max(room / 2.0) / span)
        };
        let scale = scale_for(board_width, self.extent.width()).min(scale_for(board_height, self.extent.height()));
        Fit { scale, width, height, layout }
    }

    /// Fits the drawing to a canvas of exactly this size in pixels. The legend goes under or beside the board,
    /// whichever leaves the board and the insets larger.
    fn exactly(&self, width: f64, height: f64) -> Fit {
        let [under, beside] = [false, true].map(|is_beside| {
            let fit = self.filling(width, height, is_beside);
            let board_width = (self.extent.width() + 1.0) * fit.scale + 2.0 * self.margin(0.0, width.max(height));
            let spare_width = (width - fit.layout.right() - board_width).max(0.0);
            Fit { layout: fit.layout.with_wider_insets(spare_width, height), ..fit }
        });
        let merit = |fit: &Fit| fit.scale * fit.layout.inset_side().unwrap_or(1.0);
        let is_better_beside = merit(&beside) > merit(&under) && beside.layout.misfit(width, height).is_none();
        self.on_whole_pixels(if is_better_beside { beside } else { under })
    }

    fn on_whole_pixels(&self, fit: Fit) -> Fit {
        let worth = if self.is_cropped() { WHOLE_SCALE_WORTH_IN_A_WINDOW } else { WHOLE_SCALE_WORTH };
        if fit.scale.floor() >= worth * fit.scale { Fit { scale: fit.scale.floor(), ..fit } } else { fit }
    }

    /// Fits the drawing to a canvas whose longer side is `side` pixels. The shorter side gets the same margins as the
    /// longer.
    fn with_longer_side(&self, side: f64) -> Fit {
        let fit = self.on_whole_pixels(self.filling(side, side, false));
        let layout = fit.layout;
        let strips = layout.top() + layout.bottom();
        let content_width = self.extent.width() * fit.scale + layout.right();
        let content_height = self.extent.height() * fit.scale + strips;
        let margins = side - content_width.max(content_height);
        let padded = |content: f64, least: f64| (content + margins).round().max(least).min(side);
        Fit {
            width: padded(content_width, layout.least_width()),
            height: padded(content_height, strips + layout.least_height()),
            ..fit
        }
    }

    fn for_film(&self) -> Fit {
        let whole_scales = SOLID_SCALE as u32..=self.filling(FILM_SIDE, FILM_SIDE, false).scale as u32;
        let mut fits = whole_scales.rev().map(|scale| self.at_scale(scale.into()));
        fits.find(|fit| fit.width.max(fit.height) <= FILM_SIDE).unwrap_or_else(|| self.with_longer_side(FILM_SIDE))
    }

    fn for_moving_camera(&self, side: f64) -> Fit {
        let Fit { width, height, .. } = self.with_longer_side(side);
        let least = (LEAST_ASPECT * side).ceil();
        self.exactly(width.max(least), height.max(least))
    }

    /// Returns the view that centres the drawing in `area`. The origin's position within its pixel depends only on the
    /// scale and the line width, so that crops agree.
    fn view(&self, scale: f64, area: PixelRect) -> View {
        let width = if self.settings.layers.cells { scale } else { self.pens.line_width(scale, true) };
        let has_odd_lines = width.round() % 2.0 == 1.0;
        let phase = if scale < SOLID_SCALE { scale / 2.0 } else { 0.5 * f64::from(has_odd_lines) };
        let snap = |wanted: f64, phase: f64| {
            (wanted - phase + 0.499).floor() as i64 * SUBPIXELS + (phase * SUBPIXELS as f64) as i64
        };
        let (centre_x, centre_y) = self.extent.centre();
        let wanted = area.centre().moved(-centre_x * scale, centre_y * scale);
        View {
            scale,
            origin: SubpixelPoint { x: snap(wanted.x, phase), y: snap(wanted.y, -phase) },
            projection: self.settings.projection,
            area: if self.is_cropped() { self.part_in_window(area, scale) } else { area },
            is_steady: true,
        }
    }

    fn part_in_window(&self, area: PixelRect, scale: f64) -> PixelRect {
        let inset = |side: usize, span: f64| ((side as f64 - span * scale) / 2.0).max(0.0) as i64;
        let x = inset(area.width(), self.extent.width());
        let y = inset(area.height(), self.extent.height());
        PixelRect { left: area.left + x, top: area.top + y, right: area.right - x, bottom: area.bottom - y }
    }
}
