//! The three sentences about a step: what the candidates are, which of them are out, and what settles the choice.

use super::Explainer;
use crate::base::wording::{listed, plural};
use crate::board::Point;
use crate::engine::{Explanation, Reason, Standing, Steering};
use crate::recipe::Moves;

/// The most squares that one clause names. More are counted.
const MAX_NAMED: usize = 4;

impl Explainer<'_> {
    /// Returns the sentence that introduces the candidates, such as "From 2 there are 8 moves."
    pub fn offer(&self, explanation: &Explanation) -> String {
        if self.origin(explanation).is_none() {
            return "Try the lowest empty squares.".into();
        }
        let from = self.name(explanation.from);
        let walker = self.walker_of(explanation.step);
        match (self.chooser.as_ref().map(|rule| rule.pieces.for_walker(walker)), explanation.candidates.len()) {
            (None, _) | (_, 0) => format!("From {from}…"),
            (Some(Moves::Rays(_) | Moves::Varying { are_rays: true, .. } | Moves::Lines(_)), _) => {
                format!("From {from}, look along each line.")
            }
            (Some(Moves::Leaps(_) | Moves::Varying { .. }), 1) => format!("From {from} there is one move."),
            (Some(Moves::Leaps(_) | Moves::Varying { .. }), count) => format!("From {from} there are {count} moves."),
            (Some(Moves::Nearest), _) => format!("From {from}, try the nearest squares."),
            (Some(Moves::Innermost), _) => format!("From {from}, try the innermost squares."),
            (Some(Moves::Lowest), _) => format!("From {from}, try the lowest squares."),
        }
    }

    /// Returns a sentence on why candidates are rejected, such as "1 is visited; 3 and 11 fail isprime(n).", or an
    /// empty string if none is.
    pub fn objections(&self, explanation: &Explanation) -> String {
        // A story shows more attacked squares than the lower ones, so a count of those would look wrong.
        let has_many_lower = self.origin(explanation).is_none() && explanation.candidates.len() > MAX_NAMED + 1;
        if explanation.is_partial || (self.is_for_a_story && has_many_lower) {
            return match &self.chooser {
                Some(rule) => self.objections_in_general(rule.pieces.for_walker(self.walker_of(explanation.step))),
                None => format!("Every lower empty square is attacked{}.", self.or_fails()),
            };
        }
        let clauses = if self.is_for_a_story {
            self.ruled_out(explanation, MAX_NAMED)
        } else {
            self.quoting_clauses(explanation)
        };
        if clauses.is_empty() { String::new() } else { clauses.join("; ") + "." }
    }

    /// Returns a clause for each reason why candidates are rejected: they are visited, are attacked, or fail a part of
    /// `where`, which is quoted.
    fn quoting_clauses(&self, explanation: &Explanation) -> Vec<String> {
        let clause =
            |squares: Vec<Point>, verbs, rest: &str| self.clause(explanation, &squares, MAX_NAMED, verbs, rest);
        let mut clauses = Vec::new();
        clauses.extend(clause(explanation.squares_that(Standing::UsedUp), ["is", "are"], self.used_up()));
        clauses.extend(clause(explanation.attacked_squares(), ["is", "are"], "attacked"));
        for failed in (0..self.clauses().len()).map(Some).chain([None]) {
            let squares = explanation.squares_that(Standing::Fails(failed));
            clauses.extend(clause(squares, ["fails", "fail"], &self.condition(failed)));
        }
        clauses
    }

    /// Returns a clause such as "3 and 11 are visited", or `None` if `squares` is empty. Several squares are counted
    /// instead of named if they are more than `most_named`, or are all of the candidates.
    pub(super) fn clause(
        &self,
        explanation: &Explanation,
        squares: &[Point],
        most_named: usize,
        [singular_verb, plural_verb]: [&str; 2],
        rest: &str,
    ) -> Option<String> {
        let subject = match squares {
            [] => return None,
            &[square] => return Some(format!("{} {singular_verb} {rest}", self.name(square))),
            all if all.len() == explanation.candidates.len() => format!("All {}", all.len()),
            many if many.len() > most_named => format!("{} squares", many.len()),
            few => listed(few.iter().map(|&square| self.name(square))),
        };
        Some(format!("{subject} {plural_verb} {rest}"))
    }

    /// Returns words such as " or fails isprime(n)", or nothing if the rule has no condition.
    pub(super) fn or_fails(&self) -> String {
        if self.core.filter.is_none() {
            return String::new();
        }
        if self.is_for_a_story { " or ruled out".into() } else { format!(" or fails {}", self.condition(None)) }
    }

    /// Returns a general sentence on why squares were passed over in a step of `piece`, such as "Every nearer square is
    /// visited." It is for when they are too many to list.
    fn objections_in_general(&self, piece: &Moves) -> String {
        let fails = self.or_fails();
        let used_up = self.used_up();
        match piece {
            Moves::Nearest => format!("Every nearer square is {used_up}{fails}."),
            Moves::Innermost => format!("Every square nearer the origin is {used_up}{fails}."),
            Moves::Lowest => format!("Every lower square is {used_up}{fails}."),
            Moves::Lines(_) => format!("Every lower square on those lines is {used_up}{fails}."),
            Moves::Leaps(_) | Moves::Rays(_) | Moves::Varying { .. } => {
                format!("A line ends at a square that is {used_up}, or at the first{}.", self.proviso())
            }
        }
    }

    /// Returns the sentence that says what settles the choice, such as "9 is the lowest."
    pub fn verdict(&self, explanation: &Explanation) -> String {
        let taken = explanation.taken.map(|square| self.name(square)).unwrap_or_default();
        let keys = self.rank_keys();
        let has_struck = explanation.candidates.iter().any(|candidate| candidate.standing != Standing::Passes);
        match explanation.reason {
            Reason::Trapped if let Some(open_rays) = self.track.ending.open_rays_in_words() => {
                format!("{open_rays} The walk is trapped.")
            }
            Reason::Trapped if let Some(walker) = self.track.ending.walker_that_stopped_all() => {
                format!("No move is left: walker {walker} is trapped, and all stop.")
            }
            Reason::Tied => "The best squares are equally good, so the walk ends.".into(),
            Reason::Trapped if self.core.walkers > 1 => "No move is left: the last walker is trapped.".into(),
            Reason::Trapped => "No move is left: the walk is trapped.".into(),
            Reason::Retreat => format!("No move is left, so it goes back to {taken}."),
            Reason::OnlyOne if self.chooser.as_ref().is_some_and(|rule| *rule.pieces == [Moves::Lowest]) => {
                format!("{taken} is the first that will do.")
            }
            Reason::OnlyOne => format!("Only {taken} is left."),
            Reason::Rank(count) if (1..=keys.len()).contains(&count) => match &keys[..count - 1] {
                [] => format!("{taken} has {}.", self.extreme(&keys[0])),
                [..] if self.is_for_a_story => format!("After a tie, {taken} has {}.", self.extreme(&keys[count - 1])),
                tied => {
                    format!("{taken} ties on {}, and has {}.", listed(tied.to_vec()), self.extreme(&keys[count - 1]))
                }
            },
            Reason::LowestNumber if !keys.is_empty() => format!("{taken} wins a tie by its lower number."),
            Reason::LowestNumber if has_struck => format!("{taken} is the lowest of the rest."),
            Reason::LowestNumber => format!("{taken} is the lowest."),
            Reason::Steered(steering) if explanation.taken.is_none() => {
                format!("It {}, but cannot: it is trapped.", self.steered(explanation, steering, "would go"))
            }
            Reason::Steered(steering) => format!("It {}, to {taken}.", self.steered(explanation, steering, "goes")),
            Reason::Given | Reason::Rank(_) => format!("It goes to {taken}."),
        }
    }

    /// Returns a verb phrase for a turtle's step, such as "keeps its heading, and goes 1 move forward". `goes` is the
    /// verb for the move.
    pub(super) fn steered(
        &self,
        explanation: &Explanation,
        Steering { turn, forward }: Steering,
        goes: &str,
    ) -> String {
        let piece = self.settings.rule.pieces().map(|pieces| pieces.for_walker(self.walker_of(explanation.step)));
        let directions = piece.and_then(Moves::fixed_leaps).map_or(1, <[Point]>::len) as u64;
        let side = if turn < 0 { "right" } else { "left" };
        let turning = match turn.unsigned_abs() % directions {
            0 => "keeps its heading".into(),
            count => format!("turns {side} through {count} of its {directions} directions"),
        };
        let way = if forward < 0 { "back" } else { "forward" };
        format!("{turning}, and {goes} {} {way}", plural(forward.unsigned_abs(), "move"))
    }

    /// Returns a phrase for the best value of a key of `rank`, such as "the least x", or "the greatest n" for `-n`.
    pub(super) fn extreme(&self, key: &str) -> String {
        if self.is_for_a_story {
            let (name, is_negated) = self.key_in_words(key);
            return format!("the {} {name}", if is_negated { "largest" } else { "smallest" });
        }
        match negated_part(key) {
            Some(negated) => format!("the greatest {negated}"),
            None => format!("the least {key}"),
        }
    }
}

/// Returns what follows the minus sign of `key`, if that is one name or one simple call.
pub fn negated_part(key: &str) -> Option<&str> {
    let is_a_name = |text: &str| text.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    let is_a_simple_call = |text: &str| text.strip_suffix(')').is_some_and(|call| call.split('(').all(is_a_name));
    key.strip_prefix('-').filter(|rest| is_a_name(rest) || is_a_simple_call(rest))
}
