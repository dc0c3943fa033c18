//! The keys of a picture, parsed and checked. What is left open is decided when the scene is composed.

use super::colours::{COLOUR_SCALES, ColourScale, Colours, colour};
use super::graph_window::GraphWindow;
use super::marks::{MarkReader, MarkSettings};
use super::picture_defaults::MarkTarget;
use super::size::{self, Size};
use super::{BuiltInMark, CloseUp, MarkLook, OwnMark, PictureDefaults, Recipe, Symmetry};
use crate::base::error::{Result, refuse};
use crate::base::quantity;
use crate::base::wording::{choose, one_line, quoted};
use crate::board::{Bounds, LAST_SHELL, Point, Projection};
use crate::expr::{Expr, Function, OfTheBoard, Scope, Var, VarSet};
use crate::render::encode::print_size::PrintSize;
use crate::render::scene::colour::{BLACK, WHITE, contrasting, mix};
use crate::render::scene::{OnTop, Rgb};
use std::ops::RangeInclusive;

pub const STYLES: [(&str, StyleName); 2] = [("shannon", StyleName::Shannon), ("print", StyleName::Print)];
pub const ORDERS: [(&str, OnTop); 2] = [("late", OnTop::Late), ("early", OnTop::Early)];
pub const LAYERS: [(&str, Layers); 4] =
    [("path", Layers::PATH), ("cells", Layers::CELLS), ("dots", Layers::DOTS), ("arcs", Layers::ARCS)];
pub const LOG_AXES: [(&str, LogAxes); 4] = [
    ("none", LogAxes { x: false, y: false }),
    ("x", LogAxes { x: true, y: false }),
    ("y", LogAxes { x: false, y: true }),
    ("xy", LogAxes { x: true, y: true }),
];

/// The most walkers that each get a distinct colour by default. With more, an image's palette may run out of room.
const MOST_DISTINCT_WALKERS: u16 = 52;
/// The variables that the expression of a `text`, or of a mark that lies on squares, may read.
const OF_A_SQUARE: VarSet = VarSet::SQUARE.with(VarSet::BOARD).with(VarSet::PICTURE);

/// The default grey of the terms in a graph that has marks, from 0 (the background) to 255 (the colour that contrasts
/// with it).
const GREY_UNDER_MARKS: u8 = 130;

const MAX_PER_ROW: u64 = 1000;
const LINE_WIDTHS: RangeInclusive<f64> = 0.1..=1000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StyleName {
    Shannon,
    Print,
}

impl StyleName {
    pub fn paper(self) -> Rgb {
        match self {
            Self::Shannon => BLACK,
            Self::Print => WHITE,
        }
    }
}

/// Which kinds of shape are drawn for each step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layers {
    pub path: bool,
    pub cells: bool,
    pub dots: bool,
    pub arcs: bool,
}

impl Layers {
    const NONE: Self = Self { path: false, cells: false, dots: false, arcs: false };
    pub const PATH: Self = Self { path: true, ..Self::NONE };
    pub(super) const CELLS: Self = Self { cells: true, ..Self::NONE };
    pub(super) const DOTS: Self = Self { dots: true, ..Self::NONE };

    pub(super) const ARCS: Self = Self { arcs: true, ..Self::NONE };

    pub fn is_just_the_path(self) -> bool {
        self == Self::PATH
    }

    pub fn is_just_cells(self) -> bool {
        self == Self::CELLS
    }

    /// Returns whether cells are drawn underneath another layer.
    pub fn has_backdrop(self) -> bool {
        self.cells && !self.is_just_cells()
    }

