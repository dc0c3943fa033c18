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
    assert!(table.ends_with("1,2,2015,2016,trapped,2084,3199,961\n") && table.lines().count() == 7, "{table}");
    let sheet = folder.image("sheet.png");
    assert_eq!(sheet.dimensions(), (900, 75 + 720));
    let is_drawn = |left: u32, top: u32| (0..300).any(|at| sheet.get_pixel(left + at, 75 + top + at).0 != BLACK);
    assert!(!is_drawn(0, 0) && is_drawn(300, 0) && is_drawn(600, 360));
}

#[test]
fn a_mistake_in_the_sweep_itself_is_an_error() {
    let folder = Folder::new();
    folder.fails("sweep --let k=1..3 --where isprim(k) t.csv", 2, "did you mean `isprime`");
    folder.fails("sweep --let k=3..1 t.csv", 2, "holds no value");
    folder.fails("sweep --let k=1..1e15 t.csv", 2, "limit of 100,000 walks");
    folder.fails("sweep --let k=1..3 t.gif", 2, "nothing else");
    folder.fails("--let k=1..3 out.png", 2, "walkplot sweep");
}

#[test]
fn the_list_credits_each_walk() {
    let list = Folder::new().ok("list").stdout;
    assert_eq!(list.lines().filter(|line| line.starts_with('A')).count(), 78);
    assert!(list.contains("(Daniël Karssen) [trapped-knight]"));
}
