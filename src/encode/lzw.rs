//! GIF's LZW coding, for frames that are mostly one index.
//!
//! The gif crate's own coder follows its dictionary a pixel at a time, which took four fifths of an
//! animation's time. This one leaps over a run of the common index.

use super::bits::Bits;

const CLEAR: u32 = 256;
const END: u32 = 257;
const CODES: u32 = 1 << 12;
const SLOT_BITS: u32 = 14;

/// The least code size and then the codes, as the gif crate takes a frame that is already coded.
pub fn encode(mut pixels: &[u8], common: u8) -> Vec<u8> {
    let mut bits = Bits::new(vec![8]);
    // Each slot holds a string's prefix and last pixel, above its code; 0 is empty.
    let mut slots = vec![0u32; 1 << SLOT_BITS];
    // The codes of one, two, three and more of the common index.
    let mut runs = vec![u32::from(common)];
    let mut next_code = END + 1;
    let width = |next_code: u32| (next_code - 1).ilog2() + 1;
    bits.push(CLEAR, width(next_code));
    while let Some(&first) = pixels.first() {
        let run = if first == common { run_length(&pixels[..runs.len().min(pixels.len())], common) } else { 0 };
        let (mut code, mut length) = if run > 0 { (runs[run - 1], run) } else { (first.into(), 1) };
        while let Some(&pixel) = pixels.get(length) {
            let key = code << 8 | u32::from(pixel);
            let mut slot = (key.wrapping_mul(0x9e37_79b1) >> (32 - SLOT_BITS)) as usize;
            while slots[slot] != 0 && slots[slot] >> 12 != key {
                slot = (slot + 1) % (1 << SLOT_BITS);
            }
            if slots[slot] == 0 {
                slots[slot] = key << 12 | next_code;
                if length == run && pixel == common {
                    runs.push(next_code);
                }
                break;
            }
            (code, length) = (slots[slot] % CODES, length + 1);
        }
        bits.push(code, width(next_code));
        (pixels, next_code) = (&pixels[length..], next_code + 1);
        if next_code == CODES {
            bits.push(CLEAR, width(next_code));
            slots.fill(0);
            runs.truncate(1);
            next_code = END + 1;
        }
    }
    bits.push(END, width(next_code));
    bits.finish()
}

fn run_length(pixels: &[u8], index: u8) -> usize {
    let whole = 16 * pixels.as_chunks().0.iter().take_while(|&&chunk| chunk == [index; 16]).count();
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
            let coded = encode(&pixels, 255);
            assert_eq!(
                weezl::decode::Decoder::new(weezl::BitOrder::Lsb, coded[0]).decode(&coded[1..]).unwrap(),
                pixels
            );
        }
    }
}
