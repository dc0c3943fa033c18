//! Random combinations of flags and formats: each gives a valid file or a clear error.

use crate::support::{Folder, seeded};
use proptest::prelude::*;
use proptest::sample::select;

#[rustfmt::skip]
const CHOICES: [&[&str]; 35] = [
    &["--walk A326918", "--walk A327131", "--walk A330979", "--walk A336092", "--walk A347357", "--moves king --where n<9", "--moves leaper(900,7)",
      "--board shells --moves bishop", "--moves wazir --max-visits any", "--start 4e18", "--start 3999999999999999999", "--from far.csv", "--from same.csv",
      "--moves knight --walkers 3", "--turn isprime(step) --forward step%3", "--place queen --walkers 2", "--moves circle(step^2) --term x,y",
      "--moves lowest --start 1,2 --where gcd(n,cur)>1", "--place knight;camel --avoid previous", "--board hex --moves knight --where !crosses",
      "--def f(k)=k%3 --state t=n,t+f(n) --where !seen(n-t)", "--turn data(step) --data turns.txt",
      "--fill 1 --where !contains(around(queen),value)", "--board 3x2 --fill at(x-1,y)-n", "--board triangle --fill 10^n",
      "--board 8x8 --moves knight --rank exits", "--board 1x1 --moves nearest", "--board 4x3 --place rook --walkers 2",
      "--moves to(cur*step,cur-1)", "--moves knight --start 1;25;25"],
    &["--window -3,-3,3,3", "--window 0,0,0,0", "--window 5,-900,-5,900", "--window -1e9,-1e9,1e9,1e9", "--window 40,40,50,50"],
    &["--line-width 0.1", "--line-width 1", "--line-width 7.5", "--line-width 300"],
    &["--colors red", "--colors turbo", "--colors red,#00f,white"],
    &["--background transparent", "--background white", "--background red"],
    &["--style print"],
    &["--marks none", "--marks all", "--marks end,end,change"],
    &["--highlight isprime(n)", "--highlight 1\\x", "--highlight label"],
    &["--mark isprime(n)&&!visits", "--mark n==4e18;red;ring", "--mark when%2;;cell --mark end;;cross", "--mark attacked(1)", "--mark 1\\visits"],
    &["--flip x", "--rotate 180", "--flip y --rotate 90", "--rotate 120"],
    &["--text when", "--text value", "--text 1\\x"],
    &["--legend-title T"],
    &["--numbers"],
    &["--grid"],
    &["--legend"],
    &["--max-bytes 1", "--max-bytes 3kB", "--max-bytes 1MB"],
    &["--fps 0.01", "--fps 1000", "--fps 29.97"],
    &["--hold 0", "--hold 600"],
    &["--loop 1", "--loop 65535"],
    &["--pace accelerate"],
    &["--camera grow", "--camera follow", "--camera story"],
    &["--trail 1", "--trail 1e4"],
    &["--color-span so-far", "--color-span whole"],
    &["--draw cells", "--draw dots", "--draw path,cells,dots"],
    &["--color-by direction", "--color-by walker", "--color-by 1\\dx"],
    &["--color-scale log", "--color-scale rank", "--color-scale distinct"],
    &["--on-top early", "--on-top late"],
    &["--spotlight step>steps-3", "--spotlight 0 --dim 0"],
    &["--focus end", "--focus longest,0", "--focus 44,3"],
    &["--inset start,2", "--inset unvisited --inset end"],
    &["--heading A"],
    &["--find 1,2,4000000000000000000"],
    &["--explain 1", "--explain 3,40"],
    &["--max-time 0s", "--max-time 1h"],
    LISTINGS,
];
const LISTINGS: &[&str] = &["--term -n", "--offset -1e18", "--select n%2", "--until n>40", "--records dx", "--inverse"];

