//! Composes the scenes of a subject on a board.

use super::board_edge;
use super::cells::CellsSoFar;
use super::chequer::Chequer;
use super::colour::map::ColourMap;
use super::colour::ramps::{Ramps, Tone};
use super::default_inset::Enlarged;
use super::inset_need::{self, Need};
use super::layout::framing::{self, Frame};
use super::layout::medium::Medium;
use super::layout::{close_up, free_space};
use super::long_steps;
use super::marks::passing;
use super::marks::placer::{Ground, MarkPlacer, MovingHeads, PlacedMarks};
use super::marks::search::Marked;
use super::marks::sizes::{TrapLook, mark_sizes};
use super::marks::spacing::MarkSpacing;
use super::opacities::Opacities;
use super::pens::Pens;
use super::squares::SquareAnnotator;
use super::style::Style;
use super::text::caption::{Findings, Sharing};
use super::text::key;
use super::text::legend::LegendKey;
use super::traces;
use crate::base::error::{Result, refuse};
use crate::board::{Bounds, Point};
use crate::recipe::{ColourScale, Size};
use crate::render::scene::explorer::MarkSizes;
use crate::render::scene::{
    Annotation, CellBrush, CellLayer, ColourScheme, Content, Layer, MarkerShape, PixelRect, Rgb, Scene, Shape, Stroke,
    View,
};
use crate::subject::Subject;
use crate::track::{Moment, StepSet, Track, Visited};
use std::sync::Arc;

/// The opacity of the background colour that is laid over the path inside the ring around a small trap.
const VEIL_OPACITY: f64 = 0.62;
/// The number of steps before a trap that are drawn again, over the veil around it or over earlier steps.
const LIFTED_STEPS: u64 = 5;
/// The least factor by which a default inset enlarges the picture.
const LEAST_ZOOM: f64 = 1.7;

/// The layout, colours, pens and marks of a picture on a board, from which the scene of a still or of any frame is
/// made.
#[derive(Clone)]
pub struct Composition<'a> {
    pub subject: &'a Subject,
    pub track: &'a Track,
    pub style: &'a Style,
    pub colour_map: &'a ColourMap,
    pub pens: Pens<'a>,
    pub opacities: Opacities,
    pub frame: Frame,
    pub colours: ColourScheme,
    pub ramps: Ramps,
    pub squares: SquareAnnotator<'a>,
    pub mark_spacing: MarkSpacing,
    pub chequer: Option<Chequer>,
    /// The close-ups, each of which has its own panel on the same canvas.
    insets: Vec<Composition<'a>>,
    /// The close-up of the trap or of the start, which only the finished picture has.
    default_inset: Option<Box<Composition<'a>>>,
}

/// What a film's frame adds to one view of the board.
#[derive(Default)]
pub struct Movement {
    pub heads: MovingHeads,
    pub trail: Vec<Shape>,
    /// The share of brightness that is taken from all but the last few steps, from 0 to 1.
    pub shade: f64,
    /// The shapes that show the squares that the walker could move to, while a film explains a step.
    pub choice: Vec<Shape>,
    /// The background colour under the number of each candidate square in `choice`.
    pub grounds: Vec<(Point, Rgb)>,
    /// The cells that have been filled so far, or `None` for all of them.
    pub cells: Option<CellsSoFar>,
    /// The cells of the last few steps, which are drawn at full brightness over the shaded ones, or `None` if no cells
    /// are shaded.
    pub unshaded_cells: Option<CellsSoFar>,
    /// The part of the view that a story's words leave clear, or `None` for all of it.
    pub uncovered: Option<PixelRect>,
}

impl<'a> Composition<'a> {
    pub fn new(
        subject: &'a Subject,
        colour_map: &'a ColourMap,
        pens: Pens<'a>,
        size: Size,
        medium: Medium,
    ) -> Result<Self> {
        let mut whole = Self::in_frame(subject, colour_map, pens, size, medium, None)?;
        if let Some(ring) = whole.ring_past_the_edge() {
            whole = Self::in_frame(subject, colour_map, pens, size, medium, Some(ring))?;
        }
        whole.with_its_default_inset(size, medium)
    }

    /// Returns the squares that the ring around a trap covers, if it reaches out of a view that may be widened.
    fn ring_past_the_edge(&self) -> Option<Bounds> {
        let view = &self.frame.view;
        if !self.style.settings.leaves_the_view_open() {
            return None;
        }
        let radius = self.mark_sizes().trap_ring?;
        let end = self.track.ending.end_square();
        let ring = PixelRect::around(view.pixel(end), radius);
        (ring.intersect(view.area) != ring).then(|| Bounds::at(end).widened((radius / view.scale).ceil() as i32))
    }

