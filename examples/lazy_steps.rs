//! Takes steps from an endless walk until one is longer than ten squares.

use walkplot::Recipe;

fn main() -> Result<(), walkplot::Error> {
    let mut steps = Recipe::open("A346429")?.steps()?.map_while(Result::ok);
    if let Some(long) = steps.find(|step| step.length_squared > 100) {
        println!("Step {} leaps from {} to {}.", long.step, long.from, long.to);
    }
    Ok(())
}
