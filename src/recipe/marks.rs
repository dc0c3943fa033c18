//! The keys `mark` and `highlight`.

use super::colours::{colour, plain_name};
use super::{Recipe, WrittenExpr};
use crate::base::error::{Error, Result, refuse};
use crate::base::wording::{choose, one_line, quoted};
use crate::board::{Board, Point};
use crate::expr::{Binary, Expr, OfTheBoard, Scope, Unary, Var};
use crate::render::scene::colour::{contrasting, mix};
use crate::render::scene::{MarkerShape, Rgb};

/// The most marks that the key `mark` may list. With more, an image's palette would have no room for their colours.
const MAX_MARKS: usize = 12;

const MAX_NAME_BYTES: usize = 200;

/// The grey of a highlighted square that is visited, from 0 (the background) to 255 (the colour that contrasts with
/// it).
const VISITED_GREY: u8 = 235;
/// The grey of a highlighted square that is unvisited, on the same scale as [`VISITED_GREY`].
const UNVISITED_GREY: u8 = 110;

/// A predefined mark in a picture, which points out a notable square or step of a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltInMark {
    Start,
    End,
    /// The visited squares that trap a walker.
    Blockers,
    /// The squares one leap from a trapped walker that fail the rule's `where` condition.
    Failing,
    /// The lowest-numbered unvisited square. Squares that `where` always rules out are skipped.
    Unvisited,
    /// The longest step.
    Longest,
    /// The step in which the square's number changes most.
    Change,
}

impl BuiltInMark {
    /// Every built-in mark, in the order of the legend and the caption.
    pub const ALL: [Self; 7] =
        [Self::Start, Self::End, Self::Blockers, Self::Failing, Self::Unvisited, Self::Longest, Self::Change];

    /// Returns the word that users type for the mark.
    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::End => "end",
            Self::Blockers => "blockers",
            Self::Failing => "failing",
            Self::Unvisited => "unvisited",
            Self::Longest => "longest",
            Self::Change => "change",
        }
    }

    /// Returns whether the mark is a line along a step. The other marks lie on squares.
    pub fn is_a_step(self) -> bool {
        matches!(self, Self::Longest | Self::Change)
    }
}

/// The appearance of a mark. The picture chooses any field that is `None`.
#[derive(Clone, Debug, Default)]
pub struct MarkLook {
    /// The mark's colour, and the name by which a caption refers to that colour.
    pub colour: Option<(Rgb, String)>,
    pub shape: Option<MarkerShape>,
    pub name: Option<String>,
}

/// A mark that the user has defined, which lies on the squares or the terms that pass a condition.
#[derive(Clone, Debug)]
pub struct OwnMark {
    pub condition: WrittenExpr,
    /// The only squares that can pass, if the condition lists them by number or by coordinates, as in `n == 5`.
    pub named: Option<Vec<Point>>,
    pub look: MarkLook,
    /// The words with which a caption describes what is marked.
    pub phrase: String,
}

#[derive(Clone, Debug, Default)]
pub struct MarkSettings {
    /// The user's marks, in the order in which they are drawn, bottom first.
    pub own: Vec<OwnMark>,
    /// The built-in marks that are given another look.
    pub restyled: Vec<(BuiltInMark, MarkLook)>,
}

/// The context that is needed to parse marks for one kind of picture.
pub struct MarkReader<'a> {
    pub scope: Scope<'a>,
    pub compile: &'a dyn Fn(&str) -> Result<Expr>,
    /// The built-in marks that can be restyled.
    pub built_in: &'static [BuiltInMark],
    /// The word for what is marked, such as "squares".
    pub items: &'static str,
    /// The board whose squares a condition can name, if the marks lie on one.
    pub board: Option<Board>,
}

impl MarkSettings {
    pub(super) fn new(recipe: &Recipe, reader: &MarkReader, paper: Rgb) -> Result<Self> {
        let mut marks = Self::default();
        if let Some(highlight) = WrittenExpr::parse(recipe, "highlight", reader.compile)? {
            marks.own.extend([false, true].map(|is_visited| half_of(&highlight, is_visited, reader, paper)));
        }
        recipe.parse("mark", |text| {
            let lines: Vec<_> = text.lines().filter(|line| !["", "none"].contains(&line.trim())).collect();
            if lines.len() > MAX_MARKS {
                refuse!("there are {} marks; the limit is {MAX_MARKS}", lines.len());
            }
            lines.into_iter().try_for_each(|line| marks.add(line, reader))
        })?;
        Ok(marks)
    }

