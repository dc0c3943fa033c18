//! Recipe files, and recipes inside pictures. What opens must open again once it is written out.
#![no_main]

use walkplot::Recipe;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    if let Ok(recipe) = Recipe::open(file.path()) {
        Recipe::from_toml(&recipe.to_toml()).unwrap();
    }
});
