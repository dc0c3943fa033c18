//! The comment that defines a sequence: its board, its rule and what it lists.

use crate::base::wording::listed;
use crate::board::Numbering;
use crate::recipe::{Avoid, Moves, PlacementRule, Rule, Stuck, Tie, TurtleRule, WalkRule};
use crate::subject::run::RunSettings;
use crate::subject::{Explainer, Setup};

const DROPS_OUT: &str = "A walker that is trapped drops out.";
const ALL_STOP: &str = "All stop as soon as one walker is trapped.";

pub fn definition(setup: &Setup, settings: &RunSettings, explainer: &Explainer) -> String {
    let rule = &settings.rule;
    let mut sentences = vec![explainer.rule_in_words(setup), opening(settings)];
    let is_typed = setup.credit.description.is_none();
    if settings.has_stated_rule() && !settings.is_tour() {
        sentences.extend(match rule {
            Rule::Walk(walk) => limits_of_a_walk(walk, is_typed),
            Rule::Turtle(turtle) => limits_of_turtles(turtle, is_typed),
            Rule::Placement(placement) if is_typed => limits_of_a_placement(placement),
            Rule::Placement(_) | Rule::Filling(_) => Vec::new(),
        });
    }
    sentences.extend(is_typed.then(|| of_the_terms(rule)).into_iter().flatten());
    sentences.extend(
        rule.core().source.until.iter().map(|until| format!("It is cut off after the first step where {until}.")),
    );
    sentences.join(" ")
}

fn tie_words(rule: &WalkRule) -> Option<&'static str> {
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
    let board = settings.rule.core().board;
    let numbering = format!("The squares are numbered from {} {}", board.first, manner(board.numbering));
    let opening = settings.rule.opening();
    let start = listed(opening.iter().map(|&square| board.number_of(square).to_string()));
    match &settings.rule {
        _ if settings.data.is_some() => format!("{numbering}."),
        Rule::Filling(filling) => match &filling.opening[..] {
            [] => format!("{numbering}."),
            [value] => format!("{numbering}, and the first holds {value}."),
            values => format!("{numbering}, and the first hold {}.", listed(values.iter().map(i64::to_string))),
        },
        Rule::Placement(_) => format!("{numbering}, and the first piece is on {start}."),
        rule if rule.core().formation.starts_apart() => {
            format!("{numbering}, and the walkers start in turn on {start}.")
        }
        _ if opening.len() == 1 => format!("{numbering}, and the walk starts on {start}."),
        _ => format!("{numbering}, and the walk opens with {start}."),
    }
}

/// Returns what limits the walkers, beyond their moves. The catalogue's descriptions say most of that, so a rule that
/// `is_typed` gets more sentences.
fn limits_of_a_walk(rule: &WalkRule, is_typed: bool) -> Vec<String> {
    let mut sentences = Vec::new();
    if is_typed {
        match rule.max_visits {
            Some(1) => {}
            Some(most) => sentences.push(format!("A square may be visited {most} times.")),
            None => sentences.push("A square may be visited any number of times.".into()),
        }
        match rule.stuck {
            Stuck::Back => {
                sentences.push("Where no move is left, the walk goes back one square along its route.".into())
            }
            Stuck::Stop if rule.core.walkers > 1 && rule.can_be_trapped() => sentences.push(DROPS_OUT.into()),
            Stuck::Stop | Stuck::StopAll => {}
        }
    }
    sentences.extend(tie_words(rule).map(String::from));
    sentences.extend((rule.stuck == Stuck::StopAll).then(|| ALL_STOP.into()));
    sentences
}

fn limits_of_turtles(rule: &TurtleRule, is_typed: bool) -> Vec<String> {
    let mut sentences = Vec::new();
    match rule.max_visits.filter(|_| is_typed) {
        Some(1) => sentences.push("It is trapped if it would land on a visited square.".into()),
        Some(most) => sentences.push(format!("It is trapped if it would land on a square with {most} visits.")),
        None => {}
    }
    if rule.stops_together {
        sentences.push(ALL_STOP.into());
    } else if is_typed && rule.core.walkers > 1 {
        sentences.push(DROPS_OUT.into());
    }
    sentences
}

fn limits_of_a_placement(rule: &PlacementRule) -> Vec<String> {
    let mut sentences = Vec::new();
    if rule.core.board.numbering.is_finite() {
        sentences.push("It ends when a turn finds no such square.".into());
    }
    match (rule.avoid, rule.core.walkers) {
        (Avoid::Rivals, _) => sentences.push("Only the attacks of the other walkers count.".into()),
        (Avoid::All, 2..) => sentences.push("The attacks of all pieces count.".into()),
        (Avoid::Previous, 2..) => sentences.push("Only the attacks of the previous walker count.".into()),
        (Avoid::All | Avoid::Previous, _) => {}
    }
    sentences
}

/// What the sequence lists.
fn of_the_terms(rule: &Rule) -> Vec<String> {
    let source = &rule.core().source;
    let term = source.term.clone().or(source.records.clone());
    let for_each = format!(", for {}.", rule.vocabulary().each_item);
    let quotations = [
        ("The labels of the squares, in order, are the terms of the file ", &source.label_file, "."),
        ("The label of a square is ", &source.label, "."),
        ("The sequence lists ", &term, &for_each),
        ("It lists only the steps where ", &source.select, "."),
        ("It lists only the steps where ", &source.records, " is greater than ever before."),
        ("A running value is given by its first value and its next: ", &source.states, "."),
    ];
    let sentence =
        |(before, text, after): (&str, &Option<String>, &str)| Some(format!("{before}{}{after}", text.as_ref()?));
    let mut sentences = Vec::from_iter(quotations.into_iter().filter_map(sentence));
    if let Rule::Filling(filling) = rule
        && let Some(least) = filling.floor().filter(|_| rule.core().listing.is_inverse)
    {
        sentences.push(format!("The sequence lists, for each value from {least} on, when it is first written; the first square counts as {}.", rule.core().offset));
    } else if rule.core().listing.is_inverse {
        sentences.push(format!(
            "The sequence lists, for each square in order, when it is first visited; the start counts as {}.",
            rule.core().offset
        ));
    } else if term.is_none() && (source.label.is_some() || source.label_file.is_some()) {
        sentences.push("The sequence lists the labels.".into());
    }
    sentences
}
