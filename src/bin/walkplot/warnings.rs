//! Flags that do what they always did, but probably not what was meant.

use crate::{flags, tell};
use clap::ArgMatches;
use walkplot::Format;

fn warn(matches: &ArgMatches, message: impl std::fmt::Display) {
    if !matches.get_flag("quiet") {
        tell(format_args!("Warning: {message}."));
    }
}

fn is_given(matches: &ArgMatches, flag: &str) -> bool {
    matches.try_contains_id(flag).unwrap_or(false)
}

pub fn of_the_walk(matches: &ArgMatches) {
    for flag in matches.ids().map(clap::Id::as_str).filter(|flag| !flags::CUMULATIVE.contains(flag)) {
        if matches.get_raw(flag).is_some_and(|values| values.len() > 1) {
            warn(matches, format_args!("--{flag} is given twice or more, and only the last counts"));
        }
    }
    let names_a_walk = ["walk", "from", "moves", "where", "rank"].iter().any(|flag| is_given(matches, flag));
    if !names_a_walk && let Some(flag) = flags::rule_keys().find(|flag| is_given(matches, flag)) {
        let walk = crate::commands::DEFAULT_WALK;
        warn(
            matches,
            format_args!(
                "--{flag} begins a rule of your own, which just takes the nearest square; for the default walk add `--walk {walk}`"
            ),
        );
    }
}

pub fn of_the_outputs(matches: &ArgMatches, formats: &[Format]) {
    let keeps_animation = |format| matches!(format, &Format::Gif | Format::Apng | Format::Mp4 | Format::Recipe);
    if !formats.iter().any(keeps_animation) {
        for flag in flags::animation_keys().filter(|flag| is_given(matches, flag)) {
            warn(matches, format_args!("--{flag} has no effect, since no output is a .gif, .apng or .mp4"));
        }
    }
}
