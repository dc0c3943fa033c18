//! Everything for a sequence's page in the OEIS, named and worded by its conventions.

mod excerpts;
mod files;
mod links;

use super::drawing::Drawing;
use super::plot::{Plot, places};
use super::report::{FIRST_TERMS, Report};
use super::setup::Setup;
use super::staging::Staged;
use super::walking::Walk;
use crate::base::error::{ErrorKind, Result, refuse};
use crate::base::progress::Progress;
use crate::base::quantity::grouped;
use crate::base::wording::printable;
use crate::encode::Format;
use crate::recipe::Destination;
use crate::track::Keep;
use excerpts::{bfile, close_up};
use files::{Files, make_folder};
use links::preview;
use std::path::Path;

/// The largest uploads in the OEIS are just over this.
const MAX_BYTES: u64 = 9_999_999;
/// No b-file of more terms fits, even if each is one digit.
const MAX_TERMS: u64 = 1_200_000;
const PLACEHOLDER: &str = "A000000";

/// Writes a folder with all that an OEIS entry needs: the b-file, the DATA line, the whole picture, a
/// numbered close-up, an animation, a page to zoom into, the link lines, the recipe and a preview.
#[must_use]
pub struct Page {
    plot: Plot,
    author: String,
    bfile_terms: Option<u64>,
}

impl Page {
    /// `plot` gives the walk and `force`, and must have no outputs. `author` signs the links.
    pub fn new(plot: Plot, author: &str) -> Self {
        Self { plot, author: printable(author.trim().chars()), bfile_terms: None }
    }

    /// The terms of the b-file, in place of 10,000 or all of a finite walk.
    pub fn bfile_terms(self, terms: u64) -> Self {
        Self { bfile_terms: Some(terms), ..self }
    }

    /// Writes the folder, and makes it if need be.
    pub fn write(self, folder: impl AsRef<Path>) -> Result<Report> {
        self.write_with(folder, &())
    }

    /// As [`Page::write`], and tells `progress` how it goes.
    pub fn write_with(self, folder: impl AsRef<Path>, progress: &dyn Progress) -> Result<Report> {
        crate::base::memory::fit_threads_to_address_space();
        let Self { plot, author, bfile_terms } = self;
        let (folder, inputs) = (folder.as_ref(), plot.source.inputs(&plot.recipe));
        check_request(&plot, &author, bfile_terms)?;
        let mut setup = Setup::new(plot.recipe)?.reading(plot.source, plot.input_format, progress)?;
        let max_bytes = setup.look.max_bytes.map_or(MAX_BYTES, |bytes| bytes.min(MAX_BYTES));
        let recipe = setup.recipe.clone();
        let credited = if recipe.get("author").is_none() { recipe.with("author", &author)? } else { recipe };
        setup = setup.restyled(credited.with("max-bytes", max_bytes)?)?;
        let find = places(&plot.find, setup.rule.board)?;
        let drawings = [Format::Png, Format::Gif]
            .map(|format| Drawing::new(&setup, format))
            .into_iter()
            .flatten()
            .collect::<Vec<_>>();
        drawings.iter().try_for_each(|drawing| drawing.check(setup.sure_steps()))?;

        let id = setup.recipe.get("id").unwrap_or(PLACEHOLDER);
        let _new_folder = make_folder(folder)?;
        let mut files = Files::open(folder, &id[1..], plot.outputs.force, &inputs)?;
        let walk = Walk {
            setup: &setup,
            steps: setup.steps,
            keep: Keep::Steps,
            find: &find,
            drawings: &drawings,
            parallel: true,
            progress,
        };
        let (track, note) = walk.run(None)?;
        let (bfile, terms) = bfile(&setup, &track, bfile_terms, progress)?;
        let mut report = Report::new(&setup, &track, terms[..terms.len().min(FIRST_TERMS as usize)].into(), note);

        let range = format!("{}..{}", setup.rule.offset, setup.rule.offset + terms.len() as i64 - 1);
        let mut links = vec![files.bfile.link(format!("Table of n, a(n) for n = {range}"), String::new())];
        files.bfile.write_text(&bfile, &mut report)?;
        links.push(files.whole.draw(&setup, &track, "Image", &mut report, progress)?);
        let (close_up, opening) = close_up(&setup, &track, progress)?;
        links.push(files.close_up.draw(&close_up, &opening, "Numbered close-up", &mut report, progress)?);
        links.push(files.animation.draw(&setup, &track, "Animation", &mut report, progress)?);
        let has_viewer = match files.viewer.draw(&setup, &track, "Zoomable image", &mut report, progress) {
            Ok(link) => {
                links.push(link);
                true
            }
            Err(error) if error.kind() == ErrorKind::Input => {
                report.notes.push(format!("The page to zoom into was left out. {error}"));
                false
            }
            Err(error) => return Err(error),
        };

        let lines: String = links.iter().map(|link| link.line(&author, id) + "\n").collect();
        let preview = preview(&setup, &author, &report.data_line(), &links, &lines, &files.recipe.name)?;
        files.data.write_text(&(report.data_line() + "\n"), &mut report)?;
        files.links.write_text(&lines, &mut report)?;
        files.recipe.write_text(&setup.recipe.toml_for(Destination::Shared), &mut report)?;
        files.index.write_text(&preview, &mut report)?;
        files.facts.write_text(&report.facts.to_json(), &mut report)?;
        if id == PLACEHOLDER {
            report.notes.push(format!(
                "{PLACEHOLDER} stands in for the sequence's number; once it has one, run this again with --id."
            ));
        }
        let Files { bfile, whole, close_up, animation, viewer, data, links, recipe, facts, index } = files;
        let all = [bfile, whole, close_up, animation, data, links, recipe, facts, index]
            .into_iter()
            .chain(has_viewer.then_some(viewer));
        Staged::commit(all.map(|file| file.staged)).map(|()| report)
    }
}

fn check_request(plot: &Plot, author: &str, bfile_terms: Option<u64>) -> Result<()> {
    if author.is_empty() {
        refuse!("--author: the links need a name");
    }
    if !plot.outputs.is_empty() {
        refuse!("a page names its own files, so its plot must have no outputs");
    }
    if bfile_terms.is_some_and(|terms| !(1..=MAX_TERMS).contains(&terms)) {
        refuse!("--bfile-terms: a b-file under 10,000,000 bytes has from 1 to at most {} terms", grouped(MAX_TERMS));
    }
    Ok(())
}
