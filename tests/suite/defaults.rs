//! What a picture looks like when nothing is asked for, as a page shows it.

use crate::support::{BLACK, Folder, RED, WHITE, brightness, count, spread};
use walkplot::{Look, Recipe, Walk};

#[test]
#[ignore = "slow"]
fn every_catalogued_picture_is_bright_and_each_single_walk_is_colourful() {
    for recipe in Recipe::catalogue() {
        let image = Walk::new(&recipe).unwrap().image(&Look::new()).unwrap();
        assert!(brightness(&image) >= 170, "{:?}: {}", recipe.get("id"), brightness(&image));
        let is_single = recipe.catalogue_heading() == Some("Walks");
        assert!(!is_single || spread(&image) >= 0.07, "{:?}: {}", recipe.get("id"), spread(&image));
    }
}

#[test]
fn brightness_is_within_a_fifth_at_every_scale() {
    let walk = Walk::new(&Recipe::open("A346429").unwrap().with_steps(1_000_000)).unwrap();
    let levels =
        [4.0, 3.0, 2.5, 2.0, 1.9].map(|scale| brightness(&walk.image(&Look::new().with_scale(scale)).unwrap()));
    let least = levels.into_iter().min().unwrap();
    assert!(least >= 170, "{levels:?}");
    assert!(levels.into_iter().all(|level| 4 * level <= 5 * least), "{levels:?}");
}

#[test]
fn the_longest_step_is_marked_only_where_it_stands_out() {
    let folder = Folder::new();
    let is_marked = |flags: &str| folder.facts(flags)["caption"].to_string().contains("longest step");
    assert_eq!(["", "--walk A336092", "--walk A336092 --marks longest"].map(is_marked), [true, false, true]);
}

#[test]
fn a_dot_stays_a_few_squares_wide() {
    let picture = Folder::new().picture("--steps 1M");
    assert_ne!(picture.on(&picture.facts["start"]), picture.on(&picture.facts["smallest_unvisited"]));
    assert!([(3.0, 0.0), (0.0, 3.0)].iter().all(|&(x, y)| picture.at(x, y) != picture.at(0.0, 0.0)));
}

#[test]
fn a_named_map_is_trimmed_against_the_background() {
    let folder = Folder::new();
    let first = |flags: &str| folder.picture(&format!("--steps 99 --draw cells --marks none {flags}")).at(0.0, 0.0);
    assert!(first("--colors magma").into_iter().take(3).any(|channel| channel > 110));
    assert!(first("--colors greys --background white")[0] < 190);
    assert_eq!(
        count(&folder.picture("--steps 99 --colors magma --background white --marks none").image, [252, 253, 191, 255]),
        0
    );
}

#[test]
fn a_jpeg_is_made_for_a_screen() {
    let folder = Folder::new();
    folder.ok("--steps 1M a.png a.jpg");
    assert!(folder.bytes("a.jpg").len() < folder.bytes("a.png").len());
    assert!(folder.bytes("a.png").len() < 2_500_000);
}

#[test]
fn the_ends_of_a_team_have_their_walkers_colours_and_the_caption_names_those() {
    let picture = Folder::new().picture("--moves knight --walkers 3");
    let ends = [0, 1, 2].map(|walker| picture.on(&picture.facts["walkers"][walker]["last"]));
    assert_eq!(ends, [[255, 172, 64, 255], [136, 104, 255, 255], [96, 214, 255, 255]]);
    assert!(picture.caption().contains("Walker 1 is orange, 2 is violet and 3 is light blue."));
    assert!(!picture.caption().contains("block"));
}

#[test]
fn rival_pieces_are_black_and_red_on_white() {
    let picture = Folder::new().picture("--walk A392177 --steps 99");
    assert_eq!([picture.at(0.0, 0.0), picture.at(1.0, 0.0)], [[16, 16, 24, 255], [220, 30, 30, 255]]);
    assert_eq!(picture.image.get_pixel(0, 0).0, WHITE);
}

#[test]
fn the_ants_highway_runs_the_way_of_its_terms_and_its_graph_can_be_drawn() {
    let folder = Folder::new();
    let picture = folder.picture("--walk A274369 --steps 15000");
    let last = &picture.facts["last"];
    let (across, _) = picture.place(last["x"].as_f64().unwrap(), last["y"].as_f64().unwrap());
    assert!(picture.facts["last_term"].as_i64() > Some(50));
    assert!(across > picture.image.width() * 3 / 4);
    folder.ok("graph --walk A274369 a.png");
}

#[test]
fn a_listing_that_picks_squares_in_order_shows_those_cells() {
    let picture = Folder::new().picture("--moves lowest --select isprime(n) --steps 99 --scale 1 --colors red");
    assert_eq!(count(&picture.image, RED), 25);
}

#[test]
fn a_trap_with_no_blockers_shows_what_fails() {
    let picture = Folder::new().picture("--moves knight --start 698 --where !crosses");
    let [x, y] = ["x", "y"].map(|axis| picture.facts["last"][axis].as_f64().unwrap());
    assert!([(1.0, 2.0), (-2.0, 1.0), (-1.0, -2.0)].iter().all(|(dx, dy)| picture.at(x + dx, y + dy) == WHITE));
    assert!(picture.caption().contains("The 8 white crosses"));
}

#[test]
fn what_has_no_bearing_is_left_out() {
    let folder = Folder::new();
    let has_unvisited =
        |flags: &str| folder.facts(&format!("--steps 99 {flags}"))["caption"].to_string().contains("unvisited");
    let rules = ["--moves king --rank x^2+y^2,dy --term x", "--moves king --rank x^2+y^2,dy", "--moves king --term x"];
    assert_eq!(rules.map(has_unvisited), [false, true, true]);
    assert_eq!(
        ["A306527", "A346429"].map(|walk| folder.ok(&format!("--walk {walk}")).stdout.contains("longest step")),
        [false, true]
    );
    let dragon =
        |flags: &str| folder.picture(&format!("--walk A332383 --steps 65536 --scale 4 --marks none {flags}")).image;
    assert!(dragon("") == dragon("--line-width 3"));
}

#[test]
fn the_greatest_values_stand_out_most_and_the_key_names_visits_truly() {
    let folder = Folder::new();
    let ends = |flags: &str| {
        let picture = folder.picture(&format!("board --squares 9 --colors greys {flags}"));
        [picture.at(0.0, 0.0)[0], picture.at(1.0, -1.0)[0]]
    };
    assert!(ends("")[1] == 255);
    assert!(ends("")[0] < 130);
    assert!(ends("--background white")[1] == 0);
    assert!(folder.facts("--walk A377015 --color-by visits")["caption"].to_string().contains("earlier visits"));
}

#[test]
fn a_mark_is_larger_than_the_dots_of_the_steps() {
    let picture = Folder::new().picture("--moves knight --steps 36 --draw path,dots --colors red");
    assert_eq!([picture.at(0.0, 0.17), picture.at(2.0, -0.85)], [WHITE, BLACK]);
}
