//! Explains steps of a finished walk, as facts and in words.

use super::Setup;
use crate::base::wording::{listed, printable};
use crate::board::Point;
use crate::engine::{Explanation, Reason, Standing, Walker};
use crate::expr::split_list;
use crate::recipe::{Gait, Moves, Rule};
use crate::track::{Tally, Track, Visited};
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

/// Data that makes no more than this many different moves, with their symmetries, is taken for a piece's.
const MAX_INFERRED_LEAPS: usize = 24;
/// More squares than this are counted, not named.
const MAX_NAMED: usize = 4;

pub struct Explainer<'a> {
    setup: &'a Setup,
    track: &'a Track,
    /// `None` if there are no candidates to show.
    rule: Option<Arc<Rule>>,
}

impl<'a> Explainer<'a> {
    /// The track must have its whole step list.
    pub fn new(setup: &'a Setup, track: &'a Track) -> Self {
        let rule = match setup.rule.gait {
            Gait::Turtle { .. } | Gait::Placement(_) => None,
            Gait::Choice if setup.has_stated_rule() => Some(setup.rule.clone()),
            Gait::Choice => inferred_piece(&setup.rule, track),
        };
        Self { setup, track, rule }
    }

    /// Whether the walk may have ended for want of a move.
    pub fn may_be_trapped(&self) -> bool {
        self.track.ending.is_trapped() || (self.rule.is_some() && !self.setup.has_stated_rule())
    }

