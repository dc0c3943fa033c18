//! `color-by`: spreads the values of the steps over the levels of a ramp.

use crate::base::arith::FIBONACCI_HASH;
use crate::base::error::{Result, refuse};
use crate::recipe::ColourScale;
use crate::subject::Values;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::ops::Range;
use std::sync::Arc;

/// Ranks are judged from a sample of about this many steps.
const SAMPLE_STEPS: u64 = 1 << 16;

pub struct Shading {
    pub scale: Scale,
    pub level_count: usize,
    /// Of each step, from step 0.
    pub levels: Arc<Vec<u8>>,
}

pub struct Scale {
    pub kind: ColourScale,
    pub least: i64,
    pub greatest: i64,
    /// In rising order: for `rank` a sample of the steps' values, and for `distinct` each value once.
    pub values: Vec<i64>,
}

impl Shading {
    /// Steps before `first_drawn` have no say in the scale.
    pub fn new(values: &Values, kind: ColourScale, first_drawn: u64, most_levels: usize) -> Result<Self> {
        let parts = values.parts();
        let scale_of = |part: &Range<u64>| Scale::of_part(values, part.clone(), kind, first_drawn, most_levels);
        let scales: Vec<Result<Scale>> = parts.par_iter().map(scale_of).collect();
        let scale = Scale::merged(kind, scales.into_iter().collect::<Result<_>>()?);
        let level_count = if kind == ColourScale::Distinct { scale.values.len() } else { most_levels };
        if level_count > most_levels {
            refuse!(
                "⟨color-scale distinct⟩ has a limit of {most_levels} values, and there are more; try `rank` or `log`"
            );
        }
        let top_level = (level_count - 1) as f64;
        let mut levels = vec![0; values.count() as usize];
        let chunks = levels.par_chunks_mut(values.part_length() as usize);
        chunks.zip(parts).try_for_each(|(levels, part)| {
            let first = part.start;
            values.for_each(part, |step, value| {
                levels[(step - first) as usize] = (scale.part(value) * top_level + 0.5) as u8
            })
        })?;
        Ok(Self { scale, level_count, levels: Arc::new(levels) })
    }

    /// Whether the colours are a graded scale that only rises with the steps.
    pub fn is_in_step_order(&self) -> bool {
        self.scale.kind != ColourScale::Distinct
            && self.scale.least < self.scale.greatest
            && self.levels[1..].is_sorted()
    }
}

impl Scale {
    fn of_part(values: &Values, part: Range<u64>, kind: ColourScale, first_drawn: u64, most: usize) -> Result<Self> {
        let mut scale = Self { kind, least: i64::MAX, greatest: i64::MIN, values: Vec::new() };
        let mut distinct = FxHashSet::default();
        // The sample is by a hash, since every so-manyth step might fall in with a period of the walk.
        let sampled_hashes = u64::MAX / values.count().div_ceil(SAMPLE_STEPS);
        values.for_each(part, |step, value| {
            if step < first_drawn {
                return;
            }
            scale.least = scale.least.min(value);
            scale.greatest = scale.greatest.max(value);
            match kind {
                ColourScale::Rank if step.wrapping_mul(FIBONACCI_HASH) <= sampled_hashes => scale.values.push(value),
                ColourScale::Distinct if distinct.len() <= most => _ = distinct.insert(value),
                _ => {}
            }
        })?;
        scale.values.extend(distinct);
        Ok(scale)
    }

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
