//! Reads the files that a walk needs, and hands the core their contents.

use super::Inputs;
use crate::base::error::{Error, Result};
use crate::base::host::Host;
use crate::input::{self, InputFormat, Labels, Squares};
use crate::recipe::{FILE_KEYS, Kind, Recipe};
use crate::subject::run::{Files, Setup};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// Where the squares come from.
pub enum Source {
    Rule,
    File(PathBuf),
    /// With the name of the file that it comes from, if that is known.
    Stream(Box<dyn Read + Send>, Option<String>),
    Points(Vec<(i32, i32)>),
}

impl Source {
    /// The files that a job with this source and recipe reads.
    pub fn inputs(&self, recipe: &Recipe) -> Inputs {
        let mut paths = Vec::from_iter(recipe.source.clone());
        paths.extend(FILE_KEYS.iter().filter_map(|file| recipe.get(file.key)).map(PathBuf::from));
        if let Self::File(path) = self {
            paths.push(path.clone());
        }
        Inputs::new(&paths, matches!(self, Self::Stream(..)))
    }

    /// The recipe is checked first, so that a mistake in it costs no reading.
    pub fn load(self, recipe: Recipe, format: Option<InputFormat>, host: &dyn Host) -> Result<Setup> {
        self.read(recipe, format, host)?.with_listed_terms(host)
    }

    /// As [`Source::load`], but it never walks.
    pub fn read(self, recipe: Recipe, format: Option<InputFormat>, host: &dyn Host) -> Result<Setup> {
        let read =
            |key, what| recipe.parse(key, |path| read_values(path, what, host).map_err(|error| error.within(path)));
        let files = Files { labels: read("label-file", "label")?, data: read("data", "term")? };
        let first_is_given = recipe.get("first").is_some();
        let setup = Setup::new(recipe, files)?;
        let board = setup.rule.board;
        let Reader { name, place, stream } = match self {
            Self::Rule => return setup.without_data(),
            Self::Points(points) => {
                let squares = Squares::from_points(&points, board).map_err(|error| error.within("the points"))?;
                return setup.with_data("a list of points".into(), squares, host);
            }
            Self::File(path) => Reader::open(&path)?,
            Self::Stream(stream, Some(name)) => Reader { place: name.clone(), name, stream },
            Self::Stream(stream, None) => {
                Reader { name: "a stream of squares".into(), place: "the input".into(), stream }
            }
        };
        if setup.rule.kind == Kind::Graph
            && matches!(format, None | Some(InputFormat::BFile | InputFormat::List | InputFormat::Digits))
        {
            let terms = input::read_series(stream, format, host).map_err(|error| error.within(place))?;
            return Setup::of_terms(setup.recipe, &name, terms);
        }
        let squares =
            input::read_walk(stream, format, board, first_is_given, host).map_err(|error| error.within(place))?;
        setup.with_data(name, squares, host)
    }
}

struct Reader {
    /// What a stored recipe calls it.
    name: String,
    /// What an error calls it.
    place: String,
    stream: Box<dyn Read + Send>,
}

impl Reader {
    fn open(path: &Path) -> Result<Self> {
        let place = path.display().to_string();
        let file = File::open(path).map_err(|error| Error::unreadable(error).within(&place))?;
        Ok(Self { name: path.file_name().unwrap_or_default().display().to_string(), place, stream: Box::new(file) })
    }
}

fn read_values(path: &str, what: &str, host: &dyn Host) -> Result<Labels> {
    input::read_values(File::open(path).map_err(Error::unreadable)?, None, what, host)
}
