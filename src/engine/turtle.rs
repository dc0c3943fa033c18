//! Turtles, which turn and go forward, and choose nothing.

use super::failure::{Failure, PAST_THE_BOARD};
use super::history::HistoryKeeper;
use super::{Mover, Outcome};
use crate::base::budget::{Budget, StopSignal};
use crate::board::{LAST_SHELL, Point, VisitCounts};
use crate::expr::{Expr, Var, VarSet, Vars};
use crate::recipe::{Rule, TurtleRule};
use crate::track::{Stop, Trap, Turn};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

/// One or more, on one board.
pub struct Turtles {
    rule: Arc<TurtleRule>,
    /// What `turn` and `forward` read.
    uses: VarSet,
    cost: u64,
    /// For each walker, the leaps of its piece anticlockwise from east.
    compasses: Vec<Vec<Point>>,
    poses: Vec<Pose>,
    /// Present if a square can be used up.
    visits: Option<VisitCounts>,
    history_keeper: HistoryKeeper,
    vars: Vars,
    steps: u64,
    has_begun: bool,
    /// That of the latest step, unless it was to an opening square.
    pub steering: Option<Steering>,
}

/// The values of `turn` and `forward`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Steering {
    pub turn: i64,
    pub forward: i64,
}

#[derive(Clone, Copy)]
struct Pose {
    here: Point,
    before: Point,
    /// A place in its compass.
    heading: usize,
}

impl Turtles {
    pub fn new(rule: Arc<TurtleRule>, signal: StopSignal) -> Self {
        let start = rule.start[0];
        let lattice = rule.core.board.lattice();
        let compass = |walker: u16| {
            let mut leaps = rule.pieces.of(walker).fixed_leaps().unwrap_or_default().to_vec();
            leaps.sort_by(|&a, &b| lattice.anticlockwise(a, b));
            leaps
        };
        let mut vars = Vars::stopping_at(signal);
        Self {
            uses: rule.turn.uses().with(rule.forward.uses()),
            cost: rule.turn.cost() + rule.forward.cost(),
            compasses: (1..=rule.core.walkers).map(compass).collect(),
            poses: vec![Pose { here: start, before: start, heading: 0 }; rule.core.walkers.into()],
            visits: rule.max_visits.map(|_| VisitCounts::default()),
            history_keeper: HistoryKeeper::for_choosing(&Rule::Turtle(rule.clone()), start, &mut vars),
            vars,
            steps: 0,
            has_begun: false,
            steering: None,
            rule,
        }
    }

    /// The pose that a walker would have after its next step.
    #[inline(always)]
    fn next_pose(&mut self, walker: u16) -> ControlFlow<Stop, Pose> {
        if !std::mem::replace(&mut self.has_begun, true) {
            self.visit(Turn::at_the_start(self.rule.core.formation, self.rule.start[0]))?;
        }
        let pose @ Pose { here, before, .. } = self.poses[usize::from(walker) - 1];
        let step = self.steps + 1;
        if let Some(&opening) = self.rule.start.get(step as usize) {
            return Continue(Pose {
                here: opening,
                before: if self.rule.core.formation.starts_apart() { opening } else { here },
                ..pose
            });
        }
        let number_for = |var, square| if self.uses.has(var) { self.rule.core.board.number_of(square) } else { 0 };
        self.vars.set_square(Var::CURRENT, number_for(Var::Cur, here), here);
        self.vars.set_point([Var::PrevDx, Var::PrevDy], here - before);
        self.vars[Var::Prev] = number_for(Var::Prev, before);
        self.vars[Var::Step] = step as i64;
        self.vars[Var::Walker] = walker.into();
        let value = |key, expr: &Expr| expr.eval(&self.vars).map_err(|fault| Failure { key, fault });
        match value("turn", &self.rule.turn)
            .and_then(|turn| Ok(Steering { turn, forward: value("forward", &self.rule.forward)? }))
        {
            Ok(steering) => {
                self.steering = Some(steering);
                self.after(pose, &self.compasses[usize::from(walker) - 1], steering)
            }
            Err(failure) => {
                Break(failure.in_choosing(self.rule.core.board, Turn { step, walker, from: here, to: here }))
            }
        }
    }

    #[inline(always)]
    fn after(
        &self,
        Pose { here, heading, .. }: Pose,
        compass: &[Point],
        Steering { turn, forward }: Steering,
    ) -> ControlFlow<Stop, Pose> {
        // Most turns are of less than a full circle, and need no division.
        let circle = compass.len() as i64;
        let turned = heading as i64 + if turn.unsigned_abs() < circle as u64 { turn } else { turn % circle };
        let heading = (turned + circle * (i64::from(turned < 0) - i64::from(turned >= circle))) as usize;
        let leap = compass[heading];
        let along = |start: i32, distance: i32| i128::from(start) + i128::from(distance) * i128::from(forward);
        let [x, y] = [along(here.x, leap.x), along(here.y, leap.y)];
        if x.abs().max(y.abs()) > LAST_SHELL.into() {
            return Break(PAST_THE_BOARD);
        }
        let square = Point::new(x as i32, y as i32);
        let numbering = self.rule.core.board.numbering;
        let is_used_up = |(visits, most): (&VisitCounts, u32)| visits.get(square) >= most;
        if !numbering.is_numbered(square) {
            Break(if numbering.contains(square) { PAST_THE_BOARD } else { Stop::Trapped(Trap::default()) })
        } else if self.visits.as_ref().zip(self.rule.max_visits).is_some_and(is_used_up) {
            Break(Stop::Trapped(Trap { blockers: vec![square], failing: Vec::new() }))
        } else {
            Continue(Pose { here: square, before: here, heading })
        }
    }

    #[inline(always)]
    fn visit(&mut self, turn: Turn) -> ControlFlow<Stop> {
        if let Some(visits) = &mut self.visits {
            visits.add(turn.to);
        }
        self.history_keeper.add(turn, &mut self.vars)
    }
}

impl Mover for Turtles {
    #[inline(always)]
    fn step_by(&mut self, walker: u16, _: u64) -> Outcome {
        if !self.vars.budget.spend(self.cost) {
            return Break(Stop::Interrupted);
        }
        let pose = self.next_pose(walker)?;
        self.poses[usize::from(walker) - 1] = pose;
        self.steps += 1;
        self.visit(Turn { step: self.steps, walker, from: pose.before, to: pose.here })?;
        Continue(pose.here)
    }

    fn dead_end_of(&mut self, walker: u16) -> Option<Stop> {
        self.next_pose(walker).break_value().filter(|stop| matches!(stop, Stop::Trapped(_)))
    }

    fn budget(&self) -> &Budget {
        &self.vars.budget
    }
}
