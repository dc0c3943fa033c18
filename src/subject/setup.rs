//! A recipe and its files, parsed and checked, from which a subject can be computed any number of times.

use super::run::{Request, ResumedFile, Run, RunSettings, chosen_by, conformance};
use super::{Subject, WalkSubject, cells, series};
use crate::base::error::{Result, refuse};
use crate::base::host::Host;
use crate::base::message::Message;
use crate::board::{Board, Point};
use crate::expr::{Expr, Var, VarSet};
use crate::input::{Chosen, EarlierRun, Labels, Squares};
use crate::recipe::{
    BoardRule, Credit, Files, FilmSettings, Kind, Length, PictureDefaults, PictureSettings, Recipe, Rule,
};
use crate::track::Keep;

/// The checked, typed settings of one subject and of its pictures.
#[derive(Clone)]
pub struct Setup {
    /// The recipe in the form in which it is stored, which reproduces exactly the same result.
    pub recipe: Recipe,
    pub credit: Credit,
    origin: SubjectInput,
    defaults: PictureDefaults,
    pub picture: PictureSettings,
    pub film: FilmSettings,
    /// The warnings about likely mistakes, and the notes on what was assumed or chosen.
    pub notes: Vec<Message>,
}

/// The input that a subject is computed from.
#[derive(Clone)]
enum SubjectInput {
    Run(RunSettings),
    /// A run whose terms are drawn as a graph.
    Graph(RunSettings),
    Board(Box<BoardRule>),
    /// The terms of a file, and how many of them to use.
    Terms(Labels, u64),
}

/// What is known for certain about a subject before it is computed.
#[derive(Clone, Copy)]
pub enum Forecast {
    Path(LeastExtent),
    /// A placement, a filling or a board. The `variables` are those whose values can be stored with each square.
    Cells {
        extent: LeastExtent,
        walkers: u16,
        variables: VarSet,
    },
    Series,
}

/// Where a subject on a board begins, and how large it will be at least.
#[derive(Clone, Copy)]
pub struct LeastExtent {
    pub board: Board,
    pub start: Point,
    pub steps: u64,
    /// The least number of different squares that the subject will have.
    pub squares: u64,
}

impl Setup {
    pub fn new(mut recipe: Recipe, files: &Files) -> Result<Self> {
        let kind = Kind::from_recipe(&recipe)?;
        let length = Length::from_recipe(&recipe)?;
        if kind == Kind::Board {
            let rule = BoardRule::new(&recipe, files)?;
            let defaults = PictureDefaults::for_a_board(&rule);
            let notes = notes_on_files(files, rule.names.board);
            return Self::assemble(recipe, SubjectInput::Board(rule.into()), defaults, notes);
        }
        let settings = RunSettings::new(Rule::new(&recipe, files)?, length, Credit::from_recipe(&recipe).id);
        recipe.set_length(settings.length);
        Self::from_run(recipe, kind, settings, files)
    }

    /// Creates a setup whose walk is `squares`, read from the input called `name`. If they break the rule, the setup
    /// gets a warning and loses any inherited A-number, title and author.
    pub fn from_squares(
        mut recipe: Recipe,
        files: &Files,
        name: &str,
        squares: Squares,
        host: &dyn Host,
    ) -> Result<Self> {
        let kind = Kind::from_recipe(&recipe)?;
        if kind == Kind::Board {
            refuse!("a board has no walk to read; give its labels with ⟨label-file⟩");
        }
        recipe.fit_to(name, &squares);
        let rule = Rule::new(&recipe, files)?;
        conformance::check_has_moves(&rule)?;
        let mut settings = RunSettings::from_squares(rule, Length::from_recipe(&recipe)?, name, squares)?;
        let is_credited = Credit::from_recipe(&recipe).is_inherited;
        let departure = conformance::departure(&settings, is_credited, host)?;
        settings
            .data_notes
            .extend(departure.iter().map(|how| Message::warning(format!("the data does not follow the rule: {how}."))));
        if is_credited && departure.is_some() {
            settings.data_notes.push(Message::warning("so it does not carry that walk's A-number, title or author."));
            recipe.drop_inherited_credit();
        }
        settings.id = Credit::from_recipe(&recipe).id;
        recipe.set_length(settings.length);
        Self::from_run(recipe, kind, settings, files)
    }

    /// Makes the run begin by replaying the file called `name`. `read` reads that file, and is told whether to take
    /// squares or values from it.
    pub fn resumed(mut self, name: &str, read: impl FnOnce(Chosen) -> Result<EarlierRun>) -> Result<Self> {
        let (SubjectInput::Run(settings) | SubjectInput::Graph(settings)) = &mut self.origin else {
            refuse!("⟨resume⟩ has no meaning for {}", Kind::Board.in_words());
        };
        let file = read(chosen_by(&settings.rule)).and_then(|run| ResumedFile::new(name.into(), run, &settings.rule));
        settings.resumed = Some(file.map_err(|error| error.within(name))?.into());
        Ok(self)
    }

