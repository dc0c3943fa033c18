//! Animated PNG, in full colour. The png crate would compress one frame at a time, so the chunks are made here.

use super::animation::{Change, stream};
use super::deflate::DeflatedPiece;
use super::png::{compression_level, encoder, failure, filter};
use super::{Context, Out};
use crate::base::error::Result;
use crate::render::raster::{Palette, Pixel, Rgba};
use crate::render::scene::{Film, PixelRect, Timing};
use png::{BlendOp, ColorType, DisposeOp, chunk};

struct CompressedFrame {
    number: usize,
    area: PixelRect,
    blend: BlendOp,
    data: Vec<u8>,
}

/// Writes `film` to `out` as an animated PNG.
pub fn write(film: Film, context: &Context, out: Out) -> Result<()> {
    let timing = &film.timing.clone();
    let mut writer = encoder(&film.still, ColorType::Rgba, context, out)?.write_header().map_err(failure)?;
    writer.write_chunk(chunk::acTL, &big_endian([timing.frames() as u32, timing.plays.into()])).map_err(failure)?;

    let palette = Palette::new(&film.still.colours);
    let level = compression_level(&film.still, context);
    // Blending a frame over the previous one cannot clear a pixel, so a transparent frame replaces its area.
    let camera_moves = film.camera_moves.clone();
    let compress = |change: Change<Rgba>| {
        let blends = !palette.is_transparent() && !camera_moves[change.frame];
        let area = change.area();
        let pixels = change.pixels(area, blends.then_some(Rgba::BLANK), |pixel| pixel);
        let mut filtered = Vec::new();
        filter(&pixels, area.width(), |pixel| pixel, &mut filtered);
        let blend = if blends && change.frame > 0 { BlendOp::Over } else { BlendOp::Source };
        Ok(CompressedFrame {
            number: change.frame,
            area,
            blend,
            data: DeflatedPiece::new(&filtered, level)?.into_stream(),
        })
    };
    stream(film, &palette, context.host, compress, |frame| {
        // Control and data chunks share one sequence of numbers, which skips the first frame's data.
        let sequence = (2 * frame.number as u32).saturating_sub(1);
        writer.write_chunk(chunk::fcTL, &frame_control(&frame, sequence, timing)).map_err(failure)?;
        let written = match frame.number {
            0 => writer.write_chunk(chunk::IDAT, &frame.data),
            _ => writer.write_chunk(chunk::fdAT, &[big_endian([sequence + 1]), frame.data].concat()),
        };
        written.map_err(failure)
    })?;
    writer.finish().map_err(failure)
}

fn frame_control(frame: &CompressedFrame, sequence: u32, timing: &Timing) -> Vec<u8> {
    let ticks_per_second: u16 = if timing.delay(frame.number, 1000.0) > u16::MAX.into() { 100 } else { 1000 };
    let ticks = timing.delay(frame.number, ticks_per_second.into()) as u16;
    let area = frame.area;
    let mut control =
        big_endian([sequence, area.width() as u32, area.height() as u32, area.left as u32, area.top as u32]);
    control.extend(ticks.to_be_bytes());
    control.extend(ticks_per_second.to_be_bytes());
    control.extend([DisposeOp::None as u8, frame.blend as u8]);
    control
}

fn big_endian<const N: usize>(numbers: [u32; N]) -> Vec<u8> {
    numbers.into_iter().flat_map(u32::to_be_bytes).collect()
}
