//! Works out beforehand all that a page to zoom into may be asked.

use super::inks::Inks;
use super::squares::{EASY_SIZE, grid_width, highlight_radius, label_share};
use super::strengths::Strengths;
use super::{Composition, Grey, Subject, Theme, caption, marks, pen, traces};
use crate::base::error::{Result, refuse};
use crate::base::quantity::grouped;
use crate::board::{Bounds, Point};
use crate::expr::{Expr, Var};
use crate::recipe::PictureSettings;
use crate::render::scene::explorer::{
    Explorer, ExplorerMark, LabelPatch, Lettering, MarkSizes, PATCH_SIDE, StoredHighlights, ZoomLevel,
};
use crate::render::scene::marks::{MARKS, Mark};
use crate::render::scene::{PixelRect, View};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// The most labels or highlights in a page.
const MAX_SQUARES: usize = 8_000_000;

/// Marks are sized for a window of this many pixels a side.
const USUAL_WINDOW: u32 = 900;
/// There is a look for so many scales in each doubling, from where the walk is a speck up to the closest.
const LOOKS_PER_OCTAVE: f64 = 6.0;
const SPECK_PIXELS: f64 = 32.0;
const CLOSEST_SCALE: f64 = 512.0;
/// No number of 64 bits has more, with its sign.
const MAX_LETTERS: usize = 20;

/// A page opens on the window of a picture, but holds the whole walk.
pub fn unframed(settings: &PictureSettings) -> PictureSettings {
    PictureSettings { window: None, focus: None, ..settings.clone() }
}

impl<'a> Composition<'a> {
    /// `settings` are its own, [`unframed`].
    pub fn explorer(&self, settings: &'a PictureSettings) -> Result<Explorer<'a>> {
        let subject @ Subject { track, rule, .. } = Subject { settings, ..self.subject };
        let still = self.frame.view;
        let moving = View { area: PixelRect::sized(USUAL_WINDOW, USUAL_WINDOW), is_steady: false, ..still };
        let ladder = |least: f64, has_numbers: bool| {
            let rung = |scale: f64| (scale.log2() * LOOKS_PER_OCTAVE).floor() as i32;
            let scales = (rung(least)..=rung(CLOSEST_SCALE)).map(|rung| (f64::from(rung) / LOOKS_PER_OCTAVE).exp2());
            scales.map(|scale| self.look(subject, View { scale, ..moving }, has_numbers)).collect()
        };
        Ok(Explorer {
            track,
            ink: self.theme.ink,
            still: self.look(subject, still, false),
            plain: ladder(SPECK_PIXELS / track.tally.bounds.longer_side() as f64, false),
            numbered: ladder(EASY_SIZE / label_share(1), true),
            marks: MARKS.iter().map(|mark| self.mark(subject, mark)).collect(),
            mark_outline: Theme::MARK_OUTLINE,
            caption_under_way: caption::under_way(&track.ending, rule, settings),
            lettering: Lettering {
                shares: (1..=MAX_LETTERS).map(label_share).collect(),
                least_size: EASY_SIZE,
                unvisited_colour: self.theme.grey(Grey::MOVING_NUMBER),
            },
            grid_colour: settings.grid.then(|| self.theme.grey(Grey::NUMBERING_LINE)),
            highlights: self.stored_highlights()?,
            labels: label_patches(subject)?,
        })
    }

    fn look(&self, subject: Subject<'a>, view: View, has_numbers: bool) -> ZoomLevel<'a> {
        let numbers = f64::from(has_numbers);
        let mut subject = Subject { strengths: Strengths { numbers, ..subject.strengths }, ..subject };
        if !view.is_steady {
            subject.most_side = pen::side(subject, self.frame.view.scale);
        }
        let inks = Inks::new(subject, self.theme, pen::crisp_underlay(subject, &view), pen::tone(subject, &view));
        ZoomLevel {
            scale: view.scale,
            traces: traces::traces(subject, &inks, view, subject.track.tally.steps),
            marks: MarkSizes::new(&view, pen::pen(subject, &view), numbers),
            highlight_radius: highlight_radius(view.scale, has_numbers),
            grid_width: grid_width(view.scale),
        }
    }

    fn mark(&self, Subject { track, settings, .. }: Subject, mark: &'static Mark) -> ExplorerMark {
        let ending = &track.ending;
        let under_way = self.theme.mark(mark, false);
        ExplorerMark {
            mark,
            is_drawn: marks::wanted(settings, ending).any(|wanted| wanted == mark),
            under_way,
            at_end: self.theme.mark(mark, ending.is_trapped()),
            sentences: [false, true].map(|are_several| (mark.sentence)(ending, under_way.words, are_several)),
            history: (mark.history)(track),
        }
    }

    fn stored_highlights(&self) -> Result<Option<StoredHighlights>> {
        let Subject { track, settings, .. } = self.subject;
        let view = self.frame.view;
        let Some((highlight, highlighted)) = settings.highlight.as_ref().zip(self.squares.highlighted(view)) else {
            return Ok(None);
        };
        let region = view.squares();
        let squares: Vec<Point> = highlighted.within(region).take(MAX_SQUARES + 1).collect();
        check_squares(squares.len(), "--highlight")?;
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
            visited_colour: self.theme.highlight(true),
            unvisited_colour: self.theme.highlight(false),
        }))
    }
}

fn check_squares(count: usize, what: &str) -> Result<()> {
    if count > MAX_SQUARES {
        refuse!(
            "{what} has a limit of {} squares in HTML; lower --steps, or write a .png",
            grouped(MAX_SQUARES as u64)
        );
    }
    Ok(())
}

/// The labels near the path, unless they are just the numbers.
fn label_patches(Subject { track, rule, .. }: Subject) -> Result<Option<Vec<LabelPatch>>> {
    if rule.label == Expr::Var(Var::N) {
        return Ok(None);
    }
    let patch_of = |square: Point| Point::new(square.x.div_euclid(PATCH_SIDE), square.y.div_euclid(PATCH_SIDE));
    let mut walked = BTreeSet::from([patch_of(track.tally.start)]);
    track.segments().for_each(|segment| {
        walked.insert(patch_of(segment.to));
    });
    let near: BTreeSet<Point> = walked.into_iter().flat_map(|patch| Bounds::at(patch).widened(1).points()).collect();
    check_squares(near.len() * (PATCH_SIDE * PATCH_SIDE) as usize, "a `label` other than `n`")?;
    let label = |square| rule.board.numbering.contains(square).then(|| rule.value_at(&rule.label, square).ok())?;
    let patch = |position: Point| {
        let min = position * PATCH_SIDE;
        let squares = Bounds { min, max: min + Point::new(PATCH_SIDE - 1, PATCH_SIDE - 1) };
        LabelPatch { position, labels: squares.points().map(label).collect() }
    };
    Ok(Some(near.into_iter().map(patch).collect()))
}
