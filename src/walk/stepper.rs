//! Steppers: the sources of a walk's squares. None knows what becomes of them.

use super::in_turn::InTurn;
use crate::base::error::Result;
use crate::base::wording::counted;
use crate::board::Point;
use crate::engine::{Mover, Placement, RAY_LENGTH, Turtles, Walker};
use crate::recipe::{Gait, Rule};
use crate::track::{Dropout, Stop};
use std::sync::Arc;

/// Some steps in a row.
#[derive(Default)]
pub struct Batch {
    pub squares: Vec<Point>,
    /// Whose each is, if there are several walkers.
    pub walkers: Vec<u16>,
}

pub trait Stepper: Send {
    /// The square of step 0.
    fn start(&self) -> Point;

    /// Appends up to `steps` more steps, and fewer if they are slow to find or the walk stops. On an error, it has
    /// appended those before it.
    fn advance(&mut self, batch: &mut Batch, steps: usize) -> Result<Option<Stop>>;

    /// The trap that the walk is in, if it has no next step.
    fn trap(&mut self) -> Option<Stop>;

    /// Whether it has come to its natural end.
    fn is_spent(&self) -> bool {
        false
    }

    /// The walkers of a team that have been found trapped.
    fn dropouts(&self) -> Vec<Dropout> {
        Vec::new()
    }

    /// What the user should know of the steps so far.
    fn note(&self) -> Option<String> {
        None
    }
}

/// The one that follows a rule.
pub fn stepper_for(rule: Arc<Rule>) -> Box<dyn Stepper> {
    let start = rule.start[0];
    let formation = rule.formation();
    match rule.gait.clone() {
        Gait::Choice if rule.walkers == 1 => Box::new(Solo { start, walker: Walker::new(rule, start) }),
        Gait::Choice => Box::new(InTurn::new(Walker::new(rule, start), formation, start)),
        Gait::Turtle { turn, forward } => Box::new(InTurn::new(Turtles::new(rule, turn, forward), formation, start)),
        Gait::Placement(avoid) => Box::new(InTurn::new(Placement::new(rule, avoid), formation, start)),
    }
}

/// One walker, which may make many steps at a time.
struct Solo {
    start: Point,
    walker: Walker,
}

impl Stepper for Solo {
    fn start(&self) -> Point {
        self.start
    }

    fn advance(&mut self, batch: &mut Batch, steps: usize) -> Result<Option<Stop>> {
        self.walker.advance(&mut batch.squares, steps)
    }

    fn trap(&mut self) -> Option<Stop> {
        self.walker.blockers().map(Stop::Trapped)
    }

    fn note(&self) -> Option<String> {
        note_on_rays(&self.walker)
    }
}

pub fn note_on_rays(mover: &impl Mover) -> Option<String> {
    let rays = mover.endless_rays();
    (rays > 0).then(|| {
        format!(
            "A ray that finds nothing within {RAY_LENGTH} squares has no candidate; that happened to {}.",
            counted(rays, "ray")
        )
    })
}
