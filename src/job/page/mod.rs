//! Everything for a sequence's page in the OEIS, named and worded by its conventions.

mod bfile;
mod folder;
mod pictures;
mod writer;

use super::plot::{CheckedPlot, Plot};
use super::report::Report;
use crate::base::error::{Result, refuse};
use crate::base::progress::Progress;
use crate::base::quantity::grouped;
use crate::base::wording::one_line;
use crate::job::system::Machine;
use crate::picture::drawing::UPLOAD_BYTES;
use crate::render::encode::Format;
use crate::subject::Setup;
use crate::subject::run::Request;
use crate::track::Keep;
use bfile::BFile;
use folder::Folder;
use std::path::Path;

/// The most terms that a page's b-file may be asked to have. More could not fit within the size limit on uploads, even
/// if each term were one digit.
const MAX_TERMS: u64 = 1_200_000;
const MAX_FILE_NUMBER: u64 = 1000;
const PLACEHOLDER: &str = "A000000";

/// Writes a folder with all that an OEIS entry needs: a draft of its fields, the b-file, a PARI program, pictures that
/// suit the walk, an animation, a page to zoom into, the recipe and a preview.
#[must_use]
pub struct Page {
    plot: Plot,
    author: String,
    bfile_terms: Option<u64>,
    first_file_number: Option<u64>,
}

impl Page {
    /// Creates a job that writes the page for the walk of `plot`, which must have no outputs. [`Plot::force`] applies
    /// to the page's files. `author` signs the links.
    pub fn new(plot: Plot, author: &str) -> Self {
        Self { plot, author: one_line(author), bfile_terms: None, first_file_number: None }
    }

    /// Sets the number of terms to compute for the b-file. The default is usually 10,000, or all the terms of a walk
    /// that is known to end.
    pub fn bfile_terms(self, terms: u64) -> Self {
        Self { bfile_terms: Some(terms), ..self }
    }

    /// Numbers the uploads of each file type from `number`, for an entry that has some already: with 2, the first
    /// picture is `a326918_2.png`.
    pub fn number_from(self, number: u64) -> Self {
        Self { first_file_number: Some(number), ..self }
    }

    /// Writes the page into `folder`, which is created if need be. The files of an earlier page there are replaced or
    /// removed, but an edited one is left as it is unless [`Plot::force`] is set.
    ///
    /// # Errors
    ///
    /// Fails if the recipe has a mistake, if a file in `folder` is protected, or if the files cannot be written.
    pub fn write(self, folder: impl AsRef<Path>) -> Result<Report> {
        self.write_with(folder, &())
    }

    /// Writes the page as [`Page::write`] does, and reports to `progress`.
    ///
    /// # Errors
    ///
    /// Fails where [`Page::write`] does, and if `progress` cancels the job.
    pub fn write_with(self, folder: impl AsRef<Path>, progress: &dyn Progress) -> Result<Report> {
        self.check()?;
        Machine::run(progress, self.plot.max_time, |host| self.write_on(folder.as_ref(), host))
    }

    fn write_on(self, folder: &Path, host: &Machine) -> Result<Report> {
        let Self { plot, author, bfile_terms, first_file_number } = self;
        let inputs = plot.source.inputs(&plot.recipe);
        let setup = for_upload(&plot.source.read(plot.recipe, &plot.input_options, host)?, &author)?;
        setup.run_settings("an entry's page")?;
        let plan = CheckedPlot::new(&setup, &[Format::Png, Format::Gif, Format::BFile], &plot.find, host)?;
        let id = setup.credit.id.as_deref().unwrap_or(PLACEHOLDER);
        let folder = Folder::open(folder, id, first_file_number, plot.outputs.force, inputs)?;
        let walk = plan.compute(Request { terms: MAX_TERMS, ..Request::new(Keep::Steps) }, host)?;
        let run = walk.subject.run().expect("a walk has a run");
        let bfile = BFile::new(run, bfile_terms, host)?;
        writer::write(&walk, run, &bfile, &author, folder, host)
    }

    fn check(&self) -> Result<()> {
        if self.author.is_empty() {
            refuse!("⟨author⟩: the links need a name");
        }
        if !self.plot.outputs.is_empty() {
            refuse!("a page names its own files, so its plot must have no outputs");
        }
        if self.bfile_terms.is_some_and(|terms| !(1..=MAX_TERMS).contains(&terms)) {
            refuse!(
                "⟨bfile-terms⟩: a b-file under 10,000,000 bytes has from 1 to at most {} terms",
                grouped(MAX_TERMS)
            );
        }
        if self.first_file_number > Some(MAX_FILE_NUMBER) {
            refuse!("⟨number-from⟩: it is a number from 0 to {MAX_FILE_NUMBER}");
        }
        Ok(())
    }
}

/// Returns `setup` with `author` as its author unless it has one, and with a limit on file size that keeps every
/// picture small enough to upload.
fn for_upload(setup: &Setup, author: &str) -> Result<Setup> {
    let max_bytes = setup.picture.max_bytes.map_or(UPLOAD_BYTES, |bytes| bytes.min(UPLOAD_BYTES));
    let recipe = setup.recipe.clone().with("max-bytes", max_bytes)?;
    setup.restyled(if setup.credit.author.is_none() { recipe.with("author", author)? } else { recipe })
}
