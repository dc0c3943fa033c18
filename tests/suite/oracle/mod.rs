//! The engine against a plain walker that shares no code with it.

pub mod fillings;
mod long_placements;
pub mod one_walker;
pub mod plain_filler;
pub mod plain_team;
pub mod plain_walker;
pub mod teams;
