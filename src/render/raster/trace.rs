//! Paints a trace, which is a layer that is drawn from the steps of a walk.

use super::crisp::{CrispStamps, PixelLattice};
use super::dabs::DabTable;
use super::lines::{self, SmoothLine, brush};
use super::masks::Mask;
use super::pixel::BLANK_RUN;
use super::{Canvas, Pixel};
use crate::board::Point;
use crate::render::scene::{OnTop, PixelRect, Ramp, SUBPIXELS, Stroke, Trace};
use crate::track::{MoveCode, Overview, Path, Segment, StepBlock, StepList};
use std::ops::Range;
use std::sync::OnceLock;

/// The largest scale and pen width, in pixels, at which an anti-aliased line or dot is rasterised once and then copied
/// for each step.
const MAX_STAMP_SCALE: f64 = 100.0;

/// The range of scales, in pixels per square, in which cells that exactly fill their squares are painted by copying
/// precomputed pixels. The scale must also be a whole number.
const STAMPED_CELLS: Range<f64> = 2.0..5.0;

/// The distance between the steps that are painted, as a fraction of the line's width, if the steps are far shorter than that.
const SPECK_SPACING: f64 = 0.33;

/// Paints the steps of one trace on any band of the picture.
pub struct TracePainter<'a> {
    trace: Trace<'a>,
    lattice: PixelLattice,
    crisp_stamps: CrispStamps,
    smooth_stamps: Box<[OnceLock<Mask>; MoveCode::COUNT]>,
}

/// Looks up the colours of steps, and remembers the last one for as long as consecutive steps share it.
struct InkCache<'a, P> {
    ramp: &'a Ramp,
    ink: P,
    /// The steps that are known to have the colour `ink`.
    steps: Range<u64>,
}

impl<'a, P: Pixel> InkCache<'a, P> {
    fn new(ramp: &'a Ramp) -> Self {
        Self { ramp, ink: P::BLANK, steps: 0..0 }
    }

    #[inline]
    fn for_step(&mut self, step: u64) -> P {
        if !self.steps.contains(&step) {
            let run = self.ramp.run_from(step);
            self.ink = P::from_level(run.level, self.ramp);
            self.steps = step..run.last_step.saturating_add(1);
        }
        self.ink
    }
}

impl<'a> TracePainter<'a> {
    pub fn new(trace: Trace<'a>, canvas_width: u32) -> Self {
        let lattice = PixelLattice::new(&trace.view);
        let crisp_stamps = CrispStamps::new(lattice, trace.pen, canvas_width);
        Self { trace, lattice, crisp_stamps, smooth_stamps: Box::new([const { OnceLock::new() }; _]) }
    }

    pub fn draw_all<P: Pixel>(&self, canvas: &mut Canvas<P>) {
        self.draw(self.trace.steps.clone(), canvas);
    }

    /// Paints the trace's steps after `steps.start`, up to and including `steps.end`. A walk that was kept only as a
    /// downscaled map is painted whole.
    pub fn draw<P: Pixel>(&self, steps: Range<u64>, canvas: &mut Canvas<P>) {
        let clip = canvas.area().intersect(self.trace.view.area);
        if clip.is_empty() {
            return;
        }
        if let Path::Overview(overview) = self.trace.path {
            return self.overview(overview, canvas, clip);
        }
        let Some(list) = self.trace.path.lines() else { return };
        if self.trace.edge > 0.0 {
            return self.edged(list, steps, canvas, clip);
        }
        match self.trace.pen.stroke {
            Stroke::Solid => self.solid(list, steps, canvas, clip),
            Stroke::Crisp => self.crisp(list, steps, canvas, clip),
            Stroke::Smooth { underlay } => self.smooth(list, steps, underlay, canvas, clip),
            Stroke::Diagram | Stroke::Arcs => {
                self.for_each(list, steps, clip, |step, ink| self.smooth_line(step, ink, 0, canvas, clip));
            }
            Stroke::Cells => self.cells(list, steps, canvas, clip),
            Stroke::Dots => self.dots(list, steps, canvas, clip),
        }
    }

