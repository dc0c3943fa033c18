//! The plain walker for teams, turtles, placements and listings. It works everything out anew from the list of steps.

use crate::oracle::plain_walker::{Board, DRAWN, Expr, Halt, Xy, board};
use std::collections::BTreeSet;

#[derive(Clone, Debug)]
pub enum Piece {
    Leaper(Expr, Expr),
    Circle(Expr),
    To(Vec<Expr>),
    Nearest,
    Lowest,
    /// Attacks along the leaps of these.
    Rider(&'static str),
}

#[derive(Clone, Debug)]
pub enum WalkerKind {
    Choice,
    Turtle(Expr, Expr),
    Placement(&'static str),
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub board: &'static str,
    /// One, or one for each walker.
    pub starts: Vec<i64>,
    pub kind: WalkerKind,
    pub walkers: usize,
    pub pieces: Vec<Piece>,
    pub filter: Option<Expr>,
    pub rank: Option<Expr>,
    pub max_visits: Option<i64>,
    /// The first and the next value of `total`.
    pub state: [Expr; 2],
    pub terms: Vec<Expr>,
    pub select: Option<Expr>,
    pub records: Option<Expr>,
    pub until: Option<Expr>,
}

#[derive(Clone, Copy)]
pub struct Move {
    pub step: usize,
    pub walker: usize,
    pub to: Xy,
}

pub struct Game<'a> {
    rule: &'a Rule,
    board: &'static Board,
    pub moves: Vec<Move>,
    /// The state after each step, if it has a value.
    totals: Vec<Result<i64, Halt>>,
    headings: Vec<i64>,
    /// By walker.
    pub blockers: Vec<Option<Vec<i64>>>,
    pub terms: Vec<i64>,
    record: Option<i64>,
    pub has_ended: bool,
}

fn minus(a: Xy, b: Xy) -> Xy {
    (a.0 - b.0, a.1 - b.1)
}

fn cross(a: Xy, b: Xy) -> i64 {
    a.0 * b.1 - a.1 * b.0
}

/// Whether the segment from `from` to `to`, without `from`, has a point on the other.
fn meets(from: Xy, to: Xy, a: Xy, b: Xy) -> bool {
    let (way, other, gap) = (minus(to, from), minus(b, a), minus(a, from));
    let area = cross(way, other);
    if area != 0 {
        let (t, u) = (cross(gap, other) * area.signum(), cross(gap, way) * area.signum());
        return 0 < t && t <= area.abs() && (0..=area.abs()).contains(&u);
    }
    let lies_on = |p: Xy, a: Xy, b: Xy| {
        cross(minus(b, a), minus(p, a)) == 0 && (p.0 - a.0) * (p.0 - b.0) <= 0 && (p.1 - a.1) * (p.1 - b.1) <= 0
    };
    from != to && (lies_on(to, a, b) || [a, b].into_iter().any(|end| end != from && lies_on(end, from, to)))
}

impl<'a> Game<'a> {
    pub fn new(rule: &'a Rule) -> Result<Self, Halt> {
        let mut game = Self {
            rule,
            board: board(rule.board),
            moves: Vec::new(),
            totals: Vec::new(),
            headings: vec![0; rule.walkers + 1],
            blockers: vec![None; rule.walkers + 1],
            terms: Vec::new(),
            record: None,
            has_ended: false,
        };
        let walker = usize::from(rule.walkers == rule.starts.len() || game.is_placement());
        game.make(Move { step: 0, walker, to: game.board.squares[rule.starts[0] as usize - 1] })?;
        Ok(game)
    }

    fn is_placement(&self) -> bool {
        matches!(self.rule.kind, WalkerKind::Placement(_))
    }

    pub fn number(&self, square: Xy) -> Result<i64, Halt> {
        let is_drawn = square.0.abs().max(square.1.abs()) <= DRAWN;
        is_drawn.then(|| self.board.index.get(&square).map_or(-1, |&index| index as i64 + 1)).ok_or(Halt::Unknown)
    }

