//! Composes scenes: from a track and the settings of a picture, it resolves every default once.

mod axis;

pub mod caption;
mod close_up;
mod colours;
pub mod drawing;
mod explorer;
mod film;
mod framing;
mod graph;
mod inks;
mod key;
mod layout;
mod legend;
mod limits;
mod marks;
mod pen;

mod shading;
mod squares;
mod strengths;
mod study;
mod theme;
mod traces;

pub use close_up::focused;
pub use explorer::unframed;
pub use framing::{Medium, keep_for_still};
pub use graph::{Graph, graph_size};
pub use limits::Coverage;
pub use study::{Study, Subject};
pub use theme::{Grey, Theme};

use crate::base::error::{Result, refuse};
use crate::board::Bounds;
use crate::render::scene::{Annotation, ColourScheme, Content, PixelRect, Scene, Shape, View};
use crate::track::{Moment, Visited};
use film::Action;
use framing::Frame;
use inks::Inks;
use key::LegendKey;
use layout::Layout;
use squares::SquareAnnotator;
use strengths::Strengths;

/// The choices that every frame of a picture shares.
#[derive(Clone)]
pub struct Composition<'a> {
    subject: Subject<'a>,
    frame: Frame,
    theme: Theme,
    colours: ColourScheme,
    inks: Inks,
    squares: SquareAnnotator<'a>,
    /// Each has a part of the same canvas.
    insets: Vec<Composition<'a>>,
}

impl<'a> Composition<'a> {
    pub fn new(mut subject: Subject<'a>, medium: Medium) -> Result<Self> {
        let frame = framing::frame(subject, medium)?;
        if medium.camera_moves {
            subject.strengths = subject.strengths.legible(subject.rule, &frame.view);
        }
        let theme = Theme::new(subject.settings);
        let squares = SquareAnnotator::new(subject, theme, frame.view, medium)?;
        check_not_blank(subject)?;
        let inks =
            Inks::new(subject, theme, pen::crisp_underlay(subject, &frame.view), pen::tone(subject, &frame.view));
        let colours = theme.scheme(inks.levels[..].into());
        let mut whole = Self { subject, frame, theme, colours, inks, squares, insets: Vec::new() };
        whole.insets = (0..subject.study.insets.len()).map(|index| whole.inset(index)).collect::<Result<_>>()?;
        Ok(whole)
    }

    fn inset(&self, index: usize) -> Result<Self> {
        let inset = &self.subject.study.insets[index];
        let subject =
            Subject { settings: &inset.settings, strengths: Strengths::asked(&inset.settings), ..self.subject };
        let view = close_up::view_in(self.frame.layout.panel(self.canvas(), index), inset.window, &self.frame.view);
        Ok(Self {
            subject,
            frame: Frame { view, ..self.frame },
            theme: self.theme,
            colours: self.colours.clone(),
            inks: self.inks.clone(),
            squares: SquareAnnotator::lenient(subject, self.theme, view)?,
            insets: Vec::new(),
        })
    }

    /// The same through a moving camera.
    fn through(&self, view: View, strengths: Strengths) -> Self {
        if view == self.frame.view {
            return self.clone();
        }
        let subject = Subject { strengths, most_side: pen::side(self.subject, self.frame.view.scale), ..self.subject };
        let tone = pen::tone(subject, &view) * strengths.lines;
        Self {
            subject,
            frame: Frame { view, ..self.frame },
            inks: Inks::new(subject, self.theme, None, tone),
            squares: SquareAnnotator::moving(subject, self.theme, view),
            ..self.clone()
        }
    }

    pub fn canvas(&self) -> PixelRect {
        PixelRect::sized(self.frame.width, self.frame.height)
    }