    /// Creates a setup for a graph of the terms in `file`, which are plain values and not square numbers.
    pub fn from_terms(mut recipe: Recipe, files: &Files, name: &str, mut file: Labels) -> Result<Self> {
        recipe.adapt_to(Kind::TermFile);
        Kind::TermFile.check_keys(&recipe)?;
        if let Some(offset) = recipe.offset()? {
            file.first_index = Some(offset);
            file.indices = None;
        }
        let length = Length::from_recipe(&recipe)?.in_steps();
        let asked = if let Length::Steps(steps) = length { steps + 1 } else { u64::MAX };
        let count = asked.min(file.values.len() as u64);
        recipe.set("needs-from", name);
        recipe.set_length(length);
        let defaults = PictureDefaults::for_a_term_file(&recipe, files, file.indices.is_some())?;
        let notes = file.notes.iter().map(Message::note).collect();
        Self::assemble(recipe, SubjectInput::Terms(file, count), defaults, notes)
    }

    fn from_run(recipe: Recipe, kind: Kind, settings: RunSettings, files: &Files) -> Result<Self> {
        let defaults = PictureDefaults::for_a_rule(&settings.rule, settings.data.is_some());
        let notes = [notes_on_files(files, settings.rule.core().board), settings.notes()].concat();
        if kind == Kind::Graph {
            return Self::assemble(recipe, SubjectInput::Graph(settings), defaults.for_a_graph(), notes);
        }
        Self::assemble(recipe, SubjectInput::Run(settings), defaults, notes)
    }

    fn assemble(
        mut recipe: Recipe,
        origin: SubjectInput,
        defaults: PictureDefaults,
        notes: Vec<Message>,
    ) -> Result<Self> {
        let credit = Credit::from_recipe(&recipe);
        let picture = loop {
            match PictureSettings::new(&recipe, &defaults) {
                Err(error) if error.key().is_some_and(|key| recipe.drop_if_left_over(key)) => {}
                outcome => break outcome?,
            }
        };
        Ok(Self {
            picture,
            film: FilmSettings::new(&recipe)?,
            notes: credit.warning().into_iter().chain(notes).collect(),
            recipe,
            credit,
            origin,
            defaults,
        })
    }

    pub fn compute(&self, request: Request, host: &dyn Host) -> Result<Subject> {
        let id = self.credit.id.as_deref();
        match &self.origin {
            SubjectInput::Run(settings) => match &settings.rule {
                Rule::Walk(_) | Rule::Turtle(_) => {
                    Ok(Subject::Walk(WalkSubject::new(Run::new(settings, request, host)?)))
                }
                Rule::Placement(rule) => cells::placement::compute(rule, settings, request, host).map(Subject::Cells),
                Rule::Filling(_) => cells::filling::compute(settings, request, host).map(Subject::Cells),
            },
            SubjectInput::Graph(settings) => series::from_run(settings, request, host).map(Subject::Series),
            SubjectInput::Board(rule) => cells::board::compute(rule, &request, id, host).map(Subject::Cells),
            SubjectInput::Terms(..) if !request.find.is_empty() => {
                refuse!("⟨find⟩ has no meaning for {}", Kind::TermFile.in_words())
            }
            SubjectInput::Terms(file, count) => Ok(Subject::Series(series::from_file(file, *count, id))),
        }
    }

    /// Returns the settings of the run, or fails if the subject is a board or a graph. The error says that `what` needs
    /// a walk.
    pub fn run_settings(&self, what: &str) -> Result<&RunSettings> {
        let (kind, outputs) = match &self.origin {
            SubjectInput::Run(settings) => return Ok(settings),
            SubjectInput::Board(_) => (Kind::Board, "stills, films, a page to zoom into"),
            SubjectInput::Graph(_) | SubjectInput::Terms(..) => (Kind::Graph, "stills"),
        };
        refuse!("{what} is for a walk, and this is {}; it has {outputs}, facts and a recipe", kind.in_words())
    }

    pub fn board(&self) -> Board {
        self.defaults.names.board
    }

    pub fn forecast(&self) -> Forecast {
        let board = self.board();
        let settings = match &self.origin {
            SubjectInput::Run(settings) => settings,
            SubjectInput::Board(_) => {
                let extent = LeastExtent { board, start: Point::ORIGIN, steps: 0, squares: 1 };
                return Forecast::Cells { extent, walkers: 1, variables: VarSet::NONE };
            }
            SubjectInput::Graph(_) | SubjectInput::Terms(..) => return Forecast::Series,
        };
        let start = settings.rule.opening()[0];
        let extent = LeastExtent { board, start, steps: settings.sure_steps(), squares: settings.sure_squares() };
        let cells = |own| Forecast::Cells {
            extent,
            walkers: settings.rule.core().walkers,
            variables: VarSet::from_vars(&[own, Var::Step]),
        };
        match settings.rule {
            Rule::Walk(_) | Rule::Turtle(_) => Forecast::Path(extent),
            Rule::Placement(_) => cells(Var::Walker),
            Rule::Filling(_) => cells(Var::Value),
        }
    }