    /// The move before this one on its path.
    pub fn before(&self, at: Move) -> Move {
        if at.step < self.rule.starts.len() {
            return at;
        }
        let is_on_its_path = |earlier: &&Move| earlier.walker == at.walker || earlier.step == 0 || self.is_placement();
        *self.moves[..at.step].iter().rfind(is_on_its_path).unwrap_or(&at)
    }

    fn visits(&self, square: Xy, step: usize) -> i64 {
        self.moves[..step].iter().filter(|earlier| earlier.to == square).count() as i64
    }

    fn value(&self, expr: &Expr, at: Move, is_renewed: bool) -> Result<i64, Halt> {
        let from = self.before(at);
        let (here, before) = (from.to, self.before(from).to);
        expr.value(&|name, parts| {
            let part = |place: usize| self.value(&parts[place], at, is_renewed);
            let is_used_up =
                self.rule.max_visits == Some(self.visits(at.to, at.step)) && at.step >= self.rule.starts.len();
            Ok(match name {
                "n" => self.number(at.to)?,
                "x" => at.to.0,
                "y" => at.to.1,
                "dx" => at.to.0 - here.0,
                "dy" => at.to.1 - here.1,
                "visits" => self.visits(at.to, at.step) - i64::from(is_used_up),
                "cur" => self.number(here)?,
                "cur_x" => here.0,
                "cur_y" => here.1,
                "prev" => self.number(before)?,
                "prev_dx" => here.0 - before.0,
                "step" => at.step as i64,
                "walker" => at.walker as i64,
                "total" => self.totals[at.step + usize::from(is_renewed) - 1]?,
                "cur_visits" => self.visits(here, at.step).max(1),
                "direction" => self.angle(minus(at.to, here)).round() as i64 % 360,
                "unvisited" => self.smallest_unvisited(at)?,
                "visited" => self.visits((part(0)?, part(1)?), at.step),
                "number" => self.number((part(0)?, part(1)?))?,
                "exits" => {
                    let mut open = 0;
                    for leap in self.leaps(Move { walker: at.walker.max(1), ..at })? {
                        let square = (at.to.0 + leap.0, at.to.1 + leap.1);
                        let has_a_visit_left =
                            self.rule.max_visits.is_none_or(|most| self.visits(square, at.step) < most);
                        open += i64::from(self.number(square)? > 0 && has_a_visit_left);
                    }
                    open
                }
                "crosses" => {
                    let is_met = |&earlier: &Move| meets(here, at.to, self.before(earlier).to, earlier.to);
                    self.moves[..at.step].iter().skip(self.rule.starts.len()).any(is_met).into()
                }
                "seen" => {
                    let value = part(0)?;
                    let earlier = self.moves[..at.step].iter().skip(if self.is_of_square(&parts[0]) {
                        0
                    } else {
                        self.rule.starts.len()
                    });
                    let values: Vec<_> = earlier.map(|&earlier| self.value(&parts[0], earlier, is_renewed)).collect();
                    if values.contains(&Err(Halt::Unknown)) {
                        return Err(Halt::Unknown);
                    }
                    values.contains(&Ok(value)).into()
                }
                _ => panic!("no variable {name}"),
            })
        })
    }

    fn angle(&self, (x, y): Xy) -> f64 {
        let (x, y) =
            if self.board.hex { (x as f64 + y as f64 / 2.0, y as f64 * 0.75f64.sqrt()) } else { (x as f64, y as f64) };
        y.atan2(x).to_degrees().rem_euclid(360.0)
    }

    /// For a lone walker, `walker` is a constant.
    fn is_of_square(&self, expr: &Expr) -> bool {
        expr.is_of_square() || (self.rule.walkers == 1 && expr.reads_only(&["n", "x", "y", "label", "walker"]))
    }

