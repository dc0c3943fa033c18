//! Files for `--from`.
#![no_main]

use walkplot::{Plot, Recipe};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Plot::new(Recipe::new()).input_named("input", std::io::Cursor::new(bytes.to_vec())).run();
});
