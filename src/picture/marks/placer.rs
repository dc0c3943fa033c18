//! Places the built-in marks and the user's marks.

use super::clearance;
use super::layer::{MarkLayer, PlacedFigure, figures_of};
use super::search::{FEW_MARKS, MarkSearch, Marked};
use super::sizes::NUMBERED_DOT_RADIUS;
use super::{BLUE, Figure, MarkStyle, outline_for};
use crate::board::Point;
use crate::picture::style::Style;
use crate::picture::text::labels::LEAST_NUMBER_SCALE;
use crate::recipe::BuiltInMark;
use crate::render::scene::explorer::MarkSizes;
use crate::render::scene::{
    CellContent, CellLayer, Channel, Content, MarkedSquares, Marker, MarkerShape, Pen, PixelPoint, Ramp, Rgb, Shape,
    Symbol, View,
};
use crate::track::{Member, Moment};

/// The width of a line from a trapped walker to a square that blocks it (a spoke), as a fraction of the path's width.
const SPOKE_ON_A_LINE: f64 = 0.4;
/// The width of a square divided by the least width of a line from a trapped walker to a square that blocks it.
const SPOKES_PER_SQUARE: f64 = 20.0;
/// The colour of a spoke in a default inset, where the blue of the blockers would be too dark for its size.
const SPOKE_IN_AN_INSET: Rgb = [90, 160, 255];

/// The share of its size that a head keeps while it glides among numbers.
const GLIDING_HEAD: f64 = 0.45;
/// The rate at which a head shrinks to that size, as a share of its full size for each square that it has moved.
const SHRINKING_OF_A_HEAD: f64 = 2.0;
/// The least distance from a mark to a ring that it shares with others, as a share of a default ring's radius.
const ROOM_IN_A_RING: f64 = 0.55;

/// The factor on the width of the rim of a walker's dot in a team. Only the rim tells it from the walker's path.
const RIM_IN_A_TEAM: f64 = 1.35;

/// A marked step gets a ring if it is shorter than this many times the default radius of a ring.
const SHORT_STEP: f64 = 2.2;
/// The radius of the ring around a short marked step, as a multiple of the default radius of a ring.
const RING_ROUND_A_STEP: f64 = 1.6;

/// The radius of the ring that helps to find a small marker of a user's mark, as a multiple of the default radius of a
/// ring. It is larger than the rings of the built-in marks.
pub const OWN_RING: f64 = 1.9;

/// The current positions (heads) of the walkers in one frame of a film, and how they affect the other marks.
#[derive(Default)]
pub struct MovingHeads {
    /// Whether the walk is drawn as unfinished, so that the heads take the place of the `end` mark.
    pub is_under_way: bool,
    /// Whether the heads of an unfinished walk are drawn even if the picture has no `end` mark.
    pub are_shown: bool,
    /// Whether the built-in marks are hidden, except for the start and the heads.
    pub hide_the_marks: bool,
    /// Whether the squares have numbers that are fully visible.
    pub are_among_numbers: bool,
    /// The head of each walker.
    pub walkers: Vec<Head>,
}

pub struct Head {
    /// The square that the walker stands on, or the one that it is leaving if a step is under way.
    pub square: Point,
    pub place: PixelPoint,
    /// The colour of the step that the walker made last, or is making.
    pub colour: Rgb,
}

/// The marks of one view at one moment, as layers that are ready to draw.
#[derive(Default)]
pub struct PlacedMarks {
    /// The marks that lie under the path, from the bottom up.
    pub under_the_path: Vec<Content>,
    /// The layers of marks that lie over the path, from the bottom up.
    pub layers: Vec<Content>,
    /// The number of `layers` that lie under the built-in marks.
    pub underneath: usize,
    /// The shapes of the walkers' heads while one of them is between two squares. They are drawn over the squares'
    /// numbers.
    pub gliding: Vec<Shape>,
    /// The colours of the solid markers, which are the background for the numbers on their squares, topmost first.
    pub grounds: Vec<Ground>,
    /// The number of rings that help to find small markers and short marked steps.
    pub ring_count: usize,
    /// A disc to lay faintly over the path inside the ring around a trap, so that the trap's small marks stand out.
    pub veil: Option<Shape>,
}

