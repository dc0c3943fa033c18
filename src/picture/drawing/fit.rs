//! Finds the best picture that fits in a number of bytes, by trying.
//!
//! The limit is that of `max-bytes`, or that of an upload for a GIF with no stated size.

use super::attempt::{Attempt, Fitting};
use super::picture::{Drawing, Drawn};
use super::study::Study;
use crate::base::error::{ErrorKind, Result, refuse};
use crate::base::host::Host;
use crate::base::message::Message;
use crate::base::quantity::grouped;
use crate::base::wording::density;
use crate::recipe::Size;
use crate::render::encode::{FilmFormat, Out, PictureFormat, StillFormat};
use crate::track::facts::Picture;

/// The size limit, in bytes, for a file that is to be uploaded to the OEIS. The largest uploads there are just over
/// this.
pub const UPLOAD_BYTES: u64 = 9_999_999;

/// The least longer side, in pixels, to which a picture is shrunk. A smaller one shows nothing useful.
const LEAST_SIDE: f64 = 16.0;
const LEAST_FRAMES: u64 = 2;
/// The least longer side, in pixels, of a GIF that is shrunk automatically for an upload.
const LEAST_UPLOAD_SIDE: f64 = 480.0;
/// The least frame rate of a GIF that is shrunk automatically for an upload.
const LEAST_UPLOAD_FPS: f64 = 8.0;

/// The ratio between a scale that fits and one that does not, at which the search for a scale ends.
const SCALE_PRECISION: f64 = 1.03;
/// The search for the number of frames ends when it is known to one part in this number.
const FRAME_PRECISION: u64 = 16;

/// The fraction of the byte limit that a file must reach for the search to stop early.
const FULL_ENOUGH: f64 = 0.9;
/// The greatest factor by which harder compression is assumed to shrink a file. A picture that is further over the
/// limit is not compressed again at its full size.
const MOST_SAVED: u64 = 3;
/// The multiple of the byte limit at which encoding a still is abandoned. Up to there its size is measured, to choose
/// the next scale to try.
const MEASURED_STILL_EXCESS: u64 = 1000;
/// The multiple of the byte limit at which encoding an animation is abandoned.
const MEASURED_FILM_EXCESS: u64 = 3;
/// The approximate exponent with which a still's bytes grow as its scale grows.
const STILL_GROWTH: f64 = 1.5;
/// The approximate exponent with which an animation's bytes grow as its scale grows. Its number of frames grows too.
const FILM_GROWTH: f64 = 2.2;

struct Search<'a> {
    asked: &'a Drawing<'a>,
    /// The size and scale of the picture as it was asked for, before any shrinking.
    full: Picture,
    all_frames: u64,
    study: &'a Study<'a>,
    max_bytes: u64,
    /// The least longer side, in pixels, to which the search shrinks the picture.
    least_side: f64,
    /// The fewest frames that the search keeps.
    least_frames: u64,
    host: &'a dyn Host,
}

/// The result of a search for a picture that fits in the byte limit.
enum Found {
    Fitting(Box<Fitting>),
    /// Nothing fits. The words say why the picture cannot be smaller.
    Nothing(String),
}

/// Writes the picture in at most `max_bytes`, compressing it harder, shrinking it or dropping frames as needed. Fails
/// if it cannot be made to fit.
pub fn write_within(asked: &Drawing, study: &Study, max_bytes: u64, out: Out, host: &dyn Host) -> Result<Drawn> {
    match Search::new(asked, study, max_bytes, host)?.run()? {
        Found::Fitting(fitting) => fitting.write(out),
        Found::Nothing(reason) => {
            refuse!(
                "no {} fits in ⟨max-bytes⟩ of {}, {reason}; raise ⟨max-bytes⟩",
                asked.medium.name,
                grouped(max_bytes)
            )
        }
    }
}

/// Writes a GIF of at most [`UPLOAD_BYTES`], shrinking it and dropping frames as needed, as long as it stays fit to
/// watch. If that is not enough, it writes the GIF that was asked for, with a warning.
pub fn write_for_upload(asked: &Drawing, study: &Study, out: Out, host: &dyn Host) -> Result<Drawn> {
    let mut search = Search::new(asked, study, UPLOAD_BYTES, host)?;
    let least_frame_share = if asked.film.has_stated_frames { 1.0 } else { LEAST_UPLOAD_FPS / asked.film.fps };
    search.least_side = LEAST_UPLOAD_SIDE;
    search.least_frames = ((search.all_frames as f64 * least_frame_share).ceil() as u64).min(search.all_frames);
    if let Found::Fitting(fitting) = search.run()? {
        return fitting.write(out);
    }
    let mut drawn = asked.write(study, out, host)?;
    drawn.notes.push(Message::warning(format!(
        "the GIF has too many frames to stay under {} bytes; add ⟨max-bytes⟩, or write an .mp4.",
        grouped(UPLOAD_BYTES + 1)
    )));
    Ok(drawn)
}

