//! Draws a dragon curve from points that the program computes, without a rule.

use walkplot::{Plot, Recipe};

fn main() -> Result<(), walkplot::Error> {
    let points = (0..1u32 << 13).scan((0, 0), |at, step| {
        let (dx, dy) = [(1, 0), (0, 1), (-1, 0), (0, -1)][(step ^ step >> 1).count_ones() as usize % 4];
        Some(std::mem::replace(at, (at.0 + dx, at.1 + dy)))
    });
    let recipe = Recipe::new().with("colors", "plasma")?.with("marks", "start,end")?;
    Plot::new(recipe).points(points).output("dragon.png").run()?;
    Ok(())
}
