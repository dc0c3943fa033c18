//! `camera = "story"`: where the camera stands in each part of the film, and what the subtitles say.
//!
//! A story opens on close-ups of two explained steps, pulls back while the walk grows, dives to the ending, and returns.

use super::action::Action;
use super::camera::{Aim, growing, smoothstep};
use super::choice::ShownChoice;
use super::lesson::Lesson;
use super::subtitles::Subtitles;
use super::tags;
use super::timeline::{Act, Cue, Finale, Outline, Shot};
use crate::base::quantity::grouped;
use crate::base::wording::counted;
use crate::board::{Extent, Point};
use crate::picture::composition::Composition;
use crate::render::scene::{Annotation, Content, PixelRect, View};
use crate::subject::Explainer;
use crate::subject::Subject;
use crate::track::{KeptSteps, Moment};

/// The least width and height of a close-up, in squares.
const LEAST_SQUARES: f64 = 5.0;
/// The least width and height of a trap's close-up, in squares. From any closer, its blue discs would fill enough of
/// the picture to make it flash.
const LEAST_TRAP_SQUARES: f64 = 9.3;
/// The margin around a close-up, in squares.
const MARGIN: f64 = 0.15;
/// The share of the pull-back over which the camera leaves the opening's close-up.
const LEAVING_SHARE: f64 = 0.15;
/// The share of the pull-back over which the opening's last subtitle fades.
const OPENING_LINGERS: f64 = 0.04;
/// The share of the return over which the ending's last subtitle fades.
const ENDING_LINGERS: f64 = 0.3;
/// The share of their brightness that the older steps lose at the ending.
const SHADE: f64 = 0.22;

/// The ways in which the story of a walk differs from that of a placement or a filling.
struct Manner {
    /// The finale of a story that ends in no trap.
    finale: Finale,
    has_head: bool,
    /// Formats the title of a step from its number: step 3 is "Step 3" of a walk, but "Piece 4" of a placement.
    title: fn(u64) -> String,
}

impl Manner {
    fn new(subject: &Subject) -> Self {
        match subject {
            Subject::Walk(_) => {
                Self { finale: Finale::Remark, has_head: true, title: |step| format!("Step {}", grouped(step)) }
            }
            // The first piece is step 0.
            Subject::Cells(_) | Subject::Series(_) => {
                Self { finale: Finale::None, has_head: false, title: |step| format!("Piece {}", grouped(step + 1)) }
            }
        }
    }
}

pub struct Story<'a> {
    manner: Manner,
    explainer: Explainer<'a>,
    ending: &'a Moment,
    /// The smallest unvisited square, on which a story with no trap ends. It is `None` if there is none, or if it is
    /// irrelevant to the rule.
    unvisited: Option<Point>,
    /// The steps that the opening explains. There is at least one.
    opening: Vec<Lesson>,
    trap: Option<Lesson>,
    subtitles: Subtitles,
    ending_aim: Aim,
    whole: Aim,
}

impl<'a> Story<'a> {
    /// Plans the story of a walk that has at least one step. `heading` is the text at the top of the picture during the
    /// opening.
    pub fn new(composition: &Composition<'a>, explainer: Explainer<'a>, heading: &str) -> Self {
        let ending = &composition.track.ending;
        let view = composition.frame.view;
        let opening = Lesson::opening(&explainer, ending.steps, view.projection);
        let trap = Lesson::trap(&explainer, ending.steps, view.projection);
        let unvisited = if composition.style.settings.marks_unvisited { ending.unvisited } else { None };
        let (finale, least_squares) = match &trap {
            Some(trap) => (trap.extent, LEAST_TRAP_SQUARES),
            None => (Extent::at(unvisited.unwrap_or(ending.last), view.projection), LEAST_SQUARES),
        };
        let subtitles = Subtitles::new(composition, heading);
        Self {
            ending_aim: close_up(finale, least_squares, &subtitles, false),
            whole: Aim::from_view(&view),
            manner: Manner::new(composition.subject),
            explainer,
            ending,
            unvisited,
            opening,
            trap,
            subtitles,
        }
    }

    pub fn outline(&self) -> Outline {
        let finale = if self.trap.is_some() { Finale::Trap } else { self.manner.finale };
        let opening = self.opening.iter().map(Lesson::outline).collect();
        Outline { opening, finale, zoom: self.ending_aim.scale / self.whole.scale }
    }

