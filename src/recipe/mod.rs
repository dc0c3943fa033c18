//! Recipes: the settings as text, and what they mean once they are parsed.

mod board;
pub mod catalogue;
mod close_up;
mod colours;
mod credit;
mod files;
mod film;
mod keys;
mod kind;
mod leaps;
mod length;
mod listing;
mod look;
mod marks;
mod migration;
mod moves;
mod picture;
mod picture_defaults;
mod rule;
mod rule_source;
mod start;
mod symmetry;
mod team;
mod toml_text;
mod variations;

pub use board::BoardRule;
pub use close_up::{CloseUp, Place};
pub use colours::{ColourScale, Colours};
pub use credit::Credit;
pub use files::Files;
pub use film::{Camera, ColourSpan, FilmSettings, Pace};
pub use keys::{Key, KeyGroup};
pub use kind::Kind;
pub use leaps::{Leaper, Leaps};
pub use length::Length;
pub use listing::Listing;
pub use look::Look;
pub use marks::{MarkLook, OwnMark};
pub use moves::Moves;
pub use picture::{Layers, LogAxes, PictureSettings, Size, StyleName, WrittenExpr};
pub use picture_defaults::PictureDefaults;
pub use rule::{Rule, Stuck, Tie};
pub use symmetry::{Flip, Symmetry};
pub use team::{Avoid, Filling, WalkerKind};
pub use variations::SweptKey;

use crate::base::error::{Error, Result, refuse};
use crate::base::quantity;
use crate::base::wording::{choose, listed, printable, quoted};
use crate::expr::{Closure, Definition, Lets, check_own_name, list_items};
use catalogue::CatalogueEntry;
use keys::{KEYS, Repeat, Syntax};
use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;

const MAX_LETS: usize = 100;
const MAX_PROSE_BYTES: usize = 1000;

const SWITCH: [(&str, bool); 2] = [("true", true), ("false", false)];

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
    pub(crate) filter_closures: Vec<Closure>,
    pub(crate) rank_closures: Vec<Closure>,
    /// The file that this recipe was read from.
    pub(crate) source: Option<PathBuf>,
}

impl Recipe {
    /// The language's defaults: step to the nearest unvisited square of the spiral.
    pub fn new() -> Self {
        Self::default()
    }

    /// Every published walk that walkplot knows, by rising A-number.
    pub fn catalogue() -> Vec<Self> {
        catalogue::recipes()
    }

