//! GIF's LZW compression, for frames in which most pixels have one palette index.
//!
//! The gif crate's own encoder follows its dictionary one pixel at a time, which took four fifths of an animation's
//! time. This encoder skips over a whole run of the common index at once.

use super::bits::BitWriter;

const PIXEL_BITS: u8 = 8;
const CLEAR: u32 = 1 << PIXEL_BITS;
const END: u32 = CLEAR + 1;
const CODE_BITS: u32 = 12;
const CODES: u32 = 1 << CODE_BITS;

/// The base-2 logarithm of the number of slots in the hash table, which is then at most a quarter full.
const SLOT_BITS: u32 = CODE_BITS + 2;
/// The multiplier for Fibonacci hashing: a prime close to 2^32 divided by the golden ratio.
const HASH_MULTIPLIER: u32 = 0x9e37_79b1;

/// The LZW dictionary, which maps the strings of pixels seen so far to their codes.
struct Dictionary<'a> {
    /// The hash table. From the high bits down, a slot holds the code of a string's prefix, the string's last pixel,
    /// and the string's own code. An empty slot holds 0.
    slots: Vec<u32>,
    common: u8,
    /// The codes of the strings that repeat the `common` index: `runs[i]` is the code for `i + 1` repeats.
    runs: Vec<u32>,
    next_code: u32,
    stand_ins: &'a [Vec<u8>],
}

impl<'a> Dictionary<'a> {
    fn new(common: u8, stand_ins: &'a [Vec<u8>]) -> Self {
        Self { slots: vec![0; 1 << SLOT_BITS], common, runs: vec![common.into()], next_code: END + 1, stand_ins }
    }

    fn clear(&mut self) {
        self.slots.fill(0);
        self.runs.truncate(1);
        self.next_code = END + 1;
    }

    fn code_width(&self) -> u32 {
        (self.next_code - 1).ilog2() + 1
    }

    /// Returns the code and the length of the longest string in the dictionary that `pixels` begins with. A similar
    /// colour from `stand_ins` may match a pixel where the exact one does not.
    ///
    /// It also adds that string, extended by the next pixel if there is one, to the dictionary.
    #[inline]
    fn longest_prefix(&mut self, pixels: &[u8]) -> (u32, usize) {
        let run = if pixels[0] == self.common {
            run_length(&pixels[..self.runs.len().min(pixels.len())], self.common)
        } else {
            0
        };
        let mut code = if run > 0 { self.runs[run - 1] } else { pixels[0].into() };
        let mut length = run.max(1);
        while let Some(&pixel) = pixels.get(length) {
            let key = code << PIXEL_BITS | u32::from(pixel);
            let slot = self.slot_for(key);
            let slot = if self.slots[slot] == 0 { self.slot_of_stand_in(code, pixel).unwrap_or(slot) } else { slot };
            if self.slots[slot] == 0 {
                self.slots[slot] = key << CODE_BITS | self.next_code;
                if length == run && pixel == self.common {
                    self.runs.push(self.next_code);
                }
                break;
            }
            code = self.slots[slot] % CODES;
            length += 1;
        }
        (code, length)
    }

    /// Returns the slot of a string in the dictionary that extends the string `code` with a colour close to `pixel`, if
    /// there is one.
    #[inline]
    fn slot_of_stand_in(&self, code: u32, pixel: u8) -> Option<usize> {
        let stand_ins = self.stand_ins.get(usize::from(pixel))?.iter();
        stand_ins.map(|&other| self.slot_for(code << PIXEL_BITS | u32::from(other))).find(|&slot| self.slots[slot] != 0)
    }

    /// Returns the index of the slot that holds `key`, or of the empty slot where it belongs.
    #[inline]
    fn slot_for(&self, key: u32) -> usize {
        let mut slot = (key.wrapping_mul(HASH_MULTIPLIER) >> (u32::BITS - SLOT_BITS)) as usize;
        while self.slots[slot] != 0 && self.slots[slot] >> CODE_BITS != key {
            slot = (slot + 1) % (1 << SLOT_BITS);
        }
        slot
    }
}

/// Compresses the palette indices in `pixels`. Runs of the index `common` are compressed fastest, so it should be the
/// most frequent. Returns the minimum code size followed by the codes, as the gif crate expects of a pre-encoded frame.
///
/// `stand_ins` is empty for lossless compression. Otherwise it lists similar colours for each index, and a pixel may be
/// replaced by one of those where that gives a longer match.
pub fn encode(mut pixels: &[u8], common: u8, stand_ins: &[Vec<u8>]) -> Vec<u8> {
    let mut bits = BitWriter::new(vec![PIXEL_BITS]);
    let mut dictionary = Dictionary::new(common, stand_ins);
    bits.push(CLEAR, dictionary.code_width());
    while !pixels.is_empty() {
        let (code, length) = dictionary.longest_prefix(pixels);
        bits.push(code, dictionary.code_width());
        pixels = &pixels[length..];
        dictionary.next_code += 1;
        if dictionary.next_code == CODES {
            bits.push(CLEAR, dictionary.code_width());
            dictionary.clear();
        }
    }
    bits.push(END, dictionary.code_width());
    bits.finish()
}

fn run_length(pixels: &[u8], index: u8) -> usize {
    const VECTOR: usize = 16;
    let whole = VECTOR * pixels.as_chunks().0.iter().take_while(|&&chunk| chunk == [index; VECTOR]).count();
    whole + pixels[whole..].iter().take_while(|&&pixel| pixel == index).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_decoder_gets_the_pixels_back() {
        let mut seed = 1u64;
        for (length, rarity) in
            (1..700).chain(3800..4000).chain([300_000]).flat_map(|length| [(length, 1), (length, 200)])
        {
            let pixel = |_| {
                seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                if (seed >> 40).is_multiple_of(rarity) { (seed >> 32) as u8 } else { 255 }
            };
            let pixels: Vec<u8> = (0..length).map(pixel).collect();
            let coded = encode(&pixels, 255, &[]);
            assert_eq!(
                weezl::decode::Decoder::new(weezl::BitOrder::Lsb, coded[0]).decode(&coded[1..]).unwrap(),
                pixels
            );
        }
    }
}
