//! The colours of a picture's background, text and guide lines.

use crate::recipe::PictureSettings;
use crate::render::scene::colour::{BLACK, WHITE, contrasting, mix};
use crate::render::scene::{ColourScheme, Rgb};
use std::sync::Arc;

/// A shade of grey, from 0 for the background's colour to 255 for the text's colour.
#[derive(Clone, Copy)]
pub struct Grey(u8);

impl Grey {
    pub const CHEQUER: [Self; 2] = [Self(14), Self(32)];
    pub const CELL_EDGE: Self = Self(44);
    pub const NUMBERING_LINE: Self = Self(105);
    pub const BOARD_EDGE: Self = Self(140);

    pub const UNVISITED_NUMBER: Self = Self(140);
    pub const SMALL_PRINT: Self = Self(165);
    pub const MOVING_NUMBER: Self = Self(186);
}

/// The extra greys that a palette has for the anti-aliased edges of letters.
const EDGE_GREYS: [u8; 7] = [70, 88, 122, 180, 200, 218, 235];
/// The amounts of a mark's colour, out of 255, that are mixed with its outline's colour to give the palette's entries
/// for the mark's anti-aliased edge. The most needed comes first.
const MARK_EDGES: [u8; 3] = [128, 64, 191];

/// The colours of a picture's background and text.
#[derive(Clone, Copy)]
pub struct Theme {
    /// The colour of the background, or `None` if it is transparent.
    pub background: Option<Rgb>,
    /// The colour that the background is assumed to have when another colour is mixed with it.
    pub paper: Rgb,
    /// The colour of text.
    pub ink: Rgb,
}

impl Theme {
    pub const MARK_OUTLINE: Rgb = BLACK;
    /// The colour of the line y = n in a graph, which is the green of Scott R. Shannon's graphs.
    pub const DIAGONAL: Rgb = [0, 200, 40];

    pub fn new(settings: &PictureSettings) -> Self {
        let paper = settings.background.unwrap_or(settings.style.paper());
        Self { background: settings.background, paper, ink: contrasting(paper) }
    }

    pub fn grey(self, grey: Grey) -> Rgb {
        mix(self.paper, self.ink, grey.0)
    }

    /// Returns a picture's colour scheme. `levels` are the colours of its steps or cells, and `marks` has the fill
    /// colour and the outline colour of each mark. The theme's greys and the blends for anti-aliased edges are added.
    pub fn scheme(self, levels: Arc<[Rgb]>, marks: &[[Rgb; 2]]) -> ColourScheme {
        let named = [Grey::SMALL_PRINT, Grey::CELL_EDGE, Grey::NUMBERING_LINE, Grey::UNVISITED_NUMBER];
        let greys = named.into_iter().chain(Grey::CHEQUER).chain(EDGE_GREYS.map(Grey)).map(|grey| self.grey(grey));
        let edges = MARK_EDGES
            .into_iter()
            .flat_map(|coverage| marks.iter().map(move |&[colour, outline]| mix(outline, colour, coverage)));
        let mut accents = Vec::new();
        for colour in marks.iter().map(|[colour, _]| *colour).chain([WHITE, BLACK]).chain(greys).chain(edges) {
            if !accents.contains(&colour) {
                accents.push(colour);
            }
        }
        ColourScheme { background: self.background, paper: self.paper, levels, accents: accents.into() }
    }
}
