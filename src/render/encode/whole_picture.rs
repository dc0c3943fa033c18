//! The formats that are encoded from a whole picture in memory: JPEG and WebP.

use super::print_size::PrintSize;
use super::{Context, Out, signature};
use crate::base::error::{Error, Result};
use crate::base::progress::Stage;
use crate::render::raster::{self, Rgba, colour_of, opaque};
use crate::render::scene::Scene;
use image::codecs::jpeg::{JpegEncoder, PixelDensity};
use image::codecs::webp::WebPEncoder;
use image::{ExtendedColorType, ImageEncoder, ImageError};

/// The JPEG quality, out of 100. It is high because thin coloured lines on black show every artefact.
const JPEG_QUALITY: u8 = 88;

/// The pixels of a complete picture, for the encoders that cannot take it in bands.
pub struct WholePicture {
    width: u32,
    height: u32,
    /// Whether `bytes` holds RGBA pixels. Otherwise it holds RGB.
    has_alpha: bool,
    bytes: Vec<u8>,
}

pub fn render(scene: &Scene, context: &Context) -> Result<WholePicture> {
    context.host.checkpoint(Stage::Drawing, 0, Some(scene.height.into()))?;
    Ok(WholePicture::new(raster::render(scene), scene.width))
}

impl WholePicture {
    fn new(pixels: Vec<Rgba>, width: u32) -> Self {
        let height = (pixels.len() / width as usize) as u32;
        let has_alpha = pixels.iter().any(|&pixel| pixel != opaque(colour_of(pixel)));
        let bytes = if has_alpha { pixels.into_flattened() } else { pixels.into_iter().flat_map(colour_of).collect() };
        Self { width, height, has_alpha, bytes }
    }

    pub fn write_jpeg(&self, print_size: Option<PrintSize>, out: Out) -> Result<()> {
        let mut encoder = JpegEncoder::new_with_quality(out, JPEG_QUALITY);
        if let Some(print_size) = print_size {
            encoder.set_pixel_density(PixelDensity::dpi(print_size.dpi));
        }
        self.write_with(encoder)
    }

    pub fn write_webp(&self, out: Out) -> Result<()> {
        self.write_with(WebPEncoder::new_lossless(out))
    }

    fn write_with(&self, mut encoder: impl ImageEncoder) -> Result<()> {
        encoder.set_exif_metadata(signature::EXIF.into()).map_err(Error::output)?;
        let colour = if self.has_alpha { ExtendedColorType::Rgba8 } else { ExtendedColorType::Rgb8 };
        encoder.write_image(&self.bytes, self.width, self.height, colour).map_err(|error| match error {
            ImageError::IoError(error) => Error::io(error),
            other => Error::output(other),
        })
    }
}
