//! The recipes that a sweep and a page make from the one that they are given.

use super::keys::{KEYS, Key, KeyGroup, KeyRole};
use super::{Look, Recipe};
use crate::base::error::{Error, Result};
use crate::base::wording::{one_line, printable, quoted};
use crate::expr::list_items;

/// A key with several values to try.
#[derive(PartialEq)]
pub struct SweptKey {
    pub key: &'static str,
    pub items: Vec<String>,
}

impl Recipe {
    /// Sets the key `steps` unless the recipe already has a length. A filling is left unchanged, so that it keeps its
    /// own shorter default.
    pub(crate) fn set_default_steps(&mut self, steps: u64) {
        if self.get("fill").is_none() {
            self.set_default("steps", steps);
        }
    }

    pub(crate) fn swept_keys(&self) -> Result<Vec<SweptKey>> {
        let mut swept = Vec::new();
        for key in KEYS.iter().filter(|key| key.role == Some(KeyRole::Swept)) {
            let items: Vec<_> = list_items(self.text_or_default(key.name), b',').into_iter().map(one_line).collect();
            if items.len() == 1 {
                continue;
            }
            // Each item becomes a cell of the sweep's table, where a spreadsheet would take a leading sign for a
            // formula.
            if let Some(item) =
                items.iter().find(|item| !item.starts_with(|letter: char| letter.is_ascii_alphanumeric()))
            {
                let message = format!("{} in the list does not begin with a name", quoted(item));
                return Err(Error::input(message).in_key(key.name));
            }
            swept.push(SweptKey { key: key.name, items });
        }
        Ok(swept)
    }

    /// Sets `key`, unless it or a key that conflicts with it is already set.
    pub(crate) fn set_default(&mut self, key: &'static str, value: impl std::fmt::Display) {
        let rivals = super::keys::find(key).map_or(&[][..], |key| key.conflicts);
        if self.get(key).is_none() && rivals.iter().all(|rival| self.get(rival).is_none()) {
            self.set(key, value);
        }
    }

    /// Returns the keys of the rule that are set as a line of text, such as `moves = king; rank = numdiv(n)`. The keys
    /// that are `swept` and the names of `let` are left out.
    pub(crate) fn rule_in_words(&self, swept: &[SweptKey]) -> String {
        let shared = self.rule_values().into_iter().filter(|(key, _)| swept.iter().all(|list| list.key != *key));
        let values: Vec<String> = shared.map(|(key, value)| format!("{key} = {}", value.trim())).collect();
        printable(values.join("; ").chars())
    }

    /// Returns the recipe for drawing this walk as one of several on a sheet. Keys that would apply to the whole sheet,
    /// such as `size` and `heading`, are dropped if they came with the stored walk.
    pub(crate) fn as_one_of_several(&self) -> Self {
        const OF_THE_SHEET: [&str; 7] = ["size", "scale", "dpi", "per-row", "heading", "legend", "max-bytes"];
        self.without_keys(|key| OF_THE_SHEET.contains(&key.name) && self.inherits(key.name))
    }

    /// Returns the recipe for another picture of the same walk. It drops the keys that suit only the main picture, such
    /// as `size`, `window` and `legend`, and then applies `look`.
    pub(crate) fn reframed(&self, look: &Look) -> Self {
        self.without_keys(|key| key.role == Some(KeyRole::Framing)).overridden_by(&look.0)
    }

    /// Returns the recipe for a graph of the same walk. It drops the keys of the picture and the animation, except for
    /// the shared ones such as `style`.
    pub(crate) fn as_graph(&self) -> Self {
        let is_of_a_look = |key: &Key| matches!(key.group, KeyGroup::Picture | KeyGroup::Film);
        let mut graph = self.without_keys(|key| is_of_a_look(key) && key.role != Some(KeyRole::Shared));
        graph.set("kind", "graph");
        graph
    }

    fn without_keys(&self, is_dropped: impl Fn(&Key) -> bool) -> Self {
        let mut recipe = self.clone();
        for key in KEYS.iter().filter(|key| is_dropped(key)) {
            recipe.settings.remove(key.name);
        }
        recipe
    }
}
