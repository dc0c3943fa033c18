//! Recipes: the settings as text, and what they mean once they are parsed.

mod catalogue;
mod colours;
pub mod embedded;
mod file;
mod keys;
mod look;
mod motion;
mod moves;
mod rule;

pub use colours::{Colours, Rgb};
pub use file::Destination;
pub use look::{Look, MAX_SIDE, Mark, Size, Style};
pub use motion::{Camera, Motion, Pace};
pub use moves::Moves;
pub use rule::Rule;

use crate::base::error::{Error, Result, refuse};
use crate::base::quantity;
use crate::base::wording::{printable, quoted};
use crate::expr::{Lets, check_let_name};
use keys::Group;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

/// Where a rule that nobody has catalogued stops, unless told otherwise.
pub const TYPED_RULE_STEPS: u64 = 100_000;

/// Far beyond any walk's reach, and exact in the floating point of JSON readers.
const MAX_STEPS: u64 = 1_000_000_000_000_000;
const WHOLE_NUMBER_KEYS: [&str; 10] =
    ["steps", "terms", "offset", "let", "search-limit", "size", "window", "max-bytes", "frames", "loop"];
const EXPRESSION_KEYS: [&str; 5] = ["where", "rank", "label", "term", "highlight"];
const MAX_LETS: usize = 100;
const MAX_CREDIT_LENGTH: usize = 1000;

/// A walk and the way to draw it.
///
/// A recipe is a set of keys with values. The keys are the command's flags without their dashes,
/// and the values are written as on the command line.
///
/// ```
/// let recipe = walkplot::Recipe::new().with("moves", "king")?.with("rank", "numdiv(n), -n")?.with("size", 800)?;
/// assert_eq!(recipe.get("moves"), Some("king"));
/// # Ok::<(), walkplot::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Recipe {
    values: BTreeMap<&'static str, String>,
    /// The id, author and so on that came with a stored walk. They hold only while its rule does.
    inherited: BTreeMap<&'static str, String>,
    lets: Lets,
    /// The file that this recipe was read from.
    source: Option<PathBuf>,
}

impl Recipe {
    /// The language's defaults: step to the nearest unvisited square of the spiral.
    pub fn new() -> Self {
        Self::default()
    }

    /// A walk by its A-number or alias, or from a recipe file or a picture made by walkplot.
    pub fn open(walk: impl AsRef<Path>) -> Result<Self> {
        let path = walk.as_ref();
        let name = path.to_string_lossy();
        match catalogue::find(&name) {
            Some(recipe) => Ok(recipe),
            None if path.exists() || name.contains(['.', '/', '\\']) => file::read(path),
            None => Err(catalogue::unknown(&name)),
        }
    }

    /// Every published walk that walkplot knows, by rising A-number.
    pub fn catalogue() -> Vec<Self> {
        catalogue::recipes()
    }

    /// Reads the text of a recipe file.
    pub fn from_toml(text: &str) -> Result<Self> {
        file::parse(text, Path::new(""))
    }

    /// The text of a recipe file.
    pub fn to_toml(&self) -> String {
        self.toml_for(Destination::Folder(Path::new(".")))
    }

    /// Sets a key. `let` adds to the names that are there already.
    ///
    /// Changing the rule of a stored walk drops its A-number, author, title and description.
    /// An unknown key is refused here; a bad value, at the latest before the walk starts.
    pub fn with(mut self, key: &str, value: impl Display) -> Result<Self> {
        let (key, group) = keys::find(key)?;
        if group == Group::Rule {
            self.drop_inherited_credit();
        }
        let value = value.to_string();
        let checked = if WHOLE_NUMBER_KEYS.contains(&key) { quantity::check_unambiguous(&value) } else { Ok(()) };
        checked.and_then(|()| self.store(key, group, value)).map_err(|error| error.within(format_args!("--{key}")))?;
        Ok(self)
    }

