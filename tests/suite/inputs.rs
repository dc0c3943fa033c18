//! `--from`: one walk, saved the many ways that people save it.

use crate::support::{Folder, Shared, difference, rows};
use walkplot::{Format, Output, Plot, Recipe, Report};

/// The trapped knight's first squares.
const WALK: [(i64, i64, i64); 8] =
    [(1, 0, 0), (10, 2, -1), (3, 1, 1), (6, -1, 0), (9, 1, -1), (4, 0, 1), (7, -1, -1), (2, 1, 0)];

/// The template for each square, with `@` for the index from 1, and `$`, `X` and `Y`.
fn each(template: &str, separator: &str) -> String {
    let fill = |(index, (square, x, y)): (i64, (i64, i64, i64))| {
        [("@", index), ("$", square), ("X", x), ("Y", y)]
            .iter()
            .fold(template.to_owned(), |text, (name, value)| text.replace(name, &value.to_string()))
    };
    (1..).zip(WALK).map(fill).collect::<Vec<_>>().join(separator)
}

fn read(bytes: impl Into<Vec<u8>>) -> Result<(Vec<i64>, Report), String> {
    let csv = Shared::default();
    let plot = Plot::new(Recipe::new())
        .input_named("input", std::io::Cursor::new(bytes.into()))
        .output(Output::stream(csv.clone(), Format::Csv));
    let report = plot.run().map_err(|error| error.to_string())?;
    Ok((rows(&csv.text()).iter().map(|row| row[1]).collect(), report))
}

