//! Makes the gallery in `output/` again. With `--long` it adds the two walks that take minutes.

use walkplot::{Error, Plot, Recipe, Sweep};

/// The files, the walk, and its keys.
type Item = (&'static [&'static str], &'static str, &'static [(&'static str, &'static str)]);

#[rustfmt::skip]
const QUICK: [Item; 24] = [
    (&["a274640.png"], "A274640", &[]),
    (&["a307834.png"], "A307834", &[]),
    (&["a005132.png"], "A005132", &[]),
    (&["a395439.png"], "A395439", &[("legend", "true")]),
    (&["a392177.png"], "A392177", &[("until", "n > 10^7"), ("colors", "black,#e02020"), ("background", "white")]),
    (&["a396167.png"], "A396167", &[("until", "n > 10^6")]),
    (&["a274369.gif"], "A274369", &[("color-by", "1 - visits % 2"), ("colors", "#1c2a52,#ffd23c"), ("duration", "10"), ("size", "600")]),
    (&["a316667-story.gif"], "A316667", &[("camera", "story"), ("size", "450x450"), ("fps", "12.5")]),
    (&["a346429-5000.png"], "A346429", &[]),
    (&["a346429-million.png"], "A346429", &[("steps", "1M")]),
    (&["a326918.png", "a326918.gif"], "A326918", &[("frames", "1070")]),
    (&["a306527.png", "a306527.gif"], "A306527", &[("frames", "326"), ("fps", "20")]),
    (&["a346429-pull-back.gif"], "A346429", &[("steps", "1M"), ("camera", "grow"), ("frames", "130"), ("fps", "16.6")]),
    (&["a346429-close-up.png"], "A346429", &[("terms", "75"), ("numbers", "true"), ("grid", "true"), ("window", "-4,-6,7,6"), ("scale", "100")]),
    (&["a326918-digits.png"], "A326918", &[("numbers", "true"), ("scale", "40"), ("line-width", "4"), ("legend", "true")]),
    (&["a336402-primes.png"], "A336402", &[("highlight", "isprime(n)"), ("legend", "true")]),
    (&["a316667-print.png"], "A316667", &[("style", "print"), ("legend", "true"), ("size", "1200")]),
    (&["a377015-visits.png"], "A377015", &[("steps", "20k"), ("color-by", "visits"), ("color-scale", "distinct"), ("legend", "true")]),
    (&["a328908-direction.png"], "A328908", &[("color-by", "direction % 180"), ("color-scale", "distinct"), ("inset", "end,4"), ("legend", "true"), ("size", "2400")]),
    (&["a346429-detours.png"], "A346429", &[("steps", "1M"), ("spotlight", "n < step - 100000"), ("dim", "0.3"), ("legend", "true"), ("size", "2000")]),
    (&["a348022-cells.png"], "A348022", &[("draw", "cells"), ("legend", "true")]),
    (&["a346429-graph.png"], "A346429", &[("kind", "graph"), ("steps", "1M"), ("diagonal", "true"), ("heading", "A346429")]),
    (&["a316667-trap.png"], "A316667", &[("focus", "end"), ("numbers", "true"), ("size", "1000")]),
    (&["a346429-million.html"], "A346429", &[("steps", "1M")]),
];

#[rustfmt::skip]
const LONG: [Item; 2] = [
    (&["a346429-billion.png", "a346429-billion.json"], "A346429", &[("steps", "1e9"), ("legend", "true"), ("max-bytes", "2.99MB")]),
    (&["a323763.png", "a323763.json"], "A323763", &[("steps", "all"), ("legend", "true"), ("max-bytes", "2.99MB")]),
];

const BOARDS: &str = "spiral diamond double-spiral quadruple-spiral open-rectangle shells antidiagonal zigzag half-zigzag hex triangle 7x7";

fn draw(files: &[&str], recipe: Recipe, keys: &[(&str, &str)]) -> Result<(), Error> {
    let recipe = keys.iter().try_fold(recipe, |recipe, (key, value)| recipe.with(key, value))?;
    let sought = (recipe.get("id") == Some("A346429") || files.len() > 1).then_some(159);
    let plot = files.iter().fold(Plot::new(recipe), |plot, file| plot.output(format!("output/{file}")));
    println!("{}", plot.find(sought).run()?);
    Ok(())
}

fn main() -> Result<(), Error> {
    let long: &[Item] = if std::env::args().any(|flag| flag == "--long") { &LONG } else { &[] };
    for &(files, walk, keys) in QUICK.iter().chain(long) {
        draw(files, Recipe::open(walk)?, keys)?;
    }
    draw(&["ulam.png"], Recipe::new(), &[("kind", "board"), ("where", "isprime(n)"), ("squares", "90k")])?;
    draw(&["tour.png"], Recipe::new(), &[("board", "8x8"), ("moves", "knight"), ("rank", "exits"), ("grid", "true")])?;
    let pascal =
        [("board", "triangle"), ("fill", "(at(x - 1, y + 1) + at(x, y + 1)) % 3"), ("start", "1"), ("squares", "3321")];
    draw(&["pascal.png"], Recipe::new(), &pascal)?;
    for board in BOARDS.split(' ') {
        let window = match board {
            "open-rectangle" => "-3,0,3,6",
            "shells" | "7x7" => "0,0,6,6",
            "triangle" => "1,-6,5,0",
            "antidiagonal" | "zigzag" => "0,-6,6,0",
            "half-zigzag" => "-3,-6,3,0",
            "hex" => "-2,-3,2,3",
            _ => "-3,-3,3,3",
        };
        let look = [("style", "print"), ("numbers", "true"), ("grid", "true"), ("scale", "44"), ("marks", "start")];
        draw(
            &[&format!("boards/{board}.png")],
            Recipe::new().with("board", board)?.with("steps", 0)?.with("window", window)?,
            &look,
        )?;
    }
    Sweep::catalogue().output("output/catalogue.png").force(true).run().map(drop)
}
