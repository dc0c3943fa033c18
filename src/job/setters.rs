//! A recipe's typed setters, its closures, and its check.

use crate::base::error::Result;
use crate::board::Board;
use crate::expr::{Closure, Var, Vars};
use crate::job::system::{Machine, read_files};
use crate::recipe::Look;
use crate::recipe::Recipe;
use crate::subject::Setup;
use crate::track::facts::Square;
use std::fmt::Display;

/// A square that a walk might step to, as a closure sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidate {
    /// The square itself.
    pub square: Square,
    /// Where the walker stands.
    pub current: Square,
    /// Where it stood before; at the start, the current square.
    pub previous: Square,
    /// The step being chosen, from 1.
    pub step: u64,
    /// How often the square has been visited.
    pub visits: u64,
}

impl Candidate {
    fn of(vars: &Vars) -> Self {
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
    /// Finds any mistake in the keys, without walking. It reads the files that they name.
    ///
    /// ```
    /// let error = walkplot::Recipe::new().with("where", "n > isprim(cur)")?.check().unwrap_err();
    /// assert_eq!((error.key(), error.span()), (Some("where"), Some(4..10)));
    /// # Ok::<(), walkplot::Error>(())
    /// ```
    pub fn check(&self) -> Result<()> {
        Setup::new(self.clone(), &read_files(self, &Machine::unattended())?).map(drop)
    }

    /// Sets `board` and `first`.
    #[must_use]
    pub fn with_board(self, board: Board) -> Self {
        self.changing_rule("board", board.numbering.name()).changing_rule("first", board.first)
    }

    /// Sets the opening squares, by their numbers.
    #[must_use]
    pub fn with_start(self, squares: impl IntoIterator<Item = i64>) -> Self {
        self.changing_rule("start", squares.into_iter().map(|square| square.to_string()).collect::<Vec<_>>().join(","))
    }

    /// Sets the moves to make.
    #[must_use]
    pub fn with_steps(mut self, steps: u64) -> Self {
        self.set("steps", steps);
        self
    }

    /// Sets all that the look sets.
    #[must_use]
    pub fn with_look(self, look: &Look) -> Self {
        self.overridden_by(&look.0)
    }

    /// Adds a condition that a candidate must pass, after those of `where`.
    ///
    /// The engine asks in any order and as often as it likes, so the answer must depend on the
    /// candidate alone. A single walk asks on the thread that started it. A recipe with a closure cannot be stored: writing it as a file is an error, and
    /// the recipe inside a picture says that it lacks one.
    #[must_use]
    pub fn with_filter_fn(mut self, passes: impl Fn(&Candidate) -> bool + Send + Sync + 'static) -> Self {
        self.filter_closures.push(Closure::new(move |vars| passes(&Candidate::of(vars)).into()));
        self.with_a_closure()
    }

    /// Adds a key by which the lowest candidate wins, after those of `rank`. See [`Recipe::with_filter_fn`].
    #[must_use]
    pub fn with_rank_fn(mut self, key: impl Fn(&Candidate) -> i64 + Send + Sync + 'static) -> Self {
        self.rank_closures.push(Closure::new(move |vars| key(&Candidate::of(vars))));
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
