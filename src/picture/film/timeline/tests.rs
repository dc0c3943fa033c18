use super::*;
use crate::recipe::Recipe;

fn brief(steps: u64) -> Brief {
    Brief {
        steps,
        shown: StepRuns::all(steps),
        glides: true,
        least_visible_speed: 1.0,
        tracking: None,
        roaming_frames: None,
        wanders: false,
        outline: None,
    }
}

fn timeline(keys: &str, brief: &Brief) -> Timeline {
    let recipe = Recipe::from_toml(&format!("loop = 0\n{}", keys.replace(';', "\n"))).unwrap();
    Timeline::new(FilmSettings::new(&recipe).unwrap(), brief)
}

fn progress(timeline: &Timeline) -> Vec<f64> {
    timeline.shots.iter().map(|shot| shot.progress).collect()
}

/// Returns the length of the film without the hold on its last frame.
fn seconds(timeline: &Timeline) -> f64 {
    (timeline.shots.iter().map(|shot| shot.beats).sum::<u64>() - 1) as f64 / timeline.fps
}

fn story(steps: u64, finale: Finale) -> Brief {
    let lesson = |step| LessonOutline { step, has_candidates: true, strikes_some_out: true };
    Brief { outline: Some(Outline { opening: vec![lesson(1), lesson(4)], finale, zoom: 6.0 }), ..brief(steps) }
}

#[test]
fn every_timeline_has_its_frames_and_rises_to_the_last_step() {
    for steps in [1, 2, 7, 149, 150, 151, 325, 1_000_000, 12_899_744_967] {
        for frames in [1, 2, 3, 9, 150, 2000] {
            for camera in ["fixed", "grow", "follow"] {
                for pace in ["", "pace = 'even'", "pace = 'accelerate'"] {
                    let keys = format!("frames = {frames}; camera = '{camera}'; {pace}");
                    let progress = progress(&timeline(&keys, &brief(steps)));
                    assert_eq!((progress.len(), progress[frames - 1]), (frames, steps as f64), "{keys}");
                    assert!(progress.is_sorted_by(|a, b| a < b), "{steps} steps, {keys}");
                }
            }
        }
    }
}

#[test]
fn a_short_walk_glides_at_a_few_moves_a_second_and_lands_on_each_square() {
    let short = timeline("", &brief(19));
    assert!((2.0..5.0).contains(&(19.0 / seconds(&short))));
    assert!((0..=19).all(|step| progress(&short).contains(&step.into())));
    assert_eq!(timeline("", &brief(5000)).shots.len(), 150);
}

#[test]
fn what_cannot_glide_stays_longer_instead() {
    let cells = timeline("", &Brief { glides: false, ..brief(19) });
    assert_eq!(progress(&cells), (0..=19).map(f64::from).collect::<Vec<_>>());
    assert_eq!(seconds(&cells), seconds(&timeline("", &brief(19))));
}

#[test]
fn the_duration_is_the_length_before_the_hold() {
    for brief in [brief(19), brief(1_000_000), story(2015, Finale::Trap)] {
        assert_eq!(seconds(&timeline("duration = 8; fps = 20", &brief)), 8.0);
    }
}

#[test]
fn time_passes_only_over_the_steps_that_show() {
    let mut shown = StepRuns::default();
    [(400, 2), (1900, 1)].into_iter().for_each(|(first, count)| shown.add(first, count));
    let progress = progress(&timeline("frames = 7", &Brief { shown, ..brief(2015) }));
    assert_eq!(progress, [399.0, 399.5, 400.0, 400.5, 401.0, 1899.5, 2015.0]);
}

#[test]
fn acceleration_suits_the_camera() {
    let million = Brief { least_visible_speed: 16.0, ..brief(1_000_000) };
    let nearly_empty = |keys| progress(&timeline(keys, &million)).iter().filter(|&&steps| steps < 20_000.0).count();
    assert!(nearly_empty("pace = 'accelerate'") < 12);
    assert!(nearly_empty("camera = 'grow'") > 75);
    assert!(progress(&timeline("camera = 'grow'", &million))[15] < 5.0);
    assert_eq!(progress(&timeline("pace = 'accelerate'", &brief(5000)))[..2], [0.0, 1.0]);
}

#[test]
fn a_camera_at_a_given_zoom_is_never_outrun() {
    for steps in [20, 100, 5000, 1_000_000] {
        let tracking = Some(Tracking { top_speed: 0.3, pull_back_frames: 60 });
        let shots = timeline("camera = 'follow'", &Brief { tracking, ..brief(steps) }).shots;
        let tracked: Vec<_> = shots.iter().filter(|shot| shot.act == Act::Track).collect();
        assert!(2 * tracked.len() >= shots.len() - 1 && tracked.iter().all(|shot| shot.speed < 0.301), "{steps}");
    }
}

#[test]
fn a_story_shows_each_cue_of_each_move_in_order() {
    let told = timeline("camera = 'story'", &story(2015, Finale::Trap));
    assert!((15.0..28.0).contains(&seconds(&told)) && progress(&told).is_sorted());
    let is_held = |steps: f64, act: Act| {
        told.shots.iter().any(|shot| (shot.progress, shot.act) == (steps, act) && shot.beats >= 3)
    };
    for cue in [Cue::Candidates, Cue::StruckOut, Cue::Verdict] {
        assert!([0.0, 3.0].iter().all(|&steps| is_held(steps, Act::Opening(cue))));
        assert!(is_held(2015.0, Act::Ending(cue)));
    }
    for frames in 1..40 {
        assert_eq!(
            timeline(&format!("camera = 'story'; frames = {frames}"), &story(4, Finale::Trap)).shots.len(),
            frames
        );
    }
}

#[test]
fn the_growth_has_at_least_half_of_a_story() {
    for finale in [Finale::None, Finale::Remark, Finale::Trap] {
        for steps in [30, 2015, 1_000_000] {
            let told = timeline("camera = 'story'", &story(steps, finale));
            let growing = told.shots.iter().filter(|shot| matches!(shot.act, Act::PullBack(..1.0)));
            let growth = growing.map(|shot| shot.beats).sum::<u64>() as f64 / told.fps;
            assert!(growth > seconds(&told) / 2.0, "{growth} s for {steps} steps");
        }
    }
}
