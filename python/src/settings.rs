//! Converts keyword arguments to a `Recipe` or a `Look`.

use crate::callback::Callback;
use crate::job::PendingException;
use crate::messages::{Error, exception, keyword};
use pyo3::prelude::*;
use std::path::PathBuf;
use std::sync::Arc;
use walkplot::{Key, Look, Recipe};

/// One value of a keyword argument.
#[derive(FromPyObject)]
pub enum Value {
    Text(String),
    Function(Py<PyAny>),
}

/// Keyword arguments, each with the values that it gives to its key.
pub type Keywords = Vec<(String, Vec<Value>)>;

/// Keyword arguments as the names of keys, each with one value.
#[derive(Default)]
pub struct Settings {
    texts: Vec<(&'static str, String)>,
    functions: Vec<(&'static str, Py<PyAny>)>,
}

impl Settings {
    pub fn new(keywords: Keywords) -> PyResult<Self> {
        let mut settings = Self::default();
        for (keyword, values) in keywords {
            let key = find_key(&keyword)?;
            if values.len() > 1 && key.keeps_only_last_value() {
                let advice = "write a list of items as one string, with commas";
                return Err(Error::new_err(format!("{keyword}: it takes one value; {advice}")));
            }
            for value in values {
                settings.add(key.name, value)?;
            }
        }
        Ok(settings)
    }

    fn add(&mut self, key: &'static str, value: Value) -> PyResult<()> {
        match value {
            // The library ranks by its expressions first, whatever the order in which they are given.
            Value::Text(_) if key == "rank" && self.functions.iter().any(|(other, _)| *other == key) => {
                return Err(Error::new_err("rank: an expression cannot follow a function; make it a function too"));
            }
            Value::Text(text) => self.texts.push((key, text)),
            Value::Function(function) if ["where", "rank"].contains(&key) => self.functions.push((key, function)),
            Value::Function(_) => {
                return Err(Error::new_err(format!("{}: only where and rank take a function", keyword(key))));
            }
        }
        Ok(())
    }

    pub fn has_functions(&self) -> bool {
        !self.functions.is_empty()
    }

    /// Returns the recipe of the walk called `name`, or if there is none, the one that the command would start from.
    pub fn base_recipe(&self, name: Option<PathBuf>, has_input: bool) -> PyResult<Recipe> {
        if let Some(name) = name {
            return Recipe::open(name).map_err(exception);
        }
        if has_input || self.texts.iter().any(|(key, text)| *key == "kind" && text == "board") {
            return Ok(Recipe::new());
        }
        let keys = self.texts.iter().map(|(key, _)| key).chain(self.functions.iter().map(|(key, _)| key));
        Ok(Recipe::default_for(keys))
    }

    /// Merges the settings into `recipe`. Their functions will store any exception in `pending`.
    pub fn merge_into(self, mut recipe: Recipe, pending: &Arc<PendingException>) -> PyResult<Recipe> {
        // A function replaces the named walk's value, as an expression does.
        for (key, _) in &self.functions {
            recipe = recipe.without(key);
        }
        recipe = recipe.merge(self.texts).map_err(exception)?;
        for (key, function) in self.functions {
            let callback = Callback { function, exception: pending.clone() };
            recipe = if key == "where" {
                recipe.with_filter_fn(move |candidate| callback.passes(candidate))
            } else {
                recipe.with_rank_fn(move |candidate| callback.rank(candidate))
            };
        }
        Ok(recipe)
    }

    pub fn into_look(self) -> PyResult<Look> {
        // A look refuses the keys that take functions, whatever their values.
        let functions = self.functions.into_iter().map(|(key, _)| (key, String::new()));
        Look::new().merge(functions.chain(self.texts)).map_err(exception)
    }
}

/// Returns the key that the keyword argument `name` sets.
fn find_key(name: &str) -> PyResult<&'static Key> {
    let key_name = name.strip_suffix('_').unwrap_or(name).replace('_', "-");
    if let Some(key) = Recipe::keys().iter().find(|key| key.name == key_name || key.alias == Some(&key_name)) {
        return Ok(key);
    }
    // The library's message suggests a similar key.
    let refusal = Recipe::new().with(&key_name, "").expect_err("the key is unknown");
    Err(Error::new_err(refusal.to_string().replace('-', "_")))
}
