//! Describes a scene as the JSON that the HTML viewer reads. `viewer/scene.js` documents its types.

use super::looks::Shared;
use super::pack;
use crate::base::error::Result;
use crate::board::{Bounds, Extent, Point, Projection};
use crate::render::scene::colour::contrasting;
use crate::render::scene::explorer::{Explorer, ExplorerMark, Lettering};
use crate::render::scene::font::DIGIT_WIDTH;
use crate::render::scene::{LEAST_OPACITY, MarkerShape, OnTop, PATCH_HEIGHT, Rgb, Scene, Symbol, View};
use serde_json::{Value, json};

pub fn describe(scene: &Scene, explorer: &Explorer) -> Result<Value> {
    let ending = &explorer.track.ending;
    let projection = scene.view.projection;
    let lattice = projection.lattice;
    let drawn = |point: Point| square(projection.image(point));
    let Lettering { shares, least_size, unvisited_colour } = &explorer.lettering;
    let mut shared = Shared::default();
    let still = shared.look(&explorer.still);
    let plain: Vec<Value> = explorer.plain.iter().map(|look| shared.look(look)).collect();
    let numbered: Vec<Value> = explorer.numbered.iter().map(|look| shared.look(look)).collect();
    Ok(json!({
        "board": ending.board.numbering.name(),
        "first": ending.board.first,
        "arms": ending.board.numbering.arms(),
        "shear": lattice.shear(),
        "rowHeight": lattice.row_height(),
        "steps": ending.steps,
        "xAxis": drawn(Point::new(1, 0)),
        "yAxis": drawn(Point::new(0, 1)),
        "start": drawn(ending.start),
        "walkers": ending.walkers(),
        "firstMove": ending.formation.first_move(),
        "hasHeads": explorer.has_heads,
        "readout": explorer.readout,
        "walkerColours": explorer.walker_colours.as_ref().map(|colours| colours.iter().map(|&(walker, colour)| (walker, paint(colour))).collect::<Vec<_>>()),
        "solidScale": explorer.solid_scale,
        "paper": scene.colours.paper,
        "ink": explorer.ink,
        "home": home(&scene.view),
        "whole": explorer.whole.map_or_else(|| home(&scene.view), rectangle),
        "isEarlyOnTop": explorer.still.traces.iter().any(|trace| trace.on_top == OnTop::Early),
        "looks": { "still": still, "plain": plain, "numbered": numbered },
        "ramps": shared.ramps(),
        "marks": explorer.marks.iter().map(|each| mark(each, projection)).collect::<Result<Vec<_>>>()?,
        "leastOpacity": LEAST_OPACITY,
        "chequer": explorer.chequer.map(|(bounds, colours)| json!({ "bounds": region(bounds), "colours": colours })),
        "trap": drawn(explorer.trap),
        "wording": wording(explorer),
        "lettering": {
            "shares": shares,
            "leastSize": least_size,
            "digitWidth": DIGIT_WIDTH,
            "patchHeight": PATCH_HEIGHT,
            "unvisitedColour": unvisited_colour,
        },
        "gridColour": explorer.grid_colour,
        "markedRegion": explorer.marked_region.map(region),
        "markers": { "ringHole": Symbol::RING_HOLE, "crossWidth": MarkerShape::CROSS_WIDTH, "head": Symbol::Square.corners() },
        "labelsAwaitAVisit": explorer.labels_await_a_visit,
        "packed": {
            "moves": pack::moves(explorer.track, explorer.steps, projection)?,
            "walkers": pack::walkers(explorer.track, explorer.steps)?,
            "hidden": pack::hidden_steps(&explorer.hidden_steps)?,
            "levels": shared.listed_levels()?,
            "sets": shared.sets(ending.steps)?,
            "labels": explorer.labels.as_deref().map(pack::labels).transpose()?,
        },
    }))
}

fn wording(explorer: &Explorer) -> Value {
    json!({
        "captionUnderWay": explorer.caption_under_way,
        "headSentence": explorer.head_sentence,
        "gridSentence": explorer.grid_sentence,
        "captionOfTheRegion": explorer.caption_of_the_region,
        "textSource": explorer.text_source,
    })
}

fn square(Point { x, y }: Point) -> [i32; 2] {
    [x, y]
}

/// Returns JSON with `colour` and a contrasting colour for text that is drawn on it.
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

fn rectangle(extent: Extent) -> Value {
    let (x, y) = extent.centre();
    json!({ "x": x, "y": y, "width": extent.width(), "height": extent.height() })
}

fn mark(mark: &ExplorerMark, projection: Projection) -> Result<Value> {
    let (shape, symbol) = match mark.at_end.shape {
        MarkerShape::Dot(symbol) => (MarkerShape::DOT, symbol),
        MarkerShape::Cell if !projection.lattice.is_rectangular() => (MarkerShape::Cell, Symbol::Hexagon),
        shape => (shape, Symbol::Disc),
    };
    Ok(json!({
        "name": mark.name,
        "layer": mark.layer,
        "isHead": mark.is_head,
        "surroundsATrap": mark.surrounds_a_trap,
        "isDrawn": mark.is_drawn,
        "mostFew": mark.most_few,
        "ring": mark.ring,
        "underWay": paint(mark.under_way.colour),
        "atEnd": paint(mark.at_end.colour),
        "outline": mark.at_end.outline,
        "takesWalkersColours": mark.takes_the_walkers_colours,
        "shape": shape.name(),
        "corners": symbol.corners(),
        "sentences": mark.sentences,
        "history": pack::history(&mark.history, projection)?,
    }))
}

fn region(Bounds { min, max }: Bounds) -> Value {
    json!({ "left": min.x, "bottom": min.y, "right": max.x, "top": max.y })
}
