//! The built-in marks. Each is defined here: its figures, its style, its legend entry and its sentence.

use super::colour::{WHITE, plain_name};
use super::history::{self, Appearance};
use super::{MarkerShape, Rgb, Symbol};
use crate::base::quantity::grouped;
use crate::base::wording::length;
use crate::board::{Board, Point};
use crate::track::{KeptSteps, Moment, Record, Track, Trap};

#[derive(Debug)]
pub struct Mark {
    pub name: &'static str,
    /// A mark lies over those of a lower layer.
    pub layer: u8,
    /// Whether, before the walk's end, it is the head, in the colour of the step just made.
    pub is_head: bool,
    /// The radius of the ring that finds a small dot from afar, as a share of the usual. They differ, so that
    /// the rings of two neighbours stay apart.
    pub ring: Option<f64>,
    pub is_default: fn(&Moment) -> bool,
    pub figures: fn(&Moment) -> Vec<Figure>,
    pub style: fn(StyleContext) -> MarkStyle,
    pub legend_entry: fn(&Moment) -> String,
    /// Where it is after each count of steps.
    pub history: fn(&Track, &KeptSteps) -> Vec<Appearance>,
    /// The caption's sentence, given what the figure is called and whether there are several. [`Figure::facts`] fills
    /// its holes, and `{count}` is the number of figures.
    pub sentence: fn(&Moment, &str, bool) -> String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    Dot(Point),
    Step(Record),
}

#[derive(Clone, Copy)]
pub struct StyleContext {
    /// In print, symbols tell apart what grey does not.
    pub is_print: bool,
    pub is_trapped: bool,
}

#[derive(Clone)]
pub struct MarkStyle {
    pub colour: Rgb,
    pub colour_name: String,
    pub shape: MarkerShape,
}

impl MarkStyle {
    pub fn new(colour: Rgb, shape: MarkerShape) -> Self {
        Self { colour, colour_name: plain_name(colour).into(), shape }
    }

    /// What a caption calls one of its markers, or several: "blue dots".
    pub fn words(&self, are_several: bool) -> String {
        let plural_ending = if self.shape == MarkerShape::Cross { "es" } else { "s" };
        format!("{} {}{}", self.colour_name, self.shape.noun(), if are_several { plural_ending } else { "" })
    }
}

const GREEN: Rgb = [0, 240, 40];
const RED: Rgb = [255, 0, 0];
pub const BLUE: Rgb = [30, 80, 255];
const YELLOW: Rgb = [255, 255, 0];
const PINK: Rgb = [255, 120, 200];

/// The longest step stands out if it is this many times the mean.
const STANDS_OUT: f64 = 1.9;

const ROUTE: &str = "at step {step}, from square {from} to square {to}";

