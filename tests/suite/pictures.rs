//! Stills, decoded by other decoders and examined pixel by pixel.

use crate::support::*;
use image::RgbaImage;
use image::imageops::crop_imm;
use std::collections::BTreeSet;

#[test]
fn each_mark_is_on_its_square_in_its_colour() {
    let folder = Folder::new();
    for flags in ["--steps 5000", "--steps 1M", "--steps 5000 --size 500", "--steps 5000 --style print"] {
        let picture = folder.picture(flags);
        let (facts, step) = (&picture.facts, &picture.facts["longest_step"]);
        assert_eq!([picture.on(&facts["start"]), picture.on(&facts["smallest_unvisited"])], [WHITE, YELLOW], "{flags}");
        assert_eq!(picture.midway(&step["from"], &step["to"]), WHITE, "{flags}");
    }
    for walk in ["A326918", "A306527", "A316667"] {
        let picture = folder.picture(&format!("--walk {walk}"));
        let facts = &picture.facts;
        assert_eq!(
            ["start", "last", "smallest_unvisited"].map(|square| picture.on(&facts[square])),
            [GREEN, RED, YELLOW],
            "{walk}"
        );
        assert!(facts["blockers"].as_array().unwrap().iter().all(|square| picture.on(square) == BLUE), "{walk}");
        // A knight's steps are all one length, so the only white is that of the rims in the trap.
        let (trap_x, trap_y) =
            picture.place(facts["last"]["x"].as_f64().unwrap(), facts["last"]["y"].as_f64().unwrap());
        let reach = 3.0 * facts["pictures"][0]["scale"].as_f64().unwrap();
        for (x, y, _) in picture.image.enumerate_pixels().filter(|(.., pixel)| pixel.0 == WHITE) {
            assert!(f64::from(x.abs_diff(trap_x).max(y.abs_diff(trap_y))) < reach, "{walk}: ({x},{y})");
        }
    }
    let picture = folder.picture("--steps 5000 --marks change");
    assert_eq!(picture.midway(&picture.facts["largest_change"]["from"], &picture.facts["largest_change"]["to"]), PINK);
    assert_eq!(count(&picture.image, YELLOW), 0);
}

#[test]
fn the_million_step_picture_is_sharp_and_small() {
    let folder = Folder::new();
    assert_eq!(folder.picture("--steps 1M").facts["pictures"][0]["scale"], 4);
    assert!(folder.bytes("still.png").len() < 4_000_000);
}

#[test]
fn marks_that_coincide_both_show_and_one_off_the_path_is_in_the_frame() {
    let folder = Folder::new();
    let trapped_at_once = folder.picture("--moves king --where n==1").image;
    assert!(count(&trapped_at_once, GREEN) > 50);
    assert!(count(&trapped_at_once, RED) > 50);
    let crowded = folder.picture("--steps 1M --size 300").image;
    assert!(count(&crowded, YELLOW) > 0);
    assert!(count(&crowded, WHITE) > 0);
    assert_eq!(folder.picture("--start 5000 --steps 3").at(0.0, 0.0), YELLOW);
}

#[test]
fn x_runs_right_and_y_up_and_the_colours_from_red_to_violet() {
    let folder = Folder::new();
    folder.write("l.csv", "x,y\n0,0\n4,0\n4,2\n");
    let picture = folder.picture("--from l.csv --marks none --scale 20");
    let (corner, first, last) = (picture.place(4.0, 2.0), picture.at(2.0, 0.0), picture.at(4.0, 1.0));
    assert!(corner.0 > picture.image.width() / 2);
    assert!(corner.1 < picture.image.height() / 2);
    assert!(first[0] > 200, "{first:?} {last:?}");
    assert!(first[2] < 50, "{first:?} {last:?}");
    assert!(last[2] > 200, "{first:?} {last:?}");
    assert!(last[0] > 150, "{first:?} {last:?}");
    assert_eq!([picture.at(0.0, 1.0), picture.at(2.0, 2.0)], [BLACK; 2]);
}

