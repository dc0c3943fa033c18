//! Which pictures suit a walk, and the words of their links.

use crate::base::error::Result;
use crate::base::host::Host;
use crate::base::wording::plural;
use crate::board::{Bounds, LAST_SHELL, Segments};
use crate::job::Walk;
use crate::job::walk::style_of;
use crate::oeis::Listed;
use crate::recipe::{Length, Look, PictureSettings};
use crate::subject::Subject;
use crate::subject::run::{Request, Run};
use crate::track::{Keep, Trap};

/// The most steps in the numbered close-up of a walk or a placement.
const OPENING_STEPS: usize = 74;
/// The most steps in the numbered close-up of a filling. With step 0, they fill a block of 11 by 11 squares.
const OPENING_VALUES: usize = 120;
/// The most squares that the steps in the numbered close-up may span in either direction, not counting its margin.
const OPENING_SIDE: u64 = 14;
/// The most steps in the numbered close-up that cross or touch an earlier step.
const OPENING_CROSSINGS: usize = 12;

/// The margin, in squares, around the squares of a trap in its close-up. If the last square's number is `LONG_NUMBER`
/// or more, the margin is 1 instead, to leave room for the digits.
const TRAP_MARGIN: i32 = 4;
const LONG_NUMBER: i64 = 100_000;

/// A path is too tangled to read, and gets an extra picture of its visited squares, if its length is more than this
/// many times the number of squares in its bounding box.
const TANGLE: u64 = 3;

/// The fewest terms that the b-file must have for the page to include a graph of them.
const LEAST_GRAPH_TERMS: usize = 10;

pub struct Illustration {
    pub extension: &'static str,
    pub walk: Walk,
    /// The text of the picture's link.
    pub text: String,
    /// The words after the link, or `None` to use the picture's caption. Sentences that an earlier link has are left
    /// out.
    pub remark: Option<&'static str>,
}

impl Illustration {
    fn still(text: String, walk: Walk) -> Self {
        Self { extension: "png", walk, text, remark: None }
    }

    /// Creates a PNG illustration whose link has `text` and no caption, since the first link has explained the colours
    /// and marks.
    fn without_caption(text: String, walk: Walk) -> Self {
        Self { remark: Some(""), ..Self::still(text, walk) }
    }
}

/// Returns the pictures that suit `walk`, whose run is `run`, in the order of their links.
pub fn illustrations(walk: &Walk, run: &Run, listed: &Listed, host: &dyn Host) -> Result<Vec<Illustration>> {
    const VIEWER: &str = "Drag to pan, scroll to zoom, and point at a square for its number and step.";
    let ending = &run.track.ending;
    let as_asked = || walk.restyled(walk.setup.recipe.clone());
    let mut all = vec![Illustration::still(text("Image", walk), as_asked()?), opening(walk, run, host)?];
    let has_paths = matches!(*walk.subject, Subject::Walk(_));
    if has_paths && ending.is_trapped() && ending.steps > 0 && !ending.is_a_tour {
        all.push(trap(walk, run)?);
    }
    let is_a_tangle = ending.has_long_steps() || run.track.tally.travel > TANGLE * ending.bounds.area();
    if has_paths && is_a_tangle && !walk.setup.picture.layers.cells {
        let recipe = walk.setup.recipe.reframed(&Look::new().with("draw", "cells")?);
        let cells = Illustration::still(text("Image of the squares", walk), walk.restyled(recipe)?);
        all.push(Illustration { remark: Some("Each visited square is filled."), ..cells });
    }
    if values_follow_the_numbers(run)? {
        let look = Look::new().with("color-by", "value - n")?.with("legend-title", "the difference")?;
        let text = "Image of each value minus the number of its square".into();
        all.push(Illustration::still(text, walk.restyled(walk.setup.recipe.reframed(&look))?));
    }
    if listed.terms.len() >= LEAST_GRAPH_TERMS {
        all.extend(graph(walk, listed, host)?);
    }
    for (extension, text, remark) in [
        ("gif", text("Animation", walk), "The first image is drawn step by step."),
        ("html", text_for_the_whole("Zoomable image", walk), VIEWER),
    ] {
        all.push(Illustration { extension, walk: as_asked()?, text, remark: Some(remark) });
    }
    Ok(all)
}

/// Returns whether the run writes values that are close to the squares' numbers on average, but not all equal to them.
/// A picture of such values is just a gradient.
fn values_follow_the_numbers(run: &Run) -> Result<bool> {
    /// The values count as close if their mean distance from their squares' numbers is less than this share of the
    /// number of squares.
    const CLOSE: f64 = 0.02;
    let steps = run.track.kept_steps()?;
    let count = run.facts.steps + 1;
    let mut total_difference = 0.0;
    for step in 0..count {
        let Some(value) = steps.value_of(step) else { return Ok(false) };
        total_difference += value.abs_diff(run.track.tally.board.first + step as i64) as f64;
    }
    Ok(total_difference > 0.0 && total_difference / (count as f64) < CLOSE * count as f64)
}

