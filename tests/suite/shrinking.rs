//! Pictures of cells in which several squares share a pixel.

use crate::support::{BLACK, Folder, Picture, WHITE, difference};
use image::RgbaImage;

/// Subjects that are dense enough for their contrast to be left as it is.
const DENSE: [&str; 7] = [
    "board --where n%7<4 --squares 90601",
    "--walk A392177 --squares 90601",
    "--place king --walkers 3 --squares 90601 --color-by walker",
    "--place knight --walkers 2 --squares 90601 --color-by step --rotate 90",
    "--walk A274640 --squares 40401",
    "--steps 60k --draw cells --marks none",
    "board --squares 90601 --colors navy --mark n%5<2&&max(abs(x),abs(y))<140;white;cell",
];

/// Averages a picture of one pixel a square over each pixel of `small`, by the area that they share.
fn mean_of(full: &Picture, small: &Picture) -> RgbaImage {
    let scale = small.facts["pictures"][0]["scale"].as_f64().unwrap();
    let [from, to] = [small, full].map(|picture| picture.exact_place(0.0, 0.0));
    let overlaps = |pixel: u32, from: f64, to: f64| {
        let [start, end] = [pixel, pixel + 1].map(|edge| to + (f64::from(edge) - from) / scale);
        (start.floor() as i64..end.ceil() as i64)
            .map(move |source| (source, scale * (end.min(source as f64 + 1.0) - start.max(source as f64))))
    };
    RgbaImage::from_fn(small.image.width(), small.image.height(), |x, y| {
        let mut sums = [0.0; 4];
        for (row, height) in overlaps(y, from.1, to.1) {
            for (column, width) in overlaps(x, from.0, to.0) {
                let clamp = |place: i64, side: u32| place.clamp(0, i64::from(side) - 1) as u32;
                let pixel = full.image.get_pixel(clamp(column, full.image.width()), clamp(row, full.image.height()));
                sums = std::array::from_fn(|channel| sums[channel] + width * height * f64::from(pixel[channel]));
            }
        }
        sums.map(|sum| sum.round() as u8).into()
    })
}

#[test]
fn a_shrunken_still_and_a_films_last_frame_are_the_mean_of_the_full_picture() {
    let folder = Folder::new();
    for subject in DENSE {
        let full = folder.picture(&format!("{subject} --scale 1"));
        assert!(!full.caption().contains("mean"), "{subject}");
        for scale in [0.5, 0.23] {
            let small = folder.picture(&format!("{subject} --scale {scale}"));
            assert!(small.caption().contains("shows the mean color of"), "{}", small.caption());
            let mean = mean_of(&full, &small);
            let (usual_error, _) = difference(&small.image, &mean);
            assert!(usual_error < 0.6, "{subject} at {scale}: {usual_error}");

            folder.ok(&format!("{subject} --scale {scale} --frames 7 --force film.apng film.gif"));
            let last = |name| folder.frames(name).pop().unwrap().0;
            assert_eq!(difference(&last("film.apng"), &small.image).1, 0, "{subject} at {scale}");
            // A GIF has only 256 colours.
            let (usual_error, _) = difference(&last("film.gif"), &mean);
            assert!(usual_error < 5.0, "{subject} at {scale}, as a GIF: {usual_error}");
        }
    }
}

#[test]
fn a_frame_of_a_film_is_the_still_of_its_squares() {
    let folder = Folder::new();
    let flags = "--place knight --walkers 2 --color-by walker --window -60,-60,60,60 --scale 0.4";
    folder.ok(&format!("{flags} --steps 9000 --frames 4 --pace even --force film.apng"));
    let frames = folder.frames("film.apng");
    let lit = |image: &RgbaImage| image.pixels().filter(|pixel| pixel.0 != BLACK).count();
    assert!(frames.windows(2).all(|pair| lit(&pair[0].0) < lit(&pair[1].0)));
    let still = folder.picture(&format!("{flags} --steps 9000"));
    assert_eq!(difference(&frames.last().unwrap().0, &still.image).1, 0);
}

#[test]
fn a_lone_cell_among_a_million_is_visible() {
    let folder = Folder::new();
    for size in [100, 500] {
        // The square 998001 is at (499, -499), and the others fill the middle so that the picture is not sparse.
        for condition in ["n==998001", "n==998001||n<200000"] {
            let flags = format!("board --where {condition} --squares 1M --colors white --size {size}");
            let picture = folder.picture(&flags);
            assert!(picture.at(499.0, -499.0)[0] >= 38, "{flags}: {:?}", picture.at(499.0, -499.0));
            assert_eq!(picture.at(-400.0, 400.0), BLACK);
        }
    }
}

#[test]
fn in_a_sparse_picture_denser_is_still_brighter() {
    let flags = "board --where 'n%(if(x<-200, 97, x<200, 31, 7))==0' --squares 1442401 --colors white --size 150";
    let picture = Folder::new().picture(flags);
    let brightness = |x: i32| {
        let places = (x - 120..x + 120).step_by(8).flat_map(|x| (-500..500).step_by(8).map(move |y| (x, y)));
        places.map(|(x, y)| f64::from(picture.at(x.into(), y.into())[0])).sum::<f64>() / (30.0 * 125.0)
    };
    let [thin, middle, thick] = [-400, 0, 400].map(brightness);
    assert!(thin > 10.0, "{thin} {middle} {thick}");
    assert!(middle > thin + 10.0, "{thin} {middle} {thick}");
    assert!(thick > middle + 10.0, "{thin} {middle} {thick}");
    assert!(thick > 255.0 / 7.0 * 1.5);
    assert!(!picture.image.pixels().all(|pixel| pixel.0 == WHITE));
    assert!(picture.caption().contains("contrast raised"), "{}", picture.caption());
}

#[test]
fn an_svg_of_shrunken_cells_matches_the_png() {
    let folder = Folder::new();
    let picture = folder.picture("--walk A392177 --squares 90601 --scale 0.4 a.svg");
    assert!(difference(&folder.rendered("a.svg"), &picture.image).0 < 1.0);
}
