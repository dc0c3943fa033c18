//! Runs of short steps, for a rule under which the first candidate that passes is the winner.
//!
//! That holds when there is no `rank`, `where` cannot fail, and the moves are tried in the order of their numbers.
//! Two kinds of rule have an inner loop for steps within a tile: one with no `where`, and one that compares classes.

mod adjacent;
mod move_order;

pub use move_order::Move;

use super::WORK_PER_RUN;
use super::grid::Tile;
use super::move_table::MoveTable;
use super::plan::{Class, FIRST_CLASS, Plan};
use super::selector::{CandidateSelector, CompiledRule, Position, QuickStep, Workspace};
use super::state::WalkBoard;
use super::verdicts::Verdict;
use crate::base::arith::set_bits;
use crate::base::budget::UNLIMITED;
use crate::board::{Board, Point, TILE_SIDE};
use move_order::{MoveOrder, MoveOrders};
use multiversion::multiversion;

/// The most moves that a rule may have to use [`Runs`]. With more, sorting them for each tile is not worthwhile.
const MAX_MOVES: usize = 256;
/// The largest |x| or |y| of a move that [`Runs`] accepts.
const MAX_REACH: i32 = TILE_SIDE / 2 - 1;

/// The number of shells (rings around the origin) by which a run stays inside [`Plan::safe_shell`]. No inner loop or
/// single move crosses that many.
const EDGE_MARGIN: i64 = 1000;

/// The squared length of a diagonal step on a board of squares.
const DIAGONAL_TIER: u32 = 2;

/// The cap on the back-off counter. Each run that makes no step roughly doubles the counter, and half as many calls to
/// [`Runs::run`] as the counter are then skipped.
const MAX_BACKOFF: u32 = 64;

/// The fast path that makes many steps in a row by trying short moves in a precomputed order.
pub struct Runs {
    orders: MoveOrders,
    /// A fixed buffer for the steps of an inner loop, which spares the loop the capacity checks of a `Vec`.
    batch: [Point; 2 * TILE_SIDE as usize],
    steps_to_skip: u32,
    backoff: u32,
}

/// The parts of a walker that the fast stepping loops borrow.
pub struct Runner<'a> {
    pub state: &'a mut WalkBoard,
    pub rule: &'a mut CompiledRule,
    pub workspace: &'a mut Workspace,
    pub position: Position,
}

impl Runs {
    /// Creates the fast path for `moves`, which must be sorted by tier. Returns `None` if the rule is not simple enough
    /// for it.
    pub fn new(moves: Vec<Move>, plan: &Plan) -> Option<Self> {
        let are_few_and_short =
            (1..=MAX_MOVES).contains(&moves.len()) && moves.iter().all(|next| next.leap.reach() <= MAX_REACH);
        (plan.takes_the_lowest && plan.safe_shell > 0 && !plan.is_batched && are_few_and_short).then(|| Self {
            orders: MoveOrders::new(moves),
            batch: [Point::ORIGIN; _],
            steps_to_skip: 0,
            backoff: 0,
        })
    }

    /// Chooses a single step without making it, for a walker that takes turns with others.
    #[inline(always)]
    pub fn choose(&mut self, runner: &mut Runner) -> QuickStep {
        let here = runner.position.here;
        let grid = &mut runner.state.grid;
        if grid.board.numbering.shell(here) >= runner.rule.plan.safe_shell - EDGE_MARGIN {
            return QuickStep::Unsettled;
        }
        let id = grid.find(here.tile());
        let index = self.orders.index_for(grid, here.tile(), id);
        match runner.any_step(self.orders.get(index)) {
            Some((square, class)) if !runner.workspace.vars.budget.has_run_out() => {
                QuickStep::Square(square, class, None)
            }
            _ => QuickStep::Unsettled,
        }
    }

