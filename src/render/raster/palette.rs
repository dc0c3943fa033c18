//! One palette for a whole scene, built from its colours rather than from its pixels.

use super::pixel::{Pixel, Rgba, alpha_of, colour_of, opaque};
use crate::base::arith::FIBONACCI_HASH;
use crate::render::scene::colour::mix;
use crate::render::scene::{ColourScheme, MAX_LEVELS, Rgb};
use multiversion::multiversion;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

const CACHE_BITS: u32 = 16;

/// Anti-aliased edges get entries at these coverages.
const EDGE_COVERAGES: [u8; 3] = [64, 128, 191];

/// Under a moving camera: each tone, and how many hues have it.
const MOVING_TONES: [(u8, usize); 6] = [(255, 40), (218, 40), (190, 24), (166, 24), (118, 16), (62, 12)];
/// What is left of a hue in the entries for a trail, and how many hues have those.
const TRAIL_TONES: [u8; 3] = [185, 115, 50];
const TRAIL_HUES: usize = 9;
/// About that of the next hue, or of the next tone.
const STAND_IN_DISTANCE: i32 = 10_000;
const MOST_STAND_INS: usize = 6;
/// How much a difference in red, green and blue shows.
const CHANNEL_WEIGHTS: [i32; 3] = [3, 4, 2];

/// The background comes first, then the levels of the traces, then the accents.
#[derive(Clone)]
pub struct Palette {
    pub colours: [Rgba; 256],
    /// The same, a channel at a time.
    channels: Arc<Channels>,
    /// Colours already looked up, each above its index. A stale entry only costs a second look.
    cache: Arc<[AtomicU32]>,
}

type Channels = [[i32; 256]; 3];

impl Palette {
    pub const BACKGROUND: u8 = 0;
    pub const FIRST_LEVEL: u8 = 1;
    /// An entry that no pixel uses, for a GIF's unchanged pixels.
    pub const UNUSED: u8 = u8::MAX;

    /// With an entry for every level.
    pub fn new(scheme: &ColourScheme) -> Self {
        Self::with_levels(scheme, scheme.levels.to_vec())
    }

    /// The same, with the tints of a trail in place of the least needed accents if there is no other room.
    pub fn for_hard_edges(scheme: &ColourScheme, trail_colour: Option<Rgb>) -> Self {
        let tints = Self::tints(scheme, trail_colour);
        let room = usize::from(Self::UNUSED - Self::FIRST_LEVEL) - scheme.levels.len() - tints.len();
        let accents = scheme.accents.iter().copied().take(room).chain(tints).collect();
        Self::new(&ColourScheme { accents, ..scheme.clone() })
    }

    /// Half of the levels' entries go to their anti-aliased edges, and to the tints of a trail if there is one.
    pub fn for_smooth_edges(scheme: &ColourScheme, trail_colour: Option<Rgb>) -> Self {
        let tints = Self::tints(scheme, trail_colour);
        let edges = if scheme.background.is_some() { &EDGE_COVERAGES[..] } else { &[] };
        let hues_of_an_edge = (MAX_LEVELS / 2 - tints.len()) / EDGE_COVERAGES.len();
        let mut levels = toned(scheme, scheme.paper, u8::MAX, MAX_LEVELS / 2);
        levels.extend(edges.iter().flat_map(|&coverage| toned(scheme, scheme.paper, coverage, hues_of_an_edge)));
        Self::with_levels(scheme, [levels, tints].concat())
    }

    /// For frames that differ in every pixel. Few hues and tones make few bytes, and the motion hides their steps.
    pub fn for_motion(scheme: &ColourScheme, trail_colour: Option<Rgb>) -> Self {
        let tones = MOVING_TONES.into_iter().flat_map(|(tone, hues)| toned(scheme, scheme.paper, tone, hues));
        Self::with_levels(scheme, tones.chain(Self::tints(scheme, trail_colour)).collect())
    }

