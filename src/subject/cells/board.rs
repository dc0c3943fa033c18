//! Computes a board with no walk: the squares that pass a condition.

use super::{CellStore, Cells};
use crate::base::budget::StopSignal;
use crate::base::error::{Error, Result};
use crate::base::host::Host;
use crate::base::progress::Stage;
use crate::base::wording::{counted, plural};
use crate::board::{Bounds, Point};
use crate::engine::KeyFault;
use crate::expr::{Fault, Var, Vars};
use crate::recipe::BoardRule;
use crate::render::scene::explorer::Readout;
use crate::subject::run::Request;
use crate::subject::{OnBoard, Words};
use crate::track::facts::Facts;
use crate::track::{Recorder, Stop, Tally, Track};
use rayon::prelude::*;

/// The most squares that one parallel task tests.
const PART_SQUARES: u64 = 1 << 13;
/// The number of parallel tasks that are run between two progress reports.
const PARTS_AT_ONCE: u64 = 8;

pub fn compute(rule: &BoardRule, request: &Request, id: Option<&str>, host: &dyn Host) -> Result<Cells> {
    let mut first_squares = Vec::new();
    let (track, square_count) = go_through(rule, request, &mut first_squares, host)?;
    let shown = track.tally.steps + 1;
    let board_name = rule.names.board.numbering.name();
    let extent = match rule.window {
        Some(Bounds { min, max }) if rule.squares == u64::MAX => {
            format!("the squares of the {board_name} board from {min} to {max}")
        }
        _ => format!("the first {} of the {board_name} board", plural(square_count, "square")),
    };
    let chosen = rule.filter.as_ref().map(|filter| format!(": the {shown} where {} holds", filter.source));
    let words = Words {
        opening: format!("The picture shows {extent}{}.", chosen.unwrap_or_default()),
        extent,
        size: counted(shown, "square"),
        under_way: Words::under_way("board", &track.ending),
        readout: Readout::Label,
        item: "square",
        reached_square: None,
        counter: |moment, _| counted(moment.steps + 1, "square"),
    };
    let facts = Facts::for_a_board(&track, id);
    let label = rule.label.expr.clone();
    let on_board =
        OnBoard { square_count: Some(square_count), window: rule.window, ..OnBoard::new(track.into(), label, words) };
    Ok(Cells {
        last_shown_step: facts.steps,
        facts,
        run: None,
        on_board,
        store: CellStore::Squares,
        attackers: None,
        first_squares,
    })
}

/// Tests the squares in order, and appends the first `request.terms` that pass to `first_squares`. Fails if none
/// passes.
///
/// Returns a track of all that pass, and how many of the board's first squares were covered, which is fewer than asked
/// if the time ran out.
fn go_through(
    rule: &BoardRule,
    request: &Request,
    first_squares: &mut Vec<Point>,
    host: &dyn Host,
) -> Result<(Track, u64)> {
    let signal = host.stop_signal();
    let mut recorder: Option<Recorder> = None;
    let listed = indices_in_the_window(rule);
    let count = listed.as_ref().map_or(rule.squares, |indices| indices.len() as u64);
    let index_at = |position: u64| listed.as_ref().map_or(position, |indices| indices[position as usize]);
    let mut done = 0;
    let mut stop = None;
    while done < count && stop.is_none() {
        let part = |position: u64| {
            (done + position * PART_SQUARES..count.min(done + (position + 1) * PART_SQUARES)).map(index_at)
        };
        let parts: Vec<Part> =
            (0..PARTS_AT_ONCE).into_par_iter().map(|position| Part::new(rule, part(position), &signal)).collect();
        for Part { passing, tested, stop: reason } in parts {
            first_squares.extend(passing.iter().take(request.terms as usize - first_squares.len()));
            match (&mut recorder, passing.split_first()) {
                (Some(recorder), _) => recorder.add(&passing, &[]),
                (None, Some((&first, rest))) => {
                    let new =
                        Recorder::new(Tally::for_cells(rule.names.board, first, 1, request.find), request.keep.clone());
                    recorder.insert(new).add(rest, &[]);
                }
                (None, None) => {}
            }
            done += tested;
            stop = reason;
            if stop.is_some() {
                break;
            }
        }
        if let Some(recorder) = &recorder {
            (request.check_growth)(&recorder.tally)?;
        }
        host.checkpoint(Stage::Walking, done, Some(count))?;
    }
    if let Some(error) = stop.as_ref().and_then(Stop::as_error) {
        return Err(error);
    }
    let message = match rule.window {
        Some(_) if rule.filter.is_none() => {
            "the ⟨window⟩ has none of the squares, so the picture would be blank".into()
        }
        Some(_) => "no square in the ⟨window⟩ passes ⟨where⟩, so the picture would be blank".into(),
        None => format!("none of the first {done} squares passes ⟨where⟩, so the picture would be blank"),
    };
    let recorder = recorder.ok_or_else(|| Error::input(message).with_key("where"))?;
    let square_count = if done < count || rule.squares == u64::MAX { index_at(done - 1) + 1 } else { rule.squares };
    Ok((Track::new(recorder, stop, Vec::new(), None, signal), square_count))
}

/// Returns the sorted 0-based indices of the rule's squares that lie in its window, or `None` if there is no window or
/// it is too large to be worth listing.
fn indices_in_the_window(rule: &BoardRule) -> Option<Vec<u64>> {
    let window = rule.window.filter(|window| window.area() <= rule.squares.min(BoardRule::MAX_WINDOW))?;
    let numbering = rule.names.board.numbering;
    let squares = window.points().filter(|&square| numbering.is_numbered(square));
    let mut indices: Vec<u64> =
        squares.map(|square| numbering.index(square) as u64).filter(|&index| index < rule.squares).collect();
    indices.par_sort_unstable();
    Some(indices)
}

/// The result of testing one parallel task's share of the squares.
struct Part {
    passing: Vec<Point>,
    tested: u64,
    /// Why the testing stopped before the last of the part's squares, if it did.
    stop: Option<Stop>,
}

impl Part {
    fn new(rule: &BoardRule, indices: impl Iterator<Item = u64>, signal: &StopSignal) -> Self {
        let board = rule.names.board;
        let mut vars = Vars::stopping_at(signal.clone());
        let cost = rule.filter.as_ref().map_or(1, |filter| filter.expr.cost());
        let mut part = Self { passing: Vec::new(), tested: 0, stop: None };
        for index in indices {
            let square = board.numbering.point(index as i64);
            let number = index as i64 + board.first;
            vars.set_square(Var::CANDIDATE, number, square);
            let verdict = if !vars.budget.spend(cost) {
                Err(Fault::Interrupted)
            } else if rule.window.is_some_and(|window| !window.contains(square)) {
                Ok(0)
            } else if let Some(filter) = &rule.filter {
                filter.expr.eval(&vars)
            } else {
                Ok(1)
            };
            match verdict {
                Ok(0) => {}
                Ok(_) => part.passing.push(square),
                Err(fault) => {
                    part.stop =
                        Some(KeyFault { key: "where", fault }.failed(&format!("on square {number} at {square}")));
                    break;
                }
            }
            part.tested += 1;
        }
        part
    }
}
