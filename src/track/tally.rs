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
    /// Buffers for one batch: the squares that its steps leave, and the numbers of squares.
    origins: Vec<Point>,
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
            sheared_hull: (!lattice.is_rectangular()).then(|| Hull::from_bounds(Bounds::at(start))),
            largest: board.number_of(start),
            largest_step: 0,
            records: None,
            shortest: u64::MAX,
            travel: 0,
            visited,
            found: find.iter().map(|&point| (point, (point == start).then_some(0))).collect(),
            origins: Vec::new(),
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
        self.sheared_hull.unwrap_or_else(|| Hull::from_bounds(self.bounds))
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
        self.visit(squares);
        for (point, step) in &mut self.found {
            if step.is_none() && self.visited.contains(*point) {
                *step = squares.iter().position(|square| square == point).map(|index| self.steps + index as u64 + 1);
            }
        }
        if let Some(hull) = &mut self.sheared_hull {
            hull.add(squares);
        }
        let largest_before = self.largest;
        let mut origins = std::mem::take(&mut self.origins);
        // The largest square is looked for only from the last batch that raised it.
        let mut last_rise = 0;
        for (start, reached) in (0..).step_by(BATCH).zip(squares.chunks(BATCH)) {
            let largest = self.largest;
            let first_step = self.steps + 1 + start as u64;
            let walkers = walkers.get(start..start + reached.len()).unwrap_or_default();
            let mut starts = 0;
            if self.formation.is_a_team() {
                starts = self.add_to_the_team(first_step, reached, walkers, &mut origins);
            } else {
                self.add_in_rotation(first_step, reached, walkers);
                origins.clear();
                origins.push(if start == 0 { self.last } else { squares[start - 1] });
                origins.extend_from_slice(&reached[..reached.len() - 1]);
            }
            if starts < reached.len() {
                measure(self, first_step + starts as u64, &origins[starts..], &reached[starts..]);
            }
            last_rise = if self.largest > largest { start } else { last_rise };
        }
        self.origins = origins;
        if self.largest > largest_before {
            let largest = self.largest_square();
            let place = last_rise + squares[last_rise..].iter().take_while(|&&square| square != largest).count();
            self.largest_step = self.steps + 1 + place as u64;
        }
        self.steps += squares.len() as u64;
        self.last = last;
    }

    /// Marks the squares as visited. Those of one walker lie close together, and are quicker to take together.
    fn visit(&mut self, squares: &[Point]) {
        const MAX_LANES: usize = 64;
        let lanes = self.members.len();
        if !(2..=MAX_LANES).contains(&lanes) {
            return self.visited.insert_all(squares);
        }
        for lane in 0..lanes.min(squares.len()) {
            self.origins.clear();
            self.origins.extend(squares[lane..].iter().step_by(lanes));
            self.visited.insert_all(&self.origins);
        }
    }

    /// Gives the steps from `first_step` on to their `walkers`, who take turns in a fixed order.
    fn add_in_rotation(&mut self, first_step: u64, squares: &[Point], walkers: &[u16]) {
        let count = self.members.len();
        for (index, &walker) in walkers.iter().enumerate().rev().take(count) {
            let member = &mut self.members[usize::from(walker) - 1];
            member.steps += (index / count) as u64 + 1;
            member.last_step = first_step + index as u64;
            member.last = squares[index];
        }
    }

    /// Gives the steps from `first_step` on to their `walkers`, and lists in `origins` where each of those stood before.
    ///
    /// Returns how many of the steps are the starts of walkers that start apart.
    fn add_to_the_team(
        &mut self,
        first_step: u64,
        squares: &[Point],
        walkers: &[u16],
        origins: &mut Vec<Point>,
    ) -> usize {
        origins.clear();
        origins.extend(squares.iter().zip(walkers).zip(first_step..).map(|((&square, &walker), step)| {
            let member = &mut self.members[usize::from(walker) - 1];
            member.last_step = step;
            member.steps += 1;
            std::mem::replace(&mut member.last, square)
        }));
        let starts = self.formation.first_move().saturating_sub(first_step).min(walkers.len() as u64) as usize;
        for (&square, &walker) in squares.iter().zip(walkers).take(starts) {
            let member = &mut self.members[usize::from(walker) - 1];
            member.start = square;
            member.steps -= 1;
            self.bounds = self.bounds.including(square);
            self.largest = self.largest.max(self.board.number_of(square));
        }
        starts
    }
}

/// Takes in the steps from `first_step` on, which go from the `origins` to the squares that are `reached`.
///
/// The extremes come from loops without branches, which are vectorised. Only a new record is then looked for.
#[multiversion(targets("x86_64+avx2"))]
fn measure(tally: &mut Tally, first_step: u64, origins: &[Point], reached: &[Point]) {
    tally.bounds = tally.bounds.including_all(reached);
    // In a chain, the numbers of the origins are those of the squares before.
    let origins_numbered = if tally.formation.is_a_team() { origins.len() } else { 1 };
    tally.numbers.clear();
    tally.board.number_all(&origins[..origins_numbered], &mut tally.numbers);
    tally.board.number_all(reached, &mut tally.numbers);
    let [numbers_left, numbers] = [&tally.numbers[..reached.len()], &tally.numbers[origins_numbered..]];
    tally.largest = numbers.iter().fold(tally.largest, |largest, &number| largest.max(number));
    let Some(records) = &mut tally.records else { return };

    let lattice = tally.board.lattice();
    let mut shortest = i64::MAX;
    let mut longest = 0;
    let mut travel = 0;
    for (&from, &to) in origins.iter().zip(reached) {
        // Signed, since AVX2 compares only those.
        let length = lattice.length_squared(to - from) as i64;
        shortest = shortest.min(length);
        longest = longest.max(length);
        travel += (to - from).reach() as u64;
    }
    let change = numbers_left.iter().zip(numbers).fold(0, |change, (from, to)| change.max((to - from).abs()));

    let renew = |record: &mut Option<Record>, size: u64, size_at: &dyn Fn(usize) -> u64| {
        if record.is_none_or(|record| size > record.size) {
            let place = (0..reached.len()).find(|&place| size_at(place) == size);
            *record = place.map(|place| Record {
                step: first_step + place as u64,
                from: origins[place],
                to: reached[place],
                size,
            });
        }
    };
    renew(&mut records.longest, longest as u64, &|place| lattice.length_squared(reached[place] - origins[place]));
    renew(&mut records.largest_change, change as u64, &|place| numbers[place].abs_diff(numbers_left[place]));
    tally.shortest = tally.shortest.min(shortest as u64);
    tally.travel = tally.travel.saturating_add(travel);
}