    /// For a picture whose pixels mix the colours of squares. Such mixes cannot be foreseen, so the entries are learnt
    /// from `pixels`. A scheme with few levels keeps those exactly.
    pub fn for_means(scheme: &ColourScheme, pixels: &[Rgba]) -> Self {
        const FEW_LEVELS: usize = 16;
        /// The quantiser learns from one pixel in this many.
        const SAMPLING: i32 = 3;
        const MAX_PIXELS: usize = 1 << 19;
        let mut levels = if scheme.levels.len() <= FEW_LEVELS { scheme.levels.to_vec() } else { Vec::new() };
        let is_ink = |pixel: &Rgba| alpha_of(*pixel) > 0 && colour_of(*pixel) != scheme.paper;
        let inked = pixels.iter().copied().filter(is_ink);
        let stride = inked.clone().count() / MAX_PIXELS + 1;
        let sample: Vec<u8> = inked.step_by(stride).flat_map(|pixel| opaque(colour_of(pixel))).collect();
        if !sample.is_empty() {
            let quantiser = color_quant::NeuQuant::new(SAMPLING, MAX_LEVELS - levels.len(), &sample);
            levels.extend(quantiser.color_map_rgb().as_chunks::<3>().0);
        }
        Self::with_levels(scheme, levels)
    }

    fn tints(scheme: &ColourScheme, trail_colour: Option<Rgb>) -> Vec<Rgb> {
        let tinted = |colour| TRAIL_TONES.map(|tone| toned(scheme, colour, tone, TRAIL_HUES));
        trail_colour.into_iter().flat_map(tinted).flatten().collect()
    }

    fn with_levels(scheme: &ColourScheme, levels: Vec<Rgb>) -> Self {
        let listed = [&[scheme.paper], &levels[..], &scheme.accents].concat();
        let mut colours = std::array::from_fn(|index| opaque(*listed.get(index).unwrap_or(&scheme.paper)));
        if scheme.background.is_none() {
            colours[usize::from(Self::BACKGROUND)] = Rgba::BLANK;
        }
        let channels = Arc::new([0, 1, 2].map(|channel| colours.map(|colour| colour[channel].into())));
        Self { colours, channels, cache: (0..1 << CACHE_BITS).map(|_| AtomicU32::new(0)).collect() }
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

    /// For each entry, the few others that could stand in for it in a picture that moves, nearest first.
    pub fn stand_ins(&self) -> Vec<Vec<u8>> {
        let stand_ins = |&colour: &Rgba| {
            let distance = |index: &u8| distance(&self.channels, (*index).into(), colour_of(colour));
            let mut near: Vec<u8> = (Self::FIRST_LEVEL..Self::UNUSED).collect();
            near.retain(|index| colour != self.background() && (1..=STAND_IN_DISTANCE).contains(&distance(index)));
            near.sort_by_key(distance);
            near.truncate(MOST_STAND_INS);
            near
        };
        self.colours.iter().map(stand_ins).collect()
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
        let first_opaque = if self.is_transparent() { Self::FIRST_LEVEL } else { Self::BACKGROUND };
        nearest_entry(&self.channels, colour_of(pixel), first_opaque)
    }
}

/// The first of the nearest, from `first` on. Each distance carries its index, so that the loop is vectorised.
#[multiversion(targets("x86_64+avx2"))]
fn nearest_entry(channels: &Channels, colour: Rgb, first: u8) -> u8 {
    let mut best = i32::MAX;
    for index in 0..channels[0].len() {
        let is_usable = index >= usize::from(first) && index != usize::from(Palette::UNUSED);
        let keyed = distance(channels, index, colour) << u8::BITS | index as i32;
        best = best.min(if is_usable { keyed } else { i32::MAX });
    }
    best as u8
}

/// From an entry to a colour: squared, and weighted by how much each channel shows.
#[inline(always)]
fn distance(channels: &Channels, index: usize, colour: Rgb) -> i32 {
    let part =
        |channel: usize| CHANNEL_WEIGHTS[channel] * (channels[channel][index] - i32::from(colour[channel])).pow(2);
    part(0) + part(1) + part(2)
}

/// So many of the levels, evenly spaced, each `tone` 255ths of the way from `ground`.
fn toned(scheme: &ColourScheme, ground: Rgb, tone: u8, count: usize) -> Vec<Rgb> {
    let last = scheme.levels.len() - 1;
    (0..count).map(|index| mix(ground, scheme.levels[index * last / (count - 1)], tone)).collect()
}
