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
    folder.fails("--where 'gcd(n) > 1'", 2, "takes two numbers, or one vector");
    folder.fails("--where 'isprime(n, 2)'", 2, "`isprime` takes 1 argument, not 2");
    folder.fails("--label 'n + cur'", 2, "`cur` cannot be used here; use only n, x, y");
    folder.fails("--where 'x && y || n'", 2, "need parentheses");
    folder.fails("--where neighbours", 2, "leaper or `box`");
    folder.fails("--where '(n'", 2, "`)` is missing");
    folder.fails("--where 'x and y'", 2, "write `&&`");
    folder.fails("--moves knigth", 2, "did you mean `knight`?");
    folder.fails("--moves horse", 2, "unknown moves `horse`; the pieces are wazir, ferz, dabbaba, knight, ");
    folder.fails("--moves 'leaper(1,k)'", 2, "--let k=3");
    folder.fails("--moves queen --board hex", 2, "board of hexagons");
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
    assert!(outcome.status == Some(1), "{outcome:?}");
    assert!(outcome.stderr.contains("gave up after step 28"), "{outcome:?}");
    assert!(folder.json("a.json")["end"] == "gave-up");
    assert!(folder.json("a.json")["smallest_unvisited"].is_null());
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
    assert!(outcome.status == Some(1), "{outcome:?}");
    assert!(outcome.stderr.contains("past the end of the label file"), "{outcome:?}");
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
    assert!(outcome.status == Some(1), "{outcome:?}");
    assert!(outcome.stderr.contains("after step 100000"), "{outcome:?}");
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
    assert!(bounded["terms"] == 62, "{bounded}");
    assert!(bounded["end"] == "trapped", "{bounded}");
}

