//! How each square stands after any number of steps.

use super::{CellStore, Cells, Subject};
use crate::board::{CellGrid, Point};
use crate::expr::{Answer, BoardStates, OfTheBoard};
use crate::recipe::{Moves, PlacementRule, Rule};
use crate::track::{KeptSteps, Track};
use rustc_hash::FxHashMap;
use std::sync::{Arc, OnceLock};

/// Answers questions about squares. Its lists are made when they are first needed.
///
/// Without the track's steps it can only say which squares are occupied at the end, and what a filling wrote on them.
pub struct BoardHistory {
    track: Arc<Track>,
    /// The rule of a placement, whose pieces attack.
    placement: Option<Arc<PlacementRule>>,
    /// The values of a filling.
    values: Option<Arc<CellGrid>>,
    /// Every visit, by row, then by column, and then by step.
    visits: OnceLock<Vec<Visit>>,
    /// The first two pieces that ride along each line. A piece does not attack its own square, so one is not enough.
    riders: OnceLock<FxHashMap<Line, Vec<Visit>>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Visit {
    y: i32,
    x: i32,
    step: u64,
}

#[derive(PartialEq, Eq, Hash)]
struct Line {
    walker: u16,
    direction: Point,
    /// The cross product of the direction with any of its squares.
    offset: i64,
}

impl BoardHistory {
    pub fn new(subject: &Subject, track: Arc<Track>) -> Self {
        let placement = match subject.run().map(|run| &run.settings.rule) {
            Some(Rule::Placement(placement)) => Some(placement.clone()),
            _ => None,
        };
        let values = match subject {
            Subject::Cells(Cells { store: CellStore::Values(grid), .. }) => Some(grid.clone()),
            _ => None,
        };
        Self { track, placement, values, visits: OnceLock::new(), riders: OnceLock::new() }
    }

    fn visits_of(&self, steps: &KeptSteps, Point { x, y }: Point) -> &[Visit] {
        let all = self.visits.get_or_init(|| {
            let mut all = Vec::from_iter(in_order(steps));
            all.sort_unstable();
            all
        });
        let rest = &all[all.partition_point(|visit| (visit.y, visit.x) < (y, x))..];
        // Most squares have few visits, so the end is looked for nearby first.
        let is_here = |visit: &Visit| (visit.y, visit.x) == (y, x);
        let near = if rest.get(1).is_some_and(is_here) { rest } else { &rest[..rest.len().min(1)] };
        &near[..near.partition_point(is_here)]
    }

    fn first_visit(&self, steps: &KeptSteps, square: Point) -> Option<u64> {
        self.visits_of(steps, square).first().map(|visit| visit.step)
    }

    /// Returns the step at which a filling, which takes the squares in order, reaches `square`.
    fn step_of_filling(&self, square: Point) -> Option<u64> {
        let numbering = self.track.tally.board.numbering;
        let index = numbering.is_numbered(square).then(|| numbering.index(square) as u64);
        index.filter(|&index| index <= self.track.tally.steps)
    }

    /// The step at which a piece of this walker first attacks a square.
    fn first_attack(&self, steps: &KeptSteps, square: Point, walker: i64) -> Option<u64> {
        let rule = self.placement.as_ref()?;
        let walker = u16::try_from(walker).ok().filter(|walker| (1..=rule.core.walkers).contains(walker))?;
        let piece = rule.pieces.of(walker);
        let attackers = piece.directions()?.iter().filter_map(|&direction| match piece {
            Moves::Rays(_) => {
                let line = Line { walker, direction, offset: direction.cross(square) };
                let riders = self.riders.get_or_init(|| first_riders(steps, rule)).get(&line)?;
                riders.iter().find(|rider| Point::new(rider.x, rider.y) != square).map(|rider| rider.step)
            }
            _ => self.first_visit(steps, square - direction).filter(|&step| steps.walker_of(step) == walker),
        });
        attackers.min()
    }
}

fn in_order(steps: &KeptSteps) -> impl Iterator<Item = Visit> {
    steps.with_the_start().map(|segment| Visit { y: segment.to.y, x: segment.to.x, step: segment.step })
}

fn first_riders(steps: &KeptSteps, rule: &PlacementRule) -> FxHashMap<Line, Vec<Visit>> {
    let mut lines: FxHashMap<Line, Vec<Visit>> = FxHashMap::default();
    for visit in in_order(steps) {
        let walker = steps.walker_of(visit.step);
        let Moves::Rays(directions) = rule.pieces.of(walker) else { continue };
        for &direction in directions.iter().filter(|&&direction| direction > Point::ORIGIN) {
            let offset = direction.cross(Point::new(visit.x, visit.y));
            let riders = lines.entry(Line { walker, direction, offset }).or_default();
            riders.extend((riders.len() < 2).then_some(visit));
        }
    }
    lines
}

impl BoardStates for BoardHistory {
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
            (OfTheBoard::IsAttacked, Some(steps)) => self.first_attack(steps, square, walker),
            _ if self.values.is_some() => self.step_of_filling(square),
            (_, Some(steps)) => self.first_visit(steps, square),
            (_, None) => return Answer { value: None, until: None },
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
