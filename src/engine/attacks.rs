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

/// The threat of a square that nobody can take.
const TAKEN: Threat = Threat::MAX;

/// A tile lists its threats until it has this many, so that pieces which lie far apart need no tiles.
const MAX_LISTED: usize = 64;

/// Some squares in a row, within one tile.
#[derive(Clone, Copy, Default)]
pub struct Line {
    pub first: Point,
    pub way: Point,
    pub length: u32,
}

impl Line {
    #[inline(always)]
    pub fn square(self, place: u32) -> Point {
        self.first + self.way * place as i32
    }

    pub fn bounds(self) -> Bounds {
        Bounds::at(self.first).including(self.square(self.length - 1))
    }

    /// Returns how much the index of a square within its tile differs from that of the square before.
    fn stride(self) -> usize {
        (self.way.y * TILE_SIDE + self.way.x) as usize
    }
}

/// Walkers are counted from 0 here.
pub struct Attacks {
    board: Board,
    /// The furthest that a leap goes in x or y.
    pub reach: i32,
    walkers: Vec<Attacker>,
    tiles: TileStore<Box<TileThreats>>,
    listed: FxHashMap<TilePosition, Vec<(Cell, Threat)>>,
    /// The tiles that have been made, each after a number that is above all of its squares.
    made: BinaryHeap<Reverse<(i64, [i32; 2])>>,
    /// For each direction along which a piece rides, the threats to whole lines.
    lines: Vec<LineTable<Threat>>,
    /// The squares and lines that each walker cannot take. It is kept only if each walker avoids the one before, and they
    /// are too many for each to have a bit. A line is given by the index of its direction and its cross product.
    overflow: Option<FxHashSet<(usize, Target)>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Target {
    Square(Point),
    Line(usize, i64),
}

struct Attacker {
    code: Threat,
    forbidden: Threat,
    leaps: Vec<Point>,
    /// The indices in `lines` of the directions along which its piece rides.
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
        // No code with half of the bits is part of another, so a threat is within a rival's code only if it is that code.
        let mut halves = (0..TAKEN).filter(|code| code.count_ones() == Threat::BITS / 2);
        let attacker = |walker: usize| {
            let (code, forbidden) = match rule.avoid {
                _ if overflows => (0, TAKEN),
                Avoid::All => (TAKEN, TAKEN),
                Avoid::Rivals => halves.next().map_or((TAKEN, TAKEN), |code| (code, !code)),
                Avoid::Previous => (1 << ((walker + 1) % count), 1 << walker),
            };
            let piece = rule.pieces.of(walker as u16 + 1);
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

    /// Returns whether `walker` can no longer take `square`.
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
        let lines =
            self.lines.iter().enumerate().map(|(index, lines)| Target::Line(index, lines.direction.cross(square)));
        let mut targets = lines.chain([Target::Square(square)]);
        self.overflow.as_ref().is_some_and(|overflow| targets.any(|target| overflow.contains(&(walker, target))))
    }

    /// Returns a bit for each square of `line`, which is clear only if `walker` cannot take that square.
    pub fn open_along(&mut self, walker: usize, line: Line) -> u64 {
        let forbidden = self.walkers[walker].forbidden;
        let tile = self.tile_at(line.first.tile());
        let mut open = unthreatened(&self.tiles[tile], line, forbidden);
        for lines in &self.lines {
            for place in set_bits(open) {
                open ^= u64::from(lines.through(line.square(place as u32)) & forbidden != 0) << place;
            }
        }
        open
    }

    /// Returns whether the pieces of `walker` matter only to the others, and the others' only from nearby.
    pub fn can_defer(&self, walker: usize) -> bool {
        let Attacker { code, forbidden, .. } = self.walkers[walker];
        code & forbidden == 0 && self.lines.is_empty() && self.overflow.is_none()
    }