/// The background colour under the numbers of some squares.
pub struct Ground {
    pub squares: Marked,
    pub colour: Rgb,
    /// Whether the path's lines may pass over these squares' background.
    pub is_under_the_path: bool,
}

/// The place and the size of a ring, in pixels.
#[derive(Clone, Copy)]
struct Circle {
    centre: PixelPoint,
    radius: f64,
}

impl Circle {
    fn contains(self, point: PixelPoint) -> bool {
        (point - self.centre).length() < self.radius
    }

    fn overlaps(self, other: Self) -> bool {
        (other.centre - self.centre).length() < self.radius + other.radius
    }

    /// Returns the smallest circle that holds this one, and the disc of radius `room` around `point`.
    fn holding(self, point: PixelPoint, room: f64) -> Self {
        let distance = (point - self.centre).length();
        let growth = (distance + room - self.radius) / 2.0;
        if growth <= 0.0 {
            return self;
        }
        Self { centre: self.centre.towards(point, growth / distance), radius: self.radius + growth }
    }
}

/// Returns how many of the user's marks lie under the built-in ones: all up to and including the last one that has many
/// squares or the shape `cell`, and so would hide them.
pub fn count_underneath<'a>(own: impl Iterator<Item = (&'a Marked, &'a MarkStyle)>) -> usize {
    let would_bury =
        |(marked, style): (&Marked, &MarkStyle)| matches!(marked, Marked::Many(_)) || style.shape == MarkerShape::Cell;
    own.enumerate().filter(|&(_, mark)| would_bury(mark)).last().map_or(0, |(index, _)| index + 1)
}

/// Places the marks of one view at one moment.
pub struct MarkPlacer<'a> {
    pub style: &'a Style,
    pub moment: &'a Moment,
    pub heads: &'a MovingHeads,
    pub view: View,
    pub ramp: &'a Ramp,
    /// Whether the whole walk ends in a trap, even if `moment` is earlier. The start's default colour depends on this,
    /// and must be the same in every frame of a film.
    pub ends_trapped: bool,
}

