//! Many walks at once: one for each value of some names, or each walk of a list.

mod cases;
mod column;
mod in_order;
mod tables;

use crate::base::error::{Error, ErrorKind, Result, refuse};
use crate::base::host::Host;
use crate::base::message::Message;
use crate::base::progress::{Progress, Stage};
use crate::base::quantity::grouped;
use crate::base::wording::counted;
use crate::job::Walk;
use crate::job::system::{Inputs, Machine, Output, Outputs, Staged};
use crate::picture::sheet::{PanelCount, PanelLabel, PictureSheet, SheetCell};
use crate::recipe::Recipe;
use crate::render::encode::{Format, PictureFormat, StillFormat};
use crate::subject::Forecast;
use crate::subject::run::Request;
use crate::track::facts::{End, Facts};
use crate::track::{GiveUp, Keep, Stop};
use cases::{Case, Cases, SweptRecipes, Variable};
use column::{Column, Order};
use in_order::in_order;
use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;
use tables::Tables;

/// Runs many walks on all cores, and writes a table of them (CSV), one of its columns as a b-file, or a sheet of their
/// pictures in any still format.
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
    recipes: SweptRecipes,
    variables: Vec<Variable>,
    outputs: Outputs,
    column: Option<Column>,
    endless: Option<i64>,
    order: Option<Order>,
    max_time: Option<Duration>,
}

/// One walk of a [`Sweep`].
#[derive(Debug)]
#[non_exhaustive]
pub struct SweepRow {
    /// What sets it apart: `k=3`, `knight k=3`, or the name of a walk in a list.
    pub name: String,
    /// The value of each name that varies.
    pub values: Vec<i64>,
    /// Its facts, or why it failed.
    pub outcome: Result<Facts>,
}

/// A row, with what the outputs need besides.
struct Finished {
    row: SweepRow,
    /// Its cells before those of the results.
    heads: Vec<String>,
    /// The walk's cell of the sheet, if there is a sheet.
    cell: Option<SheetCell>,
}

impl Sweep {
    /// A sweep over a recipe. Each walk runs until it is trapped, or for its `steps`, or for 10^7.
    /// The recipe's `board`, `moves` and `place` may each be a list to try, such as `knight, camel`.
    pub fn new(recipe: Recipe) -> Self {
        Self {
            recipes: SweptRecipes::One(recipe),
            variables: Vec::new(),
            outputs: Outputs::default(),
            column: None,
            endless: None,
            order: None,
            max_time: None,
        }
    }

    /// A sweep over the catalogue, each walk for its usual steps.
    pub fn catalogue() -> Self {
        Self { recipes: SweptRecipes::Catalogue, ..Self::new(Recipe::new()) }
    }

    /// A sweep over several walks, each with a name for its row. Each runs as far as it would on its own.
    ///
    /// A panel of the sheet is labelled with its walk's title, or its A-number, or else that name. The keys of the whole
    /// sheet, such as `size`, `per-row` and `heading`, are those that you set on the first recipe. Any that were stored
    /// with a walk are ignored.
    ///
    /// ```
    /// use walkplot::{Recipe, Sweep};
    ///
    /// let zebra = Recipe::new().with("moves", "zebra")?;
    /// let rows = Sweep::from_walks([("knight", Recipe::open("A316667")?), ("zebra", zebra)]).run()?;
    /// assert_eq!(rows[1].name, "zebra");
    /// # Ok::<(), walkplot::Error>(())
    /// ```
    pub fn from_walks(walks: impl IntoIterator<Item = (impl Into<String>, Recipe)>) -> Self {
        let walks = walks.into_iter().map(|(name, recipe)| (name.into(), recipe)).collect();
        Self { recipes: SweptRecipes::Named(walks), ..Self::new(Recipe::new()) }
    }

    /// Gives a name its values: `k=2..12` (ends included), `k=1,2,4`, `k=1..3,10`, or with a stride `k=1..99:2`.
    /// With several names there is a walk for each combination, the last name varying fastest.
    pub fn vary(mut self, definition: &str) -> Result<Self> {
        let variable = Variable::parse(definition, &self.variables).map_err(|error| error.in_key("let"))?;
        self.variables.push(variable);
        Ok(self)
    }

