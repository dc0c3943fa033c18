//! How each square stands after any number of steps.

use crate::board::Point;
use crate::expr::{Answer, BoardStates, OfTheBoard};
use crate::recipe::{Moves, Rule};
use crate::track::{KeptSteps, Track};
use rustc_hash::FxHashMap;
use std::sync::{Arc, OnceLock};

/// Answers questions about squares. Its lists are made when they are first needed.
///
/// Without the track's steps it can only say which squares are occupied at the end.
pub struct BoardHistory {
    track: Arc<Track>,
    rule: Option<Arc<Rule>>,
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
    pub fn new(track: Arc<Track>, rule: Option<Arc<Rule>>) -> Self {
        Self { track, rule, visits: OnceLock::new(), riders: OnceLock::new() }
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

    /// A filling visits the squares in order.
    fn first_visit(&self, steps: &KeptSteps, square: Point) -> Option<u64> {
        let numbering = self.track.tally.board.numbering;
        if steps.value_of(0).is_none() {
            return self.visits_of(steps, square).first().map(|visit| visit.step);
        }
        let index = numbering.is_numbered(square).then(|| numbering.index(square) as u64);
        index.filter(|&index| index <= self.track.tally.steps)
    }

    /// The step at which a piece of this walker first attacks a square.
    fn first_attack(&self, steps: &KeptSteps, square: Point, walker: i64) -> Option<u64> {
        let rule = self.rule.as_ref()?;
        let walker = u16::try_from(walker).ok().filter(|walker| (1..=rule.walkers).contains(walker))?;
        let piece = &rule.pieces[rule.piece_of(walker)];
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

fn first_riders(steps: &KeptSteps, rule: &Rule) -> FxHashMap<Line, Vec<Visit>> {
    let mut lines: FxHashMap<Line, Vec<Visit>> = FxHashMap::default();
    for visit in in_order(steps) {
        let walker = steps.walker_of(visit.step);
        let Moves::Rays(directions) = &rule.pieces[rule.piece_of(walker)] else { continue };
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
        let Some(steps) = self.track.steps() else { return Answer { value: None, until: None } };
        let event = match question {
            OfTheBoard::Visits => {
                let visits = self.visits_of(steps, square);
                let count = visits.partition_point(|visit| visit.step <= now);
                return Answer { value: Some(count as i64), until: visits.get(count).map(|visit| visit.step) };
            }
            OfTheBoard::IsAttacked => self.first_attack(steps, square, walker),
            _ => self.first_visit(steps, square),
        };
        let past = event.filter(|&step| step <= now);
        let written = || past.and_then(|step| steps.value_of(step));
        let value = match question {
            OfTheBoard::When => Some(past.map_or(-1, |step| step as i64)),
            OfTheBoard::Walker => Some(past.map_or(0, |step| steps.walker_of(step).into())),
            OfTheBoard::Value => written(),
            OfTheBoard::ValueOrZero => written().or(Some(0)),
            OfTheBoard::IsVisited | OfTheBoard::Visits | OfTheBoard::IsAttacked => Some(past.is_some().into()),
        };
        Answer { value, until: event.filter(|&step| step > now) }
    }
}