    fn with(self, other: Self) -> Self {
        Self {
            path: self.path || other.path,
            cells: self.cells || other.cells,
            dots: self.dots || other.dots,
            arcs: self.arcs || other.arcs,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct LogAxes {
    pub x: bool,
    pub y: bool,
}

/// The parsed keys of a picture, with the defaults that can be chosen before the walk is computed.
#[derive(Clone, Debug)]
pub struct PictureSettings {
    pub layers: Layers,
    /// The expression whose value gives each step its colour, or `None` to colour by the step number.
    pub colour_by: Option<WrittenExpr>,
    pub colour_scale: ColourScale,
    /// Whether `colour_scale` is still to be chosen, to suit the values of `colour_by` once those are known.
    pub suits_the_values: bool,
    pub on_top: Option<OnTop>,
    pub spotlight: Option<WrittenExpr>,
    pub dim: f64,
    pub is_stated: IsStated,
    /// A close-up that determines the window, once the walk has been computed.
    pub focus: Option<CloseUp>,
    pub insets: Vec<CloseUp>,
    pub heading: Option<String>,
    pub diagonal: bool,
    pub log_axes: LogAxes,
    /// The expression that a graph plots, or `None` to plot the terms.
    pub plot: Option<WrittenExpr>,
    pub graph_window: GraphWindow,

    pub size: Size,
    /// The resolution and any requested size on paper, or `None` for a picture that is measured in pixels alone.
    pub print_size: Option<PrintSize>,
    /// The number of panels in each row, if the picture is a sheet.
    pub per_row: Option<u32>,
    pub window: Option<Bounds>,
    pub line_width: Option<f64>,
    pub colours: Option<Colours>,
    /// The background colour, or `None` for a transparent background.
    pub background: Option<Rgb>,
    pub style: StyleName,
    pub marks: Option<Vec<BuiltInMark>>,
    /// Whether the default marks may include the smallest unvisited square, which is irrelevant to some rules.
    pub marks_unvisited: bool,
    /// Whether the default marks may include the longest step.
    pub marks_longest: bool,
    pub own_marks: Vec<OwnMark>,
    /// The built-in marks whose appearance the user has changed.
    pub restyled_marks: Vec<(BuiltInMark, MarkLook)>,
    pub numbers: bool,
    /// The expression that is written on each square when `numbers` is set.
    pub text: WrittenExpr,
    pub symmetry: Symmetry,
    pub projection: Projection,
    pub grid: bool,
    pub legend: bool,
    pub legend_title: Option<String>,
    /// The name of each piece, or an empty list unless the rule lists several. The pieces are dealt out to the walkers
    /// in turn.
    pub piece_names: Vec<String>,
    pub max_bytes: Option<u64>,
}

/// Whether the recipe sets each of the keys whose absence leaves a choice to the picture.
#[derive(Clone, Copy, Debug)]
pub struct IsStated {
    pub camera: bool,
    pub dim: bool,
    pub draw: bool,
    pub legend: bool,
    pub marks: bool,
}

impl IsStated {
    fn new(recipe: &Recipe) -> Self {
        let has = |key| recipe.get(key).is_some();
        Self { camera: has("camera"), dim: has("dim"), draw: has("draw"), legend: has("legend"), marks: has("marks") }
    }
}

/// An expression with its source text, so that a legend or a caption can quote it.
#[derive(Clone, Debug)]
pub struct WrittenExpr {
    /// The key that an error names if the expression cannot be evaluated.
    pub key: &'static str,
    pub expr: Expr,
    pub source: String,
}

impl WrittenExpr {
    pub(super) fn parse(
        recipe: &Recipe,
        key: &'static str,
        compile: impl FnOnce(&str) -> Result<Expr>,
    ) -> Result<Option<Self>> {
        recipe.parse(key, |text| Ok(Self { key, expr: compile(text)?, source: one_line(text) }))
    }

    pub(super) fn colour_by(variable: Var, source: &str) -> Self {
        Self { key: "color-by", expr: Expr::Var(variable), source: source.into() }
    }
}

/// The keys of a picture whose defaults depend on what is drawn or on other keys. A field is `None` if its key is not
/// set.
struct StatedKeys {
    layers: Option<Layers>,
    colour_by: Option<WrittenExpr>,
    colour_scale: Option<ColourScale>,
    colours: Option<Colours>,
    spotlight: Option<WrittenExpr>,
    dim: Option<f64>,
    marks: Option<Vec<BuiltInMark>>,
    text: Option<WrittenExpr>,
    numbers: Option<bool>,
    legend: Option<bool>,
}

impl StatedKeys {
    fn parse(recipe: &Recipe, defaults: &PictureDefaults, of_a_step: Scope, of_a_square: Scope) -> Result<Self> {
        let switch = |key| recipe.get(key).map(|_| recipe.switch(key)).transpose();
        Ok(Self {
            text: WrittenExpr::parse(recipe, "text", |text| Ok(defaults.about_the_board(of_a_square.compile(text)?)))?,
            colour_by: WrittenExpr::parse(recipe, "color-by", |text| of_a_step.compile(text))?,
            colour_scale: recipe.parse("color-scale", |text| choose(text, "colour scale", &COLOUR_SCALES))?,
            layers: recipe.parse("draw", |text| layers(text, defaults))?,
            spotlight: WrittenExpr::parse(recipe, "spotlight", |text| of_a_step.compile_condition(text))?,
            dim: recipe.parse("dim", dim)?,
            colours: recipe.parse("colors", Colours::parse)?,
            marks: recipe.parse("marks", marks)?,
            numbers: switch("numbers")?,
            legend: switch("legend")?,
        })
    }
}

impl PictureSettings {
    pub fn new(recipe: &Recipe, defaults: &PictureDefaults) -> Result<Self> {
        let of_a_step = Scope { names: &defaults.names, vars: defaults.variables, label: Some(&defaults.label) };
        let label = defaults.about_the_board(defaults.label.clone());
        let of_a_square = Scope { vars: OF_A_SQUARE, label: Some(&label), ..of_a_step };
        let mut settings = Self::parse(recipe, defaults, label.clone())?;
        settings.plot = WrittenExpr::parse(recipe, "plot", |text| of_a_step.compile(text))?;
        settings.parse_own_marks(recipe, defaults, of_a_step, of_a_square)?;
        settings.fill_in(StatedKeys::parse(recipe, defaults, of_a_step, of_a_square)?, defaults);
        settings.check()?;
        Ok(settings)
    }

    /// Parses the keys of a picture, except for `plot`, the user's marks and the keys in [`StatedKeys`]. The fields for
    /// those get provisional values.
    fn parse(recipe: &Recipe, defaults: &PictureDefaults, label: Expr) -> Result<Self> {
        let board = defaults.names.board;
        let style = recipe.parse_or_default("style", |text| choose(text, "style", &STYLES))?;
        let background = recipe.parse("background", |text| colour(text, &[]))?;
        let symmetry = Symmetry::new(recipe, board.lattice())?;
        let (size, print_size) = size::parse(recipe)?;
        let (window, graph_window) = match defaults.marked {
            MarkTarget::Squares { .. } => (recipe.parse("window", window)?, None),
            MarkTarget::Terms => (None, recipe.parse("window", GraphWindow::parse)?),
        };
        let prose = |key| recipe.get(key).map(str::trim).filter(|text| !text.is_empty()).map(String::from);
        Ok(Self {
            layers: defaults.layers,
            colour_by: defaults.colour_by.clone(),
            colour_scale: ColourScale::Linear,
            suits_the_values: false,
            colours: None,
            spotlight: None,
            dim: recipe.parse_or_default("dim", dim)?,
            is_stated: IsStated::new(recipe),
            marks: (!defaults.has_marks).then(Vec::new),
            marks_unvisited: defaults.marks_unvisited,
            marks_longest: defaults.marks_longest,
            own_marks: Vec::new(),
            restyled_marks: Vec::new(),
            text: WrittenExpr { key: "label", expr: label, source: "label".into() },
            numbers: false,
            legend: false,
            plot: None,

            on_top: recipe.parse("on-top", |text| choose(text, "order", &ORDERS))?,
            focus: recipe.parse("focus", |text| CloseUp::parse(text, board))?,
            insets: recipe.parse("inset", |text| CloseUp::parse_list(text, board))?.unwrap_or_default(),
            heading: prose("heading"),
            diagonal: recipe.switch("diagonal")?,
            log_axes: recipe.parse("log", |text| choose(text, "axis", &LOG_AXES))?.unwrap_or_default(),
            size,
            print_size,
            per_row: recipe.parse("per-row", |text| Ok(quantity::count(text, 1..=MAX_PER_ROW)? as u32))?,
            window,
            graph_window: graph_window.unwrap_or_default(),
            line_width: recipe.parse("line-width", |text| quantity::real(text, LINE_WIDTHS))?,
            background: background.unwrap_or(Some(default_paper(recipe, style, defaults))),
            style,
            symmetry,
            projection: symmetry.projection(board.lattice()),
            grid: recipe.switch("grid")?,
            piece_names: defaults.piece_names.clone(),
            legend_title: prose("legend-title"),
            max_bytes: recipe.parse("max-bytes", quantity::bytes)?,
        })
    }

    fn parse_own_marks(
        &mut self,
        recipe: &Recipe,
        defaults: &PictureDefaults,
        of_a_step: Scope,
        of_a_square: Scope,
    ) -> Result<()> {
        let (scope, built_in, items, board) = match defaults.marked {
            MarkTarget::Squares { .. } => (of_a_square, &BuiltInMark::ALL[..], "squares", Some(defaults.names.board)),
            MarkTarget::Terms => (of_a_step, &[][..], "terms", None),
        };
        let compile = &|text: &str| scope.compile_condition(text).map(|expr| defaults.about_the_board(expr));
        let marks = MarkSettings::new(recipe, &MarkReader { scope, compile, built_in, items, board }, self.paper())?;
        self.own_marks = marks.own;
        self.restyled_marks = marks.restyled;
        Ok(())
    }

    /// Applies the `stated` keys, and computes the defaults of the others.
    fn fill_in(&mut self, stated: StatedKeys, defaults: &PictureDefaults) {
        // The steps that a listing picks are all that is drawn, unless the user says what to draw.
        if defaults.picked.is_some() && stated.layers.is_none() && stated.spotlight.is_none() {
            self.layers = Layers::CELLS;
            self.spotlight = defaults.picked.clone();
            self.dim = 0.0;
            self.marks = Some(Vec::new());
        }
        self.layers = stated.layers.unwrap_or(self.layers);
        self.spotlight = stated.spotlight.or(self.spotlight.take());
        self.dim = stated.dim.unwrap_or(self.dim);
        self.marks = stated.marks.or(self.marks.take());
        self.numbers = stated.numbers.unwrap_or(stated.text.is_some());
        self.legend = stated.legend.unwrap_or(self.legend_title.is_some());
        if let Some(text) = stated.text {
            self.text = text;
        }

        // In a graph a rainbow only repeats the x axis, and would hide what else is drawn.
        let is_plain = stated.colour_by.is_none() && stated.colours.is_none() && stated.colour_scale.is_none();
        if matches!(defaults.marked, MarkTarget::Terms) && is_plain && (self.diagonal || !self.own_marks.is_empty()) {
            let grey = if self.own_marks.is_empty() { u8::MAX } else { GREY_UNDER_MARKS };
            self.colours = Some(Colours::Stops(vec![mix(self.paper(), contrasting(self.paper()), grey)]));
            self.colour_by = None;
            return;
        }
        let has_squares = matches!(defaults.marked, MarkTarget::Squares { .. });
        let is_a_pair = defaults.walkers == 2 && has_squares && self.layers.path;
        let shades_the_pair = is_a_pair && is_plain && contrasting(self.paper()) == WHITE;
        self.colours = if shades_the_pair { Some(Colours::WarmAndCool) } else { stated.colours };
        self.colour_by = stated.colour_by.or(self.colour_by.take());
        let is_by = |variable| self.colour_by.as_ref().is_some_and(|by| by.expr == Expr::Var(variable));
        let is_in_order = self.colour_by.is_none() || [Var::N, Var::Step, Var::Walker].into_iter().any(is_by);
        let has_cells = has_squares && !self.layers.path;
        self.suits_the_values = has_cells && !is_in_order && stated.colour_scale.is_none();
        self.colour_scale = match stated.colour_scale {
            Some(scale) => scale,
            None if is_by(Var::Walker) && defaults.walkers <= MOST_DISTINCT_WALKERS => ColourScale::Distinct,
            None => self.colour_scale,
        };
        if self.colour_by.is_none() && matches!(self.colour_scale, ColourScale::Log | ColourScale::Distinct) {
            self.colour_by = Some(WrittenExpr::colour_by(Var::Step, "step"));
        }
    }

    /// Fails if the keys do not go together.
    fn check(&self) -> Result<()> {
        if self.layers.arcs && (self.layers.path || self.diagonal || self.log_axes.x) {
            refuse!("arcs lie on a number line that has no index, so they go with no `path`, ⟨diagonal⟩ or ⟨log x⟩");
        }
        if self.layers.arcs && self.graph_window.y.has_bounds() {
            refuse!("arcs lie along x, so their ⟨window⟩ has no bounds for y; write it like 0,,100,");
        }
        if let Some(Colours::Stops(stops)) = &self.colours
            && stops.iter().all(|&stop| Some(stop) == self.background)
        {
            refuse!("the path has the colour of the background, so it would not show; change ⟨colors⟩ or ⟨background⟩");
        }
        Ok(())
    }

    /// Returns the background, or the colour that a transparent picture is meant to lie on.
    fn paper(&self) -> Rgb {
        self.background.unwrap_or(self.style.paper())
    }

    /// Returns whether the layers, colours, spotlight, insets or expressions need every step of a walk to be kept.
    /// Otherwise the latest step in each pixel may be enough.
    pub fn needs_every_step(&self) -> bool {
        let picks_steps = self.on_top == Some(OnTop::Early) || self.spotlight.is_some() || !self.insets.is_empty();
        !self.layers.is_just_the_path() || self.colour_by.is_some() || picks_steps || self.asks_about_earlier_steps()
    }

    /// Returns whether any of the picture's expressions asks more about the finished board than whether a square has
    /// been visited, such as when or how often it was.
    pub fn asks_about_earlier_steps(&self) -> bool {
        let is_such = |part: &Expr| matches!(part.function(), Some(Function::Board(question)) if *question != OfTheBoard::IsVisited);
        self.expressions().iter().any(|expr| expr.has_part(&is_such))
    }

    /// Returns whether the picture has a user's mark, a `plot` or bounds on a graph's axes. The caption then reports
    /// something that is known only once the picture has been composed.
    pub fn caption_needs_findings(&self) -> bool {
        !self.own_marks.is_empty() || self.plot.is_some() || self.graph_window.has_bounds()
    }

    pub fn expressions(&self) -> Vec<&Expr> {
        let of_steps = [&self.colour_by, &self.spotlight, &self.plot].into_iter().flatten();
        let of_marks = self.own_marks.iter().map(|mark| &mark.condition);
        of_steps.chain(of_marks).chain(self.numbers.then_some(&self.text)).map(|written| &written.expr).collect()
    }

    /// Returns whether the picture may choose to show only a part of its subject. That is so unless the recipe chooses a
    /// size, a window or a camera, or asks for something that may lie outside that part.
    pub fn may_be_cropped(&self) -> bool {
        self.leaves_the_view_open() && !self.is_stated.camera
    }

    /// Returns whether the recipe leaves the size, the window, the marks, the insets and the spotlight to their defaults.
    pub fn leaves_the_view_open(&self) -> bool {
        let is_framed = self.size != Size::Auto || self.window.is_some() || self.focus.is_some();
        let has_marks = !self.own_marks.is_empty() || self.is_stated.marks;
        !is_framed && !has_marks && self.insets.is_empty() && self.spotlight.is_none()
    }

    /// Returns whether the steps are coloured by walker, with one colour for each walker and not a gradient.
    pub fn colours_walkers(&self) -> bool {
        self.colour_scale == ColourScale::Distinct
            && self.colour_by.as_ref().is_some_and(|by| by.expr == Expr::Var(Var::Walker))
    }

    /// Returns the number of a 1-based walker as text, with the name of its piece if the rule lists several: "2 (camel)".
    pub fn name_of_walker(&self, walker: u16) -> String {
        match self.piece_of(walker) {
            Some(piece) => format!("{walker} ({piece})"),
            None => walker.to_string(),
        }
    }

    /// Returns the name of a 1-based walker's piece, or `None` unless the rule lists several pieces.
    pub fn piece_of(&self, walker: u16) -> Option<&str> {
        let index = usize::from(walker - 1).checked_rem(self.piece_names.len())?;
        Some(&self.piece_names[index])
    }

    /// Returns whether to draw the line that follows the board's numbering. It comes with `grid`, unless there is a
    /// custom `text`, beside which it would mislead.
    pub fn has_numbering_line(&self) -> bool {
        self.grid && self.text.key == "label"
    }

    /// Returns whether the picture draws labels or a grid on individual squares.
    pub fn annotates_squares(&self) -> bool {
        self.numbers || self.grid
    }
}

/// Returns the default background, which is normally that of `style`. A placement with several walkers has black, red
/// and other pieces, so it gets white unless `style`, `colors` or `color-by` is set.
fn default_paper(recipe: &Recipe, style: StyleName, defaults: &PictureDefaults) -> Rgb {
    let has_own_colours = ["style", "colors", "color-by"].into_iter().any(|key| recipe.get(key).is_some());
    if defaults.has_rival_pieces && !has_own_colours { WHITE } else { style.paper() }
}

fn layers(text: &str, defaults: &PictureDefaults) -> Result<Layers> {
    let mut layers = Layers::NONE;
    for name in text.split(',') {
        layers = layers.with(choose(name, "layer", &LAYERS)?);
    }
    if let Some((_, reason)) = defaults.refused_layers.iter().find(|(refused, _)| layers.with(*refused) == layers) {
        refuse!("{reason}");
    }
    Ok(layers)
}

fn dim(text: &str) -> Result<f64> {
    quantity::real(text, 0.0..=1.0)
}

pub(super) fn window(text: &str) -> Result<Bounds> {
    let numbers: Vec<i64> = text.split(',').map(quantity::integer).collect::<Result<_>>()?;
    let [x0, y0, x1, y1] = numbers[..] else {
        refuse!("{} is not two corners X0,Y0,X1,Y1, such as -5,-5,5,5", quoted(text));
    };
    if numbers.iter().any(|number| number.unsigned_abs() > LAST_SHELL as u64) {
        refuse!("a corner lies past the limit of {LAST_SHELL} squares from the origin");
    }
    Ok(Bounds::at(Point::new(x0 as i32, y0 as i32)).including(Point::new(x1 as i32, y1 as i32)))
}

fn marks(text: &str) -> Result<Vec<BuiltInMark>> {
    let by_name = BuiltInMark::ALL.map(|mark| (mark.name(), mark));
    match text.trim().to_lowercase().as_str() {
        "none" | "" => Ok(Vec::new()),
        "all" => Ok(BuiltInMark::ALL.into()),
        list => list.split(',').map(|name| choose(name, "mark", &by_name)).collect(),
    }
}