    /// Creates a composition with no default inset, whose view also holds the squares `also`, if those are given.
    fn in_frame(
        subject: &'a Subject,
        colour_map: &'a ColourMap,
        pens: Pens<'a>,
        size: Size,
        medium: Medium,
        also: Option<Bounds>,
    ) -> Result<Self> {
        let Pens { style, measures, .. } = pens;
        let frame = framing::frame(pens, size, medium, also)?;
        let view = frame.view;
        let asked = Opacities::asked(&style.settings);
        let opacities = if medium.camera_moves { asked.legible(&measures.reader, &view) } else { asked };
        let pens = Pens { numbers: opacities.numbers, ..pens };
        let squares = SquareAnnotator::checked(&measures.reader, style, opacities, view, size, medium)?;
        let track = measures.track;
        check_not_blank(track, style)?;
        let ramps = Ramps::new(style, colour_map, pens.crisp_underlay(&view), pens.tone(&view));
        let colours = style.scheme(ramps.levels[..].into());
        let whole = Self {
            subject,
            track,
            style,
            colour_map,
            pens,
            opacities,
            frame,
            colours,
            ramps,
            mark_spacing: MarkSpacing::new(style, &track.ending, &squares.mark_searches, &measures.reader),
            chequer: Chequer::new(measures.on_board, style),
            squares,
            insets: Vec::new(),
            default_inset: None,
        };
        let inset = |(index, inset)| whole.inset(inset, frame.layout.panel(whole.canvas(), index));
        let insets = style.insets.iter().enumerate().map(inset).collect::<Result<_>>()?;
        Ok(Self { insets, ..whole })
    }

    /// Adds the close-up of the trap or of the start, if the picture needs it and has room for it.
    fn with_its_default_inset(self, size: Size, medium: Medium) -> Result<Self> {
        let Some(style @ &Style { enlarges: Some(enlarged), .. }) = self.style.default_inset.as_deref() else {
            return Ok(self);
        };
        let mut frame = self.frame;
        let view = frame.view;
        let need = inset_need::need(enlarged, self.pens, &view, &self.mark_sizes());
        if need == Need::None {
            return Ok(self);
        }
        let near = if enlarged == Enlarged::Trap { self.track.ending.last } else { self.track.tally.start };
        let mut panel = free_space::empty_square(self.track, &view, enlarged.sides(), near);
        if panel.is_none() && need == Need::Essential && self.style.may_grow && size == Size::Auto {
            let (grown, square) = free_space::added_strip(frame, *enlarged.sides().end(), near);
            if grown.width.max(grown.height) <= medium.default_side {
                (frame, panel) = (grown, Some(square));
            }
        }
        let Some(panel) = panel else { return Ok(self) };
        let mut inset = self.inset(style, panel)?;
        if inset.frame.view.scale < LEAST_ZOOM * view.scale {
            return Ok(self);
        }
        if style.settings.layers.path {
            inset.ramps = Ramps::new(style, self.colour_map, None, Tone::UNCHANGED);
        }
        Ok(Self { frame, default_inset: Some(inset.into()), ..self })
    }

    fn inset(&self, style: &'a Style, panel: PixelRect) -> Result<Self> {
        let measures = self.pens.measures;
        let window = style.settings.window.expect("an inset has a window");
        let view = close_up::view_in(panel, window, &self.frame.view);
        let opacities = Opacities::asked(&style.settings);
        let squares = SquareAnnotator::new(&measures.reader, style, opacities, view)?;
        Ok(Self {
            style,
            pens: Pens { most_side: view.side(), ..Pens::new(style, measures) },
            opacities,
            frame: Frame { view, ..self.frame },
            mark_spacing: MarkSpacing::new(style, &self.track.ending, &squares.mark_searches, &measures.reader),
            squares,
            ..self.clone()
        })
    }

    /// Returns this composition as seen through the `view` of a moving camera.
    pub fn through(&self, view: View, opacities: Opacities) -> Self {
        if view == self.frame.view {
            return self.clone();
        }
        let pens = Pens { numbers: opacities.numbers, most_side: self.pens.side(self.frame.view.scale), ..self.pens };
        Self {
            pens,
            opacities,
            frame: Frame { view, ..self.frame },
            ramps: Ramps::new(self.style, self.colour_map, None, pens.tone(&view).dimmed(opacities.lines)),
            squares: self.squares.moving(opacities, view),
            ..self.clone()
        }
    }

