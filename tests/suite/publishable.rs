//! Defaults that need no touching up: marks that stand apart, lines that can be followed, and colours that suit the values.

use crate::support::{
    BLACK, BLUE, Folder, GREEN, Picture, RED, WHITE, YELLOW, brightness, count, difference, spread, texts,
};
use image::RgbaImage;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

const TAN: [u8; 4] = [210, 180, 140, 255];

/// Returns the number of separate patches of pixels that have exactly `colour`.
fn patches(image: &RgbaImage, colour: [u8; 4]) -> usize {
    let pixels = image.enumerate_pixels().filter(|(.., pixel)| pixel.0 == colour);
    let mut unseen: BTreeSet<(i64, i64)> = pixels.map(|(x, y, _)| (x.into(), y.into())).collect();
    let mut patches = 0;
    while let Some(first) = unseen.pop_first() {
        patches += 1;
        let mut to_visit = vec![first];
        while let Some((x, y)) = to_visit.pop() {
            let around = (x - 1..=x + 1).flat_map(|x| (y - 1..=y + 1).map(move |y| (x, y)));
            to_visit.extend(around.filter(|pixel| unseen.remove(pixel)));
        }
    }
    patches
}

fn coordinates(square: &Value) -> (f64, f64) {
    (square["x"].as_f64().unwrap(), square["y"].as_f64().unwrap())
}

fn lightness(pixel: [u8; 4]) -> u32 {
    3 * u32::from(pixel[0]) + 6 * u32::from(pixel[1]) + u32::from(pixel[2])
}

/// Returns the colour of the first square that has each value, and how many squares have it.
fn colours_of_values(picture: &Picture, csv: &str) -> BTreeMap<i64, ([u8; 4], usize)> {
    let mut colours = BTreeMap::new();
    for [_, _, x, y, value] in crate::support::rows(csv) {
        colours.entry(value).or_insert((picture.at(x as f64, y as f64), 0)).1 += 1;
    }
    colours
}

#[test]
fn marks_do_not_overlap() {
    let folder = Folder::new();
    for size in ["--size 800", "--size 1600", "--size 3000"] {
        for rule in ["--moves king --rank 'sigma(n)%7, n'", "--walk A316667", "--moves camel --board diamond"] {
            let picture = folder.picture(&format!("{rule} {size}"));
            let blockers = picture.facts["blockers"].as_array().unwrap();
            assert_eq!(patches(&picture.image, BLUE), blockers.len(), "{rule} {size}");
            // Overlapping dots would differ in area, since one would hide a part of the next.
            let scale = picture.facts["pictures"][0]["scale"].as_f64().unwrap();
            let area_on = |square: &Value| {
                let (x, y) = coordinates(square);
                let (left, top) = picture.place(x - 0.5, y + 0.5);
                count(
                    &image::imageops::crop_imm(&picture.image, left, top, scale as u32, scale as u32).to_image(),
                    BLUE,
                )
            };
            let areas: Vec<usize> = blockers.iter().map(area_on).collect();
            assert!(10 * areas.iter().min().unwrap() >= 7 * areas.iter().max().unwrap(), "{rule} {size}: {areas:?}");
        }
    }
}

#[test]
fn a_trap_that_is_too_small_to_see_gets_one_ring() {
    let picture = Folder::new().picture("--moves king --rank 'sigma(n)%7, n' --scale 2 --window -200,-200,200,200");
    assert_eq!(count(&picture.image, BLUE), 0);
    assert_eq!(picture.on(&picture.facts["last"]), RED);
    assert!(picture.caption().contains("A red ring surrounds the trap"), "{}", picture.caption());
    assert!(!picture.caption().contains("blue dots"), "{}", picture.caption());
}

#[test]
fn a_dark_mark_has_a_light_rim() {
    let picture = Folder::new().picture("--moves leaper(2,5)");
    for blocker in picture.facts["blockers"].as_array().unwrap() {
        let (x, y) = coordinates(blocker);
        assert!((0..20).any(|tenths| picture.at(x + f64::from(tenths) / 20.0, y) == WHITE), "{blocker}");
    }
}

