//! A sheet: the pictures of many subjects as labelled panels of one scene.
//!
//! Each panel is drawn as soon as its subject is known, so that the subject need not be kept.

mod grid;
mod plan;
mod shared_legend;

pub use grid::PanelLabel;
pub use plan::PanelCount;

use super::drawing::{Drawing, Still};
use super::layout::Extras;
use super::style::Style;
use super::text::{key, print};
use crate::base::budget::Allowance;
use crate::base::error::{Error, ErrorKind, Result, refuse};
use crate::base::host::Host;
use crate::base::message::Message;
use crate::base::quantity::grouped;
use crate::base::wording::{density, plural};
use crate::board::{Lattice, Projection};
use crate::recipe::{PictureSettings, Size};
use crate::render::encode::{self, Context, Metadata, Out, PanelRecorder, PictureFormat, StillFormat};
use crate::render::raster::{self, Rgba};
use crate::render::scene::{Annotation, Content, Panel, PixelRect, Scene, SubpixelPoint, View};
use crate::subject::{Setup, Subject};
use crate::track::Keep;
use plan::{SheetFrame, SheetPlan};
use shared_legend::{PanelLegend, SharedLegend};
use std::sync::Arc;

/// The number of legend entries that are allowed for built-in marks, such as the start and the end, when a sheet is
/// planned before its walks are known.
const LIKELY_MARKS: usize = 6;
/// The most panels that a sheet may have for its caption to list their labels. With more, the caption lists none.
const MOST_NAMED_PANELS: usize = 24;

/// A picture that shows many walks side by side, as labelled panels with one legend.
pub struct PictureSheet {
    /// The style of the sheet itself: its background, its heading and its legend.
    style: Style,
    plan: SheetPlan,
    formats: Vec<StillFormat>,
    recorder: PanelRecorder,
}

/// The result of drawing one panel of a sheet: its picture and legend, or the reason that it has none.
pub enum PanelPicture {
    Drawn {
        panel: Arc<Panel>,
        legend: Option<Box<PanelLegend>>,
    },
    /// The panel could not be drawn, for this reason.
    Refused(Error),
}

/// One cell of a sheet's grid: a panel's picture and the label under it.
pub struct SheetCell {
    pub label: PanelLabel,
    /// The result of drawing the panel, or `None` if its walk could not be computed.
    pub picture: Option<PanelPicture>,
}

impl PictureSheet {
    /// Plans a sheet that is to be written in each of `formats`, and fails if it is already clear that it cannot be.
    pub fn new(
        count: PanelCount,
        settings: &PictureSettings,
        formats: Vec<StillFormat>,
        host: &dyn Host,
    ) -> Result<Self> {
        let style = Style::in_window(PictureSettings { insets: Vec::new(), ..settings.clone() }, None);
        for &format in &formats {
            print::check_format(settings, PictureFormat::Still(format))?;
        }
        if settings.background.is_none() && formats.contains(&StillFormat::Jpeg) {
            refuse!("JPEG cannot be transparent; choose another ⟨background⟩, or write a .png");
        }
        let extras = Extras::new(&style, LIKELY_MARKS + key::entry_count(&style, None, false));
        let plan = SheetPlan::new(count, settings.per_row, settings.size, extras)?;
        let sheet = Self { style, plan, formats, recorder: PanelRecorder::default() };
        let SheetFrame { width, height, .. } = sheet.plan.frame([1, 1], extras)?;
        if sheet.has_format(false) {
            sheet.check_memory(width, height, size_of::<Rgba>() as u64, host)?;
        }
        Ok(sheet)
    }

    /// Returns whether any output is in a vector format if `is_vector` is true, or in a raster format if it is false.
    fn has_format(&self, is_vector: bool) -> bool {
        self.formats.iter().any(|&format| PictureFormat::Still(format).capabilities().is_vector == is_vector)
    }

    /// Fails unless there is enough memory to encode an image of this size in the most demanding of the sheet's
    /// formats, plus `panel_bytes` for each pixel.
    fn check_memory(&self, width: u32, height: u32, panel_bytes: u64, host: &dyn Host) -> Result<()> {
        let to_encode = self.formats.iter().map(|&format| PictureFormat::Still(format).capabilities().bytes_per_pixel);
        let bytes = u64::from(width) * u64::from(height) * (panel_bytes + to_encode.max().unwrap_or(0));
        host.ensure_available(bytes, "the sheet", "lower ⟨size⟩ or ⟨scale⟩")
    }

