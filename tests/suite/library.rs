//! The library's own values: lazy steps, a walk to keep, closures and errors.

use crate::support::{Folder, difference};
use std::error::Error as _;
use walkplot::{Board, ErrorKind, Format, Look, Plot, Recipe, Step, Walk};

fn rule(keys: &[(&str, &str)]) -> Recipe {
    keys.iter().fold(Recipe::new(), |recipe, (key, value)| recipe.with(key, value).unwrap())
}

#[test]
fn lazy_steps_are_those_of_the_kept_walk() {
    for recipe in [Recipe::open("A346429").unwrap().with_steps(20_000), Recipe::open("A306527").unwrap()] {
        let lazy: Vec<Step> = recipe.steps().unwrap().map(Result::unwrap).collect();
        assert!(Walk::new(&recipe).unwrap().steps().eq(lazy));
    }
    assert_eq!(Recipe::open("A346429").unwrap().steps().unwrap().nth(5999).unwrap().unwrap().step, 6000);
}

#[test]
fn lazy_steps_end_with_the_error_that_stops_them() {
    for filter in ["1 \\ (6 - step) >= 0", "step < 6"] {
        let steps: Vec<_> = rule(&[("where", filter), ("search-limit", "100")]).steps().unwrap().collect();
        assert!(steps.len() == 6, "{filter}");
        assert!(steps[..5].iter().all(Result::is_ok), "{filter}");
        assert_eq!(steps[5].as_ref().unwrap_err().kind(), ErrorKind::Rule);
    }
}

#[test]
fn a_walk_gives_what_the_command_does_in_every_format() {
    let folder = Folder::new();
    let walk = Walk::new(&Recipe::open("A326918").unwrap()).unwrap();
    let look = Look::new().with_size(400, 400).with_legend(true).with_frames(5);
    for extension in ["png", "jpg", "webp", "svg", "gif", "apng", "html", "txt", "csv", "json", "toml"] {
        folder.ok(&format!("--walk A326918 --size 400x400 --legend --frames 5 a.{extension}"));
        let mut bytes = Vec::new();
        walk.write(&look, extension.parse().unwrap(), &mut bytes).unwrap();
        assert!(bytes == folder.bytes(&format!("a.{extension}")), "{extension}");
    }
    assert_eq!(difference(&walk.image(&look).unwrap(), &folder.image("a.png")).1, 0);
    let mut frames = Vec::new();
    walk.for_each_frame(&look, |frame| frames.push((frame.buffer().clone(), frame.delay().numer_denom_ms().0)))
        .unwrap();
    assert!(frames == folder.frames("a.apng"));
    assert_eq!(walk.terms().unwrap()[1069], 9);
    assert!(Look::new().with("moves", "king").is_err());
}

#[test]
fn closures_make_the_walk_that_the_language_would_and_cannot_be_stored() {
    let written =
        rule(&[("moves", "king"), ("where", "(n + prev + step) % 5"), ("rank", "dy * prev_dx")]).with_steps(999);
    let closed = rule(&[("moves", "king")])
        .with_filter_fn(|to| (to.square.number + to.previous.number + to.step as i64) % 5 != 0)
        .with_rank_fn(|to| (to.square.y - to.current.y) * (to.current.x - to.previous.x))
        .with_steps(999);
    let walk = Walk::new(&closed).unwrap();
    assert!(walk.facts().steps > 20);
    assert!(walk.steps().eq(Walk::new(&written).unwrap().steps()));

    let folder = Folder::new();
    assert!(walk.write(&Look::new(), Format::Recipe, Vec::new()).unwrap_err().to_string().contains("cannot be stored"));
    assert!(Plot::new(closed.clone()).output(folder.path("a.toml")).run().is_err());
    Plot::new(closed).output(folder.path("a.png")).run().unwrap();
    folder.fails("--walk a.png", 2, "closure");
}

#[test]
fn an_error_has_its_key_its_span_and_its_source() {
    for (key, value, wrong) in
        [("rank", "n, foo", "foo"), ("moves", "king + leaper(1, q)", "q"), ("start", "1, (2, z)", "z")]
    {
        let error = rule(&[(key, value)]).check().unwrap_err();
        assert_eq!((error.key(), &value[error.span().unwrap()]), (Some(key), wrong));
    }
    assert_eq!(rule(&[("fps", "0")]).check().unwrap_err().key(), Some("fps"));
    let error = Recipe::open("missing.toml").unwrap_err();
    assert_eq!(error.source().unwrap().downcast_ref::<std::io::Error>().unwrap().kind(), std::io::ErrorKind::NotFound);
}

#[test]
fn a_board_knows_its_edges() {
    let corner = Board::new("antidiagonal").unwrap();
    assert_eq!([corner.number(0, -1), corner.number(-1, 0), corner.number(i64::MAX, 0)], [Some(3), None, None]);
    assert_eq!([corner.position(3), corner.position(0)], [Some((0, -1)), None]);
    let walk = Walk::from_points(&Recipe::new().with_board(corner.counting_from_zero()), [(0, 0), (0, -1)]).unwrap();
    assert_eq!(walk.terms().unwrap(), [0, 2]);
}

#[test]
fn a_saved_walk_reads_back_and_replaces_neither_a_users_file_nor_its_input() {
    let folder = Folder::new();
    let path = folder.path("a.txt");
    folder.write("a.txt", "mine");
    let walk = Walk::new(&rule(&[("moves", "knight")]).with_steps(2)).unwrap();
    assert_eq!(walk.save(&Look::new(), &path, false, &()).unwrap_err().kind(), ErrorKind::Input);
    assert_eq!(folder.text("a.txt"), "mine");
    walk.save(&Look::new(), &path, true, &()).unwrap();
    assert_eq!(folder.text("a.txt"), "1 1\n2 10\n3 3\n");

    let read = Walk::from_file(&Recipe::new(), &path, None, None, &()).unwrap();
    assert_eq!(Vec::from_iter(read.squares().map(|square| (square.x, square.y))), [(0, 0), (2, -1), (1, 1)]);
    assert!(read.save(&Look::new(), &path, true, &()).unwrap_err().to_string().contains("is an input"));
}
