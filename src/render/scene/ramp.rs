//! The colour of each step. A [`Channel`] gives the step a *level*, which is an index into the colours of a [`Ramp`].

use super::Rgb;
use crate::base::arith::last_that_passes;
use std::sync::Arc;

/// The most colours in a ramp. Together with the colours of the marks, they fit in a palette of 256.
pub const MAX_LEVELS: usize = 208;

/// A list of colours, with the rule that chooses one of them for each step.
#[derive(Clone)]
pub struct Ramp {
    pub colours: Arc<[Rgb]>,
    /// The index of this ramp's first colour in the `levels` of the scene's colour scheme.
    pub first_level: usize,
    pub channel: Channel,
}

/// The rule that gives each step its level, which is an index into a ramp's colours. A renderer must not assume that
/// levels rise with the steps.
#[derive(Clone)]
pub enum Channel {
    /// The level is proportional to the step number: step 1 has the first level, and step `steps` has the last.
    StepNumber { steps: u64 },
    /// The level of each step is listed, beginning with step 0.
    Listed(Arc<Vec<u8>>),
    /// The levels rise in spans of steps. Level `i` ends with the step `last_steps[i]`, and the top level has no end.
    /// `first_step` is the step at which the legend's colour bar begins.
    Spanned { first_step: u64, last_steps: Arc<[u64]> },
    /// Every step has the first level.
    Flat,
}

/// The colour level that a run of consecutive steps shares, and the last step of the run.
#[derive(Clone, Copy)]
pub struct LevelRun {
    pub level: usize,
    pub last_step: u64,
}

impl Ramp {
    /// Returns the index into `colours` for `step`. Step 0 is the starting square.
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

    /// Returns the colour level of `step`, and the last step that is certain to share it.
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

    /// Returns the last step from 1 to `steps` whose level is at most `level`, or 0 if there is none. The levels must
    /// never decrease from step to step.
    pub fn last_step_of(&self, level: usize, steps: u64) -> u64 {
        last_that_passes(0, steps, |step| self.level(step) <= level)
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
