//! `camera = "story"`: which moves are explained, where the camera stands for them, and what is said.

use super::action::Action;
use super::camera::{Aim, growing, smoothstep};
use super::choice::Choice;
use super::subtitles::Subtitles;

use crate::base::quantity::grouped;
use crate::base::wording::counted;
use crate::board::{Extent, Point, Projection};
use crate::picture::composition::Composition;

use super::timeline::{Act, ChoiceOutline, Cue, Outline, Shot};
use crate::engine::{Explanation, Reason, Standing};
use crate::render::scene::{Annotation, PixelRect};
use crate::subject::Explainer;
use crate::track::{KeptSteps, Moment};

const OPENING_MOVES: u64 = 4;
const LAST_MOVES: u64 = 2;
/// A close-up takes in no more moves once it is this many squares across, and is at least the second.
const MOST_SQUARES: f64 = 11.0;
const LEAST_SQUARES: f64 = 5.0;
/// It leaves out the candidates that are further than this, and further than the one that is taken.
const CANDIDATE_REACH: i32 = 4;
/// In squares.
const MARGIN: f64 = 0.4;
/// The opening gives way over this share of the pull-back.
const LEAVING_SHARE: f64 = 0.25;
/// A close-up's last words fade over these shares of the pull-back and of the return.
const OPENING_LINGERS: f64 = 0.06;
const ENDING_LINGERS: f64 = 0.3;
/// At the ending, the share of their brightness that the older steps lose.
const SHADE: f64 = 0.22;

pub struct Story<'a> {
    explainer: Explainer<'a>,
    ending: &'a Moment,
    /// The smallest unvisited square, if the story may end there.
    unvisited: Option<Point>,
    opening: Vec<Explanation>,
    /// The last moves and then the trap; or none, if the walk is not trapped.
    trap: Vec<Explanation>,
    subtitles: Subtitles,
    opening_aim: Aim,
    ending_aim: Aim,
    whole: Aim,
}

impl<'a> Story<'a> {
    pub fn new(composition: &Composition<'a>, explainer: Explainer<'a>, rule: &str) -> Self {
        let ending = &composition.track.ending;
        let view = composition.frame.view;
        let mut opening = explainer.explain(1..OPENING_MOVES.min(ending.steps) + 1);
        while opening.len() > 1 && extent_of(&opening, view.projection).longer_side() > MOST_SQUARES {
            opening.pop();
        }
        let mut trap = last_moves(&explainer, ending.steps, ending.steps - opening.len() as u64);
        while trap.len() > 1 && extent_of(&trap, view.projection).longer_side() > MOST_SQUARES {
            trap.remove(0);
        }
        let unvisited = ending.unvisited.filter(|_| composition.style.settings.marks_unvisited);
        let goal = Extent::at(unvisited.unwrap_or(ending.last), view.projection);
        let finale = if trap.is_empty() { goal } else { extent_of(&trap, view.projection) };
        let subtitles = Subtitles::new(composition, rule);
        Self {
            opening_aim: close_up(extent_of(&opening, view.projection), &subtitles, true),
            ending_aim: close_up(finale, &subtitles, false),
            whole: Aim::of(&view),
            explainer,
            ending,
            unvisited,
            opening,
            trap,
            subtitles,
        }
    }

    pub fn outline(&self) -> Outline {
        Outline {
            opening: self.opening.iter().map(choice_outline).collect(),
            last_moves: self.trap.split_last().map(|(_, moves)| moves.iter().map(choice_outline).collect()),
            zoom: self.ending_aim.scale / self.whole.scale,
        }
    }

