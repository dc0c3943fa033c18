//! Explains how a step was chosen: which squares were candidates, which of them passed, and what decided among those.

use super::selector::CandidateSelector;
use super::turtle::Steering;
use super::{Mover, Walker};
use crate::base::arith::ratio::Ratio;
use crate::board::{Bounds, Point};
use crate::expr::Clause;
use crate::recipe::{Moves, Tie};
use crate::track::Visited;
use std::collections::BTreeSet;

/// The greatest distance in x or y from the centre of a search to its winner for which an explanation lists the squares
/// searched. Beyond it, only the best candidates are listed.
const MAX_REACH: i32 = 100;
/// The highest 0-based board index of a winner for which an explanation of the moves `lowest` lists every lower square.
const MAX_SEARCHED: i64 = 10_000;
/// The most squares of one ray that an explanation lists.
const MAX_RAY_LENGTH: usize = 1000;
/// The least distance, in squares, to which an explanation lists each of a rook's, bishop's or queen's lines, in both
/// directions from the walker.
const LEAST_LINE: i32 = 3;

/// An account of one step: the squares that were considered, the one that was taken, and why.
#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    /// The 1-based number of the step being explained.
    pub step: u64,
    pub from: Point,
    /// The squares that were considered, in increasing order of their numbers.
    pub candidates: Vec<JudgedSquare>,
    /// Whether there were too many squares to list, so that `candidates` has only some of them.
    pub is_partial: bool,
    /// The square that the step goes to, or `None` if the walk ends here.
    pub taken: Option<Point>,
    pub reason: Reason,
}

/// A square that was considered for a step, with the result of testing it.
#[derive(Clone, Debug, PartialEq)]
pub struct JudgedSquare {
    pub square: Point,
    pub standing: Standing,
    /// The values of the failed clause's operands for a failing square, or of the `rank` keys for a passing one. The
    /// list is empty if there are none to show, and an entry is `None` if its evaluation had an error.
    pub values: Vec<Option<Ratio>>,
    /// For a candidate that passes, the values of the operands of each clause of `where`.
    pub passed_operands: Vec<Vec<Option<Ratio>>>,
}

impl JudgedSquare {
    /// Creates a candidate that has no values to show.
    pub fn new(square: Point, standing: Standing) -> Self {
        Self { square, standing, values: Vec::new(), passed_operands: Vec::new() }
    }
}

/// The result of testing one candidate square against the rule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    UsedUp,
    /// The square fails `where`. The field is the index of the first clause that does not hold, if that is known.
    Fails(Option<usize>),
    /// The square is attacked by the piece that stands on the given square.
    Attacked(Point),
    Passes,
}

/// The reason that a step went where it did, or that there was no step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    /// The rule's choice does not account for the step or for its absence. For example, the step is one of the opening
    /// squares, or comes from input data.
    Given,
    Retreat,
    Trapped,
    /// Several candidates are equally good, and the rule ends the walk at a tie.
    Tied,
    OnlyOne,
    /// The `rank` keys decided. The field is the number of keys that were compared to find the winner.
    Rank(usize),
    /// The winner has the lowest number among the best candidates, which no `rank` key tells apart.
    LowestNumber,
    Steered(Steering),
}

impl Explanation {
    /// Returns an explanation with no candidates, for a step that the rule did not choose.
    pub fn given(step: u64, from: Point, taken: Option<Point>) -> Self {
        Self { step, from, candidates: Vec::new(), is_partial: false, taken, reason: Reason::Given }
    }

    /// Returns the squares of the candidates whose standing is [`Standing::Attacked`].
    pub fn attacked_squares(&self) -> Vec<Point> {
        let attacked = self.candidates.iter().filter(|candidate| matches!(candidate.standing, Standing::Attacked(_)));
        attacked.map(|candidate| candidate.square).collect()
    }

