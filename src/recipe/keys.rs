//! The one table of keys. Recipes, the command's flags, its help and its completions all read it.

use super::BuiltInMark;
use super::close_up::PLACES;
use super::colours::{self, COLOUR_SCALES};
use super::film::{CAMERAS, COLOUR_SPANS, PACES};
use super::kind::{KINDS, Kind};
use super::moves;
use super::picture::{LAYERS, LOG_AXES, ORDERS, STYLES};
use super::rule::{AVOIDANCES, TIES, WAYS_OUT};
use super::symmetry::FLIPS;
use crate::base::error::{Error, Result};
use crate::base::wording::{names_in, quoted, suggestion};
use crate::board::Numbering;
use crate::expr;

/// A description of one key of a [`Recipe`](crate::Recipe), so that a program can offer the key to its users.
#[derive(Debug)]
#[non_exhaustive]
pub struct Key {
    /// The key's name, which is the command's flag without its dashes.
    pub name: &'static str,
    /// Another accepted spelling of the name, such as `colours` for `colors`.
    pub alias: Option<&'static str>,
    /// The part of a recipe that the key belongs to.
    pub group: KeyGroup,
    /// The placeholder for the value in help text, such as `N` or `EXPR`. It is `None` for a switch, whose value is
    /// `true` or `false`.
    pub value_name: Option<&'static str>,
    /// The value that normally applies when the key is not set, or `None` if there is no fixed default. Other keys can
    /// change a default: a turtle's `moves` are `wazir`, for example.
    pub default: Option<&'static str>,
    /// The keys that cannot be set together with this one. Setting this key removes them.
    pub conflicts: &'static [&'static str],
    /// A one-line description of the key, for help text.
    pub help: &'static str,
    /// Whether the key is one of the common ones that a newcomer should be shown first.
    pub is_common: bool,
    /// Whether the key says how the steps are chosen, as `moves`, `where` and `place` do. A command that names no walk
    /// and has no such key starts from the default walk.
    pub says_how_to_move: bool,
    pub(super) syntax: ValueSyntax,
    pub(super) repeat: Repeat,
    pub(super) role: Option<KeyRole>,
    not_for: &'static [Kind],
    words: fn() -> Vec<&'static str>,
}

/// The parts of a recipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyGroup {
    /// The keys that say who made the walk, and what it is called.
    Credit,
    /// The keys that define the sequence: the board, how each step is chosen, and which terms are listed.
    Rule,
    /// The keys that say how long a run is, or when it gives up.
    Length,
    /// The keys that say how a picture looks, whether it is still or animated.
    Picture,
    /// The keys that apply only to an animation.
    Film,

    /// The keys that apply only to a graph.
    Graph,
    /// The keys that apply only to the sheet of pictures that a [`Sweep`](crate::Sweep) draws.
    Sheet,
    /// The keys that walkplot adds to a recipe that it stores, such as `kind` and `needs-from`. They have no flags.
    Stored,
}

/// The general form of a key's value, which decides how the value is checked, stored and migrated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ValueSyntax {
    WholeNumbers,
    Expression,
    /// A value with its own syntax, such as that of `moves`, that may contain expressions.
    WithExpressions,
    /// Free text, such as a title.
    Prose,
    /// The path of a file. A shared recipe stores only the file's name, under the key that is named here.
    Path(&'static str),
    FileName,
    /// `true` or `false`.
    Switch,
    Other,
}

/// The special treatment that a key gets from a sweep or from an HTML page, each of which makes several pictures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum KeyRole {
    /// A sweep reads the key's value as a comma-separated list, and tries each item.
    Swept,
    /// The key, such as `size` or `legend`, suits only the main picture of an HTML page, and is dropped for the other
    /// pictures.
    Framing,
    /// The key, such as `style`, applies to every picture of an HTML page, even the graph.
    Shared,
}

/// How the values are combined when a key is given several times in one merge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Repeat {
    Refused,
    LastCounts,
    /// The values are conditions, which are joined with `&&`.
    AllHold,
    /// The values are joined into one list, with this separator.
    Listed(&'static str),
    /// Each value defines names, as that of `let` does, and they are added to the names already defined.
    EachDefines,
}

