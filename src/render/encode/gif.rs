//! GIF, with one palette for all frames.

use super::animation::{Change, stream};
use super::embedded::GIF_PREFIX;
use super::{Context, Out, lzw};
use crate::base::error::{Error, Result};
use crate::render::raster::{self, Palette, Pixel, Rgba};
use crate::render::scene::{Film, Timing};
use gif::{DisposalMethod, Encoder, EncodingError, Extension, Frame, Repeat};

const TICKS_PER_SECOND: f64 = 100.0;
/// The shortest delay of a frame, in hundredths of a second. Browsers play a shorter one as a tenth of a second.
const LEAST_DELAY: u64 = 2;

/// Converts the changed part of each frame to a compressed GIF frame.
struct FrameCoder<'a> {
    palette: &'a Palette,
    /// A separate palette for the last frame, if the other frames use the coarse palette for a moving camera.
    last_palette: Option<Palette>,
    stand_ins: Vec<Vec<u8>>,
    timing: Timing,
    camera_moves: Vec<bool>,
}

/// Writes `film` to `out` as a GIF.
pub fn write(film: Film, context: &Context, out: Out) -> Result<()> {
    let still = &film.still;
    let is_hard = still.has_hard_edges() && film.only_adds_steps;
    let is_in_motion = film.camera_moves.contains(&true);
    let for_the_still = |trail_colour| {
        if still.has_means() {
            Palette::for_means(&still.colours, &raster::render(still))
        } else {
            Palette::for_smooth_edges(&still.colours, trail_colour)
        }
    };
    let palette = match (is_hard, is_in_motion) {
        (true, _) => Palette::for_hard_edges(&still.colours, film.trail_colour),
        (false, true) => Palette::for_motion(&film.colours, film.trail_colour),
        (false, false) => for_the_still(film.trail_colour),
    };
    let last_palette = is_in_motion.then(|| for_the_still(None));
    let mut encoder = Encoder::new(out, still.width as u16, still.height as u16, &palette.bytes()).map_err(failure)?;
    if let Some(repeat) = repeat(&film.timing) {
        encoder.set_repeat(repeat).map_err(failure)?;
    }
    let comment = [GIF_PREFIX, context.metadata.recipe.as_deref().unwrap_or_default()].concat();
    encoder.write_raw_extension(Extension::Comment.into(), &[comment.as_bytes()]).map_err(failure)?;

    let coder = FrameCoder {
        palette: &palette,
        last_palette,
        // A wrong pixel would show on the flat colour of a cell.
        stand_ins: if is_in_motion && still.traces().count() == still.layers.len() {
            palette.stand_ins()
        } else {
            Vec::new()
        },
        timing: film.timing.clone(),
        camera_moves: film.camera_moves.clone(),
    };
    let write = |frame: Frame| encoder.write_lzw_pre_encoded_frame(&frame).map_err(failure);
    if is_hard {
        stream(film, &palette, context.host, |change: Change<u8>| Ok(coder.frame(&change)), write)?;
    } else {
        stream(film, &palette, context.host, |change: Change<Rgba>| Ok(coder.frame(&change)), write)?;
    }
    // Dropping the encoder would swallow an error.
    encoder.into_inner().map(drop).map_err(failure)
}

/// Returns the GIF's loop setting, or `None` if it plays once or has only one frame. The format counts only the plays
/// after the first.
fn repeat(timing: &Timing) -> Option<Repeat> {
    if timing.frames() == 1 {
        return None;
    }
    match timing.plays {
        0 => Some(Repeat::Infinite),
        1 => None,
        plays => Some(Repeat::Finite(plays - 1)),
    }
}

impl FrameCoder<'_> {
    fn frame<P: Pixel>(&self, change: &Change<P>) -> Frame<'static> {
        // A frame cannot clear a pixel of the previous one, so on a transparent background each is drawn whole.
        let is_drawn_anew = self.palette.is_transparent();
        let is_last = change.frame + 1 == self.timing.frames();
        let own_palette = if is_last { self.last_palette.as_ref() } else { None };
        let area = if is_drawn_anew || own_palette.is_some() { change.whole() } else { change.area() };
        // When the camera moves few pixels stay the same, and marking those only breaks up the runs.
        let marks_unchanged = !self.camera_moves[change.frame] && !is_drawn_anew && change.frame > 0;
        let unchanged = marks_unchanged.then_some(Palette::UNUSED);
        let palette = own_palette.unwrap_or(self.palette);
        let indices = change.pixels(area, unchanged, |pixel| pixel.to_index(palette));
        // A frame may be inexact if the next one replaces it at once.
        let is_fleeting = self.camera_moves[change.frame..].starts_with(&[true, true]);
        let stand_ins = if is_fleeting { &self.stand_ins[..] } else { &[] };
        let delay = self.timing.delay(change.frame, TICKS_PER_SECOND).max(LEAST_DELAY);
        Frame {
            delay: if self.timing.frames() == 1 { 0 } else { delay as u16 },
            dispose: if is_drawn_anew { DisposalMethod::Background } else { DisposalMethod::Keep },
            transparent: if is_drawn_anew { Some(Palette::BACKGROUND) } else { unchanged },
            palette: own_palette.map(Palette::bytes),
            left: area.left as u16,
            top: area.top as u16,
            width: area.width() as u16,
            height: area.height() as u16,
            buffer: lzw::encode(&indices, unchanged.unwrap_or(Palette::BACKGROUND), stand_ins).into(),
            ..Frame::default()
        }
    }
}

fn failure(error: EncodingError) -> Error {
    match error {
        EncodingError::Io(error) => Error::io(error),
        other => Error::output(other),
    }
}
