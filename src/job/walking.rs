//! Runs a walk: one thread makes the squares, and another records them.

use super::drawing::Drawing;
use super::setup::Setup;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::memory::{Watch, ensure_available};
use crate::base::progress::{Progress, Stage, checkpoint};
use crate::board::Point;
use crate::encode::terms::Row;
use crate::engine::{RAY_LENGTH, Stop, Walker};
use crate::track::{Keep, Recorder, Track};
use std::sync::mpsc::sync_channel;
use std::thread;

/// Squares are handed on this many at a time: few enough to stay in the cache.
const CHUNK: u64 = 1 << 14;
const CHUNKS_IN_FLIGHT: usize = 16;

const MEMORY_ADVICE: &str =
    "lower --steps; a still at the default size needs far less than an animation or a fixed --scale";

/// Is given the rows of the first `count` terms, some at a time.
pub struct TermSink<'a> {
    pub count: u64,
    pub take: &'a mut dyn FnMut(&[Row]) -> Result<()>,
}

pub struct Walk<'a> {
    pub setup: &'a Setup,
    /// `None` is all.
    pub steps: Option<u64>,
    pub keep: Keep,
    pub find: &'a [Point],
    /// The pictures to come, so that the walk can stop as soon as it has outgrown one.
    pub drawings: &'a [Drawing<'a>],
    /// Whether the other cores are free.
    pub parallel: bool,
    pub progress: &'a dyn Progress,
}

/// Makes the squares, by the rule or from the data.
struct Feed<'a> {
    walker: Option<Walker<'a>>,
    data: Option<Box<dyn Iterator<Item = Point> + Send + 'a>>,
    left: u64,
    stop: Option<Stop>,
}

impl Feed<'_> {
    fn next(&mut self) -> Result<Option<Vec<Point>>> {
        if self.left == 0 || self.stop.is_some() {
            return Ok(None);
        }
        let wanted = self.left.min(CHUNK) as usize;
        let mut squares = Vec::with_capacity(wanted);
        match (&mut self.data, &mut self.walker) {
            (Some(data), walker) => {
                squares.extend(data.take(wanted));
                walker.iter_mut().for_each(|walker| squares.iter().for_each(|&square| walker.follow(square)));
            }
            (None, walker) => {
                self.stop = walker.as_mut().map_or(Ok(None), |walker| walker.advance(&mut squares, wanted))?
            }
        }
        self.left -= squares.len() as u64;
        Ok(Some(squares))
    }

    /// Why the walk ends, and how many rays were endless. A walk that is trapped just as its steps run out is trapped.
    fn finish(self) -> (Option<Stop>, u64) {
        let Some(mut walker) = self.walker else { return (None, 0) };
        (self.stop.or_else(|| walker.trap()), walker.endless_rays)
    }
}

impl Walk<'_> {
    /// Returns the track, and what the user should know.
    pub fn run(&self, mut terms: Option<TermSink>) -> Result<(Track, Option<String>)> {
        let Setup { rule, squares, .. } = self.setup;
        let available = squares.as_ref().map(|squares| squares.len() - 1);
        let total = self.steps.into_iter().chain(available).min();
        if self.keep == Keep::Steps {
            let sure = self.setup.sure_steps().min(total.unwrap_or(u64::MAX));
            ensure_available(2 * sure, "the list of steps", MEMORY_ADVICE)?;
        }
        let mut data = squares.as_ref().map(|squares| squares.points());
        let start = data.as_mut().and_then(Iterator::next).unwrap_or(rule.start[0]);
        // Beside data, a walker only looks for a trap at the end, and a search is never trapped.
        let walker = (data.is_none() || !rule.moves.is_search()).then(|| Walker::new(rule, start));
        let mut feed = Feed { walker, data, left: total.unwrap_or(u64::MAX), stop: None };

        let (mut recorder, mut watch) = (Recorder::new(rule, start, self.keep, self.find), Watch::new());
        let expected = total.or(self.setup.recipe.catalogued_length());
        self.list_terms(&mut terms, 0, &[start])?;
        let mut record = |squares: Vec<Point>| {
            self.list_terms(&mut terms, recorder.tally.steps + 1, &squares)?;
            recorder.add(&squares);
            self.drawings.iter().try_for_each(|drawing| drawing.check_growth(&recorder.tally))?;
            watch.check(MEMORY_ADVICE)?;
            checkpoint(self.progress, Stage::Walking, recorder.tally.steps, expected)
        };
        if self.parallel && feed.left > 2 * CHUNK {
            in_parallel(&mut feed, record)?;
        } else {
            while let Some(squares) = feed.next()? {
                record(squares)?;
            }
        }

        let (stop, endless_rays) = feed.finish();
        if let (Some(Stop::GaveUp(reason)), 0) = (&stop, recorder.tally.steps) {
            return Err(Error::new(ErrorKind::Rule, format!("the walk gave up before its first step: {reason}")));
        }
        let note = (endless_rays > 0).then(|| {
            format!("A ray that finds nothing within {RAY_LENGTH} squares has no candidate; that happened to {endless_rays} of them.")
        });
        Ok((recorder.finish(rule.clone(), stop), note))
    }

    fn list_terms(&self, sink: &mut Option<TermSink>, first_step: u64, squares: &[Point]) -> Result<()> {
        let Some(sink) = sink.as_mut().filter(|sink| first_step < sink.count) else { return Ok(()) };
        let rule = &self.setup.rule;
        let row = |(step, &point): (u64, &Point)| {
            let square = rule.board.number(point);
            Ok(Row { step, square, point, term: rule.term_at(square, point, step)? })
        };
        (sink.take)(&(first_step..sink.count).zip(squares).map(row).collect::<Result<Vec<Row>>>()?)
    }
}

fn in_parallel(feed: &mut Feed, mut record: impl FnMut(Vec<Point>) -> Result<()>) -> Result<()> {
    thread::scope(|scope| {
        let (sender, receiver) = sync_channel(CHUNKS_IN_FLIGHT);
        let make = move || {
            while let Some(chunk) = feed.next().transpose() {
                let failed = chunk.is_err();
                if sender.send(chunk).is_err() || failed {
                    break;
                }
            }
        };
        let no_thread = |error| Error::new(ErrorKind::Memory, format!("cannot start a thread: {error}"));
        thread::Builder::new().spawn_scoped(scope, make).map_err(no_thread)?;
        receiver.into_iter().try_for_each(|chunk| record(chunk?))
    })
}
