//! The folder of a page, and its files by their conventional names.

use crate::base::error::{Error, Result};
use crate::base::message::verbatim;
use crate::job::system::scratch::{Scratch, ScratchKind};
use crate::job::system::{Inputs, Outputs, Staged};
use crate::recipe::catalogue;
use std::path::{Path, PathBuf};

pub const ENTRY: &str = "entry.txt";
pub const DATA: &str = "data.txt";
pub const LINKS: &str = "links.txt";
pub const FACTS: &str = "facts.json";
pub const INDEX: &str = "index.html";

pub struct Folder {
    path: PathBuf,
    pub id: String,
    pub first_file_number: Option<u64>,
    force: bool,
    inputs: Inputs,
    finished: Vec<Staged>,
    /// The folders that were missing, the innermost first. Each goes again if it is left empty.
    _made: Vec<Scratch>,
}

impl Folder {
    /// Fails at once if it cannot be written to, or if something is in the way of a file that every page has.
    pub fn open(path: &Path, id: &str, first_file_number: Option<u64>, force: bool, inputs: Inputs) -> Result<Self> {
        let made = make_with_parents(path)?;
        let folder = Self {
            path: path.into(),
            id: id.into(),
            first_file_number,
            force,
            inputs,
            finished: Vec::new(),
            _made: made,
        };
        let uploads =
            [("png", 0), ("png", 1), ("gif", 0), ("html", 0)].map(|(extension, place)| folder.upload(extension, place));
        let others = [DATA, LINKS, ENTRY, FACTS, INDEX].map(String::from);
        for name in [folder.bfile(), folder.companion("toml")].iter().chain(&uploads).chain(&others) {
            folder.create(name)?;
        }
        Ok(folder)
    }

    pub fn bfile(&self) -> String {
        format!("b{}.txt", &self.id[1..])
    }

    /// The name of a file that is not for uploading.
    pub fn companion(&self, extension: &str) -> String {
        format!("a{}.{extension}", &self.id[1..])
    }

    /// The name of an upload that comes after `place` others with its extension.
    pub fn upload(&self, extension: &str, place: u64) -> String {
        match self.first_file_number.unwrap_or(0) + place {
            0 => self.companion(extension),
            number => format!("a{}_{number}.{extension}", &self.id[1..]),
        }
    }

    /// What a link calls an upload. A published entry may have files of its own, whose names these must not take.
    pub fn name_in_a_link(&self, file: &str, extension: &str) -> String {
        let is_unknown = self.first_file_number.is_none() && catalogue::find(&self.id).is_some();
        if is_unknown { format!("a{}_[number].{extension}", &self.id[1..]) } else { file.into() }
    }

    pub fn next_upload(&self, extension: &str) -> String {
        let place = self.finished.iter().filter(|file| file.name.ends_with(extension)).count();
        self.upload(extension, place as u64)
    }

    /// It is known by its name within the folder, and appears only if it is given to [`Folder::keep`].
    pub fn create(&self, name: &str) -> Result<Staged> {
        let mut outputs = Outputs::default();
        outputs.force = self.force;
        outputs.add(self.path.join(name));
        outputs.check(&self.inputs)?;
        let mut file = outputs.open()?.remove(0);
        file.name = name.into();
        Ok(file)
    }

    pub fn keep(&mut self, file: Staged) {
        self.finished.push(file);
    }

    pub fn take_finished(&mut self) -> Vec<Staged> {
        std::mem::take(&mut self.finished)
    }
}

fn make_with_parents(path: &Path) -> Result<Vec<Scratch>> {
    let missing =
        Vec::from_iter(path.ancestors().take_while(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()));
    let mut made = Vec::new();
    // With `..` in it, a path may come to exist once its parent does.
    for folder in missing.into_iter().rev().filter(|folder| !folder.is_dir()) {
        match Scratch::create(ScratchKind::Folder, || std::fs::create_dir(folder).map(|()| ((), folder.to_owned()))) {
            Ok(((), scratch)) => made.insert(0, scratch),
            Err(error) => {
                return Err(Error::input(verbatim(format!("cannot make the folder {}: {error}", folder.display())))
                    .caused_by(error));
            }
        }
    }
    Ok(made)
}
