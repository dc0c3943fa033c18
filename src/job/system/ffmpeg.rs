//! Encodes video by piping frames to the user's ffmpeg.

use super::scratch::{Program, Scratch, ScratchKind};
use crate::base::error::{Error, Result, refuse};
use crate::base::host::Video;
use crate::base::wording::printable;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

/// The ffmpeg filter that converts frames to YUV 4:2:0 by the BT.709 matrix and tags the video's colour space, since
/// players assume BT.709 for untagged videos of the usual sizes. The tags are set in the filter because newer versions
/// of ffmpeg ignore the options that once set them.
const FILTER: &str = "scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,\
                      setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";

/// The ffmpeg options that encode H.264 in an MP4 file. The number of threads is fixed, since x264's output depends on
/// it.
const ENCODING: [&str; 10] = ["-c:v", "libx264", "-crf", "18", "-threads", "4", "-movflags", "+faststart", "-f", "mp4"];

const QUOTED_CHARACTERS: usize = 400;
const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// Fails if ffmpeg cannot be started from the `PATH`, or if its list of encoders lacks libx264.
pub fn check() -> Result<()> {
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

fn would_not_start(error: io::Error) -> Error {
    Error::output(format_args!("ffmpeg would not start: {error}")).caused_by(error)
}

pub fn encode(Video { width, height, fps, feed }: Video, out: &mut dyn Write) -> Result<()> {
    // ffmpeg needs an output that it can seek in. It writes into a temporary folder, so that whatever it leaves behind
    // is removed.
    let make_folder = || Ok(((), tempfile::Builder::new().prefix("walkplot-").tempdir()?.keep()));
    let ((), folder) = Scratch::create(ScratchKind::Tree, make_folder).map_err(Error::io)?;
    let video = folder.path.join("video.mp4");
    let log = folder.path.join("log");
    let mut command = Command::new("ffmpeg");
    command
        .args(["-v", "error", "-f", "rawvideo", "-pix_fmt", "rgba", "-s", &format!("{width}x{height}")])
        .args(["-framerate", &fps.to_string(), "-i", "pipe:0", "-vf", FILTER])
        .args(ENCODING)
        .arg("-y")
        .arg(&video)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(File::create(&log).map_err(Error::io)?);
    let ffmpeg = Program::start(&mut command).map_err(would_not_start)?;

    let input = ffmpeg.child().stdin.take();
    let took_every_frame = input.map_or(Ok(false), |mut input| feed(&mut input))?;
    let status = wait_for(&ffmpeg).map_err(Error::io)?;
    let has_video = fs::metadata(&video).is_ok_and(|video| video.len() > 0);
    if !(took_every_frame && status.success() && has_video) {
        return Err(failure(status, &log));
    }
    File::open(video).and_then(|mut video| io::copy(&mut video, out)).map(drop).map_err(Error::io)
}

/// Waits for `ffmpeg` to exit. It polls instead of blocking, so that a signal handler can stop ffmpeg meanwhile.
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
