//! Refuses what cannot be drawn square by square, as soon as that is certain, with advice that works.

use super::medium::{LONG_SIDE, Medium};
use crate::base::error::{Error, Result};
use crate::base::quantity::grouped;
use crate::base::wording::density;
use crate::board::{Board, Bounds, Point};
use crate::picture::text::labels::{LEAST_NUMBER_SCALE, LEGIBLE_SIZE, MAX_NUMBERS, label_share};
use crate::recipe::{PictureSettings, Size};

/// The least scale, in pixels per square, at which a grid is drawn. Below it the grid would cover the picture.
pub const GRID_SCALE: f64 = 4.0;
/// The most squares that a picture may show if one of the user's marks needs a search of all of them.
pub const MAX_MARKABLE_SQUARES: u64 = 200_000_000;

/// An estimate of the largest number on a square, as a multiple of the count of squares. It is used to advise a scale
/// before the walk has ended.
const NUMBERS_PER_SQUARE: u64 = 10;
/// The distance in squares from the start to each edge of the window that an error suggests cropping to. It is small
/// enough for any label to be legible at the default size.
const ADVISED_REACH: i32 = 5;

/// How many squares a picture shows and at what scale, as far as that is known. The limits are checked against it.
#[derive(Clone, Copy)]
pub struct Coverage {
    pub squares: u64,
    /// An upper bound on the scale, in pixels per square.
    pub scale: f64,
    pub board: Board,
    pub start: Point,
    /// The size that the user asked for.
    pub size: Size,
}

impl Coverage {
    /// Creates the coverage of a picture that has at least `squares` squares, and whose longer side is at least
    /// `across` squares long.
    pub fn at_least(size: Size, squares: u64, across: f64, board: Board, start: Point) -> Self {
        let scale = match size {
            Size::Auto => LONG_SIDE / across,
            Size::Longer(side) => f64::from(side) / across,
            Size::Exact(width, height) => f64::from(width.max(height)) / across,
            Size::Scale(scale) => scale,
        };
        Self { squares, scale, board, start, size }
    }

    /// Fails if the marks, the numbers or the grid cannot be drawn. Under a moving camera, numbers and a grid fade away
    /// where they would be too small, so they never fail.
    pub fn check(self, settings: &PictureSettings, medium: Medium) -> Result<()> {
        self.check_marks(settings)?;
        if medium.camera_moves {
            return Ok(());
        }
        if settings.numbers && self.squares > MAX_NUMBERS {
            return Err(self.too_many("⟨numbers⟩", MAX_NUMBERS));
        }
        if settings.numbers && self.scale < LEAST_NUMBER_SCALE {
            let largest = self.board.number_of(self.start).unsigned_abs() + NUMBERS_PER_SQUARE * self.squares;
            return Err(self.numbers_too_small(label_share(largest.to_string().len())));
        }
        if settings.grid && self.scale < GRID_SCALE {
            return Err(self.too_small("the grid would cover the picture", GRID_SCALE));
        }
        Ok(())
    }

    pub fn check_marks(self, settings: &PictureSettings) -> Result<()> {
        let searched = settings.own_marks.iter().find(|mark| mark.named.is_none());
        if let Some(mark) = searched
            && self.squares > MAX_MARKABLE_SQUARES
        {
            return Err(self.too_many(&format!("⟨{}⟩", mark.condition.key), MAX_MARKABLE_SQUARES));
        }
        Ok(())
    }

    fn too_many(self, flag: &str, limit: u64) -> Error {
        Error::input(format!("{flag} has a limit of {} squares in the picture; {}", grouped(limit), self.crop()))
    }

    /// Returns the error that says the numbers are too small to read. `label_size` is their font size as a fraction of
    /// a square.
    pub fn numbers_too_small(self, label_size: f64) -> Error {
        self.too_small("the numbers would be too small to read", (LEGIBLE_SIZE / label_size).ceil())
    }

    /// Returns an error that states `fault`, and advises either the scale `enough` or a crop.
    fn too_small(self, fault: &str, enough: f64) -> Error {
        let in_place = if matches!(self.size, Size::Auto | Size::Scale(_)) { "" } else { " in place of ⟨size⟩" };
        let advice = format!("give `⟨scale {enough}⟩`{in_place}, or {}", self.crop());
        Error::input(format!("at {} or less {fault}; {advice}", density(self.scale)))
    }

    fn crop(self) -> String {
        let Bounds { min, max } = Bounds::at(self.start).widened(ADVISED_REACH);
        let without = match self.size {
            Size::Auto => "",
            Size::Scale(_) => " and no ⟨scale⟩",
            Size::Longer(_) | Size::Exact(..) => " and no ⟨size⟩",
        };
        format!("crop with `⟨window {},{},{},{}⟩`{without}", min.x, min.y, max.x, max.y)
    }
}
