//! The sizes of marks at one scale.

use super::spacing::MarkSpacing;
use crate::picture::default_inset::Enlarged;
use crate::picture::pens::Pens;
use crate::render::scene::explorer::MarkSizes;
use crate::render::scene::{Marker, MarkerShape, OnTop, View};

/// The least width, in pixels, of the outline of a full-sized marker or of a marked step. A thinner outline would not
/// show.
pub const LEAST_OUTLINE: f64 = 0.8;

// Radii of a mark's dot, in squares. A dot covers its square where it can, and is never lost on a large square. To stay
// visible it grows to three squares wide (six in a team).
const LEAST_RADIUS: f64 = 0.2;
const COVERING_RADIUS: f64 = 0.66;
const COVERING_RADIUS_IN_A_TEAM: f64 = 0.4;
const MOST_RADIUS: f64 = 1.5;
const MOST_RADIUS_IN_A_TEAM: f64 = 3.0;
/// The radius, in squares, up to which a mark's dot grows to stay visible on a lone walk that may revisit squares. The
/// exact squares of such a walk matter less.
const MOST_RADIUS_IF_RETRACED: f64 = 6.0;

// Each of these is the picture's side divided by a size. They keep a mark visible but modest at any size.
const VISIBLE_RADII_PER_SIDE: f64 = 135.0;
/// The picture's side divided by the radius of a dot in a team. The dot at a walker's end has the colour of its path,
/// and so must be larger.
const TEAM_RADII_PER_SIDE: f64 = 112.0;
const COVERING_RADII_PER_SIDE: f64 = 110.0;
const CLOSE_UP_RADII_PER_SIDE: f64 = 30.0;
const THUMBNAIL_RADII_PER_SIDE: f64 = 105.0;
const HALF_LINES_PER_SIDE: f64 = 480.0;
/// A marker counts as hard to find, and may get a ring, if its radius is less than the picture's side divided by this.
const FINDABLE_RADII_PER_SIDE: f64 = 270.0;
/// The marks of a leaper's trap get a ring if their radius is less than the picture's side divided by this.
const BURIED_RADII_PER_SIDE: f64 = 170.0;
/// The trap of a wandering leaper, or of a walk with its early steps on top, lies in a knot and gets a ring if the lines
/// there have at least this share of its area.
const COVERAGE_OF_A_KNOT: f64 = 0.42;
/// The marks of a trap are worth a close-up if their radius is less than the picture's side divided by this.
const SMALL_RADII_PER_SIDE: f64 = 175.0;
/// A trap in a knot is worth a close-up too, if the picture is more than this many squares across.
const SQUARES_IN_A_SMALL_KNOT: f64 = 60.0;
const RING_RADII_PER_SIDE: f64 = 80.0;
const RING_WIDTHS_PER_SIDE: f64 = 480.0;
/// The least radius of a dot divided by the least width of a ring.
const LEAST_RADIUS_IN_RING_WIDTHS: f64 = 2.8;

/// The least radius, in pixels, of a mark's dot in the smallest pictures. The limit rises with the picture's size to
/// `LEAST_PIXELS`.
const LEAST_THUMBNAIL_PIXELS: f64 = 1.6;
/// The least radius, in pixels, of a mark's dot in a picture larger than a thumbnail, before it shrinks to clear other
/// marks.
const LEAST_PIXELS: f64 = 5.5;
const LEAST_HALF_LINE: f64 = 0.6;

// These two sizes are shares of the path's width, so that a mark is wider than the path.
const RADIUS_ON_A_LINE: f64 = 0.75;
const HALF_LINE_ON_A_LINE: f64 = 0.6;

// These three widths are shares of a dot's radius. A numbered dot has a thin outline, since the number needs the room.
const OUTLINE: f64 = 0.21;
const NUMBERED_OUTLINE: f64 = 0.1;
const RIM: f64 = 0.65;
/// The least width, in pixels, of the rim of a dot that stays visible around another dot on top of it.
const LEAST_RIM: f64 = 1.2;
/// The width of a ring with its outline, as a multiple of the ring's own width.
const RING_CASING: f64 = 2.0;