    pub fn canvas(&self) -> PixelRect {
        PixelRect::sized(self.frame.width, self.frame.height)
    }

    /// Returns the steps that are drawn at full brightness while the rest are dimmed, or `None` if no step is dimmed.
    pub fn lit(&self) -> Option<Arc<StepSet>> {
        self.colour_map.lit(self.style)
    }

    /// Returns what the caption needs to know of the still.
    pub fn findings(&self) -> Findings {
        let is_empty_in = |composition: &Self, index: usize| matches!(&composition.squares.mark_searches[index].at_the_end, Marked::Few(squares) if squares.is_empty());
        let is_empty =
            |&index: &usize| is_empty_in(self, index) && self.insets.iter().all(|inset| is_empty_in(inset, index));
        let sharing = match self.cell_layer(None).map(|layer| layer.brush) {
            Some(CellBrush::Mean { gain }) => {
                Some(Sharing { squares: self.frame.view.squares_per_pixel(), is_raised: gain > 1.0 })
            }
            _ => None,
        };
        let view = self.frame.view;
        let marks = self.place_marks(&self.track.ending, &MovingHeads::default());
        let covers =
            |chequer: &Chequer| self.style.settings.layers.cells && self.track.tally.steps + 1 >= chequer.bounds.area();
        Findings {
            ring_count: marks.ring_count,
            has_a_default_inset: self.default_inset.is_some(),
            has_a_veil: marks.veil.is_some(),
            has_detours: self.lit().is_none() && traces::emphasised(self.pens, &None, &view).is_some(),
            foremost_walker: traces::foremost(self.pens, &self.lit(), &view).map(|foremost| foremost.walker),
            colours_new_squares: self.style.settings.colour_by.is_none()
                && self.colour_map.scale.as_ref().is_some_and(|scale| scale.kind == ColourScale::Rank),
            has_an_edge: !self.edge().is_empty(),
            has_arcs: self.pens.line(&view).stroke == Stroke::Arcs,
            passes_over_the_unvisited: self.pens.leaves_gaps(&view)
                && matches!(self.pens.line(&view).stroke, Stroke::Smooth { .. })
                && long_steps::passes_over_the_unvisited_square(self.track),
            sharing,
            has_enlarged_cells: self.style.settings.layers.is_just_cells()
                && self.pens.cells(&view).width >= 2.0 * view.scale.max(0.5)
                && sharing.is_none(),
            trap: TrapLook::from_sizes(&self.mark_sizes()),
            is_chequered: self.chequer.as_ref().is_some_and(|chequer| !covers(chequer)),
            empty_marks: (0..self.squares.mark_searches.len()).filter(is_empty).collect(),
            ..Findings::default()
        }
    }

