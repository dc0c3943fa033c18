//! The measurements and choices that a picture needs at any size, and so computes only once.

use crate::base::budget::Allowance;
use crate::base::error::Result;
use crate::picture::cells::CellStudy;
use crate::picture::colour::map::ColourMap;
use crate::picture::graph::GraphTerms;
use crate::picture::layout::medium::Medium;
use crate::picture::measures::Measures;
use crate::picture::panel_choice::PanelChoice;
use crate::picture::pens::Pens;
use crate::picture::square_reader::SquareReader;
use crate::picture::style::Style;
use crate::recipe::{PictureSettings, Size};
use crate::subject::{Cells, Subject, WalkSubject};

/// The factor by which the marks of two panels side by side are enlarged.
const BOLDNESS_OF_A_PANEL: f64 = 1.85;

/// A walk, board or sequence to draw, with the style, colours and measurements that its picture needs at any size.
pub struct Study<'a> {
    pub subject: &'a Subject,
    pub form: MeasuredForm<'a>,
    pub style: Style,
    pub colour_map: ColourMap,
    /// The two panels that take the place of a still at its default size, if it has them, and the study of each.
    pub panels: Option<(Box<PanelChoice<'a>>, Vec<Study<'a>>)>,
}

pub enum MeasuredForm<'a> {
    OnBoard(Box<Measures<'a>>),
    Series(Box<GraphTerms<'a>>),
}

impl<'a> Study<'a> {
    pub fn new(
        subject: &'a Subject,
        settings: &PictureSettings,
        medium: Medium,
        is_in_order: bool,
        allowance: &Allowance,
    ) -> Result<Self> {
        let mut style = Style::new(settings, subject)?;
        let colour_map = ColourMap::new(subject, &style, is_in_order, allowance)?;
        if let Some(suited) = colour_map.suited_settings(settings) {
            style = Style::new(&suited, subject)?;
        }
        let has_plain_lines = settings.layers.is_just_the_path() && !settings.numbers && settings.line_width.is_none();
        let is_whole = settings.size == Size::Auto && style.settings.window.is_none() && !style.has_dim_steps();
        style.may_be_woven = !is_in_order && has_plain_lines && is_whole && settings.background.is_some();
        style.may_grow = !is_in_order;
        let form = match subject {
            Subject::Walk(WalkSubject { on_board, .. }) | Subject::Cells(Cells { on_board, .. }) => {
                let reader = SquareReader::new(subject, on_board, settings.text.clone(), allowance.clone());
                let cells = CellStudy::new(subject, on_board, &style, &colour_map)?;
                MeasuredForm::OnBoard(Measures::new(reader, cells, &style, medium).into())
            }
            Subject::Series(series) => MeasuredForm::Series(GraphTerms::new(series, settings, allowance)?.into()),
        };
        Ok(Self { subject, form, colour_map, style, panels: None })
    }

    /// Adds the studies of the two panels of `choice`. Panels that share a scale also share the width of their lines.
    pub fn with_panels(self, choice: PanelChoice<'a>, medium: Medium, allowance: &Allowance) -> Result<Self> {
        let mut studies = Vec::new();
        let mut line_widths = 0.0;
        for panel in &choice.panels {
            let mut study = Self::new(panel.subject, &panel.settings, medium, false, allowance)?;
            study.style.boldness = BOLDNESS_OF_A_PANEL;
            if let MeasuredForm::OnBoard(measures) = &study.form {
                line_widths += Pens::new(&study.style, measures).line_width(panel.scale, true);
            }
            studies.push(study);
        }
        if choice.panels[0].scale == choice.panels[1].scale {
            for study in &mut studies {
                study.style.settings.line_width = Some(line_widths / 2.0);
            }
        }
        Ok(Self { panels: Some((choice.into(), studies)), ..self })
    }
}
