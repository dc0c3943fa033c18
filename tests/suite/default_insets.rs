//! The close-ups and second panels that a picture gets by default.

use crate::support::{BLACK, Folder, Picture, WHITE, count, texts};

const PIECE_RED: [u8; 4] = [220, 30, 30, 255];

fn has_an_inset(picture: &Picture) -> bool {
    picture.caption().contains("The inset enlarges")
}

#[test]
fn the_first_pieces_of_a_placement_are_enlarged_in_an_empty_corner() {
    let rule = "--board antidiagonal --place 'ferz; zebra'";
    let picture = Folder::new().picture(rule);
    assert!(has_an_inset(&picture), "{}", picture.caption());
    let (width, height) = picture.image.dimensions();
    let red_in_the_corner = |picture: &Picture| {
        count(
            &image::imageops::crop_imm(&picture.image, width * 2 / 3, height * 2 / 3, width, height).to_image(),
            PIECE_RED,
        )
    };
    assert!(red_in_the_corner(&picture) > 50_000);

    let plain = Folder::new().picture(&format!("{rule} --size {width}x{height}"));
    assert!(!has_an_inset(&plain) && red_in_the_corner(&plain) == 0);
}

#[test]
fn the_start_of_a_thread_is_enlarged() {
    let rule = "--board hex --turn sumdigits(step,9)%3-1 --steps 10000";
    let folder = Folder::new();
    let picture = folder.picture(rule);
    assert!(has_an_inset(&picture), "{}", picture.caption());
    let plain = folder.picture(&format!("{rule} --marks start --force"));
    assert!(!has_an_inset(&plain));
    assert!(count(&picture.image, WHITE) > 3 * count(&plain.image, WHITE));
    assert_ne!(picture.on(&picture.facts["last"]), BLACK);
}

#[test]
fn the_canvas_of_a_dense_team_grows_to_hold_its_inset_but_only_in_a_still() {
    let rule = "--board quadruple-spiral --moves king --walkers 3 --steps 40000";
    let picture = Folder::new().picture(rule);
    let (width, height) = picture.image.dimensions();
    assert!(has_an_inset(&picture) && width > height * 4 / 3, "{width}x{height}");
    let strip = image::imageops::crop_imm(&picture.image, height + 20, 0, width, height).to_image();
    assert!(count(&strip, WHITE) > 500);

    let folder = Folder::new();
    folder.ok(&format!("{rule} --frames 2 team.apng"));
    let (width, height) = folder.frames("team.apng")[0].0.dimensions();
    assert!(width.abs_diff(height) < 20);
}

#[test]
fn rivals_that_would_blend_get_an_inset_whatever_else_is_written() {
    let rule = "--board shells --place 'ferz; king'";
    let alone = Folder::new().picture(rule);
    assert!(has_an_inset(&alone), "{}", alone.caption());
    assert!(Folder::new().picture(&format!("{rule} page.html")).image == alone.image);
}

#[test]
fn a_trap_gets_no_inset_that_would_not_enlarge_it() {
    let with_a_far_blocker = "--board diamond --moves ray(knight) --where sumdigits(n+cur)%6==0 --rank dx^2+dy^2";
    assert!(!has_an_inset(&Folder::new().picture(with_a_far_blocker)));
}

#[test]
fn the_first_steps_of_the_default_walk_keep_shannons_marks() {
    for steps in [30, 75, 99, 200, 300] {
        let picture = Folder::new().picture(&format!("--steps {steps}"));
        assert!(picture.caption().contains("yellow dot") && !picture.caption().contains("curved"), "{steps}");
    }
}

#[test]
fn the_published_pictures_have_no_inset() {
    for flags in ["--steps 5000", "--steps 100k", "--walk A316667", "--walk A392177"] {
        assert!(!has_an_inset(&Folder::new().picture(flags)), "{flags}");
    }
}

#[test]
fn a_graph_that_hugs_the_diagonal_also_shows_the_differences() {
    let has_differences = |flags: &str| {
        let folder = Folder::new();
        folder.ok(&format!("graph --moves lowest --steps 1000 {flags} graph.svg"));
        texts(&folder.text("graph.svg")).iter().any(|text| text == "a(n) − n")
    };
    assert!(has_differences("--where issquarefree(n+cur)"));
    assert!(!has_differences("--where issquarefree(n+cur) --size 1600"));
    assert!(!has_differences("--start 1,2 --where gcd(n,cur)>1"));
    assert!(!has_differences(""));
}
