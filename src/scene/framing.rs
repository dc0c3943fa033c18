//! Chooses the size of the canvas and the scale.

use super::legend::Legend;
use super::marks::marked_squares;
use super::pen::line_width;
use super::squares::Lettering;
use super::view::{Area, Extent, UNIT, View};
use crate::base::error::{Result, refuse};
use crate::board::{Bounds, Shape};
use crate::recipe::{Look, MAX_SIDE, Size};
use crate::track::{Grain, Keep, Track};

/// A short walk's still is about this many pixels a side.
const SHORT_SIDE: f64 = 1600.0;
/// Four, then two, pixels a square are kept while they fit in this.
pub const LONG_SIDE: f64 = 8192.0;
/// With several squares to a pixel, or numbers to fit in, the side is at most this.
const CROWDED_SIDE: u64 = 4096;
const FILM_SIDE: f64 = 1000.0;

/// The share of the side that is left clear all round, so that a mark on the edge fits.
const MARGIN: f64 = 0.02;
const LEAST_MARGIN: f64 = 2.0;

/// What a picture is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Medium {
    pub name: &'static str,
    pub moving: bool,
    pub even_sides: bool,
    pub max_side: u32,
}

impl Medium {
    pub const PNG: Self = Self { name: "PNG", moving: false, even_sides: false, max_side: MAX_SIDE };

    /// Fails if the size gives too long a side, when the walk is at least `squares` across.
    pub fn check(self, size: Size, window: Option<Bounds>, squares: f64) -> Result<()> {
        self.check_side(match (size, window) {
            (Size::Auto, _) => 0.0,
            (Size::Longer(side), _) => side.into(),
            (Size::Exact(width, height), _) => width.max(height).into(),
            (Size::Scale(scale), Some(window)) => scale * window.width().max(window.height()) as f64,
            (Size::Scale(scale), None) => scale * squares,
        })
    }

    fn check_side(self, side: f64) -> Result<()> {
        if side > self.max_side.into() {
            let (name, limit) = (self.name, self.max_side);
            refuse!(
                "a side of {side:.0} px or more passes the limit of {limit} px for {name}; lower --scale or --size, or crop with --window"
            );
        }
        Ok(())
    }
}

/// What must be kept of a walk in order to draw its still.
pub fn keep_for_still(look: &Look, shape: Shape) -> Keep {
    match (look.window, look.size) {
        // A slanted window's picture shows squares beside it, and a thick line reaches in from outside.
        (Some(window), _) => {
            let slant = if shape == Shape::Hex { window.height() as i32 / 2 } else { 0 };
            Keep::StepsWithin(window.widened(slant + 64))
        }
        (_, Size::Auto) => Keep::Shrinking(Grain::Across(CROWDED_SIDE)),
        (_, Size::Longer(side)) => Keep::Shrinking(Grain::Across(2 * u64::from(side))),
        (_, Size::Exact(width, height)) => Keep::Shrinking(Grain::Across(2 * u64::from(width.max(height)))),
        (_, Size::Scale(scale)) => Keep::Shrinking(Grain::Zoom((1.0 / scale).log2().max(0.0) as u32)),
    }
}

pub struct Framing {
    pub width: u32,
    pub height: u32,
    pub view: View,
    pub legend: Option<Legend>,
}

/// What has to fit.
struct Subject<'a> {
    look: &'a Look,
    span: (f64, f64),
    legend_keys: Option<usize>,
}

pub fn extent(track: &Track, look: &Look) -> Extent {
    let (hex, ending) = (track.rule.board.shape == Shape::Hex, track.ending());
    match look.window {
        Some(window) => Extent::of_window(window, hex),
        None => Extent::of_walk(&ending, marked_squares(look, &ending), hex),
    }
}

pub fn frame(track: &Track, look: &Look, medium: Medium) -> Result<Framing> {
    let extent = extent(track, look);
    let legend_keys = look.legend.then(|| Legend::key_count(look, &track.ending(), medium.moving));
    let subject = Subject { look, span: extent.span(), legend_keys };
    let (scale, (width, height), legend) = match look.size {
        Size::Scale(scale) => subject.at_scale(scale),
        Size::Longer(side) => subject.within(side, side, false),
        Size::Exact(width, height) => subject.within(width, height, true),
        Size::Auto if medium.moving => subject.for_film(),
        Size::Auto => subject.at_scale(subject.still_scale(track)),
    };
    medium.check_side(width.max(height))?;
    let [width, height] =
        [width, height].map(|side| (side as u32).max(1).next_multiple_of(1 + u32::from(medium.even_sides)));
    let strip = legend.map_or(0, Legend::height);
    if legend.is_some_and(|legend| legend.least_width() > width || strip + 16 > height) {
        refuse!("a picture of {width}x{height} px has no room for --legend; raise --size to 320 or more");
    }

    // The origin's place within its pixel depends on the scale alone, so that crops agree.
    let area = Area::sized(width, height - strip);
    let odd_lines = line_width(track, look, scale, true).round() % 2.0 == 1.0;
    let phase = if scale < 2.0 { scale / 2.0 } else { 0.5 * f64::from(odd_lines) };
    let (centre, middle) = (extent.centre(), (area.width() as f64 / 2.0, area.height() as f64 / 2.0));
    let snap = |wanted: f64, phase: f64| (wanted - phase + 0.499).floor() as i64 * UNIT + (phase * UNIT as f64) as i64;
    let origin = (snap(middle.0 - centre.0 * scale, phase), snap(middle.1 + centre.1 * scale, -phase));
    let area = match look.window {
        Some(_) => {
            let inset = |side: usize, span: f64| ((side as f64 - span * scale) / 2.0).max(0.0) as i64;
            let (x, y) = (inset(area.width(), subject.span.0), inset(area.height(), subject.span.1));
            Area { left: x, top: y, right: area.right - x, bottom: area.bottom - y }
        }
        None => area,
    };
    let view = View { scale, origin, hex: track.rule.board.shape == Shape::Hex, area, steady: true };
    Ok(Framing { width, height, view, legend })
}

