//! A draft entry: its fields, and the OEIS's internal format.

use super::Listed;
use super::{comments, crossrefs, definition, example, keywords};
use crate::base::error::Result;
use crate::base::host::Host;
use crate::base::wording::escape_markup;
use crate::recipe::catalogue;
use crate::subject::run::Run;
use crate::subject::terms::data_line;
use crate::subject::{Explainer, Setup};

const NAME_GAP: &str = "[Write the name of the sequence here.]";
/// The signature of a program in someone else's entry. The OEIS turns the tildes into a name and a date.
const SIGNATURE: &str = " \\\\ ~~~~";
/// The most lines that a program may have in PROG. A longer program is a linked file.
const MAX_PROGRAM_LINES: usize = 15;
/// The tags of the lines over which the internal format spreads the DATA field.
const DATA_TAGS: [char; 3] = ['S', 'T', 'U'];

/// A file to upload, with the words of its link.
pub struct Link {
    pub file: String,
    /// The file's name in the OEIS. It has the placeholder `[number]` if the entry may have a file of this name
    /// already.
    pub uploaded_as: String,
    pub text: String,
    pub caption: String,
}

pub struct Field {
    pub name: &'static str,
    /// The field's letter in the internal format.
    tag: char,
    pub lines: Vec<String>,
}

pub struct Entry {
    id: String,
    pub data: String,
    pub links: Vec<String>,
    /// The fields that are not empty, in the order of the OEIS's form.
    pub fields: Vec<Field>,
}

/// The inputs from which an entry is written.
pub struct Material<'a> {
    pub id: &'a str,
    pub author: &'a str,
    pub setup: &'a Setup,
    pub walk: &'a Run,
    pub listed: &'a Listed,
    pub links: &'a [Link],
    pub program: Option<&'a str>,
}

impl Link {
    fn line(&self, author: &str, id: &str) -> String {
        let author = escape_markup(author);
        let caption = escape_markup(&self.caption);
        let stop = if caption.is_empty() { "" } else { ". " };
        // An apostrophe is harmless outside a tag, and names have them.
        format!("{author}, <a href=\"/{id}/{}\">{}</a>{stop}{caption}", self.uploaded_as, self.text)
            .replace("&#39;", "'")
    }
}

impl Entry {
    pub fn new(
        Material { id, author, setup, walk, listed, links, program }: Material,
        host: &dyn Host,
    ) -> Result<Self> {
        // The b-file may go further than the pictures, and meet the end.
        let has_met_the_end = |longer: &&Run| longer.track.ending.is_final() || longer.track.ending.open_rays > 0;
        let furthest = listed.longer_walk.as_ref().filter(has_met_the_end).unwrap_or(walk);
        let settings = &walk.settings;
        let data = data_line(&listed.terms);
        let links: Vec<String> = links.iter().map(|link| link.line(author, id)).collect();
        let name = setup.credit.title.as_deref().map(str::trim).filter(|title| !title.is_empty()).unwrap_or(NAME_GAP);

        let explainer = Explainer::new(walk, host.stop_signal())?;
        let mut comments = vec![definition::definition(setup, settings, &explainer), explainer.setting_in_words()];
        comments.extend(comments::comments(furthest, host)?);
        let is_anothers = catalogue::author_of(id).is_some_and(|authors| !authors.contains(author));
        let field = |name, tag, lines| Field { name, tag, lines };
        let mut fields = vec![
            field("NAME", 'N', vec![name.into()]),
            field("DATA", DATA_TAGS[0], vec![data.clone()]),
            field("OFFSET", 'O', vec![offset(settings.rule.core().offset, &listed.terms)]),
            field("COMMENTS", 'C', comments),
            field("LINKS", 'H', links.clone()),
            field("EXAMPLE", 'e', example::example(walk, host)?),
            field("PROG", 'o', program.map(|program| program_lines(program, is_anothers)).unwrap_or_default()),
            field("CROSSREFS", 'Y', crossrefs::crossrefs(settings, id).into_iter().collect()),
            field("KEYWORD", 'K', vec![keywords::keywords(furthest, listed)]),
        ];
        fields.retain(|field| !field.lines.is_empty());
        Ok(Self { id: id.into(), data, links, fields })
    }

    pub fn internal_format(&self) -> String {
        const ORDER: &str = "NCHeoYKO";
        let id = &self.id;
        let terms: Vec<&str> = self.data.split(", ").collect();
        let rows: Vec<_> = terms.chunks(terms.len().div_ceil(DATA_TAGS.len())).map(|row| row.join(",")).collect();
        let mut text = format!("%I {id}\n");
        for (place, row) in rows.iter().enumerate() {
            text += &format!("%{} {id} {row}{}\n", DATA_TAGS[place], if place + 1 < rows.len() { "," } else { "" });
        }
        for Field { tag, lines, .. } in
            ORDER.chars().filter_map(|tag| self.fields.iter().find(|field| field.tag == tag))
        {
            text.extend(lines.iter().map(|line| format!("%{tag} {id} {line}\n")));
        }
        text
    }
}

/// Returns whether a program is too long for PROG, and so needs a link.
pub fn is_linked(program: &str) -> bool {
    program.lines().count() > MAX_PROGRAM_LINES
}

fn program_lines(program: &str, is_signed: bool) -> Vec<String> {
    let text = if is_linked(program) { " \\\\ See Links section.".into() } else { format!("\n{}", program.trim_end()) };
    format!("(PARI){text}{}", if is_signed { SIGNATURE } else { "" }).lines().map(String::from).collect()
}

/// Returns the OFFSET field: `first_index`, a comma, and the 1-based position of the first term whose absolute value is
/// above 1, or 1 if there is none.
fn offset(first_index: i64, terms: &[i64]) -> String {
    format!("{first_index},{}", terms.iter().position(|term| term.unsigned_abs() > 1).unwrap_or(0) + 1)
}

#[test]
fn only_a_short_program_stands_in_the_entry() {
    assert_eq!(program_lines("f(n) = n;\n", true), ["(PARI)", r"f(n) = n; \\ ~~~~"]);
    assert_eq!(program_lines(&"f(n) = n;\n".repeat(16), false), [r"(PARI) \\ See Links section."]);
}

#[test]
fn the_offset_points_at_the_first_term_above_one_in_size() {
    assert_eq!([offset(0, &[0, -1, -2, 5]), offset(1, &[1, 0, 1])], ["0,3", "1,1"]);
}
