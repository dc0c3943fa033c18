//! The colour of each step.

use crate::recipe::{Colours, Look, Rgb, Style};
use palette::{Clamp, FromColor, Mix, Oklab, Srgb, convert::FromColorUnclamped};
use std::sync::Arc;

/// The most colours along the path. With those of the marks they fit in a palette of 256.
pub const LEVELS: usize = 208;

/// Red to violet. Blue and violet are lifted, so that late detours read on black and on red.
const SPECTRUM: [Rgb; 8] = [
    [255, 24, 16],
    [255, 132, 0],
    [255, 226, 0],
    [60, 232, 30],
    [0, 226, 180],
    [0, 170, 255],
    [92, 110, 255],
    [206, 130, 255],
];

/// Light to dark, so that the order survives in grey.
const PRINT: [Rgb; 5] = [[245, 180, 70], [226, 104, 56], [170, 44, 96], [84, 24, 120], [14, 10, 56]];

#[derive(Clone)]
pub struct Ramp {
    pub colours: Arc<[Rgb]>,
    /// The number of steps less one, but at least 1.
    last: u64,
}

impl Ramp {
    /// Within a crisp picture's fine texture half as many colours look the same, and compress far better.
    pub fn new(look: &Look, steps: u64, crisp: bool) -> Self {
        let levels = if crisp { LEVELS / 2 } else { LEVELS };
        let colour = |level: usize| {
            let part = level as f64 / (levels - 1) as f64;
            match &look.colours {
                None if look.style == Style::Print => between(&PRINT, part),
                None | Some(Colours::Spectrum) => between(&SPECTRUM, part),
                Some(Colours::Map(map)) => map.eval_continuous(part).into_array(),
                Some(Colours::Stops(stops)) => between(stops, part),
            }
        };
        Self { colours: (0..levels).map(colour).collect(), last: steps.saturating_sub(1).max(1) }
    }

    /// The level of a step, counted from 1. The first step has the first and the last the last.
    #[inline]
    pub fn level(&self, step: u64) -> usize {
        ((step.saturating_sub(1) * self.top() + self.last / 2) / self.last).min(self.top()) as usize
    }

    /// The first step with a later level than this.
    pub fn end_of(&self, level: usize) -> u64 {
        ((level as u64 + 1) * self.last - self.last / 2).div_ceil(self.top()) + 1
    }

    fn top(&self) -> u64 {
        self.colours.len() as u64 - 1
    }

    pub fn is_one_colour(&self) -> bool {
        self.colours.iter().all(|colour| *colour == self.colours[0])
    }
}

/// Mixes evenly spaced stops in Oklab, where equal steps look equal and no mix turns muddy.
fn between(stops: &[Rgb], part: f64) -> Rgb {
    let place = part * (stops.len() - 1) as f64;
    let (below, above) = (stops[place as usize], stops[place.ceil() as usize]);
    if below == above {
        return below;
    }
    let lab = |colour: Rgb| Oklab::from_color(Srgb::from(colour).into_format::<f64>());
    Srgb::from_color_unclamped(lab(below).mix(lab(above), place.fract())).clamp().into_format::<u8>().into()
}
