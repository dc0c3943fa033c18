//! Bad arguments.

use crate::support::{Folder, Outcome};

#[test]
fn each_mistake_names_its_cause_and_leaves_nothing() {
    let folder = Folder::new();
    for (line, words) in [
        ("--steps -5 a.png", "--steps: `-5` is not a whole number"),
        ("--terms 0", "from 1"),
        ("--walk A346428 a.png", "did you mean `A346429`?"),
        ("--walk trapped-night", "did you mean `trapped-knight`?"),
        ("--walk knight", "`walkplot list WORD` searches"),
        ("--walk missing.toml", "missing.toml: cannot be read"),
        ("--steps 1e12 a.pgn", "did you mean `png`?"),
        ("A316667 a.png", "--walk A316667"),
        ("--steps 1e12 a.png nowhere/b.png", "the folder nowhere does not exist"),
        ("--steps 1e12 --scale 1e9 a.png", "limit of 100000 px"),
        ("--steps 1e12 --scale 10 a.png", "lower --scale"),
        ("--walk A316667 --scale 9000 a.png", "lower --scale"),
        ("--size 20000 a.webp", "limit of 16383 px for WebP"),
        ("--size 3 a.png", "from 16 px"),
        ("--steps 1e12 a.svg", "crop with --window"),
        ("--steps 1e12 a.html", "limit of 20,000,000"),
        ("--steps 1e12 --numbers a.png", "--window -5,-5,5,5"),
        ("--steps 1e12 --grid a.png", "--window -5,-5,5,5"),
        ("--steps 1e12 --highlight isprime(n) a.png", "--window -5,-5,5,5"),
        ("--moves king --steps all --grid a.gif", "--window -5,-5,5,5"),
        ("--steps 10.000", "ambiguous"),
        ("--find 1.000", "ambiguous"),
        ("--moves knight,king", "`knight+king`"),
        ("--where zeta(n)", "`walkplot --help` lists the functions"),
        ("--board shells --start (-1,4)", "no square at (-1,4)"),
        ("--window 900,900,950,950 a.png", "would be blank"),
        ("--steps 0 --marks none a.png", "would be blank"),
        ("--colors black a.png", "would not show"),
        ("--colors viridus a.png", "did you mean `viridis`?"),
        ("--marks strat a.png", "did you mean `start`?"),
        ("--background transparent a.jpg", "JPEG cannot be transparent"),
        ("--window 1,2,3 a.png", "two corners"),
        ("--find 0", "no square 0"),
        ("--id ../x a.png", "not an A-number"),
        ("a.png ./a.png", "named twice"),
        ("-", "needs --format"),
        ("--format gif a.png", "applies to no output"),
    ] {
        folder.fails(line, 2, words);
    }
}

#[test]
fn text_that_may_be_an_input_is_not_replaced() {
    let folder = Folder::new();
    folder.write("b.txt", "1 1\n2 10\n");
    folder.fails("b.txt a.png", 2, "--from");
    folder.fails("--from b.txt --force b.txt", 2, "never replaced");
    assert_eq!(folder.text("b.txt"), "1 1\n2 10\n");
    folder.ok("--terms 3 --force b.txt a.png a.json");
    folder.ok("a.png a.json");
    assert_eq!(folder.text("b.txt"), "1 1\n2 2\n3 9\n");
    folder.fails("--walk a.png a.png", 2, "never replaced");
}

#[test]
fn json_and_a_pages_files_are_replaced_only_if_they_are_empty_or_ours() {
    let folder = Folder::new();
    folder.write("w.json", "[1, 10, 3]");
    folder.fails("w.json", 2, "--from");
    folder.write("w.json", "");
    folder.ok("w.json");
    folder.ok("w.json");

    let page = "page --steps 9 --frames 2 --size 99 --author A .";
    for name in ["index.html", "facts.json", "a346429.png", "a346429.gif", "a346429.html", "links.txt"] {
        let folder = Folder::new();
        folder.write(name, "mine");
        folder.fails(page, 2, name);
        assert_eq!(folder.text(name), "mine");
    }
    folder.ok(page);
    for name in ["b346429.txt", "data.txt", "links.txt", "a346429.toml", "entry.txt", "a346429.gp"] {
        folder.write(name, "");
    }
    folder.ok(page);
}

#[test]
fn help_is_short_and_plain_and_the_generated_files_have_every_flag() {
    let folder = Folder::new();
    let help = folder.ok("").stdout;
    assert!(help.contains("Examples:") && help.lines().count() <= 72, "{}", help.lines().count());
    let colourless = Outcome::of(folder.command("--help").env("NO_COLOR", "1").env("CLICOLOR", "1")).stdout;
    assert!(!colourless.contains('\x1b') && colourless.contains("champernowne"));
    assert!(
        folder.ok("completions bash").stdout.contains("--max-bytes") && folder.ok("man").stdout.contains("max\\-bytes")
    );
    assert_eq!(folder.ok("-q a.png").stderr, "");
}

#[test]
fn a_cancelled_job_stops_and_leaves_nothing() {
    struct Impatient;
    impl walkplot::Progress for Impatient {
        fn cancelled(&self) -> bool {
            true
        }
    }
    let (folder, recipe) = (Folder::new(), walkplot::Recipe::new().with("steps", "all").unwrap());
    let error = walkplot::Plot::new(recipe).output(folder.path("a.png")).run_with(&Impatient).unwrap_err();
    assert!(error.kind() == walkplot::ErrorKind::Cancelled && folder.names().is_empty());
}