use KeyGroup::{Credit, Film, Length, Picture, Rule, Stored};
use KeyRole::*;
use Kind::*;
use Repeat::*;

/// The separator between the values of `mark`, which may contain any punctuation.
pub(super) const LINE_BREAK: &str = "\n";

/// Every key, in the order in which a recipe file lists them.
#[rustfmt::skip]
pub static KEYS: &[Key] = &[
    key(Credit, "id", "A-NUMBER", "The sequence's number, for the facts and file names").prose(),
    key(Credit, "author", "NAME", "Who made the walk").prose(),
    key(Credit, "title", "TEXT", "The title of an SVG or a page").prose(),
    key(Credit, "description", "TEXT", "The rule in your own words, for a draft entry or a story").prose(),
    key(Stored, "kind", "KIND", "What is drawn: a `walk`, a `board` or a `graph`").or("walk").words_from(|| names_in(&KINDS)),

    key(Rule, "board", "BOARD", "How the squares are numbered: spiral, hex, 8x8, ...").common().or("spiral")
        .words_from(|| names_in(&Numbering::NAMES)).role(Swept),
    key(Rule, "first", "0|1", "The number on the origin").or("1"),
    key(Rule, "start", "N,...", "The opening squares, as numbers or (x,y); for a team '1; 25'").with_expressions()
        .not_for(&[Board]),
    key(Rule, "moves", "MOVES", "knight, king, leaper(a,b), ray(king), lowest, ...").common().or("nearest").moving()
        .words_from(moves::names).with_expressions().role(Swept).not_for(&[Board, Placement, Filling, TermFile]),
    key(Rule, "where", "EXPR", "What the next square n must pass, such as 'isprime(n + cur)'").common().expression()
        .moving().repeated(AllHold).not_for(&[Turtle, TermFile]),
    key(Rule, "rank", "EXPR,...", "The lowest wins, such as 'numdiv(n), -n'").common().expression()
        .moving().repeated(Listed(", ")).not_for(&[Board, Turtle, Placement, Filling, TermFile]),
    key(Rule, "tie", "HOW", "Of equally good squares take the `lowest`, or `stop`").or("lowest")
        .words_from(|| names_in(&TIES)).not_for(&[Board, Filling]),
    key(Rule, "turn", "EXPR", "Be a turtle, and turn left through so many leaps").common().or("0").expression().moving()
        .not_for(&[Chooser, Board, Placement, Filling, TermFile]),
    key(Rule, "forward", "EXPR", "How many leaps a turtle makes in a step").or("1").expression().moving()
        .not_for(&[Chooser, Board, Placement, Filling, TermFile]),
    key(Rule, "walkers", "K", "A team, which steps in turn on one board").common()
        .not_for(&[Board, Filling, TermFile]),
    key(Rule, "place", "PIECE", "Put pieces on the lowest squares that are not attacked").common().moving()
        .words_from(moves::names).with_expressions().role(Swept).not_for(&[Chooser, Turtle, Board, Filling, TermFile]),
    key(Rule, "fill", "EXPR", "Write on each square the least `value`, from this one on, that passes").common()
        .expression().moving().not_for(&[Chooser, Turtle, Placement, Board, TermFile]),
    key(Rule, "avoid", "WHOSE", "The attacks that count: of `rivals`, `all` or the `previous` walker")
        .words_from(|| names_in(&AVOIDANCES)).not_for(&[Chooser, Turtle, Board, Filling]),
    key(Rule, "label", "EXPR", "What is written on a square").or("n").expression()
        .replaces(&["label-file", "needs-label-file"]).not_for(&[TermFile]),
    key(Rule, "label-file", "FILE", "A b-file whose terms are written on the squares")
        .replaces(&["label", "needs-label-file"]).path("needs-label-file").not_for(&[Filling, TermFile]),
    key(Rule, "term", "EXPR,...", "What the sequence lists for a step").or("label").expression()
        .not_for(&[Board, TermFile]),
    key(Rule, "select", "EXPR", "List only the steps where this holds").expression().repeated(AllHold)
        .not_for(&[Board, TermFile]),
    key(Rule, "records", "EXPR", "List only the record values of this, such as 'dx^2+dy^2'").expression()
        .not_for(&[Board, TermFile]),
    switch(Rule, "inverse", "List when each square is first visited").not_for(&[Board, TermFile]),
    key(Rule, "offset", "N", "The index of the first term").or("1").whole().not_for(&[Board]),
    key(Rule, "max-visits", "N", "How often a square may be visited, or `any`").or("1")
        .not_for(&[Board, Placement, Filling]),
    key(Rule, "stuck", "HOW", "In a trap: `stop`, `stop-all` of a team, or go `back`").or("stop")
        .words_from(|| names_in(&WAYS_OUT)).not_for(&[Board, Filling]),
    key(Rule, "let", "NAME=N", "Name a number for use in the rule").whole().repeated(EachDefines),
    key(Rule, "def", "NAME=EXPR", "Define a function or an abbreviation: 'f(k) = numdiv(k) % 3'")
        .repeated(EachDefines).with_expressions(),
    key(Rule, "state", "NAME=A,B", "A running value, from A by B: 'total = n, total + n'").repeated(EachDefines)
        .with_expressions().not_for(&[Board]),
    key(Rule, "data", "FILE", "A b-file whose terms are `data(i)`").replaces(&["needs-data"]).path("needs-data"),

    key(Length, "steps", "N", "Moves to make: 5000, 1e6, 1M, or `all` to run until trapped").common().whole()
        .replaces(&["terms", "squares"]),
    key(Length, "terms", "N", "Walk until N terms are listed").common().whole().replaces(&["steps", "squares"]),
    key(Length, "squares", "N", "The squares of a board, a filling or a placement").whole()
        .replaces(&["steps", "terms"]).not_for(&[Chooser, Turtle, TermFile]),
    key(Length, "until", "EXPR", "End after the first step where this holds").expression().not_for(&[Board, TermFile]),
    // Over six times the 3 million squares that A330979 searches at its worst in ten million steps.
    key(Length, "search-limit", "N", "Squares or values to try in one step before giving up").or("20M").whole(),

    key(Stored, "needs-from", "NAME", "The data file that the walk was read from"),
    key(Stored, "needs-label-file", "NAME", "The label file that the walk used").replaces(&["label", "label-file"])
        .file_name(),
    key(Stored, "needs-data", "NAME", "The data file that the walk used").replaces(&["data"]).file_name(),
    switch(Stored, "needs-closure", "Part of the rule was a function in Rust or Python").not_for(&[Board, Turtle, Filling]),

    key(Picture, "size", "PX|WxH", "The longer side, or the exact canvas; or for print 85mm, 6x4in").common().whole()
        .role(Framing),
    key(Picture, "dpi", "N", "Pixels an inch, for a picture that is to be printed").or("300").whole().role(Framing),
    key(Picture, "scale", "PX", "Pixels per square; may be a fraction").role(Framing)
        .not_for(&[Graph]),
    key(Picture, "window", "X0,Y0,X1,Y1", "Draw only these squares, or these ranges of a graph").whole()
        .replaces(&["focus"]).role(Framing),
    key(Picture, "focus", "PLACE[,R]", "Only R squares round start, end, unvisited, longest or a number")
        .replaces(&["window"]).words_from(|| names_in(&PLACES)).role(Framing).not_for(&[Graph]),
    key(Picture, "inset", "PLACE[,R]", "Add such a close-up beside the whole; may be repeated").repeated(Listed("; "))
        .words_from(|| names_in(&PLACES)).role(Framing).not_for(&[Graph]),
    key(Picture, "flip", "AXIS", "Mirror the picture: `x` left to right, or `y` top to bottom").or("none")
        .words_from(|| names_in(&FLIPS)).not_for(&[Graph]),
    key(Picture, "rotate", "DEG", "Then turn it anticlockwise by so many degrees").or("0").whole().not_for(&[Graph]),
    key(Picture, "draw", "LIST", "Any of `path`, `cells` and `dots`; in a graph `arcs` too").common().words_from(|| names_in(&LAYERS)),
    key(Picture, "color-by", "EXPR", "Colour by this, such as `direction` or `visits`").common().expression()
        .also("colour-by"),
    key(Picture, "color-scale", "SCALE", "`linear`, `log`, `rank` or `distinct`").or("linear").also("colour-scale")
        .words_from(|| names_in(&COLOUR_SCALES)),
    key(Picture, "on-top", "ORDER", "`late` or `early` steps [default: early if steps are long]")
        .words_from(|| names_in(&ORDERS)),
    key(Picture, "spotlight", "EXPR", "Light these steps, such as 'step > steps - 10'").expression().role(Framing),
    key(Picture, "dim", "SHARE", "The brightness that the other steps keep").or("0.25"),
    key(Picture, "line-width", "PX", "The width of the path").role(Framing),
    key(Picture, "colors", "COLORS", "spectrum, viridis, ..., a CSS colour, or a list of them").common()
        .also("colours").words_from(colours::map_names),
    key(Picture, "background", "COLOR", "A CSS colour, or `transparent`").role(Shared),
    key(Picture, "style", "STYLE", "`shannon`, or `print` for white paper").or("shannon").words_from(|| names_in(&STYLES))
        .role(Shared),
    key(Picture, "marks", "LIST", "The built-in marks to draw, or `all`, or `none`")
        .words_from(|| BuiltInMark::ALL.map(BuiltInMark::name).into()).not_for(&[Graph]),
    key(Picture, "mark", "EXPR;...", "Your own mark: 'isprime(n); cyan; ring; primes'; may be repeated").common()
        .with_expressions().repeated(Listed(LINE_BREAK)),
    key(Picture, "highlight", "EXPR", "Dot the squares where this holds, such as 'isprime(n)'").expression()
        .not_for(&[Graph]),
    switch(Picture, "numbers", "Write the labels on the squares").common().not_for(&[Graph]),
    key(Picture, "text", "EXPR", "Write this on the squares, such as 'when + 1'").expression().role(Framing)
        .not_for(&[Graph]),
    switch(Picture, "grid", "Draw the cells and the numbering's own line"),
    switch(Picture, "legend", "Add a colour bar and a key to the marks").common().role(Framing),
    key(Picture, "legend-title", "TEXT", "What the colours mean, for the legend and the caption").prose().role(Framing),
    key(Picture, "heading", "TEXT", "Write this above the picture").prose(),
    key(Picture, "max-bytes", "SIZE", "The best picture that fits, such as 10MB").whole().role(Shared),

    key(KeyGroup::Graph, "plot", "EXPR", "Plot this in place of the term, such as 'term / index'").common().expression()
        .not_for(&[Walk, Board]),
    switch(KeyGroup::Graph, "diagonal", "Draw the line y = n").common().not_for(&[Walk, Board]),
    key(KeyGroup::Graph, "log", "AXES", "Make `x`, `y` or `xy` logarithmic").common().words_from(|| names_in(&LOG_AXES))
        .not_for(&[Walk, Board]),

    key(KeyGroup::Sheet, "per-row", "N", "Pictures in each row [default: the grid that fills the sheet best]").common().whole(),

    key(Film, "camera", "CAMERA", "`fixed`, `grow`, `follow`, or `story` to explain").common()
        .words_from(|| names_in(&CAMERAS)),
    key(Film, "duration", "SECONDS", "The length before the hold").replaces(&["frames"]),
    key(Film, "frames", "N", "Frames; 1 makes a still [default: 150, or more for a short walk]").whole()
        .replaces(&["duration"]),
    key(Film, "fps", "F", "Frames a second").or("25"),
    key(Film, "hold", "SECONDS", "How long the last frame stays").or("2"),
    key(Film, "loop", "N", "Plays in all; 0 is for ever").or("0").whole(),
    key(Film, "pace", "PACE", "`even` or `accelerate` [default: to suit the camera]").words_from(|| names_in(&PACES)),
    key(Film, "trail", "N", "The steps of the bright trail behind the head; 0 is none").whole(),
    key(Film, "color-span", "SPAN", "Spread the colours over the `whole` walk or the steps `so-far`")
        .also("colour-span").words_from(|| names_in(&COLOUR_SPANS)),
];

