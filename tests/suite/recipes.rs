//! Recipes in files and in pictures.

use crate::support::Folder;

#[test]
fn a_shown_recipe_is_the_walk_and_an_override_drops_its_credit() {
    let folder = Folder::new();
    folder.write("mine.toml", folder.ok("show digit-knight").stdout);
    assert_eq!(folder.facts("--walk mine.toml"), folder.facts("--walk A326918"));
    let changed = folder.ok("--walk A326918 --moves camel --steps 5 --format toml -").stdout;
    assert!(!changed.contains("A326918"), "{changed}");
    assert!(!changed.contains("Shannon"), "{changed}");
    assert!(changed.contains("champernowne"), "{changed}");
    folder.write("edited.toml", folder.text("mine.toml").replace("\"knight\"", "\"king\""));
    assert_eq!(folder.ok("--walk edited.toml --steps 5 --format toml -").stdout, changed.replace("camel", "king"));
    assert!(folder.ok("--id A326918 --moves king --steps 5").stdout.contains("not the catalogued rule"));
}

#[test]
fn a_recipe_keeps_the_picture_settings() {
    let folder = Folder::new();
    folder
        .ok("--moves leaper(1,k) --let k=4 --rank 'n \\ 3' --steps 900 --scale 5 --colors magma --legend a.png a.toml");
    folder.ok("--walk a.toml b.png");
    assert!(folder.bytes("a.png") == folder.bytes("b.png"));
    assert_eq!(folder.picture("--walk a.toml --size 99x77 --legend=false").image.dimensions(), (99, 77));
}

#[test]
fn a_bad_recipe_says_where() {
    let folder = Folder::new();
    for (text, words) in [
        ("move = 'king'", "r.toml: unknown key `move`; did you mean `moves`?"),
        ("format = 3", "newer walkplot"),
        ("moves = 'king'\nwhere = n > 1", "line 2"),
        ("size = 90\nscale = 2", "cannot be used with"),
        ("1 1\n2 10\n", "use --from"),
        ("", "no recipe"),
        ("steps = 10.000", "`10.000` is ambiguous"),
    ] {
        folder.write("r.toml", text);
        folder.fails("--walk r.toml", 2, words);
    }
    folder.write("r.toml", "\u{feff}start = [1, 3]\r\nmoves = 'box(r)'\r\nterms = 4\r\n[let]\r\nr = 2\r\n");
    assert_eq!(folder.ok("--walk r.toml -q").stdout, "1, 3, 2, 4\n");
}

#[test]
fn a_picture_gives_itself_again_and_can_be_carried_on() {
    let folder = Folder::new();
    for format in ["png", "gif", "svg", "apng"] {
        folder.ok(&format!("--walk A335661 --steps 400 --size 200 --frames 4 --title 'Zoë <&\"> 漢' a.{format}"));
        folder.ok(&format!("--walk a.{format} b.{format}"));
        assert!(folder.bytes(&format!("a.{format}")) == folder.bytes(&format!("b.{format}")), "{format}");
        assert_eq!(folder.facts(&format!("--walk a.{format} --steps 900")), folder.facts("--walk A335661 --steps 900"));
    }
    folder.write("cut.png", &folder.bytes("a.png")[..60]);
    folder.fails("--walk cut.png", 2, "holds no recipe");
}

#[test]
fn a_picture_holds_no_path_and_asks_for_its_data() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("private")).unwrap();
    folder.write("private/data.txt", (1..400).map(|n| format!("{n} {n}\n")).collect::<String>());
    for (flag, name) in [("--from", "a"), ("--label-file", "b")] {
        folder.ok(&format!("{flag} private/data.txt --steps 20 --size 99 {name}.svg {name}.toml"));
        assert!(!folder.text(&format!("{name}.svg")).contains("private"));
        folder.fails(&format!("--walk {name}.svg c.svg"), 2, &format!("`data.txt`; give it with {flag}"));
        folder.ok(&format!("--walk {name}.svg {flag} private/data.txt again.svg"));
        assert_eq!(folder.text("again.svg"), folder.text(&format!("{name}.svg")));
    }
    folder.ok("--walk b.toml private/b.toml");
    assert!(folder.text("private/b.toml").contains("label-file = \"data.txt\""));
    assert_eq!(folder.facts("--walk private/b.toml")["steps"], 20);
}

