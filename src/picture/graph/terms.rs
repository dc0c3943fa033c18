//! The terms of a graph as positions on its axes.

use crate::base::budget::Allowance;
use crate::base::error::{Result, refuse};
use crate::base::quantity::grouped;
use crate::picture::text::axis::{PLACE_OF_ONE, PlotAxis};
use crate::picture::text::caption::LeftOutTerms;
use crate::recipe::{AxisRange, GraphWindow, PictureSettings};
use crate::subject::{Series, Term};

/// The power of ten to which the greatest magnitude is scaled down, when a linear axis shows terms too large for 64
/// bits. Twice this is the most powers of ten below 1 that a logarithmic axis resolves.
const DIGITS_KEPT: f64 = 15.0;
/// The margin at each end of an axis, as a fraction of the range that it shows, so that no dot lies on the edge.
const PADDING: f64 = 0.015;
/// The most terms that a graph with a `plot` expression may have. The expression's value for each takes eight bytes.
const MAX_PLOTTED_TERMS: u64 = 100_000_000;
/// A term is seen to differ from its index if the difference is at least this fraction of the y axis.
const LEAST_SEEN_DIFFERENCE: f64 = 0.03;
/// A graph gets a panel of differences if at most this fraction of its terms are seen to differ from their index.
const MOST_SEEN_DIFFERENCES: f64 = 0.03;
/// The most terms of a graph that gets a panel of differences.
const MOST_DIFFERENCES: u64 = 1_000_000;

/// The terms that a graph shows, and the axes that hold them.
pub struct GraphTerms<'a> {
    pub series: &'a Series,
    pub x: PlotAxis,
    pub y: PlotAxis,
    /// The number of terms that are shown. It is at least 1.
    pub shown: u64,
    pub left_out: LeftOutTerms,
    /// The value of the `plot` expression for each term, which is drawn instead of the term. It is NaN where the
    /// expression divides by zero.
    plotted: Option<Vec<f64>>,
    /// The user's bounds on the indices (`x`) and on the values (`y`). Terms outside them are not shown.
    window: GraphWindow,
    /// Whether the values lie along the x axis, on a number line.
    are_on_a_line: bool,
    /// Each term minus its index, for a second panel, if the terms alone would look like the line y = n.
    pub differences: Option<Box<GraphTerms<'a>>>,
}

/// The value that is plotted for a term.
#[derive(Clone, Copy)]
enum Height {
    Number(f64),
    /// The logarithm to base 10 of the magnitude of a term that does not fit in 64 bits, with the term's sign.
    Logarithm(f64),
}

impl<'a> GraphTerms<'a> {
    pub fn new(series: &'a Series, settings: &PictureSettings, allowance: &Allowance) -> Result<Self> {
        if let Some(plot) = &settings.plot {
            check_plotted(series.count)?;
            return Self::from_values(series, settings, Some(series.real_values(plot, allowance.clone())?));
        }
        let mut terms = Self::from_values(series, settings, None)?;
        let is_linear = !settings.log_axes.x && !settings.log_axes.y && !settings.graph_window.has_bounds();
        let has_just_dots = !settings.layers.arcs && !settings.layers.path && !settings.diagonal;
        if is_linear
            && has_just_dots
            && settings.leaves_the_view_open()
            && let Some(differences) = terms.small_differences()?
        {
            terms.differences = Some(Self::from_values(series, settings, Some(differences))?.into());
        }
        Ok(terms)
    }

    /// Returns each term minus its index, if these differences vary but are nearly all too small to see in the graph.
    fn small_differences(&self) -> Result<Option<Vec<f64>>> {
        let least_seen = LEAST_SEEN_DIFFERENCE * (self.y.high - self.y.low);
        if self.shown > MOST_DIFFERENCES || (self.y.high - self.x.high).abs() > self.x.high.abs() {
            return Ok(None);
        }
        let mut differences = Vec::new();
        self.for_each(|_, index, term| differences.push(term - index))?;
        let seen = differences.iter().filter(|difference| difference.abs() >= least_seen).count();
        let do_vary = differences.iter().any(|&difference| difference != differences[0]);
        Ok((do_vary && seen as f64 <= MOST_SEEN_DIFFERENCES * self.shown as f64).then_some(differences))
    }

