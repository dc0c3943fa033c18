//! Cells, dots, colours by value, spotlights and close-ups, checked square by square.

use crate::support::{Folder, Picture, count, difference, rows};
use image::{RgbaImage, imageops};
use std::collections::BTreeMap;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const BLACK: [u8; 4] = [0, 0, 0, 255];

const BOARDS: [&str; 2] = ["spiral", "hex"];

fn is_prime(n: i64) -> bool {
    n > 1 && (2..n).all(|divisor| n % divisor != 0)
}

fn steps_of(folder: &Folder, walk: &str) -> Vec<[i64; 5]> {
    rows(&folder.ok(&format!("{walk} --format csv -")).stdout)
}

#[test]
fn cells_and_dots_have_the_colour_of_their_squares() {
    let folder = Folder::new();
    for board in BOARDS {
        let walk = format!("--board {board} --where gcd(n,cur)>1 --start 2 --steps 150");
        let look = "--scale 20 --marks none --colors red,blue --color-by isprime(n)";
        let cells = folder.picture(&format!("{walk} {look} --draw cells"));
        let dots = folder.picture(&format!("{walk} {look} --draw dots"));
        for [_, square, x, y, _] in steps_of(&folder, &walk) {
            let colour = if is_prime(square) { BLUE } else { RED };
            let at = |picture: &Picture, dx: f64, dy: f64| picture.at(x as f64 + dx, y as f64 + dy);
            assert_eq!(
                [at(&cells, 0.0, 0.0), at(&cells, 0.43, 0.0), at(&cells, 0.0, -0.43)],
                [colour; 3],
                "{board} {square}"
            );
            assert_eq!([at(&dots, 0.0, 0.0), at(&dots, 0.25, 0.0), at(&dots, 0.5, 0.0)], [colour, colour, BLACK]);
        }
        assert_eq!([cells.at(0.0, 0.0), dots.at(0.0, 0.0)], [BLACK; 2], "square 1 is never visited");
    }
}

#[test]
fn each_variable_of_a_step_has_its_value() {
    let folder = Folder::new();
    let walk = "--moves knight --max-visits any --rank visits,n --steps 400 --board diamond";
    let steps = steps_of(&folder, walk);
    let mut visits = BTreeMap::new();
    // For each square, the values at its last visit.
    let mut expected = BTreeMap::new();
    for (index, &[step, n, x, y, _]) in steps.iter().enumerate() {
        let [_, cur, cur_x, cur_y, _] = steps[index.saturating_sub(1)];
        let [_, prev, prev_x, ..] = steps[index.saturating_sub(2)];
        let earlier = *visits.entry(n).and_modify(|count| *count += 1).or_insert(0);
        let direction = ((y - cur_y) as f64).atan2((x - cur_x) as f64).to_degrees().round() as i64;
        expected.insert(
            (x, y),
            [400 - step, cur, prev, x - cur_x, cur_x - prev_x, cur_y, earlier, direction.rem_euclid(360)],
        );
    }
    for (place, name) in
        ["steps-step", "cur", "prev", "dx", "prev_dx", "cur_y", "visits+n", "direction+n"].iter().enumerate()
    {
        let look = "--draw cells --scale 3 --marks none --colors red,lime,blue --color-scale distinct";
        let picture = folder.picture(&format!("{walk} {look} --color-by ({name})%3"));
        for (&(x, y), values) in &expected {
            let n = steps.iter().find(|row| row[2..4] == [x, y]).unwrap()[1];
            let value = values[place] + if name.ends_with("+n") { n } else { 0 };
            assert_eq!(
                picture.at(x as f64, y as f64),
                [RED, GREEN, BLUE][value.rem_euclid(3) as usize],
                "{name} at {x},{y}"
            );
        }
    }
}

#[test]
fn a_step_has_the_colour_of_its_true_direction() {
    let folder = Folder::new();
    for (board, degrees) in [("spiral", 90), ("hex", 60)] {
        let walk = format!("--board {board} --moves lowest --steps 60");
        let picture = folder
            .picture(&format!("{walk} --scale 20 --marks none --colors red,blue --color-by direction=={degrees}"));
        for pair in steps_of(&folder, &walk).windows(2) {
            let [dx, dy] = [2, 3].map(|axis| (pair[1][axis] - pair[0][axis]) as f64);
            let middle = picture.at(pair[0][2] as f64 + dx / 2.0, pair[0][3] as f64 + dy / 2.0);
            assert_eq!(middle, if [dx, dy] == [0.0, 1.0] { BLUE } else { RED }, "{board} {pair:?}");
        }
    }
}

