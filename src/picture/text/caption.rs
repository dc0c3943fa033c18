//! Plain sentences that describe just what is drawn.

use crate::base::wording::{listed, plural};
use crate::board::Bounds;
use crate::picture::colour::hues;
use crate::picture::default_inset::Enlarged;
use crate::picture::marks::sizes::TrapLook;
use crate::picture::opening::Opening;
use crate::picture::period::Period;
use crate::picture::style::{LIT_STEPS, Style};
use crate::recipe::BuiltInMark;
use crate::recipe::{
    AxisRange, CloseUp, ColourScale, Colours, Flip, OwnMark, PictureSettings, Place, StyleName, Symmetry, plain_name,
};
use crate::render::scene::colour::BLACK;
use crate::render::scene::{OnTop, Rgb};
use crate::subject::{Cells, OnBoard, Series, Subject, WalkSubject};
use crate::track::{Drift, Moment};

pub const NUMBERING_LINE: &str = "The gray line follows the numbering.";

/// The caption of a picture, in two parts.
#[derive(Clone, Default)]
pub struct Caption {
    /// The sentences that say what the picture shows.
    opening: String,
    /// The sentences that follow the opening: what the colours and the marks mean, and any other notes on how the
    /// picture is drawn.
    pub details: String,
}

/// The facts for a caption that are known only once the picture has been composed.
#[derive(Clone, Default)]
pub struct Findings {
    /// The indices of the user's marks that have no square or term in the picture.
    pub empty_marks: Vec<usize>,
    /// How the squares share pixels, if each pixel shows the mean colour of several filled squares.
    pub sharing: Option<Sharing>,
    /// Whether the cells are drawn at least twice as wide as their squares.
    pub has_enlarged_cells: bool,
    pub trap: TrapLook,
    pub is_chequered: bool,
    /// Whether a line shows the edge of the board.
    pub has_an_edge: bool,
    /// The number of rings that help to find small markers and short marked steps.
    pub ring_count: usize,
    /// Whether the path is dimmed inside the ring around a trap.
    pub has_a_veil: bool,
    /// Whether the picture has been given a close-up of the trap or of the start.
    pub has_a_default_inset: bool,
    /// Whether late steps that return to an earlier part of the board (detours) have a wider line.
    pub has_detours: bool,
    /// The walker of a team that is drawn in front of the others, if one is.
    pub foremost_walker: Option<u16>,
    /// Whether the colours are spread over just the steps that reach new squares.
    pub colours_new_squares: bool,
    /// Whether the path is drawn with the `Arcs` stroke, which curves the steps that pass over other squares.
    pub has_arcs: bool,
    /// Whether a straight step passes over the smallest unvisited square, which then looks as if it were visited.
    pub passes_over_the_unvisited: bool,
    /// Whether a graph has a second panel, of each term minus its index.
    pub has_differences: bool,
    pub left_out_terms: LeftOutTerms,
}

/// The numbers of terms that a graph does not show, by cause.
#[derive(Clone, Copy, Default)]
pub struct LeftOutTerms {
    /// The number of terms for which the `plot` expression divides by zero.
    pub no_value: u64,
    /// The number of terms that have a value, but lie outside the graph's window.
    pub outside: u64,
}

#[derive(Clone, Copy)]
pub struct Sharing {
    /// The number of squares to a pixel.
    pub squares: f64,
    /// Whether the contrast has been raised above that of the true mean.
    pub is_raised: bool,
}

impl Findings {
    /// Returns the findings for the zoomable page, which draws every step straight, and no edge, veil or inset.
    pub fn for_the_viewer(&self) -> Self {
        Self {
            has_arcs: false,
            passes_over_the_unvisited: false,
            has_enlarged_cells: false,
            has_an_edge: false,
            has_a_veil: false,
            has_a_default_inset: false,
            ..self.clone()
        }
    }
}

impl Sharing {
    fn sentence(self) -> String {
        /// Below this, the number of squares to a pixel is rounded to one decimal, and not to a whole number.
        const MANY: f64 = 10.0;
        let rounded = if self.squares < MANY { (10.0 * self.squares).round() / 10.0 } else { self.squares.round() };
        let about = if rounded == self.squares { "" } else { "about " };
        let raised = if self.is_raised { ", with the contrast raised because most squares are empty" } else { "" };
        format!("Each pixel shows the mean color of {about}{rounded} squares{raised}.")
    }
}

