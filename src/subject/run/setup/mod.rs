//! A recipe and its data, parsed and checked, ready to be walked any number of times.

mod graph;
mod words;

use crate::base::budget::StopSignal;
use crate::base::error::{Result, refuse};
use crate::base::host::Host;
use crate::base::quantity::grouped;
use crate::base::wording::quoted;
use crate::board::Board;
use crate::expr;
use crate::input::{Labels, Squares};
use crate::oeis::pari;
use crate::recipe::catalogue;
use crate::recipe::{Contents, FilmSettings, Kind, Length, MOVING_KEYS, PictureSettings, Recipe, Rule};
use crate::subject::run::from_data::FromData;
use crate::subject::run::in_order::InOrder;
use crate::subject::run::{Stepper, conformance, stepper_for};
use std::sync::Arc;

/// Where a rule that nobody has catalogued stops, unless told otherwise.
const TYPED_RULE_STEPS: u64 = 100_000;
/// Placed pieces that attack without end leave ever more squares empty, so their time goes as the square of the steps.
const TYPED_RIDER_STEPS: u64 = 2000;
#[derive(Clone)]
pub struct Setup {
    /// As it was given.
    pub recipe: Recipe,
    pub rule: Arc<Rule>,
    pub picture: PictureSettings,
    pub film: FilmSettings,
    /// `None` is all.
    pub steps: Option<u64>,
    /// The walk ends once it has listed so many terms.
    pub term_limit: Option<u64>,
    /// Whether `steps` is just where a typed rule stops.
    has_default_steps: bool,
    files: Files,
    data: Option<Data>,
}

/// Those of `label-file` and `data`.
#[derive(Clone, Default)]
pub struct Files {
    pub labels: Option<Labels>,
    pub data: Option<Labels>,
}

/// A walk that was computed elsewhere.
#[derive(Clone)]
struct Data {
    name: String,
    squares: Arc<Squares>,
    notes: Vec<String>,
}

impl Setup {
    pub fn new(recipe: Recipe, files: Files) -> Result<Self> {
        let board = Rule::board(&recipe)?;
        Self::on_board(recipe, files, board)
    }

    fn on_board(recipe: Recipe, files: Files, board: Board) -> Result<Self> {
        let data =
            |file: &Labels| expr::DataFile { terms: file.values.clone(), first_index: file.first_index.unwrap_or(1) };
        let contents = Contents {
            labels: files.labels.as_ref().map(|file| file.values.clone()),
            data: files.data.as_ref().map(data),
        };
        let rule = Rule::new(&recipe, board, contents)?;
        let catalogued_steps = catalogue::entry_for(&recipe).map(catalogue::CatalogueEntry::usual_steps);
        let typed_steps = if rule.has_riders() { TYPED_RIDER_STEPS } else { TYPED_RULE_STEPS };
        let length = match recipe.length()? {
            _ if rule.kind == Kind::Board => Length::All,
            Length::Unstated if rule.listing.until.is_some() => Length::All,
            length => length,
        };
        let setup = Self {
            picture: PictureSettings::new(&recipe, &rule)?,
            film: FilmSettings::new(&recipe)?,
            rule: Arc::new(rule),
            steps: match length {
                Length::Steps(steps) => Some(steps),
                Length::Terms(_) | Length::All => None,
                Length::Unstated => Some(catalogued_steps.unwrap_or(typed_steps)),
            },
            term_limit: None,
            has_default_steps: length == Length::Unstated && catalogued_steps.is_none(),
            recipe,
            files,
            data: None,
        };
        Ok(if let Length::Terms(terms) = length { setup.with_term_limit(terms) } else { setup })
    }

    /// The same walk, as far as it takes to list so many terms.
    pub fn with_term_limit(self, terms: u64) -> Self {
        let steps = self.rule.listing.terms_per_step().map(|each| terms.div_ceil(each) - 1);
        Self { steps, term_limit: Some(terms), has_default_steps: false, ..self }
    }

