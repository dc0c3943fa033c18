//! Mirrored and turned pictures.

use crate::support::{Folder, GREEN, RED, difference};
use image::imageops;
use std::sync::LazyLock;

/// The flags for every symmetry of both lattices.
pub static SYMMETRIES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let turns = [("spiral", 90), ("hex", 60)].into_iter();
    let turns = turns.flat_map(|(board, least)| (0..360).step_by(least).map(move |degrees| (board, degrees)));
    turns
        .flat_map(|(board, degrees)| {
            ["none", "y"].map(|flip| format!("--board {board} --flip {flip} --rotate {degrees}"))
        })
        .collect()
});

#[test]
fn a_picture_is_mirrored_and_then_turned_anticlockwise() {
    let folder = Folder::new();
    for look in ["--scale 4", "--scale 10", "--scale 2 --draw cells", "--scale 1"] {
        let drawn =
            |flags: &str| folder.picture(&format!("--steps 3000 --marks none --line-width 2 {look} {flags}")).image;
        let plain = drawn("");
        for (flags, expected) in [
            ("--flip x", imageops::flip_horizontal(&plain)),
            ("--flip y", imageops::flip_vertical(&plain)),
            ("--rotate -90", imageops::rotate90(&plain)),
            ("--flip y --rotate 90", imageops::rotate270(&imageops::flip_vertical(&plain))),
        ] {
            // A hard line may round the other way, and at a pixel a square it cannot be centred.
            let (mean, _) = difference(&drawn(flags), &expected);
            assert!(mean < if look == "--scale 1" { 20.0 } else { 2.0 }, "{look} {flags}: {mean}");
        }
    }
}

#[test]
fn the_facts_give_the_axes_and_the_whole_walk_stays_in_the_picture() {
    let folder = Folder::new();
    let clockwise = folder.picture("--steps 9 --scale 10 --flip y").facts;
    assert_eq!(
        clockwise["pictures"][0]["x_axis_px"].to_string() + &clockwise["pictures"][0]["y_axis_px"].to_string(),
        "[10.0,0.0][0.0,10.0]"
    );
    assert!(clockwise["caption"].to_string().contains("mirrored top to bottom"));
    for symmetry in SYMMETRIES.iter() {
        let picture =
            folder.picture(&format!("{symmetry} --moves knight --start 300 --where !crosses --scale 12 a.csv --force"));
        assert_eq!(
            [picture.on(&picture.facts["start"]), picture.on(&picture.facts["last"])],
            [GREEN, RED],
            "{symmetry}"
        );
        let (width, height) = picture.image.dimensions();
        let is_on_the_edge = |x: u32, y: u32| x == 0 || y == 0 || x + 1 == width || y + 1 == height;
        let edge = picture.image.enumerate_pixels().filter(|&(x, y, _)| is_on_the_edge(x, y));
        assert!(edge.filter(|(.., pixel)| pixel[0] > 99).count() < 30, "{symmetry}");
    }
    folder.fails("--rotate 60 a.png", 2, "a multiple of 90");
    folder.fails("graph --flip x a.png", 2, "--flip has no meaning for a graph");
}