impl Caption {
    pub fn new(subject: &Subject, style: &Style, findings: &Findings) -> Self {
        let (mut opening, details) = match subject {
            Subject::Walk(WalkSubject { on_board, .. }) | Subject::Cells(Cells { on_board, .. }) => {
                (on_board.words.opening.clone(), sentences_on_a_board(on_board, style, findings).join(" "))
            }
            Subject::Series(series) => {
                (opening_of_a_graph(series, &style.settings), details_of_a_graph(series, style, findings))
            }
        };
        if let Some(Opening { last_step, .. }) = style.opening
            && style.shows_just_the_opening()
        {
            opening =
                format!("The picture shows the first {last_step} steps of the walk, which then leaves the frame.");
        }
        if let (Some(_), Some(Bounds { min, max })) = (style.period, style.settings.window) {
            let shows_values = style.settings.colour_by.is_some() && !style.settings.colours_walkers();
            let numbers = if shows_values { "values" } else { "numbers" };
            // The rectangle around a slanted window holds other squares too.
            let is_exact = style.settings.projection.lattice.is_rectangular();
            let part = if is_exact { format!("from {min} to {max}") } else { "around the first".into() };
            opening = format!("The picture shows the squares {part}, with their {numbers}.");
        }
        if let Some(open_rays) = subject.run().and_then(|run| run.track.ending.open_rays_in_words()) {
            opening = format!("{opening} {open_rays}");
        }
        Self { opening, details }
    }

    pub fn text(&self) -> String {
        format!("{} {}", self.opening, self.details).trim_end().into()
    }
}

/// Returns the caption for a picture of only the first steps, with `{step}` in place of their number. It mentions no
/// built-in mark.
pub fn under_way(on_board: &OnBoard, style: &Style, findings: &Findings) -> String {
    let mut unmarked = style.clone();
    unmarked.settings.marks = Some(Vec::new());
    unmarked.settings.restyled_marks.clear();
    let details = sentences_on_a_board(on_board, &unmarked, findings).join(" ");
    format!("{} {details}", on_board.words.under_way)
}

/// Returns the name of what a graph plots: "a(n)", or the `plot` expression with `term` written as a(n) and `index` as
/// n. An expression that already uses `n`, for the number of a square, is left as it is.
pub fn plotted_name(settings: &PictureSettings) -> String {
    let Some(plot) = &settings.plot else { return "a(n)".into() };
    let is_between_words = |letter: char| !letter.is_alphanumeric() && letter != '_';
    if plot.source.split(is_between_words).any(|word| word == "n") {
        return plot.source.clone();
    }
    let mut name = String::new();
    for piece in plot.source.split_inclusive(is_between_words) {
        let word = piece.trim_end_matches(is_between_words);
        name += match word {
            "term" => "a(n)",
            "index" => "n",
            other => other,
        };
        name += &piece[word.len()..];
    }
    name
}

/// Returns the sentences on the terms that a graph does not show: one on the limits that the user has set on its axes,
/// and one on division by zero. Each is there only if it applies.
fn terms_left_out(settings: &PictureSettings, LeftOutTerms { no_value, outside }: LeftOutTerms) -> Vec<String> {
    /// From this magnitude on, a bound is written with an exponent.
    const LONG_BOUND: f64 = 1e15;
    let number = |bound: f64| {
        if bound.abs() >= LONG_BOUND {
            format!("{bound:e}")
        } else if bound.fract() == 0.0 {
            bound.to_string()
        } else {
            // Single precision spares the reader the sixteen digits of 1/3.
            (bound as f32).to_string()
        }
    };
    let in_words = |name: &str, range: AxisRange| match (range.low, range.high) {
        (Some(low), Some(high)) => Some(format!("{name} from {} to {}", number(low), number(high))),
        (Some(low), None) => Some(format!("{name} from {}", number(low))),
        (None, Some(high)) => Some(format!("{name} up to {}", number(high))),
        (None, None) => None,
    };
    let plotted = plotted_name(settings);
    let window = settings.graph_window;
    let x_name = if settings.layers.arcs { &plotted } else { "n" };
    let ranges = listed(in_words(x_name, window.x).into_iter().chain(in_words(&plotted, window.y)));
    let mut sentences = Vec::new();
    if window.has_bounds() {
        let count = if outside == 0 { "no term".into() } else { plural(outside, "term") };
        sentences.push(format!("It is limited to {ranges}, which leaves out {count}."));
    }
    if no_value > 0 {
        sentences.push(format!("It leaves out {} where {plotted} divides by zero.", plural(no_value, "term")));
    }
    sentences
}

