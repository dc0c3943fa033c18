//! The terms of a graph as places on its axes.

use crate::base::error::Result;
use crate::picture::text::axis::{Axis, PLACE_OF_ONE, log_place};
use crate::recipe::LogAxes;
use crate::subject::{Series, Term};

/// Oversized terms are counted in units that leave the greatest this many digits.
const DIGITS_KEPT: f64 = 15.0;
/// An axis reaches this share of its length beyond the terms, so that no dot lies on it.
const PADDING: f64 = 0.015;

pub struct Terms<'a> {
    pub series: &'a Series,
    pub x: Axis,
    pub y: Axis,
    /// Whether they lie along the x axis, on a number line.
    pub are_on_a_line: bool,
    /// It has the kind and the unit of the axis of their values.
    values: Axis,
}

impl<'a> Terms<'a> {
    pub fn new(series: &'a Series, log_axes: LogAxes) -> Result<Self> {
        let most_digits = series.oversized_digits();
        let empty = Axis::linear(f64::INFINITY, f64::NEG_INFINITY);
        let mut x = Axis { is_log: log_axes.x, ..empty };
        let mut y = Axis { is_log: log_axes.y, unit_power: (most_digits.floor() - DIGITS_KEPT).max(0.0), ..empty };
        let terms = Self { series, x, y, are_on_a_line: false, values: y };
        terms.for_each(|_, across, up| {
            include(&mut x, across);
            include(&mut y, up);
        })?;

        Ok(Self { x: padded(x), y: padded(y), ..terms })
    }

    /// The same on a number line, with room for the arcs above and below it.
    pub fn on_a_line(self) -> Result<Self> {
        let mut heights = Axis::linear(0.0, 0.0);
        let mut latest = None;
        self.for_each(|place, _, value| {
            let radius = latest.replace(value).map_or(0.0, |before| (value - before).abs() / 2.0);
            include(&mut heights, if is_above(place) { radius } else { -radius });
        })?;
        let padding = PADDING * (self.y.high - self.y.low);
        let y = Axis::linear(heights.low - padding, heights.high + padding);
        Ok(Self { x: self.y, y, are_on_a_line: true, ..self })
    }

    /// Calls `visit` with the place, the x and the y of each term.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(u64, f64, f64)) -> Result<()> {
        let unit = 10f64.powf(-self.values.unit_power);
        self.series.for_each(|place, term| {
            let index = self.series.index_at(place) as f64;
            let x = if self.x.is_log { log_place(index) } else { index };
            let y = match term {
                Term::Exact(term) if self.values.is_log => log_place(term as f64),
                Term::Exact(term) => term as f64 * unit,
                Term::Oversized(logarithm) => self.height_of_oversized(logarithm),
            };
            if self.are_on_a_line { visit(place, y, 0.0) } else { visit(place, x, y) }
        })
    }

    fn height_of_oversized(&self, signed_logarithm: f64) -> f64 {
        match self.values.is_log {
            true => signed_logarithm + PLACE_OF_ONE.copysign(signed_logarithm),
            false => 10f64.powf(signed_logarithm.abs() - self.values.unit_power).copysign(signed_logarithm),
        }
    }
}

/// Whether the arc that ends on the term at this place lies above the line.
pub fn is_above(place: u64) -> bool {
    place % 2 == 1
}

#[inline]
fn include(axis: &mut Axis, at: f64) {
    if at < axis.low {
        axis.low = at;
    }
    if at > axis.high {
        axis.high = at;
    }
}

/// A linear axis that comes near 0 goes on to it.
fn padded(axis: Axis) -> Axis {
    let is_near_zero = !axis.is_log && axis.low > 0.0 && axis.low <= axis.high / 4.0;
    let low = if is_near_zero { 0.0 } else { axis.low };
    let padding = if axis.high > low { PADDING * (axis.high - low) } else { (PADDING * low.abs()).max(1.0) };
    Axis { low: low - padding, high: axis.high + padding, ..axis }
}
