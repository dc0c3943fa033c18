//! The engine against the plain walker, over random recipes.

use crate::oracle::plain_walker::{BOARDS, Expr, Halt, Moves, Rule, Walker, all_boards, board};
use crate::support::seeded;
use proptest::prelude::*;
use proptest::sample::select;
use walkplot::{End, ErrorKind, Recipe, Walk};

const SQUARE: &[&str] = &["n", "n", "n", "x", "y"];
const ALL: &[&str] = &[
    "n",
    "n",
    "n",
    "n",
    "x",
    "y",
    "label",
    "dx",
    "dy",
    "visits",
    "cur",
    "cur",
    "cur_x",
    "cur_y",
    "cur_label",
    "prev",
    "prev_dx",
    "prev_dy",
    "step",
];
const UNARY: &[&str] = &[
    "!",
    "-",
    "abs",
    "isprime",
    "issquare",
    "numdiv",
    "sigma",
    "eulerphi",
    "omega",
    "bigomega",
    "sumdigits",
    "digitset",
    "hammingweight",
    "champernowne",
];
const COMPARISONS: &[&str] = &["==", "!=", "!=", "!=", "<", "<=", ">", ">="];
const BINARY: &[&str] =
    &["+", "-", "*", "\\", "%", "min", "max", "gcd", "gcd", "bitand", "bitor", "bitxor", "&&", "||", "!=", "<"];

fn call<const N: usize>(name: &'static str, parts: [Expr; N]) -> Expr {
    Expr::Call(name, parts.into())
}

fn expression(names: &'static [&'static str]) -> BoxedStrategy<Expr> {
    let leaf = prop_oneof![4 => select(names).prop_map(Expr::Name), 1 => (-3..12i64).prop_map(Expr::Number)];
    let grow = |inner: BoxedStrategy<Expr>| {
        prop_oneof![
            4 => (select(UNARY), inner.clone()).prop_map(|(name, a)| call(name, [a])),
            4 => (select(BINARY), inner.clone(), inner.clone()).prop_map(|(name, a, b)| call(name, [a, b])),
            2 => (select(&["%", "%", "^", "\\"][..]), inner.clone(), 2..9i64).prop_map(|(name, a, b)| call(name, [a, Expr::Number(b)])),
            1 => [inner.clone(), inner.clone(), inner].prop_map(|parts| call("if", parts)),
        ]
    };
    leaf.prop_recursive(3, 8, 2, grow).boxed()
}

/// Conditions of the kinds that people write, each of which takes its own way through the engine.
fn condition() -> BoxedStrategy<Expr> {
    let of = |function, name| call(function, [Expr::Name(name)]);
    let alike = (select(&UNARY[3..]), select(COMPARISONS), select(&["cur", "cur", "prev"][..]));
    let digits = call("bitand", [of("digitset", "n"), of("digitset", "cur")]);
    let one = prop_oneof![
        3 => alike.prop_map(move |(function, compare, other)| call(compare, [of(function, "n"), of(function, other)])),
        1 => Just(call("==", [digits, Expr::Number(0)])),
        1 => (select(COMPARISONS), select(ALL)).prop_map(|(compare, name)| call(compare, [call("gcd", [Expr::Name(name), Expr::Name("cur")]), Expr::Number(1)])),
        3 => expression(SQUARE),
        2 => expression(ALL),
        2 => (select(COMPARISONS), expression(ALL), expression(ALL)).prop_map(|(compare, a, b)| call(compare, [a, b])),
    ];
    prop_oneof![2 => Just(Expr::Number(1)), 5 => one.clone(), 3 => [one.clone(), one].prop_map(|parts| call("&&", parts))].boxed()
}

pub fn rule() -> impl Strategy<Value = Rule> {
    let leapers = prop::collection::vec(prop_oneof![8 => (0..3i64, 1..4i64), 1 => (0..6i64, 1..40i64)], 1..4);
    let moves = prop_oneof![
        4 => leapers.clone().prop_map(Moves::Leapers),
        1 => leapers.prop_map(Moves::Rays),
        4 => Just(Moves::Search("nearest")),
        3 => select(&["innermost", "lowest", "rook", "bishop", "queen"][..]).prop_map(Moves::Search),
    ];
    let start = prop_oneof![
        Just(vec![1]),
        prop::collection::btree_set(1..60i64, 1..4).prop_map(Vec::from_iter),
        (1..15_000i64).prop_map(|n| vec![n])
    ];
    let rank = prop_oneof![Just(Vec::new()), prop::collection::vec(expression(ALL), 1..3)];
    let visits = select(&[Some(1), Some(1), Some(1), Some(1), Some(2), None][..]);
    // With a constant label, `cur_label` would be a constant too, which the plain walker does not notice.
    let label =
        prop_oneof![Just(Expr::Name("n")), expression(SQUARE).prop_filter("constant", |label| !label.reads_only(&[]))];
    (select(all_boards()), 0..2i64, start, moves, condition(), rank, label, visits, any::<bool>(), 0..6).prop_map(
        |(name, first, mut start, moves, filter, mut rank, label, max_visits, back, extra)| {
            let has_no_lines = board(name).hex && matches!(moves, Moves::Search("rook" | "bishop" | "queen"));
            if board(name).is_finite {
                start = vec![first + start[0] % board(name).squares.len() as i64];
            }
            let board = if has_no_lines { "spiral" } else { name };
            if extra == 0 && matches!(moves, Moves::Leapers(_)) {
                rank.insert(0, Expr::Name("neighbours"));
            }
            if matches!(moves, Moves::Search("lowest" | "rook" | "bishop" | "queen")) {
                rank.clear();
            }
            Rule { board, first, start, moves, filter, rank, label, max_visits, back }
        },
    )
}

