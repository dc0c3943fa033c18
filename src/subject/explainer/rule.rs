//! A rule in words.

use super::Explainer;
use super::sentences::extreme;
use crate::base::wording::{listed, plural};
use crate::expr::list_items;
use crate::recipe::{Moves, WalkerKind};
use crate::subject::Setup;

/// Of the walkers that share a piece, only so many are named.
const MAX_WALKERS_NAMED: usize = 3;

impl Explainer<'_> {
    /// How it moves, in a few sentences.
    pub fn rule_in_words(&self, setup: &Setup) -> String {
        if let Some(description) = &setup.credit.description {
            return format!("{}.", description.trim_end_matches('.'));
        }
        let rule = &self.settings.rule;
        if !self.settings.has_stated_rule() {
            return format!("{}.", setup.title().trim_end_matches('.'));
        }
        let names = list_items(&rule.source.pieces, b';');
        if self.settings.is_tour() {
            return format!("A walk whose moves are those of {}.", listed(names.into_iter().map(String::from)));
        }
        let mut sentences = Vec::from_iter((rule.walkers > 1).then(|| format!("{} walkers take turns.", rule.walkers)));
        for (place, (piece, name)) in rule.pieces.iter().zip(names).enumerate() {
            let whose = if rule.pieces.len() > 1 { format!("{}: ", self.walkers_with(place)) } else { String::new() };
            let words = match rule.walker_kind {
                WalkerKind::Choice => self.choice_in_words(piece, name),
                WalkerKind::Turtle { .. } => self.turtle_in_words(piece, name),
                WalkerKind::Placement(_) => self.placement_in_words(name),
                WalkerKind::Filling(_) => self.filling_in_words(),
            };
            sentences.push(whose + &words);
        }
        sentences.join(" ")
    }

    /// Such as "Walkers 1 and 3".
    fn walkers_with(&self, piece: usize) -> String {
        let rule = &self.settings.rule;
        let walkers = (1..=rule.walkers).filter(|&walker| rule.piece_of(walker) == piece);
        match &Vec::from_iter(walkers.map(|walker| walker.to_string()))[..] {
            [only] => format!("Walker {only}"),
            many if many.len() > MAX_WALKERS_NAMED => format!("Walkers {}, ...", many[..MAX_WALKERS_NAMED].join(", ")),
            few => format!("Walkers {}", listed(few.to_vec())),
        }
    }

    /// Such as " where isprime(n)", or nothing.
    fn proviso(&self) -> String {
        let has_filter = self.settings.rule.filter.is_some();
        if has_filter { format!(" where {}", self.condition(None)) } else { String::new() }
    }

    fn choice_in_words(&self, piece: &Moves, name: &str) -> String {
        let square = if self.settings.rule.max_visits == Some(1) { "unvisited square" } else { "square" };
        let proviso = self.proviso();
        let keys = Vec::from_iter(self.rank_keys().iter().map(|key| extreme(key))).join(", then ");
        let in_a_tie = if keys.is_empty() { String::new() } else { format!("; in a tie, {keys}") };
        match piece {
            Moves::Nearest => format!("Step to the nearest {square}{proviso}{in_a_tie}."),
            Moves::Innermost => format!("Step to the {square} nearest the origin{proviso}{in_a_tie}."),
            Moves::Lowest => format!("Step to the lowest {square}{proviso}."),
            Moves::Lines(_) => format!("Move as {name} to the lowest {square}{proviso}."),
            Moves::Rays(_) | Moves::Varying { are_rays: true, .. } => {
                let directions = name.split_once('(').and_then(|(_, rest)| rest.strip_suffix(')')).unwrap_or(name);
                let best = if keys.is_empty() { "the lowest of those".into() } else { format!("that with {keys}") };
                let look = format!("Look in each direction of {directions} for the first {square}{proviso}");
                format!("{look}, but never past one that is {}, and go to {best}.", self.used_up())
            }
            _ if piece.is_by_number() => {
                let numbers = name
                    .split_once('(')
                    .and_then(|(_, rest)| rest.strip_suffix(')'))
                    .filter(|_| list_items(name, b'+').len() == 1);
                let numbers = numbers
                    .map_or(name.into(), |numbers| listed(list_items(numbers, b',').into_iter().map(String::from)));
                let best = if keys.is_empty() {
                    format!("the lowest {square}{proviso}")
                } else {
                    format!("the {square}{proviso} with {keys}")
                };
                format!("Of the squares numbered {numbers}, step to {best}.")
            }
            _ if keys.is_empty() => format!("Move as {name} to the lowest {square}{proviso}."),
            _ if proviso.is_empty() => format!("Move as {name} to the {square} with {keys}."),
            _ => format!("Move as {name} to the {square}{proviso}; of several, that with {keys}."),
        }
    }

    fn turtle_in_words(&self, piece: &Moves, name: &str) -> String {
        let leaps = piece.fixed_leaps().unwrap_or_default();
        let lattice = self.settings.rule.board.lattice();
        let heading = leaps.iter().copied().min_by(|&a, &b| lattice.anticlockwise(a, b)).unwrap_or_default();
        let directions = plural(leaps.len() as u64, "direction");
        let turn = self.settings.rule.source.turn.as_deref().unwrap_or("0");
        let forward = self.settings.rule.source.forward.as_deref().unwrap_or("1");
        format!(
            "Face along the move {heading} at first. At each step, turn left through {turn} of the {directions} of \
             {name}, and go {forward} forward."
        )
    }

    fn filling_in_words(&self) -> String {
        let fill = self.settings.rule.source.fill.as_deref().unwrap_or_default();
        match self.proviso() {
            proviso if proviso.is_empty() => format!("On each square in order, write {fill}."),
            proviso => format!("On each square in order, write the least value from {fill} on{proviso}."),
        }
    }

    fn placement_in_words(&self, name: &str) -> String {
        let proviso = self.proviso();
        let and = if proviso.is_empty() { "" } else { " and" };
        format!("Put a piece that attacks as {name} on the lowest empty square that is not attacked{and}{proviso}.")
    }
}
