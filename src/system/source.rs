//! Reads the files that a walk needs, and hands the core their contents.

use super::Inputs;
use crate::base::error::{Error, Result};
use crate::base::host::Host;
use crate::input::{self, InputFormat, Labels, Squares};
use crate::recipe::Recipe;
use crate::walk::Setup;
use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

/// Where the squares come from.
pub enum Source {
    Rule,
    File(PathBuf),
    Stream(Box<dyn Read + Send>),
    Points(Vec<(i32, i32)>),
}

impl Source {
    /// The files that a job with this source and recipe reads.
    pub fn inputs(&self, recipe: &Recipe) -> Inputs {
        let mut paths = Vec::from_iter(recipe.source.clone());
        paths.extend(recipe.get("label-file").map(PathBuf::from));
        if let Self::File(path) = self {
            paths.push(path.clone());
        }
        Inputs::new(&paths, matches!(self, Self::Stream(_)))
    }

    /// The recipe is checked first, so that a mistake in it costs no reading.
    pub fn load(self, recipe: Recipe, format: Option<InputFormat>, host: &dyn Host) -> Result<Setup> {
        let labels = recipe.parse("label-file", |path| read_labels(path, host).map_err(|error| error.within(path)))?;
        let first_is_given = recipe.get("first").is_some();
        let setup = Setup::new(recipe, labels)?;
        let board = setup.rule.board;
        let read = |stream: &mut dyn Read| input::read_walk(stream, format, board, first_is_given, host);
        let (name, squares) = match self {
            Self::Rule => return setup.without_data(),
            Self::File(path) => {
                let squares = File::open(&path).map_err(Error::unreadable).and_then(|mut file| read(&mut file));
                (
                    path.file_name().unwrap_or_default().display().to_string(),
                    squares.map_err(|error| error.within(path.display()))?,
                )
            }
            Self::Stream(mut stream) => {
                ("a stream of squares".into(), read(&mut stream).map_err(|error| error.within("the input"))?)
            }
            Self::Points(points) => (
                "a list of points".into(),
                Squares::from_points(&points, board).map_err(|error| error.within("the points"))?,
            ),
        };
        setup.with_data(name, squares, host)
    }
}

fn read_labels(path: &str, host: &dyn Host) -> Result<Labels> {
    input::read_labels(File::open(path).map_err(Error::unreadable)?, host)
}