    pub fn still(&self) -> Scene<'a> {
        let Track { ending, tally, .. } = self.track;
        let mut scene = self.scene(ending, &tally.visited, |_| Movement::default());
        if let Some(inset) = &self.default_inset {
            inset.add_board(&mut scene, ending, &tally.visited, Movement::default());
            let (layout, theme) = (self.frame.layout, self.style.theme);
            let mut border = close_up::border(&inset.frame.view, layout, theme);
            // Pieces have no mark on their start to show which place is enlarged.
            if !self.style.settings.layers.path {
                border.extend(close_up::locator(&inset.frame.view, &self.frame.view, layout, theme));
            }
            scene.overlays.push(Annotation::new(self.canvas(), Content::Shapes(border)));
        }
        scene
    }

    /// Returns the scene at one moment. `movement_in` gives what a film adds to the main view, and to each inset.
    pub fn scene(&self, moment: &Moment, visited: &Visited, movement_in: impl Fn(&Self) -> Movement) -> Scene<'a> {
        let Frame { width, height, view, layout } = self.frame;
        let colours = self.colours.clone();
        let mut scene =
            Scene { width, height, view, colours, underlays: Vec::new(), layers: Vec::new(), overlays: Vec::new() };
        self.add_board(&mut scene, moment, visited, movement_in(self));
        let mut shapes = layout.texts(self.canvas(), self.style, || self.legend_key(moment));
        for inset in &self.insets {
            inset.add_board(&mut scene, moment, visited, movement_in(inset));
            shapes.extend(close_up::tie(&inset.frame.view, &view, layout, self.style.theme));
        }
        scene.overlays.push(Annotation::new(self.canvas(), Content::Shapes(shapes)));
        scene
    }

    fn place_marks(&self, moment: &Moment, heads: &MovingHeads) -> PlacedMarks {
        let view = self.frame.view;
        let ends_trapped = self.track.ending.is_trapped();
        let placer = MarkPlacer { style: self.style, moment, heads, view, ramp: &self.ramps.full, ends_trapped };
        placer.place(&self.squares.mark_searches, self.pens.line(&view), &self.mark_sizes())
    }

    /// Returns the segments of a line along the board's edge. The list is empty unless the edge helps to trap the
    /// walker, the picture shows built-in marks, and the board is not chequered.
    fn edge(&self) -> Vec<Shape> {
        let has_marks = !self.style.shown_marks(&self.track.ending).is_empty();
        if !self.pens.measures.on_board.is_trapped_by_the_edge || self.chequer.is_some() || !has_marks {
            return Vec::new();
        }
        board_edge::lines(self.track.tally.board.numbering, &self.frame.view, self.style.theme)
    }

    /// Returns the lines of the last few of the first `steps` steps, to be drawn again on top with an empty edge.
    fn last_steps(&self, steps: u64) -> Vec<Shape> {
        let mut shapes = Vec::new();
        let view = &self.frame.view;
        let pen = self.pens.line(view);
        let Some(list) = self.track.path.lines() else { return shapes };
        if !self.style.settings.layers.path || self.lit().is_some() {
            return shapes;
        }
        let edge = self.style.theme.background.map(|colour| (Pens::edge_of(pen).width, Some(colour)));
        for (width, colour) in edge.into_iter().chain([(pen.width, None)]) {
            // The first of these steps has no edge, which would cut it off from the step before.
            let first = steps.saturating_sub(LIFTED_STEPS - u64::from(colour.is_some()));
            list.for_each(first..steps, Bounds::EVERYWHERE, |segment| {
                let colour = colour.unwrap_or(self.ramps.full.colour(segment.step));
                pen.for_each_piece(view, segment.from, segment.to, |from, to| {
                    shapes.push(Shape::Line { from, to, width, colour })
                });
            });
        }
        shapes
    }

    fn mark_sizes(&self) -> MarkSizes {
        let view = &self.frame.view;
        let numbers = if self.squares.shows_numbers(view) { self.opacities.numbers } else { 0.0 };
        mark_sizes(self.pens, view, numbers, self.mark_spacing)
    }

    /// Returns the parts of the first `steps` steps that pass over a marked square in a numbered diagram, to be drawn
    /// again on top of its marker. Each of the `grounds` that they cross gets `is_under_the_path` set.
    fn steps_passing(&self, grounds: &mut [Ground], steps: u64) -> Vec<Shape> {
        let mut shapes = Vec::new();
        let view = &self.frame.view;
        let pen = self.pens.line(view);
        let Some(list) = self.track.path.lines() else { return shapes };
        if pen.stroke != Stroke::Diagram || !self.style.settings.layers.path || self.lit().is_some() {
            return shapes;
        }
        let disc = self.mark_sizes().marker_for_few(MarkerShape::DOT);
        for ground in grounds {
            let Marked::Few(squares) = &ground.squares else { continue };
            for &square in squares {
                let reach = disc.radius + disc.outline + pen.width / 2.0;
                let pieces = passing::pieces_near(list, steps, square, reach, pen, view);
                ground.is_under_the_path |= !pieces.is_empty();
                shapes.extend(passing::shapes(&pieces, pen, &self.ramps.full, self.style.theme.paper));
            }
        }
        shapes
    }

    /// Returns what the legend says at one moment.
    pub fn legend_key(&self, moment: &Moment) -> LegendKey {
        let counter = (self.pens.measures.on_board.words.counter)(moment, self.track.tally.steps);
        let key = key::without_built_in_marks(self.style, self.colour_map, &self.ramps.full, counter, 0);
        let trap = TrapLook::from_sizes(&self.mark_sizes());
        key::at_a_moment(key, self.subject, self.style, &self.ramps.full, moment, &self.track.ending, trap)
    }

    fn cell_layer(&self, so_far: Option<&CellsSoFar>) -> Option<CellLayer> {
        traces::cell_layer(self.pens, so_far, self.lit(), &self.ramps, self.frame.view)
    }

    /// Adds to `scene` the path, cells, grid, marks and numbers that lie in this composition's view.
    fn add_board(&self, scene: &mut Scene<'a>, moment: &Moment, visited: &Visited, movement: Movement) {
        let view = self.frame.view;
        let opacities = self.opacities;
        let mut traces = traces::traces(self.pens, self.lit(), &self.ramps, view, moment.steps);
        let mut cells = self.cell_layer(movement.cells.as_ref());
        if movement.shade > 0.0 {
            let paper = self.style.theme.paper;
            traces::shade(&mut traces, &self.ramps, paper, movement.shade);
            if let Some(cells) = &mut cells {
                cells.colours = traces::shaded(&cells.colours, paper, movement.shade);
            }
        }
        let mut marks = self.place_marks(moment, &movement.heads);
        let passing = self.steps_passing(&mut marks.grounds, moment.steps);
        let under_a_choice =
            |(square, colour)| Ground { squares: Marked::Few(vec![square]), colour, is_under_the_path: false };
        let after_the_marks =
            marks.grounds.iter().take_while(|ground| matches!(ground.squares, Marked::Few(_))).count();
        marks.grounds.splice(after_the_marks..after_the_marks, movement.grounds.into_iter().map(under_a_choice));
        let board: Vec<Ground> = self.chequer.iter().flat_map(Chequer::grounds).collect();
        let numbers = self.squares.numbers(
            View { area: movement.uncovered.unwrap_or(view.area), ..view },
            moment.steps,
            visited,
            &marks.grounds,
            &board,
            cells.as_ref(),
        );

        let on_the_board = |content| Annotation::new(view.area, content);
        let chequer = self.chequer.iter().flat_map(|chequer| chequer.layers(view));
        scene.underlays.extend(chequer.chain(marks.under_the_path).map(on_the_board));
        let edge = self.edge();
        if !edge.is_empty() {
            scene.underlays.push(on_the_board(Content::Shapes(edge)));
        }
        if let Some(grid) = self.squares.grid(view) {
            let layers = if grid.is_on_top { &mut scene.overlays } else { &mut scene.underlays };
            layers.push(on_the_board(Content::Grid(grid)).faded(opacities.grid));
        }
        if !movement.trail.is_empty() {
            scene.overlays.push(on_the_board(Content::Trail(movement.trail)));
        }
        let has_a_veil = marks.veil.is_some();
        if let Some(veil) = marks.veil {
            scene.overlays.push(on_the_board(Content::Shapes(vec![veil])).faded(VEIL_OPACITY));
        }
        if has_a_veil || self.style.lifts_the_last_steps(moment) {
            scene.overlays.push(on_the_board(Content::Shapes(self.last_steps(moment.steps))));
        }
        marks.layers.insert(marks.underneath, Content::Shapes(movement.choice));
        marks.layers.push(Content::Shapes(passing));
        let is_empty = |layer: &Content| matches!(layer, Content::Shapes(shapes) if shapes.is_empty());
        scene.overlays.extend(marks.layers.into_iter().filter(|layer| !is_empty(layer)).map(on_the_board));
        scene.overlays.extend(numbers.map(|numbers| on_the_board(Content::Numbers(numbers)).faded(opacities.numbers)));
        if !marks.gliding.is_empty() {
            scene.overlays.push(on_the_board(Content::Shapes(marks.gliding)));
        }
        scene.layers.extend(cells.map(Layer::Cells));
        if let Some(unshaded) = &movement.unshaded_cells {
            scene.layers.extend(self.cell_layer(Some(unshaded)).map(Layer::Cells));
        }
        scene.layers.extend(traces.into_iter().map(Layer::Path));
    }
}

fn check_not_blank(track: &Track, style: &Style) -> Result<()> {
    let settings = &style.settings;
    let ending = &track.ending;
    if settings.annotates_squares() || !settings.own_marks.is_empty() || !style.shown_marks(ending).is_empty() {
        return Ok(());
    }
    let fills_the_start =
        !settings.layers.is_just_the_path() && settings.window.is_none_or(|window| window.contains(ending.start));
    if fills_the_start {
        return Ok(());
    }
    if ending.steps == 0 && settings.window.is_none() {
        refuse!("with no steps and no marks the picture would be blank; raise ⟨steps⟩ or drop ⟨marks⟩");
    }
    let Some((window, list)) = settings.window.zip(track.path.lines()) else { return Ok(()) };
    let mut near = list.blocks(0..ending.steps, window).flat_map(|block| block.segments());
    if !near.any(|segment| window.is_crossed_by(segment.from, segment.to)) {
        let Bounds { min, max } = ending.bounds;
        let flag = if settings.focus.is_some() { "⟨focus⟩" } else { "⟨window⟩" };
        refuse!("the walk does not enter this {flag}, so the picture would be blank; it lies between {min} and {max}");
    }
    Ok(())
}
