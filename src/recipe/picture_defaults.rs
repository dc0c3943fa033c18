//! What the keys of a picture depend on: the names that its expressions may use, and what it shows by default.

use super::picture::Layers;
use super::{BoardRule, Files, Moves, Recipe, Rule, WalkRule, WrittenExpr};
use crate::base::error::Result;
use crate::board::Numbering;
use crate::expr::{Expr, Function, Names, OfTheBoard, Var, VarSet, split_list};

const COUNTERS: VarSet = VarSet::from_vars(&[Var::Step, Var::Steps]);
const NO_CELLS: (Layers, &str) = (Layers::CELLS, "a graph has no cells; draw `dots`, `path` or both");
const NO_ARCS: (Layers, &str) = (Layers::ARCS, "`arcs` are for a graph⟦, which `walkplot graph` draws⟧");

/// What a picture's marks lie on: the squares of a board, or the terms of a graph.
#[derive(Clone, Copy)]
pub(super) enum MarkTarget {
    Squares { may_revisit: bool },
    Terms,
}

/// The defaults of a picture's keys, and the names that its expressions may use. Both depend on what is drawn: a rule,
/// a board or a graph.
#[derive(Clone)]
pub struct PictureDefaults {
    pub names: Names,
    pub label: Expr,
    /// The variables that an expression about a step or a term may read, such as that of `color-by`, `spotlight` or
    /// `plot`.
    pub(super) variables: VarSet,
    pub(super) layers: Layers,
    /// Each layer that cannot be drawn, and why.
    pub(super) refused_layers: Vec<(Layers, &'static str)>,
    pub(super) colour_by: Option<WrittenExpr>,
    pub(super) walkers: u16,
    pub(super) piece_names: Vec<String>,
    pub(super) has_marks: bool,
    /// Whether the default marks may include the smallest unvisited square, because the squares' numbers matter to the
    /// rule or to its terms.
    pub(super) marks_unvisited: bool,
    /// Whether the default marks may include the longest step. The longest of a piece's fixed leaps is not worth a
    /// mark.
    pub(super) marks_longest: bool,
    pub(super) marked: MarkTarget,
    pub(super) has_rival_pieces: bool,
    /// The `select` condition, if the walk simply visits the squares in order and `select` picks some of them.
    pub(super) picked: Option<WrittenExpr>,
}

impl PictureDefaults {
    /// Returns the defaults for a picture of `rule`. If `is_from_data`, the walk was read from a file and may not obey
    /// the rule.
    pub fn for_a_rule(rule: &Rule, is_from_data: bool) -> Self {
        let core = rule.core();
        let of_a_path = Self {
            label: core.label.clone(),
            variables: core.step_variables.with(VarSet::PICTURE),
            layers: Layers::PATH,
            colour_by: (core.walkers > 1).then(|| WrittenExpr::colour_by(Var::Walker, "walker")),
            walkers: core.walkers,
            piece_names: piece_names(&core.source.pieces),
            has_marks: true,
            marked: MarkTarget::Squares { may_revisit: is_from_data || rule.may_revisit() },
            ..Self::without_a_rule(core.names.clone())
        };
        let of_cells = |reason| Self {
            layers: Layers::CELLS,
            refused_layers: vec![NO_ARCS, (Layers::PATH, reason)],
            has_marks: false,
            ..of_a_path.clone()
        };
        match rule {
            Rule::Walk(walk) => Self {
                marks_unvisited: heeds_the_numbers(rule, walk),
                marks_longest: is_from_data || walk.pieces.iter().any(|piece| piece.fixed_leaps().is_none()),
                picked: if is_from_data { None } else { picked_squares(walk) },
                ..of_a_path
            },
            Rule::Turtle(_) => of_a_path,
            Rule::Placement(_) => Self {
                layers: if core.board.numbering.is_like_a_chessboard() { Layers::DOTS } else { Layers::CELLS },
                has_rival_pieces: core.walkers > 1,
                ..of_cells("a placement has no path; draw `cells`, `dots` or both")
            },
            Rule::Filling(_) => Self {
                colour_by: Some(WrittenExpr::colour_by(Var::Value, "value")),
                ..of_cells("a filling has no path; draw `cells`, `dots` or both")
            },
        }
    }

