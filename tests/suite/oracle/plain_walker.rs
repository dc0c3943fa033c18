//! A plain, slow walker that shares no code with the engine. Its boards are drawn out square by square.

use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

pub type Xy = (i64, i64);

pub const BOARDS: [&str; 11] = [
    "spiral",
    "diamond",
    "double-spiral",
    "quadruple-spiral",
    "open-rectangle",
    "shells",
    "antidiagonal",
    "zigzag",
    "half-zigzag",
    "hex",
    "triangle",
];
pub const FINITE_BOARDS: [&str; 3] = ["8x8", "5x7", "1x9"];

/// The endless boards and the finite ones.
pub fn all_boards() -> Vec<&'static str> {
    [&BOARDS[..], &FINITE_BOARDS].concat()
}

/// Every square with |x| and |y| up to this is drawn.
pub const DRAWN: i64 = 200;

pub struct Board {
    pub squares: Vec<Xy>,
    pub index: HashMap<Xy, usize>,
    /// The squares around the origin, nearest first, whether on the board or not.
    pub by_distance: Vec<Xy>,
    pub hex: bool,
    pub is_finite: bool,
}

pub fn board(name: &str) -> &'static Board {
    static ALL: LazyLock<Vec<Board>> = LazyLock::new(|| all_boards().into_iter().map(Board::new).collect());
    &ALL[all_boards().iter().position(|&known| known == name).unwrap()]
}

/// The squares after the origin along legs of a direction and a length.
fn trace(legs: impl Iterator<Item = (Xy, i64)>) -> Vec<Xy> {
    let steps = legs.flat_map(|(direction, length)| (0..length).map(move |_| direction));
    let advance = |at: &mut Xy, (dx, dy): Xy| {
        *at = (at.0 + dx, at.1 + dy);
        Some(*at)
    };
    steps.scan((0, 0), advance).collect()
}

impl Board {
    fn new(name: &str) -> Self {
        let compass = [(1, 0), (0, 1), (-1, 0), (0, -1)];
        let legs = |length: fn(i64) -> i64| {
            trace(
                (0..4 * DRAWN + 8)
                    .map(|leg| (compass[leg as usize % 4], length(leg)))
                    .take_while(|leg| leg.1 < 2 * DRAWN + 20),
            )
        };
        let by_formula = |keep: fn(i64, i64) -> bool, number: fn(i64, i64) -> i64| {
            let all = (-2 * DRAWN..=2 * DRAWN).flat_map(|x| (-2 * DRAWN..=0).map(move |y| (x, y)));
            let mut squares: Vec<Xy> =
                all.filter(|&(x, y)| keep(x, y) && x.abs() - y <= 2 * DRAWN && (x, y) != (0, 0)).collect();
            squares.sort_by_key(|&(x, y)| number(x, y));
            squares
        };
        let up_and_left = |k: i64, to: i64| (0..k).map(move |y| (k, y)).chain((to..=k).rev().map(move |x| (x, k)));
        let size =
            name.split_once('x').and_then(|(width, height)| width.parse::<i64>().ok().zip(height.parse::<i64>().ok()));
        let rest: Vec<Xy> = match name {
            "spiral" => legs(|leg| leg / 2 + 1),
            "double-spiral" => legs(|leg| leg / 2 * 2 + 1).into_iter().flat_map(|(x, y)| [(x, y), (-x, -y)]).collect(),
            "quadruple-spiral" => legs(|leg| (2 * leg).max(1))
                .into_iter()
                .flat_map(|(x, y)| [(x, y), (-y, x), (-x, -y), (y, -x)])
                .collect(),
            "diamond" => {
                let shell = |d: i64| {
                    trace([(1, 1), (-1, 1), (-1, -1), (1, -1)].into_iter().map(move |way| (way, d)))
                        .into_iter()
                        .map(move |(x, y)| (x, y - d))
                };
                (1..=2 * DRAWN).flat_map(shell).collect()
            }
            "open-rectangle" => {
                (1..=DRAWN).flat_map(|k| up_and_left(k, -k).chain((0..k).rev().map(move |y| (-k, y)))).collect()
            }
            "shells" => (1..=DRAWN).flat_map(|k| up_and_left(k, 0)).collect(),
            "antidiagonal" => by_formula(|x, _| x >= 0, |x, y| (x - y) * (x - y + 1) / 2 - y),
            "zigzag" => {
                by_formula(|x, _| x >= 0, |x, y| (x - y) * (x - y + 1) / 2 + if (x - y) % 2 == 1 { x } else { -y })
            }
            "half-zigzag" => by_formula(
                |_, _| true,
                |x, y| (x.abs() - y) * (x.abs() - y + 1) + if (x.abs() - y) % 2 == 1 { -x } else { x },
            ),
            "triangle" => (1..=DRAWN).flat_map(|row| (0..=row).map(move |x| (x, -row))).collect(),
            _ if let Some((width, height)) = size => {
                (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).skip(1).collect()
            }
            _ => trace((1..=2 * DRAWN).flat_map(|k| {
                [((1, 0), 1), ((1, -1), k - 1), ((0, -1), k), ((-1, 0), k), ((-1, 1), k), ((0, 1), k), ((1, 0), k)]
            })),
        };
        let squares: Vec<Xy> = [(0, 0)].into_iter().chain(rest).collect();
        let index = squares.iter().enumerate().map(|(index, &square)| (square, index)).collect();
        let mut board = Self {
            squares,
            index,
            by_distance: Vec::new(),
            hex: name == "hex" || name == "triangle",
            is_finite: size.is_some(),
        };
        let mut around: Vec<Xy> =
            (-70..=70).flat_map(|x| (-70..=70).map(move |y| (x, y))).filter(|&xy| board.norm(xy) <= 3600).collect();
        around.sort_by_key(|&xy| board.norm(xy));
        board.by_distance = around;
        board
    }