fn opening_of_a_graph(series: &Series, settings: &PictureSettings) -> String {
    let plotted = plotted_name(settings);
    let axes = match (settings.log_axes.x, settings.log_axes.y) {
        (false, false) => String::new(),
        (true, false) => ", with n on a logarithmic scale".into(),
        (false, true) => format!(", with {plotted} on a logarithmic scale"),
        (true, true) => ", on logarithmic scales".into(),
    };
    let terms = plural(series.count, "term");
    if settings.layers.arcs {
        let terms = if settings.plot.is_some() { format!("{plotted} for {terms}") } else { terms };
        return format!(
            "The graph shows {terms} on a number line{axes}, joined by half circles above and below in turn."
        );
    }
    format!("The graph shows {terms}, {plotted} against n from {}{axes}.", series.offset)
}

fn details_of_a_graph(series: &Series, style: &Style, findings: &Findings) -> String {
    let settings = &style.settings;
    let diagonal = settings.diagonal.then(|| "The green line is y = n.".into());
    let sentences = [colouring(style, "color", "term", series.count - 1), lighting(style, "term"), diagonal];
    let mut details = terms_left_out(settings, findings.left_out_terms);
    details.extend(findings.has_differences.then(|| "The lower panel shows a(n) - n.".into()));
    details.extend(sentences.into_iter().flatten().chain(own_marks(style, findings)));
    details.join(" ")
}

/// Returns the sentences that follow the opening in the caption of a picture on a board.
pub fn sentences_on_a_board(OnBoard { track, words, .. }: &OnBoard, style: &Style, findings: &Findings) -> Vec<String> {
    let settings = &style.settings;
    let ending = &track.ending;
    let mut sentences = Vec::new();
    if let Some(Opening { drift: Drift { lead_in, period }, .. }) = style.opening {
        let since = if lead_in == 0 { "From the start".into() } else { format!("After step {lead_in}") };
        let pattern = if period == 1 { "one move".into() } else { format!("a pattern of {period} moves") };
        sentences.push(format!(
            "{since} the walk repeats {pattern} and runs off in a straight line, at least until step {}.",
            ending.steps
        ));
    } else if let Some(Period { x, y, square_count }) = style.period {
        sentences.push(format!(
            "On the first {square_count} squares, the pattern repeats with a period of {x} in x and {y} in y."
        ));
    } else if let Some(Bounds { min, max }) = settings.window
        && !words.extent.ends_with(&format!("from {min} to {max}"))
    {
        sentences.push(format!("Only the squares from {min} to {max} are shown."));
    }
    sentences.extend(orientation(settings.symmetry));
    if let Some(square) = words.reached_square
        && (settings.spotlight.is_none() || settings.dim > 0.0)
    {
        sentences.extend(settings.layers.cells.then(|| format!("Each {square} is filled.")));
        sentences.extend(settings.layers.dots.then(|| format!("Each {square} has a dot.")));
    }
    if settings.colours_walkers() && !hues::is_one_colour(settings) && !ending.walkers_with_steps().is_empty() {
        sentences.push(colours_of_walkers(style, ending));
    } else {
        sentences.extend(colouring(
            style,
            if settings.layers.path { "path" } else { "color" },
            words.item,
            ending.steps,
        ));
    }
    if findings.has_enlarged_cells {
        sentences.push("The cells are drawn larger than their squares, so that they show.".into());
    }
    sentences.extend(findings.sharing.map(Sharing::sentence));
    if findings.has_arcs {
        sentences.push("Steps that pass over other squares are slightly curved.".into());
    }
    if findings.colours_new_squares && !hues::is_one_colour(settings) {
        sentences.push("It mostly retraces itself, so the colors are spread over the steps to new squares.".into());
    }
    if words.reached_square.is_some() && style.on_top == OnTop::Early {
        let is_retraced = ending.covers_its_ground_again() && settings.layers.path && !findings.colours_new_squares;
        sentences.push(if is_retraced {
            "The walk goes over the same lines many times, and each has the color of its first use.".into()
        } else if style.lifts_the_last_steps(ending) {
            "Earlier steps lie on top of later ones, except for the last few.".into()
        } else {
            "Earlier steps lie on top of later ones.".into()
        });
    }
    sentences.extend(findings.foremost_walker.map(|walker| format!("Walker {walker} is drawn in front.")));
    if findings.has_detours {
        sentences.push("Late detours into older ground have a wider line.".into());
    }
    sentences.extend(lighting(style, words.item));
    if style.is_on_a_trap {
        sentences.push("The blue spokes are the moves that are blocked.".into());
    }
    for shown in style.shown_marks(ending) {
        if findings.trap == TrapLook::RingAlone && shown.mark.surrounds_a_trap() {
            continue;
        }
        let are_several = shown.figures.len() > 1;
        let noun = style.noun_for(shown.mark, ending, ending.is_trapped(), are_several);
        if style.period.is_some() {
            // The square's number would be taken for the value that is written on it.
            sentences.push(format!("The {noun} is the first square."));
        } else {
            sentences.push(shown.mark.describe(ending, &noun, &shown.figures));
        }
        if shown.mark == BuiltInMark::Unvisited && findings.passes_over_the_unvisited {
            sentences.push("The path passes over that square without landing on it.".into());
        }
    }
    let ring = style.mark_style(BuiltInMark::End, true).colour_name;
    match findings.trap {
        TrapLook::Marks => {}
        TrapLook::RingedMarks if findings.has_a_veil => {
            sentences.push(format!("A {ring} ring surrounds the trap, and the earlier steps are dimmed inside it."));
        }
        TrapLook::RingedMarks => sentences.push(format!("A {ring} ring surrounds the trap.")),
        TrapLook::RingAlone => sentences.push(format!("A {ring} ring surrounds the trap, which is too small to show.")),
    }
    if findings.has_a_default_inset
        && let Some(inset) = &style.default_inset
    {
        let place = if inset.is_on_a_trap {
            "the trap, with spokes to the squares that block it"
        } else if inset.enlarges == Some(Enlarged::Trap) {
            "the trap"
        } else if settings.layers.path {
            "the squares around the start"
        } else {
            "the boxed squares, which hold the first pieces"
        };
        sentences.push(format!("The inset enlarges {place}."));
    }
    sentences.extend(own_marks(style, findings));
    match findings.ring_count {
        0 => {}
        1 => sentences.push("A ring shows where to find small marks.".into()),
        _ => sentences.push("Rings help to find the smallest marks.".into()),
    }
    if findings.is_chequered {
        sentences.push("The board is faintly checkered.".into());
    }
    if findings.has_an_edge {
        sentences.push("A straight gray line shows the edge of the board.".into());
    }
    if settings.has_numbering_line() {
        sentences.push(NUMBERING_LINE.into());
    }
    sentences.extend(
        settings.insets.iter().map(|&inset| format!("An inset shows the squares around {}.", place(inset, ending))),
    );
    sentences
}

