//! A draft entry: its fields, and the OEIS's internal format.

use super::bfile::Listed;
use super::{comments, definition, example};
use crate::base::error::Result;
use crate::base::host::Host;
use crate::base::wording::escape_markup;
use crate::encode::terms::data_line;
use crate::library::Walk;
use crate::walk::Explainer;

const NAME_GAP: &str = "[Write the name of the sequence here.]";
/// The internal format spreads the DATA over these.
const DATA_TAGS: [char; 3] = ['S', 'T', 'U'];

/// A file to upload, with the words of its link.
pub struct Link {
    pub file: String,
    pub text: String,
    pub caption: String,
}

pub struct Field {
    pub name: &'static str,
    /// Its letter in the internal format.
    tag: char,
    pub lines: Vec<String>,
}

pub struct Entry {
    id: String,
    pub data: String,
    pub links: Vec<String>,
    /// In the order of the OEIS's form. None is empty.
    pub fields: Vec<Field>,
}

/// What an entry is made from.
pub struct Material<'a> {
    pub id: &'a str,
    pub author: &'a str,
    pub walk: &'a Walk,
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
        format!("{author}, <a href=\"/{id}/{}\">{}</a>{stop}{caption}", self.file, self.text).replace("&#39;", "'")
    }
}

impl Entry {
    pub fn new(Material { id, author, walk, listed, links, program }: Material, host: &dyn Host) -> Result<Self> {
        // The b-file may go further than the pictures, and meet the trap.
        let furthest = if listed.walk.track.ending.is_trapped() { &listed.walk } else { walk };
        let setup = &walk.setup;
        let data = data_line(&listed.terms);
        let links = Vec::from_iter(links.iter().map(|link| link.line(author, id)));
        let name = setup.recipe.get("title").map(str::trim).filter(|title| !title.is_empty()).unwrap_or(NAME_GAP);
        let comments =
            [definition::comments(setup, &Explainer::new(setup, &walk.track)), comments::comments(furthest)?];
        let program = program.iter().flat_map(|program| ["(PARI)"].into_iter().chain(program.lines()));
        let field = |name, tag, lines| Field { name, tag, lines };
        let mut fields = vec![
            field("NAME", 'N', vec![name.into()]),
            field("DATA", DATA_TAGS[0], vec![data.clone()]),
            field("OFFSET", 'O', vec![offset(setup.rule.offset, &listed.terms)]),
            field("COMMENTS", 'C', comments.concat()),
            field("LINKS", 'H', links.clone()),
            field("EXAMPLE", 'e', example::example(walk, host)?),
            field("PROG", 'o', program.map(String::from).collect()),
            field("KEYWORD", 'K', vec![keywords(furthest, &listed.terms, &data)]),
        ];
        fields.retain(|field| !field.lines.is_empty());
        Ok(Self { id: id.into(), data, links, fields })
    }

    pub fn internal_format(&self) -> String {
        const ORDER: &str = "NCHeoKO";
        let id = &self.id;
        let terms = Vec::from_iter(self.data.split(", "));
        let rows = Vec::from_iter(terms.chunks(terms.len().div_ceil(DATA_TAGS.len())).map(|row| row.join(",")));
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

/// The first index, and the place of the first term above 1 in size, or 1 if there is none.
fn offset(first_index: i64, terms: &[i64]) -> String {
    format!("{first_index},{}", terms.iter().position(|term| term.unsigned_abs() > 1).unwrap_or(0) + 1)
}

fn keywords(walk: &Walk, terms: &[i64], data: &str) -> String {
    let has_a_sign = terms.iter().any(|&term| term < 0);
    let is_finite = walk.track.ending.is_trapped();
    let keywords = [
        ("nonn", !has_a_sign),
        ("sign", has_a_sign),
        ("fini", is_finite),
        ("full", is_finite && data.split(", ").count() as u64 == walk.facts().listed),
        ("walk", !walk.setup.rule.is_placement()),
    ];
    Vec::from_iter(keywords.into_iter().filter_map(|(keyword, holds)| holds.then_some(keyword))).join(",")
}
