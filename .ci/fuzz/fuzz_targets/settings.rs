//! Numbers, sizes and colours: a line for each key.
#![no_main]

use walkplot::{Plot, Recipe, Sweep};

const KEYS: [&str; 17] = [
    "mark",
    "text",
    "flip",
    "rotate",
    "board",
    "max-bytes",
    "size",
    "window",
    "scale",
    "colors",
    "background",
    "fps",
    "frames",
    "offset",
    "marks",
    "id",
    "terms",
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = Sweep::new(Recipe::new()).vary(text);
    let mut keys =
        KEYS.into_iter().zip(text.lines()).filter(|(_, value)| !value.is_empty()).chain([("moves", "wazir")]);
    let recipe = keys.try_fold(Recipe::new(), |recipe, (key, value)| recipe.with(key, value));
    let _ = recipe.and_then(|recipe| Plot::new(recipe).points([(0, 0), (1, 2), (1, 3)]).run());
});
