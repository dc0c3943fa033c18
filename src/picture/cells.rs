//! Makes the layer of cells, for a placement, a filling, a board, or a walk that is drawn as cells.
//!
//! A cell gets its colour in one of two ways. If the colour follows from what the subject has stored for the square, it
//! is computed as each tile is drawn. Otherwise a grid says which step is on top of each square, and that step's colour
//! is looked up.

use super::colour::map::ColourMap;
use super::colour::ramps::Ramps;
use super::colour::scale::ValueScale;
use super::style::Style;
use crate::base::budget::{Allowance, StopSignal};
use crate::base::error::Result;
use crate::board::{Bounds, CellGrid, Point};
use crate::render::scene::{CellBrush, CellContent, CellLayer, CellSource, OnTop, Ramp, View};
use crate::subject::{CellExpression, CellStore, Cells, OnBoard, Subject};
use crate::track::{CellSums, KeptSteps, Segment, StepSet};
use rustc_hash::FxHashSet;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// The number of steps that are added to a grid at a time.
const BATCH_STEPS: usize = 1024;

/// The cells of a picture after its last step. They do not depend on the picture's size.
pub struct CellStudy<'a> {
    on_board: &'a OnBoard,
    finished: FinishedCells<'a>,
    stacking: Stacking,
    density: OnceLock<f64>,
}

enum FinishedCells<'a> {
    Evaluated(Arc<CellExpression>, Arc<ValueScale>),
    /// The step that shows on each square, in a grid that the subject has stored.
    Steps(Arc<CellGrid>),
    /// The list of steps, and a grid of the step that shows on each square, which is built from the list on first use.
    Replayed(&'a KeptSteps, OnceLock<Arc<CellGrid>>),
    Sums(Arc<CellSums>),
}

/// The rule for which step is visible on a square that several steps reach.
struct Stacking {
    on_top: OnTop,
    /// The steps that are not dimmed, which lie on top of the dimmed ones, or `None` if no step is dimmed.
    lit: Option<Arc<StepSet>>,
}

/// The cells that a range of steps has filled, for one frame of a film.
#[derive(Clone, Default)]
pub struct CellsSoFar {
    /// The step that shows on each square.
    grid: Arc<CellGrid>,
    /// One more than the number of the last step that the grid accounts for, or 0 before any step is added.
    count: u64,
    /// The bounds of each tile of the board that was reached by a step in the latest call of [`CellStudy::advance`].
    changed: Arc<[Bounds]>,
}

impl<'a> CellStudy<'a> {
    /// Prepares the cells of a picture. Returns `None` if the picture draws a path and has no layer of cells.
    pub fn new(
        subject: &Subject,
        on_board: &'a OnBoard,
        style: &Style,
        colour_map: &ColourMap,
    ) -> Result<Option<Self>> {
        let layers = style.settings.layers;
        if layers.path && !layers.cells {
            return Ok(None);
        }
        let finished = match (subject, &colour_map.scale, &colour_map.by_tile) {
            (_, Some(scale), Some(expression)) => FinishedCells::Evaluated(expression.clone(), scale.clone()),
            (Subject::Cells(Cells { store: CellStore::Sums(sums), .. }), ..) => FinishedCells::Sums(sums.clone()),
            (Subject::Cells(Cells { store: CellStore::Steps(grid), .. }), ..) => FinishedCells::Steps(grid.clone()),
            _ => FinishedCells::Replayed(on_board.track.kept_steps()?, OnceLock::new()),
        };
        let stacking = Stacking { on_top: style.on_top, lit: colour_map.lit(style) };
        Ok(Some(Self { on_board, finished, stacking, density: OnceLock::new() }))
    }

    /// Returns how coarsely the cells were stored: in blocks that are 2^zoom squares across.
    pub fn zoom(&self) -> u32 {
        if let FinishedCells::Sums(sums) = &self.finished { sums.zoom } else { 0 }
    }

