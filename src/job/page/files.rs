//! The folder of a page, and its files by their conventional names.

use crate::base::error::{Error, Result};
use crate::system::scratch::{Kind, Scratch};
use crate::system::{Inputs, Outputs, Staged};
use std::path::Path;

/// Makes the folder if it is missing. It goes again if it is left empty.
pub fn make_folder(folder: &Path) -> Result<Option<Scratch>> {
    if folder.is_dir() {
        return Ok(None);
    }
    match Scratch::create(Kind::Folder, || std::fs::create_dir(folder).map(|()| ((), folder.to_owned()))) {
        Ok(((), made)) => Ok(Some(made)),
        Err(error) => {
            Err(Error::input(format!("cannot make the folder {}: {error}", folder.display())).caused_by(error))
        }
    }
}

/// Each is known by its name within the folder.
pub struct Files {
    pub bfile: Staged,
    pub whole: Staged,
    pub close_up: Staged,
    pub animation: Staged,
    pub viewer: Staged,
    pub data: Staged,
    pub links: Staged,
    pub recipe: Staged,
    pub facts: Staged,
    pub index: Staged,
}

impl Files {
    /// `digits` are those of the A-number.
    pub fn open(folder: &Path, digits: &str, force: bool, inputs: &Inputs) -> Result<Self> {
        let open = |pattern: &str| {
            let name = pattern.replace('#', digits);
            let mut outputs = Outputs::default();
            outputs.force = force;
            outputs.has_own_names = true;
            outputs.add(folder.join(&name));
            outputs.check(inputs)?;
            let mut file = outputs.open()?.remove(0);
            file.name = name;
            Ok(file)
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

    pub fn commit(self, has_viewer: bool) -> Result<()> {
        let Self { bfile, whole, close_up, animation, viewer, data, links, recipe, facts, index } = self;
        let always = [bfile, whole, close_up, animation, data, links, recipe, facts, index];
        Staged::commit(always.into_iter().chain(has_viewer.then_some(viewer)))
    }
}
