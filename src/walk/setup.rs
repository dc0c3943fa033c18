//! A recipe and its data, parsed and checked, ready to be walked any number of times.

use super::Stepper;
use super::conformance;
use super::in_order::InOrder;
use super::stepper::{DataStepper, RuleStepper};
use crate::base::error::{Result, refuse};
use crate::base::host::Host;
use crate::base::quantity::grouped;
use crate::base::wording::quoted;
use crate::board::Board;
use crate::input::{Labels, Squares};
use crate::recipe::{FilmSettings, Kind, Length, PictureSettings, Recipe, Rule, catalogue};
use std::sync::Arc;

/// Where a rule that nobody has catalogued stops, unless told otherwise.
const TYPED_RULE_STEPS: u64 = 100_000;

#[derive(Clone)]
pub struct Setup {
    /// As it was given.
    pub recipe: Recipe,
    pub rule: Arc<Rule>,
    pub picture: PictureSettings,
    pub film: FilmSettings,
    /// `None` is all.
    pub steps: Option<u64>,
    /// Whether `steps` is just where a typed rule stops.
    has_default_steps: bool,
    labels: Option<Labels>,
    data: Option<Data>,
}

/// A walk that was computed elsewhere.
#[derive(Clone)]
struct Data {
    name: String,
    squares: Arc<Squares>,
    notes: Vec<String>,
}

impl Setup {
    /// `labels` are those of the recipe's label file.
    pub fn new(recipe: Recipe, labels: Option<Labels>) -> Result<Self> {
        let board = Rule::board(&recipe)?;
        Self::on_board(recipe, labels, board)
    }

    fn on_board(recipe: Recipe, labels: Option<Labels>, board: Board) -> Result<Self> {
        let rule = Rule::new(&recipe, board, labels.as_ref().map(|labels| labels.values.clone()))?;
        let catalogued_steps = catalogue::entry_for(&recipe).map(catalogue::Entry::usual_steps);
        let length = if rule.kind == Kind::Board { Length::All } else { recipe.length()? };
        Ok(Self {
            picture: PictureSettings::new(&recipe, &rule)?,
            film: FilmSettings::new(&recipe)?,
            rule: Arc::new(rule),
            steps: match length {
                Length::Steps(steps) => Some(steps),
                Length::All => None,
                Length::Unstated => Some(catalogued_steps.unwrap_or(TYPED_RULE_STEPS)),
            },
            has_default_steps: length == Length::Unstated && catalogued_steps.is_none(),
            recipe,
            labels,
            data: None,
        })
    }

    /// Takes the walk from data and not from the rule. The data may settle the first number and the offset.
    pub fn with_data(self, name: String, squares: Squares, host: &dyn Host) -> Result<Self> {
        if self.rule.kind == Kind::Board {
            refuse!("a board has no walk to read; give its labels with --label-file");
        }
        let mut setup = Self::on_board(self.recipe, self.labels, squares.board)?;
        if let (None, Some(offset)) = (setup.recipe.get("offset"), squares.offset) {
            Arc::make_mut(&mut setup.rule).offset = offset;
        }
        let mut notes = squares.notes.clone();
        let available = squares.len() - 1;
        let asked = match setup.recipe.length()? {
            Length::Steps(steps) => Some(steps),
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

    /// For a graph of terms that are just values. They are taken as the labels of squares in order.
    pub fn of_terms(mut recipe: Recipe, name: &str, terms: Labels) -> Result<Self> {
        if let Some(key) =
            ["label", "label-file", "term", "where", "rank", "moves"].into_iter().find(|key| recipe.get(key).is_some())
        {
            refuse!("a graph takes the terms of --from as they are, so --{key} has no meaning for it");
        }
        recipe.set("needs-from", name);
        let count = terms.values.len() as u64;
        let offset = terms.first_index.filter(|_| recipe.get("offset").is_none());
        let mut setup = Self::new(recipe, Some(terms))?;
        let rule = Arc::make_mut(&mut setup.rule);
        rule.squares_in_order = Some(count);
        rule.offset = offset.unwrap_or(rule.offset);
        setup.steps = setup.steps.filter(|_| setup.recipe.get("steps").is_some());
        setup.has_default_steps = false;
        setup.restyled(setup.recipe.clone())
    }

    /// The terms of a graph, if they are just values.
    pub fn plain_terms(&self) -> Option<&Labels> {
        self.labels.as_ref().filter(|_| self.rule.kind == Kind::Graph && self.rule.squares_in_order.is_some())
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
        Self { recipe, steps: Some(steps), has_default_steps: false, ..self.clone() }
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
            (None, Some(steps)) => recipe.set("steps", steps),
            (None, None) => {}
        }
        recipe
    }

    pub fn stepper(&self) -> Result<Box<dyn Stepper + '_>> {
        Ok(match (&self.data, self.rule.squares_in_order) {
            (Some(data), _) => Box::new(DataStepper::new(&data.squares, self.rule.clone())),
            (None, Some(squares)) => Box::new(InOrder::new(&self.rule, squares)?),
            (None, None) => self.rule_stepper(),
        })
    }

