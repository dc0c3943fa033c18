//! Turns a scene into pixels, one horizontal band at a time. No pixel depends on where the bands are cut.

mod canvas;
mod cells;
mod crisp;
mod dabs;
mod frames;
mod lines;
mod masks;
mod palette;
mod pixel;
mod shapes;
mod trace;

pub use canvas::Canvas;
pub use frames::Frames;
pub use palette::Palette;
pub use pixel::{Pixel, Rgba, colour_of, opaque};

use crate::render::scene::{Annotation, CellLayer, Content, Layer, Panel, PixelRect, Scene};
use rayon::prelude::*;
use shapes::{Blend, ShapePainter};
use trace::TracePainter;

/// The number of pixels to aim for in a band, which is a horizontal strip of the picture. Large bands are faster
/// because a block of steps is read once for each band that it touches, but a band must still fit in the cache.
const BAND_PIXELS: usize = 1 << 20;
const LEAST_BAND_ROWS: usize = 16;
const MOST_BAND_ROWS: usize = 192;

/// Draws one scene. Any scene can be drawn as [`Rgba`] pixels, and one without anti-aliasing also as indices into
/// `palette`.
pub struct Painter<'a> {
    scene: &'a Scene<'a>,
    palette: &'a Palette,
    layers: Vec<LayerPainter<'a>>,
}

enum LayerPainter<'a> {
    Path(Box<TracePainter<'a>>),
    Cells(&'a CellLayer),
}

impl LayerPainter<'_> {
    fn draw<P: Pixel>(&self, palette: &Palette, canvas: &mut Canvas<P>) {
        match self {
            Self::Path(painter) => painter.draw_all(canvas),
            Self::Cells(layer) => cells::paint(layer, layer.view.area, palette, canvas),
        }
    }
}

impl<'a> Painter<'a> {
    pub fn new(scene: &'a Scene<'a>, palette: &'a Palette) -> Self {
        Self { scene, palette, layers: layer_painters(&scene.layers, scene.width) }
    }

    /// Draws the part of the scene that lies in `canvas`, whose pixels must be blank.
    pub fn draw<P: Pixel>(&self, canvas: &mut Canvas<P>) {
        self.layers.iter().for_each(|painter| painter.draw(self.palette, canvas));
        annotate(self.scene, self.palette, canvas);
    }

    /// Draws the whole scene, on all cores.
    pub fn draw_whole<P: Pixel>(&self) -> Vec<P> {
        let mut pixels = blank_pixels(self.scene);
        bands(&mut pixels, self.scene.width).for_each(|mut canvas| self.draw(&mut canvas));
        pixels
    }
}

/// Draws `scene` and returns its pixels in full colour, row by row.
pub fn render(scene: &Scene) -> Vec<Rgba> {
    Painter::new(scene, &Palette::new(&scene.colours)).draw_whole()
}

fn layer_painters<'a>(layers: &'a [Layer], canvas_width: u32) -> Vec<LayerPainter<'a>> {
    let painter = |layer: &'a Layer| match layer {
        Layer::Path(trace) => LayerPainter::Path(TracePainter::new(trace.clone(), canvas_width).into()),
        Layer::Cells(cells) => LayerPainter::Cells(cells),
    };
    layers.iter().map(painter).collect()
}

/// Adds the underlays, the background and the overlays to a band in which only the scene's main layers have been drawn.
fn annotate<P: Pixel>(scene: &Scene, palette: &Palette, canvas: &mut Canvas<P>) {
    let mut shapes = ShapePainter::new(palette);
    let mut paint = |layer: &Annotation, blend: Blend, canvas: &mut Canvas<P>| {
        let clip = canvas.area().intersect(layer.clip);
        if let Content::Panel(panel) = &layer.content {
            return paint_panel(panel, layer.clip, palette, canvas);
        }
        if let Content::Cells(marks) = &layer.content {
            return cells::paint(marks, clip, palette, canvas);
        }
        if let Content::Marks(marks) = &layer.content
            && marks.are_single_pixels()
            && !matches!(blend, Blend::Under)
            && layer.opacity == u8::MAX
            && !clip.is_empty()
        {
            let mut ink = P::BLANK;
            ink.paint_over(marks.colour, u8::MAX, palette);
            return cells::paint_pixels(&*marks.squares, &marks.view, &[ink], clip, canvas);
        }
        shapes.opacity = layer.opacity;
        layer.for_each_shape(clip, |shape| shapes.paint(shape, canvas, clip, blend));
    };
    for layer in scene.underlays.iter().rev() {
        paint(layer, Blend::Under, canvas);
    }
    P::lay_on_background(canvas.pixels, scene.colours.background);
    let over = if scene.has_hard_edges() { Blend::OverInPalette } else { Blend::Over };
    for layer in &scene.overlays {
        paint(layer, if matches!(layer.content, Content::Trail(_)) { Blend::Over } else { over }, canvas);
    }
}

