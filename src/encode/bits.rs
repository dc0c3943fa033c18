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

    #[inline]
    pub fn push(&mut self, code: u32, width: u32) {
        self.pending |= u64::from(code) << self.count;
        self.count += width;
        if self.count >= 32 {
            self.bytes.extend_from_slice(&(self.pending as u32).to_le_bytes());
            (self.pending, self.count) = (self.pending >> 32, self.count - 32);
        }
    }

    /// Pads the last byte with zeros.
    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(&self.pending.to_le_bytes()[..self.count.div_ceil(8) as usize]);
        self.bytes
    }
}
