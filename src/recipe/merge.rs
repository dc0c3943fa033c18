//! Sets keys in a recipe. The command's flags, a recipe file and the playground's form all go through one `merge`.
//!
//! The keys of one merge have no order. Each value remembers its [`SettingOrigin`], which settles conflicts: a later
//! merge removes the keys that conflict with its own, and a key that came with a stored recipe is dropped when it no
//! longer applies.

use super::keys::{self, KEYS, Key, Repeat, ValueSyntax};
use super::{KeyGroup, Kind, Recipe, a_number, size};
use crate::base::error::{Error, Result, refuse};
use crate::base::quantity;
use crate::base::wording::{listed, printable, quoted};
use crate::expr::{Definition, check_own_name, list_items};
use std::fmt::Display;

const MAX_LETS: usize = 100;
const MAX_PROSE_BYTES: usize = 1000;

/// The value of one key.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Setting {
    pub text: String,
    pub origin: SettingOrigin,
}

/// Where a key's value came from, ordered from the weakest claim to the strongest. The order decides between `size` and
/// `scale` if both are set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SettingOrigin {
    /// The value is a picture setting from a walk's catalogue entry. It is dropped if the recipe's kind changes.
    CatalogueLook,
    /// The value is a picture setting from a stored recipe whose kind has since been changed.
    LeftOver,
    /// The value is from a stored recipe: a file, a picture or the catalogue.
    Stored,
    /// The value was set by a merge or by [`Recipe::set`]. The number is greater for a later change.
    Given(u32),
}

impl Recipe {
    /// Sets any number of keys at once. Their order does not matter, unless a key is repeated.
    ///
    /// - A key takes the place of those that it [conflicts](Key::conflicts) with. `size` and `scale` take each
    ///   other's place too, unless the camera is `follow`.
    /// - If a key is repeated, all conditions of `where` or `select` hold, each further `rank` breaks ties, and `inset`
    ///   and `mark` add up. For any other key of a picture the last value counts.
    /// - `let`, `def` and `state` add to the names that the recipe has already.
    /// - Changing the rule of a stored walk drops its A-number, author, title and description.
    /// - Changing the kind of a stored recipe drops those of its keys that no longer apply.
    ///
    /// ```
    /// let keys = [("size", "400"), ("scale", "12"), ("camera", "follow")];
    /// let recipe = walkplot::Recipe::open("trapped-knight")?.merge(keys)?;
    /// assert_eq!([recipe.get("size"), recipe.get("id")], [Some("400"), Some("A316667")]);
    /// # Ok::<(), walkplot::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if a key is unknown, if two of the keys conflict, or if a key of the rule that takes one value is repeated.
    /// Most bad values are reported later, by [`Recipe::check`] or before the walk starts.
    pub fn merge(self, settings: impl IntoIterator<Item = (impl AsRef<str>, impl Display)>) -> Result<Self> {
        let settings = settings.into_iter().map(|(key, value)| Ok((keys::find(key.as_ref())?, value.to_string())));
        let settings: Vec<_> = settings.collect::<Result<_>>()?;
        let mut merged = Self { merges: self.merges + 1, ..self.clone() };
        merged.store_all(&settings, SettingOrigin::Given(merged.merges))?;
        // A graph's window has ranges of its axes, and any other has squares.
        if (merged.kinds()[0] == Kind::Graph) != (self.kinds()[0] == Kind::Graph) {
            merged.drop_inherited(|key| key.name == "window");
        }
        if merged.kinds() != self.kinds() {
            merged.drop_keys_of_the_old_kind();
        }
        if !merged.has_the_rule_of(&self) || merged.lets != self.lets {
            merged.drop_inherited_credit();
        }
        Ok(merged)
    }

