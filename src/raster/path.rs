//! Paints the path, later steps on top.

use super::lines::{self, brush};
use super::masks::Mask;
use super::{Canvas, Pixel};
use crate::board::{Bounds, Point};
use crate::scene::shape::Spot;
use crate::scene::{Area, Ramp, Scene, Stroke, UNIT};
use crate::track::{LONG, Overview, Path, Step, StepList};
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::OnceLock;

/// Up to this scale a smooth move is drawn once and then stamped.
const STAMP_SCALE: f64 = 100.0;

pub struct PathPainter<'a> {
    scene: &'a Scene<'a>,
    /// By the code of a short move, from the pixel that holds the centre of its first square.
    hard_stamps: Box<[OnceLock<HardStamp>; 256]>,
    smooth_stamps: Box<[OnceLock<Mask>; 256]>,
}

/// A move's pixels, less those of the square that it leaves, as changes of index in the canvas.
struct HardStamp {
    /// Where its dabs begin, four at a time so that most moves take one round. The last may repeat.
    dabs: Vec<[isize; 4]>,
    /// To the next square.
    advance: isize,
}

/// The colours of steps that are asked for in rising order.
struct Inks<'a, P> {
    ramp: &'a Ramp,
    ink: P,
    /// The first step that has another.
    end: u64,
}

impl<'a, P: Pixel> Inks<'a, P> {
    fn new(ramp: &'a Ramp) -> Self {
        Self { ramp, ink: P::BLANK, end: 0 }
    }

    #[inline]
    fn of(&mut self, step: u64) -> P {
        if step >= self.end {
            let level = self.ramp.level(step);
            (self.ink, self.end) = (P::of_level(level, &self.ramp.colours), self.ramp.end_of(level));
        }
        self.ink
    }
}

impl<'a> PathPainter<'a> {
    pub fn new(scene: &'a Scene<'a>) -> Self {
        Self {
            scene,
            hard_stamps: Box::new([const { OnceLock::new() }; 256]),
            smooth_stamps: Box::new([const { OnceLock::new() }; 256]),
        }
    }

    /// Paints the steps after `steps.start` up to `steps.end`.
    pub fn draw<P: Pixel>(&self, steps: Range<u64>, canvas: &mut Canvas<P>) {
        let clip = canvas.area().within(self.scene.view.area);
        if clip.is_empty() {
            return;
        }
        match (&self.scene.track.path, self.scene.pen.stroke) {
            (Path::None, _) => {}
            (Path::Overview(overview), _) => self.overview(overview, canvas, clip),
            (Path::Steps(list), Stroke::Solid) => self.solid(list, steps, canvas, clip),
            (Path::Steps(list), Stroke::Crisp) => self.crisp(list, steps, canvas, clip),
            (Path::Steps(list), Stroke::Smooth { wash }) => self.smooth(list, steps, wash, canvas, clip),
            (Path::Steps(list), Stroke::Diagram) => self.diagram(list, steps, canvas, clip),
        }
    }

    /// Calls `draw` with each step that may touch `clip`, and its colour.
    #[inline(always)]
    fn for_each<P: Pixel>(&self, list: &StepList, steps: Range<u64>, clip: Area, mut draw: impl FnMut(Step, P)) {
        let mut inks = Inks::new(&self.scene.ramp);
        list.for_each(steps, self.near(clip), |step| draw(step, inks.of(step.number)));
    }

    /// The squares from which ink may reach `clip`.
    fn near(&self, clip: Area) -> Bounds {
        self.scene.view.squares_near(clip, self.scene.pen.reach(self.scene.view.scale)).widened(1)
    }

    fn brush_side(&self) -> i64 {
        (self.scene.pen.width * UNIT as f64) as i64
    }

    #[inline(never)]
    fn hard_line<P: Pixel>(&self, step: Step, ink: P, canvas: &mut Canvas<P>, clip: Area) {
        let (from, to) = (self.scene.view.place(step.from), self.scene.view.place(step.to));
        lines::hard(from, to, self.brush_side(), clip, |patch| canvas.for_each(patch, |pixel| *pixel = ink));
    }

    fn solid<P: Pixel>(&self, list: &StepList, steps: Range<u64>, canvas: &mut Canvas<P>, clip: Area) {
        let (view, side) = (&self.scene.view, self.brush_side());
        let adjacent =
            (side as f64 / UNIT as f64 / view.scale / if view.hex { 1.4 } else { 1.0 } + 0.01).max(1.0) as i32;
        self.for_each(list, steps, clip, |step, ink| {
            if step.number == 1 || (step.to - step.from).reach() > adjacent {
                return self.hard_line(step, ink, canvas, clip);
            }
            let (x, y) = view.place(step.to);
            if side == UNIT {
                let (x, y) = (x.div_euclid(UNIT), y.div_euclid(UNIT));
                if (clip.left..clip.right).contains(&x) && (clip.top..clip.bottom).contains(&y) {
                    canvas.pixels[canvas.index(x, y)] = ink;
                }
            } else {
                canvas.for_each(brush((x, y), side).within(clip), |pixel| *pixel = ink);
            }
        });
    }

