//! The opacities of the numbers, the grid and the lines, which fade under a moving camera.

use super::layout::limits::GRID_SCALE;
use super::square_reader::SquareReader;
use super::text::labels::{LEGIBLE_SIZE, text_size};
use crate::recipe::PictureSettings;
use crate::render::scene::View;

/// The opacity of each part of a picture, from 0 to 1.
#[derive(Clone, Copy)]
pub struct Opacities {
    pub numbers: f64,
    pub grid: f64,
    pub lines: f64,
}

impl Opacities {
    pub fn asked(settings: &PictureSettings) -> Self {
        Self { numbers: settings.numbers.into(), grid: settings.grid.into(), lines: 1.0 }
    }

    /// Returns the opacities with the numbers or the grid turned off if they would be too small in `view`.
    pub fn legible(self, reader: &SquareReader, view: &View) -> Self {
        let is_legible = self.numbers > 0.0 && text_size(reader, view) >= LEGIBLE_SIZE;
        Self { numbers: is_legible.into(), grid: if view.scale >= GRID_SCALE { self.grid } else { 0.0 }, ..self }
    }
}
