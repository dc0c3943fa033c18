//! The keys `size` and `scale`.

use crate::base::error::{Error, Result, refuse};
use crate::base::quantity;
use crate::base::wording::quoted;
use crate::render::scene::MAX_SIDE;
use std::ops::RangeInclusive;

const MIN_SIDE: u32 = 16;
/// At the least of these the whole board is two pixels across.
const SCALES: RangeInclusive<f64> = 1e-9..=MAX_SIDE as f64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    Auto,
    Longer(u32),
    Exact(u32, u32),
    /// Pixels per square.
    Scale(f64),
}

pub(super) fn scale(text: &str) -> Result<f64> {
    let advised =
        |error| format!("{error}, since no side may pass the limit of {MAX_SIDE} px; ⟨size⟩ sets the side itself");
    quantity::real(text, SCALES).map_err(|error| Error::input(advised(error)))
}

pub(super) fn size(text: &str) -> Result<Size> {
    let side = |side: &str| match quantity::count(side, MIN_SIDE.into()..=MAX_SIDE.into()) {
        Ok(side) => Ok(side as u32),
        Err(_) => refuse!(
            "{} is not a size such as 1000 or 1920x1080, with each side from {MIN_SIDE} px to the limit of {MAX_SIDE}",
            quoted(text)
        ),
    };
    let bare = text.trim().trim_end_matches("px");
    match bare.split_once(['x', 'X', '×']) {
        Some((width, height)) => Ok(Size::Exact(side(width)?, side(height)?)),
        None => Ok(Size::Longer(side(bare)?)),
    }
}