#[test]
fn only_a_real_detour_is_outlined() {
    let folder = Folder::new();
    let has_outlines = |flags: &str| {
        folder.ok(&format!("{flags} --force a.svg"));
        folder.text("a.svg").contains("stroke=\"#000000\"")
    };
    assert!(!has_outlines("--moves knight+zebra --where '!issquare(n+cur)' --steps 200k --marks none"));
    assert!(has_outlines("--steps 200k --marks none"));
}

#[test]
fn a_board_has_at_least_200_colours() {
    let picture = Folder::new().picture("board --squares 250k");
    let colours: BTreeSet<[u8; 4]> = picture.image.pixels().map(|pixel| pixel.0).collect();
    assert!(colours.len() > 200, "{}", colours.len());
    assert!(picture.caption().contains("The color shows the square's number"), "{}", picture.caption());
}

#[test]
fn the_legend_of_a_team_has_a_swatch_for_each_piece() {
    let picture = Folder::new().picture("--moves 'knight; zebra' --start '1; 9' --steps 40 --marks none --legend");
    let (_, board_bottom) = picture.place(0.0, picture.facts["bounds"]["y_min"].as_f64().unwrap() - 0.5);
    let legend = image::imageops::crop_imm(&picture.image, 0, board_bottom, u32::MAX, u32::MAX).to_image();
    for colour in [[255, 128, 36, 255], [70, 128, 255, 255]] {
        assert!((100..1000).contains(&count(&legend, colour)), "{}", count(&legend, colour));
    }
    assert!(
        picture.caption().contains("walker 1 (knight) runs from red to light orange and 2 (zebra) from violet"),
        "{}",
        picture.caption()
    );
}

#[test]
fn the_rarer_a_value_is_the_brighter_it_is() {
    let folder = Folder::new();
    let picture = folder.picture("--fill 0 --where '!contains(around(camel),value)' a.csv");
    let mut colours: Vec<([u8; 4], usize)> = colours_of_values(&picture, &folder.text("a.csv")).into_values().collect();
    colours.sort_by_key(|&(_, squares)| squares);
    let lightnesses: Vec<u32> = colours.iter().map(|&(colour, _)| lightness(colour)).collect();
    assert_eq!(lightnesses.iter().min(), lightnesses.last(), "{colours:?}");
    assert_eq!(lightnesses.iter().max(), lightnesses.first(), "{colours:?}");
}

#[test]
fn the_scale_of_a_board_suits_its_labels() {
    let picture = Folder::new().picture("board --label numdiv(n)");
    assert!(picture.caption().ends_with("brightens from the least to the greatest, by rank."), "{}", picture.caption());
    // Squares 2, 6 and 12 have 2, 4 and 6 divisors, where the most is 90.
    let [two, four, six] = [(1.0, 0.0), (-1.0, 0.0), (2.0, 1.0)].map(|(x, y)| lightness(picture.at(x, y)));
    assert!(two + 100 < four, "{two} {four} {six}");
    assert!(four + 100 < six, "{two} {four} {six}");
}

#[test]
fn signed_values_diverge_from_zero() {
    let picture = Folder::new().picture("board --label 'max(x, -3)' --squares 441");
    let [negative, zero, positive] = [-3.0, 0.0, 3.0].map(|x| picture.at(x, 0.0));
    assert!(zero[..3].iter().all(|&channel| channel < 50), "{zero:?}");
    assert!(negative[2] > negative[0] + 60, "{negative:?}");
    assert!(positive[0] > positive[2] + 60, "{positive:?}");
}

#[test]
fn a_page_shows_how_values_differ_from_the_numbers_that_they_follow() {
    let folder = Folder::new();
    folder.ok("page --fill 'n + n%3 - 1' --squares 900 --frames 2 --author Me near");
    folder.ok("page --fill 'n%3' --squares 900 --frames 2 --author Me far");
    let has_it = |name: &str| folder.text(&format!("{name}/links.txt")).contains("minus the number of its square");
    assert_eq!(["near", "far"].map(has_it), [true, false]);
}

