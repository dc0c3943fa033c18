//! `color-by`: spreads the values of the steps over the levels of a ramp.

use crate::base::arith::FIBONACCI_HASH;
use crate::base::budget::Allowance;
use crate::base::error::{Result, refuse};
use crate::board::Bounds;
use crate::recipe::ColourScale;
use crate::subject::{CellExpression, Values};
use crate::track::Tally;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::ops::Range;

/// Ranks are judged from a sample of about this many steps.
const SAMPLE_STEPS: u64 = 1 << 16;

/// The levels of at most this many values in a row are kept in a table.
const TABULATED_VALUES: u64 = 4096;

/// Cells are evaluated in this many strips, which the cores share.
const STRIPS: u32 = 64;

/// Gives each value the level of its colour.
pub struct Shading {
    pub scale: Scale,
    pub level_count: usize,
    /// The level of each value from the least, if there are few.
    table: Vec<u8>,
}

pub struct Scale {
    pub kind: ColourScale,
    pub least: i64,
    pub greatest: i64,
    /// In rising order: for `rank` a sample of the steps' values, and for `distinct` each value once.
    pub values: Vec<i64>,
}

impl Shading {
    /// Spreads the values of the steps over the levels. Steps before `first_drawn` have no say in the scale.
    pub fn for_steps(values: &Values, kind: ColourScale, first_drawn: u64, most_levels: usize) -> Result<Self> {
        let scale_of = |part: &Range<u64>| {
            let mut survey = ValueSurvey::new(kind, values.count(), most_levels);
            values.for_each(part.clone(), |step, value| {
                if step >= first_drawn {
                    survey.add(|| step, value);
                }
            })?;
            Ok(survey.finish())
        };
        let scales: Vec<Result<Scale>> = values.parts().par_iter().map(scale_of).collect();
        Self::new(Scale::merged(kind, scales.into_iter().collect::<Result<_>>()?), most_levels)
    }

    /// Spreads the values on the cells of `tally` over the levels.
    pub fn for_cells(
        expression: &CellExpression,
        tally: &Tally,
        kind: ColourScale,
        most_levels: usize,
        allowance: &Allowance,
    ) -> Result<Self> {
        let scale_of = |&strip: &Bounds| {
            let mut survey = ValueSurvey::new(kind, tally.steps + 1, most_levels);
            let outcome = expression.evaluate(strip, allowance, |tile, values| {
                for (&square, &value) in tile.squares.iter().zip(values) {
                    survey.add(|| tally.board.numbering.index(square) as u64, value);
                }
            });
            outcome.map(|()| survey.finish())
        };
        let mut outcomes: Vec<_> = expression.bounds().strips(STRIPS).par_iter().map(scale_of).collect();
        // The error that is reported is that of the lowest square.
        outcomes.sort_by_key(|outcome| outcome.as_ref().err().map(|(number, _)| *number));
        let scales = outcomes.into_iter().collect::<std::result::Result<_, _>>().map_err(|(_, error)| error)?;
        Self::new(Scale::merged(kind, scales), most_levels)
    }

    /// Gives each of these walkers a level of its own, in order.
    pub fn for_walkers(walkers: Vec<u16>, most_levels: usize) -> Result<Self> {
        let values: Vec<i64> = walkers.into_iter().map(i64::from).collect();
        let [least, greatest] = [values.first(), values.last()].map(|end| end.copied().unwrap_or(1));
        Self::new(Scale { kind: ColourScale::Distinct, least, greatest, values }, most_levels)
    }

    fn new(mut scale: Scale, most_levels: usize) -> Result<Self> {
        if scale.least > scale.greatest {
            scale = Scale { least: 0, greatest: 0, values: vec![0], ..scale };
        }
        let level_count = if scale.kind == ColourScale::Distinct { scale.values.len() } else { most_levels };
        if level_count > most_levels {
            refuse!(
                "⟨color-scale distinct⟩ has a limit of {most_levels} values, and there are more; try `rank` or `log`"
            );
        }
        let mut shading = Self { scale, level_count, table: Vec::new() };
        let Scale { least, greatest, .. } = shading.scale;
        if greatest.abs_diff(least) < TABULATED_VALUES {
            shading.table = (least..=greatest).map(|value| shading.level(value)).collect();
        }
        Ok(shading)
    }

