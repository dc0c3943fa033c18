//! Listings, names of one's own, turtles, teams and placements, as a user meets them.

use crate::support::*;
use serde_json::json;

fn terms(folder: &Folder, flags: &str) -> String {
    folder.ok(&format!("-q {flags}")).stdout.trim().into()
}

#[test]
fn a_listing_shapes_the_terms_and_leaves_the_walk_alone() {
    let folder = Folder::new();
    for (flags, listed) in [
        ("--moves knight --term x,y --terms 5", "0, 0, 2, -1, 1"),
        ("--moves knight --select isprime(n) --terms 3", "3, 7, 2"),
        ("--moves knight --steps 9 --records n --select n%2", "1, 3, 9"),
        ("--moves knight --inverse --terms 4", "1, 8, 3, 6"),
        ("--moves knight --until n==9", "1, 10, 3, 6, 9"),
        ("--moves knight --steps 3 --term unvisited", "2, 2, 2, 2"),
        (
            "--moves knight --steps 3 --state 'a=0,b; b=1,a+b' --state 'total=n,total+n' --term b,total",
            "1, 1, 1, 11, 2, 14, 3, 20",
        ),
        ("--moves knight --steps 2 --def 'f(k)=2*k' --def 's=f(n)+1' --term s", "3, 21, 7"),
        ("--moves knight --steps 3 --records n/(step+1) --term n", "1, 10"),
    ] {
        assert!(terms(&folder, flags).starts_with(listed), "{flags}: {}", terms(&folder, flags));
    }
    let facts = folder.facts("--moves knight --select isprime(n) --terms 3 a.csv a.toml a.png");
    assert_eq!([&facts["steps"], &facts["terms"], &facts["listed"]], [7, 8, 3]);
    assert!(folder.text("a.csv").starts_with("step,square,x,y,term\n0,1,0,0,\n1,10,2,-1,\n2,3,1,1,3\n"));
    assert_eq!([terms(&folder, "--walk a.toml"), terms(&folder, "--walk a.png")], ["3, 7, 2"; 2]);
    assert_eq!(terms(&folder, "--from a.csv --records n"), "1, 10");
    assert_eq!(folder.picture("--moves knight --steps 7").image, folder.image("a.png"));
    assert_eq!(folder.facts("--moves king --until step==200000")["end"], "until");
    assert_eq!(folder.facts("--moves knight --until n==3 --where 1\\\\(step-3)+9")["steps"], 2);
    assert_eq!(folder.facts("graph --moves knight --select isprime(n) --steps 7 g.png")["terms"], 3);
}

#[test]
fn a_name_of_ones_own_hides_a_new_built_in() {
    let folder = Folder::new();
    let lets = "--let prime=7 --let walker=2 --let crosses=3 --let seen=4 --let sum=5 --let data=6 --let unvisited=1";
    assert_eq!(
        terms(&folder, &format!("{lets} --moves king --steps 0 --term prime*walker+crosses+seen+sum+data+unvisited")),
        "33"
    );
    assert_eq!(terms(&folder, "--def 'core(k)=k+1' --moves king --steps 0 --term core(8)"), "9");
    assert_eq!(terms(&folder, "--def 'gcd(k)=k+1' --moves king --steps 0 --term gcd(8)"), "9");
    folder.fails("--let cur=1", 2, "already has a meaning");
    folder.fails("--let k=1 --def k=2", 2, "already a name");
}

#[test]
fn a_walk_ends_where_its_data_does_and_a_picture_asks_for_the_file() {
    let folder = Folder::new();
    folder.write("turns.txt", "0 1\n1 1\n2 0\n3 1\n");
    let facts = folder.facts("--data turns.txt --turn 2*data(step-1)-1 a.png a.toml");
    assert_eq!((&facts["steps"], &facts["end"]), (&json!(4), &json!("steps")));
    assert_eq!(terms(&folder, "--data turns.txt --moves knight --term data(step)"), "1, 1, 0, 1");
    assert_eq!(terms(&folder, "--walk a.toml"), terms(&folder, "--walk a.png --data turns.txt"));
    folder.fails("--walk a.png", 2, "needs its data file `turns.txt`");
    folder.fails("--data turns.txt --turn data(-1)", 1, "before the first");
    folder.fails("--data turns.txt --turn 1 --force turns.txt", 2, "is an input");
}

