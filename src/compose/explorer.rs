//! Works out beforehand all that a page to zoom into may be asked.

use super::{Composition, Subject, marks, pen, traces};
use crate::base::error::{Result, refuse};
use crate::base::quantity::grouped;
use crate::board::{Bounds, Point};
use crate::expr::{Expr, Var};
use crate::scene::explorer::{Explorer, ExplorerMark, LabelPatch, PATCH_SIDE};
use crate::scene::marks::Mark;
use crate::track::{Segment, Track, Visited};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// The most labels or highlights in a page.
const MAX_SQUARES: usize = 8_000_000;

impl<'a> Composition<'a> {
    pub fn explorer(&self) -> Result<Explorer<'a>> {
        let Subject { track, rule, settings, .. } = self.subject;
        let styled = |mark: &Mark| ExplorerMark {
            name: mark.name,
            during: self.theme.mark(mark, false),
            at_end: self.theme.mark(mark, track.ending.is_trapped()),
        };
        let length = |segment: Segment| rule.board.lattice().length_squared(segment.to - segment.from);
        let change = |segment: Segment| rule.board.number_of(segment.to).abs_diff(rule.board.number_of(segment.from));
        let detours = traces::emphasised(self.subject);
        Ok(Explorer {
            detours: detours
                .map_or_else(Vec::new, |set| (1..=track.tally.steps).filter(|&step| set.contains(step)).collect()),
            track,
            colours: self.inks.full.colours.clone(),
            line_width: pen::line_width(self.subject, self.frame.view.scale, true),
            ink: self.theme.ink,
            marks: marks::wanted(settings, &track.ending).map(styled).collect(),
            has_grid: settings.grid,
            line_share: pen::close_up_share(self.subject),
            unvisited: unvisited_changes(track),
            longest: record_steps(track, length),
            largest_change: record_steps(track, change),
            first_uneven_step: first_step_unlike_the_first(track, length),
            highlights: self.highlights_with_visits()?,
            labels: label_patches(self.subject)?,
        })
    }

    fn highlights_with_visits(&self) -> Result<Vec<(Point, Option<u64>)>> {
        let view = self.frame.view;
        let Some(highlighted) = self.squares.highlighted(view) else { return Ok(Vec::new()) };
        let squares: Vec<Point> = highlighted.within(view.squares()).take(MAX_SQUARES + 1).collect();
        check_squares(squares.len(), "--highlight")?;
        let track = self.subject.track;
        let mut first_visits = FxHashMap::from_iter([(track.tally.start, 0)]);
        track.segments().for_each(|segment| {
            if highlighted.contains(segment.to) {
                first_visits.entry(segment.to).or_insert(segment.step);
            }
        });
        Ok(squares.into_iter().map(|square| (square, first_visits.get(&square).copied())).collect())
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

fn unvisited_changes(track: &Track) -> Vec<(u64, Option<Point>)> {
    let mut visited = Visited::new(track.tally.board.numbering);
    let mut search = track.unvisited_search.clone();
    visited.insert_all(&[track.tally.start]);
    let mut smallest = search.smallest(&visited);
    let mut changes = vec![(0, smallest)];
    track.segments().for_each(|segment| {
        visited.insert_all(&[segment.to]);
        if smallest == Some(segment.to) {
            smallest = search.smallest(&visited);
            changes.push((segment.step, smallest));
        }
    });
    changes
}

/// The steps whose size is greater than that of any before.
fn record_steps(track: &Track, size_of: impl Fn(Segment) -> u64) -> Vec<u64> {
    let mut record = None;
    let mut steps = Vec::new();
    track.segments().for_each(|segment| {
        let size = Some(size_of(segment));
        if size > record {
            record = size;
            steps.push(segment.step);
        }
    });
    steps
}

fn first_step_unlike_the_first(track: &Track, size_of: impl Fn(Segment) -> u64) -> Option<u64> {
    let mut segments = track.segments();
    let first = size_of(segments.next()?);
    segments.find(|&segment| size_of(segment) != first).map(|segment| segment.step)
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