    pub fn norm(&self, (x, y): Xy) -> i64 {
        x * x + y * y + if self.hex { x * y } else { 0 }
    }

    pub fn leaps(&self, leapers: &[Xy]) -> Vec<Xy> {
        let images = |&(a, b): &Xy| match (self.hex, -a - b) {
            (true, c) => [(a, b), (b, a), (a, c), (c, a), (b, c), (c, b)]
                .into_iter()
                .flat_map(|(x, y)| [(x, y), (-x, -y)])
                .collect::<Vec<_>>(),
            _ => [(a, b), (b, a)].into_iter().flat_map(|(x, y)| [(x, y), (-x, y), (x, -y), (-x, -y)]).collect(),
        };
        let mut leaps: Vec<Xy> = leapers.iter().flat_map(images).collect();
        leaps.sort();
        leaps.dedup();
        leaps
    }
}

#[derive(Clone)]
pub enum Expr {
    Number(i64),
    Name(&'static str),
    /// A function, or an operator if it does not begin with a letter.
    Call(&'static str, Vec<Expr>),
}

impl fmt::Debug for Expr {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => write!(out, "({number})"),
            Self::Name(name) => write!(out, "{name}"),
            Self::Call(name, parts) => match &parts[..] {
                [a] => write!(out, "({name}({a:?}))"),
                [a, b] if !name.starts_with(char::is_alphabetic) => write!(out, "({a:?} {name} {b:?})"),
                _ => write!(
                    out,
                    "{name}({})",
                    parts.iter().map(|part| format!("{part:?}")).collect::<Vec<_>>().join(", ")
                ),
            },
        }
    }
}

/// Why there is no value or no step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Halt {
    Error,
    Trapped,
    /// Beyond what this walker can work out in good time.
    Unknown,
}

