//! Small reference pictures, compared pixel by pixel. `WALKPLOT_REFRESH=1 cargo test reference` draws them anew.

use crate::support::{Folder, difference};
use image::{Rgba, RgbaImage, imageops};
use std::path::{Path, PathBuf};

/// Another machine's floating point may round a pixel's coverage the other way.
const TOLERANCE: u8 = 2;

const STILLS: [(&str, &str); 28] = [
    ("default", "--size 300"),
    ("solid", "--steps 60k --scale 0.8"),
    ("crisp-2", "--steps 9k --scale 2"),
    ("crisp-4", "--steps 3k --scale 4"),
    ("fractional", "--steps 6k --scale 2.6"),
    ("wide-line", "--steps 150 --scale 14 --line-width 9"),
    ("trapped", "--walk A306527 --size 320"),
    ("long-steps", "--walk A348022 --steps 400 --size 240"),
    ("hex", "--walk hex-knight --steps 60 --grid --size 280"),
    ("diamond", "--board diamond --moves knight --steps 300 --size 240"),
    ("corner", "--walk A316588 --size 260"),
    ("double-spiral", "--board double-spiral --moves king --steps 20 --grid --numbers --scale 32"),
    ("numbers", "--terms 30 --numbers --grid --scale 36"),
    ("window", "--steps 20k --window 3,-20,40,9 --scale 6"),
    ("all-marks", "--steps 900 --marks all --size 260"),
    ("highlight", "--walk A336402 --steps 60 --highlight isprime(n) --size 280"),
    (
        "marks",
        "--board hex --steps 40 --flip y --text when --mark isprime(n) --mark n%7==0;;ring --mark n%9==0;;cell --mark n==5;;cross --legend --size 420",
    ),
    ("arcs", "graph --walk A005132 --terms 40 --draw arcs --size 480"),
    ("legend", "--walk A326918 --legend --size 420"),
    ("print", "--walk A316667 --style print --legend --size 400"),
    ("colours", "--steps 1500 --colors magma --background #123 --size 220"),
    ("cells-and-dots", "--walk hex-knight --steps 60 --draw cells,dots --color-by direction --size 240"),
    ("spotlight", "--steps 800 --spotlight isprime(n) --size 240"),
    ("focus", "--walk trapped-knight --focus end --size 260"),
    ("inset", "--walk A306527 --inset end,3 --heading Trapped --legend --size 640x300"),
    ("board", "board --label numdiv(n) --squares 900 --color-scale rank --size 240"),
    ("graph", "graph --steps 600 --diagonal --grid --size 480"),
    ("transparent", "--steps 400 --background transparent --colors teal,orange --size 200"),
];

const FILMS: [(&str, &str); 4] = [
    ("film-story", "--walk A306527 --camera story --size 300x300"),
    ("film-fixed", "--walk A306527 --legend --size 320"),
    ("film-grow", "--steps 20k --camera grow --pace accelerate --size 160"),
    ("film-follow", "--steps 300 --camera follow --size 160"),
];

/// Returns a complaint if the picture is not its reference.
fn compare(name: &str, actual: &RgbaImage) -> Option<String> {
    let reference = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/reference/{name}.png"));
    if std::env::var_os("WALKPLOT_REFRESH").is_some() {
        actual.save(&reference).unwrap();
    }
    let expected = image::open(&reference).map(|image| image.into_rgba8()).unwrap_or_default();
    if expected.dimensions() == actual.dimensions() && difference(&expected, actual).1 <= TOLERANCE {
        return None;
    }
    let mark = |x, y| match expected.get_pixel_checked(x, y) == actual.get_pixel_checked(x, y) {
        true => Rgba([0, 0, 0, 255]),
        false => Rgba([255, 0, 255, 255]),
    };
    let differences = RgbaImage::from_fn(actual.width(), actual.height(), mark);
    let mut sheet = RgbaImage::new(expected.width() + 2 * actual.width(), expected.height().max(actual.height()));
    imageops::replace(&mut sheet, &expected, 0, 0);
    imageops::replace(&mut sheet, &differences, expected.width().into(), 0);
    imageops::replace(&mut sheet, actual, (expected.width() + actual.width()).into(), 0);
    let report = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
    sheet.save(&report).unwrap();
    Some(format!("{name}: expected, difference and actual are in {}", report.display()))
}

#[test]
fn stills_match_their_references() {
    let folder = Folder::new();
    let check = |(name, flags): (&str, &str)| compare(name, &folder.picture(&flags.replace('#', "\\#")).image);
    let complaints: Vec<String> = STILLS.into_iter().filter_map(check).collect();
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}

#[test]
fn strips_of_frames_match_their_references() {
    let folder = Folder::new();
    let check = |(name, flags): (&str, &str)| {
        folder.ok(&format!("{flags} --frames 40 a.gif"));
        let frames = folder.frames("a.gif");
        let (width, height) = frames[0].0.dimensions();
        let mut strip = RgbaImage::new(4 * width, height);
        for (place, part) in (0..).zip([1, 4, 7, 10]) {
            imageops::replace(&mut strip, &frames[(frames.len() - 1) * part / 10].0, (place * width).into(), 0);
        }
        compare(name, &strip)
    };
    let complaints: Vec<String> = FILMS.into_iter().filter_map(check).collect();
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}
