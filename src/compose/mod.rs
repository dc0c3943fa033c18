//! Composes scenes: from a track and the settings of a picture, it resolves every default once.

mod camera;
pub mod caption;
mod colours;
mod explorer;
mod film;
mod framing;
mod legend;
mod limits;
mod marks;
mod pen;
mod schedule;
mod squares;
mod theme;

pub use framing::{Medium, keep_for_still};
pub use limits::Coverage;
pub use theme::{Grey, Theme};

use crate::base::error::{Result, refuse};
use crate::board::Bounds;
use crate::recipe::{PictureSettings, Rule};
use crate::scene::{Annotation, Channel, ColourScheme, Content, PixelRect, Ramp, Scene, Stroke, Trace, View};
use crate::track::{Moment, Track, Visited, facts};
use framing::Frame;
use squares::SquareAnnotator;

/// What a picture is of, and how it is asked to look.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub track: &'a Track,
    pub rule: &'a Rule,
    pub settings: &'a PictureSettings,
}

/// The choices that every frame of a picture shares.
pub struct Composition<'a> {
    subject: Subject<'a>,
    frame: Frame,
    theme: Theme,
    colours: ColourScheme,
    ramp: Ramp,
    squares: SquareAnnotator<'a>,
}

impl<'a> Composition<'a> {
    pub fn new(subject: Subject<'a>, medium: Medium) -> Result<Self> {
        let frame = framing::frame(subject, medium)?;
        let theme = Theme::new(subject.settings);
        let squares = SquareAnnotator::new(subject, theme, frame.view)?;
        let is_crisp = pen::pen(subject, &frame.view).stroke == Stroke::Crisp;
        let levels = colours::levels(subject.settings, is_crisp);
        let ramp = Ramp { colours: levels.clone(), channel: Channel::StepNumber { steps: subject.track.tally.steps } };
        check_not_blank(subject)?;
        Ok(Self { subject, frame, theme, colours: theme.scheme(levels), ramp, squares })
    }

    pub fn still(&self) -> Scene<'a> {
        let track = self.subject.track;
        self.scene(&track.ending, &track.tally.visited, self.frame.view)
    }

    /// The scene at one moment of the walk, through any camera.
    fn scene(&self, moment: &Moment, visited: &Visited, view: View) -> Scene<'a> {
        let pen = pen::pen(self.subject, &view);
        let marks = marks::place(self, moment, &view, pen);
        let highlights = self.squares.highlights(view, visited);
        let numbers = self.squares.numbers(view, visited, highlights.as_ref(), &marks.dots);
        let on_the_board = |content| Annotation { clip: view.area, content };
        let over =
            [highlights.map(Content::Highlights), Some(Content::Shapes(marks.shapes)), numbers.map(Content::Numbers)];
        let canvas = PixelRect::sized(self.frame.width, self.frame.height);
        let legend = self
            .frame
            .legend
            .map(|legend| Annotation { clip: canvas, content: Content::Shapes(legend.shapes(self, moment)) });
        Scene {
            width: self.frame.width,
            height: self.frame.height,
            view,
            colours: self.colours.clone(),
            underlays: self.squares.grid(view).map(Content::Grid).map(on_the_board).into_iter().collect(),
            traces: vec![Trace {
                path: &self.subject.track.path,
                steps: moment.steps,
                view,
                pen,
                ramp: self.ramp.clone(),
            }],
            overlays: over.into_iter().flatten().map(on_the_board).chain(legend).collect(),
        }
    }

    pub fn squares_in_view(&self) -> u64 {
        self.frame.view.squares().area()
    }

    /// Where the squares lie, so far without the file's name.
    pub fn describe(&self) -> facts::Picture {
        let Frame { width, height, view, .. } = self.frame;
        let origin = view.origin.in_pixels();
        facts::Picture { path: String::new(), width, height, scale: view.scale, origin_px: [origin.x, origin.y] }
    }
}

fn check_not_blank(Subject { track, settings, .. }: Subject) -> Result<()> {
    let ending = &track.ending;
    if settings.annotates_squares() || !marks::shown(settings, ending).is_empty() {
        return Ok(());
    }
    if ending.steps == 0 && settings.window.is_none() {
        refuse!("with no steps and no marks the picture would be blank; raise --steps or drop --marks");
    }
    let Some((window, list)) = settings.window.zip(track.path.steps()) else { return Ok(()) };
    let mut near = list.blocks(0..ending.steps, window).flat_map(|block| block.segments());
    if !near.any(|segment| window.is_crossed_by(segment.from, segment.to)) {
        let Bounds { min, max } = ending.bounds;
        refuse!(
            "the walk does not enter this --window, so the picture would be blank; it lies between {min} and {max}"
        );
    }
    Ok(())
}