type Layout = (f64, (f64, f64), Option<Legend>);

impl Subject<'_> {
    fn longer_span(&self) -> f64 {
        self.span.0.max(self.span.1)
    }

    fn margin(&self, scale: f64, side: f64) -> f64 {
        if self.look.window.is_some() {
            return 0.0;
        }
        let line = self.look.line_width.map_or(0.0, |width| (width / 2.0).min(side / 4.0));
        (scale / 2.0).max(side * MARGIN).max(LEAST_MARGIN).max(line).ceil()
    }

    fn still_scale(&self, track: &Track) -> f64 {
        let span = self.longer_span();
        let fits = |scale: f64, side: f64| span * scale + 2.0 * self.margin(scale, span * scale) <= side;
        let short = (SHORT_SIDE / (span + if self.look.window.is_some() { 0.0 } else { 1.0 })).floor();
        let legible = self
            .look
            .numbers
            .then(|| Lettering::easy_scale(track, self.look))
            .filter(|&scale| fits(scale, CROWDED_SIDE as f64));
        match track.path.zoom() {
            0 if fits(4.0, LONG_SIDE) => short.max(4.0).max(legible.unwrap_or(0.0)),
            0 if fits(2.0, LONG_SIDE) => 2.0,
            zoom => 1.0 / (span as u64).div_ceil(CROWDED_SIDE).next_power_of_two().max(1 << zoom.max(1)) as f64,
        }
    }

    fn at_scale(&self, scale: f64) -> Layout {
        let margin = self.margin(scale, self.longer_span() * scale);
        let [width, height] = [self.span.0, self.span.1].map(|span| (span * scale).ceil() + 2.0 * margin);
        match self.legend_keys.map(|keys| Legend::new(width.max(height), keys)) {
            Some(legend) => (
                scale,
                (width.max(legend.least_width().into()), height.max(16.0) + f64::from(legend.height())),
                Some(legend),
            ),
            None => (scale, (width, height), None),
        }
    }

    /// The largest scale that fits, and the strip for the legend.
    fn fit(&self, width: f64, height: f64) -> (f64, Option<Legend>) {
        let legend =
            self.legend_keys.map(|keys| Legend::new(width.max(height).min(1.5 * width).min(2.5 * height), keys));
        let room = (width, (height - f64::from(legend.map_or(0, Legend::height))).max(1.0));
        let along = |room: f64, span: f64| match self.look.window {
            Some(_) => room / span,
            None => {
                (room / (span + 1.0)).min((room - 2.0 * self.margin(0.0, width.max(height))).max(room / 2.0) / span)
            }
        };
        (along(room.0, self.span.0).min(along(room.1, self.span.1)), legend)
    }

    fn within(&self, width: u32, height: u32, exact: bool) -> Layout {
        let (width, height) = (f64::from(width), f64::from(height));
        let (fitting, legend) = self.fit(width, height);
        // A whole scale is crisper, and worth a somewhat wider margin.
        let worth = if self.look.window.is_some() { 0.97 } else { 0.85 };
        let scale = if fitting.floor() >= worth * fitting { fitting.floor() } else { fitting };
        if exact {
            return (scale, (width, height), legend);
        }
        let strip = f64::from(legend.map_or(0, Legend::height));
        let content = (self.span.0 * scale, self.span.1 * scale + strip);
        let spare = width - content.0.max(content.1);
        let least = legend.map_or((1.0, 1.0), |legend| (legend.least_width().into(), strip + 16.0));
        let side = |content: f64, least: f64| (content + spare).round().max(least).min(width);
        (scale, (side(content.0, least.0), side(content.1, least.1)), legend)
    }

    fn for_film(&self) -> Layout {
        let mut scale = self.fit(FILM_SIDE, FILM_SIDE).0.floor();
        while scale >= 2.0 {
            match self.at_scale(scale) {
                layout @ (_, (width, height), _) if width.max(height) <= FILM_SIDE => return layout,
                _ => scale -= 1.0,
            }
        }
        self.within(FILM_SIDE as u32, FILM_SIDE as u32, false)
    }
}
