//! Finds the squares of a user's mark.

use super::MarkStyle;
use crate::base::error::{Error, Result};
use crate::board::{Bounds, Point};
use crate::expr::{Cases, Columns, Expr, Fault, MoveOrigin, VarSet};
use crate::picture::layout::limits::MAX_MARKABLE_SQUARES;
use crate::picture::square_reader::SquareReader;
use crate::picture::style::Style;
use crate::recipe::OwnMark;
use crate::render::scene::explorer::{MarkAppearance, MarkPosition, NEVER};
use crate::render::scene::{CellBrush, CellContent, MarkerShape, SquareMask, View};
use std::sync::{Arc, Mutex, OnceLock};

/// The most squares or terms that a mark may have and still count as having few, so that each is drawn large enough to
/// find. It is also the most walkers whose ends get rings.
pub const FEW_MARKS: u64 = 12;

/// The most squares of a row on which a condition is evaluated in one batch. It is small enough for the columns of an
/// expression to stay in the nearest cache.
const SQUARES_AT_ONCE: i32 = 1024;

/// A square is in view if its centre is at most this share of a square outside the picture.
const IN_VIEW: f64 = 0.49;

/// The squares that have one of the user's marks: a short list, or a bitmap of many.
#[derive(Clone)]
pub enum Marked {
    Few(Vec<Point>),
    Many(Arc<SquareMask>),
}

impl Marked {
    pub fn contains(&self, square: Point) -> bool {
        match self {
            Self::Few(squares) => squares.contains(&square),
            Self::Many(squares) => squares.contains(square),
        }
    }
}

/// The search for the squares that have one of the user's marks. The part of the condition that depends on the square
/// alone is computed once, for all the frames of a film.
pub struct MarkSearch<'a> {
    reader: &'a SquareReader<'a>,
    pub mark: &'a OwnMark,
    square_condition: Option<Expr>,
    board_condition: Option<Expr>,
    /// The squares that the still picture shows.
    pub region: Bounds,
    /// The squares of `region` that pass the part of the condition that depends on the square alone. It is `None` if
    /// the condition lists its squares, so that no search is needed.
    candidates: Option<Arc<SquareMask>>,
    pub at_the_end: Marked,
    /// How densely the squares of `at_the_end` fill the parts of the board where they lie, from 0 to 1. It is computed
    /// on first use.
    density: OnceLock<f64>,
    /// An error from evaluating the condition, if there has been any. Of several, the one whose message sorts first is
    /// kept. In a film's frame, a square with an error is just left unmarked.
    failure: Mutex<Option<Error>>,
}

fn region_of(view: &View) -> Bounds {
    view.squares_near(view.area, IN_VIEW * view.scale)
}

impl<'a> MarkSearch<'a> {
    pub fn new(reader: &'a SquareReader<'a>, mark: &'a OwnMark, view: &View) -> Result<Self> {
        let parts = mark.condition.expr.conjuncts().into_iter().cloned().collect();
        // A part that can fail stays behind any earlier part, which may be its guard.
        let mut is_first = true;
        let (square_condition, board_condition) = Expr::bring_forward(parts, |part| {
            let is_wanted = part.uses().is_within(VarSet::SQUARE) && (is_first || !part.can_fail());
            is_first &= is_wanted;
            is_wanted
        });
        let mut search = Self {
            reader,
            mark,
            square_condition: Expr::all(square_condition),
            board_condition: Expr::all(board_condition),
            region: region_of(view),
            candidates: None,
            at_the_end: Marked::Few(Vec::new()),
            density: OnceLock::new(),
            failure: Mutex::default(),
        };
        search.candidates = mark.named.is_none().then(|| search.candidates_in(search.region));
        search.at_the_end = search.find(search.region, reader.last_step);
        if let Ok(failure) = search.failure.get_mut()
            && let Some(error) = failure.take()
        {
            return Err(error);
        }
        Ok(search)
    }

    /// Returns the brush that averages this mark's squares into the pixels of `view`, or `None` if they are drawn as
    /// markers. Only a mark with many squares is averaged, and only when squares share pixels.
    ///
    /// Over a path, only a `cell` mark is averaged. Any other shape takes a whole pixel, as each step of the path does.
    pub fn mean_brush(&self, mark_style: &MarkStyle, style: &Style, view: &View) -> Option<CellBrush> {
        let Marked::Many(squares) = &self.at_the_end else { return None };
        if !view.shrinks() || (style.settings.layers.path && mark_style.shape != MarkerShape::Cell) {
            return None;
        }
        let density = self.density.get_or_init(|| CellContent::Squares(squares.clone()).density(squares.bounds()));
        Some(CellBrush::mean(view, *density))
    }

    pub fn after(&self, steps: u64, view: &View) -> Marked {
        let region = region_of(view);
        if steps == self.reader.last_step && region == self.region {
            return self.at_the_end.clone();
        }
        self.find(region, steps)
    }

