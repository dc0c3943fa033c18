//! Resizes and moves the figures of marks, so that none wholly hides another.

use super::layer::{CASED_OUTLINE, MarkLayer, PlacedFigure, figures_of};
use super::sizes::EASILY_SEEN;
use crate::render::scene::explorer::MarkSizes;
use crate::render::scene::{Marker, MarkerShape, PixelPoint};

/// The furthest that a dot or a cross is moved away from a close neighbour, as a fraction of its radius.
const MOST_NUDGE: f64 = 0.9;
/// A dot moves away from a close neighbour only if shrinking alone would leave its radius below this multiple of the
/// least radius that is easy to find.
const NUDGED_BELOW: f64 = 1.7;

/// Adjusts the figures of `layers`, which are listed from the bottom up, so that each of them shows.
pub fn separate(layers: &mut [MarkLayer], sizes: &MarkSizes) {
    keep_apart(layers, sizes);
    even_out_the_trap(layers);
    nest_dots(layers, sizes);
    make_room(layers, sizes);
}

/// Shrinks dots and crosses that are too close to another, unless they would become too small. Moving heads are
/// ignored.
///
/// A marker that would become hard to find, and has just one close neighbour, moves a little aside so that it can
/// shrink less. The markers around a trap do not move, since they must keep their pattern.
fn keep_apart(layers: &mut [MarkLayer], sizes: &MarkSizes) {
    let takes_room = |figure: &PlacedFigure| figure.is_dot() || figure.marker.shape == MarkerShape::Cross;
    let still_figures = layers.iter().filter(|layer| !layer.is_moving).flat_map(|layer| &layer.figures);
    let centres: Vec<PixelPoint> =
        still_figures.filter(|figure| takes_room(figure)).map(|figure| figure.ends[0]).collect();
    for layer in layers.iter_mut().filter(|layer| !layer.is_moving) {
        for figure in layer.figures.iter_mut().filter(|figure| takes_room(figure)) {
            let Marker { radius, outline, .. } = figure.marker;
            let width = radius + outline * if figure.casing.is_some() { CASED_OUTLINE } else { 1.0 };
            let away = centres.iter().map(|&centre| figure.ends[0] - centre);
            let near: Vec<PixelPoint> =
                away.filter(|away| away.length() > 0.0 && sizes.share_of_a_gap * away.length() < width).collect();
            let Some(gap) = near.iter().map(|away| away.length()).min_by(f64::total_cmp) else { continue };
            let room = sizes.share_of_a_gap * gap;
            let mut factor = room / width;
            if let [away] = near[..]
                && figure.ring.is_some()
                && factor * radius < NUDGED_BELOW * sizes.findable
            {
                factor = (room / (width - MOST_NUDGE * radius)).min(1.0);
                figure.nudge = away * ((factor * width - room) / gap);
            }
            if factor * radius >= sizes.least_shrunk_radius {
                figure.marker = figure.marker.scaled(factor);
            }
        }
    }
}

/// For each mark that surrounds a trap, gives all its markers the size of its smallest.
fn even_out_the_trap(layers: &mut [MarkLayer]) {
    for layer in layers.iter_mut().filter(|layer| layer.surrounds_a_trap) {
        let markers = layer.figures.iter().map(|figure| figure.marker);
        let Some(smallest) = markers.min_by(|a, b| a.radius.total_cmp(&b.radius)) else { continue };
        for figure in &mut layer.figures {
            figure.marker = smallest;
        }
    }
}

/// Resizes each dot that lies on the same square as a dot of a lower layer to fit inside that one, if it is still easy
/// to find at that size. Moving heads keep their size.
fn nest_dots(layers: &mut [MarkLayer], sizes: &MarkSizes) {
    /// The radius of the inner dot, as a fraction of the outer one's.
    const INNER: f64 = 0.62;
    /// The least radius of the inner dot, in pixels.
    const LEAST_INNER: f64 = 4.5;
    for index in 1..layers.len() {
        let (below, from_here) = layers.split_at_mut(index);
        if from_here[0].is_moving {
            continue;
        }
        for figure in from_here[0].figures.iter_mut().filter(|figure| figure.is_dot()) {
            let outer = figures_of(below).filter(|outer| outer.is_dot() && outer.ends == figure.ends).last();
            let Some(outer) = outer else { continue };
            if INNER * outer.marker.radius >= (EASILY_SEEN * sizes.findable).max(LEAST_INNER) {
                figure.marker = figure.marker.scaled(INNER * outer.marker.radius / figure.marker.radius);
                figure.is_nested = true;
            }
        }
    }
}

/// Enlarges solid markers and marked steps that higher layers would hide, up to a limit, so that a rim of each shows.
/// Dots have been shrunk to clear each other, so this is for marks that share a square, or nearly share a pixel.
fn make_room(layers: &mut [MarkLayer], sizes: &MarkSizes) {
    /// The greatest radius to which a figure is enlarged, as a multiple of the default radius of a dot.
    const LARGEST: f64 = 3.0;

    let radius = sizes.marker_for_few(MarkerShape::DOT).radius;
    for index in (0..layers.len()).rev() {
        let Some((layer, above)) = layers[index..].split_first_mut() else { continue };
        // In a small trap, a wide rim would hide the neighbouring markers.
        let is_cramped = layer.surrounds_a_trap && sizes.trap_ring.is_some();
        let around_a_dot = if is_cramped { sizes.least_shrunk_radius } else { sizes.rim };
        // A cell that is as large as its square has no outline, and shows round any dot.
        for figure in
            layer.figures.iter_mut().filter(|figure| figure.marker.shape.is_filled() && figure.marker.outline > 0.0)
        {
            let is_line = figure.is_line();
            for cover in
                figures_of(above).filter(|cover| (cover.is_dot() && !cover.is_nested) || (is_line && cover.is_line()))
            {
                let distance = figure.distance_from(cover);
                if distance < cover.marker.radius + cover.marker.outline {
                    let rim = if cover.is_line() { cover.marker.radius.max(1.0) } else { around_a_dot };
                    let wanted = cover.marker.radius + cover.marker.outline + rim - distance;
                    figure.marker.radius = figure.marker.radius.max(wanted.min(LARGEST * radius));
                }
            }
        }
    }
}