/// The greatest radius of the dots of a mark with many squares, as a fraction of a square, when no numbers are shown.
const CROWDED_DOT_RADIUS: f64 = 0.3;
/// The default radius of a mark's dot that has a square's number on it, as a fraction of a square.
pub const NUMBERED_DOT_RADIUS: f64 = 0.36;
/// The radius of a numbered dot, as a fraction of a square, when no marked square's number has more than two
/// characters.
const TWO_DIGIT_DOT_RADIUS: f64 = 0.26;
/// The radius of a ring-shaped marker, as a fraction of a square, unless it must be larger to be seen.
const RING_RADIUS: f64 = 0.46;
/// The radius of a ring-shaped marker among the dots of the steps, as a fraction of a square.
const RING_AMONG_DOTS: f64 = 0.45;
/// Half the width of a cross-shaped marker, as a fraction of a square, for a mark with many squares or on numbered
/// squares.
const CROSS_RADIUS: f64 = 0.28;

/// The least radius of a ring-shaped marker, as a multiple of a dot's radius, so that it can enclose a dot. It applies
/// to a mark with few squares when no numbers are shown.
const RING_ROUND_A_DOT: f64 = 1.9;
/// The radius at which a cell looks as heavy as a dot, as a multiple of the dot's radius.
const CELL_LIKE_A_DOT: f64 = 0.9;
/// The radius at which a cross looks as heavy as a dot, as a multiple of the dot's radius.
const CROSS_LIKE_A_DOT: f64 = 0.85;

/// When no numbers are shown, a mark's dot is at least this many times as wide as the dots that draw the steps.
const PROUD_OF_THE_DOTS: f64 = 1.3;

/// The least radius, in pixels, of each filled marker of a mark with many squares.
const LEAST_FILLED_RADIUS: f64 = 0.5;
/// The least radius, in pixels, of each ring or cross of a mark with many squares.
const LEAST_OPEN_RADIUS: f64 = 1.5;
/// The least radius, in pixels, at which the dots of a mark with many squares get an outline.
const LEAST_OUTLINED_RADIUS: f64 = 4.0;

/// The least scale, in pixels per square, at which a mark with many squares keeps its shape. Below it each square is
/// simply filled, since the shapes would run together and hide the picture.
const LEAST_SCALE_FOR_SHAPES: f64 = 2.5;

/// The cap, in pixels, on the default radius of a mark's dot, and on the radius of any marker of a mark with many
/// squares.
const MAX_RADIUS: f64 = 600.0;

/// The default limit on the radius of a dot with its outline, as a share of the distance to the nearest other marker.
const SHARE_OF_A_GAP: f64 = 0.48;
/// The lowest value that replaces `SHARE_OF_A_GAP` when the squares of a trap are next to the walker. The dots then
/// shrink as far as they stay easily seen, so that the last steps show between them.
const LEAST_SHARE_OF_A_GAP: f64 = 0.33;
/// A dot is easily seen if its radius is this many times that below which it gets a ring.
pub const EASILY_SEEN: f64 = 1.4;
/// The least radius, in pixels, to which a marker may shrink in order to clear its neighbour. One that would have to be
/// smaller keeps its size, or gives way to a ring if it is part of a trap.
const LEAST_SHRUNK_RADIUS: f64 = 1.5;
/// The distance from the furthest marked square of a trap to the ring around the trap, as a multiple of a dot's default
/// radius. The ring is never smaller than a default ring.
const RING_ROUND_A_TRAP: f64 = 2.0;
/// A trap is a solid block of squares if all of them are less than this many squares from the walker.
const REACH_OF_A_BLOCK: f64 = 2.0;
/// The ring around a trapped walker is left out if its radius would be more than this fraction of the picture's side.
const LARGEST_TRAP_RING: f64 = 1.0 / 6.0;

/// How a picture shows the marks on the squares around a trapped walker.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum TrapLook {
    #[default]
    Marks,
    /// The marks are small or lie in a tangle, and a ring around them helps to find them.
    RingedMarks,
    /// The marks would be too small to see, so a ring stands for them.
    RingAlone,
}

impl TrapLook {
    pub fn from_sizes(sizes: &MarkSizes) -> Self {
        match sizes.trap_ring {
            None => Self::Marks,
            Some(_) if sizes.shows_the_trap => Self::RingedMarks,
            Some(_) => Self::RingAlone,
        }
    }
}

