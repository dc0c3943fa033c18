//! The program's board: its numbering both ways, and its lattice.

use super::GpDefinition;
use crate::board::{Board, Lattice, Numbering};

const SQUARE_RING: &str = "max(abs(x), abs(y))";
const DIAMOND_RING: &str = "abs(x) + abs(y)";
/// The gp statement that finds which side of the square ring k holds (x, y), and the position t along that side.
const SIDE: &str = "[side, t] = if(x == k && y > -k, [0, y], y == k, [1, -x], x == -k, [2, -y], [3, x])";

pub fn definitions(board: Board) -> Vec<GpDefinition> {
    let mut definitions = vec![number(board), square(board.numbering)];
    definitions.extend(lattice_definitions(board.lattice()));
    definitions
}

fn number(Board { numbering, first }: Board) -> GpDefinition {
    use Numbering::*;
    let (ring, index) = match numbering {
        Spiral => (SQUARE_RING, "4*k^2 + if(y >= x, -x - y, x + y > 0, x + y - 4*k, x + y + 4*k)"),
        DoubleSpiral => (SQUARE_RING, "if(k, 4*k^2 - 2*k - 1 + 2*t + side%2*4*k + (side\\2 + k + 1)%2, 0)"),
        QuadrupleSpiral => (SQUARE_RING, "if(k, 4*k^2 - 3 + 4*t + (side + 1 - k)%4, 0)"),
        Diamond => (DIAMOND_RING, "2*k^2 + if(x > 0 && y <= 0, x - 2*k, y > 0, -x, y == 0, k, k - y)"),
        OpenRectangle => (SQUARE_RING, "k*(2*k - 1) + if(x == k, y, y == k, 2*k - x, 4*k - y)"),
        Shells => ("max(x, y)", "k^2 + k + y - x"),
        Antidiagonal => ("x - y", "k*(k + 1)/2 - y"),
        Zigzag => ("x - y", "k*(k + 1)/2 + if(k%2, x, -y)"),
        HalfZigzag => (DIAMOND_RING, "k^2 + k + (-1)^k*x"),
        Triangle => ("-y", "k*(k + 1)/2 + x"),
        Rectangle { width, .. } => ("y", &*format!("{width}*k + x")),
        Hex => (
            "(abs(x) + abs(y) + abs(x + y))/2",
            "3*k^2 + if(x > 0 && y >= 0, x - 3*k, y < 0 && x + y >= 0, -2*k - y, y <= 0, -x, x + y <= 0, k + y, 3*k + x)",
        ),
    };
    let side = if matches!(numbering, DoubleSpiral | QuadrupleSpiral) { format!(", {SIDE}") } else { String::new() };
    let number = if first == 0 { index.into() } else { format!("{first} + {index}") };
    let (comment, value) = match off_the_board(numbering) {
        None => ("The number on the square q = [x, y].", number),
        Some(is_off) => {
            ("The number on the square q = [x, y], or -1 off the board.", format!("if({is_off}, -1, {number})"))
        }
    };
    GpDefinition::from_lines(comment, "number(q)", &[format!("my([x, y] = q, k = {ring}{side});"), format!("{value};")])
}

/// Returns the gp condition that (x, y) is off the board, or `None` if the board is the whole plane.
pub fn off_the_board(numbering: Numbering) -> Option<String> {
    use Numbering::*;
    let condition = match numbering {
        Spiral | DoubleSpiral | QuadrupleSpiral | Diamond | Hex => return None,
        OpenRectangle => "y < 0",
        Shells => "x < 0 || y < 0",
        Antidiagonal | Zigzag => "x < 0 || y > 0",
        HalfZigzag => "y > 0",
        Triangle => "x < 0 || x + y > 0",
        Rectangle { width, height } => &format!("x < 0 || y < 0 || x >= {width} || y >= {height}"),
    };
    Some(condition.into())
}

