//! Graphs of terms.

use crate::support::{Folder, count, texts};
use image::RgbaImage;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// The middles of the first and the last pixel of a colour, from left to right.
fn ends(image: &RgbaImage, colour: [u8; 4]) -> [(u32, u32); 2] {
    let places = || image.enumerate_pixels().filter(|(.., pixel)| pixel.0 == colour).map(|(x, y, _)| (x, y));
    [places().min().unwrap(), places().max().unwrap()]
}

#[test]
fn a_graph_places_each_term_by_its_index_and_its_value() {
    let folder = Folder::new();
    folder.write("b.txt", "0 -100\n1 0\n2 100\n3 0\n4 300\n");
    let image = folder.picture("graph --from b.txt --colors red,blue --color-by term==100&&index==2").image;
    let [first, last] = ends(&image, RED);
    let [left, right] = ends(&image, BLUE);
    assert!(((left.0 + right.0) / 2).abs_diff((first.0 + last.0) / 2) <= 2);
    assert!(first.1 > last.1);
    assert!(left.1.abs_diff((first.1 + last.1) / 2) <= 4);
}

#[test]
fn a_short_axis_has_at_least_two_ticks() {
    let folder = Folder::new();
    folder.write("b.txt", "1 -45\n2 0\n3 45\n");
    folder.ok("graph --from b.txt --size 1600x260 graph.svg");
    let texts = texts(&folder.text("graph.svg"));
    assert!(texts.iter().any(|text| text.starts_with('−')), "{texts:?}");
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
    assert!((middle_height("--log y") - 0.5).abs() < 0.01);
    assert!(middle_height("").abs() < 0.01);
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
    assert!(of_the_file.facts["last"].is_null());
    assert!(of_the_file.facts["caption"].to_string().contains("y = n"));
    folder.fails("--walk still.png again.png", 2, "b.txt");
}

/// How many pixels of a graph have a colour.
fn pixels(folder: &Folder, flags: &str, colour: [u8; 4]) -> usize {
    count(&folder.picture(&format!("graph {flags}")).image, colour)
}

#[test]
fn a_listed_term_keeps_its_step() {
    let folder = Folder::new();
    let primes = "--moves knight --select isprime(n)";
    folder.ok(&format!("{primes} a.csv b.txt"));
    let rows = folder.text("a.csv");
    let listed_steps = rows.lines().skip(1).filter(|row| !row.ends_with(',')).map(|row| row.split(',').next().unwrap());
    let late = listed_steps.filter(|step| step.parse::<u64>().unwrap() > 1000).count();
    assert_eq!(late, 142);
    let look = "--colors red --dim 0";
    let by_step = folder.picture(&format!("graph {primes} {look} --spotlight step>1000")).image;
    let by_index = folder.picture(&format!("graph --from b.txt {look} --spotlight index>314-{late}")).image;
    assert!(by_step == by_index);
    assert!(count(&by_step, RED) > 0);
}

#[test]
fn a_graph_has_all_that_is_about_a_step() {
    let folder = Folder::new();
    for listing in ["--select n%3", "--records n", "--term x,y", "--inverse", "--walkers 2 --select n%2"] {
        let walk = format!("--moves knight --steps 99 {listing} --state total=n,total+n --colors red --dim 0");
        let always = "dx^2+dy^2==5*(step>0) && !visits && total>=n && number(x,y)==n && steps==99 && unvisited>1";
        let lit = |condition: &str| pixels(&folder, &format!("{walk} --spotlight '{condition}'"), RED);
        assert!(lit(always) == lit("1"), "{listing}");
        assert!(lit("1") > lit("dx>0"), "{listing}");
        assert!(lit("dx>0") > 0, "{listing}");
    }
    let inverse = "--moves knight --steps 99 --inverse --colors red --dim 0 --spotlight";
    assert_eq!(
        pixels(&folder, &format!("{inverse} 'n==index && term==step+1'"), RED),
        pixels(&folder, &format!("{inverse} 1"), RED)
    );
}

