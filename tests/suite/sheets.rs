//! The sheet of a sweep.

use crate::support::{BLACK, Folder, RED, count, difference, texts};
use image::{RgbaImage, imageops};

/// Three walks that fill squares whose sides are 5, 11 and 21.
const SQUARES: &str = "sweep --let k=25,121,441 --moves wazir --until n==k --draw cells --colors red --marks none";

/// Returns the lengths of the runs of red pixels in the row that has the most such runs, and of equals the most red.
fn red_widths(image: &RgbaImage) -> Vec<usize> {
    let runs_in = |y: u32| -> Vec<usize> {
        let row: Vec<bool> = (0..image.width()).map(|x| image.get_pixel(x, y).0 == RED).collect();
        row.chunk_by(|a, b| a == b).filter(|run| run[0]).map(<[bool]>::len).collect()
    };
    (0..image.height()).map(runs_in).max_by_key(|runs| (runs.len(), runs.iter().sum::<usize>())).unwrap()
}

#[test]
fn panels_share_a_scale_if_one_is_given_and_otherwise_fill_their_cells() {
    let folder = Folder::new();
    folder.ok(&format!("{SQUARES} --per-row 3 --scale 8 a.png a.webp a.svg"));
    for image in [folder.image("a.png"), folder.image("a.webp"), folder.rendered("a.svg")] {
        assert_eq!(red_widths(&image), [5 * 8, 11 * 8, 21 * 8]);
    }
    assert!(folder.text("a.svg").contains("All are drawn at 8 px"));
    folder.ok(&format!("{SQUARES} --per-row 3 --size 900 b.png"));
    let widths = red_widths(&folder.image("b.png"));
    assert!(widths.len() == 3, "{widths:?}");
    assert!(widths.iter().all(|width| (220..300).contains(width)), "{widths:?}");
}

#[test]
fn the_grid_fills_the_canvas_unless_the_row_is_given() {
    let folder = Folder::new();
    for (flags, size, columns) in [
        ("--size 900x400", (900, 400), 3),
        ("--size 300x1000", (300, 1000), 1),
        ("--size 700x800", (700, 800), 2),
        ("--size 900x400 --per-row 2", (900, 400), 2),
        ("--size 900x400 --per-row 50 --legend --heading Squares", (900, 400), 3),
    ] {
        folder.ok(&format!("{SQUARES} {flags} a.png"));
        let sheet = folder.image("a.png");
        assert_eq!((sheet.dimensions(), red_widths(&sheet).len()), (size, columns), "{flags}");
    }
}

#[test]
fn a_list_of_walks_is_labelled_by_title_or_number_or_file() {
    let folder = Folder::new();
    folder.write("titled.toml", "title = 'A camel'\nmoves = 'camel'\nsteps = 50\nsize = 99\nheading = 'Mine'\n");
    folder.write("plain.toml", "moves = 'king'\nsteps = 9\n");
    folder.ok("sweep --walk titled.toml,trapped-knight,plain.toml a.svg a.csv");
    let expected = ["A camel", "50 steps", "A316667", "trapped after 2,015 steps", "plain", "9 steps"];
    assert_eq!(texts(&folder.text("a.svg")), expected);
    let table = folder.text("a.csv");
    assert!(table.starts_with("walk,steps,"), "{table}");
    assert!(table.contains("\ntrapped-knight,2015,"), "{table}");

    folder.ok("sweep --walk A316667,plain.toml --let k=1,2 --steps 5 --heading Both b.svg");
    let texts = texts(&folder.text("b.svg"));
    assert!(
        ["A316667 k=2", "plain k=1", "Both"].iter().all(|text| texts.iter().any(|known| known == text)),
        "{texts:?}"
    );
    folder.fails("sweep --walk A316667,,plain.toml c.png", 2, "empty item");
    folder.fails("sweep --walk A316667,absent.toml c.png", 2, "absent.toml");
}

