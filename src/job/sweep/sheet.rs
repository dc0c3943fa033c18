//! A sweep's contact sheet: a labelled grid of small pictures.

use super::SweepRow;
use crate::base::error::{Result, refuse};
use crate::base::host::Host;
use crate::picture::{Grey, Theme};
use crate::recipe::{PictureSettings, Size};
use crate::render::encode::Format;
use crate::render::encode::whole_picture::WholePicture;
use crate::render::raster::{self, Canvas, Palette, Pixel, Rgba, opaque};
use crate::render::scene::{PixelPoint, Shape, font};
use crate::track::facts::End;
use std::ops::RangeInclusive;

/// Of one picture, in pixels.
const USUAL_SIDE: u32 = 300;
const LEAST_SIDE: u32 = 64;
/// Unless its pictures would be too small, a sheet stays within this.
const USUAL_SHEET_SIDE: u32 = 8192;
/// WebP's limit, and about the most that viewers open with ease.
const MAX_SHEET_SIDE: u32 = 16_383;
/// For the thumbnails, the sheet and its encoding.
const BYTES_PER_PIXEL: u64 = 16;

/// Columns for each row, so that the sheet is a little wider than it is high.
const ASPECT: f64 = 1.3;
/// The values of a second name get a column each if there are this many.
const NAMED_COLUMNS: RangeInclusive<usize> = 2..=24;

/// A line of a label. Its place and size are shares of the picture's side.
struct LabelLine {
    down: f64,
    size: f64,
    grey: Grey,
}

const NAME_LINE: LabelLine = LabelLine { down: 1.04, size: 0.06, grey: Grey::INK };
const OUTCOME_LINE: LabelLine = LabelLine { down: 1.115, size: 0.046, grey: Grey::SMALL_PRINT };
const MAX_LABEL_WIDTH: f64 = 0.94;

/// The heading's strip is the picture's side over this, and its text this share of the strip.
const SIDES_PER_HEADING: u32 = 4;
const HEADING_SIZE: f64 = 0.4;

pub struct Thumbnail(pub Vec<Rgba>);

/// What a sheet shows of one walk, besides its row.
#[derive(Default)]
pub struct Exhibit {
    /// Words such as "2,015 steps".
    pub size: String,
    pub thumbnail: Option<Thumbnail>,
}

/// One walk on the sheet.
pub struct SheetCell {
    name: String,
    outcome: String,
    thumbnail: Option<Thumbnail>,
}

impl SheetCell {
    pub fn new(row: &SweepRow, Exhibit { size, thumbnail }: Exhibit) -> Self {
        Self { name: row.name.clone(), outcome: outcome(row, &size), thumbnail }
    }
}

pub struct Sheet {
    columns: u32,
    rows: u32,
    /// Of one picture. Its label takes a fifth more, under it.
    side: u32,
    theme: Theme,
    heading: Option<String>,
}

impl Sheet {
    /// The settings' `size` is that of the whole sheet. `row_length` puts each value of a second name in its own column.
    pub fn new(
        count: usize,
        row_length: Option<usize>,
        settings: &PictureSettings,
        formats: &[Format],
        host: &dyn Host,
    ) -> Result<Self> {
        let usual_columns = ((ASPECT * count as f64).sqrt().round() as usize).min(count);
        let columns = row_length.filter(|length| NAMED_COLUMNS.contains(length)).unwrap_or(usual_columns) as u32;
        let rows = (count as u32).div_ceil(columns);
        let sides_down =
            1.2 * f64::from(rows) + settings.heading.as_ref().map_or(0.0, |_| 1.0 / f64::from(SIDES_PER_HEADING));
        let side_within = |width: u32, height: u32| (width / columns).min((f64::from(height) / sides_down) as u32);
        let side = match settings.size {
            Size::Auto => side_within(USUAL_SHEET_SIDE, USUAL_SHEET_SIDE).clamp(LEAST_SIDE, USUAL_SIDE),
            Size::Longer(side) => side_within(side, side),
            Size::Exact(width, height) => side_within(width, height),
            Size::Scale(_) => refuse!("each picture of a sheet has its own scale; give the sheet a ⟨size⟩"),
        };
        let sheet = Self { columns, rows, side, theme: Theme::new(settings), heading: settings.heading.clone() };
        if side < LEAST_SIDE {
            refuse!(
                "⟨size⟩ leaves under {LEAST_SIDE} px for each of {count} pictures; raise it, or sweep over fewer values"
            );
        }
        if sheet.width().max(sheet.height()) > MAX_SHEET_SIDE {
            refuse!(
                "a sheet of {count} pictures passes the limit of {MAX_SHEET_SIDE} px a side; lower ⟨size⟩, or sweep over fewer values"
            );
        }
        if settings.background.is_none() && formats.contains(&Format::Jpeg) {
            refuse!("JPEG cannot be transparent; choose another ⟨background⟩, or write a .png");
        }
        host.ensure_available(
            u64::from(sheet.width()) * u64::from(sheet.height()) * BYTES_PER_PIXEL,
            "the sheet",
            "lower ⟨size⟩",
        )?;
        Ok(sheet)
    }