fn prime_factors(mut n: i128) -> Result<Vec<i128>, Halt> {
    let (mut factors, mut trial) = (Vec::new(), 2);
    while n > 1 {
        trial = if trial * trial > n { n } else { trial };
        if n % trial == 0 {
            factors.push(trial);
            n /= trial;
        } else if trial > 3000 {
            return Err(Halt::Unknown);
        } else {
            trial += 1;
        }
    }
    Ok(factors)
}

/// The value of a variable, or of a function that asks about the walk.
type Lookup<'a> = &'a dyn Fn(&str, &[Expr]) -> Result<i64, Halt>;

impl Expr {
    pub fn value(&self, name: Lookup) -> Result<i64, Halt> {
        let (function, parts) = match self {
            Self::Number(number) => return Ok(*number),
            Self::Name(variable) => return name(variable, &[]),
            Self::Call(function @ ("visited" | "number" | "seen" | "at"), parts) => return name(function, parts),
            Self::Call(function, parts) => (*function, parts),
        };
        let part = |index: usize| parts[index].value(name).map(i128::from);
        let a = part(0)?;
        let digits = || a.abs().to_string().bytes().map(|digit| i128::from(digit - b'0')).collect::<Vec<_>>();
        let powers = || {
            Ok(prime_factors(a.abs())?
                .chunk_by(|p, q| p == q)
                .map(|run| (run[0], run.len() as u32))
                .collect::<Vec<_>>())
        };
        let value: i128 = match function {
            "&&" => (a != 0 && part(1)? != 0).into(),
            "||" => (a != 0 || part(1)? != 0).into(),
            "if" => part(if a != 0 { 1 } else { 2 })?,
            "!" => (a == 0).into(),
            "-" if parts.len() == 1 => -a,
            "abs" => a.abs(),
            "isprime" => (a > 1 && prime_factors(a)?.len() == 1).into(),
            "issquare" => (a >= 0 && a.isqrt().pow(2) == a).into(),
            "numdiv" | "sigma" | "eulerphi" if a == 0 => 0,
            "numdiv" => powers()?.iter().map(|&(_, e)| i128::from(e) + 1).product(),
            "sigma" => powers()?.iter().map(|&(p, e)| (p.pow(e + 1) - 1) / (p - 1)).product(),
            "eulerphi" => powers()?.iter().fold(a.abs(), |phi, &(p, _)| phi / p * (p - 1)),
            "omega" => powers()?.len() as i128,
            "bigomega" => prime_factors(a.abs())?.len() as i128,
            "sumdigits" => digits().iter().sum(),
            "digitset" => digits().iter().fold(0, |set, digit| set | 1 << digit),
            "hammingweight" => a.abs().count_ones().into(),
            "champernowne" => {
                static DIGITS: LazyLock<String> = LazyLock::new(|| (0..100_000).map(|n| n.to_string()).collect());
                let index = usize::try_from(a).map_err(|_| Halt::Error)?;
                (DIGITS.as_bytes().get(index).ok_or(Halt::Unknown)? - b'0').into()
            }
            _ => binary(function, a, part(1)?).ok_or(Halt::Error)?,
        };
        value.try_into().map_err(|_| Halt::Error)
    }

    pub fn is_of_square(&self) -> bool {
        self.reads_only(&["n", "x", "y", "label"])
    }

    pub fn reads_only(&self, names: &[&str]) -> bool {
        match self {
            Self::Number(_) => true,
            Self::Name(name) => names.contains(name),
            Self::Call(name, parts) => {
                !["visited", "seen"].contains(name) && parts.iter().all(|part| part.reads_only(names))
            }
        }
    }

    pub fn conjuncts(&self) -> Vec<&Self> {
        match self {
            Self::Call("&&", parts) => parts.iter().flat_map(Self::conjuncts).collect(),
            _ => vec![self],
        }
    }
}

