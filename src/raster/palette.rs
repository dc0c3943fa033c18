//! One palette for a whole scene, built from its colours rather than from its pixels.

use super::pixel::{Pixel, Rgba, alpha_of, colour_of, opaque};
use crate::arith::FIBONACCI_HASH;
use crate::scene::colour::mix;
use crate::scene::{ColourScheme, MAX_LEVELS, Rgb};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

const CACHE_BITS: u32 = 16;

/// Anti-aliased edges get entries at these coverages.
const EDGE_COVERAGES: [u8; 3] = [64, 128, 191];

/// How much a difference in red, green and blue shows.
const CHANNEL_WEIGHTS: [u32; 3] = [3, 4, 2];

/// The background comes first, then the levels of the traces, then the accents.
#[derive(Clone)]
pub struct Palette {
    pub colours: [Rgba; 256],
    /// Colours already looked up, each above its index. A stale entry only costs a second look.
    cache: Arc<[AtomicU32]>,
}

impl Palette {
    pub const BACKGROUND: u8 = 0;
    pub const FIRST_LEVEL: u8 = 1;
    /// An entry that no pixel uses, for a GIF's unchanged pixels.
    pub const UNUSED: u8 = u8::MAX;

    /// With an entry for every level.
    pub fn new(scheme: &ColourScheme) -> Self {
        Self::with_levels(scheme, scheme.levels.to_vec())
    }

    /// Half of the levels' entries go to their anti-aliased edges.
    pub fn for_smooth_edges(scheme: &ColourScheme) -> Self {
        if scheme.background.is_none() {
            return Self::new(scheme);
        }
        let last = scheme.levels.len() - 1;
        let evenly = |count: usize| (0..count).map(move |index| scheme.levels[index * last / (count - 1)]);
        let edges_at = |coverage| {
            evenly(MAX_LEVELS / 2 / EDGE_COVERAGES.len()).map(move |colour| mix(scheme.paper, colour, coverage))
        };
        Self::with_levels(scheme, evenly(MAX_LEVELS / 2).chain(EDGE_COVERAGES.into_iter().flat_map(edges_at)).collect())
    }

    fn with_levels(scheme: &ColourScheme, levels: Vec<Rgb>) -> Self {
        let listed = [&[scheme.paper], &levels[..], &scheme.accents].concat();
        let mut colours = std::array::from_fn(|index| opaque(*listed.get(index).unwrap_or(&scheme.paper)));
        if scheme.background.is_none() {
            colours[usize::from(Self::BACKGROUND)] = Rgba::BLANK;
        }
        Self { colours, cache: (0..1 << CACHE_BITS).map(|_| AtomicU32::new(0)).collect() }
    }

    fn background(&self) -> Rgba {
        self.colours[usize::from(Self::BACKGROUND)]
    }

    pub fn is_transparent(&self) -> bool {
        alpha_of(self.background()) == 0
    }

    /// Red, green and blue of each entry in turn.
    pub fn bytes(&self) -> Vec<u8> {
        self.colours.iter().copied().flat_map(colour_of).collect()
    }

    #[inline]
    pub fn nearest(&self, pixel: Rgba) -> u8 {
        if pixel == self.background() || alpha_of(pixel) <= u8::MAX / 2 {
            return Self::BACKGROUND;
        }
        // The alpha is shifted out, which makes room for the index.
        let key = u32::from_le_bytes(pixel) << u8::BITS;
        let slot = &self.cache[(u64::from(key).wrapping_mul(FIBONACCI_HASH) >> (u64::BITS - CACHE_BITS)) as usize];
        match slot.load(Relaxed) {
            known if known >> u8::BITS == key >> u8::BITS && known != 0 => known as u8,
            _ => {
                let index = self.search(pixel);
                slot.store(key | u32::from(index), Relaxed);
                index
            }
        }
    }

    #[cold]
    fn search(&self, pixel: Rgba) -> u8 {
        let distance = |index: &u8| -> u32 {
            let differences =
                pixel.into_iter().zip(self.colours[usize::from(*index)]).map(|(a, b)| u32::from(a.abs_diff(b)));
            differences.zip(CHANNEL_WEIGHTS).map(|(difference, weight)| weight * difference * difference).sum()
        };
        let first_opaque = if self.is_transparent() { Self::FIRST_LEVEL } else { Self::BACKGROUND };
        (first_opaque..Self::UNUSED).min_by_key(distance).unwrap_or(Self::BACKGROUND)
    }
}
