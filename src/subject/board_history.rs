//! The state of each square after any number of steps: whether it is visited or attacked, when, and by whom.

use super::{CellStore, Subject};
use crate::board::LineTable;
use crate::board::{CellGrid, Point};
use crate::expr::{Answer, BoardStates, OfTheBoard};
use crate::recipe::{Moves, PlacementRule};
use crate::track::Segment;
use crate::track::{KeptSteps, Track};
use std::sync::{Arc, OnceLock};

/// Answers questions about the state of a square after a given step. Its lookup tables are built on first use.
///
/// Most questions need the track to have kept its steps. Without them, it can still say which squares are occupied at
/// the end, and what a filling wrote on them and when.
pub struct BoardHistory {
    track: Arc<Track>,
    /// The rule that says which squares the pieces attack, or `None` unless the subject is a placement.
    placement: Option<Arc<PlacementRule>>,
    /// The value on each square, or `None` unless the subject is a filling that has kept its values.
    values: Option<Arc<CellGrid>>,
    /// Every visit to a square, sorted by row, then by column, and then by step.
    visits: OnceLock<Vec<SquareVisit>>,
    /// For each walker, and each direction in which its piece attacks along whole lines, the walker's first two pieces
    /// on each such line. A piece does not attack its own square, so the first piece alone is not enough.
    riders: OnceLock<Vec<Vec<LineTable<Riders>>>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SquareVisit {
    y: i32,
    x: i32,
    step: u64,
}

/// The steps that placed the first two pieces on a line, and the square of the first. A step is [`NEVER`] if there is
/// no such piece.
#[derive(Clone, Copy)]
struct Riders {
    first_square: Point,
    steps: [u64; 2],
}

const NEVER: u64 = u64::MAX;

impl BoardHistory {
    pub fn new(subject: &Subject, track: Arc<Track>) -> Self {
        let mut placement = None;
        let mut values = None;
        if let Subject::Cells(cells) = subject {
            placement = cells.attackers.clone();
            if let CellStore::Values(grid) = &cells.store {
                values = Some(grid.clone());
            }
        }
        Self { track, placement, values, visits: OnceLock::new(), riders: OnceLock::new() }
    }

    fn visits_of(&self, steps: &KeptSteps, Point { x, y }: Point) -> &[SquareVisit] {
        let all = self.visits.get_or_init(|| {
            let mut all: Vec<SquareVisit> = in_order(steps).collect();
            all.sort_unstable();
            all
        });
        let rest = &all[all.partition_point(|visit| (visit.y, visit.x) < (y, x))..];
        // Most squares have at most one visit, which needs no search for the end of its visits.
        let is_here = |visit: &SquareVisit| (visit.y, visit.x) == (y, x);
        let near = if rest.get(1).is_some_and(is_here) { rest } else { &rest[..rest.len().min(1)] };
        &near[..near.partition_point(is_here)]
    }

    fn first_visit(&self, steps: &KeptSteps, square: Point) -> Option<u64> {
        self.visits_of(steps, square).first().map(|visit| visit.step)
    }

    /// Returns the step at which a filling, which takes the squares in order, reached `square`, or `None` if it never
    /// did.
    fn step_of_filling(&self, square: Point) -> Option<u64> {
        let numbering = self.track.tally.board.numbering;
        let index = numbering.is_numbered(square).then(|| numbering.index(square) as u64);
        index.filter(|&index| index <= self.track.tally.steps)
    }