    /// Of some steps in a row. The step after the last explains the trap, if there is one.
    pub fn explain(&self, steps: Range<u64>) -> Vec<Explanation> {
        let Tally { start, last, steps: total, .. } = self.track.tally;
        let mut walker = self.rule.clone().map(|rule| Walker::new(rule, start));
        let mut visited = Visited::new(self.setup.rule.board.numbering);
        visited.insert_all(&[start]);
        let mut explanations = Vec::new();
        let moves = self.track.segments().map(|segment| (segment.from, Some(segment.to))).chain([(last, None)]);
        for (step, (from, taken)) in (1..steps.end).zip(moves) {
            if let Some(walker) = &mut walker {
                walker.hand_to(self.track.walker_of(step.min(total)).max(1));
            }
            if steps.contains(&step) {
                let given = || Explanation::given(step, from, taken);
                explanations.push(walker.as_mut().map_or_else(given, |walker| walker.explain(taken, &visited)));
            }
            visited.insert_all(taken.as_slice());
            if let Some((walker, square)) = walker.as_mut().zip(taken) {
                walker.follow(square);
            }
        }
        explanations
    }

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
        let ranking = match (self.rank_keys(), rule.is_search()) {
            (keys, _) if keys.is_empty() => String::new(),
            (keys, false) => format!(" with the least {}", keys.join(", then ")),
            (keys, true) => format!("; in a tie, the least {}", keys.join(", then ")),
        };
        format!("{target}{condition}{ranking}.")
    }

    /// What is on offer, such as "From 2 there are 8 moves."
    pub fn offer(&self, explanation: &Explanation) -> String {
        let from = self.name(explanation.from);
        let walker = self.track.walker_of(explanation.step.min(self.track.tally.steps));
        match (self.rule.as_ref().map(|rule| &rule.pieces[rule.piece_of(walker)]), explanation.candidates.len()) {
            (None, _) | (_, 0) => format!("From {from}…"),
            (Some(Moves::Leaps(_) | Moves::Varying { .. }), 1) => format!("From {from} there is one move."),
            (Some(Moves::Leaps(_) | Moves::Varying { .. }), count) => format!("From {from} there are {count} moves."),
            (Some(Moves::Rays(_) | Moves::Lines(_)), _) => format!("From {from}, look along each line."),
            (Some(Moves::Nearest), _) => format!("From {from}, try the nearest squares."),
            (Some(Moves::Innermost), _) => format!("From {from}, try the innermost squares."),
            (Some(Moves::Lowest), _) => format!("From {from}, try the lowest squares."),
        }
    }

    /// Why candidates are out, such as "1 is visited; 3 and 11 fail isprime(n)." It is empty if none is.
    pub fn objections(&self, explanation: &Explanation) -> String {
        let state = if self.setup.rule.max_visits == Some(1) { "visited" } else { "used up" };
        let condition = self.text_of("where").unwrap_or("the filter".into());
        let clause = |standing, [one, several]: [&str; 2], rest: &str| match &explanation.squares_that(standing)[..] {
            [] => None,
            &[square] => Some(format!("{} {one} {rest}", self.name(square))),
            all if all.len() == explanation.candidates.len() => Some(format!("All {} {several} {rest}", all.len())),
            many if many.len() > MAX_NAMED => Some(format!("{} squares {several} {rest}", many.len())),
            few => Some(format!("{} {several} {rest}", listed(few.iter().map(|&square| self.name(square))))),
        };
        let used_up = clause(Standing::UsedUp, ["is", "are"], state);
        let failing = clause(Standing::FailsWhere, ["fails", "fail"], &condition);
        let clauses: Vec<String> = used_up.into_iter().chain(failing).collect();
        if clauses.is_empty() { String::new() } else { clauses.join("; ") + "." }
    }

    /// What settles it, such as "9 is the lowest."
    pub fn verdict(&self, explanation: &Explanation) -> String {
        let taken = explanation.taken.map(|square| self.name(square)).unwrap_or_default();
        let keys = self.rank_keys();
        let has_struck = explanation.candidates.iter().any(|candidate| candidate.1 != Standing::Passes);
        match explanation.reason {
            Reason::Trapped => "No move is left: the walk is trapped.".into(),
            Reason::Retreat => format!("No move is left, so it goes back to {taken}."),
            Reason::OnlyOne => format!("Only {taken} is left."),
            Reason::Rank(1) if !keys.is_empty() => format!("{taken} has the least {}.", keys[0]),
            Reason::Rank(count) if count <= keys.len() => {
                format!(
                    "{taken} ties on {}, and has the least {}.",
                    listed(keys[..count - 1].to_vec()),
                    keys[count - 1]
                )
            }
            Reason::LowestNumber if !keys.is_empty() => format!("{taken} wins a tie by its lower number."),
            Reason::LowestNumber if has_struck => format!("{taken} is the lowest of the rest."),
            Reason::LowestNumber => format!("{taken} is the lowest."),
            Reason::Given | Reason::Rank(_) => format!("It goes to {taken}."),
        }
    }

    /// A square as the board shows it: by its label.
    pub fn name(&self, square: Point) -> String {
        let rule = &self.setup.rule;
        rule.value_at(&rule.label, square).unwrap_or_else(|_| rule.board.number_of(square)).to_string()
    }

    fn text_of(&self, key: &str) -> Option<String> {
        self.setup.recipe.get(key).map(|text| printable(text.trim().chars()))
    }

    fn rank_keys(&self) -> Vec<String> {
        let Some(rank) = self.text_of("rank") else { return Vec::new() };
        split_list(&rank, 0..rank.len(), b',').into_iter().map(|key| rank[key].trim().into()).collect()
    }
}

/// The rule of a piece that makes just the moves of the data, if they are few.
fn inferred_piece(rule: &Rule, track: &Track) -> Option<Arc<Rule>> {
    let mut leaps = BTreeSet::new();
    for leap in track.segments().map(|segment| segment.to - segment.from) {
        if !leaps.contains(&leap) {
            leaps.extend(rule.board.lattice().symmetries(leap));
        }
        if leaps.len() > MAX_INFERRED_LEAPS || leap == Point::ORIGIN {
            return None;
        }
    }
    let pieces = vec![Moves::Leaps(leaps.into_iter().collect())];
    Some(Arc::new(Rule { pieces, ..rule.clone() }))
}
