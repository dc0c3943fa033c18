//! The ways to number a board. A square's *index* is its number counted from 0.
//!
//! Every board is numbered one *shell* at a time, outwards from the origin. A shell is a ring around the origin, or the
//! part of a ring that is on the board. A *sector* is a convex part of the board, such as one side of all the shells.

use super::{Bounds, LAST_SHELL, Lattice, Point};
use crate::base::error::{Result, refuse};
use crate::base::wording::{choose, name_of, quoted};

/// The shape of a board and the order in which its squares are numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    Spiral,
    Diamond,
    DoubleSpiral,
    QuadrupleSpiral,
    OpenRectangle,
    Shells,
    Antidiagonal,
    Zigzag,
    HalfZigzag,
    Hex,
    Triangle,
    /// A rectangle numbered row by row, with each row as one shell. This is the only finite board.
    Rectangle {
        width: u16,
        height: u16,
    },
}

const MAX_SIDE: u16 = 10_000;

use Numbering::*;

/// The position of a square within its shell (its ring around the origin): the sector, or side, that holds the square,
/// and an offset.
struct ShellPosition {
    sector: i64,
    /// The number of squares that come before this square in its shell. [`position_on_side`] counts only those on the
    /// same side.
    along: i64,
}

impl Numbering {
    pub const NAMES: [(&'static str, Self); 11] = [
        ("spiral", Spiral),
        ("diamond", Diamond),
        ("double-spiral", DoubleSpiral),
        ("quadruple-spiral", QuadrupleSpiral),
        ("open-rectangle", OpenRectangle),
        ("shells", Shells),
        ("antidiagonal", Antidiagonal),
        ("zigzag", Zigzag),
        ("half-zigzag", HalfZigzag),
        ("hex", Hex),
        ("triangle", Triangle),
    ];

    /// Parses the name of a board, or the size of a rectangular board such as `8x8`.
    pub fn parse(text: &str) -> Result<Self> {
        let size = text
            .trim()
            .split_once(['x', 'X', '×'])
            .filter(|(width, _)| width.starts_with(|letter: char| letter.is_ascii_digit()));
        let Some((width, height)) = size else {
            return choose(text, "board", &Self::NAMES).map_err(|error| error.with_hint("or a size, such as `8x8`"));
        };
        let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
        match side(width).zip(side(height)) {
            Some((width, height)) => Ok(Rectangle { width, height }),
            None => {
                refuse!("{} is not a size such as 8x8, with each side from 1 to the limit of {MAX_SIDE}", quoted(text))
            }
        }
    }

    pub fn name(self) -> String {
        match self {
            Rectangle { width, height } => format!("{width}x{height}"),
            _ => name_of(&Self::NAMES, &self).into(),
        }
    }

    /// Returns the bounds of the whole board, or `None` if the board is infinite.
    #[inline]
    pub fn all_squares(self) -> Option<Bounds> {
        let Rectangle { width, height } = self else { return None };
        Some(Bounds { min: Point::ORIGIN, max: Point::new(i32::from(width) - 1, i32::from(height) - 1) })
    }

    /// Returns whether the board is finite, and small enough to be drawn with checkered squares and round pieces.
    pub fn is_like_a_chessboard(self) -> bool {
        const MAX_SIDE: u64 = 50;
        self.all_squares().is_some_and(|all| all.longer_side() <= MAX_SIDE)
    }

    pub fn is_finite(self) -> bool {
        self.all_squares().is_some()
    }

    #[inline]
    pub fn lattice(self) -> Lattice {
        match self {
            Spiral | Diamond | DoubleSpiral | QuadrupleSpiral | OpenRectangle | Shells => Lattice::Square,
            Antidiagonal | Zigzag | HalfZigzag => Lattice::Square,
            Rectangle { .. } => Lattice::Square,
            Hex | Triangle => Lattice::Hex,
        }
    }

    /// Returns the number of interleaved arms in the numbering. Square k is followed on its arm by square k + arms.
    pub fn arms(self) -> i64 {
        match self {
            Spiral | Diamond | OpenRectangle | Shells | Antidiagonal | Zigzag | HalfZigzag | Hex => 1,
            Triangle | Rectangle { .. } => 1,
            DoubleSpiral => 2,
            QuadrupleSpiral => 4,
        }
    }

    #[inline]
    pub fn contains(self, Point { x, y }: Point) -> bool {
        match self {
            Spiral | Diamond | DoubleSpiral | QuadrupleSpiral | Hex => true,
            OpenRectangle => y >= 0,
            Shells => x >= 0 && y >= 0,
            Antidiagonal | Zigzag => x >= 0 && y <= 0,
            HalfZigzag => y <= 0,
            Triangle => x >= 0 && x.saturating_add(y) <= 0,
            Rectangle { width, height } => (0..width.into()).contains(&x) && (0..height.into()).contains(&y),
        }
    }

    /// Returns the corners of a line that follows the board's edge, `gap` squares outside the centres of the outermost
    /// squares. An endless edge is followed to the coordinate `reach`. The list is empty if the board has no edge.
    pub fn edge(self, gap: f64, reach: f64) -> Vec<(f64, f64)> {
        match self {
            Spiral | Diamond | DoubleSpiral | QuadrupleSpiral | Hex => Vec::new(),
            OpenRectangle => vec![(-reach, -gap), (reach, -gap)],
            Shells => vec![(-gap, reach), (-gap, -gap), (reach, -gap)],
            Antidiagonal | Zigzag => vec![(-gap, -reach), (-gap, gap), (reach, gap)],
            HalfZigzag => vec![(-reach, gap), (reach, gap)],
            Triangle => vec![(-gap, -reach), (-gap, 2.0 * gap), (reach, gap - reach)],
            Rectangle { width, height } => {
                let [right, top] = [width, height].map(|side| f64::from(side - 1) + gap);
                vec![(-gap, -gap), (right, -gap), (right, top), (-gap, top), (-gap, -gap)]
            }
        }
    }

    /// Trims a rectangle to the board, keeping all of its squares that are on the board. There must be at least one.
    pub fn clip(self, Bounds { min, max }: Bounds) -> Bounds {
        let nearest_on_the_board = |Point { x, y }: Point| match self.all_squares() {
            Some(all) => Point::new(x.clamp(0, all.max.x), y.clamp(0, all.max.y)),
            None if self == Triangle => Point::new(x.clamp(0, (-min.y).max(0)), y.min(0)),
            None => Point::new(
                if self.contains(Point::new(x, 0)) { x } else { 0 },
                if self.contains(Point::new(0, y)) { y } else { 0 },
            ),
        };
        Bounds { min: nearest_on_the_board(min), max: nearest_on_the_board(max) }
    }

    /// Returns whether `point` is on the board and no further out than [`LAST_SHELL`].
    pub fn is_numbered(self, point: Point) -> bool {
        self.contains(point) && self.shell(point) <= LAST_SHELL
    }

    /// Returns the index of the shell (ring around the origin, or row of a finite board) that contains `point`. Along
    /// any straight line, this is a convex function.
    pub fn shell(self, point: Point) -> i64 {
        let x = i64::from(point.x);
        let y = i64::from(point.y);
        match self {
            Spiral | DoubleSpiral | QuadrupleSpiral | OpenRectangle | Shells => x.abs().max(y.abs()),
            Diamond | Antidiagonal | Zigzag | HalfZigzag => x.abs() + y.abs(),
            Hex | Triangle => x.abs().max(y.abs()).max((x + y).abs()),
            Rectangle { .. } => y.abs(),
        }
    }

    /// Returns the index of the first square of shell `k`, which equals the number of squares in all earlier shells.
    #[inline]
    pub fn shell_start(self, k: i64) -> i64 {
        if k == 0 {
            return 0;
        }
        match self {
            Spiral | DoubleSpiral | QuadrupleSpiral => (2 * k - 1) * (2 * k - 1),
            Diamond => 2 * k * (k - 1) + 1,
            OpenRectangle => k * (2 * k - 1),
            Shells | HalfZigzag => k * k,
            Antidiagonal | Zigzag | Triangle => k * (k + 1) / 2,
            Rectangle { width, height } => k.min(height.into()) * i64::from(width),
            Hex => 3 * k * (k - 1) + 1,
        }
    }

    /// Returns true if all of `squares` lie in one sector (convex part) of the board in which a square's index is a
    /// single quadratic in x and y.
    pub fn is_quadratic_over(self, squares: Bounds) -> bool {
        let depends_on_parity = match self {
            Spiral | Diamond | OpenRectangle | Shells | Antidiagonal | Hex | Triangle | Rectangle { .. } => false,
            DoubleSpiral | QuadrupleSpiral | Zigzag | HalfZigzag => true,
        };
        let sectors = squares.corners().map(|corner| self.sector(corner));
        !depends_on_parity && sectors.iter().all(|&sector| sector.is_some() && sector == sectors[0])
    }

    /// Returns the id of the sector (convex part of the board) that contains `point`. Returns `None` off the board, and
    /// at the origin, where the sectors meet.
    fn sector(self, point: Point) -> Option<i64> {
        (self.contains(point) && point != Point::ORIGIN)
            .then(|| self.position_in_shell(point, self.shell(point)).sector)
    }

    /// Finds a straight line of consecutively numbered squares, starting at the square with this `index`.
    ///
    /// Returns the first square, the step from each square to the next, and the number of squares. The run stops at the
    /// edge of the first square's tile, and may be shorter than the longest possible.
    pub fn straight_run(self, index: i64) -> (Point, Point, u32) {
        let first = self.point(index);
        let way = self.point(index + 1) - first;
        if way.reach() != 1 {
            return (first, Point::ORIGIN, 1);
        }
        // The squares of one shell in one sector lie on a segment, so it is enough to test the last.
        let side_of = |square: Point| (self.shell(square), self.sector(square));
        let mut steps = first.steps_within_tile(way);
        while steps > 0 {
            let last = first + way * steps;
            if self.contains(last) && side_of(last) == side_of(first) && self.index(last) == index + i64::from(steps) {
                break;
            }
            steps /= 2;
        }
        (first, way, steps as u32 + 1)
    }

    /// Returns the 0-based index of `point` in the numbering. `point` must be on the board.
    #[inline(always)]
    pub fn index(self, point: Point) -> i64 {
        if self == Spiral { spiral_index(point) } else { self.index_by_shell(point) }
    }

    fn index_by_shell(self, point: Point) -> i64 {
        match self.shell(point) {
            0 if point == Point::ORIGIN => 0,
            shell => self.shell_start(shell) + self.position_in_shell(point, shell).along,
        }
    }

    /// Returns the position of `point` within its shell, which must be shell `k`. `point` must not be the origin.
    #[inline(always)]
    fn position_in_shell(self, point: Point, k: i64) -> ShellPosition {
        let x = i64::from(point.x);
        let y = i64::from(point.y);
        let (sector, along) = match self {
            Spiral => {
                let ShellPosition { sector: side, along } = position_on_side(x, y, k);
                (side, side * 2 * k + along)
            }
            DoubleSpiral => {
                let ShellPosition { sector: side, along } = position_on_side(x, y, k);
                let arm = (side / 2 + k + 1) % 2;
                (side, 2 * (along + side % 2 * 2 * k) + arm)
            }
            QuadrupleSpiral => {
                let ShellPosition { sector: side, along } = position_on_side(x, y, k);
                let arm = (side + 1 - k).rem_euclid(4);
                (side, 4 * along + arm)
            }
            Diamond if x > 0 && y <= 0 => (0, x - 1),
            Diamond if x >= 0 && y > 0 => (1, k - 1 + y),
            Diamond if y >= 0 => (2, 2 * k - 1 - x),
            Diamond => (3, 3 * k - 1 - y),
            OpenRectangle | Shells if x == k => (0, y),
            OpenRectangle | Shells if y == k => (1, 2 * k - x),
            OpenRectangle | Shells => (2, 4 * k - y),
            Antidiagonal => (0, -y),
            Triangle | Rectangle { .. } => (0, x),
            Zigzag => (0, if k % 2 == 1 { x } else { -y }),
            HalfZigzag => (0, if k % 2 == 1 { k - x } else { k + x }),
            Hex if x > 0 && y >= 0 => (0, x - 1),
            Hex if y < 0 && x + y >= 0 => (1, k - 1 - y),
            Hex if y < 0 && x >= 0 => (2, 3 * k - 1 - x),
            Hex if y <= 0 => (3, 3 * k - 1 - x),
            Hex if x + y <= 0 => (4, 4 * k - 1 + y),
            Hex => (5, 6 * k - 1 + x),
        };
        ShellPosition { sector, along }
    }

    /// Returns the square that has the 0-based `index` in the numbering.
    #[inline]
    pub fn point(self, index: i64) -> Point {
        if self == Spiral { spiral_point(index) } else { self.point_by_shell(index) }
    }

    #[inline(never)]
    fn point_by_shell(self, index: i64) -> Point {
        if index == 0 {
            return Point::ORIGIN;
        }
        let k = self.shell_of_index(index);
        let along = index - self.shell_start(k);
        let on_side = |side: i64, along: i64| quarter_turns((k, along - k + 1), side);
        let (x, y) = match self {
            Spiral => return spiral_point(index),
            DoubleSpiral => on_side(along / 2 / (2 * k) + 2 * (along + k + 1), along / 2 % (2 * k)),
            QuadrupleSpiral => on_side(along + k - 1, along / 4),
            Diamond => quarter_turns((along % k + 1, along % k + 1 - k), along / k),
            OpenRectangle | Shells if along <= k => (k, along),
            OpenRectangle | Shells if along <= 3 * k => (2 * k - along, k),
            OpenRectangle | Shells => (-k, 4 * k - along),
            Zigzag if k % 2 == 1 => (along, along - k),
            Antidiagonal | Zigzag => (k - along, -along),
            HalfZigzag => (if k % 2 == 1 { k - along } else { along - k }, (along - k).abs() - k),
            Triangle => (along, -k),
            Rectangle { .. } => (along, k),
            Hex => sixth_turns_clockwise((along % k + 1, k - 1 - along % k), along / k),
        };
        Point::new(x as i32, y as i32)
    }

    /// Returns the shell that contains the square with this `index`.
    ///
    /// On an infinite board the first index of shell k is a quadratic in k. Its leading term gives a first guess that
    /// is never too low.
    #[inline(always)]
    fn shell_of_index(self, index: i64) -> i64 {
        if let Rectangle { width, .. } = self {
            return index / i64::from(width);
        }
        let growth = (self.shell_start(3) - 2 * self.shell_start(2) + self.shell_start(1)) as f64 / 2.0;
        let mut shell = (index as f64 / growth).sqrt() as i64 + 1;
        while self.shell_start(shell) > index {
            shell -= 1;
        }
        shell
    }
}

/// Returns the side of square ring `k` on which (x, y) lies, and the 0-based anticlockwise offset along that side. The
/// sides 0 to 3 are the right, top, left and bottom, and each includes the corner at which it ends.
fn position_on_side(x: i64, y: i64, k: i64) -> ShellPosition {
    let (sector, height) = if x == k && y > -k {
        (0, y)
    } else if y == k {
        (1, -x)
    } else if x == -k {
        (2, -y)
    } else {
        (3, x)
    };
    ShellPosition { sector, along: height + k - 1 }
}

/// Returns the 0-based index of `point` on the square spiral, without branching.
///
/// The top left corner of ring k has the index 4k², and the other indices are computed relative to it.
#[inline(always)]
pub fn spiral_index(point: Point) -> i64 {
    let k = point.reach();
    let sum = point.x + point.y;
    let is_top_or_left = point.y >= point.x;
    let right_or_bottom = if sum > 0 { -k } else { k };
    let side_offset = if is_top_or_left { 0 } else { right_or_bottom };
    let along = if is_top_or_left { -sum } else { sum };
    4 * (i64::from(k) * i64::from(k) + i64::from(side_offset)) + i64::from(along)
}

/// Returns the square that has the 0-based `index` on the square spiral, without branching on the side of its ring.
///
/// The indices from s² up to (s + 1)² lie on two sides of a ring, which meet at the index s(s + 1).
#[inline(always)]
fn spiral_point(index: i64) -> Point {
    /// The bound below which an integer's `f64` square root, once truncated, is its exact integer square root.
    const EXACT: i64 = 1 << 52;
    let root = if index < EXACT { i64::from((index as f64).sqrt() as i32) } else { index.isqrt() };
    let past_the_corner = (index - root * (root + 1)) as i32;
    let ring = ((root + 1) >> 1) as i32;
    Point::new(ring - past_the_corner.max(0), ring + past_the_corner.min(0)) * (2 * (root & 1) as i32 - 1)
}

fn quarter_turns((x, y): (i64, i64), turns: i64) -> (i64, i64) {
    match turns & 3 {
        0 => (x, y),
        1 => (-y, x),
        2 => (-x, -y),
        _ => (y, -x),
    }
}

fn sixth_turns_clockwise(point: (i64, i64), turns: i64) -> (i64, i64) {
    (0..turns).fold(point, |(x, y), _| (x + y, -x))
}