impl MarkPlacer<'_> {
    /// Places the built-in marks, and the user's marks that `searches` find. `pen` is that of the path.
    pub fn place(&self, searches: &[MarkSearch], pen: Pen, sizes: &MarkSizes) -> PlacedMarks {
        let view = &self.view;
        let own: Vec<Marked> = searches.iter().map(|search| search.after(self.moment.steps, view)).collect();
        let underneath = count_underneath(own.iter().zip(&self.style.own_marks));
        let mut layers = Vec::new();
        for ((marked, search), style) in own.into_iter().zip(searches).zip(&self.style.own_marks) {
            layers.push(self.own_layer(marked, search, style, sizes));
        }
        layers.splice(
            underneath..underneath,
            self.built_in_marks().into_iter().map(|mark| self.built_in_layer(mark, sizes)),
        );
        clearance::separate(&mut layers, sizes);

        let mut placed = PlacedMarks::default();
        for layer in &layers[..underneath] {
            placed.add(layer, view, pen, sizes.are_cells_under && layer.fills_its_squares());
        }
        placed.underneath = placed.layers.len();
        let trap_ring = self.trap_ring_place(sizes);
        let rings = rings(&layers, trap_ring, sizes, self.style.theme.ink);
        placed.ring_count = rings.len();
        placed.veil = trap_ring.and_then(|ring| self.veil(ring, sizes));
        let around_the_trap = trap_ring.map_or(Vec::new(), |ring| self.trap_ring(ring, sizes));
        placed.layers.push(Content::Shapes([self.spokes(pen), rings.concat(), around_the_trap].concat()));
        for layer in &layers[underneath..] {
            placed.add(layer, view, pen, false);
        }
        placed.grounds.reverse();
        placed
    }

    fn placed(&self, figure: Figure, style: &MarkStyle, ring: Option<f64>, sizes: &MarkSizes) -> PlacedFigure {
        let marker = sizes.marker_for_few(style.shape);
        PlacedFigure {
            figure,
            ends: figure.ends().map(|end| self.view.pixel(end)),
            marker: if matches!(figure, Figure::Step(..)) {
                // A wide outline would bite into the dots that the step passes.
                let outline = if self.style.settings.layers.dots { 0.0 } else { marker.outline };
                Marker { radius: sizes.half_line, outline, ..marker }
            } else {
                marker
            },
            ring,
            colour: style.colour,
            outline: outline_for(style.colour),
            casing: None,
            nudge: PixelPoint::default(),
            is_nested: false,
        }
    }

    fn own_layer(&self, marked: Marked, search: &MarkSearch, style: &MarkStyle, sizes: &MarkSizes) -> MarkLayer {
        let is_of_cells = style.shape == MarkerShape::Cell;
        match marked {
            Marked::Few(squares) => {
                let figure = |square| self.placed(Figure::Dot(square), style, Some(OWN_RING), sizes);
                MarkLayer { figures: squares.into_iter().map(figure).collect(), is_of_cells, ..MarkLayer::default() }
            }
            Marked::Many(squares) => {
                let marker = sizes.marker_for_many(style.shape);
                let outline_colour = self.style.theme.paper;
                let crowd = MarkedSquares { view: self.view, squares, marker, colour: style.colour, outline_colour };
                MarkLayer {
                    crowd: Some(crowd),
                    is_of_cells,
                    mean: search.mean_brush(style, self.style, &self.view),
                    ..MarkLayer::default()
                }
            }
        }
    }

    /// Returns the built-in marks to draw, from the bottom up.
    fn built_in_marks(&self) -> Vec<BuiltInMark> {
        let MovingHeads { is_under_way, are_shown, hide_the_marks, .. } = *self.heads;
        let mut marks: Vec<BuiltInMark> = self.style.wanted_marks(self.moment).collect();
        if hide_the_marks {
            marks.retain(|&mark| mark == BuiltInMark::Start);
        }
        if is_under_way && are_shown && !marks.contains(&BuiltInMark::End) {
            marks.push(BuiltInMark::End);
        }
        marks.sort_by_key(|mark| mark.layer());
        marks
    }

    fn built_in_layer(&self, mark: BuiltInMark, sizes: &MarkSizes) -> MarkLayer {
        let moment = self.moment;
        let is_under_way = self.heads.is_under_way;
        let style = self.style.mark_style(mark, self.ends_trapped);
        let is_in_the_trap = mark.surrounds_a_trap() || (mark == BuiltInMark::End && !is_under_way);
        if mark.surrounds_a_trap() && !sizes.shows_the_trap {
            return MarkLayer::default();
        }
        let is_ringed_with_the_trap = is_in_the_trap && sizes.trap_ring.is_some();
        let ring = if is_ringed_with_the_trap { None } else { ring_of(mark, moment) };
        let place = |figure: Figure| self.placed(figure, &style, ring, sizes);
        let mut head_marker = sizes.marker_for_few(style.shape);
        if self.style.settings.numbers && is_under_way && self.view.scale >= LEAST_NUMBER_SCALE {
            // A head must have room for the number of any square.
            head_marker.radius = head_marker.radius.max(NUMBERED_DOT_RADIUS * self.view.scale);
        }
        if !moment.members.is_empty() && !self.style.settings.numbers {
            head_marker.outline *= RIM_IN_A_TEAM;
        }
        let head = |&Head { square, place: centre, colour }: &Head| PlacedFigure {
            ends: [centre; 2],
            colour,
            outline: self.style.theme.ink,
            marker: Marker {
                radius: head_marker.radius * self.shrinking_between_squares(square, centre),
                ..head_marker
            },
            casing: (!moment.members.is_empty()).then_some(self.style.theme.paper),
            ..place(Figure::Dot(square))
        };
        let figures = if mark == BuiltInMark::End && is_under_way {
            // Heads that would flicker are hidden by default, but a walker that is trapped stands still.
            let shows_all = self.heads.are_shown || self.style.settings.marks.is_some();
            let is_trapped = |index: usize| moment.members.get(index).is_some_and(|member| member.trap.is_some());
            // A walker that stands on a shared start would only hide the start's dot.
            let is_idle = |index: usize, head: &Head| {
                let has_no_step = moment.members.get(index).is_some_and(|member| member.last_step == 0);
                has_no_step && !moment.formation.starts_apart() && head.place == self.view.pixel(head.square)
            };
            let walkers = self.heads.walkers.iter().enumerate();
            walkers
                .filter(|&(index, head)| (shows_all || is_trapped(index)) && !is_idle(index, head))
                .map(|(_, walker)| head(walker))
                .collect()
        } else if self.style.takes_the_walkers_colours(mark, moment) {
            // A walker that never left a shared start has no colour, and its dot would only hide the start's.
            let has_a_dot = |member: &&Member| member.last_step > 0 || moment.formation.starts_apart();
            let members = moment.members.iter().filter(has_a_dot).filter(|member| self.style.is_in_window(member.last));
            members.map(|member| head(&Head::at_rest(member.last, member.last_step, &self.view, self.ramp))).collect()
        } else {
            self.style.figures_in_window(mark, moment).into_iter().map(place).collect()
        };
        MarkLayer {
            figures,
            surrounds_a_trap: mark.surrounds_a_trap(),
            is_moving: mark == BuiltInMark::End && is_under_way,
            ..MarkLayer::default()
        }
    }

    /// Returns the factor on the size of a head that has glided from `square` to `place`. Among numbers it is small, so as
    /// not to hide them.
    fn shrinking_between_squares(&self, square: Point, place: PixelPoint) -> f64 {
        let squares_away = (place - self.view.pixel(square)).length() / self.view.scale;
        if self.heads.are_among_numbers { (1.0 - SHRINKING_OF_A_HEAD * squares_away).max(GLIDING_HEAD) } else { 1.0 }
    }

    /// Returns the place of the ring around a trap whose marks are hard to see, once the walk has ended in it.
    fn trap_ring_place(&self, sizes: &MarkSizes) -> Option<Circle> {
        if !self.moment.is_trapped() || self.heads.hide_the_marks {
            return None;
        }
        Some(Circle { centre: self.view.pixel(self.moment.end_square()), radius: sizes.trap_ring? })
    }

    fn veil(&self, Circle { centre, radius }: Circle, sizes: &MarkSizes) -> Option<Shape> {
        let theme = self.style.theme;
        let is_wanted = sizes.shows_the_trap && theme.background.is_some();
        is_wanted.then_some(Shape::Dot { centre, radius, symbol: Symbol::Disc, colour: theme.paper })
    }

    fn trap_ring(&self, Circle { centre, radius }: Circle, sizes: &MarkSizes) -> Vec<Shape> {
        let look = self.style.mark_style(BuiltInMark::End, true).look();
        let casing = Shape::ring(centre, radius, sizes.ring_casing, look.outline);
        casing.chain(Shape::ring(centre, radius, sizes.ring_width, look.colour)).collect()
    }

    /// Returns lines from the end of the walk to the squares that trap it. There are none unless the picture is a
    /// close-up of a trap.
    fn spokes(&self, pen: Pen) -> Vec<Shape> {
        let moment = self.moment;
        let Some(trap) = moment.trap() else { return Vec::new() };
        if !self.style.is_on_a_trap {
            return Vec::new();
        }
        let width = (SPOKE_ON_A_LINE * pen.width).max(self.view.scale / SPOKES_PER_SQUARE).max(1.0);
        let (width, colour) =
            if self.style.enlarges.is_some() { (pen.width, SPOKE_IN_AN_INSET) } else { (width, BLUE) };
        let from = self.view.pixel(moment.end_square());
        let ends = if trap.shows_failing() { trap.squares().collect() } else { trap.blockers.clone() };
        ends.into_iter().map(|end| Shape::Line { from, to: self.view.pixel(end), width, colour }).collect()
    }
}

