//! Chooses the colour of each step, cell or term, and which of them are in the spotlight.

use super::hues;
use super::scale::{ValueScale, ValueSurvey};
use crate::base::budget::Allowance;
use crate::base::error::Result;
use crate::base::message::Message;
use crate::board::Bounds;
use crate::expr::{Expr, Var};
use crate::picture::style::{LIT_STEPS, Style};
use crate::recipe::{ColourScale, Colours, PictureSettings, Size, WrittenExpr};
use crate::render::scene::{MAX_LEVELS, OnTop};
use crate::subject::{CellExpression, CellStore, Subject};
use crate::track::{Moment, StepSet};
use std::sync::Arc;

/// The mean difference between the values of consecutive items, as a fraction of the colour scale, above which the
/// default rainbow is replaced, since its colours would mix to grey.
const ROUGH: f64 = 0.1;

/// A walk reaches its squares early if it has reached half of them within this fraction of its steps.
const EARLY: f64 = 0.4;

/// The most distinct labels that get unordered colours. A board with more is coloured by the order of its labels.
const MOST_UNORDERED_LABELS: usize = 3;
/// The most distinct values of a filling that get unordered colours.
const MOST_UNORDERED_VALUES: usize = 12;

/// The colour of each step, cell or term of a picture, as an index into its ramps of colours, and which of them stay
/// bright or are marked. It does not depend on the picture's size.
pub struct ColourMap {
    /// The index of the last step or term that is drawn.
    pub last_item: u64,
    /// The scale of the colours, or `None` if they are spread evenly over the items, in order.
    pub scale: Option<Arc<ValueScale>>,
    /// The colours that suit the values, if they are not the default ones.
    suited_colours: Option<Colours>,
    /// The colour index of each step or term, or `None` if the indices are computed as the picture is drawn.
    pub levels: Option<Arc<Vec<u8>>>,
    /// The `color-by` expression, if cells can be coloured from it a tile at a time.
    pub by_tile: Option<Arc<CellExpression>>,
    in_spotlight: Option<Arc<StepSet>>,
    /// For each of the user's marks in a graph, the indices of the terms that have the mark. It is empty for a picture
    /// of a board.
    pub marked: Vec<Arc<StepSet>>,
    /// The final steps, which stay bright in a close-up of a trapped walker. It is `None` if the picture has no such
    /// close-up.
    last_steps: Option<Arc<StepSet>>,
}

