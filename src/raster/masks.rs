//! The cover of dots and letters, drawn by tiny-skia once and then stamped.

use crate::scene::shape::{Form, Spot};
use crate::scene::{Area, font};
use skrifa::outline::OutlinePen;
use tiny_skia::{FillRule, Path, PathBuilder, Transform};

/// The cover of each pixel of `area`, row by row.
#[derive(Default)]
pub struct Mask {
    area: Option<Area>,
    covers: Vec<u8>,
}

impl Mask {
    /// From a function that yields runs of cover within `area`.
    pub fn from_runs(area: Area, runs: impl FnOnce(&mut dyn FnMut(i64, i64, &[u8]))) -> Self {
        let mut covers = vec![0; area.width() * area.height()];
        runs(&mut |x, y, run| {
            covers[(y - area.top) as usize * area.width() + (x - area.left) as usize..][..run.len()]
                .copy_from_slice(run)
        });
        Self { area: Some(area), covers }
    }

    pub fn dot(centre: Spot, radius: f64, form: Form) -> Self {
        let (x, y, radius) = (centre.0 as f32, centre.1 as f32, radius as f32);
        let mut builder = PathBuilder::new();
        match form.corners() {
            None => builder.push_circle(x, y, radius),
            Some(corners) => {
                let [first, rest @ ..] =
                    corners.map(|(across, down)| (x + radius * across as f32, y + radius * down as f32));
                builder.move_to(first.0, first.1);
                rest.into_iter().for_each(|(x, y)| builder.line_to(x, y));
                builder.close();
            }
        }
        Self::filled(builder.finish())
    }

    /// A letter whose baseline starts at `start`.
    pub fn letter(letter: char, start: Spot, size: f64) -> Self {
        let mut outline = Outline(PathBuilder::new());
        font::trace(letter, &mut outline);
        let scale = (size / font::UNITS) as f32;
        let path = outline.0.finish().and_then(|path| {
            path.transform(Transform::from_row(scale, 0.0, 0.0, -scale, start.0 as f32, start.1 as f32))
        });
        Self::filled(path)
    }

    fn filled(path: Option<Path>) -> Self {
        let draw = |path: Path| {
            let bounds = path.bounds();
            let area =
                Area::around(bounds.left().into(), bounds.top().into(), bounds.right().into(), bounds.bottom().into());
            let mut mask = tiny_skia::Mask::new(area.width() as u32, area.height() as u32)?;
            mask.fill_path(
                &path,
                FillRule::Winding,
                true,
                Transform::from_translate(-area.left as f32, -area.top as f32),
            );
            Some(Self { area: Some(area), covers: mask.take() })
        };
        path.and_then(draw).unwrap_or_default()
    }

    /// Calls `paint` with each run of cover that is in `clip`, once the mask is moved by (x, y).
    #[inline]
    pub fn stamp(&self, x: i64, y: i64, clip: Area, mut paint: impl FnMut(i64, i64, &[u8])) {
        let Some(area) = self.area.map(|area| area.shifted(x, y)) else { return };
        let shown = area.within(clip);
        if shown.is_empty() {
            return;
        }
        for row in shown.top..shown.bottom {
            let start = (row - area.top) as usize * area.width() + (shown.left - area.left) as usize;
            paint(shown.left, row, &self.covers[start..start + shown.width()]);
        }
    }
}

struct Outline(PathBuilder);

impl OutlinePen for Outline {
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
