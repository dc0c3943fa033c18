//! The squares of a placement that each walker can no longer take.
//!
//! Each square has a 16-bit *threat*. A piece adds its walker's *code* to the threats of the squares that it attacks, and a
//! walker cannot take a square whose threat has any of that walker's *forbidden* bits. So a step does the same work
//! however many walkers there are.

use crate::base::arith::{bits_below, set_bits};
use crate::board::{Board, Bounds, Cell, LineTable, Point, TILE_CELLS, TILE_SIDE, TileId, TilePosition, TileStore};
use crate::recipe::{Avoid, Moves, PlacementRule};
use multiversion::multiversion;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

type Threat = u16;
type TileThreats = [Threat; TILE_CELLS];

/// The threat mask that marks a square as unavailable to every walker, such as an occupied square.
const TAKEN: Threat = Threat::MAX;

/// The number of threats to one tile's squares at which their list is replaced by a table for the whole tile. The list
/// saves memory where pieces lie far apart.
const MAX_LISTED: usize = 64;

/// A straight run of `length` squares within one tile, starting at `first` and advancing by `way`.
#[derive(Clone, Copy, Default)]
pub struct SquareRun {
    pub first: Point,
    pub way: Point,
    pub length: u32,
}

impl SquareRun {
    #[inline(always)]
    pub fn square(self, offset: u32) -> Point {
        self.first + self.way * offset as i32
    }

    pub fn bounds(self) -> Bounds {
        Bounds::at(self.first).including(self.square(self.length - 1))
    }

    /// Returns the difference between the cell indices of consecutive squares of the run, as a wrapping offset.
    fn stride(self) -> usize {
        (self.way.y * TILE_SIDE + self.way.x) as usize
    }
}

/// A record of the squares that a placement's pieces occupy or attack. Its methods take 0-based walker indices.
pub struct Attacks {
    board: Board,
    /// The largest |x| or |y| of any piece's fixed leaps, or 0 if no piece has any.
    pub reach: i32,
    walkers: Vec<Attacker>,
    tiles: TileStore<Box<TileThreats>>,
    listed: FxHashMap<TilePosition, Vec<(Cell, Threat)>>,
    /// A min-heap of the allocated tiles, each given as a number above those of all its squares, and then its position.
    made: BinaryHeap<Reverse<(i64, [i32; 2])>>,
    /// The threats to whole lines of squares, with one table for each direction in which some piece slides like a rook.
    lines: Vec<LineTable<Threat>>,
    /// The attacked squares and lines that each walker must avoid, as (walker, target) pairs.
    ///
    /// This is `None` unless each walker avoids the previous one, and there are more walkers than a [`Threat`] has
    /// bits.
    overflow: Option<FxHashSet<(usize, AttackTarget)>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum AttackTarget {
    Square(Point),
    /// A whole line, given by the index of its direction in [`Attacks::lines`] and its cross product with that
    /// direction.
    Line(usize, i64),
}

struct Attacker {
    code: Threat,
    forbidden: Threat,
    leaps: Vec<Point>,
    /// The indices in [`Attacks::lines`] of the directions in which this walker's piece attacks without limit.
    rides: Vec<usize>,
}

impl Attacks {
    pub fn new(rule: &PlacementRule) -> Self {
        let count = usize::from(rule.core.walkers);
        let mut directions: Vec<Point> =
            rule.pieces.iter().flat_map(rides).filter(|&way| way > Point::ORIGIN).collect();
        directions.sort_unstable();
        directions.dedup();
        let overflows = rule.avoid == Avoid::Previous && count > Threat::BITS as usize;
        // Each code has half of the bits set, so none is a subset of another. A threat therefore lies within a walker's
        // code only if no rival has added to it.
        let mut halves = (0..TAKEN).filter(|code| code.count_ones() == Threat::BITS / 2);
        let attacker = |walker: usize| {
            let (code, forbidden) = match rule.avoid {
                Avoid::All => (TAKEN, TAKEN),
                Avoid::Rivals => halves.next().map_or((TAKEN, TAKEN), |code| (code, !code)),
                Avoid::Previous if overflows => (0, TAKEN),
                Avoid::Previous => (1 << ((walker + 1) % count), 1 << walker),
            };
            let piece = rule.pieces.for_walker(walker as u16 + 1);
            let leaps = piece.fixed_leaps().unwrap_or_default();
            let rides = rides(piece).filter_map(|way| directions.binary_search(&way).ok()).collect();
            Attacker { code, forbidden, leaps: leaps.into(), rides }
        };
        Self {
            board: rule.core.board,
            reach: rule
                .pieces
                .iter()
                .filter_map(Moves::fixed_leaps)
                .flatten()
                .map(|leap| leap.reach())
                .max()
                .unwrap_or(0),
            walkers: (0..count).map(attacker).collect(),
            tiles: TileStore::new(Box::new([TAKEN; _])),
            listed: FxHashMap::default(),
            made: BinaryHeap::new(),
            lines: directions.into_iter().map(|direction| LineTable::new(direction, 0)).collect(),
            overflow: overflows.then(FxHashSet::default),
        }
    }

