//! The engine against what the OEIS publishes (https://oeis.org/, CC BY-SA 4.0).

use crate::support::{Folder, Shared};
use serde_json::json;
use sha2::{Digest, Sha256};
use walkplot::{End, Facts, Format, Output, Plot, Recipe};

pub fn published() -> toml::Table {
    include_str!("../data/published.toml").parse().unwrap()
}

fn walk(id: &str, key: &str, count: impl std::fmt::Display) -> Plot {
    Plot::new(Recipe::open(id).unwrap().with(key, count).unwrap())
}

/// The longest step's ends and squared length, and the smallest unvisited square.
fn figures(facts: &Facts) -> (i64, i64, u64, i64) {
    let step = facts.longest_step.unwrap();
    (step.from.number, step.to.number, step.length_squared, facts.smallest_unvisited.unwrap().number)
}

#[test]
fn the_catalogue_is_the_published_walks_with_their_authors() {
    let catalogue = Recipe::catalogue();
    assert_eq!(catalogue.len(), 94);
    for (recipe, (id, entry)) in catalogue.iter().zip(published()) {
        assert_eq!((recipe.get("id"), recipe.get("author")), (Some(&*id), entry["author"].as_str()));
    }
}

#[test]
fn every_walk_gives_its_first_terms() {
    for (id, entry) in published() {
        let terms: Vec<i64> = entry["terms"].clone().try_into().unwrap();
        assert_eq!(walk(&id, "terms", terms.len()).run().unwrap().terms, terms, "{id}");
    }
}

/// Its rule takes long.
const SLOW_BFILE: &str = "A361486";

#[test]
fn every_bfile_has_its_digest() {
    check_digests(|id| id != SLOW_BFILE);
}

#[test]
#[ignore = "slow"]
fn the_slowest_bfile_has_its_digest() {
    check_digests(|id| id == SLOW_BFILE);
}

fn check_digests(is_checked: fn(&str) -> bool) {
    for (id, bfile) in
        published().iter().filter(|(id, _)| is_checked(id)).filter_map(|(id, entry)| Some((id, entry.get("bfile")?)))
    {
        let text = Shared::default();
        walk(id, "terms", &bfile["terms"]).output(Output::stream(text.clone(), Format::BFile)).run().unwrap();
        let ending = if bfile.get("ends_with_blank_line").is_some() { "\n" } else { "" };
        let digest: String = Sha256::digest(text.text() + ending).iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(Some(&*digest), bfile["sha256"].as_str(), "{id}");
    }
}

#[test]
fn every_finite_walk_but_the_longest_runs_to_its_trap() {
    for (id, trap) in published()
        .iter()
        .filter_map(|(id, entry)| Some((id, entry.get("trapped")?)))
        .filter(|(id, _)| *id != "A323763")
    {
        let facts = Plot::new(Recipe::open(id).unwrap()).run().unwrap().facts;
        let expected = (End::Trapped, trap["terms"].as_integer(), trap["last"].as_integer());
        assert_eq!((facts.end, Some(facts.terms as i64), Some(facts.last.number)), expected, "{id}");
    }
}

#[test]
fn the_facts_file_has_its_promised_form() {
    let facts = Folder::new().facts("--find 44,43 --find 45");
    let square = |square, x, y| json!({ "square": square, "x": x, "y": y });
    let keys: Vec<&str> = facts.as_object().unwrap().keys().map(String::as_str).collect();
    let promised = "format walk steps terms listed end start last largest largest_step smallest_unvisited longest_step largest_change blockers failing found bounds caption pictures";
    assert_eq!(keys.join(" "), promised);
    assert_eq!(
        [&facts["format"], &facts["walk"], &facts["steps"], &facts["end"]],
        [&json!(1), &json!("A346429"), &json!(5000), &json!("steps")]
    );
    assert_eq!((&facts["last"], &facts["smallest_unvisited"]), (&square(6678, 6, 41), &square(44, -2, -3)));
    assert_eq!(
        facts["longest_step"],
        json!({ "step": 4681, "from": square(629, 13, -9), "to": square(1686, 21, -16), "length_squared": 113 })
    );
    assert_eq!(facts["found"], json!({ "44": null, "43": 54, "45": 16 }));
    assert_eq!(facts["bounds"], json!({ "x_min": -39, "x_max": 40, "y_min": -33, "y_max": 44 }));
}

