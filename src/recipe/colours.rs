//! The `colors` and `background` keys.

use crate::base::error::{Error, Result, refuse};
use crate::base::wording::{quoted, suggestion};
use colorous::Gradient;

const MAX_STOPS: usize = 256;

pub type Rgb = [u8; 3];

#[derive(Clone, Debug)]
pub enum Colours {
    Spectrum,
    Map(Gradient),
    /// One colour, or evenly spaced stops.
    Stops(Vec<Rgb>),
}

const MAPS: [(&str, Gradient); 16] = [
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
    ("blues", colorous::BLUES),
    ("greens", colorous::GREENS),
    ("reds", colorous::REDS),
    ("greys", colorous::GREYS),
];

impl Colours {
    pub fn parse(text: &str) -> Result<Self> {
        let name = text.trim().to_lowercase();
        if name == "spectrum" {
            return Ok(Self::Spectrum);
        }
        if let Some(&(_, map)) = MAPS.iter().find(|map| map.0 == name) {
            return Ok(Self::Map(map));
        }
        let mut depth = 0;
        let stops = text.split(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            c == ',' && depth == 0
        });
        let maps: Vec<&str> = MAPS.iter().map(|map| map.0).chain(["spectrum"]).collect();
        let opaque = |stop| colour(stop, &maps)?.ok_or_else(|| Error::input("the path cannot be transparent"));
        let stops: Vec<Rgb> = stops.map(opaque).collect::<Result<_>>()?;
        if stops.len() > MAX_STOPS {
            refuse!("there are {} stops; the limit is {MAX_STOPS}", stops.len());
        }
        Ok(Self::Stops(stops))
    }
}

/// A CSS colour; `None` is transparent. `other_names` may be suggested too.
pub fn colour(text: &str, other_names: &[&str]) -> Result<Option<Rgb>> {
    // The parser recurses into nested colours, so it is kept to what a person would write.
    let parsed = (text.len() <= 200).then(|| csscolorparser::parse(text).ok()).flatten();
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
