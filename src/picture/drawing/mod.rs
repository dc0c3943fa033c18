//! From a track to the bytes of a picture: checks, composition and encoding.

mod attempt;
mod fit;
mod picture;
mod upload;

pub use picture::{Drawing, Drawn};
pub use upload::UPLOAD_BYTES;

use crate::base::error::Result;
use crate::base::host::Host;
use crate::recipe::Size;
use crate::render::encode::{FilmFormat, Out, PictureFormat};
use crate::track::{Keep, Track};

/// Writes a picture as its settings ask; or, under `max-bytes`, the best one that fits.
pub fn write(drawing: &Drawing, track: &Track, out: Out, host: &dyn Host) -> Result<Drawn> {
    let (drawing, study) = &drawing.studying(track, host)?;
    let is_an_animated_gif = drawing.format == PictureFormat::Film(FilmFormat::Gif) && drawing.medium.is_moving;
    match drawing.picture.max_bytes {
        None if is_an_animated_gif && drawing.picture.size == Size::Auto => {
            upload::write_gif(drawing, study, out, host)
        }
        Some(max_bytes) => fit::write_within(drawing, study, max_bytes, out, host),
        None => drawing.write(study, out, host),
    }
}

/// What must be kept of the walk for all of these pictures.
pub fn keep_for(drawings: &[Drawing]) -> Keep {
    let keeps = drawings.iter().map(Drawing::keep);
    keeps.reduce(|all, one| if all == one { all } else { Keep::Steps }).unwrap_or(Keep::Nothing)
}
