//! Draws a published walk, and prints its summary.

use walkplot::{Plot, Recipe};

fn main() -> Result<(), walkplot::Error> {
    let recipe = Recipe::open("trapped-knight")?.with("legend", true)?;
    let report = Plot::new(recipe).output("knight.png").output("knight.gif").run()?;
    println!("{report}");
    Ok(())
}
