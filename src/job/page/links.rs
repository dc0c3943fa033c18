//! The link lines of an entry, and the page that previews them.

use crate::base::error::Result;
use crate::base::wording::escape_markup;
use crate::encode::html::fill_in;
use crate::walk::Setup;

/// A file to upload, with the words of its link.
pub struct Link {
    pub file: String,
    pub text: String,
    pub caption: String,
}

impl Link {
    pub fn line(&self, author: &str, id: &str) -> String {
        let author = escape_markup(author);
        let caption = escape_markup(&self.caption);
        let stop = if caption.is_empty() { "" } else { ". " };
        // An apostrophe is harmless outside a tag, and names have them.
        format!("{author}, <a href=\"/{id}/{}\">{}</a>{stop}{caption}", self.file, self.text).replace("&#39;", "'")
    }
}

pub fn preview(setup: &Setup, author: &str, data: &str, links: &[Link], lines: &str, recipe: &str) -> Result<String> {
    let entry = |Link { file, text, caption }: &Link| {
        let image = if file.ends_with(".png") || file.ends_with(".gif") {
            format!("<a href=\"{file}\"><img src=\"{file}\" alt=\"{text}\"></a>")
        } else {
            String::new()
        };
        format!(
            "<section><p>{}, <a href=\"{file}\">{text}</a>. {}</p>{image}</section>\n",
            escape_markup(author),
            escape_markup(caption)
        )
    };
    fill_in(include_str!("preview.html"), |name| {
        Ok(match name {
            "title" => escape_markup(&setup.title()),
            "data" => data.into(),
            "offset" => setup.rule.offset.to_string(),
            "entries" => links.iter().map(entry).collect(),
            "lines" => escape_markup(lines),
            _ => recipe.into(),
        })
    })
}