    /// Returns whether `square` is occupied or attacked in a way that stops `walker` from taking it.
    #[inline(always)]
    pub fn bar(&mut self, walker: usize, square: Point) -> bool {
        let threat = match self.tiles.find(square.tile()) {
            Some(id) => self.tiles[id][square.cell().index()],
            None => self.listed_threat(square),
        };
        let threat = self.lines.iter().fold(threat, |all, lines| all | lines.through(square));
        threat & self.walkers[walker].forbidden != 0
            || (self.overflow.is_some() && self.is_in_the_overflow(walker, square))
    }

    fn is_in_the_overflow(&self, walker: usize, square: Point) -> bool {
        let lines = self
            .lines
            .iter()
            .enumerate()
            .map(|(index, lines)| AttackTarget::Line(index, lines.direction.cross(square)));
        let mut targets = lines.chain([AttackTarget::Square(square)]);
        self.overflow.as_ref().is_some_and(|overflow| targets.any(|target| overflow.contains(&(walker, target))))
    }

    /// Returns a mask with one bit for each square of `line`. A clear bit means that `walker` cannot take the square. A
    /// set bit means that it may be able to.
    pub fn open_along(&mut self, walker: usize, line: SquareRun) -> u64 {
        let forbidden = self.walkers[walker].forbidden;
        let tile = self.tile_at(line.first.tile());
        let mut open = unthreatened(&self.tiles[tile], line, forbidden);
        for lines in &self.lines {
            for offset in set_bits(open) {
                open ^= u64::from(lines.through(line.square(offset as u32)) & forbidden != 0) << offset;
            }
        }
        open
    }

    /// Returns whether the attacks of `walker` may be recorded late, in bulk. That requires that its pieces do not
    /// block each other, and that every attack is a leap stored in the tiles.
    pub fn can_defer(&self, walker: usize) -> bool {
        let Attacker { code, forbidden, .. } = self.walkers[walker];
        code & forbidden == 0 && self.lines.is_empty() && self.overflow.is_none()
    }

    /// Places a piece of `walker` on each square of `line` whose bit is set in `placed`. The piece must have only fixed
    /// leaps.
    pub fn place_along(&mut self, walker: usize, mut line: SquareRun, mut placed: u64) {
        if line.way.x < 0 {
            line = SquareRun { first: line.square(u64::BITS - 1), way: -line.way, ..line };
            placed = placed.reverse_bits();
        }
        let masks = masks_of(placed);
        let end = u64::BITS - placed.leading_zeros();
        for index in 0..=self.walkers[walker].leaps.len() {
            let Attacker { code, ref leaps, .. } = self.walkers[walker];
            let (leap, threat) = leaps.get(index).map_or((Point::ORIGIN, TAKEN), |&leap| (leap, code));
            let mut offset = placed.trailing_zeros();
            while offset < end {
                let first = line.square(offset) + leap;
                let length = (end - offset).min(first.steps_within_tile(line.way) as u32 + 1);
                let tile = self.tile_at(first.tile());
                let masks = &masks[offset as usize..][..length as usize];
                add_threats(&mut self.tiles[tile], SquareRun { first, length, ..line }, masks, threat);
                offset += length;
            }
        }
    }

    fn listed_threat(&self, square: Point) -> Threat {
        let listed = self.listed.get(&square.tile()).into_iter().flatten();
        listed.filter(|(cell, _)| *cell == square.cell()).fold(0, |all, (_, threat)| all | threat)
    }

    /// Returns the id of the tile at `position`, creating the tile if necessary.
    #[inline(always)]
    fn tile_at(&mut self, position: TilePosition) -> TileId {
        self.tiles.find(position).unwrap_or_else(|| self.make(position))
    }

    #[cold]
    fn make(&mut self, position: TilePosition) -> TileId {
        let mut threats = Box::new([0; TILE_CELLS]);
        for (cell, threat) in self.listed.remove(&position).unwrap_or_default() {
            threats[cell.index()] |= threat;
        }
        let end = self.board.end_of_the_shells(position.squares());
        self.made.push(Reverse((end, [position.x, position.y])));
        self.tiles.insert(position, threats).0
    }

