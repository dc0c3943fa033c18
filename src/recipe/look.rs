//! The keys of a picture, apart from any rule.

use crate::base::error::{Result, refuse};
use crate::recipe::{KeyGroup, Recipe};
use crate::render::scene::colour::css;
use std::fmt::Display;
use std::ops::RangeInclusive;

/// How to draw a [`Walk`](crate::Walk). Any key that a look does not set keeps its value from the walk's recipe.
///
/// A bad value is reported when the picture is drawn.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Look(pub(crate) Recipe);

impl Look {
    /// Creates a look that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets any key of a picture, an animation, a graph or a sheet, as [`Recipe::with`] does.
    ///
    /// # Errors
    ///
    /// Fails if the key is unknown, or if it belongs to the walk and not to its picture.
    pub fn with(self, key: &str, value: impl Display) -> Result<Self> {
        self.merge([(key, value)])
    }

    /// Sets any number of keys of the picture at once, as [`Recipe::merge`] does.
    ///
    /// # Errors
    ///
    /// Fails where [`Recipe::merge`] does, and if a key belongs to the walk.
    pub fn merge(self, settings: impl IntoIterator<Item = (impl AsRef<str>, impl Display)>) -> Result<Self> {
        let settings: Vec<_> = settings.into_iter().collect();
        let is_foreign =
            |group| !matches!(group, KeyGroup::Picture | KeyGroup::Film | KeyGroup::Graph | KeyGroup::Sheet);
        for (key, _) in &settings {
            let key = key.as_ref();
            if Recipe::keys().iter().any(|known| known.name == key && is_foreign(known.group)) {
                refuse!("⟨{key}⟩ belongs to the walk and not to its look; set it when the walk is made");
            }
        }
        self.0.merge(settings).map(Self)
    }

    /// Sets the exact size of the canvas, in pixels.
    pub fn with_size(self, width: u32, height: u32) -> Self {
        self.setting("size", format_args!("{width}x{height}"))
    }

    /// Sets the length of the picture's longer side on paper, in millimetres.
    pub fn with_size_mm(self, millimetres: f64) -> Self {
        self.setting("size", format_args!("{millimetres}mm"))
    }

    /// Sets the resolution on paper, in pixels per inch.
    pub fn with_dpi(self, dpi: u32) -> Self {
        self.setting("dpi", dpi)
    }

    /// Sets the scale, in pixels per square.
    pub fn with_scale(self, scale: f64) -> Self {
        self.setting("scale", scale)
    }

    /// Draws only the squares whose coordinates are within these ranges.
    pub fn with_window(self, x: RangeInclusive<i64>, y: RangeInclusive<i64>) -> Self {
        self.setting("window", format_args!("{},{},{},{}", x.start(), y.start(), x.end(), y.end()))
    }

    /// Sets the picture's colours to a gradient through these evenly spaced sRGB stops.
    pub fn with_colors(self, colors: impl IntoIterator<Item = [u8; 3]>) -> Self {
        self.setting("colors", colors.into_iter().map(css).collect::<Vec<_>>().join(","))
    }

    /// Sets whether the labels are written on the squares.
    pub fn with_numbers(self, numbers: bool) -> Self {
        self.setting("numbers", numbers)
    }

    /// Sets whether the picture has a colour bar and a key to the marks.
    pub fn with_legend(self, legend: bool) -> Self {
        self.setting("legend", legend)
    }

    /// Sets the number of frames in an animation.
    pub fn with_frames(self, frames: u64) -> Self {
        self.setting("frames", frames)
    }

    fn setting(mut self, key: &'static str, value: impl Display) -> Self {
        self.0.set(key, value);
        self
    }
}
