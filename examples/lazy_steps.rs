//! Takes steps from an endless walk until one is longer than ten squares.

use walkplot::Recipe;

fn main() -> Result<(), walkplot::Error> {
    for step in Recipe::open("A346429")?.steps()? {
        let step = step?;
        if step.length_squared > 100 {
            println!("Step {} leaps from {} to {}.", step.step, step.from, step.to);
            break;
        }
    }
    Ok(())
}
