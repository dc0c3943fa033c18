//! Reads the files that a walk needs, and passes their contents to the code that does no I/O.

use super::Inputs;
use crate::base::error::{Error, Result};
use crate::base::host::Host;
use crate::input::{EarlierRun, InputFile, InputOptions, Squares};
use crate::recipe::{Files, Recipe};
use crate::subject::Forecast;
use crate::subject::Setup;
use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

/// Where the squares of a walk come from.
pub enum Source {
    Rule,
    /// The rule, which continues after the steps in this file from an earlier run.
    Resumed(PathBuf),
    File(PathBuf),
    /// A stream of squares, and the name that messages give it.
    Stream(Box<dyn Read + Send>, String),
    Points(Vec<(i32, i32)>),
}

impl Source {
    /// Returns the files that a job with this source and `recipe` reads, so that no output replaces them.
    pub fn inputs(&self, recipe: &Recipe) -> Inputs {
        Inputs::new(&self.paths(recipe), matches!(self, Self::Stream(..)))
    }

    /// Returns the paths of the files that a job with this source and `recipe` reads.
    pub fn paths(&self, recipe: &Recipe) -> Vec<PathBuf> {
        let mut paths = recipe.paths();
        if let Self::File(path) | Self::Resumed(path) = self {
            paths.push(path.clone());
        }
        paths
    }

    /// Checks `recipe`, reads this source, and returns the resulting setup. The recipe is checked first, so that a
    /// mistake in it is reported before a long input is read.
    pub fn read(self, recipe: Recipe, options: &InputOptions, host: &dyn Host) -> Result<Setup> {
        let files = &read_files(&recipe, host)?;
        let draft = Setup::new(recipe.clone(), files)?;
        // An error shows the whole path, but a stored recipe has just the file name.
        let (place, name, stream) = match self {
            Self::Rule => return recipe.check_needs_no_input().map(|()| draft),
            Self::Resumed(path) => {
                recipe.check_needs_no_input()?;
                return draft.resumed(&path.display().to_string(), |chosen| {
                    EarlierRun::read(File::open(&path).map_err(Error::unreadable)?, chosen, host)
                });
            }
            Self::Points(points) => {
                let squares =
                    Squares::from_points(&points, draft.board()).map_err(|error| error.within("the points"))?;
                return Setup::from_squares(recipe, files, "a list of points", squares, host);
            }
            Self::File(path) => {
                let file = File::open(&path).map_err(|error| Error::unreadable(error).within(path.display()))?;
                (
                    path.display().to_string(),
                    path.file_name().unwrap_or_default().display().to_string(),
                    Box::new(file) as _,
                )
            }
            Self::Stream(stream, name) => (name.clone(), name, stream),
        };
        let file = InputFile::open(stream).map_err(|error| error.within(&place))?;
        if matches!(draft.forecast(), Forecast::Series) && options.allows_terms() {
            let terms = file.read_series(options, host).map_err(|error| error.within(place))?;
            return Setup::from_terms(recipe, files, &name, terms);
        }
        let board = recipe.board_for_a_file(file.a_number(&name))?;
        let squares = file.read_walk(options, board, host);
        Setup::from_squares(recipe, files, &name, squares.map_err(|error| error.within(place))?, host)
    }
}

pub fn read_files(recipe: &Recipe, host: &dyn Host) -> Result<Files> {
    recipe.read_files(|path, noun| {
        let file = File::open(path).map_err(Error::unreadable);
        file.and_then(|file| InputFile::open(file)?.read_values(noun, host)).map_err(|error| error.within(path))
    })
}
