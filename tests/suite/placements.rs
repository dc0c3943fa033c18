//! A placement that is asked for its first squares.

use crate::support::{Folder, seeded};
use proptest::prelude::*;
use proptest::sample::select;
use std::collections::BTreeSet;
use walkplot::{Level, Recipe, Walk};

/// The step and the square of each piece on the first 1-based `squares`.
fn pieces(walk: &Walk, squares: i64) -> BTreeSet<(u64, i64)> {
    walk.steps().map(|step| (step.step, step.to.number)).filter(|&(_, square)| square <= squares).collect()
}

#[test]
fn a_square_that_fails_now_may_get_a_piece_later() {
    let terms =
        Folder::new().ok("--place knight --walkers 2 --where gcd(n,cur)==1 --squares 100 --format txt -").stdout;
    let squares: Vec<&str> = terms.lines().map(|line| line.split_once(' ').unwrap().1).collect();
    assert!(squares.contains(&"80"));
    assert!(squares.contains(&"96"));
}

#[test]
fn without_a_proof_the_turns_are_bounded_and_that_is_said() {
    let folder = Folder::new();
    let outcome = folder.ok("-q --place knight --walkers 2 --where n%2!=cur%2 --squares 100 a.png a.json");
    assert!(outcome.stderr.contains("the board after 20,000 turns"), "{}", outcome.stderr);
    let facts = folder.json("a.json");
    assert_eq!(facts["terms"], 20_000);
    assert!(facts["caption"].as_str().unwrap().contains("the first 100 squares after 20000 turns"));
}

#[test]
fn with_a_proof_the_placement_stops_at_once() {
    let folder = Folder::new();
    for condition in ["n>cur", "n>prev", "'n>cur && isprime(n+cur)'", "isprime(n)", "n>step"] {
        let outcome =
            folder.ok(&format!("--place knight --walkers 2 --where {condition} --squares 100 --format json -"));
        let facts: serde_json::Value = serde_json::from_str(&outcome.stdout).unwrap();
        assert!(facts["steps"].as_u64().unwrap() < 200, "{condition}");
        assert!(!outcome.stderr.contains("Warning"), "{condition}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_first_squares_are_those_of_a_long_run(
        piece in select(vec!["knight", "king", "wazir", "camel", "knight; ferz"]),
        walkers in 2..4,
        squares in 1..150i64,
        condition in select(vec![
            "n > cur", "n > prev", "n > cur - 9", "gcd(n, cur) == 1", "n % 2 != cur % 2", "n % 3 != prev % 3",
            "n > cur || step % 50 == 0", "n > prev && n % 5 != cur % 5", "isprime(n) != isprime(cur) || n > cur",
            "n != prev + 2 && x != 1",
        ]),
    ) {
        let recipe = Recipe::new().with("place", piece)?.with("walkers", walkers)?.with("where", condition)?;
        let short = Walk::new(&recipe.clone().with("squares", squares)?)?;
        let long = Walk::new(&recipe.with_steps(30_000))?;
        prop_assert_eq!(pieces(&short, squares), pieces(&long, squares));
        let is_cut_off = short.notes().iter().any(|note| note.level() == Level::Warning);
        prop_assert_eq!(is_cut_off, short.facts().terms == 20_000);
    }
}
