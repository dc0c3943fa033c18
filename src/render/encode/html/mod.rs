//! Writes one self-contained HTML file that can zoom into a picture: the viewer's source, with the scene and the walk
//! packed into it.

mod describe;
mod looks;
mod pack;

use super::{Context, Out};
use crate::base::error::{Error, Result, refuse};
use crate::base::quantity::grouped;
use crate::base::wording::escape_markup;
use crate::render::scene::Scene;
use crate::render::scene::explorer::Explorer;
use describe::describe;

/// The most steps in an HTML page. The viewer needs ten bytes of memory for a step, which a phone can still spare at
/// this count.
const MAX_STEPS: u64 = 20_000_000;

/// The viewer's source files, in order of dependency. They are concatenated into one script.
const SCRIPTS: [&str; 17] = [
    include_str!("viewer/scene.js"),
    include_str!("viewer/board.js"),
    include_str!("viewer/packed.js"),
    include_str!("viewer/walk.js"),
    include_str!("viewer/camera.js"),
    include_str!("viewer/raster.js"),
    include_str!("viewer/overview.js"),
    include_str!("viewer/means.js"),
    include_str!("viewer/layers.js"),
    include_str!("viewer/marks.js"),
    include_str!("viewer/squares.js"),
    include_str!("viewer/words.js"),
    include_str!("viewer/player.js"),
    include_str!("viewer/address.js"),
    include_str!("viewer/gestures.js"),
    include_str!("viewer/keys.js"),
    include_str!("viewer/main.js"),
];

/// Fails if a walk has too many `steps` for an HTML page.
pub fn check_steps(steps: u64) -> Result<()> {
    if steps > MAX_STEPS {
        refuse!(
            "{} steps pass the limit of {} for HTML; lower ⟨steps⟩, or write a .png",
            grouped(steps),
            grouped(MAX_STEPS)
        );
    }
    Ok(())
}

pub fn write(scene: &Scene, explorer: &Explorer, context: &Context, out: Out) -> Result<()> {
    let metadata = context.metadata;
    let credit = metadata.author.as_ref().map_or_else(String::new, |author| format!("Sequence by {author}."));
    let fill = |name: &str| {
        Ok(match name {
            "title" => escape_markup(&metadata.title),
            "author" => escape_markup(&credit),
            "caption" => escape_markup(&metadata.caption),
            "style" => include_str!("viewer/style.css").into(),
            // Without a `<`, nothing can end the script element early.
            "scene" => describe(scene, explorer)?.to_string().replace('<', "\\u003c"),
            _ => SCRIPTS.concat(),
        })
    };
    out.write_all(fill_in(include_str!("viewer/page.html"), fill)?.as_bytes()).map_err(Error::io)
}

/// Replaces each `{{name}}` in `template` with `fill(name)`. It makes one pass, so the inserted text, which may be a
/// user's, is never searched for placeholders.
pub fn fill_in(template: &str, fill: impl Fn(&str) -> Result<String>) -> Result<String> {
    let mut filled = String::new();
    for piece in template.split("{{") {
        match piece.split_once("}}") {
            Some((name, rest)) => filled.extend([fill(name)?.as_str(), rest]),
            None => filled.push_str(piece),
        }
    }
    Ok(filled)
}
