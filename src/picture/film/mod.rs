//! Composes a film: a scene for each shot of its timeline.

mod action;
mod brief;
mod camera;
mod choice;
mod fading;
mod follow;
mod lesson;
mod span;
mod story;
mod subtitles;
mod tags;
mod timeline;

use super::cells::CellsSoFar;
use super::colour::theme::Grey;
use super::composition::{Composition, Movement};
use super::opacities::Opacities;
use super::traces::UNSHADED_STEPS;
use crate::base::budget::StopSignal;
use crate::base::error::Result;
use crate::board::Extent;
use crate::recipe::{Camera, ColourSpan, FilmSettings};
use crate::render::scene::{ColourScheme, Film, Scene, Timing, View};
use crate::subject::{Explainer, Setup};
use crate::track::{KeptSteps, Replay};
use action::Action;
use camera::Aim;
use story::Story;
use timeline::{Shot, Timeline};

/// The state that makes a film's scenes, one after another.
struct Director<'a> {
    composition: Composition<'a>,
    settings: FilmSettings,
    story: Option<Story<'a>>,
    spans_so_far: bool,
    steps: &'a KeptSteps,
    replay: Replay<'a>,
    cells: CellsSoFar,
    /// Whether the default head marker has been left out of some frame so far, as it is when it moves too fast. It then
    /// stays hidden.
    has_lost_the_head: bool,
}

