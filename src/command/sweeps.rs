//! The commands that run many walks.

use super::bars::Bars;
use super::given::{Destination, Given, number};
use super::{Outcome, print_to_stderr, signals};
use crate::{End, Format, Output, Sweep, SweepRow};
use std::fs::File;
use std::io::{self, Seek};

/// The most failed walks of a sweep whose errors are printed. The rest are only counted.
const MAX_FAILURES_SHOWN: usize = 5;

/// The counts of a sweep's walks and the errors of the first few that failed, for its closing summary.
#[derive(Default)]
struct Totals {
    walks: u64,
    trapped: u64,
    failed: u64,
    first_failures: Vec<String>,
}

impl Totals {
    fn add(&mut self, row: SweepRow) {
        self.walks += 1;
        match row.outcome {
            Ok(facts) => self.trapped += u64::from(facts.end == End::Trapped),
            Err(error) => {
                self.failed += 1;
                if self.first_failures.len() < MAX_FAILURES_SHOWN {
                    self.first_failures.push(format!("  {}: {error}", row.name));
                }
            }
        }
    }
}

pub fn sweep(given: Given) -> Outcome {
    let mut sweep = match given.listed_walks(&["let"])? {
        Some(walks) => Sweep::from_walks(walks),
        None => Sweep::new(given.recipe(&["let"])?),
    };
    for definition in given.values("let") {
        sweep = sweep.vary(definition)?;
    }
    if let Some(column) = given.value("column") {
        sweep = sweep.column(column)?;
    }
    if let Some(value) = given.value("endless") {
        sweep = sweep.endless(number("endless", value)?);
    }
    if let Some(column) = given.value("sort") {
        sweep = sweep.sort(column)?;
    }
    if let Some(time) = given.max_time()? {
        sweep = sweep.max_time(time);
    }
    run(sweep, given)
}

pub fn run(mut sweep: Sweep, given: Given) -> Outcome {
    let destinations = given.destinations()?;
    let has_only_bfiles =
        given.has("column") && destinations.iter().all(|destination| destination.format == Format::BFile);
    let format = if has_only_bfiles { Format::BFile } else { Format::Csv };
    // An interrupted sweep writes no file, so its rows are also spooled to a temporary file for Ctrl-C to print. The
    // sweep still runs if that file cannot be made.
    let is_printed = destinations.is_empty() || destinations.iter().any(Destination::is_standard_output);
    let spool = if is_printed { None } else { tempfile::tempfile().ok() };
    if destinations.is_empty() {
        sweep = sweep.output(Output::stream(io::stdout(), format));
    } else if let Some(Ok(spool)) = spool.as_ref().map(File::try_clone) {
        sweep = sweep.output(Output::stream(spool, format));
    }
    let sweep = destinations.into_iter().fold(sweep, Sweep::output).force(given.is_forced());

    let mut totals = Totals::default();
    let outcome = sweep.for_each_row(&Bars::new(given.is_quiet()), |row| totals.add(row));
    if let Some(mut spool) = spool
        && signals::begin_partial_results()
    {
        spool.rewind()?;
        io::copy(&mut spool, &mut io::stdout())?;
    }
    let notes = outcome?;
    let Totals { walks, trapped, failed, first_failures } = totals;
    if !given.is_quiet() || failed > 0 {
        print_to_stderr(format_args!("{walks} walks: {trapped} trapped, {failed} failed"));
    }
    for failure in first_failures {
        print_to_stderr(failure);
    }
    for note in notes {
        print_to_stderr(note.labelled());
    }
    Ok(())
}
