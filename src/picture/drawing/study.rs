//! The measurements and choices that a picture needs at any size, and so computes only once.

use crate::base::budget::Allowance;
use crate::base::error::Result;
use crate::picture::cells::CellStudy;
use crate::picture::colour::map::ColourMap;
use crate::picture::composition::Composition;
use crate::picture::graph::GraphTerms;
use crate::picture::layout::medium::Medium;
use crate::picture::measures::Measures;
use crate::picture::pens::Pens;
use crate::picture::square_reader::SquareReader;
use crate::picture::style::Style;
use crate::picture::two_panels::PanelStudies;
use crate::recipe::{PictureSettings, Size};
use crate::subject::{Cells, Subject, WalkSubject};

/// A walk, board or sequence to draw, with the style, colours and measurements that its picture needs at any size.
pub struct Study<'a> {
    pub subject: &'a Subject,
    pub form: MeasuredForm<'a>,
    pub style: Style,
    pub colour_map: ColourMap,
    /// The two panels that take the place of the picture at its default size, if it has them.
    pub panels: Option<Box<PanelStudies<'a>>>,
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

    /// Lays out the picture of a subject on a board. Returns `None` for a series.
    pub fn composition(&self, size: Size, medium: Medium) -> Result<Option<Composition<'_>>> {
        let MeasuredForm::OnBoard(measures) = &self.form else { return Ok(None) };
        Composition::new(self.subject, &self.colour_map, Pens::new(&self.style, measures), size, medium).map(Some)
    }
}
