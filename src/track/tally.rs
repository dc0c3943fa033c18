//! The running facts of the squares that a run has reached.

use super::{Formation, Member, Visited};
use crate::board::{Board, Bounds, Hull, Point};
use multiversion::multiversion;

/// Steps are measured this many at a time, so that their numbers stay in the nearest cache.
const BATCH: usize = 1024;

/// The step that holds a record.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record {
    pub step: u64,
    pub from: Point,
    pub to: Point,
    /// The squared length, or the change in number.
    pub size: u64,
}

#[derive(Clone, Copy, Default)]
pub struct Records {
    pub longest: Option<Record>,
    /// The step over which the number changes most.
    pub largest_change: Option<Record>,
}

pub struct Tally {
    pub board: Board,
    pub formation: Formation,
    /// Empty if there is one walker.
    pub members: Vec<Member>,
    pub steps: u64,
    pub start: Point,
    pub last: Point,
    pub bounds: Bounds,
    /// Kept only on a lattice where the bounds do not give it.
    sheared_hull: Option<Hull>,
    /// The greatest number on a visited square.
    pub largest: i64,
    /// The step that first reached it.
    pub largest_step: u64,
    /// The steps that hold records, or `None` for cells, between which there are no moves.
    pub records: Option<Records>,
    /// The least squared length of a step.
    pub shortest: u64,
    /// The length of the path, with each step counted as the larger of its |dx| and |dy|.
    pub travel: u64,
    pub visited: Visited,
    /// Squares to look out for, and the step that first reached each.
    pub found: Vec<(Point, Option<u64>)>,
    /// A buffer for one batch.
    numbers: Vec<i64>,
}

impl Tally {
    /// Creates the tally of a walk that stands on `start`. It looks out for the squares of `find`.
    pub fn for_paths(board: Board, start: Point, formation: Formation, find: &[Point]) -> Self {
        Self { formation, records: Some(Records::default()), ..Self::for_cells(board, start, formation.paths(), find) }
    }

    /// Creates the tally of cells that `walkers` walkers occupy in turn, beginning with `start`.
    pub fn for_cells(board: Board, start: Point, walkers: u16, find: &[Point]) -> Self {
        let member = Member { steps: 0, last_step: 0, start, last: start, trap: None };
        let mut visited = Visited::new(board.numbering);
        visited.insert_all(&[start]);
        let lattice = board.lattice();
        Self {
            board,
            formation: Formation::Chain,
            members: if walkers > 1 { vec![member; walkers.into()] } else { Vec::new() },
            steps: 0,
            start,
            last: start,
            bounds: Bounds::at(start),
            sheared_hull: (!lattice.is_rectangular()).then(|| Hull::of(Bounds::at(start))),
            largest: board.number_of(start),
            largest_step: 0,
            records: None,
            shortest: u64::MAX,
            travel: 0,
            visited,
            found: find.iter().map(|&point| (point, (point == start).then_some(0))).collect(),
            numbers: Vec::new(),
        }
    }

    /// Returns this tally as it was before its first step.
    pub fn restarted(&self) -> Self {
        let fresh = Self::for_cells(self.board, self.start, self.walkers(), &[]);
        Self { formation: self.formation, records: self.records.map(|_| Records::default()), ..fresh }
    }

    pub fn walkers(&self) -> u16 {
        self.members.len().max(1) as u16
    }

    pub fn hull(&self) -> Hull {
        self.sheared_hull.unwrap_or_else(|| Hull::of(self.bounds))
    }

    pub fn largest_square(&self) -> Point {
        self.board.numbering.point(self.largest - self.board.first)
    }

    /// Returns whether the board is finite, and each of its squares has been reached exactly once.
    pub fn covers_the_board(&self) -> bool {
        let Some(all) = self.board.numbering.all_squares() else { return false };
        all.area() == self.steps + 1 && all.points().all(|square| self.visited.contains(square))
    }

