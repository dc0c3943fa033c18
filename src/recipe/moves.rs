//! The `moves` key: which squares are candidates.

use super::leaps::{Leaper, Leaps, MAX_BOX, MAX_CIRCLE};
use crate::base::error::{Error, Result, refuse};
use crate::base::wording::{look_up, names_in, pointing, quoted, suggestion};
use crate::board::{Lattice, Point};
use crate::expr::{Attack, Expr, Names, Scope, VarSet, Vars, split_list};
use std::ops::{Range, RangeInclusive};

const MAX_LEAP: i64 = 10_000;

const MAX_LENGTH: usize = 4000;
/// The most rays that a piece with fixed directions may have. Each ray may cross a thousand squares at every step.
const MAX_RAYS: usize = 1000;

/// The way in which one piece finds the candidate squares for its next step.
#[derive(Clone, Debug, PartialEq)]
pub enum Moves {
    /// A fixed set of leaps, in sorted order.
    Leaps(Vec<Point>),
    Rays(Vec<Point>),
    /// Leaps, or the directions of rays, that are computed anew for each step.
    Varying {
        leapers: Vec<Leaper>,
        are_rays: bool,
    },
    Nearest,
    Innermost,
    Lowest,
    /// A move to the lowest-numbered legal square on the lines that run both ways from the current square in these
    /// directions, as for `rook`, `bishop` and `queen`.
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

const LEAPERS: [(&str, &[(i32, i32)]); 12] = [
    ("wazir", &[(0, 1)]),
    ("ferz", &[(1, 1)]),
    ("dabbaba", &[(0, 2)]),
    ("knight", &[(1, 2)]),
    ("alfil", &[(2, 2)]),
    ("camel", &[(1, 3)]),
    ("zebra", &[(2, 3)]),
    ("giraffe", &[(1, 4)]),
    ("dromedary", &[(0, 3)]),
    ("stag", &[(2, 4)]),
    ("antelope", &[(3, 4)]),
    ("king", &[(0, 1), (1, 1)]),
];

/// The pieces that attack along unlimited lines in a placement, each with the leaper whose leaps give its directions.
const RIDERS: [(&str, &str); 3] = [("rook", "wazir"), ("bishop", "ferz"), ("queen", "king")];

/// One piece in the text of `moves`: its name, and the byte range between its parentheses if it has any.
struct PieceText {
    name: String,
    span: Range<usize>,
    inside: Option<Range<usize>>,
}

struct MovesParser<'a> {
    source: &'a str,
    lattice: Lattice,
    scope: Scope<'a>,
}

pub fn names() -> Vec<&'static str> {
    [names_in(&LEAPERS), vec!["leaper(", "box(", "circle(", "ray(", "to("], names_in(&SEARCHES)].concat()
}

impl Moves {
    /// Parses a list of pieces that are separated by `;`, using `parse` for each.
    pub fn parse_list(
        source: &str,
        scope: Scope,
        parse: fn(&str, Range<usize>, Scope) -> Result<Self>,
    ) -> Result<Vec<Self>> {
        if source.len() > MAX_LENGTH {
            refuse!("the moves are {} characters long; the limit is {MAX_LENGTH}", source.len());
        }
        split_list(source, 0..source.len(), b';').into_iter().map(|part| parse(source, part, scope)).collect()
    }

    pub fn parse(source: &str, part: Range<usize>, scope: Scope) -> Result<Self> {
        let parser = MovesParser::new(source, scope);
        let pieces = parser.pieces(part)?;
        let [piece] = &pieces[..] else { return parser.moves(&pieces, false) };
        match (SEARCHES.into_iter().find(|(name, _)| *name == piece.name), &piece.inside) {
            (Some((_, Self::Lines(_))), None) if !parser.lattice.is_rectangular() => {
                Err(parser.needs_right_angles(piece))
            }
            (Some((_, search)), None) => Ok(search),
            (_, Some(inside)) if piece.name == "ray" => parser.moves(&parser.pieces(inside.clone())?, true),
            _ => parser.moves(&pieces, false),
        }
    }

    /// Parses a piece of a placement into the squares that it attacks: fixed leaps, or unlimited rays.
    pub fn parse_placed(source: &str, part: Range<usize>, scope: Scope) -> Result<Self> {
        if let Some(leaper) = look_up(&RIDERS, &source[part.clone()].trim().to_lowercase()) {
            let parser = MovesParser::new(leaper, scope);
            return parser.moves(&parser.pieces(0..leaper.len())?, true);
        }
        match Self::parse(source, part.clone(), scope)? {
            leaps @ Self::Leaps(_) => Ok(leaps),
            _ => Err(pointing("this piece must be a leaper, or `rook`, `bishop` or `queen`", source, part)),
        }
    }