#[test]
fn hexagons_lie_as_hexagons_do() {
    let picture = Folder::new().picture("--walk hex-knight --steps 40 --marks start,end");
    let (x, y) = (picture.facts["last"]["x"].as_f64().unwrap(), picture.facts["last"]["y"].as_f64().unwrap());
    assert_eq!(picture.at(x, y), RED);
    let [across, down] = [0, 1].map(|axis| picture.facts["pictures"][0]["y_axis_px"][axis].as_f64().unwrap());
    assert!((down / across + 3f64.sqrt()).abs() < 1e-9);
}

#[test]
fn tiny_walks_and_tiny_pictures_work() {
    let folder = Folder::new();
    for flags in ["--steps 0", "--steps 1", "--steps 0 --size 16", "--size 16", "--steps 200k --size 16x16"] {
        let image = folder.picture(flags).image;
        assert!(count(&image, BLACK) < image.pixels().len(), "{flags}");
        assert!(!flags.contains("16") || image.width().max(image.height()) == 16, "{flags}");
    }
    assert_eq!(folder.picture("--size 640x200 --legend").image.dimensions(), (640, 200));
}

#[test]
fn the_path_has_no_hole_at_any_bend_or_seam_at_any_scale() {
    let folder = Folder::new();
    let path = rows(&folder.ok("--steps 20000 --format csv -").stdout);
    for scale in ["0.3", "1", "1.5", "2", "2.7", "3", "4", "7.3", "12"] {
        let picture = folder.picture(&format!("--steps 20000 --marks none --scale {scale}"));
        for pair in path.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(|row| (row[2] as f64, row[3] as f64));
            assert_ne!(picture.at(to.0, to.1), BLACK, "step {} at scale {scale}", pair[1][0]);
            if from.0 == to.0 || from.1 == to.1 {
                assert_ne!(
                    picture.at((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0),
                    BLACK,
                    "step {} at scale {scale}",
                    pair[1][0]
                );
            }
        }
    }
}

/// The brightness of each column of the picture's middle, where a serpentine's lines are upright.
fn serpentine_columns(flags: &str) -> Vec<f64> {
    let folder = Folder::new();
    let points = (0..200).flat_map(|x| (0..20).map(move |y| format!("{x},{}\n", if x % 2 == 0 { y } else { 19 - y })));
    folder.write("s.csv", points.fold("x,y\n".to_owned(), |text, line| text + &line));
    let picture = folder.picture(&format!("--from s.csv --marks none --colors white {flags}"));
    let (left, right) = (picture.place(4.5, 9.0), picture.place(194.5, 9.0));
    (left.0..right.0).map(|x| f64::from(picture.image.get_pixel(x, left.1)[0]) / 255.0).collect()
}

#[test]
fn equal_lines_have_equal_width() {
    for flags in ["--scale 3", "--scale 4", "--scale 9", "--scale 6.37", "--scale 11.5 --line-width 2.5"] {
        let columns = serpentine_columns(flags);
        let gap = columns.iter().copied().fold(0.5, f64::min);
        let widths: Vec<f64> =
            columns.split(|&ink| ink == gap).filter(|line| !line.is_empty()).map(|line| line.iter().sum()).collect();
        assert!(widths.len() >= 189, "{flags}: {widths:?}");
        assert!(widths.iter().all(|width| (width - widths[0]).abs() < 0.03), "{flags}: {widths:?}");
    }
}

#[test]
fn a_fractional_scale_has_no_moire() {
    for scale in [0.37, 0.9, 1.1, 1.7, 2.05, 2.4, 3.1] {
        let columns = serpentine_columns(&format!("--scale {scale}"));
        // A smooth window, as a picture is shrunk by, so that its own edges do not beat against the lines.
        let blurred = |run: &[f64]| {
            run.iter().zip(0..).map(|(ink, at)| ink * (1.0 - (f64::from(at) - 7.5).abs() / 8.0) / 8.0).sum::<f64>()
        };
        let (least, most) = columns
            .windows(16)
            .map(blurred)
            .fold((1.0f64, 0.0f64), |(least, most), mean| (least.min(mean), most.max(mean)));
        assert!(most - least < 0.1, "scale {scale}: {least} to {most}");
    }
}

