//! Fillings, in each kind of output.

use crate::support::{Folder, RED, count};
use serde_json::json;

const KINGS: &str = "--fill 0 --where '!contains(around(king), value)'";

#[test]
fn the_facts_give_the_extremes_and_the_least_unused_value() {
    let folder = Folder::new();
    // A396013 begins 2, 4, 6, 8, and A275609 begins 0, 1, 2, 3, 1.
    let facts = folder.facts("--walk A396013 --squares 4");
    let square = |square, x, y| json!({ "square": square, "x": x, "y": y });
    let values = json!({ "least": 2, "least_at": square(1, 0, 0), "greatest": 8, "greatest_at": square(4, 0, 1), "least_unused": 3 });
    assert_eq!(
        [&facts["kind"], &facts["values"], &facts["smallest_unvisited"]],
        [&json!("filling"), &values, &json!(null)]
    );
    let summary = folder.ok(KINGS).stdout;
    assert!(summary.contains("10,000 squares (10,000 terms)"), "{summary}");
    assert!(summary.contains("--squares N"), "{summary}");
}

#[test]
fn the_listing_keys_and_the_states_apply() {
    let folder = Folder::new();
    assert_eq!(folder.terms(&format!("{KINGS} --select '!value' --term n --terms 3")), "1, 10, 12");
    assert_eq!(folder.terms(&format!("{KINGS} --records value --until 'value == 3'")), "0, 1, 2, 3");
    assert_eq!(folder.terms("--walk A308776 --inverse --terms 7"), "1, 2, 3, 4, 5, 6, 9");
    assert_eq!(folder.terms("--fill t --state 't = 5, t + value' --squares 4"), "5, 5, 10, 20");
    assert_eq!(folder.terms("--fill n --label 'value^2' --start 7 --squares 3"), "49, 4, 9");
    assert_eq!(folder.terms("--board 3x2 --fill 'at(x - 1, y) + at(x, y - 1) + 1'"), "1, 2, 3, 2, 5, 9");
}

#[test]
fn the_picture_has_a_cell_for_each_value_and_its_recipe_draws_it_again() {
    let folder = Folder::new();
    let picture = folder.picture("--fill 'n % 3' --squares 100 --scale 1 --colors red,lime,blue");
    assert_eq!((count(&picture.image, RED), picture.at(1.0, 1.0)), (33, RED));
    std::fs::rename(folder.path("still.png"), folder.path("stored.png")).unwrap();
    assert!(folder.picture("--walk stored.png").image == picture.image);
    folder.ok("--walk stored.png --frames 4 a.gif");
    let reds = Vec::from_iter(folder.frames("a.gif").iter().map(|(frame, _)| count(frame, RED)));
    assert!(reds.is_sorted_by(|a, b| a < b), "{reds:?}");
    assert!(reds[3] == 33, "{reds:?}");
}

#[test]
fn the_colours_suit_the_spread_of_the_values() {
    let folder = Folder::new();
    for (fill, scale) in [("n%5", "(from dark to light, 0, 1, 2, 3 and 4)."), ("n", "greatest."), ("n^3", ", by rank.")]
    {
        let caption = folder.facts(&format!("--fill {fill}"))["caption"].as_str().unwrap().to_owned();
        assert!(caption.ends_with(scale), "{caption}");
    }
}

#[test]
fn a_filling_with_no_value_gives_up_and_keeps_what_it_has() {
    let folder = Folder::new();
    for filter in ["value < 3 || issquare(4 * value + 2)", "value < 3 || !sum(k = 1, 999, numdiv(value + k))"] {
        let outcome =
            folder.run(&format!("--fill 0 --where '!seen(value) && ({filter})' --search-limit 100k -f b.txt"));
        assert!(outcome.status == Some(1), "{outcome:?}");
        assert!(outcome.stderr.contains("on square 4 at (0,1), no value passes"), "{outcome:?}");
        assert_eq!(folder.text("b.txt"), "1 0\n2 1\n3 2\n");
    }
    folder.fails("--fill 1 --where 'value < 0' a.png", 1, "on its first square, no value passes");
}