#[test]
fn the_facts_and_the_summary_give_the_terms_where_they_are_not_the_squares() {
    let folder = Folder::new();
    let facts = folder.facts("--walk A326918");
    assert_eq!([&facts["last_term"], &facts["square_terms"]["473"], &facts["largest_step"]], [9, 9, 646]);
    let summary = folder.ok("--walk A326918").stdout;
    assert!(summary.contains("473 at (0,11) (term 9)"), "{summary}");
    assert!(summary.contains("(term 1), at step 646"), "{summary}");
    assert_eq!(folder.facts("--steps 50k --term step*2")["last_term"], 100_000);
}

fn check_a346429(steps: u64, last: (i64, i64, i64), longest_step: u64, expected: (i64, i64, u64, i64)) {
    let facts = walk("A346429", "steps", steps).find([44]).run().unwrap().facts;
    assert_eq!(((facts.last.number, facts.last.x, facts.last.y), figures(&facts)), (last, expected));
    assert_eq!((facts.longest_step.unwrap().step, facts.found[0]), (longest_step, (44, Some(973_644))));
}

#[test]
fn a346429_has_its_figures_at_one_and_ten_million_steps() {
    check_a346429(1_000_000, (1_056_090, 181, 514), 973_504, (145_277, 116_338, 1921, 159));
    check_a346429(10_000_000, (10_218_535, -676, -1598), 8_836_645, (1_548_859, 1_578_754, 8145, 159));
}

#[test]
fn the_three_knights_are_trapped_as_published() {
    let facts = |id| Plot::new(Recipe::open(id).unwrap()).keep_terms(u64::MAX).run().unwrap();
    let (digits, half_plane, classic) = (facts("A326918"), facts("A306527").facts, facts("trapped-knight").facts);
    assert_eq!(
        (digits.facts.steps, digits.facts.last.number, digits.terms[1069], digits.facts.blockers.len()),
        (1069, 473, 9, 8)
    );
    assert_eq!((half_plane.last.x, half_plane.last.y, half_plane.blockers.len()), (17, 0, 4));
    assert_eq!((classic.last.x, classic.last.y, classic.smallest_unvisited.unwrap().number), (10, 23, 961));
}

#[test]
#[ignore = "slow"]
fn the_long_walks_have_their_figures() {
    check_a346429(100_000_000, (100_597_829, -1943, 5015), 61_353_992, (35_630_754, 40_438_822, 40_234, 159));
    for (id, key, count, expected) in [
        ("A332767", "terms", "1M", (64_666, 67_774, 450, 12)),
        ("A344325", "steps", "1M", (627_194, 3_055_000, 230_420, 12)),
        ("A335661", "terms", "10M", (5981, 167_468, 28_517, 37)),
        ("A330979", "terms", "10M", (22_147_771, 8_236_981, 955_620, 2_701_871)),
    ] {
        assert_eq!(figures(&walk(id, key, count).run().unwrap().facts), expected, "{id}");
    }
}

#[test]
fn a336830_adds_n_when_none_of_its_squares_is_free() {
    // At step 3 from square 0, the only candidates are 0 and 3.
    assert_eq!(Folder::new().terms("--walk A336830 --start 3,1,0 --terms 5"), "3, 1, 0, 3, 7");
    assert!(Recipe::open("A336830").unwrap().get("description").unwrap().ends_with("plus n if none is free"));
}

#[test]
fn a274820_is_drawn_going_east_and_then_anticlockwise() {
    let folder = Folder::new();
    let picture = folder.picture("--walk A274820 --squares 19");
    let [first, second, third] = [1, 2, 3].map(|squares| {
        let square = &folder.facts(&format!("--walk A274820 --squares {squares}"))["last"];
        picture.place(square["x"].as_f64().unwrap(), square["y"].as_f64().unwrap())
    });
    assert!(second.0 > first.0, "{first:?} {second:?} {third:?}");
    assert!(second.1 == first.1, "{first:?} {second:?} {third:?}");
    assert!(third.1 < first.1, "{first:?} {second:?} {third:?}");
}

#[test]
#[ignore = "slow"]
fn a336830_goes_on_where_a_product_that_it_does_not_need_lies_past_the_board() {
    let facts = walk("A336830", "steps", 2_886_811).run().unwrap().facts;
    assert_eq!((facts.end, facts.last.number), (End::Steps, 6_640_029_624_870 - 2_886_811));
}
