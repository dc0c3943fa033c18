//! `max-bytes`: finds the best picture that fits, by trying.

use super::attempt::{Attempt, Fitting};
use super::picture::{Drawing, Drawn};
use super::study::Study;
use crate::base::error::{Error, ErrorKind, Result, refuse};
use crate::base::host::Host;
use crate::base::message::Message;
use crate::base::quantity::grouped;
use crate::base::wording::density;
use crate::recipe::Size;
use crate::render::encode::{FilmFormat, Out, PictureFormat, StillFormat};
use crate::track::facts::Picture;

/// A picture smaller than this shows nothing worth having.
const LEAST_SIDE: f64 = 16.0;

/// The search ends when the scales that fit and that do not are this close, and the counts of frames within one in this many.
const SCALE_PRECISION: f64 = 1.03;
const FRAME_PRECISION: u64 = 16;

/// A file that fills this share of the limit is near enough.
const FULL_ENOUGH: f64 = 0.9;
/// Harder compression never makes a file this many times smaller.
const MOST_SAVED: u64 = 3;
/// A still is measured up to this many times the limit, since its size says what to try next.
const MEASURED_EXCESS: u64 = 1000;
/// Bytes grow about as this power of the scale.
const GROWTH: f64 = 1.5;

struct Search<'a> {
    asked: &'a Drawing<'a>,
    /// The picture as it was asked for.
    full: Picture,
    all_frames: u64,
    study: &'a Study<'a>,
    max_bytes: u64,
    host: &'a dyn Host,
}

pub fn write_within(asked: &Drawing, study: &Study, max_bytes: u64, out: Out, host: &dyn Host) -> Result<Drawn> {
    let full = asked.still(study, host)?.scene().describe();
    let all_frames = if asked.medium.is_moving { asked.film(study, host)?.timing.frames() as u64 } else { 1 };
    let search = Search { asked, full, all_frames, study, max_bytes, host };
    let can_compress_harder =
        matches!(asked.format, PictureFormat::Still(StillFormat::Png) | PictureFormat::Film(FilmFormat::Apng));
    let mut attempt = search.attempt(asked)?;
    if attempt.fitting.is_none()
        && can_compress_harder
        && attempt.size.is_none_or(|size| size / MOST_SAVED <= max_bytes)
    {
        attempt = search.attempt(&asked.compressed_harder())?;
    }
    attempt.fitting.map_or_else(|| search.shrink(attempt.size), Ok)?.write(out)
}

/// With a share of the side of the `full` picture, and a share of its frames.
pub fn shrunk<'a>(asked: &Drawing<'a>, full: &Picture, side_share: f64, frame_share: f64) -> Drawing<'a> {
    let mut drawing = asked.clone();
    let shrunk = |side: u32| (f64::from(side) * side_share).max(LEAST_SIDE).round() as u32;
    drawing.size = match asked.size {
        Size::Exact(width, height) => Size::Exact(shrunk(width), shrunk(height)),
        _ if asked.medium.camera_moves => Size::Exact(shrunk(full.width), shrunk(full.height)),
        Size::Auto | Size::Longer(_) | Size::Scale(_) => Size::Scale(scale_of(full, side_share)),
    };
    drawing.film.zoom = asked.film.zoom.map(|zoom| zoom * side_share);
    drawing.film.kept_share *= frame_share;
    drawing
}

/// A scale that is meant to be whole is so exactly, since it compresses far better.
fn scale_of(full: &Picture, share: f64) -> f64 {
    let scale = full.scale * share;
    if (scale - scale.round()).abs() < 1e-9 * scale { scale.round() } else { scale }
}

