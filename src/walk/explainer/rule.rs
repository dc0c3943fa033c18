//! A rule in words.

use super::Explainer;
use super::sentences::extreme;
use crate::recipe::{Gait, Moves};

impl Explainer<'_> {
    /// The rule in a sentence or two.
    pub fn rule_in_words(&self) -> String {
        if let Some(description) = self.setup.recipe.get("description") {
            return format!("{}.", description.trim_end_matches('.'));
        }
        let rule = &self.setup.rule;
        if !self.setup.has_stated_rule() {
            return format!("{}.", self.setup.title().trim_end_matches('.'));
        }
        if self.setup.is_tour() {
            return format!("A walk whose moves are those of {}.", rule.moves_text);
        }
        let team = if rule.walkers > 1 { format!("{} walkers take turns. ", rule.walkers) } else { String::new() };
        team + &match rule.gait {
            Gait::Choice => self.choice_in_words(),
            Gait::Turtle { .. } => {
                let [turn, forward] =
                    [("turn", "0"), ("forward", "1")].map(|(key, usual)| self.text_of(key).unwrap_or(usual.into()));
                format!("Turn left through {turn} of the directions of {}, and go {forward} forward.", rule.moves_text)
            }
            Gait::Placement(_) => format!("Put a {} on the lowest square that is not attacked.", rule.moves_text),
        }
    }

    fn choice_in_words(&self) -> String {
        let rule = &self.setup.rule;
        let square = if rule.max_visits == Some(1) { "unvisited square" } else { "square" };
        let target = match rule.pieces[0] {
            Moves::Leaps(_) | Moves::Rays(_) | Moves::Varying { .. } if !rule.rank.is_empty() => {
                format!("Move as {} to the {square}", rule.moves_text)
            }
            Moves::Leaps(_) | Moves::Rays(_) | Moves::Varying { .. } | Moves::Lines(_) => {
                format!("Move as {} to the lowest {square}", rule.moves_text)
            }
            Moves::Nearest | Moves::Innermost | Moves::Lowest => format!("Step to the {} {square}", rule.moves_text),
        };
        let condition = self.text_of("where").map(|condition| format!(" where {condition}")).unwrap_or_default();
        let ranking = match (Vec::from_iter(self.rank_keys().iter().map(|key| extreme(key))), rule.is_search()) {
            (keys, _) if keys.is_empty() => String::new(),
            (keys, false) if !condition.is_empty() => format!("; of several, that with {}", keys.join(", then ")),
            (keys, false) => format!(" with {}", keys.join(", then ")),
            (keys, true) => format!("; in a tie, {}", keys.join(", then ")),
        };
        format!("{target}{condition}{ranking}.")
    }
}
