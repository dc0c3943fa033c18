//! The output formats, and what each can hold.

use crate::base::error::{Error, Result};
use crate::base::wording::{choose, names_in};
use crate::render::scene::MAX_SIDE;
use std::path::Path;
use std::str::FromStr;

/// The file format of an output. It parses from a file extension, in upper or lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A still picture: `.png`.
    Png,
    /// A lossy still picture: `.jpg` or `.jpeg`.
    Jpeg,
    /// A lossless still picture: `.webp`.
    WebP,
    /// A still picture as vector graphics: `.svg`.
    Svg,
    /// An animation, or a still picture if the `frames` setting is 1: `.gif`.
    Gif,
    /// An animation in full colour: `.apng`.
    Apng,
    /// A video, made by the `ffmpeg` on the `PATH`: `.mp4`.
    Mp4,
    /// A self-contained web page that can zoom into the picture: `.html` or `.htm`.
    Html,
    /// An OEIS b-file: `.txt`.
    BFile,
    /// A table: `.csv`. For a walk it has a row for each step, and its first columns are `step,square,x,y,term`.
    Csv,
    /// The [`Facts`](crate::Facts) about a walk, as JSON: `.json`.
    Facts,
    /// The [`Recipe`](crate::Recipe) that reproduces the result, as TOML: `.toml`.
    Recipe,
    /// A still picture as vector graphics, for print: `.pdf`.
    Pdf,
    /// A PARI/GP program that computes the terms: `.gp`.
    Pari,
}

use Format::*;

const EXTENSIONS: [(&str, Format); 16] = [
    ("png", Png),
    ("jpg", Jpeg),
    ("jpeg", Jpeg),
    ("webp", WebP),
    ("svg", Svg),
    ("pdf", Pdf),
    ("gif", Gif),
    ("apng", Apng),
    ("mp4", Mp4),
    ("html", Html),
    ("htm", Html),
    ("txt", BFile),
    ("csv", Csv),
    ("json", Facts),
    ("toml", Recipe),
    ("gp", Pari),
];

impl FromStr for Format {
    type Err = Error;

    fn from_str(extension: &str) -> Result<Self> {
        choose(extension.trim_start_matches('.'), "extension", &EXTENSIONS)
    }
}

impl Format {
    /// Returns whether the format is a b-file or a CSV, which can be written as a run goes.
    pub(crate) fn lists_terms(self) -> bool {
        matches!(self, Self::BFile | Self::Csv)
    }

    /// Returns the format that the extension of `path` names.
    ///
    /// # Errors
    ///
    /// Fails if the path has no extension, or one that is not among [`Format::extensions`].
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let format = match path.extension() {
            Some(extension) => extension.to_string_lossy().parse(),
            None => Err(Error::input("it has no extension; add one such as .png, or give ⟨format⟩")),
        };
        format.map_err(|error| error.within(path.display()))
    }

    /// Returns every recognised file extension, without its dot.
    pub fn extensions() -> Vec<&'static str> {
        names_in(&EXTENSIONS)
    }

    /// Returns the kind of picture that this format holds, or `None` for a format of text or data.
    pub(crate) fn picture(self) -> Option<PictureFormat> {
        match self {
            Png => Some(PictureFormat::Still(StillFormat::Png)),
            Jpeg => Some(PictureFormat::Still(StillFormat::Jpeg)),
            WebP => Some(PictureFormat::Still(StillFormat::WebP)),
            Svg => Some(PictureFormat::Still(StillFormat::Svg)),
            Pdf => Some(PictureFormat::Still(StillFormat::Pdf)),
            Gif => Some(PictureFormat::Film(FilmFormat::Gif)),
            Apng => Some(PictureFormat::Film(FilmFormat::Apng)),
            Mp4 => Some(PictureFormat::Film(FilmFormat::Mp4)),
            Html => Some(PictureFormat::Explorer),
            BFile | Csv | Facts | Recipe | Pari => None,
        }
    }
}