    /// Returns whether the piece searches without a limit on distance, over the whole board or along whole lines. Rays
    /// do not count. On an infinite board, such a walk gives up and is never trapped.
    pub fn is_search(&self) -> bool {
        match self {
            Self::Leaps(_) | Self::Rays(_) | Self::Varying { .. } => false,
            Self::Nearest | Self::Innermost | Self::Lowest | Self::Lines(_) => true,
        }
    }

    pub fn fixed_leaps(&self) -> Option<&[Point]> {
        if let Self::Leaps(leaps) = self { Some(leaps) } else { None }
    }

    /// Returns a fixed set of offsets of which every move is a multiple, if there is such a set.
    pub fn directions(&self) -> Option<&[Point]> {
        match self {
            Self::Leaps(leaps) | Self::Rays(leaps) => Some(leaps),
            Self::Lines(lines) => Some(lines),
            Self::Varying { .. } | Self::Nearest | Self::Innermost | Self::Lowest => None,
        }
    }

    pub fn expressions(&self) -> Vec<&Expr> {
        if let Self::Varying { leapers, .. } = self {
            leapers.iter().flat_map(Leaper::numbers).collect()
        } else {
            Vec::new()
        }
    }

    /// Returns whether every candidate square is given by its number, with `to(…)`.
    pub fn is_by_number(&self) -> bool {
        matches!(self, Self::Varying { leapers, .. } if leapers.iter().all(|leaper| matches!(leaper, Leaper::To(_))))
    }

    /// Returns whether `leap` could be one of these moves. Moves that vary, or that search the whole board, allow any
    /// leap but (0,0).
    pub fn allow(&self, leap: Point) -> bool {
        let is_along = |direction: Point| direction * (leap.reach() / direction.reach()) == leap;
        let is_possible = match self {
            Self::Leaps(leaps) => leaps.binary_search(&leap).is_ok(),
            Self::Rays(directions) => directions.iter().copied().any(is_along),
            Self::Lines(lines) => lines.iter().any(|&line| is_along(line) || is_along(-line)),
            Self::Varying { .. } | Self::Nearest | Self::Innermost | Self::Lowest => true,
        };
        is_possible && leap != Point::ORIGIN
    }
}

impl<'a> MovesParser<'a> {
    fn new(source: &'a str, scope: Scope<'a>) -> Self {
        Self { source, lattice: scope.names.board.lattice(), scope }
    }
    fn error(&self, piece: &PieceText, message: &str) -> Error {
        pointing(message, self.source, piece.span.clone())
    }

    fn needs_right_angles(&self, piece: &PieceText) -> Error {
        self.error(piece, &format!("`{}` has no meaning on a board of hexagons; use a leaper or a ray", piece.name))
    }