/// Returns `caption` with the `color-by` and `spotlight` formulas of `settings` wrapped as `[say in words: …]`, for the
/// author to replace. A formula that is one word is left as it is.
pub fn with_gaps(mut caption: String, settings: &PictureSettings) -> String {
    for (lead, written) in [("color shows", &settings.colour_by), ("Where", &settings.spotlight)] {
        if let Some(formula) = written.as_ref().map(|written| &written.source)
            && !formula.chars().all(char::is_alphabetic)
        {
            caption = caption.replace(&format!("{lead} {formula}"), &format!("{lead} [say in words: {formula}]"));
        }
    }
    caption
}

/// Returns the text of a link, such as "Image of the first 5000 steps" for the `kind` "Image".
fn text(kind: &str, walk: &Walk) -> String {
    let style = style_of(&walk.setup, &walk.subject);
    if let Some(opening) = style.opening {
        return format!("{kind} of the first {} steps", opening.last_step);
    }
    if let (Some(_), Some(window)) = (style.period, style.settings.window) {
        return format!("{kind} of the squares from {} to {}", window.min, window.max);
    }
    text_for_the_whole(kind, walk)
}

/// Returns the text of a link to a picture that holds all of `walk`, even if its still is cropped.
fn text_for_the_whole(kind: &str, walk: &Walk) -> String {
    match walk.subject.on_board() {
        Some(on_board) => format!("{kind} of {}", on_board.words.extent),
        None => kind.into(),
    }
}

/// Returns the numbered close-up of the first moves, as far as they can be followed by eye.
fn opening(walk: &Walk, run: &Run, host: &dyn Host) -> Result<Illustration> {
    let has_path = matches!(*walk.subject, Subject::Walk(_));
    let mut bounds = Bounds::at(run.track.tally.start);
    let mut drawn = Segments::default();
    let mut crossings = 0;
    let mut steps = 0;
    for segment in
        run.track.kept_steps()?.segments().take(if run.values.is_some() { OPENING_VALUES } else { OPENING_STEPS })
    {
        crossings += usize::from(has_path && drawn.are_met_by(segment.from, segment.to));
        if bounds.including(segment.to).longer_side() > OPENING_SIDE || crossings > OPENING_CROSSINGS {
            break;
        }
        drawn.add(segment.from, segment.to);
        bounds = bounds.including(segment.to);
        steps = segment.step;
    }
    // Where even the first step leaves the window, it is drawn leaving.
    let shortened = walk.setup.with_length(Length::Steps(steps.max(1).min(run.facts.steps)));
    let Bounds { min, max } =
        run.settings.rule.core().board.numbering.clip(bounds.widened(run.values.is_none().into()));
    let within_the_board = |low: i32, high: i32| i64::from(low).max(-LAST_SHELL)..=i64::from(high).min(LAST_SHELL);
    let look = Look::new().with_window(within_the_board(min.x, max.x), within_the_board(min.y, max.y));
    let look = if has_path { look.with("draw", "path")? } else { look };
    let setup = shortened.restyled(shortened.recipe.reframed(&look.with_numbers(true).with("grid", true)?))?;
    let opening = Walk::compute(&setup, Request::new(Keep::Steps), host)?;
    Ok(Illustration::without_caption(text("Numbered close-up", &opening), opening))
}

fn trap(walk: &Walk, run: &Run) -> Result<Illustration> {
    let ending = &run.track.ending;
    let reach = ending
        .trap()
        .into_iter()
        .flat_map(Trap::squares)
        .map(|square| (square - ending.end_square()).reach())
        .max()
        .unwrap_or(0);
    let margin = if run.facts.last.number < LONG_NUMBER { TRAP_MARGIN } else { 1 };
    let look = Look::new().with("focus", format!("end,{}", reach + margin))?.with_numbers(true);
    let is_the_last_of_several = run.settings.rule.core().walkers > 1 && ending.walker_that_stopped_all().is_none();
    let text = format!("Close-up of the {}trap", if is_the_last_of_several { "last " } else { "" });
    Ok(Illustration::still(text, walk.restyled(walk.setup.recipe.reframed(&look))?))
}

/// Returns the graph of the b-file's terms, or `None` if the time is up before they are computed again.
fn graph(walk: &Walk, listed: &Listed, host: &dyn Host) -> Result<Option<Illustration>> {
    let count = listed.terms.len() as u64;
    let graph = Walk::compute(&walk.setup.as_graph(count)?, Request::new(Keep::Steps), host)?;
    if graph.subject.facts().listed < count {
        return Ok(None);
    }
    let which = if listed.is_whole { "all" } else { "the first" };
    Ok(Some(Illustration::without_caption(format!("Graph of {which} {}", plural(count, "term")), graph)))
}
