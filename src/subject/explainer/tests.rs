use super::*;
use crate::base::host::{Host, Video};
use crate::base::progress::Stage;
use crate::board::Bounds;
use crate::recipe::{Files, Recipe};
use crate::subject::Setup;
use crate::subject::run::Request;
use crate::track::Keep;

/// A host that sets no limit, for runs of a few steps.
struct Unlimited;

impl Host for Unlimited {
    fn checkpoint(&self, _: Stage, _: u64, _: Option<u64>) -> Result<()> {
        Ok(())
    }

    fn stop_signal(&self) -> StopSignal {
        StopSignal::default()
    }

    fn ensure_available(&self, _: u64, _: &str, _: &str) -> Result<()> {
        Ok(())
    }

    fn may_use_a_second_thread(&self) -> bool {
        false
    }

    fn check_video_encoder(&self) -> Result<()> {
        unreachable!("these tests write no film")
    }

    fn encode_video(&self, _: Video, _: &mut dyn std::io::Write) -> Result<()> {
        unreachable!("these tests write no film")
    }
}

/// Calls `check` with a story's explainer for the first steps of the rule that `keys` give.
fn with_story(keys: &str, check: impl FnOnce(&Explainer, &Setup)) {
    let recipe = Recipe::from_toml(&format!("steps = 6\n{}", keys.replace(';', "\n"))).unwrap();
    let setup = Setup::new(recipe, &Files::default()).unwrap();
    let subject = setup.compute(Request::new(Keep::Steps), &Unlimited).unwrap();
    check(&Explainer::new(subject.run().unwrap(), StopSignal::default()).unwrap().for_a_story(), &setup);
}

fn by_square(explainer: &Explainer, deciding: DecidingValues) -> String {
    let pairs = deciding.values.iter().map(|(square, value)| format!("{}:{value}", explainer.name(*square)));
    format!("{} {}", deciding.name, pairs.collect::<Vec<_>>().join(" "))
}

#[test]
fn a_story_quotes_no_formula() {
    let rules = [
        "moves = 'knight'; where = '(n+cur)%3 != 0'; rank = 'x*y, -x'",
        "moves = 'nearest'; where = 'numdiv(n) != numdiv(cur)'",
        "moves = 'to(cur+step, 2*cur+1)'; where = 'n%97 != 0'",
        "moves = 'leaper(1, step%2+2)'",
        "turn = 'isprime(step)'; forward = 'step%3+1'",
        "place = 'knight'; where = 'n%3 != 0'",
    ];
    for keys in rules {
        with_story(keys, |explainer, setup| {
            let mut words = vec![explainer.rule_in_words(setup)];
            for step in explainer.explain(1..7) {
                words.extend([explainer.offer(&step), explainer.objections(&step), explainer.verdict(&step)]);
            }
            let words = words.join(" ");
            assert!(!words.contains(['(', '%', '=', '*', '+', '-']), "{words}");
        });
    }
}

#[test]
fn a_story_puts_common_conditions_into_words() {
    for (condition, words) in [
        ("(n + cur) % 7 != 0", "whose sum with the current number is not a multiple of 7"),
        ("n%3 == 0", "whose number is a multiple of 3"),
        ("!isprime(abs(n-cur))", "whose difference from the current number is not prime"),
        ("sumdigits(n) != sumdigits(cur)", "with a different sum of digits"),
        ("n + cur % 7 != 0", "that the rule allows"),
        ("n%3 != 0 && n%5 != 0", "that the rule allows"),
        ("isprime(n) || isprime(n+cur)", "that the rule allows"),
    ] {
        with_story(&format!("moves = 'box(3)'; where = '{condition}'"), |explainer, _| {
            assert_eq!(explainer.filter_in_words(), words);
        });
    }
}

#[test]
fn candidates_carry_the_value_that_where_tests() {
    with_story("moves = 'nearest'; where = 'numdiv(n) != numdiv(cur)'", |explainer, _| {
        let step = &explainer.explain(2..3)[0];
        assert_eq!(explainer.objections(step), "1 is visited; 3 and 11 are ruled out.");
        let values = by_square(explainer, explainer.tested_values(step).unwrap());
        assert_eq!(values, "number of divisors 3:2 9:3 11:2 2:2");
    });
}

#[test]
fn candidates_carry_the_key_that_settles_the_step() {
    with_story("moves = 'wazir'; rank = '-numdiv(n), -n'", |explainer, _| {
        let step = &explainer.explain(1..2)[0];
        assert_eq!(explainer.verdict(step), "After a tie, 8 has the largest number.");
        assert!(explainer.scores(step).is_none());
    });
    with_story("moves = 'wazir'; rank = '-numdiv(n)'", |explainer, _| {
        let scores = explainer.scores(&explainer.explain(1..2)[0]).unwrap();
        assert_eq!(by_square(explainer, scores), "number of divisors 2:2 4:3 6:4 8:4");
    });
}

#[test]
fn the_first_knight_attacks_its_eight_squares() {
    with_story("place = 'knight'", |explainer, _| {
        let attacked = explainer.attacked_within(Bounds::at(Point::ORIGIN).widened(5), 1);
        let mut numbers: Vec<i64> = attacked.iter().map(|&square| explainer.core.board.number_of(square)).collect();
        numbers.sort_unstable();
        assert_eq!(numbers, [10, 12, 14, 16, 18, 20, 22, 24]);
    });
}

#[test]
fn the_turn_after_the_last_piece_is_explained_by_the_attacks() {
    with_story("board = '3x3'; place = 'queen'", |explainer, _| {
        let account = explainer.account(2, 10).unwrap().unwrap();
        assert_eq!(account, ["Step 2: No piece is placed, since every empty square is attacked."]);
    });
}
