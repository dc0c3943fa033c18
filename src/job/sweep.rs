//! Many walks at once: one for each value of some names, or each walk of the catalogue.

use super::outputs::{Inputs, Output, Outputs};
use super::setup::{Setup, Source};
use super::sheet::{self, Thumbnail};
use super::staging::Staged;
use super::walking::Walk;
use crate::base::error::{Error, Result, refuse};
use crate::base::progress::{Progress, Stage, checkpoint};
use crate::base::quantity::{grouped, parse_integer};
use crate::base::wording::quoted;
use crate::encode::{Format, photo};
use crate::recipe::Recipe;
use crate::scene::keep_for_still;
use crate::track::Keep;
use crate::track::facts::Facts;
use rayon::prelude::*;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const DEFAULT_STEPS: u64 = 10_000_000;
const MAX_WALKS: usize = 100_000;
const COLUMNS: [&str; 6] = ["steps", "terms", "end", "last", "largest", "smallest_unvisited"];

/// Runs many walks on all cores, and writes a table of them (CSV) or a sheet of small pictures
/// (PNG, JPEG or WebP).
///
/// ```
/// use walkplot::{Recipe, Sweep};
///
/// let rows = Sweep::new(Recipe::new().with("moves", "leaper(1,k)")?).vary("k=2..3")?.run()?;
/// let terms: Vec<u64> = rows.iter().flat_map(|row| &row.outcome).map(|facts| facts.terms).collect();
/// assert_eq!(terms, [2016, 3723]);
/// # Ok::<(), walkplot::Error>(())
/// ```
#[must_use]
pub struct Sweep {
    /// `None` stands for each catalogued walk.
    recipe: Option<Recipe>,
    names: Vec<(String, Vec<i64>)>,
    outputs: Outputs,
}

/// One walk of a [`Sweep`].
#[derive(Debug)]
#[non_exhaustive]
pub struct SweepRow {
    /// What sets it apart: `k=3`, or its A-number.
    pub name: String,
    /// The value of each name that varies.
    pub values: Vec<i64>,
    /// Its facts, or why it failed.
    pub outcome: Result<Facts>,
}

/// Passes on cancellation, but not the steps of each walk.
struct Muted<'a>(&'a dyn Progress);

impl Progress for Muted<'_> {
    fn cancelled(&self) -> bool {
        self.0.cancelled()
    }
}

impl Sweep {
    /// A sweep over a recipe. Each walk runs until it is trapped, or for its `steps`, or for 10^7.
    pub fn new(recipe: Recipe) -> Self {
        Self { recipe: Some(recipe), names: Vec::new(), outputs: Outputs::default() }
    }

    /// A sweep over the catalogue, each walk for its usual steps.
    pub fn catalogue() -> Self {
        Self { recipe: None, ..Self::new(Recipe::new()) }
    }

    /// Gives a name its values: `k=2..12` (ends included), `k=1,2,4` or `k=1..3,10`.
    /// With several names there is a walk for each combination, the last name varying fastest.
    pub fn vary(mut self, definition: &str) -> Result<Self> {
        let too_many = || Error::input(format!("the sweep passes the limit of {} walks", grouped(MAX_WALKS as u64)));
        let mut parse = || {
            let Some((name, list)) = definition.split_once('=') else {
                refuse!("{} is not a name with values, as in `k=2..12`", quoted(definition))
            };
            crate::expr::check_let_name(name.trim())?;
            if self.names.iter().any(|known| known.0 == name.trim()) {
                refuse!("`{}` is given twice; list its values together, as in `k=1,2`", name.trim());
            }
            let mut values = Vec::new();
            for item in list.split(',') {
                let (first, last) = item.split_once("..").unwrap_or((item, item));
                let range = parse_integer(first)?..=parse_integer(last.trim_start_matches('='))?;
                if range.is_empty() {
                    refuse!("{} holds no value; put the lower end first", quoted(item));
                }
                values.extend(range.take(MAX_WALKS + 1 - values.len()));
            }
            self.names.push((name.trim().into(), values));
            self.names
                .iter()
                .try_fold(1, |walks: usize, name| Some(walks * name.1.len()).filter(|&walks| walks <= MAX_WALKS))
                .ok_or_else(too_many)
        };
        parse().map_err(|error| error.within("--let"))?;
        Ok(self)
    }

    /// Adds a file or a stream. A file appears whole or not at all.
    pub fn output(mut self, output: impl Into<Output>) -> Self {
        self.outputs.add(output);
        self
    }

    /// Whether an existing table may be replaced.
    pub fn force(mut self, force: bool) -> Self {
        self.outputs.force = force;
        self
    }

    /// Does the sweep. A walk that fails is a row that says so.
    pub fn run(self) -> Result<Vec<SweepRow>> {
        self.run_with(&())
    }