    fn pieces(&self, span: Range<usize>) -> Result<Vec<PieceText>> {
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

    fn piece(&self, span: Range<usize>) -> PieceText {
        let start = span.end - self.source[span.clone()].trim_start().len();
        let text = self.source[span].trim();
        let end = start + text.len();
        let open = if text.ends_with(')') { text.find('(') } else { None };
        PieceText {
            name: text[..open.unwrap_or(text.len())].trim().to_lowercase(),
            span: start..end,
            inside: open.map(|open| start + open + 1..end - 1),
        }
    }

    fn moves(&self, pieces: &[PieceText], are_rays: bool) -> Result<Moves> {
        let mut leapers = Vec::new();
        for piece in pieces {
            if are_rays && piece.name == "to" {
                return Err(self.error(piece, "`to` names squares and not directions, so it makes no ray"));
            }
            leapers.extend(self.leapers(piece)?);
        }
        if leapers.iter().any(Leaper::varies) {
            return Ok(Moves::Varying { leapers, are_rays });
        }
        let mut fixed = Leaps::default();
        fixed
            .renew(&leapers, self.scope.names.board, &Vars::default())
            .map_err(|fault| Error::input(fault.to_string()))?;
        let leaps = fixed.sorted;
        if are_rays && leaps.len() > MAX_RAYS {
            refuse!("this piece has {} rays; the limit is {MAX_RAYS}", leaps.len());
        }
        Ok(if are_rays { Moves::Rays(leaps) } else { Moves::Leaps(leaps) })
    }

    fn leapers(&self, piece: &PieceText) -> Result<Vec<Leaper>> {
        let leaper = match (piece.name.as_str(), look_up(&LEAPERS, &piece.name)) {
            (_, Some(named)) if piece.inside.is_none() => {
                return Ok(named
                    .iter()
                    .map(|&(a, b)| Leaper::Pair(Expr::Const(a.into()), Expr::Const(b.into())))
                    .collect());
            }
            (name, Some(_)) => return Err(self.error(piece, &format!("`{name}` takes no numbers; try `leaper(a,b)`"))),
            ("leaper", _) => match self.numbers(piece, "leaper(1,2)", -MAX_LEAP..=MAX_LEAP)? {
                [Expr::Const(0), Expr::Const(0)] => {
                    return Err(self.error(piece, "a (0,0)-leaper never leaves its square"));
                }
                [a, b] => Leaper::Pair(a, b),
            },
            ("to", _) => {
                let inside = piece
                    .inside
                    .clone()
                    .ok_or_else(|| self.error(piece, "write `to` like `to(cur - step, cur + step)`"))?;
                return Ok(self.scope.compile_list(self.source, inside)?.into_iter().map(Leaper::To).collect());
            }
            ("box", _) if !self.lattice.is_rectangular() => return Err(self.needs_right_angles(piece)),
            ("box", _) => self.numbers(piece, "box(2)", 1..=MAX_BOX).map(|[radius]| Leaper::Box(radius))?,
            ("circle", _) => self.numbers(piece, "circle(25)", 1..=MAX_CIRCLE).map(|[size]| Leaper::Circle(size))?,
            (name, _) => return Err(self.error(piece, &not_a_leaper(name))),
        };
        Ok(vec![leaper])
    }

    /// Compiles the `N` arguments of `piece`. Constant arguments must lie in `range`, and `example` shows the syntax in
    /// errors.
    fn numbers<const N: usize>(
        &self,
        piece: &PieceText,
        example: &str,
        range: RangeInclusive<i64>,
    ) -> Result<[Expr; N]> {
        let name = &piece.name;
        let wrong_count = || self.error(piece, &format!("write `{name}` like `{example}`"));
        let inside = piece.inside.clone().ok_or_else(wrong_count)?;
        let mut numbers = self.scope.compile_list(self.source, inside.clone())?;
        for expr in numbers.iter_mut().filter(|expr| expr.uses() == VarSet::NONE) {
            let number = value_of_constant(expr, self.source, inside.clone())?;
            if !range.contains(&number) {
                let least = range.start().max(&0);
                let message =
                    format!("`{name}` takes numbers from {least} to the limit of {}, not {number}", range.end());
                return Err(self.error(piece, &message));
            }
            *expr = Expr::Const(number);
        }
        numbers.try_into().map_err(|_| wrong_count())
    }
}

/// Parses the argument of `around(PIECE)`, in the byte range `part` of `source`, into the squares that the piece
/// attacks.
pub fn attack(source: &str, part: Range<usize>, names: &Names) -> Result<Attack> {
    let piece = Moves::parse_placed(source, part, Scope::without_variables(names))?;
    Ok(Attack { leaps: piece.directions().unwrap_or_default().into(), rides: matches!(piece, Moves::Rays(_)) })
}

fn not_a_leaper(name: &str) -> String {
    if names_in(&SEARCHES).contains(&name) {
        return format!(
            "`{name}` stands alone; only leapers can be joined with `+` or put in a ray, as in `ray(wazir)`"
        );
    }
    match name {
        "" => "a piece is missing here, such as `knight`".into(),
        "ray" => "a ray stands alone and holds leapers: write `ray(king)` or `ray(wazir+knight)`".into(),
        _ => {
            let names = names().into_iter().map(|name| name.trim_end_matches('('));
            let suggestion = suggestion(name, names);
            let pause = if suggestion.is_empty() { "; the" } else { " The" };
            let pieces = [names_in(&LEAPERS), names_in(&RIDERS)].concat().join(", ");
            format!("unknown moves {}{suggestion}{pause} pieces are {pieces} and leaper(a,b)", quoted(name))
        }
    }
}

/// Evaluates the comma-separated constant expressions in the byte range `part` of `source`.
pub fn constants(source: &str, part: Range<usize>, names: &Names) -> Result<Vec<i64>> {
    let list = Scope::without_variables(names).compile_list(source, part.clone())?;
    list.iter().map(|expr| value_of_constant(expr, source, part.clone())).collect()
}

fn value_of_constant(expr: &Expr, source: &str, part: Range<usize>) -> Result<i64> {
    let failed = |fault| Error::input(format!("{fault} in {}", quoted(&source[part.clone()]))).with_span(part.clone());
    expr.eval(&Vars::default()).map_err(failed)
}
