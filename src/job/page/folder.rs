//! The folder of a page, and its files by their conventional names.

use crate::base::error::{Error, Result};
use crate::base::message::{Message, verbatim};
use crate::job::system::manifest::{self, Manifest};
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
    manifest: Manifest,
    finished: Vec<Staged>,
    /// The names of the files that the author has edited, which are left as they are and not replaced.
    spared: Vec<String>,
    /// The folders that had to be created, innermost first. Dropping one removes it if it is still empty.
    _made: Vec<Scratch>,
}

impl Folder {
    /// Opens or creates the folder at `path` for the page of the sequence `id`. Fails if it cannot be written to, or if
    /// one of a page's standard files would replace a protected file.
    pub fn open(path: &Path, id: &str, first_file_number: Option<u64>, force: bool, inputs: Inputs) -> Result<Self> {
        let mut folder = Self {
            _made: make_with_parents(path)?,
            path: path.into(),
            id: id.into(),
            first_file_number,
            force,
            inputs,
            finished: Vec::new(),
            manifest: Manifest::read(path),
            spared: Vec::new(),
        };
        let uploads =
            [("png", 0), ("png", 1), ("gif", 0), ("html", 0)].map(|(extension, place)| folder.upload(extension, place));
        let others = [DATA, LINKS, ENTRY, FACTS, INDEX, manifest::NAME].map(String::from);
        for name in [folder.bfile(), folder.companion("toml")].iter().chain(&uploads).chain(&others) {
            folder.create(name)?;
        }
        Ok(folder)
    }

    pub fn bfile(&self) -> String {
        format!("b{}.txt", &self.id[1..])
    }

    /// Returns the sequence's file name with `extension` and no upload number, such as `a346429.toml`. This suits a
    /// file that is not for uploading.
    pub fn companion(&self, extension: &str) -> String {
        format!("a{}.{extension}", &self.id[1..])
    }

    /// Returns the file name of the upload that comes after `place` others with the same extension, such as
    /// `a346429_1.png`. The count starts at `first_file_number`, or at 0, which has no suffix.
    pub fn upload(&self, extension: &str, place: u64) -> String {
        match self.first_file_number.unwrap_or(0) + place {
            0 => self.companion(extension),
            number => format!("a{}_{number}.{extension}", &self.id[1..]),
        }
    }

    /// Returns the name by which a link refers to the upload `file`. That is `file` itself, unless the sequence is
    /// catalogued and no first file number was given. Its entry may then have files of its own, so the name has the
    /// placeholder `[number]`.
    pub fn name_in_a_link(&self, file: &str, extension: &str) -> String {
        let is_unknown = self.first_file_number.is_none() && catalogue::find(&self.id).is_some();
        if is_unknown { format!("a{}_[number].{extension}", &self.id[1..]) } else { file.into() }
    }

    pub fn next_upload(&self, extension: &str) -> String {
        let place = self.finished.iter().filter(|file| file.name.ends_with(extension)).count();
        self.upload(extension, place as u64)
    }

    /// Opens the file `name` for writing. It appears only if it is passed to [`Folder::keep`]. If the author has edited
    /// the file of that name and `force` is off, the new file has a name such as `entry.new.txt`.
    pub fn create(&mut self, name: &str) -> Result<Staged> {
        if !self.force && self.manifest.is_edited(name) {
            self.spared.push(name.into());
            return self.create(&name.replacen('.', ".new.", 1));
        }
        let mut outputs = Outputs::default();
        outputs.force = self.force || self.manifest.is_unchanged(name);
        outputs.add(self.path.join(name));
        outputs.check(&self.inputs)?;
        let mut file = outputs.open()?.remove(0);
        file.name = name.into();
        Ok(file)
    }

    pub fn keep(&mut self, mut file: Staged) -> Result<()> {
        let bytes = file.contents()?;
        self.manifest.record(&file.name, &bytes);
        self.finished.push(file);
        Ok(())
    }

    /// Returns a warning for each edited file that has been left as it is.
    pub fn warnings(&self) -> impl Iterator<Item = Message> {
        self.manifest.names().filter(|name| self.spared.iter().any(|spared| spared == name)).map(|name| {
            let mut new = name.to_string();
            while self.spared.contains(&new) {
                new = new.replacen('.', ".new.", 1);
            }
            Message::warning(format!("{name} was edited, so it is left as it is, and the new one is {new}."))
        })
    }

    /// Writes the manifest of checksums, and passes it with the kept files to `commit`, which puts them in place. If
    /// the page `is_complete`, it then removes the unedited files of an earlier page that this one does not use.
    pub fn finish<T>(mut self, is_complete: bool, commit: impl FnOnce(Vec<Staged>) -> Result<T>) -> Result<T> {
        let is_stale = |name: &&str| {
            let is_in_use =
                self.finished.iter().any(|file| file.name == *name) || self.inputs.count(&self.path.join(name)) > 0;
            is_complete && !is_in_use && self.manifest.is_unchanged(name)
        };
        let stale: Vec<String> = self.manifest.names().filter(is_stale).map(String::from).collect();
        let mut file = self.create(manifest::NAME)?;
        file.write_all(self.manifest.text(&stale).as_bytes())?;
        self.finished.push(file);
        let outcome = commit(std::mem::take(&mut self.finished))?;
        for name in stale {
            std::fs::remove_file(self.path.join(&name)).map_err(|error| Error::io(error).within(&name))?;
        }
        Ok(outcome)
    }
}

fn make_with_parents(path: &Path) -> Result<Vec<Scratch>> {
    let missing: Vec<_> =
        path.ancestors().take_while(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()).collect();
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
