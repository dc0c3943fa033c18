//! Lays out the close-up panels that the `inset` setting adds.

use super::Layout;
use crate::board::{Bounds, Extent};
use crate::picture::colour::theme::Theme;
use crate::render::scene::{PixelPoint, PixelRect, Shape, View};

/// Returns a fixed view that centres `window` in the square `panel` and scales it to fit, with the projection of
/// `whole`. On a sheared lattice the window's corners may be cut off.
pub fn view_in(panel: PixelRect, window: Bounds, whole: &View) -> View {
    let extent = Extent::from_bounds(window, whole.projection);
    // A sheared window is fitted by its rows, which leaves a rectangle round its middle.
    let span = if whole.lattice().is_rectangular() {
        extent.longer_side()
    } else {
        extent.height().max(window.width() as f64)
    };
    let scale = panel.width() as f64 / span;
    View { area: panel, is_steady: true, ..*whole }.centred_on(extent.centre(), scale)
}

/// Returns the shapes of the line around an inset.
pub fn border(inset: &View, layout: Layout, theme: Theme) -> Vec<Shape> {
    Shape::border(inset.area, border_width(layout) as i64, theme.ink).into()
}

fn border_width(layout: Layout) -> f64 {
    (layout.em / 10.0).round().max(1.0)
}

/// Returns the part of the main view `whole` that an inset enlarges, widened if it would be too small to see. Returns `None`
/// if the inset's centre is not in the main view.
fn place_in(whole: &View, inset: &View, layout: Layout) -> Option<PixelRect> {
    let zoom = whole.scale / inset.scale;
    let centre = whole.origin.in_pixels() + (inset.area.centre() - inset.origin.in_pixels()) * zoom;
    let reach = (inset.area.width() as f64 * zoom / 2.0).clamp(0.5 * layout.em, whole.side().max(layout.em));
    PixelRect::around(centre, 1.0).meets(whole.area).then(|| PixelRect::around(centre, reach).intersect(whole.area))
}

/// Returns the shapes of a box around the part of the main view `whole` that an inset enlarges, if that is in view.
pub fn locator(inset: &View, whole: &View, layout: Layout, theme: Theme) -> Vec<Shape> {
    let Some(place) = place_in(whole, inset, layout) else { return Vec::new() };
    let width = border_width(layout) as i64;
    [Shape::border(place, 2 * width, theme.paper), Shape::border(place, width, theme.ink)].concat()
}

/// Returns the shapes that tie an inset to the main view `whole`: the panel's border and, if the inset's centre is in
/// the main view, a box around its place there and a line from the box to the panel.
pub fn tie(inset: &View, whole: &View, layout: Layout, theme: Theme) -> Vec<Shape> {
    let width = border_width(layout);
    let mut shapes = border(inset, layout, theme);
    let Some(place) = place_in(whole, inset, layout) else { return shapes };
    let from = PixelPoint::new(place.right as f64 + width, place.centre().y);
    let to = PixelPoint::new(inset.area.left as f64 - 2.0 * width, inset.area.centre().y);
    shapes.push(Shape::Line { from, to, width: 2.5 * width, colour: theme.paper });
    shapes.push(Shape::Line { from, to, width, colour: theme.ink });
    shapes.extend(locator(inset, whole, layout, theme));
    shapes
}
