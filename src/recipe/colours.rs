//! The `colors`, `color-scale` and `background` keys.

use crate::base::error::{Error, Result, refuse};
use crate::base::wording::{look_up, names_in, quoted, suggestion};
use crate::expr::split_list;
use crate::render::scene::Rgb;
use crate::render::scene::colour::{BLACK, WHITE};
use colorous::Gradient;

const MAX_STOPS: usize = 256;

/// The longest text that is parsed as a colour, in bytes. The CSS parser recurses into nested colours, so their length
/// is limited.
const MAX_COLOUR_BYTES: usize = 200;

/// The colours over which a picture spreads its steps or values.
#[derive(Clone, Debug)]
pub enum Colours {
    Spectrum,
    Map(Gradient),
    /// A gradient of one hue, from light to dark. It is reversed on a dark background.
    Shades(Gradient),
    /// One colour, or evenly spaced stops.
    Stops(Vec<Rgb>),
    /// A warm gradient for the first of two walkers and a cool one for the second, each over that walker's steps. A
    /// picture chooses this, and no key names it.
    WarmAndCool,
    /// Blue for negative values and red for positive ones. A picture chooses this, and no key names it.
    Diverging,
    /// Blue for -1 and orange for 1, when the only other value is 0. A picture chooses this, and no key names it.
    Signs,
    /// A gradient from the background's lightness to the opposite, which a picture chooses for values that jump from
    /// square to square. It starts further from the background if some squares are empty.
    Glow {
        has_empty_squares: bool,
    },
    /// A colour for each of a few values, in ascending order of the values. A picture chooses this, and no key names
    /// it. `common` and `rare` together list the values, from the quietest colour to the most striking.
    Categories {
        common: Vec<i64>,
        rare: Vec<i64>,
        colours: Vec<Rgb>,
    },
}

/// How values are spread over the colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourScale {
    Linear,
    Log,
    /// Values are spread by rank, so that each colour covers about the same number of steps.
    Rank,
    /// Each value has a colour of its own.
    Distinct,
}

pub const COLOUR_SCALES: [(&str, ColourScale); 4] = [
    ("linear", ColourScale::Linear),
    ("log", ColourScale::Log),
    ("rank", ColourScale::Rank),
    ("distinct", ColourScale::Distinct),
];

const MAPS: [(&str, Gradient); 12] = [
    ("viridis", colorous::VIRIDIS),
    ("plasma", colorous::PLASMA),
    ("inferno", colorous::INFERNO),
    ("magma", colorous::MAGMA),
    ("cividis", colorous::CIVIDIS),
    ("turbo", colorous::TURBO),
    ("rainbow", colorous::RAINBOW),
    ("sinebow", colorous::SINEBOW),
    ("spectral", colorous::SPECTRAL),
    ("cubehelix", colorous::CUBEHELIX),
    ("warm", colorous::WARM),
    ("cool", colorous::COOL),
];

const SHADES: [(&str, Gradient); 4] =
    [("blues", colorous::BLUES), ("greens", colorous::GREENS), ("reds", colorous::REDS), ("greys", colorous::GREYS)];

pub fn map_names() -> Vec<&'static str> {
    [vec!["spectrum"], names_in(&MAPS), names_in(&SHADES)].concat()
}

impl Colours {
    pub fn parse(text: &str) -> Result<Self> {
        let name = text.trim().to_lowercase();
        if name == "spectrum" {
            return Ok(Self::Spectrum);
        }
        if let Some(map) = look_up(&MAPS, &name).map(Self::Map).or(look_up(&SHADES, &name).map(Self::Shades)) {
            return Ok(map);
        }
        let opaque =
            |stop: &str| colour(stop, &map_names())?.ok_or_else(|| Error::input("the path cannot be transparent"));
        let stops = split_list(text, 0..text.len(), b',').into_iter().map(|stop| opaque(&text[stop]));
        let stops: Vec<Rgb> = stops.collect::<Result<_>>()?;
        if stops.len() > MAX_STOPS {
            refuse!("there are {} stops; the limit is {MAX_STOPS}", stops.len());
        }
        Ok(Self::Stops(stops))
    }
}

/// Parses a CSS colour, and returns `None` if it is fully transparent. A partly transparent colour is an error. The
/// error for an unknown colour may suggest a CSS name or one of `other_names`.
pub fn colour(text: &str, other_names: &[&str]) -> Result<Option<Rgb>> {
    let parsed = if text.len() <= MAX_COLOUR_BYTES { csscolorparser::parse(text).ok() } else { None };
    match parsed.map(|colour| colour.to_rgba8()) {
        Some([red, green, blue, u8::MAX]) => Ok(Some([red, green, blue])),
        Some([.., 0]) => Ok(None),
        Some(_) => refuse!("{} is partly transparent; use an opaque colour", quoted(text)),
        None => {
            let names = csscolorparser::NAMED_COLORS.keys().map(|name| name.as_str()).chain(["transparent"]);
            let hint = suggestion(text.trim(), other_names.iter().copied().chain(names));
            refuse!("{} is not a colour such as `teal` or `#ff8800`{hint}", quoted(text))
        }
    }
}

/// Returns the name of the everyday colour that is nearest to `colour`.
pub fn plain_name(colour: Rgb) -> &'static str {
    const NAMED: [(&str, Rgb); 20] = [
        ("black", BLACK),
        ("white", WHITE),
        ("gray", [100; 3]),
        ("gray", [170; 3]),
        ("red", [230, 20, 20]),
        ("orange", [255, 145, 0]),
        ("yellow", [255, 235, 0]),
        ("green", [40, 230, 50]),
        ("green", [0, 135, 40]),
        ("teal", [0, 150, 160]),
        ("cyan", [0, 245, 235]),
        ("blue", [0, 165, 255]),
        ("blue", [10, 50, 220]),
        ("light blue", [165, 225, 255]),
        ("rose", [235, 45, 125]),
        ("violet", [200, 120, 255]),
        ("purple", [130, 30, 160]),
        ("magenta", [255, 0, 230]),
        ("pink", [255, 150, 190]),
        ("brown", [135, 75, 30]),
    ];
    let distance = |other: &Rgb| colour.iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2)).sum::<u32>();
    NAMED.iter().min_by_key(|(_, other)| distance(other)).map_or("", |(name, _)| name)
}
