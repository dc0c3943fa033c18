//! The CROSSREFS field: the catalogued sequences that are most like a rule.

use crate::recipe::{Credit, Files, Recipe, Rule};
use crate::subject::run::RunSettings;
use std::mem::discriminant;

const MAX_REFERENCES: usize = 5;

/// Returns a "Cf." line that cites up to `MAX_REFERENCES` catalogued sequences with the same kind of rule and the same
/// moves or board, or `None` if there are none besides `own_id`.
pub fn crossrefs(settings: &RunSettings, own_id: &str) -> Option<String> {
    let rule = &settings.rule;
    let mut relatives = Vec::new();
    for recipe in Recipe::catalogue() {
        let (Some(id), Ok(other)) = (Credit::from_recipe(&recipe).id, Rule::new(&recipe, &Files::default())) else {
            continue;
        };
        let has_the_moves = rule.pieces().zip(other.pieces()).is_some_and(|(ours, theirs)| **ours == **theirs);
        let has_the_moves = has_the_moves && settings.has_stated_rule();
        let has_the_board = other.core().board.numbering == rule.core().board.numbering;
        if id != own_id && discriminant(&other) == discriminant(rule) && (has_the_moves || has_the_board) {
            // The closest sort first, and then the plainest and the oldest.
            let other_team = other.core().walkers != rule.core().walkers;
            relatives.push(([!has_the_moves, !has_the_board, other_team, !other.has_only_moves()], id));
        }
    }
    relatives.sort();
    relatives.truncate(MAX_REFERENCES);
    let mut groups = Vec::new();
    for group in relatives.chunk_by(|(a, _), (b, _)| a[0] == b[0]) {
        let mut ids: Vec<&str> = group.iter().map(|(_, id)| id.as_str()).collect();
        ids.sort_unstable();
        let ([has_other_moves, ..], _) = group[0];
        groups.push(format!("{} (same {})", ids.join(", "), if has_other_moves { "board" } else { "moves" }));
    }
    (!groups.is_empty()).then(|| format!("Cf. {}.", groups.join(", ")))
}
