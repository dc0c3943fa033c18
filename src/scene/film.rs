//! An animation with every choice made: a scene for each frame, and how long each stays.

use super::Scene;

pub struct Film<'a> {
    /// The last frame. Every frame has its size and its colours.
    pub still: Scene<'a>,
    pub timing: Timing,
    /// Whether each frame's traces are those of the frame before, with more steps, through the same camera.
    pub only_adds_steps: bool,
    pub scenes: Box<dyn Iterator<Item = Scene<'a>> + Send + 'a>,
}

#[derive(Clone, Copy)]
pub struct Timing {
    pub frames: usize,
    pub fps: f64,
    /// Seconds that the last frame stays.
    pub hold: f64,
    /// Plays in all; 0 is for ever.
    pub plays: u16,
}

impl Timing {
    /// How long a frame stays, in ticks. Rounding never adds up, so the whole keeps the right time.
    pub fn delay(self, frame: usize, ticks_per_second: f64) -> u64 {
        let start_of = |frame: usize| (frame as f64 * ticks_per_second / self.fps).round() as u64;
        let delay = start_of(frame + 1) - start_of(frame);
        if frame + 1 == self.frames { delay.max((self.hold * ticks_per_second).round() as u64) } else { delay }
    }
}