/// In the order of the legend and the caption.
pub static MARKS: [Mark; 7] = [
    Mark {
        name: "start",
        layer: 4,
        ring: Some(0.75),
        is_head: false,
        is_default: |_| true,
        figures: |moment| moment.starts().into_iter().map(Figure::Dot).collect(),
        style: |context| if context.is_trapped { dot(GREEN) } else { dot(WHITE) },
        legend_entry: |moment| match moment.formation.first_move() {
            1 => format!("start: square {}", number(moment, moment.start)),
            _ => "each walker's start".into(),
        },
        history: history::start,
        sentence: |moment, dot, _| match moment.formation.first_move() {
            1 => format!("The {dot} is the starting square, {{square}}."),
            _ => format!("A {dot} is the starting square of a walker."),
        },
    },
    Mark {
        name: "end",
        layer: 5,
        ring: Some(1.1),
        is_head: true,
        is_default: |moment| moment.is_trapped() || !moment.members.is_empty(),
        figures: |moment| moment.ends().into_iter().map(Figure::Dot).collect(),
        style: |context| match context.is_print {
            true => MarkStyle::new(RED, MarkerShape::Dot(Symbol::Square)),
            false => dot(RED),
        },
        legend_entry: |moment| match moment.members.len() {
            0 => format!("end: square {}", number(moment, moment.last)),
            _ => "each walker's end".into(),
        },
        history: history::ends,
        sentence: |moment, dot, _| match moment.members.len() {
            0 => format!("The {dot} is the last square, {{square}}."),
            _ => format!("A {dot} is the last square of a walker."),
        },
    },
    Mark {
        name: "blockers",
        layer: 2,
        ring: None,
        is_head: false,
        is_default: |moment| !moment.is_a_tour && moment.members.is_empty(),
        figures: |moment| moment.trapping_squares(|trap| &trap.blockers).into_iter().map(Figure::Dot).collect(),
        style: |_| dot(BLUE),
        legend_entry: |_| "blocking squares".into(),
        history: history::blockers,
        sentence: |_, dot, are_several| match are_several {
            false => format!("The {dot} is a visited square that blocks the next step."),
            true => format!("The {{count}} {dot} are visited squares that block the next step."),
        },
    },
    Mark {
        name: "failing",
        layer: 2,
        ring: None,
        is_head: false,
        is_default: |moment| {
            !moment.is_a_tour && moment.members.is_empty() && moment.trap().is_some_and(Trap::shows_failing)
        },
        figures: |moment| moment.trapping_squares(|trap| &trap.failing).into_iter().map(Figure::Dot).collect(),
        style: |_| MarkStyle::new(WHITE, MarkerShape::Cross),
        legend_entry: |_| "squares that fail the condition".into(),
        history: history::failing,
        sentence: |_, cross, are_several| match are_several {
            false => format!("The {cross} is a square one move from the end that fails the rule's condition."),
            true => format!("The {{count}} {cross} are squares one move from the end that fail the rule's condition."),
        },
    },
    Mark {
        name: "unvisited",
        layer: 3,
        ring: Some(1.5),
        is_head: false,
        is_default: |_| true,
        figures: |moment| moment.unvisited.map(Figure::Dot).into_iter().collect(),
        style: |context| match context.is_print {
            true => MarkStyle::new(YELLOW, MarkerShape::Dot(Symbol::Diamond)),
            false => dot(YELLOW),
        },
        legend_entry: |moment| {
            told(moment.unvisited, |square| format!("smallest unvisited: {}", number(moment, square)))
        },
        history: history::unvisited,
        sentence: |moment, dot, _| {
            format!("The {dot} is the smallest {}, square {{square}}.", moment.unvisited_scope.noun)
        },
    },
    Mark {
        name: "longest",
        layer: 1,
        ring: None,
        is_head: false,
        is_default: |moment| {
            moment.longest.is_some_and(|record| (record.size as f64).sqrt() >= STANDS_OUT * moment.stride)
        },
        figures: |moment| step_of(moment.longest),
        style: |_| dot(WHITE),
        legend_entry: |moment| {
            told(moment.longest, |record| {
                format!("longest step: {:.1} at step {}", (record.size as f64).sqrt(), grouped(record.step))
            })
        },
        history: history::longest,
        sentence: |_, line, _| format!("The {line} is the longest step, of {{length}} {ROUTE}."),
    },
    Mark {
        name: "change",
        layer: 0,
        ring: None,
        is_head: false,
        is_default: |_| false,
        figures: |moment| step_of(moment.largest_change),
        style: |_| dot(PINK),
        legend_entry: |moment| {
            told(moment.largest_change, |record| {
                format!("largest change: {} at step {}", record.size, grouped(record.step))
            })
        },
        history: history::largest_change,
        sentence: |_, line, _| format!("The {line} is the largest change in number, of {{change}} {ROUTE}."),
    },
];

impl Mark {
    /// Its sentence about those of its figures that are in the picture, which it calls `noun`.
    pub fn describe(&self, moment: &Moment, noun: &str, figures: &[Figure]) -> String {
        let sentence = (self.sentence)(moment, noun, figures.len() > 1).replace("{count}", &figures.len().to_string());
        let facts = figures.first().map_or(Vec::new(), |figure| figure.facts(moment.board));
        facts.iter().fold(sentence, |sentence, (hole, fact)| sentence.replace(hole, fact))
    }

    /// Whether it is drawn as a line, and not as dots.
    pub fn is_a_step(&self) -> bool {
        matches!(self.name, "longest" | "change")
    }
}

impl PartialEq for Mark {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Figure {
    /// A dot's two ends are one.
    pub fn ends(self) -> [Point; 2] {
        match self {
            Self::Dot(square) => [square, square],
            Self::Step(Record { from, to, .. }) => [from, to],
        }
    }

    /// What goes into the holes of a sentence. The page to zoom into has the same, in `words.js`.
    fn facts(self, board: Board) -> Vec<(&'static str, String)> {
        let [from, to] = self.ends().map(|square| board.number_of(square));
        match self {
            Self::Dot(_) => vec![("{square}", to.to_string())],
            Self::Step(record) => vec![
                ("{step}", record.step.to_string()),
                ("{from}", from.to_string()),
                ("{to}", to.to_string()),
                ("{change}", from.abs_diff(to).to_string()),
                ("{length}", length(board.lattice().length_squared(record.to - record.from))),
            ],
        }
    }
}

fn dot(colour: Rgb) -> MarkStyle {
    MarkStyle::new(colour, MarkerShape::DOT)
}

fn number(moment: &Moment, square: Point) -> i64 {
    moment.board.number_of(square)
}

fn step_of(record: Option<Record>) -> Vec<Figure> {
    record.map(Figure::Step).into_iter().collect()
}

/// A mark with no figure has no words either.
fn told<T>(fact: Option<T>, words: impl FnOnce(T) -> String) -> String {
    fact.map(words).unwrap_or_default()
}