    /// Returns the scene's layer for the cells `so_far` in a film, or for all the cells if that is `None`. A cell that
    /// has pixels of its own is `width` pixels across.
    pub fn layer(&self, so_far: Option<&CellsSoFar>, tones: Tones, width: f64, ramps: &Ramps, view: View) -> CellLayer {
        let brush = if self.zoom() > 0 || (view.shrinks() && width < 2.0) {
            let density = self.density.get_or_init(|| {
                let tones = Tones { lit: self.stacking.lit.clone(), ..tones.clone() };
                self.content(tones).density(self.on_board.track.tally.bounds)
            });
            CellBrush::mean(&view, *density)
        } else {
            CellBrush::Flat { width }
        };
        let (content, changed) = match so_far {
            Some(so_far) => (tones.on(so_far.grid.clone()), Some(so_far.changed.clone())),
            None => (self.content(tones), None),
        };
        CellLayer { content, view, brush, colours: ramps.levels[..].into(), changed }
    }

    fn content(&self, tones: Tones) -> CellContent {
        match &self.finished {
            FinishedCells::Evaluated(expression, scale) => {
                let first_level = tones.bright.first_level;
                CellContent::Squares(Arc::new(ByExpression {
                    expression: expression.clone(),
                    scale: scale.clone(),
                    first_level,
                }))
            }
            FinishedCells::Steps(grid) => tones.on(grid.clone()),
            FinishedCells::Replayed(steps, grid) => {
                let all = 0..self.on_board.track.tally.steps + 1;
                tones.on(grid.get_or_init(|| self.cells_of(steps, all).grid).clone())
            }
            FinishedCells::Sums(sums) => CellContent::Sums(sums.clone(), tones.bright),
        }
    }

    /// Returns the cells of only the steps in `range`.
    pub fn cells_of(&self, steps: &KeptSteps, range: Range<u64>) -> CellsSoFar {
        let mut grid = CellGrid::default();
        self.stack(&mut grid, steps, range.clone());
        CellsSoFar { grid: grid.into(), count: range.end, changed: Arc::default() }
    }

    /// Updates the cells `so_far` in a film to include every step up to `last_step`.
    pub fn advance(&self, so_far: &mut CellsSoFar, steps: &KeptSteps, last_step: u64) {
        if last_step + 1 < so_far.count {
            *so_far = CellsSoFar::default();
        }
        let range = so_far.count..last_step + 1;
        self.stack(Arc::make_mut(&mut so_far.grid), steps, range.clone());
        let mut tiles = FxHashSet::default();
        let mut latest = None;
        for segment in segments(steps, range) {
            if latest.replace(segment.to.tile()) != Some(segment.to.tile()) {
                tiles.insert(segment.to.tile());
            }
        }
        so_far.changed = tiles.into_iter().map(|tile| tile.squares()).collect();
        so_far.count = last_step + 1;
    }

    /// Returns a pair for each step whose cell is hidden by another step to the same square: the number of the hidden
    /// step, and the number of the step at which it becomes hidden.
    pub fn hidden_steps(&self, steps: &KeptSteps) -> Vec<(u64, u64)> {
        let mut hidden = Vec::new();
        let mut grid = CellGrid::default();
        for segment in self.shown(steps, 0..self.on_board.track.tally.steps + 1) {
            self.stacking.add(&mut grid, segment, &mut |step, since| hidden.push((step, since)));
        }
        hidden
    }

    fn shown<'b>(&'b self, steps: &'b KeptSteps, range: Range<u64>) -> impl Iterator<Item = Segment> + 'b {
        let shown = self.on_board.shown.as_deref();
        segments(steps, range).filter(move |segment| shown.is_none_or(|shown| shown.contains(segment.step)))
    }

