//! What walkplot says is true, its advice works, and a likely slip draws a warning.

use crate::support::{Folder, Outcome};

#[test]
fn a_blocker_is_a_used_up_square_that_would_otherwise_pass() {
    let facts = Folder::new().facts("--moves box(60) --where 'dx*dy==0 && abs(dx)+abs(dy)==sumdigits(cur)'");
    assert_eq!(facts["blockers"].as_array().unwrap().len(), 4);
    assert!(facts["caption"].as_str().unwrap().contains("The 4 blue dots"));
}

#[test]
fn data_is_checked_against_its_rule() {
    let folder = Folder::new();
    folder.write("legal.txt", "1 10 3 6 15");
    folder.write("corner.seq", "%S A316588 1,8,6,2\n");
    folder.write("twice.txt", "1 10 1");
    for (line, words) in [
        ("--from corner.seq --moves knight", "step 1, from square 1 to 8, is no move of `knight`"),
        ("--from corner.seq", "A316588 is on the `antidiagonal` board"),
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
    assert!(!folder.text("new/a000000.toml").contains("Karssen") && !folder.text("new/links.txt").contains("A316667"));
}

#[test]
fn a_flag_that_has_no_effect_draws_a_warning() {
    let folder = Folder::new();
    assert!(folder.ok("--terms 3 --frames 5").stderr.contains("--frames has no effect"));
    assert!(!folder.ok("--terms 3 --frames 2 a.gif").stderr.contains("Warning"));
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
        assert!(!advice.is_empty() && !said.contains("--scale 48"), "{said}");
        for flags in advice {
            folder.ok(&format!("{walk} {flags} a.png"));
        }
    }
}

#[test]
fn the_start_may_be_a_point() {
    assert_eq!(Folder::new().ok("-q --start '(3,4), (1+1)*2, (0,-1)' --terms 3").stdout, "58, 4, 8\n");
}

#[test]
fn the_neighbours_of_a_wide_box_are_counted_quickly() {
    let folder = Folder::new();
    assert_eq!(folder.facts("--moves box(100) --rank neighbours --steps 50")["steps"], 50);
    let terms = |moves| folder.ok(&format!("-q --moves {moves} --rank neighbours --terms 3")).stdout;
    assert_eq!(terms("box(4)"), "1, 2, 82\n");
}

#[test]
#[ignore = "needs xmllint and rsvg-convert"]
fn libxml2_and_librsvg_read_the_largest_svgs() {
    let folder = Folder::new();
    for flags in [
        "--moves knight --stuck back --board hex --steps 1M --colors red --size 7777",
        "--draw dots --steps 1M",
        "--walk A326918 --label n --steps 9 --window -170,-170,170,170 --numbers --scale 45",
    ] {
        folder.ok(&format!("{flags} a.svg"));
        for (program, flags) in [("xmllint", "--noout a.svg"), ("rsvg-convert", "-w 64 -o a.png a.svg")] {
            let outcome = Outcome::of(folder.program(program).args(flags.split(' ')));
            assert_eq!((outcome.status, &*outcome.stderr), (Some(0), ""), "{program}");
        }
    }
    folder.fails("--draw dots --color-by step%2 --steps 1M b.svg", 2, "limit of 1,000,000 elements");
}
