//! The ramps of a picture: its colours in each brightness that it needs, all within one palette.

use super::hues;
use super::map::{ColourMap, most_listed_levels};
use super::theme::Theme;
use crate::picture::style::Style;
use crate::recipe::ColourScale;
use crate::render::scene::colour::mix;
use crate::render::scene::{Channel, MAX_LEVELS, Ramp, Rgb};
use std::sync::Arc;

/// The share of full brightness that a layer keeps under another, so that the upper one shows.
const BACKDROP: f64 = 0.45;

/// An adjustment to colours: a mix with the text's colour, and then a fade towards the background.
#[derive(Clone, Copy)]
pub struct Tone {
    /// The fraction of the colour that is kept when it is faded towards the background, from 0 to 1.
    pub brightness: f64,
    /// The fraction of the text's colour that is mixed in, from 0 to 1. On a dark background it lightens the colours.
    pub ink: f64,
}

impl Tone {
    pub const UNCHANGED: Self = Self { brightness: 1.0, ink: 0.0 };

    pub fn dimmed(self, brightness: f64) -> Self {
        Self { brightness: self.brightness * brightness, ..self }
    }

    fn apply(self, colour: Rgb, theme: &Theme) -> Rgb {
        let as_byte = |share: f64| (share * 255.0).round() as u8;
        mix(theme.paper, mix(colour, theme.ink, as_byte(self.ink)), as_byte(self.brightness))
    }
}

/// The colours of a picture's steps or cells, in each brightness that the picture needs.
#[derive(Clone)]
pub struct Ramps {
    pub full: Ramp,
    /// The ramp for cells, and for the fill between the lines of a crisp path. It is dimmer than `full` if they lie
    /// under another layer.
    pub backdrop: Ramp,
    /// The ramp for the dimmed steps, such as those outside the spotlight.
    pub dim: Ramp,
    pub dim_backdrop: Ramp,
    /// A ramp of just the background's colour, for the outline that sets a line off from the lines beneath it.
    pub casing: Ramp,
    /// The colours of all the ramps, one ramp after another.
    pub levels: Vec<Rgb>,
    /// The colours of the ramps before any dimming or lightening.
    pub hues: Arc<[Rgb]>,
}

impl Ramps {
    /// Creates the ramps. `crisp_underlay` is the brightness of the fill between the lines of a path that is drawn with
    /// the crisp stroke, and is `None` for any other picture. `full_tone` adjusts the colours of the `full` ramp.
    pub fn new(style: &Style, colour_map: &ColourMap, crisp_underlay: Option<f64>, full_tone: Tone) -> Self {
        let Style { settings, theme, .. } = style;
        let has_dim = style.has_dim_steps();
        let backdrop = if settings.layers.has_backdrop() {
            Some(BACKDROP)
        } else {
            crisp_underlay.filter(|&underlay| underlay > 0.0)
        };
        // Within a crisp picture's fine texture half as many colours look the same, and compress far better.
        let needs_fewer = crisp_underlay.is_some() || has_dim || backdrop.is_some();
        let count = match &colour_map.scale {
            Some(scale) => scale.level_count,
            None if needs_fewer => most_listed_levels(style),
            None => MAX_LEVELS,
        };
        let channel = match &colour_map.levels {
            Some(levels) => Channel::Listed(levels.clone()),
            None => Channel::StepNumber { steps: colour_map.last_item },
        };
        let colours = match settings.colour_scale {
            ColourScale::Distinct => hues::distinct(settings, theme.paper, count),
            _ => hues::graded(settings, theme.paper, count),
        };

        let mut levels = Vec::new();
        let mut add = |colours: Vec<Rgb>, channel: &Channel| {
            let first_level = levels.len();
            levels.extend(&colours);
            Ramp { colours: colours.into(), first_level, channel: channel.clone() }
        };
        let mut toned = |tone: Tone| add(colours.iter().map(|&colour| tone.apply(colour, theme)).collect(), &channel);
        let full = toned(full_tone);
        let mut tone = |brightness: f64| toned(Tone::UNCHANGED.dimmed(brightness));
        let dim = if has_dim { tone(settings.dim) } else { full.clone() };
        let dim_backdrop = match backdrop {
            Some(share) if has_dim => tone(share * settings.dim),
            _ => dim.clone(),
        };
        let backdrop = backdrop.map_or(full.clone(), tone);
        let casing = add(vec![theme.paper], &Channel::Flat);
        Self { full, backdrop, dim, dim_backdrop, casing, levels, hues: colours.into() }
    }

    /// Makes every ramp but `casing` choose a step's colour by `channel`. The colours themselves are unchanged.
    pub fn deal_by(&mut self, channel: Channel) {
        for ramp in [&mut self.full, &mut self.backdrop, &mut self.dim, &mut self.dim_backdrop] {
            ramp.channel = channel.clone();
        }
    }
}
