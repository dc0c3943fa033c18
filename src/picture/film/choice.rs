//! Draws the choice of one step: the candidates light up, those that fail are struck out, and one is taken.

use super::lesson::Lesson;
use super::timeline::Cue;
use crate::board::Point;
use crate::engine::{Explanation, JudgedSquare, Standing};
use crate::picture::colour::theme::{Grey, Theme};
use crate::picture::marks::BLUE;
use crate::picture::marks::sizes::NUMBERED_DOT_RADIUS;
use crate::render::scene::{PixelRect, Rgb, Shape, Symbol, View};

/// The colour of a candidate's disc. It is about as bright as the numbers, so that the picture does not flash.
const OFFERED: Rgb = [158, 178, 194];
const STRUCK: Rgb = [255, 70, 60];
const TAKEN: Rgb = [70, 205, 110];
const ATTACKED: Rgb = [205, 160, 70];
pub const COLOURS: [Rgb; 4] = [OFFERED, STRUCK, TAKEN, ATTACKED];

// The radius of a disc and the widths of lines, as shares of a square.
const RADIUS: f64 = 0.42;
const STROKE_WIDTH: f64 = 0.045;
const SPOKE_WIDTH: f64 = 0.022;
/// The area of the disc on a square that blocks a trap, as a share of the area of a candidate's disc.
const BLOCKER_AREA: f64 = (NUMBERED_DOT_RADIUS / RADIUS) * (NUMBERED_DOT_RADIUS / RADIUS);

/// With more candidates than this, the lines from a placement's attackers would be a tangle, and are left out.
const MOST_JOINED_CANDIDATES: usize = 5;

pub struct ShownChoice<'a> {
    pub lesson: &'a Lesson,
    pub cue: Cue,
    /// The progress of the cue's transition, from 0 to 1.
    pub onset: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Appearance {
    Plain,
    Offered,
    StruckOut,
    Beaten,
    Taken,
}

struct Disc {
    square: Point,
    colour: Rgb,
    /// The disc's area, as a share of its full area.
    size: f64,
}