/// Returns the sentence on which items are dimmed or left out, or `None` if the picture has no spotlight and is no
/// close-up of a trap. `item` is their noun, such as "step".
fn lighting(style: &Style, item: &str) -> Option<String> {
    let the_rest = if style.settings.dim > 0.0 { "dimmed" } else { "left out" };
    match &style.settings.spotlight {
        Some(spotlight) => Some(format!("Where {} does not hold, the {item}s are {the_rest}.", spotlight.source)),
        None => style.is_on_a_trap.then(|| format!("All but the last {LIT_STEPS} steps are {the_rest}.")),
    }
}

/// Returns the sentence on what the colours mean, or `None` if there is nothing to explain. `what` is the noun for the
/// thing that is coloured, such as "path", and `item` is the noun for its parts, such as "step".
fn colouring(style: &Style, what: &str, item: &str, last_item: u64) -> Option<String> {
    let settings = &style.settings;
    if hues::is_one_colour(settings) {
        return None;
    }
    if settings.colours_walkers() {
        return Some("Each walker has its own color.".into());
    }
    let shading = match (&settings.colours, settings.style) {
        (None, StyleName::Print) => "darkens from orange to deep violet",
        (None | Some(Colours::Spectrum), _) => "runs through the spectrum from red to violet",
        (Some(Colours::Shades(_) | Colours::Glow { .. }), _) if style.theme.ink == BLACK => "darkens",
        (Some(Colours::Shades(_) | Colours::Glow { .. }), _) => "brightens",
        (Some(_), _) => "is shaded",
    };
    let Some(meaning) = hues::meaning(settings) else {
        return (last_item > 1).then(|| format!("The {what} {shading} in the order of the {item}s."));
    };
    if settings.suits_the_values {
        return Some(format!("The color shows {meaning}."));
    }
    let scale = match settings.colour_scale {
        ColourScale::Linear => "",
        ColourScale::Log => ", on a logarithmic scale",
        ColourScale::Rank => ", by rank",
        ColourScale::Distinct => ", with one color for each value",
    };
    let stronger = if style.theme.ink == BLACK { "darker" } else { "brighter" };
    let at_zero = if style.theme.ink == BLACK { "nearly white" } else { "nearly black" };
    Some(match &settings.colours {
        Some(Colours::Categories { common, rare, .. }) => {
            let list = |values: &[i64]| listed(values.iter().map(i64::to_string));
            let order = if style.theme.ink == BLACK { "from light to dark" } else { "from dark to light" };
            let mut key = if common.len() == 1 {
                format!("{} is blue", list(common))
            } else {
                format!("{order}, {}", list(common))
            };
            if !rare.is_empty() {
                key += &format!("; in warm colors, the rare {}", list(rare));
            }
            format!("The color shows {meaning} ({key}).")
        }
        Some(Colours::Signs) => format!("The color shows {meaning}: blue for -1, {at_zero} for 0 and orange for 1."),
        Some(Colours::Diverging) => format!(
            "The color shows {meaning}: {at_zero} at 0, blue below and red above, and {stronger} further from 0{scale}."
        ),
        _ => format!("The color shows {meaning}, and {shading} from the least to the greatest{scale}."),
    })
}

