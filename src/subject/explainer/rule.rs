//! Puts a rule into words.

use super::Explainer;
use super::pieces::piece_in_words;
use crate::base::wording::{listed, plural};
use crate::expr::list_items;
use crate::recipe::{Avoid, Moves, Pieces, Rule, WalkRule};
use crate::subject::Setup;

/// The most walkers that are named among those that share a piece.
const MAX_WALKERS_NAMED: usize = 3;

impl Explainer<'_> {
    /// Returns the recipe's description, or else a few sentences on how the rule chooses each step. A walk from a file
    /// with neither gets its title.
    pub fn rule_in_words(&self, setup: &Setup) -> String {
        if let Some(description) = &setup.credit.description {
            return format!("{}.", description.trim().trim_end_matches('.'));
        }
        let rule = self.core;
        if !self.settings.has_stated_rule() {
            return format!("{}.", setup.title().trim_end_matches('.'));
        }
        let names = list_items(&rule.source.pieces, b';');
        if self.settings.is_tour() {
            return format!(
                "A walk whose moves are those of {}.",
                listed(names.into_iter().map(|name| self.piece_name(name)))
            );
        }
        let for_each_piece = |pieces: &Pieces, in_words: &dyn Fn(&Moves, &str) -> String| {
            let sentence = |(place, (piece, name)): (usize, (&Moves, &&str))| match pieces.len() {
                1 => in_words(piece, name),
                _ => format!("{}: {}", self.walkers_with(pieces, place), in_words(piece, name)),
            };
            pieces.iter().zip(&names).enumerate().map(sentence).collect::<Vec<_>>()
        };
        let mut sentences = Vec::new();
        if rule.walkers > 1 {
            sentences.push(format!("{} walkers take turns.", rule.walkers));
        }
        sentences.extend(match &self.settings.rule {
            Rule::Walk(walk) => for_each_piece(&walk.pieces, &|piece, name| self.choice_in_words(walk, piece, name)),
            Rule::Turtle(turtle) => for_each_piece(&turtle.pieces, &|piece, name| self.turtle_in_words(piece, name)),
            Rule::Placement(placement) => {
                for_each_piece(&placement.pieces, &|_, name| self.placement_in_words(placement.avoid, name))
            }
            Rule::Filling(_) => vec![self.filling_in_words()],
        });
        sentences.join(" ")
    }

    /// Returns the names of the walkers that have the piece with the index `piece`, such as "Walkers 1 and 3".
    fn walkers_with(&self, pieces: &Pieces, piece: usize) -> String {
        let walkers = (1..=self.core.walkers).filter(|&walker| pieces.index_of(walker) == piece);
        let names: Vec<String> = walkers.map(|walker| walker.to_string()).collect();
        match &names[..] {
            [only] => format!("Walker {only}"),
            many if many.len() > MAX_WALKERS_NAMED => format!("Walkers {}, ...", many[..MAX_WALKERS_NAMED].join(", ")),
            few => format!("Walkers {}", listed(few.to_vec())),
        }
    }

    /// Returns words such as " where isprime(n)" to follow the word "square", or nothing if the rule has no condition.
    pub(super) fn proviso(&self) -> String {
        if self.core.filter.is_none() {
            return String::new();
        }
        if self.is_for_a_story {
            format!(" {}", self.filter_in_words())
        } else {
            format!(" where {}", self.condition(None))
        }
    }

    /// Returns a noun phrase for the piece that was typed as `name`. In a story, which quotes no formula, a piece whose
    /// leaps have one is "the rule's own piece".
    fn piece_name(&self, name: &str) -> String {
        let is_a_number = |letter: char| letter.is_ascii_digit() || ", )".contains(letter);
        let has_formula = |leaper: &str| leaper.split_once('(').is_some_and(|(_, rest)| !rest.chars().all(is_a_number));
        if self.is_for_a_story && list_items(name, b'+').into_iter().any(has_formula) {
            return "the rule's own piece".into();
        }
        piece_in_words(name)
    }

    fn choice_in_words(&self, rule: &WalkRule, piece: &Moves, name: &str) -> String {
        let square = if rule.max_visits == Some(1) { "unvisited square" } else { "square" };
        let proviso = self.proviso();
        let mut keys: Vec<String> = self.rank_keys().iter().map(|key| self.extreme(key)).collect();
        keys.dedup();
        let keys = keys.join(", then ");
        let in_a_tie = if keys.is_empty() { String::new() } else { format!("; in a tie, {keys}") };
        let mover = self.piece_name(name);
        match piece {
            Moves::Nearest => format!("Step to the nearest {square}{proviso}{in_a_tie}."),
            Moves::Innermost => format!("Step to the {square} nearest the origin{proviso}{in_a_tie}."),
            Moves::Lowest => format!("Step to the lowest {square}{proviso}."),
            Moves::Lines(_) => format!("Move as {mover} to the lowest {square}{proviso}."),
            Moves::Rays(_) | Moves::Varying { are_rays: true, .. } => {
                let directions = name.split_once('(').and_then(|(_, rest)| rest.strip_suffix(')')).unwrap_or(name);
                let directions = self.piece_name(directions);
                let best = if keys.is_empty() { "the lowest of those".into() } else { format!("that with {keys}") };
                let look = format!("Look in each direction of {directions} for the first {square}{proviso}");
                format!("{look}, but never past one that is {}, and go to {best}.", self.used_up())
            }
            Moves::Varying { .. } if piece.is_by_number() => {
                let best = if keys.is_empty() {
                    format!("the lowest {square}{proviso}")
                } else {
                    format!("the {square}{proviso} with {keys}")
                };
                format!("Of the squares {}, step to {best}.", self.offered_numbers(name))
            }
            _ => match (keys.is_empty(), proviso.is_empty()) {
                (true, _) => format!("Move as {mover} to the lowest {square}{proviso}."),
                (false, true) => format!("Move as {mover} to the {square} with {keys}."),
                (false, false) => format!("Move as {mover} to the {square}{proviso}; of several, that with {keys}."),
            },
        }
    }

    /// Returns words such as "numbered cur - step and cur + step" for a piece `name` that is made of `to(...)`. In a
    /// story, which quotes no formula, they are "that the rule offers".
    fn offered_numbers(&self, name: &str) -> String {
        if self.is_for_a_story {
            return "that the rule offers".into();
        }
        if list_items(name, b'+').len() == 1
            && let Some(numbers) = name.split_once('(').and_then(|(_, rest)| rest.strip_suffix(')'))
        {
            return format!("numbered {}", listed(list_items(numbers, b',').into_iter().map(String::from)));
        }
        format!("numbered {name}")
    }

    fn turtle_in_words(&self, piece: &Moves, name: &str) -> String {
        if self.is_for_a_story {
            return format!("At each step, turn as the rule says, and go forward as {} does.", self.piece_name(name));
        }
        let leaps = piece.fixed_leaps().unwrap_or_default();
        let lattice = self.core.board.lattice();
        let heading = leaps.iter().copied().min_by(|&a, &b| lattice.anticlockwise(a, b)).unwrap_or_default();
        let directions = plural(leaps.len() as u64, "direction");
        let turn = self.core.source.turn.as_deref().unwrap_or("0");
        let forward = self.core.source.forward.as_deref().unwrap_or("1");
        let name = piece_in_words(name);
        format!(
            "Face along the move {heading} at first. At each step, turn left through {turn} of the {directions} of \
             {name}, and go {forward} forward."
        )
    }

    fn filling_in_words(&self) -> String {
        let fill = self.core.source.fill.as_deref().unwrap_or_default();
        match self.proviso() {
            proviso if proviso.is_empty() => format!("On each square in order, write {fill}."),
            proviso => format!("On each square in order, write the least value from {fill} on{proviso}."),
        }
    }

    fn placement_in_words(&self, avoid: Avoid, name: &str) -> String {
        let proviso = self.proviso();
        let and = if proviso.is_empty() { "" } else { " and" };
        let name = self.piece_name(name);
        // An entry says whose attacks count in a sentence of its own, from `setting_in_words`.
        let by = match avoid {
            Avoid::Rivals if self.is_for_a_story => " by another walker",
            Avoid::Previous if self.is_for_a_story && self.core.walkers > 1 => " by the previous walker",
            Avoid::All | Avoid::Rivals | Avoid::Previous => "",
        };
        format!("Put a piece that attacks as {name} on the lowest empty square that is not attacked{by}{and}{proviso}.")
    }
}
