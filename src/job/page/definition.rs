//! The comments that define a sequence: its board, its rule, and the words in its expressions.

use crate::base::wording::{listed, one_line};
use crate::board::Numbering;
use crate::recipe::{Avoid, Gait};
use crate::walk::{Explainer, Setup};

/// What to say of a key that is set, with its value for the `@`.
const SENTENCES: [(&str, &str); 6] = [
    ("label", "The label of a square is @."),
    ("term", "The sequence lists @, for the start and then for each step."),
    ("select", "It lists only the steps where @."),
    ("records", "It lists only the steps where @ is greater than ever before."),
    ("until", "It is cut off after the first step where @."),
    ("state", "A running value is given by its first value and its next: @."),
];

/// The keys whose expressions may be quoted in the comments or the example.
const QUOTED_KEYS: [&str; 12] =
    ["moves", "where", "rank", "turn", "forward", "label", "term", "select", "records", "until", "def", "state"];

const GLOSSARY: [(&[&str], &str); 18] = [
    (&["n"], "n is the number of the square that is tried"),
    (&["x", "y"], "(x,y) is the position of the square that is tried"),
    (&["dx", "dy"], "(dx,dy) is the move"),
    (&["direction"], "direction is the move's angle in degrees"),
    (&["cur"], "cur is the number of the current square"),
    (&["cur_x", "cur_y"], "(cur_x,cur_y) is the current position"),
    (&["prev"], "prev is the number of the square before the current one"),
    (&["prev_dx", "prev_dy"], "(prev_dx,prev_dy) is the previous move"),
    (&["step"], "step counts the steps from 1"),
    (&["walker"], "walker tells whose step it is"),
    (&["visits", "cur_visits", "visited"], "visits are counted as the walk goes"),
    (&["neighbours", "neighbors"], "neighbours counts the visited squares one move from the square that is tried"),
    (&["crosses"], "crosses tells whether the move meets an earlier one"),
    (&["seen"], "seen(E) tells whether E had its value at an earlier step"),
    (&["unvisited"], "unvisited is the smallest unvisited square"),
    (&["label", "cur_label"], "label is what is written on a square"),
    (&["champernowne"], "champernowne(i) is digit i of 0123456789101112..., counted from 0"),
    (&["digitset"], "digitset(m) has bit d set if m has the digit d"),
];

pub fn comments(setup: &Setup, explainer: &Explainer) -> Vec<String> {
    let mut rule = vec![explainer.rule_in_words(), opening(setup)];
    if setup.recipe.get("description").is_none() && setup.has_stated_rule() {
        rule.extend(particulars(setup));
    }
    if setup.has_stated_rule() && !setup.is_tour() && matches!(setup.rule.gait, Gait::Choice) && can_tie(setup) {
        rule.push("A tie goes to the lowest number.".into());
    }
    [rule.join(" ")].into_iter().chain(glossary(setup)).collect()
}

fn can_tie(setup: &Setup) -> bool {
    use crate::recipe::Moves::{Innermost, Nearest};
    !setup.rule.rank.is_empty() || setup.rule.pieces.iter().any(|piece| matches!(piece, Nearest | Innermost))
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

/// What a description would have said, beyond the moves.
fn particulars(setup: &Setup) -> Vec<String> {
    let rule = &setup.rule;
    let mut sentences = Vec::new();
    sentences
        .extend(rule.max_visits.filter(|&most| most > 1).map(|most| format!("A square may be visited {most} times.")));
    sentences
        .extend(rule.backs_out.then(|| "Where no move is left, the walk goes back one square along its route.".into()));
    if let (Gait::Placement(avoid), 2..) = (&rule.gait, rule.walkers) {
        sentences.push(String::from(match avoid {
            Avoid::Rivals => "Only the attacks of the other walkers count.",
            Avoid::All => "The attacks of all pieces count.",
            Avoid::Previous => "Only the attacks of the previous walker count.",
        }));
    }
    sentences.extend(
        rule.listing
            .is_inverse
            .then(|| "The sequence lists, for each square in order, when it is first visited.".into()),
    );
    for (key, sentence) in SENTENCES {
        let value = setup.recipe.get(key).or(setup.recipe.get("records").filter(|_| key == "term"));
        sentences.extend(value.map(|value| sentence.replace('@', &one_line(value))));
    }
    sentences
}

fn glossary(setup: &Setup) -> Option<String> {
    let quoted = Vec::from_iter(QUOTED_KEYS.iter().filter_map(|key| setup.recipe.get(key))).join(" ");
    let words = Vec::from_iter(quoted.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_'));
    let names = &setup.rule.names;
    let is_built_in = |name: &&str| words.contains(name) && names.own().all(|own| own != *name);
    let used = GLOSSARY.iter().filter(|(names, _)| names.iter().any(is_built_in));
    let mut meanings = Vec::from_iter(used.map(|(_, meaning)| meaning.to_string()));
    meanings.extend(names.lets.iter().map(|(name, value)| format!("{name} = {value}")));
    meanings.extend(setup.recipe.get("def").map(one_line));
    (!meanings.is_empty()).then(|| format!("The expressions here are written as in PARI/GP: {}.", meanings.join("; ")))
}
