//! A subset of a walk's steps that can be indexed by position.

/// A set of steps, stored as runs of consecutive steps. The steps must be added in ascending order.
#[derive(Default)]
pub struct StepRuns {
    runs: Vec<Stretch>,
    count: u64,
}

struct Stretch {
    first_step: u64,
    /// The 0-based position of `first_step` in the set, which is the number of steps in the earlier runs.
    first_rank: u64,
}

impl StepRuns {
    /// Creates the set of the steps from 1 to `last`.
    pub fn all(last: u64) -> Self {
        let mut runs = Self::default();
        runs.add(1, last);
        runs
    }

    pub fn add(&mut self, first_step: u64, count: u64) {
        if self.runs.is_empty() || self.nth(self.count) != first_step {
            self.runs.push(Stretch { first_step, first_rank: self.count });
        }
        self.count += count;
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// Returns the step at the 0-based position `rank` in the set. Past the end, the last run is treated as continuing.
    pub fn nth(&self, rank: u64) -> u64 {
        let begun = self.runs.partition_point(|run| run.first_rank <= rank);
        self.runs[..begun].last().map_or(1 + rank, |run| run.first_step + rank - run.first_rank)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_are_counted_off_across_the_gaps() {
        let mut runs = StepRuns::default();
        [(3, 2), (5, 1), (9, 1)].into_iter().for_each(|(first, count)| runs.add(first, count));
        assert_eq!([0, 1, 2, 3, 4].map(|rank| runs.nth(rank)), [3, 4, 5, 9, 10]);
        assert_eq!((runs.count(), runs.runs.len()), (4, 2));
    }
}
