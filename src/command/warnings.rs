//! Warnings, which the command prints even with `--quiet`.

use super::given::Given;
use super::{flags, print_to_stderr};
use crate::{Format, KeyGroup, Level, Message};

/// The formats on which picture flags have no effect. Facts and recipes are not among them, since the facts hold the
/// picture's caption and a recipe stores its keys.
const TERM_FORMATS: [Format; 3] = [Format::BFile, Format::Csv, Format::Pari];

/// The formats on which animation flags have an effect. A recipe file is one, since it stores those keys.
const FILM_FORMATS: [Format; 4] = [Format::Gif, Format::Apng, Format::Mp4, Format::Recipe];

fn warn(message: &str) {
    print_to_stderr(format_args!("Warning: {message}."));
}

/// Prints the warnings among `messages`. This is for a run that prints no summary, which would include them.
pub fn print(messages: &[Message]) {
    for warning in messages.iter().filter(|message| message.level() == Level::Warning) {
        print_to_stderr(warning.labelled());
    }
}

/// Warns of each picture flag and each animation flag that was given, if no output in `formats` uses that group of
/// flags.
pub fn check_unused_flags(given: Given, formats: &[Format]) {
    if formats.iter().all(|format| TERM_FORMATS.contains(format)) {
        for key in flags::keys_in(KeyGroup::Picture).filter(|key| given.has(key.name)) {
            warn(&format!("--{} has no effect, since no output is a picture", key.name));
        }
    }
    if !formats.iter().any(|format| FILM_FORMATS.contains(format)) {
        for key in flags::keys_in(KeyGroup::Film).filter(|key| given.has(key.name)) {
            warn(&format!("--{} has no effect, since no output is a .gif, .apng or .mp4", key.name));
        }
    }
}
