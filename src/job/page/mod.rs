//! Everything for a sequence's page in the OEIS, named and worded by its conventions.

mod excerpts;
mod files;
mod links;

use super::plot::{Plot, WalkPlan};
use super::report::{FIRST_TERMS, Report};
use crate::base::error::{ErrorKind, Result, refuse};
use crate::base::host::Host;
use crate::base::progress::Progress;
use crate::base::quantity::grouped;
use crate::base::wording::printable;
use crate::compose::caption;
use crate::draw::{Drawing, UPLOAD_BYTES};
use crate::encode::Format;
use crate::library::Walk;
use crate::system::{Machine, Staged};
use crate::track::Keep;
use crate::walk::{Setup, Wanted};
use excerpts::BFile;
use files::{Files, make_folder};
use links::{Link, preview};
use std::path::Path;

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
        let host = &Machine::new(progress);
        let Self { plot, author, bfile_terms } = self;
        check_request(&plot, &author, bfile_terms)?;
        let inputs = plot.source.inputs(&plot.recipe);
        let setup = for_upload(&plot.source.load(plot.recipe, plot.input_format, host)?, &author)?;
        setup.rule.kind.check_is_walk("an entry's page")?;
        let mut plan = WalkPlan::new(&setup, &[Format::Png, Format::Gif], &plot.find, host)?;
        plan.keep = Keep::Steps;

        let id = setup.recipe.get("id").unwrap_or(PLACEHOLDER);
        let _new_folder = make_folder(folder.as_ref())?;
        let mut files = Files::open(folder.as_ref(), &id[1..], plot.outputs.force, &inputs)?;
        let walk = plan.run(Wanted::default(), &mut [], crate::system::Deadline::after(plot.max_time), host)?;
        let bfile = excerpts::bfile(&walk, bfile_terms, host)?;
        let first_terms = bfile.terms.iter().copied().take(FIRST_TERMS as usize).collect();
        let mut writer = PageWriter { report: Report::new(&walk, first_terms), links: Vec::new(), host };

        writer.bfile(&bfile, setup.rule.offset, &mut files.bfile)?;
        let has_viewer = writer.pictures(&walk, &mut files)?;
        writer.texts(&setup, &author, id, &mut files)?;
        files.commit(has_viewer)?;
        if id == PLACEHOLDER {
            let note = format!(
                "{PLACEHOLDER} stands in for the sequence's number; once it has one, run this again with --id."
            );
            writer.report.notes.push(note);
        }
        Ok(writer.report)
    }
}

/// With an author, and no picture too large to upload.
fn for_upload(setup: &Setup, author: &str) -> Result<Setup> {
    let max_bytes = setup.picture.max_bytes.map_or(UPLOAD_BYTES, |bytes| bytes.min(UPLOAD_BYTES));
    let recipe = setup.recipe.clone().with("max-bytes", max_bytes)?;
    setup.restyled(if recipe.get("author").is_none() { recipe.with("author", author)? } else { recipe })
}

struct PageWriter<'a> {
    report: Report,
    links: Vec<Link>,
    host: &'a dyn Host,
}

impl PageWriter<'_> {
    fn text(&mut self, text: impl AsRef<[u8]>, file: &mut Staged) -> Result<()> {
        self.report.add_file(&file.name);
        file.write_all(text.as_ref())
    }

    fn bfile(&mut self, bfile: &BFile, offset: i64, file: &mut Staged) -> Result<()> {
        let text = format!("Table of n, a(n) for n = {offset}..{}", offset + bfile.terms.len() as i64 - 1);
        self.links.push(Link { file: file.name.clone(), text, caption: String::new() });
        self.text(&bfile.text, file)
    }

    /// Returns whether the page to zoom into is among them.
    fn pictures(&mut self, walk: &Walk, files: &mut Files) -> Result<bool> {
        const ANIMATION: &str = "The path is drawn as it grows, in the manner of the image above.";
        const VIEWER: &str = "Drag to pan, scroll to zoom, and point at a square for its number and step.";
        let details = |walk: &Walk| caption::details(&walk.track.ending, &walk.setup.rule, &walk.setup.picture);
        self.picture(walk, "Image", details(walk), &mut files.whole)?;
        let opening = excerpts::close_up(walk, self.host)?;
        self.picture(&opening, "Numbered close-up", details(&opening), &mut files.close_up)?;
        self.picture(walk, "Animation", ANIMATION.into(), &mut files.animation)?;
        match self.picture(walk, "Zoomable image", VIEWER.into(), &mut files.viewer) {
            Err(error) if error.kind() == ErrorKind::Input => {
                self.report.notes.push(format!("The page to zoom into was left out. {error}"));
                Ok(false)
            }
            drawn => drawn.map(|()| true),
        }
    }

    fn picture(&mut self, walk: &Walk, what: &str, caption: String, file: &mut Staged) -> Result<()> {
        if let Some(format) = file.format.picture() {
            let drawing = Drawing::new(&walk.setup, format);
            drawing.check(self.host)?;
            self.report.draw(walk, &drawing, file, self.host)?;
        }
        let text = format!("{what} of {}", caption::extent_of_walk(&walk.track.ending));
        self.links.push(Link { file: file.name.clone(), text, caption });
        Ok(())
    }

    fn texts(&mut self, setup: &Setup, author: &str, id: &str, files: &mut Files) -> Result<()> {
        let data = self.report.data_line();
        let lines: String = self.links.iter().map(|link| link.line(author, id) + "\n").collect();
        let preview = preview(setup, author, &data, &self.links, &lines, &files.recipe.name)?;
        self.text(data + "\n", &mut files.data)?;
        self.text(lines, &mut files.links)?;
        self.text(setup.with_inferred().shareable_toml(), &mut files.recipe)?;
        self.text(preview, &mut files.index)?;
        self.text(self.report.facts.to_json(), &mut files.facts)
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
