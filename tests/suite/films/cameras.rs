//! What makes a film worth watching, judged on decoded frames.

use crate::support::*;
use image::RgbaImage;

const TAKEN: [u8; 4] = [70, 205, 110, 255];
const OFFERED: [u8; 4] = [158, 178, 194, 255];
const STRUCK: [u8; 4] = [255, 70, 60, 255];
const ATTACKED: [u8; 4] = [205, 160, 70, 255];
const TAG: [u8; 4] = [240, 196, 90, 255];

fn film(folder: &Folder, flags: &str) -> Vec<RgbaImage> {
    folder.ok(&format!("{flags} a.gif"));
    folder.frames("a.gif").into_iter().map(|frame| frame.0).collect()
}

fn seconds(folder: &Folder) -> f64 {
    f64::from(folder.frames("a.gif").iter().map(|frame| frame.1).sum::<u32>()) / 1000.0
}

fn repeats(frames: &[RgbaImage]) -> usize {
    frames.windows(2).filter(|pair| pair[0] == pair[1]).count()
}

#[track_caller]
fn assert_is_colourful_and_level(frames: &[RgbaImage], flags: &str) {
    for (frame, image) in frames.iter().enumerate().skip(frames.len() / 5) {
        assert!(spread(image) > 0.05, "{flags}: frame {frame} has a spread of {}", spread(image));
    }
    let levels: Vec<u64> = frames.iter().map(brightness).collect();
    // As the numbers fade, the middle of the light passes from their grey to the lines.
    let parts = if flags.contains("--numbers") { 4 } else { 5 };
    assert!(levels.windows(2).all(|pair| parts * pair[0].abs_diff(pair[1]) < pair[0]), "{flags}: {levels:?}");
}

/// The middle of the pixels of one colour, if there are any.
fn centre_of(image: &RgbaImage, colour: [u8; 4]) -> Option<(f64, f64)> {
    let pixels = || image.enumerate_pixels().filter(move |(.., pixel)| pixel.0 == colour);
    let count = Some(pixels().count() as f64).filter(|&count| count > 0.0)?;
    Some((
        pixels().map(|(x, ..)| f64::from(x)).sum::<f64>() / count,
        pixels().map(|(_, y, _)| f64::from(y)).sum::<f64>() / count,
    ))
}

#[test]
fn a_moving_camera_spans_the_steps_so_far_unless_told_not_to() {
    let folder = Folder::new();
    for flags in ["--camera grow --pace accelerate", "--camera follow"] {
        assert_is_colourful_and_level(&film(&folder, &format!("--steps 100k --size 240 {flags}")), flags);
    }
    let middle = |flags| spread(&film(&folder, &format!("--steps 100k --size 240 --frames 20 {flags}"))[10]);
    assert!(middle("--camera grow --color-span whole") == 0.0);
    assert!(middle("") == 0.0);
    assert!(middle("--color-span so-far") > 0.1);
    let said = folder.ok("--color-by direction --color-span so-far --size 64 a.gif").stderr;
    assert!(said.contains("--color-span has no effect"), "{said}");
}

#[test]
#[ignore = "slow"]
fn default_films_are_colourful_level_and_small_enough_to_upload() {
    let folder = Folder::new();
    folder.ok("--walk trapped-knight b.txt");
    let stories = [
        "--walk trapped-knight",
        "--walk A346429",
        "--walk A306527",
        "--walk A326918",
        "--walk hex-knight",
        "--from b.txt",
        "--steps 1M",
    ];
    let others =
        ["--camera grow", "--steps 1M --camera grow", "--steps 1M --camera follow", "--camera grow --numbers --grid"];
    for flags in stories.map(|walk| format!("{walk} --camera story")).into_iter().chain(others.map(String::from)) {
        let frames = film(&folder, &flags);
        assert_is_colourful_and_level(&frames, &flags);
        assert!(folder.bytes("a.gif").len() < 10_000_000, "{flags}");
        assert!(frames[0].width().max(frames[0].height()) >= 480, "{flags}");
        assert!(!flags.contains("story") || (15.0..30.0).contains(&seconds(&folder)), "{flags}");
    }
}

#[test]
#[ignore = "slow"]
fn a_gif_of_no_stated_size_gives_way_until_it_can_be_uploaded() {
    let folder = Folder::new();
    let frames = film(&folder, "--walk A328908 --steps 20k --camera grow --duration 40 --hold 0");
    assert!(folder.bytes("a.gif").len() < 10_000_000);
    assert!((480..600).contains(&frames[0].width().max(frames[0].height())));
    assert!((seconds(&folder) - 40.0).abs() < 0.2);
}