#[test]
fn a_graph_tells_that_its_walk_gave_up_or_ran_out_of_time() {
    let folder = Folder::new();
    let outcome = folder.run("graph --moves lowest --where n<50 --select isprime(n) --search-limit 100 a.png a.json");
    assert!(outcome.status == Some(1), "{outcome:?}");
    assert!(outcome.stderr.contains("gave up after step 48 (term 15)"), "{outcome:?}");
    assert_eq!((&folder.json("a.json")["end"], &folder.json("a.json")["terms"]), (&"gave-up".into(), &15.into()));
    assert_eq!(folder.facts("graph --select n<9 --steps all --max-time 1s b.png")["end"], "out-of-time");
}

#[test]
fn a_logarithmic_axis_shows_terms_of_both_signs() {
    let folder = Folder::new();
    folder.write("b.txt", "0 -1000\n1 0\n2 10\n3 1000\n");
    let image = folder.picture("graph --from b.txt --log xy --colors red,blue --color-by term==0").image;
    let [first, last] = ends(&image, RED);
    assert!(first.1 > last.1 + 700);
    assert!(ends(&image, BLUE)[0].1.abs_diff((first.1 + last.1) / 2) <= 4);
}

#[test]
fn the_terms_beside_a_diagonal_have_one_colour() {
    let picture = Folder::new().picture("graph --diagonal");
    assert!(picture.image.pixels().all(|pixel| pixel[0].abs_diff(pixel[2]) <= 40));
    assert!(!picture.caption().contains("spectrum"));
}

#[test]
fn arcs_are_half_circles_above_and_below_in_turn() {
    let folder = Folder::new();
    folder.write("b.txt", "0 0\n1 4\n2 6\n");
    let image = folder.picture("graph --from b.txt --draw arcs --colors red,blue").image;
    let extent = |colour: [u8; 4]| {
        let places = || image.enumerate_pixels().filter(|(.., pixel)| pixel.0 == colour);
        let [xs, ys] = [Vec::from_iter(places().map(|(x, ..)| x)), Vec::from_iter(places().map(|(_, y, _)| y))];
        [xs.iter().min(), xs.iter().max(), ys.iter().min(), ys.iter().max()].map(|edge| f64::from(*edge.unwrap()))
    };
    let [left, right, top, baseline] = extent(RED);
    let [second_left, second_right, second_top, bottom] = extent(BLUE);
    let unit = (right - left) / 4.0;
    let errors = [
        baseline - top - 2.0 * unit,
        second_left - right,
        second_right - right - 2.0 * unit,
        second_top - baseline,
        bottom - baseline - unit,
    ];
    assert!(errors.iter().all(|error| error.abs() < 6.0), "{errors:?}");
    folder.fails("--draw arcs a.png", 2, "for a graph");
    folder.fails("graph --draw arcs --diagonal a.png", 2, "number line");
}

#[test]
fn the_facts_of_a_graph_of_selected_terms_are_those_of_the_walk() {
    let folder = Folder::new();
    let graph = folder.facts("graph --walk A316667 --select isprime(n)");
    let walk = folder.facts("--walk A316667");
    assert_eq!(graph["steps"], 2015);
    assert_eq!(graph["terms"], 314);
    for key in ["start", "last", "largest", "bounds", "blockers"] {
        assert_eq!(graph[key], walk[key], "{key}");
    }
    let recipe = walkplot::Recipe::open("A316667").unwrap().merge([("kind", "graph"), ("select", "isprime(n)")]);
    assert_eq!(walkplot::Walk::new(&recipe.unwrap()).unwrap().facts().start.number, 1);
}

#[test]
fn too_many_arcs_are_refused_before_the_walk() {
    let folder = Folder::new();
    for length in ["--steps 1e14", "--select isprime(n) --terms 1e14", "--moves king --steps 1e14"] {
        folder.fails(&format!("graph {length} --draw arcs a.png"), 2, "arcs pass the limit");
    }
}

/// Draws a graph in red, and returns it with its caption.
fn red_graph(folder: &Folder, flags: &str) -> (RgbaImage, String) {
    let picture = folder.picture(&format!("graph {flags} --colors red"));
    let caption = picture.caption().into();
    (picture.image, caption)
}

