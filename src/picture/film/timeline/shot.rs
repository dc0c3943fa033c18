//! One frame of a timeline.

/// A short walk glides at this rate.
pub const GLIDING_MOVES_PER_SECOND: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// The steps that have been made. A fraction is part of the next.
    pub progress: f64,
    /// In steps a beat.
    pub speed: f64,
    pub act: Act,
    /// How far the cue of its act has come in, from 0 to 1.
    pub onset: f64,
    /// How long it stays.
    pub beats: u64,
}

/// The part of a film that a shot is in. A number says how far through it, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Walk,
    /// Close to the head, at a given zoom.
    Track,
    Opening(Cue),
    /// A story moves on to the next step that it explains.
    Approach(f64),
    PullBack(f64),
    Dive(f64),
    Ending(Cue),
    Return(f64),
}

/// How far the choice of a step has been shown.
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

    /// Those that are complete.
    pub fn steps(self) -> u64 {
        self.progress as u64
    }
}
