//! The code that GIF and APNG share: it finds the changed part of each frame, compresses frames in parallel, and writes
//! them in order.

use crate::base::error::Result;
use crate::base::host::Host;
use crate::base::progress::Stage;
use crate::render::raster::{Frames, Palette, Pixel};
use crate::render::scene::{Film, PixelRect};
use rayon::prelude::*;

/// The most pixels in one batch of frames that are drawn and compressed together. A batch has at least one frame,
/// however large.
const BATCH_PIXELS: usize = 1 << 23;
const FRAMES_PER_THREAD: usize = 2;
/// The number of pixels in a row that are compared at once.
const RUN: usize = 16;

/// The pixels of one animation frame together with those of the previous frame, for finding what has changed.
pub struct Change<'a, P> {
    pub frame: usize,
    width: usize,
    before: Option<&'a [P]>,
    now: &'a [P],
}

impl<P: Pixel> Change<'_, P> {
    pub fn whole(&self) -> PixelRect {
        PixelRect::sized(self.width as u32, (self.now.len() / self.width) as u32)
    }

    /// Returns the bounding box of the pixels that differ from the previous frame. It is the whole frame if there is no
    /// previous one, and the top left pixel if nothing differs.
    pub fn area(&self) -> PixelRect {
        let Some(before) = self.before else { return self.whole() };
        let rows = (0..).zip(before.chunks(self.width).zip(self.now.chunks(self.width)));
        let mut changed = rows.filter(|(_, (before, now))| before != now).peekable();
        let Some(&(top, _)) = changed.peek() else { return PixelRect::sized(1, 1) };
        let mut left = self.width;
        let mut right = 0;
        let mut bottom = 0;
        for (y, (before, now)) in changed {
            let differs = |x: &usize| before[*x] != now[*x];
            if before[..left] != now[..left] {
                left = (0..left).find(differs).unwrap_or(left);
            }
            if before[right..] != now[right..] {
                right = (right..self.width).rfind(differs).map_or(right, |x| x + 1);
            }
            bottom = y + 1;
        }
        PixelRect { left: left as i64, top, right: right as i64, bottom }
    }

    /// Returns the pixels of `area`, row by row, each passed through `convert`. If `unchanged` is given, it replaces
    /// every pixel that is the same as in the previous frame.
    pub fn pixels<T: Copy>(&self, area: PixelRect, unchanged: Option<T>, convert: impl Fn(P) -> T) -> Vec<T> {
        let mut pixels = Vec::with_capacity(area.width() * area.height());
        for y in area.top..area.bottom {
            let start = y as usize * self.width + area.left as usize;
            let now = &self.now[start..start + area.width()];
            let before =
                self.before.zip(unchanged).map(|(before, unchanged)| (&before[start..][..now.len()], unchanged));
            // Most runs of a frame are unchanged or of one colour, which is quick to check.
            let (runs, rest) = now.as_chunks::<RUN>();
            for (index, run) in runs.iter().enumerate() {
                let before = before.map(|(before, unchanged)| (&before[index * RUN..][..RUN], unchanged));
                match before {
                    Some((before, unchanged)) if are_equal(run, before) => pixels.extend([unchanged; RUN]),
                    None if are_equal(run, &[run[0]; RUN]) => pixels.extend([convert(run[0]); RUN]),
                    _ => add_pixels(run, before, &convert, &mut pixels),
                }
            }
            let before = before.map(|(before, unchanged)| (&before[runs.len() * RUN..], unchanged));
            add_pixels(rest, before, &convert, &mut pixels);
        }
        pixels
    }
}

/// Compares a run of pixels with as many others. It has no branch, so it is vectorised, where `==` would call the C library.
#[inline(always)]
fn are_equal<P: Pixel>(run: &[P; RUN], others: &[P]) -> bool {
    run.iter().zip(&others[..RUN]).fold(true, |are_equal, (pixel, other)| are_equal & (pixel == other))
}

/// Appends each pixel of `now` to `pixels`, passed through `convert`. `before` may have the same pixels of the previous
/// frame, and the value that replaces a pixel that is unchanged.
#[inline]
fn add_pixels<P: Pixel, T: Copy>(now: &[P], before: Option<(&[P], T)>, convert: &impl Fn(P) -> T, pixels: &mut Vec<T>) {
    let Some((before, unchanged)) = before else {
        return pixels.extend(now.iter().map(|&pixel| convert(pixel)));
    };
    pixels.extend(now.iter().zip(before).map(|(&now, &before)| if now == before { unchanged } else { convert(now) }));
}

/// Draws the frames of `film` in batches, calls `compress` on each in parallel, and passes the results to `write` in
/// order.
pub fn stream<P: Pixel, T: Send>(
    film: Film,
    palette: &Palette,
    host: &dyn Host,
    compress: impl Fn(Change<P>) -> Result<T> + Sync,
    mut write: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let total = film.timing.frames();
    let width = film.still.width as usize;
    let frames_in_memory = BATCH_PIXELS / (width * film.still.height as usize);
    let batch_size = frames_in_memory.clamp(1, FRAMES_PER_THREAD * rayon::current_num_threads());
    let mut frames = Frames::new(film, palette.clone());
    let mut last: Option<Vec<P>> = None;
    for first in (0..total).step_by(batch_size) {
        host.checkpoint(Stage::Animating, first as u64, Some(total as u64))?;
        // This runs inside the thread pool, so that handing work to other threads need not wake the calling thread.
        let compressed = rayon::scope(|_| {
            let mut batch = frames.batch(batch_size);
            let change = |index: usize| {
                let before = if index == 0 { last.as_deref() } else { Some(&batch[index - 1][..]) };
                compress(Change { frame: first + index, width, before, now: &batch[index] })
            };
            let compressed: Result<Vec<T>> = (0..batch.len()).into_par_iter().map(change).collect();
            let before_last = std::mem::replace(&mut last, batch.pop());
            frames.recycle(batch.into_iter().chain(before_last));
            compressed
        });
        compressed?.into_iter().try_for_each(&mut write)?;
    }
    Ok(())
}