    fn smallest_unvisited(&self, at: Move) -> Result<i64, Halt> {
        let conditions = self.rule.filter.iter().flat_map(Expr::conjuncts).filter(|part| self.is_of_square(part));
        for &to in self.board.squares.iter().take(500).filter(|&&to| to != at.to && self.visits(to, at.step) == 0) {
            let mut values = conditions.clone().map(|part| self.value(part, Move { to, ..at }, false));
            match values.find(|value| !value.is_ok_and(|value| value != 0)) {
                None => return self.number(to),
                Some(Err(Halt::Unknown)) => return Err(Halt::Unknown),
                Some(_) => {}
            }
        }
        if self.board.is_finite { Ok(-1) } else { Err(Halt::Unknown) }
    }

    fn make(&mut self, made: Move) -> Result<(), Halt> {
        let rule = self.rule;
        self.totals.push(self.value(&rule.state[made.step.min(1)], made, false));
        // Every rule here lists `total`, or none uses it.
        if format!("{:?}", rule.terms).contains("total") {
            self.totals[made.step]?;
        }
        let value = |expr: &Option<Expr>| expr.as_ref().map(|expr| self.value(expr, made, true)).transpose();
        let is_selected = value(&rule.select)? != Some(0);
        let contender = if is_selected { value(&rule.records)? } else { None };
        let is_listed = is_selected && (rule.records.is_none() || contender > self.record);
        let terms = rule.terms.iter().filter(|_| is_listed).map(|term| self.value(term, made, true));
        let terms: Vec<i64> = terms.collect::<Result<_, _>>()?;
        self.has_ended = value(&rule.until)?.is_some_and(|value| value != 0);
        self.record = self.record.max(contender);
        self.terms.extend(terms);
        self.moves.push(made);
        Ok(())
    }

    pub fn step(&mut self) -> Result<(), Halt> {
        let last = self.moves[self.moves.len() - 1];
        if let Some(&start) = self.rule.starts.get(last.step + 1) {
            return self.make(Move {
                step: last.step + 1,
                walker: last.walker + 1,
                to: self.board.squares[start as usize - 1],
            });
        }
        for turn in 0..self.rule.walkers {
            let walker = (last.walker + turn) % self.rule.walkers + 1;
            let unmoved = Move { step: self.moves.len(), walker, to: last.to };
            if self.blockers[walker].is_none() {
                match self.choose(Move { to: self.before(unmoved).to, ..unmoved })? {
                    Ok(to) => return self.make(Move { to, ..unmoved }),
                    Err(_) if self.is_placement() => break,
                    Err(blockers) => self.blockers[walker] = Some(blockers),
                }
            }
        }
        Err(Halt::Trapped)
    }

    fn leaps(&self, at: Move) -> Result<Vec<Xy>, Halt> {
        let value = |expr| {
            self.value(expr, at, false).and_then(|value| if value.abs() < 900 { Ok(value) } else { Err(Halt::Unknown) })
        };
        let mut leaps = match &self.rule.pieces[(at.walker - 1) % self.rule.pieces.len()] {
            Piece::Leaper(a, b) => self.board.leaps(&[(value(a)?, value(b)?)]),
            Piece::Circle(size) => {
                let size = Some(value(size)?).filter(|&size| size >= 0).ok_or(Halt::Error)?;
                self.board.by_distance.iter().copied().filter(|&leap| self.board.norm(leap) == size).collect()
            }
            Piece::To(numbers) => {
                let mut leaps = BTreeSet::new();
                for number in numbers {
                    let number = self.value(number, at, false)?;
                    match self.board.squares.get((number - 1) as usize) {
                        Some(&square) => _ = leaps.insert(minus(square, at.to)),
                        None if number < 1 || self.board.is_finite => {}
                        None => return Err(Halt::Unknown),
                    }
                }
                leaps.into_iter().collect()
            }
            Piece::Rider("rook") => self.board.leaps(&[(0, 1)]),
            Piece::Rider("bishop") => self.board.leaps(&[(1, 1)]),
            Piece::Rider(_) => self.board.leaps(&[(0, 1), (1, 1)]),
            Piece::Nearest | Piece::Lowest => Vec::new(),
        };
        leaps.retain(|&leap| leap != (0, 0));
        leaps.sort_by(|&a, &b| self.angle(a).total_cmp(&self.angle(b)));
        Ok(leaps)
    }

