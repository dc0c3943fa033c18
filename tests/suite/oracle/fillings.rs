//! The engine against the plain walker, over random fillings.

use super::one_walker::reason_for_failing;
use super::plain_filler::{Filling, Rule, Test};
use super::plain_walker::{Expr, Halt, all_boards, board};
use crate::support::seeded;
use proptest::prelude::*;
use proptest::sample::select;
use walkplot::{End, Recipe, Walk};

const SQUARES: usize = 90;
const PIECES: &[&str] = &["wazir", "wazir", "king", "knight", "rook", "queen"];
const COMPARISONS: &[&str] = &["==", "!=", "!=", "<", "<=", ">", ">="];
const VALUE: Expr = Expr::Name("value");

fn call<const N: usize>(name: &'static str, parts: [Expr; N]) -> Expr {
    Expr::Call(name, parts.into())
}

/// What does not depend on the value.
fn constant(has_an_entry: bool) -> BoxedStrategy<Expr> {
    let beside = (select(&["at", "at", "visited"][..]), -1..2i64, -1..2i64).prop_map(|(name, dx, dy)| {
        call(name, [call("+", [Expr::Name("x"), Expr::Number(dx)]), call("+", [Expr::Name("y"), Expr::Number(dy)])])
    });
    let leaf = prop_oneof![
        select(&["n", "x", "y", "step"][..]).prop_map(Expr::Name),
        (-3..9i64).prop_map(Expr::Number),
        beside
    ];
    if has_an_entry { prop_oneof![4 => Just(Expr::Name("a")), 1 => leaf].boxed() } else { leaf.boxed() }
}

fn line(has_an_entry: bool) -> BoxedStrategy<Expr> {
    let line = |(form, other): (u8, Expr)| match form {
        0 => VALUE,
        1 => call("+", [other, VALUE]),
        2 => call("-", [VALUE, other]),
        3 => call("-", [other, VALUE]),
        4 => call("abs", [call("-", [VALUE, other])]),
        _ => call("*", [VALUE, other]),
    };
    (0..6u8, constant(has_an_entry)).prop_map(line).boxed()
}

/// Conditions of the kinds that people write, each of which takes its own way through the engine.
fn condition(has_an_entry: bool) -> BoxedStrategy<Expr> {
    let (line, other) = (line(has_an_entry), constant(has_an_entry));
    let modulo = |expr, modulus| call("%", [expr, Expr::Number(modulus)]);
    prop_oneof![
        3 => (select(COMPARISONS), line.clone(), other.clone()).prop_map(|(compare, a, b)| call(compare, [a, b])),
        2 => (select(COMPARISONS), other.clone()).prop_map(|(compare, a)| call(compare, [call("gcd", [a, VALUE]), Expr::Number(1)])),
        2 => (select(&["isprime", "issquare"][..]), line.clone()).prop_map(|(name, a)| call(name, [a])),
        2 => (select(COMPARISONS), other.clone(), 2..6i64).prop_map(move |(compare, a, m)| call(compare, [modulo(VALUE, m), modulo(a, m)])),
        1 => (other.clone(), line).prop_map(|(a, b)| call("%", [a, b])),
        1 => other,
    ]
    .boxed()
}

pub fn rule() -> impl Strategy<Value = Rule> {
    let not = |test| Test::Not(Box::new(test));
    let leaf = prop_oneof![
        3 => condition(false).prop_map(Test::Plain),
        3 => line(false).prop_map(move |line| not(Test::Plain(call("seen", [line])))),
        4 => (select(PIECES), 0..5usize).prop_map(move |(piece, spelling)| not(Test::Among(piece, spelling))),
        2 => (select(PIECES), condition(true)).prop_map(|(piece, expr)| Test::All(piece, expr)),
        2 => (select(PIECES), condition(true), 0..2usize).prop_map(move |(piece, expr, spelling)| not(Test::Any(piece, expr, spelling))),
        2 => (select(&PIECES[..3]), line(true)).prop_map(move |(piece, expr)| not(Test::SeenAround(piece, expr))),
        1 => Just(not(Test::HeldInTheRow)),
        3 => (select(&[0, 0, 1, -2][..]), 1..4usize).prop_map(|(shift, limit)| Test::HeldFewerTimes { shift, limit }),
    ];
    let test = leaf.prop_recursive(2, 4, 2, move |inner| {
        let pair = [inner.clone(), inner.clone()].prop_map(Box::new);
        prop_oneof![6 => pair.clone().prop_map(Test::And), 2 => pair.prop_map(Test::Or), 1 => inner.prop_map(not)]
    });
    let least = prop_oneof![3 => (-70..4i64).prop_map(Expr::Number), 3 => (0..3i64).prop_map(Expr::Number), 2 => constant(false)];
    (select(all_boards()), prop::collection::vec(-2..70i64, 0..3), least, prop::option::weighted(0.95, test))
        .prop_map(|(board, opening, least, test)| Rule { board, opening, least, test })
}

pub fn recipe(rule: &Rule, squares: usize) -> Recipe {
    let keys = [
        ("board", rule.board.into()),
        ("fill", format!("{:?}", rule.least)),
        ("start", Vec::from_iter(rule.opening.iter().map(i64::to_string)).join(",")),
        ("where", rule.test.as_ref().map(Test::text).unwrap_or_default()),
        ("search-limit", "5000".into()),
        ("squares", squares.to_string()),
    ];
    let keys = keys.into_iter().filter(|(_, value)| !value.is_empty());
    keys.fold(Recipe::new(), |recipe, (key, value)| recipe.with(key, value).unwrap())
}

fn compare(rule: &Rule) -> Result<(), TestCaseError> {
    let mut filling = Filling::new(rule);
    let halt = (0..SQUARES).find_map(|_| filling.fill().err());
    let values = &filling.values.clone();
    if halt == Some(Halt::Error) {
        let reason = reason_for_failing(&recipe(rule, values.len() + 1));
        prop_assert!(reason.contains(&format!("` at step {},", values.len())), "{reason}");
    }
    if values.is_empty() {
        return Ok(());
    }
    let walk = Walk::new(&recipe(rule, values.len())).unwrap();
    prop_assert_eq!(&walk.terms().unwrap(), values, "{}", recipe(rule, 1).to_toml());
    if values.len() == board(rule.board).squares.len() {
        prop_assert_eq!(walk.facts().end, End::Trapped);
    } else if walk.facts().end == End::Trapped {
        // Only a bound on `value` ends a filling early, and then the plain filler finds no next value either.
        prop_assert!(halt.or_else(|| filling.fill().err()) == Some(Halt::Unknown));
    }

    let facts = walk.facts().values.unwrap();
    let first_place = |value: Option<&i64>| {
        value.map(|value| (*value, 1 + values.iter().position(|other| other == value).unwrap() as i64))
    };
    prop_assert_eq!(Some((facts.least, facts.least_at.number)), first_place(values.iter().min()));
    prop_assert_eq!(Some((facts.greatest, facts.greatest_at.number)), first_place(values.iter().max()));
    let floor = if let Expr::Number(least) = rule.least { least } else { facts.least };
    prop_assert_eq!(Some(facts.least_unused), (floor..).find(|value| !values.contains(value)));
    Ok(())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_engine_agrees_with_the_plain_walker(rule in rule()) {
        compare(&rule)?;
    }
}