    pub fn still(&self) -> Scene<'a> {
        let track = self.subject.track;
        self.scene(&track.ending, &track.tally.visited, &Action::default())
    }

    /// The scene at one moment of the walk.
    fn scene(&self, moment: &Moment, visited: &Visited, action: &Action) -> Scene<'a> {
        let Frame { width, height, view, layout } = self.frame;
        let colours = self.colours.clone();
        let mut scene =
            Scene { width, height, view, colours, underlays: Vec::new(), traces: Vec::new(), overlays: Vec::new() };
        self.add_board(&mut scene, moment, visited, action);
        let mut shapes = texts(self.subject, layout, self.canvas(), &self.inks, moment);
        for inset in &self.insets {
            inset.add_board(&mut scene, moment, visited, action);
            shapes.extend(close_up::tie(&inset.frame.view, &view, layout, self.theme));
        }
        scene.overlays.push(Annotation::new(self.canvas(), Content::Shapes(shapes)));
        scene
    }

    /// Adds all that lies on the squares of its view.
    fn add_board(&self, scene: &mut Scene<'a>, moment: &Moment, visited: &Visited, action: &Action) {
        let view = self.frame.view;
        let strengths = self.subject.strengths;
        let mut traces = traces::traces(self.subject, &self.inks, view, moment.steps);
        action.shade(self, &mut traces);
        let mut marks = marks::place(self, moment, action, pen::pen(self.subject, &view));
        let mut shapes = Vec::new();
        if let Some(choice) = action.choice() {
            shapes.extend(choice.shapes(&view, self.theme));
            marks.dots.extend(choice.grounds());
        }
        shapes.append(&mut marks.shapes);
        let highlights = self.squares.highlights(view, visited);
        let numbers = self.squares.numbers(view, visited, highlights.as_ref(), &marks.dots, &traces);

        let on_the_board = |content| Annotation::new(view.area, content);
        let grid = self.squares.grid(view).map(|grid| on_the_board(Content::Grid(grid)).faded(strengths.grid));
        // Cells would hide a grid that lay under them.
        if self.subject.settings.layers.cells { &mut scene.overlays } else { &mut scene.underlays }.extend(grid);
        let trail = Some(action.trail_shapes(self, moment.steps)).filter(|shapes| !shapes.is_empty());
        scene.overlays.extend(trail.map(|shapes| on_the_board(Content::Trail(shapes))));
        scene.overlays.extend(highlights.map(|highlights| on_the_board(Content::Highlights(highlights))));
        scene.overlays.push(on_the_board(Content::Shapes(shapes)));
        scene.overlays.extend(numbers.map(|numbers| on_the_board(Content::Numbers(numbers)).faded(strengths.numbers)));
        scene.overlays.extend((!marks.gliding.is_empty()).then(|| on_the_board(Content::Shapes(marks.gliding))));
        scene.traces.extend(traces);
    }

    pub fn squares_in_view(&self) -> u64 {
        self.frame.view.squares().area()
    }
}

/// The heading and the legend.
fn texts(subject: Subject, layout: Layout, canvas: PixelRect, inks: &Inks, moment: &Moment) -> Vec<Shape> {
    let theme = Theme::new(subject.settings);
    let mut shapes =
        Vec::from_iter(subject.settings.heading.as_ref().map(|text| layout.heading(canvas, text, theme.ink)));
    if let Some(legend) = layout.legend {
        shapes.extend(legend.shapes(LegendKey::new(subject, theme, &inks.full, moment), canvas, theme.ink));
    }
    shapes
}

fn check_not_blank(Subject { track, settings, .. }: Subject) -> Result<()> {
    let ending = &track.ending;
    if settings.annotates_squares() || !marks::shown(settings, ending).is_empty() {
        return Ok(());
    }
    let fills_the_start =
        !settings.layers.is_just_the_path() && settings.window.is_none_or(|window| window.contains(ending.start));
    if fills_the_start {
        return Ok(());
    }
    if ending.steps == 0 && settings.window.is_none() {
        refuse!("with no steps and no marks the picture would be blank; raise --steps or drop --marks");
    }
    let Some((window, list)) = settings.window.zip(track.path.steps()) else { return Ok(()) };
    let mut near = list.blocks(0..ending.steps, window).flat_map(|block| block.segments());
    if !near.any(|segment| window.is_crossed_by(segment.from, segment.to)) {
        let Bounds { min, max } = ending.bounds;
        let flag = if settings.focus.is_some() { "--focus" } else { "--window" };
        refuse!("the walk does not enter this {flag}, so the picture would be blank; it lies between {min} and {max}");
    }
    Ok(())
}
