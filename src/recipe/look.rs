//! The keys of a picture, parsed and checked. What is left open, the scene decides.

use super::colours::{Colours, Rgb, colour};
use super::rule::of_one_square;
use super::{Recipe, Rule};
use crate::base::error::{Error, Result, refuse};
use crate::base::quantity;
use crate::base::wording::{choose, quoted};
use crate::board::{Bounds, LAST_SHELL, Point};
use crate::expr::Expr;

/// The longest side of any picture, in pixels.
pub const MAX_SIDE: u32 = 100_000;
const MIN_SIDE: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    Auto,
    Longer(u32),
    Exact(u32, u32),
    /// Pixels per square.
    Scale(f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Shannon,
    Print,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Start,
    End,
    Blockers,
    Unvisited,
    Longest,
    Change,
}

impl Mark {
    pub const NAMES: [(&'static str, Self); 6] = [
        ("start", Self::Start),
        ("end", Self::End),
        ("blockers", Self::Blockers),
        ("unvisited", Self::Unvisited),
        ("longest", Self::Longest),
        ("change", Self::Change),
    ];
}

#[derive(Clone, Debug)]
pub struct Look {
    pub size: Size,
    pub window: Option<Bounds>,
    pub line_width: Option<f64>,
    pub colours: Option<Colours>,
    /// `None` is transparent.
    pub background: Option<Rgb>,
    pub style: Style,
    pub marks: Option<Vec<Mark>>,
    pub highlight: Option<Highlight>,
    pub numbers: bool,
    pub grid: bool,
    pub legend: bool,
    pub max_bytes: Option<u64>,
}

#[derive(Clone, Debug)]
pub struct Highlight {
    pub expr: Expr,
    pub source: String,
}

impl Look {
    pub fn new(recipe: &Recipe, rule: &Rule) -> Result<Self> {
        let scale = recipe.parsed("scale", |text| quantity::real(text, 1e-9..=MAX_SIDE.into()).map_err(advise_size))?;
        let styles = [("shannon", Style::Shannon), ("print", Style::Print)];
        let style = recipe.parsed("style", |text| choose(text, "style", &styles))?.unwrap_or(Style::Shannon);
        let paper = if style == Style::Print { [255; 3] } else { [0; 3] };
        let switch = |key| recipe.parsed(key, |text| choose(text, "value", &[("true", true), ("false", false)]));
        let highlight = |text: &str| {
            Ok(Highlight { expr: of_one_square(text, &recipe.lets, &rule.label)?, source: text.trim().into() })
        };
        let look = Self {
            size: recipe.parsed("size", size)?.or(scale.map(Size::Scale)).unwrap_or(Size::Auto),
            window: recipe.parsed("window", window)?,
            line_width: recipe.parsed("line-width", |text| quantity::real(text, 0.1..=1000.0))?,
            colours: recipe.parsed("colors", Colours::parse)?,
            background: recipe.parsed("background", |text| colour(text, &[]))?.unwrap_or(Some(paper)),
            style,
            marks: recipe.parsed("marks", marks)?,
            highlight: recipe.parsed("highlight", highlight)?,
            numbers: switch("numbers")?.unwrap_or(false),
            grid: switch("grid")?.unwrap_or(false),
            legend: switch("legend")?.unwrap_or(false),
            max_bytes: recipe.parsed("max-bytes", quantity::bytes)?,
        };
        if let Some(Colours::Stops(stops)) = &look.colours
            && stops.iter().all(|&stop| Some(stop) == look.background)
        {
            refuse!("the path has the colour of the background, so it would not show; change --colors or --background");
        }
        Ok(look)
    }
}

fn advise_size(error: Error) -> Error {
    Error::input(format!("{error}, since no side may pass the limit of {MAX_SIDE} px; --size sets the side itself"))
}

fn size(text: &str) -> Result<Size> {
    let side = |side: &str| {
        quantity::count(side, MIN_SIDE.into()..=MAX_SIDE.into()).map(|side| side as u32).map_err(|_| {
            let limits = format!("each side from {MIN_SIDE} px to the limit of {MAX_SIDE}");
            Error::input(format!("{} is not a size such as 1000 or 1920x1080, with {limits}", quoted(text)))
        })
    };
    let bare = text.trim().trim_end_matches("px");
    match bare.split_once(['x', 'X', '×']) {
        Some((width, height)) => Ok(Size::Exact(side(width)?, side(height)?)),
        None => Ok(Size::Longer(side(bare)?)),
    }
}

fn window(text: &str) -> Result<Bounds> {
    let numbers: Vec<i64> = text.split(',').map(quantity::integer).collect::<Result<_>>()?;
    let [x0, y0, x1, y1] = numbers[..] else {
        refuse!("{} is not two corners X0,Y0,X1,Y1, such as -5,-5,5,5", quoted(text));
    };
    if numbers.iter().any(|number| number.unsigned_abs() > LAST_SHELL as u64) {
        refuse!("a corner lies past the limit of {LAST_SHELL} squares from the origin");
    }
    Ok(Bounds::at(Point::new(x0 as i32, y0 as i32)).including(Point::new(x1 as i32, y1 as i32)))
}

fn marks(text: &str) -> Result<Vec<Mark>> {
    match text.trim().to_lowercase().as_str() {
        "none" | "" => Ok(Vec::new()),
        "all" => Ok(Mark::NAMES.map(|entry| entry.1).into()),
        list => list.split(',').map(|name| choose(name, "mark", &Mark::NAMES)).collect(),
    }
}
