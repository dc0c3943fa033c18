//! Which pictures suit a walk, and the words of their links.

use super::bfile::Listed;
use crate::base::error::Result;
use crate::base::host::Host;
use crate::base::wording::plural;
use crate::board::{Bounds, LAST_SHELL, Segments};
use crate::picture::{caption, focused};
use crate::subject::run::{Request, Setup};
use crate::track::Keep;
use crate::{Look, Walk};

/// The opening close-up has at most so many steps, within a square so many across, of which so many meet another.
const OPENING_STEPS: usize = 74;
const OPENING_SIDE: u64 = 14;
const OPENING_CROSSINGS: usize = 12;

/// A trap is shown with so many squares round its blockers, or just one if their numbers are long.
const TRAP_MARGIN: i32 = 4;
const LONG_NUMBER: i64 = 100_000;

/// A path is a tangle if it is this many times as long as its picture has squares.
const TANGLE: u64 = 3;

/// Fewer terms than this are plain from the DATA.
const LEAST_GRAPH_TERMS: usize = 10;

/// The keys that frame the main picture, and so do not suit another.
const FRAMING: [&str; 8] = ["size", "scale", "line-width", "window", "focus", "inset", "spotlight", "legend"];

pub struct Illustration {
    pub extension: &'static str,
    /// Present if it is not of the page's own walk.
    pub walk: Option<Walk>,
    pub setup: Setup,
    /// The words of its link, and those that follow it.
    pub text: String,
    pub caption: String,
}

impl Illustration {
    fn still(kind: &str, walk: &Walk, setup: Setup) -> Result<Self> {
        let caption = caption::details(&walk.track.ending, &setup.rule, &focused(&setup.picture, &walk.track)?);
        let text = format!("{kind} of {}", caption::extent_of_walk(&walk.track.ending));
        Ok(Self { extension: "png", walk: None, setup, text, caption })
    }

    fn moving(extension: &'static str, kind: &str, walk: &Walk, caption: &str) -> Result<Self> {
        Ok(Self { extension, caption: caption.into(), ..Self::still(kind, walk, walk.setup.clone())? })
    }
}

pub fn illustrations(walk: &Walk, listed: &Listed, host: &dyn Host) -> Result<Vec<Illustration>> {
    const VIEWER: &str = "Drag to pan, scroll to zoom, and point at a square for its number and step.";
    let ending = &walk.track.ending;
    let mut all = vec![Illustration::still("Image", walk, walk.setup.clone())?, opening(walk, host)?];
    if ending.is_trapped() && ending.steps > 0 {
        all.push(trap(walk)?);
    }
    let is_a_tangle = ending.has_long_steps() || walk.track.tally.travel > TANGLE * ending.bounds.area();
    if is_a_tangle && !walk.setup.picture.layers.cells {
        all.push(Illustration::still(
            "Image of the squares",
            walk,
            reframed(&walk.setup, Look::new().with("draw", "cells")?)?,
        )?);
    }
    if listed.terms.len() >= LEAST_GRAPH_TERMS {
        all.extend(graph(walk, listed, host)?);
    }
    all.push(Illustration::moving("gif", "Animation", walk, "The first image is drawn step by step.")?);
    all.push(Illustration::moving("html", "Zoomable image", walk, VIEWER)?);
    Ok(all)
}

fn reframed(setup: &Setup, look: Look) -> Result<Setup> {
    setup.restyled(setup.recipe.clone().without(&FRAMING).with_look(&look))
}

/// The first moves with their numbers, as far as they can be followed by eye.
fn opening(walk: &Walk, host: &dyn Host) -> Result<Illustration> {
    let mut bounds = Bounds::at(walk.track.tally.start);
    let mut drawn = Segments::default();
    let mut crossings = 0;
    let mut steps = 0;
    for segment in walk.track.segments().take(OPENING_STEPS) {
        crossings += usize::from(!walk.setup.rule.is_placement() && drawn.are_met_by(segment.from, segment.to));
        if bounds.including(segment.to).longer_side() > OPENING_SIDE || crossings > OPENING_CROSSINGS {
            break;
        }
        drawn.add(segment.from, segment.to);
        bounds = bounds.including(segment.to);
        steps = segment.step;
    }
    // Where even the first step leaves the window, it is drawn leaving.
    let shortened = walk.setup.shortened(steps.max(1).min(walk.track.tally.steps));
    let Bounds { min, max } = walk.setup.rule.board.numbering.clip(bounds.widened(1));
    let within_the_board = |low: i32, high: i32| i64::from(low).max(-LAST_SHELL)..=i64::from(high).min(LAST_SHELL);
    let look = Look::new().with_window(within_the_board(min.x, max.x), within_the_board(min.y, max.y));
    let look = if walk.setup.rule.is_placement() { look } else { look.with("draw", "path")? };
    let setup = reframed(&shortened, look.with_numbers(true).with("grid", true)?)?;
    let opening = Walk::run(&setup, Request::new(Keep::Steps), &mut [], host)?;
    let still = Illustration::still("Numbered close-up", &opening, setup)?;
    Ok(Illustration { walk: Some(opening), ..still })
}

fn trap(walk: &Walk) -> Result<Illustration> {
    let ending = &walk.track.ending;
    let reach =
        ending.blockers.iter().flatten().map(|&blocker| (blocker - ending.end_square()).reach()).max().unwrap_or(0);
    let margin = if walk.facts().last.number < LONG_NUMBER { TRAP_MARGIN } else { 1 };
    let setup =
        reframed(&walk.setup, Look::new().with("focus", format!("end,{}", reach + margin))?.with_numbers(true))?;
    let is_the_last_of_several = walk.setup.rule.walkers > 1 && ending.walker_that_stopped_all().is_none();
    let text = format!("Close-up of the {}trap", if is_the_last_of_several { "last " } else { "" });
    Ok(Illustration { text, ..Illustration::still("", walk, setup)? })
}

/// `None` if the time is up before its walk is made again.
fn graph(walk: &Walk, listed: &Listed, host: &dyn Host) -> Result<Option<Illustration>> {
    let count = listed.terms.len() as u64;
    let setup = walk.setup.as_graph(count, host)?;
    let walk = Walk::run(&setup, Request::new(Keep::Steps), &mut [], host)?;
    if walk.facts().listed < count {
        return Ok(None);
    }
    let which = if listed.is_whole { "all" } else { "the first" };
    let text = format!("Graph of {which} {}", plural(count, "term"));
    let still = Illustration::still("", &walk, setup)?;
    Ok(Some(Illustration { walk: Some(walk), text, ..still }))
}
