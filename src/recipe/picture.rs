//! The keys of a picture, parsed and checked. What is left open is decided when the scene is composed.

use super::colours::{Colours, colour};
use super::{Recipe, Rule};
use crate::base::error::{Error, Result, refuse};
use crate::base::quantity;
use crate::base::wording::{choose, quoted};
use crate::board::{Bounds, LAST_SHELL, Point};
use crate::expr::{Expr, Scope, VarSet};
use crate::scene::colour::{BLACK, WHITE};
use crate::scene::marks::{MARKS, Mark};
use crate::scene::{MAX_SIDE, Rgb};
use std::ops::RangeInclusive;

pub const STYLES: [(&str, Style); 2] = [("shannon", Style::Shannon), ("print", Style::Print)];
const SWITCH: [(&str, bool); 2] = [("true", true), ("false", false)];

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
pub enum Style {
    Shannon,
    Print,
}

impl Style {
    pub fn paper(self) -> Rgb {
        match self {
            Self::Shannon => BLACK,
            Self::Print => WHITE,
        }
    }
}

#[derive(Clone, Debug)]
pub struct PictureSettings {
    pub size: Size,
    pub window: Option<Bounds>,
    pub line_width: Option<f64>,
    pub colours: Option<Colours>,
    /// `None` is transparent.
    pub background: Option<Rgb>,
    pub style: Style,
    pub marks: Option<Vec<&'static Mark>>,
    pub highlight: Option<WrittenExpr>,
    pub numbers: bool,
    pub grid: bool,
    pub legend: bool,
    pub max_bytes: Option<u64>,
}

/// An expression that a legend or a caption quotes.
#[derive(Clone, Debug)]
pub struct WrittenExpr {
    pub expr: Expr,
    pub source: String,
}

impl WrittenExpr {
    fn new(source: &str, scope: Scope) -> Result<Self> {
        Ok(Self { expr: scope.compile(source)?, source: source.trim().into() })
    }
}

impl PictureSettings {
    pub fn new(recipe: &Recipe, rule: &Rule) -> Result<Self> {
        let style = recipe.parse_or_default("style", |text| choose(text, "style", &STYLES))?;
        let switch = |key| recipe.parse_or_default(key, |text| choose(text, "value", &SWITCH));
        let of_a_square = Scope { lets: &recipe.lets, vars: VarSet::SQUARE, label: Some(&rule.label) };
        let settings = Self {
            size: recipe.parse("size", size)?.or(recipe.parse("scale", scale)?).unwrap_or(Size::Auto),
            window: recipe.parse("window", window)?,
            line_width: recipe.parse("line-width", |text| quantity::real(text, LINE_WIDTHS))?,
            colours: recipe.parse("colors", Colours::parse)?,
            background: recipe.parse("background", |text| colour(text, &[]))?.unwrap_or(Some(style.paper())),
            style,
            marks: recipe.parse("marks", marks)?,
            highlight: recipe.parse("highlight", |text| WrittenExpr::new(text, of_a_square))?,
            numbers: switch("numbers")?,
            grid: switch("grid")?,
            legend: switch("legend")?,
            max_bytes: recipe.parse("max-bytes", quantity::bytes)?,
        };
        if let Some(Colours::Stops(stops)) = &settings.colours
            && stops.iter().all(|&stop| Some(stop) == settings.background)
        {
            refuse!("the path has the colour of the background, so it would not show; change --colors or --background");
        }
        Ok(settings)
    }

    /// Whether something is drawn square by square.
    pub fn annotates_squares(&self) -> bool {
        self.numbers || self.grid || self.highlight.is_some()
    }
}

fn scale(text: &str) -> Result<Size> {
    let advised =
        |error| format!("{error}, since no side may pass the limit of {MAX_SIDE} px; --size sets the side itself");
    quantity::real(text, SCALES).map(Size::Scale).map_err(|error| Error::input(advised(error)))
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

fn marks(text: &str) -> Result<Vec<&'static Mark>> {
    let by_name: Vec<_> = MARKS.iter().map(|mark| (mark.name, mark)).collect();
    match text.trim().to_lowercase().as_str() {
        "none" | "" => Ok(Vec::new()),
        "all" => Ok(MARKS.iter().collect()),
        list => list.split(',').map(|name| choose(name, "mark", &by_name)).collect(),
    }
}