    /// Returns a function that gives the step at which a piece of `walker` first attacks a square, or [`NEVER`].
    /// Returns `None` unless the subject is a placement that has this 1-based walker.
    fn first_attacks<'a>(&'a self, steps: &'a KeptSteps, walker: i64) -> Option<impl Fn(Point) -> u64 + 'a> {
        let rule = self.placement.as_ref()?;
        let walker = u16::try_from(walker).ok().filter(|walker| (1..=rule.core.walkers).contains(walker))?;
        let leaps = rule.pieces.for_walker(walker).fixed_leaps().unwrap_or_default();
        let lines = &self.riders.get_or_init(|| first_riders(steps, rule))[usize::from(walker) - 1];
        Some(move |square: Point| {
            let by_riders = lines.iter().map(|lines| lines.through(square));
            let by_riders = by_riders.map(|riders| riders.steps[usize::from(riders.first_square == square)]);
            let by_leapers = leaps.iter().filter_map(|&leap| self.first_visit(steps, square - leap));
            let first = by_riders.fold(NEVER, u64::min);
            if leaps.is_empty() {
                first
            } else {
                by_leapers.filter(|&step| steps.walker_of(step) == walker).fold(first, u64::min)
            }
        })
    }
}

fn in_order(steps: &KeptSteps) -> impl Iterator<Item = SquareVisit> {
    steps.with_the_start().map(|segment| SquareVisit { y: segment.to.y, x: segment.to.x, step: segment.step })
}

fn first_riders(steps: &KeptSteps, rule: &PlacementRule) -> Vec<Vec<LineTable<Riders>>> {
    let tables_of = |walker: u16| {
        let Moves::Rays(directions) = rule.pieces.for_walker(walker) else { return Vec::new() };
        let table =
            |&direction: &Point| LineTable::new(direction, Riders { first_square: Point::ORIGIN, steps: [NEVER; 2] });
        directions.iter().filter(|&&direction| direction > Point::ORIGIN).map(table).collect()
    };
    let mut tables: Vec<Vec<LineTable<Riders>>> = (1..=rule.core.walkers).map(tables_of).collect();
    for Segment { step, to, .. } in steps.with_the_start() {
        for lines in &mut tables[usize::from(steps.walker_of(step)) - 1] {
            let riders = lines.through_mut(to);
            match riders.steps {
                [NEVER, _] => *riders = Riders { first_square: to, steps: [step, NEVER] },
                [_, NEVER] => riders.steps[1] = step,
                _ => {}
            }
        }
    }
    tables
}

impl BoardStates for BoardHistory {
    fn answer_all(&self, question: OfTheBoard, squares: &[Point], walker: i64, now: u64, values: &mut Vec<i64>) {
        if question == OfTheBoard::IsAttacked
            && let Some(first_attack) = self.track.steps().and_then(|steps| self.first_attacks(steps, walker))
        {
            return values.extend(squares.iter().map(|&square| i64::from(first_attack(square) <= now)));
        }
        values.extend(squares.iter().map(|&square| self.answer(question, square, walker, now).value.unwrap_or(0)));
    }

    fn answer(&self, question: OfTheBoard, square: Point, walker: i64, now: u64) -> Answer {
        let tally = &self.track.tally;
        if question == OfTheBoard::IsVisited && now == tally.steps {
            let is_visited = tally.board.numbering.is_numbered(square) && tally.visited.contains(square);
            return Answer { value: Some(is_visited.into()), until: None };
        }
        let kept = self.track.steps();
        let event = match (question, kept) {
            (OfTheBoard::Visits, Some(steps)) => {
                let visits = self.visits_of(steps, square);
                let count = visits.partition_point(|visit| visit.step <= now);
                return Answer { value: Some(count as i64), until: visits.get(count).map(|visit| visit.step) };
            }
            (OfTheBoard::IsAttacked, Some(steps)) => {
                self.first_attacks(steps, walker).map(|first_attack| first_attack(square)).filter(|&step| step != NEVER)
            }
            _ => match (&self.values, kept) {
                (Some(_), _) => self.step_of_filling(square),
                (None, Some(steps)) => self.first_visit(steps, square),
                (None, None) => return Answer { value: None, until: None },
            },
        };
        let past = event.filter(|&step| step <= now);
        let written = || past.and_then(|_| self.values.as_ref()?.get(square));
        let value = match question {
            OfTheBoard::When => Some(past.map_or(-1, |step| step as i64)),
            OfTheBoard::Walker => Some(past.map_or(0, |step| kept.map_or(1, |steps| steps.walker_of(step).into()))),
            OfTheBoard::Value => written(),
            OfTheBoard::ValueOrZero => written().or(Some(0)),
            OfTheBoard::IsVisited | OfTheBoard::Visits | OfTheBoard::IsAttacked => Some(past.is_some().into()),
        };
        Answer { value, until: event.filter(|&step| step > now) }
    }
}
