//! Writes PNG. The picture is drawn and compressed in horizontal bands, in parallel, and streamed out.

use super::deflate::{DeflatedPiece, Stream};
use super::embedded::KEYWORD;
use super::{Context, Out, signature};
use crate::base::error::{Error, Result};
use crate::base::message::Message;
use crate::base::progress::Stage;
use crate::render::raster::{Canvas, Painter, Palette, Pixel, Rgba, band_rows, colour_of};
use crate::render::scene::{Scene, Stroke, Trace};
use multiversion::multiversion;
use png::{ColorType, EncodingError, chunk};
use rayon::prelude::*;
use std::sync::{Mutex, PoisonError};

/// The most pixels in a picture that Pillow and many viewers will open.
const VIEWER_PIXELS: u64 = 178_956_970;

/// A picture with at least this many pixels is compressed at the quick level, unless the user asks for the most
/// compression. Such a picture is mostly fine texture, on which more effort gains little.
const LARGE_PIXELS: u64 = 8_000_000;
const QUICK_LEVEL: i32 = 2;
/// The usual level of compression. On line drawings, zlib's default of 6 takes a quarter longer to save about 2%.
const DEFAULT_LEVEL: i32 = 5;
const BEST_LEVEL: i32 = 8;

/// The number of bands for each thread that are compressed before any is written. A large batch evens out the slow
/// bands.
const BANDS_PER_THREAD: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum PixelFormat {
    Indexed,
    Rgb,
    Rgba,
}

/// Draws and compresses one horizontal band of a PNG at a time.
struct BandCoder<'a> {
    scene: &'a Scene<'a>,
    painter: Painter<'a>,
    format: PixelFormat,
    level: i32,
    /// Reusable buffers, one set for each thread.
    buffers: Vec<Mutex<BandBuffers>>,
}

#[derive(Default)]
struct BandBuffers {
    indices: Vec<u8>,
    colours: Vec<Rgba>,
    filtered: Vec<u8>,
}

pub fn write(scene: &Scene, context: &Context, out: Out) -> Result<()> {
    let palette = Palette::new(&scene.colours);
    let (format, colour_type) = match (scene.has_hard_edges(), palette.is_transparent()) {
        (true, _) => (PixelFormat::Indexed, ColorType::Indexed),
        (false, false) => (PixelFormat::Rgb, ColorType::Rgb),
        (false, true) => (PixelFormat::Rgba, ColorType::Rgba),
    };
    let mut encoder = encoder(scene, colour_type, context, out)?;
    if format == PixelFormat::Indexed {
        encoder.set_palette(palette.bytes());
        if palette.is_transparent() {
            encoder.set_trns(vec![0]);
        }
    }
    let mut writer = encoder.write_header().map_err(failure)?;

    let threads = rayon::current_num_threads();
    let buffers = (0..threads).map(|_| Mutex::default()).collect();
    let level = compression_level(scene, context);
    let coder = BandCoder { scene, painter: Painter::new(scene, &palette), format, level, buffers };
    let tops: Vec<usize> = (0..scene.height as usize).step_by(band_rows(scene.width)).collect();
    let mut stream = Stream::default();
    for batch in tops.chunks(BANDS_PER_THREAD * threads) {
        let compress = |&top: &usize| {
            context.host.checkpoint(Stage::Drawing, batch[0] as u64, Some(scene.height.into()))?;
            coder.compress(top)
        };
        let pieces: Vec<DeflatedPiece> = batch.par_iter().with_max_len(1).map(compress).collect::<Result<_>>()?;
        for (piece, top) in pieces.into_iter().zip(batch) {
            writer.write_chunk(chunk::IDAT, &stream.add(piece, tops.last() == Some(top))).map_err(failure)?;
        }
    }
    writer.finish().map_err(failure)
}

