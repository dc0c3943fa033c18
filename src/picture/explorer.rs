//! Works out beforehand all that a page to zoom into may be asked.

use super::composition::Composition;
use super::inks::Inks;
use super::labels::{EASY_SIZE, label_share};
use super::pens::Pens;
use super::squares::{grid_width, highlight_radius};
use super::style::Style;
use super::theme::{Grey, Theme};
use super::{caption, traces};
use crate::base::error::{Result, refuse};
use crate::base::quantity::grouped;
use crate::board::{Bounds, Point};
use crate::expr::{Expr, Var};
use crate::render::scene::explorer::{
    Explorer, ExplorerMark, LabelPatch, Lettering, MarkSizes, PATCH_SIDE, StoredHighlights, ZoomLevel,
};
use crate::render::scene::marks::{MARKS, Mark};
use crate::render::scene::{PixelRect, View};
use crate::subject::OnBoard;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// The most labels or highlights in a page.
const MAX_SQUARES: usize = 8_000_000;

/// Marks are sized for a window of this many pixels a side.
const USUAL_WINDOW: u32 = 900;
/// There is a zoom level for so many scales in each doubling, from where the walk is a speck up to the closest.
const LEVELS_PER_OCTAVE: f64 = 6.0;
const SPECK_PIXELS: f64 = 32.0;
const CLOSEST_SCALE: f64 = 512.0;
/// No number of 64 bits has more, with its sign.
const MAX_LETTERS: usize = 20;

impl<'a> Composition<'a> {
    /// A page opens on the window of a picture, but holds the whole walk, so `style` is its own without the window.
    pub fn explorer(&self, style: &'a Style) -> Result<Explorer<'a>> {
        let track = self.track;
        let on_board = self.pens.measures.on_board;
        let still = self.frame.view;
        let moving = View { area: PixelRect::sized(USUAL_WINDOW, USUAL_WINDOW), is_steady: false, ..still };
        let ladder = |least: f64, has_numbers: bool| {
            let rung = |scale: f64| (scale.log2() * LEVELS_PER_OCTAVE).floor() as i32;
            let scales = (rung(least)..=rung(CLOSEST_SCALE)).map(|rung| (f64::from(rung) / LEVELS_PER_OCTAVE).exp2());
            scales.map(|scale| self.zoom_level(style, View { scale, ..moving }, has_numbers)).collect()
        };
        Ok(Explorer {
            track,
            ink: self.style.theme.ink,
            still: self.zoom_level(style, still, false),
            plain: ladder(SPECK_PIXELS / track.tally.bounds.longer_side() as f64, false),
            numbered: ladder(EASY_SIZE / label_share(1), true),
            marks: MARKS.iter().map(|mark| self.mark(style, mark)).collect(),
            mark_outline: Theme::MARK_OUTLINE,
            caption_under_way: caption::under_way(on_board, style),
            lettering: Lettering {
                shares: (1..=MAX_LETTERS).map(label_share).collect(),
                least_size: EASY_SIZE,
                unvisited_colour: self.style.theme.grey(Grey::MOVING_NUMBER),
            },
            grid_colour: style.settings.grid.then(|| self.style.theme.grey(Grey::NUMBERING_LINE)),
            highlights: self.stored_highlights()?,
            labels: label_patches(on_board)?,
        })
    }

    fn zoom_level(&self, style: &'a Style, view: View, has_numbers: bool) -> ZoomLevel<'a> {
        let mut pens = Pens { style, numbers: has_numbers.into(), ..self.pens };
        if !view.is_steady {
            pens.most_side = pens.side(self.frame.view.scale);
        }
        let inks = Inks::new(style, self.colouring, pens.crisp_underlay(&view), pens.tone(&view));
        ZoomLevel {
            scale: view.scale,
            traces: traces::traces(pens, self.colouring.lit(style), &inks, view, self.track.tally.steps),
            marks: MarkSizes::new(&view, pens.line(&view), pens.numbers),
            highlight_radius: highlight_radius(view.scale, has_numbers),
            grid_width: grid_width(view.scale),
        }
    }

    fn mark(&self, style: &Style, mark: &'static Mark) -> ExplorerMark {
        let track = self.track;
        let ending = &track.ending;
        let under_way = self.style.theme.mark(mark, false);
        ExplorerMark {
            mark,
            is_drawn: style.wanted_marks(ending).any(|wanted| wanted == mark),
            under_way,
            at_end: self.style.theme.mark(mark, ending.is_trapped()),
            sentences: [false, true].map(|are_several| (mark.sentence)(ending, under_way.words, are_several)),
            history: (mark.history)(track),
        }
    }

    fn stored_highlights(&self) -> Result<Option<StoredHighlights>> {
        let track = self.track;
        let view = self.frame.view;
        let Some((highlight, highlighted)) = self.style.settings.highlight.as_ref().zip(self.squares.highlighted(view))
        else {
            return Ok(None);
        };
        let region = view.squares();
        let squares: Vec<Point> = highlighted.within(region).take(MAX_SQUARES + 1).collect();
        check_squares(squares.len(), "⟨highlight⟩")?;
        let mut first_visits = FxHashMap::from_iter([(track.tally.start, 0)]);
        track.segments().for_each(|segment| {
            if highlighted.contains(segment.to) {
                first_visits.entry(segment.to).or_insert(segment.step);
            }
        });
        Ok(Some(StoredHighlights {
            condition: highlight.source.clone(),
            region,
            squares: squares.into_iter().map(|square| (square, first_visits.get(&square).copied())).collect(),
            visited_colour: self.style.theme.highlight(true),
            unvisited_colour: self.style.theme.highlight(false),
        }))
    }
}

fn check_squares(count: usize, what: &str) -> Result<()> {
    if count > MAX_SQUARES {
        refuse!(
            "{what} has a limit of {} squares in HTML; lower ⟨steps⟩, or write a .png",
            grouped(MAX_SQUARES as u64)
        );
    }
    Ok(())
}

/// The labels near the path, unless they are just the numbers.
fn label_patches(on_board @ OnBoard { track, label, .. }: &OnBoard) -> Result<Option<Vec<LabelPatch>>> {
    if *label == Expr::Var(Var::N) {
        return Ok(None);
    }
    let patch_of = |square: Point| Point::new(square.x.div_euclid(PATCH_SIDE), square.y.div_euclid(PATCH_SIDE));
    let mut walked = BTreeSet::from([patch_of(track.tally.start)]);
    track.segments().for_each(|segment| {
        walked.insert(patch_of(segment.to));
    });
    let near: BTreeSet<Point> = walked.into_iter().flat_map(|patch| Bounds::at(patch).widened(1).points()).collect();
    check_squares(near.len() * (PATCH_SIDE * PATCH_SIDE) as usize, "a `label` other than `n`")?;
    let board = track.tally.board;
    let label = |square| board.numbering.contains(square).then(|| on_board.label_on(square).ok())?;
    let patch = |position: Point| {
        let min = position * PATCH_SIDE;
        let squares = Bounds { min, max: min + Point::new(PATCH_SIDE - 1, PATCH_SIDE - 1) };
        LabelPatch { position, labels: squares.points().map(label).collect() }
    };
    Ok(Some(near.into_iter().map(patch).collect()))
}
