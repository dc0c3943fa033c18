//! Pictures without a path: boards and graphs.

use crate::support::{Folder, count};
use image::RgbaImage;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// The middles of the first and the last pixel of a colour, from left to right.
fn ends(image: &RgbaImage, colour: [u8; 4]) -> [(u32, u32); 2] {
    let places = || image.enumerate_pixels().filter(|(.., pixel)| pixel.0 == colour).map(|(x, y, _)| (x, y));
    [places().min().unwrap(), places().max().unwrap()]
}

#[test]
fn a_board_fills_just_the_squares_that_pass() {
    let folder = Folder::new();
    for board in ["spiral", "diamond", "antidiagonal", "open-rectangle"] {
        let flags = format!("board --board {board} --where isprime(n) --squares 10k --scale 1 --colors red");
        // There are 1229 primes below 10,000 (A006880).
        assert_eq!(count(&folder.picture(&flags).image, RED), 1229, "{board}");
    }
    let ulam = folder.picture("board --where isprime(n) --colors red");
    assert_eq!([ulam.at(1.0, 0.0), ulam.at(0.0, 0.0)], [RED, [0, 0, 0, 255]]);
    assert_eq!((&ulam.facts["kind"], &ulam.facts["terms"]), (&"board".into(), &4203.into()));
}

#[test]
fn a_board_is_coloured_by_its_labels_and_its_recipe_draws_it_again() {
    let folder = Folder::new();
    folder.write("labels.txt", "1 5\n2 9\n3 9\n4 5\n5 5\n");
    let picture = folder.picture("board --label-file labels.txt --scale 2 --colors red,blue board.toml");
    assert_eq!([count(&picture.image, RED), count(&picture.image, BLUE)], [12, 8]);
    assert_eq!(picture.at(1.0, 1.0), BLUE);
    assert!(folder.picture("--walk board.toml").image == picture.image);
    folder.fails("board --label-file labels.txt --squares 6 a.png", 2, "only 5");
}

#[test]
fn what_has_no_meaning_without_a_walk_is_refused_by_name() {
    let folder = Folder::new();
    for (line, words) in [
        ("board --where n<0 a.png", "none of the first 40000 squares"),
        ("board --where cur>1 a.png", "`cur`"),
        ("graph a.gif", "an animation"),
        ("board a.txt", "b-file"),
        ("board --walk A316667 a.png", "--moves"),
        ("board", "name a file"),
        ("graph --focus end a.png", "--focus"),
        ("graph --draw cells a.png", "no cells"),
        ("graph --size 40 a.png", "no room"),
        ("graph --moves king --term=-n --log y a.png", "no term has a place"),
        ("--color-by term a.png", "`term`"),
    ] {
        folder.fails(line, 2, words);
    }
}

#[test]
fn a_graph_places_each_term_by_its_index_and_its_value() {
    let folder = Folder::new();
    folder.write("b.txt", "0 -100\n1 0\n2 100\n3 0\n4 300\n");
    let image = folder.picture("graph --from b.txt --colors red,blue --color-by term==100&&index==2").image;
    let [first, last] = ends(&image, RED);
    let [left, right] = ends(&image, BLUE);
    assert!(((left.0 + right.0) / 2).abs_diff((first.0 + last.0) / 2) <= 2);
    assert!(first.1 > last.1 && left.1.abs_diff((first.1 + last.1) / 2) <= 4);
}

#[test]
fn terms_may_have_a_thousand_digits() {
    let folder = Folder::new();
    let rows: String = (0..3).map(|index| format!("{index} 1{}\n", "0".repeat(500 * index))).collect();
    folder.write("b.txt", rows);
    let middle_height = |flags: &str| {
        let image = folder.picture(&format!("graph --from b.txt --colors red,blue --color-by index==1 {flags}")).image;
        let [first, last] = ends(&image, RED);
        (f64::from(first.1) - f64::from(ends(&image, BLUE)[0].1)) / f64::from(first.1 - last.1)
    };
    assert!((middle_height("--log y") - 0.5).abs() < 0.01 && middle_height("").abs() < 0.01);
    folder.fails("graph --from b.txt --color-by isprime(term) a.png", 1, "term 1");
}

#[test]
fn a_lone_outlier_shows_among_a_million_terms() {
    let folder = Folder::new();
    let rule = "--moves lowest --term if(n==500000,3000000,n) --steps 1M";
    let image = folder.picture(&format!("graph {rule} --colors red a.svg")).image;
    let top = image::imageops::crop_imm(&image, 0, 0, image.width(), image.height() / 3).to_image();
    assert!(count(&top, RED) >= 9);
}

#[test]
fn the_terms_of_a_file_and_of_its_walk_give_one_graph() {
    let folder = Folder::new();
    folder.ok("--walk A316667 b.txt");
    let look = "--diagonal --log xy --draw path";
    let of_the_walk = folder.picture(&format!("graph --walk A316667 {look}"));
    let of_the_file = folder.picture(&format!("graph --from b.txt {look}"));
    assert!(of_the_walk.image == of_the_file.image);
    assert!(of_the_file.facts["last"].is_null() && of_the_file.facts["caption"].to_string().contains("y = n"));
    folder.fails("--walk still.png again.png", 2, "b.txt");
}
