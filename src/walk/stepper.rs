//! Steppers: the sources of a walk's squares. None knows what becomes of them.

use crate::base::error::Result;
use crate::base::wording::counted;
use crate::board::Point;
use crate::engine::{RAY_LENGTH, Walker};
use crate::input::Squares;
use crate::recipe::Rule;
use crate::track::Stop;
use std::sync::Arc;

pub trait Stepper: Send {
    /// The square of step 0.
    fn start(&self) -> Point;

    /// Appends the squares of up to `steps` more steps, and fewer if they are slow to find or the walk
    /// stops. On an error, it has appended those before it.
    fn advance(&mut self, squares: &mut Vec<Point>, steps: usize) -> Result<Option<Stop>>;

    /// The trap that the walk is in, if it has no next step.
    fn trap(&mut self) -> Option<Stop>;

    /// Whether it has come to its natural end.
    fn is_spent(&self) -> bool {
        false
    }

    /// What the user should know of the steps so far.
    fn note(&self) -> Option<String> {
        None
    }
}

/// Follows a rule.
pub struct RuleStepper {
    start: Point,
    walker: Walker,
}

impl RuleStepper {
    pub fn new(rule: Arc<Rule>) -> Self {
        let start = rule.start[0];
        Self { start, walker: Walker::new(rule, start) }
    }
}

impl Stepper for RuleStepper {
    fn start(&self) -> Point {
        self.start
    }

    fn advance(&mut self, squares: &mut Vec<Point>, steps: usize) -> Result<Option<Stop>> {
        self.walker.advance(squares, steps)
    }

    fn trap(&mut self) -> Option<Stop> {
        self.walker.trap()
    }

    fn note(&self) -> Option<String> {
        let rays = self.walker.endless_rays();
        (rays > 0).then(|| {
            format!(
                "A ray that finds nothing within {RAY_LENGTH} squares has no candidate; that happened to {}.",
                counted(rays, "ray")
            )
        })
    }
}

/// Reads out a walk that was computed elsewhere. It must not be asked for more steps than that has.
pub struct DataStepper<'a> {
    start: Point,
    rest: Box<dyn Iterator<Item = Point> + Send + 'a>,
    /// It keeps up with the data only to look for a trap at the end. A search is never trapped, and has none.
    follower: Option<Walker>,
}

impl<'a> DataStepper<'a> {
    pub fn new(squares: &'a Squares, rule: Arc<Rule>) -> Self {
        let mut rest = squares.points();
        let start = rest.next().unwrap_or_default();
        Self { start, rest, follower: (!rule.moves.is_search()).then(|| Walker::new(rule, start)) }
    }
}

impl Stepper for DataStepper<'_> {
    fn start(&self) -> Point {
        self.start
    }

    fn advance(&mut self, squares: &mut Vec<Point>, steps: usize) -> Result<Option<Stop>> {
        for square in self.rest.by_ref().take(steps) {
            squares.push(square);
            if let Some(follower) = &mut self.follower {
                follower.follow(square);
            }
        }
        Ok(None)
    }

    fn trap(&mut self) -> Option<Stop> {
        self.follower.as_mut()?.trap()
    }
}
