//! One picture of a walk: what can be checked beforehand, what it needs kept, and its writing.

use crate::base::error::{Result, refuse};
use crate::base::host::Host;
use crate::base::progress::Stage;
use crate::board::{Bounds, Point};
use crate::picture::{
    Composition, Coverage, Graph, Medium, Study, caption, focused, graph_size, keep_for_still, unframed,
};
use crate::recipe::{Camera, ColourSpan, FilmSettings, Kind, PictureSettings, Recipe, Size};
use crate::render::encode::{
    self, Context, FilmFormat, Metadata, Out, PictureFormat, StillFormat, html, mp4, png, vector,
};
use crate::render::raster::Rgba;
use crate::render::scene::{Film, Scene};
use crate::subject::run::Setup;
use crate::track::facts::Picture;
use crate::track::{Keep, Tally, Track};

#[derive(Clone)]
pub struct Drawing<'a> {
    setup: &'a Setup,
    pub format: PictureFormat,
    pub medium: Medium,
    pub picture: PictureSettings,
    pub film: FilmSettings,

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

/// What a still's scene is made from.
pub enum Still<'a> {
    OfSquares(Box<Composition<'a>>),
    Graph(Box<Graph<'a>>),
}

impl Still<'_> {
    pub fn scene(&self) -> Scene<'_> {
        match self {
            Self::OfSquares(composition) => composition.still(),
            Self::Graph(graph) => graph.scene(),
        }
    }
}

impl<'a> Drawing<'a> {
    pub fn new(setup: &'a Setup, format: PictureFormat) -> Self {
        let can = format.capabilities();
        let is_moving = matches!(format, PictureFormat::Film(_)) && setup.film.frames != Some(1);
        let camera_moves = is_moving && setup.film.camera != Camera::Fixed;
        let medium = Medium {
            name: can.name,
            is_moving,
            camera_moves,
            needs_even_sides: can.needs_even_sides,
            max_side: can.max_side,
            usual_side: if camera_moves { can.moving_side } else { can.usual_side },
        };
        let mut picture = setup.picture.clone();
        if setup.rule.kind == Kind::Graph {
            let [width, height] = graph_size(picture.size);
            picture.size = Size::Exact(width, height);
        }

        // A following camera's `scale` is that of its close-up, and says nothing of the picture's size.
        if matches!(picture.size, Size::Scale(_)) && is_moving && setup.film.zoom.is_some() {
            picture.size = Size::Auto;
        }
        // A rate that the format cannot play is met by dropping frames.
        let film = FilmSettings { kept_share: (can.max_fps / setup.film.fps).min(1.0), ..setup.film };
        Self { setup, format, medium, picture, film, max_compression: false, is_held_in_memory: false }
    }

    /// With its focus resolved, and what it needs to know of the walk.
    pub fn studying(&self, track: &'a Track, host: &dyn Host) -> Result<(Self, Study<'a>)> {
        self.check_growth(&track.tally)?;
        let picture = focused(&self.picture, track)?;
        let study = Study::new(track, &self.setup.rule, &picture, self.medium, host.stop_signal())?;
        Ok((Self { picture, ..self.clone() }, study))
    }

    pub fn is_graph(&self) -> bool {
        self.setup.rule.kind == Kind::Graph
    }

    pub fn compressed_harder(&self) -> Self {
        Self { max_compression: true, ..self.clone() }
    }

