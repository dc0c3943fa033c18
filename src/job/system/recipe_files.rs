//! Recipes on disk. A recipe file names its label file and its data file relative to itself.

use crate::base::error::{Error, Result, refuse};
use crate::input::text;
use crate::recipe::{Recipe, catalogue};
use crate::render::encode::embedded::{self, MAX_BYTES};
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

impl Recipe {
    /// Opens a catalogued walk by its A-number, its alias or the URL of its entry, or reads a recipe file or a picture
    /// made by walkplot.
    ///
    /// # Errors
    ///
    /// Fails if `walk` names neither a catalogued walk nor a readable file, or if the file holds no valid recipe.
    pub fn open(walk: impl AsRef<Path>) -> Result<Self> {
        let path = walk.as_ref();
        let name = path.to_string_lossy();
        match catalogue::find(&name) {
            Some(recipe) => Ok(recipe),
            None if !path.exists()
                && let Some(number) = catalogue::a_number_in(&name) =>
            {
                Err(catalogue::unknown(&number))
            }
            None if path.exists() || name.contains(['.', '/', '\\']) => read(path).map_err(|error| error.within(name)),
            None => Err(catalogue::unknown(&name)),
        }
    }

    /// Parses a recipe from the content of a recipe file, or of a picture made by walkplot.
    ///
    /// # Errors
    ///
    /// Fails if `bytes` are not a recipe in TOML or a picture with one embedded, or if the recipe is too long.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let text = match embedded::extract(&bytes[..bytes.len().min(MAX_BYTES + 1)])? {
            Some(text) => text,
            None if bytes.len() > MAX_BYTES => {
                refuse!("a recipe is at most {MAX_BYTES} bytes long; to draw a file of squares, use ⟨from⟩")
            }
            None => text::read_all(text::stream(bytes)?)?,
        };
        Self::from_toml(&text)
    }

    /// Returns the recipe as TOML, with its paths relative to the current folder. A closure cannot be stored, so the
    /// text then records that one is missing.
    pub fn to_toml(&self) -> String {
        self.toml_in(Path::new("."))
    }

    /// Returns the text of a recipe file whose paths are relative to `folder`.
    pub(crate) fn toml_in(&self, folder: &Path) -> String {
        self.with_paths(|path| relative(path, folder)).toml()
    }
}

fn read(path: &Path) -> Result<Recipe> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(Error::unreadable)?;
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut recipe = Recipe::from_bytes(&bytes)?.with_paths(|file| folder.join(file));
    recipe.source = Some(path.into());
    Ok(recipe)
}

/// Returns `path` relative to `folder`, or unchanged if either does not exist.
fn relative(path: &Path, folder: &Path) -> PathBuf {
    let (Ok(path), Ok(folder)) = (path.canonicalize(), folder.canonicalize()) else { return path.into() };
    let shared = path.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    folder.components().skip(shared).map(|_| Component::ParentDir).chain(path.components().skip(shared)).collect()
}
