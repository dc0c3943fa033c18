//! The user's own marks and texts.

use crate::support::{BLACK, Folder, Picture, RED, WHITE, count, difference, rows};
use crate::symmetries::SYMMETRIES;
use image::RgbaImage;
use std::collections::BTreeSet;

const MAGENTA: [u8; 4] = [255, 0, 255, 255];

/// Each on the squares whose numbers leave its place as their remainder by 5. The fifth has none.
const SHAPES: [Option<&str>; 5] = [Some("dot"), Some("ring"), Some("cell"), Some("cross"), None];

fn is_magenta(pixel: [u8; 4]) -> bool {
    pixel[0] > 180 && pixel[1] < 90 && pixel[2] > 180
}

/// Tells the shape on a square by its middle, its rim and its diagonal.
fn shape_on(picture: &Picture, image: &RgbaImage, x: f64, y: f64) -> Option<&'static str> {
    let scale = picture.facts["pictures"][0]["scale"].as_f64().unwrap();
    let (across, down) = picture.exact_place(x, y);
    let is_inked = |right: f64, up: f64| {
        is_magenta(image.get_pixel((across + right * scale) as u32, (down - up * scale) as u32).0)
    };
    match [is_inked(0.0, 0.0), is_inked(0.4, 0.0), is_inked(0.15, 0.0), is_inked(0.26, 0.26)] {
        [true, false, true, false] => Some("dot"),
        [false, true, false, _] => Some("ring"),
        [true, true, true, true] => Some("cell"),
        [true, false, false, true] => Some("cross"),
        [false, false, false, false] => None,
        _ => Some("unknown"),
    }
}

fn check_shapes(symmetry: &str, formats: &str, decode: impl Fn(&Folder) -> Vec<RgbaImage>) {
    let folder = Folder::new();
    let marks = String::from_iter(
        SHAPES.iter().flatten().enumerate().map(|(place, shape)| format!(" --mark 'n%5=={place}; magenta; {shape}'")),
    );
    let picture = folder.picture(&format!(
        "{symmetry} --moves lowest --steps 70 --draw dots --colors white --marks none --scale 40 --frames 3 {marks} {formats} a.csv"
    ));
    for image in decode(&folder) {
        for [_, number, x, y, _] in rows(&folder.text("a.csv")) {
            assert_eq!(
                shape_on(&picture, &image, x as f64, y as f64),
                SHAPES[number as usize % 5],
                "{symmetry}: square {number}"
            );
        }
    }
}

#[test]
fn each_shape_lies_on_its_squares_under_every_symmetry() {
    for symmetry in SYMMETRIES.iter() {
        check_shapes(symmetry, "a.svg a.gif", |folder| {
            let frames = folder.frames("a.gif").into_iter().map(|(frame, _)| frame);
            frames.chain([folder.image("still.png"), folder.rendered("a.svg")]).collect()
        });
    }
}

#[test]
#[ignore = "needs pdftoppm"]
fn each_shape_lies_on_its_squares_in_a_pdf_whose_hexagons_have_no_seams() {
    let decode = |folder: &Folder, resolution: &str| {
        assert!(
            folder
                .program("pdftoppm")
                .args(["-r", resolution, "-png", "-singlefile", "a.pdf", "b"])
                .status()
                .unwrap()
                .success()
        );
        folder.image("b.png")
    };
    SYMMETRIES.iter().for_each(|symmetry| check_shapes(symmetry, "a.pdf", |folder| vec![decode(folder, "72")]));
    let folder = Folder::new();
    folder.ok("board --board hex --squares 5000 --colors navy --background white a.pdf");
    for resolution in ["30", "72", "150"] {
        let page = decode(&folder, resolution);
        let middle =
            image::imageops::crop_imm(&page, page.width() / 3, page.height() / 3, page.width() / 3, page.height() / 3);
        assert!(middle.to_image().pixels().all(|pixel| pixel[0] < 8), "{resolution}");
    }
}

/// Of the first 200 squares, those that a condition fills. `image` may be a frame.
fn marked_in(picture: &Picture, image: &RgbaImage, first: i64) -> BTreeSet<i64> {
    let board = walkplot::Board::new("spiral").unwrap();
    let is_marked = |&number: &i64| {
        let (x, y) = board.position(number + 1 - first).unwrap();
        let (across, down) = picture.place(x as f64, y as f64);
        is_magenta(image.get_pixel(across, down).0)
    };
    (first..first + 200).filter(is_marked).collect()
}

