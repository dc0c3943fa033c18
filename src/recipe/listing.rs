//! The keys that say what a walk lists, and where it ends.

use super::Recipe;
use crate::base::error::{Result, refuse};
use crate::base::quantity;
use crate::expr::{Expr, Scope, VarSet};

const MAX_OFFSET: u64 = 1_000_000_000_000_000_000;

/// The expressions that say which terms a run lists, and when it ends.
#[derive(Clone, Debug)]
pub struct Listing {
    /// The expressions for the terms of each listed step. There is at least one.
    pub terms: Vec<Expr>,
    pub select: Option<Expr>,
    pub records: Option<Expr>,
    pub is_inverse: bool,
    pub until: Option<Expr>,
}

impl Listing {
    pub fn new(recipe: &Recipe, of_a_step: Scope) -> Result<Self> {
        let is_inverse = recipe.switch("inverse")?;
        if let Some(key) = ["term", "select", "records"].into_iter().find(|key| is_inverse && recipe.get(key).is_some())
        {
            refuse!("⟨inverse⟩ lists when each square is first visited, so ⟨{key}⟩ has no meaning beside it");
        }
        let records = recipe.parse("records", |text| of_a_step.compile(text))?;
        let terms = match (&records, recipe.get("term")) {
            (Some(records), None) => vec![records.clone()],
            _ => recipe.parse_or_default("term", |text| of_a_step.compile_list(text, 0..text.len()))?,
        };
        Ok(Self {
            terms,
            select: recipe.parse("select", |text| of_a_step.compile_condition(text))?,
            records,
            is_inverse,
            until: recipe.parse("until", |text| of_a_step.compile_condition(text))?,
        })
    }

    /// Returns the number of terms that each step lists, or `None` if that can vary from step to step.
    pub fn terms_per_step(&self) -> Option<u64> {
        (self.select.is_none() && self.records.is_none() && !self.is_inverse).then_some(self.terms.len() as u64)
    }

    /// Returns the expression for the term, if every step lists exactly one term and that depends only on its square.
    pub fn term_of_a_square(&self) -> Option<&Expr> {
        self.terms.first().filter(|term| self.terms_per_step() == Some(1) && term.uses().is_within(VarSet::SQUARE))
    }

    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.terms.iter().chain(&self.select).chain(&self.records).chain(&self.until)
    }
}

impl Recipe {
    pub(crate) fn offset(&self) -> Result<Option<i64>> {
        self.parse("offset", |text| match quantity::integer(text)? {
            offset if offset.unsigned_abs() <= MAX_OFFSET => Ok(offset),
            offset => refuse!("{offset} is past the limit of 10^18"),
        })
    }
}
