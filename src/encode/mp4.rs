//! MP4, by piping frames to the user's ffmpeg.

use super::scratch::{Kind, Program, Scratch};
use super::{Out, Request};
use crate::base::error::{Error, Result, refuse};
use crate::base::progress::{Stage, checkpoint};
use crate::base::quantity::grouped;
use crate::base::wording::printable;
use crate::raster::{Frames, Palette, Rgba};
use crate::scene::{Film, Scene};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{ChildStdin, Command, ExitStatus, Stdio};
use std::time::Duration;

/// Players take an untagged video of this size for BT.709, so convert to that and say so. The tags are
/// set in the filter, since newer versions of ffmpeg drop the options that once set them.
const FILTER: &str = "scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,\
                      setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";

/// x264's bytes depend on its number of threads, so that is fixed.
const ENCODING: [&str; 10] = ["-c:v", "libx264", "-crf", "18", "-threads", "4", "-movflags", "+faststart", "-f", "mp4"];

/// H.264's highest level, 6.2, ends here. Firefox refuses a larger frame.
const MAX_MACROBLOCKS: u64 = 139_264;
const MACROBLOCK_SIDE: u32 = 16;

const QUOTED_CHARACTERS: usize = 400;
const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// Fails unless there is an ffmpeg on the `PATH` that can write H.264.
pub fn check_ffmpeg() -> Result<()> {
    match Command::new("ffmpeg").args(["-hide_banner", "-encoders"]).stdin(Stdio::null()).output() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            refuse!("MP4 needs ffmpeg, which is not on the PATH; install it, or write a .gif or .apng")
        }
        Err(error) => Err(would_not_start(error)),
        Ok(listing) => {
            let encoders = String::from_utf8_lossy(&listing.stdout);
            if encoders.contains("Encoders:") && !encoders.split_whitespace().any(|word| word == "libx264") {
                refuse!(
                    "MP4 needs libx264, which this ffmpeg lacks; install one that has it, or write a .gif or .apng"
                );
            }
            Ok(())
        }
    }
}

pub fn check_frame(width: u32, height: u32) -> Result<()> {
    let macroblocks = u64::from(width.div_ceil(MACROBLOCK_SIDE)) * u64::from(height.div_ceil(MACROBLOCK_SIDE));
    if macroblocks > MAX_MACROBLOCKS {
        refuse!(
            "an MP4 of {width}x{height} px passes H.264's limit of {} macroblocks, which is 8192x4352 or 5968x5968 px; \
             lower --size or --scale",
            grouped(MAX_MACROBLOCKS)
        );
    }
    Ok(())
}

fn would_not_start(error: io::Error) -> Error {
    Error::output(format_args!("ffmpeg would not start: {error}")).caused_by(error)
}

pub fn write(scene: &Scene, film: &Film, request: &Request, out: Out) -> Result<()> {
    // ffmpeg seeks in its output. A folder of our own takes whatever it leaves, whenever it stops.
    let make_folder = || Ok(((), tempfile::Builder::new().prefix("walkplot-").tempdir()?.keep()));
    let ((), folder) = Scratch::create(Kind::Tree, make_folder).map_err(Error::io)?;
    let video = folder.path.join("video.mp4");
    let log = folder.path.join("log");
    let mut command = Command::new("ffmpeg");
    command
        .args(["-v", "error", "-f", "rawvideo", "-pix_fmt", "rgba", "-s", &format!("{}x{}", scene.width, scene.height)])
        .args(["-framerate", &film.motion.fps.to_string(), "-i", "pipe:0", "-vf", FILTER])
        .args(ENCODING)
        .arg("-y")
        .arg(&video)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(File::create(&log).map_err(Error::io)?);
    let ffmpeg = Program::start(&mut command).map_err(would_not_start)?;

    let input = ffmpeg.child().stdin.take();
    let took_every_frame = input.map_or(Ok(false), |input| feed(scene, film, request, input))?;
    let status = wait_for(&ffmpeg).map_err(Error::io)?;
    let has_video = fs::metadata(&video).is_ok_and(|video| video.len() > 0);
    if !(took_every_frame && status.success() && has_video) {
        return Err(failure(status, &log));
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

/// Polls, so that a signal can stop ffmpeg meanwhile.
fn wait_for(ffmpeg: &Program) -> io::Result<ExitStatus> {
    loop {
        if let Some(status) = ffmpeg.child().try_wait()? {
            return Ok(status);
        }
        std::thread::sleep(POLL_INTERVAL);
    }
}

fn failure(status: ExitStatus, log: &Path) -> Error {
    let log = fs::read(log).unwrap_or_default();
    let said = printable(String::from_utf8_lossy(&log).trim().chars().take(QUOTED_CHARACTERS));
    Error::output(format_args!("ffmpeg failed ({status}): {said}\n  a .gif or .apng needs no ffmpeg"))
}