/// Returns the caption's text that names the colours of the walkers that have made a step, and counts the other
/// walkers. If two colours have the same name, only the first and the last walker's are named.
fn colours_of_walkers(style: &Style, ending: &Moment) -> String {
    let (walkers, colours): (Vec<u16>, Vec<Rgb>) =
        hues::walker_colours(&style.settings, style.theme.paper, ending).into_iter().unzip();
    let names: Vec<&str> = colours.into_iter().map(plain_name).collect();
    let has_twins = (1..names.len()).any(|index| names[..index].contains(&names[index]));
    let name_of = |walker: u16| style.settings.name_of_walker(walker);
    let mut sentence = if matches!(style.settings.colours, Some(Colours::WarmAndCool)) {
        let gradients = ["runs from red to light orange", "from violet to light blue"];
        let describe = |(&walker, gradient)| format!("{} {gradient}", name_of(walker));
        format!("In the order of its steps, walker {}.", listed(walkers.iter().zip(gradients).map(describe)))
    } else if has_twins {
        let last = names.len() - 1;
        format!(
            "The walkers have their own colors, from {} for walker {} to {} for walker {}.",
            names[0], walkers[0], names[last], walkers[last]
        )
    } else {
        let describe = |(&walker, name)| format!("{} is {name}", name_of(walker));
        format!("Walker {}.", listed(walkers.iter().zip(names).map(describe)))
    };
    match usize::from(ending.walkers()) - walkers.len() {
        0 => {}
        1 => sentence += " The other walker makes no step.",
        others => sentence += &format!(" The other {others} walkers make no step."),
    }
    sentence
}

fn own_marks(style: &Style, findings: &Findings) -> impl Iterator<Item = String> {
    let marks = style.settings.own_marks.iter().zip(&style.own_marks).enumerate();
    let shown_marks = marks.filter(|(index, _)| !findings.empty_marks.contains(index));
    shown_marks.filter_map(|(_, (OwnMark { named, phrase, look, .. }, mark_style))| {
        let shown = named.as_ref().map(|squares| squares.iter().filter(|&&square| style.is_in_window(square)).count());
        match shown {
            Some(0) => None,
            Some(1) if look.name.as_ref() == Some(phrase) => {
                Some(format!("The {} marks {phrase}.", mark_style.words(false)))
            }
            _ => Some(format!("The {} mark {phrase}.", mark_style.words(true))),
        }
    })
}

fn orientation(Symmetry { flip, degrees }: Symmetry) -> Option<String> {
    let mirrored = match flip {
        Flip::None => None,
        Flip::LeftToRight => Some("mirrored left to right".into()),
        Flip::TopToBottom => Some("mirrored top to bottom".into()),
    };
    let turned = (degrees != 0).then(|| format!("turned {degrees} degrees counterclockwise"));
    let changes = listed(mirrored.into_iter().chain(turned));
    (!changes.is_empty()).then(|| format!("The board is {changes}."))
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
