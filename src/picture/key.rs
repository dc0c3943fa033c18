//! What a legend says: the meaning of the colours, and of the marks.

use super::axis::{Axis, whole_label};
use super::shading::Scale;
use super::theme::Theme;
use super::{Subject, close_up, marks};
use crate::base::budget::StopSignal;
use crate::base::quantity::grouped;
use crate::base::wording::counted;
use crate::recipe::{ColourScale, Kind, PictureSettings};
use crate::subject::values::StepValues;

use crate::render::scene::{Channel, Ramp, Rgb, Symbol};
use crate::track::Moment;
use std::sync::Arc;

/// With more distinct values than this, only some of their swatches are labelled.
const MAX_SWATCHES: usize = 16;
const MAX_TICKS: f64 = 7.0;
/// A longer expression is cut short.
const MAX_QUOTED_LETTERS: usize = 32;

pub struct LegendKey {
    pub title: String,
    pub colours: Arc<[Rgb]>,
    /// From left to right.
    pub ticks: Vec<BarTick>,
    /// How far along the bar a film has come.
    pub cursor: Option<f64>,
    pub entries: Vec<LegendEntry>,
}

pub struct BarTick {
    pub part: f64,
    pub label: String,
}

pub struct LegendEntry {
    pub sample: Sample,
    pub colour: Rgb,
    pub words: String,
}

pub enum Sample {
    Line,
    OutlinedDot(Symbol),
    Dot,
}

/// The most entries that any frame needs. A mark may pass through a window and leave again.
pub fn entry_count(subject @ Subject { track, settings, .. }: Subject, is_moving: bool) -> usize {
    let ending = &track.ending;
    let may_come_and_go = is_moving && settings.window.is_some();
    let marks =
        if may_come_and_go { marks::wanted(settings, ending).count() } else { marks::shown(settings, ending).len() };
    marks + other_entries(subject, Theme::new(settings)).len()
}

impl LegendKey {
    pub fn new(subject: Subject, theme: Theme, ramp: &Ramp, moment: &Moment) -> Self {
        let total = subject.track.tally.steps;
        let scale = subject.study.shading.as_ref().map(|shading| &shading.scale);
        let first = if subject.rule.kind == Kind::Graph { subject.rule.offset } else { 0 };
        let of_steps =
            Scale { kind: ColourScale::Linear, least: first, greatest: first + total as i64, values: Vec::new() };
        let under_way = (moment.steps < total && scale.is_none()).then(|| moment.steps as f64 / total as f64);
        let (ticks, cursor) = match &ramp.channel {
            Channel::Spanned { first_step, last_steps } => {
                let last = moment.steps.max(last_steps.last().map_or(0, |step| step + 1)).min(total);
                let tick = |(part, step)| BarTick { part, label: whole_label(value_of_the_colour(subject, step)) };
                ([(0.0, *first_step), (1.0, last)].map(tick).into(), None)
            }
            Channel::StepNumber { .. } | Channel::Listed(_) | Channel::Flat => {
                (ticks(scale.unwrap_or(&of_steps)), under_way)
            }
        };
        Self {
            title: title(subject, moment),
            colours: ramp.colours.clone(),
            ticks,
            cursor,
            entries: mark_entries(subject, theme, moment).into_iter().chain(other_entries(subject, theme)).collect(),
        }
    }
}

fn value_of_the_colour(Subject { track, rule, settings, .. }: Subject, step: u64) -> i64 {
    let mut value = step as i64;
    if let Some(colour_by) = &settings.colour_by {
        // It has been worked out for every step already, so it cannot fail.
        let _ = StepValues::new(track, rule, &colour_by.expr, "color-by", StopSignal::default())
            .for_each(step..step + 1, |_, known| value = known);
    }
    value
}

