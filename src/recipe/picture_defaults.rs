//! What the keys of a picture depend on: the names that its expressions may use, and what it shows unasked.

use super::picture::Layers;
use super::rule::step_variables;
use super::{BoardRule, Files, Moves, Recipe, Rule, WalkerKind, WrittenExpr};
use crate::base::error::Result;
use crate::board::Numbering;
use crate::expr::{Expr, Function, Names, OfTheBoard, Var, VarSet};

const COUNTERS: VarSet = VarSet::of(&[Var::Step, Var::Steps]);
const GRAPH_LAYERS: (Layers, &str) = (Layers::CELLS, "a graph has no cells; draw `dots`, `path` or both");

#[derive(Clone)]
pub struct PictureDefaults {
    pub names: Names,
    pub label: Expr,
    /// What `color-by` and `spotlight` may use.
    pub(super) variables: VarSet,
    pub(super) layers: Layers,
    /// A layer that cannot be drawn, and why.
    pub(super) refused_layer: Option<(Layers, &'static str)>,
    pub(super) colour_by: Option<WrittenExpr>,
    pub(super) walkers: u16,
    pub(super) has_marks: bool,
    /// Whether the smallest unvisited square has a bearing on the rule or on its terms.
    pub(super) marks_unvisited: bool,
    pub(super) may_revisit: bool,
    pub(super) has_rival_pieces: bool,
    /// Present if the walk just goes through the squares in order, and its listing picks some.
    pub(super) picked: Option<WrittenExpr>,
    pub(super) is_a_graph: bool,
}

impl PictureDefaults {
    /// A walk that `is_from_data` need not keep to its rule.
    pub fn of_a_rule(rule: &Rule, is_from_data: bool) -> Self {
        let of_a_walk = Self {
            names: rule.names.clone(),
            label: rule.label.clone(),
            variables: step_variables(&rule.walker_kind, &rule.pieces).with(VarSet::PICTURE),
            layers: Layers::PATH,
            refused_layer: None,
            colour_by: (rule.walkers > 1).then(|| WrittenExpr::colour_by(Var::Walker, "walker")),
            walkers: rule.walkers,
            has_marks: true,
            marks_unvisited: matches!(rule.walker_kind, WalkerKind::Choice) && heeds_the_numbers(rule),
            may_revisit: is_from_data || rule.max_visits != Some(1) || rule.backs_out(),
            has_rival_pieces: rule.is_placement() && rule.walkers > 1,
            picked: picked_squares(rule).filter(|_| !is_from_data),
            is_a_graph: false,
        };
        let (reason, colour_by) = match rule.walker_kind {
            WalkerKind::Choice | WalkerKind::Turtle { .. } => return of_a_walk,
            WalkerKind::Placement(_) => {
                ("a placement has no path; draw `cells`, `dots` or both", of_a_walk.colour_by.clone())
            }
            WalkerKind::Filling(_) => (
                "a filling has no path; draw `cells`, `dots` or both",
                Some(WrittenExpr::colour_by(Var::Value, "value")),
            ),
        };
        Self {
            layers: Layers::CELLS,
            refused_layer: Some((Layers::PATH, reason)),
            colour_by,
            has_marks: false,
            ..of_a_walk
        }
    }

    pub fn of_a_board(rule: &BoardRule) -> Self {
        Self {
            label: rule.label.expr.clone(),
            variables: VarSet::SQUARE.with(COUNTERS),
            colour_by: Some(rule.label.clone()),
            ..Self::without_a_rule(rule.names.clone())
        }
    }

    /// Where the index skips, the order of the terms would say nothing, so the colours follow the index.
    pub fn of_a_term_file(recipe: &Recipe, files: &Files, does_the_index_skip: bool) -> Result<Self> {
        let colour_by = does_the_index_skip.then(|| WrittenExpr::colour_by(Var::Index, "n"));
        Ok(Self { colour_by, ..Self::without_a_rule(recipe.names(files)?) }.for_a_graph())
    }

    pub fn for_a_graph(self) -> Self {
        let variables = self.variables.with(VarSet::GRAPH);
        Self {
            variables,
            layers: Layers::DOTS,
            refused_layer: Some(GRAPH_LAYERS),
            has_marks: false,
            has_rival_pieces: false,
            picked: None,
            is_a_graph: true,
            ..self
        }
    }

    /// Makes an expression ask the board for a square's value, and for no more of its visits than it must.
    pub(super) fn about_the_board(&self, expr: Expr) -> Expr {
        expr.replacing(&mut |part| match part {
            _ if self.is_a_graph => None,
            Expr::Var(Var::Value) => Some(OfTheBoard::Value.of_the_square()),
            Expr::Call(call) if call.function == Function::Board(OfTheBoard::Visits) && !self.may_revisit => {
                Some(Function::Board(OfTheBoard::IsVisited).of(call.operands.clone()))
            }
            _ => None,
        })
    }

    fn without_a_rule(names: Names) -> Self {
        Self {
            names,
            label: Expr::Var(Var::N),
            variables: COUNTERS,
            layers: Layers::CELLS,
            refused_layer: None,
            colour_by: None,
            walkers: 1,
            has_marks: false,
            marks_unvisited: false,
            may_revisit: false,
            has_rival_pieces: false,
            picked: None,
            is_a_graph: false,
        }
    }
}

/// Without a rank, a walker takes the lowest of its candidates.
fn heeds_the_numbers(rule: &Rule) -> bool {
    let numbers = VarSet::of(&[Var::N, Var::Cur, Var::Prev, Var::Unvisited]);
    let mut expressions = rule.choosing().into_iter().chain(rule.listing.expressions());
    rule.rank.is_empty() || expressions.any(|expr| expr.uses().meets(numbers))
}

fn picked_squares(rule: &Rule) -> Option<WrittenExpr> {
    let follows_the_spiral = rule.pieces == [Moves::Nearest] && rule.board.numbering == Numbering::Spiral;
    let is_unconstrained = rule.filter.is_none() && rule.rank.is_empty() && rule.max_visits == Some(1);
    let is_alone = matches!(rule.walker_kind, WalkerKind::Choice) && rule.walkers == 1 && !rule.source.has_start;
    let is_in_order = is_alone && is_unconstrained && (follows_the_spiral || rule.pieces == [Moves::Lowest]);
    let expr = rule.listing.select.clone().filter(|_| is_in_order)?;
    Some(WrittenExpr { key: "select", expr, source: rule.source.select.clone()? })
}
