//! Why a step was chosen: every candidate, how it fared, and what settled the tie.

use super::selector::CandidateSelector;
use super::turtle::Steering;
use super::{Mover, Walker};
use crate::base::arith::ratio::Ratio;
use crate::board::{Bounds, Point};
use crate::expr::Clause;
use crate::recipe::{Moves, Tie};
use crate::track::Visited;
use std::collections::BTreeSet;

/// A search that went further than this many squares is explained by its best candidates alone.
const MAX_REACH: i32 = 100;
const MAX_SEARCHED: i64 = 10_000;
/// A ray is shown only so far.
const MAX_RAY_LENGTH: usize = 1000;
/// The lines of a rook, a bishop or a queen are shown at least this far.
const LEAST_LINE: i32 = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    /// The step that is chosen, from 1.
    pub step: u64,
    pub from: Point,
    /// By rising number.
    pub candidates: Vec<Candidate>,
    /// Whether there were too many squares to list, so that `candidates` has only some.
    pub is_partial: bool,
    /// `None` at the end of the walk.
    pub taken: Option<Point>,
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub square: Point,
    pub standing: Standing,
    /// Of the operands of the clause that it fails, or else of `rank`. `None` is an error.
    pub values: Vec<Option<Ratio>>,
    /// For a candidate that passes, the values of the operands of each clause of `where`.
    pub passed_operands: Vec<Vec<Option<Ratio>>>,
}

impl Candidate {
    /// Creates a candidate that has no values to show.
    pub fn new(square: Point, standing: Standing) -> Self {
        Self { square, standing, values: Vec::new(), passed_operands: Vec::new() }
    }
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
    /// The best candidates are equally good, and that ends the walk.
    Tied,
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
        Self { step, from, candidates: Vec::new(), is_partial: false, taken, reason: Reason::Given }
    }

    /// Returns the candidates that a piece attacks.
    pub fn attacked_squares(&self) -> Vec<Point> {
        let attacked = self.candidates.iter().filter(|candidate| matches!(candidate.standing, Standing::Attacked(_)));
        attacked.map(|candidate| candidate.square).collect()
    }

    /// Returns the candidates that fail any part of `where`.
    pub fn failing_squares(&self) -> Vec<Point> {
        let failing = self.candidates.iter().filter(|candidate| matches!(candidate.standing, Standing::Fails(_)));
        failing.map(|candidate| candidate.square).collect()
    }

    pub fn squares_that(&self, standing: Standing) -> Vec<Point> {
        let alike = self.candidates.iter().filter(|candidate| candidate.standing == standing);
        alike.map(|candidate| candidate.square).collect()
    }
}

impl Walker {
    /// Explains the next step, which goes to `taken`. The walker does not move.
    ///
    /// If the rule is known to have chosen it, a search is not made again: from afresh, that could pass its limit.
    pub fn explain(
        &mut self,
        taken: Option<Point>,
        is_by_rule: bool,
        visited: &Visited,
        clauses: &[Clause],
    ) -> Explanation {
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
        match taken.filter(|_| is_by_rule && rule.pieces[piece].is_search()) {
            Some(taken) => offer_the_tier_of(taken, &rule.pieces[piece], &mut selector),
            None => finder.search(&mut selector),
        }
        let moves = finder.latest_moves().unwrap_or_else(|| rule.pieces[piece].clone());
        let winner = selector.winner().map(|hit| hit.point);
        let mut rivals = selector.hit_squares();
        let Weighed { mut squares, is_partial } = squares_weighed(&moves, winner.unwrap_or(from), &mut selector);
        squares.extend(&rivals);
        squares.retain(|&square| square != from && rule.core.board.numbering.is_numbered(square));
        squares.sort_by_key(|&square| rule.core.board.number_of(square));
        squares.dedup();
        let is_a_trap_among_leaps = taken.is_none() && winner.is_none() && matches!(moves, Moves::Leaps(_));
        let judge = |square| candidate(square, visited, clauses, is_a_trap_among_leaps, &mut selector);
        let candidates: Vec<_> = squares.into_iter().map(judge).collect();
        let mut explanation = Explanation { step, from, candidates, is_partial, taken, reason: Reason::Given };
        let passing = explanation.squares_that(Standing::Passes);
        let are_rays = matches!(moves, Moves::Rays(_));
        if are_rays {
            // The search drops a ray that cannot win before it comes to its candidate.
            rivals.clone_from(&passing);
        }
        explanation.reason = match winner {
            None if is_retreat => Reason::Retreat,
            Some(winner) if taken.is_none() && rule.tie == Tie::Stop && selector.equals_of(winner).len() > 1 => {
                Reason::Tied
            }
            _ if winner != taken => Reason::Given,
            None => Reason::Trapped,
            Some(_) if passing.len() == 1 && !(are_rays && is_partial) => Reason::OnlyOne,
            Some(winner) => settling_reason(winner, &rivals, &mut selector),
        };
        explanation
    }

    /// Whether its signal has made the last explanation unsound.
    pub fn is_interrupted(&self) -> bool {
        self.budget().has_run_out()
    }
}

