//! Which existing files an output may replace without `--force`.

use crate::encode::{Format, embedded};
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// One of these is in every web page that walkplot has written.
const PAGE_SIGNATURES: [&str; 2] =
    ["<meta name=\"generator\" content=\"walkplot\">", "<p>Made with walkplot from the recipe <a "];

/// Every facts file has these keys, at the start of a line.
const FACTS_KEYS: [&str; 4] = ["format", "walk", "smallest_unvisited", "largest_change"];

#[derive(Clone, Copy, PartialEq)]
pub enum Protection {
    None,
    /// A file is spared unless it is empty, or walkplot wrote it in this format.
    UnlessOurs(Format),
    /// Any file is spared: it is as likely to be someone's input as an old output.
    Always,
}

impl Protection {
    pub fn of(format: Format, is_own_name: bool) -> Self {
        match format {
            _ if is_own_name => Self::UnlessOurs(format),
            Format::BFile | Format::Csv | Format::Recipe | Format::Pari => Self::Always,
            Format::Facts => Self::UnlessOurs(format),
            Format::Png | Format::Jpeg | Format::WebP | Format::Svg | Format::Html => Self::None,
            Format::Pdf | Format::Gif | Format::Apng | Format::Mp4 => Self::None,
        }
    }

    /// Why the file at `path` must stay, in words that follow its name.
    pub fn objection(self, path: &Path) -> Option<&'static str> {
        match self {
            _ if !path.is_file() => None,
            Self::None => None,
            Self::UnlessOurs(format) if is_empty_or_ours(path, format) => None,
            Self::Always if Format::of_path(path).is_ok_and(|format| format == Format::Pari) => {
                Some("exists, and may be your own program; to replace it, add --force")
            }
            Self::UnlessOurs(Format::Facts) | Self::Always => {
                Some("exists. To draw the walk in it, use --from (or --walk for a recipe); to replace it, add --force")
            }
            Self::UnlessOurs(_) => {
                Some("exists, and may be your own; choose another folder, or add --force to replace it")
            }
        }
    }
}

fn is_empty_or_ours(path: &Path, format: Format) -> bool {
    let mut opening = Vec::new();
    let read = File::open(path).and_then(|file| file.take(embedded::MAX_BYTES as u64).read_to_end(&mut opening));
    read.is_ok() && (opening.is_empty() || is_ours(&opening, format))
}

fn is_ours(opening: &[u8], format: Format) -> bool {
    let text = String::from_utf8_lossy(opening);
    match format {
        Format::Facts => {
            text.starts_with('{') && FACTS_KEYS.iter().all(|key| text.contains(&format!("\n  \"{key}\": ")))
        }
        Format::Html => PAGE_SIGNATURES.iter().any(|signature| text.contains(signature)),
        Format::Png | Format::Gif | Format::Apng | Format::Svg | Format::Pdf => {
            matches!(embedded::extract(opening), Ok(Some(_)))
        }
        // Nothing in these tells who wrote them.
        Format::Jpeg | Format::WebP | Format::Mp4 | Format::BFile | Format::Csv | Format::Recipe | Format::Pari => {
            false
        }
    }
}
