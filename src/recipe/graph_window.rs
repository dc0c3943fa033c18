//! The key `window` of a graph.

use crate::base::error::{Result, refuse};
use crate::base::quantity;
use crate::base::wording::quoted;

/// The largest magnitude of a bound. It leaves floating point room for the margins of an axis.
const MAX_BOUND: f64 = 1e300;

/// The ranges of a graph's axes.
#[derive(Clone, Copy, Debug, Default)]
pub struct GraphWindow {
    pub x: AxisRange,
    pub y: AxisRange,
}

/// The inclusive bounds of one axis. A bound that is `None` is chosen to fit the terms.
#[derive(Clone, Copy, Debug, Default)]
pub struct AxisRange {
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl GraphWindow {
    pub(super) fn parse(text: &str) -> Result<Self> {
        let parts: Vec<&str> = text.split(',').collect();
        let [x0, y0, x1, y1] = parts[..] else {
            refuse!("{} is not four bounds X0,Y0,X1,Y1, of which any may be empty, such as ,0,,6", quoted(text));
        };
        Ok(Self { x: AxisRange::parse(x0, x1, "x")?, y: AxisRange::parse(y0, y1, "y")? })
    }

    pub fn has_bounds(self) -> bool {
        self.x.has_bounds() || self.y.has_bounds()
    }
}

impl AxisRange {
    fn parse(low: &str, high: &str, axis: &str) -> Result<Self> {
        let range = Self { low: bound(low)?, high: bound(high)? };
        if let (Some(from), Some(to)) = (range.low, range.high)
            && from >= to
        {
            refuse!("{axis} runs from {} to {}; the second bound must be the greater", quoted(low), quoted(high));
        }
        Ok(range)
    }

    pub fn has_bounds(self) -> bool {
        self.low.is_some() || self.high.is_some()
    }

    /// Returns the bounds that are stated.
    pub fn bounds(self) -> impl Iterator<Item = f64> {
        [self.low, self.high].into_iter().flatten()
    }

    #[inline]
    pub fn contains(self, value: f64) -> bool {
        self.low.is_none_or(|low| low <= value) && self.high.is_none_or(|high| value <= high)
    }
}

fn bound(text: &str) -> Result<Option<f64>> {
    if text.trim().is_empty() {
        return Ok(None);
    }
    if let Ok(whole) = quantity::integer(text) {
        return Ok(Some(whole as f64));
    }
    match quantity::real(text, -MAX_BOUND..=MAX_BOUND) {
        Ok(real) => Ok(Some(real)),
        Err(_) => refuse!("{} is not a bound such as -5, 0.5, 1/3 or 1M, within the limit of 1e300", quoted(text)),
    }
}