/// Returns a drawing whose sides are `side_share` times those of the `full` picture, and which keeps `frame_share` of
/// its frames.
fn shrunk<'a>(asked: &Drawing<'a>, full: &Picture, side_share: f64, frame_share: f64) -> Drawing<'a> {
    let mut drawing = asked.clone();
    let shrunk = |side: u32| (f64::from(side) * side_share).max(LEAST_SIDE).round() as u32;
    drawing.size = match asked.size {
        Size::Exact(width, height) => Size::Exact(shrunk(width), shrunk(height)),
        Size::Auto | Size::Longer(_) | Size::Scale(_) => {
            if asked.medium.camera_moves {
                Size::Exact(shrunk(full.width), shrunk(full.height))
            } else {
                Size::Scale(scale_of(full, side_share))
            }
        }
    };
    drawing.film.zoom = asked.film.zoom.map(|zoom| zoom * side_share);
    drawing.film.kept_share *= frame_share;
    drawing
}

/// Returns `share` times the scale of the `full` picture. A result within rounding error of a whole number is made
/// exactly whole, since that compresses far better.
fn scale_of(full: &Picture, share: f64) -> f64 {
    let scale = full.scale * share;
    if (scale - scale.round()).abs() < 1e-9 * scale { scale.round() } else { scale }
}

impl<'a> Search<'a> {
    fn new(asked: &'a Drawing<'a>, study: &'a Study<'a>, max_bytes: u64, host: &'a dyn Host) -> Result<Self> {
        let full = asked.still(study, host)?.scene().describe();
        let all_frames = if asked.medium.is_moving { asked.film(study, host)?.timing.frames() as u64 } else { 1 };
        let least_frames = LEAST_FRAMES.min(all_frames);
        Ok(Self { asked, full, all_frames, study, max_bytes, least_side: LEAST_SIDE, least_frames, host })
    }

    fn run(&self) -> Result<Found> {
        let format = self.asked.format;
        let can_compress_harder =
            matches!(format, PictureFormat::Still(StillFormat::Png) | PictureFormat::Film(FilmFormat::Apng));
        let mut attempt = self.attempt(self.asked)?;
        if attempt.fitting.is_none() && can_compress_harder && attempt.size / MOST_SAVED <= self.max_bytes {
            attempt = self.attempt(&self.asked.compressed_harder())?;
        }
        if let Some(fitting) = attempt.fitting {
            return Ok(Found::Fitting(fitting.into()));
        }
        if format.capabilities().is_vector {
            refuse!(
                "the {} passes ⟨max-bytes⟩ of {}, and has no resolution to give up; lower ⟨steps⟩, or write a .png",
                self.asked.medium.name,
                grouped(self.max_bytes)
            );
        }
        let mut found = self.shrink(attempt.size)?;
        if let Found::Fitting(fitting) = &mut found {
            fitting.drawn.notes.push(self.note_on(&fitting.drawn));
        }
        Ok(found)
    }

    fn attempt(&self, drawing: &Drawing) -> Result<Attempt> {
        let excess = if drawing.medium.is_moving { MEASURED_FILM_EXCESS } else { MEASURED_STILL_EXCESS };
        Attempt::new(drawing, self.study, self.max_bytes, excess, self.host)
    }

    fn attempt_smaller(&self, scale: f64, frames: u64) -> Result<Attempt> {
        let smaller = shrunk(self.asked, &self.full, scale / self.full.scale, frames as f64 / self.all_frames as f64);
        self.attempt(&smaller.compressed_harder())
    }

    /// Returns the number of frames to try first for an animation that is shrunk to `scale`. It falls with the square
    /// root of the scale, down to `least_frames`.
    fn frames_at(&self, scale: f64) -> u64 {
        let frames = self.all_frames as f64 * (scale / self.full.scale).sqrt();
        (frames as u64).clamp(self.least_frames, self.all_frames)
    }