#[test]
fn sparse_cells_are_bright_when_shrunk() {
    let picture = Folder::new().picture("--place king --where isprime(n) --steps 100k");
    assert!(brightness(&picture.image) >= 150, "{}", brightness(&picture.image));
}

#[test]
fn a_small_board_is_faintly_chequered() {
    let folder = Folder::new();
    let picture = folder.picture("--board 12x12 --moves knight --rank exits a.svg");
    for image in [picture.image.clone(), folder.rendered("a.svg")] {
        let at = |x, y| {
            let (across, down) = picture.place(x, y);
            image.get_pixel(across, down).0
        };
        assert_eq!([at(-0.4, -0.4), at(1.0, -0.4), at(0.0, -0.6)], [[14, 14, 14, 255], [32, 32, 32, 255], BLACK]);
    }
}

#[test]
fn a_cell_mark_lies_under_a_path() {
    let folder = Folder::new();
    let rule = "--board 8x8 --moves knight --rank exits --marks none --colors red --mark '(x+y)%2; tan; cell'";
    let picture = folder.picture(&format!("{rule} --size 600 --frames 3 a.svg a.apng"));
    for image in [picture.image.clone(), folder.rendered("a.svg"), folder.frames("a.apng").pop().unwrap().0] {
        for x in 0..8 {
            for y in 0..8 {
                let (across, down) = picture.place(x.into(), y.into());
                assert_eq!(image.get_pixel(across, down).0, RED, "({x},{y})");
            }
        }
        assert!(count(&image, TAN) > 600 * 600 / 5);
    }
}

#[test]
fn a_step_that_passes_a_numbered_disc_is_not_hidden() {
    let folder = Folder::new();
    folder.write("walk.csv", "x,y\n0,0\n-2,-1\n3,1\n");
    let picture = folder.picture("--from walk.csv --numbers --colors red --marks start --scale 200");
    // The second step passes 0.19 of a square below the start, which is within the white disc.
    assert_eq!(picture.at(0.0, 0.22), WHITE);
    assert_eq!(picture.at(0.1, -0.16 - 0.005), RED);
}

#[test]
fn an_inset_takes_the_spare_room() {
    let picture = Folder::new().picture("--walk A316667 --inset end --legend --size 1920x1080");
    let longest_white_column =
        (0..1920).map(|x| (0..1080).filter(|&y| picture.image.get_pixel(x, y).0 == WHITE).count()).max();
    assert!(longest_white_column.unwrap() > 700, "{longest_white_column:?}");
}

#[test]
fn a_trapped_walker_is_marked_when_it_happens() {
    let folder = Folder::new();
    let picture = folder.picture("--moves knight --walkers 4 --trail 0 --size 800 --frames 11 a.apng");
    let frames = folder.frames("a.apng");
    let total = picture.facts["steps"].as_u64().unwrap();
    let walkers = picture.facts["walkers"].as_array().unwrap();
    let first_trapped = walkers.iter().min_by_key(|walker| walker["steps"].as_u64()).unwrap();
    let last_step = 4 * first_trapped["steps"].as_u64().unwrap();
    let (x, y) = coordinates(&first_trapped["last"]);
    let (across, down) = picture.place(x, y);
    for (index, (frame, _)) in frames.iter().enumerate() {
        let has_a_rim = count(&image::imageops::crop_imm(frame, across - 12, down - 12, 24, 24).to_image(), WHITE) > 8;
        assert_eq!(has_a_rim, index as u64 * total / 10 > last_step, "frame {index}");
    }
}

#[test]
fn a_following_camera_stays_close_to_a_wandering_walk() {
    let folder = Folder::new();
    folder.ok("--moves king --turn moebius(step) --steps 3000 --camera follow --size 300x300 a.gif");
    let frames = folder.frames("a.gif");
    let ink = |frame: &RgbaImage| frame.pixels().filter(|pixel| pixel.0 != BLACK).count();
    // The camera is close enough for the path to leave the frame, and the frame is not nearly empty.
    for (frame, _) in &frames[frames.len() / 2..frames.len() * 3 / 4] {
        assert!(ink(frame) > 2000, "{}", ink(frame));
        let is_on_the_edge = |x: u32, y: u32| x.min(y) == 0 || x.max(y) == 299;
        assert!(frame.enumerate_pixels().any(|(x, y, pixel)| is_on_the_edge(x, y) && pixel.0 != BLACK));
    }
}

