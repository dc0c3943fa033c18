//! The size of the labels that `numbers` writes on the squares.

use crate::base::error::Result;
use crate::board::Bounds;
use crate::picture::square_reader::SquareReader;
use crate::recipe::PictureSettings;
use crate::render::scene::View;
use crate::render::scene::font::DIGIT_WIDTH;

/// The smallest font size, in pixels, that can be read.
pub const LEGIBLE_SIZE: f64 = 7.0;
/// The smallest font size, in pixels, that is easy to read.
pub const EASY_SIZE: f64 = 11.0;
pub const MAX_TEXT_SIZE: f64 = 400.0;

/// The most squares that a view may have if numbers are to be written on them.
pub const MAX_NUMBERS: u64 = 1_000_000;
/// The scale, in pixels a square, below which squares get no labels, since not even one digit could be read.
pub const LEAST_NUMBER_SCALE: f64 = 16.0;

/// The greatest width of a square's label, as a fraction of a square.
pub const LABEL_WIDTH: f64 = 0.66;
/// The greatest font size of labels of one character, as a fraction of a square.
const DIGIT_SIZE: f64 = 0.42;
/// The greatest font size of labels of several characters, as a fraction of a square.
const NUMBER_SIZE: f64 = 0.3;

/// Returns the font size of the squares' labels in `view`, in pixels. It is 0 if the squares are too small or too many,
/// or if the labels cannot be computed.
pub fn text_size(reader: &SquareReader, view: &View) -> f64 {
    let are_few = view.scale >= LEAST_NUMBER_SCALE && view.squares().area() <= MAX_NUMBERS;
    if are_few { label_size(reader, view.squares()).map_or(0.0, |size| size * view.scale) } else { 0.0 }
}

/// Returns the least whole scale, in pixels a square, at which the squares' labels are easy to read. Returns `None` if
/// the picture has no labels, or if they are too many or cannot be computed.
pub fn easy_scale(reader: &SquareReader, settings: &PictureSettings) -> Option<f64> {
    let squares = settings.window.unwrap_or(reader.on_board.track.tally.bounds.widened(1));
    if !settings.numbers || squares.area() > MAX_NUMBERS {
        return None;
    }
    label_size(reader, squares).ok().map(|size| (EASY_SIZE / size).ceil())
}

/// Returns the font size for the labels on `squares`, as a fraction of a square, such that the longest one fits. Fails
/// if a label cannot be computed.
pub fn label_size(reader: &SquareReader, squares: Bounds) -> Result<f64> {
    let mut vars = reader.vars_after(reader.last_step);
    let mut letters = 1;
    for square in squares.points() {
        if let Some(label) = reader.text_on(square, &mut vars)? {
            letters = letters.max(itoa::Buffer::new().format(label).len());
        }
    }
    Ok(label_share(letters))
}

/// Returns the text size for labels of up to `letters` characters, as a share of a square.
pub fn label_share(letters: usize) -> f64 {
    (LABEL_WIDTH / (DIGIT_WIDTH * letters as f64)).min(if letters == 1 { DIGIT_SIZE } else { NUMBER_SIZE })
}
