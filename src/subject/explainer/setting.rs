//! What a rule needs besides its moves, in English without formulas: its board, its start, and its limits.

use super::Explainer;
use crate::base::wording::listed;
use crate::board::Numbering;
use crate::recipe::{Avoid, Moves, PlacementRule, Rule, Stuck, Tie, TurtleRule, WalkRule};

const DROPS_OUT: &str = "A walker that is trapped drops out.";
const ALL_STOP: &str = "All stop as soon as one walker is trapped.";

impl Explainer<'_> {
    /// Returns sentences on how the board is numbered, where the run starts, and what happens at a tie or a trap.
    pub fn setting_in_words(&self) -> String {
        let board = self.core.board;
        let opening = self.settings.rule.opening();
        let squares = listed(opening.iter().map(|&square| self.name(square)));
        let start_of_a_walk = if self.core.formation.starts_apart() {
            format!(", and the walkers start in turn on {squares}")
        } else {
            format!(", and the walk {} {squares}", if opening.len() == 1 { "starts on" } else { "opens with" })
        };
        let (mut start, mut limits) = match &self.settings.rule {
            Rule::Walk(rule) => (start_of_a_walk, limits_of_a_walk(rule)),
            Rule::Turtle(rule) => (start_of_a_walk, limits_of_turtles(rule)),
            Rule::Placement(rule) => (format!(", and the first piece is on {squares}"), limits_of_a_placement(rule)),
            Rule::Filling(rule) => (opening_values(&rule.opening), Vec::new()),
        };
        if self.settings.data.is_some() {
            start.clear();
        }
        if !self.settings.has_stated_rule() || self.settings.is_tour() {
            limits.clear();
        }
        limits.insert(0, format!("The squares are numbered from {} {}{start}.", board.first, manner(board.numbering)));
        limits.join(" ")
    }
}

/// Returns how a board is numbered, such as "along a square spiral".
fn manner(numbering: Numbering) -> String {
    let manner = match numbering {
        Numbering::Spiral => "along a square spiral",
        Numbering::Diamond => "along a diamond spiral",
        Numbering::Triangle => "row by row in a triangle of hexagons",
        Numbering::Rectangle { width, height } => {
            return format!("row by row on a board that is {width} wide and {height} high");
        }
        Numbering::Hex => "along a hexagonal spiral",
        Numbering::DoubleSpiral => "in turn along two square spirals",
        Numbering::QuadrupleSpiral => "in turn along four square spirals",
        Numbering::OpenRectangle => "along nested open rectangles in a half-plane",
        Numbering::Shells => "along square shells in a quadrant",
        Numbering::Antidiagonal => "along the antidiagonals of a quadrant",
        Numbering::Zigzag => "to and fro along the antidiagonals of a quadrant",
        Numbering::HalfZigzag => "to and fro along the diagonals of a half-plane",
    };
    manner.into()
}

fn opening_values(values: &[i64]) -> String {
    match values {
        [] => String::new(),
        [value] => format!(", and the first holds {value}"),
        _ => format!(", and the first hold {}", listed(values.iter().map(i64::to_string))),
    }
}

fn limits_of_a_walk(rule: &WalkRule) -> Vec<String> {
    let mut sentences = Vec::new();
    match rule.max_visits {
        Some(1) => {}
        Some(most) => sentences.push(format!("A square may be visited {most} times.")),
        None => sentences.push("A square may be visited any number of times.".into()),
    }
    let is_by_distance = rule.pieces.iter().any(|piece| matches!(piece, Moves::Nearest | Moves::Innermost));
    if rule.tie == Tie::Stop {
        sentences.push("The walk ends where two squares are equally good.".into());
    } else if rule.can_tie() && (is_by_distance || !rule.rank.is_empty()) {
        sentences.push("A tie goes to the lowest number.".into());
    }
    match rule.stuck {
        Stuck::Back => sentences.push("Where no move is left, the walk goes back one square along its route.".into()),
        Stuck::Stop if rule.core.walkers > 1 && rule.can_be_trapped() => sentences.push(DROPS_OUT.into()),
        Stuck::Stop => {}
        Stuck::StopAll => sentences.push(ALL_STOP.into()),
    }
    sentences
}

fn limits_of_turtles(rule: &TurtleRule) -> Vec<String> {
    let mut sentences = Vec::new();
    match rule.max_visits {
        Some(1) => sentences.push("A walker is trapped if it would land on a visited square.".into()),
        Some(most) => sentences.push(format!("A walker is trapped if it would land on a square with {most} visits.")),
        None => {}
    }
    if rule.stops_together {
        sentences.push(ALL_STOP.into());
    } else if rule.core.walkers > 1 {
        sentences.push(DROPS_OUT.into());
    }
    sentences
}

fn limits_of_a_placement(rule: &PlacementRule) -> Vec<String> {
    let mut sentences = Vec::new();
    if rule.core.board.numbering.is_finite() {
        sentences.push("The placement ends when a turn finds no square.".into());
    }
    match (rule.avoid, rule.core.walkers) {
        (Avoid::Rivals, _) => sentences.push("Only the attacks of the other walkers count.".into()),
        (Avoid::All, 2..) => sentences.push("The attacks of all pieces count.".into()),
        (Avoid::Previous, 2..) => sentences.push("Only the attacks of the previous walker count.".into()),
        (Avoid::All | Avoid::Previous, _) => {}
    }
    sentences
}
