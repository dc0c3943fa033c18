//! Computes walks on numbered boards, and draws them.
//!
//! A [`Recipe`] says how to walk and how to draw, in the keys of the `walkplot` command. A [`Plot`]
//! follows it once and writes any number of files; a [`Page`] writes all that an OEIS entry needs;
//! a [`Sweep`] runs a family of walks.
//!
//! ```no_run
//! use walkplot::{Plot, Recipe};
//!
//! let recipe = Recipe::open("A346429")?.with("steps", 1_000_000)?;
//! let report = Plot::new(recipe).output("out.png").output("b346429.txt").run()?;
//! println!("{}", report.facts.caption);
//! # Ok::<(), walkplot::Error>(())
//! ```
//!
//! The library never prints. It reports through [`Progress`], and works on rayon's global pool.
//! To leave out the command and what it depends on, turn off the default feature `cli`.

mod arith;
mod base;
mod board;
mod encode;
mod engine;
mod expr;
mod input;
mod job;
mod raster;
mod recipe;
mod scene;
mod track;

pub use base::error::{Error, ErrorKind};
pub use base::progress::{Progress, Stage};
pub use base::quantity::parse_integer;
pub use encode::Format;
pub use encode::scratch::remove_unfinished_files;
pub use input::InputFormat;
pub use job::{Output, Page, Plot, Report, Sweep, SweepRow};
pub use recipe::Recipe;
pub use track::facts::{Bounds, End, Facts, Picture, Square, Step};

/// The Rust examples of the manual run as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
