//! The `moves` key: which squares are candidates.

use crate::base::error::{Error, Result, refuse};
use crate::base::wording::{pointing, quoted, suggestion};
use crate::board::{Bounds, Point, Shape};
use crate::expr::{self, Lets, Scope, VarSet, Vars};
use std::collections::BTreeSet;
use std::ops::Range;

const MAX_LEAP: i64 = 10_000;
const MAX_BOX: i64 = 100;
const MAX_LENGTH: usize = 4000;
/// Each ray may cross a thousand squares at every step.
const MAX_RAYS: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub enum Moves {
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

struct Reader<'a> {
    source: &'a str,
    shape: Shape,
    lets: &'a Lets,
}

impl Moves {
    pub fn parse(source: &str, shape: Shape, lets: &Lets) -> Result<Self> {
        if source.len() > MAX_LENGTH {
            refuse!("the moves are {} characters long; the limit is {MAX_LENGTH}", source.len());
        }
        let reader = Reader { source, shape, lets };
        let pieces = reader.pieces(0..source.len())?;
        if let [piece] = &pieces[..] {
            match (SEARCHES.into_iter().find(|search| search.0 == piece.name), &piece.inside) {
                (Some((_, Self::Lines(_))), None) if shape == Shape::Hex => return Err(reader.not_on_hex(piece)),
                (Some((_, moves)), None) => return Ok(moves),
                (_, Some(inside)) if piece.name == "ray" => {
                    let rays = reader.leaps(&reader.pieces(inside.clone())?)?;
                    if rays.len() > MAX_RAYS {
                        refuse!("this piece has {} rays; the limit is {MAX_RAYS}", rays.len());
                    }
                    return Ok(Self::Rays(rays));
                }
                _ => {}
            }
        }
        reader.leaps(&pieces).map(Self::Leaps)
    }

    /// Whether a step looks through the whole board, and so gives up rather than being trapped.
    pub fn is_search(&self) -> bool {
        !matches!(self, Self::Leaps(_) | Self::Rays(_))
    }
}

impl Reader<'_> {
    fn error(&self, piece: &Piece, message: &str) -> Error {
        pointing(message, self.source, piece.span.clone())
    }

    fn not_on_hex(&self, piece: &Piece) -> Error {
        self.error(piece, &format!("`{}` has no meaning on the hex board; use a leaper or a ray", piece.name))
    }

    /// Splits at each `+` that is outside parentheses.
    fn pieces(&self, span: Range<usize>) -> Result<Vec<Piece>> {
        let (mut pieces, mut start, mut depth) = (Vec::new(), span.start, 0);
        for at in span.clone() {
            match self.source.as_bytes()[at] {
                b'(' => depth += 1,
                b')' if depth == 0 => return Err(pointing("this `)` closes nothing", self.source, at..at + 1)),
                b')' => depth -= 1,
                b',' if depth == 0 => {
                    return Err(pointing("join pieces with `+`, as in `knight+king`", self.source, at..at + 1));
                }
                b'+' if depth == 0 => pieces.push(self.piece(std::mem::replace(&mut start, at + 1)..at)),
                _ => {}
            }
        }
        if depth > 0 {
            return Err(pointing("a `)` is missing", self.source, span.end..span.end));
        }
        pieces.push(self.piece(start..span.end));
        Ok(pieces)
    }

    fn piece(&self, span: Range<usize>) -> Piece {
        let start = span.end - self.source[span.clone()].trim_start().len();
        let text = self.source[span].trim();
        let span = start..start + text.len();
        match text.find('(').filter(|_| text.ends_with(')')) {
            Some(open) => {
                Piece { name: text[..open].trim().to_lowercase(), inside: Some(start + open + 1..span.end - 1), span }
            }
            None => Piece { name: text.to_lowercase(), inside: None, span },
        }
    }

    fn leaps(&self, pieces: &[Piece]) -> Result<Vec<Point>> {
        let mut leaps = BTreeSet::new();
        for piece in pieces {
            match (piece.name.as_str(), LEAPERS.iter().find(|leaper| leaper.0 == piece.name)) {
                (_, Some((_, named))) if piece.inside.is_none() => {
                    leaps.extend(named.iter().flat_map(|&(a, b)| self.symmetries(Point::new(a, b))));
                }
                (name, Some(_)) => {
                    return Err(self.error(piece, &format!("`{name}` takes no numbers; try `leaper(a,b)`")));
                }
                ("leaper", _) => match self.numbers(piece, "leaper(1,2)", -MAX_LEAP..MAX_LEAP + 1)? {
                    [0, 0] => return Err(self.error(piece, "a (0,0)-leaper never leaves its square")),
                    [a, b] => leaps.extend(self.symmetries(Point::new(a, b))),
                },
                ("box", _) if self.shape == Shape::Hex => return Err(self.not_on_hex(piece)),
                ("box", _) => {
                    let [radius] = self.numbers(piece, "box(2)", 1..MAX_BOX + 1)?;
                    leaps.extend(Bounds::at(Point::ORIGIN).widened(radius).points());
                }
                (name, _) => return Err(self.error(piece, &not_a_leaper(name))),
            }
        }
        leaps.remove(&Point::ORIGIN);
        Ok(leaps.into_iter().collect())
    }

    fn numbers<const N: usize>(&self, piece: &Piece, example: &str, range: Range<i64>) -> Result<[i32; N]> {
        let wrong_count = || self.error(piece, &format!("write `{}` like `{example}`", piece.name));
        let inside = piece.inside.clone().ok_or_else(wrong_count)?;
        let numbers = constants(&self.source[inside], self.lets)?;
        if let Some(number) = numbers.iter().find(|number| !range.contains(number)) {
            let (least, limit) = (range.start.max(0), range.end - 1);
            return Err(self.error(
                piece,
                &format!("`{}` takes numbers from {least} to the limit of {limit}, not {number}", piece.name),
            ));
        }
        Ok(<[i64; N]>::try_from(numbers).map_err(|_| wrong_count())?.map(|number| number as i32))
    }

    /// Every rotation and reflection of a leap.
    fn symmetries(&self, leap: Point) -> impl Iterator<Item = Point> + use<> {
        let hex = self.shape == Shape::Hex;
        let turn = move |leap: &Point| Some(Point::new(-leap.y, leap.x + if hex { leap.y } else { 0 }));
        std::iter::successors(Some(leap), turn).take(6).flat_map(|leap| [leap, Point::new(leap.y, leap.x)])
    }
}

fn not_a_leaper(name: &str) -> String {
    let searches = SEARCHES.map(|search| search.0);
    match name {
        "" => "a piece is missing here, such as `knight`".into(),
        "ray" => "a ray stands alone and holds leapers: write `ray(king)` or `ray(wazir+knight)`".into(),
        _ if searches.contains(&name) => {
            format!("`{name}` stands alone; only leapers can be joined with `+` or put in a ray, as in `ray(wazir)`")
        }
        _ => {
            let names = LEAPERS.iter().map(|leaper| leaper.0).chain(searches).chain(["leaper", "box", "ray"]);
            format!("unknown moves {}{}", quoted(name), suggestion(name, names))
        }
    }
}

/// Expressions without variables, separated by commas.
pub fn constants(source: &str, lets: &Lets) -> Result<Vec<i64>> {
    let list = expr::parse_list(source, Scope { lets, vars: VarSet::NONE })?;
    let value = |expr: &expr::Expr| expr.eval(&Vars::default());
    list.iter()
        .map(value)
        .collect::<std::result::Result<_, _>>()
        .map_err(|fault| Error::input(format!("{fault} in {}", quoted(source))))
}
