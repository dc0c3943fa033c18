//! One picture of a walk: what can be checked beforehand, what it needs kept, and its writing.

use super::fit;
use super::setup::Setup;
use crate::base::error::{Result, refuse};
use crate::base::memory::ensure_available;
use crate::base::progress::Progress;
use crate::board::Shape;
use crate::encode::{self, Format, Out, Request, html, svg};
use crate::recipe::{Camera, Destination, Look, Motion, Size};
use crate::scene::{Coverage, Medium, Scene, keep_for_still};
use crate::track::facts::Picture;
use crate::track::{Keep, Tally, Track};

#[derive(Clone, Copy)]
pub struct Drawing<'a> {
    pub setup: &'a Setup,
    pub format: Format,
    pub medium: Medium,
}

/// A picture that has been written.
pub struct Drawn {
    pub picture: Picture,
    pub frames: usize,
    pub notes: Vec<String>,
}

impl<'a> Drawing<'a> {
    /// `None` if the format is no picture.
    pub fn new(setup: &'a Setup, format: Format) -> Option<Self> {
        Some(Self { setup, format, medium: format.medium(&setup.motion)? })
    }

    /// The size of the picture. A following camera's `scale` is that of its close-up instead.
    pub fn size(&self) -> Size {
        match self.setup.look.size {
            Size::Scale(_) if self.medium.moving && self.setup.motion.camera == Camera::Follow => Size::Auto,
            size => size,
        }
    }

    pub fn look(&self) -> Look {
        Look { size: self.size(), ..self.setup.look.clone() }
    }

    /// Fails if it is already clear that the picture cannot be made.
    pub fn check(&self, steps: u64) -> Result<()> {
        let look = self.look();
        if look.background.is_none() && matches!(self.format, Format::Jpeg | Format::Mp4) {
            refuse!(
                "{} cannot be transparent; choose another --background, or write a .png, .gif or .apng",
                self.medium.name
            );
        }
        if self.format == Format::Mp4 {
            encode::check_ffmpeg()?;
        }
        // So many different squares need at least this much room.
        let all_different =
            self.setup.squares.is_none() && self.setup.rule.max_visits == Some(1) && !self.setup.rule.backs_out;
        let squares = if all_different { steps.max(1) } else { 1 };
        self.check_extent(steps, squares, (squares as f64).sqrt())?;
        match look.size {
            Size::Exact(width, height) => self.reserve(width, height),
            _ => Ok(()),
        }
    }

    /// Fails if the walk so far has outgrown the picture.
    pub fn check_growth(&self, tally: &Tally) -> Result<()> {
        let bounds = tally.bounds;
        self.check_extent(tally.steps, bounds.width() * bounds.height(), bounds.width().max(bounds.height()) as f64)
    }

    fn check_extent(&self, steps: u64, squares: u64, squares_across: f64) -> Result<()> {
        let Setup { look, rule, .. } = self.setup;
        match self.format {
            Format::Svg if look.window.is_none() => svg::check_steps(steps)?,
            Format::Html => html::check_steps(steps)?,
            _ => {}
        }
        let sized = self.look();
        let coverage = Coverage::at_least(&sized, squares, squares_across, rule.start[0]);
        coverage.check(&sized)?;
        if self.format == Format::Svg {
            svg::check_squares(look, coverage.squares)?;
        }
        // Rows of hexagons lie closer than rows of squares.
        let closeness = if rule.board.shape == Shape::Hex { 0.85 } else { 1.0 };
        self.medium.check(self.size(), look.window, closeness * squares_across)
    }

    fn reserve(&self, width: u32, height: u32) -> Result<()> {
        if self.format == Format::Mp4 {
            encode::check_mp4_frame(width, height)?;
        }
        let bytes = u64::from(width) * u64::from(height) * self.format.bytes_per_pixel();
        ensure_available(
            bytes,
            &format!("{} of {width}x{height} px", self.medium.name),
            "lower --size or --scale, or write a .png",
        )
    }

    pub fn keep(&self) -> Keep {
        match keep_for_still(&self.setup.look, self.setup.rule.board.shape) {
            _ if self.medium.moving || self.format == Format::Html => Keep::Steps,
            keep => keep,
        }
    }

    pub fn write(&self, track: &Track, name: &str, out: Out, progress: &dyn Progress) -> Result<Drawn> {
        let look = self.look();
        let drawn = match look.max_bytes {
            Some(max_bytes) => fit::write_within(self, track, max_bytes, out, progress),
            None => self.write_as(track, &look, self.setup.motion, false, out, progress),
        };
        let drawn = drawn.map_err(|error| error.within(name))?;
        Ok(Drawn { picture: Picture { path: name.into(), ..drawn.picture }, ..drawn })
    }

    pub fn write_as(
        &self,
        track: &Track,
        look: &Look,
        motion: Motion,
        squeeze: bool,
        out: Out,
        progress: &dyn Progress,
    ) -> Result<Drawn> {
        let scene = Scene::new(track, look, self.medium)?;
        self.reserve(scene.width, scene.height)?;
        let Setup { recipe, look: asked, .. } = self.setup;
        let request = Request {
            format: self.format,
            motion,
            asked: asked.size,
            recipe: &recipe.toml_for(Destination::Shared),
            title: &self.setup.title(),
            author: recipe.get("author"),
            squeeze,
            progress,
        };
        let (frames, note) = encode::picture(&scene, &request, out)?;
        Ok(Drawn { picture: scene.describe(String::new()), frames, notes: note.into_iter().collect() })
    }
}

/// What must be kept of the walk for all of these pictures.
pub fn keep_for(drawings: &[Drawing]) -> Keep {
    let keeps = drawings.iter().map(Drawing::keep);
    keeps.reduce(|all, one| if all == one { all } else { Keep::Steps }).unwrap_or(Keep::Nothing)
}