    /// Adds `steps` to `canvas`, which holds all of the trace's earlier steps and nothing else. `scratch` is a canvas for
    /// the same rows, whose pixels may be overwritten.
    pub fn add<P: Pixel>(&self, steps: Range<u64>, canvas: &mut Canvas<P>, scratch: &mut Canvas<P>) {
        if self.trace.on_top == OnTop::Late {
            return self.draw(steps, canvas);
        }
        // The edges of lines blend a little differently when they are slipped underneath. The finished trace is
        // therefore painted afresh, so that it matches the still.
        if steps.end == self.trace.steps.end {
            canvas.pixels.fill(P::BLANK);
            return self.draw_all(canvas);
        }
        scratch.pixels.fill(P::BLANK);
        self.draw(steps, scratch);
        let runs = canvas.pixels.chunks_mut(BLANK_RUN).zip(scratch.pixels.chunks(BLANK_RUN));
        for (earlier, later) in runs.filter(|(_, later)| *later != [P::BLANK; BLANK_RUN]) {
            earlier.iter_mut().zip(later).for_each(|(earlier, &later)| earlier.stroke_under(later));
        }
    }

    /// Calls `draw` with each step that may touch `clip`, and its colour.
    #[inline(always)]
    fn for_each<P: Pixel>(
        &self,
        list: &StepList,
        steps: Range<u64>,
        clip: PixelRect,
        mut draw: impl FnMut(Segment, P),
    ) {
        let mut inks = InkCache::new(&self.trace.ramp);
        self.trace.for_each_step(
            list,
            steps,
            clip,
            #[inline(always)]
            |segment| draw(segment, inks.for_step(segment.step)),
        );
    }

    fn brush_side(&self) -> i64 {
        (self.trace.pen.width * SUBPIXELS as f64) as i64
    }

    #[inline(never)]
    fn hard_line<P: Pixel>(&self, segment: Segment, ink: P, canvas: &mut Canvas<P>, clip: PixelRect) {
        let view = &self.trace.view;
        let line = lines::HardLine::new(view.place(segment.from), view.place(segment.to), self.brush_side());
        line.paint(clip, |y, columns| canvas.run(columns.start, y, (columns.end - columns.start) as usize).fill(ink));
    }

    /// Paints one step without anti-aliasing or a precomputed stamp: as a cell if the pen fills squares, and otherwise
    /// as a line.
    #[inline]
    fn hard_step<P: Pixel>(&self, segment: Segment, ink: P, canvas: &mut Canvas<P>, clip: PixelRect) {
        if self.trace.pen.fills_squares() {
            self.dab(segment.to, self.brush_side(), ink, canvas, clip);
        } else {
            self.hard_line(segment, ink, canvas, clip);
        }
    }

    /// Paints a square of pixels, `side` subpixels wide, on the centre of `square`.
    #[inline(always)]
    fn dab<P: Pixel>(&self, square: Point, side: i64, ink: P, canvas: &mut Canvas<P>, clip: PixelRect) {
        let centre = self.trace.view.place(square);
        let (x, y) = centre.pixel();
        if side != SUBPIXELS {
            canvas.fill(brush(centre, side).intersect(clip), ink);
        } else if clip.contains(x, y) {
            canvas.pixels[canvas.index(x, y)] = ink;
        }
    }

    fn cells<P: Pixel>(&self, list: &StepList, steps: Range<u64>, canvas: &mut Canvas<P>, clip: PixelRect) {
        let Trace { view, pen, .. } = &self.trace;
        let side = self.brush_side();
        if view.is_on_whole_pixels() && pen.width == view.scale && STAMPED_CELLS.contains(&view.scale) {
            return self.crisp(list, steps, canvas, clip);
        }
        self.for_each(list, steps, clip, |segment, ink| self.dab(segment.to, side, ink, canvas, clip));
    }

    fn dots<P: Pixel>(&self, list: &StepList, steps: Range<u64>, canvas: &mut Canvas<P>, clip: PixelRect) {
        let Trace { view, pen, .. } = &self.trace;
        let can_stamp = view.is_on_whole_pixels() && pen.width <= MAX_STAMP_SCALE;
        let stamp = can_stamp.then(|| self.smooth_stamp(list.step_zero().code));
        self.for_each(list, steps, clip, |segment, ink| {
            let paint = |x, y, run: &[u8]| stroke_run(canvas.run(x, y, run.len()), run, ink, 0);
            match &stamp {
                Some(stamp) => stamp.stamp(self.lattice.pixel_of(segment.to), clip, paint),
                None => SmoothLine::new(view.pixel(segment.to), view.pixel(segment.to), pen.width).paint(clip, paint),
            }
        });
    }