/// Returns the sizes, in pixels, of the markers, rings and marked steps in `view`. `numbers` is the opacity of the
/// squares' numbers, from 0 to 1.
pub fn mark_sizes(pens: Pens, view: &View, numbers: f64, spacing: MarkSpacing) -> MarkSizes {
    let line_width = pens.line(view).width;
    let side = view.side() * pens.style.boldness;
    let is_a_team = pens.measures.track.tally.formation.is_a_team();
    let visible = if is_a_team {
        (MOST_RADIUS_IN_A_TEAM * view.scale).min(side / TEAM_RADII_PER_SIDE)
    } else if pens.measures.on_board.retraces {
        (MOST_RADIUS_IF_RETRACED * view.scale).min(side / VISIBLE_RADII_PER_SIDE)
    } else {
        (MOST_RADIUS * pens.style.boldness * view.scale).min(side / VISIBLE_RADII_PER_SIDE)
    };
    let covering = (if is_a_team { COVERING_RADIUS_IN_A_TEAM } else { COVERING_RADIUS } * view.scale)
        .min(side / COVERING_RADII_PER_SIDE);
    let close_up = (LEAST_RADIUS * view.scale).min(side / CLOSE_UP_RADII_PER_SIDE);
    let of_a_step = if pens.style.settings.layers.dots { pens.dots(view).width / 2.0 } else { 0.0 };
    let unnumbered = visible.max(covering).max(close_up).max(PROUD_OF_THE_DOTS * of_a_step);
    // A smaller disc leaves more room for the steps that pass it.
    let is_short = pens.style.settings.numbers && spacing.longest_number <= 2;
    let numbered = if is_short { TWO_DIGIT_DOT_RADIUS } else { NUMBERED_DOT_RADIUS };
    let wanted = numbers * numbered * view.scale + (1.0 - numbers) * unnumbered;
    let least = (side / THUMBNAIL_RADII_PER_SIDE).clamp(LEAST_THUMBNAIL_PIXELS, LEAST_PIXELS);
    let is_numbered = numbers > 0.5;
    let outline_share = if is_numbered { NUMBERED_OUTLINE } else { OUTLINE };
    let radius = wanted.max(RADIUS_ON_A_LINE * line_width).clamp(least, MAX_RADIUS);
    let outline = (radius * outline_share).max(LEAST_OUTLINE);

    let findable = side / FINDABLE_RADII_PER_SIDE;
    let ring = side / RING_RADII_PER_SIDE;
    let is_a_block = spacing.trap_radius.is_some_and(|reach| reach < REACH_OF_A_BLOCK);
    let filling_the_gap = spacing.in_the_trap * view.scale * radius / (radius + outline);
    let share_of_a_gap = (EASILY_SEEN * findable / filling_the_gap).clamp(LEAST_SHARE_OF_A_GAP, SHARE_OF_A_GAP);
    let are_adjacent = is_a_block || spacing.in_the_trap <= 1.0;
    let share_of_a_gap = if are_adjacent && !is_numbered { share_of_a_gap } else { SHARE_OF_A_GAP };
    let in_the_trap = (share_of_a_gap * filling_the_gap).min(radius);
    let coverage = spacing.lines_in_the_trap * line_width / view.scale;
    let may_be_covered = pens.measures.is_a_wandering_leaper() || pens.style.on_top == OnTop::Early;
    let is_in_a_knot = may_be_covered && coverage >= COVERAGE_OF_A_KNOT && !is_numbered;
    let is_small =
        in_the_trap < side / SMALL_RADII_PER_SIDE || (is_in_a_knot && view.scale < side / SQUARES_IN_A_SMALL_KNOT);
    let is_the_trap_small = spacing.trap_radius.is_some() && is_small;
    // The ring also shows which place an inset enlarges.
    let may_be_enlarged = is_the_trap_small
        && pens.style.default_inset.as_ref().is_some_and(|inset| inset.enlarges == Some(Enlarged::Trap));
    let is_hard_to_see = in_the_trap < findable.max(LEAST_SHRUNK_RADIUS) || may_be_enlarged;
    let trap_ring = spacing.trap_radius.map(|reach| (reach * view.scale + RING_ROUND_A_TRAP * radius).max(ring));
    let is_buried = !is_a_block && (is_in_a_knot || in_the_trap < side / BURIED_RADII_PER_SIDE);
    let trap_ring = trap_ring.filter(|&ring| (is_hard_to_see || is_buried) && ring <= LARGEST_TRAP_RING * view.side());
    let ring_width = (side / RING_WIDTHS_PER_SIDE).max(least / LEAST_RADIUS_IN_RING_WIDTHS).max(1.0);
    let markers = MarkerShape::NAMES.map(|(_, shape)| {
        let many = one_of_many(shape, view, radius, is_numbered);
        let few = one_of_a_few(many, radius, outline, is_numbered);
        // Among the dots of the steps, a ring must clear those on the next squares.
        let is_hemmed_in = shape == MarkerShape::Ring && pens.style.has_arcs;
        [
            if is_hemmed_in {
                Marker { radius: (RING_AMONG_DOTS * view.scale).min(few.radius).max(radius), ..few }
            } else {
                few
            },
            many,
        ]
    });
    MarkSizes {
        markers,
        are_many_just_cells: view.scale < LEAST_SCALE_FOR_SHAPES,
        rim: (RIM * radius).max(LEAST_RIM),
        half_line: (HALF_LINE_ON_A_LINE * line_width).max(side / HALF_LINES_PER_SIDE).max(LEAST_HALF_LINE),
        ring,
        findable,
        share_of_a_gap,
        least_shrunk_radius: LEAST_SHRUNK_RADIUS,
        shows_the_trap: in_the_trap >= LEAST_SHRUNK_RADIUS || trap_ring.is_none(),
        trap_ring,
        is_the_trap_small,
        are_cells_under: pens.leaves_gaps(view),
        ring_width,
        ring_casing: RING_CASING * ring_width,
    }
}