    /// The value of a key, if it is set.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.values.get(key).or(self.inherited.get(key)).map(String::as_str)
    }

    /// The other names under which [`Recipe::open`] finds this walk.
    pub fn aliases(&self) -> Vec<&str> {
        catalogue::entry_for(self).map_or_else(Vec::new, |entry| entry.aliases.iter().map(String::as_str).collect())
    }

    fn store(&mut self, key: &'static str, group: Group, mut value: String) -> Result<()> {
        match key {
            "let" => return value.split(',').try_for_each(|definition| self.define(definition)),
            "terms" => return self.store("steps", group, terms_as_steps(&value)?),
            "id" => value = a_number(&value)?,
            _ if group == Group::Credit && value.len() > MAX_CREDIT_LENGTH => {
                refuse!("the text is {} bytes long; the limit is {MAX_CREDIT_LENGTH}", value.len())
            }
            _ if group == Group::Credit => value = printable(value.chars()),
            _ => {}
        }
        for rival in keys::rivals(key) {
            self.values.remove(rival);
        }
        self.values.insert(key, value);
        Ok(())
    }

    fn define(&mut self, definition: &str) -> Result<()> {
        let Some((name, value)) = definition.split_once('=') else {
            refuse!("{} is not a name with one value, as in `k=3`; `walkplot sweep` tries several", quoted(definition));
        };
        if value.contains("..") {
            refuse!("{} is a range; use `walkplot sweep` to try each value", quoted(value));
        }
        check_let_name(name.trim())?;
        self.lets.insert(name.trim().into(), quantity::integer(value)?);
        if self.lets.len() > MAX_LETS {
            refuse!("there are too many names; the limit is {MAX_LETS}");
        }
        Ok(())
    }

    /// The parsed value of a key. An error names the key.
    fn parsed<T>(&self, key: &str, parse: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(parse).transpose().map_err(|error| error.within(format_args!("--{key}")))
    }

    /// The steps asked for, if any were. `Some(None)` means all.
    pub(crate) fn steps(&self) -> Result<Option<Option<u64>>> {
        self.parsed(
            "steps",
            |text| if is_all(text) { Ok(None) } else { quantity::count(text, 0..=MAX_STEPS).map(Some) },
        )
    }

    /// The steps to make when none were asked for, if this is a catalogued walk.
    pub(crate) fn catalogued_steps(&self) -> Option<u64> {
        catalogue::entry_for(self).map(catalogue::Entry::usual_steps)
    }

    /// The recipe with a key that a file of data has settled. The walk keeps its credits.
    pub(crate) fn learning(mut self, key: &'static str, value: impl Display) -> Self {
        self.values.insert(key, value.to_string());
        self
    }

    /// The steps after which it is trapped, if this is a catalogued finite walk.
    pub(crate) fn catalogued_length(&self) -> Option<u64> {
        catalogue::entry_for(self)?.trapped_after
    }

    pub(crate) fn without(mut self, keys: &[&str]) -> Self {
        self.values.retain(|key, _| !keys.contains(key));
        self
    }

    /// Whether the recipe bears the A-number of a catalogued walk but has another rule.
    pub(crate) fn belies_its_id(&self) -> bool {
        self.get("id").and_then(catalogue::find).is_some() && catalogue::entry_for(self).is_none()
    }

    pub(crate) fn catalogued(name: &str) -> Option<Self> {
        catalogue::find(name)
    }

    pub(crate) fn has_any(&self, keys: &[&str]) -> bool {
        keys.iter().any(|key| self.get(key).is_some())
    }

    /// Whether it came as a published walk, with an A-number.
    pub(crate) fn has_inherited_credit(&self) -> bool {
        self.inherited.contains_key("id")
    }

    pub(crate) fn drop_inherited_credit(&mut self) {
        self.inherited.clear();
    }

    /// What is read as it always was, but is likely to be a slip.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let chained = EXPRESSION_KEYS.into_iter().filter_map(|key| {
            let chain = quoted(crate::expr::chained_comparison(self.get(key)?)?);
            Some(format!("Warning: --{key}: {chain} compares the 0 or 1 of its first comparison; join two with `&&`."))
        });
        let ambiguous = WHOLE_NUMBER_KEYS.into_iter().filter_map(|key| {
            let error = quantity::check_unambiguous(self.get(key)?).err()?;
            Some(format!("Warning: {key}: {error}. It was read with a decimal point."))
        });
        chained.chain(ambiguous).collect()
    }

    /// The files that the recipe reads.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        self.source.iter().cloned().chain(self.get("label-file").map(PathBuf::from)).collect()
    }

    /// The keys that say how to walk, with their values.
    fn rule_values(&self) -> Vec<(&'static str, &str)> {
        keys::in_group(Group::Rule).filter_map(|key| Some((key, self.get(key)?))).collect()
    }
}

fn is_all(text: &str) -> bool {
    text.trim().eq_ignore_ascii_case("all")
}

fn terms_as_steps(text: &str) -> Result<String> {
    Ok(if is_all(text) { "all".into() } else { (quantity::count(text, 1..=MAX_STEPS)? - 1).to_string() })
}

/// An A-number in its usual form. It goes into file names, so nothing else will do.
fn a_number(text: &str) -> Result<String> {
    text.trim()
        .strip_prefix(['A', 'a'])
        .filter(|digits| (1..=7).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit()))
        .map(|digits| format!("A{digits:0>6}"))
        .ok_or_else(|| Error::input(format!("{} is not an A-number such as A346429", quoted(text))))
}
