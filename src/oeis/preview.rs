//! The web page that shows a draft entry and its files.

use super::entry::{Entry, Field, Link};
use crate::base::error::Result;
use crate::base::message::Message;
use crate::base::wording::escape_markup;
use crate::render::encode::html::fill_in;

/// A file that is not for uploading, and what it is for.
pub struct Companion {
    pub file: String,
    pub purpose: &'static str,
}

pub struct Preview<'a> {
    pub title: &'a str,
    pub author: &'a str,
    pub entry: &'a Entry,
    pub links: &'a [Link],
    pub companions: &'a [Companion],
    pub notes: &'a [Message],
    pub search_address: &'a str,
}

impl Preview<'_> {
    pub fn html(&self) -> Result<String> {
        fill_in(include_str!("preview.html"), |name| {
            Ok(match name {
                "title" => escape_markup(self.title),
                "author" => escape_markup(self.author),
                "search" => escape_markup(self.search_address),
                "notes" => self
                    .notes
                    .iter()
                    .map(|note| format!("<li>{}</li>\n", escape_markup(&note.labelled().to_string())))
                    .collect(),
                "fields" => self.entry.fields.iter().map(field).collect(),
                "uploads" => self.links.iter().map(|link| row(&link.file, "Upload", &link.text)).collect(),
                "companions" => self.companions.iter().map(|file| row(&file.file, "Keep", file.purpose)).collect(),
                _ => self
                    .links
                    .iter()
                    .filter(|link| link.file.ends_with(".png") || link.file.ends_with(".gif"))
                    .map(figure)
                    .collect(),
            })
        })
    }
}

fn field(Field { name, lines, .. }: &Field) -> String {
    // The rows of a diagram are indented, and must not wrap.
    let class = |line: &str| if line.starts_with(' ') { " class=\"row\"" } else { "" };
    let spans: Vec<_> =
        lines.iter().map(|line| format!("<span{}>{}</span>", class(line), escape_markup(line))).collect();
    let text = spans.join("\n");
    format!(
        "<section><h2>{name} <button aria-label=\"Copy {name}\">Copy</button></h2><pre id=\"{name}\">{text}</pre></section>\n"
    )
}

fn row(file: &str, action: &str, words: &str) -> String {
    format!("<tr class=\"{action}\"><td>{action}</td><td><a href=\"{file}\">{file}</a></td><td>{words}</td></tr>\n")
}

fn figure(Link { file, text, caption, .. }: &Link) -> String {
    let image = format!("<a href=\"{file}\"><img src=\"{file}\" alt=\"{text}\"></a>");
    format!("<figure>{image}<figcaption><strong>{text}.</strong> {}</figcaption></figure>\n", escape_markup(caption))
}
