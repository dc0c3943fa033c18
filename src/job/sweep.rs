//! Many walks at once: one for each value of some names, or each walk of the catalogue.

use super::sheet::{Sheet, Thumbnail};
use crate::base::error::{Error, Result, refuse};
use crate::base::host::Host;
use crate::base::progress::{Progress, Stage};
use crate::base::quantity::{grouped, parse_integer};
use crate::base::wording::quoted;
use crate::compose::keep_for_still;
use crate::encode::Format;
use crate::expr::check_own_name;
use crate::recipe::{Kind, Recipe};
use crate::system::{Machine, Output, Outputs, Source, Staged};
use crate::track::Keep;
use crate::track::facts::Facts;
use crate::walk::{Request, Setup, Walked};
use rayon::prelude::*;
use std::io::Write;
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
    variables: Vec<Variable>,
    outputs: Outputs,
}

/// A name that varies.
struct Variable {
    name: String,
    values: Vec<i64>,
}

/// One walk to run.
struct Case {
    name: String,
    values: Vec<i64>,
    recipe: Recipe,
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

impl Sweep {
    /// A sweep over a recipe. Each walk runs until it is trapped, or for its `steps`, or for 10^7.
    pub fn new(recipe: Recipe) -> Self {
        Self { recipe: Some(recipe), variables: Vec::new(), outputs: Outputs::default() }
    }

    /// A sweep over the catalogue, each walk for its usual steps.
    pub fn catalogue() -> Self {
        Self { recipe: None, ..Self::new(Recipe::new()) }
    }

    /// Gives a name its values: `k=2..12` (ends included), `k=1,2,4` or `k=1..3,10`.
    /// With several names there is a walk for each combination, the last name varying fastest.
    pub fn vary(mut self, definition: &str) -> Result<Self> {
        self.add_variable(definition).map_err(|error| error.in_key("let"))?;
        Ok(self)
    }

    fn add_variable(&mut self, definition: &str) -> Result<()> {
        let Some((name, list)) = definition.split_once('=') else {
            refuse!("{} is not a name with values, as in `k=2..12`", quoted(definition))
        };
        let name = name.trim();
        check_own_name(name)?;
        if self.variables.iter().any(|known| known.name == name) {
            refuse!("`{name}` is given twice; list its values together, as in `k=1,2`");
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
        self.variables.push(Variable { name: name.into(), values });
        if self.variables.iter().fold(1, |walks, variable| variable.values.len().saturating_mul(walks)) > MAX_WALKS {
            refuse!("the sweep passes the limit of {} walks", grouped(MAX_WALKS as u64));
        }
        Ok(())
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
        let host = &Machine::new(progress);
        let formats = self.outputs.check(&Source::Rule.inputs(self.recipe.as_ref().unwrap_or(&Recipe::new())))?;
        if formats.iter().any(|format| ![Format::Csv, Format::Png, Format::Jpeg, Format::WebP].contains(format)) {
            refuse!("a sweep writes a table (.csv) and a sheet of pictures (.png, .jpg or .webp), and nothing else");
        }
        let cases = self.cases()?;
        let first = first_sound_setup(&cases, host)?;
        if first.rule.kind == Kind::Graph {
            first.rule.kind.check_is_walk("a sweep")?;
        }
        let mut settings = first.picture;
        if let Some(recipe) = self.recipe.as_ref().filter(|recipe| recipe.get("heading").is_none()) {
            settings.heading = Some(recipe.rule_in_words()).filter(|rule| !rule.is_empty());
        }
        let row_length = self.variables.last().filter(|_| self.variables.len() > 1).map(|last| last.values.len());
        let has_sheet = formats.iter().any(|&format| format != Format::Csv);
        let sheet = has_sheet.then(|| Sheet::new(cases.len(), row_length, &settings, &formats, host)).transpose()?;
        let header = self.header();
        let mut files = self.outputs.open()?;

        let (rows, thumbnails) = run_all(cases, sheet.as_ref(), host)?;
        let picture = sheet.map(|sheet| sheet.assemble(&rows, &thumbnails));
        for Staged { name, format, writer, .. } in &mut files {
            let written = match (&picture, *format) {
                (Some(picture), Format::Png) => picture.write_png(writer),
                (Some(picture), Format::Jpeg) => picture.write_jpeg(writer),
                (Some(picture), Format::WebP) => picture.write_webp(writer),
                _ => writer.write_all(&table(&header, &rows)?).map_err(Error::io),
            };
            written.map_err(|error| error.within(name))?;
        }
        Staged::commit(files)?;
        Ok(rows)
    }

    fn header(&self) -> Vec<String> {
        let names = self.variables.iter().map(|variable| variable.name.as_str());
        self.recipe.is_none().then_some("walk").into_iter().chain(names).chain(COLUMNS).map(String::from).collect()
    }

    fn cases(&self) -> Result<Vec<Case>> {
        let case = |name: &str, recipe: &Recipe| Case { name: name.into(), values: Vec::new(), recipe: recipe.clone() };
        let mut cases = match (&self.recipe, self.variables.is_empty()) {
            (None, true) => {
                Recipe::catalogue().iter().map(|recipe| case(recipe.get("id").unwrap_or_default(), recipe)).collect()
            }
            (None, false) => refuse!("the catalogue's walks have no names to vary"),
            (Some(_), true) => refuse!("a sweep needs a name with values, as in `--let k=2..12`"),
            (Some(recipe), false) if recipe.get("steps").is_none() => {
                vec![case("", &recipe.clone().with_steps(DEFAULT_STEPS))]
            }
            (Some(recipe), false) => vec![case("", recipe)],
        };
        for Variable { name, values } in &self.variables {
            let combined = cases.iter().flat_map(|case| values.iter().map(|&value| case.with(name, value)));
            cases = combined.collect::<Result<_>>()?;
        }
        Ok(cases)
    }
}

impl Case {
    fn with(&self, name: &str, value: i64) -> Result<Self> {
        Ok(Self {
            name: format!("{} {name}={value}", self.name).trim().into(),
            values: [&self.values[..], &[value]].concat(),
            recipe: self.recipe.clone().with("let", format_args!("{name}={value}"))?,
        })
    }

