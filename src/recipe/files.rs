//! The keys that name files, and what a file tells a recipe.

use super::keys::{KEYS, Syntax};
use super::{Recipe, team};
use crate::base::error::{Result, refuse};
use crate::base::wording::{one_line, quoted};
use crate::input::{Labels, Squares};
use std::path::{Path, PathBuf};

/// What the files of `label-file` and `data` hold.
#[derive(Clone, Default)]
pub struct Files {
    pub labels: Option<Labels>,
    pub data: Option<Labels>,
}

/// Each key that holds a path, and the key that holds just the file's name.
fn path_keys() -> impl Iterator<Item = (&'static str, &'static str)> {
    KEYS.iter().filter_map(|key| match key.syntax {
        Syntax::Path(name_key) => Some((key.name, name_key)),
        _ => None,
    })
}

pub fn file_name(path: &str) -> String {
    one_line(&Path::new(path).file_name().unwrap_or_default().to_string_lossy())
}

impl Recipe {
    /// `read` is given a path, and the noun for a value in that file.
    pub(crate) fn read_files(&self, read: impl Fn(&str, &str) -> Result<Labels>) -> Result<Files> {
        for (key, name_key) in path_keys() {
            if let Some(name) = self.get(name_key) {
                let noun = key.trim_end_matches("-file");
                refuse!("this walk needs its {noun} file {}; give it with ⟨{key}⟩", quoted(name));
            }
        }
        let labels = self.parse("label-file", |path| read(path, "label"))?;
        let data = self.parse("data", |path| read(path, "term"))?;
        Ok(Files { labels, data })
    }

    /// Its own file, and those that it names.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        let named = path_keys().filter_map(|(key, _)| self.get(key)).map(PathBuf::from);
        named.chain(self.source.clone()).collect()
    }

    pub(crate) fn with_paths(&self, change: impl Fn(&Path) -> PathBuf) -> Self {
        let mut changed = self.clone();
        for (key, _) in path_keys() {
            if let Some(setting) = changed.settings.get_mut(key) {
                setting.text = change(Path::new(&setting.text)).display().to_string();
            }
        }
        changed
    }

    /// The text for something that will be handed to others. It holds no path.
    pub(crate) fn shareable_toml(&self) -> String {
        let mut shareable = self.clone();
        for (key, name_key) in path_keys() {
            if let Some(path) = self.get(key) {
                shareable.set(name_key, file_name(path));
            }
        }
        shareable.toml()
    }

    /// Fails if it was stored with a walk from a file.
    pub(crate) fn check_needs_no_input(&self) -> Result<()> {
        if let Some(name) = self.get("needs-from") {
            refuse!("this walk was drawn from a data file, and needs that file: {}; give it with ⟨from⟩", quoted(name));
        }
        Ok(())
    }

    /// If it does not, a file of squares may settle the first number.
    pub(crate) fn states_the_first_number(&self) -> bool {
        self.get("first").is_some()
    }

    /// Takes from a walk in a file what the keys leave open.
    pub(crate) fn fit_to(&mut self, name: &str, squares: &Squares) {
        self.set("needs-from", name);
        let walkers = squares.walkers.iter().max().filter(|_| team::piece_count(self) == 1);
        let found = [
            ("first", Some(squares.board.first)),
            ("offset", squares.offset),
            ("walkers", walkers.map(|&most| most.into())),
        ];
        for (key, value) in found {
            // The default of each is 1.
            if let Some(value) = value.filter(|&value| value != 1 && self.get(key).is_none()) {
                self.set(key, value);
            }
        }
    }
}
