//! The formats that are encoded from a whole picture in memory: JPEG, WebP, and a contact sheet's PNG.

use super::{Format, Out, Request};
use crate::base::error::{Error, Result};
use crate::base::progress::{Stage, checkpoint};
use crate::raster::{Painter, Palette, Rgba, colour_of};
use crate::scene::Scene;
use image::codecs::{jpeg::JpegEncoder, webp::WebPEncoder};
use image::{ExtendedColorType, ImageEncoder, ImageError};

/// Thin coloured lines on black show every artefact.
const JPEG_QUALITY: u8 = 92;

pub fn write(scene: &Scene, request: &Request, out: Out) -> Result<()> {
    checkpoint(request.progress, Stage::Drawing, 0, Some(scene.height.into()))?;
    let palette = Palette::new(&scene.theme, &scene.ramp, false);
    write_pixels(Painter::new(scene, &palette).draw_whole(&scene.still()), scene.width, request.format, out)
}

pub fn write_pixels(pixels: Vec<Rgba>, width: u32, format: Format, out: Out) -> Result<()> {
    let height = (pixels.len() / width as usize) as u32;
    let opaque = pixels.iter().all(|pixel| pixel[3] == u8::MAX);
    let bytes = if opaque { pixels.into_iter().flat_map(colour_of).collect() } else { pixels.into_flattened() };
    let colour = if opaque { ExtendedColorType::Rgb8 } else { ExtendedColorType::Rgba8 };
    let written = match format {
        Format::Jpeg => JpegEncoder::new_with_quality(out, JPEG_QUALITY).write_image(&bytes, width, height, colour),
        Format::WebP => WebPEncoder::new_lossless(out).write_image(&bytes, width, height, colour),
        _ => {
            let mut encoder = png::Encoder::new(out, width, height);
            encoder.set_color(if opaque { png::ColorType::Rgb } else { png::ColorType::Rgba });
            let write = |mut writer: png::Writer<Out>| writer.write_image_data(&bytes).and_then(|()| writer.finish());
            return encoder.write_header().and_then(write).map_err(super::png::failure);
        }
    };
    written.map_err(|error| match error {
        ImageError::IoError(error) => Error::io(error),
        other => Error::output(other),
    })
}
