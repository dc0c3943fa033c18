//! What a legend says: the meaning of the colours, and of the marks.

use super::axis::{PlotAxis, log_place, whole_label};
use super::legend::{BarTick, LegendEntry, LegendKey, Sample};
use crate::base::budget::{Allowance, StopSignal};
use crate::picture::colour::hues;
use crate::picture::colour::map::ColourMap;
use crate::picture::colour::scale::ValueScale;
use crate::picture::colour::theme::{Grey, Theme};
use crate::picture::marks::sizes::TrapLook;
use crate::picture::marks::{MarkStyle, outline_for};
use crate::picture::style::{LIT_STEPS, Style};
use crate::recipe::{BuiltInMark, ColourScale, OwnMark, PictureSettings};
use crate::render::scene::{Channel, MarkerShape, Ramp};
use crate::subject::Subject;
use crate::track::Moment;

/// The most colour swatches that a legend labels. With more distinct values only some are labelled, and with more
/// walkers they get no entries of their own.
const MAX_SWATCHES: usize = 16;
const MAX_TICKS: f64 = 7.0;
/// The most characters of an expression or a name that an entry quotes. A longer one is cut short with an ellipsis.
const MAX_QUOTED_LETTERS: usize = 32;
/// The most characters of an expression that a legend's title quotes.
const MAX_LETTERS_IN_A_TITLE: usize = 72;

/// Returns the number of entries for which a legend must have room. A film with a window counts even the built-in marks
/// that end outside it, since a mark may enter the window and leave it again.
pub fn entry_count(style: &Style, ending: Option<&Moment>, is_moving: bool) -> usize {
    let marks = match ending {
        Some(ending) if is_moving && style.settings.window.is_some() => style.wanted_marks(ending).count(),
        Some(ending) => style.shown_marks(ending).len(),
        None => 0,
    };
    marks + other_entries(style).len() + ending.map_or(0, |ending| walker_entries(style, ending).len())
}

/// Returns whether the legend names each walker beside a swatch, in place of a colour bar.
pub fn has_swatches(settings: &PictureSettings, ending: &Moment) -> bool {
    settings.colours_walkers() && usize::from(ending.walkers()) <= MAX_SWATCHES && !hues::is_one_colour(settings)
}

fn walker_entries(style: &Style, ending: &Moment) -> Vec<LegendEntry> {
    let Style { settings, theme, .. } = style;
    if !has_swatches(settings, ending) {
        return Vec::new();
    }
    let entry = |(walker, colour)| LegendEntry {
        sample: Sample::Marker(MarkerShape::Cell, theme.paper),
        colour,
        words: match settings.piece_of(walker) {
            Some(piece) if settings.piece_names.len() == usize::from(ending.walkers()) => shortened(piece),
            Some(piece) => format!("{} (walker {walker})", shortened(piece)),
            None => format!("walker {walker}"),
        },
    };
    hues::walker_colours(settings, theme.paper, ending).into_iter().map(entry).collect()
}

/// Returns a legend's title, colour bar and entries, without the entries for built-in marks and walkers. `counter`
/// begins the title. The steps or terms are numbered from `first`.
pub fn without_built_in_marks(
    style: &Style,
    colour_map: &ColourMap,
    ramp: &Ramp,
    counter: String,
    first: i64,
) -> LegendKey {
    let greatest = first + colour_map.last_item as i64;
    let of_the_order = ValueScale::linear(first, greatest);
    LegendKey {
        title: title(&style.settings, counter),
        colours: ramp.colours.clone(),
        ticks: ticks(colour_map.scale.as_deref().unwrap_or(&of_the_order)),
        cursor: None,
        entries: other_entries(style),
    }
}

