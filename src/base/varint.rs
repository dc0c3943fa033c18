//! Whole numbers packed seven bits to a byte, so that those near zero take one.

#[inline]
pub fn push(bytes: &mut Vec<u8>, number: i64) {
    let mut bits = (number << 1 ^ number >> 63) as u64;
    while bits >= 0x80 {
        bytes.push(bits as u8 | 0x80);
        bits >>= 7;
    }
    bytes.push(bits as u8);
}

pub fn read(bytes: &[u8]) -> impl Iterator<Item = i64> {
    bytes.split_inclusive(|byte| byte & 0x80 == 0).map(|bytes| {
        let bits = bytes.iter().rev().fold(0, |bits, byte| bits << 7 | u64::from(byte & 0x7f));
        (bits >> 1) as i64 ^ -((bits & 1) as i64)
    })
}
