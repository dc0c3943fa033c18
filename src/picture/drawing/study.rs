//! The measurements and choices that a picture needs at any size, and so computes only once.

use crate::base::budget::Allowance;
use crate::base::error::Result;
use crate::picture::cells::CellStudy;
use crate::picture::colour::map::ColourMap;
use crate::picture::graph::GraphTerms;
use crate::picture::layout::medium::Medium;
use crate::picture::measures::Measures;
use crate::picture::square_reader::SquareReader;
use crate::picture::style::Style;
use crate::recipe::{CloseUp, PictureSettings, Place, Size};
use crate::subject::{Cells, Subject, WalkSubject};
use crate::track::LISTED_STEPS;

/// A walk runs off in a line if it spans at least this many squares, and is at most `MOST_WINDING` times as long as that.
const LEAST_SPAN_OF_A_LINE: u64 = 500;
const MOST_WINDING: f64 = 40.0;
/// The inset of such a walk shows this many squares each way from the start.
const INSET_REACH: i32 = 21;

/// A subject with the style, colours and measurements that its picture needs at any size.
pub struct Study<'a> {
    pub subject: &'a Subject,
    pub form: MeasuredForm<'a>,
    pub style: Style,
    pub colour_map: ColourMap,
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
        let mut settings = settings.clone();
        if !is_in_order && needs_an_inset(&settings, subject) {
            settings.insets.push(CloseUp { place: Place::Start, reach: INSET_REACH });
        }
        let settings = &settings;
        let mut style = Style::new(settings, subject)?;
        let colour_map = ColourMap::new(subject, &style, is_in_order, allowance)?;
        if let Some(suited) = colour_map.suited_settings(settings) {
            style = Style::new(&suited, subject)?;
        }
        let form = match subject {
            Subject::Walk(WalkSubject { on_board, .. }) | Subject::Cells(Cells { on_board, .. }) => {
                let reader = SquareReader::new(subject, on_board, settings.text.clone(), allowance.clone());
                let cells = CellStudy::new(subject, on_board, &style, &colour_map)?;
                MeasuredForm::OnBoard(Measures::new(reader, cells, &style.settings, medium).into())
            }
            Subject::Series(series) => MeasuredForm::Series(GraphTerms::new(series, settings, allowance)?.into()),
        };
        Ok(Self { subject, form, colour_map, style })
    }
}

/// Returns whether the picture is framed by default, and is of a walk that runs off in a line, so that no step would show.
fn needs_an_inset(settings: &PictureSettings, subject: &Subject) -> bool {
    let Subject::Walk(walk) = subject else { return false };
    let ending = &walk.on_board.track.ending;
    let is_framed = settings.size != Size::Auto || settings.window.is_some() || settings.focus.is_some();
    if is_framed || !settings.insets.is_empty() || ending.steps >= LISTED_STEPS || ending.has_long_steps() {
        return false;
    }
    let span = ending.bounds.longer_side();
    let has_its_steps = walk.on_board.track.path.lines().is_some();
    has_its_steps && span >= LEAST_SPAN_OF_A_LINE && ending.steps as f64 * ending.stride <= MOST_WINDING * span as f64
}