impl Head {
    pub fn at_rest(square: Point, step: u64, view: &View, ramp: &Ramp) -> Self {
        // While the colours span the steps so far, the head keeps the last of them, even in the first few steps.
        let level =
            if matches!(ramp.channel, Channel::Spanned { .. }) { ramp.colours.len() - 1 } else { ramp.level(step) };
        Self { square, place: view.pixel(square), colour: ramp.colours[level] }
    }
}

impl PlacedMarks {
    fn add(
        &mut self,
        MarkLayer { figures, crowd, mean, .. }: &MarkLayer,
        view: &View,
        pen: Pen,
        is_under_the_path: bool,
    ) {
        let mut shapes = Vec::new();
        // A figure under the path has only the background to stand out from, and needs no outline.
        if !is_under_the_path {
            figures.iter().for_each(|figure| figure.draw(view, pen, true, &mut shapes));
        }
        figures.iter().for_each(|figure| figure.draw(view, pen, false, &mut shapes));
        let is_gliding = |figure: &PlacedFigure| figure.ends[0] != view.pixel(figure.figure.ends()[0]);
        if figures.iter().any(is_gliding) {
            self.gliding.extend(shapes);
        } else if let (Some(crowd), Some(brush)) = (crowd, *mean) {
            let content = CellContent::Squares(crowd.squares.clone());
            let colours = [crowd.colour].into();
            self.layers.push(Content::Cells(CellLayer { content, view: *view, brush, colours, changed: None }));
        } else {
            let layers = if is_under_the_path { &mut self.under_the_path } else { &mut self.layers };
            layers.push(crowd.clone().map_or(Content::Shapes(shapes), Content::Marks));
        }
        let at_rest = figures.iter().filter(|figure| !figure.is_line() && !is_gliding(figure));
        let few =
            at_rest.map(|figure| (Marked::Few(vec![figure.figure.ends()[0]]), figure.colour, figure.marker.shape));
        let many = crowd.iter().map(|crowd| (Marked::Many(crowd.squares.clone()), crowd.colour, crowd.marker.shape));
        for (squares, colour, _) in few.chain(many).filter(|(.., shape)| shape.is_filled()) {
            self.grounds.push(Ground { squares, colour, is_under_the_path });
        }
    }
}

