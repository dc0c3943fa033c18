//! Expressions against the real PARI/GP: what is accepted means what it means there.

use crate::support::{Folder, Outcome, samples};
use proptest::prelude::*;
use proptest::sample::select;

use walkplot::{Recipe, Walk};

const CASES: usize = 12_000;
/// `@` is a number, `$` a vector, and `_` a number that is small and whole.
#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "@ + @", "@ - @", "@ * @", "@ / @", "@ / @", "(@) \\ (@)", "(@) % (@)", "(@)^_", "-(@)", "(!(@))", "(@ < @)", "(@ == @)", "(@ >= @)",
    "((@) && (@))", "((@) || (@))", "if(@, @, @)", "(@) << _", "(@) >> _", "(-1)^(@)", "abs(@)", "min(@, @)", "max(@, @)", "gcd(@, @)",
    "lcm(@, @)", "sign(@)", "sqr(@)", "sqrtint(@)", "logint(@, _)", "kronecker(@, @)", "ispolygonal(@, _)", "fibonacci(_)",
    "binomial(@, _)", "bittest(@, _)", "bitand(@, @)", "bitor(@, @)", "bitxor(@, @)", "isprime(@)", "issquare(@)", "numdiv(@)",
    "sigma(@)", "sigma(@, _)", "eulerphi(max(1, @))", "omega(@)", "bigomega(@)", "hammingweight(@)", "prime((@) % 9999)",
    "primepi((@) % 99999 - 5)", "nextprime(@)", "precprime(@)", "moebius(@)", "issquarefree(@)", "ispower(@)", "ispower(@, _)",
    "isprimepower(@)", "valuation(@, _)", "core(@)", "sumdigits(@)", "sumdigits(@, _)", "floor(@)", "ceil(@)", "round(@)",
    "numerator(@)", "denominator(@)", "#$", "#$^2", "$[_]", "vecmin($)", "vecmax($)", "vecsum($)", "vecprod($)", "fromdigits($)",
    "fromdigits($, _)", "($ == $)", "($ != $)", "factor(@)[1, 2]", "sum(k = _, _, k * (@))", "prod(k = _, _, k + @)", "sumdiv(@, d, @ / d)",
    "if(@, @)", "if(@, @, @, @)", "if(@, @, @, @, @)", "(_!)", "(-_!^2)", "gcd($)", "lcm($)", "setsearch(Set($), @)",
    "ispseudoprime(@)",
];
#[rustfmt::skip]
const VECTORS: &[&str] = &[
    "digits(@)", "digits(@, _)", "binary(@)", "divisors(@)", "factor(@)[,1]", "factor(@)[,2]", "Vecrev($)", "vecsort($)", "Set($)",
    "setintersect(Set($), Set($))", "concat($, $)", "concat($, _)", "[_, @]", "[]",
    "[_.._]", "[a * _ | a <- $]", "[a + _ | a <- $, a % 3 < @]", "vector(_, i, i - @)",
];
const LEAVES: &[&str] =
    &["n", "n", "0", "1", "2", "(-1)", "(-8)", "64", "360", "2401", "(-27)", "1000003", "4294967296", "(-7)", "15"];
/// Where these give 0, gp has an error.
const LENIENT_AT_ZERO: [&str; 3] = ["numdiv", "sigma", "omega"];
/// The departures that the manual lists: gp goes on with larger numbers, fractions, infinity or other bases.
const DEPARTURES: [&str; 6] =
    ["overflow", "a fraction where", "negative exponent", "`valuation`", "a base below", "`factor` gives"];

/// Fills a template in by the next of `choices`.
fn written(template: &str, depth: usize, choices: &mut impl Iterator<Item = usize>) -> String {
    let mut text = String::new();
    for letter in template.chars() {
        let choice = if "@$_".contains(letter) { choices.next().unwrap_or(0) } else { 0 };
        match letter {
            '@' if depth == 0 || choice % 3 == 0 => text += LEAVES[choice / 3 % LEAVES.len()],
            '@' => text += &written(NUMBERS[choice / 3 % NUMBERS.len()], depth - 1, choices),
            '$' if depth == 0 => text += &written(VECTORS[choice % 6], 0, choices),
            '$' => text += &written(VECTORS[choice % VECTORS.len()], depth - 1, choices),
            '_' => text += &format!("({})", (choice % 12) as i64 - 2),
            _ => text.push(letter),
        }
    }
    text
}

/// Random expressions, each with a square for `n`.
pub fn cases(count: usize) -> Vec<(String, i64)> {
    let case = (select(NUMBERS), 0..3usize, prop::collection::vec(0..1usize << 20, 80), 1..5000i64)
        .prop_map(|(template, depth, choices, square)| (written(template, depth, &mut choices.into_iter()), square));
    samples(case, count)
}

/// Its two terms are the numerator and the denominator.
pub fn recipe(expression: &str, square: i64) -> Recipe {
    let keys = [
        ("def", format!("e = {expression}")),
        ("term", "numerator(e), denominator(e)".into()),
        ("start", square.to_string()),
        ("moves", "wazir".into()),
    ];
    keys.into_iter().fold(Recipe::new().with_steps(0), |recipe, (key, value)| recipe.with(key, value).unwrap())
}

/// As gp prints it, or else the error.
fn ours(expression: &str, square: i64) -> Result<String, String> {
    match Walk::new(&recipe(expression, square)).and_then(|walk| walk.terms()).map_err(|error| error.to_string())?[..] {
        [whole, 1] => Ok(whole.to_string()),
        [above, below] => Ok(format!("{above}/{below}")),
        _ => unreachable!(),
    }
}

#[test]
#[ignore = "needs gp"]
fn random_expressions_have_the_values_that_gp_gives() {
    let mut cases = cases(CASES);
    // To gp, `--` is an operator of its own.
    cases.retain(|(expression, _)| !expression.replace(' ', "").contains("--"));
    let mut results: Vec<_> = cases.iter().map(|(expression, square)| ours(expression, *square)).collect();
    // gp would spend long on numbers that have overflowed here.
    let is_departure = |result: &Result<String, String>| {
        result.as_ref().is_err_and(|error| DEPARTURES.iter().any(|words| error.contains(words)))
    };
    let mut departs = results.iter().map(is_departure);
    cases.retain(|_| !departs.next().unwrap());
    results.retain(|result| !is_departure(result));

    let folder = Folder::new();
    let line =
        |(expression, square): &(String, i64)| format!("n = {square}; print(iferr({expression}, E, errname(E)))\n");
    folder.write("cases.gp", cases.iter().map(line).collect::<String>() + "quit\n");
    let Outcome { stdout, stderr, .. } = Outcome::of(folder.program("gp").args(["-q", "-f", "-s", "200M", "cases.gp"]));
    assert_eq!(stdout.lines().count(), cases.len(), "{stderr}");
    assert!(results.iter().flatten().count() > CASES / 2);
    let mut differences = Vec::new();
    for (((expression, square), ours), theirs) in cases.iter().zip(&results).zip(stdout.lines()) {
        let agrees = match (ours, theirs) {
            (_, "e_STACK") => true,
            (Ok(_), _) if theirs.starts_with("e_") => LENIENT_AT_ZERO.iter().any(|name| expression.contains(name)),
            (Ok(ours), _) => ours == theirs,
            (Err(_), _) => theirs.starts_with("e_"),
        };
        differences.extend((!agrees).then(|| format!("{expression} at {square}: {ours:?}, not {theirs}")));
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
