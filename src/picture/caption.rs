//! Plain sentences that describe just what is drawn.

use super::colours;
use super::style::{LIT_STEPS, Style};
use crate::base::wording::plural;
use crate::board::Bounds;
use crate::recipe::{CloseUp, ColourScale, Colours, PictureSettings, Place, StyleName};
use crate::render::scene::OnTop;
use crate::render::scene::colour::BLACK;
use crate::subject::{Form, OnBoard, Series, Subject};
use crate::track::Moment;

pub fn caption(subject: &Subject, style: &Style) -> String {
    let opening = match &subject.form {
        Form::OnBoard(on_board) => on_board.words.opening.clone(),
        Form::Series(series) => opening_of_a_graph(series, &style.settings),
    };
    let mut sentences = vec![opening];
    sentences.extend(subject.run.as_ref().and_then(|run| run.track.ending.open_rays_in_words()));
    sentences.push(details(subject, style));
    sentences.join(" ").trim_end().into()
}

/// The caption without its first sentence.
pub fn details(subject: &Subject, style: &Style) -> String {
    match &subject.form {
        Form::OnBoard(on_board) => details_on_a_board(on_board, style),
        Form::Series(series) => details_of_a_graph(series, style),
    }
}

/// For a picture of only some of the steps, whose count is to take the place of `{step}`. It tells of no mark.
pub fn under_way(on_board: &OnBoard, style: &Style) -> String {
    let mut unmarked = style.clone();
    unmarked.settings.marks = Some(Vec::new());
    let details = details_on_a_board(on_board, &unmarked);
    format!(
        "The picture shows the {} after step {{step}} of {}. {details}",
        on_board.words.whole, on_board.track.tally.steps
    )
}

fn opening_of_a_graph(series: &Series, settings: &PictureSettings) -> String {
    let axes = match (settings.log_axes.x, settings.log_axes.y) {
        (false, false) => "",
        (true, false) => ", with n on a logarithmic scale",
        (false, true) => ", with a(n) on a logarithmic scale",
        (true, true) => ", on logarithmic scales",
    };
    format!("The graph shows {}, a(n) against n from {}{axes}.", plural(series.count, "term"), series.offset)
}

fn details_of_a_graph(series: &Series, style: &Style) -> String {
    let settings = &style.settings;
    let diagonal = settings.diagonal.then(|| "The green line is y = n.".into());
    let sentences = [colouring(settings, "color", "term", series.count - 1), lighting(style, "term"), diagonal];
    Vec::from_iter(sentences.into_iter().flatten()).join(" ")
}

fn details_on_a_board(OnBoard { track, words, .. }: &OnBoard, style: &Style) -> String {
    let Style { settings, theme, .. } = style;
    let ending = &track.ending;
    let mut sentences = Vec::new();
    if let Some(Bounds { min, max }) = settings.window {
        sentences.push(format!("Only the squares from {min} to {max} are shown."));
    }
    if let Some(square) = words.reached_square {
        sentences.extend(settings.layers.cells.then(|| format!("Each {square} is filled.")));
        sentences.extend(settings.layers.dots.then(|| format!("Each {square} has a dot.")));
    }
    sentences.extend(colouring(
        settings,
        if settings.layers.path { "path" } else { "color" },
        words.item,
        ending.steps,
    ));
    if words.reached_square.is_some() && style.on_top == OnTop::Early {
        sentences.push("Earlier steps lie on top of later ones.".into());
    }
    sentences.extend(lighting(style, words.item));
    if style.is_on_a_trap {
        sentences.push("The blue spokes are the moves that are blocked.".into());
    }
    for shown in style.shown_marks(ending) {
        let figure = theme.mark(shown.mark, ending.is_trapped()).words;
        sentences.push(shown.mark.describe(ending, figure, &shown.figures));
    }
    if let Some(highlight) = &settings.highlight {
        let strong = if theme.ink == BLACK { "dark" } else { "bright" };
        sentences
            .push(format!("Squares where {} holds are dotted: {strong} if visited, gray if not.", highlight.source));
    }
    if settings.grid {
        sentences.push("The thin gray line follows the numbering.".into());
    }
    sentences.extend(
        settings.insets.iter().map(|&inset| format!("An inset shows the squares around {}.", place(inset, ending))),
    );
    sentences.join(" ")
}

/// Which items are bright, unless all are.
fn lighting(style: &Style, item: &str) -> Option<String> {
    let the_rest = if style.settings.dim > 0.0 { "dimmed" } else { "left out" };
    match &style.settings.spotlight {
        Some(spotlight) => Some(format!("Where {} does not hold, the {item}s are {the_rest}.", spotlight.source)),
        None => style.is_on_a_trap.then(|| format!("All but the last {LIT_STEPS} steps are {the_rest}.")),
    }
}

/// What the colours mean. `what` is the noun for that which has them.
fn colouring(settings: &PictureSettings, what: &str, item: &str, last_item: u64) -> Option<String> {
    if colours::is_one_colour(settings) {
        return None;
    }
    if settings.colours_walkers() {
        return Some("Each walker has its own color.".into());
    }
    let shading = match (&settings.colours, settings.style) {
        (None, StyleName::Print) => "darkens from orange to deep violet",
        (None | Some(Colours::Spectrum), _) => "runs through the spectrum from red to violet",
        (Some(Colours::Map(_) | Colours::Stops(_)), _) => "is shaded",
    };
    let Some(colour_by) = &settings.colour_by else {
        return (last_item > 1).then(|| format!("The {what} {shading} in the order of the {item}s."));
    };
    let scale = match settings.colour_scale {
        ColourScale::Linear => "",
        ColourScale::Log => ", on a logarithmic scale",
        ColourScale::Rank => ", by rank",
        ColourScale::Distinct => ", with one color for each value",
    };
    Some(format!("The color shows {}, and {shading} from its least value to its greatest{scale}.", colour_by.source))
}

fn place(close_up: CloseUp, ending: &Moment) -> String {
    match close_up.place {
        Place::Start => "the start".into(),
        Place::End if ending.is_trapped() => "the trap, with spokes to the squares that block it".into(),
        Place::End => "the end".into(),
        Place::Unvisited => "the smallest unvisited square".into(),
        Place::Longest => "the longest step".into(),
        Place::Square(square) => format!("square {}", ending.board.number_of(square)),
    }
}
