//! Recognises what a column holds from its name.

/// What a column holds, according to its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Index,
    Square,
    /// The terms of a sequence. They are taken as square numbers, unless another column is named as the squares.
    Term,
    /// A column called `n`, which is the index in the OEIS, but the square's number in a rule.
    N,
    X,
    Y,
    Z,
    /// A row number that increases downwards, unlike y.
    Row,
    Column,
    Dx,
    Dy,
    Dz,
    Walker,
}

const WORDS: [(Role, &[&str]); 13] = [
    (Role::Walker, &["walker"]),
    (Role::Row, &["row", "rows"]),
    (Role::Column, &["col", "cols", "column", "columns"]),
    (Role::Dx, &["dx", "δx"]),
    (Role::Dy, &["dy", "δy"]),
    (Role::Dz, &["dz", "δz"]),
    (Role::Z, &["z", "zs"]),
    (Role::X, &["x", "xs"]),
    (Role::Y, &["y", "ys"]),
    (Role::Square, &["square", "squares", "sq", "cell", "cells"]),
    (Role::Index, &["step", "steps", "index", "idx", "i", "k", "t", "move", "order", "no", "nr", "time"]),
    (
        Role::Term,
        &["term", "terms", "an", "a", "value", "values", "val", "number", "numbers", "num", "data", "sequence"],
    ),
    (Role::N, &["n"]),
];

/// Words that add nothing to a name, as in `x coordinate` or `square number`.
const FILLERS: [&str; 12] =
    ["coordinate", "coord", "coords", "pos", "position", "axis", "number", "no", "num", "id", "value", "visited"];

pub fn is_coordinate(name: &str) -> bool {
    matches!(role(name), Some(Role::X | Role::Y))
}

/// Returns whether two names differ at most in case and in the spaces around them.
pub fn is_same_name(name: &str, other: &str) -> bool {
    name.trim().to_lowercase() == other.trim().to_lowercase()
}

pub fn role(name: &str) -> Option<Role> {
    let name = name.to_lowercase();
    // `a(n)` and `A316667(n)` are terms, but in `x (squares)` the parentheses hold a unit.
    let (name, argument) = name.split_once(['(', '[']).unwrap_or((&name, ""));
    let name = if argument.starts_with("n)") && name.starts_with('a') { "an" } else { name };
    let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let word = match words[..] {
        [word] => axis_joined_to_filler(word).unwrap_or(word),
        [word, filler] if FILLERS.contains(&filler) => word,
        [filler, word] if FILLERS.contains(&filler) => word,
        _ => return None,
    };
    WORDS.iter().find(|(_, words)| words.contains(&word)).map(|&(role, _)| role)
}

/// Returns the axis in a name that joins one to a filler word, such as `x` for `xcoord` or `posx`.
fn axis_joined_to_filler(word: &str) -> Option<&str> {
    let mut remainders = FILLERS.iter().filter_map(|filler| word.strip_suffix(filler).or(word.strip_prefix(filler)));
    remainders.find(|rest| ["x", "y", "z"].contains(rest))
}
