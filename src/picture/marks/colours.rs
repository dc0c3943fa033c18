//! Chooses the colours that the user has left open for their own marks.

use super::style::MarkStyle;
use crate::picture::colour::hues;
use crate::picture::colour::perception::{contrast, least_difference};
use crate::recipe::{BuiltInMark, PictureSettings};
use crate::render::scene::colour::{BLACK, WHITE};
use crate::render::scene::{MarkerShape, Rgb};

/// The colours that a mark can be given when the user names none. Each has a plain name of its own.
const CANDIDATES: [Rgb; 14] = [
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

/// A colour that has at least this contrast with the background is preferred for a mark.
const LEAST_CONTRAST: f64 = 3.3;

/// The number of colours that are sampled from the steps' colours, for comparison with a mark's colour.
const SAMPLES: usize = 8;

/// Returns the style of each of the user's marks. A mark with no colour gets one that shows on the background `paper`
/// and differs as much as possible from the other colours in the picture, for colour-blind readers too.
pub fn styles_of_own_marks(settings: &PictureSettings, paper: Rgb) -> Vec<MarkStyle> {
    if settings.own_marks.is_empty() {
        return Vec::new();
    }
    let mut in_the_picture = hues::distinct(settings, paper, SAMPLES);
    if settings.marks.as_ref().is_none_or(|marks| !marks.is_empty()) {
        for mark in BuiltInMark::ALL.into_iter().filter(|mark| !mark.is_a_step()) {
            in_the_picture
                .extend([false, true].map(|is_trapped| mark.default_style(settings.style, is_trapped).colour));
        }
    }
    let mut taken: Vec<Rgb> = settings.own_marks.iter().filter_map(|mark| Some(mark.look.colour.as_ref()?.0)).collect();
    let mut styles = Vec::new();
    for mark in &settings.own_marks {
        let shape = mark.look.shape.unwrap_or(MarkerShape::DOT);
        if let Some((colour, colour_name)) = mark.look.colour.clone() {
            styles.push(MarkStyle { colour, colour_name, shape });
            continue;
        }
        let merit = |&colour: &Rgb| {
            let differences = in_the_picture.iter().chain(&taken).map(|&other| least_difference(colour, other));
            let shows = contrast(colour, paper) >= LEAST_CONTRAST;
            (!taken.contains(&colour), shows, (differences.fold(1.0, f64::min) * 1e6) as u32)
        };
        let colour = CANDIDATES.into_iter().max_by_key(merit).unwrap_or(WHITE);
        taken.push(colour);
        styles.push(MarkStyle::new(colour, shape));
    }
    styles
}
