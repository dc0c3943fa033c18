//! What the keys of a picture depend on: the names that its expressions may use, and what it shows unasked.

use super::picture::Layers;
use super::rule::step_variables;
use super::{BoardRule, Files, Recipe, Rule, WalkerKind, WrittenExpr};
use crate::base::error::Result;
use crate::expr::{Expr, Names, Var, VarSet};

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
    /// A turtle does not seek the smallest unvisited square.
    pub(super) marks_unvisited: bool,
}

impl PictureDefaults {
    pub fn of_a_rule(rule: &Rule) -> Self {
        let of_a_walk = Self {
            names: rule.names.clone(),
            label: rule.label.clone(),
            variables: step_variables(&rule.walker_kind, &rule.pieces).with(VarSet::PICTURE),
            layers: Layers::PATH,
            refused_layer: None,
            colour_by: (rule.walkers > 1).then(|| WrittenExpr::colour_by(Var::Walker, "walker")),
            walkers: rule.walkers,
            has_marks: true,
            marks_unvisited: matches!(rule.walker_kind, WalkerKind::Choice),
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
        Self { variables, layers: Layers::DOTS, refused_layer: Some(GRAPH_LAYERS), has_marks: false, ..self }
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
        }
    }
}
