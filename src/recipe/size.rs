//! The keys `size`, `scale` and `dpi`.

use super::Recipe;
use crate::base::error::{Error, Result, refuse};
use crate::base::quantity;
use crate::base::wording::quoted;
use crate::render::encode::print_size::{MAX_PAGE_INCHES, MILLIMETRES_PER_INCH, PrintSize};
use crate::render::scene::MAX_SIDE;
use std::ops::RangeInclusive;

/// The units of length, and how many of each make an inch.
const UNITS: [(&str, f64); 3] = [("mm", MILLIMETRES_PER_INCH), ("cm", MILLIMETRES_PER_INCH / 10.0), ("in", 1.0)];
const DPIS: RangeInclusive<u64> = 10..=4800;
const MIN_SIDE: u32 = 16;
/// The allowed scales, in pixels per square. At the least scale, the whole board is two pixels across.
const SCALES: RangeInclusive<f64> = 1e-9..=MAX_SIDE as f64;

/// The size that is asked of a picture, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    Auto,
    Longer(u32),
    Exact(u32, u32),
    /// A scale in pixels per square, from which the size follows.
    Scale(f64),
}

/// Parses `size`, `scale` and `dpi`. Returns the size that is asked of the picture, and also its size on paper if
/// `size` is a length such as `85mm` or `dpi` is set.
pub(super) fn parse(recipe: &Recipe) -> Result<(Size, Option<PrintSize>)> {
    let dpi = recipe.parse_or_default("dpi", |text| quantity::count(text, DPIS))? as u16;
    let mut print_size = PrintSize { dpi, asked_inches: None };
    let stated = recipe.parse("size", |text| size(text, &mut print_size))?;
    let size = stated.or(recipe.parse("scale", scale)?.map(Size::Scale)).unwrap_or(Size::Auto);
    let is_for_print = print_size.asked_inches.is_some() || recipe.get("dpi").is_some();
    Ok((size, is_for_print.then_some(print_size)))
}

pub(super) fn scale(text: &str) -> Result<f64> {
    let advised =
        |error| format!("{error}, since no side may pass the limit of {MAX_SIDE} px; ⟨size⟩ sets the side itself");
    quantity::real(text, SCALES).map_err(|error| Error::input(advised(error)))
}

impl Recipe {
    /// Returns whether `size` is given as a length on paper, such as `85mm`.
    pub(crate) fn has_a_size_on_paper(&self) -> bool {
        matches!(parse(self), Ok((_, Some(PrintSize { asked_inches: Some(_), .. }))))
    }
}

/// Parses a size of one side or two, such as `1000` or `6x4in`, into pixels. Lengths on paper are converted at the
/// resolution of `print_size`, and recorded there in inches.
fn size(text: &str, print_size: &mut PrintSize) -> Result<Size> {
    let lowercase = text.trim().to_lowercase();
    let sides: Vec<&str> = lowercase.trim_end_matches("px").splitn(2, ['x', '×']).map(str::trim).collect();
    let [first, last] = [sides[0], sides[sides.len() - 1]];
    let [width, height] = match split_unit(last) {
        Some((_, units_per_inch)) => {
            let lengths = [inches(first, units_per_inch, text)?, inches(last, units_per_inch, text)?];
            print_size.asked_inches = Some(lengths);
            [pixels_of_length(lengths[0], *print_size, text)?, pixels_of_length(lengths[1], *print_size, text)?]
        }
        None => [pixels(first, text)?, pixels(last, text)?],
    };
    Ok(if sides.len() == 1 { Size::Longer(width) } else { Size::Exact(width, height) })
}

/// Returns whether a size ends with a unit of length.
pub(super) fn is_a_length(text: &str) -> bool {
    split_unit(&text.trim().to_lowercase()).is_some()
}

/// Splits a length such as `85mm` into the text of its number and the count of its units in an inch. Returns `None` if
/// it does not end with a unit.
fn split_unit(side: &str) -> Option<(&str, f64)> {
    UNITS.iter().find_map(|&(name, per_inch)| Some((side.strip_suffix(name)?, per_inch)))
}

/// Parses the length `side` and converts it to inches. If it names no unit, `default_units_per_inch` applies. An error
/// quotes the `whole` size.
fn inches(side: &str, default_units_per_inch: f64, whole: &str) -> Result<f64> {
    let (number, units_per_inch) = split_unit(side).unwrap_or((side, default_units_per_inch));
    match quantity::real(number, f64::MIN_POSITIVE..=MAX_PAGE_INCHES * units_per_inch) {
        Ok(length) => Ok(length / units_per_inch),
        Err(_) => refuse!(
            "{} is not a size such as 85mm, 8.5cm or 6x4in, with each side up to the limit of {MAX_PAGE_INCHES} in",
            quoted(whole)
        ),
    }
}

fn pixels_of_length(inches: f64, print_size: PrintSize, whole: &str) -> Result<u32> {
    let pixels = print_size.pixels(inches);
    if pixels < MIN_SIDE.into() || pixels > MAX_SIDE.into() {
        refuse!(
            "{} has a side of {pixels} px at `⟨dpi {}⟩`; each side must be from {MIN_SIDE} px to the limit of {MAX_SIDE}",
            quoted(whole),
            print_size.dpi
        );
    }
    Ok(pixels as u32)
}

fn pixels(side: &str, whole: &str) -> Result<u32> {
    match quantity::count(side, MIN_SIDE.into()..=MAX_SIDE.into()) {
        Ok(side) => Ok(side as u32),
        Err(_) => refuse!(
            "{} is not a size such as 1000, 1920x1080 or 85mm, with each side from {MIN_SIDE} px to the limit of {MAX_SIDE}",
            quoted(whole)
        ),
    }
}