    /// Prepares the graph of the `plotted` values, or else of the terms themselves.
    fn from_values(series: &'a Series, settings: &PictureSettings, plotted: Option<Vec<f64>>) -> Result<Self> {
        let no_value = plotted.iter().flatten().filter(|value| value.is_nan()).count() as u64;
        if no_value == series.count {
            refuse!("⟨plot⟩ divides by zero for every term, so the graph would be blank");
        }
        let mut window = settings.graph_window;
        if settings.layers.arcs {
            window = GraphWindow { x: AxisRange::default(), y: window.x };
        }
        let empty = PlotAxis::linear(f64::INFINITY, f64::NEG_INFINITY);
        let mut terms = Self {
            series,
            x: PlotAxis { is_log: settings.log_axes.x, ..empty },
            y: PlotAxis { is_log: settings.log_axes.y, ..empty },
            shown: 0,
            left_out: LeftOutTerms::default(),
            plotted,
            window,
            are_on_a_line: false,
            differences: None,
        };
        terms.fit_axes()?;
        terms.left_out = LeftOutTerms { no_value, outside: series.count - no_value - terms.shown };
        if settings.layers.arcs {
            terms.lay_on_a_line()?;
        }
        Ok(terms)
    }

    /// Counts the terms in the window, and sets the range of each axis and the unit of the y axis to suit them. Fails
    /// if there are none.
    fn fit_axes(&mut self) -> Result<()> {
        let [mut indices, mut numbers, mut logarithms] = [PlotAxis::linear(f64::INFINITY, f64::NEG_INFINITY); 3];
        let mut shown = 0;
        self.for_each_in_window(|_, index, height| {
            shown += 1;
            include(&mut indices, index);
            match height {
                Height::Number(number) => include(&mut numbers, number),
                Height::Logarithm(logarithm) => include(&mut logarithms, logarithm),
            }
        })?;
        if shown == 0 {
            refuse!("no term lies in this ⟨window⟩, so the graph would be blank");
        }
        let ends = |range: PlotAxis| [range.low, range.high].into_iter().filter(|end| end.is_finite());

        let mut y = self.y;
        y.has_fractions = self.plotted.iter().flatten().any(|value| value.fract().abs() > 0.0);
        if y.is_log {
            // The axis is linear within one unit of 0, so the unit is no greater than any value but 0.
            let values = self.plotted.iter().flatten().copied().filter(|&value| self.window.y.contains(value));
            let magnitudes = values.chain(self.window.y.bounds()).map(f64::abs).filter(|&magnitude| magnitude > 0.0);
            y.unit_power = magnitudes.fold(1.0, f64::min).log10().floor().max(-2.0 * DIGITS_KEPT);
        } else {
            let most_digits = ends(logarithms).map(f64::abs).fold(0.0, f64::max);
            y.unit_power = (most_digits.floor() - DIGITS_KEPT).max(0.0);
        }
        for height in ends(numbers).map(Height::Number).chain(ends(logarithms).map(Height::Logarithm)) {
            let place = height.place_on(&y);
            include(&mut y, place);
        }
        let x = PlotAxis { low: self.x.place(indices.low), high: self.x.place(indices.high), ..self.x };
        self.x = padded(x, self.window.x);
        self.y = padded(y, self.window.y);
        self.shown = shown;
        Ok(())
    }

    /// Puts the values on a number line, with room for the arcs above and below it.
    fn lay_on_a_line(&mut self) -> Result<()> {
        let mut heights = PlotAxis::linear(0.0, 0.0);
        let mut latest = None;
        self.for_each(|place, _, value| {
            if let Some((previous_place, before)) = latest.replace((place, value))
                && previous_place + 1 == place
            {
                let radius = (value - before).abs() / 2.0;
                include(&mut heights, if is_above(place) { radius } else { -radius });
            }
        })?;
        let padding = PADDING * (self.y.high - self.y.low);
        self.x = self.y;
        self.y = PlotAxis::linear(heights.low - padding, heights.high + padding);
        self.are_on_a_line = true;
        Ok(())
    }

