//! MP4, by piping frames to the user's ffmpeg.

use super::scratch::{Kind, Scratch};
use super::{Out, Request};
use crate::base::error::{Error, Result, refuse};
use crate::base::progress::{Stage, checkpoint};
use crate::base::wording::printable;
use crate::raster::{Frames, Palette, Rgba};
use crate::scene::{Film, Scene};
use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{ChildStdin, Command, Stdio};

const ENCODING: [&str; 21] = [
    // Players take an untagged video of this size for BT.709, so convert to that and say so.
    "-vf",
    "scale=out_color_matrix=bt709",
    "-colorspace",
    "bt709",
    "-color_primaries",
    "bt709",
    "-color_trc",
    "bt709",
    "-c:v",
    "libx264",
    "-pix_fmt",
    "yuv420p",
    "-crf",
    "18",
    // x264's bytes depend on its number of threads.
    "-threads",
    "4",
    "-movflags",
    "+faststart",
    "-f",
    "mp4",
    "-y",
];

/// Fails unless there is an ffmpeg on the `PATH`.
pub fn check_ffmpeg() -> Result<()> {
    let name = format!("ffmpeg{}", std::env::consts::EXE_SUFFIX);
    if !std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).any(|folder| folder.join(&name).is_file())
    {
        refuse!("MP4 needs ffmpeg, which is not on the PATH; install it, or write a .gif or .apng");
    }
    Ok(())
}

pub fn write(scene: &Scene, film: &Film, request: &Request, out: Out) -> Result<()> {
    // ffmpeg seeks in its output. A folder of our own takes whatever it leaves, whenever it stops.
    let make_folder = || Ok(((), tempfile::Builder::new().prefix("walkplot-").tempdir()?.keep()));
    let ((), folder) = Scratch::create(Kind::Tree, make_folder).map_err(Error::io)?;
    let (video, log) = (folder.path.join("video.mp4"), folder.path.join("log"));
    let mut ffmpeg = Command::new("ffmpeg")
        .args(["-v", "error", "-f", "rawvideo", "-pix_fmt", "rgba", "-s", &format!("{}x{}", scene.width, scene.height)])
        .args(["-framerate", &film.motion.fps.to_string(), "-i", "pipe:0"])
        .args(ENCODING)
        .arg(&video)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(File::create(&log).map_err(Error::io)?)
        .spawn()
        .map_err(|error| Error::output(format_args!("ffmpeg would not start: {error}")))?;

    let fed = ffmpeg.stdin.take().map_or(Ok(false), |input| feed(scene, film, request, input));
    if fed.is_err() {
        let _ = ffmpeg.kill();
    }
    let status = ffmpeg.wait().map_err(Error::io)?;
    if !fed? || !status.success() || fs::metadata(&video).map_or(true, |video| video.len() == 0) {
        let log = String::from_utf8_lossy(&fs::read(log).unwrap_or_default()).into_owned();
        let said = printable(log.trim().chars().take(400));
        return Err(Error::output(format_args!(
            "ffmpeg failed ({status}): {said}\n  it needs libx264; a .gif or .apng needs no ffmpeg"
        )));
    }
    File::open(video).and_then(|mut video| io::copy(&mut video, out)).map(drop).map_err(Error::io)
}

/// Returns whether ffmpeg took every frame.
fn feed(scene: &Scene, film: &Film, request: &Request, mut input: ChildStdin) -> Result<bool> {
    let palette = Palette::new(&scene.theme, &scene.ramp, false);
    for (frame, pixels) in Frames::<Rgba>::new(scene, film, &palette).enumerate() {
        for _ in 0..film.delay(frame, film.motion.fps) {
            checkpoint(request.progress, Stage::Animating, frame as u64, Some(film.steps.len() as u64))?;
            if input.write_all(pixels.as_flattened()).is_err() {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
