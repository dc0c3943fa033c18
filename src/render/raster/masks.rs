//! Coverage masks for dots, letters and short lines. Each is drawn once and then copied wherever it is needed.

use super::lines::SmoothLine;
use crate::render::scene::{PixelPoint, PixelRect, Symbol, font};
use tiny_skia::{FillRule, Path, PathBuilder, Transform};

/// How much a shape covers each pixel of a small rectangle.
#[derive(Default)]
pub struct Mask {
    area: PixelRect,
    /// The coverage of each pixel of `area`, out of 255, row by row.
    coverage: Vec<u8>,
}

impl Mask {
    /// Returns the mask of `line`, which must lie within `area`.
    pub fn line(line: &SmoothLine, area: PixelRect) -> Self {
        let mut coverage = vec![0; area.width() * area.height()];
        line.paint(area, |x, y, run| {
            let start = (y - area.top) as usize * area.width() + (x - area.left) as usize;
            coverage[start..][..run.len()].copy_from_slice(run);
        });
        Self { area, coverage }
    }

    pub fn dot(centre: PixelPoint, radius: f64, symbol: Symbol) -> Self {
        let [x, y, radius] = [centre.x, centre.y, radius].map(|value| value as f32);
        let mut builder = PathBuilder::new();
        match symbol.corners() {
            None if symbol == Symbol::Ring => {
                [1.0, Symbol::RING_HOLE as f32].into_iter().for_each(|share| builder.push_circle(x, y, share * radius))
            }
            None => builder.push_circle(x, y, radius),
            Some(corners) => {
                for (index, &(across, down)) in corners.iter().enumerate() {
                    let draw = if index == 0 { PathBuilder::move_to } else { PathBuilder::line_to };
                    draw(&mut builder, x + radius * across as f32, y + radius * down as f32);
                }
                builder.close();
            }
        }
        let fill = |path| Self::filled(path, FillRule::EvenOdd);
        builder.finish().and_then(fill).unwrap_or_default()
    }

    /// Returns the mask of a letter whose baseline begins at `start`. The font `size` is in pixels.
    pub fn letter(letter: char, start: PixelPoint, size: f64) -> Self {
        let scale = (size / font::UNITS) as f32;
        let to_pixels = Transform::from_row(scale, 0.0, 0.0, -scale, start.x as f32, start.y as f32);
        let fill = |outline: Path| Self::filled(outline.transform(to_pixels)?, FillRule::Winding);
        font::outline(letter).and_then(fill).unwrap_or_default()
    }

    fn filled(path: Path, rule: FillRule) -> Option<Self> {
        let bounds = path.bounds();
        let corner = |x: f32, y: f32| PixelPoint::new(x.into(), y.into());
        let area = PixelRect::covering(corner(bounds.left(), bounds.top()), corner(bounds.right(), bounds.bottom()));
        let mut mask = tiny_skia::Mask::new(area.width() as u32, area.height() as u32)?;
        mask.fill_path(&path, rule, true, Transform::from_translate(-area.left as f32, -area.top as f32));
        Some(Self { area, coverage: mask.take() })
    }

    /// Calls `paint(x, y, coverages)` for each row of the mask, offset by the given (x, y) and clipped to `clip`. The
    /// callback gets the position of the row's first pixel.
    #[inline]
    pub fn stamp(&self, (x, y): (i64, i64), clip: PixelRect, mut paint: impl FnMut(i64, i64, &[u8])) {
        let area = self.area.shifted(x, y);
        let shown = area.intersect(clip);
        if shown.is_empty() {
            return;
        }
        for row in shown.top..shown.bottom {
            let start = (row - area.top) as usize * area.width() + (shown.left - area.left) as usize;
            paint(shown.left, row, &self.coverage[start..start + shown.width()]);
        }
    }
}