#[test]
fn a_ray_that_stays_open_is_told_of_and_ends_no_typed_rule() {
    let folder = Folder::new();
    let said =
        folder.run("page --moves 'ray(wazir)' --where 'isprime(n)' --search-limit 1M --frames 2 --author A typed");
    assert!(said.status == Some(1), "{said:?}");
    assert!(said.stderr.contains("1 ray stays open"), "{said:?}");
    let entry = folder.text("typed/entry.txt");
    assert!(entry.contains("One ray stays open"), "{entry}");
    assert!(!entry.contains("fini"), "{entry}");
    assert!(folder.json("typed/facts.json")["caption"].as_str().unwrap().contains("One ray stays open"));
    assert_eq!(folder.text("typed/b000000.txt").lines().count(), 134);
    let published = folder.ok("--walk A336447 --explain 134 --find 1").stdout;
    assert_eq!(published.matches("One ray stays open, but the published entry proves").count(), 2, "{published}");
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

#[test]
fn a_name_of_ones_own_hides_a_built_in() {
    let folder = Folder::new();
    let lets = "--let prime=7 --let walker=2 --let crosses=3 --let seen=4 --let sum=5 --let data=6 --let unvisited=1";
    assert_eq!(
        folder.terms(&format!("{lets} --moves king --steps 0 --term prime*walker+crosses+seen+sum+data+unvisited")),
        "33"
    );
    assert_eq!(folder.terms("--def 'core(k)=k+1' --moves king --steps 0 --term core(8)"), "9");
    assert_eq!(folder.terms("--def 'gcd(k)=k+1' --moves king --steps 0 --term gcd(8)"), "9");
    folder.fails("--let cur=1", 2, "already has a meaning");
    folder.fails("--let k=1 --def k=2", 2, "already a name");
}

#[test]
fn a_walk_ends_where_its_data_does_and_a_picture_asks_for_the_file() {
    let folder = Folder::new();
    folder.write("turns.txt", "0 1\n1 1\n2 0\n3 1\n");
    let facts = folder.facts("--data turns.txt --turn 2*data(step-1)-1 a.png a.toml");
    assert_eq!((&facts["steps"], &facts["end"]), (&4.into(), &"steps".into()));
    assert_eq!(folder.terms("--data turns.txt --moves knight --term data(step)"), "1, 1, 0, 1");
    assert_eq!(folder.terms("--walk a.toml"), folder.terms("--walk a.png --data turns.txt"));
    folder.fails("--walk a.png", 2, "needs its data file `turns.txt`");
    folder.fails("--data turns.txt --turn data(-1)", 1, "before the first");
    folder.fails("--data turns.txt --turn 1 --force turns.txt", 2, "is an input");
}

#[test]
fn what_explodes_or_has_no_meaning_gets_a_clear_error() {
    let folder = Folder::new();
    let doubling: String = (1..60).map(|level| format!("f{level}(k) = f{0}(k) + f{0}(k);", level - 1)).collect();
    for (flags, status, words) in [
        (&*format!("--def 'f0(k) = k; {doubling}' --where f59(n)"), 2, "too many operations"),
        ("--def 'f(k) = f(k-1)' --where f(n)", 2, "no recursion"),
        ("--where sum(k=1,10^12,k)", 1, "limit of 1,000,000 rounds"),
        ("--where sum(j=1,9999,sum(k=1,9999,j*k*n))", 1, "limit of 1,000,000 rounds"),
        ("--term prime(10^18)", 1, "limit of 200,000,000"),
        (
            "--moves knight --rank digits(n)[3]",
            1,
            "an index outside its vector (which counts from 1) in `rank` on square 10",
        ),
        ("--moves knight --term n/2", 1, "a fraction where a whole number is needed"),
        ("--moves knight --walkers 10^9", 2, "limit of 1000"),
        ("--moves leaper(1,10^step*n)", 2, "`n` cannot be used here"),
        ("--moves leaper(1,100^step)", 1, "limit of 10^7 squares"),
        ("--where digits(n)", 2, "this is a vector"),
        ("--where unvisited", 2, "`unvisited` cannot be used here"),
        ("--turn n", 2, "`n` cannot be used here"),
        ("--turn 1 --where 1", 2, "--where has no meaning for a turtle"),
        ("--turn 1 --moves nearest", 2, "fixed leaps"),
        ("--place knight --rank n", 2, "--rank has no meaning for a placement"),
        ("--place knight --draw path a.png", 2, "no path"),
        ("--place knight --where crosses", 2, "`crosses` cannot be used here"),
        ("--place knight --where 0 --search-limit 999", 1, "--search-limit"),
        ("--moves knight --avoid all", 2, "without --place"),
        ("--moves 'knight; king' --walkers 1", 2, "2 pieces"),
        ("--moves knight --walkers 2 --start 1,2", 2, "one square"),
        ("--moves knight --inverse --select 1", 2, "--select has no meaning"),
        ("--state total=0", 2, "first value and its next"),
    ] {
        folder.fails(flags, status, words);
    }
}

#[test]
fn a_blocker_is_a_used_up_square_that_would_otherwise_pass() {
    let facts = Folder::new().facts("--moves box(60) --where 'dx*dy==0 && abs(dx)+abs(dy)==sumdigits(cur)'");
    assert_eq!(facts["blockers"].as_array().unwrap().len(), 4);
    assert!(facts["caption"].as_str().unwrap().contains("The 4 blue dots"));
}

#[test]
fn the_start_may_be_a_point() {
    assert_eq!(Folder::new().ok("-q --start '(3,4), (1+1)*2, (0,-1)' --terms 3").stdout, "58, 4, 8\n");
}

#[test]
fn the_neighbours_of_a_wide_box_are_the_visited_squares_within_it() {
    let folder = Folder::new();
    for reach in [4, 100] {
        folder.ok(&format!("--moves box({reach}) --rank neighbours --term neighbours --steps 50 --force a.csv"));
        let rows = crate::support::rows(&folder.text("a.csv"));
        for (step, [_, _, x, y, neighbours]) in rows.iter().enumerate() {
            let is_near = |row: &&[i64; 5]| (row[2] - x).abs().max((row[3] - y).abs()) <= reach;
            assert_eq!(rows[..step].iter().filter(is_near).count() as i64, *neighbours);
        }
    }
    assert_eq!(folder.terms("--moves box(4) --rank neighbours --terms 3"), "1, 2, 82");
}

#[test]
fn warnsdorffs_rule_tours_a_chessboard_from_61_of_its_squares() {
    let folder = Folder::new();
    let rule = "--board 8x8 --moves knight --rank exits";
    let terms = folder.terms(rule);
    assert!(terms.starts_with("1, 11, 5, 15, 32, 47, 64, 54,"), "{terms}");
    assert!(terms.ends_with(", 61"), "{terms}");
    assert!(folder.ok(&format!("{rule} tour.csv")).stderr.contains("it is a tour"));
    assert_eq!(folder.facts("--board 8x8 --from tour.csv")["tour"], true);
    let table = folder.ok(&format!("sweep {rule} --let k=1..64 --start k")).stdout;
    assert_eq!(table.matches(",63,64,trapped,").count(), 61);
    assert!(folder.facts("--board 8x8 --moves knight").get("tour").is_none());
}

#[test]
fn a_walk_by_number_leaves_out_what_is_no_square_and_is_not_trapped_by_our_limit() {
    let folder = Folder::new();
    assert_eq!(folder.terms("--start 12 --moves 'to(cur / 2, cur / 3, -cur)'"), "12, 4, 2, 1");
    assert_eq!(folder.terms("--board 3x3 --moves 'to(2 * cur)'"), "1, 2, 4, 8");
    let doubling = folder.run("--moves 'to(2 * cur)'");
    assert!(doubling.status == Some(1), "{doubling:?}");
    assert!(doubling.stderr.contains("10^9 squares"), "{doubling:?}");
    folder.fails("--moves 'to(n + 1)'", 2, "`n` cannot be used here");
    folder.fails("--moves 'ray(to(5))'", 2, "makes no ray");
}

#[test]
fn vectors_and_boards_have_limits_and_foreign_functions_get_advice() {
    let folder = Folder::new();
    for (flags, status, words) in [
        ("--term '#[1..10^12]'", 1, "1,000,000 entries"),
        ("--term '#concat([1..10^6], 1)'", 1, "1,000,000 entries"),
        ("--term 'vecsum([#[1..10^4] | a <- [1..10^4]])'", 1, "1,000,000 rounds"),
        ("--board 10001x2", 2, "limit of 10000"),
        ("--board 0x2", 2, "from 1"),
        ("--where 'floor(sqrt(n))'", 2, "write `sqrtint` for `sqrt`"),
        ("--where '#Str(n)'", 2, "write `digits` for `Str`"),
        ("--where 'Mod(n, 3)'", 2, "write `%` for `Mod`"),
        ("--where 'log(n)'", 2, "write `logint` for `log`"),
        ("--where 'n | 1'", 2, "write `||`"),
        ("--where 'gcd(n)'", 2, "two numbers, or one vector"),
    ] {
        folder.fails(flags, status, words);
    }
}

#[test]
fn neighbours_counts_every_step_of_a_piece_with_many_leaps() {
    // Ranking by `n` changes nothing, but takes the engine's general path.
    let folder = Folder::new();
    let rule = "--moves box(4) --where 'neighbours < 4' --steps 3000";
    assert_eq!(folder.facts(rule)["steps"], 933);
    assert_eq!(folder.facts(rule)["last"], folder.facts(&format!("{rule} --rank n"))["last"]);
}
