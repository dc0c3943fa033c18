//! The running totals and records of a run, which are updated as its steps arrive.

use super::{Formation, Member, Visited};
use crate::board::{Board, Bounds, Hull, Point};
use multiversion::multiversion;

/// The most steps that are measured at a time. It is small enough for their squares' numbers to stay in the L1 cache.
const BATCH: usize = 1024;

/// A step that holds a record, such as the longest step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record {
    pub step: u64,
    pub from: Point,
    pub to: Point,
    /// The quantity that sets the record: the step's squared length, or the absolute difference between its squares'
    /// numbers.
    pub size: u64,
}

#[derive(Clone, Copy, Default)]
pub struct Records {
    pub longest: Option<Record>,
    /// The step between the two squares whose numbers differ most.
    pub largest_change: Option<Record>,
}

/// The running totals of a run: its step count, bounds, records and visited squares.
pub struct Tally {
    pub board: Board,
    pub formation: Formation,
    /// The state of each walker. The list is empty if there is only one walker.
    pub members: Vec<Member>,
    pub steps: u64,
    pub start: Point,
    pub last: Point,
    pub bounds: Bounds,
    /// The hull of the visited squares. It is tracked only on a non-rectangular lattice, where `bounds` does not give
    /// it.
    sheared_hull: Option<Hull>,
    /// The greatest number on a visited square.
    pub largest: i64,
    /// The step that first reached the square numbered `largest`.
    pub largest_step: u64,
    /// The steps that hold records, such as the longest, or `None` for a placement, a filling or a board, which have no
    /// moves.
    pub records: Option<Records>,
    /// The least squared length of a move, or `u64::MAX` if there has been none.
    pub shortest: u64,
    /// The total length of the moves, with each counted as the larger of its |dx| and |dy|.
    pub travel: u64,
    pub visited: Visited,
    /// The squares that `find` asks about, each with the step that first reached it, if any has.
    pub found: Vec<(Point, Option<u64>)>,
    /// A scratch buffer of squares: those that the steps of one batch leave, or those that one walker reaches.
    origins: Vec<Point>,
    /// A scratch buffer for the numbers of the squares that the steps of one batch leave and reach.
    numbers: Vec<i64>,
}

impl Tally {
    /// Creates the tally of a walk that stands on `start`. It records when each square of `find` is first reached.
    pub fn for_paths(board: Board, start: Point, formation: Formation, find: &[Point]) -> Self {
        Self { formation, records: Some(Records::default()), ..Self::for_cells(board, start, formation.paths(), find) }
    }

    /// Creates the tally of squares that `walkers` walkers occupy in turn, with no moves between them, beginning with
    /// `start`. It records when each square of `find` is first reached.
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

    /// Returns this tally as it was before its first step, but with no squares to find.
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

    /// Returns the mean length of a step, with each step counted as the larger of its |dx| and |dy|.
    pub fn stride(&self) -> f64 {
        self.travel as f64 / self.steps.max(1) as f64
    }

    /// Returns a test that a square of this board passes only the first time that it is tested.
    pub fn first_visits(&self) -> impl FnMut(Point) -> bool + use<> {
        let mut visited = Visited::new(self.board.numbering);
        move |square| {
            let is_new = !visited.contains(square);
            if is_new {
                visited.insert_all(&[square]);
            }
            is_new
        }
    }

    /// Adds the steps that reach `squares`. `walkers` has the walker of each step, or is empty if there is only one.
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
        // The search for the largest square starts at the last batch that raised the maximum.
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
            let index = last_rise + squares[last_rise..].iter().take_while(|&&square| square != largest).count();
            self.largest_step = self.steps + 1 + index as u64;
        }
        self.steps += squares.len() as u64;
        self.last = last;
    }

    /// Marks the squares as visited. Those of a small team are inserted walker by walker, which is faster, as each
    /// walker's lie close together.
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

    /// Updates each walker's state with the steps from `first_step` on, for `walkers` that take turns in a fixed order.
    fn add_in_rotation(&mut self, first_step: u64, squares: &[Point], walkers: &[u16]) {
        let count = self.members.len();
        for (index, &walker) in walkers.iter().enumerate().rev().take(count) {
            let member = &mut self.members[usize::from(walker) - 1];
            member.steps += (index / count) as u64 + 1;
            member.last_step = first_step + index as u64;
            member.last = squares[index];
        }
    }

    /// Updates each walker's state with the steps from `first_step` on, and fills `origins` with the square that each
    /// step leaves.
    ///
    /// Returns how many of the steps only put a walker on its own start square.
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

/// Updates the bounds, largest number, records and step lengths of `tally` with the steps from `first_step` on, which
/// go from `origins` to `reached`.
///
/// The extremes come from loops without branches, which are vectorised. A step is searched for only if it sets a
/// record.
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
        // The length is signed, since AVX2 compares only signed integers.
        let length = lattice.length_squared(to - from) as i64;
        shortest = shortest.min(length);
        longest = longest.max(length);
        travel += (to - from).reach() as u64;
    }
    let change = numbers_left.iter().zip(numbers).fold(0, |change, (from, to)| change.max((to - from).abs()));

    let renew = |record: &mut Option<Record>, size: u64, size_at: &dyn Fn(usize) -> u64| {
        if record.is_none_or(|record| size > record.size) {
            let index = (0..reached.len()).find(|&index| size_at(index) == size);
            *record = index.map(|index| Record {
                step: first_step + index as u64,
                from: origins[index],
                to: reached[index],
                size,
            });
        }
    };
    renew(&mut records.longest, longest as u64, &|index| lattice.length_squared(reached[index] - origins[index]));
    renew(&mut records.largest_change, change as u64, &|index| numbers[index].abs_diff(numbers_left[index]));
    tally.shortest = tally.shortest.min(shortest as u64);
    tally.travel = tally.travel.saturating_add(travel);
}