    /// Changes the picture settings of `setup` to those of a panel, and returns what must be kept of the walk to draw
    /// it.
    pub fn adapt(&self, setup: &mut Setup) -> Keep {
        setup.picture.size = self.plan.panel_size();
        setup.picture.print_size = self.style.settings.print_size;
        setup.picture.legend = false;
        setup.picture.heading = None;
        self.panel_drawing(setup).keep()
    }

    /// Returns the drawing of a panel. A panel is composed as a PNG would be, whatever the sheet's formats are.
    fn panel_drawing<'a>(&self, setup: &'a Setup) -> Drawing<'a> {
        let mut drawing = Drawing::new(setup, PictureFormat::Still(StillFormat::Png));
        drawing.medium.name = "a panel";
        drawing
    }

    /// Draws `subject` as one panel, with a setup that has been [adapted](Self::adapt). A subject that cannot be drawn
    /// gives [`PanelPicture::Refused`]. Errors are for what stops the whole sheet, such as cancellation or its being
    /// too large.
    pub fn draw(&self, setup: &Setup, subject: &Subject, host: &dyn Host) -> Result<PanelPicture> {
        let refused = |error: Error| match error.kind() {
            ErrorKind::Cancelled => Err(error),
            _ => Ok(PanelPicture::Refused(error)),
        };
        let drawing = self.panel_drawing(setup);
        let study =
            match drawing.check(host).and_then(|()| drawing.study(subject, &Allowance::until(host.stop_signal()))) {
                Ok(study) => study,
                Err(error) => return refused(error),
            };
        let still = match drawing.still(&study, host) {
            Ok(still) => still,
            Err(error) => return refused(error),
        };
        let scene = still.scene();
        let Scene { width, height, .. } = scene;
        // Under `scale`, one panel may show that the sheet is too large.
        self.plan.frame([width, height], self.plan.extras)?;

        let mut panel = Panel { width, height, pixels: Vec::new(), orders: Vec::new() };
        if self.has_format(true) {
            panel.orders = self.recorder.record(&scene)?;
        }
        if self.has_format(false) {
            if let Size::Scale(_) = self.plan.panel_size() {
                self.check_memory(width, height, size_of::<Rgba>() as u64, host)?;
            }
            panel.pixels = raster::render(&scene);
        }
        let legend = match &still {
            Still::OfSquares(composition) if self.style.settings.legend => Some(PanelLegend::new(composition).into()),
            Still::OfSquares(_) | Still::TwoPanels(_) | Still::Graph(_) => None,
        };
        Ok(PanelPicture::Drawn { panel: panel.into(), legend })
    }

    /// Lays out the sheet with these cells, and encodes it to `out`. Returns warnings about panels that could not be
    /// drawn and a colour bar that is left out. Fails, rather than shrinking the sheet, if it exceeds `max-bytes`.
    pub fn write(&self, cells: &[SheetCell], format: StillFormat, out: Out, host: &dyn Host) -> Result<Vec<Message>> {
        let settings = &self.style.settings;
        let legends: Vec<&PanelLegend> = cells.iter().filter_map(SheetCell::legend).collect();
        let legend = SharedLegend::new(&legends);
        let mut warnings: Vec<Message> = warning_of_refused_panels(cells)?.into_iter().collect();
        if legend.as_ref().is_some_and(|legend| legend.do_bars_differ) {
            warnings.push(Message::warning(
                "the ⟨legend⟩ has no colour bar, since the panels use their colours differently.",
            ));
        }
        let frame = self.frame(cells, legend.as_ref())?;
        self.check_memory(frame.width, frame.height, 0, host)?;
        let scene = self.scene(cells, &frame, legend);
        print::check_texts(&scene, settings)?;

        let title = settings.heading.clone().unwrap_or_else(|| "A sheet of walks".into());
        let metadata = Metadata { recipe: None, title, author: None, caption: self.caption(cells, &frame) };
        let max_compression = settings.max_bytes.is_some();
        let context = Context { metadata: &metadata, print_size: settings.print_size, max_compression, host };
        let Some(max_bytes) = settings.max_bytes else {
            encode::write_still(format, &scene, &context, out)?;
            return Ok(warnings);
        };
        let mut bytes = Vec::new();
        encode::write_still(format, &scene, &context, &mut bytes)?;
        if bytes.len() as u64 > max_bytes {
            refuse!("the sheet has {} bytes, which passes ⟨max-bytes⟩; lower ⟨size⟩", grouped(bytes.len() as u64));
        }
        out.write_all(&bytes).map_err(Error::io)?;
        Ok(warnings)
    }

    fn frame(&self, cells: &[SheetCell], legend: Option<&SharedLegend>) -> Result<SheetFrame> {
        let mut largest = [1, 1];
        for panel in cells.iter().filter_map(SheetCell::panel) {
            largest = [largest[0].max(panel.width), largest[1].max(panel.height)];
        }
        let extras = Extras {
            legend_entries: legend.map(|legend| legend.key.entries.len()),
            has_colour_bar: legend.is_some_and(|legend| legend.has_colour_bar),
            ..self.plan.extras
        };
        self.plan.frame(largest, extras)
    }

    fn scene(&self, cells: &[SheetCell], frame: &SheetFrame, legend: Option<SharedLegend>) -> Scene<'static> {
        let SheetFrame { width, height, grid, layout } = *frame;
        let canvas = PixelRect::sized(width, height);
        let mut overlays = Vec::new();
        for (index, cell) in (0..).zip(cells) {
            let area = grid.cell(layout.board(canvas), index);
            if let Some(panel) = cell.panel() {
                let panel_area = grid.panel_area(area, [panel.width, panel.height]);
                overlays.push(Annotation::new(panel_area, Content::Panel(panel.clone())));
            }
            overlays.push(Annotation::new(area, Content::Shapes(grid.label(area, &cell.label, self.style.theme))));
        }
        let texts = layout.texts(canvas, &self.style, || legend.map(|legend| legend.key).unwrap_or_default());
        overlays.push(Annotation::new(canvas, Content::Shapes(texts)));
        // The sheet has no squares of its own.
        let view = View {
            scale: 1.0,
            origin: SubpixelPoint { x: 0, y: 0 },
            projection: Projection::upright(Lattice::Square),
            area: canvas,
            is_steady: true,
        };
        let colours = self.style.scheme([].into());
        Scene { width, height, view, colours, underlays: Vec::new(), layers: Vec::new(), overlays }
    }

    fn caption(&self, cells: &[SheetCell], frame: &SheetFrame) -> String {
        let mut caption =
            format!("The sheet has {}, {} to a row", plural(cells.len() as u64, "panel"), frame.grid.columns);
        if (1..=MOST_NAMED_PANELS).contains(&cells.len()) {
            let labels: Vec<String> =
                cells.iter().map(|cell| format!("{} ({})", cell.label.name, cell.label.outcome)).collect();
            caption += &format!(": {}", labels.join("; "));
        }
        match self.plan.panel_size() {
            Size::Scale(scale) => format!("{caption}. All are drawn at {}.", density(scale)),
            Size::Auto | Size::Longer(_) | Size::Exact(..) => format!("{caption}. Each is scaled to fill its panel."),
        }
    }
}