#[test]
fn a_walk_that_runs_off_shows_its_opening_unless_a_size_is_given() {
    // Langton's ant is known to build its highway from about step 10,000, with a period of 104.
    let ant = "--turn if(cur_visits%2,-1,1) --steps 100k";
    let picture = Folder::new().picture(ant);
    assert!(
        picture.caption().contains("After step 9976 the walk repeats a pattern of 104 moves"),
        "{}",
        picture.caption()
    );
    assert!(picture.facts["pictures"][0]["scale"].as_f64().unwrap() > 10.0);
    assert!(spread(&picture.image) > 0.07);

    let whole = Folder::new().picture(&format!("{ant} --size 600"));
    assert!(whole.caption().starts_with("The picture shows the first 100000 steps"), "{}", whole.caption());
    assert_ne!(whole.on(&whole.facts["last"]), BLACK);

    let folder = Folder::new();
    folder.ok("page --moves camel --board zigzag --steps 2000 --author A page");
    assert!(folder.text("page/links.txt").contains(">Image of the first 50 steps<"));
    assert!(folder.text("page/links.txt").contains(">Zoomable image of the first 2000 steps<"));
}

#[test]
fn a_thread_of_tiny_steps_has_no_gaps_and_keeps_each_step_in_a_spotlight() {
    let thread = "--moves camel --board zigzag --size 1600 --marks none";
    let columns_with_ink = |picture: Picture| {
        let bright = picture.image.enumerate_pixels().filter(|(.., pixel)| pixel.0[..3].iter().any(|&part| part > 200));
        bright.map(|(x, ..)| x).collect::<BTreeSet<u32>>()
    };
    let columns = columns_with_ink(Folder::new().picture(thread));
    assert_eq!(columns.len() as u32, columns.last().unwrap() - columns.first().unwrap() + 1);
    assert!(!columns_with_ink(Folder::new().picture(&format!("{thread} --spotlight step==50002 --dim 0"))).is_empty());
}

#[test]
fn a_walk_that_retraces_itself_shows_all_of_the_spectrum() {
    let picture = Folder::new().picture("--turn if(cur_visits%5<2,-1,1) --steps 60k");
    assert!(spread(&picture.image) > 0.15, "{}", spread(&picture.image));
}

#[test]
fn an_edge_that_helps_to_trap_a_walker_is_drawn() {
    let picture = Folder::new().picture("--moves antelope --board zigzag");
    assert!(picture.caption().contains("gray line shows the edge"), "{}", picture.caption());
    assert_eq!(picture.at(-0.45, -3.0), [140, 140, 140, 255]);
    assert!(!Folder::new().picture("--moves knight").caption().contains("edge"));
}

#[test]
fn a_start_that_also_blocks_lies_within_its_blocker() {
    let picture = Folder::new().picture("--board hex --moves knight --rank 'omega(n), n'");
    assert_eq!(patches(&picture.image, BLUE), 12);
    assert_eq!(picture.at(0.0, 0.0)[0], 0);
}

#[test]
fn overlapping_steps_are_curved_if_they_are_few_and_dotted_if_they_are_many() {
    let rook = "--moves rook --where sumdigits(n)%2!=sumdigits(cur)%2";
    let is_straight = |picture: &Picture| {
        let longest = &picture.facts["longest_step"];
        picture.midway(&longest["from"], &longest["to"]) == WHITE
    };
    let few = Folder::new().picture(&format!("{rook} --steps 120"));
    assert!(few.caption().contains("curved") && !is_straight(&few), "{}", few.caption());
    assert!(is_straight(&Folder::new().picture(&format!("{rook} --steps 120 --draw path"))));

    let many = Folder::new().picture(&format!("{rook} --steps 1000"));
    assert!(many.caption().contains("Each visited square has a dot") && is_straight(&many), "{}", many.caption());
    assert!(many.caption().contains("The path passes over that square without landing on it."));
}