    /// Returns how many terms a graph will have at least, once its run has made `steps` steps.
    pub fn least_terms(&self, steps: u64) -> u64 {
        match &self.origin {
            SubjectInput::Run(settings) | SubjectInput::Graph(settings) => settings.least_terms(steps),
            SubjectInput::Terms(_, count) => *count,
            SubjectInput::Board(_) => 0,
        }
    }

    /// Returns what the run of a graph must keep: its steps, or nothing.
    pub fn keep_for_a_graph(&self) -> Keep {
        match &self.origin {
            SubjectInput::Graph(settings) if series::needs_the_steps(settings, &self.picture) => Keep::Steps,
            _ => Keep::Nothing,
        }
    }

    /// Returns whether the picture has an expression whose evaluation can fail.
    pub fn can_a_picture_fail(&self) -> bool {
        self.picture.expressions().into_iter().any(Expr::can_fail)
    }

    /// Returns the title that pictures and web pages give the subject.
    pub fn title(&self) -> String {
        let board = self.board().numbering.name();
        self.credit.name().or(self.picture.heading.clone()).unwrap_or_else(|| match &self.origin {
            SubjectInput::Run(settings) => {
                let words = settings.rule.vocabulary();
                format!("A {} {} the {board} board", words.run, words.preposition)
            }
            SubjectInput::Board(_) => format!("The {board} board"),
            SubjectInput::Graph(_) | SubjectInput::Terms(..) => "A graph of terms".into(),
        })
    }

    /// Returns a setup for the same subject, with the picture, animation and credit settings of `recipe`.
    pub fn restyled(&self, recipe: Recipe) -> Result<Self> {
        Ok(Self {
            picture: PictureSettings::new(&recipe, &self.defaults)?,
            film: FilmSettings::new(&recipe)?,
            credit: Credit::from_recipe(&recipe),
            recipe,
            ..self.clone()
        })
    }

    /// Returns a setup for the graph of the run's first `terms` terms, with only the picture keys that a graph
    /// shares with a walk.
    pub fn as_graph(&self, terms: u64) -> Result<Self> {
        let settings = self.run_settings("a graph")?.clone();
        let graph = Self {
            origin: SubjectInput::Graph(settings),
            defaults: self.defaults.clone().for_a_graph(),
            ..self.clone()
        };
        let graph = graph.with_length(Length::Terms(terms));
        graph.restyled(graph.recipe.as_graph())
    }

    /// Returns a copy of the setup whose run, if it has one, has this `length`.
    pub fn with_length(&self, length: Length) -> Self {
        let mut setup = self.clone();
        if let SubjectInput::Run(settings) | SubjectInput::Graph(settings) = &mut setup.origin {
            *settings = settings.with_length(length);
            setup.recipe.set_length(settings.length);
        }
        setup
    }

    /// Returns a setup that reproduces `subject`, which was cut short by a time limit, and the text of the setting that
    /// does so, such as `⟨steps 500⟩`.
    pub fn ending_with(&self, subject: &Subject) -> (Self, String) {
        match (subject.run(), subject.on_board().and_then(|on_board| on_board.square_count)) {
            (None, Some(count)) => {
                let mut setup = self.clone();
                setup.recipe.set("squares", count);
                (setup, format!("⟨squares {count}⟩"))
            }
            (run, _) => {
                let steps = run.map_or(0, |run| run.facts.steps);
                (self.with_length(Length::Steps(steps)), format!("⟨steps {steps}⟩"))
            }
        }
    }

    /// Returns a copy of the setup whose run is `steps` steps long, or `None` if there is no run or its length is
    /// already set to at most that many steps or terms.
    pub fn opening(&self, steps: u64) -> Option<Self> {
        let (SubjectInput::Run(settings) | SubjectInput::Graph(settings)) = &self.origin else { return None };
        let is_short = matches!(settings.length, Length::Steps(count) | Length::Terms(count) if count <= steps);
        (!is_short).then(|| self.with_length(Length::Steps(steps)))
    }
}

fn notes_on_files(Files { labels, data }: &Files, board: Board) -> Vec<Message> {
    let mut notes: Vec<Message> =
        data.iter().chain(labels).flat_map(|file| file.notes.iter().map(Message::note)).collect();
    if let Some(index) = labels.as_ref().and_then(|labels| labels.first_index).filter(|&index| index != board.first) {
        notes.push(Message::note(format!(
            "The labels follow the board's order, so the label file's index is not the square's number: \
             index {index} is on square {}.",
            board.first
        )));
    }
    notes
}
