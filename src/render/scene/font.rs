//! The outlines of letters, from a font that is built in so that text is the same on every machine.

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::pen::PathStyle;
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use std::sync::LazyLock;
use tiny_skia::{Path, PathBuilder};

/// The height of a digit in DejaVu Sans, as a fraction of the font size.
pub const DIGIT_HEIGHT: f64 = 0.73;
/// The width of a digit in DejaVu Sans, as a fraction of the font size.
pub const DIGIT_WIDTH: f64 = 0.637;

/// The number of font units in one em, which is the font size. Outlines and advances are in these units, with y up.
pub const UNITS: f64 = 2048.0;

static FONT: LazyLock<FontRef<'static>> =
    LazyLock::new(|| FontRef::new(dejavu::sans::regular()).expect("the font is sound"));

fn glyph(letter: char) -> GlyphId {
    FONT.charmap().map(letter).unwrap_or(GlyphId::NOTDEF)
}

/// Returns the horizontal advance of `letter`, in font units. See [`UNITS`].
pub fn advance(letter: char) -> f64 {
    static ASCII: LazyLock<Vec<f64>> = LazyLock::new(|| ('\0'..='\x7f').map(look_up_advance).collect());
    ASCII.get(letter as usize).copied().unwrap_or_else(|| look_up_advance(letter))
}

fn look_up_advance(letter: char) -> f64 {
    let metrics = FONT.glyph_metrics(Size::unscaled(), LocationRef::default());
    metrics.advance_width(glyph(letter)).unwrap_or(0.0).into()
}

/// Returns the width of `text`, as a multiple of the font size.
pub fn width(text: &str) -> f64 {
    text.chars().map(advance).sum::<f64>() / UNITS
}

/// Returns the largest font size, up to `size`, at which `text` is no wider than `room`.
pub fn size_to_fit(text: &str, size: f64, room: f64) -> f64 {
    if text.is_empty() { size } else { size.min(room / width(text)) }
}

/// Breaks `text` between words, into lines that are no wider than `room` times the font size. A word that is wider gets
/// a line of its own.
pub fn wrap(text: &str, room: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if width(line) + width(" ") + width(word) <= room => line.extend([" ", word]),
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// Returns the outline of `letter` in font units, or `None` for a blank such as a space.
pub fn outline(letter: char) -> Option<Path> {
    let settings =
        DrawSettings::unhinted(Size::unscaled(), LocationRef::default()).with_path_style(PathStyle::HarfBuzz);
    let mut pen = GlyphPen(PathBuilder::new());
    FONT.outline_glyphs().get(glyph(letter))?.draw(settings, &mut pen).ok()?;
    pen.0.finish()
}

/// Collects the outline that skrifa draws into a path for tiny-skia.
struct GlyphPen(PathBuilder);

impl OutlinePen for GlyphPen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