const LOOK: &str = "--draw dots --window -7,-7,7,7 --scale 8 --marks none --colors white,grey";

fn marked(flags: &str, condition: &str, first: i64) -> BTreeSet<i64> {
    let picture = Folder::new().picture(&format!("{flags} {LOOK} --mark '{condition}; magenta; cell'"));
    marked_in(&picture, &picture.image, first)
}

#[test]
fn a_mark_knows_the_visits_of_a_square() {
    let folder = Folder::new();
    let ant = "--turn 'if(cur_visits%2,-1,1)' --steps 300";
    let steps = rows(&folder.ok(&format!("{ant} --format csv -")).stdout);
    let visits = |number: i64| steps.iter().filter(|row| row[1] == number).count();
    let when = |number: i64| steps.iter().find(|row| row[1] == number).map_or(-1, |row| row[0]);
    let expected = |test: &dyn Fn(i64) -> bool| BTreeSet::from_iter((1..=200).filter(|&number| test(number)));
    assert_eq!(marked(ant, "visits == 3", 1), expected(&|number| visits(number) == 3));
    assert_eq!(marked(ant, "when % 4 == 1", 1), expected(&|number| when(number) % 4 == 1));
    assert_eq!(marked(ant, "when == -1 && !walker", 1), expected(&|number| visits(number) == 0));
    assert_eq!(marked(ant, "visited(x, y) == 3 && number(x, y) == n", 1), marked(ant, "visits == 3", 1));
    assert_eq!(marked("--moves knight --walkers 2 --steps 6", "walker == 2", 1), BTreeSet::from([4, 9, 12]));
    assert_eq!(marked("--fill n%7 --squares 30", "value == 0", 1), BTreeSet::from([7, 14, 21, 28]));
    assert_eq!(marked("--fill n%7 --squares 9", "at(x + 1, y) == 1", 1), BTreeSet::from([6, 7]));
}

#[test]
fn a_mark_knows_which_squares_are_attacked() {
    let knights = "--first 0 --place knight --walkers 2 --steps 1";
    assert_eq!(marked(knights, "attacked(1)", 0), BTreeSet::from([9, 11, 13, 15, 17, 19, 21, 23]));
    assert_eq!(marked(knights, "attacked(3)", 0), BTreeSet::new());
    assert_eq!(marked("--place rook --steps 0", "attacked(1)", 1), marked("--steps 0", "x*y == 0 && n > 1", 1));
    Folder::new().fails("--mark 'attacked(1)' a.png", 2, "placement");
}

#[test]
fn in_a_film_a_mark_is_about_that_frame() {
    let folder = Folder::new();
    let picture = folder.picture(&format!(
        "--moves lowest --steps 100 {LOOK} --mark 'visits; magenta; cell' --frames 5 --trail 0 a.gif"
    ));
    let counts =
        folder.frames("a.gif").iter().map(|(frame, _)| marked_in(&picture, frame, 1).len()).collect::<Vec<_>>();
    assert_eq!(counts[1..], [26, 51, 76, 101]);
}

#[test]
fn later_marks_lie_on_top_and_a_named_square_is_found() {
    let folder = Folder::new();
    let picture = folder.picture(
        "--steps 300 --mark 'n < 60; magenta; cell' --mark 'n == 9 || n == 10000; red; cell' --mark 'n == 8; white'",
    );
    assert_eq!([picture.at(1.4, -1.4), picture.at(-49.0, 50.0), picture.at(0.0, -1.0)], [RED, RED, WHITE]);
    assert_eq!(picture.at(2.4, 2.4), MAGENTA);
    // A ring finds a lone mark in a large picture.
    let far = folder.picture("--steps 200k --mark 'n == 5000; magenta'");
    assert!(count(&far.image, MAGENTA) > 300);
}

#[test]
fn a_built_in_mark_takes_another_look_and_a_highlight_is_two_marks() {
    let folder = Folder::new();
    let picture = folder.picture("--walk A316667 --mark 'blockers; magenta; cell'");
    assert_eq!(picture.on(&picture.facts["blockers"][0]), MAGENTA);
    assert!(picture.caption().contains("The 8 magenta cells are visited squares"), "{}", picture.caption());
    let marks = "--mark 'isprime(n) && !visits; #6e6e6e' --mark 'isprime(n) && visits; #ebebeb'";
    let [short, long] =
        ["--highlight isprime(n)", marks].map(|flags| folder.picture(&format!("--steps 300 {flags}")).image);
    assert_eq!(difference(&short, &long).1, 0);
}

