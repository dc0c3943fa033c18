//! Plain sentences that describe just what is drawn.

use super::study::on_top;
use super::{Theme, close_up, colours, marks};
use crate::base::wording::plural;
use crate::board::Bounds;
use crate::recipe::{CloseUp, ColourScale, Colours, Kind, PictureSettings, Place, Rule, StyleName};
use crate::render::scene::OnTop;
use crate::render::scene::colour::BLACK;
use crate::track::{Formation, Moment, Stop};

/// "the first 5000 steps", or "all 2015 steps".
pub fn extent_of_walk(ending: &Moment) -> String {
    match ending.steps {
        steps if matches!(ending.formation, Formation::Placement(_)) => {
            format!("the first {}", plural(steps + 1, "piece"))
        }
        0 => "the starting square".into(),
        1 => "the first step".into(),
        steps if ending.is_final() => format!("all {steps} steps"),
        steps => format!("the first {steps} steps"),
    }
}

pub fn caption(ending: &Moment, rule: &Rule, settings: &PictureSettings) -> String {
    let terms = plural(ending.steps + 1, "term");
    let tie = if matches!(ending.stop, Some(Stop::Tied(_))) { ", after which a tie ends it" } else { "" };
    let opening = match (rule.kind, &settings.condition) {
        (Kind::Walk, _) if rule.is_placement() => {
            let walkers = if rule.walkers > 1 {
                format!(", which {} walkers place in turn", rule.walkers)
            } else {
                String::new()
            };
            format!("The picture shows {}{walkers}.", extent_of_walk(ending))
        }
        (Kind::Walk, _) if rule.walkers > 1 => {
            let trapped = match ending.walker_that_stopped_all() {
                Some(walker) => format!(", after which walker {walker} is trapped"),
                None if ending.is_trapped() => ", after which all are trapped".into(),
                None => tie.into(),
            };
            format!(
                "The picture shows {} of {} walkers that take turns{trapped}.",
                extent_of_walk(ending),
                rule.walkers
            )
        }
        (Kind::Walk, _) => {
            let trapped = if ending.is_trapped() { ", after which it is trapped" } else { tie };
            let terms = if rule.listing.terms_per_step() == Some(1) { format!(" ({terms})") } else { String::new() };
            format!("The picture shows {} of the walk{terms}{trapped}.", extent_of_walk(ending))
        }
        (Kind::Board, condition) => {
            let squares = plural(rule.squares_in_order.unwrap_or(0), "square");
            let chosen =
                condition.as_ref().map(|condition| format!(": the {} where {condition} holds", ending.steps + 1));
            format!(
                "The picture shows the first {squares} of the {} board{}.",
                rule.board.numbering.name(),
                chosen.unwrap_or_default()
            )
        }
        (Kind::Graph, _) => {
            let axes = match (settings.log_axes.x, settings.log_axes.y) {
                (false, false) => "",
                (true, false) => ", with n on a logarithmic scale",
                (false, true) => ", with a(n) on a logarithmic scale",
                (true, true) => ", on logarithmic scales",
            };
            format!("The graph shows {terms}, a(n) against n from {}{axes}.", rule.offset)
        }
    };
    let mut sentences = vec![opening];
    sentences.extend(ending.open_rays_in_words());
    sentences.push(details(ending, rule, settings));
    sentences.join(" ").trim_end().into()
}

/// For a picture of only some of the steps, whose count is to take the place of `{step}`. It tells of no mark.
pub fn under_way(ending: &Moment, rule: &Rule, settings: &PictureSettings) -> String {
    let details = details(ending, rule, &PictureSettings { marks: Some(Vec::new()), ..settings.clone() });
    format!(
        "The picture shows the {} after step {{step}} of {}. {details}",
        if rule.is_placement() { "pieces" } else { "walk" },
        ending.steps
    )
}

/// The caption without its first sentence.
pub fn details(ending: &Moment, rule: &Rule, settings: &PictureSettings) -> String {
    let theme = Theme::new(settings);
    let mut sentences = Vec::new();
    if let Some(Bounds { min, max }) = settings.window {
        sentences.push(format!("Only the squares from {min} to {max} are shown."));
    }
    let square = if rule.is_placement() { "square with a piece" } else { "visited square" };
    if rule.kind == Kind::Walk && settings.layers.cells {
        sentences.push(format!("Each {square} is filled."));
    }
    if rule.kind == Kind::Walk && settings.layers.dots {
        sentences.push(format!("Each {square} has a dot."));
    }
    if !colours::is_one_colour(settings) {
        sentences.extend(colouring(ending, rule.kind, settings));
    }
    if rule.kind == Kind::Walk && on_top(settings, ending) == OnTop::Early {
        sentences.push("Earlier steps lie on top of later ones.".into());
    }
    let the_rest = if settings.dim > 0.0 { "dimmed" } else { "left out" };
    if let Some(spotlight) = &settings.spotlight {
        sentences.push(format!("Where {} does not hold, the {}s are {the_rest}.", spotlight.source, unit(rule.kind)));
    } else if close_up::is_on_a_trap(settings.focus, ending) {
        sentences.push(format!("All but the last {} steps are {the_rest}.", close_up::LIT_STEPS));
    }
    if close_up::is_on_a_trap(settings.focus, ending) {
        sentences.push("The blue spokes are the moves that are blocked.".into());
    }
    for shown in marks::shown(settings, ending) {
        let figure = theme.mark(shown.mark, ending.is_trapped()).words;
        sentences.push(shown.mark.describe(ending, figure, &shown.figures));
    }
    if let Some(highlight) = &settings.highlight {
        let strong = if theme.ink == BLACK { "dark" } else { "bright" };
        sentences
            .push(format!("Squares where {} holds are dotted: {strong} if visited, gray if not.", highlight.source));
    }
    if settings.grid && rule.kind != Kind::Graph {
        sentences.push("The thin gray line follows the numbering.".into());
    }
    if settings.diagonal {
        sentences.push("The green line is y = n.".into());
    }
    sentences.extend(
        settings.insets.iter().map(|&inset| format!("An inset shows the squares around {}.", place(inset, ending))),
    );
    sentences.join(" ")
}

fn unit(kind: Kind) -> &'static str {
    match kind {
        Kind::Walk => "step",
        Kind::Board => "square",
        Kind::Graph => "term",
    }
}

/// What the colours mean.
fn colouring(ending: &Moment, kind: Kind, settings: &PictureSettings) -> Option<String> {
    if settings.colours_walkers() {
        return Some("Each walker has its own color.".into());
    }
    let shading = match (&settings.colours, settings.style) {
        (None, StyleName::Print) => "darkens from orange to deep violet",
        (None | Some(Colours::Spectrum), _) => "runs through the spectrum from red to violet",
        (Some(Colours::Map(_) | Colours::Stops(_)), _) => "is shaded",
    };
    let Some(colour_by) = &settings.colour_by else {
        let what = if settings.layers.path && kind == Kind::Walk { "path" } else { "color" };
        return (ending.steps > 1).then(|| format!("The {what} {shading} in the order of the {}s.", unit(kind)));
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
