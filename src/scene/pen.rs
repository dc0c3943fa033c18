//! How the path is stroked at a given scale.

use super::View;
use super::shape::Spot;
use crate::arith::gcd;
use crate::board::Point;
use crate::recipe::Look;
use crate::track::Track;

/// Below this many pixels a square, anti-aliasing only blurs.
const SMOOTH_SCALE: f64 = 5.0;

/// From this scale on, a numbered picture shows the direction of each step.
const DIAGRAM_SCALE: f64 = 28.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    /// Under two pixels a square. Each square fills its pixels, since gaps would beat against them.
    Solid,
    /// A small whole scale: hard-edged lines, the same for every equal move.
    Crisp,
    /// Anti-aliased. Just above two pixels a square the gaps are washed with this much of the
    /// line's colour, which damps moiré and eases a zoom into `Solid`.
    Smooth { wash: f64 },
    /// Anti-aliased, with arrowheads, and bowed where a step passes over other squares.
    Diagram,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub stroke: Stroke,
    /// In pixels.
    pub width: f64,
}

impl Pen {
    pub fn new(track: &Track, look: &Look, view: &View) -> Self {
        let (scale, width) = (view.scale, line_width(track, look, view.scale, view.steady));
        let on_the_pixels = view.steady && !view.hex && scale.fract() == 0.0 && width.fract() == 0.0;
        let stroke = if scale < 2.0 && (width <= scale.max(1.0) || track.path.zoom() > 0) {
            return Self { stroke: Stroke::Solid, width: width.max(scale).max(1.0) };
        } else if look.numbers && scale >= DIAGRAM_SCALE {
            Stroke::Diagram
        } else if on_the_pixels && (2.0..SMOOTH_SCALE).contains(&scale) && width <= scale {
            Stroke::Crisp
        } else {
            let washed = look.line_width.is_none() && scale >= 2.0 && look.background.is_some();
            Stroke::Smooth { wash: if washed { ((4.0 - scale) / 2.0).max(0.0) } else { 0.0 } }
        };
        Self { stroke, width }
    }

    /// Whether every pixel of the path is wholly one colour of the ramp.
    pub fn is_hard(self) -> bool {
        matches!(self.stroke, Stroke::Solid | Stroke::Crisp)
    }

    /// How many pixels a step's ink can stray from the straight line.
    pub fn reach(self, scale: f64) -> f64 {
        self.width / 2.0 + 2.0 + if self.stroke == Stroke::Diagram { scale } else { 0.0 }
    }

    /// The line and the arrowhead of a step in a diagram.
    pub fn diagram(self, view: &View, from: Point, to: Point) -> [Vec<Spot>; 2] {
        const PIECES: i32 = 16;
        let ((a, b), leap) = ((view.pixel(from), view.pixel(to)), to - from);
        let length = (b.0 - a.0).hypot(b.1 - a.1).max(f64::MIN_POSITIVE);
        let along = ((b.0 - a.0) / length, (b.1 - a.1) / length);
        let passes_over = gcd(leap.x.unsigned_abs().into(), leap.y.unsigned_abs().into()) > 1;
        let bow = if passes_over { 0.42 * view.scale } else { 0.0 };
        let at = |t: f64| {
            let aside = 4.0 * t * (1.0 - t) * bow;
            (a.0 + (b.0 - a.0) * t + along.1 * aside, a.1 + (b.1 - a.1) * t - along.0 * aside)
        };
        let line = if passes_over {
            (0..=PIECES).map(|piece| at(f64::from(piece) / f64::from(PIECES))).collect()
        } else {
            vec![a, b]
        };
        // Off the middle on a slant, where it would meet the arrowhead of a step that crosses it.
        let middle = at(if leap.x == 0 || leap.y == 0 || passes_over { 0.5 } else { 0.64 });
        // The barbs must stand clear of the line.
        let size = (1.15 * self.width).clamp(0.06 * view.scale, 0.2 * view.scale);
        let head = |ahead: f64, aside: f64| {
            (
                middle.0 + size * (ahead * along.0 + aside * along.1),
                middle.1 + size * (ahead * along.1 - aside * along.0),
            )
        };
        [line, vec![head(-0.7, 1.1), head(0.7, 0.0), head(-0.7, -1.1)]]
    }
}

/// The width of the line in pixels. It depends on the whole walk and the scale, never on the window.
pub fn line_width(track: &Track, look: &Look, scale: f64, steady: bool) -> f64 {
    if let Some(width) = look.line_width {
        return width;
    }
    // A wide line is clumsy in a close-up, and a thin one is lost when a sparse walk is shrunk.
    let dense = if look.numbers { scale / 16.0 } else { (line_share(track) * scale).min(6.0 + scale / 8.0) };
    let bounds = track.tally.bounds;
    let side = (bounds.width().max(bounds.height()) as f64 * scale).min(8192.0);
    let sparse = if scale <= 4.0 { (side / 700.0).min(0.05 * ground(track) * scale) } else { 0.0 };
    let width = dense.max(sparse).max(1.0);
    if steady { (width + 0.25).floor() } else { width }
}

/// The share of the pitch that the line covers: half for unit steps, and less for leaps, whose lines lie closer.
pub fn line_share(track: &Track) -> f64 {
    let tally = &track.tally;
    let unit_steps = tally.shortest <= 1 && (tally.travel as f64) < 1.3 * tally.steps as f64;
    if unit_steps { 0.5 } else { (0.3 * ground(track)).clamp(0.06, 0.3) }
}

/// Squares of ground for each square of path. A round walk fills about 0.7 of its bounds.
fn ground(track: &Track) -> f64 {
    let bounds = track.tally.bounds;
    0.7 * bounds.width() as f64 * bounds.height() as f64 / track.tally.travel.max(1) as f64
}
