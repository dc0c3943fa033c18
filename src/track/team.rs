//! The state of several walkers on one board. Walkers are numbered from 1.

use super::Trap;
use crate::board::Point;

pub const MAX_WALKERS: u16 = 1000;

/// How the steps of a run join up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Formation {
    /// Each step starts where the step before it ended.
    Chain,
    /// This many walkers share a start, and each has a path of its own.
    Team(u16),
    /// This many walkers each have a start and a path of their own. The first step of each only puts it on its start,
    /// and has no line.
    TeamApart(u16),
}

/// One step of a run, with the walker that made it.
#[derive(Clone, Copy)]
pub struct Turn {
    pub step: u64,
    pub walker: u16,
    pub from: Point,
    pub to: Point,
}

/// What one of several walkers has done.
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub steps: u64,
    /// The number of the walker's latest step, counted over the steps of all the walkers, or 0 if it has made none.
    pub last_step: u64,
    pub start: Point,
    pub last: Point,
    /// The squares that trap the walker, or `None` if it has not been found to be trapped.
    pub trap: Option<Trap>,
}

/// A walker that was found to be trapped when the whole walk had made `steps` steps.
#[derive(Clone)]
pub struct Dropout {
    pub walker: u16,
    pub steps: u64,
    pub trap: Trap,
}

/// Where each walker stands, and so where its next step comes from.
pub struct Heads {
    formation: Formation,
    squares: Vec<Point>,
    /// The highest-numbered walker that has been put on the board so far, or `u16::MAX` if the walkers have no separate
    /// starts.
    last_to_start: u16,
}

impl Turn {
    /// Returns step 0, which is a move of zero length on the start square.
    pub fn at_the_start(formation: Formation, start: Point) -> Self {
        Self { step: 0, walker: formation.first_walker(), from: start, to: start }
    }
}

impl Formation {
    #[inline]
    pub fn is_a_team(self) -> bool {
        matches!(self, Self::Team(_) | Self::TeamApart(_))
    }

    /// Returns whether each walker has a start of its own.
    #[inline]
    pub fn starts_apart(self) -> bool {
        matches!(self, Self::TeamApart(_))
    }

    /// Returns the walker of step 0. It is 1, or 0 if a team shares its start, which then belongs to no walker.
    pub fn first_walker(self) -> u16 {
        if matches!(self, Self::Team(_)) { 0 } else { 1 }
    }

    /// Returns the number of the first step that is a move, and not the placing of a walker on its start square.
    #[inline]
    pub fn first_move(self) -> u64 {
        if let Self::TeamApart(walkers) = self { walkers.into() } else { 1 }
    }

    /// Returns the number of separate paths.
    pub fn paths(self) -> u16 {
        match self {
            Self::Chain => 1,
            Self::Team(walkers) | Self::TeamApart(walkers) => walkers,
        }
    }

    /// Returns the index of the path that a 1-based walker is on: the walker's own number in a team, and otherwise 0.
    #[inline]
    pub fn path_of(self, walker: u16) -> usize {
        if self.is_a_team() { walker.into() } else { 0 }
    }
}

impl Heads {
    pub fn new(formation: Formation, start: Point) -> Self {
        let last_to_start = if formation.first_move() > 1 { 1 } else { u16::MAX };
        Self { formation, squares: vec![start; formation.path_of(formation.paths()) + 1], last_to_start }
    }

    #[inline]
    pub fn path_of(&self, walker: u16) -> usize {
        self.formation.path_of(walker)
    }

    /// Returns the square on which `walker` stands.
    #[inline]
    pub fn position(&self, walker: u16) -> Point {
        self.squares[self.path_of(walker)]
    }

    /// Moves `walker` to `square`, and returns the square that it left. If this puts the walker on the board, returns
    /// `square`.
    #[inline]
    pub fn move_to(&mut self, walker: u16, square: Point) -> Point {
        let head = &mut self.squares[self.formation.path_of(walker)];
        if walker > self.last_to_start {
            self.last_to_start = walker;
            *head = square;
        }
        std::mem::replace(head, square)
    }
}