impl SheetCell {
    fn panel(&self) -> Option<&Arc<Panel>> {
        match self.picture.as_ref()? {
            PanelPicture::Drawn { panel, .. } => Some(panel),
            PanelPicture::Refused(_) => None,
        }
    }

    fn legend(&self) -> Option<&PanelLegend> {
        match self.picture.as_ref()? {
            PanelPicture::Drawn { legend, .. } => legend.as_deref(),
            PanelPicture::Refused(_) => None,
        }
    }
}

/// Returns a warning if some panels were refused, with their count and the first one's error. Fails with that error
/// instead if no panel was drawn.
fn warning_of_refused_panels(cells: &[SheetCell]) -> Result<Option<Message>> {
    let mut refused = cells.iter().filter_map(|cell| match &cell.picture {
        Some(PanelPicture::Refused(error)) => Some((&cell.label.name, error)),
        Some(PanelPicture::Drawn { .. }) | None => None,
    });
    let Some((name, error)) = refused.next() else { return Ok(None) };
    let cause = Error::new(error.kind(), error.message().marked()).within(name);
    if cells.iter().all(|cell| cell.panel().is_none()) {
        return Err(cause);
    }
    let blank = plural(1 + refused.count() as u64, "panel");
    Ok(Some(Message::warning(format!("the sheet leaves {blank} blank. {}.", cause.message().marked()))))
}
