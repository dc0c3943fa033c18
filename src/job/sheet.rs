//! A sweep's contact sheet: a labelled grid of small pictures.

use super::SweepRow;
use crate::base::error::{Result, refuse};
use crate::base::memory::ensure_available;
use crate::base::quantity::grouped;
use crate::encode::Format;
use crate::raster::{Canvas, Painter, Palette, Pixel, Rgba, paint_over, with_alpha};
use crate::recipe::{Look, Size};
use crate::scene::shape::Shape;
use crate::scene::{Medium, Ramp, Scene, Theme, font};
use crate::track::Track;
use crate::track::facts::End;

const USUAL_SIDE: u32 = 300;
const LEAST_SIDE: u32 = 64;
/// WebP's limit, and about the most that viewers open with ease.
const MAX_SHEET_SIDE: u32 = 16_383;

pub struct Thumbnail(Vec<Rgba>);

impl Thumbnail {
    pub fn new(track: &Track, look: &Look) -> Result<Self> {
        let scene = Scene::new(track, look, Medium::PNG)?;
        Ok(Self(Painter::new(&scene, &Palette::new(&scene.theme, &scene.ramp, false)).draw_whole(&scene.still())))
    }
}

pub struct Layout {
    columns: u32,
    rows: u32,
    /// Of one picture. Its label lies under it.
    side: u32,
}

impl Layout {
    /// `size` is that of the whole sheet. `row_length` puts each value of a second name in its own column.
    pub fn new(count: usize, row_length: Option<usize>, look: &Look, formats: &[Format]) -> Result<Self> {
        let columns = row_length
            .filter(|length| (2..=24).contains(length))
            .unwrap_or(((1.3 * count as f64).sqrt().round() as usize).min(count)) as u32;
        let rows = (count as u32).div_ceil(columns);
        let within = |width: u32, height: u32| (width / columns).min(height / rows * 5 / 6);
        let side = match look.size {
            Size::Auto => USUAL_SIDE.min(within(8192, 8192).max(LEAST_SIDE)),
            Size::Longer(side) => within(side, side),
            Size::Exact(width, height) => within(width, height),
            Size::Scale(_) => refuse!("each picture of a sheet has its own scale; give the sheet a --size"),
        };
        let layout = Self { columns, rows, side };
        if side < LEAST_SIDE {
            refuse!(
                "--size leaves under {LEAST_SIDE} px for each of {count} pictures; raise it, or sweep over fewer values"
            );
        }
        if layout.width().max(layout.height()) > MAX_SHEET_SIDE {
            refuse!(
                "a sheet of {count} pictures passes the limit of {MAX_SHEET_SIDE} px a side; lower --size, or sweep over fewer values"
            );
        }
        if look.background.is_none() && formats.contains(&Format::Jpeg) {
            refuse!("JPEG cannot be transparent; choose another --background, or write a .png");
        }
        ensure_available(u64::from(layout.width()) * u64::from(layout.height()) * 16, "the sheet", "lower --size")
            .map(|()| layout)
    }

    pub fn width(&self) -> u32 {
        self.columns * self.side
    }

    fn height(&self) -> u32 {
        self.rows * self.cell_height()
    }

    fn cell_height(&self) -> u32 {
        self.side + self.side / 5
    }

    /// The look of one small picture.
    pub fn look(&self, look: &Look) -> Look {
        Look { size: Size::Exact(self.side, self.side), legend: false, ..look.clone() }
    }

    pub fn assemble(&self, rows: &[SweepRow], thumbnails: &[Option<Thumbnail>], look: &Look) -> Vec<Rgba> {
        let (theme, side) = (Theme::new(look), f64::from(self.side));
        let ground = theme.background.map_or(Rgba::BLANK, |colour| with_alpha(colour, u8::MAX));
        let mut pixels = vec![ground; self.width() as usize * self.height() as usize];
        let (mut canvas, mut labels) = (Canvas::new(&mut pixels, self.width(), 0), Vec::new());
        for (index, (row, thumbnail)) in (0..).zip(rows.iter().zip(thumbnails)) {
            let (left, top) = (index % self.columns * self.side, index / self.columns * self.cell_height());
            for (y, line) in (top..).zip(thumbnail.iter().flat_map(|thumbnail| thumbnail.0.chunks(self.side as usize)))
            {
                canvas.run(left.into(), y.into(), line.len()).copy_from_slice(line);
            }
            let outcome = match &row.outcome {
                Ok(facts) if facts.end == End::Steps => format!("{} steps", grouped(facts.steps)),
                Ok(facts) => format!("{} after {} steps", facts.end, grouped(facts.steps)),
                Err(_) => "failed".into(),
            };
            for (text, down, size, strength) in [(row.name.clone(), 1.04, 0.06, 255), (outcome, 1.115, 0.046, 165)] {
                let (at, size) = (
                    (f64::from(left) + side / 2.0, f64::from(top) + down * side),
                    side * f64::min(size, 0.94 / font::width(&text)),
                );
                labels.push(Shape::text(at, 0.5, size, text, theme.grey(strength)));
            }
        }
        paint_over(&labels, &Palette::new(&theme, &Ramp::new(look, 1, false), false), &mut canvas);
        pixels
    }
}