    /// Calls `visit` with the 0-based position in the sequence, and the x and y on the axes, of each term that is
    /// shown.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(u64, f64, f64)) -> Result<()> {
        self.for_each_in_window(|place, index, height| {
            if self.are_on_a_line {
                visit(place, height.place_on(&self.x), 0.0);
            } else {
                visit(place, self.x.place(index), height.place_on(&self.y));
            }
        })
    }

    /// Calls `visit` with the 0-based position, the sequence index and the plotted value of each term that has a value
    /// in the window.
    #[inline]
    fn for_each_in_window(&self, mut visit: impl FnMut(u64, f64, Height)) -> Result<()> {
        let has_bounds = self.window.has_bounds();
        let mut offer = |place: u64, height: Height| {
            let index = self.series.index_at(place) as f64;
            if !has_bounds || (self.window.x.contains(index) && self.window.y.contains(height.value())) {
                visit(place, index, height);
            }
        };
        let Some(plotted) = &self.plotted else {
            return self.series.for_each(|place, term| match term {
                Term::Exact(term) => offer(place, Height::Number(term as f64)),
                Term::Oversized(logarithm) => offer(place, Height::Logarithm(logarithm)),
            });
        };
        for (place, &value) in (0..).zip(plotted) {
            if !value.is_nan() {
                offer(place, Height::Number(value));
            }
        }
        Ok(())
    }
}

impl Height {
    /// Returns the value, which is infinite if floating point cannot hold it.
    #[inline]
    fn value(self) -> f64 {
        match self {
            Self::Number(number) => number,
            Self::Logarithm(logarithm) => 10f64.powf(logarithm.abs()).copysign(logarithm),
        }
    }

    #[inline]
    fn place_on(self, axis: &PlotAxis) -> f64 {
        match self {
            Self::Number(number) => axis.place(number),
            Self::Logarithm(logarithm) if axis.is_log => {
                (logarithm.abs() - axis.unit_power + PLACE_OF_ONE).copysign(logarithm)
            }
            Self::Logarithm(logarithm) => 10f64.powf(logarithm.abs() - axis.unit_power).copysign(logarithm),
        }
    }
}

/// Fails if `count` is more than the limit of [`MAX_PLOTTED_TERMS`] terms for a `plot` expression.
pub fn check_plotted(count: u64) -> Result<()> {
    if count > MAX_PLOTTED_TERMS {
        refuse!("⟨plot⟩ has a limit of {} terms; lower ⟨terms⟩", grouped(MAX_PLOTTED_TERMS));
    }
    Ok(())
}

/// Returns whether the arc that ends on the term with this 0-based position lies above the number line.
pub fn is_above(place: u64) -> bool {
    place % 2 == 1
}

#[inline]
fn include(axis: &mut PlotAxis, at: f64) {
    if at < axis.low {
        axis.low = at;
    }
    if at > axis.high {
        axis.high = at;
    }
}

/// Returns `axis` with its ends moved to any bounds that `range` has, and a margin added to each. With no lower bound,
/// a linear axis that starts just above 0 is extended to 0.
fn padded(axis: PlotAxis, range: AxisRange) -> PlotAxis {
    let high = range.high.map_or(axis.high, |bound| axis.place(bound));
    let is_near_zero = !axis.is_log && axis.low > 0.0 && axis.low <= high / 4.0;
    let low = match range.low {
        Some(bound) => axis.place(bound),
        None if is_near_zero => 0.0,
        None => axis.low,
    };
    let padding = if high > low { PADDING * (high - low) } else { (PADDING * low.abs()).max(1.0) };
    PlotAxis { low: low - padding, high: high + padding, ..axis }
}