    /// Every key that a recipe can have.
    pub fn keys() -> &'static [Key] {
        KEYS
    }

    /// Sets a key. `let`, `def` and `state` add to the names that are there already.
    ///
    /// Changing the rule of a stored walk drops its A-number, author, title and description.
    /// An unknown key is refused here; a bad value, by [`Recipe::check`] or before the walk starts.
    pub fn with(mut self, key: &str, value: impl Display) -> Result<Self> {
        let key = keys::find(key)?;
        if key.group == KeyGroup::Rule {
            self.drop_inherited_credit();
        }
        if key.name == "kind" && !value.to_string().trim().eq_ignore_ascii_case("walk") {
            catalogue::drop_own_look(&mut self);
        }
        self.store(key, value.to_string()).map_err(|error| error.in_key(key.name))?;
        Ok(self)
    }

    /// Sets a key as its flag does when it is given once for each of these values.
    ///
    /// All conditions of `where` or `select` hold, each further `rank` breaks ties, and `let`, `def`, `state`, `inset` and `mark`
    /// add up. Any other key of the rule takes just one value. For the rest the last counts.
    pub fn with_each(self, key: &str, values: &[&str]) -> Result<Self> {
        let Some(last) = values.last() else { return Ok(self) };
        let key = keys::find(key)?;
        match key.repeat {
            _ if values.len() == 1 => self.with(key.name, last),
            Repeat::LastCounts => self.with(key.name, last),
            Repeat::AllHold => self.with(key.name, conjunction(values)),
            Repeat::Listed(separator) => self.with(key.name, values.join(separator)),
            Repeat::EachDefines => values.iter().try_fold(self, |recipe, value| recipe.with(key.name, value)),
            Repeat::Refused => {
                let values = listed(values.iter().map(|value| quoted(value)));
                Err(Error::input(format!("it takes one value, and is given {values}")).in_key(key.name))
            }
        }
    }

    /// The value of a key, if it is set.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.values.get(key).or(self.inherited.get(key)).map(String::as_str)
    }

    /// The heading under which the catalogue lists this walk, such as "Turtles".
    pub fn catalogue_heading(&self) -> Option<&'static str> {
        catalogue::entry_for(self).map(CatalogueEntry::heading)
    }

    /// The other names under which [`Recipe::open`] finds this walk.
    pub fn aliases(&self) -> Vec<&str> {
        catalogue::entry_for(self).map_or_else(Vec::new, |entry| entry.aliases.iter().map(String::as_str).collect())
    }

    fn store(&mut self, key: &'static Key, value: String) -> Result<()> {
        if key.syntax == Syntax::WholeNumbers {
            quantity::check_unambiguous(&value)?;
        }
        match key.name {
            "let" => return value.split(',').try_for_each(|definition| self.define(definition)),
            "def" | "state" => self.set(key.name, with_definitions(self.get(key.name).unwrap_or_default(), &value)),
            "id" => self.set("id", a_number(&value)?),
            _ if key.syntax != Syntax::Prose => self.set(key.name, value),
            _ if value.len() > MAX_PROSE_BYTES => {
                refuse!("the text is {} bytes long; the limit is {MAX_PROSE_BYTES}", value.len())
            }
            _ => self.set(key.name, printable(value.chars())),
        }
        Ok(())
    }

    /// Sets a key to a value that needs no check. The walk keeps its credits.
    pub(crate) fn set(&mut self, key: &'static str, value: impl Display) {
        for rival in keys::find(key).map_or(&[][..], |key| self.rivals_of(key)) {
            self.values.remove(rival);
        }
        self.values.insert(key, value.to_string());

        if key == "camera" && !self.is_following() && self.get("size").is_some() {
            self.values.remove("scale");
        }
    }

    /// The keys that it takes the place of.
    fn rivals_of(&self, key: &Key) -> &'static [&'static str] {
        if self.is_following() { key.certain_conflicts() } else { key.conflicts }
    }

    fn is_following(&self) -> bool {
        self.get("camera").is_some_and(|camera| camera.trim().eq_ignore_ascii_case("follow"))
    }

    /// With the values of another recipe in place of its own.
    pub(crate) fn overridden_by(mut self, other: &Self) -> Self {
        for (key, value) in &other.values {
            self.set(key, value);
        }
        self
    }

    fn define(&mut self, definition: &str) -> Result<()> {
        let Some((name, value)) = definition.split_once('=') else {
            refuse!(
                "{} is not a name with one value, as in `k=3`⟦; `walkplot sweep` tries several⟧",
                quoted(definition)
            );
        };
        if value.contains("..") {
            refuse!("{} is a range, and a name has one value⟦; use `walkplot sweep` to try each⟧", quoted(value));
        }
        check_own_name(name.trim())?;
        self.lets.insert(name.trim().into(), quantity::integer(value)?);
        if self.lets.len() > MAX_LETS {
            refuse!("there are too many names; the limit is {MAX_LETS}");
        }
        Ok(())
    }

    /// The parsed value of a key, if it is set. An error names the key.
    fn parse<T>(&self, key: &'static str, parse: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        debug_assert!(keys::find(key).is_ok());
        self.get(key).map(parse).transpose().map_err(|error| error.in_key(key))
    }

    /// The value of a key that has a default in the table.
    fn text_or_default(&self, key: &'static str) -> &str {
        self.get(key).or_else(|| keys::find(key).ok()?.default).unwrap_or_default()
    }

    fn parse_or_default<T>(&self, key: &'static str, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        parse(self.text_or_default(key)).map_err(|error| error.in_key(key))
    }

    fn switch(&self, key: &'static str) -> Result<bool> {
        self.parse_or_default(key, |text| choose(text, "value", &SWITCH))
    }

    fn has_closure(&self) -> bool {
        !(self.filter_closures.is_empty() && self.rank_closures.is_empty())
    }

    pub(crate) fn check_can_be_stored(&self) -> Result<()> {
        if self.has_closure() {
            refuse!(
                "a recipe with a closure cannot be stored; say its rule with `where` and `rank`, or write no recipe file"
            );
        }
        Ok(())
    }

    pub(crate) fn drop_inherited_credit(&mut self) {
        self.inherited.clear();
    }

    /// Whether the two have the same rule, but for spaces.
    fn has_the_rule_of(&self, other: &Self) -> bool {
        let text = |recipe: &Self, key: &Key| recipe.get(key.name).map(|text| text.replace(' ', ""));
        KEYS.iter().filter(|key| key.group == KeyGroup::Rule).all(|key| text(self, key) == text(other, key))
    }

    /// The keys that say how to walk, with their values.
    fn rule_values(&self) -> Vec<(&'static str, &str)> {
        let rule_keys = KEYS.iter().filter(|key| key.group == KeyGroup::Rule);
        rule_keys.filter_map(|key| Some((key.name, self.get(key.name)?))).collect()
    }
}

/// One condition that holds where all of these do.
fn conjunction(conditions: &[&str]) -> String {
    let operand = |condition: &&str| {
        if condition.contains("||") { format!("({})", condition.trim()) } else { condition.trim().into() }
    };
    Vec::from_iter(conditions.iter().map(operand)).join(" && ")
}

/// A new definition takes the place of an old one with its name.
fn with_definitions(old: &str, new: &str) -> String {
    if old.is_empty() {
        return new.into();
    }
    let mut all = list_items(old, b';');
    for item in list_items(new, b';') {
        match all.iter_mut().find(|known| Definition::name_in(known) == Definition::name_in(item)) {
            Some(known) => *known = item,
            None => all.push(item),
        }
    }
    all.join("; ")
}

/// An A-number in its usual form. It goes into file names, so nothing else will do.
fn a_number(text: &str) -> Result<String> {
    text.trim()
        .strip_prefix(['A', 'a'])
        .filter(|digits| (1..=7).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit()))
        .map(|digits| format!("A{digits:0>6}"))
        .ok_or_else(|| Error::input(format!("{} is not an A-number such as A346429", quoted(text))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_takes_the_place_of_its_rival_and_a_new_rule_drops_the_credit() {
        let knight = catalogue::find("trapped-knight").unwrap().with("size", 99).unwrap().with("scale", 3).unwrap();
        assert_eq!([knight.get("size"), knight.get("id")], [None, Some("A316667")]);
        assert_eq!(knight.with("start", 2).unwrap().get("id"), None);
    }

    #[test]
    fn every_default_parses_and_every_catalogued_walk_survives_its_own_text() {
        for recipe in Recipe::catalogue().into_iter().chain([Recipe::new()]) {
            let again = Recipe::from_toml(&recipe.shareable_toml()).unwrap();
            assert_eq!((&again.values, &again.inherited), (&recipe.values, &recipe.inherited));
            let rule = Rule::new(&again, &Files::default()).unwrap();
            assert!(
                PictureSettings::new(&again, &PictureDefaults::of_a_rule(&rule, false)).is_ok()
                    && FilmSettings::new(&again).is_ok()
            );
        }
    }
}
