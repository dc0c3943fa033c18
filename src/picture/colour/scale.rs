//! Spreads the values of `color-by` over the levels of a ramp.

use super::hues::MAX_CATEGORIES;
use crate::base::arith::{FIBONACCI_HASH, last_that_passes};
use crate::base::budget::Allowance;
use crate::base::error::{Result, refuse};
use crate::board::{Bounds, Point};
use crate::recipe::ColourScale;
use crate::subject::{CellExpression, ItemValues};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::ops::{Range, RangeInclusive};

/// The approximate number of values that are sampled to estimate ranks and frequencies.
const SAMPLE_SIZE: u64 = 1 << 16;

/// The widest range of values for which each value's colour is precomputed in a table.
const TABULATED_VALUES: u64 = 4096;

/// The most strips into which the board is cut to evaluate its cells in parallel.
const STRIPS: u32 = 64;

/// The range in which the values' mean must lie for a linear scale to suit them, as a fraction of the way from the
/// least value to the greatest. Otherwise a few extreme values would leave the rest one colour.
const EVEN_SPREAD: RangeInclusive<f64> = 0.35..=0.65;

/// The least fraction of the values' range that must lie between the first and the last decile for a linear scale to
/// suit them.
const LEAST_SPAN_OF_MOST: f64 = 0.45;

/// A mapping from values to levels, which are indices into a list of colours.
pub struct ValueScale {
    pub kind: ColourScale,
    pub least: i64,
    pub greatest: i64,
    /// Whether 0 has the middle level, so that the sign of a value chooses one half of the levels.
    pub is_centred: bool,
    /// In rising order: each value once for a `distinct` scale, or a sample of the values for a `rank` scale. The
    /// sample of a centred scale has the magnitudes of the values other than 0. Other kinds of scale do not use it.
    pub values: Vec<i64>,
    pub level_count: usize,
    /// The colour index of each value from `least` to `greatest`. It is empty if that range is too wide.
    table: Vec<u8>,
}

/// The statistics of a picture's values from which a colour scale is made: their range, their distinct values and a
/// sample.
#[derive(Clone)]
pub struct ValueSurvey {
    /// The kind of scale that is asked for, or `None` if it is to suit the values.
    kind: Option<ColourScale>,
    max_levels: usize,
    least: i64,
    greatest: i64,
    /// The different values, until there are too many to have a colour each.
    distinct: FxHashSet<i64>,
    max_distinct: usize,
    sample: Vec<i64>,
    /// A pair for each sampled item: the value of the item that was added before it, or its own if there was none, and
    /// then its own value.
    neighbours: Vec<[i64; 2]>,
    previous: Option<i64>,
    /// An item is in the sample if its hash is less than this.
    sampled_hashes: u64,
}

impl ValueSurvey {
    /// Creates an empty survey that expects `count` items, for a scale of up to `max_levels` colours.
    pub fn new(kind: Option<ColourScale>, count: u64, max_levels: usize) -> Self {
        let needs_a_sample = matches!(kind, None | Some(ColourScale::Rank));
        Self {
            kind,
            max_levels,
            least: i64::MAX,
            greatest: i64::MIN,
            distinct: FxHashSet::default(),
            max_distinct: match kind {
                None => MAX_CATEGORIES + 1,
                Some(ColourScale::Distinct) => max_levels + 1,
                Some(_) => 0,
            },
            sample: Vec::new(),
            neighbours: Vec::new(),
            previous: None,
            sampled_hashes: if needs_a_sample { u64::MAX / count.div_ceil(SAMPLE_SIZE) } else { 0 },
        }
    }

    /// Fills this survey, which must be empty, with the values of the steps from `first_step` on.
    pub fn with_steps(self, values: &ItemValues, first_step: u64) -> Result<Self> {
        let survey_part = |part: &Range<u64>| {
            let mut survey = self.clone();
            values.for_each(part.clone(), |step, value| {
                if step >= first_step {
                    survey.add(step, value);
                }
            })?;
            Ok(survey)
        };
        let parts: Vec<Result<Self>> = values.parts().par_iter().map(survey_part).collect();
        Ok(self.with_parts(parts.into_iter().collect::<Result<_>>()?))
    }

    /// Fills this survey, which must be empty, with the values of `expression` on all of its cells.
    pub fn with_cells(self, expression: &CellExpression, allowance: &Allowance) -> Result<Self> {
        let survey_strip = |&strip: &Bounds| {
            let mut survey = self.clone();
            let outcome = expression.evaluate(strip, allowance, |tile, values| {
                for (&Point { x, y }, &value) in tile.squares.iter().zip(values) {
                    survey.add(u64::from(x as u32) << u32::BITS | u64::from(y as u32), value);
                }
            });
            outcome.map(|()| survey)
        };
        let mut outcomes: Vec<_> = expression.bounds().strips(STRIPS).par_iter().map(survey_strip).collect();
        // The error that is reported is that of the lowest square.
        outcomes.sort_by_key(|outcome| outcome.as_ref().err().map(|(number, _)| *number));
        let parts = outcomes.into_iter().collect::<std::result::Result<_, _>>().map_err(|(_, error)| error)?;
        Ok(self.with_parts(parts))
    }

