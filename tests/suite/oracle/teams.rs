//! The engine against the plain walker, over random teams, turtles, placements and listings.

use crate::oracle::plain_team::{Game, Piece, Rule, WalkerKind};
use crate::oracle::plain_walker::{self, Expr, Halt, all_boards};
use crate::support::seeded;
use proptest::prelude::*;
use proptest::sample::select;
use walkplot::{End, Recipe, Walk};

const STEPS: usize = 40;
const BEFORE_A_STEP: &[&str] = &["cur", "cur_x", "cur_y", "prev", "prev_dx", "step", "walker", "cur_visits"];
const OF_A_CANDIDATE: &[&str] = &["n", "n", "n", "x", "y", "dx", "dy", "visits", "direction"];

fn call<const N: usize>(name: &'static str, parts: [Expr; N]) -> Expr {
    Expr::Call(name, parts.into())
}

fn expression(names: Vec<&'static str>) -> BoxedStrategy<Expr> {
    let leaf = prop_oneof![5 => select(names).prop_map(Expr::Name), 1 => (-2..6i64).prop_map(Expr::Number)];
    let near = |axis, offset| call("+", [Expr::Name(axis), call("%", [offset, Expr::Number(3)])]);
    let grow = move |inner: BoxedStrategy<Expr>| {
        prop_oneof![
            2 => (select(&["!", "isprime", "abs", "seen", "seen"][..]), inner.clone()).prop_map(|(name, a)| call(name, [a])),
            4 => (select(&["+", "-", "<", "!=", "&&", "||", "gcd"][..]), inner.clone(), inner.clone()).prop_map(|(name, a, b)| call(name, [a, b])),
            3 => (inner.clone(), 2..7i64).prop_map(|(a, b)| call("%", [a, Expr::Number(b)])),
            1 => (select(&["visited", "number"][..]), inner.clone(), inner).prop_map(move |(name, a, b)| call(name, [near("cur_x", a), near("cur_y", b)])),
        ]
    };
    leaf.prop_recursive(2, 5, 2, grow).boxed()
}

pub fn rule_of(kind: usize, has_state: bool) -> impl Strategy<Value = Rule> {
    let (is_choice, is_turtle) = (kind < 2, kind == 2);
    let before = [BEFORE_A_STEP, if has_state { &["total"] } else { &[] }].concat();
    let choosing = [&before[..], OF_A_CANDIDATE, if kind < 3 { &["crosses"; 2] } else { &[] }].concat();
    let describing = [&choosing[..], &["unvisited"]].concat();
    let small = |most| expression(before.clone()).prop_map(move |expr| call("%", [expr, Expr::Number(most)]));
    let leaper = (0..3i64, 1..4i64).prop_map(|(a, b)| Piece::Leaper(Expr::Number(a), Expr::Number(b)));
    let piece = match kind {
        0 | 1 => prop_oneof![
            3 => leaper,
            1 => small(4).prop_map(|b| Piece::Leaper(Expr::Number(1), b)),
            1 => expression(vec!["step", "cur"]).prop_map(|size| Piece::Circle(call("+", [call("%", [size, Expr::Number(2)]), Expr::Number(4)]))),
            2 => select(vec![Piece::Nearest, Piece::Lowest]),
2 => prop::collection::vec((select(&["+", "+", "-"][..]), expression(before.clone())), 1..4)
    .prop_map(|parts| Piece::To(parts.into_iter().map(|(sign, gap)| call(sign, [Expr::Name("cur"), gap])).collect())),
        ]
        .boxed(),
        2 => leaper.boxed(),
        _ => prop_oneof![leaper, select(&["rook", "bishop", "queen"][..]).prop_map(Piece::Rider)].boxed(),
    };
    let kind = match kind {
        0 | 1 => Just(WalkerKind::Choice).boxed(),
        2 => (expression(before.clone()), prop_oneof![Just(Expr::Number(1)), small(3)])
            .prop_map(|(a, b)| WalkerKind::Turtle(a, b))
            .boxed(),
        _ => select(&["rivals", "all", "previous"][..]).prop_map(WalkerKind::Placement).boxed(),
    };
    let maybe = |share, names: &Vec<&'static str>| prop::option::weighted(share, expression(names.clone()));
    let visits = select(if is_choice || is_turtle { &[Some(1), Some(2), None, Some(1)][..] } else { &[Some(1)] });
    let state = (expression(vec!["n", "walker"]), expression(describing.clone()));
    let listing = (
        prop::collection::vec(expression(describing.clone()), 1..3),
        maybe(0.3, &describing),
        maybe(0.3, &describing),
        maybe(0.2, &describing),
    );
    let company = (kind, prop::collection::vec(piece, 1..3), 0..3usize);
    (
        select(all_boards()),
        (1..30i64, 0..12i64),
        company,
        maybe(0.6, &choosing),
        maybe(0.4, &choosing),
        visits,
        state,
        listing,
    )
        .prop_map(
            move |(
                board,
                (start, gap),
                (kind, pieces, spare),
                filter,
                rank,
                max_visits,
                state,
                (mut terms, select, records, until),
            )| {
                terms.extend(has_state.then_some(Expr::Name("total")));
                let walkers = pieces.len() + spare * spare / 2;
                let is_apart = gap < 5 && !matches!(kind, WalkerKind::Placement(_));
                let squares = plain_walker::board(board).squares.len() as i64;
                let starts = (0..if is_apart { walkers as i64 } else { 1 })
                    .map(|walker| (start + walker * gap) % squares + 1)
                    .collect();
                let has_fixed_leaps = pieces.iter().all(|piece| matches!(piece, Piece::Leaper(_, Expr::Number(_))));
                let rank = if has_fixed_leaps && gap % 2 == 0 { Some(Expr::Name("exits")) } else { rank };
                Rule {
                    board,
                    starts,
                    kind,
                    walkers,
                    pieces,
                    filter: filter.filter(|_| !is_turtle),
                    rank: rank.filter(|_| is_choice),
                    max_visits,
                    state: [state.0, call("%", [state.1, Expr::Number(1000)])],
                    terms,
                    select,
                    records,
                    until: until.map(|until| call("&&", [call(">", [Expr::Name("step"), Expr::Number(9)]), until])),
                }
            },
        )
}

