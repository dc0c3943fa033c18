//! The ten numberings, each counted from 0.
//!
//! Every board is numbered shell by shell, outwards from the origin.

use super::{Bounds, LAST_SHELL, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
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
}

use Shape::*;

impl Shape {
    pub const NAMES: [(&'static str, Self); 10] = [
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
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// How many interleaved arms the numbering has: square k is followed on its arm by k + arms.
    pub fn arms(self) -> i64 {
        match self {
            DoubleSpiral => 2,
            QuadrupleSpiral => 4,
            _ => 1,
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
        }
    }

    /// Whether a square is on the board, and not past its last shell.
    pub fn is_numbered(self, point: Point) -> bool {
        self.contains(point) && self.shell(point) <= LAST_SHELL
    }

    /// The true squared length of a move.
    #[inline]
    pub fn length_squared(self, step: Point) -> u64 {
        let (x, y) = (i64::from(step.x), i64::from(step.y));
        (x * x + y * y + if self == Hex { x * y } else { 0 }) as u64
    }

    /// The shell of a square. It is a norm, so it is convex along any line.
    pub fn shell(self, point: Point) -> i64 {
        let (x, y) = (i64::from(point.x), i64::from(point.y));
        match self {
            Spiral | DoubleSpiral | QuadrupleSpiral | OpenRectangle | Shells => x.abs().max(y.abs()),
            Diamond | Antidiagonal | Zigzag | HalfZigzag => x.abs() + y.abs(),
            Hex => x.abs().max(y.abs()).max((x + y).abs()),
        }
    }

    /// How many squares lie in the shells before this one.
    #[inline]
    pub fn shell_start(self, k: i64) -> i64 {
        match self {
            _ if k == 0 => 0,
            Spiral | DoubleSpiral | QuadrupleSpiral => (2 * k - 1) * (2 * k - 1),
            Diamond => 2 * k * (k - 1) + 1,
            OpenRectangle => k * (2 * k - 1),
            Shells | HalfZigzag => k * k,
            Antidiagonal | Zigzag => k * (k + 1) / 2,
            Hex => 3 * k * (k - 1) + 1,
        }
    }

    /// Whether all these squares are on the board, with one quadratic polynomial of x and y for their index.
    pub fn is_quadratic_over(self, squares: Bounds) -> bool {
        let sectors = squares.corners().map(|corner| self.contains(corner).then(|| self.locate(corner).0));
        let goes_by_parity = matches!(self, DoubleSpiral | QuadrupleSpiral | Zigzag | HalfZigzag);
        !goes_by_parity && sectors.iter().all(|&sector| sector.is_some() && sector == sectors[0])
    }

    /// The sector (a convex part of the board) and the index of a square that is on the board.
    #[inline(always)]
    pub fn locate(self, point: Point) -> (u8, i64) {
        match self {
            Spiral => (u8::from(point.y >= point.x) | u8::from(point.x + point.y > 0) << 1, spiral_index(point)),
            _ => self.locate_by_shell(point),
        }
    }

    fn locate_by_shell(self, point: Point) -> (u8, i64) {
        let (x, y, k) = (i64::from(point.x), i64::from(point.y), self.shell(point));
        let (sector, along) = match self {
            _ if k == 0 => (u8::MAX, 0),
            Spiral | DoubleSpiral | QuadrupleSpiral => {
                let (side, height) = match () {
                    _ if x == k && y > -k => (0, y),
                    _ if y == k => (1, -x),
                    _ if x == -k => (2, -y),
                    _ => (3, x),
                };
                let along = height + k - 1;
                match self {
                    DoubleSpiral => (0, 2 * (along + side % 2 * 2 * k) + (side / 2 + k + 1) % 2),
                    QuadrupleSpiral => (0, 4 * along + (side + 1 - k).rem_euclid(4)),
                    _ => (0, side * 2 * k + along),
                }
            }
            Diamond if x > 0 && y <= 0 => (0, x - 1),
            Diamond if x >= 0 && y > 0 => (1, k - 1 + y),
            Diamond if y >= 0 => (2, 2 * k - 1 - x),
            Diamond => (3, 3 * k - 1 - y),
            OpenRectangle | Shells if x == k => (0, y),
            OpenRectangle | Shells if y == k => (1, 2 * k - x),
            OpenRectangle | Shells => (2, 4 * k - y),
            Antidiagonal => (0, -y),
            Zigzag => (0, if k % 2 == 1 { x } else { -y }),
            HalfZigzag => (0, if k % 2 == 1 { k - x } else { k + x }),
            Hex if x > 0 && y >= 0 => (0, x - 1),
            Hex if y < 0 && x + y >= 0 => (1, k - 1 - y),
            Hex if y < 0 && x >= 0 => (2, 3 * k - 1 - x),
            Hex if y <= 0 => (3, 3 * k - 1 - x),
            Hex if x + y <= 0 => (4, 4 * k - 1 + y),
            Hex => (5, 6 * k - 1 + x),
        };
        (sector, self.shell_start(k) + along)
    }

    /// The square with this index.
    pub fn point(self, index: i64) -> Point {
        if index == 0 {
            return Point::ORIGIN;
        }
        let k = self.shell_of_index(index);
        let along = index - self.shell_start(k);
        let on_side = |side: i64, along: i64| quarter_turns((k, along - k + 1), side);
        let (x, y) = match self {
            Spiral => on_side(along / (2 * k), along % (2 * k)),
            DoubleSpiral => on_side(along / 2 / (2 * k) + 2 * (along + k + 1), along / 2 % (2 * k)),
            QuadrupleSpiral => on_side(along + k - 1, along / 4),
            Diamond => quarter_turns((along % k + 1, along % k + 1 - k), along / k),
            OpenRectangle | Shells if along <= k => (k, along),
            OpenRectangle | Shells if along <= 3 * k => (2 * k - along, k),
            OpenRectangle | Shells => (-k, 4 * k - along),
            Zigzag if k % 2 == 1 => (along, along - k),
            Antidiagonal | Zigzag => (k - along, -along),
            HalfZigzag => (if k % 2 == 1 { k - along } else { along - k }, (along - k).abs() - k),
            Hex => (0..along / k).fold((along % k + 1, k - 1 - along % k), |(x, y), _| (x + y, -x)),
        };
        Point::new(x as i32, y as i32)
    }

    fn shell_of_index(self, index: i64) -> i64 {
        let growth = (self.shell_start(3) - 2 * self.shell_start(2) + self.shell_start(1)) as f64 / 2.0;
        let mut shell = (index as f64 / growth).sqrt() as i64 + 1;
        while self.shell_start(shell) > index {
            shell -= 1;
        }
        shell
    }
}

/// The corners at the top left hold the even squares, (2k)², and each side counts on from there.
#[inline(always)]
pub fn spiral_index(point: Point) -> i64 {
    let (k, sum) = (point.reach(), point.x + point.y);
    let quarter = if point.y >= point.x {
        0
    } else if sum > 0 {
        -k
    } else {
        k
    };
    let along = if point.y >= point.x { -sum } else { sum };
    4 * (i64::from(k) * i64::from(k) + i64::from(quarter)) + i64::from(along)
}

fn quarter_turns((x, y): (i64, i64), turns: i64) -> (i64, i64) {
    match turns & 3 {
        0 => (x, y),
        1 => (-y, x),
        2 => (-x, -y),
        _ => (y, -x),
    }
}