#[test]
fn scales_spread_the_values_as_they_say() {
    let folder = Folder::new();
    let picture = |scale: &str| {
        let look = "--draw cells --scale 1 --marks none --colors red,red,blue,blue --color-by n^3";
        folder.picture(&format!("--moves lowest --terms 900 {look} --color-scale {scale}")).image
    };
    // The first third of the colours is red, and the last blue.
    let near = |found: usize, wanted: f64| (found as f64 - wanted).abs() < 10.0;
    assert!(near(count(&picture("linear"), RED), 900.0 / 3f64.cbrt()));
    assert!(near(count(&picture("rank"), RED), 300.0));
    assert!(near(count(&picture("log"), BLUE), 900.0 - 900f64.powf(2.0 / 3.0)));
    folder.fails("--color-by n --color-scale distinct a.png", 2, "limit of 104 values");
    folder.fails(r"--color-by '1\(step-7)' a.png", 1, "division by zero in `color-by` at step 7");
}

#[test]
fn a_spotlight_dims_or_hides_the_rest() {
    let folder = Folder::new();
    for board in BOARDS {
        let walk = format!("--board {board} --moves lowest --steps 90");
        for (dim, unlit) in [("", [64, 0, 0, 255]), ("--dim 0", BLACK)] {
            for draw in ["cells", "dots"] {
                let look =
                    format!("--scale 12 --marks none --colors red --spotlight step>steps-10 --draw {draw} {dim}");
                let picture = folder.picture(&format!("{walk} {look}"));
                for [step, _, x, y, _] in steps_of(&folder, &walk) {
                    assert_eq!(picture.at(x as f64, y as f64), if step > 80 { RED } else { unlit }, "{look}");
                }
            }
        }
    }
    assert!(folder.ok("--spotlight 0 --size 99 a.png").stderr.contains("lights no step"));
}

#[test]
fn what_is_on_top_can_be_chosen_and_lit_steps_win() {
    let folder = Folder::new();
    folder.write("cross.csv", "x,y\n-1,0\n1,0\n0,1\n0,-1\n");
    let middle = |flags: &str| {
        folder.picture(&format!("--from cross.csv --scale 30 --marks none --colors red,blue {flags}")).at(0.0, 0.0)
    };
    assert_eq!(["", "--on-top early", "--spotlight step==1"].map(middle), [BLUE, RED, RED]);
    let caption = |walk: &str| folder.facts(walk)["caption"].to_string();
    assert!(caption("--walk A348022").contains("Earlier steps lie on top"));
    assert!(!caption("").contains("Earlier"));
}

#[test]
fn a_crop_equals_the_whole_in_every_view() {
    let folder = Folder::new();
    for look in [
        "--steps 300k --scale 4",
        "--steps 50k --scale 2",
        "--steps 5k --scale 2.5 --draw cells --color-by direction",
        "--steps 5k --scale 7 --draw path,dots --spotlight n%3",
        "--walk A348022 --scale 3",
    ] {
        let whole = folder.picture(&format!("{look} --marks none"));
        let crop = folder.picture(&format!("{look} --marks none --window -30,-25,20,28"));
        let [left, top] = [0, 1].map(|axis| {
            let origin = |picture: &Picture| picture.facts["pictures"][0]["origin_px"][axis].as_f64().unwrap();
            (origin(&whole) - origin(&crop)) as u32
        });
        let part = imageops::crop_imm(&whole.image, left, top, crop.image.width(), crop.image.height()).to_image();
        assert_eq!(difference(&part, &crop.image).1, 0, "{look}");
    }
}

