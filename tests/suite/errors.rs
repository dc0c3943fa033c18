//! Bad arguments, the advice that they get, and warnings.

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
fn help_is_plain_and_the_generated_files_have_every_flag() {
    let folder = Folder::new();
    let help = folder.ok("").stdout;
    assert!(help.contains("Examples:"));
    let colourless = Outcome::of(folder.command("--help").env("NO_COLOR", "1").env("CLICOLOR", "1")).stdout;
    assert!(!colourless.contains('\x1b'));
    assert!(colourless.contains("champernowne"));
    assert!(folder.ok("completions bash").stdout.contains("--max-bytes"));
    assert!(folder.ok("man").stdout.contains("max\\-bytes"));
    assert_eq!(folder.ok("-q a.png").stderr, "");
}

#[test]
fn the_advice_for_numbers_and_grids_works() {
    let folder = Folder::new();
    for (walk, size) in [
        ("--steps 2M --numbers", "--scale 55"),
        ("--steps 90 --numbers", "--scale 17"),
        ("--steps 90 --numbers", "--size 200"),
        ("--steps 90 --grid", "--scale 2"),
        ("--steps 3 --start 3*10^18 --marks start --numbers", "--size 99"),
    ] {
        let said = folder.run(&format!("{walk} {size} a.png")).stderr;
        let advice: Vec<&str> = said.lines().last().unwrap().split('`').skip(1).step_by(2).collect();
        assert!(!advice.is_empty(), "{said}");
        assert!(!said.contains("--scale 48"), "{said}");
        for flags in advice {
            folder.ok(&format!("{walk} {flags} a.png"));
        }
    }
}

#[test]
fn a_flag_with_no_effect_draws_a_warning() {
    let folder = Folder::new();
    for flags in ["--dim 0.5 a.png", "--draw cells --line-width 3 a.png", "--color-by n", "--frames 5"] {
        assert!(folder.ok(&format!("--steps 50 {flags}")).stderr.contains("has no effect"), "{flags}");
    }
    assert!(
        !folder
            .ok("--moves king --let steps=3 --steps 50 --dim 0.5 --spotlight n<steps a.png")
            .stderr
            .contains("Warning")
    );
}

#[test]
fn what_has_no_meaning_without_a_walk_is_refused_by_name() {
    let folder = Folder::new();
    for (line, words) in [
        ("board --where n<0 a.png", "none of the first 40000 squares"),
        ("board --where cur>1 a.png", "`cur`"),
        ("graph a.gif", "an animation"),
        ("board a.txt", "b-file"),
        ("board --moves knight a.png", "--moves"),
        ("board", "name a file"),
        ("graph --focus end a.png", "--focus"),
        ("graph --draw cells a.png", "no cells"),
        ("graph --size 40 a.png", "no room"),
        ("--color-by term a.png", "`term`"),
    ] {
        folder.fails(line, 2, words);
    }
}