#[test]
fn a_short_opening_is_numbered() {
    let folder = Folder::new();
    folder.ok("--moves king --max-visits any --rank 'visits, -gcd(n,cur)' --steps 5000 opening.svg");
    let numbers = texts(&folder.text("opening.svg"));
    assert!(["1", "2", "4", "16", "36", "63"].iter().all(|term| numbers.contains(&term.to_string())), "{numbers:?}");
}

#[test]
fn every_used_up_square_that_ends_a_ray_is_a_blocker() {
    let facts = Folder::new().facts("--moves ray(knight) --where sumdigits(n+cur)%4==0 --rank dx^2+dy^2");
    assert_eq!(facts["blockers"].as_array().unwrap().len(), 8);
}

#[test]
fn the_last_step_into_a_trap_is_not_buried_by_earlier_ones() {
    let rule = "--board quadruple-spiral --moves wazir --max-visits 3 --rank visits,eulerphi(n)";
    let folder = Folder::new();
    folder.ok(&format!("{rule} walk.csv"));
    let rows = crate::support::rows(&folder.text("walk.csv"));
    let [[_, _, x1, y1, _], [_, _, x2, y2, _]] = rows[rows.len() - 2..] else { unreachable!() };
    let blue_of_the_last_step = |flags: &str| {
        Folder::new().picture(&format!("{rule} {flags}")).at((x1 + x2) as f64 / 2.0, (y1 + y2) as f64 / 2.0)[2]
    };
    assert_eq!(blue_of_the_last_step(""), blue_of_the_last_step("--on-top late"));
    assert!(blue_of_the_last_step("") > 200);
}

#[test]
fn a_ring_at_the_edge_of_the_board_lies_within_the_picture() {
    let image = Folder::new().picture("--board open-rectangle --moves leaper(1,6)").image;
    let lowest_red = image.enumerate_pixels().filter(|(.., pixel)| pixel.0 == RED).map(|(_, y, _)| y).max().unwrap();
    assert!((image.height() * 9 / 10..image.height() - 5).contains(&lowest_red), "{lowest_red}");
}

#[test]
fn a_team_whose_last_walker_runs_off_is_cropped_and_not_split() {
    let picture = Folder::new().picture("--board half-zigzag --moves 'wazir; camel' --steps 600");
    assert!(
        picture.caption().contains("leaves the frame") && !picture.caption().contains("panel"),
        "{}",
        picture.caption()
    );
}

#[test]
fn a_cross_shows_on_the_smallest_unvisited_square() {
    let picture =
        Folder::new().picture("--board zigzag --moves knight --where sumdigits(n)!=sumdigits(cur) --rank bigomega(n)");
    let square = &picture.facts["smallest_unvisited"];
    assert_eq!((square, picture.on(square)), (&picture.facts["failing"][0], YELLOW));
    let (x, y) = coordinates(square);
    assert_eq!([picture.at(x + 0.33, y + 0.33), picture.at(x - 0.33, y + 0.33)], [WHITE; 2]);
}

#[test]
fn a_walker_that_never_moves_does_not_hide_the_start_in_a_film() {
    let folder = Folder::new();
    let picture =
        folder.picture("--board half-zigzag --moves wazir --walkers 4 --steps 60 --scale 12 --frames 6 film.apng");
    let (x, y) = picture.place(0.0, 0.0);
    assert_eq!(folder.frames("film.apng")[3].0.get_pixel(x, y).0, WHITE);
}

#[test]
fn two_sparse_leapers_share_a_panel() {
    let picture = Folder::new()
        .picture("--board zigzag --moves 'knight; camel' --where isprime(n+cur)==0 --rank sumdigits(n) --steps 600");
    assert!(picture.caption().contains("In the order of its steps"), "{}", picture.caption());
}

