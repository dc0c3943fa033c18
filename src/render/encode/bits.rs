//! Packs codes into bytes, low bit first, as GIF and deflate both do.

/// A buffer to which codes of any bit length are appended, lowest bit first.
pub struct BitWriter {
    bytes: Vec<u8>,
    /// The bits that have been pushed but do not yet fill a byte.
    pending: u64,
    pending_count: u32,
}

impl BitWriter {
    /// Creates a writer that appends to `bytes`.
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, pending: 0, pending_count: 0 }
    }

    /// Appends `code`, which is `width` bits long. The width must be at most 56.
    ///
    /// It always writes eight bytes and then truncates, because a branch here would be unpredictable.
    #[inline]
    pub fn push(&mut self, code: impl Into<u64>, width: u32) {
        debug_assert!(width <= u64::BITS - u8::BITS);
        let bits = self.pending | code.into() << self.pending_count;
        let count = self.pending_count + width;
        let whole_bytes = count / u8::BITS;
        let length = self.bytes.len();
        self.bytes.extend_from_slice(&bits.to_le_bytes());
        self.bytes.truncate(length + whole_bytes as usize);
        self.pending = bits >> (whole_bytes * u8::BITS);
        self.pending_count = count % u8::BITS;
    }

    /// Returns the bytes written, with the last byte padded with zero bits.
    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(&self.pending.to_le_bytes()[..self.pending_count.div_ceil(u8::BITS) as usize]);
        self.bytes
    }
}
