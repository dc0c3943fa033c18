//! One picture of a walk: what can be checked beforehand, what it needs kept, and its writing.

use crate::base::error::{Result, refuse};
use crate::base::host::Host;
use crate::base::progress::Stage;
use crate::compose::{Composition, Coverage, Medium, Subject, caption, keep_for_still};
use crate::encode::{self, Context, FilmFormat, Metadata, Out, PictureFormat, StillFormat, html, mp4, png, svg};
use crate::raster::Rgba;
use crate::recipe::{Camera, FilmSettings, PictureSettings, Size};
use crate::scene::Film;
use crate::track::facts::Picture;
use crate::track::{Keep, Tally, Track};
use crate::walk::Setup;

#[derive(Clone)]
pub struct Drawing<'a> {
    setup: &'a Setup,
    pub format: PictureFormat,
    pub medium: Medium,
    pub picture: PictureSettings,
    pub film: FilmSettings,
    /// A following camera's `scale` is that of its close-up, and says nothing of the picture's size.
    close_scale: Option<f64>,
    /// Whether to spend time on making the file smaller.
    max_compression: bool,
    /// Whether the caller wants the pixels, whatever the format would stream.
    pub is_held_in_memory: bool,
}

/// A picture that has been written.
pub struct Drawn {
    pub picture: Picture,
    pub frames: usize,
    pub notes: Vec<String>,
}

impl<'a> Drawing<'a> {
    pub fn new(setup: &'a Setup, format: PictureFormat) -> Self {
        let can = format.capabilities();
        let is_moving = matches!(format, PictureFormat::Film(_)) && setup.film.frames > 1;
        let medium =
            Medium { name: can.name, is_moving, needs_even_sides: can.needs_even_sides, max_side: can.max_side };
        let mut picture = setup.picture.clone();
        let mut close_scale = None;
        if let (Size::Scale(scale), Camera::Follow, true) = (picture.size, setup.film.camera, is_moving) {
            close_scale = Some(scale);
            picture.size = Size::Auto;
        }
        Self {
            setup,
            format,
            medium,
            picture,
            film: setup.film,
            close_scale,
            max_compression: false,
            is_held_in_memory: false,
        }
    }

    pub fn compressed_harder(&self) -> Self {
        Self { max_compression: true, ..self.clone() }
    }

    /// Fails if it is already clear that the picture cannot be made.
    pub fn check(&self, host: &dyn Host) -> Result<()> {
        if self.picture.background.is_none() && !self.format.capabilities().can_be_transparent {
            refuse!(
                "{} cannot be transparent; choose another --background, or write a .png, .gif or .apng",
                self.medium.name
            );
        }
        if self.format == PictureFormat::Film(FilmFormat::Mp4) {
            host.check_video_encoder()?;
        }
        let squares = self.setup.sure_squares();
        self.check_extent(self.setup.sure_steps(), squares, (squares as f64).sqrt())?;
        match self.picture.size {
            Size::Exact(width, height) => self.check_canvas(width, height, host),
            Size::Auto | Size::Longer(_) | Size::Scale(_) => Ok(()),
        }
    }

    /// Fails if the walk so far has outgrown the picture.
    pub fn check_growth(&self, tally: &Tally) -> Result<()> {
        self.check_extent(tally.steps, tally.bounds.area(), tally.bounds.longer_side() as f64)
    }

    /// For a walk whose bounding box has at least so many squares, and so many across.
    fn check_extent(&self, steps: u64, squares: u64, across: f64) -> Result<()> {
        let window = self.picture.window;
        let squares = window.map_or(squares, |window| window.area());
        let across =
            window.map_or(across, |window| window.longer_side() as f64) * self.setup.rule.board.lattice().row_height();
        match self.format {
            PictureFormat::Still(StillFormat::Svg) if window.is_none() => svg::check_steps(steps)?,
            PictureFormat::Explorer => html::check_steps(steps)?,
            PictureFormat::Still(_) | PictureFormat::Film(_) => {}
        }
        Coverage::at_least(&self.picture, squares, across, self.setup.rule.start[0]).check(&self.picture)?;
        self.check_squares(squares)?;
        self.medium.check(self.picture.size, across)
    }

