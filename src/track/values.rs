//! Running statistics of the values that a filling writes.

use crate::base::arith::number_set::NumberSet;

/// Running statistics of the values that a filling has written.
pub struct WrittenValues {
    pub count: u64,
    pub least: FirstOccurrence,
    pub greatest: FirstOccurrence,
    pub used: NumberSet,
    pub distinct_count: u64,
    /// The steps, not yet made, that will fill the squares that `find` asks about, latest first.
    awaited: Vec<u64>,
    /// The steps that have filled squares that `find` asks about, each with the value that it wrote.
    pub found: Vec<(u64, i64)>,
}

/// A value, and the step that first wrote it.
#[derive(Clone, Copy)]
pub struct FirstOccurrence {
    pub value: i64,
    pub step: u64,
}

impl WrittenValues {
    /// Creates the statistics of a filling whose first value will be `first`. The values that the `awaited` steps write
    /// will be recorded in `found`.
    pub fn new(first: i64, mut awaited: Vec<u64>) -> Self {
        awaited.sort_unstable_by(|a, b| b.cmp(a));
        let occurrence = FirstOccurrence { value: first, step: 0 };
        let mut values = Self {
            count: 0,
            least: occurrence,
            greatest: occurrence,
            used: NumberSet::default(),
            distinct_count: 0,
            awaited,
            found: Vec::new(),
        };
        values.add_a_new_one(first);
        values
    }

    pub fn add(&mut self, values: &[i64]) {
        while let Some(step) = self.awaited.pop_if(|step| *step < self.count + values.len() as u64) {
            self.found.push((step, values[(step - self.count) as usize]));
        }
        for &value in values {
            if !self.used.contains(value) {
                self.add_a_new_one(value);
            }
            self.count += 1;
        }
    }

    fn add_a_new_one(&mut self, value: i64) {
        self.used.insert(value);
        self.distinct_count += 1;
        let occurrence = FirstOccurrence { value, step: self.count };
        if value < self.least.value {
            self.least = occurrence;
        } else if value > self.greatest.value {
            self.greatest = occurrence;
        }
    }
}
