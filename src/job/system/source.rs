//! Reads the files that a walk needs, and hands the core their contents.

use super::Inputs;
use crate::base::error::{Error, Result};
use crate::base::host::Host;
use crate::input::{self, InputFormat, Squares};
use crate::recipe::{Files, Kind, Recipe};
use crate::subject::Setup;
use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

/// Where the squares come from.
pub enum Source {
    Rule,
    File(PathBuf),
    /// With its name.
    Stream(Box<dyn Read + Send>, String),
    Points(Vec<(i32, i32)>),
}

impl Source {
    /// The files that a job with this source and recipe reads.
    pub fn inputs(&self, recipe: &Recipe) -> Inputs {
        let mut paths = recipe.paths();
        if let Self::File(path) = self {
            paths.push(path.clone());
        }
        Inputs::new(&paths, matches!(self, Self::Stream(..)))
    }

    /// The recipe is checked first, so that a mistake in it costs no reading.
    pub fn read(self, recipe: Recipe, format: Option<InputFormat>, host: &dyn Host) -> Result<Setup> {
        let files = &read_files(&recipe, host)?;
        let draft = Setup::new(recipe.clone(), files)?;
        // An error has the whole path, and a stored recipe just the name.
        let (place, name, stream) = match self {
            Self::Rule => return recipe.check_needs_no_input().map(|()| draft),
            Self::Points(points) => {
                let squares =
                    Squares::from_points(&points, draft.board()).map_err(|error| error.within("the points"))?;
                return Setup::of_squares(recipe, files, "a list of points", squares, host);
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
        let may_be_terms = matches!(format, None | Some(InputFormat::BFile | InputFormat::List | InputFormat::Digits));
        if draft.kind == Kind::Graph && may_be_terms {
            let terms = input::read_series(stream, format, host).map_err(|error| error.within(place))?;
            return Setup::of_terms(recipe, files, &name, terms);
        }
        let squares = input::read_walk(stream, format, draft.board(), recipe.states_the_first_number(), host);
        Setup::of_squares(recipe, files, &name, squares.map_err(|error| error.within(place))?, host)
    }
}

pub fn read_files(recipe: &Recipe, host: &dyn Host) -> Result<Files> {
    recipe.read_files(|path, noun| {
        let file = File::open(path).map_err(Error::unreadable);
        file.and_then(|file| input::read_values(file, None, noun, host)).map_err(|error| error.within(path))
    })
}
