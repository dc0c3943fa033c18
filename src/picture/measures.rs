//! What a picture needs to know of the squares that it shows. None of it depends on the picture's size.

use super::cells::CellStudy;
use super::foremost::Foremost;
use super::layout::medium::{Medium, keep_for_still};
use super::square_reader::SquareReader;
use super::style::Style;
use crate::subject::OnBoard;
use crate::track::{LISTED_STEPS, Path, StepSet, Survey, Track};
use std::sync::Arc;

/// A walk that visits its squares more than this many times each, on average, is repetitive: finding the steps that
/// show is then quicker than drawing all of them.
const REPETITIVE_VISITS: u64 = 16;
/// A walk of unit steps whose lines are fewer squares apart than this visits nearly every square of the area that it spans.
const FILLED_SPACING: f64 = 1.2;
/// A walk is sparse if the area that it covers has at least this many squares for each step.
const SPARSE_SQUARES: f64 = 2.0;

/// The measurements of a subject on a board from which pens and scales are chosen.
pub struct Measures<'a> {
    pub on_board: &'a OnBoard,
    pub track: &'a Track,
    pub reader: SquareReader<'a>,
    /// The cells, if the picture can have any.
    pub cells: Option<CellStudy<'a>>,
    /// A downsampled map of the path, if a run for this picture alone would have stored one in place of the steps.
    /// Drawing from the map makes the pixels independent of which other outputs were requested.
    overview: Option<Path>,
    /// The typical distance between neighbouring lines of the path, in squares.
    pub spacing: f64,
    pub detours: Option<Arc<StepSet>>,
    /// The walker of a team that the others would bury, and which is therefore drawn in front of them.
    pub foremost: Option<Foremost>,
    /// Whether the walk visits its squares so often that most steps are likely to be hidden by others with the same
    /// ends.
    pub is_repetitive: bool,
    /// Whether the walk looks like one thin line from afar.
    pub is_a_thread: bool,
    /// Whether nearly all of the steps follow rows, columns or diagonals.
    pub is_straight: bool,
    /// Whether the walk may return to a square, and has lines in three or more directions, so that they bunch up where
    /// they cross.
    pub has_knots: bool,
    /// Whether `has_knots` holds and the walk has diagonal or longer steps, or else visits nearly every square of its
    /// area. `spacing` is then halved, since each line has half the room.
    pub crosses_diagonally: bool,
}

impl<'a> Measures<'a> {
    pub fn new(reader: SquareReader<'a>, cells: Option<CellStudy<'a>>, style: &Style, medium: Medium) -> Self {
        let settings = &style.settings;
        let on_board = reader.on_board;
        let track = &*on_board.track;
        let tally = &track.tally;
        let is_surveyed = tally.steps < LISTED_STEPS && !settings.layers.is_just_cells();
        let Survey { mut spacing, detours, is_a_thread, is_straight } = match track.path.lines() {
            Some(list) if is_surveyed => Survey::new(tally, list, on_board.retraces),
            _ => Survey::rough(tally),
        };
        let has_diagonals = track.ending.longest.is_some_and(|longest| longest.size == 2);
        let leaps = tally.shortest > 1;
        let lattice = tally.board.lattice();
        let has_knots = on_board.recrosses && (has_diagonals || leaps || !lattice.is_rectangular());
        // The survey counts one line to each square. A leaper that wanders has many more in its knots, and so has a
        // walk that fills a hexagonal board.
        let is_filled = spacing * track.ending.stride.max(1.0) < FILLED_SPACING;
        let crosses_diagonally = has_knots && (has_diagonals || if leaps { !is_filled } else { is_filled });
        spacing *= lattice.row_height().powi(2);
        if crosses_diagonally {
            spacing /= 2.0;
        }
        let overview =
            if medium.is_moving { None } else { track.overview(keep_for_still(settings, tally.board.lattice())) };
        let is_repetitive = tally.steps > REPETITIVE_VISITS * tally.visited.most_squares();
        let detours = if on_board.retraces { None } else { detours.map(Arc::new) };
        Self {
            on_board,
            track,
            reader,
            cells,
            overview,
            is_repetitive,
            is_a_thread,
            is_straight,
            has_knots,
            crosses_diagonally,
            spacing,
            detours,
            foremost: Foremost::find(track, settings),
        }
    }

    /// Returns whether the walk leaves most squares empty in the area that it covers.
    pub fn is_sparse(&self) -> bool {
        self.spacing * self.track.ending.stride >= SPARSE_SQUARES
    }

    /// Returns whether the walk is sparse and has no unit steps. Its lines then bunch up in knots, although it may never
    /// return to a square.
    pub fn is_a_wandering_leaper(&self) -> bool {
        self.track.tally.shortest > 1 && self.is_sparse()
    }

    /// Returns how coarsely the walk was stored: in blocks that are 2^zoom squares across.
    pub fn zoom(&self) -> u32 {
        self.path().zoom().max(self.cells.as_ref().map_or(0, CellStudy::zoom))
    }

    pub fn path(&self) -> &Path {
        self.overview.as_ref().unwrap_or(&self.track.path)
    }
}