/// Whether a refusal names a flag that was given, or the format that it is refused for, or a limit of the board.
fn names_a_cause(message: &str, flags: &str, format: &str) -> bool {
    let words: Vec<&str> = message.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-').collect();
    let mut keys = flags.split(' ').filter_map(|word| word.strip_prefix("--"));
    let names_a_key = keys.any(|key| words.contains(&&*format!("--{key}")) || message.contains(&format!("`{key}`")));
    let format_name = if format == "jpg" { "JPEG".into() } else { format.to_uppercase() };
    names_a_key || words.contains(&&*format_name) || message.contains("10^9 squares")
}

/// Returns a folder with the three files that the choices of walk read.
fn folder_with_inputs() -> Folder {
    let folder = Folder::new();
    folder.write("far.csv", "x,y\n0,0\n1000000000,0\n-1000000000,-1000000000\n");
    folder.write("same.csv", "x,y\n3,3\n3,3\n3,3\n");
    folder.write("turns.txt", "1 1\n2 0\n3 -1\n");
    folder
}

#[test]
fn each_listed_combination_draws_or_gives_its_error() {
    let lines = include_str!("../data/combinations.txt").lines();
    let cases: Vec<&str> = lines.filter(|line| line.starts_with("--")).collect();
    assert_eq!(cases.len(), 60);
    for case in cases {
        let folder = folder_with_inputs();
        if let Some((flags, error)) = case.split_once(" => ") {
            let (status, words) = error.split_once(' ').unwrap();
            folder.fails(&format!("{flags} out.png"), status.parse().unwrap(), words);
        } else {
            folder.ok(&format!("{case} out.png"));
            assert!(folder.image("out.png").width() > 0, "{case}");
        }
    }
}

