//! Checks and writes one output of any format, by choosing the writer for it.

use super::Walk;
use crate::base::error::{Error, Result, refuse};
use crate::base::host::Host;
use crate::oeis::pari;
use crate::picture::drawing::{self, Drawing, Drawn};
use crate::render::encode::{Format, Out};
use crate::subject::Setup;
use crate::subject::run::Wanted;
use crate::subject::terms::Entries;
use crate::track::facts::Facts;
use std::path::Path;

/// What the writer of an output needs to know besides the walk: the output's folder, and the job's facts so far.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    /// The folder of the output. The paths in a recipe file are written relative to it.
    pub folder: &'a Path,
    /// The facts to write to a facts file, including the pictures written so far, or `None` to use the walk's own
    /// facts.
    pub facts: Option<&'a Facts>,
}

/// Fails if it is clear, before the walk is computed, that `format` cannot be written for `setup`.
pub fn check(setup: &Setup, format: Format, host: &dyn Host) -> Result<()> {
    match (format, format.picture()) {
        (_, Some(format)) => Drawing::new(setup, format).check(host),
        (Format::Recipe, _) => setup.recipe.check_can_be_stored(),
        (Format::Pari, _) => program(setup).map(drop),
        (Format::BFile | Format::Csv, _) => setup.run_settings("a b-file or a CSV").map(drop),
        _ => Ok(()),
    }
}

/// Writes `walk` to `out` in `format`. Returns a description of what was drawn, or `None` if the format is no picture.
pub fn write(
    walk: &Walk,
    format: Format,
    surroundings: Surroundings,
    out: Out,
    host: &dyn Host,
) -> Result<Option<Drawn>> {
    if let Some(format) = format.picture() {
        return drawing::write(&Drawing::for_subject(&walk.setup, format, &walk.subject), &walk.subject, out, host)
            .map(Some);
    }
    let mut write = |bytes: &[u8]| out.write_all(bytes).map_err(Error::io);
    match (format, walk.subject.run()) {
        (Format::Recipe, _) => write(walk.setup.recipe.toml_in(surroundings.folder).as_bytes())?,
        (Format::Pari, _) => write(program(&walk.setup)?.as_bytes())?,
        (Format::BFile | Format::Csv, Some(run)) => {
            let wanted = Wanted { terms: u64::MAX, rows: format == Format::Csv };
            run.list(wanted, host.stop_signal(), &mut |entries: &Entries| write(&entries.lines(format)))?;
        }
        (Format::Facts, _) => write(surroundings.facts.unwrap_or_else(|| walk.facts()).to_json().as_bytes())?,
        _ => refuse!("this has no {format:?} to write"),
    }
    Ok(None)
}

pub fn program(setup: &Setup) -> Result<String> {
    pari::program(setup.run_settings("a PARI program")?)
}
