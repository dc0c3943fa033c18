//! A still of two panels side by side, each of which is composed as a picture of its own.

use super::study::{MeasuredForm, Study};
use crate::base::error::Result;
use crate::picture::colour::theme::Grey;
use crate::picture::composition::Composition;
use crate::picture::layout::medium::Medium;
use crate::picture::panel_choice::PanelChoice;
use crate::picture::pens::Pens;
use crate::picture::text::caption::{self, Caption};
use crate::recipe::Size;
use crate::render::scene::{Annotation, Content, PixelPoint, Scene, Shape, font};

/// The panels' combined width, or their height if that is greater, divided by the size of their titles' text.
const SIDE_PER_TEXT_SIZE: f64 = 48.0;
/// The height of the strip that holds the titles, as a multiple of their text size.
const TITLE_STRIP: f64 = 2.0;
/// The width of the gap between the panels, as a multiple of the titles' text size.
const GAP: f64 = 0.5;
/// The width of the line between the panels, as a multiple of the titles' text size.
const DIVIDER: f64 = 0.06;

/// Two panels that have been laid out on one canvas.
pub struct TwoPanels<'a> {
    /// The compositions of the left and the right panel. The frame of each has the size of the whole canvas,
    /// and its view has been moved to the panel's place.
    compositions: Vec<Composition<'a>>,
    /// The titles of the panels, and the line between them.
    titles: Vec<Shape>,
    sentence: &'a str,
}

impl<'a> TwoPanels<'a> {
    /// Lays out the panels of `choice`, whose measurements are `studies`.
    pub fn new(choice: &'a PanelChoice, studies: &'a [Study], medium: Medium) -> Result<Self> {
        let mut compositions = Vec::new();
        for (Study { subject, form, style, colour_map, .. }, panel) in studies.iter().zip(&choice.panels) {
            let MeasuredForm::OnBoard(measures) = form else { unreachable!("a panel shows a walk") };
            let pens = Pens::new(style, measures);
            compositions.push(Composition::new(subject, colour_map, pens, Size::Scale(panel.scale), medium)?);
        }
        let frames = || compositions.iter().map(|composition| composition.frame);
        let tallest = frames().map(|frame| frame.height).max().unwrap_or(0);
        let widths: u32 = frames().map(|frame| frame.width).sum();
        let text_size = f64::from(widths.max(tallest)) / SIDE_PER_TEXT_SIZE;
        let (strip, gap) = ((TITLE_STRIP * text_size) as u32, (GAP * text_size) as u32);

        let mut titles = Vec::new();
        let mut next_x = 0;
        let mut column_widths = Vec::new();
        for (composition, panel) in compositions.iter_mut().zip(&choice.panels) {
            let frame = &mut composition.frame;
            let column_width = frame.width.max(((font::width(&panel.title) + 1.0) * text_size) as u32);
            let (x, y) = (next_x + (column_width - frame.width) / 2, strip + (tallest - frame.height) / 2);
            frame.view = frame.view.shifted(x.into(), y.into());
            let middle = PixelPoint::new(f64::from(next_x + column_width / 2), f64::from(strip) / 2.0);
            titles.push(Shape::text(middle, 0.5, text_size, panel.title.clone(), composition.style.theme.ink));
            next_x += column_width + gap;
            column_widths.push(column_width);
        }
        let x = f64::from(column_widths[0] + gap / 2);
        let [from, to] = [text_size / 2.0, f64::from(strip + tallest) - text_size / 2.0].map(|y| PixelPoint::new(x, y));
        let colour = compositions[0].style.theme.grey(Grey::NUMBERING_LINE);
        titles.push(Shape::Line { from, to, width: DIVIDER * text_size, colour });
        for Composition { frame, .. } in &mut compositions {
            (frame.width, frame.height) = (next_x - gap, strip + tallest);
        }
        Ok(Self { compositions, titles, sentence: &choice.sentence })
    }

    pub fn scene(&self) -> Scene<'_> {
        let mut scene = self.compositions[0].still();
        let right = self.compositions[1].still();
        scene.underlays.extend(right.underlays);
        scene.layers.extend(right.layers);
        scene.overlays.extend(right.overlays);
        scene.overlays.push(Annotation::new(scene.canvas(), Content::Shapes(self.titles.clone())));
        scene
    }

    /// Replaces the details in `caption` with those of the panels. The sentences that are true of both come first, and then
    /// each panel's own, of which the first names the panel.
    pub fn describe(&self, caption: &mut Caption) {
        let [left, right] = [0, 1].map(|index| {
            let composition = &self.compositions[index];
            caption::sentences_on_a_board(
                composition.pens.measures.on_board,
                composition.style,
                &composition.findings(),
            )
        });
        let mut sentences = vec![self.sentence.to_string()];
        sentences.extend(left.iter().filter(|sentence| right.contains(sentence)).cloned());
        for (side, own, others) in [("left", &left, &right), ("right", &right, &left)] {
            let mut unshared = own.iter().filter(|sentence| !others.contains(sentence));
            let Some(first) = unshared.next() else { continue };
            let (initial, rest) = first.split_at(1);
            sentences.push(format!("In the {side} panel, {}{rest}", initial.to_lowercase()));
            sentences.extend(unshared.cloned());
        }
        caption.details = sentences.join(" ");
    }
}