    #[inline]
    pub fn level(&self, value: i64) -> u8 {
        let offset = usize::try_from(value.wrapping_sub(self.scale.least) as u64).unwrap_or(usize::MAX);
        match self.table.get(offset) {
            Some(&level) => level,
            None => (self.scale.part(value) * (self.level_count - 1) as f64 + 0.5) as u8,
        }
    }

    /// Appends to `levels` the level of each of the `values`, counted from `first_level`.
    #[inline]
    pub fn add_levels(&self, values: &[i64], first_level: u8, levels: &mut Vec<u8>) {
        let (table, least) = (&self.table[..], self.scale.least);
        let level =
            |&value: &i64| match usize::try_from(value.wrapping_sub(least)).ok().and_then(|place| table.get(place)) {
                Some(level) => first_level + level,
                None => first_level + self.level(value),
            };
        levels.extend(values.iter().map(level));
    }

    /// Returns the level of each step, from step 0.
    pub fn levels(&self, values: &Values) -> Result<Vec<u8>> {
        let mut levels = vec![0; values.count() as usize];
        let chunks = levels.par_chunks_mut(values.part_length() as usize);
        chunks.zip(values.parts()).try_for_each(|(levels, part)| {
            let first = part.start;
            values.for_each(part, |step, value| levels[(step - first) as usize] = self.level(value))
        })?;
        Ok(levels)
    }
}

/// Gathers what a scale needs to know of some values.
struct ValueSurvey {
    scale: Scale,
    distinct: FxHashSet<i64>,
    most_distinct: usize,
    /// An item is in the sample if its hash is no greater than this.
    sampled_hashes: u64,
}

impl ValueSurvey {
    /// `count` is the number of items in the whole picture.
    fn new(kind: ColourScale, count: u64, most_distinct: usize) -> Self {
        let scale = Scale { kind, least: i64::MAX, greatest: i64::MIN, values: Vec::new() };
        Self {
            scale,
            distinct: FxHashSet::default(),
            most_distinct,
            sampled_hashes: u64::MAX / count.div_ceil(SAMPLE_STEPS),
        }
    }

    /// Adds the value of one item. `item` gives a number that no other item has.
    #[inline]
    fn add(&mut self, item: impl FnOnce() -> u64, value: i64) {
        let scale = &mut self.scale;
        scale.least = scale.least.min(value);
        scale.greatest = scale.greatest.max(value);
        match scale.kind {
            // The sample is by a hash, since a fixed stride might fall in with a period of the walk.
            ColourScale::Rank if item().wrapping_mul(FIBONACCI_HASH) <= self.sampled_hashes => scale.values.push(value),
            ColourScale::Distinct if self.distinct.len() <= self.most_distinct => _ = self.distinct.insert(value),
            _ => {}
        }
    }

    fn finish(mut self) -> Scale {
        self.scale.values.extend(self.distinct);
        self.scale
    }
}

impl Scale {
    fn merged(kind: ColourScale, parts: Vec<Self>) -> Self {
        let least = parts.iter().map(|part| part.least).min().unwrap_or(0);
        let greatest = parts.iter().map(|part| part.greatest).max().unwrap_or(0);
        let mut values: Vec<i64> = parts.into_iter().flat_map(|part| part.values).collect();
        values.sort_unstable();
        if kind == ColourScale::Distinct {
            values.dedup();
        }
        Self { kind, least, greatest, values }
    }

    /// How far along the colours a value lies, from 0 to 1.
    #[inline]
    pub fn part(&self, value: i64) -> f64 {
        if value <= self.least {
            return 0.0;
        }
        if value >= self.greatest {
            return 1.0;
        }
        let above_least = |value: i64| value.abs_diff(self.least) as f64;
        let below = || self.values.partition_point(|&other| other < value) as f64;
        match self.kind {
            ColourScale::Linear => above_least(value) / above_least(self.greatest),
            // Values that begin below 1 are shifted to begin there.
            ColourScale::Log => {
                let base = self.least.max(1) as f64;
                (above_least(value) / base).ln_1p() / (above_least(self.greatest) / base).ln_1p()
            }
            ColourScale::Rank => {
                let up_to = self.values.partition_point(|&other| other <= value) as f64;
                (below() + up_to) / 2.0 / self.values.len().max(1) as f64
            }
            ColourScale::Distinct => below() / (self.values.len() - 1) as f64,
        }
    }
}
