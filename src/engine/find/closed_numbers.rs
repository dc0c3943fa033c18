//! Some of the closed squares, by number. To ask so is far quicker than to find the square and its tile.

/// The set reaches so many at first, and so many more for each that it holds.
const FIRST_REACH: u64 = 1 << 20;
const REACH_PER_NUMBER: u64 = 64;

#[derive(Default)]
pub struct ClosedNumbers {
    words: Vec<u64>,
    pub count: u64,
}

impl ClosedNumbers {
    const WORD: u64 = u64::BITS as u64;

    #[inline]
    pub fn contains(&self, number: u64) -> bool {
        self.words.get((number / Self::WORD) as usize).is_some_and(|word| word >> (number % Self::WORD) & 1 == 1)
    }

    #[inline]
    pub fn insert(&mut self, number: u64) {
        if number < FIRST_REACH + REACH_PER_NUMBER * self.count {
            let word = (number / Self::WORD) as usize;
            if word >= self.words.len() {
                self.words.resize(word + 1, 0);
            }
            self.words[word] |= 1 << (number % Self::WORD);
            self.count += 1;
        }
    }

    pub fn end(&self) -> u64 {
        self.words.len() as u64 * Self::WORD
    }
}
