//! Converts between square numbers and coordinates, and starts a walk at given coordinates.

use walkplot::{Board, Recipe, Walk};

fn main() -> Result<(), walkplot::Error> {
    let board = Board::new("hex")?.counting_from_zero();
    println!("Square 100 is at {:?}.", board.position(100));
    let recipe = Recipe::new().with_board(board).with_start(board.number(3, -1)).with_steps(9);
    println!("{:?}", Walk::new(&recipe)?.terms()?);
    Ok(())
}
