//! Writes the value that decides a step on a small tag at the corner of each candidate.

use crate::picture::text::labels::{EASY_SIZE, LEAST_NUMBER_SCALE};
use crate::render::scene::colour::contrasting;
use crate::render::scene::{PixelRect, Rgb, Shape, View, font};
use crate::subject::DecidingValues;

pub const COLOUR: Rgb = [240, 196, 90];

/// The default size of a tag's text, as a share of a square. The text is larger where that would be hard to read, and
/// smaller where it would be too wide.
const TEXT_SIZE: f64 = 0.25;
/// The greatest width of a tag's text, as a share of a square.
const MAX_WIDTH: f64 = 0.8;
/// The distances of a tag's centre to the right of its square's centre and above it, as shares of a square.
const OFFSET: [f64; 2] = [0.3, 0.37];
/// The height of a tag, as a multiple of the size of its text.
const HEIGHT: f64 = 1.25;

/// Returns the shapes of the tags that write each of the `deciding` values at the corner of its square in `view`. There
/// are none if the squares are too small for numbers.
pub fn shapes(deciding: &DecidingValues, view: &View) -> Vec<Shape> {
    let mut shapes = Vec::new();
    if view.scale < LEAST_NUMBER_SCALE {
        return shapes;
    }
    for (square, value) in &deciding.values {
        let centre = view.pixel(*square).moved(OFFSET[0] * view.scale, -OFFSET[1] * view.scale);
        if !PixelRect::around(centre, view.scale).meets(view.area) {
            continue;
        }
        let text = value.to_string();
        let size = font::size_to_fit(&text, (TEXT_SIZE * view.scale).max(EASY_SIZE), MAX_WIDTH * view.scale);
        // The round ends of the line hold the outer halves of the first and the last digit.
        let half_length = size * (font::width(&text) - font::DIGIT_WIDTH).max(0.0) / 2.0;
        let [from, to] = [-half_length, half_length].map(|across| centre.moved(across, 0.0));
        shapes.push(Shape::Line { from, to, width: HEIGHT * size, colour: COLOUR });
        shapes.push(Shape::text(centre, 0.5, size, text, contrasting(COLOUR)));
    }
    shapes
}
