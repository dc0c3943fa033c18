//! A walk: the steps of one walker or of a team, as lines on their board.

use super::run::Run;
use super::{OnBoard, Subject, Words};
use crate::base::quantity::grouped;
use crate::base::wording::{counted, plural};
use crate::board::Point;
use crate::recipe::{Rule, RuleCore};
use crate::render::scene::explorer::Readout;
use crate::track::{Moment, Stop, Track};
use std::sync::{Arc, OnceLock};

/// The paths of one walker or of a team.
pub struct WalkSubject {
    pub run: Arc<Run>,
    pub on_board: OnBoard,
    each_walker: OnceLock<Vec<Subject>>,
}

impl WalkSubject {
    pub fn new(run: Run) -> Self {
        let track = run.track.clone();
        Self::from_track(run.into(), track)
    }

    /// Returns the path of each walker of a team by itself, or `None` if the steps were not kept.
    pub fn each_walker(&self) -> Option<&[Subject]> {
        let track = &self.on_board.track;
        let steps = track.steps()?;
        let alone =
            |walker| Subject::Walk(Self::from_track(self.run.clone(), track.walker_alone(steps, walker).into()));
        Some(self.each_walker.get_or_init(|| (1..=track.tally.walkers()).map(alone).collect()))
    }

    /// Creates the subject that draws `track`, which is that of `run` or of one of its walkers.
    fn from_track(run: Arc<Run>, track: Arc<Track>) -> Self {
        let retraces = run.settings.rule.may_revisit();
        let recrosses = run.settings.rule.may_cross_its_path();
        let rule = run.settings.rule.core();
        let ending = &track.ending;
        let is_trapped_by_the_edge = ends_by_the_edge(&run.settings.rule, &run.track.ending);
        let words = Words {
            extent: extent(ending),
            size: counted(ending.steps, "step"),
            opening: opening(rule, ending, is_trapped_by_the_edge),
            under_way: format!("{} {}", Words::under_way("walk", ending), Words::heads(ending.walkers())),
            item: "step",
            reached_square: Some("visited square"),
            readout: Readout::Visits,
            counter,
        };
        let on_board =
            OnBoard { retraces, recrosses, is_trapped_by_the_edge, ..OnBoard::new(track, rule.label.clone(), words) };
        Self { run, on_board, each_walker: OnceLock::new() }
    }
}

fn extent(ending: &Moment) -> String {
    match ending.steps {
        0 => "the starting square".into(),
        1 => "the first step".into(),
        steps if ending.is_final() => format!("all {steps} steps"),
        steps => format!("the first {steps} steps"),
    }
}

fn opening(rule: &RuleCore, ending: &Moment, is_trapped_by_the_edge: bool) -> String {
    let whose = if rule.walkers > 1 {
        format!("{} walkers that take turns", rule.walkers)
    } else if rule.listing.terms_per_step() == Some(1) {
        format!("the walk ({})", plural(ending.steps + 1, "term"))
    } else {
        "the walk".into()
    };
    if ending.is_a_tour {
        return format!("The picture shows {} of {whose}, which is a tour of the board.", extent(ending));
    }
    let outcome = match (&ending.stop, ending.walker_that_stopped_all()) {
        (_, Some(walker)) => format!(", after which walker {walker} is trapped"),
        (Some(Stop::Trapped(_)), _) if rule.walkers > 1 => ", after which all are trapped".into(),
        (Some(Stop::Trapped(_)), _) if is_trapped_by_the_edge => {
            ", after which it is trapped, partly by the edge of the board".into()
        }
        (Some(Stop::Trapped(_)), _) => ", after which it is trapped".into(),
        (Some(Stop::Tied(_)), _) => ", after which a tie ends it".into(),
        _ => String::new(),
    };
    format!("The picture shows {} of {whose}{outcome}.", extent(ending))
}

/// Returns whether a walker is trapped on a square from which some of its leaps would leave the board.
fn ends_by_the_edge(rule: &Rule, ending: &Moment) -> bool {
    let Rule::Walk(walk) = rule else { return false };
    let is_by_the_edge = |walker: u16, square: Point| {
        let leaps = walk.pieces[walk.pieces.index_of(walker)].directions().unwrap_or_default();
        leaps.iter().any(|&leap| !ending.board.numbering.contains(square + leap))
    };
    if ending.members.is_empty() {
        return ending.is_trapped() && is_by_the_edge(1, ending.end_square());
    }
    (1..).zip(&ending.members).any(|(walker, member)| member.trap.is_some() && is_by_the_edge(walker, member.last))
}

fn counter(moment: &Moment, total: u64) -> String {
    if moment.steps < total {
        format!("Step {} of {}", grouped(moment.steps), grouped(total))
    } else if moment.is_a_tour {
        format!("A tour of {}", counted(total, "step"))
    } else if moment.is_trapped() {
        format!("{}, then trapped", counted(total, "step"))
    } else {
        counted(total, "step")
    }
}
