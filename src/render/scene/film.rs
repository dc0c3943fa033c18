//! An animation that is ready to encode: a scene for each frame, and how long each frame is shown.

use super::{ColourScheme, Rgb, Scene};
use std::sync::Arc;

/// An animation that is ready to encode, as a sequence of scenes with their timing.
pub struct Film<'a> {
    /// The scene of the last frame. Every other frame has the same size.
    pub still: Scene<'a>,
    pub timing: Timing,
    /// Whether the camera and the steps' colours stay fixed, so that each frame's bottom layer only adds steps to that
    /// of the previous frame.
    pub only_adds_steps: bool,
    /// For each frame, whether the camera has moved since the previous frame.
    pub camera_moves: Vec<bool>,
    /// The colour scheme for the whole film: the steps' colours at full brightness, which a frame may dim, and the
    /// colours of marks and text.
    pub colours: ColourScheme,
    /// The colour that tints the trail behind the walker, or `None` if no frame has a trail.
    pub trail_colour: Option<Rgb>,
    pub scenes: Box<dyn Iterator<Item = Scene<'a>> + Send + 'a>,
}

/// How long each frame of an animation is shown, and how many times the animation plays.
#[derive(Clone)]
pub struct Timing {
    /// The time at which each frame starts, followed by the time at which the last ends, in beats of 1 / `fps` seconds.
    starts: Arc<[u64]>,
    /// The frame rate, in beats per second. A frame's duration is given as a whole number of beats.
    pub fps: f64,
    /// The least time for which the last frame is shown, in seconds.
    hold: f64,
    /// How many times the animation plays in total, or 0 to loop for ever.
    pub plays: u16,
}

impl Timing {
    /// Creates the timing of a film. `beats` gives the duration of each frame in units of 1 / `fps` seconds, and `hold`
    /// is the least duration of the last frame in seconds.
    pub fn new(beats: impl Iterator<Item = u64>, fps: f64, hold: f64, plays: u16) -> Self {
        let mut starts = vec![0];
        beats.for_each(|beats| starts.push(starts[starts.len() - 1] + beats));
        Self { starts: starts.into(), fps, hold, plays }
    }

    pub fn frames(&self) -> usize {
        self.starts.len() - 1
    }

    /// Returns how long the frame at index `frame` is shown, in ticks of 1 / `ticks_per_second` seconds. Rounding
    /// errors do not accumulate over the frames. The last frame is shown for at least the `hold` time.
    pub fn delay(&self, frame: usize, ticks_per_second: f64) -> u64 {
        let start_of = |frame: usize| (self.starts[frame] as f64 * ticks_per_second / self.fps).round() as u64;
        let delay = start_of(frame + 1) - start_of(frame);
        if frame + 1 == self.frames() { delay.max((self.hold * ticks_per_second).round() as u64) } else { delay }
    }
}
