//! Writes the files of a page, one after another.

use super::PLACEHOLDER;
use super::bfile::BFile;
use super::folder::{self, Folder};
use super::pictures::{Illustration, illustrations, with_gaps};
use crate::base::error::{ErrorKind, Result};
use crate::base::message::{Message, verbatim};
use crate::base::wording::plural;
use crate::job::report::{FIRST_TERMS, Report};
use crate::job::system::{Machine, manifest};
use crate::job::{Walk, formats};
use crate::oeis::entry::{self, Entry, Link, Material};
use crate::oeis::preview::{Companion, Preview};
use crate::oeis::{Listed, novelty};
use crate::recipe::catalogue;
use crate::subject::run::Run;

/// The fewest terms that the OEIS accepts in an entry.
const LEAST_TERMS: usize = 4;

struct PageWriter<'a> {
    walk: &'a Walk,
    run: &'a Run,
    listed: &'a Listed,
    author: &'a str,
    folder: Folder,
    host: &'a Machine<'a>,
    report: Report,
    links: Vec<Link>,
    companions: Vec<Companion>,
    /// The notes and warnings for the submitter, which the preview shows too.
    notes: Vec<Message>,
}

/// Writes every file of the page of `walk` into `folder`.
pub fn write(walk: &Walk, run: &Run, bfile: &BFile, author: &str, folder: Folder, host: &Machine) -> Result<Report> {
    let listed = &bfile.listed;
    let report = Report::new(walk, listed.terms.iter().copied().take(FIRST_TERMS as usize).collect());
    let (links, companions, notes) = (Vec::new(), Vec::new(), bfile.note.iter().cloned().collect());
    let mut writer = PageWriter { walk, run, listed, author, folder, host, report, links, companions, notes };
    writer.notes.extend(writer.warnings());
    writer.bfile(&bfile.text)?;
    let failure = writer.pictures().and_then(|()| writer.texts()).err();
    let PageWriter { mut report, folder, notes, .. } = writer;
    report.notes.extend(notes.into_iter().chain(folder.warnings()));
    folder.finish(failure.is_none(), |files| report.commit(files, failure, host))
}