#[test]
fn crossing_leaps_pass_over_and_under_each_other() {
    let folder = Folder::new();
    let dense = "--moves circle(41) --board diamond --steps 3000 --marks none";
    let lit_share_of_the_core = |picture: &Picture| {
        let ((left, top), (right, bottom)) = (picture.place(-2.0, 2.0), picture.place(2.0, -2.0));
        let core = image::imageops::crop_imm(&picture.image, left, top, right - left, bottom - top).to_image();
        core.pixels().filter(|pixel| pixel[0] > 200).count() as f64 / core.pixels().count() as f64
    };
    let woven = folder.picture(&format!("{dense} woven.svg"));
    let fused = folder.picture(&format!("{dense} --line-width 3.5"));
    assert!(lit_share_of_the_core(&fused) > 0.85, "{}", lit_share_of_the_core(&fused));
    assert!((0.3..0.65).contains(&lit_share_of_the_core(&woven)), "{}", lit_share_of_the_core(&woven));
    assert!(brightness(&woven.image) >= 170);
    assert!(difference(&folder.rendered("woven.svg"), &woven.image).0 < 6.0);
}

#[test]
fn the_edge_of_a_step_does_not_cut_it_off_from_the_next() {
    for order in ["late", "early"] {
        let picture = Folder::new().picture(&format!("--moves zebra --steps 4 --marks none --on-top {order}"));
        let lit = image::imageops::grayscale(&picture.image);
        let mask = RgbaImage::from_fn(lit.width(), lit.height(), |x, y| {
            image::Rgba(if lit[(x, y)][0] > 40 { WHITE } else { BLACK })
        });
        assert_eq!(patches(&mask, WHITE), 1, "{order}");
    }
}

#[test]
fn a_small_trap_is_enlarged_in_an_empty_corner() {
    let rule = "--moves king --rank 'eulerphi(n)%11, n'";
    let picture = Folder::new().picture(rule);
    assert!(picture.caption().contains("The inset enlarges the trap"), "{}", picture.caption());
    let (width, height) = picture.image.dimensions();
    let corner = |image: &RgbaImage| image::imageops::crop_imm(image, width - 400, height - 400, 400, 400).to_image();
    assert!(count(&corner(&picture.image), RED) > 300 && count(&corner(&picture.image), BLUE) > 8 * 300);

    let plain = Folder::new().picture(&format!("{rule} --size {width}x{height}"));
    assert!(!plain.caption().contains("inset"), "{}", plain.caption());
    assert_eq!(count(&corner(&plain.image), BLACK), 400 * 400);
    assert!(!Folder::new().picture("--walk A316667").caption().contains("inset"));
}

#[test]
fn two_walkers_share_a_panel_if_the_recipe_says_how_they_are_drawn() {
    for flags in ["--draw path", "--size 900", "--legend", "--heading Two", "--color-by n"] {
        let picture = Folder::new().picture(&format!("--moves knight --walkers 2 --steps 2000 {flags}"));
        assert!(!picture.caption().contains("panel"), "{flags}");
        assert!(picture.image.width() < 5 * picture.image.height() / 4, "{flags}");
    }
}

#[test]
fn two_walkers_that_would_hide_each_other_get_a_panel_each() {
    let woven = Folder::new().picture("--moves knight --walkers 2 --steps 2000");
    assert!(woven.caption().contains("Each panel shows one walker, at the same scale."), "{}", woven.caption());
    let [first, second] = [0, 1].map(|index| &woven.facts["walkers"][index]["last"]);
    assert_eq!(woven.on(first), RED);
    assert_ne!(woven.on(second), RED);
    assert_eq!(patches(&woven.image, RED), 2);
    for (side, end) in [("left", first), ("right", second)] {
        let sentence = format!("In the {side} panel, the red dot is the last square, {}.", end["square"]);
        assert!(woven.caption().contains(&sentence), "{}", woven.caption());
    }

    let folder = Folder::new();
    folder.ok("--moves 'zebra; stag' --where n%253 outlived.svg");
    let titles = texts(&folder.text("outlived.svg"));
    assert!(titles[0].starts_with("Walker 1 (zebra), enlarged") && titles[1] == "Walker 2 (stag)", "{titles:?}");
}