    fn note_on(&self, drawn: &Drawn) -> Message {
        let Picture { width, height, scale, .. } = drawn.picture;
        let at_scale = if self.asked.has_scale() { format!(" at {}", density(scale)) } else { String::new() };
        let mut frames_kept = String::new();
        if self.asked.medium.is_moving {
            frames_kept = format!(", with {} of {} frames", drawn.frames, self.all_frames);
        }
        Message::note(format!(
            "To fit in {} bytes, the {} is {width}x{height} px{at_scale} rather than {}x{}{frames_kept}.",
            grouped(self.max_bytes),
            self.asked.medium.name,
            self.full.width,
            self.full.height
        ))
    }

    /// Returns the factor by which a file of `size` bytes must be multiplied to be a little under the limit, midway
    /// between [`FULL_ENOUGH`] and full.
    fn wanted_change(&self, size: u64) -> f64 {
        self.max_bytes as f64 * (1.0 + FULL_ENOUGH) / 2.0 / size as f64
    }

    fn is_full_enough(&self, attempt: &Attempt) -> bool {
        attempt.fitting.is_some() && attempt.size as f64 >= FULL_ENOUGH * self.max_bytes as f64
    }

    /// Searches for about the largest scale that fits in the byte limit, and then the most frames at that scale.
    /// `full_size` is the size in bytes at the full scale. It tries the scale that the last size suggests, and where
    /// that is no help it bisects the logarithm of the scale.
    fn shrink(&self, full_size: u64) -> Result<Found> {
        let growth = if self.asked.medium.is_moving { FILM_GROWTH } else { STILL_GROWTH };
        let longer_side = f64::from(self.full.width.max(self.full.height));
        let least = self.full.scale * (self.least_side / longer_side).min(1.0);
        let estimate_from = |scale: f64, size| (scale * self.wanted_change(size).powf(1.0 / growth)).max(least);
        let mut estimate = estimate_from(self.full.scale, full_size);
        let mut low = least / SCALE_PRECISION.powi(2);
        let mut high = self.full.scale;
        // The largest scale that fits, or else the least scale, with its attempt.
        let mut best: Option<(f64, Attempt)> = None;
        let mut why_not_smaller = format!("not even at {} px", self.least_side);
        while high > low * SCALE_PRECISION {
            let is_of_use = estimate > low * SCALE_PRECISION && estimate * SCALE_PRECISION < high;
            let between = if is_of_use { estimate } else { (low * high).sqrt().max(least) };
            // A whole scale compresses far better than the fractional ones around it.
            let scale = if between >= 2.0 { between.floor().max(least) } else { between };
            if scale <= low {
                low = between;
                continue;
            }
            let attempt = match self.attempt_smaller(scale, self.frames_at(scale)) {
                Ok(attempt) => attempt,
                // The numbers, the grid or the legend need a larger picture.
                Err(error) if error.kind() == ErrorKind::Input => {
                    why_not_smaller = format!("and in a smaller one {}", error.message().marked());
                    low = between;
                    continue;
                }
                Err(error) => return Err(error),
            };
            estimate = estimate_from(scale, attempt.size);
            let fits = attempt.fitting.is_some();
            if self.is_full_enough(&attempt) || (!fits && scale <= least) {
                best = Some((scale, attempt));
                break;
            }
            if fits {
                best = Some((scale, attempt));
                low = between;
            } else {
                high = scale;
            }
        }
        let fitting = match best {
            Some((scale, attempt)) => self.with_most_frames(scale, attempt)?,
            None => None,
        };
        Ok(match fitting {
            Some(fitting) => Found::Fitting(fitting.into()),
            None => Found::Nothing(why_not_smaller),
        })
    }

    /// Returns the picture at `scale` with about the most frames that fit in the byte limit, or `None` if none fits.
    /// `attempt` is the one already made with [`Self::frames_at`] that scale.
    fn with_most_frames(&self, scale: f64, mut attempt: Attempt) -> Result<Option<Fitting>> {
        let mut frames = self.frames_at(scale);
        let mut untried = self.least_frames..self.all_frames + 1;
        let mut best = None;
        loop {
            let is_full_enough = self.is_full_enough(&attempt);
            if attempt.fitting.is_some() {
                best = attempt.fitting;
                untried.start = frames + 1 + frames / FRAME_PRECISION;
            } else {
                untried.end = frames - frames / FRAME_PRECISION;
            }
            if is_full_enough || untried.is_empty() {
                return Ok(best);
            }
            frames = ((frames as f64 * self.wanted_change(attempt.size)) as u64).clamp(untried.start, untried.end - 1);
            attempt = self.attempt_smaller(scale, frames)?;
        }
    }
}