/// Returns the centre of each red dot from left to right, as shares of the way from the first dot to the last.
fn dot_shares(image: &RgbaImage) -> Vec<[f64; 2]> {
    let mut pixels: Vec<(u32, u32)> =
        image.enumerate_pixels().filter(|(.., pixel)| pixel.0 == RED).map(|(x, y, _)| (x, y)).collect();
    pixels.sort_unstable();
    let centre = |dot: &[(u32, u32)]| {
        let sums = dot.iter().fold([0, 0], |[across, down], (x, y)| [across + x, down + y]);
        sums.map(|sum| f64::from(sum) / dot.len() as f64)
    };
    let centres: Vec<[f64; 2]> = pixels.chunk_by(|a, b| b.0 <= a.0 + 1).map(centre).collect();
    let [first, last] = [centres[0], centres[centres.len() - 1]];
    let share =
        |dot: &[f64; 2], axis: usize| (100.0 * (dot[axis] - first[axis]) / (last[axis] - first[axis])).round() / 100.0;
    centres.iter().map(|dot| [share(dot, 0), share(dot, 1)]).collect()
}

#[test]
fn a_plot_may_be_a_fraction_and_names_its_axis() {
    let folder = Folder::new();
    folder.write("b.txt", "0 7\n1 0\n2 1\n3 3\n4 2\n5 2\n");
    let (image, caption) = red_graph(&folder, "--from b.txt --plot term/index");
    assert_eq!(dot_shares(&image), [[0.0, 0.0], [0.25, 1.25], [0.5, 2.5], [0.75, 1.25], [1.0, 1.0]]);
    assert!(caption.contains("a(n)/n against n"), "{caption}");
    assert!(caption.contains("1 term where a(n)/n divides by zero"), "{caption}");
    folder.ok("graph --from b.txt --plot term/index a.svg");
    let texts = texts(&folder.text("a.svg"));
    assert!(["a(n)/n", "0.4"].iter().all(|text| texts.iter().any(|known| known == text)), "{texts:?}");

    folder.write("halves.txt", "1 1\n2 1\n3 1\n4 1\n");
    let (image, _) = red_graph(&folder, "--from halves.txt --plot term/10^index --log y");
    assert_eq!(dot_shares(&image), [[0.0, 0.0], [0.33, 0.33], [0.67, 0.67], [1.0, 1.0]]);
}

#[test]
fn a_plot_and_a_window_give_one_graph_of_a_walk_and_of_its_file() {
    let folder = Folder::new();
    for listing in ["", "--select isprime(n)"] {
        folder.ok(&format!("--moves knight {listing} --force b.txt"));
        let look = "--plot '(term - index) / index' --window 20,-1/2,,7.5";
        assert!(
            red_graph(&folder, &format!("--moves knight {listing} {look}"))
                == red_graph(&folder, &format!("--from b.txt {look}"))
        );
    }
    let (by_step, _) = red_graph(&folder, "--moves knight --steps 4 --plot x");
    let (by_term, _) = red_graph(&folder, "--moves knight --steps 4 --term x");
    assert_eq!(dot_shares(&by_step), dot_shares(&by_term));
}

#[test]
fn a_window_keeps_the_terms_within_its_bounds_and_counts_the_rest() {
    let folder = Folder::new();
    folder.write("b.txt", format!("1 0\n2 1{}\n3 6\n4 -1\n5 3\n6 4\n", "0".repeat(400)));
    let (image, caption) = red_graph(&folder, "--from b.txt --window ,0,,6");
    assert_eq!(dot_shares(&image), [[0.0, 0.0], [0.4, 1.5], [0.8, 0.75], [1.0, 1.0]]);
    assert!(caption.contains("a(n) from 0 to 6, which leaves out 2 terms"), "{caption}");
    let (image, caption) = red_graph(&folder, "--from b.txt --window 4,,,");
    assert_eq!(dot_shares(&image), [[0.0, 0.0], [0.5, 0.8], [1.0, 1.0]]);
    assert!(caption.contains("n from 4, which leaves out 3 terms"), "{caption}");
    assert!(folder.facts("graph --from b.txt --window ,0,,6")["caption"].to_string().contains("leaves out 2 terms"));

    // The axis runs to a bound that no term reaches, and no line crosses a term that is left out.
    let (image, _) = red_graph(&folder, "--from b.txt --window ,0,12,6 --draw path");
    let [first, last] = ends(&image, RED);
    assert!(first.0 > image.width() / 3, "{first:?} {last:?}");
    assert!(last.0 < image.width() * 11 / 20, "{first:?} {last:?}");
}

