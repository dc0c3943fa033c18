//! The lists of colours that steps, cells and walkers can have.

use super::perception::{contrast, from_oklab, oklab};
use super::spectrum;
use crate::expr::{Expr, Var};
use crate::recipe::{Colours, PictureSettings, StyleName};
use crate::render::scene::Rgb;
use crate::render::scene::colour::{WHITE, contrasting};
use crate::track::Moment;
use palette::Mix;

/// The colours of the print style. They run from light to dark, so that the order survives in grey.
const PRINT: [Rgb; 5] = [[240, 142, 0], [218, 66, 34], [160, 20, 92], [76, 20, 128], [14, 10, 56]];

/// The colours of walkers on a dark background. They avoid the colours of the marks and vary in lightness. No two of
/// the first few are opposites, which would mix to grey when the picture is shrunk.
const TEAM: [Rgb; 8] = [
    [255, 172, 64],
    [136, 104, 255],
    [96, 214, 255],
    [235, 45, 125],
    [0, 160, 165],
    [160, 100, 45],
    [255, 185, 205],
    [60, 170, 255],
];
/// The colours of walkers on a light background. Two rivals are black and red, as they are usually published.
const TEAM_ON_WHITE: [Rgb; 8] = [
    [16, 16, 24],
    [220, 30, 30],
    [0, 110, 220],
    [245, 160, 30],
    [90, 200, 215],
    [110, 30, 140],
    [245, 150, 200],
    [150, 140, 100],
];

/// The gradients of the first and the second of two walkers on a dark background, from each one's first step to its last.
const WARM_AND_COOL: [[Rgb; 3]; 2] =
    [[[244, 56, 32], [255, 128, 36], [255, 196, 110]], [[136, 84, 255], [70, 128, 255], [56, 200, 255]]];

/// The most values that each get a colour of their own by default.
pub const MAX_CATEGORIES: usize = 16;

/// The most common values that can be told apart as shades of blue.
pub const MOST_BLUES: usize = COMMON.len();

/// A value counts as rare if it makes up less than this fraction of all the values that are coloured.
const RARE_SHARE: f64 = 0.04;

/// The colours of a few common values, from the commonest on. They are close in hue, so that a fine pattern of them does not
/// mix to grey, and far apart in lightness.
const COMMON: [Rgb; 5] = [[26, 42, 104], [32, 92, 166], [40, 150, 178], [136, 208, 190], [244, 240, 196]];
const COMMON_ON_WHITE: [Rgb; 5] = [[232, 238, 244], [160, 206, 214], [64, 152, 188], [32, 84, 150], [16, 24, 72]];
/// The fractions that may be trimmed from the start and from the end of the `COMMON` gradient. The start is trimmed if
/// empty squares must be distinguished from filled ones, the end if rare values must stand out, and both if there are
/// at most two common values.
const COMMON_TRIMS: [f64; 2] = [0.2, 0.35];

/// The gradient for rare values on a dark background, from the least rare to the rarest.
const RARE: [Rgb; 4] = [[255, 96, 80], [255, 150, 40], [255, 205, 40], [255, 250, 90]];
const RARE_ON_WHITE: [Rgb; 4] = [[255, 150, 0], [235, 30, 30], [190, 0, 110], [120, 0, 30]];

/// The gradient on a dark background, from the least value to the greatest, for values that jump from square to square
/// and for a few ordered values.
const GLOW: [Rgb; 6] = [[26, 28, 88], [88, 46, 152], [170, 56, 150], [236, 92, 96], [255, 172, 72], [255, 246, 180]];
const GLOW_ON_WHITE: [Rgb; 5] = [[252, 244, 214], [250, 180, 100], [220, 80, 90], [120, 36, 130], [20, 16, 64]];
/// The gradient on a dark background for many ordered values of which the greatest are rare. It goes on through
/// green, so that the greatest values differ in hue where they can no longer differ much in lightness.
const LONG_GLOW: [Rgb; 9] =
    [GLOW[0], GLOW[1], GLOW[2], GLOW[3], [255, 160, 60], [250, 222, 60], [160, 240, 110], [150, 245, 235], WHITE];