pub fn recipe(rule: &Rule, steps: usize) -> Recipe {
    let text = |expr: &Expr| format!("{expr:?}");
    let piece = |piece: &Piece| match piece {
        Piece::Leaper(a, b) => format!("leaper({a:?},{b:?})"),
        Piece::Circle(size) => format!("circle({size:?})"),
        Piece::To(numbers) => format!("to({})", Vec::from_iter(numbers.iter().map(text)).join(", ")),
        Piece::Nearest => "nearest".into(),
        Piece::Lowest => "lowest".into(),
        Piece::Rider(name) => name.to_string(),
    };
    let pieces = Vec::from_iter(rule.pieces.iter().map(piece)).join("; ");
    let visits = ("max-visits", rule.max_visits.map_or("any".into(), |most| most.to_string()));
    let mut keys = match &rule.kind {
        WalkerKind::Choice => vec![("moves", pieces), visits],
        WalkerKind::Turtle(turn, forward) => {
            vec![("moves", pieces), visits, ("turn", text(turn)), ("forward", text(forward))]
        }
        WalkerKind::Placement(avoid) => vec![("place", pieces), ("avoid", avoid.to_string())],
    };
    keys.extend([
        ("board", rule.board.into()),
        ("start", Vec::from_iter(rule.starts.iter().map(i64::to_string)).join("; ")),
        ("walkers", rule.walkers.to_string()),
        ("state", format!("total = {:?}, {:?}", rule.state[0], rule.state[1])),
        ("term", Vec::from_iter(rule.terms.iter().map(text)).join(", ")),
        ("search-limit", "50000".into()),
        ("steps", steps.to_string()),
    ]);
    let optional = [
        ("where", &rule.filter),
        ("rank", &rule.rank),
        ("select", &rule.select),
        ("records", &rule.records),
        ("until", &rule.until),
    ];
    let has_a_choice = !rule.pieces.iter().all(|piece| matches!(piece, Piece::Lowest));
    let optional = optional.into_iter().filter(|(key, _)| *key != "rank" || has_a_choice);
    keys.extend(optional.filter_map(|(key, expr)| Some((key, text(expr.as_ref()?)))));
    keys.into_iter().fold(Recipe::new(), |recipe, (key, value)| recipe.with(key, value).unwrap())
}

fn compare(rule: &Rule) -> Result<(), TestCaseError> {
    let Ok(mut game) = Game::new(rule) else { return Ok(()) };
    let halt = (0..STEPS).find_map(|_| if game.has_ended { Some(None) } else { game.step().err().map(Some) }).flatten();
    let made = game.moves.len() - 1;
    if halt == Some(Halt::Error) {
        prop_assert!(crate::oracle::one_walker::reason_for_failing(&recipe(rule, made + 1)).contains(" in `"));
    }
    let has_ended = game.has_ended || halt == Some(Halt::Trapped);
    let recipe = recipe(rule, if has_ended { made + 5 } else { made });
    let walk = Walk::new(&recipe).unwrap();
    let facts = walk.facts();

    let ends = |step: walkplot::Step| [(step.from.x, step.from.y), (step.to.x, step.to.y)];
    let expected: Vec<_> = game.moves[1..].iter().map(|&made| [game.before(made).to, made.to]).collect();
    prop_assert_eq!(&Vec::from_iter(walk.steps().map(ends)), &expected);
    prop_assert_eq!(&Vec::from_iter(recipe.steps().unwrap().map(Result::unwrap).map(ends)), &expected);
    prop_assert_eq!((&walk.terms().unwrap(), facts.listed), (&game.terms, game.terms.len() as u64));
    let largest = (facts.largest.x, facts.largest.y);
    prop_assert_eq!(Some(facts.largest_step as usize), game.moves.iter().position(|made| made.to == largest));
    prop_assert_eq!(facts.end == End::Until, game.has_ended);
    if halt == Some(Halt::Trapped) {
        let numbers = |squares: &[walkplot::Square]| Vec::from_iter(squares.iter().map(|square| square.number));
        let of_each: Vec<_> = facts.walkers.iter().map(|walker| numbers(&walker.blockers)).collect();
        prop_assert_eq!(facts.end, End::Trapped);
        prop_assert_eq!(
            if rule.walkers > 1 { of_each } else { vec![numbers(&facts.blockers)] },
            Vec::from_iter(game.blockers[1..].iter().cloned().map(Option::unwrap_or_default))
        );
    }
    for (walker, facts) in (1..).zip(&facts.walkers) {
        prop_assert_eq!(
            facts.steps as usize,
            game.moves.iter().skip(rule.starts.len()).filter(|made| made.walker == walker).count()
        );
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_engine_agrees_with_the_plain_walker(rule in (0..4usize, any::<bool>()).prop_flat_map(|(kind, state)| rule_of(kind, state))) {
        compare(&rule)?;
    }
}
