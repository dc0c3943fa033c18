//! The colours along the path.

use crate::recipe::{Colours, PictureSettings, Style};
use crate::scene::{MAX_LEVELS, Rgb};
use palette::{Clamp, FromColor, Mix, Oklab, Srgb, convert::FromColorUnclamped};
use std::sync::Arc;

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

/// Within a crisp picture's fine texture half as many colours look the same, and compress far better.
pub fn levels(settings: &PictureSettings, is_crisp: bool) -> Arc<[Rgb]> {
    let count = if is_crisp { MAX_LEVELS / 2 } else { MAX_LEVELS };
    (0..count).map(|level| colour_at(settings, level as f64 / (count - 1) as f64)).collect()
}

pub fn is_one_colour(settings: &PictureSettings) -> bool {
    matches!(&settings.colours, Some(Colours::Stops(stops)) if stops.iter().all(|stop| *stop == stops[0]))
}

fn colour_at(settings: &PictureSettings, part: f64) -> Rgb {
    match (&settings.colours, settings.style) {
        (None, Style::Print) => between(&PRINT, part),
        (None, Style::Shannon) | (Some(Colours::Spectrum), _) => between(&SPECTRUM, part),
        (Some(Colours::Map(map)), _) => map.eval_continuous(part).into_array(),
        (Some(Colours::Stops(stops)), _) => between(stops, part),
    }
}

/// Mixes evenly spaced stops in Oklab, where equal steps look equal and no mix turns muddy.
fn between(stops: &[Rgb], part: f64) -> Rgb {
    let place = part * (stops.len() - 1) as f64;
    let below = stops[place as usize];
    let above = stops[place.ceil() as usize];
    if below == above {
        return below;
    }
    from_oklab(oklab(below).mix(oklab(above), place.fract()))
}

fn oklab(colour: Rgb) -> Oklab<f64> {
    Oklab::from_color(Srgb::from(colour).into_format::<f64>())
}

fn from_oklab(colour: Oklab<f64>) -> Rgb {
    Srgb::from_color_unclamped(colour).clamp().into_format::<u8>().into()
}
