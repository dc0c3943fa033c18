//! From a subject to the bytes of a picture: checks, composition and encoding.

mod attempt;
mod checks;
mod fit;
mod picture;
mod study;
mod two_panels;

pub use fit::UPLOAD_BYTES;
pub use picture::{Drawing, Drawn, Still};

use crate::base::budget::Allowance;
use crate::base::error::Result;
use crate::base::host::Host;
use crate::recipe::Size;
use crate::render::encode::{FilmFormat, Out, PictureFormat};
use crate::subject::Subject;
use crate::track::{CellNeeds, Keep};

/// Draws `subject` and writes the picture to `out`. The picture is reduced as needed to fit `max-bytes`. Without that
/// limit, an animated GIF with no stated size is reduced to fit [`UPLOAD_BYTES`] if it can be.
pub fn write(drawing: &Drawing, subject: &Subject, out: Out, host: &dyn Host) -> Result<Drawn> {
    let study = &drawing.study(subject, &Allowance::until(host.stop_signal()))?;
    let is_an_animated_gif = drawing.format == PictureFormat::Film(FilmFormat::Gif) && drawing.medium.is_moving;
    match drawing.setup.picture.max_bytes {
        None if is_an_animated_gif && drawing.size == Size::Auto => fit::write_for_upload(drawing, study, out, host),
        Some(max_bytes) => fit::write_within(drawing, study, max_bytes, out, host),
        None => drawing.write(study, out, host),
    }
}

/// Returns what must be kept of the walk in order to draw all of these pictures.
pub fn keep_for(drawings: &[Drawing]) -> Keep {
    let keeps = drawings.iter().map(Drawing::keep);
    let enough_for_both = |all: Keep, one: Keep| match (all, one) {
        (all, one) if all == one => all,
        (Keep::Cells(all), Keep::Cells(one)) => Keep::Cells(CellNeeds { steps: all.steps || one.steps, sums: None }),
        _ => Keep::Steps,
    };
    keeps.reduce(enough_for_both).unwrap_or(Keep::Nothing)
}