    /// Returns where the camera points in each of `shots`.
    pub fn aims(&self, composition: &Composition, steps: &KeptSteps, shots: &[Shot]) -> Vec<Aim> {
        let is_growing = |shot: &Shot| matches!(shot.act, Act::PullBack(..1.0) | Act::Walk);
        let growing_shots: Vec<Shot> = shots.iter().copied().filter(is_growing).collect();
        let mut growing = growing(composition, steps, self.whole, &growing_shots).into_iter();
        let close_ups: Vec<Aim> =
            self.opening.iter().map(|lesson| close_up(lesson.extent, LEAST_SQUARES, &self.subtitles, true)).collect();
        let last = close_ups.len() - 1;
        let next_lesson =
            |shot: &Shot| self.opening.partition_point(|lesson| lesson.explanation.step <= shot.steps()).min(last);
        let aim = |shot: &Shot| match shot.act {
            Act::Opening(_) => close_ups[next_lesson(shot)],
            Act::Approach(part) => {
                let next = next_lesson(shot);
                close_ups[next.saturating_sub(1)].towards(close_ups[next], smoothstep(part))
            }
            Act::PullBack(part @ ..1.0) => {
                let so_far = self.above_the_counter(growing.next().unwrap_or(self.whole));
                close_ups[last].towards(so_far, smoothstep(part / LEAVING_SHARE))
            }
            Act::PullBack(_) => self.above_the_counter(self.whole),
            Act::Dive(part) => self.above_the_counter(self.whole).towards(self.ending_aim, smoothstep(part)),
            Act::Ending(_) => self.ending_aim,
            Act::Return(part) => self.ending_aim.towards(self.whole, smoothstep(part)),
            Act::Walk | Act::Track => self.whole,
        };
        shots.iter().map(aim).collect()
    }

    /// Returns an aim that shows the same squares as `aim` in the part of the picture above the step counter.
    fn above_the_counter(&self, aim: Aim) -> Aim {
        let height = self.subtitles.area.height() as f64;
        let counter = self.subtitles.counter_height() as f64;
        let scale = aim.scale * (1.0 - counter / height);
        Aim { y: aim.y - counter / 2.0 / scale, scale, ..aim }
    }

    /// Returns the part of the picture that the ending's subtitles leave clear during `act`. It is the whole area
    /// before the dive, shrinks smoothly during the dive, and grows again during the return.
    pub fn clear_area(&self, act: Act) -> PixelRect {
        let area = self.subtitles.area;
        let covered = (area.bottom - self.subtitles.room(false).bottom) as f64 * nearness_to_the_ending(act);
        PixelRect { bottom: area.bottom - covered as i64, ..area }
    }

    /// Returns the part of the picture in which numbers are written during `act`, so that no band of words cuts them.
    pub fn uncovered(&self, act: Act) -> PixelRect {
        self.subtitles.room(matches!(act, Act::Opening(_) | Act::Approach(_) | Act::PullBack(..LEAVING_SHARE)))
    }

