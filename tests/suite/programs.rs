//! The PARI/GP programs that walkplot writes, run by the real gp.

use crate::expressions;
use crate::oracle::{fillings, one_walker, teams};
use crate::published::published;
use crate::support::{Folder, Outcome, samples};
use proptest::prelude::*;
use walkplot::{End, Format, Look, Recipe, Walk};

/// gp is too slow for walks that go or search further.
const MAX_STEPS: u64 = 20_000;
const MAX_SQUARE: i64 = 20_000;
/// So that a program that never ends fails its test.
const MAX_SECONDS: u32 = 120;

struct Case {
    name: String,
    program: String,
    asked: usize,
    terms: Vec<i64>,
}

fn program(walk: &Walk) -> String {
    let mut text = Vec::new();
    walk.write(&Look::new(), Format::Pari, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn catalogued(id: &str) -> String {
    program(&Walk::new(&Recipe::open(id).unwrap().with_steps(0)).unwrap())
}

/// A walk that has ended is asked for more terms than it has.
fn case(recipe: &Recipe) -> Option<Case> {
    let walk = Walk::new(recipe).ok().filter(|walk| walk.facts().largest.number < MAX_SQUARE)?;
    let terms = walk.terms().unwrap();
    let has_ended = matches!(walk.facts().end, End::Trapped | End::Tied | End::Until);
    let asked = terms.len() + if has_ended { 5 } else { 0 };
    (!terms.is_empty()).then(|| Case { name: recipe.to_toml(), program: program(&walk), asked, terms })
}

/// Each has a gp of its own, so that none can lean on another's functions.
fn check(cases: &[Case]) {
    let folder = Folder::new();
    let mut differences = Vec::new();
    for Case { name, program, asked, terms } in cases {
        folder.write("a.gp", format!("{program}print(alarm({MAX_SECONDS}, first({asked})));\nquit\n"));
        let Outcome { stdout, stderr, .. } = Outcome::of(folder.program("gp").args(["-q", "-f", "a.gp"]));
        if stdout.trim() != format!("{terms:?}") || !stderr.is_empty() {
            differences.push(format!("{name}\n{program}\ngives {stdout}{stderr}, and not {terms:?}"));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n\n"));
}

#[test]
#[ignore = "needs gp"]
fn every_catalogued_program_gives_the_published_terms() {
    let case = |(id, entry): (String, toml::Value)| {
        let mut terms: Vec<i64> = entry["terms"].clone().try_into().unwrap();
        terms.truncate(Walk::new(&Recipe::open(&id).unwrap().with_steps(MAX_STEPS)).unwrap().facts().listed as usize);
        Case { program: catalogued(&id), name: id, asked: terms.len(), terms }
    };
    check(&Vec::from_iter(published().into_iter().map(case)));
}

#[test]
#[ignore = "needs gp"]
fn a_program_goes_as_far_as_a_b_file_and_stops_in_a_trap() {
    let long = [
        ("A346429", 10_000),
        ("A316667", 3000),
        ("A323808", 3000),
        ("A395439", 5000),
        ("A392177", 5000),
        ("A308896", 2000),
        ("A336830", 200),
    ];
    check(&long.map(|(id, steps)| case(&Recipe::open(id).unwrap().with_steps(steps)).unwrap()));
}

#[test]
#[ignore = "needs gp"]
fn random_recipes_have_programs_that_agree() {
    let choosers = samples(one_walker::rule(), 300).into_iter().map(|rule| one_walker::recipe(&rule, 40));
    let rule = (0..4usize, any::<bool>()).prop_flat_map(|(kind, has_state)| teams::rule_of(kind, has_state));
    let others = samples(rule, 400).into_iter().map(|rule| teams::recipe(&rule, 30));
    let expressions =
        expressions::cases(600).into_iter().map(|(expression, square)| expressions::recipe(&expression, square));
    let fillings = samples(fillings::rule(), 200).into_iter().map(|rule| fillings::recipe(&rule, 30));
    let cases =
        Vec::from_iter(choosers.chain(others).chain(fillings).chain(expressions).filter_map(|recipe| case(&recipe)));
    assert!(cases.len() > 800, "{}", cases.len());
    check(&cases);
}

#[test]
#[ignore = "needs gp"]
fn the_rarer_keys_have_programs_that_agree() {
    let mut recipes = vec![
        "moves = 'ray(king)'\nwhere = 'isprime(n)'\nrank = 'dx^2 + dy^2'".into(),
        "moves = 'ray(king)'\nwhere = 'isprime(n + cur)'".into(),
        "moves = 'king'\nstart = '1, 2'\nrank = 'sigma(n)'\ntie = 'stop'".into(),
        "moves = 'wazir'\nwalkers = 3\nstuck = 'stop-all'\nrank = 'numdiv(n)'".into(),
        "moves = 'box(3)'\nwhere = 'isprime(n)'".into(),
        "board = '8x8'\nmoves = 'knight'\nrank = 'exits'".into(),
        "moves = 'knight'\nstart = '1; 25'\nstuck = 'back'\nwhere = 'n < 40'".into(),
        "fill = 't % 3'\nstate = 't = 5, t + value'\nwhere = '!seen(value + t)'\nterm = 'value, t'".into(),
        "fill = 1\nwhere = '!contains(around(queen), value)'\ninverse = true".into(),
        "moves = 'knight+camel+zebra'\nrank = '-neighbours, sigma(n)/n'".into(),
        "moves = 'ray(box(1 + step % 2))'\nwhere = 'isprime(n)'".into(),
        "moves = 'knight; ferz'\nboard = 'shells'\nstuck = 'back'\nwhere = 'n < 60'\nterm = 'n, visits'".into(),
        "board = 'hex'\nmoves = 'circle(1 + step % 7 * 3) + wazir'\ninverse = true\noffset = -3".into(),
        "moves = 'king'\nwhere = 'n < 12'\nterm = 'unvisited'\nsearch-limit = 100".into(),
        "turn = 'isprime(step)'\nstart = '1, 9, 20'\nstate = 't = 0, t + dx'\nterm = 'seen(t), seen(t + 1)'".into(),
    ];
    for board in crate::oracle::plain_walker::all_boards() {
        recipes.push(format!("board = '{board}'\nmoves = 'lowest'\nterm = 'n, x, y'"));
    }
    let recipe = |text: &String| Recipe::from_toml(text).unwrap().with_steps(200);
    check(&Vec::from_iter(recipes.iter().map(|text| case(&recipe(text)).expect(text))));
}

#[test]
#[ignore = "needs gp"]
fn a_program_gives_many_terms_within_the_usual_stack_and_follows_a_long_ray() {
    let walk = |text: &str| Walk::new(&Recipe::from_toml(text).unwrap()).unwrap();
    let walks = [
        "turn = 'issquare(step)'\nterm = 'x'\nterms = 100000",
        "moves = 'ray(king)'\nwhere = 'issquare(n+cur)'\nterms = 64",
    ];
    check(&walks.map(|text| {
        let terms = walk(text).terms().unwrap();
        Case { name: text.into(), program: program(&walk(text)), asked: terms.len(), terms }
    }));
}

#[test]
fn a_program_is_short_and_has_only_what_it_needs() {
    for id in published().keys() {
        let program = catalogued(id);
        assert!(program.len() < 2500 && program.is_ascii() && program.contains("\nfirst(n) = {"), "{id}\n{program}");
    }
    let knight = catalogued("trapped-knight");
    assert!(
        ["passes", "rank", "step++", "walker", "circle", "square("].iter().all(|word| !knight.contains(word)),
        "{knight}"
    );
}

#[test]
fn no_text_of_a_user_reaches_a_program_and_a_file_cannot() {
    let folder = Folder::new();
    folder.ok("--moves king --let system=2 --def 'quit(extern) = extern % system' --where 'quit(n)' --title 'T\nquit' --author Q a.gp");
    assert!(["system", "quit", "extern", "Q"].iter().all(|word| !folder.text("a.gp").contains(word)));
    folder.fails("a.gp", 2, "your own program");
    folder.write("b.txt", "1 1\n2 2\n3 3\n");
    for flags in ["--from b.txt", "--moves king --label-file b.txt", "--turn data(step) --data b.txt"] {
        folder.fails(&format!("{flags} b.gp"), 2, "reads a file");
    }
}
