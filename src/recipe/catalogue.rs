//! The published walks, which are recipes like any other.

use super::keys::KEYS;
use super::merge::SettingOrigin;
use super::{KeyGroup, Recipe, toml_text};
use crate::base::error::Error;
use crate::base::wording::{quoted, suggestion};
use std::sync::{LazyLock, OnceLock};
use toml::{Table, Value};

/// The most steps that a finite catalogued walk may have and still run to its end by default. An entry's own default
/// length overrides this.
const WHOLE_WALK_STEPS: u64 = 5_000_000;
/// The default number of steps for a catalogued walk that sets no default length, and is not known to end within
/// [`WHOLE_WALK_STEPS`].
const SAMPLE_STEPS: u64 = 5000;

/// A published walk: its A-number, its recipe, and what is known of its length.
pub struct CatalogueEntry {
    id: String,
    /// The recipe's keys. Most runs need one entry, so they become a [`Recipe`] only on first use.
    keys: Table,
    recipe: OnceLock<Recipe>,
    pub aliases: Vec<String>,
    pub last_step: Option<u64>,
    usual_steps: Option<u64>,
}

static ENTRIES: LazyLock<Vec<CatalogueEntry>> = LazyLock::new(|| {
    let table: Table = include_str!("catalogue.toml").parse().expect("the catalogue is TOML");
    table.into_iter().map(|(id, keys)| CatalogueEntry::new(id, keys).expect("each entry is a table")).collect()
});

impl CatalogueEntry {
    fn new(id: String, keys: Value) -> Option<Self> {
        let Value::Table(mut keys) = keys else { return None };
        let aliases = keys.remove("aliases").map_or(Ok(Vec::new()), Value::try_into).ok()?;
        let last_step = keys.remove("last-step").map(Value::try_into).transpose().ok()?;
        let usual_steps = keys.remove("usual-steps").map(Value::try_into).transpose().ok()?;
        keys.insert("id".into(), id.clone().into());
        Some(Self { id, keys, recipe: OnceLock::new(), aliases, last_step, usual_steps })
    }

    fn recipe(&self) -> &Recipe {
        self.recipe.get_or_init(|| {
            let mut recipe = toml_text::from_table(&self.keys).expect("each entry is a recipe");
            mark_the_look_of(&recipe.clone(), &mut recipe);
            recipe
        })
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.id).chain(&self.aliases).map(String::as_str)
    }

    pub fn heading(&self) -> &'static str {
        let has = |key| self.recipe().get(key).is_some();
        if has("fill") {
            "Fillings"
        } else if has("place") {
            "Placements"
        } else if has("walkers") {
            "Teams"
        } else if has("turn") || has("forward") {
            "Turtles"
        } else if has("select") || has("records") || has("inverse") {
            "Companion sequences"
        } else {
            "Walks"
        }
    }

    pub fn usual_steps(&self) -> u64 {
        let whole_walk = self.last_step.filter(|&steps| steps <= WHOLE_WALK_STEPS);
        self.usual_steps.or(whole_walk).unwrap_or(SAMPLE_STEPS)
    }
}

pub fn recipes() -> Vec<Recipe> {
    ENTRIES.iter().map(|entry| entry.recipe().clone()).collect()
}

/// Returns the recipe of a catalogued walk, given an alias, an A-number, its digits alone, or its entry's URL.
pub fn find(name: &str) -> Option<Recipe> {
    let name = a_number_in(name).unwrap_or(name.trim().into());
    let entry = ENTRIES.iter().find(|entry| entry.names().any(|known| known.eq_ignore_ascii_case(&name)))?;
    Some(entry.recipe().clone())
}

/// Returns `text` as a normalised A-number such as `A346429`, if it is an A-number, the digits of one, or a URL such as
/// `https://oeis.org/A346429`.
pub fn a_number_in(text: &str) -> Option<String> {
    let name =
        text.split_once("oeis.org/").map_or(text, |(_, path)| path.split(['/', '?', '#']).next().unwrap_or(path));
    super::a_number(&format!("A{}", name.trim().trim_start_matches(['A', 'a']))).ok()
}

/// Returns the author of the catalogued walk whose A-number is `id`.
pub fn author_of(id: &str) -> Option<&'static str> {
    ENTRIES.iter().find(|entry| entry.id == id)?.recipe().get("author")
}

/// Returns the catalogue entry that has both the A-number and the rule of `recipe`. A recipe with a closure matches no
/// entry.
pub fn entry_for(recipe: &Recipe) -> Option<&'static CatalogueEntry> {
    if recipe.has_closure() {
        return None;
    }
    let id = recipe.get("id")?;
    ENTRIES.iter().find(|entry| entry.id == id && entry.recipe().has_the_rule_of(recipe))
}

/// Removes the A-number, author, title and description that `recipe` shares with a catalogued walk, if it was copied
/// from that walk and then given another rule.
pub fn drop_outdated_credit(recipe: &mut Recipe) {
    let is_copied =
        |entry: &CatalogueEntry, key: &str| recipe.get(key).is_some() && recipe.get(key) == entry.recipe().get(key);
    let is_original = |entry: &&CatalogueEntry| {
        is_copied(entry, "description") || (is_copied(entry, "id") && is_copied(entry, "author"))
    };
    let original = ENTRIES.iter().find(is_original);
    if let Some(original) = original.filter(|original| !original.recipe().has_the_rule_of(recipe)) {
        for key in KEYS.iter().filter(|key| key.is_credit()) {
            if recipe.get(key.name) == original.recipe().get(key.name) {
                recipe.settings.remove(key.name);
            }
        }
    }
}

/// Sets the origin of each picture key of `recipe` to [`SettingOrigin::CatalogueLook`], if the catalogue entry with the
/// same A-number gives the key the same value.
pub fn mark_own_look(recipe: &mut Recipe) {
    if let Some(entry) = ENTRIES.iter().find(|entry| recipe.get("id") == Some(&entry.id)) {
        mark_the_look_of(entry.recipe(), recipe);
    }
}

fn mark_the_look_of(published: &Recipe, recipe: &mut Recipe) {
    for key in KEYS.iter().filter(|key| key.group == KeyGroup::Picture) {
        if let Some(setting) = recipe.settings.get_mut(key.name)
            && published.get(key.name) == Some(&setting.text)
        {
            setting.origin = SettingOrigin::CatalogueLook;
        }
    }
}

pub fn unknown(name: &str) -> Error {
    let hint = suggestion(name, ENTRIES.iter().flat_map(CatalogueEntry::names));
    let help = "`walkplot list` shows the catalogue, and `walkplot list WORD` searches it";
    Error::input(format!("unknown walk {}{hint}\n  {help}", quoted(name)))
}
