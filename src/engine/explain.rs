//! Why a step was chosen: every candidate, how it fared, and what settled the tie.

use super::Walker;
use super::find::RAY_LENGTH;
use super::selector::CandidateSelector;
use super::turtle::Steering;
use crate::arith::ratio::Ratio;
use crate::board::{Bounds, Point};
use crate::expr::Clause;
use crate::recipe::Moves;
use crate::track::Visited;

/// A search that went further than this many squares is explained by its best candidates alone.
const MAX_REACH: i32 = 100;
const MAX_SEARCHED: i64 = 10_000;
/// The lines of a rook, a bishop or a queen are shown at least this far.
const LEAST_LINE: i32 = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    /// The step that is chosen, from 1.
    pub step: u64,
    pub from: Point,
    /// By rising number.
    pub candidates: Vec<Candidate>,
    /// `None` in a trap.
    pub taken: Option<Point>,
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub square: Point,
    pub standing: Standing,
    /// Of the operands of the clause that it fails, or else of `rank`. `None` is an error.
    pub values: Vec<Option<Ratio>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    UsedUp,
    /// With the first clause of `where` that does not hold, if that is known.
    Fails(Option<usize>),
    /// By the piece on this square.
    Attacked(Point),
    Passes,
}

/// What settled the choice among the candidates that pass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    /// The rule did not choose it: it is an opening square, or the data says so.
    Given,
    Retreat,
    Trapped,
    OnlyOne,
    /// So many keys of `rank` were needed.
    Rank(usize),
    /// After all the keys of `rank`, if there are any.
    LowestNumber,
    Steered(Steering),
}

impl Explanation {
    /// A step of which nothing is known but where it goes.
    pub fn given(step: u64, from: Point, taken: Option<Point>) -> Self {
        Self { step, from, candidates: Vec::new(), taken, reason: Reason::Given }
    }

    pub fn squares_that(&self, standing: Standing) -> Vec<Point> {
        let alike = self.candidates.iter().filter(|candidate| candidate.standing == standing);
        alike.map(|candidate| candidate.square).collect()
    }
}

impl Walker {
    /// Explains the next step, which goes to `taken`. The walker does not move.
    pub fn explain(&mut self, taken: Option<Point>, visited: &Visited, clauses: &[Clause]) -> Explanation {
        let step = self.position.steps + 1;
        let from = self.position.here;
        if self.rule.start.len() as u64 > step {
            return Explanation::given(step, from, taken);
        }
        let is_retreat = taken.is_some_and(|square| self.is_retreat(square));
        let rule = self.rule.clone();
        let piece = self.state.piece;
        let mut selector =
            CandidateSelector::new(&mut self.state, &mut self.compiled, &mut self.workspace, self.position);
        let finder = &mut self.finders[piece];
        finder.search(&mut selector);
        let moves = finder.latest_moves().unwrap_or_else(|| rule.pieces[piece].clone());
        let winner = selector.winner().map(|hit| hit.point);
        let mut squares = selector.hit_squares();
        squares.extend(squares_weighed(&moves, winner.unwrap_or(from), &mut selector));
        squares.retain(|&square| square != from && rule.board.numbering.is_numbered(square));
        squares.sort_by_key(|&square| rule.board.number_of(square));
        squares.dedup();
        let candidates: Vec<_> =
            squares.into_iter().map(|square| candidate(square, visited, clauses, &mut selector)).collect();
        let passing = candidates.iter().filter(|candidate| candidate.standing == Standing::Passes).count();
        let reason = match winner {
            None if is_retreat => Reason::Retreat,
            _ if winner != taken => Reason::Given,
            None => Reason::Trapped,
            Some(_) if passing == 1 => Reason::OnlyOne,
            Some(winner) => settling_reason(winner, &mut selector),
        };
        Explanation { step, from, candidates, taken, reason }
    }
}

fn candidate(square: Point, visited: &Visited, clauses: &[Clause], selector: &mut CandidateSelector) -> Candidate {
    // The gate closes squares too, though they have not been visited.
    if visited.contains(square) && selector.grid().peek(square).is_none() {
        return Candidate { square, standing: Standing::UsedUp, values: Vec::new() };
    }
    if selector.would_pass(square) {
        return Candidate { square, standing: Standing::Passes, values: selector.rank_keys(square) };
    }
    let fails = |clause: &Clause| selector.value_of(&clause.test.expr, square).is_none_or(|value| value == 0.into());
    let failed = clauses.iter().position(fails);
    let operands = failed.iter().flat_map(|&place| &clauses[place].operands);
    let values = operands.map(|operand| selector.value_of(&operand.expr, square)).collect();
    Candidate { square, standing: Standing::Fails(failed), values }
}

/// What parts the winner from its nearest rival.
fn settling_reason(winner: Point, selector: &mut CandidateSelector) -> Reason {
    let best_keys = selector.rank_keys(winner);
    let mut most_ties = None;
    for rival in selector.hit_squares().into_iter().filter(|&square| square != winner) {
        let keys = selector.rank_keys(rival);
        let ties = keys.iter().zip(&best_keys).take_while(|(key, best)| key == best).count();
        most_ties = most_ties.max(Some(ties));
    }
    match most_ties {
        Some(ties) if ties < best_keys.len() => Reason::Rank(ties + 1),
        Some(_) | None => Reason::LowestNumber,
    }
}

/// The squares that a plain walker looks at. A search looks no further than its winner.
fn squares_weighed(moves: &Moves, winner: Point, selector: &mut CandidateSelector) -> Vec<Point> {
    let here = selector.here();
    let numbering = selector.board().numbering;
    let lattice = numbering.lattice();
    let disc_round = |centre: Point| {
        let radius_squared = lattice.length_squared(winner - centre);
        let reach = lattice.reach_within(radius_squared);
        let squares = Bounds::at(centre).widened(if reach <= MAX_REACH { reach } else { 0 }).points();
        squares.filter(|&square| lattice.length_squared(square - centre) <= radius_squared).collect()
    };
    match moves {
        Moves::Leaps(leaps) => leaps.iter().map(|&leap| here + leap).collect(),
        Moves::Rays(directions) => directions.iter().flat_map(|&direction| ray(direction, selector)).collect(),
        Moves::Varying { .. } => Vec::new(),
        Moves::Nearest => disc_round(here),
        Moves::Innermost => disc_round(Point::ORIGIN),
        Moves::Lowest => {
            let searched = Some(numbering.index(winner)).filter(|&index| index <= MAX_SEARCHED);
            (0..searched.unwrap_or(0)).map(|index| numbering.point(index)).collect()
        }
        Moves::Lines(lines) => {
            let reach = (winner - here).reach().clamp(LEAST_LINE, MAX_REACH);
            lines.iter().flat_map(|&line| (-reach..=reach).map(move |times| here + line * times)).collect()
        }
    }
}

/// Up to its first square that passes or is closed.
fn ray(direction: Point, selector: &mut CandidateSelector) -> Vec<Point> {
    let mut squares = Vec::new();
    let mut square = selector.here();
    while squares.len() < RAY_LENGTH && selector.board().numbering.is_numbered(square) {
        square = square + direction;
        squares.push(square);
        if selector.grid().peek(square).is_none() || selector.would_pass(square) {
            break;
        }
    }
    squares
}
