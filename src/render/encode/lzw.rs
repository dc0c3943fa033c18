//! GIF's LZW coding, for frames that are mostly one index.
//!
//! The gif crate's own coder follows its dictionary a pixel at a time, which took four fifths of an
//! animation's time. This one leaps over a run of the common index.

use super::bits::BitWriter;

const PIXEL_BITS: u8 = 8;
const CLEAR: u32 = 1 << PIXEL_BITS;
const END: u32 = CLEAR + 1;
const CODE_BITS: u32 = 12;
const CODES: u32 = 1 << CODE_BITS;

/// The hash table is at most a quarter full.
const SLOT_BITS: u32 = CODE_BITS + 2;
/// 2^32 over the golden ratio.
const HASH_MULTIPLIER: u32 = 0x9e37_79b1;

struct Dictionary<'a> {
    /// Each holds a string's prefix and last pixel, above its code; 0 is empty.
    slots: Vec<u32>,
    common: u8,
    /// The codes of one, two, three and more of the common index.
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

    /// The code and the length of the longest known string that `pixels` begin with. That string and
    /// the pixel after it get the next code.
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

    /// That of a known string which goes on from `code` with something like `pixel`.
    #[inline]
    fn slot_of_stand_in(&self, code: u32, pixel: u8) -> Option<usize> {
        let stand_ins = self.stand_ins.get(usize::from(pixel))?.iter();
        stand_ins.map(|&other| self.slot_for(code << PIXEL_BITS | u32::from(other))).find(|&slot| self.slots[slot] != 0)
    }

    /// The slot that holds this key, or the empty one where it belongs.
    #[inline]
    fn slot_for(&self, key: u32) -> usize {
        let mut slot = (key.wrapping_mul(HASH_MULTIPLIER) >> (u32::BITS - SLOT_BITS)) as usize;
        while self.slots[slot] != 0 && self.slots[slot] >> CODE_BITS != key {
            slot = (slot + 1) % (1 << SLOT_BITS);
        }
        slot
    }
}

/// The least code size and then the codes, as the gif crate takes a frame that is already coded.
/// If there are `stand_ins` for each index, a pixel may become one of them where that makes a string longer.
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
