//! What a setup has to say: its title and its notes.

use super::Setup;
use crate::base::quantity::grouped;
use crate::recipe::{Kind, Length};

impl Setup {
    /// What pictures and pages call the walk.
    pub fn title(&self) -> String {
        match ["title", "id", "description"].map(|key| self.recipe.get(key)) {
            [Some(title), ..] => title.into(),
            [_, Some(id), Some(description)] => format!("{id}: {description}"),
            [_, Some(name), _] | [.., Some(name)] => name.into(),
            _ => match (&self.picture.heading, self.rule.kind) {
                (Some(heading), _) => heading.clone(),
                (None, Kind::Walk) if self.rule.is_placement() => {
                    format!("A placement on the {} board", self.rule.board.numbering.name())
                }
                (None, Kind::Walk) => format!("A walk on the {} board", self.rule.board.numbering.name()),
                (None, Kind::Board) => format!("The {} board", self.rule.board.numbering.name()),
                (None, Kind::Graph) => "A graph of terms".into(),
            },
        }
    }

    /// What was assumed or chosen, and what looks like a slip.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::from_iter(self.recipe.warning());
        notes.extend(self.files.data.iter().flat_map(|data| &data.notes).cloned());
        if let Some(labels) = &self.files.labels {
            notes.extend(labels.notes.iter().cloned());
            let first = self.rule.board.first;
            notes.extend(labels.first_index.filter(|&index| index != first && self.plain_terms().is_none()).map(
                |index| {
                    format!(
                        "The labels follow the board's order, so the label file's index is not the square's number: \
                     index {index} is on square {first}."
                    )
                },
            ));
        }
        match &self.data {
            Some(data) => notes.extend(data.notes.iter().cloned()),
            None if self.rule.squares_in_order.is_some() => {}
            None if self.recipe.length().is_ok_and(|length| length == Length::All) && self.is_endless() => {
                notes.push("These moves are never trapped, so `--steps all` ends only if a search gives up.".into());
            }
            None => {}
        }
        notes
    }

    fn is_endless(&self) -> bool {
        self.rule.is_search() && self.rule.listing.until.is_none() && self.files.data.is_none()
    }

    /// For a walk that made so many steps.
    pub fn note_on_stopping(&self, made: u64) -> Option<String> {
        let steps = grouped(made);
        (self.has_default_steps && self.steps == Some(made))
            .then(|| format!("A typed rule stops at {steps} steps; --steps N or --steps all goes further."))
    }
}