    pub fn for_a_board(rule: &BoardRule) -> Self {
        Self {
            label: rule.label.expr.clone(),
            variables: VarSet::SQUARE.with(COUNTERS),
            colour_by: Some(rule.label.clone()),
            ..Self::without_a_rule(rule.names.clone())
        }
    }

    /// Returns the defaults for a graph of a file's terms. If the file's index skips values, each term is coloured by
    /// its index and not by its position in the file.
    pub fn for_a_term_file(recipe: &Recipe, files: &Files, does_the_index_skip: bool) -> Result<Self> {
        let colour_by = does_the_index_skip.then(|| WrittenExpr::colour_by(Var::Index, "n"));
        Ok(Self { colour_by, ..Self::without_a_rule(recipe.names(files)?) }.for_a_graph())
    }

    pub fn for_a_graph(self) -> Self {
        let variables = self.variables.with(VarSet::GRAPH);
        Self {
            variables,
            layers: Layers::DOTS,
            refused_layers: vec![NO_CELLS],
            has_marks: false,
            has_rival_pieces: false,
            picked: None,
            marked: MarkTarget::Terms,
            ..self
        }
    }

    /// Rewrites `expr` so that the variable `value` is read from the finished board. Where no square can be revisited,
    /// it also replaces a count of visits with the cheaper test of whether a square is visited. For a graph, `expr` is
    /// returned unchanged.
    pub(super) fn about_the_board(&self, expr: Expr) -> Expr {
        let MarkTarget::Squares { may_revisit } = self.marked else { return expr };
        expr.replacing(&mut |part| match part {
            Expr::Var(Var::Value) => Some(OfTheBoard::Value.for_this_square()),
            Expr::Call(call) if call.function == Function::Board(OfTheBoard::Visits) && !may_revisit => {
                Some(Function::Board(OfTheBoard::IsVisited).call(call.operands.clone()))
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
            refused_layers: vec![NO_ARCS],
            colour_by: None,
            walkers: 1,
            piece_names: Vec::new(),
            has_marks: false,
            marks_unvisited: false,
            marks_longest: true,
            marked: MarkTarget::Squares { may_revisit: false },
            has_rival_pieces: false,
            picked: None,
        }
    }
}

/// Returns each piece in the text of `moves` or `place`, or nothing if there is only one.
fn piece_names(pieces: &str) -> Vec<String> {
    let parts = split_list(pieces, 0..pieces.len(), b';');
    if parts.len() == 1 {
        return Vec::new();
    }
    parts.into_iter().map(|part| pieces[part].trim().into()).collect()
}

/// Returns whether the squares' numbers matter to the walk: its rule or its terms read one, or it has no `rank`, in
/// which case the lowest-numbered candidate wins.
fn heeds_the_numbers(rule: &Rule, walk: &WalkRule) -> bool {
    let numbers = VarSet::from_vars(&[Var::N, Var::Cur, Var::Prev, Var::Unvisited]);
    let mut expressions = rule.choosing().into_iter().chain(rule.core().listing.expressions());
    walk.rank.is_empty() || expressions.any(|expr| expr.uses().meets(numbers))
}

fn picked_squares(rule: &WalkRule) -> Option<WrittenExpr> {
    let follows_the_spiral = *rule.pieces == [Moves::Nearest] && rule.core.board.numbering == Numbering::Spiral;
    let is_unconstrained = rule.core.filter.is_none() && rule.rank.is_empty() && rule.max_visits == Some(1);
    let is_alone = rule.core.walkers == 1 && !rule.core.source.has_start;
    let is_in_order = is_alone && is_unconstrained && (follows_the_spiral || *rule.pieces == [Moves::Lowest]);
    if !is_in_order {
        return None;
    }
    let expr = rule.core.listing.select.clone()?;
    Some(WrittenExpr { key: "select", expr, source: rule.core.source.select.clone()? })
}