impl<'a> Composition<'a> {
    pub fn into_film(mut self, settings: FilmSettings, setup: &'a Setup) -> Result<Film<'a>> {
        let track = self.track;
        let steps = track.kept_steps()?;
        let is_a_story = settings.camera == Camera::Story && settings.frames != Some(1) && track.tally.steps > 0;
        let mut story = None;
        if is_a_story && let Some(run) = self.subject.run() {
            let explainer = Explainer::new(run, StopSignal::default())?.for_a_story();
            let rule = explainer.rule_in_words(setup);
            story = Some(Story::new(&self, explainer, &rule));
            // A frame with hard edges can have only the colours of its scheme, whatever the format.
            self.colours.accents =
                choice::COLOURS.into_iter().chain([tags::COLOUR]).chain(self.colours.accents.iter().copied()).collect();
        }
        let brief = brief::brief(&self, steps, settings, story.as_ref().map(Story::outline));
        let Timeline { mut shots, fps } = Timeline::new(settings, &brief);
        let timing = Timing::new(shots.iter().map(|shot| shot.beats), fps, settings.hold, settings.plays);
        let views = self.views(steps, &shots, settings, story.as_ref());
        let opacities = fading::opacities(&self, &shots, &views, story.is_some());
        let still = self.still();
        shots.pop();

        let spans_so_far = self.spans_so_far(settings, brief.wanders);
        let has_trail = shots.iter().any(|&shot| action::has_trail(&self.style.settings, settings, shot));
        let mut director = Director {
            composition: self,
            settings,
            story,
            spans_so_far,
            steps,
            cells: CellsSoFar::default(),
            has_lost_the_head: false,
            replay: track.replay(steps),
        };
        Ok(Film {
            timing,
            only_adds_steps: views.iter().all(|view| *view == still.view) && !spans_so_far,
            camera_moves: (0..views.len()).map(|frame| frame > 0 && views[frame] != views[frame - 1]).collect(),
            colours: director.colours(),
            trail_colour: has_trail.then_some(director.composition.style.theme.ink),
            still: still.clone(),
            scenes: Box::new(
                (0..shots.len())
                    .map(move |frame| director.scene(shots[frame], views[frame], opacities[frame]))
                    .chain([still]),
            ),
        })
    }

    /// Returns whether each frame spreads the colours over the steps that it shows. By default it does under a moving
    /// camera, unless that camera shows a walk that `wanders`, whose steps would then keep changing colour, or one whose
    /// colours are spread over just its steps to new squares.
    fn spans_so_far(&self, settings: FilmSettings, wanders: bool) -> bool {
        let has_even_colours = self.style.settings.colour_by.is_some() || self.colour_map.scale.is_none();
        let is_usual =
            settings.camera != Camera::Fixed && !wanders && has_even_colours && self.style.settings.window.is_none();
        settings.colour_span.map_or(is_usual, |span| span == ColourSpan::SoFar) && self.colour_map.can_span_so_far()
    }

    /// Returns the view of each of `shots`. The last view is the still's.
    fn views(&self, steps: &KeptSteps, shots: &[Shot], settings: FilmSettings, story: Option<&Story>) -> Vec<View> {
        let still = self.frame.view;
        if shots.len() == 1 {
            return vec![still];
        }
        let whole = Aim::from_view(&still);
        let aims = match (settings.camera, story) {
            (Camera::Fixed, _) => return vec![still; shots.len()],
            (Camera::Follow, _) => follow::aims(&still, shots, &self.ground_covered(steps, shots), settings.zoom),
            (Camera::Story, Some(story)) => story.aims(self, steps, shots),
            (Camera::Grow | Camera::Story, _) => camera::growing(self, steps, whole, shots),
        };
        aims.iter().take(shots.len() - 1).map(|aim| aim.view(&still)).chain([still]).collect()
    }

    /// Returns the extent that the head has covered between each of `shots` and the shot before it.
    fn ground_covered(&self, steps: &KeptSteps, shots: &[Shot]) -> Vec<Extent> {
        let projection = self.frame.view.projection;
        let mut segments = steps.segments().peekable();
        let mut here = self.track.tally.start;
        let covered = |shot: &Shot| {
            let mut extent = Extent::at(here, projection);
            while let Some(segment) = segments.next_if(|segment| segment.step <= shot.steps()) {
                here = segment.to;
                extent = extent.including(here, projection);
            }
            if shot.progress.fract() > 0.0
                && let Some(under_way) = segments.peek()
            {
                extent = extent.including(under_way.to, projection);
            }
            extent
        };
        shots.iter().map(covered).collect()
    }
}

impl<'a> Director<'a> {
    fn scene(&mut self, shot: Shot, view: View, opacities: Opacities) -> Scene<'a> {
        let moment = self.replay.advance_to(shot.steps());
        let mut composition = self.composition.through(view, opacities);
        if self.spans_so_far {
            let area = self.story.as_ref().map_or(view.area, |story| story.clear_area(shot.act));
            let channel = span::so_far(&composition, self.steps, &View { area, ..view }, &moment, shot.progress);
            composition.ramps.deal_by(channel);
        }
        let mut action = Action::new(&composition, self.steps, self.settings, shot);
        if let Some(story) = &self.story {
            story.direct(shot, &mut action);
        } else if shot.progress > 0.0 {
            // A head that came and went with small changes of speed would blink.
            self.has_lost_the_head |= !action.has_head;
            action.has_head = !self.has_lost_the_head;
        }
        let study = composition.pens.measures.cells.as_ref();
        if let Some(study) = study {
            study.advance(&mut self.cells, self.steps, moment.steps);
        }
        let mut unshaded_cells = None;
        if action.shade > 0.0 {
            let last_steps = (moment.steps + 1).saturating_sub(UNSHADED_STEPS)..moment.steps + 1;
            unshaded_cells = study.map(|study| study.cells_of(self.steps, last_steps));
        }
        let uncovered = self.story.as_ref().map(|story| story.uncovered(shot.act));
        let main_area = view.area;
        let movement_in = |view: &Composition| Movement {
            cells: study.map(|_| self.cells.clone()),
            unshaded_cells: unshaded_cells.clone(),
            uncovered: if view.frame.view.area == main_area { uncovered } else { None },
            ..action.movement_in(view, &moment)
        };
        let mut scene = composition.scene(&moment, &self.replay.tally.visited, movement_in);
        if let Some(story) = &self.story {
            scene.overlays.extend(story.tags(shot, &view));
            scene.overlays.extend(story.subtitles(shot));
        }
        scene
    }

    /// Returns the colour scheme that all the frames share: the still's, with the path's colours undimmed and with the
    /// grey of numbers under a moving camera.
    fn colours(&self) -> ColourScheme {
        let Composition { ramps, colours, style, .. } = &self.composition;
        let moving_number = style.theme.grey(Grey::MOVING_NUMBER);
        ColourScheme {
            levels: ramps.hues.clone(),
            accents: [moving_number].into_iter().chain(colours.accents.iter().copied()).collect(),
            ..colours.clone()
        }
    }
}
