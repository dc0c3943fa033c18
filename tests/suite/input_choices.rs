//! The choices that `--from` makes or refuses to make: the board, the column, the index and the unusual forms.

use crate::support::{Folder, rows};
use std::io::Cursor;
use walkplot::{Plot, Recipe};

/// The first terms of A316588, a knight's walk on the `antidiagonal` board.
const CORNER_TERMS: &str = "1,8,6,2,12,9,4,3";

fn folder_with(name: &str, text: &str) -> Folder {
    let folder = Folder::new();
    folder.write(name, text);
    folder
}

fn points(text: &str, flags: &str) -> Vec<(i64, i64)> {
    let csv = folder_with("in.txt", text).ok(&format!("--from in.txt {flags} --format csv -")).stdout;
    rows(&csv).iter().map(|&[_, _, x, y, _]| (x, y)).collect()
}

#[track_caller]
fn assert_refused(text: &str, line: &str, words: &str) {
    folder_with("in.txt", text).fails(line, 2, words);
}

#[test]
fn a_file_that_names_a_catalogued_walk_is_read_on_its_board() {
    for (name, text) in [
        ("b316588.txt", CORNER_TERMS.to_owned()),
        ("A316588 (1).txt", format!("# Compare A316667.\n{CORNER_TERMS}")),
        ("terms.txt", format!("# A316588, from b316588.txt\n{CORNER_TERMS}")),
        ("terms.txt", format!("A316588 ,{CORNER_TERMS},")),
        ("b316667.seq", format!("%I A316588\n%S A316588 {CORNER_TERMS}\n%Y A316588 Cf. A316667.\n")),
        ("entry.json", format!(r#"{{"number": 316588, "data": "{CORNER_TERMS}", "xref": ["A316667"]}}"#)),
        ("page.txt", format!("A316588 Like A316667, in a corner. 9 {CORNER_TERMS} (list; graph) OFFSET 1,2")),
    ] {
        let folder = folder_with(name, &text);
        let summary = folder.ok(&format!("--from '{name}' --moves knight")).stdout;
        assert!(summary.contains("names A316588, so it was read on that walk's `antidiagonal` board"), "{summary}");
        assert!(!summary.contains("does not follow"), "{summary}");
        let summary = folder.ok(&format!("--from '{name}' --moves knight --board spiral")).stdout;
        assert!(summary.contains("does not follow"), "{summary}");
        assert!(!summary.contains("was read on"), "{summary}");
    }
}

#[test]
fn a_named_walk_gives_its_first_number_and_its_lattice() {
    assert_eq!(folder_with("b316328.txt", "9, 2, 5").facts("--from b316328.txt")["last"]["x"], -1);
    assert_eq!(points("# A327131\ne,ne", ""), [(0, 0), (1, 0), (1, 1)]);
    folder_with("a316588.csv", "x,y\n0,0\n1,2\n").fails("--from a316588.csv", 2, "The file names A316588");
}

#[test]
fn a_mere_mention_of_a_walk_does_not_choose_the_board() {
    for (name, heading) in [("b999999.txt", "# Cf. A316588."), ("terms.txt", "# Between A316588 and A306527.")] {
        let summary = folder_with(name, &format!("{heading}\n{CORNER_TERMS}")).ok(&format!("--from {name}")).stdout;
        assert!(!summary.contains("The file names"), "{summary}");
    }
}

#[test]
fn an_index_keeps_its_start_whatever_its_column_is_called() {
    for index in ["index", "k", "step", "n", "position", ""] {
        let folder = folder_with("in.csv", &format!("{index},value\n0,2\n1,1\n2,3\n3,4\n4,7\n"));
        let summary = folder.ok("graph --from in.csv graph.png").stderr;
        assert!(summary.contains("n from 0"), "{index}: {summary}");
        assert_eq!(folder.terms("--data in.csv --term 'data(3)' --terms 1"), "4", "{index}");
        assert_eq!(folder.ok("--from in.csv --terms 2 --format txt -").stdout, "0 2\n1 1\n", "{index}");
    }
    // The steps of our own CSV are not the index of its terms.
    let folder = Folder::new();
    folder.ok("--steps 9 own.csv");
    assert!(folder.ok("graph --from own.csv graph.png").stderr.contains("n from 1"));
}

#[test]
fn a_table_of_several_sequences_needs_the_name_of_a_column() {
    for text in [
        "n,divisors,sigma\n1,1,1\n2,2,3\n3,2,4\n",
        "size;divisors;Sigma\n1;1;1\n2;2;3\n3;2;4\n",
        "n divisors sigma\n1 1 1\n2 2 3\n3 2 4\n",
        r#"{"n": [1, 2, 3], "divisors": [1, 2, 2], "sigma": [1, 3, 4]}"#,
    ] {
        let folder = folder_with("in.txt", text);
        for line in ["--from in.txt", "graph --from in.txt graph.png"] {
            folder.fails(line, 2, "`divisors`");
            folder.fails(line, 2, "--from-column NAME");
            folder.fails(&format!("{line} --from-column phi"), 2, "no column is called `phi`");
        }
        folder.fails("--data in.txt", 2, "call that column `value`");
        assert_eq!(folder.terms("--from in.txt --from-column sigma"), "1, 3, 4");
        let plot = Plot::new(Recipe::new().with("kind", "graph").unwrap());
        let report = plot.input_named("table", Cursor::new(text)).input_column("sigma").run().unwrap();
        assert_eq!(report.terms, [1, 3, 4]);
    }
    let titled_list = folder_with("in.txt", "Knight, spiral, trapped\n1,10,3,\n6,9\n");
    assert_eq!(titled_list.terms("--from in.txt"), "1, 10, 3, 6, 9");
    let folder = folder_with("in.txt", "# size tau sigma\n1 1 1\n2 2 3\n");
    assert_eq!(folder.terms("--from in.txt --from-column sigma"), "1, 3");
    folder.fails("--from in.txt --from-column sigma --from-format points", 2, "can only be `bfile` or `list`");
    assert_refused("1 1\n2 3\n", "--from in.txt --from-column sigma", "no header");
    assert_refused("n,v,v\n1,1,1\n2,3,3\n", "--from in.txt --from-column v", "2 columns are called `v`");
}

#[test]
fn a_line_without_its_term_is_refused_for_that_cause() {
    for separator in [",", ";", " "] {
        for factor in [3, 100] {
            let lines = String::from_iter((1..10).map(|index| format!("{index}{separator}{}\n", index * factor)));
            assert_refused(&format!("{lines}1"), "graph --from in.txt graph.png", "line 10: a term is missing");
            assert_refused(&format!("{lines}1"), "--from in.txt", "line 10: a square number is missing");
        }
    }
    for text in ["1,1\n2,3\n3\n4,10\n", "1,100\n2,200\n3\n4,400\n", "1 100\n2 200\n3\n4 400\n"] {
        assert_refused(text, "--data in.txt", "line 3: a term is missing");
    }
}

#[test]
fn pairs_in_brackets_are_points() {
    for text in
        ["(0,0)\n(1,2)\n(2,4)\n", "[(0, 0), (1, 2), (2, 4)]", "[[0,0],[1,2],[2,4]]", "at (0,0)\nat (1,2)\nat (2,4)"]
    {
        assert_eq!(points(text, ""), [(0, 0), (1, 2), (2, 4)], "{text}");
    }
    assert_eq!(points("[(1, 1), (2, 10)]", "--from-format bfile"), [(0, 0), (2, -1)]);
}

#[test]
fn a_column_of_thousands_is_never_taken_for_points() {
    for text in ["1,000\n1,204\n1,377\n", "1,204\n5,377\n", "1,000\n2,000\n3,000\n", "1,000,000\n2,204,100\n"] {
        for line in ["--from in.txt", "--from in.txt --from-format list", "graph --from in.txt a.png", "--data in.txt"]
        {
            assert_refused(text, line, "is ambiguous");
        }
    }
    assert_eq!(points("1,204\n5,377\n", "--from-format points"), [(1, 204), (5, 377)]);
    assert_eq!(points("x,y\n1,204\n5,377\n", ""), [(1, 204), (5, 377)]);
    assert_eq!(folder_with("in.txt", "1,204\n2,377\n").terms("--from in.txt"), "204, 377");
}

#[test]
fn labels_that_start_past_index_1_are_refused_with_advice_that_works() {
    let folder = folder_with("in.txt", "2 20\n3 30\n4 40\n5 50\n");
    for (label, terms) in [("if(n < 2, 0, data(n))", "0, 20, 30"), ("data(n + 1)", "20, 30, 40")] {
        folder.fails("--moves lowest --label-file in.txt", 2, &format!("--label '{label}'"));
        assert_eq!(folder.terms(&format!("--moves lowest --terms 3 --data in.txt --label '{label}'")), terms);
    }
    folder.fails("board --first 0 --label-file in.txt board.png", 2, "data(n + 2)");
}

#[test]
fn pairs_with_a_slash_need_their_flag() {
    for text in ["1/1 2/3 3/-1", "A tour\n1/1\n2/3\n3/-1\n", "[1/1, 2/3, 3/-1]"] {
        assert_eq!(points(text, "--from-format points"), [(1, 1), (2, 3), (3, -1)], "{text}");
        assert_refused(text, "--from in.txt", "--from-format points");
    }
    assert_eq!(points("1/1 2/3", "--from-format moves"), [(0, 0), (1, 1), (3, 4)]);
    assert_refused("1/1 2/3\n4\n", "--from in.txt --from-format points", "line 2: `4` is not a pair");
}

#[test]
fn turns_need_their_flag_and_start_from_a_heading_of_north() {
    for text in ["R3, L2, L5, R1, R4", "right 3\nleft 2\nleft 5\nright 1\nright 4\n", "R3 L2 L5\nR R4\n"] {
        assert_eq!(points(text, "--from-format turns"), [(0, 0), (3, 0), (3, 2), (-2, 2), (-2, 3), (2, 3)], "{text}");
        assert_refused(text, "--from in.txt", "--from-format turns");
    }
    assert_eq!(points("FLL", "--from-format turns"), [(0, 0), (0, 1), (-1, 1), (-1, 0)]);
    assert_refused("R3\nU2", "--from in.txt --from-format turns", "line 2: `U2` is not a turn");
    assert_refused("", "--from in.txt --from-format turns", "no turns");
    assert_refused("R3, L2", "--from in.txt --from-format turns --board hex", "right angles");
}

#[test]
fn a_list_that_begins_with_null_names_that_cause() {
    for (text, word) in [
        ("[null, 10, 3]", "`null`"),
        ("[null]", "`null`"),
        ("null, 10, 3, 6, 9, 4, 7, 2", "`null`"),
        ("terms = [None, 10, 3]", "`None`"),
        ("Infinity\n10\n3\n", "`Infinity`"),
        ("[[null, 0], [2, -1]]", "`null`"),
        (r#"{"n": [1, 2, 3], "terms": [null, 10, 3]}"#, "`null`"),
        (r#"{"n": [1, 2, 3], "terms": [1, null, 3]}"#, "`null`"),
    ] {
        assert_refused(text, "--from in.txt", word);
    }
}

#[test]
fn a_recipe_in_windows_1252_keeps_its_authors_name() {
    let folder = Folder::new();
    folder.write("in.toml", b"author = \"Beno\xeet\"\nmoves = \"knight\"\n");
    folder.ok("--walk in.toml out.toml");
    assert!(folder.text("out.toml").contains("Benoît"));
}
