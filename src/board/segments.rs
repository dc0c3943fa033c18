//! A spatial index of a walk's moves as line segments, for finding out quickly whether a new move meets an earlier one.

use super::{Bounds, Point};
use rustc_hash::FxHashMap;

/// The base-2 logarithm of the width of a cell in the finest grid, measured in squares.
const FINEST_ZOOM: u32 = 2;
/// The base-2 logarithm of the factor by which the width of a cell grows from one grid to the next.
const ZOOM_PER_GRID: u32 = 2;
/// The index that marks the end of a cell's linked list of segments.
const NONE: u32 = u32::MAX;

/// A set of line segments, indexed by grids of increasing cell size.
///
/// Each segment is stored in the finest grid whose cells are at least as wide as the segment, in the cell that holds
/// the bottom left corner of its bounding box.
#[derive(Default)]
pub struct Segments {
    grids: Vec<SegmentIndex>,
}

#[derive(Default)]
struct SegmentIndex {
    /// The head of each cell's linked list: the index in `segments` of the last segment added to the cell.
    latest: FxHashMap<Point, u32>,
    segments: Vec<Filed>,
}

struct Filed {
    ends: [Point; 2],
    /// The index of the previous segment in the same cell, or [`NONE`].
    earlier: u32,
}

impl Segments {
    pub fn add(&mut self, from: Point, to: Point) {
        let bits = ((to - from).reach().max(1) as u32).next_power_of_two().ilog2();
        let level = bits.saturating_sub(FINEST_ZOOM).div_ceil(ZOOM_PER_GRID) as usize;
        if self.grids.len() <= level {
            self.grids.resize_with(level + 1, SegmentIndex::default);
        }
        let grid = &mut self.grids[level];
        let cell = cell_of(Bounds::at(from).including(to).min, level);
        let earlier = grid.latest.insert(cell, grid.segments.len() as u32).unwrap_or(NONE);
        grid.segments.push(Filed { ends: [from, to], earlier });
    }

    /// Returns whether the move from `from` to `to` touches or crosses any stored segment, other than at `from`.
    pub fn are_met_by(&self, from: Point, to: Point) -> bool {
        let bounds = Bounds::at(from).including(to);
        let is_met = |filed: &Filed| meets(from, to, filed.ends);
        let is_met_in = |(level, grid): (usize, &SegmentIndex)| {
            let cells = Bounds { min: cell_of(bounds.min, level) - Point::new(1, 1), max: cell_of(bounds.max, level) };
            if cells.area() > grid.segments.len() as u64 {
                return grid.segments.iter().any(is_met);
            }
            cells.points().any(|cell| grid.segments_in(cell).any(is_met))
        };
        from != to && self.grids.iter().enumerate().any(is_met_in)
    }
}

impl SegmentIndex {
    fn segments_in(&self, cell: Point) -> impl Iterator<Item = &Filed> {
        let at = |index: u32| self.segments.get(index as usize);
        std::iter::successors(self.latest.get(&cell).and_then(|&index| at(index)), move |filed| at(filed.earlier))
    }
}

fn cell_of(square: Point, level: usize) -> Point {
    let zoom = (FINEST_ZOOM + ZOOM_PER_GRID * level as u32).min(i32::BITS - 1);
    Point::new(square.x >> zoom, square.y >> zoom)
}

/// Returns whether the segment from `from` to `to` touches or crosses the segment from `a` to `b`, other than at
/// `from`. A shear preserves intersections, so the test is valid on both lattices.
fn meets(from: Point, to: Point, [a, b]: [Point; 2]) -> bool {
    let side = |start: Point, end: Point, point: Point| (end - start).cross(point - start).signum();
    let sides = [a, b].map(|end| side(from, to, end));
    if sides == [0, 0] {
        let along = |point: Point| (to - from).dot(point - from);
        return along(a).max(along(b)) > 0 && along(a).min(along(b)) <= along(to);
    }
    let start_side = side(a, b, from);
    sides[0] != sides[1] && start_side != 0 && start_side != side(a, b, to)
}