    pub fn aims(&self, composition: &Composition, steps: &KeptSteps, shots: &[Shot]) -> Vec<Aim> {
        let is_growing = |shot: &Shot| matches!(shot.act, Act::PullBack(..1.0) | Act::Walk);
        let growing_shots: Vec<Shot> = shots.iter().copied().filter(is_growing).collect();
        let mut growing = growing(composition, steps, self.whole, &growing_shots).into_iter();
        let aim = |shot: &Shot| match shot.act {
            Act::Opening(_) => self.opening_aim,
            Act::PullBack(part @ ..1.0) => {
                let so_far = self.above_the_counter(growing.next().unwrap_or(self.whole));
                self.opening_aim.towards(so_far, smoothstep(part / LEAVING_SHARE))
            }
            Act::PullBack(_) => self.above_the_counter(self.whole),
            Act::Dive(part) => self.above_the_counter(self.whole).towards(self.ending_aim, smoothstep(part)),
            Act::Ending(_) => self.ending_aim,
            Act::Return(part) => self.ending_aim.towards(self.whole, smoothstep(part)),
            Act::Walk | Act::Track => self.whole,
        };
        shots.iter().map(aim).collect()
    }

    /// Shows the same squares in what the step counter leaves of the picture.
    fn above_the_counter(&self, aim: Aim) -> Aim {
        let height = self.subtitles.area.height() as f64;
        let counter = self.subtitles.counter_height() as f64;
        let scale = aim.scale * (1.0 - counter / height);
        Aim { y: aim.y - counter / 2.0 / scale, scale, ..aim }
    }

    /// The part of the picture that no words cover. It changes smoothly, though the words come and go at once.
    pub fn clear_area(&self, act: Act) -> PixelRect {
        let area = self.subtitles.area;
        let covered = (area.bottom - self.subtitles.room(false).bottom) as f64 * nearness_to_the_ending(act);
        PixelRect { bottom: area.bottom - covered as i64, ..area }
    }

    pub fn direct<'b>(&'b self, shot: Shot, action: &mut Action<'b>) {
        action.choice = self.choice(shot);
        let is_told = shot.steps() == self.ending.steps && shot.act == Act::Ending(Cue::Verdict) && shot.onset == 1.0;
        let is_in_a_close_up = match shot.act {
            Act::Opening(_) | Act::PullBack(..LEAVING_SHARE) => true,
            Act::Dive(_) | Act::Ending(_) => !self.trap.is_empty(),
            Act::PullBack(_) | Act::Return(_) | Act::Walk | Act::Track => false,
        };
        action.hides_marks = is_in_a_close_up && !is_told;
        action.has_head |= action.hides_marks && shot.progress > 0.0;
        action.shade = SHADE * nearness_to_the_ending(shot.act);
    }

    /// Those of a close-up linger as the camera leaves it.
    pub fn subtitles(&self, shot: Shot) -> Vec<Annotation> {
        let counter = self.subtitles.below(&format!("Step {}", grouped(shot.steps())), &[]);
        let last_seen = |act: Act, steps: u64| self.commentary(Shot { act, progress: steps as f64, ..shot });
        let in_opening = nearness_to_the_opening(shot.act);
        let mut layers = match shot.act {
            Act::Opening(_) => vec![self.commentary(shot), self.subtitles.above()],
            Act::PullBack(part) => vec![
                counter,
                last_seen(Act::Opening(Cue::Verdict), self.opening.len() as u64 - 1)
                    .faded(1.0 - smoothstep(part / OPENING_LINGERS)),
                self.subtitles.above().faded(in_opening),
            ],
            Act::Dive(_) => vec![counter],
            Act::Ending(_) => vec![self.commentary(shot)],
            Act::Return(part) => vec![
                counter.faded(smoothstep(2.0 - 2.0 * part)),
                last_seen(Act::Ending(Cue::Verdict), self.ending.steps).faded(1.0 - smoothstep(part / ENDING_LINGERS)),
            ],
            Act::Walk | Act::Track => Vec::new(),
        };
        layers.retain(|layer| layer.opacity > 0);
        layers
    }

    fn choice(&self, shot: Shot) -> Option<Choice<'_>> {
        let (Act::Opening(cue) | Act::Ending(cue)) = shot.act else { return None };
        let mut explanations = self.opening.iter().chain(&self.trap);
        Some(Choice {
            explanation: explanations.find(|explanation| explanation.step == shot.steps() + 1)?,
            cue,
            onset: shot.onset,
        })
    }

    fn commentary(&self, shot: Shot) -> Annotation {
        let title = match shot.steps() {
            steps if steps == self.ending.steps => format!("After {}", counted(steps, "step")),
            steps => format!("Step {}", grouped(steps + 1)),
        };
        let Some(Choice { explanation, cue, .. }) = self.choice(shot) else {
            return self.subtitles.below(&title, &[self.closing_sentence()]);
        };
        let objections = self.explainer.objections(explanation);
        let is_struck = cue >= Cue::StruckOut && !objections.is_empty();
        let first = if is_struck { objections } else { self.explainer.offer(explanation) };
        let verdict = (cue == Cue::Verdict).then(|| self.explainer.verdict(explanation));
        self.subtitles.below(&title, &Vec::from_iter([first].into_iter().chain(verdict)))
    }

    /// For a walk that is not trapped.
    fn closing_sentence(&self) -> String {
        if let Some(words) = self.ending.open_rays_in_words() {
            return words;
        }
        let Moment { board, last, .. } = *self.ending;
        match (self.unvisited.map(|square| board.number_of(square)), self.ending.unvisited_scope.is_filtered) {
            (Some(number), false) => format!("The smallest square still unvisited is {number}."),
            (Some(number), true) => format!("The smallest allowed square still unvisited is {number}."),
            (None, _) => format!("The walk now stands on square {}.", board.number_of(last)),
        }
    }
}