    fn stack(&self, grid: &mut CellGrid, steps: &KeptSteps, range: Range<u64>) {
        let segments = self.shown(steps, range);
        if self.stacking.on_top == OnTop::Late && self.stacking.lit.is_none() {
            // `for_each` runs each block's own loop, which is much faster than asking for the steps one by one.
            let mut batch = Vec::with_capacity(BATCH_STEPS);
            segments.for_each(|segment| {
                batch.push((segment.to, segment.step as i64));
                if batch.len() == BATCH_STEPS {
                    grid.extend(&batch);
                    batch.clear();
                }
            });
            return grid.extend(&batch);
        }
        for segment in segments {
            self.stacking.add(grid, segment, &mut |_, _| {});
        }
    }
}

/// Returns the steps of `range`, which may begin with step 0.
fn segments(steps: &KeptSteps, range: Range<u64>) -> impl Iterator<Item = Segment> + '_ {
    let start = range.contains(&0).then(|| steps.list.step_zero());
    let blocks = steps.list.blocks(range.start.saturating_sub(1)..range.end.saturating_sub(1), Bounds::EVERYWHERE);
    start.into_iter().chain(blocks.flat_map(|block| block.segments()))
}

impl Stacking {
    /// Adds a step to a grid of the earlier steps. If its square already had one, this calls `hide` with whichever of
    /// the two steps is now hidden, and with the new step.
    fn add(&self, grid: &mut CellGrid, Segment { step, to, .. }: Segment, hide: &mut dyn FnMut(u64, u64)) {
        if let Some(old) = grid.get(to).map(|old| old as u64) {
            let is_lit = |step| self.lit.as_ref().is_none_or(|lit| lit.contains(step));
            let covers = if is_lit(step) == is_lit(old) { self.on_top == OnTop::Late } else { is_lit(step) };
            hide(if covers { old } else { step }, step);
            if !covers {
                return;
            }
        }
        grid.extend(&[(to, step as i64)]);
    }
}

/// The rule that gives each step's cell its colour, bright or dimmed.
#[derive(Clone)]
pub struct Tones {
    pub bright: Ramp,
    /// The steps that are bright, or `None` if all are.
    pub lit: Option<Arc<StepSet>>,
    /// The index in the scene's list of colours at which the dimmed colours begin, or `None` if the steps that are not
    /// in `lit` are left out.
    pub dim_level: Option<usize>,
}

impl Tones {
    fn on(self, grid: Arc<CellGrid>) -> CellContent {
        CellContent::Squares(Arc::new(ByStep { grid, tones: self }))
    }
}

struct ByStep {
    grid: Arc<CellGrid>,
    tones: Tones,
}

impl CellSource for ByStep {
    fn for_each_tile(&self, area: Bounds, visit: &mut dyn FnMut(&[Point], &[u8])) {
        let Tones { bright, lit, dim_level } = &self.tones;
        let mut squares = Vec::new();
        let mut inks = Vec::new();
        self.grid.for_each_tile(area, |tile| {
            squares.clear();
            inks.clear();
            for (&square, &step) in tile.squares.iter().zip(&tile.values) {
                let step = step as u64;
                let is_lit = lit.as_ref().is_none_or(|lit| lit.contains(step));
                let Some(first_level) = (if is_lit { Some(bright.first_level) } else { *dim_level }) else { continue };
                squares.push(square);
                inks.push((first_level + bright.level(step)) as u8);
            }
            visit(&squares, &inks);
        });
    }
}

struct ByExpression {
    expression: Arc<CellExpression>,
    scale: Arc<ValueScale>,
    first_level: usize,
}

impl CellSource for ByExpression {
    fn for_each_tile(&self, area: Bounds, visit: &mut dyn FnMut(&[Point], &[u8])) {
        let mut inks = Vec::new();
        // The scale has evaluated every square already, so none can fail.
        let _ = self.expression.evaluate(area, &Allowance::until(StopSignal::default()), |tile, values| {
            inks.clear();
            self.scale.add_levels(values, self.first_level as u8, &mut inks);
            visit(&tile.squares, &inks);
        });
    }

    fn count_by_tile(&self, area: Bounds, visit: &mut dyn FnMut(usize)) {
        self.expression.for_each_tile(area, |tile| visit(tile.squares.len()));
    }
}