const fn key(group: KeyGroup, name: &'static str, value_name: &'static str, help: &'static str) -> Key {
    Key { value_name: Some(value_name), default: None, syntax: ValueSyntax::Other, ..switch(group, name, help) }
}

const fn switch(group: KeyGroup, name: &'static str, help: &'static str) -> Key {
    Key {
        name,
        alias: None,
        group,
        value_name: None,
        default: Some("false"),
        conflicts: &[],
        help,
        is_common: false,
        says_how_to_move: false,
        syntax: ValueSyntax::Switch,
        repeat: if matches!(group, Rule) { Refused } else { LastCounts },
        role: None,
        not_for: &[],
        words: Vec::new,
    }
}

impl Key {
    /// Returns the words that may appear in the key's value, for completion. A function's name ends with `(`.
    pub fn words(&self) -> Vec<String> {
        match self.syntax {
            ValueSyntax::Expression => {
                let functions = expr::function_names().into_iter().map(|name| format!("{name}("));
                expr::variable_names().into_iter().map(String::from).chain(functions).collect()
            }
            _ => (self.words)().into_iter().map(String::from).collect(),
        }
    }

    /// Returns whether a recipe of this `kind` may have the key.
    pub fn applies_to(&self, kind: Kind) -> bool {
        !self.not_for.contains(&kind)
    }

