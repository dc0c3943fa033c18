//! Plain sentences that describe just what is drawn.

use super::{Ramp, Theme, shown_marks};
use crate::base::wording::plural;
use crate::board::Bounds;
use crate::recipe::{Colours, Look, Mark, Style};
use crate::track::{Leap, Track};

/// "the first 5000 steps", or "all 2015 steps".
pub fn extent_of_walk(track: &Track) -> String {
    match (track.tally.steps, track.ending().trap) {
        (0, _) => "the starting square".into(),
        (1, _) => "the first step".into(),
        (steps, Some(_)) => format!("all {steps} steps"),
        (steps, None) => format!("the first {steps} steps"),
    }
}

pub fn caption(track: &Track, look: &Look) -> String {
    let trapped = if track.ending().trap.is_some() { ", after which it is trapped" } else { "" };
    let terms = plural(track.tally.steps + 1, "term");
    let opening = format!("The picture shows {} of the walk ({terms}){trapped}.", extent_of_walk(track));
    [opening, details(track, look)].join(" ").trim_end().into()
}

/// The caption without its first sentence.
pub fn details(track: &Track, look: &Look) -> String {
    let (ending, theme) = (track.ending(), Theme::new(look));
    let number = |point| track.rule.board.number(point);
    let route =
        |leap: Leap| format!("at step {}, from square {} to square {}", leap.step, number(leap.from), number(leap.to));
    let mut sentences = Vec::new();
    if let Some(Bounds { min, max }) = look.window {
        sentences.push(format!("Only the squares from {min} to {max} are shown."));
    }
    if ending.steps > 1 && !Ramp::new(look, ending.steps, false).is_one_colour() {
        sentences.push(match (&look.colours, look.style) {
            (None, Style::Print) => "The path darkens from orange to deep violet in the order of the steps.".into(),
            (None | Some(Colours::Spectrum), _) => {
                "The path runs through the spectrum from red to violet in the order of the steps.".into()
            }
            _ => "The path is shaded in the order of the steps.".into(),
        });
    }
    for (mark, count) in shown_marks(look, &ending) {
        let figure = theme.mark(mark, ending.trap.is_some()).words;
        let sentence = match mark {
            Mark::Start => Some(format!("The {figure} is the starting square, {}.", number(ending.start))),
            Mark::End => Some(format!("The {figure} is the last square, {}.", number(ending.last))),
            Mark::Blockers if count == 1 => {
                Some(format!("The {figure} is a visited square that blocks the next step."))
            }
            Mark::Blockers => Some(format!("The {count} {figure}s are visited squares that block the next step.")),
            Mark::Unvisited => ending.unvisited.map(|point| {
                let allowed = if track.rule.square_filter().is_some() { " that the rule allows" } else { "" };
                format!("The {figure} is the smallest unvisited square{allowed}, square {}.", number(point))
            }),
            Mark::Longest => ending
                .longest
                .map(|leap| format!("The {figure} is the longest step, of {} {}.", length(leap.size), route(leap))),
            Mark::Change => ending
                .change
                .map(|leap| format!("The {figure} is the largest change in number, of {} {}.", leap.size, route(leap))),
        };
        sentences.extend(sentence);
    }
    if let Some(highlight) = &look.highlight {
        let strong = if theme.ink == [0; 3] { "dark" } else { "bright" };
        sentences
            .push(format!("Squares where {} holds are dotted: {strong} if visited, gray if not.", highlight.source));
    }
    if look.grid {
        sentences.push("The thin gray line follows the numbering.".into());
    }
    sentences.join(" ")
}

/// "5 units", or "about 43.8 units".
pub fn length(squared: u64) -> String {
    match squared.isqrt() {
        root if root * root == squared => plural(root, "unit"),
        _ => format!("about {:.1} units", (squared as f64).sqrt()),
    }
}