fn binary(operator: &str, a: i128, b: i128) -> Option<i128> {
    Some(match operator {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "\\" => a.checked_div_euclid(b)?,
        "%" => a.checked_rem_euclid(b)?,
        "^" if a.abs() <= 1 && b > 0 => a.pow(2 - (b % 2) as u32),
        "^" => a.checked_pow(b.try_into().ok()?)?,
        "==" => (a == b).into(),
        "!=" => (a != b).into(),
        "<" => (a < b).into(),
        "<=" => (a <= b).into(),
        ">" => (a > b).into(),
        ">=" => (a >= b).into(),
        "min" => a.min(b),
        "max" => a.max(b),
        "bitand" => a & b,
        "bitor" => a | b,
        "bitxor" => a ^ b,
        "gcd" if b == 0 => a.abs(),
        "gcd" => binary("gcd", b, a % b)?,
        _ => panic!("no operator {operator}"),
    })
}

#[derive(Clone, Debug)]
pub enum Moves {
    Leapers(Vec<Xy>),
    Rays(Vec<Xy>),
    Search(&'static str),
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub board: &'static str,
    pub first: i64,
    pub start: Vec<i64>,
    pub moves: Moves,
    pub filter: Expr,
    pub rank: Vec<Expr>,
    pub label: Expr,
    pub max_visits: Option<i64>,
    pub back: bool,
}

pub struct Walker<'a> {
    rule: &'a Rule,
    board: &'static Board,
    pub path: Vec<Xy>,
    route: Vec<Xy>,
    visits: HashMap<Xy, i64>,
    /// The used-up squares met in choosing the last step.
    pub blockers: Vec<i64>,
}

impl<'a> Walker<'a> {
    pub fn new(rule: &'a Rule) -> Self {
        let mut walker = Self {
            rule,
            board: board(rule.board),
            path: Vec::new(),
            route: Vec::new(),
            visits: HashMap::new(),
            blockers: Vec::new(),
        };
        rule.start.iter().for_each(|number| walker.visit(walker.board.squares[(number - rule.first) as usize]));
        walker
    }

    fn visit(&mut self, square: Xy) {
        self.path.push(square);
        self.route.push(square);
        *self.visits.entry(square).or_default() += 1;
    }

    pub fn number(&self, square: Xy) -> i64 {
        self.board.index[&square] as i64 + self.rule.first
    }

    fn visits(&self, square: Xy) -> i64 {
        self.visits.get(&square).copied().unwrap_or(0)
    }

    fn is_used_up(&self, square: Xy) -> bool {
        self.rule.max_visits.is_some_and(|most| self.visits(square) >= most)
    }

    fn is_on_board(&self, square: Xy) -> Result<bool, Halt> {
        if square.0.abs().max(square.1.abs()) > DRAWN {
            Err(Halt::Unknown)
        } else {
            Ok(self.board.index.contains_key(&square))
        }
    }

    fn value(&self, expr: &Expr, square: Xy) -> Result<i64, Halt> {
        let (here, before) = (self.path[self.path.len() - 1], self.path[self.path.len().saturating_sub(2)]);
        expr.value(&|name, _| {
            Ok(match name {
                "n" => self.number(square),
                "x" => square.0,
                "y" => square.1,
                "label" => self.value(&self.rule.label, square)?,
                "dx" => square.0 - here.0,
                "dy" => square.1 - here.1,
                // A used-up square is asked about only as a blocker: as if it had a visit to spare.
                "visits" => self.visits(square) - i64::from(self.is_used_up(square)),
                "neighbours" => {
                    let Moves::Leapers(leapers) = &self.rule.moves else { panic!("only leapers have neighbours") };
                    self.board
                        .leaps(leapers)
                        .iter()
                        .filter(|leap| self.visits((square.0 + leap.0, square.1 + leap.1)) > 0)
                        .count() as i64
                }
                "cur" => self.number(here),
                "cur_x" => here.0,
                "cur_y" => here.1,
                "cur_label" => self.value(&self.rule.label, here)?,
                "prev" => self.number(before),
                "prev_dx" => here.0 - before.0,
                "prev_dy" => here.1 - before.1,
                "step" => self.path.len() as i64,
                _ => panic!("no variable {name}"),
            })
        })
    }

