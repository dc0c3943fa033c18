//! The frames of an animation, one after another.

use super::{Painter, Palette, Pixel, bands};
use crate::scene::{Film, Scene};
use crate::track::Replay;
use rayon::prelude::*;

pub struct Frames<'a, P> {
    painter: Painter<'a>,
    film: &'a Film,
    replay: Replay<'a>,
    /// With a fixed camera: the path so far, to which each frame adds only its own steps.
    path: Vec<P>,
    frame: usize,
}

impl<'a, P: Pixel> Frames<'a, P> {
    pub fn new(scene: &'a Scene<'a>, film: &'a Film, palette: &'a Palette) -> Self {
        let pixels = if film.views.is_some() || film.steps.len() == 1 {
            0
        } else {
            scene.width as usize * scene.height as usize
        };
        Self {
            painter: Painter::new(scene, palette),
            film,
            replay: scene.track.replay(),
            path: vec![P::BLANK; pixels],
            frame: 0,
        }
    }
}

impl<P: Pixel> Iterator for Frames<'_, P> {
    type Item = Vec<P>;

    fn next(&mut self) -> Option<Vec<P>> {
        let (scene, palette, frame) = (self.painter.scene, self.painter.palette, self.frame);
        let (drawn, steps) = (self.replay.tally.steps, *self.film.steps.get(frame)?);
        self.frame += 1;
        if self.film.steps.len() == 1 {
            return Some(self.painter.draw_whole(&scene.still()));
        }
        let moment = self.replay.to(steps);
        if let Some(views) = &self.film.views {
            let scene = scene.seen_through(views[frame]);
            return Some(Painter::new(&scene, palette).draw_whole(&scene.shot(&moment, &self.replay.tally.visited)));
        }
        let (painter, shot) = (&self.painter, scene.shot(&moment, &self.replay.tally.visited));
        let mut pixels = vec![P::BLANK; self.path.len()];
        bands(&mut self.path, scene.width).zip(bands(&mut pixels, scene.width)).for_each(|(mut path, mut canvas)| {
            painter.path.draw(drawn..steps, &mut path);
            canvas.pixels.copy_from_slice(path.pixels);
            painter.finish(&shot, &mut canvas);
        });
        Some(pixels)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.film.steps.len() - self.frame;
        (left, Some(left))
    }
}

impl<P: Pixel> ExactSizeIterator for Frames<'_, P> {}
