//! Fast drawing of hard-edged lines. At an integer scale equal moves cover the same pattern of pixels, so each short
//! move is drawn once and then copied as a *stamp*. A stamp is painted in *dabs* of one or two pixels.

use super::Pixel;
use super::lines::{HardLine, brush};
use crate::board::{Point, Projection};
use crate::render::scene::{Pen, PixelRect, SUBPIXELS, SubpixelPoint, View};
use crate::track::MoveCode;
use std::collections::BTreeSet;
use std::sync::OnceLock;

/// The number of short pixel runs (dabs) that one pass of the stamping loop paints. Most moves need only one pass.
const DABS_PER_ROUND: usize = 4;

/// The mapping from squares to pixels in a view whose scale is a whole number.
#[derive(Clone, Copy)]
pub struct PixelLattice {
    scale: i64,
    origin: SubpixelPoint,
    projection: Projection,
}

/// The end points and the bounding box of a short move that starts in the pixel (0, 0).
pub struct StampGeometry {
    pub from: SubpixelPoint,
    pub to: SubpixelPoint,
    /// The pixels that the move's line may touch.
    pub area: PixelRect,
}

impl PixelLattice {
    pub fn new(view: &View) -> Self {
        Self { scale: view.scale as i64, origin: view.origin, projection: view.projection }
    }

    /// Returns the column and the row of the pixel that contains the centre of `square`.
    #[inline]
    pub fn pixel_of(self, square: Point) -> (i64, i64) {
        let (x, y) = self.origin.pixel();
        let square = self.projection.image(square);
        (x + self.scale * i64::from(square.x), y - self.scale * i64::from(square.y))
    }

    pub fn stamp_geometry(self, code: MoveCode, line_width: f64) -> StampGeometry {
        let from = SubpixelPoint { x: self.origin.x.rem_euclid(SUBPIXELS), y: self.origin.y.rem_euclid(SUBPIXELS) };
        let leap = self.projection.image(code.leap());
        let x = self.scale * i64::from(leap.x);
        let y = -self.scale * i64::from(leap.y);
        let between_ends = PixelRect { left: x.min(0), top: y.min(0), right: x.max(0) + 1, bottom: y.max(0) + 1 };
        StampGeometry {
            from,
            to: SubpixelPoint { x: from.x + x * SUBPIXELS, y: from.y + y * SUBPIXELS },
            area: between_ends.widened((line_width / 2.0).ceil() as i64),
        }
    }
}

/// The pixels that one move paints, as offsets into the canvas from its starting pixel. Those that the brush already
/// covers at the start of the move may be left out.
struct Stamp {
    /// The offset at which each short run of pixels begins, in groups of a fixed size. The last offset is repeated to
    /// fill its group.
    rounds: Vec<[isize; DABS_PER_ROUND]>,
    /// The offset from the move's starting pixel to its ending pixel.
    advance: isize,
}

/// The pixel pattern of each short move for one pen and scale. Each is computed when it is first needed.
pub struct CrispStamps {
    lattice: PixelLattice,
    pen: Pen,
    canvas_width: i64,
    stamps: Box<[OnceLock<Stamp>; MoveCode::COUNT]>,
}

impl CrispStamps {
    pub fn new(lattice: PixelLattice, pen: Pen, canvas_width: u32) -> Self {
        Self { lattice, pen, canvas_width: canvas_width.into(), stamps: Box::new([const { OnceLock::new() }; _]) }
    }

    /// Returns how many adjacent pixels of a row are painted at once: 2 if the pen is at least that wide, and otherwise
    /// 1. No row of a line is narrower than the pen.
    fn dab_length(&self) -> usize {
        if self.pen.width < 2.0 { 1 } else { 2 }
    }

    /// Paints the line of each short move in `codes`, end to end, by copying precomputed pixels. The first line starts
    /// at the pixel at `index`, which may lie outside `rows`.
    ///
    /// The moves must not cross the left or right edge. Pixels above or below `rows` are skipped.
    pub fn stamp<P: Pixel>(&self, codes: &[MoveCode], index: usize, rows: &mut [P], ink: P) {
        match self.dab_length() {
            1 => self.stamp_dabs(codes, index, rows, [ink]),
            _ => self.stamp_dabs(codes, index, rows, [ink; 2]),
        }
    }

    #[inline(never)]
    fn stamp_dabs<P: Pixel, const N: usize>(&self, codes: &[MoveCode], mut index: usize, rows: &mut [P], dab: [P; N]) {
        let Some(last_start) = rows.len().checked_sub(N) else { return };
        for &code in codes {
            debug_assert!(code != MoveCode::LONG);
            let stamp = self.stamps[code.index()].get_or_init(|| self.make_stamp(code));
            for round in &stamp.rounds {
                for start in round.map(|offset| index.wrapping_add_signed(offset)) {
                    if start <= last_start {
                        rows[start..][..N].copy_from_slice(&dab);
                    }
                }
            }
            index = index.wrapping_add_signed(stamp.advance);
        }
    }

    #[cold]
    fn make_stamp(&self, code: MoveCode) -> Stamp {
        let StampGeometry { from, to, area } = self.lattice.stamp_geometry(code, self.pen.width);
        let side = (self.pen.width * SUBPIXELS as f64) as i64;
        let first_dab = if self.pen.fills_squares() { to } else { from };
        let mut line = BTreeSet::new();
        HardLine::new(first_dab, to, side)
            .paint(area, |y, columns| line.extend(columns.map(|x| (y * self.canvas_width + x) as isize)));
        let mut unpainted = &line - &self.offsets(brush(from, side)).collect();
        let length = self.dab_length() as isize;
        let mut dabs = Vec::new();
        while let Some(first) = unpainted.pop_first() {
            let last = first + length - 1;
            // A dab that would stick out past the end of the line is moved back to overlap it.
            dabs.push(if line.contains(&last) { first } else { first + 1 - length });
            unpainted.remove(&last);
        }
        let filled = |round: &[isize]| std::array::from_fn(|index| round[index.min(round.len() - 1)]);
        Stamp {
            rounds: dabs.chunks(DABS_PER_ROUND).map(filled).collect(),
            advance: ((to.y - from.y) / SUBPIXELS * self.canvas_width + (to.x - from.x) / SUBPIXELS) as isize,
        }
    }

    fn offsets(&self, area: PixelRect) -> impl Iterator<Item = isize> {
        (area.top..area.bottom)
            .flat_map(move |y| (area.left..area.right).map(move |x| (y * self.canvas_width + x) as isize))
    }
}
