//! Looks up the columns of a sheet by their names.

use super::column::Column;
use super::names::{Role, is_same_name, role};
use crate::base::error::{Result, refuse};
use crate::base::wording::{listed, quoted};

/// The most names that a message lists.
const MAX_LISTED_NAMES: usize = 12;

/// Returns the index of the column whose name has the role `wanted`, or `None` if there is none or more than one.
pub fn column_with(columns: &[Column], wanted: Role) -> Option<usize> {
    match indices_where(columns, |name| role(name) == Some(wanted))[..] {
        [index] => Some(index),
        _ => None,
    }
}

/// Returns the index of the column called `wanted`. If no name matches exactly, case and surrounding spaces are
/// ignored. Fails unless exactly one column matches.
pub fn column_named(columns: &[Column], wanted: &str) -> Result<usize> {
    let mut indices = indices_where(columns, |name| name == wanted);
    if indices.is_empty() {
        indices = indices_where(columns, |name| is_same_name(name, wanted));
    }
    let wanted = quoted(wanted);
    match (&indices[..], names_in_words(columns)) {
        (&[index], _) => Ok(index),
        ([], Some(names)) => refuse!("⟨from-column⟩: no column is called {wanted}; the file has {names}"),
        ([], None) => refuse!("⟨from-column⟩: the file has no header that names a column {wanted}"),
        _ => refuse!("⟨from-column⟩: {} columns are called {wanted}; rename all but one", indices.len()),
    }
}

/// Lists the names of the columns for a message, or returns `None` if no column has a name.
pub fn names_in_words(columns: &[Column]) -> Option<String> {
    let names = columns.iter().filter_map(|column| column.name.as_deref());
    let mut names: Vec<String> = names.filter(|name| !name.is_empty()).map(quoted).collect();
    if names.is_empty() {
        return None;
    }
    if names.len() > MAX_LISTED_NAMES {
        let unlisted = names.split_off(MAX_LISTED_NAMES).len();
        names.push(format!("{unlisted} more"));
    }
    Some(listed(names))
}

fn indices_where(columns: &[Column], is_wanted: impl Fn(&str) -> bool) -> Vec<usize> {
    (0..columns.len()).filter(|&index| columns[index].name.as_deref().is_some_and(&is_wanted)).collect()
}
