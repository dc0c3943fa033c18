//! A variable-length encoding of integers, with seven bits to a byte, so that numbers near zero take one byte.

/// The flag that is set in every byte of an encoded number except the last.
const CONTINUES: u8 = 0x80;

#[inline]
pub fn push(bytes: &mut Vec<u8>, number: i64) {
    // Zigzag coding: 0, -1, 1, -2 become 0, 1, 2, 3.
    let mut bits = (number << 1 ^ number >> 63) as u64;
    while bits >= CONTINUES.into() {
        bytes.push(bits as u8 | CONTINUES);
        bits >>= 7;
    }
    bytes.push(bits as u8);
}

pub fn read(bytes: &[u8]) -> impl Iterator<Item = i64> {
    bytes.split_inclusive(|byte| byte & CONTINUES == 0).map(|bytes| {
        let bits = bytes.iter().rev().fold(0, |bits, byte| bits << 7 | u64::from(byte & !CONTINUES));
        (bits >> 1) as i64 ^ -((bits & 1) as i64)
    })
}