#[test]
fn the_legend_says_only_what_holds_for_every_panel() {
    let folder = Folder::new();
    let legend = |flags: &str| {
        let warnings = folder.ok(&format!("sweep {flags} --legend a.svg")).stderr;
        (texts(&folder.text("a.svg")).join("|"), warnings)
    };
    let (trapped, _) = legend("--moves knight,camel");
    assert!(trapped.contains("|first|last|start: square 1|end|"), "{trapped}");
    assert!(!trapped.contains("2084"), "{trapped}");
    let (alike, _) = legend("--moves knight,camel --steps 300");
    assert!(alike.contains("|300|"), "{alike}");
    assert!(!alike.contains("|first|"), "{alike}");

    folder.write("turning.toml", "moves = 'knight'\ncolor-by = 'direction'\n");
    let (mixed, warnings) = legend("--walk A316667,turning.toml");
    assert!(!mixed.contains("color"), "{mixed} {warnings}");
    assert!(warnings.contains("no colour bar"), "{mixed} {warnings}");
}

#[test]
fn a_sheet_looks_the_same_in_pixels_and_in_svg() {
    let folder = Folder::new();
    folder.ok("sweep --walk A306527,hex-knight,red-and-black --steps 200 --legend --size 1200 a.png a.svg a.jpg");
    let blurred = |image: &RgbaImage| imageops::thumbnail(image, image.width() / 4, image.height() / 4);
    for other in [folder.rendered("a.svg"), folder.image("a.jpg")] {
        let (mean, _) = difference(&blurred(&folder.image("a.png")), &blurred(&other));
        assert!(mean < 3.0, "{mean}");
    }
    folder.ok(&format!("{SQUARES} --background transparent b.png"));
    let transparent = folder.image("b.png");
    assert!(transparent.get_pixel(0, 0)[3] == 0);
    assert!(count(&transparent, RED) > 0);
    assert!(count(&transparent, BLACK) == 0);
}

#[test]
fn a_sheet_is_replaced_in_any_format_but_holds_no_recipe() {
    let folder = Folder::new();
    for _ in 0..2 {
        folder.ok("sweep --moves king,knight --steps 9 --size 300 a.png a.svg a.pdf");
    }
    for name in ["a.png", "a.svg", "a.pdf"] {
        folder.fails(&format!("--walk {name} b.png"), 2, "a sheet of many walks");
    }
}

#[test]
fn a_panel_that_cannot_be_drawn_is_reported() {
    let folder = Folder::new();
    let sweep = "sweep --let k=9,90000 --until step==k --numbers";
    let warnings = folder.ok(&format!("{sweep} a.png")).stderr;
    assert!(warnings.contains("leaves 1 panel blank. k=90000: "), "{warnings}");
    let outcome = folder.run(&format!("{sweep} --size 130 b.png b.csv"));
    assert!(outcome.status == Some(2), "{outcome:?}");
    assert!(outcome.stderr.contains("numbers would be too small"), "{outcome:?}");
    assert_eq!(folder.names(), ["a.png", "b.csv"]);
}

#[test]
fn a_sheet_past_a_limit_is_refused() {
    let folder = Folder::new();
    folder.fails("sweep --let k=1..1e6 --start k a.png", 2, "passes the limit of 16383");
    folder.fails("sweep --let k=1..900 --start k --per-row 900 a.png", 2, "--per-row");
    folder.fails("sweep --let k=1..90 --start k --size 200 a.png", 2, "under 64 px");
    folder.fails("sweep --moves knight,camel --scale 200 a.png", 2, "lower --scale");
    folder.fails("sweep --let k=1..9 --start k --steps 400k a.pdf", 2, "for a sheet in SVG or PDF");
    folder.fails("sweep --moves knight,camel --max-bytes 1kB a.png", 2, "--max-bytes");
    folder.fails("sweep --moves knight,camel --per-row 0 a.png", 2, "--per-row");
    folder.fails("sweep --moves knight,camel --background transparent a.jpg", 2, "JPEG cannot be transparent");
    assert!(folder.names().is_empty());
}
