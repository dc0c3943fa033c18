//! One palette for a whole scene, built from its colours rather than from its pixels.

use super::pixel::{Pixel, Rgba, alpha_of, colour_of, opaque};
use crate::base::arith::FIBONACCI_HASH;
use crate::render::scene::colour::mix;
use crate::render::scene::{ColourScheme, MAX_LEVELS, Rgb};
use multiversion::multiversion;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

const CACHE_BITS: u32 = 16;

/// The coverages, out of 255, for which the palette has colours for anti-aliased edges.
const EDGE_COVERAGES: [u8; 3] = [64, 128, 191];

/// The shades in the palette for a moving camera. Each pair is an opacity out of 255, and the number of hues that get
/// an entry at that opacity.
const MOVING_TONES: [(u8, usize); 6] = [(255, 40), (218, 40), (190, 24), (166, 24), (118, 16), (62, 12)];
/// The opacities, out of 255, at which hues are mixed over the colour of an animation's trail to make the trail's
/// palette entries.
const TRAIL_TONES: [u8; 3] = [185, 115, 50];
/// The number of hues that get a palette entry at each opacity in `TRAIL_TONES`.
const TRAIL_HUES: usize = 9;
/// The greatest squared colour distance at which lossy GIF compression may replace one palette entry with another. It
/// is about the distance between neighbouring hues or opacities.
const STAND_IN_DISTANCE: i32 = 10_000;
const MOST_STAND_INS: usize = 6;
/// The weights of red, green and blue in a colour distance, by how visible a difference in each is.
const CHANNEL_WEIGHTS: [i32; 3] = [3, 4, 2];

/// A palette of 256 colours for indexed pictures. The background comes first, then the colours of the steps or cells
/// (the *levels*), then those of marks and text (the *accents*).
#[derive(Clone)]
pub struct Palette {
    pub colours: [Rgba; 256],
    /// The red, green and blue values of `colours` as three separate arrays, for a vectorised search.
    channels: Arc<Channels>,
    /// A cache for `nearest`. Each slot has a colour in its high 24 bits and that colour's index in its low 8. An
    /// overwritten slot only costs another search.
    cache: Arc<[AtomicU32]>,
}

type Channels = [[i32; 256]; 3];

impl Palette {
    pub const BACKGROUND: u8 = 0;
    pub const FIRST_LEVEL: u8 = 1;
    /// The index that no pixel uses, which a GIF can therefore give to its unchanged pixels.
    pub const UNUSED: u8 = u8::MAX;

    /// Creates a palette of the scheme's background, all of its `levels`, and as many of its `accents` as fit.
    pub fn new(scheme: &ColourScheme) -> Self {
        Self::with_levels(scheme, scheme.levels.to_vec())
    }

    /// Creates a palette that has an exact entry for each of the scheme's `levels`, and tints of `trail_colour` if it
    /// is given. If there is no room for the tints, they replace the least important accents.
    pub fn for_hard_edges(scheme: &ColourScheme, trail_colour: Option<Rgb>) -> Self {
        let tints = Self::tints(scheme, trail_colour);
        let room = usize::from(Self::UNUSED - Self::FIRST_LEVEL) - scheme.levels.len() - tints.len();
        let accents = scheme.accents.iter().copied().take(room).chain(tints).collect();
        Self::new(&ColourScheme { accents, ..scheme.clone() })
    }

    /// Creates a palette for anti-aliased lines. It samples the scheme's `levels` at full opacity and, unless the
    /// background is transparent, at the partial coverages of edge pixels. It also has tints of `trail_colour` if that
    /// is given.
    pub fn for_smooth_edges(scheme: &ColourScheme, trail_colour: Option<Rgb>) -> Self {
        let tints = Self::tints(scheme, trail_colour);
        let edges = if scheme.background.is_some() { &EDGE_COVERAGES[..] } else { &[] };
        let hues_of_an_edge = (MAX_LEVELS / 2 - tints.len()) / EDGE_COVERAGES.len();
        let mut levels = toned(scheme, scheme.paper, u8::MAX, MAX_LEVELS / 2);
        levels.extend(edges.iter().flat_map(|&coverage| toned(scheme, scheme.paper, coverage, hues_of_an_edge)));
        Self::with_levels(scheme, [levels, tints].concat())
    }

    /// Creates a coarse palette for the frames of a moving camera. Fewer colours compress better, and the motion hides
    /// the banding.
    pub fn for_motion(scheme: &ColourScheme, trail_colour: Option<Rgb>) -> Self {
        let tones = MOVING_TONES.into_iter().flat_map(|(tone, hues)| toned(scheme, scheme.paper, tone, hues));
        Self::with_levels(scheme, tones.chain(Self::tints(scheme, trail_colour)).collect())
    }

    /// Creates a palette for a picture whose pixels average the colours of several squares. Those averages cannot be
    /// predicted, so the entries are quantised from `pixels`. A scheme with few levels keeps those exactly.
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

    /// Returns the red, green and blue bytes of each entry in turn.
    pub fn bytes(&self) -> Vec<u8> {
        self.colours.iter().copied().flat_map(colour_of).collect()
    }

    /// Returns, for each entry, the indices of a few similar colours that could replace it unnoticed in a moving
    /// picture, nearest first. The background's list is empty.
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

    /// Returns the index of the entry nearest to `pixel`. A mostly transparent pixel gets the background's index.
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

/// Returns the index of the palette entry nearest to `colour`, among those from `first` on other than
/// [`Palette::UNUSED`]. The lowest index wins a tie.
///
/// Each distance is packed together with its index, so that the loop can be vectorised.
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

/// Returns the squared distance from the palette entry at `index` to `colour`, weighted by how visible each channel is.
#[inline(always)]
fn distance(channels: &Channels, index: usize, colour: Rgb) -> i32 {
    let part =
        |channel: usize| CHANNEL_WEIGHTS[channel] * (channels[channel][index] - i32::from(colour[channel])).pow(2);
    part(0) + part(1) + part(2)
}

/// Returns `count` evenly spaced colours from the scheme's `levels`, each mixed over `ground` with an opacity of `tone`
/// out of 255.
fn toned(scheme: &ColourScheme, ground: Rgb, tone: u8, count: usize) -> Vec<Rgb> {
    let last = scheme.levels.len() - 1;
    (0..count).map(|index| mix(ground, scheme.levels[index * last / (count - 1)], tone)).collect()
}
