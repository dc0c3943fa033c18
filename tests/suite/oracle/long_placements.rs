//! The engine against a plain loop, over placements that are long enough for its cursors to defer their attacks.

use super::plain_walker::{Xy, board};
use std::collections::{HashMap, HashSet};
use walkplot::{Recipe, Walk};

const STEPS: usize = 12_000;

/// Returns the numbers of the squares that knights take in turn.
fn place_knights(board_name: &str, walkers: usize, avoid: &str, modulus: usize) -> Vec<i64> {
    let board = board(board_name);
    let leaps = board.leaps(&[(1, 2)]);
    let mut attackers: HashMap<Xy, Vec<usize>> = HashMap::new();
    let mut taken = HashSet::new();
    let mut cursors = vec![0; walkers];
    let mut numbers = Vec::new();
    for step in 0..STEPS {
        let walker = step % walkers;
        let is_avoided = |&other: &usize| match avoid {
            "rivals" => other != walker,
            "previous" => (other + 1) % walkers == walker,
            _ => true,
        };
        let is_open = |&index: &usize| {
            let is_attacked = attackers.get(&board.squares[index]).is_some_and(|all| all.iter().any(is_avoided));
            (index + 1) % modulus != 0 && !taken.contains(&index) && !is_attacked
        };
        let index = (cursors[walker]..).find(is_open).unwrap();
        cursors[walker] = index;
        taken.insert(index);
        let (x, y) = board.squares[index];
        for (dx, dy) in &leaps {
            attackers.entry((x + dx, y + dy)).or_default().push(walker);
        }
        numbers.push(index as i64 + 1);
    }
    numbers
}

#[test]
fn long_placements_agree_with_a_plain_loop() {
    for board in ["spiral", "hex"] {
        for walkers in [2, 3, 20] {
            for avoid in ["rivals", "previous", "all"] {
                for modulus in [7, 1_000_000] {
                    let mut recipe = Recipe::new();
                    for (key, value) in [
                        ("board", board.to_owned()),
                        ("place", "knight".to_owned()),
                        ("walkers", walkers.to_string()),
                        ("avoid", avoid.to_owned()),
                        ("terms", STEPS.to_string()),
                    ] {
                        recipe = recipe.with(key, value).unwrap();
                    }
                    if modulus == 7 {
                        recipe = recipe.with("where", "n % 7").unwrap();
                    }
                    let terms = Walk::new(&recipe).unwrap().terms().unwrap();
                    assert!(terms == place_knights(board, walkers, avoid, modulus), "{}", recipe.to_toml());
                }
            }
        }
    }
}
