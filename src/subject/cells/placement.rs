//! Computes a placement, in which walkers take turns to put pieces on the board, and keeps its pieces for drawing.

use super::{CellStore, Cells};
use crate::base::error::Result;
use crate::base::host::Host;
use crate::base::wording::{counted, plural};
use crate::board::TileCells;
use crate::board::{Board, Bounds, CellGrid, Point};
use crate::recipe::PlacementRule;
use crate::render::scene::explorer::Readout;
use crate::subject::run::{Request, Run, RunSettings, StepBatch};
use crate::subject::{OnBoard, Words};
use crate::track::{CellNeeds, CellSums, Keep, KeptSteps, StepSet, Stop};
use std::sync::Arc;

/// The size above which the grid of pieces is replaced by sums over blocks of squares, if the picture allows that and
/// the blocks would be wide enough to save memory.
const MAX_GRID_BYTES: usize = 128 << 20;
/// The base-2 logarithm of the width of the smallest block that is worth summing. The sums of a block take 16 bytes, so
/// a block under 8 squares across saves little.
const LEAST_ZOOM: u32 = 3;
/// The number of steps between checks of whether to replace the grid of pieces by sums, or to make the sums coarser. It
/// is fixed, so that the result does not depend on the sizes of the batches.
const STEPS_BETWEEN_CHECKS: u64 = 1 << 20;

/// The most groups into which a batch is split so that each walker's pieces are stored together.
const MAX_LANES: usize = 64;

pub fn compute(rule: &Arc<PlacementRule>, settings: &RunSettings, request: Request, host: &dyn Host) -> Result<Cells> {
    let mut pieces = match &request.keep {
        Keep::Nothing => None,
        Keep::Cells(needs) => Some(PieceRecorder::new(settings, needs.clone())),
        _ => Some(PieceRecorder::new(settings, CellNeeds { steps: true, sums: None })),
    };
    let mut add = |batch: &StepBatch| {
        if let Some(pieces) = &mut pieces {
            pieces.add(batch);
        }
    };
    let run = Run::watched(settings, request, &mut add, host)?;
    let last_shown_step = pieces.as_ref().map_or(run.facts.steps, |pieces| pieces.last_kept_step);
    let store = pieces.map_or(CellStore::Nothing, PieceRecorder::finish);
    let on_board = on_board(&run);
    Ok(Cells { last_shown_step, attackers: Some(rule.clone()), ..Cells::from_run(run, on_board, store) })
}

fn on_board(run: &Run) -> OnBoard {
    let rule = &run.settings.rule;
    let square_count = run.settings.squares();
    let is_complete = matches!(run.track.ending.stop, Some(Stop::Covered | Stop::Trapped(_)));
    let pieces = plural(run.track.tally.steps + 1, "piece");
    let extent = match square_count {
        Some(count) if !is_complete => {
            format!("the pieces on the first {} after {}", plural(count, "square"), plural(run.facts.terms, "turn"))
        }
        Some(count) => format!("the pieces on the first {}", plural(count, "square")),
        None if run.track.ending.is_final() => format!("all {pieces}"),
        None => format!("the first {pieces}"),
    };
    let in_turn = if rule.core().walkers > 1 {
        format!(", which {} walkers place in turn", rule.core().walkers)
    } else {
        String::new()
    };
    let words = Words {
        opening: format!("The picture shows {extent}{in_turn}."),
        extent,
        size: counted(run.facts.terms, "piece"),
        under_way: Words::under_way("pieces", &run.track.ending),
        readout: Readout::Visits,
        item: "step",
        reached_square: Some("square with a piece"),
        counter: match square_count {
            Some(_) => |moment, _| format!("After {}", counted(moment.steps + 1, "turn")),
            None => |moment, _| counted(moment.steps + 1, "piece"),
        },
    };
    let shown = square_count
        .zip(run.track.steps())
        .map(|(count, steps)| Arc::new(steps_within(steps, rule.core().board, count)));
    OnBoard { square_count, shown, ..OnBoard::new(run.track.clone(), rule.core().label.clone(), words) }
}

/// Returns the steps that reach the board's first `squares` squares.
fn steps_within(steps: &KeptSteps, board: Board, squares: u64) -> StepSet {
    let within = steps.with_the_start().filter(|segment| (board.numbering.index(segment.to) as u64) < squares);
    within.map(|segment| segment.step).collect()
}

/// Records the pieces that a picture will show, as the steps are computed.
struct PieceRecorder {
    board: Board,
    /// Pieces on squares with this number or a higher one are left out of the picture.
    end: i64,
    walkers: usize,
    needs: CellNeeds,
    max_grid_bytes: usize,
    steps_between_checks: u64,
    next_step: u64,
    last_kept_step: u64,
    /// Bounds that hold the origin and the pieces that have been kept. They are updated only if the pieces may be
    /// downsampled.
    bounds: Bounds,
    grid: CellGrid,
    /// The sums over blocks of squares, once they have replaced `grid`.
    sums: Option<CellSums>,
    /// A scratch buffer for one group of a batch's pieces, which are usually those of one walker.
    lane: TileCells,
}

impl PieceRecorder {
    fn new(settings: &RunSettings, needs: CellNeeds) -> Self {
        let board = settings.rule.core().board;
        Self {
            board,
            end: settings.squares().map_or(i64::MAX, |count| board.first + count as i64),
            walkers: settings.rule.core().walkers.into(),
            needs,
            max_grid_bytes: MAX_GRID_BYTES,
            steps_between_checks: STEPS_BETWEEN_CHECKS,
            next_step: 0,
            last_kept_step: 0,
            bounds: Bounds::at(Point::ORIGIN),
            grid: CellGrid::default(),
            sums: None,
            lane: TileCells::default(),
        }
    }

