//! What the legend and the caption say about the built-in marks.

use super::{Figure, MarkStyle};
use crate::base::quantity::grouped;
use crate::base::wording::length;
use crate::board::Board;
use crate::recipe::BuiltInMark;
use crate::render::scene::{MarkerShape, Symbol};
use crate::track::Moment;

const ROUTE: &str = "at step {step}, from square {from} to square {to}";

impl BuiltInMark {
    /// Returns the words beside the mark in a legend. They are empty if the mark has no figure at `moment`.
    pub(crate) fn legend_entry(self, moment: &Moment) -> String {
        let Some(&figure) = self.figures(moment).first() else { return String::new() };
        let number = moment.board.number_of(figure.ends()[1]);
        match (self, figure) {
            (Self::Start, _) if moment.formation.first_move() > 1 => "each walker's start".into(),
            (Self::Start, _) => format!("start: square {number}"),
            (Self::End, _) if !moment.members.is_empty() => "each walker's end".into(),
            (Self::End, _) => format!("end: square {number}"),
            (Self::Blockers, _) => "blocking squares".into(),
            (Self::Failing, _) => "squares that fail the condition".into(),
            (Self::Longest, Figure::Step(record)) => {
                format!("longest step: {:.1} at step {}", (record.size as f64).sqrt(), grouped(record.step))
            }
            (_, Figure::Step(record)) => format!("largest change: {} at step {}", record.size, grouped(record.step)),
            (_, Figure::Dot(_)) => format!("smallest unvisited: {number}"),
        }
    }

    /// Returns the caption's sentence about this mark, in which `noun` names its markers. The sentence has placeholders
    /// such as `{square}` and `{count}`, which [`Self::describe`] fills.
    pub(crate) fn sentence(self, moment: &Moment, noun: &str, are_several: bool) -> String {
        match self {
            Self::Start if moment.formation.first_move() > 1 => format!("A {noun} is the starting square of a walker."),
            Self::Start => format!("The {noun} is the starting square, {{square}}."),
            Self::End if !moment.members.is_empty() => format!("A {noun} is the last square of a walker."),
            Self::End => format!("The {noun} is the last square, {{square}}."),
            Self::Blockers if are_several => {
                format!("The {{count}} {noun} are visited squares that block the next step.")
            }
            Self::Blockers => format!("The {noun} is a visited square that blocks the next step."),
            Self::Failing if are_several => {
                format!("The {{count}} {noun} are squares one move from the end that fail the rule's condition.")
            }
            Self::Failing => format!("The {noun} is a square one move from the end that fails the rule's condition."),
            Self::Unvisited => {
                format!("The {noun} is the smallest {}, square {{square}}.", moment.unvisited_scope.noun)
            }
            Self::Longest => format!("The {noun} is the longest step, of {{length}} {ROUTE}."),
            Self::Change => format!("The {noun} is the largest change in number, of {{change}} {ROUTE}."),
        }
    }

    /// Returns the caption's sentence about this mark, with the count of `figures` and the facts of the first one
    /// filled in. `noun` names the mark's markers.
    pub(crate) fn describe(self, moment: &Moment, noun: &str, figures: &[Figure]) -> String {
        let mut sentence =
            self.sentence(moment, noun, figures.len() > 1).replace("{count}", &figures.len().to_string());
        if let Some(&figure) = figures.first() {
            for (hole, fact) in facts(figure, moment.board) {
                sentence = sentence.replace(hole, &fact);
            }
        }
        sentence
    }
}

/// Returns the placeholders for the facts about `figure`, such as `{square}`, each with the text that replaces it. The
/// viewer's `words.js` fills the same placeholders.
fn facts(figure: Figure, board: Board) -> Vec<(&'static str, String)> {
    let [from, to] = figure.ends().map(|square| board.number_of(square));
    match figure {
        Figure::Dot(_) => vec![("{square}", to.to_string())],
        Figure::Step(record) => vec![
            ("{step}", record.step.to_string()),
            ("{from}", from.to_string()),
            ("{to}", to.to_string()),
            ("{change}", from.abs_diff(to).to_string()),
            ("{length}", length(board.lattice().length_squared(record.to - record.from))),
        ],
    }
}

impl MarkStyle {
    /// Returns a caption's name for the shape of a marker, such as "diamond".
    pub fn shape_noun(&self) -> &'static str {
        match self.shape {
            MarkerShape::Dot(Symbol::Square) => "square",
            MarkerShape::Dot(Symbol::Diamond) => "diamond",
            shape => shape.name(),
        }
    }

    /// Returns a caption's name for one marker or for several, such as "blue dots".
    pub fn words(&self, are_several: bool) -> String {
        let plural_ending = if self.shape == MarkerShape::Cross { "es" } else { "s" };
        format!("{} {}{}", self.colour_name, self.shape_noun(), if are_several { plural_ending } else { "" })
    }
}