#[test]
fn marks_with_no_colour_differ_from_each_other() {
    let flags = String::from_iter((0..6).map(|rest| format!(" --mark 'n%6=={rest};;cell'")));
    let picture = Folder::new().picture(&format!("--steps 99 --marks none {flags}"));
    let squares = [(1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (-1.0, 1.0), (-1.0, 0.0), (-1.0, -1.0)];
    let colours = BTreeSet::from(squares.map(|(x, y)| picture.at(x, y)));
    assert!(colours.len() == 6);
    assert!(!colours.contains(&BLACK));
}

#[test]
fn a_name_stays_text_and_is_stored() {
    let folder = Folder::new();
    let name = "</script><b>; {{title}} & \"x\"";
    folder.ok(&format!("--steps 50 --mark 'n==4;;;{name}' --mark 'x>2' --legend a.svg a.pdf a.html a.toml a.json"));
    assert!(folder.json("a.json")["caption"].as_str().unwrap().contains(name));
    assert!(!folder.text("a.svg").contains("<b>"));
    assert!(!folder.text("a.html").contains("<b>"));
    assert!(folder.rendered("a.svg").width() > 0);
    for stored in ["a.toml", "a.svg", "a.pdf"] {
        folder.ok(&format!("--walk {stored} b.svg"));
        assert_eq!(folder.text("a.svg"), folder.text("b.svg"));
    }
}

#[test]
fn a_bad_mark_is_refused_by_name() {
    let folder = Folder::new();
    for (mark, status, words) in [
        ("n; blu", 2, "did you mean `blue`"),
        ("n; red; star", 2, "shape"),
        ("cur > 1", 2, "`cur` cannot be used here"),
        ("longest; red; ring", 2, "is a line"),
        ("n; transparent", 2, "transparent"),
        ("1 \\ x", 1, "division by zero in `mark`"),
    ] {
        folder.fails(&format!("--mark '{mark}' a.png"), status, words);
    }
    folder.fails(&format!("{} a.png", "--mark n ".repeat(13)), 2, "the limit is 12");
    assert!(folder.ok("--steps 9 --mark 'n < 0' a.png").stderr.contains("marks no square"));
}

#[test]
fn a_text_is_written_in_place_of_the_labels() {
    let folder = Folder::new();
    let texts = |flags: &str| {
        folder.ok(&format!("--board 3x3 --moves knight {flags} a.svg"));
        let svg = folder.text("a.svg");
        Vec::from_iter(svg.split("aria-label=\"").skip(1).map(|rest| rest.split('"').next().unwrap().to_owned()))
            .join(" ")
    };
    assert_eq!(texts("--text 'when + 1'"), "1 4 7 6 0 2 3 8 5");
    assert!(
        texts("--color-by dx --legend-title 'how far east'")
            .ends_with("2 start: square 1 end: square 8 blocking squares smallest unvisited: 5")
    );
    assert!(folder.text("a.svg").contains("color: how far east"));
    assert!(folder.text("a.svg").contains("The color shows how far east"));
}

#[test]
fn a_graph_marks_its_terms() {
    let folder = Folder::new();
    folder.write("b.txt", String::from_iter((1..=40).map(|index| format!("{index} {}\n", index % 2 * 50 + index))));
    let picture = folder.picture("graph --from b.txt --mark 'term % 2; magenta; ; odd terms'");
    let lowest = picture.image.enumerate_pixels().filter(|(.., pixel)| pixel.0 == MAGENTA).map(|(_, y, _)| y).max();
    assert!(lowest.unwrap() < picture.image.height() / 2);
    assert!(picture.caption().contains("The magenta dots mark odd terms."));
}

#[test]
fn a_condition_on_the_walk_guards_a_later_one_on_the_square() {
    let picture = Folder::new().picture("--moves wazir --steps 100 --mark 'when > 0 && 100 % (n - 1) == 0; red'");
    assert_eq!(picture.at(1.0, 1.0), [255, 0, 0, 255]);
}

#[test]
fn a_mark_reads_the_length_of_the_walk() {
    let marked = |condition: &str| Folder::new().picture(&format!("--steps 30 --mark '{condition}; red'")).image;
    assert!(marked("n < steps && n % 2") == marked("n < 30 && n % 2"));
}