/// Returns `key` with entries added for the walkers' colours and for the built-in marks at `moment`. In a film, it may
/// also set the colour bar's cursor, or relabel the bar's ends to suit the steps shown so far.
pub fn at_a_moment(
    mut key: LegendKey,
    subject: &Subject,
    style: &Style,
    ramp: &Ramp,
    moment: &Moment,
    ending: &Moment,
    trap: TrapLook,
) -> LegendKey {
    let total = ending.steps;
    let is_under_way = moment.steps < total;
    if let Channel::Spanned { first_step, last_steps } = &ramp.channel {
        let last = moment.steps.max(last_steps.last().map_or(0, |step| step + 1)).min(total);
        let tick =
            |(part, step)| BarTick { part, label: whole_label(value_of_the_colour(subject, &style.settings, step)) };
        key.ticks = [(0.0, *first_step), (1.0, last)].map(tick).into();
    } else if is_under_way && style.settings.colour_by.is_none() {
        key.cursor = Some(match ramp.channel {
            Channel::Listed(_) => ramp.level(moment.steps) as f64 / (ramp.colours.len() - 1) as f64,
            _ => moment.steps as f64 / total as f64,
        });
    }
    key.entries.splice(0..0, mark_entries(style, moment, ending, trap));
    key.entries.splice(0..0, walker_entries(style, ending));
    key
}

fn value_of_the_colour(subject: &Subject, settings: &PictureSettings, step: u64) -> i64 {
    let mut value = step as i64;
    if let Some(colour_by) = &settings.colour_by {
        // The expression has been computed for every step already, so it cannot fail.
        let values = subject.values(colour_by, Allowance::until(StopSignal::default()));
        let _ = values.and_then(|values| values.for_each(step..step + 1, |_, known| value = known));
    }
    value
}

fn title(settings: &PictureSettings, counter: String) -> String {
    match meaning_of_the_colours(settings) {
        Some(meaning) => format!("{counter}; {meaning}"),
        None => counter,
    }
}

/// Returns words such as "color: direction", or `None` if the colours just follow the order of the steps.
pub fn meaning_of_the_colours(settings: &PictureSettings) -> Option<String> {
    let meaning = hues::meaning(settings)?;
    if settings.colours_walkers() && settings.legend_title.is_none() {
        return Some("a color for each walker".into());
    }
    let meaning = settings.legend_title.clone().unwrap_or_else(|| cut_short(meaning, MAX_LETTERS_IN_A_TITLE));
    let scale = match settings.colour_scale {
        ColourScale::Log => " (log scale)",
        ColourScale::Rank => " (by rank)",
        ColourScale::Linear | ColourScale::Distinct => "",
    };
    Some(format!("color: {meaning}{scale}"))
}

/// Returns the ticks of a colour bar: its two ends, and some values between them. A scale of distinct values instead
/// has ticks in the middle of its swatches, `MAX_SWATCHES` at most.
fn ticks(scale: &ValueScale) -> Vec<BarTick> {
    let ValueScale { least, greatest, ref values, .. } = *scale;
    let between: Vec<i64> = match scale.kind {
        ColourScale::Distinct => return swatch_ticks(values),
        ColourScale::Linear if let Some(most) = scale.few_magnitudes() => {
            let values: Vec<i64> = (-most..=most).collect();
            return swatch_ticks(&values);
        }
        ColourScale::Rank if scale.is_centred => {
            let magnitudes = [1, 2].map(|thirds| values.get(values.len() * thirds / 3).copied().unwrap_or(0));
            vec![-magnitudes[1], -magnitudes[0], 0, magnitudes[0], magnitudes[1]]
        }
        ColourScale::Rank => (1..6).filter_map(|sixths| values.get(values.len() * sixths / 6).copied()).collect(),
        ColourScale::Log if least >= 0 => {
            let [low, high] = [least.max(1), greatest.max(2)].map(|value| log_place(value as f64));
            let axis = PlotAxis { is_log: true, ..PlotAxis::linear(low, high) };
            axis.ticks(MAX_TICKS).iter().map(|tick| axis.value_at(tick.at).round() as i64).collect()
        }
        _ => {
            PlotAxis::linear(least as f64, greatest as f64).ticks(MAX_TICKS).iter().map(|tick| tick.at as i64).collect()
        }
    };
    let mut labelled = vec![least];
    labelled.extend(between.into_iter().filter(|value| (least..greatest).contains(value)).chain([greatest]));
    labelled.dedup();
    labelled.into_iter().map(|value| BarTick { part: scale.part(value), label: whole_label(value) }).collect()
}