    /// Adds the value of one item. `item` is a number that no other item has.
    #[inline]
    pub fn add(&mut self, item: u64, value: i64) {
        self.least = self.least.min(value);
        self.greatest = self.greatest.max(value);
        // The sample is by a hash, since a fixed stride might fall in with a period of the walk.
        if item.wrapping_mul(FIBONACCI_HASH) < self.sampled_hashes {
            self.sample.push(value);
            self.neighbours.push([self.previous.unwrap_or(value), value]);
        }
        self.previous = Some(value);
        if self.distinct.len() < self.max_distinct {
            self.distinct.insert(value);
        }
    }

    fn with_parts(mut self, parts: Vec<Self>) -> Self {
        for part in parts {
            self.least = self.least.min(part.least);
            self.greatest = self.greatest.max(part.greatest);
            self.distinct.extend(part.distinct);
            self.sample.extend(part.sample);
            self.neighbours.extend(part.neighbours);
        }
        if self.least > self.greatest {
            self.add(0, 0);
        }
        self.sample.sort_unstable();
        self
    }

    /// Returns how many times `value` is in the sample.
    pub fn frequency(&self, value: i64) -> usize {
        self.sample.partition_point(|&other| other <= value) - self.sample.partition_point(|&other| other < value)
    }

    /// Returns the mean distance on `scale` between the values of two items that are next to each other, from 0 to 1.
    pub fn roughness(&self, scale: &ValueScale) -> f64 {
        let total: f64 = self.neighbours.iter().map(|&[a, b]| (scale.part(a) - scale.part(b)).abs()).sum();
        total / self.neighbours.len().max(1) as f64
    }

    /// Returns the scale that was asked for, or else one that suits the values. Only a scale that is chosen
    /// automatically can be centred on 0, and only if `may_be_centred`. Fails if a `distinct` scale would have too many
    /// values.
    pub fn scale(&self, may_be_centred: bool) -> Result<ValueScale> {
        let mut scale = ValueScale::linear(self.least, self.greatest);
        scale.is_centred = self.kind.is_none() && may_be_centred && self.least < 0 && self.greatest > 0;
        scale.values = self.sample.clone();
        if scale.is_centred {
            scale.values =
                self.sample.iter().filter(|&&value| value != 0).map(|value| value.saturating_abs()).collect();
            scale.values.sort_unstable();
        }
        scale.kind = self.kind.unwrap_or_else(|| self.suitable_kind(&scale));
        // A centred scale has an odd number of levels, so that 0 has the middle one to itself.
        scale.level_count = if scale.is_centred { (self.max_levels - 1) | 1 } else { self.max_levels };
        if let Some(most) = scale.few_magnitudes() {
            scale.level_count = 2 * most as usize + 1;
        }
        if scale.kind == ColourScale::Distinct {
            scale.values = self.distinct.iter().copied().collect();
            scale.values.sort_unstable();
            scale.level_count = scale.values.len();
        }
        if scale.level_count > self.max_levels {
            let limit = self.max_levels;
            refuse!("⟨color-scale distinct⟩ has a limit of {limit} values, and there are more; try `rank` or `log`");
        }
        if self.greatest.abs_diff(self.least) < TABULATED_VALUES {
            scale.table = (self.least..=self.greatest).map(|value| scale.level(value)).collect();
        }
        Ok(scale)
    }

    /// Returns the kind of scale that suits the values. `linear` must be a linear scale whose `values` are the sample.
    fn suitable_kind(&self, linear: &ValueScale) -> ColourScale {
        if !linear.is_centred && self.distinct.len() <= MAX_CATEGORIES {
            return ColourScale::Distinct;
        }
        let total: f64 = linear.values.iter().map(|&value| linear.part(value)).sum();
        let mean_part = total / linear.values.len().max(1) as f64;
        if linear.is_centred {
            let is_even = 2.0 * mean_part - 1.0 >= *EVEN_SPREAD.start() || linear.few_magnitudes().is_some();
            return if is_even { ColourScale::Linear } else { ColourScale::Rank };
        }
        let decile = |tenths: usize| {
            linear.values.get(linear.values.len() * tenths / 10).map_or(0.0, |&value| linear.part(value))
        };
        let is_even = EVEN_SPREAD.contains(&mean_part) && decile(9) - decile(1) >= LEAST_SPAN_OF_MOST;
        if is_even {
            return ColourScale::Linear;
        }
        // By rank, the value after a very common least one would be far along the colours already.
        if decile(3) == 0.0 { ColourScale::Log } else { ColourScale::Rank }
    }
}