    /// Fails if it is already clear that the picture cannot be made.
    pub fn check(&self, host: &dyn Host) -> Result<()> {
        match self.format {
            PictureFormat::Still(_) => {}
            PictureFormat::Film(_) => self.check_can_be_filmed()?,
            PictureFormat::Explorer => self.setup.rule.kind.check_is_walk(self.medium.name)?,
        }
        if self.format == PictureFormat::Explorer && !self.picture.insets.is_empty() {
            refuse!("the page to zoom into has no --inset, since it can go anywhere; open it on a place with --focus");
        }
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

    pub fn check_can_be_filmed(&self) -> Result<()> {
        let kind = self.setup.rule.kind;
        if kind == Kind::Graph {
            return kind.check_is_walk("an animation");
        }
        if self.film.camera != Camera::Story {
            return Ok(());
        }
        match ["window", "focus", "pace"].into_iter().find(|key| self.setup.recipe.get(key).is_some()) {
            Some(key) => refuse!("--camera story chooses its own close-ups and pace, so it takes no --{key}"),
            None if self.setup.rule.is_placement() => refuse!("--camera story explains moves, and --place makes none"),
            None => kind.check_is_walk("--camera story"),
        }
    }

    /// Fails if the walk so far has outgrown the picture.
    pub fn check_growth(&self, tally: &Tally) -> Result<()> {
        self.check_extent(tally.steps, tally.bounds.area(), tally.bounds.longer_side() as f64)
    }

    /// For a walk whose bounding box has at least so many squares, and so many across.
    fn check_extent(&self, steps: u64, squares: u64, across: f64) -> Result<()> {
        if self.is_graph() {
            return self.medium.check(self.picture.size, 0.0);
        }
        let least_focus = self.picture.focus.map(|focus| Bounds::at(Point::ORIGIN).widened(focus.reach));
        let window = self.picture.window.or(least_focus);
        let squares = window.map_or(squares, |window| window.area());
        let across =
            window.map_or(across, |window| window.longer_side() as f64) * self.setup.rule.board.lattice().row_height();
        let shows_every_step = window.is_none() && self.picture.dim > 0.0;
        match self.format {
            PictureFormat::Still(_) if self.is_vector_still() && shows_every_step => vector::check_steps(steps)?,
            PictureFormat::Explorer => html::check_steps(steps)?,
            PictureFormat::Still(_) | PictureFormat::Film(_) => {}
        }
        Coverage::at_least(&self.picture, squares, across, self.setup.rule.start[0])
            .check(&self.picture, self.medium)?;
        self.check_squares(squares)?;
        self.medium.check(self.picture.size, across)
    }

    fn check_squares(&self, squares: u64) -> Result<()> {
        if self.is_vector_still() && self.picture.annotates_squares() { vector::check_squares(squares) } else { Ok(()) }
    }

    fn is_vector_still(&self) -> bool {
        matches!(self.format, PictureFormat::Still(_)) && self.format.capabilities().is_vector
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
        keep_for_still(&self.picture, &self.setup.rule)
    }

    pub fn compose<'b>(&'b self, study: &'b Study, host: &dyn Host) -> Result<Composition<'b>> {
        let composition = Composition::new(study.subject(&self.picture), self.medium)?;
        let canvas = composition.canvas();
        self.check_canvas(canvas.width() as u32, canvas.height() as u32, host)?;
        self.check_squares(composition.squares_in_view())?;
        Ok(composition)
    }

    pub fn still<'b>(&'b self, study: &'b Study, host: &dyn Host) -> Result<Still<'b>> {
        if !self.is_graph() {
            return Ok(Still::OfSquares(self.compose(study, host)?.into()));
        }
        let [width, height] = graph_size(self.picture.size);
        self.check_canvas(width, height, host)?;
        Ok(Still::Graph(Graph::new(study.subject(&self.picture), self.setup.plain_terms(), self.medium)?.into()))
    }

    pub fn film<'b>(&'b self, study: &'b Study, host: &dyn Host) -> Result<Film<'b>> {
        Ok(self.compose(study, host)?.into_film(self.film, self.setup))
    }

    pub fn recipe(&self) -> &Recipe {
        &self.setup.recipe
    }

    pub fn write(&self, study: &Study, out: Out, host: &dyn Host) -> Result<Drawn> {
        let track = study.track;
        let mut notes = Vec::from_iter(study.note());
        let described =
            if self.format == PictureFormat::Explorer { unframed(&self.picture) } else { self.picture.clone() };
        let metadata = Metadata {
            recipe: self.setup.with_inferred().shareable_toml(),
            title: self.setup.title(),
            author: self.setup.recipe.get("author").map(String::from),
            caption: caption::caption(&track.ending, &self.setup.rule, &described),
        };
        let context = Context { metadata: &metadata, max_compression: self.max_compression, host };
        match self.format {
            PictureFormat::Still(format) => {
                let still = self.still(study, host)?;
                let scene = still.scene();
                encode::write_still(format, &scene, &context, out)?;
                notes.extend(png::warning(scene.width, scene.height).filter(|_| format == StillFormat::Png));
                if let Still::Graph(graph) = &still {
                    notes.extend(graph.note.clone());
                }
                Ok(Drawn { picture: scene.describe(), frames: 1, notes })
            }
            PictureFormat::Film(format) => {
                let film = self.film(study, host)?;
                notes.extend(self.notes_on_the_film(study));
                let drawn = Drawn { picture: film.still.describe(), frames: film.timing.frames(), notes };
                encode::write_film(format, film, &context, out)?;
                Ok(drawn)
            }
            PictureFormat::Explorer => {
                let composition = self.compose(study, host)?;
                let scene = composition.still();
                html::write(&scene, &composition.explorer(&described)?, &context, out)?;
                Ok(Drawn { picture: scene.describe(), frames: 1, notes })
            }
        }
    }

    fn notes_on_the_film(&self, study: &Study) -> Vec<String> {
        let mut notes = Vec::new();
        let fps = self.film.fps;
        let max_fps = self.format.capabilities().max_fps;
        if fps > max_fps && self.medium.is_moving {
            notes.push(format!(
"Browsers play a GIF or an APNG at up to {max_fps} frames a second, so --fps {fps} is met by dropping frames."
));
        }
        if self.film.colour_span == Some(ColourSpan::SoFar) && !study.subject(&self.picture).can_span_so_far() {
            notes.push("Warning: --color-span has no effect, since the colours stand for values.".into());
        }
        notes
    }
}
