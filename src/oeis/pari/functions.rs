//! The functions of the rule language that gp lacks, or to which gp gives other values.

use super::GpDefinition;
use super::expression::{Printer, with_variables};
use crate::recipe::Rule;
use crate::track::FAILURES_PER_STEP;

const CHAMPERNOWNE: &str = r"champernowne(i) = {
  my(w = 1);
  while(i >= w*10^w, i += 10^w; w++);
  i\w \ 10^(w - 1 - i%w) % 10;
}";

const BINOMIAL: &str =
    "mybinomial(m, k) = if(k < 0, 0, m < 0, (-1)^k * binomial(k - m - 1, k), k > m, 0, binomial(m, k));";

const CROSSES: &str = r"crosses(q) = {
  my(parts(a, b, c, d) = matdet(matconcat([b - a; c - a])) * matdet(matconcat([b - a; d - a])) < 0);
  my(lies(p, a, b) = p != here && !matdet(matconcat([a - p; b - p])) && (a - p)*(b - p)~ <= 0);
  foreach(segments, s,
    my([a, b] = s);
    if(lies(q, a, b) || lies(a, here, q) || lies(b, here, q), return(1));
    if(parts(a, b, here, q) && parts(here, q, a, b), return(1)));
  0;
}";

pub fn number_functions() -> [GpDefinition; 3] {
    [
        GpDefinition::new("Whether a is an entry of v.", "contains(v, a) = #[b | b <- v, b == a] > 0;"),
        GpDefinition::new("Digit i, from 0, of 0123456789101112...", CHAMPERNOWNE),
        GpDefinition::new(
            "Bit d is set if m has the digit d.",
            "digitset(m, b = 10) = if(m, vecsum([2^d | d <- Set(digits(m, b))]), 1);",
        ),
    ]
}

/// Returns gp functions such as `mynumdiv`, which give the rule language's values at the arguments where gp's own
/// functions differ.
pub fn departures() -> [GpDefinition; 6] {
    [
        GpDefinition::new("", "mynumdiv(m) = if(m, numdiv(m), 0);"),
        GpDefinition::new("", "mysigma(m, k = 1) = if(m, sigma(m, k), 0);"),
        GpDefinition::new("", "myeulerphi(m) = if(m, eulerphi(m), 0);"),
        GpDefinition::new("", "myomega(m) = if(m, omega(m), 0);"),
        GpDefinition::new("", "mybigomega(m) = if(m, bigomega(m), 0);"),
        GpDefinition::new(
            "Versions of gp differ where k < 0, and run out of memory where m < 1 and k is large.",
            BINOMIAL,
        ),
    ]
}

pub fn history_functions(rule: &Rule, printer: &mut Printer) -> Vec<GpDefinition> {
    let mut definitions = vec![
        GpDefinition::new("How often q has been visited.", "visited(q) = my(c = 0); mapisdefined(counts, q, &c); c;"),
        GpDefinition::new("Whether the move to q meets an earlier one.", CROSSES),
        GpDefinition::new("Whether expression k has had the value v.", "seen(k, v) = mapisdefined(values, [k, v]);"),
        GpDefinition::new(
            "Whether it has had an entry of v, or one stands in v twice.",
            "anyseen(k, v) = #Set(v) < #v || #[a | a <- v, seen(k, a)];",
        ),
    ];
    let mut is_passed_over = String::from("square(least) == q || visited(square(least))");
    let mut value = String::from("number(square(least));");
    if let Some(filter) = rule.core().square_filter() {
        let lines = with_variables(&format!("iferr({}, e, 0)", printer.print(&filter)));
        definitions.push(GpDefinition::from_lines("", "iseligible(q)", &lines));
        let limit = format!("{} + {}*(step + 1)", rule.core().unvisited_limit(), FAILURES_PER_STEP + 1);
        is_passed_over = format!("({is_passed_over} || !iseligible(square(least))) && least < {limit}");
        value = format!("if(least < {limit}, number(square(least)), -1);");
    }
    let lines = [format!("while({is_passed_over}, least++);"), value];
    definitions.push(GpDefinition::from_lines(
        "The smallest unvisited square after the step to q.",
        "smallest(q)",
        &lines,
    ));
    definitions
}
