//! Builds the playground: one page that holds the engine, the table of keys and the catalogue.
//!
//! Run `rustup target add wasm32-unknown-unknown` first. The page is written to the path in the first argument, or
//! else to `output/playground.html`.
//! A second argument names a text file of licence notices, which the page then shows under its credits.

mod samples;
mod values;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use samples::{SAMPLES, Sample};
use serde_json::{Value, json};
use std::error::Error;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};
use walkplot::image::DynamicImage;
use walkplot::image::codecs::jpeg::JpegEncoder;
use walkplot::{InputFormat, Key, Kind, Look, Recipe, Walk};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const TARGET: &str = "wasm32-unknown-unknown";

const THUMBNAIL_SIDE: u32 = 80;
const THUMBNAIL_QUALITY: u8 = 50;
/// The factor by which a thumbnail is drawn larger and then scaled down, to smooth its lines.
const OVERSIZE: u32 = 3;

const KINDS: [Kind; 8] =
    [Kind::Walk, Kind::Board, Kind::Graph, Kind::Chooser, Kind::Turtle, Kind::Placement, Kind::Filling, Kind::TermFile];

/// The page's scripts, which are concatenated in this order. Each comes after the scripts that it needs while loading.
const SCRIPTS: &[&str] = &[
    include_str!("page/types.js"),
    include_str!("page/engine.js"),
    include_str!("page/subjects.js"),
    include_str!("page/settings.js"),
    include_str!("page/trail.js"),
    include_str!("page/shelf.js"),
    include_str!("page/pieces.js"),
    include_str!("page/surprise.js"),
    include_str!("page/words.js"),
    include_str!("page/tabs.js"),
    include_str!("page/note.js"),
    include_str!("page/form.js"),
    include_str!("page/stage.js"),
    include_str!("page/main.js"),
];

fn main() -> Result<()> {
    let output = env::args_os().nth(1).map_or_else(|| Path::new(ROOT).join("output/playground.html"), PathBuf::from);
    let notices = match env::args_os().nth(2) {
        Some(path) => notices_element(&fs::read(path)?)?,
        None => String::new(),
    };
    let tables = json!({
        "keys": Recipe::keys().iter().map(key).collect::<Vec<_>>(),
        "fileFormats": InputFormat::names(),
        "samples": SAMPLES.iter().map(sample).collect::<Result<Vec<_>>>()?,
        "catalogue": Recipe::catalogue().iter().map(published).collect::<Result<Vec<_>>>()?,
    });
    let page = include_str!("page/page.html")
        .replace("{{style}}", include_str!("page/style.css"))
        .replace("{{worker}}", include_str!("page/worker.js"))
        .replace("{{script}}", &SCRIPTS.concat())
        // Escaping `<` keeps a `</script>` in the data from ending the script element.
        .replace("{{tables}}", &tables.to_string().replace('<', "\\u003c"))
        .replace("{{engine}}", &BASE64.encode(compressed(&engine()?)?))
        .replace("{{notices}}", &notices);
    fs::write(&output, &page)?;
    println!("wrote {} ({} bytes)", output.display(), page.len());
    Ok(())
}

/// Returns the HTML of the licence notices. They are compressed, and the page's script fills in their text.
fn notices_element(text: &[u8]) -> Result<String> {
    let packed = BASE64.encode(compressed(text)?);
    Ok(format!(
        r#"<details id="notices"><summary>Licence notices</summary><pre data-packed="{packed}"></pre></details>"#
    ))
}

/// Compiles `engine.rs` to WebAssembly, and returns the module.
fn engine() -> Result<Vec<u8>> {
    let folder = Path::new(ROOT).join("target/wasm");
    let mut flags = vec![String::from("-Ctarget-feature=+simd128")];
    flags.extend(registries()?.iter().map(|registry| format!("--remap-path-prefix={}=crates", registry.display())));
    let status = Command::new("cargo")
        .args(["build", "--locked", "--no-default-features", "--example", "playground-engine"])
        .args(["--profile", "playground", "--target", TARGET, "--target-dir"])
        .arg(&folder)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .current_dir(ROOT)
        .status()?;
    if !status.success() {
        return Err(
            format!("the engine did not build; if its target is missing, run `rustup target add {TARGET}`").into()
        );
    }
    Ok(fs::read(folder.join(TARGET).join("playground/examples/playground_engine.wasm"))?)
}

/// Returns the folders in which Cargo keeps the sources of dependencies.
///
/// The build remaps these paths, which panic messages would otherwise carry into the page.
fn registries() -> Result<Vec<PathBuf>> {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let sources = home.ok_or("Cargo's home folder is unknown; set CARGO_HOME")?.join("registry/src");
    if !sources.try_exists()? {
        return Ok(Vec::new());
    }
    fs::read_dir(sources)?.map(|entry| Ok(entry?.path())).collect()
}

/// Compresses `bytes` in the zlib format. Zopfli is slow, but makes the page a few percent smaller than zlib does.
fn compressed(bytes: &[u8]) -> Result<Vec<u8>> {
    let options = zopfli::Options { iteration_count: NonZeroU64::MIN, ..zopfli::Options::default() };
    let mut packed = Vec::new();
    zopfli::compress(options, zopfli::Format::Zlib, bytes, &mut packed)?;
    Ok(packed)
}

fn key(key: &Key) -> Value {
    let is_an_expression = key.value_name.is_some_and(|name| name.starts_with("EXPR"));
    let kinds: Vec<_> = KINDS.iter().filter(|&&kind| key.applies_to(kind)).map(|kind| format!("{kind:?}")).collect();
    json!({
        "name": key.name,
        "group": format!("{:?}", key.group),
        "valueName": key.value_name,
        "default": key.default,
        "conflicts": key.conflicts,
        "help": key.help,
        "isCommon": key.is_common,
        "saysHowToMove": key.says_how_to_move,
        "isExpression": is_an_expression,
        "words": key.words(),
        "kinds": kinds,
    })
}

fn sample(sample: &Sample) -> Result<Value> {
    let recipe = Recipe::new().merge(sample.keys.iter().copied())?;
    Ok(json!({
        "name": sample.name,
        "sentence": sample.sentence,
        "tags": sample.tags,
        "aliases": [],
        "heading": "Examples",
        "values": values::values_of(&recipe),
        "thumbnail": thumbnail(&recipe)?,
    }))
}

fn published(recipe: &Recipe) -> Result<Value> {
    Ok(json!({
        "name": recipe.get("id"),
        "aliases": recipe.aliases(),
        "heading": recipe.catalogue_heading(),
        "values": values::values_of(recipe),
        "thumbnail": thumbnail(recipe)?,
    }))
}

/// Returns a small JPEG of the recipe as a `data:` URL.
fn thumbnail(recipe: &Recipe) -> Result<String> {
    let side = OVERSIZE * THUMBNAIL_SIDE;
    let look = Look::new().with_size(side, side).with_numbers(false);
    let look = if recipe.get("kind") == Some("graph") { look } else { look.with("marks", "none")? };
    let picture = DynamicImage::from(Walk::new(recipe)?.image(&look)?);
    let thumbnail = picture.thumbnail_exact(THUMBNAIL_SIDE, THUMBNAIL_SIDE).into_rgb8();
    let mut jpeg = Vec::new();
    thumbnail.write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, THUMBNAIL_QUALITY))?;
    Ok(format!("data:image/jpeg;base64,{}", BASE64.encode(jpeg)))
}
