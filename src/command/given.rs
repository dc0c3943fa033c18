//! Converts the parsed flags to the library's recipes, jobs and outputs.

use super::{Failure, Outcome, flags};
use crate::{Format, Output, Plot, Recipe};
use clap::ArgMatches;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The file name that stands for standard input or standard output.
const STANDARD_STREAM: &str = "-";

const TEXT_FORMATS: [Format; 7] =
    [Format::Pari, Format::BFile, Format::Csv, Format::Facts, Format::Recipe, Format::Svg, Format::Html];

/// The parsed flags of the command or of one subcommand. A flag that it does not define counts as absent, except that
/// `--quiet` and `--force` must be defined in order to be read.
#[derive(Clone, Copy)]
pub struct Given<'a>(pub &'a ArgMatches);

/// An output named on the command line, with its format resolved.
pub struct Destination {
    /// The file to write, or `None` for standard output.
    path: Option<PathBuf>,
    pub format: Format,
}

impl Destination {
    pub fn is_standard_output(&self) -> bool {
        self.path.is_none()
    }
}

impl From<Destination> for Output {
    fn from(Destination { path, format }: Destination) -> Self {
        match path {
            Some(path) => Self::file(path, format),
            None => Self::stream(io::stdout(), format),
        }
    }
}

impl<'a> Given<'a> {
    pub fn has(self, flag: &str) -> bool {
        self.0.try_contains_id(flag).unwrap_or(false)
    }

    pub fn is_quiet(self) -> bool {
        self.0.get_flag("quiet")
    }

    pub fn is_forced(self) -> bool {
        self.0.get_flag("force")
    }

    fn all<T: Clone + Send + Sync + 'static>(self, flag: &str) -> Vec<&'a T> {
        self.0.try_get_many(flag).ok().flatten().into_iter().flatten().collect()
    }

    pub fn values(self, flag: &str) -> Vec<&'a str> {
        self.all::<String>(flag).into_iter().map(String::as_str).collect()
    }

    pub fn value(self, flag: &str) -> Option<&'a str> {
        self.all(flag).pop().map(String::as_str)
    }

    pub fn path(self, flag: &str) -> Option<&'a PathBuf> {
        self.all(flag).pop()
    }

    /// Returns the recipe of `--walk`, or else a default one, with the flags merged in. The flags named in `except` are
    /// left out, since the subcommand uses them in its own way.
    pub fn recipe(self, except: &[&str]) -> Outcome<Recipe> {
        self.merged_recipe(None, except)
    }

    /// Returns the recipe as [`Given::recipe`] does, with its key `kind` set to `kind`, which is "board" or "graph".
    pub fn recipe_of_kind(self, kind: &str) -> Outcome<Recipe> {
        self.merged_recipe(Some(kind), &[])
    }

    fn merged_recipe(self, kind: Option<&str>, except: &[&str]) -> Outcome<Recipe> {
        let base = match self.path("walk") {
            Some(walk) => Recipe::open(walk)?,
            None if self.has("from") || kind == Some("board") => Recipe::new(),
            None => Recipe::default_for(flags::keys().map(|key| key.name).filter(|name| self.has(name))),
        };
        self.merge_into(base, kind, except)
    }

    /// Returns the name and the recipe of each walk in `--walk A,B,C`, with all flags but those in `except` merged in.
    ///
    /// Returns `None` if `--walk` names at most one walk. An existing file is one walk, even if its name has commas.
    pub fn listed_walks(self, except: &[&str]) -> Outcome<Option<Vec<(String, Recipe)>>> {
        let list = self.path("walk").filter(|path| !path.exists()).and_then(|path| path.to_str());
        let Some(list) = list.filter(|list| list.contains(',')) else { return Ok(None) };
        let mut walks = Vec::new();
        for item in list.split(',').map(str::trim) {
            if item.is_empty() {
                return Err(Failure::usage("--walk: the list has an empty item; write it like A316667,mine.toml"));
            }
            let name = Path::new(item).file_stem().unwrap_or_default().display().to_string();
            walks.push((name, self.merge_into(Recipe::open(item)?, None, except)?));
        }
        Ok(Some(walks))
    }

    fn merge_into(self, base: Recipe, kind: Option<&str>, except: &[&str]) -> Outcome<Recipe> {
        let mut settings = Vec::new();
        settings.extend(kind.map(|kind| ("kind", kind)));
        for key in flags::keys().filter(|key| !except.contains(&key.name)) {
            settings.extend(self.values(key.name).into_iter().map(|value| (key.name, value)));
        }
        Ok(base.merge(settings)?)
    }

    pub fn max_time(self) -> Outcome<Option<Duration>> {
        let parsed = self.value("max-time").map(humantime::parse_duration).transpose();
        parsed.map_err(|error| Failure::usage(format!("--max-time: {error}; write it like 90s, 10m or 2h")))
    }

    /// Parses the comma-separated integers from every occurrence of `flag`.
    fn numbers(self, flag: &str) -> Outcome<Vec<i64>> {
        self.values(flag).into_iter().flat_map(|list| list.split(',')).map(|item| number(flag, item)).collect()
    }

    pub fn plot(self, recipe: Recipe) -> Outcome<Plot> {
        let steps = self.numbers("explain")?.into_iter().map(|step| step.max(0).unsigned_abs());
        let mut plot = Plot::new(recipe).force(self.is_forced()).find(self.numbers("find")?).explain(steps);
        if let Some(limit) = self.max_time()? {
            plot = plot.max_time(limit);
        }
        if let Some(path) = self.path("from") {
            plot = if path == STANDARD_STREAM {
                plot.input_named("standard input", io::stdin())
            } else {
                plot.input(path)
            };
        }
        if let Some(path) = self.path("resume") {
            plot = plot.resume(path);
        }
        if let Some(name) = self.value("from-column") {
            plot = plot.input_column(name);
        }
        if let Some(format) = self.value("from-format") {
            plot = plot.input_format(format.parse()?);
        }
        Ok(plot)
    }

    /// Returns the positional arguments as words to search the catalogue for, or `None` if any of them names an output.
    /// One does if it has an extension or is `-`, or if `--format` is given.
    pub fn search_words(self) -> Option<Vec<String>> {
        let is_a_word = |path: &Path| path.extension().is_none() && path != STANDARD_STREAM && !self.has("format");
        self.all::<PathBuf>("outputs")
            .into_iter()
            .map(|path| is_a_word(path).then(|| path.display().to_string()))
            .collect()
    }

    pub fn destinations(self) -> Outcome<Vec<Destination>> {
        let fallback: Option<Format> = self.value("format").map(str::parse).transpose()?;
        let paths = self.all::<PathBuf>("outputs").into_iter();
        let destinations = paths.map(|path| destination(path, fallback)).collect::<Outcome<Vec<_>>>()?;
        if destinations.iter().filter(|destination| destination.path.is_none()).count() > 1 {
            return Err(Failure::usage("`-` is named twice as an output"));
        }
        if fallback.is_some_and(|format| destinations.iter().all(|destination| destination.format != format)) {
            return Err(Failure::usage(
                "--format applies to no output; add `-` for standard output (a known extension picks its own format)",
            ));
        }
        Ok(destinations)
    }
}