#[test]
fn every_form_gives_the_same_walk() {
    let (bfile, list) = (each("@ $", "\n"), each("$", ", "));
    let forms = [
        bfile.clone(),
        format!("\u{feff}# by Zoë, 2024\r\n\r\n{}\r\n\x1a", each("  @\t $ # a note", "\r\n")),
        each("@ $", "\r"),
        each("a(@) = $", "\n"),
        each("@: $", "\n"),
        each("$", "\n"),
        each("$,", "\n"),
        each("$", " "),
        each("\"$\"", ";"),
        each("$", " → "),
        format!("The first 8 terms\nSteps: 7\n\nn a(n)\n{bfile}\nTrapped at last"),
        format!("a(n),n\n{}", each("$,@", "\n")),
        format!("{list}, ..."),
        format!("Sequence = {}", each("$", "->")),
        format!("%1 = [{list}]"),
        format!("Out[3]= {{{}}}", each("$", ", \\\n")),
        format!("array([{}], dtype=int64)", each("$", ",\n  ")),
        format!("[{}]", each("np.int64($)", ", ")),
        format!("A316667 ,{},", each("$", ",")),
        format!("A316667 A knight on 1 spiral, 8 terms. {list}"),
        format!("A316667 Squares visited by a knight. 42 {list} (list; graph; refs) OFFSET 1,2 COMMENTS Ends at 2016."),
        "%I A316667 #7 %S A316667 1,10,3, %T A316667 6,9,4,7,2 %N A316667 In 2 dimensions. %O A316667 1,2".into(),
        format!(
            "{{\"number\": 316667, \"name\": \"Knight 2\", \"data\": \"{}\", \"offset\": \"1,2\"}}",
            each("$", ",")
        ),
        format!("{{\"steps\": 7, \"path\": [{}]}}", each("[X, Y]", ", ")),
        format!("{{\"y\": [{}], \"x\": [{}]}}", each("Y", ","), each("X", ",")),
        format!("[\n{}\n]", each("  {\n \"y\": Y,\n \"x\": X }", ",\n")),
        format!("[\n{}\n]", each(" [\n  X,\n  Y\n ]", ",\n")),
        each("{\"step\": @, \"square\": $}", "\n"),
        format!("[{}]", each("(X, Y)", ", ")),
        format!("{{{}}}", each("{@, $}", ", ")),
        each("(X,Y)", "\n"),
        each("X\tY", "\n").replace('-', "−"),
        each("X.000000e+00 Y.000000e+00", "\n"),
        each("X;Y", "\n").replace("-1", "(1)"),
        each("X,Y", "\n").replace("-1", "1-"),
        each("X\tY", "\n").replace('1', "１").replace('-', "－"),
        each("@\t$\tchecked twice", "\n"),
        each("$,seen", "\n"),
        bfile.replacen("1 1", "1 1 the start", 1) + " trapped",
        format!("8 terms\n{}", each("$", "\n")),
        format!("x y\n{}", each("X Y as printed", "\n")),
        each("@) $", "\n"),
        each("a[@] = $", "\n"),
        each("@ & $ \\\\", "\n"),
        format!("Walking\n{}\nDone in 3 s", each("Step @: square $", "\n")),
        each("move @: y=Y, x=X", "\n"),
        each("@: (X, Y)", "\n"),
        each("X,Y", " "),
        format!("[{}]", each("X Y", "; ")),
        format!("{{{}}}", each("@: $", ", ")),
        format!("{{{}}}", each("\"@\": $", ", ")),
        format!("x = [{}]\ny = [{}]", each("X", ", "), each("Y", ", ")),
        format!("y,{}\nx,{}", each("Y", ","), each("X", ",")),
        format!("[{}]", each("Point { x: X, y: Y }", ", ")),
        "[1]  1 10  3  6  9\n[6]  4  7  2".into(),
        each("@,X,Y", "\n"),
        each("@,$,X,Y,$", "\n"),
        format!("# y x\n{}", each("Y X", "\n")),
        format!("sep=;\nKnight;;\nStep;Y (squares);X (squares)\n;;\n{}\n;;", each("@;Y,0;X,0", "\n")),
        format!("\"note\",\"x_coord\",\"y_coord\"\n{}", each("\"a, b\",\"X\",\"Y\"", "\n")),
        format!("x;y;remark\n;;checked\n{}", each("X;Y;checked", "\n")),
        format!(",x,y\n{}", each("@,X,Y", "\n")),
        format!("   x  y\n{}", each("@  X  Y", "\n")),
        format!("| x | y |\n|---|---|\n{}", each("| X | Y |", "\n")),
    ];
    let utf16 = |order: fn(u16) -> [u8; 2], mark: &str| {
        (mark.to_owned() + &bfile).encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    let latin1 = [b"# Zo\xeb\n", bfile.as_bytes()].concat();
    let encodings = [utf16(u16::to_le_bytes, "\u{feff}"), utf16(u16::to_be_bytes, "\u{feff}"), latin1];
    let wrong: Vec<String> = forms
        .map(String::into_bytes)
        .into_iter()
        .chain(encodings)
        .filter_map(|form| {
            let outcome = read(form.clone()).map(|(squares, _)| squares);
            (outcome != Ok(WALK.map(|square| square.0).into()))
                .then(|| format!("{}\ngave {outcome:?}", String::from_utf8_lossy(&form)))
        })
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn thousands_are_read_where_they_are_plain() {
    for text in [
        "square\n1\n\"1,000\"\n\"12,345\"",
        "n;a(n)\n1;1\n2;1.000\n3;12.345",
        "n\ta(n)\n1\t1\n2\t1\u{202f}000\n3\t12'345",
    ] {
        assert_eq!(read(text).map(|(squares, _)| squares), Ok(vec![1, 1000, 12_345]), "{text}");
    }
}

#[test]
fn what_cannot_be_read_names_its_line_and_cause() {
    let bfile = each("@ $", "\n");
    for (text, words) in [
        (bfile.replace("7 7\n", ""), "line 7: index 8 follows 6"),
        (bfile.replace("6 4", "6 2.7e+19"), "line 6: `2.7e+19` is a rounded number"),
        (bfile.replace("6 4", "6 1.05609E+06"), "rounded number"),
        (bfile.replace("6 4", "6 1.000"), "a fraction or thousands"),
        (bfile.replace("8 2", "8 -2"), "line 8: the board has no square -2"),
        (bfile.replace("5 9", "5"), "line 5: a square number is missing"),
        (bfile.replace("5 9", "5 9 9"), "line 5: 3 values"),
        (bfile.replace("5 9", "oops"), "line 5: `oops` is not a number"),
        (bfile.replace("5 9", "5 99999999999999999999"), "too large"),
        ("x,y\n0,0\n\n1.5,1\n".into(), "line 4: `1.5` is not a lattice coordinate"),
        ("x,y\n0,0\nNaN,1\n".into(), "line 3: `NaN` is not a plain number"),
        ("x,y\n#N/A,0\n1,1\n".into(), "line 2: `#N/A`"),
        ("NaN\t0\n2\t-1\n1\t1\n".into(), "line 1: `NaN`"),
        ("x,y\n1,\n2,\n".into(), "line 2: a lattice coordinate is missing"),
        ("\t0\n2\t-1\n1\t1\n".into(), "line 1: a lattice coordinate is missing"),
        (",3\n2,5\n7,1\n".into(), "line 1: a lattice coordinate is missing"),
        (each("Step @: $", "\n").replace(": 9", ": 9.5"), "line 5: `9.5` is not a square number"),
        (each("Step @: $", "\n").replace(": 9", ": none"), "line 5: `Step 5: none` is not like the lines around it"),
        (bfile.replace("5 9", "5 9 or 10"), "line 5: 4 values"),
        ("y\n0\n1\n".into(), "only one of x and y"),
        ("x,y\n0,0\n2000000000,1\n".into(), "10^9 squares"),
        ("[1, 10, 3, ..., 7, 2]".into(), "left out"),
        ("[1, 10, 3, 6, 9, 4, 7".into(), "cut short"),
        ("[(0, 0), (1, 2, 3)]".into(), "3 numbers where those before hold 2"),
        ("5 1 7\n2 8 3\n9 9 1\n".into(), "not clear which of the 3 columns"),
        ("# nothing\n\n".into(), "no terms"),
        (String::new(), "no terms"),
        ("<!DOCTYPE html>\n<p>404</p>".into(), "web page"),
        ("PK\x03\x04".into(), "save the sheet as CSV"),
    ] {
        let outcome = read(text.clone()).map(|(squares, _)| squares);
        assert!(outcome.as_ref().is_err_and(|message| message.contains(words)), "{text}\ngave {outcome:?}");
    }
}

#[test]
fn the_summary_says_what_was_assumed() {
    let notes = |text: &str| {
        read(text).unwrap().1.notes.iter().map(|note| note.labelled().to_string()).collect::<Vec<_>>().join(" ")
    };
    assert!(notes("1 1\n2 10\n").contains("as a b-file"));
    assert!(notes("0 0\n2 -1\n").contains("as points"));
    assert!(notes("0, 9, 2").contains("--first 0"));
    assert!(notes(&"1, 2, ".repeat(20)).contains("probably labels"));
    assert!(notes("1 1\n2 10 far\n").contains("as on line 2"));
    assert!(
        notes(&(1..=10).map(|index| format!("{} {index}\n", index * index)).collect::<String>()).contains("an index")
    );
    let folder = Folder::new();
    folder.write("line.txt", "1 1\n2 10\n");
    assert_eq!(folder.facts("--from line.txt --from-format points")["last"]["y"], 10);
    assert_eq!(folder.facts("--from line.txt --steps 0")["terms"], 1);
    folder.fails("--from line.txt --from-format points --board antidiagonal", 2, "no square at (1,1)");
}

#[test]
fn a_walk_that_is_written_and_read_back_gives_the_same_picture() {
    let folder = Folder::new();
    for (rule, steps) in [
        ("--moves knight", "all"),
        ("--moves knight --first 0 --offset 0 --board hex", "900"),
        ("--moves knight --stuck back", "3000"),
        ("--moves ray(king) --where isprime(n) --rank dx^2+dy^2", "all"),
        ("--where 'numdiv(n) != numdiv(cur)'", "70000"),
    ] {
        folder.ok(&format!("{rule} --steps {steps} --size 500 --force a.png a.csv b.txt"));
        for name in ["a.csv", "b.txt"] {
            folder.ok(&format!("{rule} --from {name} --size 500 --force again.png again.txt"));
            assert_eq!(difference(&folder.image("a.png"), &folder.image("again.png")).1, 0, "{rule} from {name}");
            assert_eq!(folder.text("again.txt"), folder.text("b.txt"));
        }
    }
}

/// Found by fuzzing: part of a repeated bracket was taken for a lone one, and its line came out of order.
#[test]
fn brackets_of_mixed_widths_under_one_key_are_refused() {
    assert!(read("\"x\":[1,2],x:[1]\n[2}").unwrap_err().contains("two lists"));
}

fn points(text: &str, flags: &str) -> Vec<(i64, i64)> {
    let folder = Folder::new();
    folder.write("walk", text);
    let csv = folder.ok(&format!("--from walk {flags} --format csv -")).stdout;
    rows(&csv).iter().map(|&[_, _, x, y, _]| (x, y)).collect()
}

#[test]
fn a_tour_reads_as_a_board_and_in_chess_notation() {
    let tour = [(0, 0), (1, 2), (2, 0), (0, 1), (2, 2), (1, 0), (0, 2), (2, 1)];
    for text in [
        "7 2 5\n4 . 8\n1 6 3\n",
        "A tour\n+---+\n| 6 | 1 | 4 |\n| 3 | -1 | 7 |\n| 0 | 5 | 2 |\n+---+\n",
        "[[7, 2, 5], [4, -1, 8], [1, 6, 3]]",
        "a1 b3 c1 a2 c3 b1 a3 c2",
        "1. Na1 2. Nb3 3. Nc1\n4. Na2 5. Nc3 6. Nb1 7. Na3 8. Nc2",
        "A1-B3-C1-A2-C3-B1-A3-C2",
    ] {
        assert_eq!(points(text, ""), tour, "{text}");
    }
    assert_eq!(points("2 3\n1 4\n", "--from-format matrix"), [(0, 0), (0, 1), (1, 1), (1, 0)]);
    assert_eq!(points("j10 k12", "--from-format chess"), [(9, 9), (10, 11)]);
    assert_eq!(read("1 2 3 4 5 6\n7 8 9 10 11 12\n13 14 15 16 17 18\n").unwrap().0, Vec::from_iter(1..=18));
}

#[test]
fn directions_and_moves_lead_from_the_origin() {
    let path = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)];
    for text in ["RULD", "enws", ">^<v", "right, up, left, down", "R 1\nU 1\nL 1\nD 1\n", "dx,dy\n1,0\n0,1\n-1,0\n0,-1"]
    {
        assert_eq!(points(text, ""), path, "{text}");
    }
    assert_eq!(points("1 0\n0 1\n-1 0\n0 -1", "--from-format moves"), path);
    assert_eq!(points("R3,U2,NW 4", ""), [(0, 0), (3, 0), (3, 2), (-1, 6)]);
    assert_eq!(points("row,col\n0,0\n1,2\n", ""), [(0, 0), (2, -1)]);
    assert_eq!(points("%S A999999 0,0,2,1,1,-1", "--from-format points"), [(0, 0), (2, 1), (1, -1)]);
    assert_eq!(points(&"RU".repeat(200_000), "").last(), Some(&(200_000, 200_000)));
}