    fn setup(&self, host: &dyn Host) -> Result<Setup> {
        Source::Rule.read(self.recipe.clone(), None, host)
    }

    fn walk(&self, sheet: Option<&Sheet>, host: &dyn Host) -> Result<(Facts, Option<Thumbnail>)> {
        let setup = self.setup(host)?;
        let settings = sheet.map(|sheet| sheet.thumbnail_settings(&setup.picture));
        let keep = settings.as_ref().map_or(Keep::Nothing, |settings| keep_for_still(settings, &setup.rule));
        let Walked { track, listed, .. } = &setup.run(Request::new(keep), &mut [], host)?;
        // A walk that cannot be drawn still has its facts.
        let thumbnail = settings.and_then(|settings| Thumbnail::new(track, &setup.rule, &settings).ok());
        Ok((Facts::of(track, *listed, setup.recipe.get("id")), thumbnail))
    }
}

/// A mistake that every case shares is in the recipe, and is no result.
fn first_sound_setup(cases: &[Case], host: &dyn Host) -> Result<Setup> {
    cases[0].setup(host).or_else(|error| cases[1..].iter().find_map(|case| case.setup(host).ok()).ok_or(error))
}

fn run_all(cases: Vec<Case>, sheet: Option<&Sheet>, host: &Machine) -> Result<(Vec<SweepRow>, Vec<Option<Thumbnail>>)> {
    let done = AtomicU64::new(0);
    let total = Some(cases.len() as u64);
    let run = |case: Case| {
        host.checkpoint(Stage::Sweeping, done.load(Relaxed), total)?;
        let (outcome, thumbnail) = match case.walk(sheet, &host.for_one_of_many()) {
            Ok((facts, thumbnail)) => (Ok(facts), thumbnail),
            Err(error) => (Err(error), None),
        };
        host.checkpoint(Stage::Sweeping, done.fetch_add(1, Relaxed) + 1, total)?;
        Ok((SweepRow { name: case.name, values: case.values, outcome }, thumbnail))
    };
    cases.into_par_iter().with_max_len(1).map(run).collect()
}

fn record(row: &SweepRow) -> Vec<String> {
    let results = match &row.outcome {
        Ok(facts) => [
            facts.steps.to_string(),
            facts.terms.to_string(),
            facts.end.to_string(),
            facts.last.number.to_string(),
            facts.largest.number.to_string(),
            facts.smallest_unvisited.map_or_else(String::new, |square| square.number.to_string()),
        ],
        Err(error) => {
            let end = format!("error: {}", error.to_string().lines().next().unwrap_or_default());
            ["", "", &end, "", "", ""].map(String::from)
        }
    };
    let name = row.values.is_empty().then(|| row.name.clone());
    name.into_iter().chain(row.values.iter().map(i64::to_string)).chain(results).collect()
}

fn table(header: &[String], rows: &[SweepRow]) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    std::iter::once(header.to_vec())
        .chain(rows.iter().map(record))
        .try_for_each(|record| writer.write_record(record))
        .map_err(Error::output)?;
    writer.into_inner().map_err(Error::output)
}