impl ColourMap {
    /// Computes the colours of `subject`. `is_in_order` says whether the picture shows its items appearing, as a film
    /// or the zoomable page does.
    pub fn new(subject: &Subject, style: &Style, is_in_order: bool, allowance: &Allowance) -> Result<Self> {
        let settings = &style.settings;
        let (last_item, last_drawn) = match subject {
            Subject::Walk(walk) => (walk.on_board.track.tally.steps, walk.on_board.track.tally.steps),
            Subject::Cells(cells) => (cells.facts.steps, cells.last_shown_step),
            Subject::Series(series) => (series.count - 1, series.count - 1),
        };
        let hides_the_start = settings.layers.is_just_the_path() && last_item > 0;
        let values_of = |written: &WrittenExpr| {
            subject.values(written, allowance.clone()).map(|values| values.without_the_start(hides_the_start))
        };
        let most_levels = most_listed_levels(style);
        let (mut scale, mut suited_colours, mut levels, mut by_tile) = (None, None, None, None);
        if let Some(colour_by) = &settings.colour_by {
            let cells = match subject {
                Subject::Cells(cells) if !settings.layers.path => Some(cells),
                _ => None,
            };
            let expression = cells.and_then(|cells| CellExpression::new(cells, colour_by));
            let kind = (!settings.suits_the_values).then_some(settings.colour_scale);
            let mut survey = ValueSurvey::new(kind, last_item + 1, most_levels);
            match (cells, &expression) {
                (Some(cells), _) if settings.colours_walkers() => {
                    for walker in cells.on_board.track.ending.walkers_with_steps() {
                        survey.add(walker.into(), walker.into());
                    }
                }
                (Some(_), Some(expression)) => survey = survey.with_cells(expression, allowance)?,
                _ => {
                    let values = values_of(colour_by)?;
                    let is_no_ones = values.starts_with_a_team() && colour_by.expr == Expr::Var(Var::Walker);
                    let skips_the_start = hides_the_start || (is_no_ones && last_item > 0);
                    survey = survey.with_steps(&values, skips_the_start.into())?;
                }
            }
            let mut made = survey.scale(settings.colours.is_none())?;
            let has_sums = cells.is_some_and(|cells| matches!(cells.store, CellStore::Sums(_)));
            let is_plain = settings.layers.is_just_cells() && !style.has_dim_steps();
            if is_in_order || !is_plain || !(expression.is_some() || has_sums) {
                let mut listed = made.levels(&values_of(colour_by)?)?;
                if let (Some(Colours::WarmAndCool), Some(on_board)) = (&settings.colours, subject.on_board()) {
                    let last_shown = style.opening.map_or(last_item, |opening| opening.last_step);
                    shade_by_progress(&mut listed, most_levels as u64 / 2, &on_board.track.ending, last_shown);
                    made.level_count = most_levels;
                }
                levels = Some(Arc::new(listed));
            }
            if is_plain {
                by_tile = expression.map(Arc::new);
            }
            if settings.suits_the_values && settings.colours.is_none() {
                suited_colours = colours_for(&made, &survey, subject, style);
            }
            scale = Some(Arc::new(made));
        } else if let Some(made) = scale_of_the_steps_that_show(subject, style, most_levels) {
            levels = Some(Arc::new(made.levels_up_to(last_item)));
            scale = Some(Arc::new(made));
        }
        let passing = |condition: &WrittenExpr| {
            let mut lit = StepSet::default();
            let outcome = values_of(condition)?.for_each(0..last_item + 1, |item, value| {
                if value != 0 {
                    lit.insert(item);
                }
            });
            outcome.map(|()| Arc::new(lit))
        };
        let marks_of_terms = if subject.on_board().is_none() { &settings.own_marks[..] } else { &[] };
        let last_steps = last_item.saturating_sub(LIT_STEPS - 1)..=last_item;
        Ok(Self {
            last_item: last_drawn,
            scale,
            suited_colours,
            levels,
            by_tile,
            in_spotlight: settings.spotlight.as_ref().map(passing).transpose()?,
            marked: marks_of_terms.iter().map(|mark| passing(&mark.condition)).collect::<Result<_>>()?,
            last_steps: (style.shows_a_trap() || style.default_inset.is_some()).then(|| Arc::new(last_steps.collect())),
        })
    }

    /// Returns a copy of `asked` with the colour scale and the colours that were chosen to suit the values, or `None`
    /// if `asked` did not leave the scale to be chosen. At the default size the copy has a legend, unless the recipe
    /// turns that off or writes numbers on the squares.
    pub fn suited_settings(&self, asked: &PictureSettings) -> Option<PictureSettings> {
        if !asked.suits_the_values {
            return None;
        }
        let scale = self.scale.as_ref()?;
        let has_room = asked.size == Size::Auto && asked.max_bytes.is_none();
        let needs_a_key = scale.least < scale.greatest && has_room && !asked.numbers;
        Some(PictureSettings {
            legend: asked.legend || (needs_a_key && !asked.is_stated.legend),
            colour_scale: scale.kind,
            colours: self.suited_colours.clone().or(asked.colours.clone()),
            suits_the_values: false,
            ..asked.clone()
        })
    }

    /// Returns the steps or terms that are bright, or `None` if all are. `style` may be that of an inset.
    pub fn lit(&self, style: &Style) -> Option<Arc<StepSet>> {
        if self.in_spotlight.is_none() && style.is_on_a_trap {
            return self.last_steps.clone();
        }
        self.in_spotlight.clone()
    }

