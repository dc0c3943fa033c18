//! Chooses whether a still has two panels, and what each shows.

use crate::board::Extent;
use crate::picture::long_steps;
use crate::picture::pens::SMOOTH_SCALE;
use crate::recipe::{BuiltInMark, ColourScale, Colours, PictureSettings};
use crate::subject::{Subject, WalkSubject};
use crate::track::Track;
use std::ops::RangeInclusive;

/// The side in pixels that each panel aims for.
const PANEL_SIDE: f64 = 1100.0;
/// The most squares across a walk that has two panels. A larger one needs all of the picture.
const MOST_SQUARES_ACROSS: u64 = 400;
/// The numbers of steps for which two leapers get a panel each. Fewer can be followed in one panel, and more in neither.
const WOVEN_STEPS: RangeInclusive<u64> = 250..=10_000;
/// A walker would be lost beside another whose panel has a scale that is this many times smaller.
const ZOOM_OF_A_LOST_WALKER: f64 = 4.0;
/// Two walkers' panels share the smaller of their scales, unless the other is at least this many times as large.
const LEAST_ZOOM: f64 = 1.3;
/// The fewest first steps that are worth a panel.
const LEAST_OPENING_STEPS: u64 = 6;

/// What one panel shows, and how.
pub struct ChosenPanel<'a> {
    pub subject: &'a Subject,
    pub settings: PictureSettings,
    pub title: String,
    /// The scale in pixels per square.
    pub scale: f64,
}

/// The two panels of a still, from left to right.
pub struct PanelChoice<'a> {
    pub panels: [ChosenPanel<'a>; 2],
    /// The caption's sentence that says what each panel shows.
    pub sentence: String,
}

impl<'a> PanelChoice<'a> {
    /// Returns the panels for two walkers that would hide each other, or for a walk whose steps are too tangled to follow.
    /// Returns `None` for any other subject, or if the settings choose how it is drawn.
    pub fn find(settings: &PictureSettings, subject: &'a Subject) -> Option<Self> {
        let Subject::Walk(walk) = subject else { return None };
        let has_text = settings.legend || settings.heading.is_some() || settings.annotates_squares();
        let is_plain = settings.layers.is_just_the_path() && !settings.is_stated.draw && !has_text;
        let is_small = walk.on_board.track.tally.bounds.longer_side() <= MOST_SQUARES_ACROSS;
        if !is_plain || !is_small || !settings.may_be_cropped() {
            return None;
        }
        if matches!(settings.colours, Some(Colours::WarmAndCool)) {
            return Self::for_two_walkers(settings, walk);
        }
        if settings.colour_by.is_some() || !long_steps::are_tangled(&walk.on_board) {
            return None;
        }
        Self::with_the_opening(settings, subject, walk.opening()?)
    }

    fn for_two_walkers(settings: &PictureSettings, walk: &'a WalkSubject) -> Option<Self> {
        let Track { tally, ending, .. } = &*walk.on_board.track;
        if tally.steps < *WOVEN_STEPS.start() || tally.members.iter().any(|member| member.steps == 0) {
            return None;
        }
        let [first, second] = walk.each_walker()? else { return None };
        let mut panels = [(1, first), (2, second)].map(|(walker, subject)| {
            let name = settings.name_of_walker(walker);
            let mut marks = vec![BuiltInMark::Start, BuiltInMark::End];
            marks.extend(settings.marks_unvisited.then_some(BuiltInMark::Unvisited));
            let settings = PictureSettings {
                colours: None,
                colour_by: None,
                colour_scale: ColourScale::Linear,
                marks: Some(marks),
                ..settings.clone()
            };
            ChosenPanel::new(subject, settings, format!("Walker {name}"))
        });
        panels.sort_by(|a, b| a.scale.total_cmp(&b.scale));
        let zoom = panels[1].scale / panels[0].scale;
        // Walkers that make unit steps seldom cross each other.
        let are_woven = tally.shortest > 1 && WOVEN_STEPS.contains(&tally.steps);
        if !are_woven && zoom < ZOOM_OF_A_LOST_WALKER {
            return None;
        }
        let mut scales = "at the same scale".into();
        if zoom < LEAST_ZOOM {
            panels[1].scale = panels[0].scale;
            panels.sort_by(|a, b| a.title.cmp(&b.title));
        } else {
            scales = format!("and the right one is enlarged {zoom:.1} times");
            panels[1].title += &format!(", enlarged {zoom:.1}×");
            // The smallest unvisited square is marked once, in the closer view if it lies there.
            let is_in_the_closer =
                ending.unvisited.is_some_and(|square| panels[1].track().tally.bounds.contains(square));
            let marks = &mut panels[usize::from(!is_in_the_closer)].settings.marks;
            *marks = Some(vec![BuiltInMark::Start, BuiltInMark::End]);
        }
        Some(Self { panels, sentence: format!("Each panel shows one walker, {scales}.") })
    }

    fn with_the_opening(settings: &PictureSettings, whole: &'a Subject, opening: &'a Subject) -> Option<Self> {
        let (all, first) = (whole.on_board()?, opening.on_board()?);
        if first.track.tally.steps < LEAST_OPENING_STEPS {
            return None;
        }
        let numbered = PictureSettings {
            numbers: true,
            marks: Some(vec![BuiltInMark::Start]),
            window: Some(first.track.tally.board.numbering.clip(first.track.tally.bounds.widened(1))),
            ..settings.clone()
        };
        let panels = [
            ChosenPanel::new(whole, settings.clone(), all.words.size.clone()),
            ChosenPanel::new(opening, numbered, format!("The first {}", first.words.size)),
        ];
        let sentence = format!("The right panel shows {} again, on the numbered squares.", first.words.extent);
        Some(Self { panels, sentence })
    }
}

impl<'a> ChosenPanel<'a> {
    /// Creates a panel at the scale at which the path or the window fills it. A larger panel is made if that scale would
    /// give the lines hard edges, since the two panels have no common palette.
    fn new(subject: &'a Subject, settings: PictureSettings, title: String) -> Self {
        let mut panel = Self { subject, settings, title, scale: SMOOTH_SCALE };
        let projection = panel.settings.projection;
        let extent = match panel.settings.window {
            Some(window) => Extent::from_bounds(window, projection),
            None => panel.track().ending.hull.extent(projection),
        };
        panel.scale = (PANEL_SIDE / extent.longer_side()).floor().max(SMOOTH_SCALE);
        panel
    }

    fn track(&self) -> &'a Track {
        &self.subject.on_board().expect("a walk is on a board").track
    }
}
