//! The simplest runs of all: short moves and no `where`, so that the first open move wins.

use super::grid::Grid;
use super::move_order::MoveOrders;
use crate::board::{Point, TILE_SIDE};
use multiversion::multiversion;

/// Appends steps from `here` until `path` has `length`, or the next step is not so simple.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
pub fn run(grid: &mut Grid, orders: &mut MoveOrders, mut here: Point, path: &mut Vec<Point>, length: usize) {
    // Steps gather here first, which keeps the checks of a growing list out of the inner loop.
    let mut batch = [Point::ORIGIN; TILE_SIDE as usize];
    while path.len() < length {
        let tile = here.tile();
        let corner = tile.corner();
        let id = grid.find(tile);
        let order = orders.place_for(grid, tile, id);
        let Some(table) = orders.get(order).table_for_the_whole_tile() else { return };

        let open = &mut grid.tiles[id].open;
        let mut in_tile = here - corner;
        let mut count = 0;
        for square in batch.iter_mut().take(length - path.len()) {
            let Some(moves @ 1..) = table.open_moves_within(open, in_tile) else { break };
            in_tile = in_tile + table.leap(moves.trailing_zeros() as usize);
            in_tile.cell().clear(open);
            *square = corner + in_tile;
            count += 1;
        }
        path.extend_from_slice(&batch[..count]);
        here = corner + in_tile;
        if open[in_tile.cell().row()] == 0 {
            grid.drop_if_full(tile, id);
        }

        // One step near the tile's edge, which may leave it.
        if path.len() < length {
            let moves @ 1.. = table.open_moves(grid, here) else { return };
            here = here + table.leap(moves.trailing_zeros() as usize);
            grid.close(here);
            path.push(here);
        }
    }
}
