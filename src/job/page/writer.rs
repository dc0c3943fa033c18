//! Writes the files of a page, one after another.

use super::PLACEHOLDER;
use super::bfile::BFile;
use super::folder::{self, Folder};
use super::pictures::{Illustration, illustrations};
use crate::base::error::{ErrorKind, Result};
use crate::base::message::Message;
use crate::base::message::verbatim;
use crate::base::wording::plural;
use crate::job::Walk;
use crate::job::formats;
use crate::job::report::{FIRST_TERMS, Report};
use crate::job::system::Machine;
use crate::oeis::Listed;
use crate::oeis::entry::{Entry, Link, Material};
use crate::oeis::novelty;
use crate::oeis::preview::{Companion, Preview};
use crate::recipe::catalogue;
use crate::subject::run::Run;

/// The OEIS takes no entry with fewer.
const LEAST_TERMS: usize = 4;

pub struct PageWriter<'a> {
    walk: &'a Walk,
    run: &'a Run,
    bfile: &'a BFile,
    listed: &'a Listed,
    author: &'a str,
    folder: Folder,
    host: &'a Machine<'a>,
    report: Report,
    links: Vec<Link>,
    companions: Vec<Companion>,
    /// What the submitter must know.
    notes: Vec<Message>,
}

impl<'a> PageWriter<'a> {
    pub fn new(
        walk: &'a Walk,
        run: &'a Run,
        bfile: &'a BFile,
        author: &'a str,
        folder: Folder,
        host: &'a Machine<'a>,
    ) -> Self {
        let listed = &bfile.listed;
        let report = Report::new(walk, listed.terms.iter().copied().take(FIRST_TERMS as usize).collect());
        Self {
            walk,
            run,
            bfile,
            listed,
            author,
            folder,
            host,
            report,
            links: Vec::new(),
            companions: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub fn write(mut self) -> Result<Report> {
        self.notes = self.warnings();
        self.bfile()?;
        let failure = self.pictures_and_texts().err();
        self.report.notes.append(&mut self.notes);
        self.report.commit(self.folder.take_finished(), failure, self.host)
    }

    fn pictures_and_texts(&mut self) -> Result<()> {
        for illustration in illustrations(self.walk, self.run, self.listed, &self.host.with_brief_overtime())? {
            self.picture(illustration)?;
        }
        self.texts()
    }

    fn warnings(&self) -> Vec<Message> {
        let id = &self.folder.id;
        let count = self.listed.terms.len();
        let mut warnings = Vec::from_iter(self.bfile.note.clone());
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

    fn text(&mut self, name: &str, text: impl AsRef<[u8]>) -> Result<()> {
        let mut file = self.folder.create(name)?;
        file.write_all(text.as_ref())?;
        self.report.add_file(name);
        self.folder.keep(file);
        Ok(())
    }

    fn companion(&mut self, name: &str, purpose: &'static str, text: &str) -> Result<()> {
        self.companions.push(Companion { file: name.into(), purpose });
        self.text(name, text)
    }

    fn bfile(&mut self) -> Result<()> {
        let offset = self.run.settings.rule.core().offset;
        let text = format!("Table of n, a(n) for n = {offset}..{}", offset + self.listed.terms.len() as i64 - 1);
        self.links.push(Link {
            file: self.folder.bfile(),
            uploaded_as: self.folder.bfile(),
            text,
            caption: String::new(),
        });
        self.text(&self.folder.bfile(), &self.bfile.text)
    }

    /// Only the first is needed. Another is left out if it passes a limit.
    fn picture(&mut self, Illustration { extension, walk, text, remark }: Illustration) -> Result<()> {
        let mut file = self.folder.create(&self.folder.next_upload(extension))?;
        let host = &self.host.with_overtime_to_draw();
        match formats::check(&walk.setup, file.format, host).and_then(|()| self.report.write(&walk, &mut file, host)) {
            Err(error) if error.kind() == ErrorKind::Input && !self.report.facts.pictures.is_empty() => {
                self.notes.push(Message::warning(format!(
                    "\"{}\" was left out. {}",
                    verbatim(&text),
                    error.message().marked()
                )));
            }
            drawn => {
                let details = drawn?.unwrap_or_default().details;
                let caption = remark.map_or(details, String::from);
                let uploaded_as = self.folder.name_in_a_link(&file.name, extension);
                self.links.push(Link { file: file.name.clone(), uploaded_as, text, caption });
                self.folder.keep(file);
            }
        }
        Ok(())
    }

    fn texts(&mut self) -> Result<()> {
        let Self { walk, run, listed, author, host, .. } = *self;
        let program = formats::program(&walk.setup)
            .inspect_err(|error| {
                self.notes.push(Message::note(format!("There is no PROG: {}.", error.message().marked())))
            })
            .ok();
        let material = Material {
            id: &self.folder.id,
            author,
            setup: &walk.setup,
            walk: run,
            listed,
            links: &self.links,
            program: program.as_deref(),
        };
        let entry = Entry::new(material, &host.with_brief_overtime())?;
        self.companion(folder::ENTRY, "All the fields, in the internal format of the OEIS", &entry.internal_format())?;
        self.companion(folder::DATA, "The DATA field", &format!("{}\n", entry.data))?;
        self.companion(folder::LINKS, "The LINKS field", &(entry.links.join("\n") + "\n"))?;
        if let Some(program) = program {
            self.companion(
                &self.folder.companion("gp"),
                "The program. Run its first(n) in gp, to check the terms",
                &program,
            )?;
        }
        let recipe = walk.setup.recipe.shareable_toml();
        self.companion(
            &self.folder.companion("toml"),
            "The recipe, from which walkplot makes all this again",
            &recipe,
        )?;
        self.companion(folder::FACTS, "The facts of the walk", &self.report.facts.to_json())?;
        self.companions.push(Companion { file: folder::INDEX.into(), purpose: "This preview" });
        let title = &walk.setup.title();
        let preview = Preview {
            title,
            author,
            entry: &entry,
            links: &self.links,
            companions: &self.companions,
            notes: &self.notes,
            search_address: &novelty::search_address(&listed.terms),
        };
        self.text(folder::INDEX, preview.html()?)
    }
}