/// A later version may add keys to any object of the facts, so those that `old` lacks are left out.
fn without_new_keys(new: &serde_json::Value, old: &serde_json::Value) -> serde_json::Value {
    use serde_json::Value::{Array, Object};
    match (new, old) {
        (Object(new), Object(old)) => {
            let shared = new.iter().filter(|(key, _)| old.contains_key(*key));
            Object(shared.map(|(key, value)| (key.clone(), without_new_keys(value, &old[key]))).collect())
        }
        (Array(new), Array(old)) if new.len() == old.len() => {
            Array(new.iter().zip(old).map(|(new, old)| without_new_keys(new, old)).collect())
        }
        _ => new.clone(),
    }
}

/// The files in `tests/data/v*` were stored by those versions, and are never to be made again.
fn check_stored(version: &str, pictures: &[&str], flags: &str) {
    let folder = Folder::new();
    let stored = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(version);
    for file in std::fs::read_dir(stored).unwrap().map(Result::unwrap) {
        folder.write(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
    }
    let old_facts = folder.json("facts.json");
    let old_keys: toml::Table = folder.text("recipe.toml").parse().unwrap();
    for name in pictures.iter().chain(&["recipe.toml"]) {
        let facts = folder.facts(&format!("--walk {name} {flags} --force again.toml"));
        for (key, value) in
            old_facts.as_object().unwrap().iter().filter(|(key, _)| !["caption", "pictures"].contains(&key.as_str()))
        {
            assert_eq!(&without_new_keys(&facts[key], value), value, "{key} of {version}/{name}");
        }
        let keys: toml::Table = folder.text("again.toml").parse().unwrap();
        assert!(
            old_keys.iter().all(|(key, value)| key == "format" || keys.get(key) == Some(value)),
            "{version}/{name}"
        );
    }
}

#[test]
fn what_version_1_0_stored_still_opens() {
    check_stored("v1", &["picture.png", "picture.gif", "picture.apng", "picture.svg"], "--find 9,7");
}

#[test]
fn what_version_1_1_stored_still_opens() {
    check_stored("v1.1/team", &["picture.png", "picture.gif", "picture.apng", "picture.svg", "picture.pdf"], "");
    check_stored("v1.1/turtle", &["picture.png"], "--data data.txt");
    for kind in ["placement", "board", "graph"] {
        check_stored(&format!("v1.1/{kind}"), &["picture.png"], "");
    }
}

#[test]
fn what_version_3_0_stored_still_opens() {
    check_stored("v3.0/print", &["picture.png", "picture.pdf"], "");
    check_stored("v3.0/plot", &["picture.png"], "");
}

#[test]
fn what_version_2_0_stored_still_opens() {
    check_stored("v2.0/marks", &["picture.png", "picture.gif", "picture.svg", "picture.pdf"], "");
    for kind in ["filling", "team", "arcs"] {
        check_stored(&format!("v2.0/{kind}"), &["picture.png"], "");
    }
}

#[test]
fn a_recipe_saved_on_windows_keeps_its_letters() {
    let folder = Folder::new();
    folder.write("r.toml", b"author = \"Zo\xeb O\x92Neil\"\r\n");
    assert!(folder.ok("show r.toml").stdout.contains("Zoë O’Neil"));
}

#[test]
fn a_recipe_of_format_1_gives_the_walk_that_it_gave() {
    let folder = Folder::new();
    // The terms are those that version 1.1.0 gives.
    for (keys, terms) in [
        ("where = '20<n<30'\nsteps = '3.000'", "1, 2, 3, 4"),
        ("def = 'f(a) = 2<a<1; g = 1==x==0!=0'\nwhere = 'f(n) || g'\nterms = 5", "1, 2, 11, 10, 25"),
        ("moves = 'lowest'\nrank = '-n'\nlet = { k = '2.000' }\nterm = 'k*n'\nsteps = 2.000", "2, 4, 6"),
    ] {
        folder.write("old.toml", format!("format = 1\n{keys}"));
        assert_eq!(folder.ok("-q --walk old.toml").stdout.trim(), terms);
        folder.write("new.toml", folder.ok("show old.toml").stdout);
        assert_eq!(folder.ok("-q --walk new.toml").stdout.trim(), terms);
    }
    folder.write("typed.toml", "where = '20<n<30'");
    folder.fails("--walk typed.toml", 2, "do not chain");
}

#[test]
fn a_stored_walk_that_now_has_an_end_keeps_its_credit_as_far_as_that() {
    let folder = Folder::new();
    let stored =
        "format = 1\nid = 'A342948'\nauthor = 'Andrew Smith'\nboard = 'antidiagonal'\nmoves = 'knight'\nwalkers = 2";
    for (steps, id) in [(500, Some("A342948")), (5000, None)] {
        folder.write("old.toml", format!("{stored}\nsteps = {steps}"));
        let facts = folder.facts("--walk old.toml");
        assert_eq!((facts["steps"].as_u64(), facts["walk"].as_str()), (Some(steps), id));
    }
}

#[test]
fn inherited_keys_that_do_not_apply_are_dropped_and_typed_ones_are_refused() {
    let folder = Folder::new();
    folder.ok("graph --walk ant --term y --steps 99 a.png");
    folder.ok("--moves knight --steps 99 --flip x --draw cells --mark 'blockers; red' --scale 9 flipped.png");
    folder.ok("graph --walk flipped.png b.png b.toml");
    assert!(!folder.text("b.toml").contains("flip"));
    folder.ok("board --walk flipped.png c.png");
    folder.ok("--walk flipped.png --place king d.png");
    folder.write("b.txt", "1 5\n2 7\n");
    folder.ok("graph --walk flipped.png --from b.txt e.png");
    folder.fails("graph --walk ant --rotate 180 f.png", 2, "--rotate has no meaning for a graph");
    folder.fails("graph --walk flipped.png --draw cells f.png", 2, "a graph has no cells");
}

#[test]
fn a_rule_that_is_only_restated_keeps_its_number() {
    let folder = Folder::new();
    for flags in ["--moves knight", "--moves ' Knight'", "--board spiral --first 1", "--inverse=False", "--term label"]
    {
        assert_eq!(folder.facts(&format!("--walk A316667 {flags}"))["walk"], "A316667", "{flags}");
    }
    for flags in ["--moves camel", "--first 0", "--inverse=TRUE", "--let k=1"] {
        assert!(folder.facts(&format!("--walk A316667 {flags}"))["walk"].is_null(), "{flags}");
    }
    folder.ok("graph --steps 9 --grid=False --numbers=False a.png");
    folder.ok("board --squares 9 --legend=False b.png");
}

#[test]
fn a_recipe_does_not_depend_on_the_order_of_its_keys() {
    use walkplot::Recipe;
    let keys = [("size", "300"), ("scale", "12"), ("camera", "follow"), ("term", "y"), ("title", "Mine")];
    let graph_keys = [("kind", "graph"), ("term", "y"), ("colors", "red"), ("steps", "9"), ("title", "Mine")];
    for keys in [keys, graph_keys] {
        let ant = || Recipe::open("ant").unwrap();
        let expected = ant().merge(keys).unwrap().to_toml();
        assert!(keys.iter().all(|(key, _)| expected.contains(&format!("\n{key} = "))), "{expected}");
        let orders = crate::support::samples(
            proptest::strategy::Strategy::prop_shuffle(proptest::strategy::Just(keys.to_vec())),
            40,
        );
        for order in orders {
            assert_eq!(ant().merge(order.clone()).unwrap().to_toml(), expected);
            let one_by_one = order.iter().fold(ant(), |recipe, (key, value)| recipe.with(key, value).unwrap());
            assert_eq!(one_by_one.to_toml(), expected, "{order:?}");
        }
    }
}