fn command_line() -> impl Strategy<Value = String> {
    let optional =
        CHOICES.map(|choices| prop::option::weighted(if choices.len() > 9 { 0.9 } else { 0.14 }, select(choices)));
    let steps = select(&["0", "1", "2", "30", "700"][..]);
    let size = select(
        &[
            "--size 16",
            "--size 400",
            "--size 333x17",
            "--size 97x500",
            "--size 450x400",
            "--size 200",
            "--size 4x3cm",
            "--scale 1e-9",
            "--scale 1e5",
        ][..],
    );
    let length = select(&["--frames 1", "--frames 2", "--frames 4", "--duration 0.01"][..]);
    (optional, steps, size, length).prop_map(|(optional, steps, size, length)| {
        let flags: Vec<String> =
            optional.into_iter().flatten().map(|flag| flag.replace('\\', "\\\\").replace('#', "\\#")).collect();
        // One square at the largest scale is a valid picture, but of ten billion pixels.
        let size = if size == "--scale 1e5" && flags.iter().any(|flag| flag.contains("0,0,0,0")) {
            "--scale 70"
        } else {
            size
        };
        format!("{} --steps {steps} {size} {length}", flags.join(" "))
    })
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn the_outcome_is_a_valid_file_or_a_clear_error(
        flags in command_line(),
        format in select(&["png", "png", "jpg", "webp", "svg", "pdf", "gif", "gif", "apng", "html", "txt", "csv", "json", "toml", "gp"][..]),
    ) {
        let (folder, name) = (folder_with_inputs(), format!("out.{format}"));
        let outcome = folder.run(&format!("{flags} {name}"));
        let is_written = [" gave up after step", "the rest is written"].iter().any(|words| outcome.stderr.contains(words));
        if outcome.status != Some(0) && !is_written {
            prop_assert!(matches!(outcome.status, Some(1 | 2)), "{outcome:?}");
            prop_assert!(outcome.stderr.starts_with("error: "), "{outcome:?}");
            prop_assert!(names_a_cause(&outcome.stderr, &flags, format), "{outcome:?}");
            prop_assert_eq!(folder.names().len(), 3);
            return Ok(());
        }
        let is_valid = match format {
            "png" | "jpg" | "webp" => folder.image(&name).width() > 0,
            "gif" | "apng" => !folder.frames(&name).is_empty(),
            "svg" => folder.rendered(&name).width() > 0,
            "pdf" => folder.bytes(&name).trim_ascii_end().ends_with(b"%%EOF"),
            "html" => folder.text(&name).ends_with("</html>\n"),
            "txt" => folder.text(&name).lines().all(|line| line.split(' ').map(str::parse::<i64>).filter(Result::is_ok).count() == 2),
            "csv" => folder.text(&name).lines().count() > 1,
            "gp" => folder.text(&name).contains("first(n)"),
            "json" => folder.json(&name)["format"] == 1,
            _ => folder.text(&name).parse::<toml::Table>().is_ok(),
        };
        prop_assert!(is_valid);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    #[ignore = "slow"]
    fn a_page_is_whole_or_absent(walk in select(CHOICES[0]), listing in select(LISTINGS), steps in select(&[0, 1, 2, 30][..])) {
        let folder = Folder::new();
        let outcome = folder.run(&format!("page {walk} {listing} --steps {steps} --bfile-terms 12 --frames 2 --author A --max-time 5s a/b"));
        if outcome.status == Some(0) || outcome.stderr.contains("gave up after") {
            prop_assert!(folder.text("a/b/entry.txt").contains("\n%K "));
        } else {
            prop_assert!(outcome.stderr.starts_with("error: "), "{outcome:?}");
            prop_assert!(folder.names().is_empty(), "{outcome:?}");
        }
    }
}

const SWEPT_BFILE: &str = "--column last a.txt";
const SHEET_AT_A_SCALE: &str = "--scale 3 --legend a.svg";
const NARROW_SHEET: &str = "--size 85mm --per-row 2 --legend a.pdf";
const SWEEP_OUTPUTS: [&str; 7] = [
    SWEPT_BFILE,
    "--sort -steps a.csv",
    "--sort largest --size 400 a.png",
    "--max-time 0s a.csv",
    SHEET_AT_A_SCALE,
    NARROW_SHEET,
    "--max-time 0s a.jpg",
];

/// Returns words of the error that a sweep must give, or `None` if it must succeed.
fn sweep_error(walk: &str, values: &str, output: &str) -> Option<&'static str> {
    if walk.starts_with("--from") {
        return Some("unexpected argument '--from'");
    }
    match (walk, values, output) {
        (_, "k=3..1", _) => Some("`3..1` holds no value"),
        (_, "k=1..9:4" | "k=2,1", SWEPT_BFILE) => Some("a b-file's indices rise by one"),
        ("--moves leaper(900,7)", _, SHEET_AT_A_SCALE) => Some("passes the limit of 16383 px a side"),
        ("--start 4e18" | "--start 3999999999999999999", _, SHEET_AT_A_SCALE) => Some("passes the limit of 100000 px"),
        ("--start 4e18" | "--start 3999999999999999999", _, NARROW_SHEET) => Some("does not fit at 6 pt"),
        _ => None,
    }
}

fn check_sweep(walk: &str, values: &str) {
    for output in SWEEP_OUTPUTS {
        let folder = folder_with_inputs();
        let line = format!("sweep {walk} --let {values} --steps 30 {output}");
        if let Some(words) = sweep_error(walk, values, output) {
            folder.fails(&line, 2, words);
        } else {
            folder.ok(&line);
            let name = output.rsplit(' ').next().unwrap();
            assert_eq!(folder.names(), [name, "far.csv", "same.csv", "turns.txt"], "{line}");
        }
    }
}

#[test]
fn a_sweep_of_each_walk_is_written_or_gives_its_error() {
    for walk in CHOICES[0] {
        check_sweep(walk, "k=1..3");
    }
}

#[test]
fn a_sweep_over_uneven_values_is_written_or_gives_its_error() {
    for values in ["k=1..9:4", "k=2,1", "k=3..1"] {
        check_sweep("--walk A327131", values);
    }
}
