//! The encoders, one module for each output format. Each writes a scene or a film to a stream, and knows nothing of
//! file paths.

mod animation;
mod apng;
mod bits;
mod deflate;
pub mod embedded;
mod fast_deflate;
mod format;
mod gif;
pub mod html;
mod huffman;
mod lzw;
pub mod mp4;
mod pdf;
pub mod png;
pub mod print_size;
mod recording;
pub mod signature;
mod svg;
pub mod vector;
mod whole_picture;

pub use format::{FilmFormat, Format, PictureFormat, StillFormat};
pub use recording::PanelRecorder;

use crate::base::error::Result;
use crate::base::host::Host;
use crate::render::scene::{Film, Scene};
use print_size::PrintSize;
use std::io::Write;

pub type Out<'a> = &'a mut dyn Write;

/// The text that is stored in a picture file, in the formats that can hold it.
pub struct Metadata {
    /// The recipe as TOML. It is `None` for a sheet, which shows the walks of many recipes.
    pub recipe: Option<String>,
    pub title: String,
    pub author: Option<String>,
    pub caption: String,
}

/// The metadata, options and host that an encoder needs besides the picture itself.
pub struct Context<'a> {
    pub metadata: &'a Metadata,
    /// The size on paper, or `None` for a picture that is measured in pixels alone.
    pub print_size: Option<PrintSize>,
    /// Whether to spend time on making the file smaller.
    pub max_compression: bool,
    pub host: &'a dyn Host,
}

pub fn write_still(format: StillFormat, scene: &Scene, context: &Context, out: Out) -> Result<()> {
    match format {
        StillFormat::Png => png::write(scene, context, out),
        StillFormat::Jpeg => whole_picture::render(scene, context)?.write_jpeg(context.print_size, out),
        StillFormat::WebP => whole_picture::render(scene, context)?.write_webp(out),
        StillFormat::Svg => svg::write(scene, context, out),
        StillFormat::Pdf => pdf::write(scene, context, out),
    }
}

pub fn write_film(format: FilmFormat, film: Film, context: &Context, out: Out) -> Result<()> {
    match format {
        FilmFormat::Gif => gif::write(film, context, out),
        FilmFormat::Apng => apng::write(film, context, out),
        FilmFormat::Mp4 => mp4::write(film, context, out),
    }
}