    /// Adds a file or a stream. A file appears whole or not at all; a stream has each row as soon as it is known.
    pub fn output(mut self, output: impl Into<Output>) -> Self {
        self.outputs.add(output);
        self
    }

    /// Whether an existing table may be replaced.
    pub fn force(mut self, force: bool) -> Self {
        self.outputs.force = force;
        self
    }

    /// The column that a b-file holds, such as `last`. It ends before the first walk that is not trapped.
    pub fn column(self, name: &str) -> Result<Self> {
        Ok(Self { column: Some(Column::parse(name).map_err(|error| error.in_flag("column"))?), ..self })
    }

    /// What the b-file holds for a walk that is not trapped, such as -1. It then goes on.
    pub fn endless(self, value: i64) -> Self {
        Self { endless: Some(value), ..self }
    }

    /// Orders the table and the sheet by a column: `steps`, or `-steps` for the greatest first.
    pub fn sort(self, column: &str) -> Result<Self> {
        Ok(Self { order: Some(Order::parse(column).map_err(|error| error.in_flag("sort"))?), ..self })
    }

    /// Ends the sweep after this time, and writes the rows before the first walk that is unfinished.
    pub fn max_time(self, time: Duration) -> Self {
        Self { max_time: Some(time), ..self }
    }

    /// Does the sweep. A walk that fails is a row that says so. The rows are in the order of the values.
    pub fn run(self) -> Result<Vec<SweepRow>> {
        self.run_with(&())
    }

    /// Does the sweep, and tells `progress` how it goes.
    pub fn run_with(self, progress: &dyn Progress) -> Result<Vec<SweepRow>> {
        let mut rows = Vec::new();
        self.for_each_row(progress, |row| rows.push(row))?;
        Ok(rows)
    }

    /// As [`Sweep::run_with`], but hands each row to `take` and keeps none. It returns notes on what was left out.
    pub fn for_each_row(self, progress: &dyn Progress, take: impl FnMut(SweepRow) + Send) -> Result<Vec<Message>> {
        Machine::run(progress, self.max_time, |host| self.run_on(host, take))
    }

    fn run_on(self, host: &Machine, mut take: impl FnMut(SweepRow) + Send) -> Result<Vec<Message>> {
        let formats = self.outputs.check(&Inputs::new(&self.recipes.paths(), false))?;
        let cases = Cases::new(self.recipes.clone(), self.variables.clone())?;
        self.check_outputs(&formats, &cases)?;
        let sheet = self.sheet(&cases, &formats, host)?;
        let mut tables = Tables::new(self.outputs.open()?, &cases, self.column, self.endless, self.order, host)?;

        let total = cases.count();
        let mut done = 0;
        let ended = host.cancellation().child();
        let walk = |index| finish(cases.case(index)?, sheet.as_ref(), &host.for_one_of_many(ended.clone()));
        let outcome = in_order(total, &ended, walk, |finished: Finished| {
            let row = tables.add(finished)?;
            take(row);
            done += 1;
            host.checkpoint(Stage::Sweeping, done, Some(total))?;
            Ok(if tables.want_more() { Continue(()) } else { Break(()) })
        });

        let outcome = outcome.and_then(|()| host.checkpoint(Stage::Sweeping, done, Some(total)));

        let mut notes = Vec::from_iter(tables.note.clone());
        if done < total && tables.want_more() {
            notes.push(Message::warning(format!(
                "the time was up after {} of the {} walks.",
                grouped(done),
                grouped(total)
            )));
        }
        // Even a sweep that is cancelled leaves its finished rows in a stream.
        let outputs = tables.finish(if outcome.is_ok() { sheet.as_ref() } else { None }, host);
        outcome?;
        let outputs = outputs?;
        Staged::commit(outputs.files)?;
        if let Some(error) = outputs.failure {
            return Err(error);
        }
        notes.extend(outputs.warnings);
        Ok(notes)
    }

