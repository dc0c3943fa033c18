//! A list of integers, stored in 1, 4 or 8 bytes each, according to what the largest in magnitude needs.

use super::push_frugally;

/// A list of integers that switches to a wider element type when a number does not fit.
#[derive(Clone)]
pub enum PackedList {
    Bytes(Vec<i8>),
    Words(Vec<i32>),
    Wide(Vec<i64>),
}

impl Default for PackedList {
    fn default() -> Self {
        Self::Bytes(Vec::new())
    }
}

impl PackedList {
    pub fn zeros(length: usize) -> Self {
        Self::Bytes(vec![0; length])
    }

    /// Returns the size of the stored numbers, in bytes.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Bytes(list) => size_of_val(&list[..]),
            Self::Words(list) => size_of_val(&list[..]),
            Self::Wide(list) => size_of_val(&list[..]),
        }
    }

    /// Replaces the number at `index`, widening the element type if `number` needs it. Panics if `index` is out of
    /// bounds.
    #[inline]
    pub fn set(&mut self, index: usize, number: i64) {
        match self {
            Self::Bytes(list) if let Ok(byte) = number.try_into() => list[index] = byte,
            Self::Words(list) if let Ok(word) = number.try_into() => list[index] = word,
            Self::Wide(list) => list[index] = number,
            Self::Bytes(_) | Self::Words(_) => {
                self.widen();
                self.set(index, number);
            }
        }
    }

    /// Stores each `(index, number)` of `entries`, as [`PackedList::set`] does.
    #[inline(always)]
    pub fn set_all(&mut self, mut entries: impl Iterator<Item = (usize, i64)>) {
        // Most lists stay as bytes, so those have a loop of their own.
        if let Self::Bytes(list) = self {
            let list = &mut list[..];
            let too_large =
                entries.find(|&(index, number)| i8::try_from(number).map(|byte| list[index] = byte).is_err());
            if let Some((index, number)) = too_large {
                self.set(index, number);
            }
        }
        entries.for_each(|(index, number)| self.set(index, number));
    }

    /// Appends to `numbers` the number at each of `indices`, which must all be in bounds.
    #[inline(always)]
    pub fn get_all(&self, indices: impl Iterator<Item = usize>, numbers: &mut Vec<i64>) {
        match self {
            Self::Bytes(list) => numbers.extend(indices.map(|index| i64::from(list[index]))),
            Self::Words(list) => numbers.extend(indices.map(|index| i64::from(list[index]))),
            Self::Wide(list) => numbers.extend(indices.map(|index| list[index])),
        }
    }

    #[cold]
    fn widen(&mut self) {
        match self {
            Self::Bytes(list) => *self = Self::Words(list.iter().map(|&byte| byte.into()).collect()),
            Self::Words(list) => *self = Self::Wide(list.iter().map(|&word| word.into()).collect()),
            Self::Wide(_) => {}
        }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<i64> {
        match self {
            Self::Bytes(list) => list.get(index).map(|&number| number.into()),
            Self::Words(list) => list.get(index).map(|&number| number.into()),
            Self::Wide(list) => list.get(index).copied(),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, number: i64) {
        match self {
            Self::Bytes(list) if let Ok(byte) = number.try_into() => push_frugally(list, byte),
            Self::Words(list) if let Ok(word) = number.try_into() => push_frugally(list, word),
            Self::Wide(list) => push_frugally(list, number),
            Self::Bytes(_) | Self::Words(_) => self.widen_and_push(number),
        }
    }

    #[cold]
    fn widen_and_push(&mut self, number: i64) {
        self.widen();
        self.push(number);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_its_numbers_as_it_widens() {
        let numbers = [0, -128, 127, 128, -5, i64::MIN, 3];
        let mut list = PackedList::default();
        numbers.into_iter().for_each(|number| list.push(number));
        assert!((0..).map_while(|index| list.get(index)).eq(numbers));
    }
}