#[test]
fn a_window_or_a_plot_that_shows_nothing_is_refused() {
    let folder = Folder::new();
    folder.fails("graph --window ,-9,,-5 a.png", 2, "no term lies in this --window");
    folder.fails("graph --window 1,2,3 a.png", 2, "four bounds");
    folder.fails("graph --window 5,,5, a.png", 2, "must be the greater");
    folder.fails("graph --window ,nan,, a.png", 2, "is not a bound");
    folder.fails("graph --draw arcs --window ,0,,9 a.png", 2, "no bounds for y");
    folder.fails("graph --plot 1/(term-term) a.png", 2, "divides by zero for every term");
    folder.fails("graph --plot term --steps 1e12 a.png", 2, "--plot has a limit");
    folder.fails("graph --plot 10^term a.png", 1, "`plot`");
    folder.fails("--window ,0,,6 a.png", 2, "--window");
}

#[test]
fn a_stored_window_of_squares_does_not_crop_the_graph() {
    let folder = Folder::new();
    folder.ok("--moves knight --window -5,-5,5,5 walk.toml");
    assert!(red_graph(&folder, "--walk walk.toml") == red_graph(&folder, "--moves knight"));
}

#[test]
fn a_legend_has_no_colour_bar_that_repeats_the_x_axis() {
    let folder = Folder::new();
    let colours_at_the_foot = |flags: &str| {
        let image = folder.picture(&format!("graph --moves knight --legend {flags}")).image;
        let foot = image.rows().skip(image.height() as usize * 9 / 10).flatten();
        foot.filter(|pixel| pixel[0].abs_diff(pixel[2]) > 50).count()
    };
    assert_eq!([colours_at_the_foot(""), colours_at_the_foot("--color-by index")], [0, 0]);
    assert!(colours_at_the_foot("--color-by term") > 9000);
    assert!(colours_at_the_foot("--terms 40 --draw arcs") > 9000);
}

#[test]
fn default_graphs_stay_bright_on_a_small_screen() {
    let folder = Folder::new();
    for flags in ["--terms 66 --draw arcs", "--terms 50", "--terms 5000", "--terms 1M"] {
        let image = folder.picture(&format!("graph --walk recaman {flags}")).image;
        let shrunk = image::imageops::resize(&image, 700, 438, image::imageops::FilterType::Triangle);
        let strongest = |pixel: &image::Rgba<u8>| pixel.0[..3].iter().copied().max().unwrap();
        let is_coloured =
            |pixel: &&image::Rgba<u8>| pixel.0[..3].iter().any(|&channel| strongest(pixel) - channel > 30);
        let mut coloured: Vec<u8> = shrunk.pixels().filter(is_coloured).map(strongest).collect();
        coloured.sort_unstable();
        assert!(coloured[coloured.len() * 3 / 4] >= 200, "{flags}: {}", coloured[coloured.len() * 3 / 4]);
    }
}

#[test]
fn huge_terms_in_a_list_are_plotted_as_they_are_in_a_bfile() {
    let folder = Folder::new();
    let terms = [30, 300, 900].map(|digits| "7".repeat(digits));
    folder.write("list.txt", terms.join(", "));
    folder.write("b.txt", format!("1 {}\n2 {}\n3 {}\n", terms[0], terms[1], terms[2]));
    folder.ok("graph --from list.txt --log y list.png");
    folder.ok("graph --from b.txt --log y b.png");
    assert!(folder.image("list.png") == folder.image("b.png"));
}
