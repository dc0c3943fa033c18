//! Computes a filling, which writes a value on each square in order, and keeps its values for drawing.

use super::{CellStore, Cells};
use crate::base::error::Result;
use crate::base::host::Host;
use crate::base::wording::{counted, plural};
use crate::board::CellGrid;
use crate::render::scene::explorer::Readout;
use crate::subject::run::{Request, Run, RunSettings, StepBatch};
use crate::subject::{OnBoard, Words};
use crate::track::Keep;

pub fn compute(settings: &RunSettings, request: Request, host: &dyn Host) -> Result<Cells> {
    let is_drawn = request.keep != Keep::Nothing;
    let mut grid = CellGrid::default();
    let mut add = |batch: &StepBatch| {
        if is_drawn {
            grid.extend_from_slices(&batch.squares, &batch.values);
        }
    };
    let run = Run::watched(settings, request, &mut add, host)?;
    let store = if is_drawn { CellStore::Values(grid.into()) } else { CellStore::Nothing };
    let count = run.track.tally.steps + 1;
    let which = if run.track.ending.is_final() { "all" } else { "the first" };
    let extent = format!("{which} {}", plural(count, "square"));
    let board = run.track.tally.board.numbering.name();
    let words = Words {
        opening: format!("The picture shows the values on {extent} of the {board} board."),
        extent,
        size: counted(count, "square"),
        under_way: Words::under_way("filling", &run.track.ending),
        readout: Readout::Value,
        item: "square",
        reached_square: None,
        counter: |moment, _| counted(moment.steps + 1, "square"),
    };
    let on_board = OnBoard::new(run.track.clone(), run.settings.rule.core().label.clone(), words);
    Ok(Cells::from_run(run, OnBoard { square_count: Some(count), ..on_board }, store))
}