#[test]
fn a_crop_is_the_same_region_of_the_whole() {
    let folder = Folder::new();
    for flags in [
        "--steps 30000 --scale 4",
        "--steps 30000 --scale 0.7",
        "--scale 2.6",
        "--scale 13",
        "--walk A330979 --scale 3",
        "--walk A326918 --scale 9.5 --grid",
    ] {
        let (whole, crop) = (
            folder.picture(&format!("{flags} --marks none")),
            folder.picture(&format!("{flags} --marks none --window -9,-25,20,7")),
        );
        let (origin, crop_origin) = (whole.place(0.0, 0.0), crop.place(0.0, 0.0));
        let region = crop_imm(
            &whole.image,
            origin.0 - crop_origin.0,
            origin.1 - crop_origin.1,
            crop.image.width(),
            crop.image.height(),
        );
        assert_eq!(difference(&region.to_image(), &crop.image).1, 0, "{flags}");
    }
}

#[test]
fn the_bytes_do_not_depend_on_the_threads() {
    let folder = Folder::new();
    let names = ["a.png", "a.gif", "a.apng", "a.html", "a.jpg"];
    let bytes = |threads: &str| {
        let status = folder
            .command(&format!("-q --steps 60000 --frames 9 --legend {}", names.join(" ")))
            .env("RAYON_NUM_THREADS", threads)
            .status();
        assert!(status.unwrap().success());
        names.map(|name| folder.bytes(name))
    };
    assert!(bytes("1") == bytes("5"));
}

#[test]
fn every_still_format_shows_the_same_picture() {
    let folder = Folder::new();
    folder.ok("--size 700 --frames 1 a.png a.JPG a.webp a.gif");
    let png = folder.image("a.png");
    assert_eq!(difference(&png, &folder.image("a.webp")).1, 0);
    assert!(difference(&png, &folder.image("a.gif")).0 < 3.0);
    assert!(difference(&png, &folder.image("a.JPG")).0 < 6.0);
    assert_eq!(folder.frames("a.gif").len(), 1);
}

/// The tolerance: a channel differs by under 3 in 255 on average, or 12 where the PNG has hard edges.
#[test]
fn resvg_draws_the_svg_as_the_png() {
    let folder = Folder::new();
    for (flags, tolerance) in [
        ("--size 800", 3.0),
        ("--terms 75 --numbers --grid --legend --size 800", 3.0),
        ("--walk A336402 --highlight isprime(n) --style print --size 900", 3.0),
        ("--walk hex-knight --steps 300 --grid --window -5,-5,6,6 --size 700", 3.0),
        ("--steps 20000 --scale 4", 12.0),
    ] {
        folder.ok(&format!("{flags} a.png a.svg"));
        let (mean, _) = difference(&folder.image("a.png"), &folder.rendered("a.svg"));
        assert!(mean < tolerance, "{flags}: {mean}");
    }
    assert!(folder.bytes("a.svg").len() < 4 * 20_000);
    assert!(folder.text("a.svg").contains("<desc>The picture shows the first 20000 steps"));
}

fn colours(image: &RgbaImage) -> BTreeSet<[u8; 4]> {
    image.pixels().map(|pixel| pixel.0).collect()
}

#[test]
fn colours_and_backgrounds_are_as_asked() {
    let folder = Folder::new();
    let plain = folder.picture("--scale 4 --marks none --colours 'rgb(1, 2, 3)' --background '#ffa'").image;
    assert_eq!(colours(&plain), [[1, 2, 3, 255], [255, 255, 170, 255]].into());
    let stops = colours(&folder.picture("--scale 4 --marks none --colors red,blue").image);
    assert!(stops.contains(&RED));
    assert!(stops.contains(&[0, 0, 255, 255]));
    assert!(stops.len() > 100);
    assert!(colours(&folder.picture("--scale 4 --colors viridis").image).contains(&[253, 231, 37, 255]));
    for scale in [3, 10] {
        let clear = folder.picture(&format!("--scale {scale} --background transparent"));
        assert_eq!((clear.image.get_pixel(0, 0)[3], clear.at(0.0, 0.0)), (0, WHITE));
    }
}

#[test]
fn highlights_are_bright_if_visited_and_grey_if_not() {
    let picture = Folder::new().picture("--steps 10 --highlight isprime(n) --marks none --window -3,-3,3,3");
    // Squares 2, 13 and 14.
    assert_eq!(
        [picture.at(1.0, 0.0), picture.at(2.0, 2.0), picture.at(1.0, 2.0)],
        [[235, 235, 235, 255], [110, 110, 110, 255], BLACK]
    );
}

