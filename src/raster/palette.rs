//! One palette for a whole scene, built from its colours rather than from its pixels.

use super::canvas::{Rgba, colour_of, with_alpha};
use crate::recipe::Rgb;
use crate::scene::shape::mix;
use crate::scene::{LEVELS, Ramp, Theme};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

const CACHE_BITS: u32 = 16;

/// Entry 0 is the background, then come the path's colours, then those of marks and text.
pub struct Palette {
    pub colours: [Rgba; 256],
    /// Colours already looked up, each with its index. A stale entry only costs a second look.
    cache: Vec<AtomicU32>,
}

impl Palette {
    /// An entry that no pixel uses, for a GIF's unchanged pixels.
    pub const UNUSED: u8 = u8::MAX;

    /// With `smooth`, half of the path's entries go to its anti-aliased edges.
    pub fn new(theme: &Theme, ramp: &Ramp, smooth: bool) -> Self {
        let spread =
            |count: usize| (0..count).map(move |index| ramp.colours[index * (ramp.colours.len() - 1) / (count - 1)]);
        let mut colours: Vec<Rgb> = vec![theme.paper];
        if smooth && theme.background.is_some() {
            colours.extend(spread(LEVELS / 2));
            colours.extend(
                [64, 128, 191]
                    .into_iter()
                    .flat_map(|cover| spread(LEVELS / 6).map(move |colour| mix(theme.paper, colour, cover))),
            );
        } else {
            colours.extend(ramp.colours.iter());
        }
        let marks = theme.colours();
        let edges =
            [128, 64, 191].into_iter().flat_map(|cover| marks[..6].iter().map(move |&mark| mix([0; 3], mark, cover)));
        let greys = [44, 105, 140, 20, 70, 88, 122, 160, 180, 200, 218].map(|strength| theme.grey(strength));
        let first_extra = colours.len();
        for colour in marks.iter().copied().chain(greys).chain(edges) {
            if !colours[first_extra..].contains(&colour) {
                colours.push(colour);
            }
        }
        let mut colours = std::array::from_fn(|index| with_alpha(*colours.get(index).unwrap_or(&theme.paper), u8::MAX));
        if theme.background.is_none() {
            colours[0] = [0; 4];
        }
        Self { colours, cache: (0..1 << CACHE_BITS).map(|_| AtomicU32::new(0)).collect() }
    }

    pub fn is_transparent(&self) -> bool {
        self.colours[0][3] == 0
    }

    /// Red, green and blue of each entry in turn.
    pub fn bytes(&self) -> Vec<u8> {
        self.colours.iter().copied().flat_map(colour_of).collect()
    }

    #[inline]
    pub fn nearest(&self, pixel: Rgba) -> u8 {
        if pixel == self.colours[0] || pixel[3] < 128 {
            return 0;
        }
        let key = u32::from_le_bytes(pixel) << 8;
        let slot = &self.cache[(key.wrapping_mul(0x9e37_79b1) >> (32 - CACHE_BITS)) as usize];
        match slot.load(Relaxed) {
            known if known & !0xff == key && known != 0 => known as u8,
            _ => {
                let index = self.search(pixel);
                slot.store(key | u32::from(index), Relaxed);
                index
            }
        }
    }

    #[cold]
    fn search(&self, pixel: Rgba) -> u8 {
        let distance = |index: &u8| {
            let gap =
                |channel: usize| u32::from(pixel[channel].abs_diff(self.colours[usize::from(*index)][channel])).pow(2);
            3 * gap(0) + 4 * gap(1) + 2 * gap(2)
        };
        (u8::from(self.is_transparent())..Self::UNUSED).min_by_key(distance).unwrap_or(0)
    }
}