    /// At a whole scale: the pixel that holds a square's centre, and the centre's place within it.
    fn lattice(&self) -> (impl Fn(Point) -> (i64, i64), (i64, i64)) {
        let (scale, (x, y)) = (self.scene.view.scale as i64, self.scene.view.origin);
        let corner = (x.div_euclid(UNIT), y.div_euclid(UNIT));
        let pixel =
            move |square: Point| (corner.0 + scale * i64::from(square.x), corner.1 - scale * i64::from(square.y));
        (pixel, (x.rem_euclid(UNIT), y.rem_euclid(UNIT)))
    }

    /// The two ends of a short move from the origin's pixel, in units, and the pixels around them.
    fn stamp_ends(&self, code: usize) -> ((i64, i64), (i64, i64), Area) {
        let (from, leap, scale) = (self.lattice().1, StepList::short_move(code), self.scene.view.scale as i64);
        let (x, y) = (scale * i64::from(leap.x), -scale * i64::from(leap.y));
        let area = Area { left: x.min(0), top: y.min(0), right: x.max(0) + 1, bottom: y.max(0) + 1 };
        (from, (from.0 + x * UNIT, from.1 + y * UNIT), area.widened((self.scene.pen.width / 2.0).ceil() as i64))
    }

    /// How many pixels of a row are stamped at once. No row of a line is narrower than the brush.
    fn dab_length(&self) -> usize {
        if self.scene.pen.width < 2.0 { 1 } else { 2 }
    }

    #[cold]
    fn hard_stamp(&self, code: usize) -> HardStamp {
        let (from, to, area) = self.stamp_ends(code);
        let (mut offsets, width) = (BTreeSet::new(), i64::from(self.scene.width));
        let pixels = |patch: Area| {
            (patch.top..patch.bottom)
                .flat_map(move |y| (patch.left..patch.right).map(move |x| (y * width + x) as isize))
        };
        lines::hard(from, to, self.brush_side(), area, |patch| offsets.extend(pixels(patch)));
        let (mut bare, mut dabs, length) = (offsets.clone(), Vec::new(), self.dab_length() as isize);
        for offset in pixels(brush(from, self.brush_side())) {
            bare.remove(&offset);
        }
        while let Some(offset) = bare.pop_first() {
            // A dab that would stick out of the line goes back over it.
            let last = offset + length - 1;
            dabs.push(if offsets.contains(&last) { offset } else { offset + 1 - length });
            bare.remove(&last);
        }
        HardStamp {
            dabs: dabs.chunks(4).map(|four| std::array::from_fn(|place| four[place.min(four.len() - 1)])).collect(),
            advance: ((to.1 - from.1) / UNIT * width + (to.0 - from.0) / UNIT) as isize,
        }
    }

    /// Most stretches have one colour and no long step, and lie between the sides. Those are stamped
    /// with no thought but the slice's own bounds, which cut off what is above or below the band.
    fn crisp<P: Pixel>(&self, list: &StepList, steps: Range<u64>, canvas: &mut Canvas<P>, clip: Area) {
        let (Scene { ramp, pen, .. }, pixel_of) = (self.scene, self.lattice().0);
        let (mut inks, margin) = (Inks::new(ramp), pen.width as i64);
        let rows = canvas.index(0, clip.top)..canvas.index(0, clip.bottom);
        for stretch in list.stretches(steps, self.near(clip)) {
            let between_sides = pixel_of(stretch.bounds.min).0 - margin >= clip.left
                && pixel_of(stretch.bounds.max).0 + margin <= clip.right;
            let (ink, (x, y)) = (inks.of(stretch.before + 1), pixel_of(stretch.start));
            if !between_sides || inks.end <= stretch.before + stretch.codes.len() as u64 {
                stretch.for_each(|step| self.hard_line(step, inks.of(step.number), canvas, clip));
                continue;
            }
            canvas.for_each(brush(self.scene.view.place(stretch.start), self.brush_side()).within(clip), |pixel| {
                *pixel = ink
            });
            let index = |(x, y): (i64, i64)| ((y - clip.top) * i64::from(self.scene.width) + x) as usize;
            if stretch.codes.iter().fold(false, |long, &code| long | (code == LONG)) {
                stretch.for_each(|step| match step.short_code() {
                    Some(code) => {
                        self.stamp(&[code as u8], index(pixel_of(step.from)), &mut canvas.pixels[rows.clone()], ink)
                    }
                    None => self.hard_line(step, ink, canvas, clip),
                });
            } else {
                self.stamp(stretch.codes, index((x, y)), &mut canvas.pixels[rows.clone()], ink);
            }
        }
    }

    /// Stamps short moves from the pixel at `index`, which may lie outside `pixels`.
    fn stamp<P: Pixel>(&self, codes: &[u8], index: usize, pixels: &mut [P], ink: P) {
        match self.dab_length() {
            1 => self.stamp_dabs(codes, index, pixels, [ink]),
            _ => self.stamp_dabs(codes, index, pixels, [ink; 2]),
        }
    }

