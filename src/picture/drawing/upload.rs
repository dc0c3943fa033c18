//! Keeps a GIF of no stated size small enough to upload.
//!
//! Nobody has asked for this, so it makes do with a try or two, keeps to a size that can be watched, and never fails.
//! The search of `max-bytes` is slower, and goes as small as it must.

use super::attempt::Attempt;
use super::fit::shrunk;
use super::picture::{Drawing, Drawn};
use super::study::Study;
use crate::base::error::Result;
use crate::base::host::Host;
use crate::base::message::Message;
use crate::base::quantity::grouped;
use crate::render::encode::Out;

/// The largest uploads in the OEIS are just over this.
pub const UPLOAD_BYTES: u64 = 9_999_999;
/// A second try aims at this share of that.
const AIMED_SHARE: f64 = 0.93;
/// A film is measured up to this many times the limit. No shrinking could save a larger one.
const MEASURED_EXCESS: u64 = 6;
/// It gives up no more than this, in pixels of its longer side and in frames a second.
const LEAST_SIDE: f64 = 480.0;
const LEAST_FPS: f64 = 8.0;

/// Bytes go as the square of the side and as the frames, and both give way alike. Frames that were asked for stay.
pub fn write_gif(asked: &Drawing, study: &Study, out: Out, host: &dyn Host) -> Result<Drawn> {
    let full = asked.still(study, host)?.scene().describe();
    let least_side_share = (LEAST_SIDE / f64::from(full.width.max(full.height))).min(1.0);

    let least_frame_share = if asked.film.has_stated_frames { 1.0 } else { LEAST_FPS / asked.film.fps };
    let mut drawing = asked.clone();
    let mut byte_share: f64 = 1.0;
    let mut is_least = false;
    loop {
        let Attempt { fitting, size } = Attempt::new(&drawing, study, UPLOAD_BYTES, MEASURED_EXCESS, host)?;
        if let Some(fitting) = fitting {
            return fitting.write(out);
        }
        let Some(size) = size.filter(|_| !is_least) else { break };
        byte_share *= AIMED_SHARE * UPLOAD_BYTES as f64 / size as f64;
        let side_share = byte_share.powf(0.25).min((byte_share / least_frame_share).sqrt()).max(least_side_share);
        let frame_share = (byte_share / side_share.powi(2)).clamp(least_frame_share, 1.0);
        is_least = side_share == least_side_share && frame_share == least_frame_share;
        drawing = shrunk(asked, &full, side_share, frame_share);
    }
    let mut drawn = asked.write(study, out, host)?;
    drawn.notes.push(Message::warning(format!(
        "with so many frames the GIF passes {} bytes; add ⟨max-bytes⟩, or write an .mp4.",
        grouped(UPLOAD_BYTES + 1)
    )));
    Ok(drawn)
}