pub fn recipe(rule: &Rule, steps: usize) -> Recipe {
    let leapers =
        |leapers: &[(i64, i64)]| leapers.iter().map(|(a, b)| format!("leaper({a},{b})")).collect::<Vec<_>>().join("+");
    let list = |text: String| text.trim_matches(['[', ']']).to_owned();
    let moves = match &rule.moves {
        Moves::Leapers(list) => leapers(list),
        Moves::Rays(list) => format!("ray({})", leapers(list)),
        Moves::Search(name) => name.to_string(),
    };
    let keys = [
        ("board", rule.board.into()),
        ("first", rule.first.to_string()),
        ("start", list(format!("{:?}", rule.start))),
        ("moves", moves),
        ("where", if matches!(rule.filter, Expr::Number(1)) { String::new() } else { format!("{:?}", rule.filter) }),
        ("rank", list(format!("{:?}", rule.rank))),
        ("label", format!("{:?}", rule.label)),
        ("term", "n".into()),
        ("max-visits", rule.max_visits.map_or("any".into(), |most| most.to_string())),
        ("stuck", if rule.back { "back" } else { "stop" }.into()),
        ("search-limit", "200000".into()),
        ("steps", steps.to_string()),
    ];
    keys.into_iter()
        .filter(|(_, value)| !value.is_empty())
        .fold(Recipe::new(), |recipe, (key, value)| recipe.with(key, value).unwrap())
}

/// A walk that fails on its first step is an error, and one that fails later gives up.
pub fn reason_for_failing(recipe: &Recipe) -> String {
    match Walk::new(recipe) {
        Ok(walk) => walk.gave_up().map(|reason| reason.to_string()).unwrap_or("it did not fail".into()),
        Err(error) if error.kind() == ErrorKind::Rule => error.to_string(),
        Err(error) => panic!("{error}"),
    }
}

