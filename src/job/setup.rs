//! A recipe and its data, parsed and checked, ready to be walked any number of times.

use super::conformance::{first_forbidden_step, first_other_choice};
use super::outputs::Inputs;
use crate::base::error::{Error, Result, refuse};
use crate::base::progress::Progress;
use crate::base::quantity::grouped;
use crate::base::wording::quoted;
use crate::input::{self, InputFormat, Squares};
use crate::recipe::{Look, Motion, Recipe, Rule, TYPED_RULE_STEPS};
use std::io::Read;
use std::path::PathBuf;

/// Where the squares come from.
#[derive(Default)]
pub enum Source {
    #[default]
    Rule,
    File(PathBuf),
    Reader(Box<dyn Read + Send>),
    Points(Vec<(i32, i32)>),
}

impl Source {
    /// The files that a job with this source and recipe reads.
    pub fn inputs(&self, recipe: &Recipe) -> Inputs {
        let mut inputs = recipe.inputs();
        if let Self::File(path) = self {
            inputs.push(path.clone());
        }
        Inputs::new(&inputs, matches!(self, Self::Reader(_)))
    }
}

pub struct Setup {
    pub recipe: Recipe,
    pub rule: Rule,
    pub look: Look,
    pub motion: Motion,
    /// The walk, if it was computed elsewhere.
    pub squares: Option<Squares>,
    /// `None` is all.
    pub steps: Option<u64>,
    /// Whether `steps` is just where a typed rule stops.
    pub steps_by_default: bool,
    pub notes: Vec<String>,
}

impl Setup {
    /// Parses a recipe. Nothing is read but its label file.
    pub fn new(recipe: Recipe) -> Result<Self> {
        let rule = Rule::new(&recipe)?;
        let (look, motion) = (Look::new(&recipe, &rule)?, Motion::new(&recipe)?);
        let known_steps = recipe.steps()?.or(recipe.catalogued_steps().map(Some));
        let belied = recipe
            .belies_its_id()
            .then(|| format!("Warning: this is not the catalogued rule of {}.", recipe.get("id").unwrap_or_default()));
        let notes = belied.into_iter().chain(recipe.warnings()).chain(rule.notes.clone()).collect();
        let (steps, steps_by_default) = (known_steps.unwrap_or(Some(TYPED_RULE_STEPS)), known_steps.is_none());
        Ok(Self { recipe, rule, look, motion, squares: None, steps, steps_by_default, notes })
    }

    /// Reads the source, and settles the recipe as it is to be stored.
    pub fn reading(self, source: Source, format: Option<InputFormat>, progress: &dyn Progress) -> Result<Self> {
        let (board, mut recipe) = (self.rule.board, self.recipe.clone());
        let first_is_given = recipe.get("first").is_some();
        let read = |reader: &mut dyn Read| input::read_walk(reader, format, board, first_is_given, progress);
        let (mut squares, name) = match source {
            Source::Rule => return self.without_data(),
            Source::File(path) => {
                let squares = std::fs::File::open(&path)
                    .map_err(Error::unreadable)
                    .and_then(|mut file| read(&mut file))
                    .map_err(|error| error.within(path.display()))?;
                (squares, path.file_name().unwrap_or_default().to_string_lossy().into_owned())
            }
            Source::Reader(mut reader) => {
                (read(&mut reader).map_err(|error| error.within("the input"))?, "a stream of squares".into())
            }
            Source::Points(points) => (
                Squares::from_points(&points, board).map_err(|error| error.within("the points"))?,
                "a list of points".into(),
            ),
        };
        if squares.board != board {
            recipe = recipe.learning("first", squares.board.first);
        }
        if let (None, Some(offset)) = (recipe.get("offset"), squares.offset.filter(|&offset| offset != 1)) {
            recipe = recipe.learning("offset", offset);
        }
        let wanted = recipe.steps()?.flatten().map_or(u64::MAX, |steps| steps + 1);
        squares.check_has(wanted).map_err(|error| error.within(&name))?;
        let all = squares.len() - 1;
        let mut notes = std::mem::take(&mut squares.notes);
        let asked = recipe.steps()?.flatten();
        if let Some(asked) = asked.filter(|&asked| asked > all) {
            notes.push(format!(
                "Warning: the data has only {} of the {} steps asked for.",
                grouped(all),
                grouped(asked)
            ));
        }
        let steps = asked.map_or(all, |steps| steps.min(all));
        let mut setup = Self::new(recipe.learning("needs-from", name))?;
        setup.notes.extend(notes);
        setup.check_data(&squares, steps, progress)?;
        Ok(Self { squares: Some(squares), steps: Some(steps), steps_by_default: false, ..setup })
    }