    #[inline(never)]
    fn stamp_dabs<P: Pixel, const N: usize>(&self, codes: &[u8], mut index: usize, pixels: &mut [P], dab: [P; N]) {
        let Some(last) = pixels.len().checked_sub(N) else { return };
        for &code in codes {
            let stamp = self.hard_stamps[usize::from(code)].get_or_init(|| self.hard_stamp(code.into()));
            for four in &stamp.dabs {
                for start in four.map(|offset| index.wrapping_add_signed(offset)) {
                    if start <= last {
                        pixels[start..][..N].copy_from_slice(&dab);
                    }
                }
            }
            index = index.wrapping_add_signed(stamp.advance);
        }
    }

    #[cold]
    fn smooth_stamp(&self, code: usize) -> Mask {
        let (from, to, area) = self.stamp_ends(code);
        let spot = |(x, y): (i64, i64)| (x as f64 / UNIT as f64, y as f64 / UNIT as f64);
        Mask::from_runs(area, |paint| lines::smooth(spot(from), spot(to), self.scene.pen.width, area, paint))
    }

    fn smooth<P: Pixel>(&self, list: &StepList, steps: Range<u64>, wash: f64, canvas: &mut Canvas<P>, clip: Area) {
        let (view, pixel_of, wash) = (&self.scene.view, self.lattice().0, (wash * 255.0) as u8);
        let stamps = !view.hex && view.scale.fract() == 0.0 && view.scale.max(self.scene.pen.width) <= STAMP_SCALE;
        self.for_each(list, steps, clip, |step, ink: P| {
            if wash > 0 {
                let cell = brush(view.place(step.to), (view.scale * UNIT as f64) as i64);
                canvas.for_each(cell.within(clip), |pixel| pixel.wash(ink, wash));
            }
            match step.short_code().filter(|_| stamps) {
                Some(code) => {
                    let (stamp, (x, y)) =
                        (self.smooth_stamps[code].get_or_init(|| self.smooth_stamp(code)), pixel_of(step.from));
                    stamp.stamp(x, y, clip, |x, y, covers| {
                        stroke_run(canvas.run(x, y, covers.len()), covers, ink, wash)
                    });
                }
                None => self.smooth_line(view.pixel(step.from), view.pixel(step.to), ink, wash, canvas, clip),
            }
        });
    }

    fn smooth_line<P: Pixel>(&self, from: Spot, to: Spot, ink: P, wash: u8, canvas: &mut Canvas<P>, clip: Area) {
        lines::smooth(from, to, self.scene.pen.width, clip, |x, y, covers| {
            stroke_run(canvas.run(x, y, covers.len()), covers, ink, wash)
        });
    }

    fn diagram<P: Pixel>(&self, list: &StepList, steps: Range<u64>, canvas: &mut Canvas<P>, clip: Area) {
        self.for_each(list, steps, clip, |step, ink| {
            for line in self.scene.pen.diagram(&self.scene.view, step.from, step.to) {
                line.windows(2).for_each(|ends| self.smooth_line(ends[0], ends[1], ink, 0, canvas, clip));
            }
        });
    }

    /// Each pixel takes the latest of the cells that fall on it.
    fn overview<P: Pixel>(&self, overview: &Overview, canvas: &mut Canvas<P>, clip: Area) {
        let Scene { view, ramp, pen, .. } = self.scene;
        let (zoom, across) = (overview.zoom, f64::from(1u32 << overview.zoom));
        let side = self.brush_side().max((across * view.scale * UNIT as f64) as i64);
        let squares = view.squares_near(clip, pen.reach(view.scale) + across * view.scale);
        let mut levels = vec![u8::BLANK; canvas.pixels.len()];
        let mut latest = Canvas::new(&mut levels, canvas.width as u32, canvas.top as usize);
        let middle = |cell: i32| (f64::from(cell) + 0.5) * across - 0.5;
        for y in squares.min.y >> zoom..=squares.max.y >> zoom {
            overview.row(y, squares.min.x >> zoom..=squares.max.x >> zoom, |x, step| {
                let (patch, ink) =
                    (brush(view.place_between((middle(x), middle(y))), side), ramp.level(step) as u8 + 1);
                latest.for_each(patch.within(clip), |level| *level = ink.max(*level));
            });
        }
        for (pixel, level) in canvas.pixels.iter_mut().zip(levels).filter(|&(_, level)| level > 0) {
            *pixel = P::of_level(usize::from(level) - 1, &ramp.colours);
        }
    }
}

/// A line covers its share of what the wash leaves. The larger of the two would beat against the pixels.
#[inline]
fn stroke_run<P: Pixel>(pixels: &mut [P], covers: &[u8], ink: P, wash: u8) {
    for (pixel, &cover) in pixels.iter_mut().zip(covers) {
        match cover {
            0 => {}
            u8::MAX => *pixel = ink,
            _ => pixel.stroke(ink, wash + (u16::from(cover) * u16::from(255 - wash) / 255) as u8),
        }
    }
}
