//! Which colour each item of a subject has, and which items are lit.

use super::shading::Shading;
use super::style::{LIT_STEPS, Style};
use crate::base::budget::Allowance;
use crate::base::error::Result;
use crate::base::message::Message;
use crate::expr::{Expr, Var};
use crate::recipe::WrittenExpr;
use crate::render::scene::MAX_LEVELS;
use crate::subject::{Cells, Subject, WalkSubject};
use crate::track::StepSet;
use std::sync::Arc;

pub struct Colouring {
    pub last_item: u64,
    /// `None` colours the items by their order.
    pub shading: Option<Shading>,
    in_spotlight: Option<Arc<StepSet>>,
    /// In a graph, the terms of each of the user's marks.
    pub marked: Vec<Arc<StepSet>>,
    /// Those that a close-up of a trap lights, if there is one.
    last_steps: Option<Arc<StepSet>>,
}

impl Colouring {
    pub fn new(subject: &Subject, style: &Style, allowance: &Allowance) -> Result<Self> {
        let settings = &style.settings;
        let last_item = match subject {
            Subject::Walk(WalkSubject { on_board, .. }) | Subject::Cells(Cells { on_board, .. }) => {
                on_board.track.tally.steps
            }
            Subject::Series(series) => series.count - 1,
        };
        let hides_the_start = settings.layers.is_just_the_path() && last_item > 0;
        let values_of = |written: &WrittenExpr| {
            subject.values(written, allowance.clone()).map(|values| values.without_the_start(hides_the_start))
        };
        let shading = |colour_by: &WrittenExpr| {
            let values = values_of(colour_by)?;
            let is_no_ones = values.starts_with_a_team() && colour_by.expr == Expr::Var(Var::Walker);
            let skips_the_start = hides_the_start || (is_no_ones && last_item > 0);
            Shading::new(&values, settings.colour_scale, skips_the_start.into(), most_listed_levels(style))
        };
        let passing = |condition: &WrittenExpr| {
            let mut lit = StepSet::default();
            let outcome = values_of(condition)?.for_each(0..last_item + 1, |item, value| {
                if value != 0 {
                    lit.insert(item);
                }
            });
            outcome.map(|()| Arc::new(lit))
        };
        let marks_of_terms = settings.own_marks.iter().filter(|_| subject.on_board().is_none());
        let last_steps = last_item.saturating_sub(LIT_STEPS - 1)..=last_item;
        Ok(Self {
            last_item,
            shading: settings.colour_by.as_ref().map(shading).transpose()?,
            in_spotlight: settings.spotlight.as_ref().map(passing).transpose()?,
            marked: marks_of_terms.map(|mark| passing(&mark.condition)).collect::<Result<_>>()?,
            last_steps: style.shows_a_trap().then(|| Arc::new(last_steps.collect())),
        })
    }

    /// The items that are bright, unless all are. `style` may be that of an inset.
    pub fn lit(&self, style: &Style) -> Option<Arc<StepSet>> {
        self.in_spotlight.clone().or(self.last_steps.clone().filter(|_| style.is_on_a_trap))
    }

    /// Colours that stand for values keep their meaning in a film, unless those just rise with the steps.
    pub fn can_span_so_far(&self) -> bool {
        self.shading.as_ref().is_none_or(Shading::is_in_step_order)
    }

    /// Returns a warning for a spotlight that selects nothing.
    pub fn warnings(&self, style: &Style) -> Vec<Message> {
        let mut warnings = Vec::new();
        if let (Some(lit), Some(spotlight)) = (&self.in_spotlight, &style.settings.spotlight)
            && lit.count() == 0
        {
            warnings.push(Message::warning(format!("⟨{}⟩ lights no step.", spotlight.key)));
        }
        warnings
    }
}

/// With room in the palette for a second tone, which some scales need, and for the dim steps of both.
pub fn most_listed_levels(style: &Style) -> usize {
    MAX_LEVELS / if style.settings.layers.has_backdrop() && style.has_dim_steps() { 4 } else { 2 }
}
