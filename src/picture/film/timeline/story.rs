//! The shots of `camera = "story"`: two steps in close-up, the growth of the whole walk, and how it ends.

use super::pace;
use super::shot::{Act, Cue, Shot};

// The lengths of the passages, in seconds.
const BOARD: f64 = 0.8;
const LESSON: f64 = 3.0;
const APPROACH: f64 = 0.4;
const APPROACH_PER_STEP: f64 = 0.1;
const PAUSE: f64 = 0.2;
const DIVE: f64 = 0.8;
/// The seconds that are added to the zoom into the ending, and to the zoom back out, for each factor of e in that zoom.
const DIVE_PER_ZOOM: f64 = 0.2;
const LAST_STEP: f64 = 0.3;
const TRAP: f64 = 2.7;
const REMARK: f64 = 2.0;

/// The most seconds that a story of the default length spends on everything but the pull-back in which the walk grows.
/// Longer passages are sped up to fit.
const MOST_EXPLAINING: f64 = 12.9;
/// Where there is time to spare, the passages are stretched by up to this factor, to be easier to read.
const MOST_STRETCH: f64 = 1.4;
/// By default, the pull-back in which a long walk grows lasts this many seconds longer than all the rest of a story. It
/// then has half of the film even with the default hold on the last frame.
const GROWTH_SURPLUS: f64 = 2.0;
/// The most seconds a step that the pull-back of a story takes by default, which shortens it for a short walk.
const SLOWEST_STEP: f64 = 1.0;

/// The number of frames over which a cue fades in, so that nothing flashes.
const ONSET_FRAMES: usize = 5;

/// The shares of an explained move's time for showing its candidates, for striking some out, for the verdict, and for
/// making the move.
const MOVE_SHARES: [f64; 4] = [0.27, 0.3, 0.28, 0.15];
/// The shares of a trap's time for its candidates, for striking them out, and for the verdict.
const TRAP_SHARES: [f64; 3] = [0.22, 0.3, 0.48];

/// The facts about a story that set its timing.
pub struct Outline {
    /// The steps that the opening explains, in order.
    pub opening: Vec<LessonOutline>,
    pub finale: Finale,
    /// The scale of the ending's close-up divided by that of the whole picture.
    pub zoom: f64,
}

/// The facts about one explained step that set its timing.
#[derive(Clone, Copy)]
pub struct LessonOutline {
    pub step: u64,
    pub has_candidates: bool,
    pub strikes_some_out: bool,
}

/// The kind of close-up, if any, with which a story ends after the walk has grown.
#[derive(Clone, Copy, PartialEq)]
pub enum Finale {
    None,
    /// One closing sentence, such as on the smallest unvisited square or on where the walk stands.
    Remark,
    /// The last step, and why no other can follow it.
    Trap,
}

/// A part of a story that has one kind of motion.
struct Passage {
    seconds: f64,
    /// The number of steps that were made before the passage.
    steps: u64,
    motion: Motion,
}

#[derive(Clone, Copy)]
enum Motion {
    Held(Act),
    /// Fades a cue in, and then holds it.
    Cue(Act),
    /// Makes one step.
    Glide(Act),
    /// Makes this many steps while the camera moves to the next explained one.
    Approach(u64),
    /// Makes this many steps while the camera pulls back.
    PullBack(u64),
    Dive,
    Return,
}

pub fn seconds(outline: &Outline, steps: u64) -> f64 {
    passages(outline, steps).iter().map(|passage| passage.seconds).sum()
}

/// Returns `count` shots, without the final still. Each passage gets a share of them in proportion to its length.
pub fn shots(outline: &Outline, steps: u64, count: usize, fps: f64) -> Vec<Shot> {
    let shots_per_second = count as f64 / seconds(outline, steps);
    let mut shots = Vec::new();
    let mut end = 0.0;
    for passage in passages(outline, steps) {
        end += passage.seconds;
        let frames = (end * shots_per_second).round() as usize - shots.len();
        shots.extend(passage.shots(frames, fps));
    }
    shots
}