    fn add(&mut self, line: &str, reader: &MarkReader) -> Result<()> {
        let (source, rest) = line.split_once(';').unwrap_or((line, ""));
        let look = MarkLook::parse(rest)?;
        let is_own_name = reader.scope.names.own().any(|name| name == source.trim());
        let built_in = reader.built_in.iter().copied().find(|mark| mark.name() == source.trim() && !is_own_name);
        if let Some(mark) = built_in {
            if mark.is_a_step() && look.shape.is_some() {
                refuse!("`{}` is a line, and has no other shape", mark.name());
            }
            self.restyled.insert(0, (mark, look));
            return Ok(());
        }
        let condition = WrittenExpr { key: "mark", expr: (reader.compile)(source)?, source: one_line(source) };
        let items = reader.items;
        let phrase = look.name.clone().unwrap_or_else(|| format!("the {items} where {} holds", condition.source));
        self.own.push(OwnMark { named: reader.named_by(&condition.expr), condition, look, phrase });
        Ok(())
    }
}

impl MarkLook {
    /// Parses `COLOUR; SHAPE; NAME`, of which any may be empty or omitted.
    fn parse(text: &str) -> Result<Self> {
        let mut fields = text.splitn(3, ';').map(str::trim);
        let mut next = || fields.next().filter(|field| !field.is_empty());
        let look = Self {
            colour: next().map(named_colour).transpose()?,
            shape: next().map(|shape| choose(shape, "shape", &MarkerShape::NAMES)).transpose()?,
            name: next().map(one_line),
        };
        if let Some(name) = look.name.as_ref().filter(|name| name.len() > MAX_NAME_BYTES) {
            refuse!("the name {} is longer than the limit of {MAX_NAME_BYTES} bytes", quoted(name));
        }
        Ok(look)
    }
}

fn named_colour(text: &str) -> Result<(Rgb, String)> {
    let rgb = colour(text, &[])?.ok_or_else(|| Error::input("a mark cannot be transparent"))?;
    let is_a_word = text.chars().all(char::is_alphabetic) && !text.chars().all(|letter| letter.is_ascii_hexdigit());
    Ok((rgb, if is_a_word { text.to_lowercase() } else { plain_name(rgb).into() }))
}

/// Returns one of the two marks that `highlight` stands for: that of the visited squares, or of the unvisited ones.
fn half_of(highlight: &WrittenExpr, is_visited: bool, reader: &MarkReader, paper: Rgb) -> OwnMark {
    let visited = OfTheBoard::IsVisited.for_this_square();
    let (test, which, grey) = if is_visited {
        (visited, "visited", VISITED_GREY)
    } else {
        (Expr::Unary(Unary::Not, visited.into()), "unvisited", UNVISITED_GREY)
    };
    let colour = mix(paper, contrasting(paper), grey);
    let source = &highlight.source;
    OwnMark {
        named: reader.named_by(&highlight.expr),
        condition: WrittenExpr { expr: Expr::And([highlight.expr.clone(), test].into()), ..highlight.clone() },
        look: MarkLook {
            colour: Some((colour, plain_name(colour).into())),
            shape: None,
            name: Some(format!("{which}: {source}")),
        },
        phrase: format!("the {which} squares where {source} holds"),
    }
}

impl MarkReader<'_> {
    fn named_by(&self, condition: &Expr) -> Option<Vec<Point>> {
        let mut squares = named_squares(condition, self.board?)?;
        squares.sort_unstable();
        squares.dedup();
        Some(squares)
    }
}

/// Returns the only squares that can pass `condition`, if it states their numbers or their coordinates.
fn named_squares(condition: &Expr, board: Board) -> Option<Vec<Point>> {
    if let Expr::Or(pair) = condition {
        return Some([named_squares(&pair[0], board)?, named_squares(&pair[1], board)?].concat());
    }
    let parts = condition.conjuncts();
    let value_of = |variable: Var| {
        parts.iter().find_map(|part| match part {
            Expr::Binary(Binary::Equal, pair) => match **pair {
                [Expr::Var(var), Expr::Const(value)] | [Expr::Const(value), Expr::Var(var)] if var == variable => {
                    Some(value)
                }
                _ => None,
            },
            _ => None,
        })
    };
    match [Var::N, Var::X, Var::Y].map(value_of) {
        [Some(number), ..] => Some(board.point(number).into_iter().collect()),
        [_, Some(x), Some(y)] => Some(board.square_at(x, y).into_iter().collect()),
        _ => parts.iter().filter(|part| matches!(part, Expr::Or(_))).find_map(|part| named_squares(part, board)),
    }
}
