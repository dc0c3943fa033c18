//! Ranks squares with a Rust closure: a king moves to the square whose Collatz sequence is shortest.

use walkplot::{Plot, Recipe};

fn main() -> Result<(), walkplot::Error> {
    let next = |&n: &i64| (n > 1).then(|| if n % 2 == 0 { n / 2 } else { 3 * n + 1 });
    let path_length = move |n: i64| std::iter::successors(Some(n), next).count() as i64;
    let recipe = Recipe::new().with("moves", "king")?.with_rank_fn(move |to| path_length(to.square.number));
    println!("{}", Plot::new(recipe).output("collatz.png").run()?);
    Ok(())
}
