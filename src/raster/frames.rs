//! The frames of a film, one after another.

use super::trace::TracePainter;
use super::{Painter, Palette, Pixel, annotate, bands, blank_pixels};
use crate::scene::{Film, Scene};
use rayon::prelude::*;

pub struct Frames<'a, P> {
    scenes: Box<dyn Iterator<Item = Scene<'a>> + Send + 'a>,
    palette: Palette,
    /// Present if each frame need only add its own steps.
    so_far: Option<TracesSoFar<'a, P>>,
    spare: Vec<Vec<P>>,
}

struct TracesSoFar<'a, P> {
    painters: Vec<TracePainter<'a>>,
    pixels: Vec<P>,
    steps: u64,
}

impl<'a, P: Pixel> Frames<'a, P> {
    pub fn new(film: Film<'a>, palette: Palette) -> Self {
        let so_far = (film.only_adds_steps && film.timing.frames > 1).then(|| TracesSoFar {
            painters: TracePainter::for_scene(&film.still),
            pixels: blank_pixels(&film.still),
            steps: 0,
        });
        Self { scenes: film.scenes, palette, so_far, spare: Vec::new() }
    }

    /// Takes back frames to draw over. Fresh memory for each would cost more than the drawing.
    pub fn recycle(&mut self, frames: impl IntoIterator<Item = Vec<P>>) {
        if self.so_far.is_some() {
            self.spare.extend(frames);
        }
    }
}

impl<P: Pixel> Iterator for Frames<'_, P> {
    type Item = Vec<P>;

    fn next(&mut self) -> Option<Vec<P>> {
        let scene = self.scenes.next()?;
        let Some(so_far) = &mut self.so_far else { return Some(Painter::new(&scene, &self.palette).draw_whole()) };
        let steps = scene.traces.first().map_or(0, |trace| trace.steps);
        let mut pixels = self.spare.pop().unwrap_or_else(|| blank_pixels(&scene));
        bands(&mut so_far.pixels, scene.width).zip(bands(&mut pixels, scene.width)).for_each(
            |(mut traces, mut frame)| {
                for painter in &so_far.painters {
                    painter.draw(so_far.steps..steps, &mut traces);
                }
                frame.pixels.copy_from_slice(traces.pixels);
                annotate(&scene, &self.palette, &mut frame);
            },
        );
        so_far.steps = steps;
        Some(pixels)
    }
}
