//! A film's timeline: which steps each frame shows, and for how long. It depends on the kind of camera, but not on any
//! position or pixel.

mod pace;
mod shot;
mod story;

pub use shot::{Act, Cue, Shot};
pub use story::{Finale, LessonOutline, Outline};

use crate::recipe::{Camera, FilmSettings, Pace};
use crate::track::StepRuns;
use shot::GLIDING_MOVES_PER_SECOND;

/// The default number of frames, for a walk that has at least this many steps to show. A story or a following camera
/// may take more.
const USUAL_FRAMES: u64 = 150;
/// The most frames, not counting the final still, that a walk of fewer than `USUAL_FRAMES` steps gets by default for
/// gliding from square to square. The glides speed up to fit.
const MOST_GLIDING_FRAMES: u64 = 300;
/// The most frames that a following camera may ask for in order to stay close to the walker for the whole walk.
pub const MOST_TRACKING_FRAMES: u64 = 500;
/// The least and the greatest share of the film that the pull-back of a camera with a given zoom takes.
const PULL_BACK_SHARES: [f64; 2] = [0.15, 0.5];

/// The facts about a walk and its picture that set its timeline.
pub struct Brief {
    pub steps: u64,
    /// The steps on which the film spends its time. Steps that do not change the picture are left out, except in a
    /// story.
    pub shown: StepRuns,
    /// Whether a frame can show a step that is partly made.
    pub glides: bool,
    /// The least number of steps a frame that makes a visible change to the whole picture.
    pub least_visible_speed: f64,
    pub tracking: Option<Tracking>,
    /// The number of frames that a following camera needs to stay close to a wandering walk at an even pace. It is
    /// `None` if that is far too many, if the camera does not follow, or if the user has set its zoom or its pace.
    pub roaming_frames: Option<u64>,
    /// Whether a moving camera shows a wandering walk at an even pace, in which each step keeps its colour.
    pub wanders: bool,
    pub outline: Option<Outline>,
}

/// The limits within which a camera that follows the head at a given zoom stays steady.
#[derive(Clone, Copy)]
pub struct Tracking {
    /// The greatest speed that the camera can follow, in steps a frame.
    pub top_speed: f64,
    pub pull_back_frames: u64,
}

pub struct Timeline {
    /// The shots in order. The last shot is the still.
    pub shots: Vec<Shot>,
    /// The number of beats a second. A beat is the time of one frame that is not repeated.
    pub fps: f64,
}

impl Timeline {
    pub fn new(settings: FilmSettings, brief: &Brief) -> Self {
        let full_length = frame_count(settings, brief);
        let frames = ((full_length as f64 * settings.kept_share).round() as u64).max(2).min(full_length);
        let fps = (settings.fps * frames as f64 / full_length as f64).max(FilmSettings::LEAST_FPS);
        let intervals = frames as usize - 1;
        if intervals == 0 {
            return Self { shots: vec![Shot::new(brief.steps as f64, Act::Walk)], fps };
        }
        let mut shots = match &brief.outline {
            Some(outline) => story::shots(outline, brief.steps, intervals, fps),
            None => walking_shots(settings, brief, intervals, fps),
        };
        shots.push(Shot::new(brief.steps as f64, Act::Walk));
        if !brief.glides {
            shots.iter_mut().for_each(|shot| shot.progress = shot.progress.floor());
        }
        // If the user gave a number of frames, repeated frames are kept.
        if settings.frames.is_none() && settings.camera != Camera::Grow && settings.camera != Camera::Follow {
            merge_repeats(&mut shots);
        }
        Self { shots, fps }
    }
}

/// Returns the film's full number of frames, counting the final still, before `kept_share` thins them and repeats are
/// merged.
fn frame_count(settings: FilmSettings, brief: &Brief) -> u64 {
    let moves = brief.shown.count();
    let frames_in = |seconds: f64| ((seconds * settings.fps).round() as u64).clamp(1, FilmSettings::MAX_FRAMES) + 1;
    if moves == 0 {
        return 1;
    }
    if let Some(frames) = settings.frames.or(settings.duration.map(frames_in)) {
        return frames;
    }
    if let Some(outline) = &brief.outline {
        return frames_in(story::seconds(outline, brief.steps));
    }
    let frames_per_move = ((settings.fps / GLIDING_MOVES_PER_SECOND).round() as u64).min(MOST_GLIDING_FRAMES / moves);
    let usual = if moves < USUAL_FRAMES { moves * frames_per_move.max(1) + 1 } else { USUAL_FRAMES };
    match brief.tracking.map(|tracking| (tracking, (moves as f64 / tracking.top_speed).ceil() as u64)) {
        None => usual.max(brief.roaming_frames.unwrap_or(0)),
        Some((_, frames @ ..=MOST_TRACKING_FRAMES)) => usual.max(frames + 1),
        Some((tracking, _)) => USUAL_FRAMES + tracking.pull_back_frames,
    }
}

/// Returns the shots of a film that is no story, without the final still.
fn walking_shots(settings: FilmSettings, brief: &Brief, intervals: usize, fps: f64) -> Vec<Shot> {
    let moves = brief.shown.count() as f64;
    let pull_back_frames = brief.tracking.map_or(0, |tracking| {
        let [least, most] = PULL_BACK_SHARES.map(|share| share * intervals as f64);
        (tracking.pull_back_frames as f64).clamp(least, most) as usize
    });
    let tracked_frames = intervals - pull_back_frames;
    let ranks = match (settings.pace, settings.camera, brief.tracking) {
        (None, _, Some(tracking)) => pace::geometric(moves, intervals, tracking.top_speed, tracked_frames),
        (Some(Pace::Even), ..) | (None, Camera::Fixed, _) => pace::even(moves, intervals),
        (Some(Pace::Accelerate), Camera::Fixed, _) => pace::rising(moves, intervals, brief.least_visible_speed),
        (None, ..) if brief.wanders => pace::easing_in(moves, intervals),
        (None, ..) if moves < intervals as f64 => pace::even(moves, intervals),
        (Some(Pace::Accelerate) | None, ..) if brief.glides => pace::from_single_moves(moves, intervals, fps),
        (Some(Pace::Accelerate) | None, ..) => pace::geometric(moves, intervals, 1.0, 0),
    };
    let shot = |frame: usize| {
        let act = match brief.tracking {
            None => Act::Walk,
            Some(_) if frame < tracked_frames => Act::Track,
            Some(_) => Act::PullBack((frame - tracked_frames) as f64 / pull_back_frames as f64),
        };
        Shot { speed: pace::speed_at(&ranks, frame), ..Shot::new(progress_at(ranks[frame], &brief.shown), act) }
    };
    (0..intervals).map(shot).collect()
}

/// Converts `rank`, a count of the steps in `shown`, to a count of all steps. Both may have a fraction.
fn progress_at(rank: f64, shown: &StepRuns) -> f64 {
    let under_way = (rank.ceil() - 1.0).max(0.0);
    (shown.nth(under_way as u64) - 1) as f64 + (rank - under_way)
}

/// Merges each run of equal shots into one shot that lasts longer.
fn merge_repeats(shots: &mut Vec<Shot>) {
    shots.dedup_by(|shot, before| {
        let is_repeat = shot.progress == before.progress && shot.act == before.act && shot.onset == before.onset;
        before.beats += u64::from(is_repeat);
        is_repeat
    });
}

#[cfg(test)]
mod tests;
