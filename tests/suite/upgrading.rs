//! The upgrade steps in CHANGELOG.md do what they say.

use crate::support::Folder;

/// Returns `text`, after checking that the log of changes gives it as code.
#[track_caller]
fn advised(text: &str) -> &str {
    assert!(include_str!("../../CHANGELOG.md").contains(&format!("`{text}`")), "{text}");
    text
}

#[test]
#[cfg(unix)]
fn a_logarithmic_axis_can_leave_out_the_terms_below_1() {
    let folder = Folder::new();
    folder.ok("--moves lowest --term 'n - 4' --terms 9 b.txt");
    let filter = advised("awk '$2 >= 1' b.txt > kept.txt");
    assert!(folder.program("sh").args(["-c", filter]).status().unwrap().success());
    let graph = folder.picture(advised("graph --from kept.txt --log y"));
    assert!(graph.caption().contains("5 terms, a(n) against n from 5"), "{}", graph.caption());
}

#[test]
fn a_stored_ray_can_end_after_1000_squares_as_it_did() {
    let folder = Folder::new();
    let bound = advised("&& max(abs(dx),abs(dy)) <= 1000");
    let stored = "format = 1\nmoves = 'ray(king)'\nsteps = 63\nwhere = 'issquare(n+cur)";
    folder.write("stored.toml", format!("{stored}'"));
    folder.write("bounded.toml", format!("{stored} {bound}'"));
    assert_eq!(folder.facts("--walk stored.toml")["steps"], 63);
    let facts = folder.facts("--walk bounded.toml");
    assert!(facts["steps"] == 61, "{facts}");
    assert!(facts["end"] == "trapped", "{facts}");
}

#[test]
fn a_stored_recipe_of_a336830_keeps_its_a_number() {
    let folder = Folder::new();
    let stored = "format = 2\nid = 'A336830'\nauthor = 'Scott R. Shannon'\nfirst = 0\noffset = 0\nsteps = 50\n\
                  moves = 'to(cur / step, cur - step, cur + step, cur * step)'\n";
    folder.write("stored.toml", format!("{stored}start = '0, 1'"));
    let facts = folder.facts("--walk stored.toml");
    assert!(facts["walk"] == "A336830", "{facts}");
    assert!(facts["last"]["square"] == 939, "{facts}");

    folder.write("edited.toml", format!("{stored}start = '3, 1, 0'"));
    let facts = folder.facts("--walk edited.toml");
    assert!(facts["walk"] != "A336830", "{facts}");
    assert!(facts["end"] == "trapped", "{facts}");
}
