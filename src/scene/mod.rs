//! The scene resolves every default once. Each format reads it, so that they cannot disagree.

pub mod caption;
mod film;
pub mod font;
mod framing;
mod legend;
mod limits;
mod marks;
mod pen;
mod ramp;
pub mod shape;
mod squares;
mod theme;
mod view;

pub use film::Film;
pub use framing::{Medium, keep_for_still};
pub use limits::Coverage;
pub use marks::{is_wanted, shown_marks};
pub use pen::{Pen, Stroke, line_share};
pub use ramp::{LEVELS, Ramp};
pub use theme::Theme;
pub use view::{Area, UNIT, View};

use crate::base::error::{Result, refuse};
use crate::board::Bounds;
use crate::recipe::Look;
use crate::track::{Moment, Track, Visited, facts};
use legend::Legend;
use shape::Shape;
use squares::Lettering;

#[derive(Clone)]
pub struct Scene<'a> {
    pub track: &'a Track,
    pub look: &'a Look,
    pub width: u32,
    pub height: u32,
    pub view: View,
    pub theme: Theme,
    pub ramp: Ramp,
    pub pen: Pen,
    legend: Option<Legend>,
    lettering: Option<Lettering>,
}

impl<'a> Scene<'a> {
    pub fn new(track: &'a Track, look: &'a Look, medium: Medium) -> Result<Self> {
        let framing::Framing { width, height, view, legend } = framing::frame(track, look, medium)?;
        let squares = view.squares_near(view.area, 0.0);
        let coverage =
            Coverage { squares: squares.width() * squares.height(), scale: view.scale, start: track.tally.start };
        coverage.check(look)?;
        let lettering = look.numbers.then(|| Lettering::new(track, look, squares, coverage)).transpose()?;
        let (theme, pen) = (Theme::new(look), Pen::new(track, look, &view));
        let ramp = Ramp::new(look, track.tally.steps, pen.stroke == Stroke::Crisp);
        let scene = Self { track, look, width, height, pen, view, theme, ramp, legend, lettering };
        scene.check_squares()?;
        scene.check_not_blank()?;
        Ok(scene)
    }

    /// The same scene through another camera.
    pub fn seen_through(&self, view: View) -> Self {
        Self { pen: Pen::new(self.track, self.look, &view), view, ..self.clone() }
    }

    /// The scene at one moment of the walk.
    pub fn shot<'s>(&'s self, moment: &Moment, visited: &'s Visited) -> Shot<'s> {
        let legend = self.legend.map_or_else(Vec::new, |legend| legend.shapes(self, moment));
        Shot { scene: self, steps: moment.steps, visited, marks: marks::place(self, moment), legend }
    }

    pub fn still(&self) -> Shot<'_> {
        self.shot(&self.track.ending(), &self.track.tally.visited)
    }

    pub fn describe(&self, path: String) -> facts::Picture {
        let origin_px = [self.view.origin.0, self.view.origin.1].map(|at| at as f64 / UNIT as f64);
        facts::Picture { path, width: self.width, height: self.height, scale: self.view.scale, origin_px }
    }

    fn check_not_blank(&self) -> Result<()> {
        let (look, ending) = (self.look, self.track.ending());
        if look.numbers || look.grid || look.highlight.is_some() || !shown_marks(look, &ending).is_empty() {
            return Ok(());
        }
        if ending.steps == 0 && look.window.is_none() {
            refuse!("with no steps and no marks the picture would be blank; raise --steps or drop --marks");
        }
        let Some((window, list)) = look.window.zip(self.track.steps()) else { return Ok(()) };
        let mut crossed = false;
        list.for_each(0..ending.steps, window, |step| crossed |= window.is_crossed_by(step.from, step.to));
        if !crossed {
            let Bounds { min, max } = ending.bounds;
            refuse!(
                "the walk does not enter this --window, so the picture would be blank; it lies between {min} and {max}"
            );
        }
        Ok(())
    }
}

/// One frame, or the still: the scene of a prefix of the walk.
pub struct Shot<'a> {
    pub scene: &'a Scene<'a>,
    pub steps: u64,
    visited: &'a Visited,
    marks: marks::Placed,
    /// The strip under the picture.
    pub legend: Vec<Shape>,
}

impl Shot<'_> {
    /// What lies over the path within `area`, from the bottom up.
    pub fn shapes_over(&self, area: Area, mut emit: impl FnMut(&Shape)) {
        self.scene.highlights(area, self.visited, &mut emit);
        self.marks.shapes.iter().for_each(&mut emit);
        self.scene.numbers(area, self.visited, &self.marks.dots, &mut emit);
    }
}