#[test]
fn a_team_has_facts_a_csv_that_reads_back_and_no_line_between_two_walkers() {
    let folder = Folder::new();
    let facts = folder.facts("--walk A395439 a.csv b.txt a.png");
    let steps: Vec<u64> =
        facts["walkers"].as_array().unwrap().iter().map(|walker| walker["steps"].as_u64().unwrap()).collect();
    assert!(steps.len() == 3 && steps.iter().sum::<u64>() == 4525 && facts["longest_step"]["length_squared"] == 5);
    assert!(
        folder.text("a.csv").starts_with("step,square,x,y,term,walker\n0,1,0,0,1,0\n1,10,2,-1,10,1\n2,12,2,1,12,2\n")
    );
    for flags in ["--from a.csv --moves knight", "--from b.txt --moves knight --walkers 3"] {
        let again = folder.picture(flags);
        assert!(again.facts["walkers"] == facts["walkers"] && again.image == folder.image("a.png"), "{flags}");
    }
    assert_eq!(folder.facts("--from a.csv")["longest_step"]["length_squared"], 5);

    let pair = folder.picture("--moves 'wazir; dabbaba' --steps 2 --scale 40 --colors orange,teal --marks end");
    assert_eq!([pair.at(0.5, 0.0), pair.at(1.0, 0.0), pair.at(2.0, 0.0)], [[0, 128, 128, 255], RED, RED]);
    let apart = folder.picture("--moves 'ferz; wazir' --steps 2 --scale 40 --colors orange,teal --marks none");
    assert_eq!(
        [apart.at(0.5, 0.5), apart.at(0.5, 0.0), apart.at(1.0, 0.5)],
        [[255, 165, 0, 255], [0, 128, 128, 255], BLACK]
    );
}

#[test]
fn turtles_teams_and_placements_have_every_output() {
    let folder = Folder::new();
    for (name, flags) in
        [("ant", "--walk ant"), ("team", "--moves knight --walkers 3"), ("place", "--place 'knight; zebra'")]
    {
        folder.ok(&format!("{flags} --steps 200 --size 400 --frames 5 --legend a.png a.svg a.pdf a.gif a.apng"));
        assert_eq!(folder.frames("a.apng")[4].0, folder.image("a.png"), "{flags}");
        assert_eq!(folder.picture("--walk a.gif").image, folder.image("a.png"), "{flags}");
        folder.ok(&format!("page {flags} --steps 200 --frames 3 --author A {name}"));
        folder.ok(&format!("sweep {flags} --steps 50 --let k=1..2 --start k sheet.png"));
    }
    folder.ok("--moves knight --walkers 2 --camera story --frames 30 --size 200 a.gif");
    folder.ok("--turn isprime(step) --steps 90 --camera story --frames 30 --size 200 a.gif");
    assert!(!folder.facts("--turn isprime(step) --steps 90")["caption"].to_string().contains("unvisited"));
    assert!(
        folder.facts("--turn isprime(step) --steps 90 --marks unvisited")["caption"].to_string().contains("unvisited")
    );
    let placed = folder.picture("--place knight --walkers 2 --steps 9 --scale 9 --colors black,red --background white");
    assert_eq!([placed.at(0.0, 0.0), placed.at(1.0, 0.0)], [BLACK, RED]);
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
fn a_select_that_never_passes_reports_progress_and_can_be_stopped() {
    struct Impatient(std::sync::atomic::AtomicU64);
    impl walkplot::Progress for Impatient {
        fn advanced(&self, _: walkplot::Stage, done: u64, _: Option<u64>) {
            self.0.store(done, std::sync::atomic::Ordering::Relaxed);
        }
        fn cancelled(&self) -> bool {
            self.0.load(std::sync::atomic::Ordering::Relaxed) > 100_000
        }
    }
    let recipe = walkplot::Recipe::new().with("select", 0).unwrap().with("terms", 5).unwrap();
    let outcome = walkplot::Plot::new(recipe).run_with(&Impatient(0.into()));
    assert_eq!(outcome.unwrap_err().kind(), walkplot::ErrorKind::Cancelled);
}

#[test]
fn the_list_is_grouped_and_can_be_searched() {
    let folder = Folder::new();
    let knights = folder.ok("list knight").stdout;
    assert!(
        ["Walks:", "Teams:", "Placements:", "A316667", "[red-and-black]"].iter().all(|words| knights.contains(words))
    );
    assert!(!knights.contains("A346429") && folder.ok("list turtles Langton").stdout.contains("A274369"));
    assert!(folder.ok("list xyzzy").stdout.starts_with("No catalogued walk"));
}

#[test]
fn to_skim_the_steps_that_list_nothing_changes_no_term() {
    let folder = Folder::new();
    for walk in ["--walk A346429", "--place knight --walkers 2", "--board hex --turn issquare(step)"] {
        for listing in [
            "--records dx^2+dy^2 --term step",
            "--records abs(n-cur) --term step,prev,prev_dx",
            "--select isprime(n)&&x<y --term step,cur,walker",
            "--select n%9==0 --records x --term prev_dy",
        ] {
            let b_file = |more: &str| {
                folder.ok(&format!("{walk} {listing} {more} --steps 40000 --force b.txt"));
                folder.text("b.txt").lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join("\n")
            };
            // An `until` must be asked of every step.
            assert!(b_file("") == b_file("--until n<0"), "{walk} {listing}");
        }
    }
}
