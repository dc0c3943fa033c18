//! The keys of an animation, parsed and checked.

use super::Recipe;
use crate::base::error::Result;
use crate::base::quantity::{count, real};
use crate::base::wording::choose;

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
pub struct Motion {
    pub frames: u64,
    pub fps: f64,
    /// Seconds that the last frame stays.
    pub hold: f64,
    /// Plays in all; 0 is for ever.
    pub plays: u16,
    pub pace: Pace,
    pub camera: Camera,
}

impl Motion {
    pub fn new(recipe: &Recipe) -> Result<Self> {
        let paces = [("even", Pace::Even), ("accelerate", Pace::Accelerate)];
        let cameras = [("fixed", Camera::Fixed), ("grow", Camera::Grow), ("follow", Camera::Follow)];
        Ok(Self {
            frames: recipe.parsed("frames", |text| count(text, 1..=1_000_000))?.unwrap_or(150),
            // A GIF's delay ends at 655 seconds.
            fps: recipe.parsed("fps", |text| real(text, 0.01..=1000.0))?.unwrap_or(25.0),
            hold: recipe.parsed("hold", |text| real(text, 0.0..=600.0))?.unwrap_or(2.0),
            plays: recipe.parsed("loop", |text| count(text, 0..=u16::MAX.into()))?.unwrap_or(0) as u16,
            pace: recipe.parsed("pace", |text| choose(text, "pace", &paces))?.unwrap_or(Pace::Even),
            camera: recipe.parsed("camera", |text| choose(text, "camera", &cameras))?.unwrap_or(Camera::Fixed),
        })
    }
}
