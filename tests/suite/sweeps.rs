//! `walkplot sweep` and `walkplot list`.

use crate::support::{BLACK, Folder};

fn column(table: &str, name: &str) -> String {
    let place = table.lines().next().unwrap().split(',').position(|header| header == name).unwrap();
    table.lines().skip(1).map(|line| line.split(',').nth(place).unwrap()).collect::<Vec<_>>().join(" ")
}

/// From the OEIS (https://oeis.org/, CC BY-SA 4.0): A323469, A323471, A309918, A336494 and A306421.
#[test]
fn published_tables_come_out() {
    for (flags, name, values) in [
        (
            "k=2..12 --moves leaper(1,k)",
            "terms",
            "2016 3723 13103 14570 26967 101250 158735 132688 220439 144841 646728",
        ),
        ("k=2..11 --moves leaper(1,k)", "last", "2084 7081 10847 25963 22421 202891 142679 252953 188501 257479"),
        (
            "k=1..14 --moves knight --start k",
            "terms",
            "2016 880 2741 857 2741 857 2741 3611 2590 1540 1846 2061 4892 1047",
        ),
        ("k=1..6 --moves box(k) --where isprime(n)", "steps", "7 37 65 308 654 7214"),
        ("k=1..2 --moves knight --max-visits k", "last", "2084 124561"),
    ] {
        assert_eq!(column(&Folder::new().ok(&format!("sweep --let {flags}")).stdout, name), values, "{flags}");
    }
}

#[test]
fn combinations_make_a_table_and_a_sheet_and_a_failure_is_a_row() {
    let folder = Folder::new();
    folder.ok("sweep --let a=0,1 --let b=0..2 --moves leaper(a,b) --steps 3000 table.csv sheet.png");
    let table = folder.text("table.csv");
    assert!(table.starts_with("a,b,steps,terms,end,last,largest,smallest_unvisited\n0,0,,,\"error: "), "{table}");
    assert!(table.ends_with("1,2,2015,2016,trapped,2084,3199,961\n"), "{table}");
    assert!(table.lines().count() == 7, "{table}");
    // Each value of `b` has a column, and the walk that failed has no picture.
    let sheet = folder.image("sheet.png");
    let is_drawn = |column: u32, row: u32| {
        let y = sheet.height() * (1 + 2 * row) / 4;
        (0..600).any(|x| sheet.get_pixel(600 * column + x, y).0 != BLACK)
    };
    assert!(sheet.width() == 1800);
    assert!(!is_drawn(0, 0));
    assert!(is_drawn(1, 0));
    assert!(is_drawn(2, 1));
}

#[test]
fn a_mistake_in_the_sweep_itself_is_an_error() {
    let folder = Folder::new();
    folder.fails("sweep --let k=1..3 --where isprim(k) t.csv", 2, "did you mean `isprime`");
    folder.fails("sweep --let k=3..1 t.csv", 2, "holds no value");
    folder.fails("sweep --let k=1..1e15 t.csv", 2, "limit of 10,000,000 walks");
    folder.fails("sweep --let k=1..9:0 t.csv", 2, "must be 1 or more");
    folder.fails("sweep --let k=1..9:2 --column last b.txt", 2, "rise by one");
    folder.fails("sweep --let k=1..3 --let j=1,2 --column last b.txt", 2, "just one name");
    folder.fails("sweep --let k=1..3 --column lats b.txt", 2, "did you mean `last`");
    folder.fails("sweep --let k=1..3 b.txt", 2, "--column");
    folder.fails("sweep --moves knight,=1+1", 2, "does not begin with a name");
    folder.fails("sweep --moves knight", 2, "needs a name with values");
    folder.fails("sweep --let k=1..3 t.gif", 2, "nothing else");
    folder.fails("--let k=1..3 out.png", 2, "walkplot sweep");
}

#[test]
fn a_column_is_a_b_file_that_ends_before_a_walk_that_is_not_trapped() {
    let folder = Folder::new();
    let flags = "sweep --let j=1 --let k=2..6 --moves leaper(j,k) --steps 14000 --column terms";
    let outcome = folder.ok(flags);
    assert_eq!(outcome.stdout, "2 2016\n3 3723\n4 13103\n");
    assert!(outcome.stderr.ends_with("the b-file ends before j=1 k=5, whose walk was not trapped.\n"), "{outcome:?}");
    folder.ok(&format!("{flags} --sort -last b.txt table.csv"));
    assert_eq!((folder.text("b.txt"), folder.text("table.csv").lines().count()), (outcome.stdout, 6));
}

