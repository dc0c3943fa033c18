//! Refuses a picture that cannot be made, as soon as that is certain.

use super::picture::Drawing;
use crate::base::error::{Result, refuse};
use crate::base::host::Host;
use crate::base::progress::Stage;
use crate::board::{Bounds, Point};
use crate::picture::graph;
use crate::picture::layout::limits::Coverage;
use crate::picture::text::print;
use crate::recipe::{Camera, Rule, Size};
use crate::render::encode::{FilmFormat, PictureFormat, html, mp4, vector};
use crate::render::raster::Rgba;
use crate::subject::{Forecast, LeastExtent};
use crate::track::Tally;

impl Drawing<'_> {
    /// Fails if it is already clear that the picture cannot be made.
    pub fn check(&self, host: &dyn Host) -> Result<()> {
        match (self.format, self.forecast) {
            (PictureFormat::Film(_), Forecast::Series) => _ = self.setup.run_settings("an animation")?,
            (PictureFormat::Explorer, Forecast::Series) => _ = self.setup.run_settings(self.medium.name)?,
            (PictureFormat::Film(_), _) if self.film.camera == Camera::Story => self.check_can_be_a_story()?,
            _ => {}
        }
        if self.format == PictureFormat::Explorer && !self.setup.picture.insets.is_empty() {
            refuse!("the page to zoom into has no ⟨inset⟩, since it can go anywhere; open it on a place with ⟨focus⟩");
        }
        if self.setup.picture.background.is_none() && !self.format.capabilities().can_be_transparent {
            refuse!(
                "{} cannot be transparent; choose another ⟨background⟩, or write a .png, .gif or .apng",
                self.medium.name
            );
        }
        print::check_format(&self.setup.picture, self.format)?;
        if self.format == PictureFormat::Film(FilmFormat::Mp4) {
            host.check_video_encoder()?;
        }
        self.check_extent(0, 0, 0.0)?;
        match self.size {
            Size::Exact(width, height) => self.check_canvas(width, height, host),
            Size::Auto | Size::Longer(_) | Size::Scale(_) => Ok(()),
        }
    }

    fn check_can_be_a_story(&self) -> Result<()> {
        let picture = &self.setup.picture;
        let refuse_key = |key| refuse!("⟨camera story⟩ chooses its own close-ups and pace, so it takes no ⟨{key}⟩");
        if picture.window.is_some() {
            refuse_key("window")
        } else if picture.focus.is_some() {
            refuse_key("focus")
        } else if self.film.pace.is_some() {
            refuse_key("pace")
        } else if let Rule::Filling(_) = self.setup.run_settings("⟨camera story⟩")?.rule {
            refuse!("⟨camera story⟩ explains the choice of a square, and ⟨fill⟩ chooses values")
        } else {
            Ok(())
        }
    }

    /// Fails if the walk so far, as `tally` measures it, has too many steps or covers too much for this picture.
    pub fn check_growth(&self, tally: &Tally) -> Result<()> {
        self.check_extent(tally.steps, tally.bounds.area(), tally.bounds.longer_side() as f64)
    }

    /// Fails if the picture cannot show a walk of `steps` steps whose bounding box has `squares` squares and a longer
    /// side of `across` squares. Each is first raised to the least that the walk is forecast to reach. For a graph,
    /// only `steps` matters.
    fn check_extent(&self, steps: u64, squares: u64, across: f64) -> Result<()> {
        match self.forecast {
            Forecast::Path(least) | Forecast::Cells { extent: least, .. } => {
                let across = across.max((least.squares as f64).sqrt());
                self.check_on_a_board(least, steps.max(least.steps), squares.max(least.squares), across)
            }
            Forecast::Series => {
                if self.setup.picture.plot.is_some() {
                    graph::check_plotted(self.setup.least_terms(steps))?;
                }
                if self.setup.picture.layers.arcs && !self.setup.picture.graph_window.has_bounds() {
                    graph::check_arcs(self.setup.least_terms(steps).saturating_sub(1))?;
                }
                self.medium.check(self.size, 0.0)
            }
        }
    }

    fn check_on_a_board(&self, forecast: LeastExtent, steps: u64, squares: u64, across: f64) -> Result<()> {
        let least_focus = self.setup.picture.focus.map(|focus| Bounds::at(Point::ORIGIN).widened(focus.reach));
        let window = self.setup.picture.window.or(least_focus);
        let squares = window.map_or(squares, |window| window.area());
        let across =
            window.map_or(across, |window| window.longer_side() as f64) * forecast.board.lattice().row_height();
        let shows_every_step = window.is_none() && self.setup.picture.dim > 0.0;
        match self.format {
            PictureFormat::Still(_) if self.is_vector_still() && shows_every_step => vector::check_steps(steps)?,
            PictureFormat::Explorer => html::check_steps(steps)?,
            PictureFormat::Still(_) | PictureFormat::Film(_) => {}
        }
        Coverage::at_least(self.size, squares, across, forecast.board, forecast.start)
            .check(&self.setup.picture, self.medium)?;
        self.check_squares(squares)?;
        self.medium.check(self.size, across)
    }

    pub(super) fn check_squares(&self, squares: u64) -> Result<()> {
        if self.is_vector_still() && self.setup.picture.annotates_squares() {
            vector::check_squares(squares)
        } else {
            Ok(())
        }
    }

    fn is_vector_still(&self) -> bool {
        matches!(self.format, PictureFormat::Still(_)) && self.format.capabilities().is_vector
    }

    pub(super) fn check_canvas(&self, width: u32, height: u32, host: &dyn Host) -> Result<()> {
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
}
