//! What each frame shows and for how long, in each format.

use crate::support::*;

#[test]
fn the_last_frame_is_the_still() {
    let folder = Folder::new();
    for flags in [
        "--steps 9000 --scale 3",
        "--walk A306527 --size 500 --legend",
        "--size 400 --camera grow",
        "--size 400 --camera follow",
        "--scale 4 --background transparent",
    ] {
        folder.ok(&format!("{flags} --frames 12 a.png a.apng a.gif"));
        let (still, last) = (folder.image("a.png"), |name| folder.frames(name).pop().unwrap().0);
        assert_eq!(difference(&still, &last("a.apng")).1, 0, "{flags}");
        assert!(difference(&still, &last("a.gif")).0 < 3.0, "{flags}");
    }
    folder.ok("--walk A306527 a.gif");
    let (last, _) = folder.frames("a.gif").pop().unwrap();
    assert!(last.width() <= 1000);
    assert!([RED, GREEN, BLUE, YELLOW].iter().all(|&colour| count(&last, colour) > 100));
}

#[test]
fn each_frame_shows_exactly_its_prefix() {
    let folder = Folder::new();
    let flags = "--window -24,-24,24,24 --scale 4 --colors orange --marks start,unvisited,longest";
    folder.ok(&format!("{flags} --steps 600 --frames 7 a.gif a.apng"));
    for (frame, (gif, apng)) in folder.frames("a.gif").iter().zip(folder.frames("a.apng")).enumerate().skip(1) {
        let still = folder.picture(&format!("{flags} --steps {}", 100 * frame)).image;
        assert_eq!((difference(&gif.0, &still).1, difference(&apng.0, &still).1), (0, 0), "frame {frame}");
    }
}

#[test]
fn marks_move_and_leave_no_trail_and_the_trap_comes_last() {
    let folder = Folder::new();
    let facts = folder.facts("--walk A306527 --frames 326 --scale 8 a.gif");
    let frames = folder.frames("a.gif");
    assert_eq!(frames.len(), 326);
    let most_yellow = count(&frames[325].0, YELLOW);
    for (frame, _) in &frames[..325] {
        assert!((1..=most_yellow).contains(&count(frame, YELLOW)));
        assert!(count(frame, BLUE) == 0);
    }
    let at = |frame: usize, x, y| Picture { image: frames[frame].0.clone(), facts: facts.clone() }.at(x, y);
    // Square 2 is taken at step 3.
    assert!(at(2, 1.0, 0.0) == YELLOW);
    assert!(at(3, 1.0, 0.0) != YELLOW);
    assert!(at(325, 17.0, 0.0) == RED);
}

#[test]
fn a_step_keeps_its_colour_and_untouched_pixels_never_change() {
    let folder = Folder::new();
    let facts = folder.facts("--moves lowest --steps 400 --scale 4 --marks none --frames 20 a.gif");
    let frames = folder.frames("a.gif");
    for pair in frames.windows(2) {
        let changed: Vec<_> = pair[0]
            .0
            .enumerate_pixels()
            .zip(pair[1].0.pixels())
            .filter(|((.., before), after)| before != after)
            .collect();
        // Only the square from which the walk goes on is painted again.
        assert!(!changed.is_empty());
        assert!(changed.iter().filter(|((.., before), _)| before.0 != BLACK).count() <= 4);
    }
    let early = Picture { image: frames[1].0.clone(), facts };
    assert_eq!(early.at(0.5, 0.0), [255, 24, 16, 255]);
}

#[test]
fn the_camera_pulls_back_smoothly_from_single_moves() {
    let folder = Folder::new();
    folder.ok("--steps 100k --camera grow --pace accelerate --size 300 --frames 80 --marks none a.apng");
    let frames = folder.frames("a.apng");
    let inked = |frame: usize| frames[frame].0.pixels().len() - count(&frames[frame].0, BLACK);
    assert!(inked(0) == 0);
    assert!(inked(1) > 100);
    assert!(inked(2) > inked(1));
    assert!(inked(2) < 3 * inked(1));
    for (frame, _) in &frames {
        assert!(
            (0..frame.height())
                .all(|y| frame.get_pixel(0, y).0 == BLACK && frame.get_pixel(frame.width() - 1, y).0 == BLACK)
        );
    }
}

#[test]
fn time_is_kept() {
    let folder = Folder::new();
    let delays = |flags: &str, name: &str| {
        let said = folder.ok(&format!("--steps 300 --size 64 {flags} {name}")).stderr;
        (folder.frames(name).into_iter().map(|frame| frame.1).collect::<Vec<u32>>(), said)
    };
    assert_eq!(delays("", "a.gif").0, [vec![40; 149], vec![2000]].concat());
    for name in ["a.gif", "a.apng"] {
        assert_eq!(delays("--fps 30 --frames 90 --hold 0", name).0.iter().sum::<u32>(), 3000);
    }
    for name in ["a.gif", "a.apng"] {
        let (fast, said) = delays("--fps 100 --frames 200 --hold 0", name);
        assert!(fast == [20; 100], "{said}");
        assert!(said.contains("dropping frames"), "{said}");
    }
    assert_eq!(delays("--frames 900", "a.gif").0.len(), 900);
    assert_eq!(delays("--duration 3 --hold 1", "a.gif").0, [vec![40; 75], vec![1000]].concat());
    assert_eq!(delays("--frames 2 --hold 90", "a.apng").0, [40, 90_000]);
}

