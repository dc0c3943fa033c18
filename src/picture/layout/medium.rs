//! The medium of a picture, such as a still or a film, and how much of a walk must be kept for it.

use crate::base::error::{Result, refuse};
use crate::board::Lattice;
use crate::expr::{Var, VarSet};
use crate::picture::colour::hues;
use crate::picture::colour::theme::Theme;
use crate::recipe::{PictureSettings, Size};
use crate::track::{CellNeeds, Keep, Resolution, SumPlan};

/// The longest side, in pixels, to which a still's drawing grows by default in order to keep its lines apart or its
/// numbers legible.
pub const LONG_SIDE: f64 = 8192.0;
/// The longest default side, in pixels, of a drawing that has several squares to a pixel. A drawing of only cells also
/// drops from two pixels per square to one if it would be longer than this.
pub const CROWDED_SIDE: u64 = 4096;
/// The margin, in squares, within which steps outside a window are kept, since a thick line may reach into it.
const WINDOW_SURROUND: i32 = 64;

/// The properties of an output that affect a picture's size: whether it moves, and the limits of its format.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Medium {
    pub name: &'static str,
    pub is_moving: bool,
    pub camera_moves: bool,
    pub needs_even_sides: bool,
    pub max_side: u32,
    /// The limit on the longer side, in pixels, of a picture whose size is not given. A still with numbers or a grid
    /// may exceed it.
    pub default_side: u32,
}

impl Medium {
    /// Fails if `size` gives a side of more than `max_side` pixels, for a picture that is at least `squares_across`
    /// squares across.
    pub fn check(self, size: Size, squares_across: f64) -> Result<()> {
        self.check_side(match size {
            Size::Auto => 0.0,
            Size::Longer(side) => side.into(),
            Size::Exact(width, height) => width.max(height).into(),
            Size::Scale(scale) => scale * squares_across,
        })
    }

    pub fn check_side(self, side: f64) -> Result<()> {
        let Self { name, max_side, .. } = self;
        if side > max_side.into() {
            refuse!(
                "a side of {side:.0} px or more passes the limit of {max_side} px for {name}; lower ⟨scale⟩ or ⟨size⟩, or crop with ⟨window⟩"
            );
        }
        Ok(())
    }
}

/// Returns what must be kept of a walk in order to draw its still.
pub fn keep_for_still(settings: &PictureSettings, lattice: Lattice) -> Keep {
    if settings.needs_every_step() || settings.focus.is_some() {
        return Keep::Steps;
    }
    if let Some(window) = settings.window {
        // A sheared window's picture shows squares beside it.
        let beside = (window.longer_side() as f64 * lattice.shear()) as i32;
        return Keep::StepsWithin(window.widened(beside + WINDOW_SURROUND));
    }
    Keep::Shrinking(resolution_for(settings.size))
}

/// Returns what must be stored of a placement, a filling or a board in order to draw its still. `stored` has the
/// variables whose values can be stored with each cell, and `walkers` is the number of walkers.
pub fn keep_for_cells(settings: &PictureSettings, stored: VarSet, walkers: u16) -> Keep {
    let uses = settings.colour_by.as_ref().map_or(VarSet::from_vars(&[Var::Step]), |colour_by| colour_by.expr.uses());
    let is_coloured_by_tile = uses.is_within(VarSet::SQUARE.with(VarSet::PICTURE).with(stored));
    let has_close_ups = settings.focus.is_some() || !settings.insets.is_empty();
    let is_plain = settings.layers.is_just_cells() && settings.spotlight.is_none() && !has_close_ups;
    // A filling takes its squares in order, so its values answer every question about them.
    let asks_for_the_order = settings.asks_about_earlier_steps() && !stored.has(Var::Value);
    if !is_plain || !is_coloured_by_tile || asks_for_the_order {
        return Keep::Steps;
    }
    let resolution = resolution_for(settings.size);
    let sums = if settings.window.is_some() {
        None
    } else if settings.colours_walkers() {
        let colours = hues::distinct(settings, Theme::new(settings).paper, walkers.into());
        Some(SumPlan { resolution, walker_colours: Some(colours.into()) })
    } else {
        settings.colour_by.is_none().then_some(SumPlan { resolution, walker_colours: None })
    };
    Keep::Cells(CellNeeds { steps: uses.has(Var::Step), sums })
}

/// Returns how finely a huge subject must be kept, for a still of this size.
fn resolution_for(size: Size) -> Resolution {
    match size {
        Size::Auto => Resolution::CellsAcross(CROWDED_SIDE),
        Size::Longer(side) => Resolution::CellsAcross(2 * u64::from(side)),
        Size::Exact(width, height) => Resolution::CellsAcross(2 * u64::from(width.max(height))),
        Size::Scale(scale) => Resolution::Zoom((1.0 / scale).log2().max(0.0) as u32),
    }
}
