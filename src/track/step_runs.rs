//! Some of the steps of a walk, as runs, so that they can be counted off.

/// The steps must be added in rising order.
#[derive(Default)]
pub struct StepRuns {
    runs: Vec<Stretch>,
    count: u64,
}

struct Stretch {
    first_step: u64,
    /// How many steps the runs before it have.
    first_rank: u64,
}

impl StepRuns {
    /// The steps from 1 to `last`.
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

    /// The step of this rank, from 0. Past the end, the last run goes on.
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