/// Returns the marker for a mark that has many squares. It is sized to fit within its square, unless the square is too
/// small to show it.
fn one_of_many(shape: MarkerShape, view: &View, dot_radius: f64, is_numbered: bool) -> Marker {
    let wanted = match shape {
        MarkerShape::Dot(_) if is_numbered => dot_radius,
        MarkerShape::Dot(_) => dot_radius.min(CROWDED_DOT_RADIUS * view.scale),
        MarkerShape::Ring => RING_RADIUS * view.scale,
        MarkerShape::Cell => view.scale / 2.0,
        MarkerShape::Cross => CROSS_RADIUS * view.scale,
    };
    let radius = wanted.clamp(if shape.is_filled() { LEAST_FILLED_RADIUS } else { LEAST_OPEN_RADIUS }, MAX_RADIUS);
    let has_an_outline = matches!(shape, MarkerShape::Dot(_)) && radius >= LEAST_OUTLINED_RADIUS;
    let outline = if has_an_outline { (NUMBERED_OUTLINE * radius).max(LEAST_OUTLINE) } else { 0.0 };
    Marker { shape, lattice: view.lattice(), radius, outline }
}

/// Returns the marker for a mark that has few squares, given the marker `many` of the same shape for a mark that has
/// many. It is large enough to find, and has an outline unless it is a cell that just fills its square.
fn one_of_a_few(many: Marker, dot_radius: f64, outline: f64, is_numbered: bool) -> Marker {
    let least = match many.shape {
        MarkerShape::Dot(_) => dot_radius,
        MarkerShape::Ring | MarkerShape::Cell | MarkerShape::Cross if is_numbered => 0.0,
        MarkerShape::Ring => RING_ROUND_A_DOT * dot_radius,
        MarkerShape::Cell => CELL_LIKE_A_DOT * dot_radius,
        MarkerShape::Cross => CROSS_LIKE_A_DOT * dot_radius,
    };
    let outline = match many.shape {
        MarkerShape::Dot(_) => outline,
        MarkerShape::Cross if !is_numbered => outline,
        MarkerShape::Cell if many.radius >= least => 0.0,
        _ => (outline / 2.0).max(LEAST_OUTLINE),
    };
    let is_a_plain_cross = many.shape == MarkerShape::Cross && !is_numbered;
    Marker { radius: if is_a_plain_cross { least } else { many.radius.max(least) }, outline, ..many }
}
