//! The comment that defines a sequence: its board, its rule and what it lists.

use crate::base::wording::listed;
use crate::board::Numbering;
use crate::recipe::{Avoid, Filling, Moves, Rule, Stuck, Tie, WalkerKind};
use crate::subject::run::RunSettings;
use crate::subject::{Explainer, Setup};

pub fn definition(setup: &Setup, settings: &RunSettings, explainer: &Explainer) -> String {
    let rule = &settings.rule;
    let mut sentences = vec![explainer.rule_in_words(setup), opening(settings)];
    let is_typed = setup.credit.description.is_none();
    if settings.has_stated_rule() && !settings.is_tour() {
        sentences.extend(is_typed.then(|| of_the_walkers(rule)).into_iter().flatten());
        sentences.extend(of_a_tie(rule).map(String::from));
        sentences.extend((rule.stuck == Stuck::StopAll).then(|| "All stop as soon as one walker is trapped.".into()));
    }
    sentences.extend(is_typed.then(|| of_the_terms(rule)).into_iter().flatten());
    sentences
        .extend(rule.source.until.iter().map(|until| format!("It is cut off after the first step where {until}.")));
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

fn opening(settings: &RunSettings) -> String {
    let board = settings.rule.board;
    let numbering = format!("The squares are numbered from {} {}", board.first, manner(board.numbering));
    let start = listed(settings.rule.start.iter().map(|&square| board.number_of(square).to_string()));
    match settings.rule.start.len() {
        _ if settings.data.is_some() => format!("{numbering}."),
        _ if let Some(Filling { opening, .. }) = settings.rule.filling() => match &opening[..] {
            [] => format!("{numbering}."),
            [value] => format!("{numbering}, and the first holds {value}."),
            values => format!("{numbering}, and the first hold {}.", listed(values.iter().map(i64::to_string))),
        },
        _ if settings.rule.is_placement() => format!("{numbering}, and the first piece is on {start}."),
        _ if settings.rule.starts_apart => format!("{numbering}, and the walkers start in turn on {start}."),
        1 => format!("{numbering}, and the walk starts on {start}."),
        _ => format!("{numbering}, and the walk opens with {start}."),
    }
}

/// What limits the walkers, beyond their moves.
fn of_the_walkers(rule: &Rule) -> Vec<String> {
    let mut sentences = Vec::new();
    if rule.is_placement() && rule.can_be_trapped() {
        sentences.push("It ends when a turn finds no such square.".into());
    }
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
            (_, Stuck::Stop, 2..) if rule.can_be_trapped() => Some("A walker that is trapped drops out."),
            _ => None,
        }
        .map(String::from),
    );
    sentences
}

/// What the sequence lists.
fn of_the_terms(rule: &Rule) -> Vec<String> {
    let source = &rule.source;
    let term = source.term.clone().or(source.records.clone());
    let for_each =
        if rule.filling().is_some() { ", for each square." } else { ", for the start and then for each step." };
    let quotations = [
        ("The labels of the squares, in order, are the terms of the file ", &source.label_file, "."),
        ("The label of a square is ", &source.label, "."),
        ("The sequence lists ", &term, for_each),
        ("It lists only the steps where ", &source.select, "."),
        ("It lists only the steps where ", &source.records, " is greater than ever before."),
        ("A running value is given by its first value and its next: ", &source.states, "."),
    ];
    let sentence =
        |(before, text, after): (&str, &Option<String>, &str)| Some(format!("{before}{}{after}", text.as_ref()?));
    let mut sentences = Vec::from_iter(quotations.into_iter().filter_map(sentence));
    if let Some(least) = rule.least_value().filter(|_| rule.listing.is_inverse) {
        sentences.push(format!("The sequence lists, for each value from {least} on, when it is first written; the first square counts as {}.", rule.offset));
    } else if rule.listing.is_inverse {
        sentences.push(format!(
            "The sequence lists, for each square in order, when it is first visited; the start counts as {}.",
            rule.offset
        ));
    } else if term.is_none() && (source.label.is_some() || source.label_file.is_some()) {
        sentences.push("The sequence lists the labels.".into());
    }
    sentences
}