    /// Returns the squares of the candidates whose standing is [`Standing::Fails`], whichever clause of `where` they
    /// fail.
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
    /// Explains the next step, which goes to `taken`, without moving the walker.
    ///
    /// If `is_by_rule` is true, the rule is known to have chosen `taken`, and a search of the board is not repeated.
    /// Starting such a search from scratch could exceed its limit.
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
        if let Some(taken) = taken
            && is_by_rule
            && rule.pieces[piece].is_search()
        {
            offer_the_tier_of(taken, &rule.pieces[piece], &mut selector);
        } else {
            finder.search(&mut selector);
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
            // The search drops a ray that cannot win before reaching its candidate, so the hits omit some rivals.
            rivals.clone_from(&passing);
        }
        explanation.reason = match winner {
            None if is_retreat => Reason::Retreat,
            Some(winner) if taken.is_none() && rule.tie == Tie::Stop && selector.equals_of(winner).len() > 1 => {
                Reason::Tied
            }
            None if taken.is_none() => Reason::Trapped,
            None => Reason::Given,
            Some(winner) if taken != Some(winner) => Reason::Given,
            Some(_) if passing.len() == 1 && !(are_rays && is_partial) => Reason::OnlyOne,
            Some(winner) => settling_reason(winner, &rivals, &mut selector),
        };
        explanation
    }

    /// Returns whether the walker's work was interrupted, in which case the last explanation is unreliable.
    pub fn is_interrupted(&self) -> bool {
        self.budget().has_run_out()
    }
}

/// Offers `selector` the square `found`, if it is open. Under the moves `nearest` or `innermost`, also offers the open
/// squares that are equally far from the walker or the origin.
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

/// Evaluates the rule on `square` for an explanation. A square that is used up and also fails `where` counts as used
/// up, unless `is_a_trap` is true. It then counts as failing, to agree with the walk's summary.
fn candidate(
    square: Point,
    visited: &Visited,
    clauses: &[Clause],
    is_a_trap: bool,
    selector: &mut CandidateSelector,
) -> JudgedSquare {
    // A square that fails the gate is closed too, so being closed does not show that it was visited.
    let is_used_up = visited.contains(square) && selector.grid().peek(square).is_none();
    if is_used_up && (!is_a_trap || selector.would_pass(square)) {
        return JudgedSquare::new(square, Standing::UsedUp);
    }
    if selector.would_pass(square) {
        let passed_operands = clauses.iter().map(|clause| operand_values(clause, square, selector)).collect();
        return JudgedSquare {
            square,
            standing: Standing::Passes,
            values: selector.rank_keys(square),
            passed_operands,
        };
    }
    let fails = |clause: &Clause| selector.value_of(&clause.test.expr, square).is_none_or(|value| value == 0.into());
    let failed = clauses.iter().position(fails);
    let values = failed.map(|index| operand_values(&clauses[index], square, selector)).unwrap_or_default();
    JudgedSquare { values, ..JudgedSquare::new(square, Standing::Fails(failed)) }
}

fn operand_values(clause: &Clause, square: Point, selector: &mut CandidateSelector) -> Vec<Option<Ratio>> {
    clause.operands.iter().map(|operand| selector.value_of(&operand.expr, square)).collect()
}

/// Returns the criterion that separates `winner` from the best of its `rivals`.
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

/// The squares that an unoptimised implementation of the rule would examine for one step.
struct Weighed {
    squares: Vec<Point>,
    /// Whether `squares` is incomplete because there are too many to list.
    is_partial: bool,
}

impl Weighed {
    const TOO_MANY: Self = Self { squares: Vec::new(), is_partial: true };

    fn all(squares: impl Iterator<Item = Point>) -> Self {
        Self { squares: squares.collect(), is_partial: false }
    }
}

/// Returns the squares that an unoptimised walker would examine under `moves`, where a search of the board goes about
/// as far as `winner`. If there are too many to list, the result is marked as partial.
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
            let rays: Vec<_> = directions.iter().map(|&direction| ray(direction, selector)).collect();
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

/// Returns the squares along `direction` from the current square, up to and including the first that passes `where` or
/// is closed, but no more than [`MAX_RAY_LENGTH`].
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