    /// Appends steps to `path` until it has `length` squares, a step needs the full search, or [`WORK_PER_RUN`] is
    /// spent. After repeated runs that made no step, some calls return at once.
    #[inline]
    pub fn run(&mut self, runner: &mut Runner, path: &mut Vec<Point>, length: usize) {
        if self.steps_to_skip > 0 {
            self.steps_to_skip -= 1;
            return;
        }
        let start = path.len();
        run(self, runner, path, length);
        self.backoff = if path.len() == start { (2 * self.backoff + 1).min(MAX_BACKOFF) } else { 0 };
        self.steps_to_skip = self.backoff / 2;
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn run(runs: &mut Runs, runner: &mut Runner, path: &mut Vec<Point>, length: usize) {
    let budget = &runner.workspace.vars.budget;
    budget.allow(UNLIMITED);
    let last_work = budget.spent() + WORK_PER_RUN;
    let numbering = runner.state.grid.board.numbering;
    let last_shell = runner.rule.plan.safe_shell - EDGE_MARGIN;
    while path.len() < length && numbering.shell(runner.position.here) < last_shell {
        let position = runner.position.here.tile();
        let grid = &mut runner.state.grid;
        let id = grid.find(position);
        let index = runs.orders.index_for(grid, position, id);
        let order = runs.orders.get(index);
        let room = runs.batch.len().min(length - path.len());
        let batch = &mut runs.batch[..room];
        let plan = &runner.rule.plan;
        let count = match (order.table_for_the_whole_tile(), order.adjacent) {
            (Some(table), _) if plan.as_written.filter.is_none() => {
                run_unfiltered(&mut grid.tiles[id], table, runner.position.here, batch)
            }
            (_, Some(moves)) if plan.is_tabular && plan.reads_current_class => {
                adjacent::run(&mut grid.tiles[id], moves, &mut runner.rule.verdicts, &mut runner.position, batch)
            }
            _ => 0,
        };
        if count > 0 {
            path.extend_from_slice(&batch[..count]);
            runner.position.pass_along(&batch[..count]);
            if grid.tiles[id].open[runner.position.here.cell().row()] == 0 {
                grid.drop_if_full(position, id);
            }
        }
        if path.len() == length || runner.workspace.vars.budget.spent() > last_work {
            return;
        }
        let Some((square, class)) = runner.any_step(order) else { return };
        runner.state.visit(square);
        runner.position.move_to(square, class);
        path.push(square);
    }
}

/// Makes steps for a rule with no `where`, closing each square and writing it to `batch`, and returns how many it made.
/// Stops when `batch` is full, when no move is open, or near the edge of `tile`.
#[inline(always)]
fn run_unfiltered(tile: &mut Tile, table: &MoveTable, here: Point, batch: &mut [Point]) -> usize {
    let corner = here.tile().corner();
    let mut in_tile = here - corner;
    for (count, square) in batch.iter_mut().enumerate() {
        let Some(moves @ 1..) = table.open_moves_within(&tile.open, in_tile) else { return count };
        in_tile = in_tile + table.leap(moves.trailing_zeros() as usize);
        in_tile.cell().clear(&mut tile.open);
        *square = corner + in_tile;
    }
    batch.len()
}

impl Runner<'_> {
    /// Chooses the next step by trying the moves of `order`, which must be the order for the walker's tile. Returns the
    /// square and its class, or `None` if no move is certain to win.
    #[inline(always)]
    fn any_step(&mut self, order: &MoveOrder) -> Option<(Point, Class)> {
        let here = self.position.here;
        let plan = &self.rule.plan;
        let grid = &mut self.state.grid;
        let board = grid.board;
        let Some(table) = &order.table else { return self.best_of(order.moves.iter().copied(), order) };
        let open = set_bits(table.open_moves(grid, here)).map(|index| order.moves[index]);
        if plan.as_written.filter.is_none() {
            return winner(open, order, board, here, |_| Some((FIRST_CLASS, Verdict::Pass)));
        }
        self.best_of(open, order)
    }

    /// Returns the square and class of the winner among `moves`, which are a subsequence of `order`, or `None` if no
    /// move is certain to win.
    #[inline(always)]
    fn best_of(&mut self, moves: impl Iterator<Item = Move>, order: &MoveOrder) -> Option<(Point, Class)> {
        let Position { here, class, .. } = self.position;
        let plan = &self.rule.plan;
        let grid = &mut self.state.grid;
        let board = grid.board;
        if plan.is_tabular {
            let current = if plan.reads_current_class { class } else { FIRST_CLASS };
            // If a pattern rules out some classes, the full search handles the longer moves faster.
            let is_sifted = self.rule.verdicts.pattern(current).rules_out_any();
            let last_tier = if is_sifted { DIAGONAL_TIER } else { u32::MAX };
            let moves = moves.take_while(|next| next.tier <= last_tier);
            let row = self.rule.verdicts.row(current);
            return winner(
                moves,
                order,
                board,
                here,
                #[inline(always)]
                |square| grid.open_class(square).map(|class| (class, row.get(class))),
            );
        }
        let mut selector = CandidateSelector::new(self.state, self.rule, self.workspace, self.position);
        winner(
            moves,
            order,
            board,
            here,
            #[inline(always)]
            |square| {
                let class = selector.grid().open_class(square)?;
                Some((class, selector.verdict_on(square, class)))
            },
        )
    }
}

/// Returns the square and class of the best of `moves` from `here`, or `None` if no move is certain to win. `judge`
/// returns a square's class and verdict, or `None` if the square is closed.
#[inline(always)]
fn winner(
    moves: impl Iterator<Item = Move>,
    order: &MoveOrder,
    board: Board,
    here: Point,
    mut judge: impl FnMut(Point) -> Option<(Class, Verdict)>,
) -> Option<(Point, Class)> {
    let mut best: Option<(Move, Class)> = None;
    for next in moves {
        let square = here + next.leap;
        match best {
            Some((best, _)) if next.tier > best.tier => break,
            Some((best, _)) if board.number_of(square) > board.number_of(here + best.leap) => continue,
            _ => {}
        }
        match judge(square) {
            None | Some((_, Verdict::Fail)) => {}
            Some((_, Verdict::Evaluate)) => return None,
            Some((class, Verdict::Pass)) if order.holds_at(here) => return Some((square, class)),
            Some((class, Verdict::Pass)) => best = Some((next, class)),
        }
    }
    best.map(|(best, class)| (here + best.leap, class))
}