    /// Returns whether a film may spread the colours over just the steps so far. Colours that stand for values must
    /// keep their meaning, unless the values only rise with the steps.
    pub fn can_span_so_far(&self) -> bool {
        let (Some(scale), Some(levels)) = (&self.scale, &self.levels) else { return true };
        scale.kind != ColourScale::Distinct
            && !scale.is_centred
            && scale.least < scale.greatest
            && levels[1..].is_sorted()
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

/// Returns a colour scale over step numbers for a picture that shows mainly early steps, or `None` for any other. The
/// scale spans the shown beginning of a walk that runs off in a straight line, or else the steps to new squares of a
/// walk that mostly retraces itself.
fn scale_of_the_steps_that_show(subject: &Subject, style: &Style, level_count: usize) -> Option<ValueScale> {
    if let Some(opening) = style.opening {
        let mut scale = ValueScale::linear(0, opening.last_step as i64);
        scale.level_count = level_count;
        return Some(scale);
    }
    let on_board = subject.on_board()?;
    let tally = &on_board.track.tally;
    if !on_board.retraces || style.on_top != OnTop::Early || style.settings.on_top.is_some() {
        return None;
    }
    let mut is_new = tally.first_visits();
    let mut new_steps = Vec::new();
    on_board.track.path.lines()?.for_each(0..tally.steps, Bounds::EVERYWHERE, |segment| {
        if is_new(segment.to) {
            new_steps.push(segment.step as i64);
        }
    });
    let median = *new_steps.get(new_steps.len() / 2)?;
    let are_early = (median as f64) < EARLY * tally.steps as f64;
    are_early.then(|| ValueScale::by_rank(0..=tally.steps as i64, new_steps, level_count))
}

/// Replaces the level of each step, which is the index of its walker among those that move, with the level of one of that
/// walker's `shades`, which are spread evenly from the start to its own last step, or to `last_shown` if that is earlier.
fn shade_by_progress(levels: &mut [u8], shades: u64, ending: &Moment, last_shown: u64) {
    let end_of = |walker: u16| ending.members[usize::from(walker) - 1].last_step.min(last_shown) + 1;
    let ends: Vec<u64> = ending.walkers_with_steps().into_iter().map(end_of).collect();
    for (step, level) in (0..).zip(levels) {
        let end = ends.get(usize::from(*level)).copied().unwrap_or(1);
        *level = *level * shades as u8 + (step * shades / end).min(shades - 1) as u8;
    }
}

/// Returns the colours that suit the values on `scale`, or `None` if the default colours do.
fn colours_for(scale: &ValueScale, survey: &ValueSurvey, subject: &Subject, style: &Style) -> Option<Colours> {
    if scale.is_centred {
        let has_only_signs = scale.least == -1 && scale.greatest == 1;
        return Some(if has_only_signs { Colours::Signs } else { Colours::Diverging });
    }
    let on_board = subject.on_board()?;
    let has_empty_squares = on_board.track.tally.steps + 1 != on_board.spanned_squares();
    if scale.kind != ColourScale::Distinct {
        return (survey.roughness(scale) > ROUGH).then_some(Colours::Glow { has_empty_squares });
    }
    let frequencies: Vec<usize> = scale.values.iter().map(|&value| survey.frequency(value)).collect();
    // The labels of a board are usually counts, whose order matters. The values of a filling are more like names.
    let most_unordered = if subject.run().is_none() { MOST_UNORDERED_LABELS } else { MOST_UNORDERED_VALUES };
    let order = hues::quietest_first(&frequencies);
    if scale.values.len() > most_unordered || order[0].len() > hues::MOST_BLUES {
        let colours = hues::ordered_categories(&frequencies, style.theme.paper, has_empty_squares);
        return Some(Colours::Categories { common: scale.values.clone(), rare: Vec::new(), colours });
    }
    let colours = hues::categories(&frequencies, style.theme.paper, has_empty_squares);
    let [common, rare] = order.map(|order| order.iter().map(|&index| scale.values[index]).collect());
    Some(Colours::Categories { common, rare, colours })
}

/// Returns the most colours that a scale can have. It is fewer if the picture may also need dimmer copies of them,
/// since all must fit in one palette.
pub fn most_listed_levels(style: &Style) -> usize {
    let layers = style.settings.layers;
    if layers.has_backdrop() && style.has_dim_steps() {
        return MAX_LEVELS / 4;
    }
    // At some scales a path has a darker tone between its lines.
    if layers.path || layers.has_backdrop() || style.has_dim_steps() { MAX_LEVELS / 2 } else { MAX_LEVELS }
}
