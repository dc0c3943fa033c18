//! A walker's position, and the variables that follow from it.

use crate::board::{Board, Point};
use crate::engine::plan::{Class, FIRST_CLASS, Plan, UNCLASSIFIED};
use crate::expr::{Compiled, Var, VarSet, Vars};

/// A walker's current and previous squares, with the class of the current one and the count of steps made.
#[derive(Clone, Copy)]
pub struct Position {
    pub here: Point,
    /// The number of `here`, if it is known.
    pub number: Option<i64>,
    pub before: Point,
    pub class: Class,
    pub steps: u64,
}

impl Position {
    #[inline]
    pub fn move_to(&mut self, point: Point, class: Class) {
        *self = Self { here: point, number: None, before: self.here, class, steps: self.steps + 1 };
    }

    /// Advances the position through each of `squares` in turn. The caller must update `class`.
    #[inline]
    pub fn pass_along(&mut self, squares: &[Point]) {
        for &square in &squares[squares.len().saturating_sub(2)..] {
            self.before = std::mem::replace(&mut self.here, square);
        }
        self.number = None;
        self.steps += squares.len() as u64;
    }
}

/// Sets the variables that are the same for every candidate of the next step. Returns the class that selects the row of
/// the verdict table, which is [`UNCLASSIFIED`] if the step must evaluate the rule as it was written.
#[inline(always)]
pub(super) fn load_step(
    plan: &Plan,
    constants: &[(Compiled, usize)],
    board: Board,
    position: Position,
    vars: &mut Vars,
) -> Class {
    let Position { here, number, before, class, steps } = position;
    vars.set_point([Var::CurX, Var::CurY], here);
    vars[Var::Step] = steps as i64 + 1;
    if !plan.uses.meets(VarSet::STEP) {
        return FIRST_CLASS;
    }
    vars[Var::Cur] = number.unwrap_or_else(|| board.number_of(here));
    if plan.uses.has(Var::Prev) {
        vars[Var::Prev] = board.number_of(before);
    }
    vars.set_point([Var::PrevDx, Var::PrevDy], here - before);
    let mut class = if !plan.reads_current_class {
        FIRST_CLASS
    } else if class == UNCLASSIFIED {
        plan.classify(&Vars::at(vars[Var::Cur], here))
    } else {
        class
    };
    if class != UNCLASSIFIED && plan.reads_current_class {
        plan.load_current_features(class, vars);
    }
    for (constant, temporary) in constants {
        match constant.eval(vars) {
            Ok(value) => vars.temporaries[*temporary] = value,
            Err(_) => class = UNCLASSIFIED,
        }
    }
    class
}
