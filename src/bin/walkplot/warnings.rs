//! Flags that have no effect on what is written.

use crate::given::Given;
use crate::{flags, tell};
use walkplot::{Format, KeyGroup};

/// These show nothing of a picture's look. The facts have its caption, and a recipe its keys.
const TERM_FORMATS: [Format; 3] = [Format::BFile, Format::Csv, Format::Pari];

/// A recipe file keeps the keys of an animation, so they have an effect on it.
const FILM_FORMATS: [Format; 4] = [Format::Gif, Format::Apng, Format::Mp4, Format::Recipe];

fn warn(given: Given, message: &str) {
    if !given.is_quiet() {
        tell(format_args!("Warning: {message}."));
    }
}

pub fn of_the_outputs(given: Given, formats: &[Format]) {
    if formats.iter().all(|format| TERM_FORMATS.contains(format)) {
        for key in flags::keys_in(KeyGroup::Picture).filter(|key| given.has(key.name)) {
            warn(given, &format!("--{} has no effect, since no output is a picture", key.name));
        }
    }
    if !formats.iter().any(|format| FILM_FORMATS.contains(format)) {
        for key in flags::keys_in(KeyGroup::Film).filter(|key| given.has(key.name)) {
            warn(given, &format!("--{} has no effect, since no output is a .gif, .apng or .mp4", key.name));
        }
    }
}
