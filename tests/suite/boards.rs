//! Pictures of a board, with no walk.

use crate::support::{BLACK, Folder, RED, count};

const BLUE: [u8; 4] = [0, 0, 255, 255];

#[test]
fn a_board_fills_just_the_squares_that_pass() {
    let folder = Folder::new();
    for board in ["spiral", "diamond", "antidiagonal", "open-rectangle"] {
        let flags = format!("board --board {board} --where isprime(n) --squares 10k --scale 1 --colors red");
        // There are 1229 primes below 10,000 (A006880).
        assert_eq!(count(&folder.picture(&flags).image, RED), 1229, "{board}");
    }
    let ulam = folder.picture("board --where isprime(n) --colors red");
    assert_eq!([ulam.at(1.0, 0.0), ulam.at(0.0, 0.0)], [RED, BLACK]);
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
fn a_board_whose_time_is_up_has_the_squares_that_it_went_through() {
    let folder = Folder::new();
    folder.write("a.toml", "kind = 'board'\nwhere = 'n < 10 || sum(k=1,10^6,numdiv(k+n+10^18))'");
    let facts = folder.facts("--walk a.toml --max-time 1s b.toml");
    assert!(facts["caption"].to_string().contains("the first 9 squares"), "{facts}");
    assert!(folder.text("b.toml").contains("squares = 9"));
}

#[test]
fn a_window_sets_the_squares_and_the_colours_span_those() {
    let folder = Folder::new();
    for flags in ["--board antidiagonal --window 0,-299,299,0", "--window 1000000,0,1000299,299"] {
        let picture = folder.picture(&format!("board {flags} --scale 1 --colors red,blue"));
        assert_eq!((picture.facts["terms"].as_u64(), count(&picture.image, BLACK)), (Some(90_000), 0));
        assert!(count(&picture.image, RED) > 0);
        assert!(count(&picture.image, BLUE) > 0);
    }
    folder.fails("board --window -1e6,-1e6,1e6,1e6 a.png", 2, "limit");
}

#[test]
fn nothing_is_drawn_past_the_last_square() {
    let folder = Folder::new();
    let hexagons = folder.picture("board --board hex --squares 200 --highlight 1");
    assert_eq!([hexagons.at(8.0, -8.0), hexagons.at(-8.0, 0.0)].map(|pixel| pixel == BLACK), [false, true]);
    let spiral = folder.picture("board --where isprime(n) --squares 100 --numbers --grid");
    // The line joins 99 to 100, but stops short of the digits and does not go on to 101.
    assert_eq!(
        [spiral.at(-3.44, 5.0), spiral.at(-4.44, 5.0), spiral.at(0.22, 0.0)].map(|pixel| pixel[0] > 150),
        [true, false, false]
    );
}
