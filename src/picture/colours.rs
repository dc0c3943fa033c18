//! The colours of the steps.

use crate::recipe::{Colours, PictureSettings, StyleName};
use crate::render::scene::Rgb;
use palette::color_difference::Wcag21RelativeContrast;
use palette::{Clamp, FromColor, Mix, Oklab, Srgb, convert::FromColorUnclamped};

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
const PRINT: [Rgb; 5] = [[240, 142, 0], [218, 66, 34], [160, 20, 92], [76, 20, 128], [14, 10, 56]];

/// For walkers: each far from those before it, on black and on white.
const TEAM: [Rgb; 8] = [
    [255, 48, 36],
    [0, 176, 255],
    [255, 214, 0],
    [40, 220, 70],
    [214, 110, 255],
    [255, 140, 0],
    [0, 232, 204],
    [255, 130, 180],
];
const PRINTED_TEAM: [Rgb; 8] = [
    [220, 30, 30],
    [16, 16, 24],
    [0, 110, 220],
    [240, 160, 0],
    [0, 150, 70],
    [150, 50, 190],
    [0, 170, 180],
    [130, 80, 30],
];

/// A named map is trimmed to where it has this contrast with the paper, by at most so many hundredths at each end.
const LEAST_CONTRAST: f64 = 2.2;
const MOST_TRIMMED: u32 = 42;

/// Evenly spaced, from the first to the last.
pub fn graded(settings: &PictureSettings, paper: Rgb, count: usize) -> Vec<Rgb> {
    let shows = |part: &f64| contrast(colour_at(settings, *part), paper) >= LEAST_CONTRAST;
    let trims = || (0..=MOST_TRIMMED).map(|hundredths| f64::from(hundredths) / 100.0);
    let mut first = 0.0;
    let mut last = 1.0;
    if let Some(Colours::Map(_)) = settings.colours {
        first = trims().find(shows).unwrap_or(first);
        last = trims().map(|trim| 1.0 - trim).find(shows).unwrap_or(last);
    }
    let part = |level: usize| first + (last - first) * level as f64 / (count - 1).max(1) as f64;
    (0..count).map(|level| colour_at(settings, part(level).min(1.0))).collect()
}

/// One for each value: those of a list in order, if it has enough.
pub fn distinct(settings: &PictureSettings, paper: Rgb, count: usize) -> Vec<Rgb> {
    match &settings.colours {
        Some(Colours::Stops(stops)) if stops.len() >= count => stops[..count].into(),
        None if settings.colours_walkers() && count <= TEAM.len() => match settings.style {
            StyleName::Shannon => TEAM[..count].into(),
            StyleName::Print => PRINTED_TEAM[..count].into(),
        },
        _ => graded(settings, paper, count),
    }
}

fn contrast(a: Rgb, b: Rgb) -> f64 {
    Srgb::from(a).into_format::<f64>().relative_contrast(Srgb::from(b).into_format())
}

pub fn is_one_colour(settings: &PictureSettings) -> bool {
    matches!(&settings.colours, Some(Colours::Stops(stops)) if stops.iter().all(|stop| *stop == stops[0]))
}

fn colour_at(settings: &PictureSettings, part: f64) -> Rgb {
    match (&settings.colours, settings.style) {
        (None, StyleName::Print) => between(&PRINT, part),
        (None, StyleName::Shannon) | (Some(Colours::Spectrum), _) => between(&SPECTRUM, part),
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