    /// Takes the walk from data and not from the rule. The data may settle the first number and the offset.
    pub fn with_data(self, name: String, squares: Squares, host: &dyn Host) -> Result<Self> {
        if self.rule.kind == Kind::Board {
            refuse!("a board has no walk to read; give its labels with --label-file");
        }
        let mut recipe = self.recipe;
        match squares.walkers.iter().copied().max().filter(|&most| most > self.rule.walkers) {
            Some(most) if self.rule.walkers > 1 || recipe.get("walkers").is_some() => {
                refuse!("{name}: it has a walker {most}, but --walkers is {}", self.rule.walkers)
            }
            Some(most) => recipe.set("walkers", most),
            None => {}
        }
        let mut setup = Self::on_board(recipe, self.files, squares.board)?;
        if let (None, Some(offset)) = (setup.recipe.get("offset"), squares.offset) {
            Arc::make_mut(&mut setup.rule).offset = offset;
        }
        let mut notes = squares.notes.clone();
        let available = squares.len() - 1;
        let asked = match setup.recipe.length()? {
            Length::Steps(_) | Length::Terms(_) => setup.steps,
            Length::All | Length::Unstated => None,
        };
        squares.check_has(asked.map_or(u64::MAX, |steps| steps + 1)).map_err(|error| error.within(&name))?;
        if let Some(asked) = asked.filter(|&asked| asked > available) {
            notes.push(format!(
                "Warning: the data has only {} of the {} steps asked for.",
                grouped(available),
                grouped(asked)
            ));
        }
        let steps = asked.map_or(available, |asked| asked.min(available));
        notes.extend(conformance::check(&mut setup.recipe, &setup.rule, &squares, steps, host)?);
        let data = Data { name, squares: Arc::new(squares), notes };
        Ok(Self { steps: Some(steps), has_default_steps: false, data: Some(data), ..setup })
    }

    /// Fails if the recipe was stored with a walk from data.
    pub fn without_data(self) -> Result<Self> {
        if let Some(name) = self.recipe.get("needs-from") {
            refuse!("this walk was drawn from a data file, and needs that file: {}; give it with --from", quoted(name));
        }
        Ok(self)
    }

    /// The same walk, drawn by another recipe.
    pub fn restyled(&self, recipe: Recipe) -> Result<Self> {
        Ok(Self {
            picture: PictureSettings::new(&recipe, &self.rule)?,
            film: FilmSettings::new(&recipe)?,
            recipe,
            ..self.clone()
        })
    }

    /// Only the first steps of the same walk.
    pub fn shortened(&self, steps: u64) -> Self {
        let mut recipe = self.recipe.clone();
        recipe.set("steps", steps);
        Self { recipe, steps: Some(steps), term_limit: None, has_default_steps: false, ..self.clone() }
    }

    /// The recipe as it is to be stored, so that it gives this very walk again.
    pub fn with_inferred(&self) -> Recipe {
        let mut recipe = self.recipe.clone();
        match (&self.data, self.steps) {
            (Some(data), _) => {
                recipe.set("needs-from", &data.name);
                for (key, value) in [("first", self.rule.board.first), ("offset", self.rule.offset)] {
                    if recipe.get(key).is_none() && value != 1 {
                        recipe.set(key, value);
                    }
                }
            }
            (None, Some(steps)) if self.term_limit.is_none() => recipe.set("steps", steps),
            (None, _) => {}
        }
        recipe
    }

    /// Its rule as a PARI/GP program.
    pub fn program(&self) -> Result<String> {
        pari::program(&self.with_inferred(), &self.rule)
    }

    pub fn stepper(&self, signal: StopSignal, max_work: u64) -> Result<Box<dyn Stepper + '_>> {
        Ok(match (&self.data, self.rule.squares_in_order) {
            (Some(data), _) => Box::new(FromData::new(&data.squares, self.rule.clone(), signal)),
            (None, Some(squares)) => Box::new(InOrder::new(&self.rule, squares, signal)?),
            (None, None) => stepper_for(self.rule.clone(), signal, max_work),
        })
    }

    /// Whether the recipe says how the walk moves. Data may come without a rule.
    pub fn has_stated_rule(&self) -> bool {
        self.data.is_none() || self.recipe.has_any(&MOVING_KEYS)
    }

    /// Whether it is data with moves alone, any of which may be chosen.
    pub fn is_tour(&self) -> bool {
        self.data.is_some() && !self.recipe.has_any(&MOVING_KEYS[1..])
    }

    pub fn steps_in_data(&self) -> Option<u64> {
        self.data.as_ref().map(|data| data.squares.len() - 1)
    }

    /// The steps after which it is trapped, if this is a catalogued finite walk.
    pub fn catalogued_length(&self) -> Option<u64> {
        self.rule.last_step
    }

    /// The steps that will surely be made, unless a search gives up.
    pub fn sure_steps(&self) -> u64 {
        match self.steps {
            _ if self.rule.listing.until.is_some() || self.term_limit.is_some() || self.files.data.is_some() => 0,
            Some(steps) if self.data.is_some() || self.rule.is_search() => steps,
            _ => self.steps.unwrap_or(u64::MAX).min(self.catalogued_length().unwrap_or(0)),
        }
    }

    /// How many different squares will surely be visited.
    pub fn sure_squares(&self) -> u64 {
        let are_all_different = self.data.is_none() && self.rule.max_visits == Some(1) && !self.rule.backs_out();
        if are_all_different { self.sure_steps().max(1) } else { 1 }
    }
}
