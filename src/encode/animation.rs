//! What GIF and APNG share: the changed part of each frame, compressed in parallel and streamed out.

use crate::base::error::Result;
use crate::base::progress::{Progress, Stage, checkpoint};
use crate::raster::Pixel;
use crate::scene::Area;
use rayon::prelude::*;

/// The most pixels of frames to hold at once, where one frame is not larger already.
const BATCH_PIXELS: usize = 1 << 23;

/// A frame beside the one before it.
pub struct Change<'a, P> {
    pub frame: usize,
    width: usize,
    before: Option<&'a [P]>,
    now: &'a [P],
}

impl<P: Pixel> Change<'_, P> {
    pub fn whole(&self) -> Area {
        Area::sized(self.width as u32, (self.now.len() / self.width) as u32)
    }

    /// The least area that holds every changed pixel, and at least one pixel.
    pub fn area(&self) -> Area {
        let Some(before) = self.before else { return self.whole() };
        let rows = (0..).zip(before.chunks(self.width).zip(self.now.chunks(self.width)));
        let mut changed = rows.filter(|(_, (before, now))| before != now).peekable();
        let Some(&(top, _)) = changed.peek() else { return Area::sized(1, 1) };
        let (mut left, mut right, mut bottom) = (self.width, 0, 0);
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
        Area { left: left as i64, top, right: right as i64, bottom }
    }

    /// The pixels of an area through `convert`; where they are as before, `unchanged` if it is given.
    pub fn pixels<T: Copy>(&self, area: Area, unchanged: Option<T>, convert: impl Fn(P) -> T) -> Vec<T> {
        let mut pixels = Vec::with_capacity(area.width() * area.height());
        for y in area.top..area.bottom {
            let start = y as usize * self.width + area.left as usize;
            let now = &self.now[start..start + area.width()];
            match self.before.zip(unchanged) {
                Some((before, unchanged)) => {
                    pixels.extend(
                        now.iter()
                            .zip(&before[start..])
                            .map(|(&now, &before)| if now == before { unchanged } else { convert(now) }),
                    );
                }
                None => pixels.extend(now.iter().map(|&pixel| convert(pixel))),
            }
        }
        pixels
    }
}

/// Draws a few frames, compresses them on all cores, and writes them in order.
pub fn stream<P: Pixel, T: Send>(
    mut frames: impl ExactSizeIterator<Item = Vec<P>> + Send,
    width: u32,
    progress: &dyn Progress,
    compress: impl Fn(Change<P>) -> Result<T> + Sync,
    mut write: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    // Inside the pool, handing work to the other threads costs no wake-up of this one.
    rayon::scope(|_| {
        let (total, mut done) = (frames.len(), 0);
        let mut before: Option<Vec<P>> = None;
        while done < total {
            checkpoint(progress, Stage::Animating, done as u64, Some(total as u64))?;
            let count = before
                .as_ref()
                .map_or(1, |frame| (BATCH_PIXELS / frame.len()).clamp(1, 2 * rayon::current_num_threads()));
            let mut batch: Vec<Vec<P>> = frames.by_ref().take(count).collect();
            let change = |index: usize| {
                let before = index.checked_sub(1).map_or(before.as_ref(), |index| batch.get(index)).map(Vec::as_slice);
                compress(Change { frame: done + index, width: width as usize, before, now: &batch[index] })
            };
            (0..batch.len())
                .into_par_iter()
                .map(change)
                .collect::<Result<Vec<T>>>()?
                .into_iter()
                .try_for_each(&mut write)?;
            done += batch.len();
            before = batch.pop();
        }
        Ok(())
    })
}
