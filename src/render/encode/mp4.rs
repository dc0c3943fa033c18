//! Writes MP4 by sending raw frames to the host's video encoder.

use super::{Context, Out};
use crate::base::error::{Error, Result, refuse};
use crate::base::host::Video;
use crate::base::progress::Stage;
use crate::base::quantity::grouped;
use crate::render::raster::{Frames, Palette, Rgba};
use crate::render::scene::Film;

/// The most macroblocks in a frame at H.264's highest level, 6.2. Firefox refuses a larger frame.
const MAX_MACROBLOCKS: u64 = 139_264;
const MACROBLOCK_SIDE: u32 = 16;

/// Fails if a frame of this size, in pixels, is too large for H.264.
pub fn check_frame(width: u32, height: u32) -> Result<()> {
    let macroblocks = u64::from(width.div_ceil(MACROBLOCK_SIDE)) * u64::from(height.div_ceil(MACROBLOCK_SIDE));
    if macroblocks > MAX_MACROBLOCKS {
        refuse!(
            "an MP4 of {width}x{height} px passes H.264's limit of {} macroblocks, which is 8192x4352 or 5968x5968 px; \
             lower ⟨size⟩ or ⟨scale⟩",
            grouped(MAX_MACROBLOCKS)
        );
    }
    Ok(())
}

pub fn write(film: Film, context: &Context, out: Out) -> Result<()> {
    let timing = film.timing.clone();
    let width = film.still.width;
    let height = film.still.height;
    let palette = Palette::new(&film.still.colours);
    let mut frames = Frames::<Rgba>::new(film, palette);
    let mut feed = |encoder: Out| {
        for frame in 0..timing.frames() {
            let pixels = frames.next().unwrap_or_default();
            for _ in 0..timing.delay(frame, timing.fps) {
                context.host.checkpoint(Stage::Animating, frame as u64, Some(timing.frames() as u64))?;
                if encoder.write_all(pixels.as_flattened()).is_err() {
                    return Ok(false);
                }
            }
            frames.recycle([pixels]);
        }
        Ok(true)
    };
    context.host.encode_video(Video { width, height, fps: timing.fps, feed: &mut feed }, out)?;
    out.write_all(super::signature::MP4_BOX).map_err(Error::io)
}
