//! The squares of a placement that each walker can no longer take.

use crate::board::{Bounds, Point, TileBits, TileMap, TilePosition};
use crate::recipe::{Avoid, Moves, Rule};
use rustc_hash::FxHashSet;

/// Pieces are placed along a few fronts, so a small cache finds nearly every tile.
const CACHE_SIDE: i32 = 16;

/// Walkers are counted from 0 here.
pub struct Attacks {
    walkers: usize,
    /// How far any piece leaps in x or y.
    reach: i32,
    /// For each walker, those who must avoid its pieces.
    avoiders: Vec<Vec<usize>>,
    map: TileMap,
    cache: Box<[(TilePosition, usize); (CACHE_SIDE * CACHE_SIDE) as usize]>,
    /// For each tile, one for each walker: the squares that are taken or that a leaper attacks.
    barred: Vec<TileBits>,
    /// One of each two opposite directions along which any piece rides.
    directions: Vec<Point>,
    /// For each walker and each of those, the lines that are attacked, by their cross product with it.
    lines: Vec<Vec<FxHashSet<i64>>>,
}

impl Attacks {
    pub fn new(rule: &Rule, avoid: Avoid) -> Self {
        let walkers = usize::from(rule.walkers);
        let avoiders =
            |attacker: usize| (0..walkers).filter(|&walker| avoid.counts(attacker, walker, walkers)).collect();
        let mut directions: Vec<Point> =
            rule.pieces.iter().flat_map(rides).filter(|&way| way > Point::ORIGIN).collect();
        directions.sort_unstable();
        directions.dedup();
        Self {
            walkers,
            reach: rule
                .pieces
                .iter()
                .filter_map(Moves::fixed_leaps)
                .flatten()
                .map(|leap| leap.reach())
                .max()
                .unwrap_or(0),
            avoiders: (0..walkers).map(avoiders).collect(),
            map: TileMap::default(),
            cache: Box::new([(TilePosition::NOWHERE, 0); _]),
            barred: Vec::new(),
            lines: vec![vec![FxHashSet::default(); directions.len()]; walkers],
            directions,
        }
    }

    #[inline]
    pub fn bar(&mut self, walker: usize, square: Point) -> bool {
        let tile = self.find(square.tile());
        let is_on_a_line = |(direction, lines): (&Point, &FxHashSet<i64>)| lines.contains(&direction.cross(square));
        square.cell().is_set(&self.barred[tile + walker])
            || self.directions.iter().zip(&self.lines[walker]).any(is_on_a_line)
    }

    #[inline]
    pub fn place(&mut self, walker: usize, piece: &Moves, square: Point) {
        let tile = self.find(square.tile());
        self.barred[tile..tile + self.walkers].iter_mut().for_each(|barred| square.cell().set(barred));
        let leaps = piece.fixed_leaps().unwrap_or_default();
        let Bounds { min, max } = Bounds::at(square).widened(self.reach);
        if min.shares_tile_with(max) {
            for avoider in &self.avoiders[walker] {
                let barred = &mut self.barred[tile + avoider];
                leaps.iter().for_each(|&leap| (square + leap).cell().set(barred));
            }
        } else {
            for attacked in leaps.iter().map(|&leap| square + leap) {
                let tile = self.find(attacked.tile());
                self.avoiders[walker].iter().for_each(|avoider| attacked.cell().set(&mut self.barred[tile + avoider]));
            }
        }
        for (place, direction) in self.directions.iter().enumerate() {
            if rides(piece).any(|way| way == *direction) {
                self.avoiders[walker]
                    .iter()
                    .for_each(|&avoider| _ = self.lines[avoider][place].insert(direction.cross(square)));
            }
        }
    }

    /// The place in `barred` of the first walker's bits for a tile.
    #[inline(always)]
    fn find(&mut self, position: TilePosition) -> usize {
        let (cached_position, place) = self.cache[position.slot(CACHE_SIDE)];
        if cached_position == position { place } else { self.find_or_make(position) }
    }

    #[inline(never)]
    fn find_or_make(&mut self, position: TilePosition) -> usize {
        let id = self.map.get(position).unwrap_or_else(|| {
            self.map.set(position, self.barred.len() / self.walkers);
            self.barred.resize(self.barred.len() + self.walkers, [0; _]);
            self.barred.len() / self.walkers - 1
        });
        self.cache[position.slot(CACHE_SIDE)] = (position, id * self.walkers);
        id * self.walkers
    }
}

/// The directions along which a piece attacks without end.
fn rides(piece: &Moves) -> impl Iterator<Item = Point> {
    if let Moves::Rays(directions) = piece { &directions[..] } else { &[] }.iter().copied()
}
