//! One frame of a timeline.

/// The default speed of a short walk, whose head glides from square to square.
pub const GLIDING_MOVES_PER_SECOND: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// The number of steps that have been made. A fraction is the part of the next step that has been made.
    pub progress: f64,
    /// The speed of the walk, in steps a frame, counting only the steps on which the film spends time. It is 0 in the
    /// final still, and in a story except while the camera pulls back.
    pub speed: f64,
    pub act: Act,
    /// The progress of the transition into the act's cue, from 0 to 1. It is 1 if no cue is fading in.
    pub onset: f64,
    /// The time for which the shot is shown, in beats of `1 / fps` seconds.
    pub beats: u64,
}

/// The part of a film that a shot belongs to. A variant's number is the progress through that part, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Walk,
    /// The camera stays close to the head, at the zoom that the user gave.
    Track,
    Opening(Cue),
    /// A story moves on to the next step that it explains.
    Approach(f64),
    PullBack(f64),
    Dive(f64),
    Ending(Cue),
    Return(f64),
}

/// The stages in which a story shows the choice of a step, in order.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Cue {
    Board,
    Candidates,
    StruckOut,
    Verdict,
}

impl Shot {
    pub fn new(progress: f64, act: Act) -> Self {
        Self { progress, speed: 0.0, act, onset: 1.0, beats: 1 }
    }

    /// Returns the number of steps that are complete.
    pub fn steps(self) -> u64 {
        self.progress as u64
    }
}