/// The fraction of [`GLOW`] or [`GLOW_ON_WHITE`] that is left out at the end nearest the background's colour, if empty
/// squares must be distinguished from the least value.
const GLOW_ABOVE_THE_GROUND: f64 = 0.2;

/// The gradients for negative and for positive values on a dark background, each from the least magnitude to the
/// greatest. Even the first colour differs plainly from that of zero. Blue and red are not opposites, so a fine pattern
/// of signs does not mix to grey.
const DIVERGING: [[Rgb; 3]; 2] =
    [[[28, 52, 124], [32, 98, 208], [64, 160, 255]], [[132, 30, 52], [226, 78, 70], [255, 184, 130]]];
const DIVERGING_ON_WHITE: [[Rgb; 3]; 2] =
    [[[176, 208, 240], [62, 128, 204], [12, 48, 128]], [[252, 190, 186], [228, 72, 72], [140, 12, 32]]];

/// The colours of -1, 0 and 1 on a dark background. The two signs differ in lightness as well as in hue, so that their
/// pattern survives shrinking.
const SIGNS: [Rgb; 3] = [[44, 116, 204], [24, 24, 34], [255, 184, 96]];
const SIGNS_ON_WHITE: [Rgb; 3] = [[24, 72, 160], [244, 242, 238], [244, 150, 60]];

/// The contrast ratio with the background that each end of a named colour map is trimmed to reach. An end that cannot
/// reach it within [`MOST_TRIMMED`] is left as it is.
const LEAST_CONTRAST: f64 = 2.2;
/// The most that is trimmed from each end of a named colour map, in hundredths of its length.
const MOST_TRIMMED: u32 = 42;

/// Returns `count` evenly spaced colours along the gradient that `settings` choose. A named colour map loses any end
/// that is too like the background `paper`, and one of a single hue is reversed on a dark background.
pub fn graded(settings: &PictureSettings, paper: Rgb, count: usize) -> Vec<Rgb> {
    let shows = |part: &f64| contrast(colour_at(settings, paper, *part), paper) >= LEAST_CONTRAST;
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
    (0..count).map(|level| colour_at(settings, paper, part(level).clamp(0.0, 1.0))).collect()
}

/// Returns a colour for each of `count` values or walkers. A user's list is taken in order, if it is long enough.
pub fn distinct(settings: &PictureSettings, paper: Rgb, count: usize) -> Vec<Rgb> {
    let is_dark = contrasting(paper) == WHITE;
    match &settings.colours {
        Some(Colours::Stops(stops)) if stops.len() >= count => stops[..count].into(),
        Some(Colours::Categories { colours, .. }) => colours.clone(),
        Some(Colours::WarmAndCool) if count <= 2 => WARM_AND_COOL[..count].iter().map(|stops| stops[1]).collect(),
        None if settings.colours_walkers() && count <= TEAM.len() => {
            let team = if is_dark { TEAM } else { TEAM_ON_WHITE };
            team[..count].into()
        }
        _ => graded(settings, paper, count),
    }
}

/// Returns the number and the colour of each walker that has made a step. A walker with a gradient has its middle colour.
pub fn walker_colours(settings: &PictureSettings, paper: Rgb, ending: &Moment) -> Vec<(u16, Rgb)> {
    let walkers = ending.walkers_with_steps();
    let colours = distinct(settings, paper, walkers.len());
    walkers.into_iter().zip(colours).collect()
}

/// Returns the indices of the common values and those of the rare ones, each from the quietest colour to the most
/// striking. The common values keep their order, except that one that is clearly the commonest comes first.
pub fn quietest_first(frequencies: &[usize]) -> [Vec<usize>; 2] {
    /// A value is clearly commoner than another if it occurs at least this many times as often.
    const CLEARLY_COMMONER: f64 = 1.25;
    /// The least share of all the values that the commonest must have for it to be taken out of its order.
    const DOMINANT_SHARE: f64 = 1.0 / 3.0;
    let total: usize = frequencies.iter().sum();
    let is_rare = |&index: &usize| (frequencies[index] as f64) < RARE_SHARE * total as f64;
    let (mut rare, mut common): (Vec<usize>, Vec<usize>) = (0..frequencies.len()).partition(is_rare);
    rare.sort_by_key(|&index| std::cmp::Reverse(frequencies[index]));
    if let Some(commonest) = (0..common.len()).max_by_key(|&place| frequencies[common[place]])
        && frequencies[common[commonest]] as f64 >= CLEARLY_COMMONER * frequencies[common[0]] as f64
        && frequencies[common[commonest]] as f64 >= DOMINANT_SHARE * total as f64
    {
        common[..=commonest].rotate_right(1);
    }
    [common, rare]
}

