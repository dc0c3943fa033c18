//! Every CSV that walkplot writes reads back through `--from` as the same walk, with no other flag.

use crate::support::{Folder, Shared, samples};
use proptest::prelude::*;
use serde_json::Value;
use std::io::Cursor;
use walkplot::{Format, Output, Plot, Recipe};

const FINITE_BOARDS: [&str; 5] = ["8x8", "5x3", "3x7", "1x9", "9x1"];

/// The keys of each kind of rule. Each works on both lattices.
const RULES: [&[(&str, &str)]; 10] = [
    &[("moves", "knight")],
    &[("moves", "knight"), ("stuck", "back")],
    &[("moves", "knight"), ("stuck", "stop-all")],
    &[("moves", "wazir"), ("rank", "numdiv(n), -n")],
    &[("moves", "wazir"), ("max-visits", "2")],
    &[("moves", "nearest"), ("where", "n % 3 != cur % 3")],
    &[("moves", "lowest"), ("where", "abs(n - cur) > 2")],
    // Walker 2 is trapped at once in the first of these, and after a few steps in the second.
    &[("moves", "knight"), ("where", "step < 1 || walker != 2")],
    &[("moves", "wazir"), ("where", "step < 9 || walker != 2")],
    &[("turn", "isprime(step)")],
];

const LISTINGS: [(&str, &str); 4] = [("term", "n"), ("term", "x, -y"), ("select", "n % 5 == 2"), ("offset", "0")];

/// What must survive the round trip.
#[derive(Debug, PartialEq)]
struct Written {
    /// The lines of the CSV, without the terms, which depend on the rule.
    lines: Vec<String>,
    longest_step: Value,
}

/// Runs `plot`, and returns its CSV and the parts that must survive.
fn write(plot: Plot) -> Result<(String, Written), walkplot::Error> {
    let csv = Shared::default();
    let report = plot.output(Output::stream(csv.clone(), Format::Csv)).run()?;
    let facts: Value = serde_json::from_str(&report.facts.to_json()).unwrap();
    let longest_step = facts.get("longest_step").expect("the facts have this key").clone();
    Ok((csv.text(), Written { lines: without_terms(&csv.text()), longest_step }))
}

fn without_terms(csv: &str) -> Vec<String> {
    let without_term = |line: &str| {
        let mut cells: Vec<&str> = line.split(',').collect();
        cells.remove(4);
        cells.join(",")
    };
    csv.lines().map(without_term).collect()
}

fn random_recipe(board: &str) -> impl Strategy<Value = Recipe> {
    let starts = prop::collection::vec(1..9u32, 1..4);
    let choices = (0..RULES.len(), 0..LISTINGS.len(), 0..2u32, starts, 0..3usize, 8..60u32);
    choices.prop_map(move |(rule, listing, first, starts, more_walkers, steps)| {
        let walkers = (starts.len() + more_walkers).to_string();
        let start = Vec::from_iter(starts.iter().map(u32::to_string)).join("; ");
        let mut recipe = Recipe::new().with("first", first).unwrap().with("steps", steps).unwrap();
        let keys = [("board", board), ("start", &start), ("walkers", &walkers), LISTINGS[listing]];
        for (key, value) in keys.iter().chain(RULES[rule]) {
            recipe = recipe.with(key, value).unwrap();
        }
        recipe
    })
}

#[test]
fn the_csv_of_a_random_rule_reads_back_on_every_board() {
    let board_key = Recipe::keys().iter().find(|key| key.name == "board").unwrap();
    for board in board_key.words().into_iter().chain(FINITE_BOARDS.map(String::from)) {
        let mut compared = 0;
        for recipe in samples(random_recipe(&board), 60) {
            // Some random rules make no sense, or have no first step.
            let Ok((csv, written)) = write(Plot::new(recipe.clone())) else { continue };
            let again = write(Plot::new(Recipe::new()).input_named("walk.csv", Cursor::new(csv.clone())));
            let (_, read_back) = again.unwrap_or_else(|error| panic!("{recipe:?}\n{csv}\n{error}"));
            assert_eq!(read_back, written, "{recipe:?}");
            compared += 1;
        }
        assert!(compared >= 15, "only {compared} rules ran on {board}");
    }
}

#[test]
fn placements_fillings_and_the_shortest_walks_keep_their_squares_and_walkers() {
    let folder = Folder::new();
    for rule in [
        "--board hex --first 0 --place knight --walkers 3 --steps 30",
        "--board 8x8 --place queen",
        "--board triangle --fill 1 --where 'value != n' --squares 20",
        "--moves knight --walkers 3 --steps 1",
        "--moves knight --walkers 2 --steps 0",
        "--moves knight --start '5; 9; 30' --steps 1",
        "--moves king --start '1; 25' --walkers 1000 --max-visits any --steps 1200",
        // The rows of this one look like a board whose cells hold their step.
        "--moves king --start 1,2,3 --board 8x8 --select 0 --steps 2",
    ] {
        folder.ok(&format!("{rule} --force written.csv"));
        folder.ok("--from written.csv --force again.csv");
        assert_eq!(without_terms(&folder.text("again.csv")), without_terms(&folder.text("written.csv")), "{rule}");
    }
}

#[test]
fn the_summary_names_the_board_that_fits_and_a_given_board_wins() {
    let folder = Folder::new();
    folder.ok("--board hex --first 0 --moves knight --start '0; 7' --steps 50 hex.csv");
    let summary = folder.ok("--from hex.csv again.toml").stderr;
    assert!(summary.contains("`hex` board"), "{summary}");
    assert!(summary.contains("--first 0"), "{summary}");
    assert_eq!(folder.facts("--walk again.toml --from hex.csv"), folder.facts("--from hex.csv"));
    for flags in ["--board spiral", "--walk A316667"] {
        assert!(folder.ok(&format!("--from hex.csv {flags}")).stdout.contains("not this board's"), "{flags}");
    }
}