pub fn number(flag: &str, text: &str) -> Outcome<i64> {
    crate::parse_integer(text).map_err(|error| Failure::usage(format!("--{flag}: {error}")))
}

fn destination(path: &Path, fallback: Option<Format>) -> Outcome<Destination> {
    if path != STANDARD_STREAM {
        let format = Format::from_path(path).or_else(|error| fallback.ok_or_else(|| misnamed(path, &error)))?;
        return Ok(Destination { path: Some(path.into()), format });
    }
    let format = fallback.ok_or_else(|| Failure::usage("`-` needs --format, such as `--format txt`"))?;
    if !TEXT_FORMATS.contains(&format) && io::stdout().is_terminal() {
        return Err(Failure::usage("a picture would garble the terminal; name a file, or redirect the output"));
    }
    Ok(Destination { path: None, format })
}

/// Returns the usage failure for an output `path` whose format is unknown. If the path has no extension, a hint follows
/// `error`, since it may be a misplaced walk or subcommand.
fn misnamed(path: &Path, error: &crate::Error) -> Failure {
    let command = flags::command();
    let commands: Vec<&str> = command.get_subcommands().map(clap::Command::get_name).collect();
    Failure::usage(match path.extension() {
        None if Recipe::open(path).is_ok() => {
            format!("{error}\n  to draw that walk, write `--walk {}`", path.display())
        }
        None => format!("{error}\n  a command comes before the flags, and is one of: {}", commands.join(", ")),
        Some(_) => error.to_string(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> ArgMatches {
        flags::command().try_get_matches_from(line.split(' ')).unwrap()
    }

    #[test]
    fn format_applies_only_where_the_extension_is_unknown() {
        let matches = parse("walkplot --format csv a.png b.dat -");
        let Ok(destinations) = Given(&matches).destinations() else { panic!("the outputs were refused") };
        let found: Vec<_> = destinations.iter().map(|output| (output.format, output.is_standard_output())).collect();
        assert_eq!(found, [(Format::Png, false), (Format::Csv, false), (Format::Csv, true)]);
    }

    #[test]
    fn a_misuse_of_standard_output_or_of_format_is_a_usage_error() {
        for (line, words) in [
            ("walkplot -", "`-` needs --format"),
            ("walkplot --format txt - -", "named twice"),
            ("walkplot --format txt a.png", "applies to no output"),
        ] {
            let Err(failure) = Given(&parse(line)).destinations() else { panic!("{line} was accepted") };
            assert_eq!(failure.status, 2);
            assert!(failure.message.contains(words), "{}", failure.message);
        }
    }

    #[test]
    fn lists_of_numbers_add_up_and_a_single_value_is_the_last_given() {
        let matches = parse("walkplot --find 1,2k --max-time 1s --find 3 --max-time 2m");
        assert_eq!(Given(&matches).numbers("find").ok(), Some(vec![1, 2000, 3]));
        assert_eq!(Given(&matches).max_time().ok(), Some(Some(Duration::from_secs(120))));
    }
}
