//! Expressions and moves: a line for each key, then a few steps.
#![no_main]

use walkplot::{Plot, Recipe};

const KEYS: &str = "where moves rank label start board max-visits let def state term select records until turn forward \
    walkers place fill";

libfuzzer_sys::fuzz_target!(|text: &str| {
    // The table of primes may take seconds to grow, which would count as a hang.
    if text.contains("prime(") && !text.contains("isprime(") || text.contains("primepi") {
        return;
    }
    let given = KEYS.split(' ').zip(text.lines());
    let mut keys = given.filter(|(_, value)| !value.is_empty()).chain([("steps", "4"), ("search-limit", "200")]);
    let _ = keys
        .try_fold(Recipe::new(), |recipe, (key, value)| recipe.with(key, value))
        .and_then(|recipe| Plot::new(recipe).run());
});
