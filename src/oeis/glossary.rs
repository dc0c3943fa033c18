//! Explains the names in an entry's expressions, and keeps the letter n for the index.

use crate::expr::Definition;
use crate::recipe::Rule;

/// The names that may replace `n`, a square's number, in a formula. The first that the text does not use is chosen.
const LETTERS_FOR_A_NUMBER: [&str; 8] = ["k", "m", "j", "t", "u", "v", "w", "square"];

const GLOSSARY: [(&[&str], &str); 26] = [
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
    (&["visits"], "visits counts the earlier visits to the square that is tried"),
    (&["cur_visits"], "cur_visits counts the visits to the current square, with the present one"),
    (&["visited"], "visited(x,y) counts the visits to (x,y) so far"),
    (&["number"], "number(x,y) is the number of the square at (x,y)"),
    (&["tau"], "tau is numdiv, the number of divisors"),
    (&["neighbours", "neighbors"], "neighbors counts the visited squares one move from the square that is tried"),
    (&["exits"], "exits counts the open squares one move from the square that is tried"),
    (&["contains"], "contains(V,a) tells whether a is an entry of the vector V"),
    (&["x_of"], "x_of(i) is the x of square i"),
    (&["y_of"], "y_of(i) is the y of square i"),
    (&["crosses"], "crosses tells whether the move meets an earlier one"),
    (
        &["seen"],
        "seen(E) tells whether E had its value at an earlier step, or for a vector whether an entry was one before or stands in it twice",
    ),
    (&["unvisited"], "unvisited is the smallest unvisited square"),
    (&["cur_label"], "cur_label is the label of the current square"),
    (&["champernowne"], "champernowne(i) is digit i of 0123456789101112..., counted from 0"),
    (&["digitset"], "digitset(m) has bit d set if m has the digit d"),
];

/// The phrases that explain built-in names in the formulas of a filling, each with the names that it covers. They come
/// before those of `GLOSSARY`, and override them.
const OF_A_FILLING: [(&[&str], &str); 8] = [
    (&["value"], "value is the value that is tried"),
    (&["n"], "n is the number of the square that is filled"),
    (&["x", "y"], "(x,y) is the position of the square that is filled"),
    (&["step"], "step counts the squares from 0"),
    (&["around"], "around(P) is the vector of the values on the filled squares that the piece P attacks"),
    (&["at"], "at(x,y) is the value on (x,y), or 0"),
    (&["visited"], "visited(x,y) tells whether (x,y) has a value"),
    (
        &["holders"],
        "holders(v) is the vector of the numbers of the squares that have the value v already, and holders is holders(value)",
    ),
];

/// Returns `formula`, followed by a sentence that explains its names if any need that. The result follows the usage of
/// the OEIS, so another letter replaces `n`.
pub fn with_meanings(rule: &Rule, formula: &str) -> String {
    let mut text = formula.to_owned();
    // A definition may use an earlier one, and other names.
    let mut definitions = Vec::new();
    for definition in rule.core().source.definitions.iter().rev() {
        if has_word(&text, Definition::name_in(definition)) {
            text = format!("{text} {definition}");
            definitions.insert(0, definition.clone());
        }
    }
    let names = &rule.core().names;
    let is_used = |name: &str| has_word(&rule.core().source.expressions, name) && has_word(&text, name);
    let is_built_in = |name: &&str| is_used(name) && names.own().all(|own| own != *name);
    let first = if matches!(rule, Rule::Filling(_)) { &OF_A_FILLING[..] } else { &[] };
    let others = GLOSSARY.iter().filter(|(names, _)| first.iter().all(|(known, _)| known != names));
    let built_in = first.iter().chain(others).filter(|(names, _)| names.iter().any(is_built_in));
    let mut meanings: Vec<String> = built_in.map(|(_, meaning)| meaning.to_string()).collect();
    if is_used("data") {
        meanings
            .extend(rule.core().source.data_file.iter().map(|name| format!("data(i) is term i of the file {name}")));
    }
    let lets = names.lets.iter().filter(|(name, _)| is_used(name));
    meanings.extend(lets.map(|(name, value)| format!("{name} = {value}")));
    meanings.extend(definitions);
    if meanings.is_empty() {
        return in_oeis_usage(formula);
    }
    in_oeis_usage(&format!("{formula} Here, with the operators of PARI/GP, {}.", meanings.join("; ")))
}

/// Replaces the word n, which the OEIS keeps for the index, by a free letter, and spells "neighbors" as the OEIS does.
fn in_oeis_usage(text: &str) -> String {
    let letter = LETTERS_FOR_A_NUMBER.into_iter().find(|letter| !has_word(text, letter)).unwrap_or("square_number");
    let respell = |piece: &str| match piece.trim_end_matches(is_between_words) {
        "n" => piece.replacen('n', letter, 1),
        "neighbours" => piece.replacen("our", "or", 1),
        _ => piece.into(),
    };
    text.split_inclusive(is_between_words).map(respell).collect()
}

fn is_between_words(letter: char) -> bool {
    !letter.is_alphanumeric() && letter != '_'
}

fn has_word(text: &str, word: &str) -> bool {
    text.split(is_between_words).any(|other| other == word)
}

#[test]
fn the_letter_n_gives_way_to_a_free_one() {
    assert_eq!(in_oeis_usage("sum(k=1,n,neighbours) in n"), "sum(k=1,m,neighbors) in m");
}
