//! Draws a line along the edge of the board.

use super::colour::theme::{Grey, Theme};
use crate::board::{Numbering, Point};
use crate::render::scene::{Shape, View};

/// The distance in squares from the centres of the outermost squares to the line along the board's edge, unless
/// `LEAST_GAP` asks for more.
const GAP: f64 = 0.45;
/// The least distance from the centres of the outermost squares to the line along the board's edge, as a
/// fraction of the view's longer side.
const LEAST_GAP: f64 = 0.008;
/// The view's longer side divided by the width of the line along the board's edge.
const WIDTHS_PER_SIDE: f64 = 400.0;

/// Returns the segments of the line along the edge of the board that has this `numbering`, as far as they are in `view`.
pub fn lines(numbering: Numbering, view: &View, theme: Theme) -> Vec<Shape> {
    let gap = GAP.max(LEAST_GAP * view.side() / view.scale);
    let reach = view.squares().corners().map(Point::reach).into_iter().fold(1, i32::max);
    let corners = numbering.edge(gap, 2.0 * f64::from(reach));
    let width = (view.side() / WIDTHS_PER_SIDE).max(1.0);
    let colour = theme.grey(Grey::BOARD_EDGE);
    let mut lines = Vec::new();
    for ends in corners.windows(2) {
        let [from, to] = [ends[0], ends[1]].map(|end| view.place_coordinates(end).in_pixels());
        if let Some((enters, leaves)) = view.area.clip_line(from, to) {
            lines.push(Shape::Line { from: from.towards(to, enters), to: from.towards(to, leaves), width, colour });
        }
    }
    lines
}
