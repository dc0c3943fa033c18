//! Measures the marks of a picture in squares, so that they can be sized at any scale.

use super::Figure;
use super::search::{MarkSearch, Marked};
use crate::board::{Bounds, Lattice, Point};
use crate::picture::square_reader::SquareReader;
use crate::picture::style::Style;
use crate::recipe::BuiltInMark;
use crate::render::scene::MarkerShape;
use crate::track::{Moment, Track};

/// How much room the marks have, and how much they need. Distances are in squares.
#[derive(Clone, Copy)]
pub struct MarkSpacing {
    /// The least distance, in squares, between two of the marks on and around a trapped walker. It is infinite if there
    /// are fewer than two.
    pub in_the_trap: f64,
    /// The distance from the walk's last square to the furthest square that is marked as part of a trap, or `None` if
    /// no square is.
    pub trap_radius: Option<f64>,
    /// The length of the path's lines in and around the trap, for each square of the area there. It is 0 if there is no
    /// trap.
    pub lines_in_the_trap: f64,
    /// The most characters in the number on a square that has a built-in mark, or a user's dot mark with few squares.
    /// It is 1 if no numbers are shown.
    pub longest_number: usize,
}

impl MarkSpacing {
    /// Measures the built-in marks that `style` shows at the `ending`, and those of the user's marks that are dots and
    /// have few squares.
    pub fn new(style: &Style, ending: &Moment, searches: &[MarkSearch], reader: &SquareReader) -> Self {
        let lattice = ending.board.lattice();
        let mut dots = Vec::new();
        let mut trap = Vec::new();
        for shown in style.shown_marks(ending) {
            let squares = if shown.mark.surrounds_a_trap() { &mut trap } else { &mut dots };
            for figure in shown.figures {
                if let Figure::Dot(square) = figure {
                    squares.push(square);
                }
            }
        }
        for (search, mark_style) in searches.iter().zip(&style.own_marks) {
            if let (Marked::Few(squares), MarkerShape::Dot(_)) = (&search.at_the_end, mark_style.shape) {
                dots.extend(squares);
            }
        }
        let mut longest_number = 1;
        let mut vars = reader.vars_after(reader.last_step);
        if style.settings.numbers {
            for &square in dots.iter().chain(&trap) {
                if let Ok(Some(number)) = reader.text_on(square, &mut vars) {
                    longest_number = longest_number.max(number.to_string().len());
                }
            }
        }
        let end = ending.end_square();
        let trap_radius = trap.iter().map(|&square| distance(lattice, end, square)).max_by(f64::total_cmp);
        if !trap.is_empty() {
            trap.extend(style.figures_in_window(BuiltInMark::End, ending).into_iter().flat_map(Figure::ends));
        }
        let around = |radius: f64| Bounds::at(end).widened(radius.ceil() as i32);
        let lines_in_the_trap = trap_radius.map_or(0.0, |radius| line_density(&reader.on_board.track, around(radius)));
        Self { in_the_trap: least_distance(lattice, trap), longest_number, trap_radius, lines_in_the_trap }
    }
}

/// Returns the total length of the steps that end in `area`, divided by the number of its squares within the walk's bounds.
fn line_density(track: &Track, area: Bounds) -> f64 {
    let Some(list) = track.path.lines() else { return 0.0 };
    let area = area.intersection(track.tally.bounds).unwrap_or(area);
    let mut length = 0.0;
    list.for_each(0..track.tally.steps, area, |segment| {
        if area.contains(segment.to) {
            length += distance(track.tally.board.lattice(), segment.from, segment.to);
        }
    });
    length / area.area() as f64
}

fn distance(lattice: Lattice, from: Point, to: Point) -> f64 {
    (lattice.length_squared(to - from) as f64).sqrt()
}

/// Returns the least distance between two different squares of `squares`, or infinity if there are fewer than two.
fn least_distance(lattice: Lattice, mut squares: Vec<Point>) -> f64 {
    squares.sort_unstable_by_key(|square| (square.y, square.x));
    squares.dedup();
    let mut least = f64::INFINITY;
    for (index, &square) in squares.iter().enumerate() {
        for &other in &squares[index + 1..] {
            if f64::from(other.y.abs_diff(square.y)) * lattice.row_height() >= least || least <= 1.0 {
                break;
            }
            least = least.min(distance(lattice, square, other));
        }
    }
    least
}