impl PageWriter<'_> {
    fn warnings(&self) -> Vec<Message> {
        let id = &self.folder.id;
        let count = self.listed.terms.len();
        let mut warnings = Vec::new();
        if count >= LEAST_TERMS {
            warnings.extend(novelty::note(&self.listed.terms, id, self.host).map(Message::warning));
        }
        if id == PLACEHOLDER {
            warnings.push(Message::note(format!(
                "{id} stands in for the sequence's number; once it has one, run this again with ⟨id⟩."
            )));
        }
        if let Some(author) = catalogue::author_of(id) {
            let advice = match self.folder.first_file_number {
                None => "then fill in each [number] of the links, or give the first free one with ⟨number-from⟩",
                Some(_) => "and that these names are free",
            };
            warnings.push(Message::note(format!(
                "{id} is a published entry, by {author}, and may have a b-file and pictures of its own. See what it has, {advice}."
            )));
        }
        if count < LEAST_TERMS {
            warnings.push(Message::warning(format!(
                "there is a DATA of only {}, and an entry needs {LEAST_TERMS}.",
                plural(count as u64, "term")
            )));
        }
        warnings
    }

    /// Writes `text` as the page's file `name`, and returns the name used, which differs if the author has edited the
    /// old file.
    fn text(&mut self, name: &str, text: impl AsRef<[u8]>) -> Result<String> {
        let mut file = self.folder.create(name)?;
        file.write_all(text.as_ref())?;
        let name = file.name.clone();
        self.report.add_file(&name);
        self.folder.keep(file)?;
        Ok(name)
    }

    fn companion(&mut self, name: &str, purpose: &'static str, text: &str) -> Result<()> {
        let file = self.text(name, text)?;
        self.companions.push(Companion { file, purpose });
        Ok(())
    }

    fn bfile(&mut self, lines: &[u8]) -> Result<()> {
        let offset = self.run.settings.rule.core().offset;
        let text = format!("Table of n, a(n) for n = {offset}..{}", offset + self.listed.terms.len() as i64 - 1);
        let file = self.text(&self.folder.bfile(), lines)?;
        self.links.push(Link { file, uploaded_as: self.folder.bfile(), text, caption: String::new() });
        Ok(())
    }

    /// Draws the page's pictures, and adds a link for each. Any but the first is left out, with a warning, if its
    /// settings are refused, as when it would exceed a size limit.
    fn pictures(&mut self) -> Result<()> {
        let illustrations = illustrations(self.walk, self.run, self.listed, &self.host.with_brief_overtime())?;
        for Illustration { extension, walk, text, remark } in illustrations {
            let name = self.folder.next_upload(extension);
            let mut file = self.folder.create(&name)?;
            let host = &self.host.with_overtime_to_draw();
            let checked = formats::check(&walk.setup, file.format, host);
            let details = match checked.and_then(|()| self.report.write(&walk, &mut file, host)) {
                Err(error) if error.kind() == ErrorKind::Input && !self.report.facts.pictures.is_empty() => {
                    let warning = format!("\"{}\" was left out. {}", verbatim(&text), error.message().marked());
                    self.notes.push(Message::warning(warning));
                    continue;
                }
                drawn => with_gaps(drawn?.unwrap_or_default().details, &walk.setup.picture),
            };
            let is_new = |sentence: &&str| self.links.iter().all(|link| !link.caption.contains(sentence.trim_end()));
            let news: String = remark.unwrap_or(&details).split_inclusive(". ").filter(is_new).collect();
            let uploaded_as = self.folder.name_in_a_link(&name, extension);
            self.links.push(Link { file: file.name.clone(), uploaded_as, text, caption: news.trim_end().into() });
            self.folder.keep(file)?;
        }
        Ok(())
    }

    /// Writes the PARI program, with a link if it is long, and returns its text. Returns `None` and adds a note if the
    /// walk can have no program, as when it reads a file.
    fn program(&mut self) -> Result<Option<String>> {
        let program = formats::program(&self.walk.setup);
        match &program {
            Err(error) => self.notes.push(Message::note(format!("There is no PROG: {}.", error.message().marked()))),
            Ok(program) if entry::is_linked(program) => {
                let name = self.folder.upload("gp", 0);
                let (file, uploaded_as) = (self.text(&name, program)?, self.folder.name_in_a_link(&name, "gp"));
                self.links.push(Link { file, uploaded_as, text: "PARI program".into(), caption: String::new() });
            }
            Ok(program) => self.companion(&self.folder.companion("gp"), "The program in PROG", program)?,
        }
        Ok(program.ok())
    }

    fn texts(&mut self) -> Result<()> {
        let Self { walk: Walk { setup, .. }, run, listed, author, host, .. } = *self;
        let program = self.program()?;
        let (id, links) = (&self.folder.id, &self.links);
        let material = Material { id, author, setup, walk: run, listed, links, program: program.as_deref() };
        let entry = Entry::new(material, &host.with_brief_overtime())?;
        self.companion(folder::ENTRY, "All the fields, in the internal format of the OEIS", &entry.internal_format())?;
        self.companion(folder::DATA, "The DATA field", &format!("{}\n", entry.data))?;
        self.companion(folder::LINKS, "The LINKS field", &(entry.links.join("\n") + "\n"))?;
        let recipe = setup.recipe.shareable_toml();
        self.companion(
            &self.folder.companion("toml"),
            "The recipe, from which walkplot makes all this again",
            &recipe,
        )?;
        self.companion(folder::FACTS, "The facts of the walk", &self.report.facts.to_json())?;
        for (file, purpose) in
            [(manifest::NAME, "How a later run tells which files you edited"), (folder::INDEX, "This preview")]
        {
            self.companions.push(Companion { file: file.into(), purpose });
        }
        let preview = Preview {
            title: &setup.title(),
            author,
            entry: &entry,
            links: &self.links,
            companions: &self.companions,
            notes: &self.notes,
            search_address: &novelty::search_address(&listed.terms),
        };
        self.text(folder::INDEX, preview.html()?).map(drop)
    }
}
