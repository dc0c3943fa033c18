//! The simplest runs of all: short moves and no `where`, so that the first open move wins.

use super::grid::Grid;
use super::orders::Orders;
use crate::board::Point;
use multiversion::multiversion;

/// Appends steps from `here` until `path` has `length`, or the next step is not so simple.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
pub fn glide(grid: &mut Grid, orders: &mut Orders, mut here: Point, path: &mut Vec<Point>, length: usize) {
    let mut run = [Point::ORIGIN; 64];
    while path.len() < length {
        let (tile, corner) = (here.tile(), here.tile().square_at(0));
        let id = grid.find(tile);
        let order = orders.of_tile(grid, tile, id);
        let Some(window) = &orders.get(order).window else { return };

        let (open, mut at, mut count) = (&mut grid.tiles[id].open, here - corner, 0);
        for square in run.iter_mut().take(length - path.len()) {
            let Some(moves @ 1..) = window.open_within(open, at) else { break };
            at = at + window.leap(moves.trailing_zeros() as usize);
            open[(at.y & 63) as usize] ^= 1 << (at.x & 63);
            (*square, count) = (corner + at, count + 1);
        }
        path.extend_from_slice(&run[..count]);
        here = corner + at;
        if open[(at.y & 63) as usize] == 0 {
            grid.drop_if_full(tile, id);
        }

        if path.len() < length {
            let moves @ 1.. = window.open(grid, here) else { return };
            here = here + window.leap(moves.trailing_zeros() as usize);
            grid.close(here);
            path.push(here);
        }
    }
}
