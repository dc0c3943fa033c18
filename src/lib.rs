//! Computes walks on numbered boards, and draws them.
//!
//! A [`Recipe`] says how to walk and how to draw, in the keys of the `walkplot` command. It gives its
//! [`Steps`] lazily, or a [`Walk`] to keep and to draw in any [`Look`].
//!
//! ```
//! use walkplot::{Look, Recipe, Walk};
//!
//! let walk = Walk::new(&Recipe::open("A346429")?.with_steps(20_000))?;
//! let picture = walk.image(&Look::new().with_scale(4.0))?;
//! println!("{} px wide. {}", picture.width(), walk.facts().caption);
//! # Ok::<(), walkplot::Error>(())
//! ```
//!
//! Three jobs do what the command does, with files: a [`Plot`] walks once and writes any number of
//! outputs, a [`Page`] writes all that an OEIS entry needs, and a [`Sweep`] runs a family of walks.
//!
//! The library never prints. It reports through [`Progress`], and works on rayon's global pool.
//! To leave out the command and what it depends on, turn off the default feature `cli`.

#![forbid(unsafe_code)]

mod base;
mod board;
#[cfg(feature = "cli")]
mod command;
mod engine;
mod expr;
mod input;
mod job;
mod oeis;
mod picture;
mod recipe;
mod render;
mod subject;
mod track;

/// The `image` crate, whose types hold the pictures and frames that [`Walk`] returns.
pub use image;

pub use base::error::{Error, ErrorKind};
pub use base::message::{Level, Message};
pub use base::progress::{Progress, Stage};
pub use base::quantity::parse_integer;
pub use board::Board;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use command::run_command;
pub use input::InputFormat;
pub use job::system::Output;
pub use job::system::scratch::remove_unfinished_files;
pub use job::{Candidate, Steps, Walk};
pub use job::{Page, Plot, Report, Sweep, SweepRow};
pub use recipe::{Key, KeyGroup, Kind, Look, Recipe};
pub use render::encode::Format;
pub use track::facts::{Bounds, End, Facts, Picture, Square, Step, ValueFacts, WalkerFacts};

/// Runs the Rust examples in the manual as doc tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
