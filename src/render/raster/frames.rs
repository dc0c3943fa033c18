//! The frames of a film, one after another.

use super::trace::TracePainter;
use super::{Painter, Palette, Pixel, annotate, bands, blank_pixels, trace_painters};
use crate::render::scene::{Film, OnTop, Scene};
use rayon::prelude::*;

pub struct Frames<'a, P> {
    scenes: Box<dyn Iterator<Item = Scene<'a>> + Send + 'a>,
    palette: Palette,
    /// Present if each frame need only add its own steps.
    so_far: Option<TraceSoFar<'a, P>>,
    spare: Vec<Vec<P>>,
}

/// The lowest trace. Those above it are drawn anew in each frame, since its new steps go beneath their old ones.
struct TraceSoFar<'a, P> {
    painter: TracePainter<'a>,
    pixels: Vec<P>,
    steps: u64,
}

impl<'a, P: Pixel> Frames<'a, P> {
    pub fn new(film: Film<'a>, palette: Palette) -> Self {
        let grows = film.only_adds_steps && film.timing.frames() > 1;
        let lowest = film.still.traces.first().filter(|trace| grows && trace.on_top == OnTop::Late);
        let so_far = lowest.map(|trace| TraceSoFar {
            painter: TracePainter::new(trace.clone(), film.still.width),
            pixels: blank_pixels(&film.still),
            steps: 0,
        });
        Self { scenes: film.scenes, palette, so_far, spare: Vec::new() }
    }

    /// Takes back frames to draw over. Fresh memory for each would cost more than the drawing.
    pub fn recycle(&mut self, frames: impl IntoIterator<Item = Vec<P>>) {
        self.spare.extend(frames);
    }
}

impl<P: Pixel> Frames<'_, P> {
    /// Up to so many frames. Those that do not build on each other are drawn side by side.
    pub fn batch(&mut self, count: usize) -> Vec<Vec<P>> {
        if self.so_far.is_some() {
            return self.take(count).collect();
        }
        let scenes: Vec<Scene> = self.scenes.by_ref().take(count).collect();
        let mut frames: Vec<Vec<P>> =
            scenes.iter().map(|scene| self.spare.pop().unwrap_or_else(|| blank_pixels(scene))).collect();
        frames.par_iter_mut().zip(&scenes).for_each(|(pixels, scene)| {
            let painter = Painter::new(scene, &self.palette);
            bands(pixels, scene.width).for_each(|mut canvas| {
                canvas.pixels.fill(P::BLANK);
                painter.draw(&mut canvas);
            });
        });
        frames
    }
}

impl<P: Pixel> Iterator for Frames<'_, P> {
    type Item = Vec<P>;

    fn next(&mut self) -> Option<Vec<P>> {
        let Some(so_far) = &mut self.so_far else { return self.batch(1).pop() };
        let scene = self.scenes.next()?;
        let mut pixels = self.spare.pop().unwrap_or_else(|| blank_pixels(&scene));
        let steps = scene.traces[0].steps.end;
        let upper_traces = trace_painters(&scene.traces[1..], scene.width);
        bands(&mut so_far.pixels, scene.width).zip(bands(&mut pixels, scene.width)).for_each(
            |(mut traces, mut frame)| {
                so_far.painter.draw(so_far.steps..steps, &mut traces);
                frame.pixels.copy_from_slice(traces.pixels);
                upper_traces.iter().for_each(|painter| painter.draw_all(&mut frame));
                annotate(&scene, &self.palette, &mut frame);
            },
        );
        so_far.steps = steps;
        Some(pixels)
    }
}