/// Returns the radius of the ring that helps to find a small dot of `mark`, as a multiple of [`MarkSizes::ring`], or
/// `None` if the mark has no ring. A large team's ends and separate starts have none, since their rings would hide the
/// picture.
pub fn ring_of(mark: BuiltInMark, moment: &Moment) -> Option<f64> {
    let is_for_each_walker =
        mark == BuiltInMark::End || (mark == BuiltInMark::Start && moment.formation.starts_apart());
    if is_for_each_walker && u64::from(moment.walkers()) > FEW_MARKS { None } else { mark.ring() }
}

/// Returns the shapes of each ring that helps to find a small marker or a short marked step. A mark inside `trap_ring` gets
/// none. A ring has the colour of its mark, or `neutral` if it surrounds several.
fn rings(layers: &[MarkLayer], trap_ring: Option<Circle>, sizes: &MarkSizes, neutral: Rgb) -> Vec<Vec<Shape>> {
    let MarkSizes { ring, findable, ring_width, ring_casing, .. } = *sizes;
    let mut wanted: Vec<(Circle, &PlacedFigure)> = Vec::new();
    for figure in figures_of(layers) {
        let [from, to] = figure.ends;
        let share = if figure.is_line() {
            ((to - from).length() < SHORT_STEP * ring).then_some(RING_ROUND_A_STEP)
        } else if figure.marker.radius < findable {
            figure.ring
        } else {
            None
        };
        wanted.extend(share.map(|share| (Circle { centre: from.towards(to, 0.5), radius: share * ring }, figure)));
    }
    // Rings that would overlap become one, which grows from the largest of them.
    wanted.sort_by(|(a, _), (b, _)| b.radius.total_cmp(&a.radius));
    let mut drawn: Vec<(Circle, Rgb)> = Vec::new();
    for (circle, figure) in wanted {
        if trap_ring.is_some_and(|ring| ring.contains(circle.centre)) {
            continue;
        }
        if let Some((other, colour)) = drawn.iter_mut().find(|(other, _)| other.overlaps(circle)) {
            (*other, *colour) = (other.holding(circle.centre, ROOM_IN_A_RING * ring), neutral);
            continue;
        }
        // A ring in the colour of the walker's own path would not show.
        drawn.push((circle, if figure.casing.is_some() { neutral } else { figure.colour }));
    }
    let mut rings = Vec::new();
    for (Circle { centre, radius }, colour) in drawn {
        let casing = Shape::ring(centre, radius, ring_casing, outline_for(colour));
        rings.push(casing.chain(Shape::ring(centre, radius, ring_width, colour)).collect());
    }
    rings
}
