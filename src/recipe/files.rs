//! The keys that name files, and the settings that a recipe takes from a file's content.

use super::keys::{KEYS, ValueSyntax};
use super::{Credit, Recipe, catalogue, team};
use crate::base::error::{Result, refuse};
use crate::base::wording::{one_line, quoted};
use crate::input::{BoardChoice, Labels, Squares};
use std::path::{Path, PathBuf};

/// The contents of the files that the keys `label-file` and `data` name.
#[derive(Clone, Default)]
pub struct Files {
    pub labels: Option<Labels>,
    pub data: Option<Labels>,
}

/// Returns each key that holds a path, with the key that holds only that file's name in a shared recipe.
fn path_keys() -> impl Iterator<Item = (&'static str, &'static str)> {
    KEYS.iter().filter_map(|key| match key.syntax {
        ValueSyntax::Path(name_key) => Some((key.name, name_key)),
        _ => None,
    })
}

pub fn file_name(path: &str) -> String {
    one_line(&Path::new(path).file_name().unwrap_or_default().to_string_lossy())
}

/// Fails if the first index in a label file is 2 or more, since it is then unclear whether the indices are square
/// numbers. `first_square` is the board's first number, for the error's advice.
fn check_first_index(labels: &Labels, first_square: i64) -> Result<()> {
    let Some(index @ 2..) = labels.first_index else { return Ok(()) };
    refuse!(
        "the index starts at {index}, so it may or may not be the square's number; give the file to ⟨data⟩ instead, \
         with `⟨label 'if(n < {index}, 0, data(n))'⟩` if it is, or with `⟨label 'data(n + {})'⟩` to put the first \
         label on square {first_square}",
        index - first_square
    )
}

impl Recipe {
    /// Reads the files of `label-file` and `data`. `read` is given a path, and the noun for a value in that file. Fails
    /// if the recipe records that it needs one of those files, but has no path for it.
    pub(crate) fn read_files(&self, read: impl Fn(&str, &str) -> Result<Labels>) -> Result<Files> {
        for (key, name_key) in path_keys() {
            if let Some(name) = self.get(name_key) {
                let noun = key.trim_end_matches("-file");
                refuse!("this walk needs its {noun} file {}; give it with ⟨{key}⟩", quoted(name));
            }
        }
        let first_square = self.board()?.first;
        let labels = self.parse("label-file", |path| {
            let labels = read(path, "label")?;
            check_first_index(&labels, first_square).map_err(|error| error.within(path))?;
            Ok(labels)
        })?;
        let data = self.parse("data", |path| read(path, "term"))?;
        Ok(Files { labels, data })
    }

    /// Returns the paths of the files that the recipe names, and of the file that it was read from.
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

    /// Returns the recipe as TOML that can be shared with others: each key that holds a path is replaced by a `needs-…`
    /// key with just the file's name.
    pub(crate) fn shareable_toml(&self) -> String {
        let mut shareable = self.clone();
        for (key, name_key) in path_keys() {
            if let Some(path) = self.get(key) {
                shareable.set(name_key, file_name(path));
            }
        }
        shareable.toml()
    }

    /// Fails if the recipe was stored for a walk that was read from a file, and so cannot run without that file.
    pub(crate) fn check_needs_no_input(&self) -> Result<()> {
        if let Some(name) = self.get("needs-from") {
            refuse!("this walk was drawn from a data file, and needs that file: {}; give it with ⟨from⟩", quoted(name));
        }
        Ok(())
    }

    /// Returns the board on which to read a file of squares, and which parts of that board the recipe fixes. If the
    /// recipe leaves the numbering open and the file names the catalogued walk `a_number`, that walk's board is used.
    pub(crate) fn board_for_a_file(&self, a_number: Option<String>) -> Result<BoardChoice> {
        // A published walk, or a recipe that was stored with its file, is on the spiral if it names no board.
        let is_settled = Credit::from_recipe(self).is_inherited || self.get("needs-from").is_some();
        let mut choice = BoardChoice {
            board: self.board()?,
            is_numbering_given: is_settled || self.get("board").is_some(),
            is_first_given: self.get("first").is_some(),
            named_walk: None,
        };
        if choice.is_numbering_given {
            return Ok(choice);
        }
        let Some(walk) = a_number.as_deref().and_then(catalogue::find) else { return Ok(choice) };
        let mut board = walk.board()?;
        if choice.is_first_given {
            board.first = choice.board.first;
        }
        if board != choice.board {
            choice.board = board;
            choice.named_walk = a_number;
        }
        Ok(choice)
    }

    /// Adapts the recipe to the `squares` that were read from the file `name`. It records `name` in `needs-from`, takes
    /// the file's `board`, and fills in `start`, `first`, `offset` and `walkers` where the recipe leaves them open.
    pub(crate) fn fit_to(&mut self, name: &str, squares: &Squares) {
        self.set("needs-from", name);
        if self.board().is_ok_and(|board| board.numbering != squares.board.numbering) {
            self.set("board", squares.board.numbering.name());
        }
        let has_team = team::piece_count(self) > 1 || team::start_count(self) > 1;
        let walkers = if has_team { None } else { squares.walkers.team_size };
        self.fit_starts_to(squares);
        let found =
            [("first", Some(squares.board.first)), ("offset", squares.offset), ("walkers", walkers.map(i64::from))];
        for (key, value) in found {
            // The default of each is 1.
            if let Some(value) = value.filter(|&value| value != 1 && self.get(key).is_none()) {
                self.set(key, value);
            }
        }
    }

    /// Sets `start` to each walker's first square in `squares`, if the walkers start on separate squares and the recipe
    /// leaves the start open.
    fn fit_starts_to(&mut self, squares: &Squares) {
        let has_own_start =
            self.get("start").is_some() || self.get("place").is_some() || Credit::from_recipe(self).is_inherited;
        if has_own_start || !squares.walkers.starts_apart {
            return;
        }
        let starts = squares.points().take(squares.walkers.team_size.unwrap_or(1).into());
        let numbers: Vec<String> = starts.map(|point| squares.board.number_of(point).to_string()).collect();
        self.set("start", numbers.join("; "));
    }
}
