//! The set of visited squares, and the smallest square outside it.

use crate::base::memory::push_frugally;
use crate::board::{Board, Bounds, Point, Shape, TILE, TileBits, TileMap};
use crate::expr::{Expr, Var, Vars};
use crate::recipe::Rule;

/// The one tile that stands for all those that are wholly visited.
const FULL: usize = 0;

pub struct Visited {
    shape: Shape,
    map: TileMap,
    /// In each tile, the squares of the board that are still unvisited.
    tiles: Vec<TileBits>,
    unused: Vec<usize>,
    /// The last tile seen at each position modulo 2: a walk often wavers along an edge.
    recent: [(Point, usize); 4],
}

impl Visited {
    pub fn new(shape: Shape) -> Self {
        let recent = [(Point::new(i32::MIN, 0), FULL); 4];
        Self { shape, map: TileMap::default(), tiles: vec![[0; 64]], unused: Vec::new(), recent }
    }

    /// Whether a square of the board has been visited.
    pub fn contains(&self, point: Point) -> bool {
        self.map.get(point.tile()).is_some_and(|id| self.tiles[id][point.cell() >> 6] >> (point.x & 63) & 1 == 0)
    }

    pub fn insert_all(&mut self, mut points: &[Point]) {
        while let Some(&first) = points.first() {
            let id = self.enter(first.tile());
            let (rows, mut count) = (&mut self.tiles[id], 0);
            for point in points.iter().take_while(|point| (point.x ^ first.x | point.y ^ first.y) >> 6 == 0) {
                rows[(point.y & 63) as usize] &= !(1 << (point.x & 63));
                count += 1;
            }
            points = &points[count..];
        }
    }

    /// The place of a tile in `tiles`. The recent tile that it ousts is dropped if it is full.
    #[inline]
    fn enter(&mut self, position: Point) -> usize {
        let slot = ((position.y & 1) << 1 | position.x & 1) as usize;
        let (old, id) = self.recent[slot];
        if old != position {
            if id != FULL && self.tiles[id].iter().all(|&row| row == 0) {
                self.unused.push(id);
                self.map.set(old, FULL);
            }
            self.recent[slot] = (position, self.find_or_make(position));
        }
        self.recent[slot].1
    }

    #[inline(never)]
    fn find_or_make(&mut self, position: Point) -> usize {
        self.map.get(position).unwrap_or_else(|| {
            let tile = self.shape.tile_bits(position);
            let id = self.unused.pop().unwrap_or(self.tiles.len());
            match self.tiles.get_mut(id) {
                Some(unused) => *unused = tile,
                None => push_frugally(&mut self.tiles, tile),
            }
            self.map.set(position, id);
            id
        })
    }

    /// How many shells are surely all visited, judging by full tiles alone.
    fn full_shells(&self) -> i64 {
        let is_full = |tile: Point| {
            self.map.get(tile) == Some(FULL)
                || !tile.squares().corners().iter().any(|&corner| self.shape.contains(corner))
        };
        let ring_is_full = |ring: &i32| {
            let square = Bounds { min: Point::new(-ring - 1, -ring - 1), max: Point::new(*ring, *ring) };
            let mut edges =
                (square.min.x..=*ring).flat_map(|t| [(t, *ring), (t, square.min.y), (*ring, t), (square.min.x, t)]);
            edges.all(|(x, y)| is_full(Point::new(x, y)))
        };
        (0..).take_while(ring_is_full).count() as i64 * i64::from(TILE)
    }
}

/// Finds the smallest unvisited square that passes the parts of `where` that depend on it alone.
pub struct Unvisited {
    board: Board,
    filter: Option<Expr>,
    /// No lower index can be the answer, now or later.
    index: i64,
    /// How many more unvisited squares may fail the filter before the search ends.
    patience: u64,
}

impl Unvisited {
    pub fn new(rule: &Rule, steps: u64) -> Self {
        // A walk over primes, say, leaves some twenty squares unvisited for each step.
        let patience = rule.search_limit.min(20_000_000).saturating_add(steps.saturating_mul(30));
        Self { board: rule.board, filter: rule.square_filter(), index: 0, patience }
    }

    /// `visited` may only grow from one call to the next.
    pub fn smallest(&mut self, visited: &Visited) -> Option<Point> {
        let shape = self.board.shape;
        if self.index == 0 {
            self.index = shape.shell_start(visited.full_shells());
        }
        let mut vars = Vars::default();
        while self.patience > 0 {
            let point = shape.point(self.index);
            if !visited.contains(point) {
                vars.set_square(Var::CANDIDATE, self.index + self.board.first, point);
                if self.filter.as_ref().is_none_or(|filter| filter.eval(&vars).is_ok_and(|value| value != 0)) {
                    return Some(point);
                }
                self.patience -= 1;
            }
            self.index += 1;
        }
        None
    }
}
