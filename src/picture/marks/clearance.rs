//! Resizes and moves the figures of marks, so that none wholly hides another.

use super::layer::{MarkLayer, PlacedFigure, figures_of};
use super::sizes::EASILY_SEEN;
use crate::render::scene::explorer::MarkSizes;
use crate::render::scene::{MarkerShape, PixelPoint};

/// The furthest that a dot or a cross is moved away from a close neighbour, as a fraction of its radius.
const MOST_NUDGE: f64 = 0.9;
/// A dot moves away from a close neighbour only as far as it must to keep a radius of this multiple of the least radius that
/// is easy to find.
const KEPT_RADIUS: f64 = 1.6;
/// The least radius in pixels that [`KEPT_RADIUS`] may stand for.
const LEAST_KEPT_PIXELS: f64 = 4.8;

/// Adjusts the figures of `layers`, which are listed from the bottom up, so that each of them shows.
pub fn separate(layers: &mut [MarkLayer], sizes: &MarkSizes) {
    move_apart(layers, sizes);
    shrink_apart(layers, sizes);
    even_out_the_trap(layers);
    nest_dots(layers, sizes);
    make_room(layers, sizes);
    lengthen_covered_crosses(layers);
}

/// Returns the dots and the crosses of `layers`, which must stay clear of each other. Moving heads are left out.
fn markers(layers: &mut [MarkLayer]) -> Vec<&mut PlacedFigure> {
    let figures = layers.iter_mut().filter(|layer| !layer.is_moving).flat_map(|layer| &mut layer.figures);
    figures.filter(|figure| figure.is_dot() || figure.marker.shape == MarkerShape::Cross).collect()
}

/// Moves each marker that would become hard to find, if it only shrank, a little away from its close neighbours. The markers
/// of a trap do not move, since they must keep their pattern, and nor do two that share a square.
fn move_apart(layers: &mut [MarkLayer], sizes: &MarkSizes) {
    /// The number of times that each marker is pushed away from the others.
    const ROUNDS: usize = 8;
    let mut markers = markers(layers);
    let mut movers = Vec::new();
    for index in 0..markers.len() {
        let figure = &markers[index];
        let shares_its_square = || markers.iter().filter(|other| other.ends[0] == figure.ends[0]).count() > 1;
        if figure.ring.is_none() || shares_its_square() {
            continue;
        }
        let kept_share = (LEAST_KEPT_PIXELS.max(KEPT_RADIUS * sizes.findable) / figure.marker.radius).min(1.0);
        if share_that_fits(figure, &markers, sizes) < kept_share {
            markers[index].marker = figure.marker.scaled(kept_share);
            movers.push(index);
        }
    }
    for _ in 0..ROUNDS {
        let nudge_of = |&index: &usize| {
            let figure = &markers[index];
            let mut nudge = figure.nudge;
            for away in offsets_from_others(figure, &markers) {
                let overlap = figure.outer_radius() / sizes.share_of_a_gap - away.length();
                nudge = nudge + away * (overlap.max(0.0) / 2.0 / away.length());
            }
            nudge * (MOST_NUDGE * figure.marker.radius / nudge.length()).min(1.0)
        };
        let nudges: Vec<PixelPoint> = movers.iter().map(nudge_of).collect();
        for (&index, nudge) in movers.iter().zip(nudges) {
            markers[index].nudge = nudge;
        }
    }
}

/// Shrinks each marker that is too close to another, unless it would become too small. Its nudge shrinks with it, so that it
/// still covers the centre of its square.
fn shrink_apart(layers: &mut [MarkLayer], sizes: &MarkSizes) {
    /// The number of times that the markers are shrunk. A shorter nudge brings two markers closer, so once is not enough.
    const ROUNDS: usize = 12;
    let mut markers = markers(layers);
    for _ in 0..ROUNDS {
        let shares: Vec<f64> = markers.iter().map(|figure| share_that_fits(figure, &markers, sizes)).collect();
        let mut has_moved = false;
        for (figure, share) in markers.iter_mut().zip(shares) {
            if share < 1.0 && share * figure.marker.radius >= sizes.least_shrunk_radius {
                figure.marker = figure.marker.scaled(share);
                let kept = (MOST_NUDGE * figure.marker.radius / figure.nudge.length()).min(1.0);
                figure.nudge = figure.nudge * kept;
                has_moved |= kept < 1.0;
            }
        }
        if !has_moved {
            return;
        }
    }
}

/// Returns the share of its size, up to 1, at which `figure` is clear of the other `markers`.
fn share_that_fits(figure: &PlacedFigure, markers: &[&mut PlacedFigure], sizes: &MarkSizes) -> f64 {
    let gap = offsets_from_others(figure, markers).map(PixelPoint::length).fold(f64::INFINITY, f64::min);
    (sizes.share_of_a_gap * gap / figure.outer_radius()).min(1.0)
}

/// Returns the offset to the centre of `figure` from that of each of `markers` that is on another square.
fn offsets_from_others(figure: &PlacedFigure, markers: &[&mut PlacedFigure]) -> impl Iterator<Item = PixelPoint> {
    let others = markers.iter().filter(|other| other.ends[0] != figure.ends[0]);
    others.map(|other| figure.centre() - other.centre())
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

/// Enlarges each cross that lies under a dot on the same square, so that its arms stick out.
fn lengthen_covered_crosses(layers: &mut [MarkLayer]) {
    /// Half the width of such a cross, as a multiple of the radius of the dot with its outline.
    const PAST_THE_DOT: f64 = 1.25;
    for index in 0..layers.len() {
        let Some((layer, above)) = layers[index..].split_first_mut() else { continue };
        for cross in layer.figures.iter_mut().filter(|figure| figure.marker.shape == MarkerShape::Cross) {
            for cover in figures_of(above).filter(|cover| cover.is_dot() && cover.ends == cross.ends) {
                cross.marker.radius = cross.marker.radius.max(PAST_THE_DOT * cover.outer_radius());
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
