//! The shots of `camera = "story"`: the first moves one by one, the whole walk, and how it ends.

use super::pace;
use super::shot::{Act, Cue, GLIDING_MOVES_PER_SECOND, Shot};

// In seconds.
const BOARD: f64 = 1.2;
const FIRST_MOVE: f64 = 2.6;
const QUICKEST_MOVE: f64 = 1.5;
/// Each move of the opening is so much quicker than the one before, as the viewer catches on.
const QUICKENING: f64 = 0.3;
const LAST_MOVE: f64 = 1.4;
const TRAP: f64 = 3.6;
const UNVISITED: f64 = 2.8;
const QUICKEST_PULL_BACK: f64 = 1.0;
const SLOWEST_PULL_BACK: f64 = 6.0;
const PAUSE: f64 = 0.5;
const DIVE: f64 = 1.0;
/// For each factor of e in its zoom.
const DIVE_PER_ZOOM: f64 = 0.3;

/// A cue comes in over so many frames, so that nothing flashes.
const ONSET_FRAMES: usize = 5;

/// The shares of a move's time for its candidates, for striking some out, for the verdict, and for gliding.
const MOVE_SHARES: [f64; 4] = [0.25, 0.25, 0.27, 0.23];
const TRAP_SHARES: [f64; 3] = [0.22, 0.3, 0.48];

/// What a story has to tell.
pub struct Outline {
    pub opening: Vec<ChoiceOutline>,
    /// The moves that lead into the trap, if there is one.
    pub last_moves: Option<Vec<ChoiceOutline>>,
    /// The factor by which the camera closes in on the ending.
    pub zoom: f64,
}

/// What there is to show of one move.
#[derive(Clone, Copy, PartialEq)]
pub enum ChoiceOutline {
    NoCandidates,
    NoneStruckOut,
    SomeStruckOut,
}

/// A stretch of the story.
struct Passage {
    seconds: f64,
    /// The steps that were made before it.
    steps: u64,
    motion: Motion,
}

#[derive(Clone, Copy)]
enum Motion {
    Held(Act),
    /// Comes in, and is then held.
    Cue(Act),
    /// Makes one step.
    Glide(Act),
    /// Makes so many steps.
    PullBack(u64),
    Dive,
    Return,
}

pub fn seconds(outline: &Outline, steps: u64) -> f64 {
    passages(outline, steps).iter().map(|passage| passage.seconds).sum()
}

/// So many shots, without the still. The passages share them by their lengths.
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

fn passages(outline: &Outline, total: u64) -> Vec<Passage> {
    let mut script = Script { passages: Vec::new(), steps: 0 };
    script.add(BOARD, Motion::Held(Act::Opening(Cue::Board)));
    for &choice_outline in &outline.opening {
        script.add_move(
            choice_outline,
            (FIRST_MOVE - QUICKENING * script.steps as f64).max(QUICKEST_MOVE),
            Act::Opening,
        );
    }
    let last_moves = outline.last_moves.as_deref().unwrap_or_default();
    let rushed = total - last_moves.len() as u64 - script.steps;
    let pull_back = (rushed as f64 / GLIDING_MOVES_PER_SECOND).clamp(QUICKEST_PULL_BACK, SLOWEST_PULL_BACK);
    script.add(pull_back, Motion::PullBack(rushed));
    script.add(PAUSE, Motion::Held(Act::PullBack(1.0)));
    let dive = DIVE + DIVE_PER_ZOOM * outline.zoom.ln().max(0.0);
    script.add(dive, Motion::Dive);
    for &choice_outline in last_moves {
        script.add_move(choice_outline, LAST_MOVE, Act::Ending);
    }
    if outline.last_moves.is_some() {
        for (cue, share) in [Cue::Candidates, Cue::StruckOut, Cue::Verdict].into_iter().zip(TRAP_SHARES) {
            script.add(share * TRAP, Motion::Cue(Act::Ending(cue)));
        }
    } else {
        script.add(UNVISITED, Motion::Held(Act::Ending(Cue::Verdict)));
    }
    script.add(dive, Motion::Return);
    script.passages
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
            Motion::PullBack(steps) => steps,
            Motion::Held(_) | Motion::Cue(_) | Motion::Dive | Motion::Return => 0,
        };
    }

    fn add_move(&mut self, choice_outline: ChoiceOutline, seconds: f64, act: fn(Cue) -> Act) {
        let [offer, strike, verdict, glide] = MOVE_SHARES.map(|share| share * seconds);
        match choice_outline {
            ChoiceOutline::NoCandidates => {}
            ChoiceOutline::NoneStruckOut => self.add(offer + strike / 2.0, Motion::Cue(act(Cue::Candidates))),
            ChoiceOutline::SomeStruckOut => {
                self.add(offer, Motion::Cue(act(Cue::Candidates)));
                self.add(strike, Motion::Cue(act(Cue::StruckOut)));
            }
        }
        self.add(verdict, Motion::Cue(act(Cue::Verdict)));
        self.add(glide, Motion::Glide(act(Cue::Verdict)));
    }
}

impl Passage {
    fn shots(&self, frames: usize, fps: f64) -> Vec<Shot> {
        let before = self.steps as f64;
        let parts = (0..frames).map(|frame| (frame + 1) as f64 / (frames + 1) as f64);
        match self.motion {
            _ if frames == 0 => Vec::new(),
            Motion::Held(act) => vec![Shot::new(before, act); frames],
            Motion::Cue(act) => {
                let onset = |frame: usize| ((frame + 1) as f64 / ONSET_FRAMES.min(frames) as f64).min(1.0);
                (0..frames).map(|frame| Shot { onset: onset(frame), ..Shot::new(before, act) }).collect()
            }
            Motion::Glide(act) => parts.map(|part| Shot::new(before + part, act)).collect(),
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
