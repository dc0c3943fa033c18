//! What a picture looks like when nothing is asked for, as a page shows it.

use crate::support::{Folder, brightness, count};
use walkplot::{Look, Recipe, Walk};

#[test]
#[ignore = "slow"]
fn every_catalogued_walk_is_bright() {
    for recipe in Recipe::catalogue() {
        let image = Walk::new(&recipe).unwrap().image(&Look::new()).unwrap();
        assert!(brightness(&image) >= 170, "{:?}: {}", recipe.get("id"), brightness(&image));
    }
}

#[test]
fn brightness_is_within_a_fifth_at_every_scale() {
    let walk = Walk::new(&Recipe::open("A346429").unwrap().with_steps(1_000_000)).unwrap();
    let levels =
        [4.0, 3.0, 2.5, 2.0, 1.9].map(|scale| brightness(&walk.image(&Look::new().with_scale(scale)).unwrap()));
    let least = levels.into_iter().min().unwrap();
    assert!(least >= 170 && levels.into_iter().all(|level| 4 * level <= 5 * least), "{levels:?}");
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
    assert!(folder.bytes("a.jpg").len() < folder.bytes("a.png").len() && folder.bytes("a.png").len() < 2_500_000);
}