#[test]
fn loops_count_the_plays() {
    let folder = Folder::new();
    for (plays, repeats) in [(0, Some(0)), (1, None), (3, Some(2))] {
        folder.ok(&format!("--steps 9 --size 32 --loop {plays} a.gif"));
        let bytes = folder.bytes("a.gif");
        assert_eq!(bytes.windows(11).position(|window| window == b"NETSCAPE2.0").map(|at| bytes[at + 13]), repeats);
    }
}

#[test]
fn what_cannot_be_filmed_is_refused_before_the_walk() {
    let folder = Folder::new();
    folder.fails("--steps 1e12 --fps 0 a.gif", 2, "--fps");
    folder.fails("--steps 1e12 --size 70000 a.gif", 2, "limit of 65535 px for GIF");
    folder.fails("--steps 1e12 --scale 1 a.gif", 2, "limit of 65535 px for GIF");
    folder.fails("--steps 1e12 --background transparent a.mp4", 2, "MP4 cannot be transparent");
    let outcome = Outcome::of(folder.command("--steps 1e12 a.mp4").env("PATH", ""));
    assert!(outcome.status == Some(2));
    assert!(outcome.stderr.contains("needs ffmpeg"));
    assert!(folder.names().is_empty());
}

#[test]
#[cfg(unix)]
fn a_failing_ffmpeg_is_quoted_and_leaves_no_file() {
    let (folder, tools) = (Folder::new(), Folder::new());
    // `false` stands in for it, since a script that was only just written may be too busy to run.
    let failing =
        ["/bin/false", "/usr/bin/false"].into_iter().find(|path| std::path::Path::new(path).exists()).unwrap();
    std::os::unix::fs::symlink(failing, tools.path("ffmpeg")).unwrap();
    let outcome = Outcome::of(folder.command("a.mp4").env("PATH", tools.path("")).env("TMPDIR", folder.path("")));
    assert!(outcome.status == Some(1), "{outcome:?}");
    assert!(outcome.stderr.contains("ffmpeg failed"), "{outcome:?}");
    assert!(folder.names().is_empty(), "{outcome:?}");
    assert!(!outcome.stderr.contains("libx264"));
}

#[test]
#[cfg(unix)]
fn an_ffmpeg_without_libx264_is_found_before_the_walk() {
    let folder = Folder::new();
    let script = "printf '#!/bin/sh\\necho Encoders: V..... mpeg4\\n' > ffmpeg; chmod +x ffmpeg";
    assert!(folder.program("sh").args(["-c", script]).status().unwrap().success());
    let outcome = Outcome::of(folder.command("--steps 1e12 a.mp4").env("PATH", folder.path("")));
    assert!(outcome.status == Some(2), "{outcome:?}");
    assert!(outcome.stderr.contains("libx264"), "{outcome:?}");
}

/// `WALKPLOT_NEW_FFMPEG` names a folder with a second, newer ffmpeg.
#[test]
#[ignore = "needs ffmpeg"]
fn an_mp4_is_tagged_with_its_colours_and_stays_within_h264() {
    let folder = Folder::new();
    for path in ["PATH", "WALKPLOT_NEW_FFMPEG"].into_iter().filter_map(std::env::var_os) {
        assert_eq!(Outcome::of(folder.command("--size 64 --frames 3 a.mp4").env("PATH", path)).status, Some(0));
        let entries = "stream=color_range,color_space,color_transfer,color_primaries";
        let tags = Outcome::of(folder.program("ffprobe").args([
            "-v",
            "error",
            "-of",
            "csv=p=0",
            "-show_entries",
            entries,
            "a.mp4",
        ]));
        assert_eq!(tags.stdout.trim(), "tv,bt709,iec61966-2-1,bt709");
    }
    folder.fails("--steps 1e12 --size 6000x6000 a.mp4", 2, "139,264 macroblocks");
}

#[test]
#[ignore = "needs ffmpeg and Pillow"]
fn ffmpeg_and_pillow_count_the_frames() {
    let folder = Folder::new();
    folder.ok("--walk A306527 --size 333 --frames 40 --hold 1 a.gif a.apng a.mp4");
    let probe = |name: &str, entries: &str| {
        let flags = ["-v", "error", "-count_frames", "-of", "csv=p=0", "-show_entries", entries, name];
        Outcome::of(folder.program("ffprobe").args(flags)).stdout.trim().to_owned()
    };
    for name in ["a.gif", "a.apng"] {
        let script = "import sys; from PIL import Image, ImageSequence as S; print(len([f.load() for f in S.Iterator(Image.open(sys.argv[1]))]))";
        assert_eq!(Outcome::of(folder.program("python3").args(["-c", script, name])).stdout.trim(), "40", "{name}");
        assert_eq!(probe(name, "stream=nb_read_frames"), "40", "{name}");
    }
    assert_eq!(probe("a.mp4", "stream=codec_name,width,pix_fmt,nb_read_frames"), "h264,334,yuv420p,64");
}
