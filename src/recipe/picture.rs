//! The keys of a picture, parsed and checked. What is left open is decided when the scene is composed.

use super::colours::{COLOUR_SCALES, ColourScale, Colours, colour};
use super::marks::{MarkReader, MarkSettings};
use super::{CloseUp, MarkLook, OwnMark, PictureDefaults, Recipe, Symmetry};
use crate::base::error::{Error, Result, refuse};
use crate::base::quantity;
use crate::base::wording::{choose, one_line, quoted};
use crate::board::{Bounds, LAST_SHELL, Point, Projection};
use crate::expr::{Expr, Function, OfTheBoard, Scope, Var, VarSet};
use crate::render::scene::colour::{BLACK, WHITE, contrasting, mix};
use crate::render::scene::marks::{MARKS, Mark};
use crate::render::scene::{MAX_SIDE, OnTop, Rgb};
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

/// With more walkers than this, a palette may have no room for a flat colour each.
const MOST_DISTINCT_WALKERS: u16 = 52;
/// What a mark or a text may ask about.
const OF_A_SQUARE: VarSet = VarSet::SQUARE.with(VarSet::BOARD).with(VarSet::PICTURE);

/// How far the terms of a graph with marks are from the paper, at 0, towards the ink, at 255.
const GREY_UNDER_MARKS: u8 = 130;

const MIN_SIDE: u32 = 16;
/// At the least of these the whole board is two pixels across.
const SCALES: RangeInclusive<f64> = 1e-9..=MAX_SIDE as f64;
const LINE_WIDTHS: RangeInclusive<f64> = 0.1..=1000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    Auto,
    Longer(u32),
    Exact(u32, u32),
    /// Pixels per square.
    Scale(f64),
}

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

/// What is drawn for each step.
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

    /// Whether it has cells under something else.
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

#[derive(Clone, Debug)]
pub struct PictureSettings {
    pub layers: Layers,
    /// `None` colours by the step.
    pub colour_by: Option<WrittenExpr>,
    pub colour_scale: ColourScale,
    /// Whether the scale is to suit the values of a filling, once those are known.
    pub suits_the_values: bool,
    pub on_top: Option<OnTop>,
    pub spotlight: Option<WrittenExpr>,
    pub dim: f64,
    pub is_dim_stated: bool,
    /// It gives the window, once the walk is known.
    pub focus: Option<CloseUp>,
    pub insets: Vec<CloseUp>,
    pub heading: Option<String>,
    pub diagonal: bool,
    pub log_axes: LogAxes,