    /// The mean length of a step, as `travel` counts it.
    pub fn stride(&self) -> f64 {
        self.travel as f64 / self.steps.max(1) as f64
    }

    /// `walkers` says whose each step is, if there are several.
    pub fn add(&mut self, squares: &[Point], walkers: &[u16]) {
        let Some(&last) = squares.last() else { return };
        self.visited.insert_all(squares);
        for (point, step) in &mut self.found {
            if step.is_none() && self.visited.contains(*point) {
                *step = squares.iter().position(|square| square == point).map(|index| self.steps + index as u64 + 1);
            }
        }
        if let Some(hull) = &mut self.sheared_hull {
            hull.add(squares);
        }
        let largest_before = self.largest;
        // The largest square is looked for only from the last batch that raised it.
        let mut last_rise = 0;
        let is_a_team = self.formation.is_a_team();
        if !is_a_team {
            measure(self, self.steps, &[self.last, squares[0]]);
            for start in (0..squares.len() - 1).step_by(BATCH) {
                let largest = self.largest;
                measure(self, self.steps + 1 + start as u64, &squares[start..squares.len().min(start + BATCH + 1)]);
                last_rise = if self.largest > largest { start } else { last_rise };
            }
        }
        for ((&square, &walker), step) in squares.iter().zip(walkers).zip(self.steps + 1..) {
            let member = &mut self.members[usize::from(walker) - 1];
            let from = std::mem::replace(&mut member.last, square);
            member.last_step = step;
            if step < self.formation.first_move() {
                member.start = square;
                self.bounds = self.bounds.including(square);
                self.largest = self.largest.max(self.board.number_of(square));
                continue;
            }
            member.steps += 1;
            if is_a_team {
                measure(self, step - 1, &[from, square]);
            }
        }
        if self.largest > largest_before {
            let largest = self.largest_square();
            let place = last_rise + squares[last_rise..].iter().take_while(|&&square| square != largest).count();
            self.largest_step = self.steps + 1 + place as u64;
        }
        self.steps += squares.len() as u64;
        self.last = last;
    }
}

/// Takes in the steps between the squares of `path`. The extremes come from loops without branches,
/// which are vectorised; only a new record is then looked for.
#[multiversion(targets("x86_64+avx2"))]
fn measure(tally: &mut Tally, steps_before: u64, path: &[Point]) {
    let lattice = tally.board.lattice();
    let mut shortest = i64::MAX;
    let mut longest = 0;
    let mut travel = 0;
    for (&from, &to) in path.iter().zip(&path[1..]) {
        // Signed, since AVX2 compares only those.
        let length = lattice.length_squared(to - from) as i64;
        shortest = shortest.min(length);
        longest = longest.max(length);
        travel += (to - from).reach() as u64;
    }
    tally.numbers.clear();
    tally.board.number_all(path, &mut tally.numbers);
    let numbers = &tally.numbers[..];
    let mut largest = tally.largest;
    let mut change = 0;
    for (&from, &to) in numbers.iter().zip(&numbers[1..]) {
        largest = largest.max(to);
        change = change.max((to - from).abs());
    }

    let renew = |record: &mut Option<Record>, size: u64, size_at: &dyn Fn(usize) -> u64| {
        if record.is_none_or(|record| size > record.size) {
            let place = (1..path.len()).find(|&place| size_at(place) == size);
            *record = place.map(|place| Record {
                step: steps_before + place as u64,
                from: path[place - 1],
                to: path[place],
                size,
            });
        }
    };
    if let Some(records) = &mut tally.records {
        renew(&mut records.longest, longest as u64, &|place| lattice.length_squared(path[place] - path[place - 1]));
        renew(&mut records.largest_change, change as u64, &|place| numbers[place].abs_diff(numbers[place - 1]));
    }
    tally.bounds = tally.bounds.including_all(path);
    tally.shortest = tally.shortest.min(shortest as u64);
    tally.largest = largest;
    tally.travel = tally.travel.saturating_add(travel);
}
