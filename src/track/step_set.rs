//! A set of the steps of a walk, stored as one bit for each step.

use super::StepBlock;

const WORD: u64 = u64::BITS as u64;

#[derive(Clone, Default)]
pub struct StepSet {
    words: Vec<u64>,
}

impl StepSet {
    pub fn insert(&mut self, step: u64) {
        let word = (step / WORD) as usize;
        if word >= self.words.len() {
            self.words.resize(word + 1, 0);
        }
        self.words[word] |= 1 << (step % WORD);
    }

    #[inline]
    pub fn contains(&self, step: u64) -> bool {
        self.word_at(step) >> (step % WORD) & 1 == 1
    }

    /// Returns whether the set may contain a step of `block`, erring towards true. A block has at most 64 steps, so
    /// only two words need to be tested.
    #[inline]
    pub fn meets(&self, block: StepBlock) -> bool {
        self.word_at(block.steps_before + 1) | self.word_at(block.last_step()) != 0
    }

    pub fn intersection(&self, other: &Self) -> Self {
        Self { words: self.words.iter().zip(&other.words).map(|(a, b)| a & b).collect() }
    }

    pub fn count(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    #[inline]
    fn word_at(&self, step: u64) -> u64 {
        self.words.get((step / WORD) as usize).copied().unwrap_or(0)
    }
}

impl FromIterator<u64> for StepSet {
    fn from_iter<I: IntoIterator<Item = u64>>(steps: I) -> Self {
        let mut set = Self::default();
        steps.into_iter().for_each(|step| set.insert(step));
        set
    }
}