    pub size: Size,
    pub window: Option<Bounds>,
    pub line_width: Option<f64>,
    pub colours: Option<Colours>,
    /// `None` is transparent.
    pub background: Option<Rgb>,
    pub style: StyleName,
    pub marks: Option<Vec<&'static Mark>>,
    /// Whether the usual marks have the smallest unvisited square. Not every rule seeks it.
    pub marks_unvisited: bool,
    pub own_marks: Vec<OwnMark>,
    /// The built-in marks that have another look.
    pub restyled_marks: Vec<(&'static Mark, MarkLook)>,
    pub numbers: bool,
    /// What those are.
    pub text: WrittenExpr,
    pub symmetry: Symmetry,
    pub projection: Projection,
    pub grid: bool,
    pub legend: bool,
    pub legend_title: Option<String>,
    pub max_bytes: Option<u64>,
}

/// An expression that a legend or a caption quotes.
#[derive(Clone, Debug)]
pub struct WrittenExpr {
    /// The key that is blamed if it has no value.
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

impl PictureSettings {
    pub fn new(recipe: &Recipe, defaults: &PictureDefaults) -> Result<Self> {
        let style = recipe.parse_or_default("style", |text| choose(text, "style", &STYLES))?;
        let switch = |key| recipe.switch(key);
        let board = defaults.names.board;
        let of_a_step = Scope { names: &defaults.names, vars: defaults.variables, label: Some(&defaults.label) };
        let label = &defaults.about_the_board(defaults.label.clone());
        let of_a_square = Scope { vars: OF_A_SQUARE, label: Some(label), ..of_a_step };
        let background =
            recipe.parse("background", |text| colour(text, &[]))?.unwrap_or(Some(usual_paper(recipe, style, defaults)));
        let paper = background.unwrap_or(style.paper());
        let scope = if defaults.is_a_graph { of_a_step } else { of_a_square };
        let compile = &|text: &str| scope.compile_condition(text).map(|expr| defaults.about_the_board(expr));
        let MarkSettings { own, restyled } =
            MarkSettings::new(recipe, &MarkReader { scope, compile, is_for_a_graph: defaults.is_a_graph }, paper)?;
        let text = WrittenExpr::parse(recipe, "text", |text| {
            of_a_square.compile(text).map(|expr| defaults.about_the_board(expr))
        })?;
        let prose = |key| recipe.get(key).map(str::trim).filter(|text| !text.is_empty()).map(String::from);
        let symmetry = Symmetry::new(recipe, board.lattice())?;
        // The steps that a listing picks are all that is drawn, unless the user says what to draw.
        let picked = defaults.picked.clone().filter(|_| recipe.get("draw").or(recipe.get("spotlight")).is_none());
        let colour_by =
            WrittenExpr::parse(recipe, "color-by", |text| of_a_step.compile(text))?.or(defaults.colour_by.clone());
        let is_by_walker = colour_by.as_ref().is_some_and(|by| by.expr == Expr::Var(Var::Walker));
        let colour_scale = match recipe.get("color-scale") {
            None if is_by_walker && defaults.walkers <= MOST_DISTINCT_WALKERS => ColourScale::Distinct,
            _ => recipe.parse_or_default("color-scale", |text| choose(text, "colour scale", &COLOUR_SCALES))?,
        };
        let needs_values = matches!(colour_scale, ColourScale::Log | ColourScale::Distinct);
        let is_by_value = colour_by.as_ref().is_some_and(|by| by.expr == Expr::Var(Var::Value));
        let mut settings = Self {
            suits_the_values: is_by_value && recipe.get("color-scale").is_none(),
            layers: recipe.parse("draw", |text| layers(text, defaults))?.unwrap_or(if picked.is_some() {
                Layers::CELLS
            } else {
                defaults.layers
            }),
            colour_by: colour_by.or(needs_values.then(|| WrittenExpr::colour_by(Var::Step, "step"))),
            colour_scale,
            on_top: recipe.parse("on-top", |text| choose(text, "order", &ORDERS))?,
            spotlight: WrittenExpr::parse(recipe, "spotlight", |text| of_a_step.compile_condition(text))?
                .or(picked.clone()),
            dim: match recipe.get("dim") {
                None if picked.is_some() => 0.0,
                _ => recipe.parse_or_default("dim", |text| quantity::real(text, 0.0..=1.0))?,
            },
            focus: recipe.parse("focus", |text| CloseUp::parse(text, board))?,
            insets: recipe.parse("inset", |text| CloseUp::parse_list(text, board))?.unwrap_or_default(),
            heading: prose("heading"),
            diagonal: switch("diagonal")?,
            log_axes: recipe.parse("log", |text| choose(text, "axis", &LOG_AXES))?.unwrap_or_default(),
            is_dim_stated: recipe.get("dim").is_some(),
            size: recipe.parse("size", size)?.or(recipe.parse("scale", scale)?.map(Size::Scale)).unwrap_or(Size::Auto),
            window: recipe.parse("window", window)?,
            line_width: recipe.parse("line-width", |text| quantity::real(text, LINE_WIDTHS))?,
            colours: recipe.parse("colors", Colours::parse)?,
            background,
            style,
            marks: recipe.parse("marks", marks)?.or((!defaults.has_marks || picked.is_some()).then(Vec::new)),
            marks_unvisited: defaults.marks_unvisited,
            own_marks: own,
            restyled_marks: restyled,
            numbers: switch("numbers")? || (text.is_some() && recipe.get("numbers").is_none()),
            text: text.unwrap_or(WrittenExpr { key: "label", expr: label.clone(), source: "label".into() }),
            symmetry,
            projection: symmetry.projection(board.lattice()),
            grid: switch("grid")?,
            legend: switch("legend")? || (prose("legend-title").is_some() && recipe.get("legend").is_none()),
            legend_title: prose("legend-title"),
            max_bytes: recipe.parse("max-bytes", quantity::bytes)?,
        };
        // In a graph a rainbow only repeats the x axis, and would hide what else is drawn.
        let is_plain = recipe.get("color-by").or(recipe.get("colors")).or(recipe.get("color-scale")).is_none();
        if defaults.is_a_graph && is_plain && (settings.diagonal || !settings.own_marks.is_empty()) {
            let grey = if settings.own_marks.is_empty() { u8::MAX } else { GREY_UNDER_MARKS };
            settings.colours = Some(Colours::Stops(vec![mix(paper, contrasting(paper), grey)]));
            settings.colour_by = None;
            settings.colour_scale = ColourScale::Linear;
        }
        if settings.layers.arcs && (settings.layers.path || settings.diagonal || settings.log_axes.x) {
            refuse!("arcs lie on a number line that has no index, so they go with no `path`, ⟨diagonal⟩ or ⟨log x⟩");
        }
        if let Some(Colours::Stops(stops)) = &settings.colours
            && stops.iter().all(|&stop| Some(stop) == settings.background)
        {
            refuse!("the path has the colour of the background, so it would not show; change ⟨colors⟩ or ⟨background⟩");
        }
        Ok(settings)
    }