/// Returns a colour for each of a few values, given how often each occurs. The commonest value is the closest to `paper`, and
/// rare values have warm colours that stand out.
pub fn categories(frequencies: &[usize], paper: Rgb, has_empty_squares: bool) -> Vec<Rgb> {
    let (common, rare) = if contrasting(paper) == WHITE { (COMMON, RARE) } else { (COMMON_ON_WHITE, RARE_ON_WHITE) };
    let order = quietest_first(frequencies);
    let rare_count = order[1].len();
    // Two common values often form a checkerboard, which would dazzle in the darkest and the lightest colours.
    let are_few = frequencies.len() - rare_count <= 2;
    let start = if has_empty_squares || are_few { COMMON_TRIMS[0] } else { 0.0 };
    let trim = if rare_count == 0 && !are_few { 0.0 } else { COMMON_TRIMS[1] };
    let end = 1.0 - trim;
    let spread = |count: usize| (0..count).map(move |index| index as f64 / (count - 1).max(1) as f64);
    let of_common = spread(frequencies.len() - rare_count).map(|part| between(&common, start + (end - start) * part));
    let of_rare = spread(rare_count).map(|part| between(&rare, part));

    let mut colours = vec![paper; frequencies.len()];
    for (index, colour) in order.concat().into_iter().zip(of_common.chain(of_rare)) {
        colours[index] = colour;
    }
    colours
}

/// Returns a colour for each of a few values, whose `frequencies` are listed in ascending order of the values. The
/// colours move steadily away from `paper`, in larger steps between common values than between rare ones.
pub fn ordered_categories(frequencies: &[usize], paper: Rgb, has_empty_squares: bool) -> Vec<Rgb> {
    /// The constant that is added to a value's frequency, relative to the mean frequency, to give its weight in the
    /// spacing of the colours. It keeps the colours of rare values apart.
    const LEAST_WEIGHT: f64 = 1.5;
    let total: usize = frequencies.iter().sum();
    let mean = total.max(1) as f64 / frequencies.len() as f64;
    let weight = |count: usize| LEAST_WEIGHT + count as f64 / mean;
    let mut places = vec![0.0];
    for pair in frequencies.windows(2) {
        places.push(places[places.len() - 1] + weight(pair[0]) + weight(pair[1]));
    }
    let length = places[places.len() - 1];
    let in_the_top_third: usize = frequencies[2 * frequencies.len() / 3..].iter().sum();
    let has_a_tail = frequencies.len() > GLOW.len() && (in_the_top_third as f64) < RARE_SHARE * total as f64;
    let is_long = has_a_tail && contrasting(paper) == WHITE && !has_empty_squares;
    let colour = |part: f64| if is_long { between(&LONG_GLOW, part) } else { glow_at(part, paper, has_empty_squares) };
    places.into_iter().map(|place| colour(place / length)).collect()
}

fn diverging_at(part: f64, paper: Rgb) -> Rgb {
    let ([negative, positive], [_, zero, _]) =
        if contrasting(paper) == WHITE { (DIVERGING, SIGNS) } else { (DIVERGING_ON_WHITE, SIGNS_ON_WHITE) };
    let signed = 2.0 * part - 1.0;
    if signed.abs() < f64::EPSILON {
        return zero;
    }
    between(if signed < 0.0 { &negative } else { &positive }, signed.abs())
}

fn glow_at(part: f64, paper: Rgb, has_empty_squares: bool) -> Rgb {
    let start = if has_empty_squares { GLOW_ABOVE_THE_GROUND } else { 0.0 };
    let stops = if contrasting(paper) == WHITE { &GLOW[..] } else { &GLOW_ON_WHITE };
    between(stops, start + (1.0 - start) * part)
}

