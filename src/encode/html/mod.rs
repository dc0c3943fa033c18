//! One HTML file to zoom into: the viewer's source, with the scene and the walk packed into it.

mod pack;

use super::{Out, Request};
use crate::base::error::{Error, Result, refuse};
use crate::base::quantity::grouped;
use crate::base::wording::escape_markup;
use crate::recipe::Mark;
use crate::scene::shape::hex;
use crate::scene::{Scene, UNIT, caption, is_wanted, line_share};
use serde_json::json;

/// The page takes nine bytes of memory for a step, which a phone can still spare at this count.
const MAX_STEPS: u64 = 20_000_000;

/// In the order in which they need each other. Together they make one script.
const SCRIPTS: [&str; 8] = [
    include_str!("viewer/board.js"),
    include_str!("viewer/walk.js"),
    include_str!("viewer/camera.js"),
    include_str!("viewer/overview.js"),
    include_str!("viewer/path.js"),
    include_str!("viewer/overlay.js"),
    include_str!("viewer/gestures.js"),
    include_str!("viewer/main.js"),
];

pub fn check_steps(steps: u64) -> Result<()> {
    if steps > MAX_STEPS {
        refuse!(
            "{} steps pass the limit of {} for HTML; lower --steps, or write a .png",
            grouped(steps),
            grouped(MAX_STEPS)
        );
    }
    Ok(())
}

pub fn write(scene: &Scene, request: &Request, out: Out) -> Result<()> {
    check_steps(scene.track.tally.steps)?;
    let author = request.author.map_or_else(String::new, |author| format!("Walk by {author}."));
    let fill = |name: &str| {
        Ok(match name {
            "title" => escape_markup(request.title),
            "author" => escape_markup(&author),
            "caption" => escape_markup(&caption::caption(scene.track, scene.look)),
            "style" => include_str!("viewer/style.css").into(),
            // Without a `<`, nothing can end the script element early.
            "scene" => describe(scene)?.to_string().replace('<', "\\u003c"),
            _ => SCRIPTS.concat(),
        })
    };
    out.write_all(fill_in(include_str!("viewer/page.html"), fill)?.as_bytes()).map_err(Error::io)
}

/// Replaces each `{{name}}` of a template, in one pass so that a user's text is never searched.
pub fn fill_in(template: &str, fill: impl Fn(&str) -> Result<String>) -> Result<String> {
    let piece = |piece: &str| piece.split_once("}}").map_or(Ok(piece.into()), |(name, rest)| Ok(fill(name)? + rest));
    template.split("{{").map(piece).collect()
}

/// The `Scene` type of the viewer.
fn describe(scene: &Scene) -> Result<serde_json::Value> {
    let Scene { track, look, view, theme, .. } = scene;
    let (ending, board) = (track.ending(), track.rule.board);
    let marks = Mark::NAMES.into_iter().filter(|&(_, mark)| is_wanted(look, mark, &ending)).map(|(name, mark)| {
        let [during, after] = [false, ending.trap.is_some()].map(|trapped| theme.mark(mark, trapped));
        (
            name.into(),
            json!({ "colour": hex(during.colour), "lastColour": hex(after.colour), "corners": after.form.corners() }),
        )
    });
    let middle =
        |from: i64, to: i64, origin: i64| ((from + to) as f64 / 2.0 - origin as f64 / UNIT as f64) / view.scale;
    Ok(json!({
        "board": board.shape.name(),
        "first": board.first,
        "arms": board.shape.arms(),
        "steps": ending.steps,
        "start": [ending.start.x, ending.start.y],
        "blockers": ending.trap.iter().flatten().map(|point| [point.x, point.y]).collect::<Vec<_>>(),
        "ramp": scene.ramp.colours[..],
        "paper": theme.paper,
        "ink": theme.ink,
        "marks": marks.collect::<serde_json::Map<_, _>>(),
        "grid": look.grid,
        "home": {
            "x": middle(view.area.left, view.area.right, view.origin.0),
            "y": -middle(view.area.top, view.area.bottom, view.origin.1),
            "width": view.area.width() as f64 / view.scale,
            "height": view.area.height() as f64 / view.scale,
        },
        "lineShare": line_share(track),
        "lineWidth": { "pixels": scene.pen.width, "scale": view.scale },
        "packed": pack::pack(scene)?,
    }))
}