    /// Whether it needs more of a walk than its latest step in each place.
    pub fn needs_every_step(&self) -> bool {
        let picks_steps = self.on_top == Some(OnTop::Early) || self.spotlight.is_some() || !self.insets.is_empty();
        !self.layers.is_just_the_path() || self.colour_by.is_some() || picks_steps || self.asks_about_earlier_steps()
    }

    /// Returns whether an expression asks more about a square than whether it has been visited.
    pub fn asks_about_earlier_steps(&self) -> bool {
        let is_such = |part: &Expr| matches!(part.function(), Some(Function::Board(question)) if *question != OfTheBoard::IsVisited);
        self.expressions().iter().any(|expr| expr.has_part(&is_such))
    }

    pub fn expressions(&self) -> Vec<&Expr> {
        let of_steps = [&self.colour_by, &self.spotlight].into_iter().flatten();
        let of_marks = self.own_marks.iter().map(|mark| &mark.condition);
        of_steps.chain(of_marks).chain(self.numbers.then_some(&self.text)).map(|written| &written.expr).collect()
    }

    /// Whether each walker has one colour of its own.
    pub fn colours_walkers(&self) -> bool {
        self.colour_scale == ColourScale::Distinct
            && self.colour_by.as_ref().is_some_and(|by| by.expr == Expr::Var(Var::Walker))
    }

    /// Beside a text of the user's own, the line that follows the numbering would mislead.
    pub fn has_numbering_line(&self) -> bool {
        self.grid && self.text.key == "label"
    }

    /// Whether something is drawn square by square.
    pub fn annotates_squares(&self) -> bool {
        self.numbers || self.grid
    }
}

/// The pieces of rivals are black, red and so on, which needs a light ground.
fn usual_paper(recipe: &Recipe, style: StyleName, defaults: &PictureDefaults) -> Rgb {
    let has_own_colours = ["style", "colors", "color-by"].into_iter().any(|key| recipe.get(key).is_some());
    if defaults.has_rival_pieces && !has_own_colours { WHITE } else { style.paper() }
}

fn layers(text: &str, defaults: &PictureDefaults) -> Result<Layers> {
    let mut layers = Layers::NONE;
    for name in text.split(',') {
        layers = layers.with(choose(name, "layer", &LAYERS)?);
    }
    if layers.arcs && !defaults.is_a_graph {
        refuse!("`arcs` are for a graph⟦, which `walkplot graph` draws⟧");
    }
    if let Some((refused, reason)) = defaults.refused_layer
        && layers.with(refused) == layers
    {
        refuse!("{reason}");
    }
    Ok(layers)
}

pub(super) fn scale(text: &str) -> Result<f64> {
    let advised =
        |error| format!("{error}, since no side may pass the limit of {MAX_SIDE} px; ⟨size⟩ sets the side itself");
    quantity::real(text, SCALES).map_err(|error| Error::input(advised(error)))
}

fn size(text: &str) -> Result<Size> {
    let side = |side: &str| match quantity::count(side, MIN_SIDE.into()..=MAX_SIDE.into()) {
        Ok(side) => Ok(side as u32),
        Err(_) => refuse!(
            "{} is not a size such as 1000 or 1920x1080, with each side from {MIN_SIDE} px to the limit of {MAX_SIDE}",
            quoted(text)
        ),
    };
    let bare = text.trim().trim_end_matches("px");
    match bare.split_once(['x', 'X', '×']) {
        Some((width, height)) => Ok(Size::Exact(side(width)?, side(height)?)),
        None => Ok(Size::Longer(side(bare)?)),
    }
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

fn marks(text: &str) -> Result<Vec<&'static Mark>> {
    let by_name: Vec<_> = MARKS.iter().map(|mark| (mark.name, mark)).collect();
    match text.trim().to_lowercase().as_str() {
        "none" | "" => Ok(Vec::new()),
        "all" => Ok(MARKS.iter().collect()),
        list => list.split(',').map(|name| choose(name, "mark", &by_name)).collect(),
    }
}
