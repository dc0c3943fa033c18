//! An animation with every choice made: a scene for each frame, and how long each stays.

use super::{ColourScheme, Rgb, Scene};
use std::sync::Arc;

pub struct Film<'a> {
    /// The last frame. Every frame has its size.
    pub still: Scene<'a>,
    pub timing: Timing,
    /// Whether each frame's lowest layer is that of the frame before, with more steps, through the same camera.
    pub only_adds_steps: bool,
    /// For each frame, whether the camera has moved since the one before.
    pub camera_moves: Vec<bool>,
    /// The hues of the traces at their brightest, which a frame may have in any tone, and all of the accents.
    pub colours: ColourScheme,
    /// What a trail is tinted with, if any frame has one.
    pub trail_colour: Option<Rgb>,
    pub scenes: Box<dyn Iterator<Item = Scene<'a>> + Send + 'a>,
}

#[derive(Clone)]
pub struct Timing {
    /// The beat on which each frame starts, and then the one after the last.
    starts: Arc<[u64]>,
    /// Beats a second.
    pub fps: f64,
    /// Seconds that the last frame stays.
    hold: f64,
    /// Plays in all; 0 is for ever.
    pub plays: u16,
}

impl Timing {
    /// Each frame stays for so many `beats`.
    pub fn new(beats: impl Iterator<Item = u64>, fps: f64, hold: f64, plays: u16) -> Self {
        let mut starts = vec![0];
        beats.for_each(|beats| starts.push(starts[starts.len() - 1] + beats));
        Self { starts: starts.into(), fps, hold, plays }
    }

    pub fn frames(&self) -> usize {
        self.starts.len() - 1
    }

    /// How long a frame stays, in ticks. Rounding never adds up, so the whole keeps the right time.
    pub fn delay(&self, frame: usize, ticks_per_second: f64) -> u64 {
        let start_of = |frame: usize| (self.starts[frame] as f64 * ticks_per_second / self.fps).round() as u64;
        let delay = start_of(frame + 1) - start_of(frame);
        if frame + 1 == self.frames() { delay.max((self.hold * ticks_per_second).round() as u64) } else { delay }
    }
}
