//! A recipe and its data, parsed and checked, ready to be walked any number of times.

use super::from_data::FromData;
use super::in_order::InOrder;
use super::{Request, Stepper, Wanted, conformance, stepper_for};
use crate::base::error::{Result, refuse};
use crate::base::host::Host;
use crate::base::quantity::grouped;
use crate::base::wording::quoted;
use crate::board::Board;
use crate::encode::terms::Entries;
use crate::expr;
use crate::input::{Labels, Squares};
use crate::pari;
use crate::recipe::{
    Contents, FilmSettings, Gait, Key, KeyGroup, Kind, Length, Listing, MOVING_KEYS, Moves, PictureSettings, Recipe,
    Rule,
};
use crate::recipe::{catalogue, listed_label};
use crate::track::Keep;
use std::sync::Arc;

/// Where a rule that nobody has catalogued stops, unless told otherwise.
const TYPED_RULE_STEPS: u64 = 100_000;
/// Placed pieces that attack without end leave ever more squares empty, so their time goes as the square of the steps.
const TYPED_RIDER_STEPS: u64 = 2000;
/// The keys that shape what a rule lists, or are part of it.
const NOT_FOR_PLAIN_TERMS: [&str; 8] =
    ["label", "label-file", "term", "select", "records", "inverse", "until", "walkers"];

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
            |file: &Labels| expr::Data { terms: file.values.clone(), first_index: file.first_index.unwrap_or(1) };
        let contents = Contents {
            labels: files.labels.as_ref().map(|file| file.values.clone()),
            data: files.data.as_ref().map(data),
        };
        let rule = Rule::new(&recipe, board, contents)?;
        let catalogued_steps = catalogue::entry_for(&recipe).map(catalogue::Entry::usual_steps);
        let has_riders = rule.is_placement() && rule.pieces.iter().any(|piece| matches!(piece, Moves::Rays(_)));
        let typed_steps = if has_riders { TYPED_RIDER_STEPS } else { TYPED_RULE_STEPS };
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

    /// For a graph of terms that are just values. They are taken as the labels of squares in order.
    pub fn of_terms(mut recipe: Recipe, name: &str, terms: Labels) -> Result<Self> {
        if let Some(key) = NOT_FOR_PLAIN_TERMS.into_iter().chain(MOVING_KEYS).find(|key| recipe.get(key).is_some()) {
            refuse!("a graph takes the terms of --from as they are, so --{key} has no meaning for it");
        }
        recipe.set("needs-from", name);
        let count = terms.values.len() as u64;
        let offset = terms.first_index.filter(|_| recipe.get("offset").is_none());
        let mut setup = Self::new(recipe, Files { labels: Some(terms), data: None })?;
        let rule = Arc::make_mut(&mut setup.rule);
        rule.squares_in_order = Some(count);
        rule.offset = offset.unwrap_or(rule.offset);
        setup.steps = setup.steps.filter(|_| setup.recipe.get("steps").is_some());
        setup.has_default_steps = false;
        setup.restyled(setup.recipe.clone())
    }

    /// A graph has a point for each step. Where steps and terms do not go together, it walks now and keeps just the terms.
    pub fn with_listed_terms(self, host: &dyn Host) -> Result<Self> {
        if self.rule.kind != Kind::Graph || self.rule.listing.terms_per_step() == Some(1) {
            return Ok(self);
        }
        let mut terms = Vec::new();
        let mut collect = |entries: &Entries| {
            terms.extend(entries.terms.iter().copied().map(Some));
            Ok(())
        };
        self.run(
            Request { wanted: Wanted::terms(u64::MAX), ..Request::new(Keep::Nothing) },
            &mut [&mut collect],
            host,
        )?;
        if terms.is_empty() {
            refuse!("the walk lists no term, so the graph would be blank");
        }
        let terms = Labels { values: terms.into(), oversized: Vec::new(), first_index: None, notes: self.notes() };
        let label = listed_label(terms.values.clone(), self.rule.board);
        let rule = Rule {
            squares_in_order: Some(terms.values.len() as u64),
            gait: Gait::Choice,
            walkers: 1,
            filter: None,
            listing: Listing::of(label.clone()),
            label,
            ..Rule::clone(&self.rule)
        };
        let recipe = self.with_inferred();
        let files = Files { labels: Some(terms), data: None };
        Self {
            rule: Arc::new(rule),
            steps: None,
            term_limit: None,
            has_default_steps: false,
            files,
            data: None,
            ..self
        }
        .restyled(recipe)
    }

    /// The graph of its first terms, on the same paper.
    pub fn as_graph(&self, terms: u64, host: &dyn Host) -> Result<Self> {
        const KEPT: [&str; 3] = ["style", "background", "max-bytes"];
        let is_of_the_walk =
            |key: &&Key| matches!(key.group, KeyGroup::Picture | KeyGroup::Film) && !KEPT.contains(&key.name);
        let dropped = Vec::from_iter(Recipe::keys().iter().filter(is_of_the_walk).map(|key| key.name));
        let recipe = self.recipe.clone().without(&dropped).with("kind", Kind::Graph.name())?.with("terms", terms)?;
        let rule = Arc::new(Rule { kind: Kind::Graph, ..Rule::clone(&self.rule) });
        Self { rule, ..self.clone() }.with_term_limit(terms).restyled(recipe)?.with_listed_terms(host)
    }

    /// The terms of a graph, if they are just values.
    pub fn plain_terms(&self) -> Option<&Labels> {
        self.files.labels.as_ref().filter(|_| self.rule.kind == Kind::Graph && self.rule.squares_in_order.is_some())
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

    pub fn stepper(&self) -> Result<Box<dyn Stepper + '_>> {
        Ok(match (&self.data, self.rule.squares_in_order) {
            (Some(data), _) => Box::new(FromData::new(&data.squares, self.rule.clone())),
            (None, Some(squares)) => Box::new(InOrder::new(&self.rule, squares)?),
            (None, None) => stepper_for(self.rule.clone()),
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
        catalogue::entry_for(&self.recipe)?.trapped_after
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
                (None, Kind::Walk) if self.rule.is_placement() => {
                    format!("A placement on the {} board", self.rule.board.numbering.name())
                }
                (None, Kind::Walk) => format!("A walk on the {} board", self.rule.board.numbering.name()),
                (None, Kind::Board) => format!("The {} board", self.rule.board.numbering.name()),
                (None, Kind::Graph) => "A graph of terms".into(),
            },
        }
    }

    /// What was assumed or chosen, and what looks like a slip.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.recipe.warnings();
        notes.extend(self.files.data.iter().flat_map(|data| &data.notes).cloned());
        if let Some(labels) = &self.files.labels {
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
            None if self.recipe.length().is_ok_and(|length| length == Length::All) && self.is_endless() => {
                notes.push("These moves are never trapped, so `--steps all` ends only if a search gives up.".into());
            }
            None => {}
        }
        notes
    }

    fn is_endless(&self) -> bool {
        self.rule.is_search() && self.rule.listing.until.is_none() && self.files.data.is_none()
    }

    /// For a walk that made so many steps.
    pub fn note_on_stopping(&self, made: u64) -> Option<String> {
        let steps = grouped(made);
        (self.has_default_steps && self.steps == Some(made))
            .then(|| format!("A typed rule stops at {steps} steps; --steps N or --steps all goes further."))
    }
}
