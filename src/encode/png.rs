//! PNG, drawn and compressed in bands on all cores and streamed out.

use super::deflate::{Piece, Stream};
use super::{Out, Request};
use crate::base::error::{Error, Result};
use crate::base::progress::{Stage, checkpoint};
use crate::raster::{Canvas, Painter, Palette, Pixel, Rgba, band_rows, colour_of};
use crate::recipe::embedded::KEYWORD;
use crate::scene::{Scene, Shot, Stroke};
use png::{ColorType, EncodingError, chunk};
use rayon::prelude::*;
use std::sync::{Mutex, PoisonError};

/// Pillow refuses a picture of more pixels than this, as do many viewers.
const VIEWER_PIXELS: u64 = 178_956_970;

/// The level of compression for a large picture.
const QUICK: i32 = 2;

pub fn write(scene: &Scene, request: &Request, out: Out) -> Result<()> {
    let palette = Palette::new(&scene.theme, &scene.ramp, false);
    let colour = match (scene.pen.is_hard(), scene.theme.background) {
        (true, _) => ColorType::Indexed,
        (false, Some(_)) => ColorType::Rgb,
        (false, None) => ColorType::Rgba,
    };
    let mut encoder = encoder(scene, colour, request, out)?;
    if colour == ColorType::Indexed {
        encoder.set_palette(palette.bytes());
        if palette.is_transparent() {
            encoder.set_trns(vec![0]);
        }
    }
    let mut writer = encoder.write_header().map_err(failure)?;

    let (painter, shot, height) = (Painter::new(scene, &palette), scene.still(), scene.height as usize);
    let (rows, level) = (band_rows(scene.width), level(scene, request));
    let tops: Vec<usize> = (0..height).step_by(rows).collect();
    let bands: Vec<Mutex<Band>> = (0..rayon::current_num_threads()).map(|_| Mutex::default()).collect();
    let mut stream = Stream::default();
    for batch in tops.chunks(32 * rayon::current_num_threads()) {
        let compress = |&top: &usize| {
            checkpoint(request.progress, Stage::Drawing, batch[0] as u64, Some(height as u64))?;
            let mut band = bands[rayon::current_thread_index().unwrap_or(0) % bands.len()]
                .lock()
                .unwrap_or_else(PoisonError::into_inner);
            let rows = band.draw(&painter, &shot, colour, top, rows.min(height - top));
            if level == QUICK && scene.pen.stroke == Stroke::Crisp {
                Ok(Piece::of_texture(rows, 1 + scene.width as usize))
            } else {
                Piece::new(rows, level)
            }
        };
        let pieces: Vec<Piece> = batch.par_iter().with_max_len(1).map(compress).collect::<Result<_>>()?;
        for (piece, top) in pieces.into_iter().zip(batch) {
            writer.write_chunk(chunk::IDAT, &stream.add(piece, top + rows >= height)).map_err(failure)?;
        }
    }
    writer.finish().map_err(failure)
}

pub fn warning(scene: &Scene) -> Option<String> {
    let (width, height) = (scene.width, scene.height);
    (u64::from(width) * u64::from(height) > VIEWER_PIXELS).then(|| {
        format!(
            "Warning: Pillow and many viewers refuse a picture of {width}x{height} px; --size 13000 suits them all."
        )
    })
}

/// How hard to compress. A large picture is mostly texture, on which more effort gains little.
pub fn level(scene: &Scene, request: &Request) -> i32 {
    match u64::from(scene.width) * u64::from(scene.height) {
        _ if request.squeeze => 8,
        ..8_000_000 => 6,
        _ => QUICK,
    }
}

/// An encoder with the scene's size and its recipe.
pub fn encoder<'a>(
    scene: &Scene,
    colour: ColorType,
    request: &Request,
    out: Out<'a>,
) -> Result<png::Encoder<'static, Out<'a>>> {
    let mut encoder = png::Encoder::new(out, scene.width, scene.height);
    encoder.set_color(colour);
    encoder.add_itxt_chunk(KEYWORD.into(), request.recipe.into()).map_err(failure)?;
    Ok(encoder)
}

pub fn failure(error: EncodingError) -> Error {
    match error {
        EncodingError::IoError(error) => Error::io(error),
        other => Error::output(other),
    }
}

/// Buffers that a thread uses again from one band to the next.
#[derive(Default)]
struct Band {
    indices: Vec<u8>,
    colours: Vec<Rgba>,
    filtered: Vec<u8>,
}

impl Band {
    fn draw(&mut self, painter: &Painter, shot: &Shot, colour: ColorType, top: usize, rows: usize) -> &[u8] {
        fn drawn<'a, P: Pixel>(
            pixels: &'a mut Vec<P>,
            painter: &Painter,
            shot: &Shot,
            top: usize,
            rows: usize,
        ) -> &'a [P] {
            pixels.clear();
            pixels.resize(rows * shot.scene.width as usize, P::BLANK);
            painter.draw(shot, &mut Canvas::new(pixels, shot.scene.width, top));
            pixels
        }
        let (width, filtered) = (shot.scene.width as usize, &mut self.filtered);
        match colour {
            ColorType::Indexed => {
                filter(drawn(&mut self.indices, painter, shot, top, rows), width, |index| [index], filtered)
            }
            ColorType::Rgb => filter(drawn(&mut self.colours, painter, shot, top, rows), width, colour_of, filtered),
            _ => filter(drawn(&mut self.colours, painter, shot, top, rows), width, |pixel| pixel, filtered),
        }
        filtered
    }
}

/// Lays out rows for compression. Line art has few colours and repeats itself exactly, which
/// differences would spoil; so only a row that equals the one above is filtered, to zeros.
pub fn filter<P: Pixel, const N: usize>(
    pixels: &[P],
    width: usize,
    bytes_of: impl Fn(P) -> [u8; N],
    filtered: &mut Vec<u8>,
) {
    const NONE: u8 = 0;
    const UP: u8 = 2;
    filtered.clear();
    let mut above = None;
    for row in pixels.chunks(width) {
        let repeats = above.replace(row) == Some(row);
        filtered.push(if repeats { UP } else { NONE });
        if repeats {
            filtered.resize(filtered.len() + N * width, 0);
        } else {
            filtered.extend(row.iter().flat_map(|&pixel| bytes_of(pixel)));
        }
    }
}
