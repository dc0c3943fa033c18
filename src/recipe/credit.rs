//! The keys that say who made a walk, and what it is called.

use super::{Recipe, catalogue};
use crate::base::message::Message;

/// A walk's A-number, author, title and description.
#[derive(Clone)]
pub struct Credit {
    pub id: Option<String>,
    pub author: Option<String>,
    pub title: Option<String>,
    pub description: Option<String>,
    /// Whether the A-number came with a stored recipe, so that the rule can be trusted to be that sequence's.
    pub is_inherited: bool,
    /// Whether the A-number is that of a catalogued walk with another rule.
    is_of_another_rule: bool,
}

impl Credit {
    pub fn from_recipe(recipe: &Recipe) -> Self {
        let text = |key| recipe.get(key).map(String::from);
        let is_catalogued = recipe.get("id").and_then(catalogue::find).is_some();
        let has_a_rule = recipe.get("needs-from").is_none();
        Self {
            id: text("id"),
            author: text("author"),
            title: text("title"),
            description: text("description").filter(|words| !words.trim().is_empty()),
            is_inherited: recipe.inherits("id"),
            is_of_another_rule: is_catalogued && has_a_rule && catalogue::entry_for(recipe).is_none(),
        }
    }

    /// Returns the walk's name for display: its title, or else whichever it has of its A-number and its description.
    pub fn name(&self) -> Option<String> {
        let of_an_entry = self.id.as_ref().zip(self.description.as_ref()).map(|(id, words)| format!("{id}: {words}"));
        self.title.clone().or(of_an_entry).or(self.id.clone()).or(self.description.clone())
    }

    pub fn warning(&self) -> Option<Message> {
        if !self.is_of_another_rule {
            return None;
        }
        let id = self.id.as_ref()?;
        Some(Message::warning(format!("this is not the catalogued rule of {id}.")))
    }
}
