//! The colours of everything but the path.

use super::shape::{Form, mix};
use crate::recipe::{Look, Mark, Rgb, Style};

const WHITE: Rgb = [255; 3];
const BLACK: Rgb = [0; 3];

#[derive(Clone, Copy)]
pub struct Theme {
    /// `None` is transparent.
    pub background: Option<Rgb>,
    /// What the background is taken to be, where a colour must be mixed with it.
    pub paper: Rgb,
    /// For text.
    pub ink: Rgb,
    print: bool,
}

/// How a mark looks, and what a caption calls its colour and form.
#[derive(Clone, Copy)]
pub struct Appearance {
    pub colour: Rgb,
    pub outline: Rgb,
    pub form: Form,
    pub words: &'static str,
}

impl Theme {
    pub fn new(look: &Look) -> Self {
        let print = look.style == Style::Print;
        let paper = look.background.unwrap_or(if print { WHITE } else { BLACK });
        Self { background: look.background, paper, ink: contrasting(paper), print }
    }

    /// Between the paper, at 0, and the ink, at 255.
    pub fn grey(&self, strength: u8) -> Rgb {
        mix(self.paper, self.ink, strength)
    }

    /// For highlighted squares.
    pub fn highlight(&self, visited: bool) -> Rgb {
        if visited { self.grey(235) } else { self.grey(110) }
    }

    /// In print, forms tell apart what grey does not.
    pub fn mark(&self, mark: Mark, trapped: bool) -> Appearance {
        let (colour, form, words) = match (mark, self.print) {
            (Mark::Start, _) if trapped => ([0, 240, 40], Form::Disc, "green dot"),
            (Mark::Start, _) => (WHITE, Form::Disc, "white dot"),
            (Mark::End, false) => ([255, 0, 0], Form::Disc, "red dot"),
            (Mark::End, true) => ([255, 0, 0], Form::Square, "red square"),
            (Mark::Blockers, _) => ([30, 80, 255], Form::Disc, "blue dot"),
            (Mark::Unvisited, false) => ([255, 255, 0], Form::Disc, "yellow dot"),
            (Mark::Unvisited, true) => ([255, 255, 0], Form::Diamond, "yellow diamond"),
            (Mark::Longest, _) => (WHITE, Form::Disc, "white line"),
            (Mark::Change, _) => ([255, 120, 200], Form::Disc, "pink line"),
        };
        Appearance { colour, outline: BLACK, form, words }
    }

    /// Every colour that shapes are painted in.
    pub fn colours(&self) -> Vec<Rgb> {
        let marks = Mark::NAMES.map(|(_, mark)| self.mark(mark, true).colour);
        [&marks[..], &[WHITE, BLACK, self.highlight(true), self.highlight(false)]].concat()
    }
}

/// Black or white, whichever reads on this colour.
pub fn contrasting([red, green, blue]: Rgb) -> Rgb {
    if 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 1300 { BLACK } else { WHITE }
}