    /// Does the sweep, and tells `progress` how it goes.
    pub fn run_with(self, progress: &dyn Progress) -> Result<Vec<SweepRow>> {
        crate::base::memory::fit_threads_to_address_space();
        let inputs = self.recipe.as_ref().map_or_else(Vec::new, Recipe::inputs);
        let formats = self.outputs.check(&Inputs::new(&inputs, false))?;
        if formats.iter().any(|format| !matches!(format, Format::Csv | Format::Png | Format::Jpeg | Format::WebP)) {
            refuse!("a sweep writes a table (.csv) and a sheet of pictures (.png, .jpg or .webp), and nothing else");
        }
        let cases = self.cases()?;
        // A mistake that every case shares is in the recipe, and is no result.
        let mut setups = cases.iter().map(|case| Setup::new(case.recipe.clone())?.reading(Source::Rule, None, &()));
        let sound = setups.next().map_or(Err(Error::input("the sweep is empty")), |first| {
            first.or_else(|error| setups.find_map(Result::ok).ok_or(error))
        })?;
        let pictures = formats.iter().any(|&format| format != Format::Csv);
        let row_length = self.names.last().filter(|_| self.names.len() > 1).map(|name| name.1.len());
        let layout =
            pictures.then(|| sheet::Layout::new(cases.len(), row_length, &sound.look, &formats)).transpose()?;
        let header = self.header();
        let mut files = self.outputs.open()?;

        let (done, total) = (AtomicU64::new(0), Some(cases.len() as u64));
        let run = |case: Case| {
            checkpoint(progress, Stage::Sweeping, done.load(Relaxed), total)?;
            let (outcome, thumbnail) = match walk(case.recipe, layout.as_ref(), &Muted(progress)) {
                Ok((facts, thumbnail)) => (Ok(facts), thumbnail),
                Err(error) => (Err(error), None),
            };
            checkpoint(progress, Stage::Sweeping, done.fetch_add(1, Relaxed) + 1, total)?;
            Ok((SweepRow { name: case.name, values: case.values, outcome }, thumbnail))
        };
        let (rows, thumbnails): (Vec<SweepRow>, Vec<Option<Thumbnail>>) =
            cases.into_par_iter().with_max_len(1).map(run).collect::<Result<_>>()?;

        for (&format, file) in formats.iter().zip(&mut files) {
            match &layout {
                Some(layout) if format != Format::Csv => {
                    let pixels = layout.assemble(&rows, &thumbnails, &sound.look);
                    photo::write_pixels(pixels, layout.width(), format, &mut file.writer)
                        .map_err(|error| error.within(&file.name))?;
                }
                _ => file.write_all(&table(&header, &rows)?)?,
            }
        }
        Staged::commit(files).map(|()| rows)
    }

    fn header(&self) -> Vec<String> {
        let names = self.names.iter().map(|name| name.0.as_str());
        self.recipe.is_none().then_some("walk").into_iter().chain(names).chain(COLUMNS).map(String::from).collect()
    }

    fn cases(&self) -> Result<Vec<Case>> {
        let case = |name: &str, recipe| Case { name: name.into(), values: Vec::new(), recipe };
        let mut cases = match &self.recipe {
            None if !self.names.is_empty() => refuse!("the catalogue's walks have no names to vary"),
            None => Recipe::catalogue()
                .iter()
                .map(|recipe| case(recipe.get("id").unwrap_or_default(), recipe.clone()))
                .collect(),
            Some(_) if self.names.is_empty() => refuse!("a sweep needs a name with values, as in `--let k=2..12`"),
            Some(recipe) if recipe.get("steps").is_none() => {
                vec![case("", recipe.clone().with("steps", DEFAULT_STEPS)?)]
            }
            Some(recipe) => vec![case("", recipe.clone())],
        };
        for (name, values) in &self.names {
            let extend = |case: &Case, &value: &i64| {
                let recipe = case.recipe.clone().with("let", format_args!("{name}={value}"))?;
                Ok(Case {
                    name: format!("{} {name}={value}", case.name).trim().into(),
                    values: [&case.values[..], &[value]].concat(),
                    recipe,
                })
            };
            cases =
                cases.iter().flat_map(|case| values.iter().map(|value| extend(case, value))).collect::<Result<_>>()?;
        }
        Ok(cases)
    }
}

struct Case {
    name: String,
    values: Vec<i64>,
    recipe: Recipe,
}

fn walk(recipe: Recipe, layout: Option<&sheet::Layout>, progress: &dyn Progress) -> Result<(Facts, Option<Thumbnail>)> {
    let setup = Setup::new(recipe)?;
    let look = layout.map(|layout| layout.look(&setup.look));
    let keep = look.as_ref().map_or(Keep::Nothing, |look| keep_for_still(look, setup.rule.board.shape));
    let (track, _) =
        Walk { setup: &setup, steps: setup.steps, keep, find: &[], drawings: &[], parallel: false, progress }
            .run(None)?;
    // A walk that cannot be drawn still has its facts.
    let thumbnail = look.and_then(|look| Thumbnail::new(&track, &look).ok());
    Ok((Facts::of(&track, setup.recipe.get("id")), thumbnail))
}

fn table(header: &[String], rows: &[SweepRow]) -> Result<Vec<u8>> {
    let record = |row: &SweepRow| {
        let results = match &row.outcome {
            Ok(facts) => {
                let unvisited = facts.smallest_unvisited.map_or_else(String::new, |square| square.number.to_string());
                [
                    facts.steps.to_string(),
                    facts.terms.to_string(),
                    facts.end.to_string(),
                    facts.last.number.to_string(),
                    facts.largest.number.to_string(),
                    unvisited,
                ]
            }
            Err(error) => {
                let end = format!("error: {}", error.to_string().lines().next().unwrap_or_default());
                ["", "", &end, "", "", ""].map(String::from)
            }
        };
        let name = row.values.is_empty().then(|| row.name.clone());
        name.into_iter().chain(row.values.iter().map(i64::to_string)).chain(results).collect::<Vec<_>>()
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    std::iter::once(header.to_vec())
        .chain(rows.iter().map(record))
        .try_for_each(|record| writer.write_record(record))
        .map_err(Error::output)?;
    writer.into_inner().map_err(Error::output)
}
