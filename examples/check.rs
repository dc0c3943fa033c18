//! Checks a rule without running it, and prints the part of the rule that is wrong.

use walkplot::Recipe;

fn main() -> Result<(), walkplot::Error> {
    let recipe = Recipe::new().with("where", "n > cur && isprim(n)")?;
    if let Err(error) = recipe.check() {
        let value = error.key().and_then(|key| recipe.get(key));
        println!("{:?} is at fault: {error}", value.zip(error.span()).map(|(value, span)| &value[span]));
    }
    Ok(())
}