    fn add(&mut self, batch: &StepBatch) {
        let mut done = 0;
        while done < batch.squares.len() {
            let until_the_check = self.steps_between_checks - self.next_step % self.steps_between_checks;
            let part = done..batch.squares.len().min(done + until_the_check as usize);
            done = part.end;
            self.add_part(&batch.squares[part.clone()], batch.walkers.get(part).unwrap_or_default());
            if self.next_step.is_multiple_of(self.steps_between_checks) {
                self.shrink_if_due();
            }
        }
    }

    /// Records the next steps, which put a piece on each of `squares`, and drops the pieces that are outside the
    /// picture. `walkers` has the owner of each piece, and is empty if all belong to walker 1.
    fn add_part(&mut self, squares: &[Point], walkers: &[u16]) {
        // A walker's pieces lie side by side, so they are quicker to store together than in the order of the steps.
        let lanes = self.walkers.min(MAX_LANES).min(squares.len());
        for lane in 0..lanes {
            let indices = (lane..squares.len()).step_by(lanes);
            let TileCells { squares: kept, values } = &mut self.lane;
            kept.clear();
            kept.extend(indices.clone().map(|index| squares[index]));
            values.clear();
            match (self.needs.steps, walkers.is_empty()) {
                (true, _) => values.extend(indices.clone().map(|index| self.next_step as i64 + index as i64)),
                (false, false) if lanes < self.walkers => {
                    values.extend(indices.clone().map(|index| i64::from(walkers[index])))
                }
                (false, _) => values.resize(kept.len(), walkers.get(lane).map_or(1, |&walker| walker.into())),
            }
            let is_kept = |&square: &Point| self.board.number_of(square) < self.end;
            if let Some(index) = indices.rev().find(|&index| is_kept(&squares[index])) {
                self.last_kept_step = self.last_kept_step.max(self.next_step + index as u64);
            }
            if self.board.end_of_the_shells(Bounds::at(kept[0]).including_all(kept)) > self.end {
                let mut pieces = kept.iter();
                values.retain(|_| pieces.next().is_some_and(is_kept));
                kept.retain(is_kept);
            }
            if self.needs.sums.is_some() {
                self.bounds = self.bounds.including_all(kept);
            }
            match &mut self.sums {
                Some(sums) => kept.iter().zip(values).for_each(|(&square, value)| sums.add(square, *value)),
                None => self.grid.extend_from_slices(kept, values),
            }
        }
        self.next_step += squares.len() as u64;
    }

    fn shrink_if_due(&mut self) {
        if let Some(sums) = &mut self.sums {
            return sums.fit(self.bounds);
        }
        let Some(plan) = &self.needs.sums else { return };
        if plan.resolution.zoom(self.bounds) < LEAST_ZOOM || self.grid.bytes() <= self.max_grid_bytes {
            return;
        }
        let mut sums = CellSums::new(plan.clone(), self.bounds);
        std::mem::take(&mut self.grid).for_each_tile(self.bounds, |tile| {
            tile.squares.iter().zip(&tile.values).for_each(|(&square, &value)| sums.add(square, value));
        });
        self.sums = Some(sums);
    }

    fn finish(self) -> CellStore {
        match self.sums {
            Some(mut sums) => {
                sums.fit(self.bounds);
                CellStore::Sums(sums.into())
            }
            None if self.needs.steps => CellStore::Steps(self.grid.into()),
            None => CellStore::Walkers(self.grid.into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recipe::{Length, Rule};
    use crate::track::{Resolution, SumPlan};
    use std::collections::BTreeMap;

    #[test]
    fn sums_hold_the_count_and_the_colours_of_each_block() {
        let colours = [[200, 0, 10], [0, 100, 30]];
        let plan = SumPlan { resolution: Resolution::CellsAcross(16), walker_colours: Some(colours.into()) };
        let rule = Rule::for_test("place = 'knight'\nwalkers = 2");
        let settings = RunSettings::new(rule, Length::Squares(90_000), None);
        let recorder = PieceRecorder::new(&settings, CellNeeds { steps: false, sums: Some(plan) });
        let mut recorder = PieceRecorder { max_grid_bytes: 0, steps_between_checks: 1000, ..recorder };
        let numbering = recorder.board.numbering;
        let pieces: Vec<(i64, u16)> =
            (0..100_000).filter(|index| index % 3 > 0).map(|index| (index, (index % 3) as u16)).collect();
        for chunk in pieces.chunks(777) {
            let (squares, walkers) = chunk.iter().map(|&(index, walker)| (numbering.point(index), walker)).unzip();
            recorder.add(&StepBatch { squares, walkers, values: Vec::new() });
        }
        let CellStore::Sums(sums) = recorder.finish() else { panic!("the grid was kept") };
        assert_eq!(sums.zoom, 5);

        let mut expected: BTreeMap<Point, (u32, [f32; 3])> = BTreeMap::new();
        for &(index, walker) in pieces.iter().filter(|(index, _)| *index < 90_000) {
            let square = numbering.point(index);
            let (count, total) = expected.entry(Point::new(square.x >> 5, square.y >> 5)).or_default();
            *count += 1;
            *total =
                std::array::from_fn(|channel| total[channel] + f32::from(colours[usize::from(walker) - 1][channel]));
        }
        let mut found = BTreeMap::new();
        sums.for_each_block(Bounds::at(Point::ORIGIN).widened(999), |block, sum| {
            _ = found.insert(block, (sum.pieces, sum.sums))
        });
        assert_eq!(found, expected);
    }
}
