//! One file for each output format. Each writes to a stream, and knows nothing of paths.

mod animation;
mod apng;
mod bits;
mod deflate;
mod format;
mod gif;
pub mod html;
mod lzw;
mod mp4;
pub mod photo;
mod png;
pub mod scratch;
pub mod svg;
pub mod terms;
mod texture;

pub use format::Format;
pub use mp4::{check_ffmpeg, check_frame as check_mp4_frame};

use crate::base::error::Result;
use crate::base::progress::Progress;
use crate::recipe::{Camera, Motion, Size};
use crate::scene::{Film, Scene};
use std::io::Write;

pub type Out<'a> = &'a mut (dyn Write + Send);

/// Browsers slow the frames of a GIF or an APNG down if they come much faster than this.
const BROWSER_FPS: f64 = 50.0;

/// What goes into a picture besides its scene.
pub struct Request<'a> {
    pub format: Format,
    pub motion: Motion,
    /// The size that was asked for, which a following camera keeps to.
    pub asked: Size,
    /// The text of the recipe, for the formats that carry one.
    pub recipe: &'a str,
    pub title: &'a str,
    pub author: Option<&'a str>,
    /// Whether to spend time on making the file smaller.
    pub squeeze: bool,
    pub progress: &'a dyn Progress,
}

/// Writes a picture, and returns its number of frames and what the user should know.
pub fn picture(scene: &Scene, request: &Request, out: Out) -> Result<(usize, Option<String>)> {
    let mut motion = request.motion;
    let mut note = None;
    if matches!(request.format, Format::Gif | Format::Apng) && motion.fps > BROWSER_FPS && motion.frames > 1 {
        let frames = motion.frames.min(scene.track.tally.steps + 1);
        let kept = ((frames as f64 * BROWSER_FPS / motion.fps).round() as u64).max(2).min(frames);
        note = Some(format!(
            "Browsers play a GIF or an APNG at up to {BROWSER_FPS} frames a second, so --fps {} is met by dropping frames: {kept} of {frames} are kept.",
            motion.fps
        ));
        (motion.frames, motion.fps) = (kept, BROWSER_FPS);
    }
    let close_scale = match request.asked {
        Size::Scale(scale) if motion.camera == Camera::Follow => Some(scale),
        _ => None,
    };
    let write_film = match request.format {
        Format::Gif => gif::write,
        Format::Apng => apng::write,
        Format::Mp4 => mp4::write,
        Format::Svg => return svg::write(scene, request, out).map(|()| (1, None)),
        Format::Html => return html::write(scene, request, out).map(|()| (1, None)),
        Format::Png => return png::write(scene, request, out).map(|()| (1, png::warning(scene))),
        _ => return photo::write(scene, request, out).map(|()| (1, None)),
    };
    let film = Film::new(scene, motion, close_scale);
    write_film(scene, &film, request, out).map(|()| (film.steps.len(), note))
}