#[test]
fn a_filling_ends_where_no_value_within_its_bound_passes() {
    let folder = Folder::new();
    for bound in ["value < 3", "2 >= value", "!(value > 2)"] {
        folder.ok(&format!("--fill 0 --where '!seen(value) && {bound}' -f b.txt facts.json"));
        assert_eq!(folder.text("b.txt"), "1 0\n2 1\n3 2\n");
        let facts: serde_json::Value = serde_json::from_str(&folder.text("facts.json")).unwrap();
        assert_eq!(facts["end"], "trapped", "{bound}");
    }
}

#[test]
fn holders_takes_any_value() {
    // Each square gets the number of times that the previous value has been written.
    let previous = "at(x_of(n - 1), y_of(n - 1))";
    let folder = Folder::new();
    folder.ok(&format!("--fill 'if(n == 1, 0, #holders({previous}))' --terms 9 b.txt"));
    assert_eq!(folder.text("b.txt"), "1 0\n2 1\n3 1\n4 2\n5 1\n6 3\n7 1\n8 4\n9 1\n");
}

#[test]
fn the_longer_named_leapers_attack_as_their_leaps_do() {
    let folder = Folder::new();
    for (name, leaper) in [("dromedary", "leaper(0,3)"), ("stag", "leaper(2,4)"), ("antelope", "leaper(3,4)")] {
        let values = |piece: &str| {
            folder.ok(&format!("--fill 1 --where '!contains(around({piece}), value)' --terms 200 -f b.txt"));
            folder.text("b.txt")
        };
        assert_eq!(values(name), values(leaper));
    }
}

#[test]
fn what_has_no_meaning_for_a_filling_is_refused_by_name() {
    let folder = Folder::new();
    folder.write("b.txt", "1 1\n2 2\n");
    for (flags, words) in [
        ("--fill 1 --moves knight", "--moves has no meaning for a filling"),
        ("--fill 1 --rank value", "--rank has no meaning for a filling"),
        ("--fill 1 --where 'value > cur'", "`cur` cannot be used here"),
        ("--fill value", "`value` cannot be used here"),
        ("--fill '#holders'", "`holders` cannot be used here"),
        ("--fill 1 --draw path", "a filling has no path"),
        ("--fill 1 --from b.txt", "--from reads a walk"),
        ("--fill '#around(nearest)'", "must be a leaper"),
        ("--where 'value > 1'", "is for a filling"),
        ("--where 'at(x, y)'", "is for a filling"),
        ("--moves knight --squares 5", "--squares has no meaning for a walk"),
    ] {
        folder.fails(&format!("{flags} a.png"), 2, words);
    }
}

#[test]
fn a_square_is_explained_and_an_entry_is_drafted() {
    let folder = Folder::new();
    let explanation = folder.ok(&format!("{KINGS} --explain 2")).stdout;
    let expected = "Step 2, a(3) = 2: Square 3 at (1,1) gets 2. The values around it are 0 and 1. 2 is the least value from 0 on that passes.";
    assert_eq!(explanation, format!("{expected}\n  0  fails\n  1  fails\n  2  passes; taken\n"));
    folder.ok(&format!("page {KINGS} --offset 0 --squares 400 --frames 3 --author A kings"));
    let entry = folder.text("kings/entry.txt");
    for words in
        ["write the least value from 0 on where", "around(P) is the vector", "those of A275609", "PARI program"]
    {
        assert!(entry.contains(words) || folder.text("kings/index.html").contains(words), "{words}\n{entry}");
    }
}

#[test]
fn a_sweep_tabulates_the_values() {
    let table = Folder::new().ok("sweep -q --let k=1..2 --fill 'k * n' --squares 5").stdout;
    assert!(table.ends_with("1,4,5,steps,5,5,6\n2,4,5,steps,10,10,3\n"), "{table}");
}
