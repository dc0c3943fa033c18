//! The PARI/GP programs that walkplot writes, run by the real gp.

use crate::oracle::{fillings, one_walker, teams};
use crate::published::published;
use crate::support::{Folder, Outcome, samples};
use crate::{expressions, nesting};
use proptest::prelude::*;
use std::collections::HashSet;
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

/// Returns the gp on the path, and the newer one that `WALKPLOT_NEW_GP` names, if it is set.
fn versions_of_gp() -> Vec<String> {
    let mut versions = vec!["gp".into()];
    versions.extend(std::env::var("WALKPLOT_NEW_GP"));
    versions
}

/// Each has a gp of its own, so that none can lean on another's functions.
fn check(cases: &[Case]) {
    let folder = Folder::new();
    let mut differences = Vec::new();
    for Case { name, program, asked, terms } in cases {
        folder.write("a.gp", format!("{program}print(alarm({MAX_SECONDS}, first({asked})));\nquit\n"));
        for gp in versions_of_gp() {
            let Outcome { stdout, stderr, .. } = Outcome::of(folder.program(&gp).args(["-q", "-f", "a.gp"]));
            if stdout.trim() != format!("{terms:?}") || !stderr.is_empty() {
                differences.push(format!("{name}\n{program}\nin {gp} gives {stdout}{stderr}, and not {terms:?}"));
            }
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
#[ignore = "needs gp"]
fn long_expressions_have_programs_that_agree() {
    let mut recipes = Vec::new();
    for definitions in nesting::deep_definitions() {
        recipes.push(format!("def = '{definitions}'\nmoves = 'king'\nrank = 'g(n + cur)'\nterm = 'n, floor(g(n))'"));
    }
    // Each use of `g` becomes a function, which needs the variables, counters and states of its caller.
    let long = format!("def = 'g(z) = (z{}) % 7'", " + 3*z".repeat(40));
    for rule in [
        "moves = 'king'\nrank = 'sum(i = 1, 2, vecsum([g(i*dx + a*prev + crosses) | a <- digits(n)]))'",
        "moves = 'box(1 + g(cur_x + step) % 2)'\nstate = 't = n, g(t + y)'\nterm = 't, seen(g(t + seen(g(n))))'",
        "turn = 'g(cur + prev_dx + cur_visits)'",
        "fill = 1\nwhere = 'g(value + vecsum(around(king)) + x) == 1'",
    ] {
        recipes.push(format!("{long}\n{rule}"));
    }
    let recipe = |text: &String| Recipe::from_toml(text).unwrap().with_steps(12);
    check(&Vec::from_iter(recipes.iter().map(|text| case(&recipe(text)).expect(text))));
}

/// Returns every operator and every function in the manual, applied to each combination of awkward arguments.
fn edge_expressions() -> Vec<String> {
    const NUMBERS: &str =
        "0 1 -1 2 -2 3 -3 4 -8 10 63 64 -64 1/2 -7/2 2^32 2^62 9223372036854775807 -9223372036854775807-1";
    const VECTORS: &str = "[] [0] [-4] [0,0] [0,3] [4,-6] [-4,6] [3,1,1] [12,-1,5] factor(1)[,1] factor(-12)[,1] 0 -3";
    // The rest of the table is about the board, or is made of the functions before it.
    let table = include_str!("../../docs/reference.md").split_once("| Function | Value |\n|---|---|\n").unwrap().1;
    let table = table.split_once("| `vector(").unwrap().0;
    let mut templates = Vec::new();
    for line in table.lines() {
        let (name, parameters) = line.split('`').nth(1).unwrap().trim_end_matches(')').split_once('(').unwrap();
        let holes =
            Vec::from_iter(parameters.split(',').map(|name| if ["v", "w"].contains(&name) { "$" } else { "@" }));
        if holes.len() <= 2 {
            templates.push(format!("{name}({})", holes.join(", ")));
        }
    }
    templates
        .extend(["+", "-", "*", "/", "\\", "%", "^", "<<", ">>", "<", "&&", "||"].map(|sign| format!("@ {sign} @")));
    let others = ["-@", "!@", "@!", "!@!", "$ == $", "$[@]", "factor(@)[,1]", "factor(@)[,2]", "sumdiv(@, d, d)"];
    templates.extend(others.map(String::from));
    templates.extend(["[@..@]", "vector(@, i, i)", "sum(k = @, @, 1)", "prod(k = @, @, -1)"].map(String::from));

    let mut expressions = Vec::new();
    while let Some(template) = templates.pop() {
        let Some(hole) = template.find(['@', '$']) else {
            expressions.push(template);
            continue;
        };
        let arguments = if template[hole..].starts_with('@') { NUMBERS } else { VECTORS };
        // The `if` keeps the compiler from replacing the call by its value.
        for argument in arguments.split(' ') {
            templates.push(template.replacen(['@', '$'], &format!("if(n, {argument}, {argument})"), 1));
        }
    }
    expressions
}

#[test]
#[ignore = "needs gp"]
fn every_function_has_our_value_at_awkward_arguments_in_every_gp() {
    let mut cases = Vec::new();
    for expression in edge_expressions() {
        // As the manual says, gp refuses this one count of bits.
        let counts_bits = ["<<", ">>", "bittest"].iter().any(|name| expression.contains(name));
        if counts_bits && expression.trim_end_matches(')').ends_with("807-1") {
            continue;
        }
        let digest_of_a_vector = format!("#{expression} + fromdigits([a % 10007 | a <- {expression}], 2)");
        let accepted =
            [&expression, &digest_of_a_vector].into_iter().find_map(|text| case(&expressions::recipe(text, 1)));
        cases.extend(accepted.map(|case| Case { name: expression, ..case }));
    }
    assert!(cases.len() > 5000, "{}", cases.len());

    let folder = Folder::new();
    let mut differences = Vec::new();
    // One gp runs out of stack after it has read some thousands of programs.
    for batch in cases.chunks(500) {
        let mut script = String::new();
        for (index, case) in batch.iter().enumerate() {
            script += &format!("{}print({index}, \" \", iferr(first(2), E, errname(E)));\n", case.program);
        }
        folder.write("batch.gp", script + "quit\n");
        for gp in versions_of_gp() {
            let Outcome { stdout, .. } = Outcome::of(folder.program(&gp).args(["-q", "-f", "batch.gp"]));
            let printed: HashSet<&str> = stdout.lines().collect();
            for (index, Case { name, terms, .. }) in batch.iter().enumerate() {
                if !printed.contains(&*format!("{index} {terms:?}")) {
                    differences.push(format!("{name} should give {terms:?} in {gp}"));
                }
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn a_program_is_short_and_has_only_what_it_needs() {
    for id in published().keys() {
        let program = catalogued(id);
        assert!(program.len() < 2500, "{id}\n{program}");
        assert!(program.is_ascii(), "{id}\n{program}");
        assert!(program.contains("\nfirst(n) = {"), "{id}\n{program}");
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
