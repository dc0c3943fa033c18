//! The keys of an animation, parsed and checked.

use super::Recipe;
use crate::base::error::Result;
use crate::base::quantity::{count, real};
use crate::base::wording::choose;

pub const PACES: [(&str, Pace); 2] = [("even", Pace::Even), ("accelerate", Pace::Accelerate)];
pub const CAMERAS: [(&str, Camera); 4] =
    [("fixed", Camera::Fixed), ("grow", Camera::Grow), ("follow", Camera::Follow), ("story", Camera::Story)];
pub const COLOUR_SPANS: [(&str, ColourSpan); 2] = [("whole", ColourSpan::Whole), ("so-far", ColourSpan::SoFar)];

const MAX_FPS: f64 = 1000.0;
/// The longest time for which the last frame may be held, in seconds. A GIF's delay cannot exceed 655 seconds.
const MAX_HOLD: f64 = 600.0;
const MAX_DURATION: f64 = 3600.0;
const MAX_TRAIL: u64 = 10_000;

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
    Story,
}

/// The range of steps over which each frame of an animation spreads the colours: the whole walk, or the steps so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourSpan {
    Whole,
    SoFar,
}

/// The settings of an animation. A field that is `None` is later chosen to suit the walk and the camera.
#[derive(Clone, Copy, Debug)]
pub struct FilmSettings {
    pub frames: Option<u64>,
    /// The length of the animation in seconds, not counting the time for which the last frame is held.
    pub duration: Option<f64>,
    pub fps: f64,
    /// Whether the user set `frames` or `fps`. If so, no frames are dropped to keep a GIF within the default size for
    /// uploads.
    pub has_stated_frames: bool,
    /// The time for which the last frame is held, in seconds.
    pub hold: f64,
    /// The number of times that the animation plays, or 0 to loop for ever.
    pub plays: u16,
    pub pace: Option<Pace>,
    pub camera: Camera,
    /// Whether the recipe has a key that chooses the camera, or the size or the frame of the picture.
    pub is_framed: bool,
    /// The length of the bright trail behind the walker, in steps.
    pub trail: Option<u64>,
    pub colour_span: Option<ColourSpan>,
    /// The scale of a camera that follows the walker, in pixels per square.
    pub zoom: Option<f64>,
    /// The fraction of the frames that are kept. The frame rate falls in proportion, so that the length stays the same.
    pub kept_share: f64,
}

impl FilmSettings {
    pub const LEAST_FPS: f64 = 0.01;
    pub const MAX_FRAMES: u64 = 1_000_000;

    pub fn new(recipe: &Recipe) -> Result<Self> {
        let camera = recipe.parse("camera", |text| choose(text, "camera", &CAMERAS))?.unwrap_or(Camera::Fixed);
        let framing_keys = ["camera", "size", "scale", "window", "focus", "inset"];
        Ok(Self {
            frames: recipe.parse("frames", |text| count(text, 1..=Self::MAX_FRAMES))?,
            duration: recipe.parse("duration", |text| real(text, 1.0 / MAX_FPS..=MAX_DURATION))?,
            fps: recipe.parse_or_default("fps", |text| real(text, Self::LEAST_FPS..=MAX_FPS))?,
            hold: recipe.parse_or_default("hold", |text| real(text, 0.0..=MAX_HOLD))?,
            plays: recipe.parse_or_default("loop", |text| count(text, 0..=u16::MAX.into()))? as u16,
            pace: recipe.parse("pace", |text| choose(text, "pace", &PACES))?,
            has_stated_frames: recipe.get("frames").or(recipe.get("fps")).is_some(),
            camera,
            is_framed: framing_keys.iter().any(|key| recipe.get(key).is_some()),
            trail: recipe.parse("trail", |text| count(text, 0..=MAX_TRAIL))?,
            colour_span: recipe.parse("color-span", |text| choose(text, "span", &COLOUR_SPANS))?,
            zoom: if camera == Camera::Follow { recipe.parse("scale", super::size::scale)? } else { None },
            kept_share: 1.0,
        })
    }
}
