//! GIF, with one palette for all frames.

use super::animation::{Change, stream};
use super::{Out, Request, lzw};
use crate::base::error::{Error, Result};
use crate::raster::{Frames, Palette, Pixel, Rgba};
use crate::recipe::embedded::GIF_PREFIX;
use crate::scene::{Film, Scene};
use gif::{DisposalMethod, Encoder, EncodingError, Extension, Frame, Repeat};

pub fn write(scene: &Scene, film: &Film, request: &Request, out: Out) -> Result<()> {
    let hard = scene.pen.is_hard() && film.views.is_none();
    let palette = Palette::new(&scene.theme, &scene.ramp, !hard);
    let mut encoder = Encoder::new(out, scene.width as u16, scene.height as u16, &palette.bytes()).map_err(failure)?;
    match film.motion.plays {
        _ if film.steps.len() == 1 => {}
        0 => encoder.set_repeat(Repeat::Infinite).map_err(failure)?,
        // A GIF counts the plays after the first, and plays once if it says nothing.
        1 => {}
        plays => encoder.set_repeat(Repeat::Finite(plays - 1)).map_err(failure)?,
    }
    let comment = [GIF_PREFIX, request.recipe].concat();
    encoder.write_raw_extension(Extension::Comment.into(), &[comment.as_bytes()]).map_err(failure)?;

    let write = |frame: Frame| encoder.write_lzw_pre_encoded_frame(&frame).map_err(failure);
    let (width, progress) = (scene.width, request.progress);
    match hard {
        true => stream(
            Frames::<u8>::new(scene, film, &palette),
            width,
            progress,
            |change| Ok(frame(&change, film, &palette)),
            write,
        )?,
        false => stream(
            Frames::<Rgba>::new(scene, film, &palette),
            width,
            progress,
            |change| Ok(frame(&change, film, &palette)),
            write,
        )?,
    }
    // Dropping the encoder would swallow an error.
    encoder.into_inner().map(drop).map_err(failure)
}

fn frame<P: Pixel>(change: &Change<P>, film: &Film, palette: &Palette) -> Frame<'static> {
    // A frame cannot clear a pixel of the one before, so on a transparent ground each is drawn anew.
    let (area, dispose, transparent) = match palette.is_transparent() {
        true => (change.whole(), DisposalMethod::Background, Some(0)),
        // When the camera moves little stays the same, and marking what does only breaks up the runs.
        false => {
            (change.area(), DisposalMethod::Keep, (change.frame > 0 && film.views.is_none()).then_some(Palette::UNUSED))
        }
    };
    let unchanged = transparent.filter(|&index| index == Palette::UNUSED);
    Frame {
        delay: if film.steps.len() == 1 { 0 } else { film.delay(change.frame, 100.0).max(2) as u16 },
        dispose,
        transparent,
        left: area.left as u16,
        top: area.top as u16,
        width: area.width() as u16,
        height: area.height() as u16,
        buffer: lzw::encode(&change.pixels(area, unchanged, |pixel| pixel.to_index(palette)), unchanged.unwrap_or(0))
            .into(),
        ..Frame::default()
    }
}

fn failure(error: EncodingError) -> Error {
    match error {
        EncodingError::Io(error) => Error::io(error),
        other => Error::output(other),
    }
}