    /// Warns where the data contradicts its rule or its own A-number, and then drops the walk's credits.
    fn check_data(&mut self, squares: &Squares, steps: u64, progress: &dyn Progress) -> Result<()> {
        if let Some(id) = &squares.id
            && let Some(published) = Recipe::catalogued(id)
            && let shape = Rule::board(&published)?.shape
            && shape != self.rule.board.shape
        {
            self.notes.push(format!("Warning: {id} is on the `{0}` board; add `--board {0}`.", shape.name()));
        }
        let is_credited = self.recipe.has_inherited_credit();
        if !is_credited && !self.recipe.has_any(&["moves", "where", "rank"]) {
            return Ok(());
        }
        // Moves alone describe a tour, in which any of them may be chosen.
        let has_choices = is_credited || self.recipe.has_any(&["rank"]);
        let has_start = is_credited || self.recipe.has_any(&["start"]);
        let start = squares.points().next().filter(|_| !has_start).unwrap_or(self.rule.start[0]);
        let other_choice =
            if has_choices { first_other_choice(&self.rule, start, squares, steps, progress)? } else { None };
        if has_choices && other_choice.is_none() {
            return Ok(());
        }
        let faults = [other_choice, first_forbidden_step(&self.rule, squares, steps, progress)?];
        let faults: Vec<String> = faults.into_iter().flatten().collect();
        if !faults.is_empty() {
            self.notes.push(format!("Warning: the data does not follow the rule: {}.", faults.join("; and ")));
        }
        if is_credited {
            self.notes.push("So it does not carry that walk's A-number, title or author.".into());
            self.recipe.drop_inherited_credit();
        }
        Ok(())
    }

    fn without_data(mut self) -> Result<Self> {
        if let Some(name) = self.recipe.get("needs-from") {
            refuse!("this walk was drawn from a data file, and needs that file: {}; give it with --from", quoted(name));
        }
        if self.steps.is_none() && self.rule.moves.is_search() {
            self.notes.push("These moves are never trapped, so `--steps all` ends only if a search gives up.".into());
        }
        if let Some(steps) = self.steps {
            self.recipe = self.recipe.learning("steps", steps);
        }
        Ok(self)
    }

    /// The same walk, drawn by another recipe.
    pub fn restyled(self, recipe: Recipe) -> Result<Self> {
        Ok(Self { look: Look::new(&recipe, &self.rule)?, motion: Motion::new(&recipe)?, recipe, ..self })
    }

    /// The steps that will surely be made, unless a search gives up.
    pub fn sure_steps(&self) -> u64 {
        match self.steps {
            Some(steps) if self.squares.is_some() || self.rule.moves.is_search() => steps,
            _ => self.steps.unwrap_or(u64::MAX).min(self.recipe.catalogued_length().unwrap_or(0)),
        }
    }

    /// What pictures and pages call the walk.
    pub fn title(&self) -> String {
        match ["title", "id", "description"].map(|key| self.recipe.get(key)) {
            [Some(title), ..] => title.into(),
            [_, Some(id), Some(description)] => format!("{id}: {description}"),
            [_, Some(name), _] | [.., Some(name)] => name.into(),
            _ => format!("A walk on the {} board", self.rule.board.shape.name()),
        }
    }

    pub fn default_stop_note() -> String {
        format!("A typed rule stops at {} steps; --steps N or --steps all goes further.", grouped(TYPED_RULE_STEPS))
    }
}
