//! `max-bytes`: finds the best picture that fits, by trying.

use super::drawing::{Drawing, Drawn};
use crate::base::error::{Error, ErrorKind, Result, refuse};
use crate::base::progress::Progress;
use crate::base::quantity::grouped;
use crate::base::wording::density;
use crate::encode::{Format, Out};
use crate::recipe::{Look, Motion, Size};
use crate::scene::Scene;
use crate::track::Track;
use std::io::{self, Write};

/// A picture smaller than this shows nothing worth having.
const LEAST_SIDE: f64 = 16.0;

/// The search ends when the sizes that fit and that do not are this close.
const PRECISION: f64 = 1.03;

/// A buffer that fails as soon as it is overfull, which ends a hopeless try early.
struct Capped {
    bytes: Vec<u8>,
    cap: u64,
    overflowed: bool,
}

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.overflowed |= (self.bytes.len() + bytes.len()) as u64 > self.cap;
        if self.overflowed { Err(io::ErrorKind::FileTooLarge.into()) } else { self.bytes.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

type Fitting = (Vec<u8>, Drawn);

struct Search<'a> {
    drawing: &'a Drawing<'a>,
    track: &'a Track,
    max_bytes: u64,
    progress: &'a dyn Progress,
}

pub fn write_within(
    drawing: &Drawing,
    track: &Track,
    max_bytes: u64,
    out: Out,
    progress: &dyn Progress,
) -> Result<Drawn> {
    let search = Search { drawing, track, max_bytes, progress };
    let (size, frames) = (drawing.size(), drawing.setup.motion.frames.min(track.tally.steps + 1));
    let mut fitting = search.attempt(size, frames, false)?;
    if fitting.is_none() && matches!(drawing.format, Format::Png | Format::Apng) {
        fitting = search.attempt(size, frames, true)?;
    }
    let (bytes, drawn) = match fitting {
        Some(fitting) => fitting,
        None => search.shrink(frames)?,
    };
    out.write_all(&bytes).map_err(Error::io)?;
    Ok(drawn)
}

impl Search<'_> {
    fn attempt(&self, size: Size, frames: u64, squeeze: bool) -> Result<Option<Fitting>> {
        let (look, asked) = (Look { size, ..self.drawing.look() }, self.drawing.setup.motion);
        // Fewer frames come more slowly, so that the film lasts as long.
        let slowing = frames as f64 / asked.frames.min(self.track.tally.steps + 1) as f64;
        let motion = Motion { frames, fps: (asked.fps * slowing).max(0.01), ..asked };
        let mut buffer = Capped { bytes: Vec::new(), cap: self.max_bytes, overflowed: false };
        match self.drawing.write_as(self.track, &look, motion, squeeze, &mut buffer, self.progress) {
            Err(_) if buffer.overflowed => Ok(None),
            drawn => Ok(Some((buffer.bytes, drawn?))),
        }
    }

    /// The size for a smaller scale. An exact canvas keeps its shape.
    fn size_at(&self, scale: f64, full: &Scene) -> Size {
        match self.drawing.size() {
            Size::Exact(width, height) => {
                let [width, height] =
                    [width, height].map(|side| (f64::from(side) * scale / full.view.scale).max(LEAST_SIDE) as u32);
                Size::Exact(width, height)
            }
            _ => Size::Scale(scale),
        }
    }

    /// Gives up scale, and frames more slowly; then takes back what frames it can.
    fn shrink(&self, frames: u64) -> Result<Fitting> {
        let (limit, name) = (grouped(self.max_bytes), self.drawing.medium.name);
        if matches!(self.drawing.format, Format::Svg | Format::Html) {
            refuse!(
                "the {name} passes --max-bytes of {limit}, and has no resolution to give up; lower --steps, or write a .png"
            );
        }
        let look = self.drawing.look();
        let full = Scene::new(self.track, &look, self.drawing.medium)?;
        let frames_at = |scale: f64| ((frames as f64 * (scale / full.view.scale).sqrt()) as u64).max(2).min(frames);
        // A whole scale compresses far better than the fractional ones around it.
        let rounded = |scale: f64| if scale >= 2.0 { scale.floor() } else { scale };
        let least = full.view.scale * LEAST_SIDE / f64::from(full.width.max(full.height));
        let (mut low, mut high, mut best) = (least / PRECISION, full.view.scale, None);
        let mut too_small = None;
        while high > low * PRECISION {
            let between = if best.is_none() && high > full.view.scale / 3.0 {
                (0.75 * high).max((low * high).sqrt())
            } else {
                (low * high).sqrt()
            };
            let scale = rounded(between);
            if scale <= low {
                low = between;
                continue;
            }
            match self.attempt(self.size_at(scale, &full), frames_at(scale), true) {
                Ok(Some(fitting)) => (low, best) = (between, Some((scale, fitting))),
                Ok(None) => high = scale,
                // The numbers, the grid or the legend need a larger picture.
                Err(error) if error.kind() == ErrorKind::Input => (low, too_small) = (between, Some(error)),
                Err(error) => return Err(error),
            }
        }
        let Some((scale, mut fitting)) = best else {
            let why = too_small.map_or_else(
                || format!("not even at {LEAST_SIDE} px"),
                |error| format!("and in a smaller one {error}"),
            );
            refuse!("no {name} fits in --max-bytes of {limit}, {why}; raise --max-bytes");
        };
        let (mut fits, mut fails) = (frames_at(scale), frames + 1);
        while self.drawing.medium.moving && fails - fits > 1 + fits / 16 {
            let more = if fails > frames { frames } else { (fits + fails) / 2 };
            match self.attempt(self.size_at(scale, &full), more, true)? {
                Some(better) => (fits, fitting) = (more, better),
                None => fails = more,
            }
        }
        let Drawn { picture, frames: kept, notes } = &mut fitting.1;
        let film = if self.drawing.medium.moving { format!(", with {kept} of {frames} frames") } else { String::new() };
        let (was, is) = (format!("{}x{}", full.width, full.height), format!("{}x{}", picture.width, picture.height));
        notes.push(format!(
            "To fit in {limit} bytes, the {name} is {is} px at {} rather than {was}{film}.",
            density(picture.scale)
        ));
        Ok(fitting)
    }
}
