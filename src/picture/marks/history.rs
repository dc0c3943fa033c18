//! Computes where each mark is after every number of steps, for the zoomable page, which can go to any step.

use crate::base::budget::Budget;
use crate::board::Point;
use crate::render::scene::explorer::{MarkAppearance, MarkPosition, NEVER};
use crate::track::{KeptSteps, Moment, Segment, Track, Trap, Visited};

/// The appearances of a mark that has one position at a time, so that each appearance ends the one before.
#[derive(Default)]
struct Succession(Vec<MarkAppearance>);

impl Succession {
    fn change(&mut self, step: u64, place: Option<MarkPosition>) {
        let since = step as u32;
        if let Some(last) = self.0.last_mut() {
            last.until = last.until.min(since);
        }
        self.0.extend(place.map(|place| MarkAppearance { since, until: NEVER, place }));
    }
}

fn lasting(since: u64, square: Point) -> MarkAppearance {
    MarkAppearance { since: since as u32, until: NEVER, place: MarkPosition::Square(square) }
}

pub fn starts(track: &Track) -> Vec<MarkAppearance> {
    (0..).zip(track.ending.starts()).map(|(step, square)| lasting(step, square)).collect()
}

/// Returns an appearance on each walker's final square. They all begin once the last step of the whole walk is made.
/// Before that, the walkers' current positions are shown instead.
pub fn ends(track: &Track) -> Vec<MarkAppearance> {
    track.ending.ends().into_iter().map(|square| lasting(track.tally.steps, square)).collect()
}

/// Returns an appearance for each square that `side` selects from the trap of a trapped walker, earliest first. They
/// begin when the walk ends, or sooner in a team: once the other walkers have had their next turn.
pub fn trapping_squares(ending: &Moment, side: fn(&Trap) -> &[Point]) -> Vec<MarkAppearance> {
    let since = |square: Point| {
        let trapped =
            ending.members.iter().filter(|member| member.trap.iter().any(|trap| side(trap).contains(&square)));
        trapped.map(|member| member.last_step + ending.members.len() as u64 - 1).fold(ending.steps, u64::min)
    };
    let mut all: Vec<_> =
        ending.trapping_squares(side).into_iter().map(|square| lasting(since(square), square)).collect();
    all.sort_by_key(|appearance| appearance.since);
    all
}

pub fn unvisited(track: &Track, steps: &KeptSteps) -> Vec<MarkAppearance> {
    let mut visited = Visited::new(track.tally.board.numbering);
    let mut search = track.unvisited_search.clone();
    visited.insert_all(&[track.tally.start]);
    let budget = Budget::default();
    budget.allow(search.fair_work(track.tally.steps));
    let mut smallest = search.smallest(&visited, &budget);
    let mut succession = Succession::default();
    succession.change(0, smallest.map(MarkPosition::Square));
    steps.segments().for_each(|segment| {
        visited.insert_all(&[segment.to]);
        if smallest == Some(segment.to) {
            smallest = search.smallest(&visited, &budget);
            succession.change(segment.step, smallest.map(MarkPosition::Square));
        }
    });
    succession.0
}

/// Returns the appearances of the longest step so far. While all steps are equally long, none is the longest.
pub fn longest(track: &Track, steps: &KeptSteps) -> Vec<MarkAppearance> {
    let length = |segment: Segment| track.tally.board.lattice().length_squared(segment.to - segment.from);
    let moves = || steps.segments().filter(|segment| segment.step >= track.tally.formation.first_move());
    if track.ending.longest.is_none() {
        return Vec::new();
    }
    let first = moves().next().map(length);
    let Some(uneven) = first.and_then(|first| moves().find(|&segment| length(segment) != first)) else {
        return Vec::new();
    };
    let mut records = records(track, steps, length);
    records.retain(|record| record.until > uneven.step as u32);
    records[0].since = uneven.step as u32;
    records
}

pub fn largest_change(track: &Track, steps: &KeptSteps) -> Vec<MarkAppearance> {
    let board = track.tally.board;
    let change = |segment: Segment| board.number_of(segment.to).abs_diff(board.number_of(segment.from));
    if track.ending.largest_change.is_some() { records(track, steps, change) } else { Vec::new() }
}

/// Returns an appearance for each move whose `size_of` is greater than that of every earlier move. Each lasts until the
/// next one begins.
fn records(track: &Track, steps: &KeptSteps, size_of: impl Fn(Segment) -> u64) -> Vec<MarkAppearance> {
    let mut record = None;
    let mut succession = Succession::default();
    steps.segments().for_each(|segment| {
        let size = Some(size_of(segment));
        if size > record && segment.step >= track.tally.formation.first_move() {
            record = size;
            succession.change(segment.step, Some(MarkPosition::Step(segment.step as u32)));
        }
    });
    succession.0
}