impl BandCoder<'_> {
    fn compress(&self, top: usize) -> Result<DeflatedPiece> {
        let thread = rayon::current_thread_index().unwrap_or(0) % self.buffers.len();
        let mut buffers = self.buffers[thread].lock().unwrap_or_else(PoisonError::into_inner);
        let BandBuffers { indices, colours, filtered } = &mut *buffers;
        let width = self.scene.width as usize;
        match self.format {
            PixelFormat::Indexed => filter(self.draw(indices, top), width, |index| [index], filtered),
            PixelFormat::Rgb => filter(self.draw(colours, top), width, colour_of, filtered),
            PixelFormat::Rgba => filter(self.draw(colours, top), width, |pixel| pixel, filtered),
        }
        let is_texture = |trace: &Trace| trace.pen.stroke == Stroke::Crisp && trace.only.is_none();
        let is_crisp = self.format == PixelFormat::Indexed && self.scene.traces().any(is_texture);
        if is_crisp && self.level == QUICK_LEVEL {
            Ok(DeflatedPiece::from_crisp_rows(filtered, 1 + width))
        } else {
            DeflatedPiece::new(filtered, self.level)
        }
    }

    fn draw<'b, P: Pixel>(&self, pixels: &'b mut Vec<P>, top: usize) -> &'b [P] {
        let rows = band_rows(self.scene.width).min(self.scene.height as usize - top);
        pixels.clear();
        pixels.resize(rows * self.scene.width as usize, P::BLANK);
        self.painter.draw(&mut Canvas::new(pixels, self.scene.width, top));
        pixels
    }
}

/// Returns a warning if a PNG of this size is too large for common viewers.
pub fn warning(width: u32, height: u32) -> Option<Message> {
    if u64::from(width) * u64::from(height) <= VIEWER_PIXELS {
        return None;
    }
    let text = format!("Pillow and many viewers refuse a picture of {width}x{height} px; ⟨size 13000⟩ suits them all.");
    Some(Message::warning(text))
}

pub(super) fn compression_level(scene: &Scene, context: &Context) -> i32 {
    if context.max_compression {
        BEST_LEVEL
    } else if u64::from(scene.width) * u64::from(scene.height) < LARGE_PIXELS {
        DEFAULT_LEVEL
    } else {
        QUICK_LEVEL
    }
}

/// Returns a PNG encoder that is set up with the scene's size, any print resolution, and the embedded recipe. If there
/// is no recipe, it embeds walkplot's signature instead.
pub(super) fn encoder<'a>(
    scene: &Scene,
    colour: ColorType,
    context: &Context,
    out: Out<'a>,
) -> Result<png::Encoder<'static, Out<'a>>> {
    let mut encoder = png::Encoder::new(out, scene.width, scene.height);
    encoder.set_color(colour);
    if let Some(print_size) = context.print_size {
        let density = print_size.pixels_per_metre();
        encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: density, yppu: density, unit: png::Unit::Meter }));
    }
    let [software, name] = signature::PNG_TEXT.map(String::from);
    match &context.metadata.recipe {
        Some(recipe) => encoder.add_itxt_chunk(KEYWORD.into(), recipe.clone()).map_err(failure)?,
        None => encoder.add_text_chunk(software, name).map_err(failure)?,
    }
    Ok(encoder)
}

pub(super) fn failure(error: EncodingError) -> Error {
    match error {
        EncodingError::IoError(error) => Error::io(error),
        other => Error::output(other),
    }
}

/// Replaces `filtered` with the rows of `pixels`, each preceded by its PNG filter byte.
///
/// Line art has few colours and repeats itself exactly, which PNG's difference filters would spoil. So only a row that
/// equals the one above is filtered, which turns it into zeros.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn filter<P: Pixel, const N: usize>(
    pixels: &[P],
    width: usize,
    bytes_of: impl Fn(P) -> [u8; N],
    filtered: &mut Vec<u8>,
) {
    const NO_FILTER: u8 = 0;
    const UP_FILTER: u8 = 2;
    let line_length = 1 + N * width;
    filtered.resize(pixels.len() / width * line_length, 0);
    let mut above = None;
    for (row, line) in pixels.chunks(width).zip(filtered.chunks_mut(line_length)) {
        let is_a_repeat = above.replace(row) == Some(row);
        line[0] = if is_a_repeat { UP_FILTER } else { NO_FILTER };
        if is_a_repeat {
            line[1..].fill(0);
            continue;
        }
        for (bytes, &pixel) in line[1..].as_chunks_mut().0.iter_mut().zip(row) {
            *bytes = bytes_of(pixel);
        }
    }
}
