//! Flags that do what they always did, but probably not what was meant.

use crate::given::{DEFAULT_WALK, Given};
use crate::{flags, tell};
use walkplot::{Format, KeyGroup};

/// A recipe file keeps the keys of an animation, so they have an effect on it.
const FILM_FORMATS: [Format; 4] = [Format::Gif, Format::Apng, Format::Mp4, Format::Recipe];

fn warn(given: Given, message: &str) {
    if !given.is_quiet() {
        tell(format_args!("Warning: {message}."));
    }
}

pub fn of_the_walk(given: Given) {
    let Given(matches) = given;
    for flag in matches.ids().map(clap::Id::as_str).filter(|flag| !flags::CUMULATIVE.contains(flag)) {
        if matches.get_raw(flag).is_some_and(|values| values.len() > 1) {
            warn(given, &format!("--{flag} is given twice or more, and only the last counts"));
        }
    }
    let names_a_walk = ["walk", "from", "moves", "where", "rank"].iter().any(|flag| given.has(flag));
    if !names_a_walk && let Some(key) = flags::keys_in(KeyGroup::Rule).find(|key| given.has(key.name)) {
        let advice = format!("for the default walk add `--walk {DEFAULT_WALK}`");
        warn(
            given,
            &format!("--{} begins a rule of your own, which just takes the nearest square; {advice}", key.name),
        );
    }
}

pub fn of_the_outputs(given: Given, formats: &[Format]) {
    if !formats.iter().any(|format| FILM_FORMATS.contains(format)) {
        for key in flags::keys_in(KeyGroup::Film).filter(|key| given.has(key.name)) {
            warn(given, &format!("--{} has no effect, since no output is a .gif, .apng or .mp4", key.name));
        }
    }
}
