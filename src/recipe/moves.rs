//! The `moves` key: which squares are candidates.

use crate::base::error::{Error, Result, refuse};
use crate::base::wording::{look_up, names_in, pointing, quoted, suggestion};
use crate::board::{Bounds, Lattice, Point};
use crate::expr::{Expr, Lets, Scope, Var, VarSet, Vars, split_list};
use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

const MAX_LEAP: i64 = 10_000;
const MAX_BOX: i64 = 100;
const MAX_LENGTH: usize = 4000;
/// Each ray may cross a thousand squares at every step.
const MAX_RAYS: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub enum Moves {
    /// Sorted.
    Leaps(Vec<Point>),
    Rays(Vec<Point>),
    Nearest,
    Innermost,
    Lowest,
    /// The lowest square on the lines with these directions.
    Lines(&'static [Point]),
}

const LINES: [Point; 4] = [Point::new(1, 0), Point::new(0, 1), Point::new(1, 1), Point::new(1, -1)];

const SEARCHES: [(&str, Moves); 6] = [
    ("nearest", Moves::Nearest),
    ("innermost", Moves::Innermost),
    ("lowest", Moves::Lowest),
    ("rook", Moves::Lines(LINES.split_at(2).0)),
    ("bishop", Moves::Lines(LINES.split_at(2).1)),
    ("queen", Moves::Lines(&LINES)),
];

const LEAPERS: [(&str, &[(i32, i32)]); 9] = [
    ("wazir", &[(0, 1)]),
    ("ferz", &[(1, 1)]),
    ("dabbaba", &[(0, 2)]),
    ("knight", &[(1, 2)]),
    ("alfil", &[(2, 2)]),
    ("camel", &[(1, 3)]),
    ("zebra", &[(2, 3)]),
    ("giraffe", &[(1, 4)]),
    ("king", &[(0, 1), (1, 1)]),
];

/// A name, with the text between its parentheses if it has any.
struct Piece {
    name: String,
    span: Range<usize>,
    inside: Option<Range<usize>>,
}

struct Parser<'a> {
    source: &'a str,
    lattice: Lattice,
    lets: &'a Lets,
}

pub fn names() -> Vec<&'static str> {
    [names_in(&LEAPERS), vec!["leaper(", "box(", "ray("], names_in(&SEARCHES)].concat()
}

impl Moves {
    pub fn parse(source: &str, lattice: Lattice, lets: &Lets) -> Result<Self> {
        if source.len() > MAX_LENGTH {
            refuse!("the moves are {} characters long; the limit is {MAX_LENGTH}", source.len());
        }
        let parser = Parser { source, lattice, lets };
        let pieces = parser.pieces(0..source.len())?;
        let [piece] = &pieces[..] else { return parser.leaps(&pieces).map(Self::Leaps) };
        match (SEARCHES.into_iter().find(|(name, _)| *name == piece.name), &piece.inside) {
            (Some((_, Self::Lines(_))), None) if !lattice.is_rectangular() => Err(parser.needs_right_angles(piece)),
            (Some((_, search)), None) => Ok(search),
            (_, Some(inside)) if piece.name == "ray" => parser.rays(inside.clone()),
            _ => parser.leaps(&pieces).map(Self::Leaps),
        }
    }

    /// Whether a step looks through the whole board, and so gives up rather than being trapped.
    pub fn is_search(&self) -> bool {
        match self {
            Self::Leaps(_) | Self::Rays(_) => false,
            Self::Nearest | Self::Innermost | Self::Lowest | Self::Lines(_) => true,
        }
    }

    /// What `where` and `rank` may ask about a candidate.
    pub fn variables(&self) -> VarSet {
        let has_neighbours = matches!(self, Self::Leaps(_));
        if has_neighbours { VarSet::CLOSURE.with(VarSet::of(&[Var::Neighbours])) } else { VarSet::CLOSURE }
    }

    /// Whether a step can ever make this move.
    pub fn allow(&self, leap: Point) -> bool {
        let is_along = |direction: Point| direction * (leap.reach() / direction.reach()) == leap;
        let is_possible = match self {
            Self::Leaps(leaps) => leaps.binary_search(&leap).is_ok(),
            Self::Rays(directions) => directions.iter().copied().any(is_along),
            Self::Lines(lines) => lines.iter().any(|&line| is_along(line) || is_along(-line)),
            Self::Nearest | Self::Innermost | Self::Lowest => true,
        };
        is_possible && leap != Point::ORIGIN
    }
}