/// Offers the square that a search has found, with those that are as near.
fn offer_the_tier_of(found: Point, moves: &Moves, selector: &mut CandidateSelector) {
    let lattice = selector.board().lattice();
    let circle_round = |centre: Point| {
        let shapes = lattice.moves_of_length_squared(lattice.length_squared(found - centre));
        shapes.into_iter().flat_map(|shape| lattice.symmetries(shape)).map(|leap| centre + leap).collect()
    };
    let mut squares: BTreeSet<Point> = match moves {
        Moves::Nearest => circle_round(selector.here()),
        Moves::Innermost => circle_round(Point::ORIGIN),
        _ => BTreeSet::new(),
    };
    squares.insert(found);
    squares.remove(&selector.here());
    for square in squares {
        selector.consider_if_open(square, 0);
    }
}

/// Judges one square. In a trap, a used-up square that also fails `where` counts as failing, as it does in the facts.
fn candidate(
    square: Point,
    visited: &Visited,
    clauses: &[Clause],
    is_a_trap: bool,
    selector: &mut CandidateSelector,
) -> Candidate {
    // The gate closes squares too, though they have not been visited.
    let is_used_up = visited.contains(square) && selector.grid().peek(square).is_none();
    if is_used_up && (!is_a_trap || selector.would_pass(square)) {
        return Candidate::new(square, Standing::UsedUp);
    }
    if selector.would_pass(square) {
        let passed_operands = clauses.iter().map(|clause| operand_values(clause, square, selector)).collect();
        return Candidate { square, standing: Standing::Passes, values: selector.rank_keys(square), passed_operands };
    }
    let fails = |clause: &Clause| selector.value_of(&clause.test.expr, square).is_none_or(|value| value == 0.into());
    let failed = clauses.iter().position(fails);
    let values = failed.map(|index| operand_values(&clauses[index], square, selector)).unwrap_or_default();
    Candidate { values, ..Candidate::new(square, Standing::Fails(failed)) }
}

fn operand_values(clause: &Clause, square: Point, selector: &mut CandidateSelector) -> Vec<Option<Ratio>> {
    clause.operands.iter().map(|operand| selector.value_of(&operand.expr, square)).collect()
}

/// What parts the winner from its nearest rival.
fn settling_reason(winner: Point, rivals: &[Point], selector: &mut CandidateSelector) -> Reason {
    let best_keys = selector.rank_keys(winner);
    let mut most_ties = None;
    for &rival in rivals.iter().filter(|&&square| square != winner) {
        let keys = selector.rank_keys(rival);
        let ties = keys.iter().zip(&best_keys).take_while(|(key, best)| key == best).count();
        most_ties = most_ties.max(Some(ties));
    }
    match most_ties {
        Some(ties) if ties < best_keys.len() => Reason::Rank(ties + 1),
        None if !best_keys.is_empty() => Reason::Rank(1),
        Some(_) | None => Reason::LowestNumber,
    }
}

/// The squares that a plain walker looks at.
struct Weighed {
    squares: Vec<Point>,
    /// Whether it looks at more than these.
    is_partial: bool,
}

impl Weighed {
    const TOO_MANY: Self = Self { squares: Vec::new(), is_partial: true };

    fn all(squares: impl Iterator<Item = Point>) -> Self {
        Self { squares: squares.collect(), is_partial: false }
    }
}

/// A search looks no further than its winner.
fn squares_weighed(moves: &Moves, winner: Point, selector: &mut CandidateSelector) -> Weighed {
    let here = selector.here();
    let numbering = selector.board().numbering;
    let lattice = numbering.lattice();
    let disc_round = |centre: Point| {
        let radius_squared = lattice.length_squared(winner - centre);
        let reach = lattice.reach_within(radius_squared);
        if reach > MAX_REACH {
            return Weighed::TOO_MANY;
        }
        let squares = Bounds::at(centre).widened(reach).points();
        Weighed::all(squares.filter(|&square| lattice.length_squared(square - centre) <= radius_squared))
    };
    match moves {
        Moves::Leaps(leaps) => Weighed::all(leaps.iter().map(|&leap| here + leap)),
        Moves::Rays(directions) => {
            let rays = Vec::from_iter(directions.iter().map(|&direction| ray(direction, selector)));
            Weighed { is_partial: rays.iter().any(|ray| ray.len() == MAX_RAY_LENGTH), squares: rays.concat() }
        }
        Moves::Varying { .. } => Weighed::TOO_MANY,
        Moves::Nearest => disc_round(here),
        Moves::Innermost => disc_round(Point::ORIGIN),
        Moves::Lowest if numbering.index(winner) > MAX_SEARCHED => Weighed::TOO_MANY,
        Moves::Lowest => Weighed::all((0..numbering.index(winner)).map(|index| numbering.point(index))),
        Moves::Lines(_) if (winner - here).reach() > MAX_REACH => Weighed::TOO_MANY,
        Moves::Lines(lines) => {
            let reach = (winner - here).reach().max(LEAST_LINE);
            Weighed::all(lines.iter().flat_map(|&line| (-reach..=reach).map(move |times| here + line * times)))
        }
    }
}

/// Up to its first square that passes or is closed.
fn ray(direction: Point, selector: &mut CandidateSelector) -> Vec<Point> {
    let mut squares = Vec::new();
    let mut square = selector.here();
    while squares.len() < MAX_RAY_LENGTH && selector.board().numbering.is_numbered(square) {
        square = square + direction;
        squares.push(square);
        if selector.grid().peek(square).is_none() || selector.would_pass(square) {
            break;
        }
    }
    squares
}
