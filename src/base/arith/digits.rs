//! Functions of digits, which are decimal unless a base is given.

/// Returns the digits of `n` in `base`, least significant first. The number 0 has no digits.
pub fn in_base(mut n: u64, base: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let digit = (n > 0).then(|| n % base)?;
        n /= base;
        Some(digit)
    })
}

const FOUR_DIGITS: u64 = 10_000;

/// The digit sum of each number below 10,000.
static SUMS: [u8; FOUR_DIGITS as usize] = {
    let mut sums = [0; _];
    let mut n = 1;
    while n < sums.len() {
        sums[n] = sums[n / 10] + (n % 10) as u8;
        n += 1;
    }
    sums
};

/// Returns the sum of the decimal digits of `n`.
#[inline]
pub fn sum(mut n: u64) -> u64 {
    let mut sum = 0;
    while n > 0 {
        sum += u64::from(SUMS[(n % FOUR_DIGITS) as usize]);
        n /= FOUR_DIGITS;
    }
    sum
}

/// The digits of each number below 1000, padded with zeros to three digits, as a mask in which bit d stands for the
/// digit d.
const TRIPLES: [u16; 1000] = {
    let mut sets = [0; 1000];
    let mut n = 0;
    while n < 1000 {
        sets[n] = 1 << (n % 10) | 1 << (n / 10 % 10) | 1 << (n / 100);
        n += 1;
    }
    sets
};

/// Returns the set of the decimal digits of `n`, as a mask in which bit d is set if `n` has the digit d. The number 0
/// counts as having the digit 0.
#[inline]
pub fn set(mut n: u64) -> u64 {
    let mut set = 0;
    while n >= 1000 {
        set |= u64::from(TRIPLES[(n % 1000) as usize]);
        n /= 1000;
    }
    set | match n {
        0..10 => 1 << n,
        10..100 => 1 << (n % 10) | 1 << (n / 10),
        _ => u64::from(TRIPLES[n as usize]),
    }
}

/// Returns the digit at the 0-based `index` of the Champernowne sequence, 0123456789101112….
pub fn champernowne(index: u64) -> u64 {
    if index < 10 {
        return index;
    }
    // Skip the numbers of two digits, then those of three, and so on.
    let mut rest = index - 10;
    let mut width = 2;
    let mut lowest = 10u64;
    while rest / width >= 9 * lowest {
        rest -= 9 * lowest * width;
        width += 1;
        lowest *= 10;
    }
    let number = lowest + rest / width;
    let digits_after = width - 1 - rest % width;
    number / 10u64.pow(digits_after as u32) % 10
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_agree_with_the_written_numbers() {
        let written: String = (0..12_000).map(|n| n.to_string()).collect();
        for (index, digit) in written.bytes().enumerate() {
            assert_eq!(champernowne(index as u64), u64::from(digit - b'0'));
        }
        assert!(champernowne(i64::MAX as u64) < 10);
        for n in (0..12_000).chain([1_000_000, 9_007_000_005, u64::MAX]) {
            let digits = n.to_string().into_bytes().into_iter().map(|digit| u64::from(digit - b'0'));
            assert_eq!(set(n), digits.clone().fold(0, |set, digit| set | 1 << digit));
            assert_eq!(sum(n), digits.sum::<u64>());
        }
    }
}