/// From 0 to 1.
fn nearness_to_the_opening(act: Act) -> f64 {
    match act {
        Act::Opening(_) => 1.0,
        Act::PullBack(part) => 1.0 - smoothstep(part / LEAVING_SHARE),
        Act::Dive(_) | Act::Ending(_) | Act::Return(_) | Act::Walk | Act::Track => 0.0,
    }
}

pub fn nearness_to_the_ending(act: Act) -> f64 {
    match act {
        Act::Dive(part) => part,
        Act::Ending(_) => 1.0,
        Act::Return(part) => 1.0 - part,
        Act::Opening(_) | Act::PullBack(_) | Act::Walk | Act::Track => 0.0,
    }
}

fn choice_outline(explanation: &Explanation) -> ChoiceOutline {
    match explanation.squares_that(Standing::Passes).len() {
        _ if explanation.candidates.is_empty() => ChoiceOutline::NoCandidates,
        passing if passing == explanation.candidates.len() => ChoiceOutline::NoneStruckOut,
        _ => ChoiceOutline::SomeStruckOut,
    }
}

/// With the trap after them; or none, if there is no trap.
fn last_moves(explainer: &Explainer, steps: u64, at_most: u64) -> Vec<Explanation> {
    if !explainer.may_be_trapped() {
        return Vec::new();
    }
    let explanations = explainer.explain(steps + 1 - LAST_MOVES.min(at_most)..steps + 2);
    if explanations.last().is_some_and(|last| last.reason == Reason::Trapped) { explanations } else { Vec::new() }
}

/// Of at least one step, with its candidates.
fn extent_of(explanations: &[Explanation], projection: Projection) -> Extent {
    let mut extent = Extent::at(explanations[0].from, projection);
    for Explanation { from, candidates, taken, .. } in explanations {
        let reach = taken.map_or(0, |square| (square - *from).reach()).max(CANDIDATE_REACH);
        let is_near = |square: &Point| taken.is_none() || (*square - *from).reach() <= reach;
        for square in candidates.iter().map(|candidate| candidate.square).filter(is_near).chain(*taken) {
            extent = extent.including(square, projection);
        }
    }
    extent
}

/// Fills the room that the subtitles leave.
fn close_up(extent: Extent, subtitles: &Subtitles, has_rule: bool) -> Aim {
    let room = subtitles.room(has_rule);
    let scale_for = |pixels: usize, squares: f64| pixels.max(1) as f64 / (squares.max(LEAST_SQUARES) + 2.0 * MARGIN);
    let scale = scale_for(room.width(), extent.width()).min(scale_for(room.height(), extent.height()));
    let (x, y) = extent.centre();
    Aim { x, y: y + (room.centre().y - subtitles.area.centre().y) / scale, scale }
}