    /// Adapts `action` to the story at `shot`: sets the candidates to show, whether the head is drawn, whether marks
    /// are hidden for a close-up, and how much the older steps are dimmed.
    pub fn direct<'b>(&'b self, shot: Shot, action: &mut Action<'b>) {
        action.choice = self.choice(shot);
        let is_told = shot.steps() == self.ending.steps && shot.act == Act::Ending(Cue::Verdict) && shot.onset == 1.0;
        let is_in_a_close_up = match shot.act {
            Act::Opening(_) | Act::Approach(_) | Act::PullBack(..LEAVING_SHARE) => true,
            Act::Dive(_) | Act::Ending(_) => self.trap.is_some(),
            Act::PullBack(_) | Act::Return(_) | Act::Walk | Act::Track => false,
        };
        action.hides_marks = is_in_a_close_up && !is_told;
        action.has_head |= action.hides_marks && shot.progress > 0.0;
        action.has_head &= self.manner.has_head;
        action.shade = SHADE * nearness_to_the_ending(shot.act);
    }

    /// Returns the tags that give each candidate's deciding value, if `shot` has any. They fade in with the candidates.
    pub fn tags(&self, shot: Shot, view: &View) -> Option<Annotation> {
        let ShownChoice { lesson, cue, onset } = self.choice(shot)?;
        let tags = Annotation::new(view.area, Content::Shapes(tags::shapes(lesson.values(cue)?, view)));
        Some(if cue == Cue::Candidates { tags.faded(onset) } else { tags })
    }

    /// Returns the bands of words in `shot`. The last words of a close-up fade as the camera leaves it.
    pub fn subtitles(&self, shot: Shot) -> Vec<Annotation> {
        let counter = self.subtitles.below(&(self.manner.title)(shot.steps()), &[]);
        let last_seen = |act: Act, steps: u64| self.commentary(Shot { act, progress: steps as f64, ..shot });
        let last_explained = self.opening[self.opening.len() - 1].explanation.step;
        let mut layers = match shot.act {
            Act::Opening(_) | Act::Approach(_) => vec![self.commentary(shot), self.subtitles.above()],
            Act::PullBack(part) => vec![
                counter,
                last_seen(Act::Opening(Cue::Verdict), last_explained - 1)
                    .faded(1.0 - smoothstep(part / OPENING_LINGERS)),
                self.subtitles.above().faded(1.0 - smoothstep(part / LEAVING_SHARE)),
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

    /// Returns the choice of the next step that `shot` shows, or `None` unless the shot is a close-up in which the
    /// story explains that step.
    fn choice(&self, shot: Shot) -> Option<ShownChoice<'_>> {
        let (Act::Opening(cue) | Act::Ending(cue)) = shot.act else { return None };
        let lesson =
            self.opening.iter().chain(&self.trap).find(|lesson| lesson.explanation.step == shot.steps() + 1)?;
        Some(ShownChoice { lesson, cue, onset: shot.onset })
    }

    /// Returns the band below a close-up, which says what `shot` shows.
    fn commentary(&self, shot: Shot) -> Annotation {
        let is_over = shot.steps() == self.ending.steps;
        let title = if is_over {
            format!("After {}", counted(shot.steps(), "step"))
        } else if shot.progress.fract() > 0.0 {
            (self.manner.title)(shot.steps() + 1)
        } else {
            format!("Choosing {}", (self.manner.title)(shot.steps() + 1).to_lowercase())
        };
        let lines = match self.choice(shot) {
            Some(choice) => self.sentences(&choice),
            None if is_over => [self.closing_sentence(), String::new()],
            None => Default::default(),
        };
        self.subtitles.below(&title, &lines)
    }

    /// Returns the two lines of commentary on a choice. The first says which squares are on offer, or why some are
    /// struck out. The second says what the gold tags or discs mean, until the verdict takes its place.
    fn sentences(&self, &ShownChoice { lesson, cue, .. }: &ShownChoice) -> [String; 2] {
        let objections = self.explainer.objections(&lesson.explanation);
        let is_struck = cue >= Cue::StruckOut && !objections.is_empty();
        let first = if is_struck { objections } else { self.explainer.offer(&lesson.explanation) };
        let second = if cue == Cue::Verdict {
            self.explainer.verdict(&lesson.explanation)
        } else if let Some(values) = lesson.values(cue) {
            format!("Gold: the {}.", values.name)
        } else if cue > Cue::Board && !lesson.attacked.is_empty() {
            "Gold: the squares that are attacked.".into()
        } else {
            String::new()
        };
        [first, second]
    }

    /// Returns the last sentence of a story whose walk is not trapped.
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

/// Returns how close the camera is to the ending's close-up, from 0 to 1.
pub fn nearness_to_the_ending(act: Act) -> f64 {
    match act {
        Act::Dive(part) => part,
        Act::Ending(_) => 1.0,
        Act::Return(part) => 1.0 - part,
        Act::Opening(_) | Act::Approach(_) | Act::PullBack(_) | Act::Walk | Act::Track => 0.0,
    }
}

/// Returns the aim that centres `extent` in the room that the subtitles leave, as large as fits. The extent counts as
/// at least `least_squares` wide and high.
fn close_up(extent: Extent, least_squares: f64, subtitles: &Subtitles, has_heading: bool) -> Aim {
    let room = subtitles.room(has_heading);
    let scale_for = |pixels: usize, squares: f64| pixels.max(1) as f64 / (squares.max(least_squares) + 2.0 * MARGIN);
    let scale = scale_for(room.width(), extent.width()).min(scale_for(room.height(), extent.height()));
    let (x, y) = extent.centre();
    Aim { x, y: y + (room.centre().y - subtitles.area.centre().y) / scale, scale }
}