/// Returns a phrase for what the colours stand for: the legend's title if one is set, or else a description of
/// `color-by`. Returns `None` if neither is set.
pub fn meaning(settings: &PictureSettings) -> Option<&str> {
    if let Some(title) = &settings.legend_title {
        return Some(title);
    }
    let colour_by = settings.colour_by.as_ref()?;
    Some(match (&colour_by.expr, colour_by.source.as_str()) {
        (Expr::Var(Var::Visits), _) => "earlier visits",
        (Expr::Var(Var::N), "label") => "the square's number",
        (_, "label") => "the label",
        (_, "value") => "the value",
        (_, "walker") => "the walker",
        (_, source) => source,
    })
}

pub fn is_one_colour(settings: &PictureSettings) -> bool {
    matches!(&settings.colours, Some(Colours::Stops(stops)) if stops.iter().all(|stop| *stop == stops[0]))
}

fn colour_at(settings: &PictureSettings, paper: Rgb, part: f64) -> Rgb {
    match (&settings.colours, settings.style) {
        (None, StyleName::Print) => between(&PRINT, part),
        (None, StyleName::Shannon) | (Some(Colours::Spectrum), _) => spectrum::colour_at(part),
        (&Some(Colours::Glow { has_empty_squares }), _) => glow_at(part, paper, has_empty_squares),
        (Some(Colours::WarmAndCool), _) if part < 0.5 => between(&WARM_AND_COOL[0], 2.0 * part),
        (Some(Colours::WarmAndCool), _) => between(&WARM_AND_COOL[1], 2.0 * part - 1.0),
        (Some(Colours::Diverging), _) => diverging_at(part, paper),
        (Some(Colours::Signs), _) if contrasting(paper) == WHITE => between(&SIGNS, part),
        (Some(Colours::Signs), _) => between(&SIGNS_ON_WHITE, part),
        (Some(Colours::Map(map) | Colours::Shades(map)), _) => map.eval_continuous(part).into_array(),
        (Some(Colours::Stops(stops) | Colours::Categories { colours: stops, .. }), _) => between(stops, part),
    }
}

/// Returns the colour that lies the fraction `part` of the way along evenly spaced `stops`. It mixes in Oklab, where
/// equal steps look equal and no mix turns muddy.
fn between(stops: &[Rgb], part: f64) -> Rgb {
    let place = part * (stops.len() - 1) as f64;
    let below = stops[place as usize];
    let above = stops[place.ceil() as usize];
    if below == above {
        return below;
    }
    from_oklab(oklab(below).mix(oklab(above), place.fract()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::colour::perception::{difference, least_difference};
    use crate::recipe::BuiltInMark;
    use crate::render::scene::colour::BLACK;

    #[test]
    fn walkers_stand_apart_from_each_other_and_from_the_marks() {
        for team in [TEAM, TEAM_ON_WHITE] {
            for (index, &colour) in team.iter().enumerate() {
                for &other in &team[..index] {
                    assert!(difference(colour, other) > 0.12, "{colour:?} and {other:?}");
                    let least = if index < 4 { 0.14 } else { 0.04 };
                    assert!(least_difference(colour, other) > least, "{colour:?} and {other:?}");
                }
            }
        }
        for colour in TEAM {
            for mark in [BuiltInMark::Start, BuiltInMark::Unvisited] {
                for is_trapped in [false, true] {
                    let of_the_mark = mark.default_style(StyleName::Shannon, is_trapped).colour;
                    assert!(difference(colour, of_the_mark) > 0.12, "{colour:?} and {mark:?}");
                }
            }
        }
    }

    #[test]
    fn the_commonest_value_is_the_quietest_and_the_rarest_the_loudest() {
        for paper in [BLACK, WHITE] {
            let loudness: Vec<f64> = categories(&[300, 1, 500, 7], paper, false)
                .into_iter()
                .map(|colour| difference(colour, paper))
                .collect();
            assert!(loudness.iter().all(|&other| loudness[2] <= other), "{loudness:?}");
            assert!(loudness.iter().all(|&other| loudness[1] >= other), "{loudness:?}");
        }
    }
}