#[test]
fn dots_on_neighbouring_squares_stay_large() {
    let picture = Folder::new().picture("--moves camel --rank 'sigma(n)%11, n'");
    assert!(picture.facts["pictures"][0]["scale"].as_f64().unwrap() < 10.0);
    assert_eq!(picture.facts["smallest_unvisited"]["square"], 2);
    for (x, colour) in [(0.0, GREEN), (1.0, YELLOW)] {
        assert!(count(&picture.image, colour) > 150);
        assert_eq!(picture.at(x, 0.0), colour);
    }
}

#[test]
fn a_trap_in_a_knot_gets_a_ring() {
    let has_a_ring = |rule: &str| Folder::new().picture(rule).caption().contains("ring surrounds the trap");
    assert!(has_a_ring("--moves giraffe --rank 'eulerphi(n)%5, n'"));
    assert!(!has_a_ring("--moves knight --rank 'sumdigits(n+5), n'"));
    assert!(!has_a_ring("--walk A316667"));
}

#[test]
fn the_end_of_a_walk_that_retraces_itself_is_marked() {
    let picture = Folder::new().picture("--turn if(cur_visits%3<2,1,-1) --steps 21700");
    assert_eq!(picture.on(&picture.facts["last"]), RED);
    assert!(picture.caption().contains("the color of its first use"), "{}", picture.caption());
}

#[test]
fn the_lone_lines_of_a_wandering_leaper_are_anti_aliased() {
    let picture = Folder::new().picture("--turn sigma(step)%6-1 --moves giraffe --steps 2950 --marks none");
    assert!(picture.facts["pictures"][0]["scale"].as_f64().unwrap() < 5.0);
    assert!(picture.image.pixels().map(|pixel| pixel.0).collect::<BTreeSet<_>>().len() > 256);
}

#[test]
fn many_common_values_brighten_in_their_order() {
    let folder = Folder::new();
    let picture = folder.picture("--fill 0 --where !contains(around(giraffe+camel+wazir),value) values.csv");
    let colours = colours_of_values(&picture, &folder.text("values.csv"));
    assert!(colours.len() > 7 && colours.values().map(|&(colour, _)| lightness(colour)).is_sorted(), "{colours:?}");
}

#[test]
fn each_of_two_walkers_shows_the_order_of_its_steps() {
    let picture = Folder::new().picture("--moves wazir --walkers 2 --rank 'abs(y), if(walker==1, -x, x)' --steps 40");
    let along = |sign: f64| [1.5, 10.5, 18.5].map(|x| picture.at(sign * x, 0.0));
    assert!(along(1.0).is_sorted_by(|a, b| a[1] < b[1]) && along(1.0).iter().all(|pixel| pixel[0] > pixel[2]));
    assert!(along(-1.0).is_sorted_by(|a, b| a[1] < b[1]) && along(-1.0).iter().all(|pixel| pixel[0] < pixel[2]));
}

#[test]
fn a_walker_that_is_trapped_early_is_not_buried() {
    let warm_pixels = |flags: &str| {
        let picture = Folder::new().picture(&format!("--moves 'zebra; stag' --where n%253 --draw path {flags}"));
        let is_in_front = picture.caption().contains("Walker 1 is drawn in front.");
        (picture.image.pixels().filter(|pixel| pixel[0] > 240 && pixel[2] < 120).count(), is_in_front)
    };
    let [(in_front, true), (buried, false)] = ["", "--on-top late"].map(warm_pixels) else { panic!("wrong caption") };
    assert!(in_front > buried + 500, "{in_front}, {buried}");
}

#[test]
fn the_small_trap_of_a_wandering_leaper_gets_a_ring() {
    let has_a_ring = |flags| Folder::new().picture(flags).caption().contains("ring surrounds the trap");
    assert!(has_a_ring("--moves zebra --rank 'sigma(n)%7, n'"));
    assert!(!has_a_ring("--moves knight"));
}

#[test]
fn values_have_a_legend_unless_the_size_is_chosen() {
    let is_square = |flags: &str| {
        let (width, height) = Folder::new().picture(&format!("board --label omega(n) {flags}")).image.dimensions();
        width == height
    };
    assert_eq!(["", "--legend=false", "--size 900", "--max-bytes 4k"].map(is_square), [false, true, true, true]);
}