#[test]
fn an_entry_in_json_gives_its_offset_and_its_labels() {
    let folder = Folder::new();
    folder.write("e.json", r#"{"count": 1, "results": [{"number": 999999, "data": "5,6,7,8,9,10", "offset": "0,1"}]}"#);
    assert_eq!(folder.ok("--from e.json --terms 2 --format txt -").stdout, "0 5\n1 6\n");
    let labelled = folder.ok("--moves lowest --label-file e.json --terms 3").stdout;
    assert!(labelled.ends_with("5, 6, 7\n"), "{labelled}");
    assert!(labelled.contains("index 0 is on square 1"), "{labelled}");
    assert_eq!(read("```json\n[1,10,3]\n```\n").unwrap().0, [1, 10, 3]);
}

#[test]
fn a_huge_term_matters_only_if_it_is_reached() {
    let folder = Folder::new();
    folder.write("b.txt", format!("1 1\n2 2\n3 3\n4 {}\n5 5\n", "7".repeat(900)));
    assert_eq!(folder.ok("-q --from b.txt --steps 2").stdout, "1, 2, 3\n");
    assert_eq!(folder.ok("-q --moves lowest --label-file b.txt --steps 2").stdout, "1, 2, 3\n");
    folder.fails("--from b.txt", 2, "line 4: this term is too large for a square number; `--terms 3`");
    folder.fails("--moves lowest --label-file b.txt", 1, "the label of square 4 does not fit");
}

#[test]
fn a_weak_guess_or_a_second_walk_is_refused() {
    let bfile: String = (1..=20).map(|index| format!("{index} {}\n", index * index)).collect();
    let entry = r#"{"number": 1, "data": "1,2"}"#;
    for (text, words) in [
        (bfile.repeat(2), "line 21: the index starts again"),
        ("1\n2.000\n3\n".into(), "`2.000` may be a fraction or thousands"),
        ("[1, 10, null, 6, 9]".into(), "the third term is `null`"),
        ("0.0 0.0\n0.6 0.8\n".into(), "points must be whole numbers"),
        (format!("[{entry}, {entry}]"), "two entries"),
        ("%S A000001 1,2\n%S A000002 3,4\n".into(), "two entries"),
        (r#"{"tour": [[[0,0],[4,4]], [[1,2],[3,2]]]}"#.into(), "a second list"),
        (r#"[{"path": [[0,0],[4,4]]}, {"path": [[1,2],[3,2]]}]"#.into(), "a second list"),
        ("[[1,10,3,6,9,4], [1,12,9,4,7,2]]".into(), "a second list"),
        ("4 9 2\n3 5 7\n8 1 6\n".into(), "--from-format matrix"),
        ("row\n0\n1\n".into(), "only one of row and col"),
        ("dx\n0\n1\n".into(), "only one of dx and dy"),
        ("d4 e2 d1".into(), "--from-format chess"),
        ("R2, L3, R1".into(), "--from-format directions"),
        ("\x01\0\0\0\x0a\0\0\0\x03\0\0\0".into(), "binary"),
    ] {
        let outcome = read(text.clone()).map(|(squares, _)| squares);
        assert!(outcome.as_ref().is_err_and(|message| message.contains(words)), "{text}\ngave {outcome:?}");
    }
}

/// The points of a file, as `x,y` with spaces between.
fn points_of(text: &str, flags: &str) -> String {
    let folder = Folder::new();
    folder.write("walk.txt", text);
    let csv = folder.ok(&format!("--from walk.txt {flags} --format csv -")).stdout;
    Vec::from_iter(crate::support::rows(&csv).iter().map(|row| format!("{},{}", row[2], row[3]))).join(" ")
}

#[test]
fn a_tour_may_have_its_rows_and_columns_numbered() {
    let tour = ["1 4 7 10", "12 9 2 5", "3 6 11 8"];
    let with_labels = |labels: [&str; 3]| {
        Vec::from_iter(labels.iter().zip(tour).map(|(label, row)| format!("{label} {row}\n"))).concat()
    };
    let expected = points_of(&tour.join("\n"), "");
    assert!(expected.starts_with("0,2 2,1 0,0"));
    for text in [
        with_labels(["3|", "2|", "1|"]) + "   1 2 3 4\n",
        with_labels(["1:", "2:", "3:"]),
        "  0 1 2 3\n".to_owned() + &with_labels(["0", "1", "2"]),
        "  V1 V2 V3 V4\n".to_owned() + &with_labels(["1", "2", "3"]),
        "  [,1] [,2] [,3] [,4]\n".to_owned() + &with_labels(["[1,]", "[2,]", "[3,]"]),
    ] {
        assert_eq!(points_of(&text, ""), expected, "{text}");
    }
    assert_eq!(points_of("Step 1: C3\nStep 2: D5\nStep 3: E3\n", ""), "2,2 3,4 4,2");
    let folder = Folder::new();
    folder.write("block.txt", "1 9 8 7 6 5\n4 15 14 13 12 11\n28 27 26 25 24 23\n");
    assert!(folder.ok("--from block.txt").stdout.contains("read as one list of numbers, row after row"));
}

#[test]
fn directions_follow_the_compass_of_their_board_and_are_one_walk() {
    for ring in ["e,ne,nw,w,sw,se", "enenwwswse"] {
        assert_eq!(points_of(ring, "--board hex"), "0,0 1,0 1,1 0,2 -1,2 -1,1 0,0");
    }
    assert_eq!(points_of("n,se,sw", "--board hex"), "0,0 0,1 1,0 0,0");
    assert_eq!(points_of("R3,U2,\nL1,D1\n", ""), "0,0 3,0 3,2 2,2 2,1");
    let folder = Folder::new();
    folder.write("a.txt", "n,se,sw");
    assert!(folder.ok("--from a.txt --board hex").stdout.contains("compass was turned"));
    folder.write("a.txt", "n,e");
    folder.fails("--from a.txt --board hex", 2, "but not both");
    folder.write("a.txt", "R3,U2,L1\nU4,R2,D1\n");
    folder.fails("--from a.txt", 2, "--from-format directions");
    folder.ok("--from a.txt --from-format directions");
}

#[test]
fn a_table_that_is_no_flat_walk_is_refused() {
    let folder = Folder::new();
    assert_eq!(points_of("x,y,z\n0,0,4\n1,0,4\n", ""), "0,0 1,0");
    folder.write("a.csv", "x,y,z\n0,0,0\n1,0,0\n1,0,1\n");
    folder.fails("--from a.csv", 2, "line 4: the walk has three dimensions");
    folder.ok("sweep --let k=1..3 --moves knight --start k table.csv");
    folder.fails("--from table.csv", 2, "the table of a sweep");
    folder.write("grouped.txt", "1 1,000\n2 2,000\n3 3,000\n");
    folder.fails("--turn 'data(step)' --data grouped.txt", 2, "may be a fraction or thousands");
}

#[test]
fn one_long_number_has_a_term_for_each_digit() {
    let folder = Folder::new();
    for (text, first) in
        [("110100100010000100000100\n", "1, 1, 0, 1"), ("1.41421 35623 73095\n  04880 168...\n", "1, 4, 1, 4")]
    {
        folder.write("digits.txt", text);
        for flags in ["--moves lowest --label-file digits.txt", "--term 'data(step+1)' --data digits.txt"] {
            let said = folder.ok(&format!("{flags} --terms 4")).stdout;
            assert!(said.contains("a term for each of its 24 digits"), "{said}");
            assert!(said.trim_end().ends_with(first), "{said}");
        }
        assert_eq!(folder.facts("graph --from digits.txt")["listed"], 24);
    }
    folder.write("digits.txt", "31415");
    assert_eq!(folder.facts("graph --from digits.txt --from-format digits")["listed"], 5);
}

#[test]
fn the_index_of_a_graph_may_skip() {
    let folder = Folder::new();
    folder.write("even.txt", "2 4\n4 36\n6 400\n100 9\n");
    let said = folder.ok("graph --from even.txt --spotlight 'index == 100' a.png").stderr;
    assert!(said.contains("4 terms, a(n) against n from 2"), "{said}");
    assert!(!said.contains("Warning"), "{said}");
    folder.fails("--moves king --label-file even.txt", 2, "index 4 follows 2");
}

#[test]
fn data_is_checked_against_its_rule() {
    let folder = Folder::new();
    folder.write("legal.txt", "1 10 3 6 15");
    folder.write("corner.seq", "%S A316588 1,8,6,2\n");
    folder.write("twice.txt", "1 10 1");
    for (line, words) in [
        ("--from corner.seq --moves knight --board spiral", "step 1, from square 1 to 8, is no move of `knight`"),
        ("--from corner.seq --board spiral", "A316588 is on the `antidiagonal` board"),
        ("--from twice.txt --moves knight", "step 2, from square 10 to 1, goes to a square that has been visited"),
        ("--from legal.txt --where 'n != 6'", "step 3, from square 3 to 6, fails `where`"),
        ("--from legal.txt --walk A316667", "step 4 is on square 15, where the rule takes 9"),
        ("--from legal.txt --steps 50", "only 4 of the 50 steps"),
    ] {
        let said = folder.ok(line).stdout;
        assert!(said.contains(words), "{line}: {said}");
    }
    folder.ok("--walk A323808 --steps 3000 back.txt");
    for line in [
        "--from legal.txt --moves knight",
        "--from legal.txt --walk A316667 --steps 3",
        "--from corner.seq --walk A316588",
        "--from back.txt --walk A323808",
        "--from back.txt --moves knight --stuck back",
    ] {
        assert!(!folder.ok(line).stdout.contains("Warning"), "{line}");
    }
    folder.ok("page --from legal.txt --walk A316667 --frames 2 --author A new");
    assert!(!folder.text("new/a000000.toml").contains("Karssen"));
    assert!(!folder.text("new/links.txt").contains("A316667"));
}