fn compare(rule: &Rule, steps: usize) -> Result<(), TestCaseError> {
    let mut walker = Walker::new(rule);
    let halt = (0..steps).find_map(|_| walker.step().err());
    let made = walker.path.len() - 1;
    let ends = matches!(halt, Some(Halt::Error | Halt::Trapped));
    // The engine does not follow a ray that cannot win, and so may not meet its error.
    if halt == Some(Halt::Error) && !matches!(rule.moves, Moves::Rays(_)) {
        let reason = reason_for_failing(&recipe(rule, made + 1));
        prop_assert!(reason.contains(&format!("step {} ", made + 1)), "{reason}");
    }
    let asked = if halt == Some(Halt::Trapped) { made + 5 } else { made };
    let walk = Walk::new(&recipe(rule, asked)).unwrap();
    let facts = walk.facts();
    let squares = [facts.start].into_iter().chain(walk.steps().map(|step| step.to));
    let path: Vec<_> = squares.map(|square| (square.number, (square.x, square.y))).collect();
    let expected: Vec<_> = walker.path.iter().map(|&square| (walker.number(square), square)).collect();
    prop_assert_eq!(path.iter().zip(&expected).position(|(a, b)| a != b), None, "the first step that differs");
    prop_assert_eq!(path.len(), expected.len());
    if ends {
        prop_assert_eq!(facts.end == End::Trapped, halt == Some(Halt::Trapped));
    }
    if halt == Some(Halt::Trapped) {
        prop_assert_eq!(facts.blockers.iter().map(|square| square.number).collect::<Vec<_>>(), walker.blockers.clone());
    }

    let record = |size: &dyn Fn(usize) -> i64| (1..=made).rev().max_by_key(|&step| size(step)).map(|step| step as u64);
    let leap = |step: usize| (path[step].1.0 - path[step - 1].1.0, path[step].1.1 - path[step - 1].1.1);
    prop_assert_eq!(facts.longest_step.map(|step| step.step), record(&|step| board(rule.board).norm(leap(step))));
    prop_assert_eq!(
        facts.largest_change.map(|step| step.step),
        record(&|step| (path[step].0 - path[step - 1].0).abs())
    );
    prop_assert_eq!(Some(facts.largest.number), path.iter().map(|square| square.0).max());
    prop_assert_eq!(Some(facts.largest_step as usize), path.iter().position(|square| square.0 == facts.largest.number));
    if let Some(smallest) = walker.smallest_unvisited() {
        prop_assert_eq!(facts.smallest_unvisited.map(|square| square.number), Some(smallest));
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_engine_agrees_with_the_plain_walker(rule in rule()) {
        compare(&rule, 250)?;
    }
}

#[test]
#[ignore = "slow"]
fn the_tuned_paths_agree_far_from_the_seams_of_every_board() {
    let numdiv = |name| call("numdiv", [Expr::Name(name)]);
    let thirds = |value| call("%", [value, Expr::Number(3)]);
    let both = |function| call(function, [Expr::Name("n"), Expr::Name("cur")]);
    let filters = [
        Expr::Number(1),
        call("!=", [numdiv("n"), numdiv("cur")]),
        call("!", [call("isprime", [Expr::Name("n")])]),
        call("!=", [thirds(call("sumdigits", [Expr::Name("n")])), thirds(Expr::Name("cur"))]),
        call("isprime", [both("+")]),
        call("==", [both("gcd"), Expr::Number(1)]),
    ];
    for (board, filter) in BOARDS.into_iter().flat_map(|board| filters.clone().map(|filter| (board, filter))) {
        for moves in [Moves::Search("nearest"), Moves::Leapers(vec![(1, 2), (1, 3)])] {
            let (filter, label) = (filter.clone(), Expr::Name("n"));
            let rule = Rule {
                board,
                first: 1,
                start: vec![1],
                moves,
                filter,
                rank: Vec::new(),
                label,
                max_visits: Some(1),
                back: true,
            };
            compare(&rule, if cfg!(debug_assertions) && board != "spiral" { 15_000 } else { 100_000 }).unwrap();
        }
    }
}

#[test]
#[ignore = "slow"]
fn the_searches_that_skip_squares_agree_on_every_board() {
    let of = |function, name| call(function, [Expr::Name(name)]);
    let gcd = |compare, name| call(compare, [call("gcd", [Expr::Name("n"), Expr::Name(name)]), Expr::Number(1)]);
    let searches = [
        ("nearest", call("==", [call("bitand", [of("digitset", "n"), of("digitset", "cur")]), Expr::Number(0)])),
        ("nearest", call("==", [of("numdiv", "n"), of("numdiv", "cur")])),
        ("nearest", gcd(">", "cur")),
        ("lowest", gcd(">", "cur")),
        (
            "lowest",
            call(
                ">",
                [call("gcd", [Expr::Name("n"), call("+", [Expr::Name("cur"), Expr::Number(2)])]), Expr::Number(1)],
            ),
        ),
        ("lowest", call("&&", [gcd(">", "prev"), gcd("==", "cur")])),
        ("lowest", call("&&", [gcd("<=", "prev"), call("!", [gcd("==", "cur")])])),
        ("lowest", call("&&", [gcd(">", "cur"), Expr::Name("dx")])),
        ("lowest", call("!=", [of("isprime", "n"), of("isprime", "cur")])),
        ("lowest", call("&&", [gcd("==", "cur"), call("!=", [Expr::Name("dx"), Expr::Number(0)])])),
        (
            "lowest",
            call(
                ">",
                [call("gcd", [Expr::Name("n"), call("+", [Expr::Name("step"), Expr::Number(1)])]), Expr::Number(1)],
            ),
        ),
        (
            "lowest",
            call(
                ">",
                [Expr::Name("n"), call("%", [call("*", [Expr::Name("cur"), Expr::Number(7)]), Expr::Number(3001)])],
            ),
        ),
        (
            "lowest",
            call(
                "!=",
                [call("%", [call("+", [Expr::Name("n"), of("omega", "cur")]), Expr::Number(3)]), Expr::Number(0)],
            ),
        ),
        ("innermost", call("!=", [of("isprime", "n"), of("isprime", "cur")])),
        ("innermost", gcd(">", "cur")),
        ("innermost", call("&&", [gcd(">", "prev"), gcd("==", "cur")])),
    ];
    for (board, first) in BOARDS.into_iter().zip([0, 1].into_iter().cycle()) {
        for (moves, filter) in searches.clone() {
            let (start, moves, label) = (vec![2, 3], Moves::Search(moves), Expr::Name("n"));
            let rule =
                Rule { board, first, start, moves, filter, rank: Vec::new(), label, max_visits: Some(1), back: false };
            compare(&rule, 1000).unwrap();
        }
    }
}

#[test]
fn every_board_is_numbered_as_it_is_drawn() {
    for name in all_boards() {
        let recipe =
            Recipe::new().with("board", name).unwrap().with("moves", "lowest").unwrap().with("terms", 20_000).unwrap();
        for (step, &drawn) in recipe.steps().unwrap().map(Result::unwrap).zip(&board(name).squares) {
            assert_eq!((step.from.number, (step.from.x, step.from.y)), (step.step as i64, drawn), "{name}");
        }
    }
}
