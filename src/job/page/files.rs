//! The folder of a page, and its files by their conventional names.

use super::links::Link;
use crate::base::error::{Error, Result};
use crate::base::progress::Progress;
use crate::encode::Format;
use crate::encode::scratch::{Kind, Scratch};
use crate::job::drawing::Drawing;
use crate::job::outputs::{Inputs, Outputs};
use crate::job::report::Report;
use crate::job::setup::Setup;
use crate::job::staging::Staged;
use crate::scene::caption;
use crate::track::Track;
use std::path::Path;

/// Makes the folder if it is missing. It goes again if it is left empty.
pub fn make_folder(folder: &Path) -> Result<Option<Scratch>> {
    let make = || std::fs::create_dir(folder).map(|()| ((), folder.to_owned()));
    let made = (!folder.is_dir()).then(|| Scratch::create(Kind::Folder, make)).transpose();
    let made = made.map_err(|error| Error::input(format!("cannot make the folder {}: {error}", folder.display())))?;
    Ok(made.map(|((), folder)| folder))
}

pub struct File {
    pub name: String,
    pub format: Format,
    pub staged: Staged,
}

pub struct Files {
    pub bfile: File,
    pub whole: File,
    pub close_up: File,
    pub animation: File,
    pub viewer: File,
    pub data: File,
    pub links: File,
    pub recipe: File,
    pub facts: File,
    pub index: File,
}

impl Files {
    pub fn open(folder: &Path, digits: &str, force: bool, inputs: &Inputs) -> Result<Self> {
        let open = |pattern: &str| {
            let (name, mut outputs) = (pattern.replace('#', digits), Outputs::default());
            outputs.force = force;
            outputs.has_own_names = true;
            outputs.add(folder.join(&name));
            Ok(File { format: outputs.check(inputs)?[0], staged: outputs.open()?.remove(0), name })
        };
        Ok(Self {
            bfile: open("b#.txt")?,
            whole: open("a#.png")?,
            close_up: open("a#_1.png")?,
            animation: open("a#.gif")?,
            viewer: open("a#.html")?,
            data: open("data.txt")?,
            links: open("links.txt")?,
            recipe: open("a#.toml")?,
            facts: open("facts.json")?,
            index: open("index.html")?,
        })
    }
}

impl File {
    pub fn link(&self, text: String, caption: String) -> Link {
        Link { file: self.name.clone(), text, caption }
    }

    pub fn write_text(&mut self, text: &str, report: &mut Report) -> Result<()> {
        report.add_file(&self.name);
        self.staged.write_all(text.as_bytes())
    }

    pub fn draw(
        &mut self,
        setup: &Setup,
        track: &Track,
        what: &str,
        report: &mut Report,
        progress: &dyn Progress,
    ) -> Result<Link> {
        if let Some(drawing) = Drawing::new(setup, self.format) {
            report.add_picture(drawing.write(track, &self.name, &mut self.staged.writer, progress)?);
        }
        let caption = match self.format {
            Format::Gif => "The path is drawn as it grows, in the manner of the image above.".into(),
            Format::Html => "Drag to pan, scroll to zoom, and point at a square for its number and step.".into(),
            _ => caption::details(track, &setup.look),
        };
        Ok(self.link(format!("{what} of {}", caption::extent_of_walk(track)), caption))
    }
}