#[test]
fn the_head_glides_from_square_to_square() {
    let folder = Folder::new();
    let frames = film(
        &folder,
        "--walk A316667 --terms 20 --size 240 --colors #0000ff --draw dots --marks end".replace('#', "\\#").as_str(),
    );
    assert!(frames.len() > 100);
    assert!(repeats(&frames) == 0);
    assert!((6.0..10.0).contains(&seconds(&folder)));

    let facts = folder.facts("--walk A316667 --steps 1 --scale 100 --colors lime --frames 11 a.apng");
    let frames = folder.frames("a.apng");
    let is_inked = |frame: usize, part: f64| {
        Picture { image: frames[frame].0.clone(), facts: facts.clone() }.at(2.0 * part, -part) != BLACK
    };
    assert!(frames.len() == 11);
    assert!(is_inked(5, 0.5));
    assert!(!is_inked(5, 0.7));
    assert!(is_inked(7, 0.7));
}

#[test]
fn a_fast_head_has_a_trail_and_no_dot() {
    let folder = Folder::new();
    let pale = |flags: &str| {
        let frames =
            film(&folder, &format!("--walk A316667 --steps 2000 --size 500 --colors blue --frames 150 {flags}"));
        let is_pale = |pixel: &&image::Rgba<u8>| pixel[0] > 100 && pixel[2] > 200;
        (frames[100].pixels().filter(is_pale).count(), frames[149].pixels().filter(is_pale).count())
    };
    let [usual, none, long, without_marks] = ["", "--trail 0", "--trail 400", "--marks start"].map(pale);
    assert!(usual.0 > none.0 + 150, "{usual:?} {none:?}");
    assert!(long.0 > 4 * usual.0, "{usual:?} {long:?}");
    assert_eq!(pale("--trail 400 --marks none").1, 0, "the last frame has no trail");
    // A dot would have a white outline.
    assert!(none.0 <= without_marks.0 + 8, "{none:?} {without_marks:?}");
}

#[test]
fn numbers_and_the_grid_fade_as_they_shrink() {
    let folder = Folder::new();
    let flags = "--steps 20k --camera grow --size 300 --frames 60 --marks none --colors red";
    let plain = film(&folder, flags);
    let numbered = film(&folder, &format!("{flags} --numbers --grid"));
    let grey: Vec<u64> = numbered.iter().map(|frame| frame.pixels().map(|pixel| u64::from(pixel[2])).sum()).collect();
    let most = *grey.iter().max().unwrap();
    assert!(grey[0] > 100_000, "{grey:?}");
    assert!(grey.iter().filter(|&&grey| (most / 20..most / 2).contains(&grey)).count() >= 3, "{grey:?}");
    assert_eq!(numbered.last(), plain.last());
    folder.fails("--steps 20k --size 300 --numbers a.gif", 2, "too small");
}

#[test]
fn a_following_camera_takes_size_for_its_canvas_and_scale_for_its_zoom() {
    let folder = Folder::new();
    let frames = film(&folder, "--camera follow --scale 60 --size 420x360 --numbers --steps 900");
    let gap = centre_of(&frames[0], YELLOW).unwrap().0 - centre_of(&frames[0], WHITE).unwrap().0;
    assert!(frames[0].dimensions() == (420, 360), "{gap}");
    assert!((gap - 60.0).abs() < 2.0, "{gap}");

    let stored = folder.ok("show a.gif").stdout;
    assert!(stored.contains("size = "), "{stored}");
    assert!(stored.contains("scale = 60"), "{stored}");
    let fixed = folder.ok("--walk a.gif --camera fixed --format toml -").stdout;
    assert!(fixed.contains("size = "), "{fixed}");
    assert!(!fixed.contains("scale"), "{fixed}");
    folder.fails("--size 99 --scale 60 b.gif", 2, "--camera follow");
}

#[test]
fn a_following_camera_is_steady() {
    let folder = Folder::new();
    for flags in ["--steps 300k", "--steps 300k --pace even", "--walk A336092 --steps 150"] {
        let frames = film(&folder, &format!("{flags} --camera follow --size 300 --marks start --colors blue"));
        let starts: Vec<_> = frames.iter().map(|frame| centre_of(frame, WHITE)).collect();
        // The zoom moves the start too, by a few hundredths of its distance from the middle.
        let moves = starts.windows(2).filter_map(|pair| Some((pair[0]?, pair[1]?)));
        assert!(moves.into_iter().all(|(a, b)| (a.0 - b.0).hypot(a.1 - b.1) < 0.04 * 300.0), "{flags}");
    }
}

