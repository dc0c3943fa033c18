//! Many walks at once: one for each value of some names, or each walk of the catalogue.

mod cases;
mod column;
mod in_order;
mod sheet;
mod tables;

use crate::base::error::{Error, ErrorKind, Result, refuse};
use crate::base::host::Host;
use crate::base::message::Message;
use crate::base::progress::{Progress, Stage};
use crate::base::quantity::grouped;
use crate::job::Walk;
use crate::job::system::{Machine, Output, Outputs, Source, Staged};
use crate::picture::drawing::Drawing;
use crate::recipe::Recipe;
use crate::render::encode::{Format, PictureFormat, StillFormat};
use crate::subject::Forecast;
use crate::subject::run::Request;
use crate::track::facts::{End, Facts};
use crate::track::{GiveUp, Keep, Stop};
use cases::{Case, Cases, Variable};
use column::{Column, Order};
use in_order::in_order;
use sheet::{Exhibit, Sheet, Thumbnail};
use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;
use tables::Tables;

const PICTURE_FORMATS: [Format; 3] = [Format::Png, Format::Jpeg, Format::WebP];

/// Runs many walks on all cores, and writes a table of them (CSV), one of its columns as a b-file, or a sheet of small
/// pictures (PNG, JPEG or WebP).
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
    column: Option<Column>,
    endless: Option<i64>,
    order: Option<Order>,
    max_time: Option<Duration>,
}

/// One walk of a [`Sweep`].
#[derive(Debug)]
#[non_exhaustive]
pub struct SweepRow {
    /// What sets it apart: `k=3`, `knight k=3`, or its A-number.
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
    exhibit: Exhibit,
}

impl Sweep {
    /// A sweep over a recipe. Each walk runs until it is trapped, or for its `steps`, or for 10^7.
    /// The recipe's `board`, `moves` and `place` may each be a list to try, such as `knight, camel`.
    pub fn new(recipe: Recipe) -> Self {
        Self {
            recipe: Some(recipe),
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
        Self { recipe: None, ..Self::new(Recipe::new()) }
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
        let formats = self.outputs.check(&Source::Rule.inputs(self.recipe.as_ref().unwrap_or(&Recipe::new())))?;
        let cases = Cases::new(self.recipe.clone(), self.variables.clone())?;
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
        let files = tables.finish(sheet.filter(|_| outcome.is_ok()));
        outcome?;
        Staged::commit(files?)?;
        Ok(notes)
    }

    fn check_outputs(&self, formats: &[Format], cases: &Cases) -> Result<()> {
        let is_known =
            |format: &Format| PICTURE_FORMATS.contains(format) || [Format::Csv, Format::BFile].contains(format);
        if !formats.iter().all(is_known) {
            refuse!(
                "a sweep writes a table (.csv), a b-file (.txt) and a sheet of pictures (.png, .jpg or .webp), and nothing else"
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
    fn sheet(&self, cases: &Cases, formats: &[Format], host: &dyn Host) -> Result<Option<Sheet>> {
        let first = cases.first_sound_setup(host)?;
        if let Forecast::Series = first.forecast() {
            first.run_settings("a sweep")?;
        }
        let settings = first.picture;
        let has_sheet = formats.iter().any(|format| PICTURE_FORMATS.contains(format));
        let row_length = cases.row_length().filter(|_| self.order.is_none());
        has_sheet.then(|| Sheet::new(cases.count() as usize, row_length, &settings, formats, host)).transpose()
    }
}

/// `None` if it had to stop first. It fails only if the sweep is cancelled.
fn finish(case: Case, sheet: Option<&Sheet>, host: &dyn Host) -> Result<Option<Finished>> {
    if host.stop_signal().is_raised() {
        return Ok(None);
    }
    let (outcome, exhibit) = match walk(&case, sheet, host) {
        Ok((facts, _)) if facts.end == End::OutOfTime => return Ok(None),
        Ok((facts, exhibit)) => (Ok(facts), exhibit),
        Err(error) if error.kind() == ErrorKind::Cancelled => return Err(Error::cancelled()),
        Err(error) => (Err(error), Exhibit::default()),
    };
    let Case { name, values, heads, .. } = case;
    Ok(Some(Finished { row: SweepRow { name, values, outcome }, heads, exhibit }))
}

fn walk(case: &Case, sheet: Option<&Sheet>, host: &dyn Host) -> Result<(Facts, Exhibit)> {
    let mut setup = case.setup(host)?;
    let mut keep = Keep::Nothing;
    if let Some(sheet) = sheet {
        setup.picture = sheet.thumbnail_settings(&setup.picture);
        keep = Drawing::new(&setup, PictureFormat::Still(StillFormat::Png)).keep();
    }
    let walk = Walk::work_out(&setup, Request::new(keep), host)?;
    // A row has no other place for the cause.
    if let Some(stop @ Stop::GaveUp(GiveUp::NoValue { .. })) =
        walk.subject.run().and_then(|run| run.track.ending.stop.as_ref())
    {
        stop.as_error().map_or(Ok(()), Err)?;
    }
    // A walk that cannot be drawn still has its facts.
    let thumbnail = sheet.and_then(|_| walk.pixels(host).ok()).map(|(pixels, _)| Thumbnail(pixels));
    let size = walk.subject.on_board().map(|on_board| on_board.words.size.clone()).unwrap_or_default();
    Ok((walk.facts_on(host), Exhibit { size, thumbnail }))
}