    /// Paints `steps` as hard-edged lines for [`Stroke::Solid`]. Most steps that are no longer than the brush is wide
    /// are painted as one touch of the brush, at their end.
    fn solid<P: Pixel>(&self, list: &StepList, steps: Range<u64>, canvas: &mut Canvas<P>, clip: PixelRect) {
        let view = &self.trace.view;
        let side = self.brush_side();
        // A shear makes a move in x and y at once up to this much wider on the page.
        let stretch = if view.lattice().is_rectangular() { 1.0 } else { 1.4 };
        let reach_of_a_dab = (side as f64 / SUBPIXELS as f64 / view.scale / stretch + 0.01).max(1.0) as i32;
        let table = DabTable::new(view, side, self.trace.squares_reaching(clip), clip, canvas.top);
        self.for_each(
            list,
            steps,
            clip,
            #[inline(always)]
            |segment, ink| {
                if segment.step == 1 || (segment.to - segment.from).reach() > reach_of_a_dab {
                    return self.hard_line(segment, ink, canvas, clip);
                }
                match &table {
                    Some(table) => table.dab(segment.to, ink, canvas),
                    None => self.dab(segment.to, side, ink, canvas, clip),
                }
            },
        );
    }

    /// Paints `steps` as hard-edged lines, or as cells if the pen fills squares. Where it can, it copies precomputed
    /// pixels for a whole block of steps that has one colour and stays clear of the left and right edges.
    fn crisp<P: Pixel>(&self, list: &StepList, steps: Range<u64>, canvas: &mut Canvas<P>, clip: PixelRect) {
        if self.trace.only.is_some() || self.trace.is_repetitive || self.trace.on_top == OnTop::Early {
            return self.for_each(list, steps, clip, |segment, ink| self.hard_step(segment, ink, canvas, clip));
        }
        let mut inks = InkCache::new(&self.trace.ramp);
        if steps.start == 0 && self.trace.pen.fills_squares() {
            self.hard_step(list.step_zero(), inks.for_step(0), canvas, clip);
        }
        let margin = self.trace.pen.width as i64;
        for block in list.blocks(steps, self.trace.squares_reaching(clip)) {
            let [one_side, other_side] =
                [block.bounds.min, block.bounds.max].map(|corner| self.lattice.pixel_of(corner).0);
            let left = one_side.min(other_side);
            let right = one_side.max(other_side);
            let ink = inks.for_step(block.steps_before + 1);
            if left - margin >= clip.left && right + margin <= clip.right && inks.steps.contains(&block.last_step()) {
                self.stamp_block(block, ink, canvas, clip);
            } else {
                block.segments().for_each(|segment| self.hard_step(segment, inks.for_step(segment.step), canvas, clip));
            }
        }
    }

    #[inline]
    fn stamp_block<P: Pixel>(&self, block: StepBlock, ink: P, canvas: &mut Canvas<P>, clip: PixelRect) {
        if !self.trace.pen.fills_squares() {
            self.dab(block.start, self.brush_side(), ink, canvas, clip);
        }
        let rows = canvas.index(0, clip.top)..canvas.index(0, clip.bottom);
        let width = canvas.width as i64;
        let index_in_rows = |square| {
            let (x, y) = self.lattice.pixel_of(square);
            ((y - clip.top) * width + x) as usize
        };
        if !block.has_long_move() {
            return self.crisp_stamps.stamp(block.codes, index_in_rows(block.start), &mut canvas.pixels[rows], ink);
        }
        for segment in block.segments() {
            match segment.code {
                MoveCode::LONG => self.hard_step(segment, ink, canvas, clip),
                code => {
                    self.crisp_stamps.stamp(&[code], index_in_rows(segment.from), &mut canvas.pixels[rows.clone()], ink)
                }
            }
        }
    }

    fn smooth<P: Pixel>(
        &self,
        list: &StepList,
        steps: Range<u64>,
        underlay: f64,
        canvas: &mut Canvas<P>,
        clip: PixelRect,
    ) {
        let Trace { view, pen, .. } = &self.trace;
        let underlay = (underlay * 255.0) as u8;
        let can_stamp = view.is_on_whole_pixels() && view.scale.max(pen.width) <= MAX_STAMP_SCALE;
        let has_every_step = self.trace.only.is_none() && !self.trace.is_repetitive;
        let squares_between_specks =
            if view.scale < 1.0 && has_every_step { (SPECK_SPACING * pen.width / view.scale) as u32 } else { 0 };
        self.for_each(list, steps, clip, |segment, ink: P| {
            if is_lost_between_others(segment, squares_between_specks) {
                return;
            }
            if underlay > 0 {
                let cell = brush(view.place(segment.to), (view.scale * SUBPIXELS as f64) as i64);
                canvas.for_each(cell.intersect(clip), |pixel| pixel.underlay(ink, underlay));
            }
            if !can_stamp || segment.code == MoveCode::LONG {
                return self.smooth_line(segment, ink, underlay, canvas, clip);
            }
            let stamp = self.smooth_stamps[segment.code.index()].get_or_init(|| self.smooth_stamp(segment.code));
            stamp.stamp(self.lattice.pixel_of(segment.from), clip, |x, y, run| {
                stroke_run(canvas.run(x, y, run.len()), run, ink, underlay)
            });
        });
    }