impl ShownChoice<'_> {
    /// Returns each candidate's square, with its appearance before this cue and during it. At the verdict, the square
    /// that is taken is included even if it is no candidate.
    fn appearances(&self) -> impl Iterator<Item = (Point, Appearance, Appearance)> {
        let Explanation { candidates, taken, .. } = &self.lesson.explanation;
        let appearance = |square: Point, standing: Standing, cue: Cue| match cue {
            Cue::Board => Appearance::Plain,
            Cue::Verdict if Some(square) == *taken => Appearance::Taken,
            Cue::StruckOut | Cue::Verdict if standing != Standing::Passes => Appearance::StruckOut,
            Cue::Verdict => Appearance::Beaten,
            Cue::Candidates | Cue::StruckOut => Appearance::Offered,
        };
        let cue_before = match self.cue {
            Cue::Board | Cue::Candidates => Cue::Board,
            Cue::StruckOut => Cue::Candidates,
            Cue::Verdict => Cue::StruckOut,
        };
        let is_unlisted =
            |square: &Point| self.cue == Cue::Verdict && candidates.iter().all(|known| known.square != *square);
        candidates
            .iter()
            .map(move |&JudgedSquare { square, standing, .. }| {
                (square, appearance(square, standing, cue_before), appearance(square, standing, self.cue))
            })
            .chain(taken.filter(is_unlisted).map(|square| (square, Appearance::Plain, Appearance::Taken)))
    }

    fn is_blocking(&self, square: Point) -> bool {
        let is_a_trap = self.lesson.explanation.taken.is_none() && self.cue == Cue::Verdict;
        is_a_trap && self.lesson.explanation.squares_that(Standing::UsedUp).contains(&square)
    }

    /// Returns the discs on the candidates, which swell or shrink as a cue begins. At the verdict on a trap, the
    /// visited squares that block it get blue discs, which grow to the size of their marks.
    fn discs(&self) -> impl Iterator<Item = Disc> {
        self.appearances().filter_map(move |(square, before, now)| {
            let (colour, size) = match (before, now) {
                (Appearance::Plain, Appearance::Taken) => (TAKEN, self.onset),
                (_, Appearance::Taken) => (TAKEN, 1.0),
                (Appearance::Offered, Appearance::Offered) => (OFFERED, 1.0),
                (_, Appearance::Offered) => (OFFERED, self.onset),
                (Appearance::Offered, _) => (OFFERED, 1.0 - self.onset),
                _ => (BLUE, self.onset * if self.is_blocking(square) { BLOCKER_AREA } else { 0.0 }),
            };
            (size > 0.0).then_some(Disc { square, colour, size })
        })
    }

    /// Returns a disc for each attacked square of a placement, from the `Candidates` cue on. The discs swell as that
    /// cue begins.
    fn attacked_discs(&self) -> impl Iterator<Item = Disc> {
        let (squares, size) = match self.cue {
            Cue::Board => (&[][..], 0.0),
            Cue::Candidates => (&self.lesson.attacked[..], self.onset),
            Cue::StruckOut | Cue::Verdict => (&self.lesson.attacked[..], 1.0),
        };
        squares.iter().map(move |&square| Disc { square, colour: ATTACKED, size })
    }

    /// Returns the ends and the colour of each line under the discs. For a move they run from the walker to each disc.
    /// For a placement with few candidates they run to each attacked one from its attacker, once those are struck out.
    fn spokes(&self, theme: Theme) -> Vec<(Point, Point, Rgb)> {
        let Explanation { candidates, .. } = &self.lesson.explanation;
        if let Some(from) = self.lesson.origin {
            return self.discs().map(|disc| (from, disc.square, disc.colour)).collect();
        }
        if self.cue < Cue::StruckOut || candidates.len() > MOST_JOINED_CANDIDATES {
            return Vec::new();
        }
        let attack = |candidate: &JudgedSquare| match candidate.standing {
            Standing::Attacked(attacker) => Some((attacker, candidate.square, theme.ink)),
            _ => None,
        };
        candidates.iter().filter_map(attack).collect()
    }

    /// Returns each square whose disc has more than half its full area, with that disc's colour as the background for
    /// the square's number.
    pub fn grounds(&self) -> impl Iterator<Item = (Point, Rgb)> {
        self.attacked_discs().chain(self.discs()).filter(|disc| disc.size > 0.5).map(|disc| (disc.square, disc.colour))
    }

    pub fn shapes(&self, view: &View, theme: Theme) -> Vec<Shape> {
        let radius = RADIUS * view.scale;
        let width = (STROKE_WIDTH * view.scale).max(1.0);
        let spoke_width = (SPOKE_WIDTH * view.scale).max(1.0);
        let spoke =
            |(from, to, colour)| Shape::Line { from: view.pixel(from), to: view.pixel(to), width: spoke_width, colour };
        let dot = |Disc { square, colour, size }| Shape::Dot {
            centre: view.pixel(square),
            radius: radius * size.sqrt(),
            symbol: Symbol::Disc,
            colour,
        };
        let mut shapes: Vec<Shape> = self.spokes(theme).into_iter().map(spoke).collect();
        shapes.extend(self.attacked_discs().chain(self.discs()).map(dot));
        for (square, _, appearance) in self.appearances() {
            let centre = view.pixel(square);
            if !PixelRect::around(centre, radius).meets(view.area) {
                continue;
            }
            let arm = radius * std::f64::consts::FRAC_1_SQRT_2;
            let stroke = |down: f64| Shape::Line {
                from: centre.moved(-arm, -down),
                to: centre.moved(arm, down),
                width,
                colour: STRUCK,
            };
            match appearance {
                Appearance::Plain | Appearance::Offered | Appearance::Taken => {}
                Appearance::StruckOut if self.is_blocking(square) => {}
                Appearance::Beaten => {
                    shapes.extend(Shape::ring(centre, radius, spoke_width, theme.grey(Grey::SMALL_PRINT)))
                }
                Appearance::StruckOut => {
                    shapes.extend(Shape::ring(centre, radius, width, STRUCK).chain([stroke(arm), stroke(-arm)]))
                }
            }
        }
        shapes
    }
}