#[test]
fn time_passes_only_where_something_shows() {
    let folder = Folder::new();
    for flags in ["--window 5,18,15,28", "--focus end --frames 60", "--spotlight step%100<3 --dim 0"] {
        let frames = film(&folder, &format!("--walk A316667 --size 200 {flags}"));
        assert!(frames.len() >= 60, "{flags}: {}", repeats(&frames));
        assert!(20 * repeats(&frames) < frames.len(), "{flags}: {}", repeats(&frames));
    }
}

#[test]
fn acceleration_leaves_few_frames_nearly_empty() {
    let frames = film(&Folder::new(), "--steps 1M --size 200 --pace accelerate");
    let inked = |frame: &RgbaImage| frame.pixels().len() - count(frame, BLACK);
    assert!(frames.iter().filter(|frame| 50 * inked(frame) < inked(&frames[149])).count() < 15);
}

#[test]
fn a_story_offers_strikes_out_and_takes_and_ends_on_the_still() {
    let folder = Folder::new();
    folder.ok("--walk A306527 --camera story --size 400x400 a.apng a.png");
    let frames = folder.frames("a.apng");
    let first_with =
        |colour, from: usize| (from..frames.len()).find(|&frame| count(&frames[frame].0, colour) > 60).unwrap();
    let offered = first_with(OFFERED, 0);
    let taken = first_with(TAKEN, offered);
    let struck = first_with(STRUCK, taken);
    let blocked = first_with(BLUE, struck);
    assert!(0 < offered);
    assert!(offered < taken);
    assert!(struck < frames.len() / 5);
    assert!(blocked > frames.len() * 4 / 5);
    assert_eq!(difference(&frames[frames.len() - 1].0, &folder.image("a.png")).1, 0);
    folder.fails("--camera story --focus end b.gif", 2, "takes no --focus");
    folder.fails("board --camera story b.gif", 2, "--camera story is for a walk");
}

#[test]
fn a_story_has_tags_only_where_the_board_does_not_show_what_decides() {
    let folder = Folder::new();
    for (flags, has_tags) in
        [("--walk A346429", true), ("--moves knight --rank x^2+y^2", true), ("--moves knight", false)]
    {
        folder.ok(&format!("{flags} --steps 40 --camera story --size 400x400 --frames 60 a.apng"));
        assert_eq!(folder.frames("a.apng")[..8].iter().any(|frame| count(&frame.0, TAG) > 200), has_tags, "{flags}");
    }
}

#[test]
fn the_story_of_a_placement_shows_the_attacked_squares_and_ends_on_the_still() {
    let folder = Folder::new();
    folder.ok("--place knight --walkers 2 --steps 200 --camera story --size 400x400 --frames 60 a.apng a.png");
    let frames = folder.frames("a.apng");
    let first_with = |colour| frames.iter().position(|frame| count(&frame.0, colour) > 100).unwrap();
    assert!(first_with(ATTACKED) < first_with(TAKEN) && first_with(TAKEN) < first_with(STRUCK));
    assert_eq!(difference(&frames[frames.len() - 1].0, &folder.image("a.png")).1, 0);
    folder.fails("--walk A274640 --camera story b.gif", 2, "--fill chooses values");
}

#[test]
fn every_view_animates_and_ends_on_its_still() {
    let folder = Folder::new();
    for flags in [
        "--steps 300 --draw cells",
        "--steps 300 --draw dots --color-by direction --heading Dots --camera grow",
        "--walk A306527 --inset end,3 --legend --camera follow",
        "board --where isprime(n) --squares 900",
        "board --label numdiv(n) --board hex --squares 900 --camera grow --legend",
    ] {
        folder.ok(&format!("{flags} --size 480x400 --frames 9 a.apng a.png"));
        let frames: Vec<_> = folder.frames("a.apng").into_iter().map(|frame| frame.0).collect();
        assert!(frames.len() == 9, "{flags}");
        assert!(repeats(&frames) == 0, "{flags}");
        assert!(frames[8] == folder.image("a.png"), "{flags}");
    }
    folder.fails("graph b.gif", 2, "is for a walk");
}
