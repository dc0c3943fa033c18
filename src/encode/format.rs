//! The output formats, and what each can hold.

use crate::base::error::{Error, Result};
use crate::base::wording::choose;
use crate::recipe::{MAX_SIDE, Motion};
use crate::scene::Medium;
use std::path::Path;
use std::str::FromStr;

/// What an output holds. It parses from a file's extension, in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A still: `.png`.
    Png,
    /// A still: `.jpg` or `.jpeg`.
    Jpeg,
    /// A lossless still: `.webp`.
    WebP,
    /// A still: `.svg`.
    Svg,
    /// An animation, or a still if `frames` is 1: `.gif`.
    Gif,
    /// An animation in full colour: `.apng`.
    Apng,
    /// A video, made by the `ffmpeg` on the `PATH`: `.mp4`.
    Mp4,
    /// One page to zoom into: `.html` or `.htm`.
    Html,
    /// An OEIS b-file: `.txt`.
    BFile,
    /// `step,square,x,y,term` for each step: `.csv`.
    Csv,
    /// The [`Facts`](crate::Facts): `.json`.
    Facts,
    /// The [`Recipe`](crate::Recipe): `.toml`.
    Recipe,
}

use Format::*;

const EXTENSIONS: [(&str, Format); 14] = [
    ("png", Png),
    ("jpg", Jpeg),
    ("jpeg", Jpeg),
    ("webp", WebP),
    ("svg", Svg),
    ("gif", Gif),
    ("apng", Apng),
    ("mp4", Mp4),
    ("html", Html),
    ("htm", Html),
    ("txt", BFile),
    ("csv", Csv),
    ("json", Facts),
    ("toml", Recipe),
];

impl FromStr for Format {
    type Err = Error;

    fn from_str(extension: &str) -> Result<Self> {
        choose(extension.trim_start_matches('.'), "extension", &EXTENSIONS)
    }
}

impl Format {
    /// The format that a path's extension names.
    pub fn of_path(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let extension =
            path.extension().ok_or_else(|| Error::input("it has no extension; add one such as .png, or give --format"));
        extension
            .and_then(|extension| extension.to_string_lossy().parse())
            .map_err(|error| error.within(path.display()))
    }

    /// What a picture in this format is drawn for; `None` if this is no picture.
    pub(crate) fn medium(self, motion: &Motion) -> Option<Medium> {
        let (name, max_side) = match self {
            Png => return Some(Medium::PNG),
            Jpeg => ("JPEG", 65_500),
            WebP => ("WebP", 16_383),
            Svg => ("SVG", MAX_SIDE),
            Gif => ("GIF", 65_535),
            Apng => ("APNG", 65_535),
            Mp4 => ("MP4", 16_384),
            Html => ("HTML", MAX_SIDE),
            BFile | Csv | Facts | Recipe => return None,
        };
        let moving = matches!(self, Gif | Apng | Mp4) && motion.frames > 1;
        Some(Medium { name, moving, even_sides: self == Mp4, max_side })
    }

    /// About how many bytes of memory each pixel takes. The streamed formats take none.
    pub(crate) fn bytes_per_pixel(self) -> u64 {
        match self {
            Jpeg => 8,
            WebP => 16,
            Gif | Apng => 24,
            // Most of it is ffmpeg's, which holds some forty frames.
            Mp4 => 170,
            _ => 0,
        }
    }
}
