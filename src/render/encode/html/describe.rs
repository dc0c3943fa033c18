//! A scene as the viewer reads it. `viewer/scene.js` has the types.

use super::looks::Shared;
use super::pack;
use crate::base::error::Result;
use crate::board::Point;
use crate::render::scene::colour::contrasting;
use crate::render::scene::explorer::{Explorer, ExplorerMark, Lettering, StoredHighlights};
use crate::render::scene::font::DIGIT_WIDTH;
use crate::render::scene::marks::MarkStyle;
use crate::render::scene::{OnTop, PATCH_HEIGHT, Rgb, Scene, View};
use serde_json::{Value, json};

pub fn describe(scene: &Scene, explorer: &Explorer) -> Result<Value> {
    let ending = &explorer.track.ending;
    let lattice = scene.view.lattice;
    let Lettering { shares, least_size, unvisited_colour } = &explorer.lettering;
    let mut shared = Shared::default();
    let still = shared.look(&explorer.still);
    let plain = Vec::from_iter(explorer.plain.iter().map(|look| shared.look(look)));
    let numbered = Vec::from_iter(explorer.numbered.iter().map(|look| shared.look(look)));
    Ok(json!({
        "board": ending.board.numbering.name(),
        "first": ending.board.first,
        "arms": ending.board.numbering.arms(),
        "shear": lattice.shear(),
        "rowHeight": lattice.row_height(),
        "steps": ending.steps,
        "start": square(ending.start),
        "walkers": ending.formation.walkers(),
        "firstMove": ending.formation.first_move(),
        "hasPaths": ending.formation.has_paths(),
        "paper": scene.colours.paper,
        "ink": explorer.ink,
        "home": home(&scene.view),
        "isEarlyOnTop": explorer.still.traces.iter().any(|trace| trace.on_top == OnTop::Early),
        "looks": { "still": still, "plain": plain, "numbered": numbered },
        "ramps": shared.ramps(),
        "marks": explorer.marks.iter().map(mark).collect::<Result<Vec<_>>>()?,
        "markOutline": explorer.mark_outline,
        "captionUnderWay": explorer.caption_under_way,
        "lettering": {
            "shares": shares,
            "leastSize": least_size,
            "digitWidth": DIGIT_WIDTH,
            "patchHeight": PATCH_HEIGHT,
            "unvisitedColour": unvisited_colour,
        },
        "gridColour": explorer.grid_colour,
        "highlights": explorer.highlights.as_ref().map(highlights).transpose()?,
        "packed": {
            "moves": pack::moves(explorer.track)?,
            "walkers": pack::walkers(explorer.track)?,
            "levels": shared.listed_levels()?,
            "sets": shared.sets(ending.steps)?,
            "labels": explorer.labels.as_deref().map(pack::labels).transpose()?,
        },
    }))
}

fn square(Point { x, y }: Point) -> [i32; 2] {
    [x, y]
}

/// With the colour of a number that lies on it.
fn paint(colour: Rgb) -> Value {
    json!({ "colour": colour, "text": contrasting(colour) })
}

fn home(view: &View) -> Value {
    let centre = view.area.centre() - view.origin.in_pixels();
    json!({
        "x": centre.x / view.scale,
        "y": -(centre.y / view.scale),
        "width": view.area.width() as f64 / view.scale,
        "height": view.area.height() as f64 / view.scale,
    })
}

fn mark(ExplorerMark { mark, is_drawn, under_way, at_end, sentences, history }: &ExplorerMark) -> Result<Value> {
    let MarkStyle { colour, symbol, .. } = *at_end;
    Ok(json!({
        "name": mark.name,
        "layer": mark.layer,
        "isHead": mark.is_head,
        "isDrawn": is_drawn,
        "ring": mark.ring,
        "underWay": paint(under_way.colour),
        "atEnd": paint(colour),
        "corners": symbol.corners().map(|corners| corners.map(|corner| [corner.x, corner.y])),
        "sentences": sentences,
        "history": pack::history(history)?,
    }))
}

fn highlights(stored: &StoredHighlights) -> Result<Value> {
    let region = stored.region;
    Ok(json!({
        "condition": stored.condition,
        "region": { "left": region.min.x, "bottom": region.min.y, "right": region.max.x, "top": region.max.y },
        "visited": paint(stored.visited_colour),
        "unvisited": paint(stored.unvisited_colour),
        "squares": pack::highlights(&stored.squares)?,
    }))
}
