//! Draws the frames of a film in order.

use super::trace::TracePainter;
use super::{Painter, Palette, Pixel, annotate, bands, blank_pixels, cells, layer_painters};
use crate::render::scene::{Film, Layer, Scene};
use rayon::prelude::*;

/// An iterator that draws the frames of a film, and yields the pixels of each.
pub struct Frames<'a, P> {
    scenes: Box<dyn Iterator<Item = Scene<'a>> + Send + 'a>,
    palette: Palette,
    /// The bottom layer as drawn so far, if each frame only needs to add its new steps to it.
    so_far: Option<LowestLayer<'a, P>>,
    spare: Vec<Vec<P>>,
}

/// The pixels of a film's bottom layer, which are kept from frame to frame. The layers above it are redrawn in each
/// frame, because the bottom layer's new steps must go beneath them.
struct LowestLayer<'a, P> {
    /// The painter for all of the layer's steps, or `None` if the layer consists of cells.
    painter: Option<TracePainter<'a>>,
    pixels: Vec<P>,
    steps: u64,
}

impl<'a, P: Pixel> Frames<'a, P> {
    pub fn new(film: Film<'a>, palette: Palette) -> Self {
        let lowest = |painter| Some(LowestLayer { painter, pixels: blank_pixels(&film.still), steps: 0 });
        let grows = film.only_adds_steps && film.timing.frames() > 1;
        let so_far = match film.still.layers.first() {
            Some(Layer::Path(trace)) if grows => lowest(Some(TracePainter::new(trace.clone(), film.still.width))),
            Some(Layer::Cells(_)) if grows => lowest(None),
            _ => None,
        };
        Self { scenes: film.scenes, palette, so_far, spare: Vec::new() }
    }

    /// Takes back the buffers of finished frames for reuse. Allocating one for each frame would take longer than
    /// drawing it.
    pub fn recycle(&mut self, frames: impl IntoIterator<Item = Vec<P>>) {
        self.spare.extend(frames);
    }
}

impl<P: Pixel> Frames<'_, P> {
    /// Draws and returns the next `count` frames, or as many as remain. Frames that do not build on each other are
    /// drawn in parallel.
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
        let changed_areas = match &scene.layers[0] {
            Layer::Path(_) => Vec::new(),
            Layer::Cells(layer) => cells::changed_areas(layer),
        };
        let upper_layers = layer_painters(&scene.layers[1..], scene.width);
        let all_bands = bands(&mut so_far.pixels, scene.width).zip(bands(&mut pixels, scene.width));
        all_bands.for_each(|(mut lowest, mut frame)| {
            match (&scene.layers[0], &so_far.painter) {
                (Layer::Path(trace), Some(painter)) => {
                    painter.add(so_far.steps..trace.steps.end, &mut lowest, &mut frame);
                }
                (Layer::Path(_), None) => {}
                (Layer::Cells(layer), _) => {
                    for &area in &changed_areas {
                        lowest.fill(area.intersect(lowest.area()), P::BLANK);
                        cells::paint(layer, area, &self.palette, &mut lowest);
                    }
                }
            }
            frame.pixels.copy_from_slice(lowest.pixels);
            upper_layers.iter().for_each(|painter| painter.draw(&self.palette, &mut frame));
            annotate(&scene, &self.palette, &mut frame);
        });
        if let Layer::Path(trace) = &scene.layers[0] {
            so_far.steps = trace.steps.end;
        }
        Some(pixels)
    }
}
