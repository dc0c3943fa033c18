//! The terms of a graph as places on its axes.

use crate::base::error::{Result, refuse};
use crate::picture::axis::Axis;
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
    /// Those that a logarithmic axis has no place for.
    pub left_out: u64,
}

impl<'a> Terms<'a> {
    pub fn new(series: &'a Series, log_axes: LogAxes) -> Result<Self> {
        let most_digits = series.oversized_digits();
        let empty = Axis::linear(f64::INFINITY, f64::NEG_INFINITY);
        let mut x = Axis { is_log: log_axes.x, ..empty };
        let mut y = Axis { is_log: log_axes.y, unit_power: (most_digits.floor() - DIGITS_KEPT).max(0.0), ..empty };
        let terms = Self { series, x, y, left_out: 0 };
        let mut placed = 0;
        terms.for_each(|_, across, up| {
            include(&mut x, across);
            include(&mut y, up);
            placed += 1;
        })?;
        if placed == 0 {
            refuse!("⟨log⟩: a logarithmic axis begins at 1, so no term has a place on it");
        }
        Ok(Self { x: padded(x), y: padded(y), left_out: series.count - placed, ..terms })
    }

    /// Calls `visit` with the place, the x and the y of each term that lies on the axes.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(u64, f64, f64)) -> Result<()> {
        let unit = 10f64.powf(-self.y.unit_power);
        self.series.for_each(|place, term| {
            let index = self.series.index_at(place) as f64;
            let x = if self.x.is_log { logarithm(index) } else { index };
            let y = match term {
                Term::Exact(term) if self.y.is_log => logarithm(term as f64),
                Term::Exact(term) => term as f64 * unit,
                Term::Oversized(logarithm) => self.height_of_oversized(logarithm),
            };
            if x.is_finite() && y.is_finite() {
                visit(place, x, y);
            }
        })
    }

    fn height_of_oversized(&self, signed_logarithm: f64) -> f64 {
        match self.y.is_log {
            true if signed_logarithm < 0.0 => f64::NAN,
            true => signed_logarithm,
            false => 10f64.powf(signed_logarithm.abs() - self.y.unit_power).copysign(signed_logarithm),
        }
    }
}

/// Not in line, or the compiler would work it out for a linear axis too.
#[inline(never)]
fn logarithm(value: f64) -> f64 {
    value.log10()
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
