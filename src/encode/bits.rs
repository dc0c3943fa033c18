//! Packs codes into bytes, low bit first, as GIF and deflate both do.

pub struct Bits {
    bytes: Vec<u8>,
    pending: u64,
    count: u32,
}

impl Bits {
    /// Goes on after `bytes`.
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, pending: 0, count: 0 }
    }

    /// `width` is at most 56. A whole word is written and cut back, since a branch here could not be foreseen.
    #[inline]
    pub fn push(&mut self, code: impl Into<u64>, width: u32) {
        let (pending, count, length) = (self.pending | code.into() << self.count, self.count + width, self.bytes.len());
        self.bytes.extend_from_slice(&pending.to_le_bytes());
        self.bytes.truncate(length + count as usize / 8);
        (self.pending, self.count) = (pending >> (count & !7), count & 7);
    }

    /// Pads the last byte with zeros.
    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(&self.pending.to_le_bytes()[..self.count.div_ceil(8) as usize]);
        self.bytes
    }
}