/// Returns the ticks of a bar that has one swatch for each of `values`.
fn swatch_ticks(values: &[i64]) -> Vec<BarTick> {
    let tick =
        |(index, &value)| BarTick { part: (index as f64 + 0.5) / values.len() as f64, label: whole_label(value) };
    let stride = values.len().div_ceil(MAX_SWATCHES);
    let first = values.iter().position(|&value| value == 0).unwrap_or(0) % stride;
    values.iter().enumerate().skip(first).step_by(stride).map(tick).collect()
}

fn mark_entries(style: &Style, moment: &Moment, ending: &Moment, trap: TrapLook) -> Vec<LegendEntry> {
    let has_an_end = moment.steps == ending.steps || moment.members.iter().any(|member| member.trap.is_some());
    let mut marks: Vec<BuiltInMark> = style.shown_marks(moment).into_iter().map(|shown| shown.mark).collect();
    marks.retain(|&mark| mark != BuiltInMark::End || has_an_end);
    let has_a_hidden_trap = trap == TrapLook::RingAlone && marks.iter().any(|mark| mark.surrounds_a_trap());
    marks.retain(|mark| !(has_a_hidden_trap && mark.surrounds_a_trap()));

    let mut entries = Vec::new();
    for mark in marks {
        let MarkStyle { mut colour, shape, .. } = style.mark_style(mark, ending.is_trapped());
        let mut sample = if mark.is_a_step() { Sample::Line } else { Sample::Marker(shape, outline_for(colour)) };
        if style.takes_the_walkers_colours(mark, moment) {
            colour = style.theme.grey(Grey::NUMBERING_LINE);
            sample = Sample::Marker(shape, style.theme.ink);
        }
        let name = style.look_of(mark).and_then(|look| look.name.clone());
        entries.push(LegendEntry { sample, colour, words: name.unwrap_or_else(|| mark.legend_entry(moment)) });
    }
    if has_a_hidden_trap {
        let colour = style.mark_style(BuiltInMark::End, true).colour;
        let sample = Sample::Marker(MarkerShape::Ring, outline_for(colour));
        entries.push(LegendEntry { sample, colour, words: "the trap".into() });
    }
    entries
}

/// Returns the legend entries that are the same in every frame: those for the user's marks, for the steps that are
/// highlighted, and for the diagonal y = n.
fn other_entries(style: &Style) -> Vec<LegendEntry> {
    let Style { settings, theme, .. } = style;
    let mut entries = Vec::new();
    let mut add = |sample, colour, words| entries.push(LegendEntry { sample, colour, words });
    for (OwnMark { look, condition, .. }, mark_style) in settings.own_marks.iter().zip(&style.own_marks) {
        let words = match &look.name {
            Some(name) if condition.key == "mark" => name.clone(),
            Some(name) => shortened(name),
            None => shortened(&condition.source),
        };
        let outline = if mark_style.colour == theme.paper { theme.ink } else { theme.paper };
        add(Sample::Marker(mark_style.shape, outline), mark_style.colour, words);
    }
    let of_a_trap = style.is_on_a_trap.then(|| format!("the last {LIT_STEPS} steps"));
    if let Some(lit) = settings.spotlight.as_ref().map(|spotlight| spotlight.source.clone()).or(of_a_trap) {
        let which = if settings.dim > 0.0 { "bright" } else { "shown" };
        add(Sample::Marker(MarkerShape::DOT, theme.paper), theme.ink, format!("{which}: {}", shortened(&lit)));
    }
    if settings.diagonal {
        add(Sample::Line, Theme::DIAGONAL, "y = n".into());
    }
    entries
}

fn shortened(text: &str) -> String {
    cut_short(text, MAX_QUOTED_LETTERS)
}

fn cut_short(text: &str, most_letters: usize) -> String {
    match text.char_indices().nth(most_letters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
