//! What a picture needs to know of a walk that does not depend on its size, and so is worked out once.

use super::close_up::{self, Inset};
use super::framing::keep_for_still;
use super::pen::LARGEST_SIDE;
use super::shading::Shading;
use super::strengths::Strengths;
use super::{Medium, inks};
use crate::base::budget::StopSignal;
use crate::base::error::Result;
use crate::expr::{Expr, Var};
use crate::recipe::{Kind, PictureSettings, Rule, WalkerKind};
use crate::render::scene::OnTop;
use crate::subject::values::StepValues;
use crate::track::{LISTED_STEPS, Moment, Path, StepSet, Survey, Track};
use std::sync::Arc;

pub struct Study<'a> {
    pub track: &'a Track,
    pub rule: &'a Rule,
    /// If this picture alone would have kept one. So its pixels do not depend on what else was drawn.
    overview: Option<Path>,
    /// Squares of ground for each square of path.
    pub(super) spacing: f64,
    pub(super) detours: Option<Arc<StepSet>>,
    pub(super) shading: Option<Shading>,
    /// The steps in the spotlight.
    lit: Option<Arc<StepSet>>,
    /// Those that a close-up of a trap lights, if there is one.
    last_steps: Option<Arc<StepSet>>,
    pub(super) insets: Vec<Inset>,
}

/// What a picture is of, and how it is asked to look.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub study: &'a Study<'a>,
    pub track: &'a Track,
    pub rule: &'a Rule,
    pub settings: &'a PictureSettings,
    pub(super) strengths: Strengths,
    /// Pens take the walk to be at most this many pixels across. A close-up in a film is no larger than the whole.
    pub(super) most_side: f64,
}

impl<'a> Study<'a> {
    pub fn new(
        track: &'a Track,
        rule: &'a Rule,
        settings: &PictureSettings,
        medium: Medium,
        signal: StopSignal,
    ) -> Result<Self> {
        let tally = &track.tally;
        let is_surveyed = tally.steps < LISTED_STEPS && rule.kind != Kind::Graph && !settings.layers.is_just_cells();
        let Survey { spacing, detours } = match track.path.steps() {
            Some(list) if is_surveyed => {
                Survey::new(tally, list, matches!(rule.walker_kind, WalkerKind::Turtle { .. }))
            }
            _ => Survey::rough(tally),
        };
        let last_steps = tally.steps.saturating_sub(close_up::LIT_STEPS - 1)..=tally.steps;
        let mut study = Self {
            track,
            rule,
            overview: (!medium.is_moving).then(|| track.overview(keep_for_still(settings, rule))).flatten(),
            spacing,
            detours: detours.map(Arc::new),
            shading: None,
            lit: None,
            last_steps: close_up::shows_a_trap(settings, &track.ending).then(|| Arc::new(last_steps.collect())),
            insets: close_up::insets(settings, track)?,
        };
        let hides_the_start = settings.layers.is_just_the_path() && tally.steps > 0;
        if let Some(colour_by) = &settings.colour_by {
            let key = if colour_by.expr == rule.label { "label" } else { "color-by" };
            let is_no_ones = tally.formation.first_walker() == 0 && colour_by.expr == Expr::Var(Var::Walker);
            let skips_the_start = hides_the_start || (is_no_ones && tally.steps > 0);
            let values = StepValues::new(track, rule, &colour_by.expr, key, signal.clone());
            let values = values.without_the_start(hides_the_start);
            let most_levels = inks::most_listed_levels(settings, &track.ending);
            study.shading = Some(Shading::new(&values, settings.colour_scale, skips_the_start.into(), most_levels)?);
        }
        if let Some(spotlight) = &settings.spotlight {
            let values = StepValues::new(track, rule, &spotlight.expr, "spotlight", signal);
            let values = values.without_the_start(hides_the_start);
            let mut lit = StepSet::default();
            values.for_each(values.all_steps(), |step, value| {
                if value != 0 {
                    lit.insert(step);
                }
            })?;
            study.lit = Some(Arc::new(lit));
        }
        Ok(study)
    }

    pub fn subject(&'a self, settings: &'a PictureSettings) -> Subject<'a> {
        Subject {
            study: self,
            track: self.track,
            rule: self.rule,
            settings,
            strengths: Strengths::asked(settings),
            most_side: LARGEST_SIDE,
        }
    }

    pub(super) fn path(&self) -> &Path {
        self.overview.as_ref().unwrap_or(&self.track.path)
    }

    /// What the user should know.
    pub fn note(&self) -> Option<String> {
        self.lit.as_ref().filter(|lit| lit.count() == 0).map(|_| "Warning: --spotlight lights no step.".into())
    }
}

impl Subject<'_> {
    /// Colours that stand for values keep their meaning in a film, unless those just rise with the steps.
    pub fn can_span_so_far(self) -> bool {
        self.study.shading.as_ref().is_none_or(Shading::is_in_step_order)
    }
    /// The steps that are bright, unless all are.
    pub(super) fn lit(self) -> Option<Arc<StepSet>> {
        let Study { lit, last_steps, .. } = self.study;
        let is_on_a_trap = close_up::is_on_a_trap(self.settings.focus, &self.track.ending);
        lit.clone().or(last_steps.clone().filter(|_| is_on_a_trap))
    }
}

/// Late steps that are long would bury the rest.
pub fn on_top(settings: &PictureSettings, ending: &Moment) -> OnTop {
    let would_bury = settings.layers.path && ending.has_long_steps() && ending.steps < LISTED_STEPS;
    settings.on_top.unwrap_or(if would_bury { OnTop::Early } else { OnTop::Late })
}
