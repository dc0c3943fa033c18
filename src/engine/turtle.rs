//! Turtles: walkers that turn and go forward by computed amounts, rather than choosing among candidates.

use super::failure::{KeyFault, PAST_THE_BOARD};
use super::history::HistoryKeeper;
use super::{Mover, Outcome, Rota, SAFE_REACH, WORK_PER_RUN};
use crate::base::budget::{Budget, StopSignal};
use crate::board::{LAST_SHELL, Point, VisitCounts};
use crate::expr::{Compiled, Expr, Function, Var, VarSet, Vars};
use crate::recipe::{Rule, TurtleRule};
use crate::track::{Stop, Trap, Turn};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

/// The engine for one or more turtles on a shared board.
pub struct Turtles {
    rule: Arc<TurtleRule>,
    /// The compiled `turn` expression. Like `forward`, it reads the visits of the current square from [`Var::Visits`].
    turn: Compiled,
    forward: Compiled,
    /// The variables that `turn` and `forward` read.
    uses: VarSet,
    cost: u64,
    /// For each walker, the leaps of its piece, sorted anticlockwise from east.
    compasses: Vec<Vec<Point>>,
    poses: Vec<Pose>,
    /// The number of visits to each square. This is `None` unless visits are limited or the rule reads those of the
    /// current square.
    visits: Option<VisitCounts>,
    /// The keeper of the walk's history, or `None` if `turn` and `forward` need no more of the past than the previous
    /// step and the current square's visits.
    history_keeper: Option<HistoryKeeper>,
    vars: Vars,
    steps: u64,
    has_begun: bool,
    /// An error in a `state` expression that occurred in the fast loop, and that the next step will report.
    pending_stop: Option<Stop>,
    /// The values of `turn` and `forward` that were last computed outside the fast loop, or `None` if there are none
    /// yet, as on the prescribed opening squares.
    pub steering: Option<Steering>,
}

/// The values of a turtle's `turn` and `forward` expressions for one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Steering {
    pub turn: i64,
    pub forward: i64,
}

#[derive(Clone, Copy)]
struct Pose {
    here: Point,
    before: Point,
    /// The direction that the turtle faces, as an index into its list in [`Turtles::compasses`].
    heading: usize,
}

impl Turtles {
    pub fn new(rule: Arc<TurtleRule>, signal: StopSignal) -> Self {
        let start = rule.start[0];
        let lattice = rule.core.board.lattice();
        let compass = |walker: u16| {
            let mut leaps = rule.pieces.for_walker(walker).fixed_leaps().unwrap_or_default().to_vec();
            leaps.sort_by(|&a, &b| lattice.anticlockwise(a, b));
            leaps
        };
        let mut vars = Vars::stopping_at(signal);
        let [turn, forward] = [&rule.turn, &rule.forward].map(with_own_visits);
        let uses = turn.uses().with(forward.uses());
        let keeper = |vars| HistoryKeeper::new(&Rule::Turtle(rule.clone()), start, &[&turn, &forward], &[], vars);
        Self {
            turn: Compiled::new(&turn),
            forward: Compiled::new(&forward),
            uses,
            pending_stop: None,
            cost: rule.turn.cost() + rule.forward.cost(),
            compasses: (1..=rule.core.walkers).map(compass).collect(),
            poses: vec![Pose { here: start, before: start, heading: 0 }; rule.core.walkers.into()],
            visits: (rule.max_visits.is_some() || uses.has(Var::Visits)).then(VisitCounts::default),
            history_keeper: uses.meets(VarSet::HISTORY).then(|| keeper(&mut vars)),
            vars,
            steps: 0,
            has_begun: false,
            steering: None,
            rule,
        }
    }

    /// Returns the position and heading that `walker` would have after its next step, or the reason that it has no such
    /// step. It updates `steering` but does not make the step. The first call also records the visit to the start
    /// square.
    #[inline(always)]
    fn next_pose(&mut self, walker: u16) -> ControlFlow<Stop, Pose> {
        if !std::mem::replace(&mut self.has_begun, true) {
            self.visit(Turn::at_the_start(self.rule.core.formation, self.rule.start[0]))?;
        }
        let pose @ Pose { here, .. } = self.poses[usize::from(walker) - 1];
        let step = self.steps + 1;
        if let Some(&opening) = self.rule.start.get(step as usize) {
            return Continue(Pose {
                here: opening,
                before: if self.rule.core.formation.starts_apart() { opening } else { here },
                ..pose
            });
        }
        match self.steer(walker, pose) {
            Ok(steering) => {
                self.steering = Some(steering);
                self.after(pose, &self.compasses[usize::from(walker) - 1], steering)
            }
            Err(failure) => {
                Break(failure.in_choosing(self.rule.core.board, Turn { step, walker, from: here, to: here }))
            }
        }
    }

    /// Evaluates `turn` and `forward` for the next step of `walker`, which stands at the given pose.
    #[inline(always)]
    fn steer(&mut self, walker: u16, Pose { here, before, .. }: Pose) -> Result<Steering, KeyFault> {
        const OF_THE_VISITS: VarSet = VarSet::from_vars(&[Var::Visits]);
        // With a single turtle, `visit` has already stored the count for its square.
        if self.poses.len() > 1
            && let Some(visits) = &self.visits
        {
            self.vars[Var::Visits] = visits.get(here).into();
        }
        if !self.uses.is_within(OF_THE_VISITS) {
            let number_for = |var, square| if self.uses.has(var) { self.rule.core.board.number_of(square) } else { 0 };
            self.vars.set_square(Var::CURRENT, number_for(Var::Cur, here), here);
            self.vars.set_point([Var::PrevDx, Var::PrevDy], here - before);
            self.vars[Var::Prev] = number_for(Var::Prev, before);
            self.vars[Var::Step] = self.steps as i64 + 1;
            self.vars[Var::Walker] = walker.into();
        }
        let turn = self.turn.eval(&self.vars).map_err(|fault| KeyFault { key: "turn", fault })?;
        let forward = self.forward.eval(&self.vars).map_err(|fault| KeyFault { key: "forward", fault })?;
        Ok(Steering { turn, forward })
    }

