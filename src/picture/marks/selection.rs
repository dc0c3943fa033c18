//! Which of the built-in marks a picture has, and how the user has restyled them.

use super::{Figure, MarkStyle};
use crate::board::{Extent, Point};
use crate::picture::style::Style;
use crate::recipe::{BuiltInMark, Colours, MarkLook, plain_name};
use crate::render::scene::MarkerShape;
use crate::track::Moment;

/// A built-in mark, with the squares or steps that it marks within the picture. There is at least one.
pub struct ShownMark {
    pub mark: BuiltInMark,
    pub figures: Vec<Figure>,
}

impl Style {
    /// Returns the built-in marks that the user has listed, or else the default ones, together with any that the user
    /// has restyled. They need not have anything to mark.
    pub(crate) fn wanted_marks(&self, moment: &Moment) -> impl Iterator<Item = BuiltInMark> {
        BuiltInMark::ALL.into_iter().filter(move |&mark| {
            let is_chosen = match &self.settings.marks {
                Some(marks) => marks.contains(&mark),
                None => self.has_by_default(mark, moment),
            };
            is_chosen || self.look_of(mark).is_some()
        })
    }

    fn has_by_default(&self, mark: BuiltInMark, moment: &Moment) -> bool {
        let settings = &self.settings;
        if mark == BuiltInMark::Unvisited && !settings.marks_unvisited {
            return false;
        }
        if mark.is_a_step() {
            let colour = mark.default_style(settings.style, false).colour;
            let is_lost_on_the_path = matches!(&settings.colours, Some(Colours::Stops(stops)) if *stops == [colour]);
            if is_lost_on_the_path || !settings.layers.path || !settings.marks_longest {
                return false;
            }
        }
        mark.is_default(moment, self.is_on_a_trap)
    }

    /// Returns the wanted built-in marks, each with its squares or steps that touch the area set by `window`, if one is
    /// set. A mark with none is left out.
    pub(crate) fn shown_marks(&self, moment: &Moment) -> Vec<ShownMark> {
        let marks =
            self.wanted_marks(moment).map(|mark| ShownMark { mark, figures: self.figures_in_window(mark, moment) });
        marks.filter(|shown| !shown.figures.is_empty()).collect()
    }

    pub(crate) fn figures_in_window(&self, mark: BuiltInMark, moment: &Moment) -> Vec<Figure> {
        let mut figures = mark.figures(moment);
        if let Some(window) = self.settings.window {
            figures.retain(|figure| window.is_crossed_by(figure.ends()[0], figure.ends()[1]));
        }
        figures
    }

    /// Returns the look that the user has given to `mark`, if any.
    pub(crate) fn look_of(&self, mark: BuiltInMark) -> Option<&MarkLook> {
        self.settings.restyled_marks.iter().find(|(restyled, _)| *restyled == mark).map(|(_, look)| look)
    }

    /// Returns the colour and the shape of `mark` in this picture.
    pub(crate) fn mark_style(&self, mark: BuiltInMark, is_trapped: bool) -> MarkStyle {
        let mut default = mark.default_style(self.settings.style, is_trapped);
        // A dot would pass for that of a visited square.
        if mark == BuiltInMark::Unvisited && self.has_large_dots {
            default.shape = MarkerShape::Ring;
        }
        let Some(look) = self.look_of(mark) else { return default };
        let (colour, colour_name) = look.colour.clone().unwrap_or((default.colour, default.colour_name));
        MarkStyle { colour, colour_name, shape: look.shape.unwrap_or(default.shape) }
    }

    /// Returns a caption's name for the markers of `mark`, such as "red dot". It is plural, as in "blue dots", only if
    /// `are_several` is true and the mark surrounds a trap.
    pub(crate) fn noun_for(&self, mark: BuiltInMark, moment: &Moment, is_trapped: bool, are_several: bool) -> String {
        let style = self.mark_style(mark, is_trapped);
        if mark.is_a_step() {
            format!("{} line", style.colour_name)
        } else if self.takes_the_walkers_colours(mark, moment) {
            format!("{} with a {} rim", style.shape_noun(), plain_name(self.theme.ink))
        } else {
            style.words(are_several && mark.surrounds_a_trap())
        }
    }

    /// Returns whether each marker of `mark` has the colour of its walker's last step. That is so for the `end` mark of
    /// a team, unless the user has given it a colour.
    pub(crate) fn takes_the_walkers_colours(&self, mark: BuiltInMark, moment: &Moment) -> bool {
        let has_own_colour = self.look_of(mark).is_some_and(|look| look.colour.is_some());
        mark == BuiltInMark::End && !moment.members.is_empty() && !has_own_colour
    }

    /// Returns the squares that the conditions of the user's marks list outright, as in `n == 5`, so that the picture
    /// can be framed to hold them.
    pub(crate) fn named_squares(&self) -> impl Iterator<Item = Point> {
        self.settings.own_marks.iter().flat_map(|mark| &mark.named).flatten().copied()
    }

    /// Returns the extent of the path at `moment`, enlarged to hold the wanted built-in marks and the squares that the
    /// user's marks list outright.
    pub(crate) fn extent_with_marks(&self, moment: &Moment) -> Extent {
        let marked = self.wanted_marks(moment).flat_map(|mark| mark.figures(moment)).flat_map(Figure::ends);
        let projection = self.settings.projection;
        let mut extent = moment.hull.extent(projection);
        for square in marked.chain(self.named_squares()) {
            extent = extent.including(square, projection);
        }
        extent
    }
}