    /// Returns true if, of several values that are given at once, the key ignores all but the last.
    pub fn keeps_only_last_value(&self) -> bool {
        self.repeat == LastCounts
    }

    /// Returns whether the key credits or names one particular rule, and so is dropped when the rule changes.
    pub(super) fn is_credit(&self) -> bool {
        self.group == Credit
    }

    const fn not_for(self, kinds: &'static [Kind]) -> Self {
        Self { not_for: kinds, ..self }
    }

    const fn role(self, role: KeyRole) -> Self {
        Self { role: Some(role), ..self }
    }

    const fn with_expressions(self) -> Self {
        Self { syntax: ValueSyntax::WithExpressions, ..self }
    }

    const fn path(self, name_key: &'static str) -> Self {
        Self { syntax: ValueSyntax::Path(name_key), ..self }
    }

    const fn file_name(self) -> Self {
        Self { syntax: ValueSyntax::FileName, ..self }
    }

    const fn common(self) -> Self {
        Self { is_common: true, ..self }
    }

    const fn moving(self) -> Self {
        Self { says_how_to_move: true, ..self }
    }

    const fn repeated(self, repeat: Repeat) -> Self {
        Self { repeat, ..self }
    }

    const fn or(self, default: &'static str) -> Self {
        Self { default: Some(default), ..self }
    }

