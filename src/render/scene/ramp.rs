//! The colour of each step: a channel gives its level, and the ramp has a colour for each level.

use super::Rgb;
use std::sync::Arc;

/// The most colours of a ramp. With those of the marks they fit in a palette of 256.
pub const MAX_LEVELS: usize = 208;

#[derive(Clone)]
pub struct Ramp {
    pub colours: Arc<[Rgb]>,
    /// The place of its first colour among the levels of the scene's scheme.
    pub first_level: usize,
    pub channel: Channel,
}

/// What decides a step's level. A renderer may assume no order of the levels.
#[derive(Clone)]
pub enum Channel {
    /// The step's own number: the first has the first level, and the last of `steps` the last.
    StepNumber { steps: u64 },
    /// The level of each step, from step 0.
    Listed(Arc<Vec<u8>>),
    /// The levels rise from `first_step`, and each but the top one ends with its step of `last_steps`.
    Spanned { first_step: u64, last_steps: Arc<[u64]> },
    /// Every step has the first level.
    Flat,
}

/// Steps in a row that have one level.
#[derive(Clone, Copy)]
pub struct LevelRun {
    pub level: usize,
    pub last_step: u64,
}

impl Ramp {
    /// The start is step 0.
    #[inline]
    pub fn level(&self, step: u64) -> usize {
        match self.channel {
            Channel::StepNumber { steps } => {
                let gaps = steps.saturating_sub(1).max(1);
                ((step.saturating_sub(1) * self.top_level() + gaps / 2) / gaps).min(self.top_level()) as usize
            }
            Channel::Listed(ref levels) => levels[step as usize].into(),
            Channel::Spanned { ref last_steps, .. } => last_steps.partition_point(|&last| last < step),
            Channel::Flat => 0,
        }
    }

    pub fn colour(&self, step: u64) -> Rgb {
        self.colours[self.level(step)]
    }

    /// The level of a step, and how long it is sure to last.
    #[inline]
    pub fn run_from(&self, step: u64) -> LevelRun {
        let level = self.level(step);
        match self.channel {
            Channel::StepNumber { steps } => {
                let gaps = steps.saturating_sub(1).max(1);
                LevelRun { level, last_step: ((level as u64 + 1) * gaps - gaps / 2).div_ceil(self.top_level()) }
            }
            Channel::Listed(_) => LevelRun { level, last_step: step },
            Channel::Spanned { ref last_steps, .. } => {
                LevelRun { level, last_step: last_steps.get(level).copied().unwrap_or(u64::MAX) }
            }
            Channel::Flat => LevelRun { level, last_step: u64::MAX },
        }
    }

    /// The last of the steps from 1 to `steps` whose level is no higher, or 0. The levels must never fall.
    pub fn last_step_of(&self, level: usize, steps: u64) -> u64 {
        let mut within = 0;
        let mut beyond = steps + 1;
        while beyond - within > 1 {
            let between = within.midpoint(beyond);
            if self.level(between) <= level { within = between } else { beyond = between }
        }
        within
    }

    fn top_level(&self) -> u64 {
        self.colours.len() as u64 - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_ends_just_where_the_level_changes() {
        for steps in [2, 3, 104, 1000] {
            let ramp =
                Ramp { colours: vec![[0; 3]; 104].into(), first_level: 0, channel: Channel::StepNumber { steps } };
            assert_eq!([ramp.level(1), ramp.level(steps)], [0, 103]);
            for step in 1..steps {
                assert_eq!(ramp.run_from(step).last_step == step, ramp.level(step + 1) != ramp.level(step));
            }
        }
    }
}