    /// Returns the squares that have the mark after `steps` steps, searching at least `region` unless that is too
    /// large. If the still picture's result is [`Marked::Many`], so is every frame's, however few squares it has.
    fn find(&self, region: Bounds, steps: u64) -> Marked {
        if let Some(named) = &self.mark.named {
            let shown = named.iter().copied().filter(|&square| region.contains(square));
            let squares = shown.filter(|&square| self.reader.board.numbering.is_numbered(square)).collect();
            return Marked::Few(self.passing(&self.mark.condition.expr, squares, steps));
        }
        let candidates = match &self.candidates {
            Some(known) if self.region.including(region.min).including(region.max) == self.region => known.clone(),
            _ => {
                // Only a camera that pulls back past the still can see this many squares.
                if region.area() > 2 * MAX_MARKABLE_SQUARES {
                    return Marked::Few(Vec::new());
                }
                self.candidates_in(region)
            }
        };
        let squares = self.board_condition.as_ref().map_or(candidates.clone(), |condition| {
            let in_row = |y| candidates.in_row(y, region);
            SquareMask::from_rows(region, |y| self.passing(condition, in_row(y), steps)).into()
        });
        match self.at_the_end {
            Marked::Few(_) if squares.count() <= FEW_MARKS => Marked::Few(squares.within(region).collect()),
            _ => Marked::Many(squares),
        }
    }

    fn candidates_in(&self, region: Bounds) -> Arc<SquareMask> {
        let in_part = |left: i32, y: i32| {
            let xs = left..(region.max.x + 1).min(left + SQUARES_AT_ONCE);
            let mut squares: Vec<Point> = xs.map(|x| Point::new(x, y)).collect();
            self.reader.on_board.retain_its_own(&mut squares);
            match &self.square_condition {
                Some(condition) => self.passing(condition, squares, self.reader.last_step),
                None => squares,
            }
        };
        let lefts = || (region.min.x..=region.max.x).step_by(SQUARES_AT_ONCE as usize);
        SquareMask::from_rows(region, |y| lefts().flat_map(move |left| in_part(left, y))).into()
    }

    fn passing(&self, condition: &Expr, mut squares: Vec<Point>, steps: u64) -> Vec<Point> {
        let reader = self.reader;
        let mut vars = reader.vars_after(steps);
        let has_time = vars.budget.spend(condition.cost() * squares.len() as u64);
        if has_time && Columns::suit(condition) {
            let mut numbers = Vec::new();
            reader.board.number_all(&squares, &mut numbers);
            let cases = Cases { numbers: &numbers, squares: &squares, origin: MoveOrigin::Step(&vars) };
            let mut values = Columns::default().values(condition, &cases).into_iter();
            squares.retain(|_| values.next() != Some(0));
            return squares;
        }
        squares.retain(|&square| {
            let value = if has_time { reader.value(condition, square, &mut vars) } else { Err(Fault::Interrupted) };
            let checked = reader.checked(value, self.mark.condition.key, square);
            checked.unwrap_or_else(|error| self.fail(error)).is_some_and(|value| value != 0)
        });
        squares
    }

    #[cold]
    fn fail(&self, error: Error) -> Option<i64> {
        // Rows are searched side by side, so the error that is kept must not depend on which is met first.
        let mut failure = self.failure.lock().ok()?;
        if failure.as_ref().is_none_or(|known| error.message().marked() < known.message().marked()) {
            *failure = Some(error);
        }
        None
    }

    /// Returns each span of steps during which a square has this mark, square by square. The condition is evaluated
    /// again only at the steps that may change its value.
    pub fn history(&self) -> impl Iterator<Item = MarkAppearance> {
        let named = self.mark.named.iter().flatten().copied();
        let candidates = self.candidates.iter().flat_map(|squares| squares.within(self.region));
        named.chain(candidates).flat_map(|square| self.history_of(square))
    }

    fn history_of(&self, square: Point) -> Vec<MarkAppearance> {
        let mut appearances: Vec<MarkAppearance> = Vec::new();
        let mut steps = 0;
        while steps <= self.reader.last_step {
            let mut vars = self.reader.vars_after(steps);
            let is_marked =
                self.reader.value(&self.mark.condition.expr, square, &mut vars).is_ok_and(|value| value != 0);
            let next = vars.board.map_or(u64::MAX, |board| board.next_change.get());
            let until = next.try_into().unwrap_or(NEVER);
            if is_marked {
                let since = steps as u32;
                match appearances.last_mut() {
                    Some(last) if last.until == since => last.until = until,
                    _ => appearances.push(MarkAppearance { since, until, place: MarkPosition::Square(square) }),
                }
            }
            steps = next;
        }
        appearances
    }
}
