//! Classifies the tiles around the walk's frontier on another thread, before the walk comes to them.

use super::classify::{Classifier, TileClasses};
use super::plan::Plan;
use crate::board::{Board, TileBits, TilePosition};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

/// The number of tile requests that are collected before they are sent to the thread, unless one of them is needed
/// sooner. Waking the thread costs a sizeable fraction of the time to classify a tile.
const ORDERS_AT_ONCE: usize = 16;

/// A tile that the background thread has classified.
pub struct PrefetchedTile {
    position: TilePosition,
    pub open: TileBits,
    pub classes: Option<TileClasses>,
}

/// A handle to the background thread that classifies tiles before the walk reaches them.
pub struct Prefetcher {
    unsent: Vec<TilePosition>,
    orders: Sender<Vec<TilePosition>>,
    reports: Receiver<PrefetchedTile>,
    /// The tiles that have been requested and not yet taken, each with its result if that has been received.
    ahead: FxHashMap<TilePosition, Option<Box<PrefetchedTile>>>,
}

impl Prefetcher {
    /// Starts the background thread that classifies tiles. Returns `None` if no thread can be started, as in a browser.
    pub fn start(board: Board, plan: Arc<Plan>) -> Option<Self> {
        let (orders, ordered) = channel();
        let (finished, reports) = channel();
        let work = move || {
            let mut classifier = Classifier::new(board);
            ordered.into_iter().flatten().try_for_each(|position| {
                let mut open = board.numbering.tile_bits(position);
                let classes = classifier.classify(&plan, position, &mut open, true);
                finished.send(PrefetchedTile { position, open, classes }).ok()
            })
        };
        thread::Builder::new().spawn(work).ok()?;
        Some(Self { unsent: Vec::new(), orders, reports, ahead: FxHashMap::default() })
    }

    pub fn order(&mut self, position: TilePosition) {
        if let Entry::Vacant(entry) = self.ahead.entry(position) {
            entry.insert(None);
            self.unsent.push(position);
        }
    }

    /// Returns the classified tile at `position`, requesting it and waiting if necessary. Returns `None` if the thread
    /// has died.
    pub fn take(&mut self, position: TilePosition) -> Option<Box<PrefetchedTile>> {
        self.order(position);
        if self.unsent.len() >= ORDERS_AT_ONCE || self.unsent.contains(&position) {
            self.orders.send(std::mem::take(&mut self.unsent)).ok()?;
        }
        while self.ahead[&position].is_none() {
            let report = self.reports.recv().ok()?;
            if let Some(slot) = self.ahead.get_mut(&report.position) {
                *slot = Some(Box::new(report));
            }
        }
        self.ahead.remove(&position)?
    }

    /// Forgets all requested tiles if there are more than `tiles` of them. A ragged walk passes many tiles that it
    /// never enters.
    pub fn keep_at_most(&mut self, tiles: usize) {
        if self.ahead.len() > tiles {
            self.ahead.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recipe::WalkRule;

    #[test]
    fn a_tile_comes_as_the_classifier_leaves_it_whether_it_was_ordered_forgotten_or_neither() {
        let rule = WalkRule::for_test("where = 'n % 3 && numdiv(n) != numdiv(cur)'");
        let plan = Arc::new(Plan::new(&rule));
        let mut prefetcher = Prefetcher::start(rule.core.board, plan.clone()).unwrap();
        let row = |y| (-9..9).map(move |x| TilePosition { x, y });
        row(0).for_each(|position| prefetcher.order(position));
        prefetcher.take(TilePosition { x: 0, y: 0 }).unwrap();
        prefetcher.keep_at_most(3);
        row(1).for_each(|position| prefetcher.order(position));

        let mut classifier = Classifier::new(rule.core.board);
        for position in row(1).rev().chain(row(0)).chain(row(2)) {
            let mut open = rule.core.board.numbering.tile_bits(position);
            let classes = classifier.classify(&plan, position, &mut open, true);
            let prefetched = prefetcher.take(position).unwrap();
            assert_eq!(prefetched.open, open);
            assert_eq!(prefetched.classes, classes);
        }
        assert!(prefetcher.ahead.is_empty());
    }
}
