//! The text of `walkplot list`.

use crate::Recipe;

const HEADINGS: [&str; 6] = ["Walks", "Companion sequences", "Turtles", "Teams", "Placements", "Fillings"];

/// Returns the text that lists, under their headings, the catalogued walks that have each of `words` in their line,
/// their heading or their recipe. The search ignores case. If no walk matches, the text says so.
pub fn listing(words: &[String]) -> String {
    let catalogue = Recipe::catalogue();
    let mut text = String::new();
    for heading in HEADINGS {
        let matches = |recipe: &&Recipe| {
            let all_of_it = [heading, &line(recipe), &recipe.to_toml()].join("\n").to_lowercase();
            recipe.catalogue_heading() == Some(heading)
                && words.iter().all(|word| all_of_it.contains(&word.to_lowercase()))
        };
        let lines: String = catalogue.iter().filter(matches).map(line).collect();
        if !lines.is_empty() {
            text += &format!("{heading}:\n{lines}\n");
        }
    }
    if text.is_empty() {
        return "No catalogued walk has those words; `walkplot list` shows them all.\n".into();
    }
    text + "From the OEIS (https://oeis.org/). `walkplot show WALK` prints a recipe.\n"
}

fn line(recipe: &Recipe) -> String {
    let [id, description, author] = ["id", "description", "author"].map(|key| recipe.get(key).unwrap_or_default());
    let aliases: String = recipe.aliases().iter().map(|alias| format!(" [{alias}]")).collect();
    format!("{id}  {description} ({author}){aliases}\n")
}
