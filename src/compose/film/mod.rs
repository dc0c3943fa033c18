//! Composes a film: the step that each frame shows, and through which camera.

mod camera;
mod schedule;

use super::{Composition, framing, marks};
use crate::recipe::{Camera, FilmSettings};
use crate::scene::{Film, Timing, View};
use camera::Shoot;
use schedule::schedule;
use std::sync::Arc;

impl<'a> Composition<'a> {
    /// `close_scale` is the scale at which a following camera keeps to the head, if one was asked for.
    pub fn into_film(self, settings: FilmSettings, close_scale: Option<f64>) -> Film<'a> {
        let track = self.subject.track;
        let steps = schedule(track.tally.steps, settings.frames_for(track.tally.steps), settings.pace);
        let timing = Timing { frames: steps.len(), fps: settings.fps, hold: settings.hold, plays: settings.plays };
        let still = self.still();
        if let [_] = steps[..] {
            // The step list may not have been kept, and is not needed.
            return Film { scenes: Box::new(std::iter::once(still.clone())), still, timing, only_adds_steps: true };
        }
        let views = self.views(&steps, settings.camera, close_scale);
        let composition = Arc::new(self);
        let mut replay = track.replay();
        let scenes = steps.into_iter().zip(views).map(move |(steps, view)| {
            let moment = replay.advance_to(steps);
            composition.scene(&moment, &replay.tally.visited, view)
        });
        Film { still, timing, only_adds_steps: settings.camera == Camera::Fixed, scenes: Box::new(scenes) }
    }

    /// The last is the still's own.
    fn views(&self, steps: &[u64], camera: Camera, close_scale: Option<f64>) -> Vec<View> {
        let Self { subject, frame, .. } = *self;
        let shoot = Shoot { last_view: frame.view, whole: framing::extent(subject) };
        let mut replay = subject.track.replay();
        let moments = steps.iter().map(|&steps| replay.advance_to(steps));
        let mut views = match camera {
            Camera::Fixed => vec![frame.view; steps.len()],
            Camera::Grow => {
                let extents: Vec<_> =
                    moments.map(|moment| marks::extent_with_marks(subject.settings, &moment)).collect();
                camera::grow(shoot, subject.track.tally.start, &extents)
            }
            Camera::Follow => {
                camera::follow(shoot, &moments.map(|moment| moment.last).collect::<Vec<_>>(), close_scale)
            }
        };
        views[steps.len() - 1] = frame.view;
        views
    }
}