#[test]
fn a_focus_is_a_window_and_on_a_trap_it_has_spokes() {
    let folder = Folder::new();
    let image = |flags: &str| folder.picture(&format!("--walk trapped-knight --scale 20 {flags}")).image;
    assert!(image("--focus start,4") == image("--window -4,-4,4,4"));
    assert!(image("--focus 961") == image("--focus unvisited"));
    let trap = folder.picture("--walk trapped-knight --scale 40 --focus end");
    assert_eq!(trap.image.dimensions(), (13 * 40, 13 * 40));
    for blocker in trap.facts["blockers"].as_array().unwrap() {
        let [red, _, blue, _] = trap.midway(blocker, &trap.facts["last"]);
        assert!(blue > 200, "{blocker}");
        assert!(red < 120, "{blocker}");
    }
    folder.fails("--focus middle a.png", 2, "start");
    folder.fails("--steps 0 --focus longest a.png", 2, "no longest step");
}

#[test]
fn an_inset_and_a_heading_leave_the_squares_where_the_facts_say() {
    let folder = Folder::new();
    let plain = folder.picture("--walk trapped-knight --scale 12");
    let picture = folder.picture("--walk trapped-knight --scale 12 --inset end --inset start,2 --heading <b>&");
    assert!(picture.image.width() > plain.image.width());
    assert!(picture.image.height() > plain.image.height());
    assert_eq!(picture.on(&picture.facts["last"]), RED);
    assert!(count(&picture.image, RED) > count(&plain.image, RED) + 20);
    assert_eq!(picture.facts["caption"].to_string().matches("An inset").count(), 2);
    std::fs::rename(folder.path("still.png"), folder.path("first.png")).unwrap();
    assert!(folder.picture("--walk first.png").image == picture.image);
}

#[test]
fn a_legend_on_a_slide_stands_at_the_side() {
    let folder = Folder::new();
    let scale =
        |flags: &str| folder.picture(&format!("--size 1920x1080 {flags}")).facts["pictures"][0]["scale"].clone();
    assert_eq!(scale("--legend"), scale(""));
}

const LOOKS: [&str; 5] = [
    "--walk A326918 --legend --heading (a\\\\b) --inset end --size 900",
    "--walk hex-knight --steps 80 --draw cells --color-by direction --numbers --scale 50",
    "--steps 500 --draw path,dots --spotlight isprime(n) --scale 20",
    "--walk A348022 --steps 200 --style print --size 500 --line-width 3",
    "--steps 900 --draw cells --grid --scale 12",
];

#[test]
fn every_view_is_the_same_in_svg_and_as_the_last_frame() {
    let folder = Folder::new();
    for look in LOOKS {
        folder.ok(&format!("{look} --frames 4 a.png a.svg a.apng"));
        let still = folder.image("a.png");
        assert!(difference(&still, &folder.rendered("a.svg")).0 < 3.0, "{look}");
        assert!(folder.frames("a.apng").pop().unwrap().0 == still, "{look}");
    }
    folder.fails("--inset end a.html", 2, "--inset");
}

#[test]
#[ignore = "needs pdftoppm"]
fn a_pdf_looks_like_the_png() {
    let folder = Folder::new();
    let blurred = |image: &RgbaImage| imageops::thumbnail(image, image.width() / 4, image.height() / 4);
    for look in
        LOOKS.into_iter().chain(["board --where isprime(n) --squares 900", "graph --diagonal --legend --size 800"])
    {
        folder.ok(&format!("{look} a.png a.pdf"));
        let output =
            folder.program("pdftoppm").args(["-r", "72", "-png", "-singlefile", "a.pdf", "b"]).output().unwrap();
        assert!(output.status.success(), "{look}");
        assert!(output.stderr.is_empty(), "{look}");
        let (mean, _) = difference(&blurred(&folder.image("a.png")), &blurred(&folder.image("b.png")));
        assert!(mean < 3.0, "{look}: {mean}");
    }
}

#[test]
fn a_pdf_carries_its_recipe() {
    let folder = Folder::new();
    folder.ok("--moves king --rank numdiv(n) --steps 99 --heading ') (' a.pdf a.png");
    assert!(folder.picture("--walk a.pdf").image == folder.image("a.png"));
}

#[test]
#[ignore = "slow"]
fn a_huge_picture_does_not_depend_on_the_other_outputs() {
    let folder = Folder::new();
    folder.ok("--steps 40M --size 900 alone.png");
    folder.ok("--steps 40M --size 900 --frames 2 beside.png film.gif");
    assert!(folder.image("alone.png") == folder.image("beside.png"));
}
