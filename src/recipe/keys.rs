//! The keys of a recipe, in the order in which they are written.

use crate::base::error::{Error, Result};
use crate::base::wording::{quoted, suggestion};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// Who made the walk, and what it is called.
    Credit,
    /// What decides the terms.
    Rule,
    /// How far to go, and which data files a stored recipe lacks.
    Run,
    Drawing,
}

pub const GROUPS: [(Group, &[&str]); 4] = [
    (Group::Credit, &["id", "author", "title", "description"]),
    (
        Group::Rule,
        &[
            "board",
            "first",
            "start",
            "moves",
            "where",
            "rank",
            "label",
            "label-file",
            "term",
            "offset",
            "max-visits",
            "stuck",
            "let",
        ],
    ),
    (Group::Run, &["steps", "terms", "search-limit", "needs-from", "needs-label-file"]),
    (
        Group::Drawing,
        &[
            "size",
            "scale",
            "window",
            "line-width",
            "colors",
            "background",
            "style",
            "marks",
            "highlight",
            "numbers",
            "grid",
            "legend",
            "max-bytes",
            "frames",
            "fps",
            "hold",
            "loop",
            "pace",
            "camera",
        ],
    ),
];

/// Of each set, a recipe holds at most one key.
const RIVALS: [&[&str]; 3] = [&["size", "scale"], &["label", "label-file", "needs-label-file"], &["steps", "terms"]];

pub fn all() -> impl Iterator<Item = (&'static str, Group)> {
    GROUPS.into_iter().flat_map(|(group, keys)| keys.iter().map(move |&key| (key, group)))
}

pub fn in_group(group: Group) -> impl Iterator<Item = &'static str> {
    all().filter(move |entry| entry.1 == group).map(|entry| entry.0)
}

pub fn find(name: &str) -> Result<(&'static str, Group)> {
    let spelling = if name == "colours" { "colors" } else { name };
    all().find(|entry| entry.0 == spelling).ok_or_else(|| {
        Error::input(format!("unknown key {}{}", quoted(name), suggestion(name, all().map(|entry| entry.0))))
    })
}

pub fn rivals(key: &str) -> impl Iterator<Item = &'static str> {
    RIVALS.into_iter().filter(move |set| set.contains(&key)).flatten().copied().filter(move |&rival| rival != key)
}
