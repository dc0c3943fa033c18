//! Expressions and moves: a line for each key, then a few steps.
#![no_main]

use walkplot::{Plot, Recipe};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let given =
        ["where", "moves", "rank", "label", "start", "board", "max-visits", "let"].into_iter().zip(text.lines());
    let mut keys = given.filter(|(_, value)| !value.is_empty()).chain([("steps", "4"), ("search-limit", "200")]);
    let _ = keys
        .try_fold(Recipe::new(), |recipe, (key, value)| recipe.with(key, value))
        .and_then(|recipe| Plot::new(recipe).run());
});