    /// Stores all of `settings` with the same `origin`, combining the values of a repeated key. Fails if a value cannot
    /// be stored, or if two of the keys conflict. An error names a stored key as its file does, and any other as a
    /// flag.
    pub(super) fn store_all(&mut self, settings: &[(&'static Key, String)], origin: SettingOrigin) -> Result<()> {
        let name_of =
            |key: &str| if origin == SettingOrigin::Stored { format!("`{key}`") } else { format!("⟨{key}⟩") };
        let is_given = |name: &str| settings.iter().any(|(key, _)| key.name == name);
        for key in KEYS.iter().filter(|key| is_given(key.name)) {
            let values = settings.iter().filter(|(other, _)| other.name == key.name).map(|(_, value)| value.as_str());
            let stored = self.store_each(key, &values.collect::<Vec<_>>(), origin);
            stored.map_err(|error| match origin {
                SettingOrigin::Stored => error.with_key(key.name).within(key.name),
                _ => error.in_key(key.name),
            })?;
        }
        for key in KEYS.iter().filter(|key| is_given(key.name)) {
            if let Some(rival) = key.conflicts.iter().find(|rival| is_given(rival)) {
                let message = format!("{} cannot be used with {}", name_of(key.name), name_of(rival));
                return Err(Error::input(message).with_key(key.name));
            }
        }
        if is_given("size") && is_given("scale") && !self.is_following() {
            let [size, scale] = ["size", "scale"].map(name_of);
            let message = format!("{size} cannot be used with {scale}, except under `⟨camera follow⟩`");
            return Err(Error::input(message).with_key("size"));
        }
        Ok(())
    }

    /// Stores `values` under `key`, combining several as the key's [`Repeat`] says. Fails if the key takes only one.
    fn store_each(&mut self, key: &'static Key, values: &[&str], origin: SettingOrigin) -> Result<()> {
        match (key.repeat, values) {
            (_, [value]) | (Repeat::LastCounts, [.., value]) => self.store(key, value, origin),
            (Repeat::AllHold, _) => self.store(key, &conjunction(values), origin),
            (Repeat::Listed(separator), _) => self.store(key, &values.join(separator), origin),
            (Repeat::EachDefines, _) => values.iter().try_for_each(|value| self.store(key, value, origin)),
            (Repeat::Refused | Repeat::LastCounts, _) => {
                refuse!("it takes one value, and is given {}", listed(values.iter().map(|value| quoted(value))))
            }
        }
    }

    fn store(&mut self, key: &'static Key, value: &str, origin: SettingOrigin) -> Result<()> {
        // The point of a length such as `3.375x2in` marks decimals.
        if key.syntax == ValueSyntax::WholeNumbers && !(key.name == "size" && size::is_a_length(value)) {
            quantity::check_unambiguous(value)?;
        }
        let text = match (key.name, key.syntax) {
            ("let", _) => return value.split(',').try_for_each(|definition| self.define(definition)),
            ("def" | "state", _) => with_definitions(self.get(key.name).unwrap_or_default(), value),
            ("id", _) => a_number(value)?,
            (_, ValueSyntax::Prose) if value.len() > MAX_PROSE_BYTES => {
                refuse!("the text is {} bytes long; the limit is {MAX_PROSE_BYTES}", value.len())
            }
            (_, ValueSyntax::Prose) => printable(value.chars()),
            (_, ValueSyntax::Switch) => value.trim().to_lowercase(),
            _ => value.into(),
        };
        self.insert(key.name, Setting { text, origin });
        Ok(())
    }

    /// Sets a key without checking its value, and removes the keys that conflict with it. Unlike a merge, this never
    /// drops the walk's A-number, author, title or description.
    pub(crate) fn set(&mut self, key: &'static str, value: impl Display) {
        self.merges += 1;
        self.insert(key, Setting { text: value.to_string(), origin: SettingOrigin::Given(self.merges) });
    }

    fn insert(&mut self, key: &'static str, setting: Setting) {
        if let Ok(key) = keys::find(key) {
            self.settings.retain(|name, _| !key.conflicts.contains(name));
        }
        self.settings.insert(key, setting);
    }

    /// Returns whether `key` is `size` or `scale`, and is hidden because the other of the two was set later.
    ///
    /// They conflict under every camera but `follow`, where one is the canvas and the other the zoom. The camera may be
    /// set after them, so the recipe keeps both. If they have the same origin, `size` wins.
    pub(super) fn is_displaced(&self, key: &str) -> bool {
        if !["size", "scale"].contains(&key) || self.is_following() {
            return false;
        }
        let (Some(size), Some(scale)) = (self.settings.get("size"), self.settings.get("scale")) else { return false };
        key == if scale.origin > size.origin { "size" } else { "scale" }
    }

    fn is_following(&self) -> bool {
        self.get("camera").is_some_and(|camera| camera.trim().eq_ignore_ascii_case("follow"))
    }

    /// Returns this recipe with each key of `other` set on top of it, as [`Recipe::set`] does.
    pub(crate) fn overridden_by(mut self, other: &Self) -> Self {
        let mut settings: Vec<_> = other.settings.iter().collect();
        settings.sort_by_key(|(key, setting)| (setting.origin, **key == "size"));
        for (key, setting) in settings {
            self.set(key, &setting.text);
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

    /// Returns whether a key has a value that came with a stored recipe.
    pub(super) fn inherits(&self, key: &str) -> bool {
        self.settings.get(key).is_some_and(|setting| setting.origin <= SettingOrigin::Stored)
    }

    /// Drops the A-number, author, title and description that came with a stored recipe.
    pub(crate) fn drop_inherited_credit(&mut self) {
        self.drop_inherited(Key::is_credit);
    }

    fn drop_inherited(&mut self, is_dropped: impl Fn(&Key) -> bool) {
        for key in KEYS {
            if is_dropped(key) && self.inherits(key.name) {
                self.settings.remove(key.name);
            }
        }
    }

    /// Drops the keys that came with a stored recipe and do not apply to `kind`. If that changes the rule, the stored
    /// A-number, author, title and description go too.
    pub(crate) fn adapt_to(&mut self, kind: Kind) {
        let before = self.clone();
        self.drop_inherited(|key| !key.applies_to(kind));
        if !self.has_the_rule_of(&before) {
            self.drop_inherited_credit();
        }
    }

    fn drop_keys_of_the_old_kind(&mut self) {
        let [picture_kind, rule_kind] = self.kinds();
        self.adapt_to(picture_kind);
        if picture_kind != Kind::Board {
            self.adapt_to(rule_kind);
        }
        self.settings.retain(|_, setting| setting.origin != SettingOrigin::CatalogueLook);
        for key in KEYS.iter().filter(|key| key.group == KeyGroup::Picture) {
            if let Some(setting) = self.settings.get_mut(key.name)
                && setting.origin == SettingOrigin::Stored
            {
                setting.origin = SettingOrigin::LeftOver;
            }
        }
    }

    /// Drops `key` if it is `draw` or holds expressions, and is left over from a stored recipe of another kind. Returns
    /// whether the key was dropped.
    ///
    /// This is for a value that has been refused, such as `draw = "cells"` in a graph.
    pub(crate) fn drop_if_left_over(&mut self, key: &str) -> bool {
        let depends_on_the_kind = |key: &Key| {
            key.name == "draw" || matches!(key.syntax, ValueSyntax::Expression | ValueSyntax::WithExpressions)
        };
        let is_left_over = self.settings.get(key).is_some_and(|setting| setting.origin == SettingOrigin::LeftOver);
        is_left_over && keys::find(key).is_ok_and(depends_on_the_kind) && self.settings.remove(key).is_some()
    }

    /// Returns the kind of picture and then the kind of rule. If keys of several kinds of rule are set, one that the
    /// caller gave wins over one that came with a stored recipe.
    fn kinds(&self) -> [Kind; 2] {
        const RULE_KINDS: [(&str, Kind); 4] =
            [("fill", Kind::Filling), ("place", Kind::Placement), ("turn", Kind::Turtle), ("forward", Kind::Turtle)];
        let present = RULE_KINDS.into_iter().filter(|(key, _)| self.get(key).is_some());
        let rule_kind = present.min_by_key(|(key, _)| self.inherits(key)).map_or(Kind::Chooser, |(_, kind)| kind);
        [Kind::parse(self).unwrap_or(Kind::Walk), rule_kind]
    }
}

/// Returns one condition that holds where all of `conditions` do.
fn conjunction(conditions: &[&str]) -> String {
    let operand = |condition: &&str| {
        if condition.contains("||") { format!("({})", condition.trim()) } else { condition.trim().into() }
    };
    conditions.iter().map(operand).collect::<Vec<_>>().join(" && ")
}

/// Returns the `;`-separated definitions of `old` with those of `new` added. A new definition replaces an old one with
/// the same name.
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
