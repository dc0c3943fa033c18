//! Recipes: the settings as text, and what they mean once they are parsed.

mod board;
pub mod catalogue;
mod close_up;
mod colours;
mod credit;
mod files;
mod film;
mod graph_window;
mod keys;
mod kind;
mod leaps;
mod length;
mod listing;
mod look;
mod marks;
mod merge;
mod migration;
mod moves;
mod picture;
mod picture_defaults;
mod rule;
mod rule_source;
mod size;
mod start;
mod symmetry;
mod team;
mod toml_text;
mod variations;

pub use board::BoardRule;
pub use close_up::{CloseUp, Place};
pub use colours::{ColourScale, Colours, plain_name};
pub use credit::Credit;
pub use files::Files;
pub use film::{Camera, ColourSpan, FilmSettings, Pace};
pub use graph_window::{AxisRange, GraphWindow};
pub use keys::{Key, KeyGroup};
pub use kind::Kind;
pub use leaps::{Leaper, Leaps};
pub use length::Length;
pub use listing::Listing;
pub use look::Look;
pub use marks::{BuiltInMark, MarkLook, OwnMark};
pub use moves::Moves;
pub use picture::{Layers, PictureSettings, StyleName, WrittenExpr};
pub use picture_defaults::PictureDefaults;
pub use rule::{Avoid, FillingRule, PlacementRule, Rule, RuleCore, State, Stuck, Tie, TurtleRule, WalkRule};
pub use size::Size;
pub use symmetry::{Flip, Symmetry};
pub use team::Pieces;
pub use variations::SweptKey;

use crate::base::error::{Error, Result, refuse};
use crate::base::wording::{choose, quoted};
use crate::expr::{Closure, Lets};
use catalogue::CatalogueEntry;
use keys::{KEYS, ValueSyntax};
use merge::Setting;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;

/// The A-number of the walk that the command starts from if no walk is named and no key says how to move.
const DEFAULT_WALK: &str = "A346429";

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
    settings: BTreeMap<&'static str, Setting>,
    /// The number of merges and calls of [`Recipe::set`] so far, which records the order in which keys were given.
    merges: u32,
    lets: Lets,
    pub(crate) filter_closures: Vec<Closure>,
    pub(crate) rank_closures: Vec<Closure>,
    /// The file that this recipe was read from.
    pub(crate) source: Option<PathBuf>,
}

impl Recipe {
    /// Creates an empty recipe, whose default rule steps to the nearest unvisited square of the spiral.
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns the recipe into which the command merges `keys` when no walk is named.
    ///
    /// That is A346429, unless one of the keys [says how to move](Key::says_how_to_move). Then it is [`Recipe::new`].
    pub fn default_for(keys: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let says_how_to_move = |name: &str| keys::find(name).is_ok_and(|key| key.says_how_to_move);
        if keys.into_iter().any(|name| says_how_to_move(name.as_ref())) {
            return Self::new();
        }
        catalogue::find(DEFAULT_WALK).expect("the default walk is in the catalogue")
    }

    /// Returns every published walk that walkplot knows, sorted by A-number.
    pub fn catalogue() -> Vec<Self> {
        catalogue::recipes()
    }