    pub fn rule_stepper(&self) -> Box<dyn Stepper> {
        Box::new(RuleStepper::new(self.rule.clone()))
    }

    /// Whether the recipe says how the walk moves. Data may come without a rule.
    pub fn has_stated_rule(&self) -> bool {
        self.data.is_none() || self.recipe.has_any(&["moves", "where", "rank"])
    }

    /// Whether it is data with moves alone, any of which may be chosen.
    pub fn is_tour(&self) -> bool {
        self.data.is_some() && !self.recipe.has_any(&["where", "rank"])
    }

    pub fn steps_in_data(&self) -> Option<u64> {
        self.data.as_ref().map(|data| data.squares.len() - 1)
    }

    /// The steps after which it is trapped, if this is a catalogued finite walk.
    pub fn catalogued_length(&self) -> Option<u64> {
        catalogue::entry_for(&self.recipe)?.trapped_after
    }

    /// The steps that will surely be made, unless a search gives up.
    pub fn sure_steps(&self) -> u64 {
        match self.steps {
            Some(steps) if self.data.is_some() || self.rule.moves.is_search() => steps,
            _ => self.steps.unwrap_or(u64::MAX).min(self.catalogued_length().unwrap_or(0)),
        }
    }

    /// How many different squares will surely be visited.
    pub fn sure_squares(&self) -> u64 {
        let are_all_different = self.data.is_none() && self.rule.max_visits == Some(1) && !self.rule.backs_out;
        if are_all_different { self.sure_steps().max(1) } else { 1 }
    }

    /// What pictures and pages call the walk.
    pub fn title(&self) -> String {
        match ["title", "id", "description"].map(|key| self.recipe.get(key)) {
            [Some(title), ..] => title.into(),
            [_, Some(id), Some(description)] => format!("{id}: {description}"),
            [_, Some(name), _] | [.., Some(name)] => name.into(),
            _ => match (&self.picture.heading, self.rule.kind) {
                (Some(heading), _) => heading.clone(),
                (None, Kind::Walk) => format!("A walk on the {} board", self.rule.board.numbering.name()),
                (None, Kind::Board) => format!("The {} board", self.rule.board.numbering.name()),
                (None, Kind::Graph) => "A graph of terms".into(),
            },
        }
    }

    /// What was assumed or chosen, and what looks like a slip.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.recipe.warnings();
        if let Some(labels) = &self.labels {
            notes.extend(labels.notes.iter().cloned());
            let first = self.rule.board.first;
            notes.extend(labels.first_index.filter(|&index| index != first && self.plain_terms().is_none()).map(
                |index| {
                    format!(
                        "The labels follow the board's order, so the label file's index is not the square's number: \
                     index {index} is on square {first}."
                    )
                },
            ));
        }
        match &self.data {
            Some(data) => notes.extend(data.notes.iter().cloned()),
            None if self.rule.squares_in_order.is_some() => {}
            None if self.steps.is_none() && self.rule.moves.is_search() => {
                notes.push("These moves are never trapped, so `--steps all` ends only if a search gives up.".into());
            }
            None => {}
        }
        notes
    }

    /// For a walk that made all its steps.
    pub fn note_on_stopping(&self) -> Option<String> {
        let steps = grouped(TYPED_RULE_STEPS);
        self.has_default_steps
            .then(|| format!("A typed rule stops at {steps} steps; --steps N or --steps all goes further."))
    }
}
