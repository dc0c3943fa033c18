//! The comment that defines a sequence: its board, its rule and what it lists.

use super::glossary::file_name;
use crate::base::wording::{listed, one_line};
use crate::board::Numbering;
use crate::recipe::{Avoid, Moves, Rule, Stuck, Tie, WalkerKind};
use crate::subject::Explainer;
use crate::subject::run::Setup;

/// What to say of a key that is set, with its value for the `@`.
const SENTENCES: [(&str, &str); 5] = [
    ("label", "The label of a square is @."),
    ("term", "The sequence lists @, for the start and then for each step."),
    ("select", "It lists only the steps where @."),
    ("records", "It lists only the steps where @ is greater than ever before."),
    ("state", "A running value is given by its first value and its next: @."),
];

pub fn definition(setup: &Setup, explainer: &Explainer) -> String {
    let mut sentences = vec![explainer.rule_in_words(), opening(setup)];
    let is_typed = setup.recipe.get("description").is_none();
    if setup.has_stated_rule() && !setup.is_tour() {
        sentences.extend(is_typed.then(|| of_the_walkers(setup)).into_iter().flatten());
        sentences.extend(of_a_tie(&setup.rule).map(String::from));
        let stops_all = setup.rule.stuck == Stuck::StopAll;
        sentences.extend(stops_all.then(|| "All stop as soon as one walker is trapped.".into()));
    }
    sentences.extend(is_typed.then(|| of_the_terms(setup)).into_iter().flatten());
    let until = setup.recipe.get("until").map(one_line);
    sentences.extend(until.map(|until| format!("It is cut off after the first step where {until}.")));
    sentences.join(" ")
}

fn of_a_tie(rule: &Rule) -> Option<&'static str> {
    let is_by_distance = rule.pieces.iter().any(|piece| matches!(piece, Moves::Nearest | Moves::Innermost));
    match rule.tie {
        Tie::Stop => Some("The walk ends where two squares are equally good."),
        Tie::Lowest => {
            (rule.can_tie() && (is_by_distance || !rule.rank.is_empty())).then_some("A tie goes to the lowest number.")
        }
    }
}

/// Such as "along a square spiral".
fn manner(numbering: Numbering) -> &'static str {
    match numbering {
        Numbering::Spiral => "along a square spiral",
        Numbering::Diamond => "along a diamond spiral",
        Numbering::Hex => "along a hexagonal spiral",
        Numbering::DoubleSpiral => "in turn along two square spirals",
        Numbering::QuadrupleSpiral => "in turn along four square spirals",
        Numbering::OpenRectangle => "along nested open rectangles in a half-plane",
        Numbering::Shells => "along square shells in a quadrant",
        Numbering::Antidiagonal => "along the antidiagonals of a quadrant",
        Numbering::Zigzag => "to and fro along the antidiagonals of a quadrant",
        Numbering::HalfZigzag => "to and fro along the diagonals of a half-plane",
    }
}

fn opening(setup: &Setup) -> String {
    let board = setup.rule.board;
    let numbering = format!("The squares are numbered from {} {}", board.first, manner(board.numbering));
    let start = listed(setup.rule.start.iter().map(|&square| board.number_of(square).to_string()));
    match setup.rule.start.len() {
        _ if setup.steps_in_data().is_some() => format!("{numbering}."),
        _ if setup.rule.is_placement() => format!("{numbering}, and the first piece is on {start}."),
        1 => format!("{numbering}, and the walk starts on {start}."),
        _ => format!("{numbering}, and the walk opens with {start}."),
    }
}

/// What limits the walkers, beyond their moves.
fn of_the_walkers(setup: &Setup) -> Vec<String> {
    let rule = &setup.rule;
    let mut sentences = Vec::new();
    sentences.extend(match (&rule.walker_kind, rule.max_visits) {
        (WalkerKind::Turtle { .. }, Some(1)) => Some("It is trapped if it would land on a visited square.".into()),
        (WalkerKind::Turtle { .. }, Some(most)) => {
            Some(format!("It is trapped if it would land on a square with {most} visits."))
        }
        (WalkerKind::Choice, Some(most @ 2..)) => Some(format!("A square may be visited {most} times.")),
        (WalkerKind::Choice, None) => Some("A square may be visited any number of times.".into()),
        _ => None,
    });
    sentences.extend(
        match (&rule.walker_kind, rule.stuck, rule.walkers) {
            (_, Stuck::Back, _) => Some("Where no move is left, the walk goes back one square along its route."),
            (WalkerKind::Placement(Avoid::Rivals), ..) => Some("Only the attacks of the other walkers count."),
            (WalkerKind::Placement(Avoid::All), _, 2..) => Some("The attacks of all pieces count."),
            (WalkerKind::Placement(Avoid::Previous), _, 2..) => Some("Only the attacks of the previous walker count."),
            (_, Stuck::Stop, 2..) if !rule.is_search() => Some("A walker that is trapped drops out."),
            _ => None,
        }
        .map(String::from),
    );
    sentences
}

/// What the sequence lists.
fn of_the_terms(setup: &Setup) -> Vec<String> {
    let recipe = &setup.recipe;
    let label_file = recipe.get("label-file").map(file_name);
    let mut sentences = Vec::from_iter(
        label_file.map(|name| format!("The labels of the squares, in order, are the terms of the file {name}.")),
    );
    for (key, sentence) in SENTENCES {
        let value = recipe.get(key).or(recipe.get("records").filter(|_| key == "term"));
        sentences.extend(value.map(|value| sentence.replace('@', &one_line(value))));
    }
    if setup.rule.listing.is_inverse {
        let offset = setup.rule.offset;
        sentences.push(format!(
            "The sequence lists, for each square in order, when it is first visited; the start counts as {offset}."
        ));
    } else if recipe.has_any(&["label", "label-file"]) && !recipe.has_any(&["term", "records"]) {
        sentences.push("The sequence lists the labels.".into());
    }
    sentences
}