/// Returns the passages of the story of a walk with `total` steps, in order.
fn passages(outline: &Outline, total: u64) -> Vec<Passage> {
    let mut script = Script { passages: Vec::new(), steps: 0 };
    script.add(BOARD, Motion::Held(Act::Opening(Cue::Board)));
    for &lesson in &outline.opening {
        if lesson.step > 1 {
            let skipped = lesson.step - 1 - script.steps;
            script.add(APPROACH + APPROACH_PER_STEP * skipped as f64, Motion::Approach(skipped));
        }
        script.add_lesson(lesson);
    }
    let ends_in_close_up = outline.finale == Finale::Trap && script.steps < total;
    let growth_steps = total - script.steps - u64::from(ends_in_close_up);
    let growth = script.passages.len();
    script.add(0.0, Motion::PullBack(growth_steps));
    script.add(PAUSE, Motion::Held(Act::PullBack(1.0)));
    if outline.finale != Finale::None {
        let dive = DIVE + DIVE_PER_ZOOM * outline.zoom.ln().max(0.0);
        script.add(dive, Motion::Dive);
        if ends_in_close_up {
            script.add(LAST_STEP, Motion::Glide(Act::Ending(Cue::Board)));
        }
        if outline.finale == Finale::Trap {
            for (cue, share) in [Cue::Candidates, Cue::StruckOut, Cue::Verdict].into_iter().zip(TRAP_SHARES) {
                script.add(share * TRAP, Motion::Cue(Act::Ending(cue)));
            }
        } else {
            script.add(REMARK, Motion::Held(Act::Ending(Cue::Verdict)));
        }
        script.add(dive, Motion::Return);
    }

    let mut passages = script.passages;
    let wanted: f64 = passages.iter().map(|passage| passage.seconds).sum();
    let explaining = (MOST_STRETCH * wanted).min(MOST_EXPLAINING);
    passages.iter_mut().for_each(|passage| passage.seconds *= explaining / wanted);
    passages[growth].seconds = (explaining + GROWTH_SURPLUS).min(SLOWEST_STEP * growth_steps.max(1) as f64);
    passages
}

struct Script {
    passages: Vec<Passage>,
    steps: u64,
}

impl Script {
    fn add(&mut self, seconds: f64, motion: Motion) {
        self.passages.push(Passage { seconds, steps: self.steps, motion });
        self.steps += match motion {
            Motion::Glide(_) => 1,
            Motion::Approach(steps) | Motion::PullBack(steps) => steps,
            Motion::Held(_) | Motion::Cue(_) | Motion::Dive | Motion::Return => 0,
        };
    }

    fn add_lesson(&mut self, lesson: LessonOutline) {
        let [offer, strike, mut verdict, glide] = MOVE_SHARES.map(|share| share * LESSON);
        if lesson.strikes_some_out {
            self.add(offer, Motion::Cue(Act::Opening(Cue::Candidates)));
            self.add(strike, Motion::Cue(Act::Opening(Cue::StruckOut)));
        } else if lesson.has_candidates {
            self.add(offer + strike / 2.0, Motion::Cue(Act::Opening(Cue::Candidates)));
        } else {
            verdict += offer;
        }
        self.add(verdict, Motion::Cue(Act::Opening(Cue::Verdict)));
        self.add(glide, Motion::Glide(Act::Opening(Cue::Verdict)));
    }
}

impl Passage {
    fn shots(&self, frames: usize, fps: f64) -> Vec<Shot> {
        if frames == 0 {
            return Vec::new();
        }
        let before = self.steps as f64;
        let parts = (0..frames).map(|frame| (frame + 1) as f64 / (frames + 1) as f64);
        match self.motion {
            Motion::Held(act) => vec![Shot::new(before, act); frames],
            Motion::Cue(act) => {
                let onset = |frame: usize| ((frame + 1) as f64 / ONSET_FRAMES.min(frames) as f64).min(1.0);
                (0..frames).map(|frame| Shot { onset: onset(frame), ..Shot::new(before, act) }).collect()
            }
            Motion::Glide(act) => parts.map(|part| Shot::new(before + part, act)).collect(),
            Motion::Approach(steps) => {
                parts.map(|part| Shot::new(before + part * steps as f64, Act::Approach(part))).collect()
            }
            Motion::Dive => parts.map(|part| Shot::new(before, Act::Dive(part))).collect(),
            Motion::Return => parts.map(|part| Shot::new(before, Act::Return(part))).collect(),
            Motion::PullBack(steps) => {
                let made = pace::from_single_moves(steps as f64, frames, fps);
                let shot = |frame: usize| Shot {
                    speed: pace::speed_at(&made, frame),
                    ..Shot::new(before + made[frame], Act::PullBack(frame as f64 / frames as f64))
                };
                (0..frames).map(shot).collect()
            }
        }
    }
}