    /// Paints `steps` as anti-aliased lines, each of which first erases the lines under its edge.
    fn edged<P: Pixel>(&self, list: &StepList, steps: Range<u64>, canvas: &mut Canvas<P>, clip: PixelRect) {
        self.for_each(list, steps, clip, |step, ink| {
            self.trace.for_each_edge_piece(step, |from, to, width| {
                SmoothLine::new(from, to, width).paint(clip, |x, y, run| {
                    let pixels = canvas.run(x, y, run.len()).iter_mut();
                    pixels.zip(run).for_each(|(pixel, &coverage)| pixel.erase(coverage));
                });
            });
            self.smooth_line(step, ink, 0, canvas, clip);
        });
    }

    #[cold]
    fn smooth_stamp(&self, code: MoveCode) -> Mask {
        let geometry = self.lattice.stamp_geometry(code, self.trace.pen.width);
        Mask::line(
            &SmoothLine::new(geometry.from.in_pixels(), geometry.to.in_pixels(), self.trace.pen.width),
            geometry.area,
        )
    }

    fn smooth_line<P: Pixel>(&self, segment: Segment, ink: P, underlay: u8, canvas: &mut Canvas<P>, clip: PixelRect) {
        let Trace { view, pen, .. } = &self.trace;
        pen.for_each_piece(view, segment.from, segment.to, |from, to| {
            SmoothLine::new(from, to, pen.width)
                .paint(clip, |x, y, run| stroke_run(canvas.run(x, y, run.len()), run, ink, underlay));
        });
    }

    /// Paints a walk that was kept only as a downscaled map. Each pixel takes the colour of the latest step that falls
    /// on it.
    fn overview<P: Pixel>(&self, overview: &Overview, canvas: &mut Canvas<P>, clip: PixelRect) {
        let Trace { view, ramp, pen, .. } = &self.trace;
        let zoom = overview.zoom;
        let cell_squares = f64::from(1u32 << zoom);
        let side = self.brush_side().max((cell_squares * view.scale * SUBPIXELS as f64) as i64);
        let squares = view.squares_near(clip, pen.reach(view.scale) + cell_squares * view.scale);
        let middle_of = |cell: i32| (f64::from(cell) + 0.5) * cell_squares - 0.5;
        let mut latest_steps = vec![0; canvas.pixels.len()];
        for y in squares.min.y >> zoom..=squares.max.y >> zoom {
            overview.for_each_in_row(y, squares.min.x >> zoom..=squares.max.x >> zoom, |x, step| {
                let dab = brush(view.place_coordinates((middle_of(x), middle_of(y))), side).intersect(clip);
                if dab.is_empty() {
                    return;
                }
                for row in dab.top..dab.bottom {
                    let latest = &mut latest_steps[canvas.index(dab.left, row)..][..dab.width()];
                    latest.iter_mut().for_each(|latest| *latest = step.max(*latest));
                }
            });
        }
        for (pixel, step) in canvas.pixels.iter_mut().zip(latest_steps).filter(|&(_, step)| step > 0) {
            *pixel = P::from_level(ramp.level(step), ramp);
        }
    }
}

/// Returns whether a step need not be painted, because the round ends of the steps before and after it cover it. Of a run
/// of equally long steps, one is painted at least every `squares` squares. The answer depends on that step alone, so
/// that it is the same in every band.
#[inline]
fn is_lost_between_others(segment: Segment, squares: u32) -> bool {
    let Some(steps) = squares.checked_div((segment.to - segment.from).reach() as u32) else { return false };
    steps > 1 && !(segment.step - 1).is_multiple_of(1 << steps.ilog2())
}

/// Paints a run of an anti-aliased line's pixels, whose coverages are in `run`, over a fill of opacity `underlay`.
///
/// The line covers its fraction of whatever the fill leaves uncovered. Taking the larger of the two would cause moiré.
#[inline]
fn stroke_run<P: Pixel>(pixels: &mut [P], run: &[u8], ink: P, underlay: u8) {
    for (pixel, &coverage) in pixels.iter_mut().zip(run) {
        match coverage {
            0 => {}
            u8::MAX => *pixel = ink,
            _ => pixel.stroke(ink, underlay + (u16::from(coverage) * u16::from(255 - underlay) / 255) as u8),
        }
    }
}
