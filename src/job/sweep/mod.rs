//! Sweeps, which run many walks at once: one for each value of some variables, or each walk of a list.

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
use cases::{Case, SweepCases, SweptRecipes, Variable};
use column::{Order, ResultColumn};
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
/// let mut terms = Vec::new();
/// for row in Sweep::new(Recipe::new().with("moves", "leaper(1,k)")?).vary("k=2..3")?.run()? {
///     terms.push(row.outcome?.terms);
/// }
/// assert_eq!(terms, [2016, 3723]);
/// # Ok::<(), walkplot::Error>(())
/// ```
#[must_use]
pub struct Sweep {
    recipes: SweptRecipes,
    variables: Vec<Variable>,
    outputs: Outputs,
    column: Option<ResultColumn>,
    endless: Option<i64>,
    order: Option<Order>,
    max_time: Option<Duration>,
}

/// The result of one walk of a [`Sweep`].
#[derive(Debug)]
#[non_exhaustive]
pub struct SweepRow {
    /// The name that distinguishes this walk from the others, such as `k=3`, `knight k=3`, or its name in a list.
    pub name: String,
    /// The value of each variable, in the order of the calls to [`Sweep::vary`].
    pub values: Vec<i64>,
    /// The facts of the walk, or the error that it failed with.
    pub outcome: Result<Facts>,
}

/// A finished walk of a sweep: its row, and what else the outputs need of it.
struct Finished {
    row: SweepRow,
    /// The first cells of the row in the table, which say which walk it is.
    heads: Vec<String>,
    /// The walk's picture and label, or `None` if no sheet of pictures is written.
    cell: Option<SheetCell>,
}

impl Sweep {
    /// Creates a sweep over variations of `recipe`.
    ///
    /// Each walk runs until it ends, for at most the recipe's `steps`. The default is 10^7 steps, except that a filling
    /// keeps its own default length. The recipe's `board`, `moves` and `place` may each be a list to try, such as
    /// `knight, camel`.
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

    /// Creates a sweep over all catalogued walks, each with its default number of steps.
    pub fn catalogue() -> Self {
        Self { recipes: SweptRecipes::Catalogue, ..Self::new(Recipe::new()) }
    }

    /// Creates a sweep over several walks, each with a name for its row. Each runs as far as it would on its own.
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

    /// Adds a variable and its values: `k=2..12` (ends included), `k=1,2,4`, `k=1..3,10`, or `k=1..99:2` with a stride.
    ///
    /// With several variables there is a walk for each combination, and the last variable varies fastest.
    ///
    /// # Errors
    ///
    /// Fails if `definition` is malformed, if its name is reserved or already given, or if the sweep would have more
    /// than 10^7 walks.
    pub fn vary(mut self, definition: &str) -> Result<Self> {
        let variable = Variable::parse(definition, &self.variables).map_err(|error| error.in_key("let"))?;
        self.variables.push(variable);
        Ok(self)
    }

    /// Adds a file or a stream to write. A file appears whole or not at all. A stream receives each row as soon as it
    /// and all earlier rows are known, unless the table is sorted.
    pub fn output(mut self, output: impl Into<Output>) -> Self {
        self.outputs.add(output);
        self
    }

    /// Sets whether to replace an existing file that has no sign that walkplot wrote it, such as a table.
    pub fn force(mut self, force: bool) -> Self {
        self.outputs.force = force;
        self
    }

    /// Chooses the column that a b-file holds, such as `last`. The b-file ends before the first walk that fails or has
    /// no value there. Unless [`Sweep::endless`] is set, it also ends before the first that is not trapped or tied. A
    /// filling counts as trapped unless it gives up.
    ///
    /// # Errors
    ///
    /// Fails if no numeric column is called `name`.
    pub fn column(self, name: &str) -> Result<Self> {
        Ok(Self { column: Some(ResultColumn::parse(name).map_err(|error| error.in_flag("column"))?), ..self })
    }

