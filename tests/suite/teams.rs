//! Teams, turtles and placements.

use crate::support::*;
use crate::support::{BLACK, RED, WHITE, count};

#[test]
fn a_team_has_facts_a_csv_that_reads_back_and_no_line_between_two_walkers() {
    let folder = Folder::new();
    let facts = folder.facts("--walk A395439 a.csv b.txt a.png");
    let steps: Vec<u64> =
        facts["walkers"].as_array().unwrap().iter().map(|walker| walker["steps"].as_u64().unwrap()).collect();
    assert!(steps.len() == 3);
    assert!(steps.iter().sum::<u64>() == 4525);
    assert!(facts["longest_step"]["length_squared"] == 5);
    assert!(
        folder.text("a.csv").starts_with("step,square,x,y,term,walker\n0,1,0,0,1,0\n1,10,2,-1,10,1\n2,12,2,1,12,2\n")
    );
    for flags in ["--from a.csv --moves knight", "--from b.txt --moves knight --walkers 3"] {
        let again = folder.picture(flags);
        assert!(again.facts["walkers"] == facts["walkers"], "{flags}");
        assert!(again.image == folder.image("a.png"), "{flags}");
    }
    assert_eq!(folder.facts("--from a.csv")["longest_step"]["length_squared"], 5);

    let pair = folder.picture("--moves 'wazir; dabbaba' --steps 2 --scale 40 --colors orange,teal --marks end");
    assert_eq!(
        [pair.at(0.5, 0.0), pair.at(1.0, 0.0), pair.at(2.0, 0.0)],
        [[0, 128, 128, 255], [255, 165, 0, 255], [0, 128, 128, 255]]
    );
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
fn a_team_that_starts_apart_has_no_line_between_its_starts() {
    let folder = Folder::new();
    let team = "--moves wazir --start '1; (9,0)' --steps 3";
    assert_eq!(folder.terms(&format!("{team} --term walker,x,dx")), "1, 0, 0, 2, 9, 0, 1, 1, 1, 2, 8, -1");
    let picture = folder.picture(team);
    assert_eq!([picture.at(0.0, 0.0), picture.at(4.5, 0.0), picture.at(9.0, 0.0)], [WHITE, BLACK, WHITE]);
    folder.fails("--moves wazir --start '1; 2; 3' --walkers 2", 2, "3 starts");
}

#[test]
fn a_placement_covers_just_the_squares_that_are_asked_for() {
    let folder = Folder::new();
    let rule = "--first 0 --place 'knight; queen'";
    let numbers = |flags: &str| {
        let text = folder.ok(&format!("{rule} {flags} --select 'n < 400' --format txt -")).stdout;
        Vec::from_iter(text.lines().map(String::from))
    };
    let all = numbers("--steps 1500");
    assert_eq!(numbers("--squares 400"), all);
    let picture = folder.picture(&format!("{rule} --squares 400 --scale 1 --colors red,red"));
    assert_eq!(count(&picture.image, RED), all.len());
}