impl Parser<'_> {
    fn error(&self, piece: &Piece, message: &str) -> Error {
        pointing(message, self.source, piece.span.clone())
    }

    fn needs_right_angles(&self, piece: &Piece) -> Error {
        self.error(piece, &format!("`{}` has no meaning on the hex board; use a leaper or a ray", piece.name))
    }

    fn pieces(&self, span: Range<usize>) -> Result<Vec<Piece>> {
        let mut depth = 0;
        for position in span.clone() {
            let fault = |message| Err(pointing(message, self.source, position..position + 1));
            match self.source.as_bytes()[position] {
                b'(' => depth += 1,
                b')' if depth == 0 => return fault("this `)` closes nothing"),
                b')' => depth -= 1,
                b',' if depth == 0 => return fault("join pieces with `+`, as in `knight+king`"),
                _ => {}
            }
        }
        if depth > 0 {
            return Err(pointing("a `)` is missing", self.source, span.end..span.end));
        }
        Ok(split_list(self.source, span, b'+').into_iter().map(|span| self.piece(span)).collect())
    }

    fn piece(&self, span: Range<usize>) -> Piece {
        let start = span.end - self.source[span.clone()].trim_start().len();
        let text = self.source[span].trim();
        let end = start + text.len();
        let open = text.find('(').filter(|_| text.ends_with(')'));
        Piece {
            name: text[..open.unwrap_or(text.len())].trim().to_lowercase(),
            span: start..end,
            inside: open.map(|open| start + open + 1..end - 1),
        }
    }

    fn rays(&self, inside: Range<usize>) -> Result<Moves> {
        let directions = self.leaps(&self.pieces(inside)?)?;
        if directions.len() > MAX_RAYS {
            refuse!("this piece has {} rays; the limit is {MAX_RAYS}", directions.len());
        }
        Ok(Moves::Rays(directions))
    }

    fn leaps(&self, pieces: &[Piece]) -> Result<Vec<Point>> {
        let mut leaps = BTreeSet::new();
        for piece in pieces {
            match (piece.name.as_str(), look_up(&LEAPERS, &piece.name)) {
                (_, Some(named)) if piece.inside.is_none() => {
                    leaps.extend(named.iter().flat_map(|&(a, b)| self.lattice.symmetries(Point::new(a, b))));
                }
                (name, Some(_)) => {
                    return Err(self.error(piece, &format!("`{name}` takes no numbers; try `leaper(a,b)`")));
                }
                ("leaper", _) => match self.numbers(piece, "leaper(1,2)", -MAX_LEAP..=MAX_LEAP)? {
                    [0, 0] => return Err(self.error(piece, "a (0,0)-leaper never leaves its square")),
                    [a, b] => leaps.extend(self.lattice.symmetries(Point::new(a, b))),
                },
                ("box", _) if !self.lattice.is_rectangular() => return Err(self.needs_right_angles(piece)),
                ("box", _) => {
                    let [radius] = self.numbers(piece, "box(2)", 1..=MAX_BOX)?;
                    leaps.extend(Bounds::at(Point::ORIGIN).widened(radius).points());
                }
                (name, _) => return Err(self.error(piece, &not_a_leaper(name))),
            }
        }
        leaps.remove(&Point::ORIGIN);
        Ok(leaps.into_iter().collect())
    }

    fn numbers<const N: usize>(&self, piece: &Piece, example: &str, range: RangeInclusive<i64>) -> Result<[i32; N]> {
        let name = &piece.name;
        let wrong_count = || self.error(piece, &format!("write `{name}` like `{example}`"));
        let numbers = constants(self.source, piece.inside.clone().ok_or_else(wrong_count)?, self.lets)?;
        if let Some(number) = numbers.iter().find(|number| !range.contains(number)) {
            let least = range.start().max(&0);
            return Err(self.error(
                piece,
                &format!("`{name}` takes numbers from {least} to the limit of {}, not {number}", range.end()),
            ));
        }
        Ok(<[i64; N]>::try_from(numbers).map_err(|_| wrong_count())?.map(|number| number as i32))
    }
}

fn not_a_leaper(name: &str) -> String {
    match name {
        "" => "a piece is missing here, such as `knight`".into(),
        "ray" => "a ray stands alone and holds leapers: write `ray(king)` or `ray(wazir+knight)`".into(),
        _ if names_in(&SEARCHES).contains(&name) => {
            format!("`{name}` stands alone; only leapers can be joined with `+` or put in a ray, as in `ray(wazir)`")
        }
        _ => {
            let names = names().into_iter().map(|name| name.trim_end_matches('('));
            format!("unknown moves {}{}", quoted(name), suggestion(name, names))
        }
    }
}

/// The values of the expressions without variables in a part of `source`.
pub fn constants(source: &str, part: Range<usize>, lets: &Lets) -> Result<Vec<i64>> {
    let list = Scope { lets, vars: VarSet::NONE, label: None }.compile_list(source, part.clone())?;
    let failed = |fault| Error::input(format!("{fault} in {}", quoted(&source[part.clone()]))).with_span(part.clone());
    list.iter().map(|expr: &Expr| expr.eval(&Vars::default()).map_err(failed)).collect()
}