#[test]
fn each_of_a_few_signed_values_has_a_swatch() {
    let picture = Folder::new().picture("board --label (x*y)%7-3");
    let bar = picture.image.rows().rev().map(|row| row.map(|pixel| pixel.0).collect::<BTreeSet<_>>());
    let is_coloured = |pixel: &[u8; 4]| pixel[0] != pixel[2];
    assert_eq!(bar.map(|row| row.into_iter().filter(is_coloured).count()).find(|&count| count > 0), Some(7));
}

#[test]
fn values_that_repeat_like_wallpaper_are_shown_in_part() {
    let chequered = "--fill 0 --where !contains(around(wazir),value)";
    for (flags, period) in [
        (chequered, "2 in x and 2 in y"),
        ("--fill 0 --where !contains(around(king),value) --board antidiagonal", "2 in x and 2 in y"),
        ("board --label x%3+y%5", "3 in x and 5 in y"),
        ("--place 'giraffe+wazir; wazir'", "in x and"),
        ("--place knight+king", "2 in x and 2 in y"),
    ] {
        let picture = Folder::new().picture(flags);
        assert!(picture.caption().contains(period), "{}", picture.caption());
        assert!(picture.facts["pictures"][0]["scale"].as_f64().unwrap() > 80.0);
    }
    let with_a_flaw = "board --label if(n==9000,2,(x+y)%2)";
    for flags in [with_a_flaw, &format!("{chequered} --size 900"), &format!("{chequered} --squares 40000")] {
        assert!(Folder::new().picture(flags).facts["pictures"][0]["scale"].as_f64().unwrap() < 20.0, "{flags}");
    }
}

#[test]
fn large_cells_of_one_colour_can_be_counted() {
    let picture = Folder::new().picture("--fill 0 --squares 25");
    assert_eq!(patches(&picture.image, picture.at(0.0, 0.0)), 25);
}

#[test]
fn the_cells_of_a_moving_film_keep_flat_colours() {
    let folder = Folder::new();
    folder.ok("--fill 1 --where !contains(around(knight+stag+king),value) --legend=false --frames 40 f.gif");
    // While the cells are large, each of their pixels has the colour of the one above it or of the one below.
    for (frame, _) in &folder.frames("f.gif")[8..20] {
        for (x, y, pixel) in frame.enumerate_pixels().filter(|(.., pixel)| pixel.0 != BLACK) {
            let is_alike = |x: u32, y: u32| frame.get_pixel_checked(x, y).is_none_or(|other| other == pixel);
            assert!(is_alike(x, y + 1) || is_alike(x, y.wrapping_sub(1)), "({x},{y})");
        }
    }
}

#[test]
fn the_film_of_a_filling_with_few_values_or_of_rival_pieces_starts_close() {
    let folder = Folder::new();
    for rule in ["--fill n%3 --squares 2500", "--place knight --walkers 2"] {
        let film = |flags: &str| {
            folder.ok(&format!("{rule} --frames 20 --force {flags} f.gif"));
            folder.frames("f.gif")
        };
        assert!(film("") == film("--camera grow"), "{rule}");
        assert!(film("--size 300") == film("--size 300 --camera fixed"), "{rule}");
    }
}

#[test]
fn a_film_with_early_steps_on_top_never_paints_over_a_step() {
    let folder = Folder::new();
    let walk = "--moves knight --steps 600 --scale 3 --line-width 1 --marks none --frames 12";
    folder.ok(&format!("{walk} --on-top early early.gif"));
    folder.ok(&format!("{walk} --on-top late late.gif"));
    let early = folder.frames("early.gif");
    for (pair, (late, _)) in early.windows(2).zip(&folder.frames("late.gif")[1..]) {
        for ((before, now), late) in pair[0].0.pixels().zip(pair[1].0.pixels()).zip(late.pixels()) {
            assert!(before.0 == BLACK || before == now);
            assert_eq!(now.0 == BLACK, late.0 == BLACK);
        }
    }
}