impl Search<'_> {
    fn attempt(&self, drawing: &Drawing) -> Result<Attempt> {
        let excess = if drawing.medium.is_moving { 1 } else { MEASURED_EXCESS };
        Attempt::new(drawing, self.study, self.max_bytes, excess, self.host)
    }

    fn attempt_smaller(&self, scale: f64, frames: u64) -> Result<Attempt> {
        let smaller = shrunk(self.asked, &self.full, scale / self.full.scale, frames as f64 / self.all_frames as f64);
        self.attempt(&smaller.compressed_harder())
    }

    /// Frames are given up more slowly than scale.
    fn frames_at(&self, scale: f64) -> u64 {
        ((self.all_frames as f64 * (scale / self.full.scale).sqrt()) as u64).max(2).min(self.all_frames)
    }

    fn shrink(&self, full_size: Option<u64>) -> Result<Fitting> {
        let limit = grouped(self.max_bytes);
        let name = self.asked.medium.name;
        if self.asked.format.capabilities().is_vector {
            refuse!(
                "the {name} passes ⟨max-bytes⟩ of {limit}, and has no resolution to give up; lower ⟨steps⟩, or write a .png"
            );
        }
        let (scale, mut fitting) = self.largest_scale(full_size)?;
        let mut frames_kept = String::new();
        if self.asked.medium.is_moving {
            fitting = self.with_most_frames(scale, fitting)?;
            frames_kept = format!(", with {} of {} frames", fitting.drawn.frames, self.all_frames);
        }
        let Picture { width, height, scale, .. } = fitting.drawn.picture;
        fitting.drawn.notes.push(Message::note(format!(
            "To fit in {limit} bytes, the {name} is {width}x{height} px{} rather than {}x{}{frames_kept}.",
            if !self.asked.has_scale() { String::new() } else { format!(" at {}", density(scale)) },
            self.full.width,
            self.full.height
        )));
        Ok(fitting)
    }

    /// The scale at which a file might just fit, from its size at another.
    fn estimate(&self, scale: f64, size: u64) -> f64 {
        let wanted = self.max_bytes as f64 * (1.0 + FULL_ENOUGH) / 2.0;
        scale * (wanted / size as f64).powf(1.0 / GROWTH)
    }

    /// Tries what the last size suggests; and where that is no help, bisects the logarithm of the scale.
    fn largest_scale(&self, full_size: Option<u64>) -> Result<(f64, Fitting)> {
        let mut estimate = full_size.map(|size| self.estimate(self.full.scale, size));
        let least = self.full.scale * LEAST_SIDE / f64::from(self.full.width.max(self.full.height));
        let mut low = least / SCALE_PRECISION;
        let mut high = self.full.scale;
        let mut best = None;
        let mut why_not_smaller = format!("not even at {LEAST_SIDE} px");
        while high > low * SCALE_PRECISION {
            // Most limits are only a little too low, so the first tries stay near the top.
            let stays_near_top = best.is_none() && high > self.full.scale / 3.0;
            let middle = (low * high).sqrt().max(if stays_near_top { 0.75 * high } else { 0.0 });
            let is_of_use = |&scale: &f64| scale > low * SCALE_PRECISION && scale * SCALE_PRECISION < high;
            let between = estimate.take().filter(is_of_use).unwrap_or(middle);
            // A whole scale compresses far better than the fractional ones around it.
            let scale = if between >= 2.0 { between.floor() } else { between };
            if scale > low {
                match self.attempt_smaller(scale, self.frames_at(scale)) {
                    Ok(Attempt { fitting, size }) => {
                        estimate = size.map(|size| self.estimate(scale, size));
                        let Some(fitting) = fitting else {
                            high = scale;
                            continue;
                        };
                        if fitting.bytes.len() as f64 >= FULL_ENOUGH * self.max_bytes as f64 {
                            return Ok((scale, fitting));
                        }
                        best = Some((scale, fitting));
                    }
                    // The numbers, the grid or the legend need a larger picture.
                    Err(error) if error.kind() == ErrorKind::Input => {
                        why_not_smaller = format!("and in a smaller one {}", error.message().marked())
                    }
                    Err(error) => return Err(error),
                }
            }
            low = between;
        }
        let name = self.asked.medium.name;
        let limit = grouped(self.max_bytes);
        best.ok_or_else(|| {
            Error::input(format!("no {name} fits in ⟨max-bytes⟩ of {limit}, {why_not_smaller}; raise ⟨max-bytes⟩"))
        })
    }

    /// Takes back what frames it can.
    fn with_most_frames(&self, scale: f64, mut best: Fitting) -> Result<Fitting> {
        let mut fits = self.frames_at(scale);
        let mut fails = self.all_frames + 1;
        while fails - fits > 1 + fits / FRAME_PRECISION {
            let frames = if fails > self.all_frames { self.all_frames } else { (fits + fails) / 2 };
            match self.attempt_smaller(scale, frames)?.fitting {
                Some(fitting) => {
                    fits = frames;
                    best = fitting;
                }
                None => fails = frames,
            }
        }
        Ok(best)
    }
}
