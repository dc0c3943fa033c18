//! Tests of the whole product, through the command and the library.
//!
//! Those that are slow, or need ffmpeg, gp or Pillow, are ignored unless asked for: `.ci/run` runs them.

#![cfg(feature = "cli")]

mod additions;
mod animations;
mod architecture;
mod charts;
mod combinations;
mod defaults;
mod errors;
mod explanations;
mod films;
mod inputs;
mod library;
mod manual;
mod oracle;
mod oracle_teams;
mod pages;
mod pari;
mod pictures;
mod plain_team;
mod plain_walker;
mod programs;
mod published;
mod recipes;
mod reference;
mod rules;
#[cfg(target_os = "linux")]
mod safety;
mod stopping;
mod support;
mod sweeps;
mod views;
mod warnings;