impl ValueScale {
    /// Creates a linear scale from `least` to `greatest` with a single colour level. Until `level_count` is set, it
    /// serves only for [`Self::part`].
    pub fn linear(least: i64, greatest: i64) -> Self {
        let kind = ColourScale::Linear;
        Self { kind, least, greatest, is_centred: false, values: Vec::new(), level_count: 1, table: Vec::new() }
    }

    /// Creates a scale for the values in `range`, in which each level has an equal share of the sorted `sample`.
    pub fn by_rank(range: RangeInclusive<i64>, sample: Vec<i64>, level_count: usize) -> Self {
        Self { kind: ColourScale::Rank, values: sample, level_count, ..Self::linear(*range.start(), *range.end()) }
    }

    /// Returns the greatest magnitude on a centred scale, if it is so small that each whole number from its negative up to
    /// it has one level.
    pub fn few_magnitudes(&self) -> Option<i64> {
        const MOST_MAGNITUDES: i64 = 15;
        let most = self.greatest.max(self.least.saturating_abs());
        (self.is_centred && most <= MOST_MAGNITUDES).then_some(most)
    }

    #[inline]
    pub fn level(&self, value: i64) -> u8 {
        let offset = usize::try_from(value.wrapping_sub(self.least) as u64).unwrap_or(usize::MAX);
        match self.table.get(offset) {
            Some(&level) => level,
            None => (self.part(value) * (self.level_count - 1) as f64 + 0.5) as u8,
        }
    }

    /// Returns the colour index of each value from 0 to `last`. The indices must never fall as the values rise.
    pub fn levels_up_to(&self, last: u64) -> Vec<u8> {
        let mut levels = Vec::with_capacity(last as usize + 1);
        while levels.len() as u64 <= last {
            let first = levels.len() as u64;
            let level = self.level(first as i64);
            let end = last_that_passes(first, last, |value| self.level(value as i64) == level);
            levels.resize(end as usize + 1, level);
        }
        levels
    }

    /// Appends to `levels` the colour index of each of the `values`, plus `first_level`.
    #[inline]
    pub fn add_levels(&self, values: &[i64], first_level: u8, levels: &mut Vec<u8>) {
        let (table, least) = (&self.table[..], self.least);
        let level =
            |&value: &i64| match usize::try_from(value.wrapping_sub(least)).ok().and_then(|index| table.get(index)) {
                Some(level) => first_level + level,
                None => first_level + self.level(value),
            };
        levels.extend(values.iter().map(level));
    }

    /// Returns the level of each step, from step 0.
    pub fn levels(&self, values: &ItemValues) -> Result<Vec<u8>> {
        let mut levels = vec![0; values.count() as usize];
        let chunks = levels.par_chunks_mut(values.part_length() as usize);
        chunks.zip(values.parts()).try_for_each(|(levels, part)| {
            let first = part.start;
            values.for_each(part, |step, value| levels[(step - first) as usize] = self.level(value))
        })?;
        Ok(levels)
    }

    /// Returns how far along the colours a value lies, from 0 to 1.
    #[inline]
    pub fn part(&self, value: i64) -> f64 {
        if self.is_centred {
            let magnitude = match self.kind {
                ColourScale::Rank => self.rank(value.saturating_abs()),
                _ => value.unsigned_abs() as f64 / self.least.unsigned_abs().max(self.greatest.unsigned_abs()) as f64,
            };
            let least_magnitude = if self.level_count > 1 { 2.0 / (self.level_count - 1) as f64 } else { 0.0 };
            return 0.5 + 0.5 * value.signum() as f64 * magnitude.max(least_magnitude);
        }
        if value <= self.least {
            return 0.0;
        }
        if value >= self.greatest {
            return 1.0;
        }
        let above_least = |value: i64| value.abs_diff(self.least) as f64;
        match self.kind {
            ColourScale::Linear => above_least(value) / above_least(self.greatest),
            // Values that begin below 1 are shifted to begin there.
            ColourScale::Log => {
                let base = self.least.max(1) as f64;
                (above_least(value) / base).ln_1p() / (above_least(self.greatest) / base).ln_1p()
            }
            ColourScale::Rank => self.rank(value),
            ColourScale::Distinct => {
                self.values.partition_point(|&other| other < value) as f64 / (self.values.len() - 1) as f64
            }
        }
    }

    /// Returns the share of the sample that is less than `value`, counting half of what is equal.
    fn rank(&self, value: i64) -> f64 {
        let below = self.values.partition_point(|&other| other < value);
        let up_to = self.values.partition_point(|&other| other <= value);
        (below + up_to) as f64 / 2.0 / self.values.len().max(1) as f64
    }
}