    const fn also(self, alias: &'static str) -> Self {
        Self { alias: Some(alias), ..self }
    }

    const fn replaces(self, conflicts: &'static [&'static str]) -> Self {
        Self { conflicts, ..self }
    }

    const fn words_from(self, words: fn() -> Vec<&'static str>) -> Self {
        Self { words, ..self }
    }

    const fn whole(self) -> Self {
        Self { syntax: ValueSyntax::WholeNumbers, ..self }
    }

    const fn expression(self) -> Self {
        Self { syntax: ValueSyntax::Expression, ..self }
    }

    const fn prose(self) -> Self {
        Self { syntax: ValueSyntax::Prose, ..self }
    }
}

pub fn find(name: &str) -> Result<&'static Key> {
    KEYS.iter().find(|key| key.name == name || key.alias == Some(name)).ok_or_else(|| {
        let hint = suggestion(name, KEYS.iter().map(|key| key.name));
        Error::input(format!("unknown key {}{hint}", quoted(name)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conflicts_are_mutual_and_no_name_is_used_twice() {
        for key in KEYS {
            assert!(std::ptr::eq(find(key.name).unwrap(), key), "{}", key.name);
            assert!(
                key.conflicts.iter().all(|rival| find(rival).unwrap().conflicts.contains(&key.name)),
                "{}",
                key.name
            );
        }
    }
}