fn title(Subject { track, rule, settings, .. }: Subject, moment: &Moment) -> String {
    let total = track.tally.steps;
    let counter = match rule.kind {
        Kind::Board => counted(moment.steps + 1, "square"),
        Kind::Graph => counted(total + 1, "term"),
        Kind::Walk if rule.is_placement() => counted(moment.steps + 1, "piece"),
        Kind::Walk if moment.steps < total => format!("Step {} of {}", grouped(moment.steps), grouped(total)),
        Kind::Walk if moment.is_trapped() => format!("{}, then trapped", counted(total, "step")),
        Kind::Walk => counted(total, "step"),
    };
    let Some(colour_by) = &settings.colour_by else { return counter };
    let scale = match settings.colour_scale {
        ColourScale::Log => " (log scale)",
        ColourScale::Rank => " (by rank)",
        ColourScale::Linear | ColourScale::Distinct => "",
    };
    format!("{counter}; color: {}{scale}", shortened(&colour_by.source))
}

/// The two ends, and round values between them. Distinct values have theirs in the middle of their swatches.
fn ticks(scale: &Scale) -> Vec<BarTick> {
    let Scale { least, greatest, ref values, .. } = *scale;
    let between: Vec<i64> = match scale.kind {
        ColourScale::Distinct => {
            let tick = |(place, &value)| BarTick {
                part: (place as f64 + 0.5) / values.len() as f64,
                label: whole_label(value),
            };
            return values.iter().enumerate().step_by(values.len().div_ceil(MAX_SWATCHES)).map(tick).collect();
        }
        ColourScale::Rank => (1..6).filter_map(|sixths| values.get(values.len() * sixths / 6).copied()).collect(),
        ColourScale::Log if least >= 0 => {
            let axis =
                Axis { is_log: true, ..Axis::linear((least.max(1) as f64).log10(), (greatest.max(2) as f64).log10()) };
            axis.ticks(MAX_TICKS).iter().map(|tick| 10f64.powf(tick.at).round() as i64).collect()
        }
        _ => Axis::linear(least as f64, greatest as f64).ticks(MAX_TICKS).iter().map(|tick| tick.at as i64).collect(),
    };
    let mut labelled = vec![least];
    labelled.extend(between.into_iter().filter(|value| (least..greatest).contains(value)).chain([greatest]));
    labelled.dedup();
    labelled.into_iter().map(|value| BarTick { part: scale.part(value), label: whole_label(value) }).collect()
}

fn mark_entries(Subject { track, settings, .. }: Subject, theme: Theme, moment: &Moment) -> Vec<LegendEntry> {
    let is_under_way = moment.steps < track.tally.steps;
    let mut entries = Vec::new();
    for mark in marks::shown(settings, moment).into_iter().map(|shown| shown.mark) {
        let style = theme.mark(mark, moment.is_trapped());

        if !(mark.is_head && is_under_way) {
            let sample = if mark.is_a_step(moment) { Sample::Line } else { Sample::OutlinedDot(style.symbol) };
            entries.push(LegendEntry { sample, colour: style.colour, words: (mark.legend_entry)(moment) });
        }
    }
    entries
}

/// Those that are the same in every frame.
fn other_entries(Subject { track, settings, .. }: Subject, theme: Theme) -> Vec<LegendEntry> {
    let mut entries = Vec::new();
    let mut add = |sample, colour, words| entries.push(LegendEntry { sample, colour, words });
    if let Some(highlight) = &settings.highlight {
        let name = shortened(&highlight.source);
        add(Sample::Dot, theme.highlight(true), format!("{name}: visited"));
        add(Sample::Dot, theme.highlight(false), format!("{name}: unvisited"));
    }
    if let Some(lit) = lit_steps(settings, &track.ending) {
        add(Sample::Dot, theme.ink, format!("bright: {}", shortened(&lit)));
    }
    if settings.diagonal {
        add(Sample::Line, Theme::DIAGONAL, "y = n".into());
    }
    entries
}

fn lit_steps(settings: &PictureSettings, ending: &Moment) -> Option<String> {
    let of_a_trap =
        close_up::is_on_a_trap(settings.focus, ending).then(|| format!("the last {} steps", close_up::LIT_STEPS));
    settings.spotlight.as_ref().map(|spotlight| spotlight.source.clone()).or(of_a_trap)
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_LETTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