    fn width(&self) -> u32 {
        self.columns * self.side
    }

    fn height(&self) -> u32 {
        self.heading_height() + self.rows * self.cell_height()
    }

    fn heading_height(&self) -> u32 {
        if self.heading.is_some() { self.side / SIDES_PER_HEADING } else { 0 }
    }

    fn cell_height(&self) -> u32 {
        self.side + self.side / 5
    }

    /// The settings of one small picture.
    pub fn thumbnail_settings(&self, settings: &PictureSettings) -> PictureSettings {
        PictureSettings { size: Size::Exact(self.side, self.side), legend: false, heading: None, ..settings.clone() }
    }

    pub fn assemble(&self, cells: impl Iterator<Item = SheetCell>) -> WholePicture {
        let ground = self.theme.background.map_or(Rgba::BLANK, opaque);
        let mut pixels = vec![ground; self.width() as usize * self.height() as usize];
        let mut canvas = Canvas::new(&mut pixels, self.width(), 0);
        let mut labels = Vec::from_iter(self.heading.clone().map(|text| self.heading(text)));
        for (index, SheetCell { name, outcome, thumbnail }) in (0..).zip(cells) {
            let left = index % self.columns * self.side;
            let top = self.heading_height() + index / self.columns * self.cell_height();
            let lines = thumbnail.iter().flat_map(|Thumbnail(pixels)| pixels.chunks(self.side as usize));
            for (y, line) in (top..).zip(lines) {
                canvas.run(left.into(), y.into(), line.len()).copy_from_slice(line);
            }
            let corner = PixelPoint::new(left.into(), top.into());
            labels.push(self.label(corner, &NAME_LINE, name));
            labels.push(self.label(corner, &OUTCOME_LINE, outcome));
        }
        raster::paint_over(&labels, &Palette::new(&self.theme.scheme([].into(), &[])), &mut canvas);
        WholePicture::new(pixels, self.width())
    }

    fn heading(&self, text: String) -> Shape {
        let strip = PixelPoint::new(self.width().into(), self.heading_height().into());
        let size = font::size_to_fit(&text, HEADING_SIZE * strip.y, MAX_LABEL_WIDTH * strip.x);
        Shape::text(strip * 0.5, 0.5, size, text, self.theme.ink)
    }

    fn label(&self, corner: PixelPoint, line: &LabelLine, text: String) -> Shape {
        let side = f64::from(self.side);
        let size = side * font::size_to_fit(&text, line.size, MAX_LABEL_WIDTH);
        Shape::text(corner.moved(side / 2.0, line.down * side), 0.5, size, text, self.theme.grey(line.grey))
    }
}

fn outcome(row: &SweepRow, size: &str) -> String {
    match &row.outcome {
        Ok(facts) if facts.is_a_tour => format!("a tour of {size}"),
        Ok(facts) if facts.end == End::Steps => size.into(),
        Ok(facts) => format!("{} after {size}", facts.end),
        Err(_) => "failed".into(),
    }
}
