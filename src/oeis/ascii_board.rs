//! The squares round the origin, in plain text.

use crate::board::{Board, Bounds, Point};

const LEAST_SQUARES: i64 = 20;
const MAX_SQUARES: i64 = 121;
const MAX_COLUMNS: i32 = 20;

pub struct AsciiBoard {
    board: Board,
    /// The index of the outermost shell (ring or row of the numbering) that the diagram shows.
    shell: i64,
}

impl AsciiBoard {
    /// Creates a diagram of the board's first squares, with enough whole rings or rows to show `squares`. It stops
    /// growing before it would have more than `MAX_SQUARES` squares.
    pub fn around(squares: impl IntoIterator<Item = Point>, board: Board) -> Self {
        let numbering = board.numbering;
        let wanted = squares.into_iter().map(|square| numbering.shell(square)).max().unwrap_or(0);
        // A small board is shown whole.
        let wanted = numbering.all_squares().map_or(wanted, |all| all.max.y.into());
        let is_enough = |shell: i64| {
            shell >= wanted
                && numbering.shell_start(shell + 1) >= LEAST_SQUARES.min(board.last_number() + 1 - board.first)
        };
        let shell = (0..).find(|&shell| is_enough(shell) || numbering.shell_start(shell + 2) > MAX_SQUARES);
        Self { board, shell: shell.unwrap_or(0) }
    }

    pub fn has(&self, square: Point) -> bool {
        self.board.numbering.contains(square)
            && self.board.numbering.shell(square) <= self.shell
            && square.x < MAX_COLUMNS
    }

    /// Returns whether `a` and `b` are both shown, and are consecutive in the numbering. On a spiral with several arms,
    /// they must be consecutive on one arm.
    fn are_linked(&self, a: Point, b: Point) -> bool {
        self.has(a)
            && self.has(b)
            && (self.board.number_of(a) - self.board.number_of(b)).abs() == self.board.numbering.arms()
    }

    /// Returns the lines of a diagram of the squares' numbers. Unless the board is hexagonal, dashes and bars join
    /// neighbours that are consecutive.
    pub fn numbers(&self) -> Vec<String> {
        self.lines(|square| self.board.number_of(square).to_string(), true)
    }

    /// Returns the diagram of each square's `label`, with a dot where there is none.
    pub fn labels(&self, label: impl Fn(Point) -> Option<i64>) -> Vec<String> {
        self.lines(|square| label(square).map_or(".".into(), |label| label.to_string()), false)
    }

    fn lines(&self, text_of: impl Fn(Point) -> String, has_links: bool) -> Vec<String> {
        let is_rectangular = self.board.lattice().is_rectangular();
        let reach =
            if self.board.numbering.is_finite() { MAX_COLUMNS.max(self.shell as i32) } else { self.shell as i32 };
        let squares = Bounds::at(Point::ORIGIN).widened(reach).points().filter(|&square| self.has(square));
        // The width of a column is even, so that each row of hexagons can be shifted by half a column.
        let width = (squares.map(|square| text_of(square).len()).max().unwrap_or(0) + 2).next_multiple_of(2);
        let mut lines = Vec::new();
        for y in (-reach..=reach).rev() {
            let indent = " ".repeat(if is_rectangular { 0 } else { (y + reach) as usize * width / 2 });
            let mut row = indent.clone();
            let mut links_below = indent;
            for square in (-reach..=reach).map(|x| Point::new(x, y)) {
                let is_linked = |way: Point| has_links && is_rectangular && self.are_linked(square, square + way);
                let text = if self.has(square) { text_of(square) } else { String::new() };
                row +=
                    &if is_linked(Point::new(-1, 0)) { format!("{text:->width$}") } else { format!("{text:>width$}") };
                links_below += &format!("{:>width$}", if is_linked(Point::new(0, -1)) { "|" } else { "" });
            }
            lines.extend([row, links_below].into_iter().filter(|line| !line.trim().is_empty()));
        }
        let margin = lines.iter().map(|line| line.len() - line.trim_start().len()).min().unwrap_or(0);
        lines.iter().map(|line| format!("  {}", line[margin..].trim_end())).collect()
    }
}

#[test]
fn a_diagram_grows_to_hold_its_squares_but_only_up_to_a_limit() {
    let board = crate::recipe::Rule::for_test("moves = 'king'").core().board;
    assert_eq!(AsciiBoard::around([], board).numbers()[4], "  19   6   1---2  11");
    let is_shown = |square| AsciiBoard::around([square], board).has(square);
    assert_eq!([Point::new(5, -5), Point::new(6, 0)].map(is_shown), [true, false]);
}