    /// Puts a leaper of `walker` on each square of `line` whose bit is set in `placed`.
    pub fn place_along(&mut self, walker: usize, mut line: Line, mut placed: u64) {
        if line.way.x < 0 {
            line = Line { first: line.square(u64::BITS - 1), way: -line.way, ..line };
            placed = placed.reverse_bits();
        }
        let masks = masks_of(placed);
        let end = u64::BITS - placed.leading_zeros();
        for index in 0..=self.walkers[walker].leaps.len() {
            let Attacker { code, ref leaps, .. } = self.walkers[walker];
            let (leap, threat) = leaps.get(index).map_or((Point::ORIGIN, TAKEN), |&leap| (leap, code));
            let mut place = placed.trailing_zeros();
            while place < end {
                let first = line.square(place) + leap;
                let length = (end - place).min(first.steps_within_tile(line.way) as u32 + 1);
                let tile = self.tile_at(first.tile());
                let masks = &masks[place as usize..][..length as usize];
                add_threats(&mut self.tiles[tile], Line { first, length, ..line }, masks, threat);
                place += length;
            }
        }
    }

    fn listed_threat(&self, square: Point) -> Threat {
        let listed = self.listed.get(&square.tile()).into_iter().flatten();
        listed.filter(|(cell, _)| *cell == square.cell()).fold(0, |all, (_, threat)| all | threat)
    }

    /// Returns the tile at `position`, which is made if need be.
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

    /// Frees the tiles whose squares all lie below `number`. Nobody must be able to take any such square.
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

    /// Puts a piece of `walker` on `square`.
    #[inline]
    pub fn place(&mut self, walker: usize, square: Point) {
        let Self { walkers, lines, overflow, .. } = self;
        let Attacker { code, ref leaps, ref rides, .. } = walkers[walker];
        let leap_count = leaps.len();
        if let Some(overflow) = overflow {
            let squares = leaps.iter().map(|&leap| Target::Square(square + leap));
            let lines = rides.iter().map(|&index| Target::Line(index, lines[index].direction.cross(square)));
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

/// Returns a bit for each square of `line` whose threat has none of the `forbidden` bits.
#[multiversion(targets("x86_64+avx2"))]
fn unthreatened(threats: &TileThreats, line: Line, forbidden: Threat) -> u64 {
    let cell = line.first.cell();
    let is_open = |index: usize| u64::from(threats[index % TILE_CELLS] & forbidden == 0);
    if line.way.y != 0 {
        let last = cell.index().wrapping_add(line.stride().wrapping_mul(line.length as usize - 1));
        let indices = (0..line.length as usize).map(|back| last.wrapping_sub(line.stride().wrapping_mul(back)));
        return indices.fold(0, |open, index| open << 1 | is_open(index));
    }
    // A whole row is vectorised.
    let start = cell.index() - cell.column();
    let row = (0..TILE_SIDE as usize).fold(0, |row, column| row | is_open(start + column) << column);
    let from_the_first = match line.way.x {
        0.. => row >> cell.column(),
        _ => row.reverse_bits() >> (TILE_SIDE as usize - 1 - cell.column()),
    };
    from_the_first & bits_below(line.length.into())
}

/// Returns for each bit of `bits` a mask that is all ones or all zeros.
#[multiversion(targets("x86_64+avx2"))]
fn masks_of(bits: u64) -> [Threat; u64::BITS as usize] {
    std::array::from_fn(|place| if bits >> place & 1 == 1 { Threat::MAX } else { 0 })
}

/// Adds `threat` to each square of `line` whose mask is set.
#[inline(always)]
fn add_threats(threats: &mut TileThreats, line: Line, masks: &[Threat], threat: Threat) {
    let mut index = line.first.cell().index();
    if line.stride() == 1 {
        return threats[index..].iter_mut().zip(masks).for_each(|(threats, mask)| *threats |= threat & mask);
    }
    for mask in masks {
        threats[index % TILE_CELLS] |= threat & mask;
        index = index.wrapping_add(line.stride());
    }
}

/// Returns the directions along which a piece attacks without end.
fn rides(piece: &Moves) -> impl Iterator<Item = Point> {
    if let Moves::Rays(directions) = piece { &directions[..] } else { &[] }.iter().copied()
}
