//! The one legend of a sheet. It says only what is true of every panel that has the colour or the mark.

use crate::picture::colour::hues;
use crate::picture::composition::Composition;
use crate::picture::text::key;
use crate::picture::text::legend::{BarTick, LegendEntry, LegendKey};
use crate::recipe::ColourScale;
use crate::render::scene::Rgb;

/// The number of evenly spaced colours by which two colour bars are compared.
const COMPARED_COLOURS: usize = 16;

/// The legend that a panel would have on its own.
pub struct PanelLegend {
    key: LegendKey,
    /// What the colour bar stands for, or `None` if the panel has no bar.
    bar: Option<BarMeaning>,
}

#[derive(PartialEq)]
struct BarMeaning {
    /// Words such as "color: direction", or `None` if the colours follow the order of the steps.
    words: Option<String>,
    colours: Vec<Rgb>,
    /// The labels of the values, if each value has a colour of its own.
    distinct_values: Vec<String>,
}

/// The legend of a whole sheet.
pub struct SharedLegend {
    pub key: LegendKey,
    pub has_colour_bar: bool,
    /// Whether the bar is left out because the colours of two panels mean different things.
    pub do_bars_differ: bool,
}

impl PanelLegend {
    pub fn new(composition: &Composition) -> Self {
        let settings = &composition.style.settings;
        let key = composition.legend_key(&composition.track.ending);
        let bar = composition.frame.layout.extras.has_colour_bar.then(|| BarMeaning {
            words: key::meaning_of_the_colours(settings),
            colours: hues::graded(settings, composition.style.theme.paper, COMPARED_COLOURS),
            distinct_values: if settings.colour_scale == ColourScale::Distinct {
                tick_labels(&key)
            } else {
                Vec::new()
            },
        });
        Self { key, bar }
    }
}

impl SharedLegend {
    /// Merges the panels' legends into one, or returns `None` if there are none. The colour bar is kept only if all the
    /// panels that have one agree on its meaning.
    pub fn new(legends: &[&PanelLegend]) -> Option<Self> {
        let with_bars: Vec<&PanelLegend> = legends.iter().copied().filter(|legend| legend.bar.is_some()).collect();
        let first = with_bars.first().or(legends.first())?;
        let do_bars_differ = with_bars.iter().any(|legend| legend.bar != first.bar);
        let mut key = LegendKey { title: String::new(), entries: shared_entries(legends), ..first.key.clone() };
        let bar = if do_bars_differ { None } else { first.bar.as_ref() };
        if let Some(bar) = bar {
            key.title = bar.words.clone().unwrap_or_else(|| "color: the step".into());
            if with_bars.iter().any(|legend| tick_labels(&legend.key) != tick_labels(&first.key)) {
                let [low, high] = if bar.words.is_some() { ["least", "greatest"] } else { ["first", "last"] };
                key.title += ", over each panel's own range";
                key.ticks = vec![BarTick { part: 0.0, label: low.into() }, BarTick { part: 1.0, label: high.into() }];
            }
        }
        Some(Self { key, has_colour_bar: bar.is_some(), do_bars_differ })
    }
}

fn tick_labels(key: &LegendKey) -> Vec<String> {
    key.ticks.iter().map(|tick| tick.label.clone()).collect()
}

/// Merges the entries of `legends`, so that each appears once. An entry such as "end: square 2084" loses the part from
/// its colon on, unless that is the same in every legend that has the entry.
fn shared_entries(legends: &[&PanelLegend]) -> Vec<LegendEntry> {
    let name = |entry: &LegendEntry| entry.words.split(": ").next().unwrap_or_default().to_owned();
    let mut shared: Vec<LegendEntry> = Vec::new();
    for legend in legends {
        // A new entry goes after the one that it follows in its own legend.
        let mut next = 0;
        for entry in &legend.key.entries {
            let looks_alike = |other: &LegendEntry| other.sample == entry.sample && other.colour == entry.colour;
            match shared.iter().position(|other| looks_alike(other) && name(other) == name(entry)) {
                Some(index) => {
                    if shared[index].words != entry.words {
                        shared[index].words = name(entry);
                    }
                    next = index + 1;
                }
                None => {
                    shared.insert(next, entry.clone());
                    next += 1;
                }
            }
        }
    }
    shared
}