    /// Frees the tiles that lie within the shells (rings around the origin) numbered wholly below `number`. Their
    /// squares count as taken from then on, so no walker may still be able to take one.
    pub fn forget_below(&mut self, number: i64) {
        while let Some(&Reverse((end, [x, y]))) = self.made.peek()
            && end <= number
        {
            self.made.pop();
            let position = TilePosition { x, y };
            let id = self.tile_at(position);
            self.tiles.retire(position, id);
        }
    }

    /// Puts a piece of `walker` on `square`: marks the square as occupied, and records the piece's attacks.
    #[inline]
    pub fn place(&mut self, walker: usize, square: Point) {
        let Self { walkers, lines, overflow, .. } = self;
        let Attacker { code, ref leaps, ref rides, .. } = walkers[walker];
        let leap_count = leaps.len();
        if let Some(overflow) = overflow {
            let squares = leaps.iter().map(|&leap| AttackTarget::Square(square + leap));
            let lines = rides.iter().map(|&index| AttackTarget::Line(index, lines[index].direction.cross(square)));
            overflow.extend(squares.chain(lines).map(|target| ((walker + 1) % walkers.len(), target)));
            return self.threaten(square, TAKEN);
        }
        for &index in rides {
            *lines[index].through_mut(square) |= code;
        }
        let around = Bounds::at(square).widened(self.reach);
        if around.min.shares_tile_with(around.max)
            && let Some(tile) = self.tiles.find(square.tile())
        {
            let threats: &mut TileThreats = &mut self.tiles[tile];
            threats[square.cell().index()] = TAKEN;
            return leaps.iter().for_each(|&leap| threats[(square + leap).cell().index()] |= code);
        }
        self.threaten(square, TAKEN);
        for index in 0..leap_count {
            self.threaten(square + self.walkers[walker].leaps[index], code);
        }
    }

    #[inline(always)]
    fn threaten(&mut self, square: Point, threat: Threat) {
        match self.tiles.find(square.tile()) {
            Some(id) => self.tiles[id][square.cell().index()] |= threat,
            None => self.list(square, threat),
        }
    }

    #[inline(never)]
    fn list(&mut self, square: Point, threat: Threat) {
        let listed = self.listed.entry(square.tile()).or_default();
        listed.push((square.cell(), threat));
        if listed.len() == MAX_LISTED {
            self.make(square.tile());
        }
    }
}

/// Returns a mask in which bit i is set if the entry of `threats` for square i of `line` has none of the `forbidden`
/// bits.
#[multiversion(targets("x86_64+avx2"))]
fn unthreatened(threats: &TileThreats, line: SquareRun, forbidden: Threat) -> u64 {
    let cell = line.first.cell();
    let is_open = |index: usize| u64::from(threats[index % TILE_CELLS] & forbidden == 0);
    if line.way.y != 0 {
        let last = cell.index().wrapping_add(line.stride().wrapping_mul(line.length as usize - 1));
        let indices = (0..line.length as usize).map(|back| last.wrapping_sub(line.stride().wrapping_mul(back)));
        return indices.fold(0, |open, index| open << 1 | is_open(index));
    }
    // Testing the whole row is faster than testing a part, since the loop vectorises.
    let start = cell.index() - cell.column();
    let row = (0..TILE_SIDE as usize).fold(0, |row, column| row | is_open(start + column) << column);
    let from_the_first = match line.way.x {
        0.. => row >> cell.column(),
        _ => row.reverse_bits() >> (TILE_SIDE as usize - 1 - cell.column()),
    };
    from_the_first & bits_below(line.length.into())
}

/// Expands each bit of `bits` to a 16-bit mask of all ones or all zeros.
#[multiversion(targets("x86_64+avx2"))]
fn masks_of(bits: u64) -> [Threat; u64::BITS as usize] {
    std::array::from_fn(|offset| if bits >> offset & 1 == 1 { Threat::MAX } else { 0 })
}

/// ORs `threat` into the entry of `threats` for each square of `line` whose entry in `masks` is all ones.
#[inline(always)]
fn add_threats(threats: &mut TileThreats, line: SquareRun, masks: &[Threat], threat: Threat) {
    let mut index = line.first.cell().index();
    if line.stride() == 1 {
        return threats[index..].iter_mut().zip(masks).for_each(|(threats, mask)| *threats |= threat & mask);
    }
    for mask in masks {
        threats[index % TILE_CELLS] |= threat & mask;
        index = index.wrapping_add(line.stride());
    }
}

/// Returns the directions in which `piece` attacks without limit, as a rook does. A leaper has none.
fn rides(piece: &Moves) -> impl Iterator<Item = Point> {
    if let Moves::Rays(directions) = piece { &directions[..] } else { &[] }.iter().copied()
}
