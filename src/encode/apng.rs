//! Animated PNG, in full colour.

use super::animation::{Change, stream};
use super::deflate::Piece;
use super::png::{encoder, failure, filter, level};
use super::{Out, Request};
use crate::base::error::Result;
use crate::raster::{Frames, Palette, Pixel, Rgba};
use crate::scene::{Film, Scene};
use png::{BlendOp, ColorType, chunk};

pub fn write(scene: &Scene, film: &Film, request: &Request, out: Out) -> Result<()> {
    let mut writer = encoder(scene, ColorType::Rgba, request, out)?.write_header().map_err(failure)?;
    // The png crate would compress one frame at a time, so the chunks are put together here.
    let control = chunk_of([film.steps.len() as u32, film.motion.plays.into()]);
    writer.write_chunk(chunk::acTL, &control).map_err(failure)?;

    let (palette, level) = (Palette::new(&scene.theme, &scene.ramp, false), level(scene, request));
    // Laying a frame over the last cannot clear a pixel, so a transparent one replaces its area.
    let blends = scene.theme.background.is_some() && film.views.is_none();
    let compress = |change: Change<Rgba>| {
        let (area, mut filtered) = (change.area(), Vec::new());
        filter(
            &change.pixels(area, blends.then_some(Rgba::BLANK), |pixel| pixel),
            area.width(),
            |pixel| pixel,
            &mut filtered,
        );
        Ok((change.frame, area, Piece::new(&filtered, level)?.whole()))
    };
    let frames = Frames::new(scene, film, &palette);
    stream(frames, scene.width, request.progress, compress, |(frame, area, data)| {
        let sequence = (2 * frame as u32).saturating_sub(1);
        let per_second: u16 = if film.delay(frame, 1000.0) > u16::MAX.into() { 100 } else { 1000 };
        let ticks = film.delay(frame, per_second.into()) as u16;
        let blend = if blends && frame > 0 { BlendOp::Over } else { BlendOp::Source };
        let mut control =
            chunk_of([sequence, area.width() as u32, area.height() as u32, area.left as u32, area.top as u32]);
        control.extend([ticks.to_be_bytes(), per_second.to_be_bytes(), [0, blend as u8]].as_flattened());
        writer.write_chunk(chunk::fcTL, &control).map_err(failure)?;
        match frame {
            0 => writer.write_chunk(chunk::IDAT, &data),
            _ => writer.write_chunk(chunk::fdAT, &[chunk_of([sequence + 1]), data].concat()),
        }
        .map_err(failure)
    })?;
    writer.finish().map_err(failure)
}

fn chunk_of<const N: usize>(numbers: [u32; N]) -> Vec<u8> {
    numbers.into_iter().flat_map(u32::to_be_bytes).collect()
}
