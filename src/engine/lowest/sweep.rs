//! The inner loop of a placement whose `where`, if it has one, depends on the square alone.
//!
//! A square that a walker has once passed over is then lost to it for good. So each walker has a cursor that only moves
//! forward, a straight line of squares at a time.
//!
//! A walker that does not avoid its own pieces, and has no other walker near its line, takes every square of the line that
//! was open when it came. Its cursor then *defers*: the attacks of all those pieces are added together, later.

use crate::base::budget::UNLIMITED;
use crate::board::{Board, Bounds, Point};
use crate::engine::attacks::{Attacks, SquareRun};
use crate::engine::{Rota, WORK_PER_RUN};
use crate::expr::{Compiled, Var, Vars};

/// The approximate number of squares that can be skipped in one unit of work, the time of one evaluation.
const SQUARES_PER_WORK: u64 = 16;

/// The most walkers for which attacks may be recorded late, in bulk. Each new line must be compared with every other
/// walker's line, which is too slow with more.
const MAX_DEFERRING_WALKERS: usize = 16;

/// One walker's progress through the board, within the straight run of squares `line`.
struct Cursor {
    line: SquareRun,
    /// The number of the line's first square.
    first_number: i64,
    /// A mask of the squares of `line` that the walker has not passed yet, without those that were known to be occupied
    /// or attacked when it reached the line.
    open: u64,
    /// The initial value of `open` if the cursor defers recording attacks, and otherwise 0. Squares that are set here
    /// but not in `open` hold pieces whose attacks are still to be recorded.
    deferred: u64,
}

/// The fast loop of a placement, with the state that it borrows.
pub struct PlacementLoop<'a> {
    pub board: Board,
    pub attacks: &'a mut Attacks,
    /// The rule's `where`, if it has one, and the units of work for one evaluation of it.
    pub gate: Option<(&'a Compiled, u64)>,
    pub vars: &'a mut Vars,
    /// The furthest, in square numbers, that one step may search when there is a `gate`. A longer step is left to the
    /// full search.
    pub most_gated_squares: i64,
    /// The number at which to stop: the loop ends once no walker has an open square below it.
    pub end: i64,
}

impl PlacementLoop<'_> {
    /// Places pieces and appends their squares to `path`, until it has `length` squares, a step needs the full search,
    /// [`WORK_PER_RUN`] is spent, or no walker has an open square below `end`.
    ///
    /// `first_open` has, for each walker, a number below which it can take no square, and is updated.
    pub fn run(&mut self, first_open: &mut [i64], mut rota: Rota, path: &mut Vec<Point>, length: usize) {
        let mut cursors: Vec<Cursor> = first_open.iter().copied().map(Cursor::before).collect();
        self.vars.budget.allow(WORK_PER_RUN);
        for _ in path.len()..length {
            let walker = usize::from(rota.take_turn()) - 1;
            let is_ready = cursors[walker].open & cursors[walker].deferred != 0;
            if !(is_ready || self.advance(walker, &mut cursors)) {
                break;
            }
            if cursors[walker].number() >= self.end && !self.has_any_before_the_end(&mut cursors) {
                break;
            }
            let cursor = &mut cursors[walker];
            let square = cursor.square();
            cursor.pass();
            if cursor.deferred == 0 {
                self.attacks.place(walker, square);
            }
            path.push(square);
        }
        self.vars.budget.allow(UNLIMITED);
        for (walker, cursor) in cursors.iter_mut().enumerate() {
            self.stop_deferring(walker, cursor);
            first_open[walker] = cursor.number();
        }
    }

    /// Moves the cursor of `walker` to the first square that it may take. Returns false if that square must be found by
    /// the full search instead.
    #[inline(never)]
    fn advance(&mut self, walker: usize, cursors: &mut [Cursor]) -> bool {
        let first_number = cursors[walker].number();
        let last_number = if self.gate.is_some() { first_number + self.most_gated_squares } else { i64::MAX };
        while cursors[walker].number() <= last_number {
            let cursor = &mut cursors[walker];
            if cursor.open == 0 {
                if self.start_a_line(walker, cursors) {
                    continue;
                }
                break;
            }
            if cursor.deferred != 0 {
                return true;
            }
            if !self.attacks.bar(walker, cursor.square()) {
                let Some((gate, cost)) = self.gate else { return true };
                self.vars.set_square(Var::CANDIDATE, cursor.number(), cursor.square());
                let value = gate.eval(self.vars);
                if !self.vars.budget.spend(cost) {
                    break;
                }
                match value {
                    Ok(0) => {}
                    Ok(_) => return true,
                    Err(_) => break,
                }
            }
            cursor.pass();
        }
        // The full search counts the squares that fail a gate against its limit, from the start of the step.
        if self.gate.is_some() {
            cursors[walker] = Cursor::before(first_number);
        }
        false
    }

    /// Moves the cursor of `walker` to its next straight run of squares, and decides whether the attacks from that run
    /// may be recorded late. First records any attacks that this walker or those near the run have deferred. Returns
    /// false at the end of the board, or if the budget has run out.
    fn start_a_line(&mut self, walker: usize, cursors: &mut [Cursor]) -> bool {
        self.stop_deferring(walker, &mut cursors[walker]);
        let first_number = cursors[walker].number();
        if first_number >= self.board.last_number() {
            return false;
        }
        let (first, way, length) = self.board.numbering.straight_run(first_number - self.board.first);
        let line = SquareRun { first, way, length };
        let mut is_alone = self.gate.is_none() && cursors.len() <= MAX_DEFERRING_WALKERS;
        if is_alone {
            let surroundings = line.bounds().widened(self.attacks.reach);
            let is_near = |bounds: Bounds| bounds.intersection(surroundings).is_some();
            for (other, cursor) in cursors.iter_mut().enumerate() {
                if other != walker && cursor.line.length > 0 && is_near(cursor.line.bounds()) {
                    self.stop_deferring(other, cursor);
                    is_alone = false;
                }
            }
        }
        let open = self.attacks.open_along(walker, line);
        let deferred = if is_alone && self.attacks.can_defer(walker) { open } else { 0 };
        cursors[walker] = Cursor { line, first_number, open, deferred };
        self.vars.budget.spend(1 + u64::from(length) / SQUARES_PER_WORK)
    }

    fn stop_deferring(&mut self, walker: usize, cursor: &mut Cursor) {
        let placed = std::mem::take(&mut cursor.deferred) & !cursor.open;
        if placed != 0 {
            self.attacks.place_along(walker, cursor.line, placed);
        }
    }

    #[inline(never)]
    fn has_any_before_the_end(&mut self, cursors: &mut [Cursor]) -> bool {
        (0..cursors.len()).any(|walker| {
            cursors[walker].number() < self.end && self.advance(walker, cursors) && cursors[walker].number() < self.end
        })
    }
}

impl Cursor {
    /// Returns an empty cursor whose next run of squares will begin at `number`.
    fn before(number: i64) -> Self {
        Self { line: SquareRun::default(), first_number: number, open: 0, deferred: 0 }
    }

    /// Returns the number of the next square that the walker may take on its line, or the first number after the line
    /// if none is left.
    #[inline(always)]
    fn number(&self) -> i64 {
        self.first_number + i64::from(self.open.trailing_zeros().min(self.line.length))
    }

    #[inline(always)]
    fn square(&self) -> Point {
        self.line.square(self.open.trailing_zeros())
    }

    #[inline(always)]
    fn pass(&mut self) {
        self.open &= self.open - 1;
    }
}