/// Returns the number of rows in a full band of a picture that is `width` pixels wide. The last band may have fewer.
pub fn band_rows(width: u32) -> usize {
    (BAND_PIXELS / width as usize).clamp(LEAST_BAND_ROWS, MOST_BAND_ROWS)
}

fn blank_pixels<P: Pixel>(scene: &Scene) -> Vec<P> {
    vec![P::BLANK; scene.width as usize * scene.height as usize]
}

fn bands<P: Pixel>(pixels: &mut [P], width: u32) -> impl IndexedParallelIterator<Item = Canvas<'_, P>> {
    let rows = band_rows(width);
    let bands = pixels.par_chunks_mut(rows * width as usize).enumerate();
    bands.map(move |(band, pixels)| Canvas::new(pixels, width, band * rows))
}

/// Composites over `canvas` the part of `panel` that lies in it. `area` is the panel's rectangle in the whole picture.
fn paint_panel<P: Pixel>(panel: &Panel, area: PixelRect, palette: &Palette, canvas: &mut Canvas<P>) {
    let part = area.intersect(canvas.area());
    if part.is_empty() {
        return;
    }
    for y in part.top..part.bottom {
        let start = (y - area.top) as usize * area.width() + (part.left - area.left) as usize;
        for (pixel, &colour) in canvas.run(part.left, y, part.width()).iter_mut().zip(&panel.pixels[start..]) {
            pixel.paint_over(colour_of(colour), pixel::alpha_of(colour), palette);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Lattice;
    use crate::render::scene::{
        Channel, ColourScheme, OnTop, Pen, PixelRect, Ramp, Stroke, SubpixelPoint, Trace, View,
    };
    use crate::track::Track;
    use crate::track::tests::{track_of, wandering};

    const SIDE: u32 = 200;

    fn scene(track: &Track, scale: f64, pen: Pen) -> Scene<'_> {
        let origin = SubpixelPoint { x: 100 * 256, y: 100 * 256 };
        let view = View {
            scale,
            origin,
            projection: crate::board::Projection::upright(Lattice::Square),
            area: PixelRect::sized(SIDE, SIDE),
            is_steady: true,
        };
        let levels: Vec<_> = (1..100).map(|level| [level, 255, 0]).collect();
        let ramp = Ramp {
            colours: levels.into(),
            first_level: 0,
            channel: Channel::StepNumber { steps: 10 * track.tally.steps },
        };
        let colours =
            ColourScheme { background: Some([0; 3]), paper: [0; 3], levels: ramp.colours.clone(), accents: [].into() };
        let layers = vec![Layer::Path(Trace {
            path: &track.path,
            steps: 0..track.tally.steps,
            only: None,
            is_repetitive: false,
            on_top: OnTop::Late,
            view,
            pen,
            ramp,
            edge: 0.0,
        })];
        Scene { width: SIDE, height: SIDE, view, colours, underlays: Vec::new(), layers, overlays: Vec::new() }
    }

    #[test]
    fn no_pixel_depends_on_the_bands_or_on_the_kind_of_pixel() {
        let track = track_of(&wandering(3000));
        for (scale, stroke, width) in [
            (0.7, Stroke::Solid, 1.0),
            (3.0, Stroke::Crisp, 2.0),
            (2.5, Stroke::Smooth { underlay: 0.5 }, 1.3),
            (30.0, Stroke::Diagram, 2.0),
            (2.5, Stroke::Cells, 2.5),
            (6.0, Stroke::Dots, 4.0),
        ] {
            let scene = scene(&track, scale, Pen { stroke, width });
            let palette = Palette::new(&scene.colours);
            let painter = Painter::new(&scene, &palette);
            let mut in_thin_bands: Vec<Rgba> = blank_pixels(&scene);
            for (band, pixels) in in_thin_bands.chunks_mut(7 * SIDE as usize).enumerate() {
                painter.draw(&mut Canvas::new(pixels, SIDE, 7 * band));
            }
            assert!(in_thin_bands == render(&scene), "{stroke:?}");
            assert!(in_thin_bands.iter().any(|pixel| pixel[1] == 255), "{stroke:?}");
            let from_indices = || painter.draw_whole::<u8>().into_iter().map(|index| Rgba::from_index(index, &palette));
            assert!(!scene.has_hard_edges() || from_indices().eq(in_thin_bands), "{stroke:?}");
        }
    }
}