/// Returns the gp function `square(i)`, from a 0-based index to its square `[x, y]`. It finds the ring, row or diagonal
/// k, and then the position t along that.
fn square(numbering: Numbering) -> GpDefinition {
    use Numbering::*;
    const OF_A_SPIRAL: &str = "k = (sqrtint(i) + 1)\\2, t = i - (2*k - 1)^2";
    const OF_A_TRIANGLE: &str = "k = (sqrtint(8*i + 1) - 1)\\2, t = i - k*(k + 1)/2";
    const OF_A_SQUARE: &str = "k = sqrtint(i), t = i - k^2";
    let (place, square) = match numbering {
        Spiral => (OF_A_SPIRAL, "if(i, [k, t%(2*k) - k + 1] * [0, 1; -1, 0]^(t\\(2*k)), [0, 0])"),
        DoubleSpiral => {
            (OF_A_SPIRAL, "if(i, [k, t\\2%(2*k) - k + 1] * [0, 1; -1, 0]^(t\\(4*k) + 2*(t + k + 1)), [0, 0])")
        }
        QuadrupleSpiral => (OF_A_SPIRAL, "if(i, [k, t\\4 - k + 1] * [0, 1; -1, 0]^(t + k - 1), [0, 0])"),
        Diamond => (
            "k = (sqrtint(abs(2*i - 1)) + 1)\\2, t = i - 2*k*(k - 1) - 1",
            "if(i, [t%k + 1, t%k + 1 - k] * [0, 1; -1, 0]^(t\\k), [0, 0])",
        ),
        OpenRectangle => (
            "k = (sqrtint(8*i + 1) + 1)\\4, t = i - k*(2*k - 1)",
            "if(t <= k, [k, t], t <= 3*k, [2*k - t, k], [-k, 4*k - t])",
        ),
        Shells => (OF_A_SQUARE, "if(t <= k, [k, t], [2*k - t, k])"),
        Antidiagonal => (OF_A_TRIANGLE, "[k - t, -t]"),
        Triangle => (OF_A_TRIANGLE, "[t, -k]"),
        Rectangle { width, .. } => (&*format!("k = i\\{width}, t = i%{width}"), "[t, k]"),
        Zigzag => (OF_A_TRIANGLE, "if(k%2, [t, t - k], [k - t, -t])"),
        HalfZigzag => (OF_A_SQUARE, "[(-1)^k*(t - k), abs(t - k) - k]"),
        Hex => (
            "k = (sqrtint(abs(12*i - 3)) + 3)\\6, t = i - 3*k*(k - 1) - 1",
            "if(i, [t%k + 1, k - 1 - t%k] * [1, -1; 1, 0]^(t\\k), [0, 0])",
        ),
    };
    let lines = [format!("my({place});"), format!("{square};")];
    GpDefinition::from_lines("The square that is numbered i places after the origin.", "square(i)", &lines)
}

fn lattice_definitions(lattice: Lattice) -> [GpDefinition; 3] {
    let (turns, rotation, north) = match lattice {
        Lattice::Square => (4, "[0, 1; -1, 0]", "I"),
        Lattice::Hex => (6, "[0, 1; -1, 1]", "exp(I*Pi/3)"),
    };
    let circle = match lattice {
        Lattice::Square => "for(a = 0, sqrtint(s\\2), if(issquare(s - a^2, &b), v = concat(v, leaper(a, b))));",
        Lattice::Hex => {
            "for(a = 0, sqrtint(s\\3), if(issquare(4*s - 3*a^2, &b), v = concat(v, leaper(a, (b - a)/2))));"
        }
    };
    [
        GpDefinition::new(
            "The rotations and reflections of the move [a, b].",
            format!("leaper(a, b) = Set([d * {rotation}^k | d <- [[a, b], [b, a]]; k <- [1..{turns}]]);"),
        ),
        GpDefinition::from_lines(
            "The moves of squared length s.",
            "circle(s)",
            &["my(v = [], b);", circle, "v;"].map(Into::into),
        ),
        GpDefinition::new(
            "The angle of a move, in whole degrees.",
            format!("direction(d) = if(d, round(arg(d[1] + d[2]*{north}) * 180/Pi) % 360, 0);"),
        ),
    ]
}
