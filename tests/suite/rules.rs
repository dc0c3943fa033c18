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
        ("(1 < 2) == 1", 1),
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
fn a_failure_names_the_square_and_writes_nothing_if_there_is_no_step() {
    let folder = Folder::new();
    folder.fails("--start 0 a.png", 2, "no square 0");
    folder.fails("--rank '2^(9*n)' --moves knight a.png b.txt", 1, "overflow");
    folder.fails(
        "--moves king --where '1 \\ (n - 12) + 9'",
        1,
        "division by zero in `where` on square 12 at (2,1), while choosing step 2",
    );
    folder.fails("--term '1 \\ (n - 900)'", 1, "square 900");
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
fn the_summary_tells_of_the_usual_lengths() {
    let folder = Folder::new();
    assert!(folder.ok("--moves king").stdout.contains("stops at 100,000 steps"));
    assert!(folder.ok("--walk a346429").stdout.contains("5,000 steps (5,001 terms)"));
    assert_eq!(folder.ok("--terms 5 -q").stdout, "1, 2, 9, 8, 7\n");
    assert_eq!(folder.facts("--walk A323763")["steps"], 5000);
}

#[test]
fn a_walk_that_runs_off_the_board_gives_up() {
    let outcome = Folder::new().run("--moves 'leaper(0,10000)' --rank -x --steps all");
    assert!(outcome.status == Some(1) && outcome.stderr.contains("after step 100000"), "{outcome:?}");
}

#[test]
fn keys_that_do_not_say_how_to_move_change_the_default_walk() {
    let folder = Folder::new();
    let terms = |flags: &str| folder.ok(&format!("-q --terms 6 {flags}")).stdout;
    assert_eq!(terms("--offset 0"), "1, 2, 9, 8, 7, 6\n");
    assert_eq!(terms("--moves nearest"), "1, 2, 3, 4, 5, 6\n");
    for flags in ["--term x", "--records n", "--board hex", "--walkers 2"] {
        assert_eq!(terms(flags), terms(&format!("--where 'numdiv(n) != numdiv(cur)' {flags}")), "{flags}");
    }
    folder.write("plain.toml", "offset = 0");
    assert_eq!(terms("--walk plain.toml"), "1, 2, 3, 4, 5, 6\n");
}

#[test]
fn a_repeated_flag_adds_up_or_is_refused() {
    let folder = Folder::new();
    let terms = |flags: &str| folder.ok(&format!("-q --terms 30 {flags}")).stdout;
    assert_eq!(terms("--where 'n%2 || n<9' --where 'n%3'"), terms("--where '(n%2 || n<9) && n%3'"));
    assert_eq!(terms("--select n%2 --select n%3"), terms("--select 'n%2 && n%3'"));
    assert_eq!(terms("--moves king --rank n%3 --rank -n"), terms("--moves king --rank 'n%3, -n'"));
    assert_eq!(terms("--terms 3"), "1, 2, 9\n");
    folder.fails("--moves king --moves knight", 2, "--moves: it takes one value, and is given `king` and `knight`");
    folder.fails("--term x --term y", 2, "--term: it takes one value");
}

#[test]
fn what_would_not_do_what_it_seems_to_is_refused() {
    let folder = Folder::new();
    for flags in ["--where '20<n<30'", "--def 'f(a) = if(1 < a <= 5, 1, 0)' --term 'f(n)'", "--color-by 'x==y==0'"] {
        folder.fails(flags, 2, "comparisons do not chain");
    }
    for moves in ["lowest", "rook", "'bishop; queen'"] {
        folder.fails(&format!("--moves {moves} --rank -n"), 2, "nothing to rank");
    }
    folder.fails("--place knight --tie stop", 2, "--tie");
    folder.ok("--moves 'lowest; king' --rank -n --where '(1<n) < 2' --steps 9");
}

#[test]
fn a_ray_is_followed_while_it_could_hold_the_winner() {
    let folder = Folder::new();
    let bfile = folder.ok("--moves 'ray(king)' --where 'issquare(n+cur)' --terms 64 --format txt -").stdout;
    assert!(bfile.ends_with("\n63 111582522\n64 61761034\n"), "{bfile}");
    let typed = folder.facts("--moves 'ray(king)' --where 'isprime(n)' --rank 'dx^2+dy^2'");
    assert_eq!([&typed["end"], &typed["last"]], [&"trapped".into(), &folder.facts("--walk A336402")["last"]]);
    let bounded = folder.facts("--moves 'ray(king)' --where 'issquare(n+cur) && max(abs(dx),abs(dy)) <= 1000'");
    assert!(bounded["terms"] == 62 && bounded["end"] == "trapped", "{bounded}");
}

#[test]
fn a_ray_that_stays_open_is_told_of_and_ends_no_typed_rule() {
    let folder = Folder::new();
    let said =
        folder.run("page --moves 'ray(wazir)' --where 'isprime(n)' --search-limit 1M --frames 2 --author A typed");
    assert!(said.status == Some(1) && said.stderr.contains("1 ray stays open"), "{said:?}");
    let entry = folder.text("typed/entry.txt");
    assert!(entry.contains("One ray stays open") && !entry.contains("fini"), "{entry}");
    assert!(folder.json("typed/facts.json")["caption"].as_str().unwrap().contains("One ray stays open"));
    assert_eq!(folder.text("typed/b000000.txt").lines().count(), 134);
    let published = folder.ok("--walk A336447 --explain 134 --find 1").stdout;
    assert_eq!(published.matches("One ray stays open, but the published entry proves").count(), 2, "{published}");
}

#[test]
fn a_team_may_stop_with_its_first_trap_and_a_walk_at_a_tie() {
    let folder = Folder::new();
    let team = folder.facts("--walk A342948 --steps all");
    assert_eq!([&team["listed"], &team["last"]["square"]], [583, 406]);
    assert_eq!([&team["walkers"][0]["end"], &team["walkers"][1]["end"]], ["trapped", "team-stopped"]);
    assert!(team["caption"].as_str().unwrap().contains("after which walker 1 is trapped"));
    assert_eq!(folder.facts("--board antidiagonal --moves knight --walkers 2 --stuck stop-all")["listed"], 583);
    assert_eq!(folder.facts("--walk A338288")["listed"], 4000);
    let tied = folder.facts("--walk A307448 --steps all");
    assert_eq!([&tied["listed"], &tied["last"]["x"], &tied["last"]["y"]], [66_610, 498, 498]);
    assert_eq!(tied["end"], "tied");
}

#[test]
fn the_summary_says_that_the_data_has_ended() {
    let folder = Folder::new();
    folder.write("turns.txt", "1 0 1 1 0");
    assert!(
        folder
            .ok("--turn 'data(step)' --data turns.txt")
            .stdout
            .contains("5 steps (6 terms), ended by the end of --data")
    );
}

#[test]
fn a_path_needs_no_value_for_its_start() {
    let folder = Folder::new();
    folder.ok("--color-by '100\\(dx^2+dy^2)' --spotlight '4\\(dx^2+dy^2)' --legend --frames 2 a.png a.gif a.html");
    folder.fails("--color-by '100\\(dx^2+dy^2)' --draw cells b.png", 1, "at step 0");
}
