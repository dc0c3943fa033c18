//! Plain sentences that describe just what is drawn.

use super::{Theme, colours, marks};
use crate::base::wording::plural;
use crate::board::Bounds;
use crate::recipe::{Colours, PictureSettings, Style};
use crate::scene::colour::BLACK;
use crate::track::Moment;

/// "the first 5000 steps", or "all 2015 steps".
pub fn extent_of_walk(ending: &Moment) -> String {
    match ending.steps {
        0 => "the starting square".into(),
        1 => "the first step".into(),
        steps if ending.is_trapped() => format!("all {steps} steps"),
        steps => format!("the first {steps} steps"),
    }
}

pub fn caption(ending: &Moment, settings: &PictureSettings) -> String {
    let trapped = if ending.is_trapped() { ", after which it is trapped" } else { "" };
    let terms = plural(ending.steps + 1, "term");
    let opening = format!("The picture shows {} of the walk ({terms}){trapped}.", extent_of_walk(ending));
    [opening, details(ending, settings)].join(" ").trim_end().into()
}

/// The caption without its first sentence.
pub fn details(ending: &Moment, settings: &PictureSettings) -> String {
    let theme = Theme::new(settings);
    let mut sentences = Vec::new();
    if let Some(Bounds { min, max }) = settings.window {
        sentences.push(format!("Only the squares from {min} to {max} are shown."));
    }
    if ending.steps > 1 && !colours::is_one_colour(settings) {
        let shading = match (&settings.colours, settings.style) {
            (None, Style::Print) => "darkens from orange to deep violet",
            (None | Some(Colours::Spectrum), _) => "runs through the spectrum from red to violet",
            (Some(Colours::Map(_) | Colours::Stops(_)), _) => "is shaded",
        };
        sentences.push(format!("The path {shading} in the order of the steps."));
    }
    for shown in marks::shown(settings, ending) {
        let figure = theme.mark(shown.mark, ending.is_trapped()).words;
        sentences.push((shown.mark.sentence)(ending, figure, shown.figure_count));
    }
    if let Some(highlight) = &settings.highlight {
        let strong = if theme.ink == BLACK { "dark" } else { "bright" };
        sentences
            .push(format!("Squares where {} holds are dotted: {strong} if visited, gray if not.", highlight.source));
    }
    if settings.grid {
        sentences.push("The thin gray line follows the numbering.".into());
    }
    sentences.join(" ")
}
