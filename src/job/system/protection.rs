//! Which existing files an output may replace without `--force`: those that are empty, and those that walkplot wrote.

use crate::render::encode::{Format, embedded, signature};
use serde_json::Value;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

/// The tag that every web page written by walkplot contains.
const PAGE_SIGNATURE: &str = "<meta name=\"generator\" content=\"walkplot\">";

/// The JSON keys that an existing file must all have in order to be recognised as walkplot's facts file.
const FACTS_KEYS: [&str; 4] = ["format", "walk", "smallest_unvisited", "largest_change"];

/// How many bytes at the end of a WebP or MP4 file are searched for walkplot's signature.
const ENDING_BYTES: u64 = 64;

/// Returns why the file at `path` must not be replaced by one in `format`, or `None` if it may be. The words are to
/// follow the file's name in an error.
pub fn objection(path: &Path, format: Format) -> Option<&'static str> {
    if !path.is_file() || is_empty_or_ours(path, format).unwrap_or(false) {
        return None;
    }
    Some(match format {
        Format::Pari => "exists, and may be your own program; to replace it, add ⟨force⟩",
        Format::BFile | Format::Csv => {
            "exists. To draw the walk in it, use ⟨from⟩; to go on from it, use ⟨resume⟩; to replace it, add ⟨force⟩"
        }
        Format::Recipe | Format::Facts => {
            "exists. To draw the walk in it, use ⟨from⟩ (or ⟨walk⟩ for a recipe); to replace it, add ⟨force⟩"
        }
        _ => "exists, and may be your own; choose another name, or add ⟨force⟩ to replace it",
    })
}

fn is_empty_or_ours(path: &Path, format: Format) -> io::Result<bool> {
    let mut file = File::open(path)?;
    let mut opening = Vec::new();
    (&mut file).take(embedded::MAX_BYTES as u64).read_to_end(&mut opening)?;
    let mut ending = Vec::new();
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(ENDING_BYTES)))?;
    file.read_to_end(&mut ending)?;
    if opening.is_empty() {
        return Ok(true);
    }
    let has_a_recipe = || matches!(embedded::extract(&opening), Ok(Some(_)));
    Ok(match format {
        Format::Facts => is_a_facts_file(&opening),
        Format::Html => String::from_utf8_lossy(&opening).contains(PAGE_SIGNATURE),
        Format::Png | Format::Svg | Format::Pdf => has_a_recipe() || signature::is_in(&opening),
        Format::Gif | Format::Apng => has_a_recipe(),
        Format::Jpeg => signature::is_in(&opening),
        Format::WebP | Format::Mp4 => signature::is_in(&ending),
        // People edit these, and nothing in them shows who wrote them.
        Format::BFile | Format::Csv | Format::Recipe | Format::Pari => false,
    })
}

fn is_a_facts_file(bytes: &[u8]) -> bool {
    serde_json::from_slice::<Value>(bytes).is_ok_and(|json| FACTS_KEYS.iter().all(|key| json.get(key).is_some()))
}
