//! The keys of an animation, parsed and checked.

use super::Recipe;
use crate::base::error::Result;
use crate::base::quantity::{count, real};
use crate::base::wording::choose;

pub const PACES: [(&str, Pace); 2] = [("even", Pace::Even), ("accelerate", Pace::Accelerate)];
pub const CAMERAS: [(&str, Camera); 3] = [("fixed", Camera::Fixed), ("grow", Camera::Grow), ("follow", Camera::Follow)];

const MAX_FRAMES: u64 = 1_000_000;
const MAX_FPS: f64 = 1000.0;
/// A GIF's delay ends at 655 seconds.
const MAX_HOLD: f64 = 600.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Even,
    Accelerate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Camera {
    Fixed,
    Grow,
    Follow,
}

#[derive(Clone, Copy, Debug)]
pub struct FilmSettings {
    pub frames: u64,
    pub fps: f64,
    /// Seconds that the last frame stays.
    pub hold: f64,
    /// Plays in all; 0 is for ever.
    pub plays: u16,
    pub pace: Pace,
    pub camera: Camera,
}

impl FilmSettings {
    pub const LEAST_FPS: f64 = 0.01;

    pub fn new(recipe: &Recipe) -> Result<Self> {
        Ok(Self {
            frames: recipe.parse_or_default("frames", |text| count(text, 1..=MAX_FRAMES))?,
            fps: recipe.parse_or_default("fps", |text| real(text, Self::LEAST_FPS..=MAX_FPS))?,
            hold: recipe.parse_or_default("hold", |text| real(text, 0.0..=MAX_HOLD))?,
            plays: recipe.parse_or_default("loop", |text| count(text, 0..=u16::MAX.into()))? as u16,
            pace: recipe.parse_or_default("pace", |text| choose(text, "pace", &PACES))?,
            camera: recipe.parse_or_default("camera", |text| choose(text, "camera", &CAMERAS))?,
        })
    }

    /// There is never more than one frame for each term.
    pub fn frames_for(self, steps: u64) -> u64 {
        self.frames.min(steps + 1)
    }
}