    fn check_outputs(&self, formats: &[Format], cases: &Cases) -> Result<()> {
        let is_known =
            |&format: &Format| still_format(format).is_some() || [Format::Csv, Format::BFile].contains(&format);
        if !formats.iter().all(is_known) {
            refuse!(
                "a sweep writes a table (.csv), a b-file (.txt) and a sheet of pictures (.png, .jpg, .webp, .svg or .pdf), and nothing else"
            );
        }
        match (formats.contains(&Format::BFile), self.column) {
            (true, None) => refuse!("a b-file holds one column of the table; name it, as in `⟨column steps⟩`"),
            (false, Some(_)) => refuse!("⟨column⟩ is for a b-file; name a .txt to write"),
            (true, Some(_)) => cases.check_can_index().map_err(|error| error.in_flag("column")),
            (false, None) if self.endless.is_some() => refuse!("⟨endless⟩ is for the b-file of a ⟨column⟩"),
            (false, None) => Ok(()),
        }
    }

    /// It also finds a mistake that every case shares, which is in the recipe and is no result.
    fn sheet(&self, cases: &Cases, formats: &[Format], host: &dyn Host) -> Result<Option<PictureSheet>> {
        let first = cases.first_sound_setup(host)?;
        if let Forecast::Series = first.forecast() {
            first.run_settings("a sweep")?;
        }
        let stills: Vec<StillFormat> = formats.iter().copied().filter_map(still_format).collect();
        if stills.is_empty() {
            return Ok(None);
        }
        let natural_row = if self.order.is_none() { cases.row_length() } else { None };
        PictureSheet::new(PanelCount { total: cases.count() as u32, natural_row }, &first.picture, stills, host)
            .map(Some)
    }
}

fn still_format(format: Format) -> Option<StillFormat> {
    match format.picture()? {
        PictureFormat::Still(still) => Some(still),
        PictureFormat::Film(_) | PictureFormat::Explorer => None,
    }
}

/// Runs one case and draws its panel, or returns `None` if the sweep had to stop first. It fails only if the sweep is
/// cancelled or the sheet cannot be made.
fn finish(case: Case, sheet: Option<&PictureSheet>, host: &dyn Host) -> Result<Option<Finished>> {
    if host.stop_signal().is_raised() {
        return Ok(None);
    }
    let walk = match walk(&case, sheet, host) {
        Ok(walk) if walk.subject.facts().end == End::OutOfTime => return Ok(None),
        Err(error) if error.kind() == ErrorKind::Cancelled => return Err(Error::cancelled()),
        walk => walk,
    };
    let Case { name, label, values, heads, .. } = case;
    let cell = match (sheet, &walk) {
        (None, _) => None,
        (Some(_), Err(_)) => {
            Some(SheetCell { label: PanelLabel { name: label, outcome: "failed".into() }, picture: None })
        }
        (Some(sheet), Ok(walk)) => {
            let picture = sheet.draw(&walk.setup, &walk.subject, host).map_err(|error| error.within(&name))?;
            Some(SheetCell {
                label: PanelLabel { name: label, outcome: outcome_in_words(walk) },
                picture: Some(picture),
            })
        }
    };
    let outcome = walk.map(|walk| walk.facts_on(host));
    Ok(Some(Finished { row: SweepRow { name, values, outcome }, heads, cell }))
}

fn walk(case: &Case, sheet: Option<&PictureSheet>, host: &dyn Host) -> Result<Walk> {
    let mut setup = case.setup(host)?;
    let keep = sheet.map_or(Keep::Nothing, |sheet| sheet.adapt(&mut setup));
    let walk = Walk::work_out(&setup, Request::new(keep), host)?;
    // A row has no other place for the cause.
    if let Some(stop @ Stop::GaveUp(GiveUp::NoValue { .. })) =
        walk.subject.run().and_then(|run| run.track.ending.stop.as_ref())
    {
        stop.as_error().map_or(Ok(()), Err)?;
    }
    Ok(walk)
}

/// Returns words such as "trapped after 2,015 steps".
fn outcome_in_words(walk: &Walk) -> String {
    let facts = walk.subject.facts();
    let Some(on_board) = walk.subject.on_board() else { return counted(facts.terms, "term") };
    let size = &on_board.words.size;
    if facts.is_a_tour {
        format!("a tour of {size}")
    } else if facts.end == End::Steps {
        size.clone()
    } else {
        format!("{} after {size}", facts.end)
    }
}