#[test]
fn numbers_and_the_legend_are_written() {
    let folder = Folder::new();
    folder.ok("--walk A326918 --steps 3 --window 0,0,2,0 --numbers --legend a.svg");
    let svg = folder.text("a.svg");
    let texts: Vec<&str> = svg.split("aria-label=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert_eq!(texts[..4], ["0", "1", "1", "3 steps"]);
    let (bare, with_legend) = (folder.picture("--scale 10").image, folder.picture("--scale 10 --legend").image);
    assert_eq!(difference(&bare, &crop_imm(&with_legend, 0, 0, bare.width(), bare.height()).to_image()).1, 0);
    assert!(with_legend.height() > bare.height() + 80);
}

#[test]
fn the_caption_describes_only_what_is_drawn() {
    let folder = Folder::new();
    let caption = |flags| folder.facts(flags)["caption"].as_str().unwrap().to_owned();
    assert!(caption("--steps 5000").contains("square 44"));
    assert!(caption("--steps 5000").contains("about 10.6 units at step 4681"));
    assert!(!caption("--window -1,-1,1,1").contains("yellow"));
    assert!(!caption("--window -1,-1,1,1").contains("white line"));
    assert!(!caption("--marks none --colors red").contains("dot"));
    assert!(!caption("--colors red").contains("violet"));
    assert!(caption("--walk A306527").contains("The 4 blue dots"));
}

#[test]
fn max_bytes_gives_up_little_and_says_so() {
    let folder = Folder::new();
    for (name, bytes) in [("a.png", 25_000), ("a.jpg", 90_000), ("a.gif", 150_000)] {
        let said =
            folder.ok(&format!("--steps 8000 --frames 20 --size 600 --max-bytes {bytes} {name} --camera grow")).stderr;
        let size = folder.bytes(name).len();
        assert!(size <= bytes, "{name}: {size}, {said}");
        assert!(size > bytes / 3, "{name}: {size}, {said}");
        assert!(said.contains("To fit in"), "{name}: {size}, {said}");
    }
    assert!(!folder.ok("--max-bytes 5MB a.png").stderr.contains("To fit"));
    folder.fails("--max-bytes 300 b.png", 2, "no PNG fits");
}

#[test]
#[ignore = "slow"]
fn ten_million_steps_fit_in_five_megabytes_at_a_pixel_a_square() {
    let folder = Folder::new();
    assert!(folder.picture("--steps 10M --max-bytes 5MB").facts["pictures"][0]["scale"].as_f64().unwrap() >= 1.0);
    assert!(folder.bytes("still.png").len() <= 5_000_000);
}

/// Asking for a film as well keeps the step list, from which the still is then drawn.
#[test]
#[ignore = "slow"]
fn the_overview_shows_what_the_step_list_does() {
    let folder = Folder::new();
    let overview = folder.picture("--steps 40M --scale 1/8");
    let listed = folder.picture("--steps 40M --scale 1/8 --frames 2 a.gif");
    assert!(difference(&overview.image, &listed.image).0 < 0.5);
    assert_eq!(overview.at(0.0, 0.0), WHITE);
}

#[test]
#[ignore = "needs xmllint and rsvg-convert"]
fn libxml2_and_librsvg_read_the_largest_svgs() {
    let folder = Folder::new();
    for flags in [
        "--moves knight --stuck back --board hex --steps 1M --colors red --size 7777",
        "--draw dots --steps 1M",
        "--walk A326918 --label n --steps 9 --window -170,-170,170,170 --numbers --scale 45",
    ] {
        folder.ok(&format!("{flags} a.svg"));
        for (program, flags) in [("xmllint", "--noout a.svg"), ("rsvg-convert", "-w 64 -o a.png a.svg")] {
            let outcome = crate::support::Outcome::of(folder.program(program).args(flags.split(' ')));
            assert_eq!((outcome.status, &*outcome.stderr), (Some(0), ""), "{program}");
        }
    }
    folder.fails("--draw dots --color-by step%2 --steps 1M b.svg", 2, "limit of 1,000,000 elements");
}
