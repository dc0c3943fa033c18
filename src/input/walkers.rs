//! Reads the `walker` column of a team's walk.

use super::column::Column;
use crate::base::error::Result;
use crate::track::MAX_WALKERS;

/// What a file's `walker` column says about the walkers that share its walk.
#[derive(Default)]
pub struct WalkerColumn {
    /// The 1-based walker of each step from step 1. It is empty if the file has no such column.
    pub of_steps: Vec<u16>,
    /// The greatest walker number in the file, or `None` if it has no such column. It is at least 2 if the first row
    /// has walker 0, which marks a shared start.
    pub team_size: Option<u16>,
    /// Whether there are several walkers, and the first rows give each its own start, in order from walker 1.
    pub starts_apart: bool,
}

impl WalkerColumn {
    pub(super) fn new(column: &Column) -> Result<Self> {
        column.check("walker")?;
        let mut of_steps = Vec::new();
        for (row, value) in (0..).zip(column.values()).skip(1) {
            let Ok(walker @ 1..=MAX_WALKERS) = u16::try_from(value) else {
                return Err(column.error_at(row, format!("a walker is a number from 1 to the limit of {MAX_WALKERS}")));
            };
            of_steps.push(walker);
        }
        // Walker 0 marks a start that is shared, so there is a team even if just one walker ever moves.
        let least_size = if column.values().next() == Some(0) { 2 } else { 1 };
        let team_size = of_steps.iter().copied().fold(least_size, u16::max);
        let starts_apart = team_size > 1 && column.values().take(team_size.into()).eq(1..=i64::from(team_size));
        Ok(Self { of_steps, team_size: Some(team_size), starts_apart })
    }
}
