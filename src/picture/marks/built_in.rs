//! Where each built-in mark lies, how it looks, and when it is drawn by default.

use super::figure::Figure;
use super::history;
use super::style::MarkStyle;
use crate::recipe::{BuiltInMark, StyleName};
use crate::render::scene::colour::WHITE;
use crate::render::scene::explorer::MarkAppearance;
use crate::render::scene::{MarkerShape, Rgb, Symbol};
use crate::track::{KeptSteps, Moment, Track, Trap};

const GREEN: Rgb = [0, 240, 40];
const RED: Rgb = [255, 0, 0];
pub const BLUE: Rgb = [30, 80, 255];
const YELLOW: Rgb = [255, 255, 0];
const PINK: Rgb = [255, 120, 200];

/// The longest step is marked by default only if its length is at least this multiple of the walk's mean step length.
const STANDS_OUT: f64 = 1.9;

impl BuiltInMark {
    /// Returns the mark's height in the stack of marks. A mark lies over those of a lower layer.
    pub(crate) fn layer(self) -> u8 {
        match self {
            Self::Change => 0,
            Self::Longest => 1,
            Self::Blockers | Self::Failing => 2,
            Self::Unvisited => 3,
            Self::Start => 4,
            Self::End => 5,
        }
    }

    /// Returns the radius of the ring that helps to find this mark's dot when that is small, as a multiple of the
    /// default ring's radius, or `None` if the mark has no such ring. The radii differ, so that the rings of two
    /// neighbours stay apart.
    pub(crate) fn ring(self) -> Option<f64> {
        match self {
            Self::Start => Some(0.75),
            Self::End => Some(1.1),
            Self::Unvisited => Some(1.4),
            Self::Blockers | Self::Failing | Self::Longest | Self::Change => None,
        }
    }

    /// Returns whether the mark is on the squares around a trapped walker.
    pub(crate) fn surrounds_a_trap(self) -> bool {
        matches!(self, Self::Blockers | Self::Failing)
    }

    /// Returns whether the walk at `moment` calls for this mark by default. The picture's settings may still rule it
    /// out. `is_on_a_trap` is true in a close-up of a trap.
    pub(crate) fn is_default(self, moment: &Moment, is_on_a_trap: bool) -> bool {
        let shows_the_trap = is_on_a_trap || (!moment.is_a_tour && moment.members.is_empty());
        match self {
            Self::Start | Self::Unvisited => true,
            Self::End => moment.is_trapped() || !moment.members.is_empty() || moment.covers_its_ground_again(),
            Self::Blockers => shows_the_trap,
            Self::Failing => shows_the_trap && moment.trap().is_some_and(Trap::shows_failing),
            Self::Longest => {
                moment.longest.is_some_and(|record| (record.size as f64).sqrt() >= STANDS_OUT * moment.stride)
            }
            Self::Change => false,
        }
    }

    /// Returns the squares or the step that have this mark at `moment`.
    pub(crate) fn figures(self, moment: &Moment) -> Vec<Figure> {
        let squares = match self {
            Self::Start => moment.starts(),
            Self::End => moment.ends(),
            Self::Blockers => moment.trapping_squares(|trap| &trap.blockers),
            Self::Failing => moment.trapping_squares(|trap| &trap.failing),
            Self::Unvisited => moment.unvisited.into_iter().collect(),
            Self::Longest => return moment.longest.map(Figure::Step).into_iter().collect(),
            Self::Change => return moment.largest_change.map(Figure::Step).into_iter().collect(),
        };
        squares.into_iter().map(Figure::Dot).collect()
    }

    /// Returns the mark's default colour and shape. `is_trapped` says whether the walk ends in a trap. The print style
    /// gives some marks a symbol, since grey would not tell them apart.
    pub(crate) fn default_style(self, style: StyleName, is_trapped: bool) -> MarkStyle {
        let in_print = |symbol| if style == StyleName::Print { MarkerShape::Dot(symbol) } else { MarkerShape::DOT };
        match self {
            Self::Start => MarkStyle::new(if is_trapped { GREEN } else { WHITE }, MarkerShape::DOT),
            Self::End => MarkStyle::new(RED, in_print(Symbol::Square)),
            Self::Blockers => MarkStyle::new(BLUE, MarkerShape::DOT),
            Self::Failing => MarkStyle::new(WHITE, MarkerShape::Cross),
            Self::Unvisited => MarkStyle::new(YELLOW, in_print(Symbol::Diamond)),
            Self::Longest => MarkStyle::new(WHITE, MarkerShape::DOT),
            Self::Change => MarkStyle::new(PINK, MarkerShape::DOT),
        }
    }

    /// Returns the positions that the mark takes during the walk, each with the span of steps for which it is there.
    pub(crate) fn history(self, track: &Track, steps: &KeptSteps) -> Vec<MarkAppearance> {
        match self {
            Self::Start => history::starts(track),
            Self::End => history::ends(track),
            Self::Blockers => history::trapping_squares(&track.ending, |trap| &trap.blockers),
            Self::Failing => history::trapping_squares(&track.ending, |trap| &trap.failing),
            Self::Unvisited => history::unvisited(track, steps),
            Self::Longest => history::longest(track, steps),
            Self::Change => history::largest_change(track, steps),
        }
    }
}
