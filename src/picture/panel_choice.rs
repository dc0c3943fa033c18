//! Chooses whether each of two walkers gets a panel of its own in a still, and how the panels are drawn.

use super::opening::Opening;
use super::pens::SMOOTH_SCALE;
use crate::recipe::{BuiltInMark, ColourScale, Colours, PictureSettings};
use crate::subject::Subject;
use std::ops::RangeInclusive;

/// The side in pixels that each panel aims for.
const PANEL_SIDE: f64 = 1300.0;
/// The longest side, in squares, of a walk that may get two panels. A larger walk needs the picture's full width.
const MOST_SQUARES_ACROSS: u64 = 400;
/// Below this range of steps, two walkers share a panel. Within it, two leapers may get a panel each. Above it, only a large
/// difference in their sizes parts them.
const STEPS_FOR_A_PANEL_EACH: RangeInclusive<u64> = 250..=10_000;
/// Any two walkers get a panel each if the scale that suits one is at least this many times that of the other.
const LEAST_ZOOM_TO_PART: f64 = 4.0;
/// The value that takes the place of [`LEAST_ZOOM_TO_PART`] for leapers within [`STEPS_FOR_A_PANEL_EACH`].
const LEAST_ZOOM_TO_PART_LEAPERS: f64 = 2.5;
/// Two leapers of any size get a panel each if their bounds have fewer squares than this for each step. Sparser paths
/// would be hairlines at half the size.
const MOST_SQUARES_PER_STEP: u64 = 5;
/// The panels share the smaller of their scales, unless the other is at least this many times as large.
const LEAST_ZOOM: f64 = 1.3;
/// A panel marks the smallest unvisited square only if that is at most this many squares outside its path's bounds. A more
/// distant mark would widen the view, and so shrink the path.
const UNVISITED_MARGIN: i32 = 3;

/// The path of one walker, and how its panel is drawn.
pub struct WalkerPanel<'a> {
    pub subject: &'a Subject,
    pub settings: PictureSettings,
    pub title: String,
    /// The scale in pixels per square.
    pub scale: f64,
}

/// The panels of two walkers, from left to right.
pub struct PanelChoice<'a> {
    pub panels: [WalkerPanel<'a>; 2],
    /// The caption's sentence that says what the panels show.
    pub sentence: String,
}

impl<'a> PanelChoice<'a> {
    /// Returns the panels for two walkers whose paths cross often or differ greatly in size. Returns `None` for any other
    /// subject, and if the settings choose the colours, the layers, the framing or the marks, or add text.
    pub fn find(settings: &PictureSettings, subject: &'a Subject) -> Option<Self> {
        let Subject::Walk(walk) = subject else { return None };
        let has_text = settings.legend || settings.heading.is_some() || settings.annotates_squares();
        let is_plain = settings.layers.is_just_the_path() && !settings.is_stated.draw && !has_text;
        if !matches!(settings.colours, Some(Colours::WarmAndCool)) || !is_plain || !settings.may_be_cropped() {
            return None;
        }
        let tally = &walk.on_board.track.tally;
        let have_moved =
            tally.steps >= *STEPS_FOR_A_PANEL_EACH.start() && tally.members.iter().all(|member| member.steps > 0);
        if !have_moved || tally.bounds.longer_side() > MOST_SQUARES_ACROSS {
            return None;
        }
        let [first, second] = walk.each_walker()? else { return None };
        // A walker that runs off needs a crop, and not a small scale.
        let runs_off = |walker: &Subject| {
            walker.on_board().is_some_and(|on_board| Opening::find(settings, &on_board.track).is_some())
        };
        if runs_off(subject) || runs_off(first) || runs_off(second) {
            return None;
        }
        let mut panels = [WalkerPanel::new(first, 1, settings)?, WalkerPanel::new(second, 2, settings)?];
        let enlarged = usize::from(panels[1].scale > panels[0].scale);
        let zoom = panels[enlarged].scale / panels[1 - enlarged].scale;
        // Paths with steps of one square seldom cross each other.
        let cross_often = tally.shortest > 1 && STEPS_FOR_A_PANEL_EACH.contains(&tally.steps);
        let fill_their_area = tally.bounds.area() < MOST_SQUARES_PER_STEP * tally.steps;
        let least_zoom = if cross_often { LEAST_ZOOM_TO_PART_LEAPERS } else { LEAST_ZOOM_TO_PART };
        if zoom < least_zoom && !(cross_often && fill_their_area) {
            return None;
        }
        let clause = if zoom < LEAST_ZOOM {
            panels[enlarged].scale = panels[1 - enlarged].scale;
            "at the same scale".into()
        } else {
            panels[enlarged].title += &format!(", enlarged {zoom:.1}×");
            format!("and the {} one is enlarged {zoom:.1} times", ["left", "right"][enlarged])
        };
        let mut sentence = format!("Each panel shows one walker, {clause}.");
        if tally.members.iter().any(|member| member.trap.is_some()) {
            sentence += " A walker may be blocked by squares that the other has visited.";
        }
        Some(Self { panels, sentence })
    }
}

impl<'a> WalkerPanel<'a> {
    /// Creates the panel of the 1-based `walker`, whose path is `subject`, from the settings of the `whole` picture.
    fn new(subject: &'a Subject, walker: u16, whole: &PictureSettings) -> Option<Self> {
        let ending = &subject.on_board()?.track.ending;
        let mut marks = vec![BuiltInMark::Start, BuiltInMark::End, BuiltInMark::Blockers, BuiltInMark::Failing];
        if whole.marks_unvisited
            && ending.unvisited.is_some_and(|square| ending.bounds.widened(UNVISITED_MARGIN).contains(square))
        {
            marks.push(BuiltInMark::Unvisited);
        }
        let settings = PictureSettings {
            colours: None,
            colour_by: None,
            colour_scale: ColourScale::Linear,
            marks: Some(marks),
            ..whole.clone()
        };
        // Below `SMOOTH_SCALE` the lines would be painted from a palette, which two panels cannot share.
        let scale = (PANEL_SIDE / ending.hull.extent(whole.projection).longer_side()).floor().max(SMOOTH_SCALE);
        Some(Self { subject, settings, title: format!("Walker {}", whole.name_of_walker(walker)), scale })
    }
}
