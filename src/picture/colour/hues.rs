//! The colours of the steps.

use super::theme::Theme;
use crate::expr::{Expr, Var};
use crate::picture::marks::MarkStyle;
use crate::recipe::{BuiltInMark, Colours, OwnMark, PictureSettings, StyleName};
use crate::render::scene::colour::{BLACK, WHITE, contrasting};
use crate::render::scene::{MarkerShape, Rgb};
use palette::color_difference::{EuclideanDistance, Wcag21RelativeContrast};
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

/// For walkers: each is far from those before it.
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
const TEAM_ON_WHITE: [Rgb; 8] = [
    [16, 16, 24],
    [220, 30, 30],
    [0, 110, 220],
    [240, 160, 0],
    [0, 150, 70],
    [150, 50, 190],
    [0, 170, 180],
    [130, 80, 30],
];

/// For the marks that have none. Each has a plain name of its own.
const MARK_COLOURS: [Rgb; 14] = [
    WHITE,
    BLACK,
    [255, 0, 230],
    [0, 245, 235],
    [255, 235, 0],
    [255, 145, 0],
    [240, 20, 20],
    [40, 230, 50],
    [0, 165, 255],
    [200, 120, 255],
    [255, 150, 190],
    [0, 150, 160],
    [130, 30, 160],
    [135, 75, 30],
];
const LEAST_CONTRAST_OF_A_MARK: f64 = 3.3;

/// A named map is trimmed to where it has this contrast with the paper, by at most so many hundredths at each end.
const LEAST_CONTRAST: f64 = 2.2;
const MOST_TRIMMED: u32 = 42;

/// Evenly spaced, from the first to the last.
pub fn graded(settings: &PictureSettings, paper: Rgb, count: usize) -> Vec<Rgb> {
    let shows = |part: &f64| contrast(colour_at(settings, *part), paper) >= LEAST_CONTRAST;
    let trims = || (0..=MOST_TRIMMED).map(|hundredths| f64::from(hundredths) / 100.0);
    let mut first = 0.0;
    let mut last = 1.0;
    if let Some(Colours::Map(_) | Colours::Shades(_)) = settings.colours {
        first = trims().find(shows).unwrap_or(first);
        last = trims().map(|trim| 1.0 - trim).find(shows).unwrap_or(last);
    }
    // The greatest values should stand out most.
    if matches!(settings.colours, Some(Colours::Shades(_))) && contrasting(paper) == WHITE {
        std::mem::swap(&mut first, &mut last);
    }
    let part = |level: usize| first + (last - first) * level as f64 / (count - 1).max(1) as f64;
    (0..count).map(|level| colour_at(settings, part(level).clamp(0.0, 1.0))).collect()
}

/// One for each value: those of a list in order, if it has enough.
pub fn distinct(settings: &PictureSettings, paper: Rgb, count: usize) -> Vec<Rgb> {
    match &settings.colours {
        Some(Colours::Stops(stops)) if stops.len() >= count => stops[..count].into(),
        None if settings.colours_walkers() && count <= TEAM.len() => {
            if contrasting(paper) == WHITE {
                TEAM[..count].into()
            } else {
                TEAM_ON_WHITE[..count].into()
            }
        }
        _ => graded(settings, paper, count),
    }
}

/// Each mark that has no colour gets the one that is furthest from all those in the picture.
pub fn of_own_marks(settings: &PictureSettings, theme: Theme) -> Vec<MarkStyle> {
    /// So many colours stand for those of the steps.
    const SAMPLES: usize = 8;
    if settings.own_marks.is_empty() {
        return Vec::new();
    }
    let mut taken = distinct(settings, theme.paper, SAMPLES);
    let has_built_in_marks = settings.marks.as_ref().is_none_or(|marks| !marks.is_empty());
    for is_trapped in [false, true].into_iter().filter(|_| has_built_in_marks) {
        taken.extend(
            BuiltInMark::ALL
                .iter()
                .filter(|mark| !mark.is_a_step())
                .map(|mark| mark.default_style(settings.style, is_trapped).colour),
        );
    }
    let mut of_marks = Vec::from_iter(settings.own_marks.iter().filter_map(|mark| Some(mark.look.colour.as_ref()?.0)));
    let style = |OwnMark { look, .. }: &OwnMark| {
        let shape = look.shape.unwrap_or(MarkerShape::DOT);
        if let Some((colour, colour_name)) = look.colour.clone() {
            return MarkStyle { colour, colour_name, shape };
        }
        let merit = |colour: &Rgb| {
            let distances = taken.iter().chain(&of_marks).map(|&other| oklab(*colour).distance(oklab(other)));
            let shows = contrast(*colour, theme.paper) >= LEAST_CONTRAST_OF_A_MARK;
            (!of_marks.contains(colour), shows, (distances.fold(1.0, f64::min) * 1e6) as u32)
        };
        let colour = MARK_COLOURS.into_iter().max_by_key(merit).unwrap_or(theme.ink);
        of_marks.push(colour);
        MarkStyle::new(colour, shape)
    };
    settings.own_marks.iter().map(style).collect()
}

fn contrast(a: Rgb, b: Rgb) -> f64 {
    Srgb::from(a).into_format::<f64>().relative_contrast(Srgb::from(b).into_format())
}

/// What the colours stand for, unless that is just the order of the steps.
pub fn meaning(settings: &PictureSettings) -> Option<&str> {
    let of_the_expression = settings.colour_by.as_ref().map(|colour_by| match colour_by.expr {
        Expr::Var(Var::Visits) => "earlier visits",
        _ if colour_by.source == "value" => "the value",
        _ if colour_by.source == "walker" => "the walker",
        _ => &colour_by.source,
    });
    settings.legend_title.as_deref().or(of_the_expression)
}

pub fn is_one_colour(settings: &PictureSettings) -> bool {
    matches!(&settings.colours, Some(Colours::Stops(stops)) if stops.iter().all(|stop| *stop == stops[0]))
}

fn colour_at(settings: &PictureSettings, part: f64) -> Rgb {
    match (&settings.colours, settings.style) {
        (None, StyleName::Print) => between(&PRINT, part),
        (None, StyleName::Shannon) | (Some(Colours::Spectrum), _) => between(&SPECTRUM, part),
        (Some(Colours::Map(map) | Colours::Shades(map)), _) => map.eval_continuous(part).into_array(),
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
