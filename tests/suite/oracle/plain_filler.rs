//! The plain walker for fillings. It tries every value in turn, and looks at every earlier square for each.

use super::plain_walker::{Board, Expr, Halt, Xy, board};
use std::collections::HashMap;

/// No more values than this are tried on a square.
const MAX_TRIES: i64 = 400;

#[derive(Clone, Debug)]
pub enum Test {
    Plain(Expr),
    /// The value is among those that the piece attacks. It is written in one of several ways.
    Among(&'static str, usize),
    /// An expression holds for every value `a` that the piece attacks, or for any.
    All(&'static str, Expr),
    Any(&'static str, Expr, usize),
    /// `seen` of the vector of an expression of those.
    SeenAround(&'static str, Expr),
    /// A square in the same row holds the value already.
    HeldInTheRow,
    /// Fewer than `limit` squares hold the number that is `shift` above the value.
    HeldFewerTimes {
        shift: i64,
        limit: usize,
    },
    Not(Box<Self>),
    And(Box<[Self; 2]>),
    Or(Box<[Self; 2]>),
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub board: &'static str,
    pub opening: Vec<i64>,
    pub least: Expr,
    pub test: Option<Test>,
}

pub struct Filling<'a> {
    rule: &'a Rule,
    board: &'static Board,
    pub values: Vec<i64>,
    /// What each `seen` has seen at each step, by its text.
    sightings: std::cell::RefCell<HashMap<(String, usize), Vec<i64>>>,
}

impl Test {
    pub fn text(&self) -> String {
        match self {
            Self::Plain(expr) => format!("{expr:?}"),
            Self::Among(piece, spelling) => match spelling % 5 {
                0 => format!("contains(around({piece}), value)"),
                1 => format!("setsearch(Set(around({piece})), value)"),
                2 => format!("(#[a | a <- around({piece}), a == value] > 0)"),
                3 => format!("(vecprod([value != a | a <- around({piece})]) == 0)"),
                _ => format!("contains([a + 1 | a <- around({piece})], value + 1)"),
            },
            Self::All(piece, expr) => format!("vecprod([{expr:?} != 0 | a <- around({piece})])"),
            Self::Any(piece, expr, spelling) if spelling % 2 == 0 => format!("#[a | a <- around({piece}), {expr:?}]"),
            Self::Any(piece, expr, _) => format!("vecsum([!!{expr:?} | a <- around({piece})])"),
            Self::SeenAround(piece, expr) => format!("seen([{expr:?} | a <- around({piece})])"),
            Self::HeldInTheRow => "contains([y_of(k) | k <- holders], y)".into(),
            Self::HeldFewerTimes { shift: 0, limit } => format!("(#holders < {limit})"),
            Self::HeldFewerTimes { shift, limit } => format!("(#holders(value + {shift}) < {limit})"),
            Self::Not(test) => format!("!({})", test.text()),
            Self::And(pair) => format!("({} && {})", pair[0].text(), pair[1].text()),
            Self::Or(pair) => format!("({} || {})", pair[0].text(), pair[1].text()),
        }
    }
}

impl<'a> Filling<'a> {
    pub fn new(rule: &'a Rule) -> Self {
        Self { rule, board: board(rule.board), values: Vec::new(), sightings: Default::default() }
    }

    pub fn fill(&mut self) -> Result<(), Halt> {
        let step = self.values.len();
        if step == self.board.squares.len() {
            return Err(Halt::Trapped);
        }
        let value = self.rule.opening.get(step).map_or_else(|| self.choose(step), |&value| Ok(value))?;
        self.values.push(value);
        Ok(())
    }

    fn choose(&self, step: usize) -> Result<i64, Halt> {
        let least = self.value(&self.rule.least, step, 0, 0)?;
        for value in least..least.saturating_add(MAX_TRIES) {
            if self.rule.test.as_ref().map_or(Ok(true), |test| self.holds(test, step, value))? {
                return Ok(value);
            }
        }
        Err(Halt::Unknown)
    }

    fn around(&self, piece: &str, step: usize) -> Vec<i64> {
        let (leapers, rides): (&[Xy], bool) = match piece {
            "wazir" => (&[(0, 1)], false),
            "king" => (&[(0, 1), (1, 1)], false),
            "knight" => (&[(1, 2)], false),
            "rook" => (&[(0, 1)], true),
            _ => (&[(0, 1), (1, 1)], true),
        };
        let leaps = self.board.leaps(leapers);
        let (x, y) = self.board.squares[step];
        let is_attacked = |&(a, b): &Xy| {
            leaps.iter().any(|&(dx, dy)| (x + dx, y + dy) == (a, b) || (rides && dx * (b - y) == dy * (a - x)))
        };
        self.board.squares[..step]
            .iter()
            .zip(&self.values)
            .filter(|(square, _)| is_attacked(square))
            .map(|(_, &value)| value)
            .collect()
    }

    fn holds(&self, test: &Test, step: usize, value: i64) -> Result<bool, Halt> {
        let each = |piece, expr, step, value| -> Result<Vec<i64>, Halt> {
            self.around(piece, step).into_iter().map(|a| self.value(expr, step, value, a)).collect()
        };
        Ok(match test {
            Test::Plain(expr) => self.value(expr, step, value, 0)? != 0,
            Test::Among(piece, _) => self.around(piece, step).contains(&value),
            Test::All(piece, expr) => !each(piece, expr, step, value)?.contains(&0),
            Test::Any(piece, expr, _) => each(piece, expr, step, value)?.iter().any(|&entry| entry != 0),
            Test::SeenAround(piece, expr) => {
                self.has_seen(test.text(), step, value, &|step, value| each(piece, expr, step, value))?
            }
            Test::HeldInTheRow => (0..step).any(|earlier| {
                self.values[earlier] == value && self.board.squares[earlier].1 == self.board.squares[step].1
            }),
            Test::HeldFewerTimes { shift, limit } => {
                self.values[..step].iter().filter(|&&held| held == value + shift).count() < *limit
            }
            Test::Not(test) => !self.holds(test, step, value)?,
            Test::And(pair) => self.holds(&pair[0], step, value)? && self.holds(&pair[1], step, value)?,
            Test::Or(pair) => self.holds(&pair[0], step, value)? || self.holds(&pair[1], step, value)?,
        })
    }

    fn has_seen(
        &self,
        text: String,
        step: usize,
        value: i64,
        entries: &dyn Fn(usize, i64) -> Result<Vec<i64>, Halt>,
    ) -> Result<bool, Halt> {
        let now = entries(step, value)?;
        let mut has_seen = (0..now.len()).any(|place| now[..place].contains(&now[place]));
        let mut key = (text, 0);
        for earlier in 0..step {
            key.1 = earlier;
            if !self.sightings.borrow().contains_key(&key) {
                let seen = entries(earlier, self.values[earlier])
                    .or_else(|halt| if halt == Halt::Error { Ok(Vec::new()) } else { Err(halt) })?;
                self.sightings.borrow_mut().insert(key.clone(), seen);
            }
            has_seen |= self.sightings.borrow()[&key].iter().any(|entry| now.contains(entry));
        }
        Ok(has_seen)
    }

    fn value(&self, expr: &Expr, step: usize, value: i64, a: i64) -> Result<i64, Halt> {
        expr.value(&|name, parts| {
            let part = |place: usize| self.value(&parts[place], step, value, a);
            let filled = || Ok(self.board.index.get(&(part(0)?, part(1)?)).filter(|&&index| index < step));
            Ok(match name {
                "value" => value,
                "a" => a,
                "n" => step as i64 + 1,
                "x" => self.board.squares[step].0,
                "y" => self.board.squares[step].1,
                "step" => step as i64,
                "at" => filled()?.map_or(0, |&index| self.values[index]),
                "visited" => filled()?.is_some().into(),
                "seen" => self
                    .has_seen(format!("{:?}", parts[0]), step, value, &|step, value| {
                        Ok(vec![self.value(&parts[0], step, value, 0)?])
                    })?
                    .into(),
                _ => panic!("no variable {name}"),
            })
        })
    }
}
