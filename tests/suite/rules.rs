//! The rule language: what it means, and how it explains mistakes.

use crate::support::Folder;
use walkplot::{Plot, Recipe};

#[test]
fn expressions_follow_pari() {
    for (text, value) in [
        ("2^3^2", 512),
        ("-2^2", -4),
        ("!0 + 1", 2),
        ("1 + 2 * 3 - 4", 3),
        ("-7 \\ 2", -4),
        ("-7 % 2", 1),
        ("7 \\ -2", -3),
        ("1 < 2 == 1", 1),
        ("(0 && 1 \\ 0) || 5", 1),
        ("if(n, 3, 1 \\ 0)", 3),
        ("0^0 + (-1)^101", 0),
        ("tau(0) + sigma(-6) + eulerphi(36)", 24),
        ("digitset(0) + digitset(1005)", 36),
        ("champernowne(11) + isprime(-7) + issquare(-4)", 0),
        ("(-9223372036854775807 - 1) % -1", 0),
        ("k * n", 7),
    ] {
        let recipe = Recipe::new().with("term", text).unwrap().with("let", "k=7").unwrap().with("steps", 0).unwrap();
        assert_eq!(Plot::new(recipe).run().unwrap().terms, [value], "{text}");
    }
}

#[test]
fn a_mistake_has_a_caret_and_a_suggestion() {
    let folder = Folder::new();
    folder.fails(
        "--where 'n > 1 && isprim(n)'",
        2,
        "did you mean `isprime`?\n    n > 1 && isprim(n)\n             ^^^^^^\n",
    );
    folder.fails("--where 'n = 2'", 2, "`==`?\n    n = 2\n      ^\n");
    folder.fails("--rank 'n // 2'", 2, "with `\\`");
    folder.fails("--rank 'n^-1'", 2, "write `\\`");
    folder.fails("--where 'gcd(n) > 1'", 2, "`gcd` takes 2 arguments, not 1");
    folder.fails("--label 'n + cur'", 2, "`cur` cannot be used here; use only n, x, y");
    folder.fails("--where 'x && y || n'", 2, "need parentheses");
    folder.fails("--where neighbours", 2, "leaper or `box`");
    folder.fails("--where '(n'", 2, "`)` is missing");
    folder.fails("--where 'x and y'", 2, "write `&&`");
    folder.fails("--moves knigth", 2, "did you mean `knight`?");
    folder.fails("--moves 'leaper(1,k)'", 2, "--let k=3");
    folder.fails("--moves queen --board hex", 2, "hex board");
    folder.fails("--board spirall", 2, "did you mean `spiral`?");
}

#[test]
fn a_failure_names_the_square_and_writes_nothing() {
    let folder = Folder::new();
    folder.fails("--start 0 a.png", 2, "no square 0");
    folder.fails(
        "--moves king --where '1 \\ (n - 12) + 9' a.png b.txt",
        1,
        "division by zero in `where` on square 12 at (2,1), while choosing step 2",
    );
    folder.fails("--rank '2^n' --moves knight a.png", 1, "overflow");
    folder.fails("--term '1 \\ (n - 900)' a.png", 1, "square 900");
}

#[test]
fn a_hopeless_search_gives_up_and_explains() {
    let folder = Folder::new();
    for flags in [
        "--where 0",
        "--where 'gcd(n, cur) > 1'",
        "--moves lowest --where 0",
        "--moves innermost --where dx==dx+1",
        "--moves queen --where 0",
    ] {
        folder.fails(&format!("{flags} a.png"), 1, "--search-limit");
    }
    let outcome = folder.run("--where 'n < 30' --search-limit 10k a.json b.txt");
    assert!(outcome.status == Some(1) && outcome.stderr.contains("gave up after step 28"), "{outcome:?}");
    assert!(folder.json("a.json")["end"] == "gave-up" && folder.json("a.json")["smallest_unvisited"].is_null());
    assert_eq!(folder.text("b.txt").lines().count(), 29);
}

#[test]
fn absurd_rules_are_refused_at_a_stated_limit() {
    let folder = Folder::new();
    folder.fails(&format!("--where {}n{}", "(".repeat(1000), ")".repeat(1000)), 2, "limit is 200");
    folder.fails(&format!("--where {}n", "-".repeat(1000)), 2, "limit is 200");
    folder.fails(&format!("--where n{}", "+n".repeat(1000)), 2, "limit is 200");
    folder.fails(&format!("--where n{}", "+n".repeat(30_000)), 2, "limit is 4000");
    folder.fails("--moves 'box(1000000)'", 2, "limit of 100");
    folder.fails("--moves 'leaper(1,10^12)'", 2, "limit of 10000");
    folder.ok(&format!("--steps 50 --label n{0} --where label{0}", "+n".repeat(195)));
}

#[test]
fn labels_come_from_a_bfile_and_the_walk_gives_up_past_its_end() {
    let folder = Folder::new();
    folder.write("labels.txt", (0..30).map(|index| format!("{index} {}\n", 100 - index)).collect::<String>());
    let outcome = folder.run("--moves wazir --label-file labels.txt --rank label b.txt");
    assert!(outcome.status == Some(1) && outcome.stderr.contains("past the end of the label file"), "{outcome:?}");
    assert_eq!(folder.text("b.txt"), "1 100\n2 93\n3 78\n");
}

#[test]
fn the_summary_tells_of_defaults_and_endless_rays() {
    let folder = Folder::new();
    assert!(folder.ok("--moves king").stdout.contains("stops at 100,000 steps"));
    assert!(folder.ok("--moves 'ray(wazir)' --where 'n < 4'").stdout.contains("within 1000 squares"));
    assert!(folder.ok("--walk a346429").stdout.contains("5,000 steps (5,001 terms)"));
    assert_eq!(folder.ok("--terms 5 -q").stdout, "1, 2, 9, 8, 7\n");
    assert_eq!(folder.facts("--walk A323763")["steps"], 5000);
}

#[test]
fn a_walk_that_runs_off_the_board_gives_up() {
    let outcome = Folder::new().run("--moves 'leaper(0,10000)' --rank -x --steps all");
    assert!(outcome.status == Some(1) && outcome.stderr.contains("after step 100000"), "{outcome:?}");
}