    /// Returns every key that a recipe can have.
    pub fn keys() -> &'static [Key] {
        KEYS
    }

    /// Sets one key, as [`Recipe::merge`] does.
    ///
    /// # Errors
    ///
    /// Fails if the key is unknown. Most bad values are reported later, by [`Recipe::check`] or before the walk starts.
    pub fn with(self, key: &str, value: impl Display) -> Result<Self> {
        self.merge([(key, value)])
    }

    /// Unsets a key, so that its default holds. If that changes a stored walk's rule, its A-number, author, title and
    /// description go too.
    #[must_use]
    pub fn without(self, key: &str) -> Self {
        let mut changed = self.clone();
        let key = keys::find(key).map_or(key, |known| known.name);
        changed.settings.remove(key);
        if key == "let" {
            changed.lets = Lets::default();
        }
        if !changed.has_the_rule_of(&self) {
            changed.drop_inherited_credit();
        }
        changed
    }

    /// Returns the value of a key, if it is set and has not been overridden, as `size` can be by `scale`. The names
    /// that `let` defines are not available here.
    pub fn get(&self, key: &str) -> Option<&str> {
        let setting = self.settings.get(key)?;
        if self.is_displaced(key) { None } else { Some(&setting.text) }
    }

    /// Returns the heading under which the catalogue lists this walk, such as "Turtles", or `None` if it is not listed.
    pub fn catalogue_heading(&self) -> Option<&'static str> {
        catalogue::entry_for(self).map(CatalogueEntry::heading)
    }

    /// Returns the other names under which [`Recipe::open`] finds this walk.
    pub fn aliases(&self) -> Vec<&str> {
        catalogue::entry_for(self).map_or_else(Vec::new, |entry| entry.aliases.iter().map(String::as_str).collect())
    }

    /// Parses the value of `key`, if it is set. An error names the key.
    fn parse<T>(&self, key: &'static str, parse: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        debug_assert!(keys::find(key).is_ok());
        self.get(key).map(parse).transpose().map_err(|error| error.in_key(key))
    }

    /// Returns the value of `key`, or else its default from the table of keys, or else an empty string.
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
                "a recipe with a closure cannot be stored; say its rule with expressions in `where` and `rank`, or write no recipe file"
            );
        }
        Ok(())
    }

    /// Returns whether the two recipes have the same values for the keys of the rule, apart from spaces, the case of
    /// keywords, and defaults that are spelt out. Closures and the names of `let` are not compared.
    fn has_the_rule_of(&self, other: &Self) -> bool {
        let mut rule_keys = KEYS.iter().filter(|key| key.group == KeyGroup::Rule);
        rule_keys.all(|key| self.normal_form(key) == other.normal_form(key))
    }

    /// Returns the value of a key of the rule, or else its default, in a form that can be compared with another
    /// recipe's. Spaces and case are normalised where they do not matter.
    fn normal_form(&self, key: &Key) -> Option<String> {
        let has = |name| self.get(name).is_some();
        let is_a_turtle = has("turn") || has("forward");
        let default = match key.name {
            "turn" | "forward" if !is_a_turtle => None,
            "moves" if is_a_turtle => Some("wazir"),
            "max-visits" if is_a_turtle => Some("any"),
            "label" if has("fill") => Some("value"),
            "term" if has("records") => None,
            _ => key.default,
        };
        let text = self.get(key.name).or(default)?;
        if matches!(key.syntax, ValueSyntax::Path(_)) {
            return Some(text.into());
        }
        let has_names = key.syntax == ValueSyntax::Expression || text.contains(['(', '=']);
        let compact = text.replace(' ', "");
        Some(if has_names { compact } else { compact.to_lowercase() })
    }

    /// Returns the keys of the rule that are set, with their values.
    fn rule_values(&self) -> Vec<(&'static str, &str)> {
        let rule_keys = KEYS.iter().filter(|key| key.group == KeyGroup::Rule);
        rule_keys.filter_map(|key| Some((key.name, self.get(key.name)?))).collect()
    }
}

/// Normalises an A-number, such as `a45` to `A000045`. Any other text is an error, since the result goes into file
/// names.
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
    fn unsetting_a_key_of_the_rule_drops_the_credit() {
        let recipe = Recipe::default_for(["steps"]);
        assert_eq!(recipe.clone().without("steps").get("id"), Some("A346429"));
        let plain = recipe.without("where");
        assert_eq!([plain.get("where"), plain.get("id")], [None, None]);
    }

    #[test]
    fn every_default_parses_and_every_catalogued_walk_survives_its_own_text() {
        for recipe in Recipe::catalogue().into_iter().chain([Recipe::new()]) {
            let again = Recipe::from_toml(&recipe.shareable_toml()).unwrap();
            assert_eq!(again.settings, recipe.settings);
            let rule = Rule::new(&again, &Files::default()).unwrap();
            assert!(PictureSettings::new(&again, &PictureDefaults::for_a_rule(&rule, false)).is_ok());
            assert!(FilmSettings::new(&again).is_ok());
        }
    }
}
