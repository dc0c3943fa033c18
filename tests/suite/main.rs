//! Tests of the whole product, through the command and the library.
//!
//! Those that are slow, or need ffmpeg, gp or Pillow, are ignored unless asked for: `.ci/run` runs them.

#![cfg(feature = "cli")]

mod architecture;
mod boards;
mod combinations;
mod command;
mod default_insets;
mod defaults;
mod errors;
mod explanations;
mod expressions;
mod fillings;
mod films;
mod graphs;
mod input_choices;
mod inputs;
mod library;
mod listings;
mod manual;
mod marks;
mod nesting;
mod oracle;
mod pages;
mod pictures;
mod placements;
mod printing;
mod programs;
mod publishable;
mod published;
mod recipes;
mod reference;
mod replacing;
mod resuming;
mod round_trips;
mod rules;
#[cfg(target_os = "linux")]
mod safety;
mod sheets;
mod shrinking;
mod stopping;
mod support;
mod sweeps;
mod symmetries;
mod teams;
mod upgrading;
mod views;
mod words;