    /// Sets the term, such as -1, that the b-file holds for a walk that stops without being trapped or tied. The b-file
    /// then continues past such walks, but still ends before one that fails.
    pub fn endless(self, value: i64) -> Self {
        Self { endless: Some(value), ..self }
    }

    /// Sorts the table and the sheet by a numeric column, such as `steps`, or `-steps` for the greatest first.
    ///
    /// # Errors
    ///
    /// Fails if no numeric column has that name.
    pub fn sort(self, column: &str) -> Result<Self> {
        Ok(Self { order: Some(Order::parse(column).map_err(|error| error.in_flag("sort"))?), ..self })
    }

    /// Ends the sweep after this time, and writes the rows before the first walk that is unfinished.
    pub fn max_time(self, time: Duration) -> Self {
        Self { max_time: Some(time), ..self }
    }

    /// Runs the sweep, writes its outputs, and returns a row for each finished walk. The rows are in the order of the
    /// walks and of the variables' values, whatever [`Sweep::sort`] says.
    ///
    /// # Errors
    ///
    /// Fails if nothing varies, if the recipe has a mistake that every walk shares, or if an output is protected,
    /// cannot be written or does not suit a sweep. The failure of a single walk is not an error, but is recorded in
    /// [`SweepRow::outcome`].
    pub fn run(self) -> Result<Vec<SweepRow>> {
        self.run_with(&())
    }

    /// Runs the sweep as [`Sweep::run`] does, and reports its progress to `progress`.
    ///
    /// # Errors
    ///
    /// Fails where [`Sweep::run`] does, and if `progress` cancels the job.
    pub fn run_with(self, progress: &dyn Progress) -> Result<Vec<SweepRow>> {
        let mut rows = Vec::new();
        self.for_each_row(progress, |row| rows.push(row))?;
        Ok(rows)
    }

    /// Runs the sweep, and passes each row to `take` instead of collecting the rows. Returns warnings, such as of walks
    /// that were left out.
    ///
    /// # Errors
    ///
    /// Fails where [`Sweep::run_with`] does.
    pub fn for_each_row(self, progress: &dyn Progress, take: impl FnMut(SweepRow) + Send) -> Result<Vec<Message>> {
        Machine::run(progress, self.max_time, |host| self.run_on(host, take))
    }

    fn run_on(self, host: &Machine, mut take: impl FnMut(SweepRow) + Send) -> Result<Vec<Message>> {
        let formats = self.outputs.check(&Inputs::new(&self.recipes.paths(), false))?;
        let cases = SweepCases::new(self.recipes.clone(), self.variables.clone())?;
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

        let mut notes: Vec<Message> = tables.note.iter().cloned().collect();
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

    fn check_outputs(&self, formats: &[Format], cases: &SweepCases) -> Result<()> {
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

    /// Plans the sheet of pictures, or returns `None` if `formats` has no still picture.
    ///
    /// In either case it fails if the recipe is for a graph, or if no walk has valid settings, since the fault is
    /// then in the recipe and is not a result to tabulate.
    fn sheet(&self, cases: &SweepCases, formats: &[Format], host: &dyn Host) -> Result<Option<PictureSheet>> {
        let first = cases.first_valid_setup(host)?;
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

/// Runs one case, and draws its picture if there is a `sheet`. Returns `None` if the sweep had to stop first. A walk's
/// own error goes into its row, so this fails only if the sweep is cancelled or the picture cannot be drawn.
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
    let walk = Walk::compute(&setup, Request::new(keep), host)?;
    // The row can show why an expression had no value only if the walk counts as failed.
    if let Some(stop @ Stop::GaveUp(GiveUp::NoValue { .. })) =
        walk.subject.run().and_then(|run| run.track.ending.stop.as_ref())
        && let Some(error) = stop.as_error()
    {
        return Err(error);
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