    fn check_squares(&self, squares: u64) -> Result<()> {
        let is_limited = self.format == PictureFormat::Still(StillFormat::Svg) && self.picture.annotates_squares();
        if is_limited { svg::check_squares(squares) } else { Ok(()) }
    }

    fn check_canvas(&self, width: u32, height: u32, host: &dyn Host) -> Result<()> {
        if self.format == PictureFormat::Film(FilmFormat::Mp4) {
            mp4::check_frame(width, height)?;
        }
        let bytes_per_pixel =
            if self.is_held_in_memory { size_of::<Rgba>() as u64 } else { self.format.capabilities().bytes_per_pixel };
        let bytes = u64::from(width) * u64::from(height) * bytes_per_pixel;
        host.ensure_available(
            bytes,
            &format!("{} of {width}x{height} px", self.medium.name),
            Stage::Drawing.memory_advice(),
        )
    }

    pub fn keep(&self) -> Keep {
        if self.medium.is_moving || self.format == PictureFormat::Explorer {
            return Keep::Steps;
        }
        keep_for_still(&self.picture, self.setup.rule.board.lattice())
    }

    pub fn compose<'b>(&'b self, track: &'b Track, host: &dyn Host) -> Result<Composition<'b>> {
        self.check_growth(&track.tally)?;
        let composition =
            Composition::new(Subject { track, rule: &self.setup.rule, settings: &self.picture }, self.medium)?;
        let Picture { width, height, .. } = composition.describe();
        self.check_canvas(width, height, host)?;
        self.check_squares(composition.squares_in_view())?;
        Ok(composition)
    }

    pub fn film<'b>(&self, composition: Composition<'b>, settings: FilmSettings) -> Film<'b> {
        composition.into_film(settings, self.close_scale)
    }

    pub fn write(&self, track: &Track, out: Out, host: &dyn Host) -> Result<Drawn> {
        let composition = self.compose(track, host)?;
        let mut drawn = Drawn { picture: composition.describe(), frames: 1, notes: Vec::new() };
        let metadata = Metadata {
            recipe: self.setup.with_inferred().shareable_toml(),
            title: self.setup.title(),
            author: self.setup.recipe.get("author").map(String::from),
            caption: caption::caption(&track.ending, &self.picture),
        };
        let context = Context { metadata: &metadata, max_compression: self.max_compression, host };
        match self.format {
            PictureFormat::Still(format) => {
                encode::write_still(format, &composition.still(), &context, out)?;
                drawn.notes.extend(
                    png::warning(drawn.picture.width, drawn.picture.height).filter(|_| format == StillFormat::Png),
                );
            }
            PictureFormat::Film(format) => {
                let film = self.film(composition, self.playable_film(track, &mut drawn.notes));
                drawn.frames = film.timing.frames;
                encode::write_film(format, film, &context, out)?;
            }
            PictureFormat::Explorer => html::write(&composition.still(), &composition.explorer()?, &context, out)?,
        }
        Ok(drawn)
    }

    /// A rate that the format cannot play is met by dropping frames.
    fn playable_film(&self, track: &Track, notes: &mut Vec<String>) -> FilmSettings {
        let FilmSettings { fps, .. } = self.film;
        let max_fps = self.format.capabilities().max_fps;
        if fps <= max_fps || !self.medium.is_moving {
            return self.film;
        }
        let frames = self.film.frames_for(track.tally.steps);
        let kept = ((frames as f64 * max_fps / fps).round() as u64).max(2).min(frames);
        notes.push(format!(
            "Browsers play a GIF or an APNG at up to {max_fps} frames a second, so --fps {fps} is met by dropping frames: \
             {kept} of {frames} are kept."
        ));
        FilmSettings { frames: kept, fps: max_fps, ..self.film }
    }
}
