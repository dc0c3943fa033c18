//! Draws the walk of a custom rule, and prints its first terms and its last square.

use walkplot::{Plot, Recipe};

fn main() -> Result<(), walkplot::Error> {
    let recipe = Recipe::new().with("where", "isprime(n + cur)")?.with("steps", 50_000)?;
    let report = Plot::new(recipe).output("sums.png").run()?;
    println!("{:?}", &report.terms[..20]);
    println!("It ends on square {}.", report.facts.last);
    Ok(())
}