#[test]
fn pieces_boards_and_strides_vary_and_rows_can_be_sorted() {
    let flags = "sweep --moves knight,leaper(1,k) --board spiral,open-rectangle --let k=-1..3:4 --steps 4000";
    let table = Folder::new().ok(flags).stdout;
    assert!(table.starts_with("board,moves,k,steps,"), "{table}");
    assert!(table.contains("\nspiral,\"leaper(1,k)\",3,3722,"), "{table}");
    assert!(table.contains("\nopen-rectangle,knight,-1,325,"), "{table}");
    assert!(table.lines().count() == 9, "{table}");
    let sorted = |order| {
        column(&Folder::new().ok(&format!("sweep --let k=0..4 --moves knight --start k --sort {order}")).stdout, "k")
    };
    assert_eq!([sorted("steps"), sorted("-steps")], ["4 2 1 3 0", "3 1 2 4 0"]);
}

#[test]
fn a_time_limit_keeps_what_there_is() {
    let folder = Folder::new();
    let notes = folder.ok("sweep --let k=1..1e7 --moves knight --start k --max-time 300ms table.csv").stderr;
    let starts = column(&folder.text("table.csv"), "k");
    assert!(notes.contains("of the 10,000,000 walks"));
    assert!((1..).zip(starts.split_whitespace()).all(|(k, cell)| cell == k.to_string()));

    let facts = folder.facts("--steps all --max-time 0s --size 200 first.png b.txt recipe.toml");
    assert_eq!(
        (&facts["end"], facts["terms"].as_u64()),
        (&"out-of-time".into(), Some(folder.text("b.txt").lines().count() as u64))
    );
    assert!(folder.text("recipe.toml").contains(&format!("steps = {}\n", facts["steps"])));
    folder.ok("--walk first.png again.png");
    assert!(folder.bytes("first.png") == folder.bytes("again.png"));
    assert_eq!(folder.facts("--walk trapped-knight --max-time 1m")["end"], "trapped");
    folder.fails("--max-time soon", 2, "write it like");
}

/// From the OEIS (https://oeis.org/, CC BY-SA 4.0): A306291, by Scott R. Shannon.
#[test]
#[ignore = "slow"]
fn a_knight_from_any_of_110000_squares_ends_on_one_of_1518() {
    let table = Folder::new().ok("sweep --let k=1..110000 --moves knight --start k").stdout;
    assert_eq!(std::collections::HashSet::<&str>::from_iter(column(&table, "last").split(' ')).len(), 1518);
}

#[test]
fn the_list_credits_each_walk() {
    let list = Folder::new().ok("list").stdout;
    assert_eq!(list.lines().filter(|line| line.starts_with('A')).count(), walkplot::Recipe::catalogue().len());
    assert!(list.contains("(Daniël Karssen) [trapped-knight]"));
}

#[test]
fn the_terms_of_a_sweep_are_those_that_are_listed() {
    let folder = Folder::new();
    let terms =
        |flags: &str| folder.ok(&format!("sweep --let k=2 --moves 'leaper(1,k)' --column terms {flags}")).stdout;
    assert_eq!([terms("--select 'isprime(n)'"), terms("--term x,y")], ["2 314\n", "2 4032\n"]);
}

#[test]
fn the_published_sweeps_hold() {
    let folder = Folder::new();
    let column = |flags: &str, place: usize| {
        let table = folder.ok(&format!("sweep --moves knight {flags}")).stdout;
        Vec::from_iter(table.lines().skip(1).map(|row| row.split(',').nth(place).unwrap().to_owned())).join(" ")
    };
    // A343530 (Scott R. Shannon and Eric Angelini), and A394364 (Scott R. Shannon).
    assert_eq!(
        column("--let k=2..13 --where '!bitand(digitset(n,k), digitset(cur,k))'", 1),
        "0 1 12 10 13 16 35 51 56 90 42 84"
    );
    assert_eq!(column("--let k=1..7 --start k --where !crosses", 4), "53 3 1 12 1 10 4");
    assert_eq!(column("--let k=1,3,5 --walkers k", 2), "2016 4526 10007");
}

#[test]
fn the_list_is_grouped_and_can_be_searched() {
    let folder = Folder::new();
    let knights = folder.ok("list knight").stdout;
    assert!(
        ["Walks:", "Teams:", "Placements:", "A316667", "[red-and-black]"].iter().all(|words| knights.contains(words))
    );
    assert!(!knights.contains("A346429"));
    assert!(folder.ok("list turtles Langton").stdout.contains("A274369"));
    assert!(folder.ok("list xyzzy").stdout.starts_with("No catalogued walk"));
}

#[test]
fn endless_stands_for_the_walks_that_are_not_trapped() {
    let folder = Folder::new();
    // A316667 has 2016 terms, and the camel's walk has more than 3000.
    let sweep = "sweep -q --let k=1..3 --moves 'leaper(1,k)' --steps 3000 --column terms";
    assert_eq!(folder.ok(&format!("{sweep} --endless -1")).stdout, "1 -1\n2 2016\n3 -1\n");
    folder.fails("sweep --let k=1..3 --endless -1", 2, "--column");
}