    #[inline(always)]
    fn after(
        &self,
        Pose { here, heading, .. }: Pose,
        compass: &[Point],
        Steering { turn, forward }: Steering,
    ) -> ControlFlow<Stop, Pose> {
        let heading = turned(heading, turn, compass.len());
        let leap = compass[heading];
        let along = |start: i32, distance: i32| i128::from(start) + i128::from(distance) * i128::from(forward);
        let [x, y] = [along(here.x, leap.x), along(here.y, leap.y)];
        if x.abs().max(y.abs()) > LAST_SHELL.into() {
            return Break(PAST_THE_BOARD);
        }
        let square = Point::new(x as i32, y as i32);
        let numbering = self.rule.core.board.numbering;
        if !numbering.is_numbered(square) {
            Break(if numbering.contains(square) { PAST_THE_BOARD } else { Stop::Trapped(Trap::default()) })
        } else if self.is_used_up(square) {
            Break(Stop::Trapped(Trap { blockers: vec![square], failing: Vec::new() }))
        } else {
            Continue(Pose { here: square, before: here, heading })
        }
    }

    #[inline(always)]
    fn is_used_up(&self, square: Point) -> bool {
        self.rule.max_visits.is_some_and(|most| self.visits.as_ref().is_some_and(|visits| visits.get(square) >= most))
    }

    #[inline(always)]
    fn visit(&mut self, turn: Turn) -> ControlFlow<Stop> {
        if let Some(visits) = &mut self.visits {
            self.vars[Var::Visits] = visits.add(turn.to).into();
        }
        match &mut self.history_keeper {
            Some(keeper) => {
                // The keeper overwrites `visits` with the count before this visit, if a `state` reads it, so restore
                // it.
                let visits = self.vars[Var::Visits];
                keeper.add(turn, &mut self.vars)?;
                self.vars[Var::Visits] = visits;
                Continue(())
            }
            None => Continue(()),
        }
    }
}

/// Returns `heading` advanced by `turn` positions, modulo the number of `directions`.
#[inline(always)]
fn turned(heading: usize, turn: i64, directions: usize) -> usize {
    // Most turns are of less than a full circle, and need no division.
    let circle = directions as i64;
    let turned = heading as i64 + if turn.unsigned_abs() < circle as u64 { turn } else { turn % circle };
    (turned + circle * (i64::from(turned < 0) - i64::from(turned >= circle))) as usize
}

/// Returns an optimised copy of `expr` that reads the current square's visits from [`Var::Visits`] instead of calling
/// `visited`, so that it may need no history.
fn with_own_visits(expr: &Expr) -> Expr {
    expr.optimized().replacing(&mut |part| match part.function()? {
        Function::Visited if part.children() == [Var::CurX, Var::CurY].map(Expr::Var) => Some(Expr::Var(Var::Visits)),
        // The history evaluates the operand of a `seen` as it was written.
        Function::Seen(_) => Some(part.clone()),
        _ => None,
    })
}

impl Mover for Turtles {
    #[inline(always)]
    fn step_by(&mut self, walker: u16, _: u64) -> Outcome {
        if let Some(stop) = &self.pending_stop {
            return Break(stop.clone());
        }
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
        if self.pending_stop.is_some() {
            return None;
        }
        self.next_pose(walker).break_value().filter(|stop| matches!(stop, Stop::Trapped(_)))
    }

    fn budget(&self) -> &Budget {
        &self.vars.budget
    }

    #[inline(never)]
    fn run(&mut self, mut rota: Rota, path: &mut Vec<Point>, length: usize) {
        /// The largest absolute value of `forward` that the fast loop handles. Up to this, a coordinate cannot
        /// overflow.
        const MAX_FORWARD: u64 = 100_000;
        if self.steps + 1 < self.rule.start.len() as u64 {
            return;
        }
        let numbering = self.rule.core.board.numbering;
        let last_work = self.vars.budget.spent() + WORK_PER_RUN;
        let is_a_team = rota.walkers.len() > 1;
        // The pose of the turtle whose turn it is stays out of `poses`, so that a lone one keeps it in registers.
        let mut walker = rota.take_turn();
        let mut pose = self.poses[usize::from(walker) - 1];
        while path.len() < length && self.vars.budget.spent() < last_work && self.vars.budget.spend(self.cost) {
            let Ok(Steering { turn, forward }) = self.steer(walker, pose) else { break };
            if forward.unsigned_abs() > MAX_FORWARD {
                break;
            }
            let compass = &self.compasses[usize::from(walker) - 1];
            let heading = turned(pose.heading, turn, compass.len());
            let square = pose.here + compass[heading] * forward as i32;
            if square.reach() >= SAFE_REACH || !numbering.contains(square) || self.is_used_up(square) {
                break;
            }
            pose = Pose { here: square, before: pose.here, heading };
            self.steps += 1;
            if let Break(stop) = self.visit(Turn { step: self.steps, walker, from: pose.before, to: square }) {
                self.pending_stop = Some(stop);
                break;
            }
            path.push(square);
            if is_a_team {
                self.poses[usize::from(walker) - 1] = pose;
                walker = rota.take_turn();
                pose = self.poses[usize::from(walker) - 1];
            }
        }
        self.poses[usize::from(walker) - 1] = pose;
    }
}