    fn passes(&self, square: Xy) -> Result<bool, Halt> {
        let available = self.is_on_board(square)? && !self.is_used_up(square) && Some(&square) != self.path.last();
        Ok(available && self.value(&self.rule.filter, square)? != 0)
    }

    /// The squares that pass, of the first tier that has any.
    fn first_tier(&self, squares: impl Iterator<Item = (i64, Xy)>) -> Result<Vec<Xy>, Halt> {
        let (mut found, mut found_tier) = (Vec::new(), 0);
        for (tier, square) in squares {
            if !found.is_empty() && tier > found_tier {
                return Ok(found);
            }
            if self.passes(square)? {
                found.push(square);
                found_tier = tier;
            }
        }
        if self.board.is_finite { Ok(found) } else { Err(Halt::Unknown) }
    }

    fn candidates(&mut self) -> Result<Vec<Xy>, Halt> {
        let (board, (x, y)) = (self.board, self.path[self.path.len() - 1]);
        let (leapers, reach) = match &self.rule.moves {
            Moves::Leapers(leapers) => (leapers, 1),
            Moves::Rays(leapers) => (leapers, 1000),
            Moves::Search("nearest") => {
                return self
                    .first_tier(board.by_distance.iter().map(|&leap| (board.norm(leap), (x + leap.0, y + leap.1))));
            }
            Moves::Search("innermost") => {
                return self.first_tier(board.by_distance.iter().map(|&square| (board.norm(square), square)));
            }
            Moves::Search(piece) => {
                let on_line =
                    |&(_, (a, b)): &(i64, Xy)| match (*piece, a == x || b == y, (a - x).abs() == (b - y).abs()) {
                        ("lowest", ..) => true,
                        (piece, straight, diagonal) => straight && piece != "bishop" || diagonal && piece != "rook",
                    };
                return self.first_tier((0..15_000).zip(board.squares.iter().copied()).filter(on_line));
            }
        };
        let mut found = Vec::new();
        self.blockers.clear();
        for (dx, dy) in board.leaps(leapers) {
            for square in (1..=reach).map(|times| (x + times * dx, y + times * dy)) {
                if self.is_used_up(square) {
                    if reach > 1 || self.value(&self.rule.filter, square).is_ok_and(|value| value != 0) {
                        self.blockers.push(self.number(square));
                    }
                } else if self.passes(square)? {
                    found.push(square);
                } else if self.is_on_board(square)? {
                    continue;
                }
                break;
            }
        }
        self.blockers.sort();
        self.blockers.dedup();
        Ok(found)
    }

    pub fn step(&mut self) -> Result<(), Halt> {
        let mut ranked = Vec::new();
        for square in self.candidates()? {
            let keys: Vec<i64> = self.rule.rank.iter().map(|key| self.value(key, square)).collect::<Result<_, _>>()?;
            ranked.push((keys, self.number(square), square));
        }
        match ranked.into_iter().min() {
            Some((.., square)) => self.visit(square),
            None if self.rule.back && self.route.len() > 1 => {
                self.route.pop();
                self.path.push(self.route[self.route.len() - 1]);
            }
            None => return Err(Halt::Trapped),
        }
        Ok(())
    }

    /// `None` where it is not among the first squares.
    pub fn smallest_unvisited(&self) -> Option<i64> {
        let parts: Vec<&Expr> = self.rule.filter.conjuncts().into_iter().filter(|part| part.is_of_square()).collect();
        for &square in self.board.squares.iter().take(15_000).filter(|&&square| self.visits(square) == 0) {
            match parts.iter().map(|part| self.value(part, square)).find(|value| !value.is_ok_and(|value| value != 0)) {
                None => return Some(self.number(square)),
                Some(Err(Halt::Unknown)) => return None,
                Some(_) => {}
            }
        }
        None
    }
}
