//! The methods of [`Recipe`] that set keys from typed values, add closures, and check the keys.

use crate::base::error::Result;
use crate::board::Board;
use crate::expr::{Closure, Var, Vars};
use crate::job::system::{Machine, read_files};
use crate::recipe::Look;
use crate::recipe::Recipe;
use crate::subject::Setup;
use crate::track::facts::Square;
use std::fmt::Display;

/// A square that a walk might step to, as it is passed to a filter or rank closure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidate {
    /// The square that the walker might step to.
    pub square: Square,
    /// The square that the walker stands on.
    pub current: Square,
    /// The square that the walker stood on before. At the start, this is the current square.
    pub previous: Square,
    /// The number of the step being chosen, counted from 1.
    pub step: u64,
    /// How many times the candidate square has been visited.
    pub visits: u64,
}

impl Candidate {
    fn from_vars(vars: &Vars) -> Self {
        let square = |[number, x, y]: [Var; 3]| Square { number: vars[number], x: vars[x], y: vars[y] };
        let current = square(Var::CURRENT);
        Self {
            square: square(Var::CANDIDATE),
            current,
            previous: Square {
                number: vars[Var::Prev],
                x: current.x - vars[Var::PrevDx],
                y: current.y - vars[Var::PrevDy],
            },
            step: vars[Var::Step] as u64,
            visits: vars[Var::Visits] as u64,
        }
    }
}

impl Recipe {
    /// Checks the keys, and reads the files that they name, without computing the walk.
    ///
    /// ```
    /// let error = walkplot::Recipe::new().with("where", "n > isprim(cur)")?.check().unwrap_err();
    /// assert_eq!((error.key(), error.span()), (Some("where"), Some(4..10)));
    /// # Ok::<(), walkplot::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if a key has a bad value, if keys conflict, or if a file that they name cannot be read.
    pub fn check(&self) -> Result<()> {
        Setup::new(self.clone(), &read_files(self, &Machine::unattended())?).map(drop)
    }

    /// Sets the keys `board` and `first` to the numbering and the first number of `board`, as [`Recipe::with`] does.
    #[must_use]
    pub fn with_board(self, board: Board) -> Self {
        self.changing_rule("board", board.numbering.name()).changing_rule("first", board.first)
    }

    /// Sets the key `start` to the numbers of the squares that the walk begins with, as [`Recipe::with`] does.
    #[must_use]
    pub fn with_start(self, squares: impl IntoIterator<Item = i64>) -> Self {
        self.changing_rule("start", squares.into_iter().map(|square| square.to_string()).collect::<Vec<_>>().join(","))
    }

    /// Sets the key `steps`, which is the most steps that the walk makes.
    #[must_use]
    pub fn with_steps(mut self, steps: u64) -> Self {
        self.set("steps", steps);
        self
    }

    /// Copies every key that is set in `look` into the recipe, in place of the recipe's own value.
    #[must_use]
    pub fn with_look(self, look: &Look) -> Self {
        self.overridden_by(&look.0)
    }

    /// Adds a condition that a candidate square must pass, in addition to those of `where`.
    ///
    /// The engine calls `passes` in any order and any number of times, so the answer must depend on the candidate
    /// alone. A single walk calls it on the thread that started the walk. A recipe with a closure cannot be stored:
    /// writing it as a file is an error, and the recipe embedded in a picture records that a closure is missing.
    #[must_use]
    pub fn with_filter_fn(mut self, passes: impl Fn(&Candidate) -> bool + Send + Sync + 'static) -> Self {
        self.filter_closures.push(Closure::new(move |vars| passes(&Candidate::from_vars(vars)).into()));
        self.with_a_closure()
    }

    /// Adds a sort key for candidate squares, which breaks the ties that `rank` leaves. The candidate with the lowest
    /// key is chosen. The limits of [`Recipe::with_filter_fn`] apply.
    #[must_use]
    pub fn with_rank_fn(mut self, key: impl Fn(&Candidate) -> i64 + Send + Sync + 'static) -> Self {
        self.rank_closures.push(Closure::new(move |vars| key(&Candidate::from_vars(vars))));
        self.with_a_closure()
    }

    fn with_a_closure(mut self) -> Self {
        self.drop_inherited_credit();
        self.set("needs-closure", true);
        self
    }

    fn changing_rule(self, key: &'static str, value: impl Display) -> Self {
        self.with(key, value).expect("the key exists, and its value is not checked until later")
    }
}