    fn is_used_up(&self, square: Xy) -> bool {
        self.rule.max_visits.is_some_and(|most| self.visits(square, self.moves.len()) >= most)
    }

    fn passes(&self, at: Move) -> Result<bool, Halt> {
        Ok(self.rule.filter.as_ref().map_or(Ok(1), |filter| self.value(filter, at, false))? != 0)
    }

    /// The square that a walker takes from `at`, or else its blockers.
    fn choose(&mut self, at: Move) -> Result<Result<Xy, Vec<i64>>, Halt> {
        let (rule, here) = (self.rule, at.to);
        let leaps = self.leaps(at)?;
        if let WalkerKind::Turtle(turn, forward) = &rule.kind {
            let (turn, forward) = (self.value(turn, at, false)?, self.value(forward, at, false)?.clamp(-999, 999));
            self.headings[at.walker] =
                (self.headings[at.walker] + turn % leaps.len() as i64).rem_euclid(leaps.len() as i64);
            let leap = leaps[self.headings[at.walker] as usize];
            let to = (here.0 + forward * leap.0, here.1 + forward * leap.1);
            return Ok(match self.number(to)? {
                -1 => Err(Vec::new()),
                number if self.is_used_up(to) => Err(vec![number]),
                _ => Ok(to),
            });
        }
        let by_leap = |leap: &Xy| (here.0 + leap.0, here.1 + leap.1);
        let piece = &rule.pieces[(at.walker - 1) % rule.pieces.len()];
        let is_search = self.is_placement() || matches!(piece, Piece::Nearest | Piece::Lowest);
        let tiers: Vec<(i64, Xy)> = match piece {
            Piece::Nearest => {
                self.board.by_distance[..400].iter().map(|leap| (self.board.norm(*leap), by_leap(leap))).collect()
            }
            _ if is_search => (0..).zip(self.board.squares.iter().take(600).copied()).collect(),
            _ => leaps.iter().map(|leap| (0, by_leap(leap))).collect(),
        };
        let mut passing = Vec::new();
        let mut blockers = Vec::new();
        let mut is_settled = !is_search || self.board.is_finite;
        for (tier, to) in tiers {
            let candidate = Move { to, ..at };
            if passing.first().is_some_and(|&(best, _)| best < tier) {
                is_settled = true;
                break;
            } else if self.number(to)? < 0 || to == here || self.is_attacked(candidate)? {
            } else if !self.is_used_up(to) {
                passing.extend(self.passes(candidate)?.then_some((tier, candidate)));
            } else if !is_search
                && self.passes(candidate).or_else(|halt| if halt == Halt::Error { Ok(false) } else { Err(halt) })?
            {
                blockers.push(self.number(to)?);
            }
        }
        let key = |&(_, at): &(i64, Move)| {
            Ok((rule.rank.as_ref().map_or(Ok(0), |rank| self.value(rank, at, false))?, self.number(at.to)?, at.to))
        };
        let best = passing.iter().map(key).collect::<Result<Vec<_>, _>>()?.into_iter().min();
        blockers.sort_unstable();
        is_settled.then(|| best.map(|(.., to)| to).ok_or(blockers)).ok_or(Halt::Unknown)
    }

    fn is_attacked(&self, at: Move) -> Result<bool, Halt> {
        let WalkerKind::Placement(avoid) = self.rule.kind else { return Ok(false) };
        for &placed in &self.moves {
            let is_avoided = match avoid {
                "rivals" => placed.walker != at.walker,
                "previous" => placed.walker % self.rule.walkers + 1 == at.walker,
                _ => true,
            };
            let rides = matches!(self.rule.pieces[(placed.walker - 1) % self.rule.pieces.len()], Piece::Rider(_));
            let gap = minus(at.to, placed.to);
            if is_avoided && self.leaps(placed)?.iter().any(|&leap| leap == gap || (rides && cross(leap, gap) == 0)) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
