//! Describes as JSON how the HTML viewer draws each zoom level. The levels share a few colour ramps and sets of steps,
//! so each of those is written once and referred to by its index.

use super::pack;
use crate::base::error::Result;
use crate::render::scene::colour::contrasting;
use crate::render::scene::explorer::ZoomLevel;
use crate::render::scene::{Channel, Marker, Rgb, Stroke, Trace};
use crate::track::StepSet;
use serde_json::{Map, Value, json};
use std::sync::Arc;

/// Most sizes and opacities in the JSON of a zoom level are rounded to multiples of 1 / `PRECISION`.
const PRECISION: f64 = 100.0;

/// The colour ramps, sets of steps and colour levels that the zoom levels of an HTML page share.
#[derive(Default)]
pub struct Shared {
    ramps: Vec<Arc<[Rgb]>>,
    sets: Vec<Arc<StepSet>>,
    /// The colour level of each step, or `None` if no ramp lists its levels step by step.
    levels: Option<Arc<Vec<u8>>>,
}

fn rounded(pixels: f64) -> f64 {
    (pixels * PRECISION).round() / PRECISION
}

/// Returns the index of `item` in `known`, after appending it if it is not there yet.
fn find_or_insert<T: Clone>(known: &mut Vec<T>, item: &T, are_alike: fn(&T, &T) -> bool) -> usize {
    if let Some(index) = known.iter().position(|other| are_alike(other, item)) {
        return index;
    }
    known.push(item.clone());
    known.len() - 1
}

impl Shared {
    pub fn look(&mut self, look: &ZoomLevel) -> Value {
        let marks = look.marks;
        let sizes = |pair: [Marker; 2]| json!(pair.map(|marker| [marker.radius, marker.outline].map(rounded)));
        let markers: Map<String, Value> =
            marks.markers.into_iter().map(|pair| (pair[0].shape.name().into(), sizes(pair))).collect();
        let layers: Vec<Value> = look.traces.iter().map(|trace| self.layer(trace)).collect();
        json!({
            "scale": look.scale,
            "layers": layers,
            "cellGain": look.cell_gain,
            "markGains": look.mark_gains,
            "markers": markers,
            "areManyJustCells": marks.are_many_just_cells,
            "rim": rounded(marks.rim),
            "halfLine": rounded(marks.half_line),
            "ring": rounded(marks.ring),
            "findable": rounded(marks.findable),
            "shareOfAGap": marks.share_of_a_gap,
            "leastShrunkRadius": marks.least_shrunk_radius,
            "showsTheTrap": marks.shows_the_trap,
            "trapRing": marks.trap_ring.map(rounded),
            "areCellsUnder": marks.are_cells_under,
            "ringWidth": rounded(marks.ring_width),
            "ringCasing": rounded(marks.ring_casing),
            "gridWidth": look.grid_width,
        })
    }

    fn layer(&mut self, Trace { pen, ramp, only, .. }: &Trace) -> Value {
        if let Channel::Listed(levels) = &ramp.channel {
            self.levels = Some(levels.clone());
        }
        let (stroke, underlay) = match pen.stroke {
            Stroke::Solid => ("solid", 0.0),
            Stroke::Crisp => ("crisp", 0.0),
            Stroke::Diagram | Stroke::Arcs => ("line", 0.0),
            Stroke::Smooth { underlay } => ("line", underlay),
            Stroke::Cells => ("cells", 0.0),
            Stroke::Dots => ("dots", 0.0),
        };
        json!({
            "stroke": stroke,
            "width": rounded(pen.width),
            "underlay": rounded(underlay),
            "ramp": find_or_insert(&mut self.ramps, &ramp.colours, PartialEq::eq),
            "only": only.as_ref().map(|set| find_or_insert(&mut self.sets, set, Arc::ptr_eq)),
        })
    }

    pub fn ramps(&self) -> Vec<Value> {
        let texts = |colours: &[Rgb]| colours.iter().copied().map(contrasting).collect::<Vec<_>>();
        self.ramps.iter().map(|colours| json!({ "colours": colours[..], "texts": texts(colours) })).collect()
    }

    pub fn sets(&self, steps: u64) -> Result<Vec<String>> {
        self.sets.iter().map(|set| pack::steps((0..=steps).filter(|&step| set.contains(step)))).collect()
    }

    pub fn listed_levels(&self) -> Result<Option<String>> {
        self.levels.as_ref().map(|levels| pack::bytes(levels)).transpose()
    }
}