/// An output format that holds a picture: a still image, an animation or an interactive page.
#[derive(Clone, Copy, PartialEq)]
pub enum PictureFormat {
    Still(StillFormat),
    Film(FilmFormat),
    /// An interactive HTML page that can zoom into the picture.
    Explorer,
}

#[derive(Clone, Copy, PartialEq)]
pub enum StillFormat {
    Png,
    Jpeg,
    WebP,
    Svg,
    Pdf,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FilmFormat {
    Gif,
    Apng,
    Mp4,
}

/// The limits and features of a picture format, and the memory that its encoder needs.
#[derive(Clone, Copy)]
pub struct Capabilities {
    pub name: &'static str,
    pub max_side: u32,
    /// The limit on a still picture's longer side, in pixels, when the user gives no size. A picture that needs room
    /// for a grid or numbers may exceed it.
    pub default_side: u32,
    /// The limit on the longer side, in pixels, when the user gives no size and the camera moves, which changes every
    /// pixel of every frame.
    pub moving_side: u32,
    /// Roughly how many bytes of memory the encoder needs for each pixel of the picture. It is 0 for a format that
    /// never holds all of the pixels at once.
    pub bytes_per_pixel: u64,
    pub can_be_transparent: bool,
    /// Whether the file can record its physical size on paper.
    pub has_print_size: bool,
    pub needs_even_sides: bool,
    /// Whether the format stores shapes and not pixels, so that the file's size hardly depends on the scale.
    pub is_vector: bool,
    pub max_fps: f64,
}

/// The highest frame rate of a GIF or an APNG. Browsers slow down frames that come much faster.
const BROWSER_FPS: f64 = 50.0;

/// The default limit on a JPEG's longer side, in pixels. JPEG spends many bytes on fine lines and still smears them, so
/// the default suits a screen.
const JPEG_SIDE: u32 = 2048;

/// The default limit on the longer side of a GIF or an APNG whose camera moves, in pixels.
const MOVING_GIF_SIDE: u32 = 600;

impl PictureFormat {
    pub fn capabilities(self) -> Capabilities {
        let png = Capabilities {
            name: "PNG",
            max_side: MAX_SIDE,
            default_side: MAX_SIDE,
            moving_side: MAX_SIDE,
            bytes_per_pixel: 0,
            can_be_transparent: true,
            has_print_size: true,
            needs_even_sides: false,
            is_vector: false,
            max_fps: f64::INFINITY,
        };
        let gif = Capabilities {
            name: "GIF",
            max_side: 65_535,
            moving_side: MOVING_GIF_SIDE,
            bytes_per_pixel: 24,
            max_fps: BROWSER_FPS,
            has_print_size: false,
            ..png
        };
        let opaque = Capabilities { can_be_transparent: false, ..png };
        match self {
            Self::Still(StillFormat::Png) => png,
            Self::Still(StillFormat::Jpeg) => {
                Capabilities { name: "JPEG", max_side: 65_500, default_side: JPEG_SIDE, bytes_per_pixel: 8, ..opaque }
            }
            Self::Still(StillFormat::WebP) => {
                Capabilities { name: "WebP", max_side: 16_383, bytes_per_pixel: 16, has_print_size: false, ..png }
            }
            Self::Still(StillFormat::Svg) => Capabilities { name: "SVG", is_vector: true, ..png },
            Self::Still(StillFormat::Pdf) => Capabilities { name: "PDF", is_vector: true, ..png },
            Self::Film(FilmFormat::Gif) => gif,
            Self::Film(FilmFormat::Apng) => Capabilities { name: "APNG", has_print_size: true, ..gif },
            // Most of the memory is ffmpeg's, which holds some forty frames.
            Self::Film(FilmFormat::Mp4) => Capabilities {
                name: "MP4",
                max_side: 16_384,
                bytes_per_pixel: 170,
                needs_even_sides: true,
                has_print_size: false,
                ..opaque
            },
            Self::Explorer => Capabilities { name: "HTML", is_vector: true, has_print_size: false, ..png },
        }
    }
}
