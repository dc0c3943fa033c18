//! The program's `first(n)`: it lists the terms of a step, remembers it, and finds the next.

use super::expression::{Printer, Sighting, with_variables};
use super::{GpDefinition, joined, mentions, point, vector};
use crate::recipe::{Rule, Tie};
use crate::track::Formation;

/// A variable of the gp function `first`, which the program's other functions can see.
struct Memory {
    name: &'static str,
    at_first: String,
    /// The statement by which the main loop updates the variable after a step to q, or `None` if other code sets the
    /// variable.
    update: Option<String>,
}

pub struct MainLoop<'a> {
    rule: &'a Rule,
    features: Features,
    memories: Vec<Memory>,
}

/// What the main loop must do for one kind of rule.
#[derive(Default)]
struct Features {
    /// Whether a trapped walker goes back along its route.
    backs_out: bool,
    /// Whether a tie ends the walk.
    stops_at_a_tie: bool,
    /// Whether the walkers take turns to add to one chain of steps, as those of a placement do.
    deals_in_turn: bool,
    /// Whether each step writes a value.
    writes_values: bool,
    /// The least value that a filling can write, at which an inverse listing starts. It is `None` for other rules, and
    /// if that value varies by square.
    floor: Option<i64>,
}

impl Features {
    fn new(rule: &Rule) -> Self {
        let none = Self::default();
        match rule {
            Rule::Walk(walk) => Self { backs_out: walk.backs_out(), stops_at_a_tie: walk.tie == Tie::Stop, ..none },
            Rule::Turtle(_) => none,
            Rule::Placement(_) => Self { deals_in_turn: true, ..none },
            Rule::Filling(filling) => Self { writes_values: true, floor: filling.floor(), ..none },
        }
    }
}

/// Returns the gp functions by which the main loop lists a step's terms, records the step, and moves on. Call this
/// last, once every other `seen` has been printed.
pub fn definitions(rule: &Rule, printer: &mut Printer) -> Vec<GpDefinition> {
    let function =
        |comment, head: &str, value: String| GpDefinition::from_lines(comment, head, &with_variables(&value));
    let first_states = printer.print_vector(rule.core().states.iter().map(|state| &state.first));
    let next_states = printer.print_vector(rule.core().states.iter().map(|state| &state.next));
    let states = format!("if(step, {next_states}, {first_states})");
    let mut definitions = vec![function("The running values after the step to q.", "renewed(q)", states)];

    printer.sees_renewed_states = true;
    let listing = &rule.core().listing;
    definitions.push(match &listing.terms[..] {
        [term] => function("What the step to q lists.", "term(q)", printer.print(term)),
        terms => function("What the step to q lists.", "term(q)", printer.print_vector(terms)),
    });
    for (head, expr) in
        [("islisted(q)", &listing.select), ("score(q)", &listing.records), ("isdone(q)", &listing.until)]
    {
        definitions.extend(expr.iter().map(|expr| function("", head, printer.print(expr))));
    }
    for (head, is_renewed) in [("sighted(q)", false), ("sighted_later(q)", true)] {
        let sightings = (1..).zip(&printer.sightings).filter(|(_, sighting)| sighting.is_renewed == is_renewed);
        definitions.push(function(
            "The values that the step to q adds to those seen.",
            head,
            joined(sightings.map(|(place, sighting)| sighted(place, sighting, rule)).collect()),
        ));
    }
    definitions.extend(advancing(rule));
    definitions
}

/// Returns the gp vector of the keys that the current step adds to the map of values seen so far, for the `seen` with
/// the 1-based index `place`.
fn sighted(
    place: usize,
    Sighting { code, is_a_vector, counts_the_start, can_fail, .. }: &Sighting,
    rule: &Rule,
) -> String {
    let mut keys = if *is_a_vector { format!("[[{place}, v] | v <- {code}]") } else { format!("[[{place}, {code}]]") };
    if *can_fail {
        keys = format!("iferr({keys}, e, [])");
    }
    if *counts_the_start || rule.first_action() == 0 { keys } else { format!("if({}, {keys}, [])", has_moved(rule)) }
}

/// Returns the gp condition that the current step is a move, and not the start of a walker.
fn has_moved(rule: &Rule) -> String {
    match rule.core().formation.first_move() {
        1 => "step".into(),
        first_move => format!("step >= {first_move}"),
    }
}

/// Returns the gp functions `orback`, which backs a trapped walker up along its route, and `nextturn`, which makes the
/// step of the next walker in a team.
fn advancing(rule: &Rule) -> [GpDefinition; 2] {
    let route = if rule.core().walkers > 1 { "route[walker]" } else { "route" };
    let retreat = [
        format!("retreats = !#q && #{route} > 1;"),
        format!("if(retreats, listpop({route}); q = {route}[#{route}], listput({route}, q));"),
        "q;".into(),
    ];
    let walkers = rule.core().walkers;
    let starts = vector(rule.opening().iter().copied().map(point));
    let its_route = if Features::new(rule).backs_out { " route[walker] = List([here]);" } else { "" };
    let next_start = match rule.core().formation.starts_apart() {
        true => format!("if(step < {walkers}, walker++; before = here = {starts}[walker];{its_route} return(here));"),
        false => String::new(),
    };
    let mut take_turns = vec![
        "if(walker, places[walker] = [here, q]);".into(),
        next_start,
        format!("for(k = 1, {walkers},"),
        format!("  walker = walker % {walkers} + 1;"),
        "  if(!#places[walker], next);".into(),
        "  [before, here] = places[walker];".into(),
        format!("  q = {};", next_square(rule)),
        if rule.stops_together() { "  return(q));" } else { "  if(#q, return(q), places[walker] = []));" }.into(),
        "[];".into(),
    ];
    take_turns.retain(|line| !line.is_empty());
    [
        GpDefinition::from_lines(
            "Where there is no square q, it goes one back along its route.",
            "orback(q)",
            &retreat,
        ),
        GpDefinition::from_lines(
            "After the step to q, that of the next walker who is not trapped.",
            "nextturn(q)",
            &take_turns,
        ),
    ]
}

fn next_square(rule: &Rule) -> String {
    let chosen = match rule.opening().len() {
        count if count == 1 || rule.core().formation.starts_apart() => "choose()".into(),
        count => {
            format!("if(step < {count}, {}[step], choose())", vector(rule.opening()[1..].iter().copied().map(point)))
        }
    };
    if Features::new(rule).backs_out { format!("orback({chosen})") } else { chosen }
}

impl<'a> MainLoop<'a> {
    pub fn new(rule: &'a Rule) -> Self {
        let features = Features::new(rule);
        let memory = |name, at_first: &str, update: &str| Memory {
            name,
            at_first: at_first.into(),
            update: (!update.is_empty()).then(|| update.into()),
        };
        let for_each_walker = |value: &str| {
            let is_a_vector = rule.core().walkers > 1 || features.deals_in_turn;
            if is_a_vector { format!("vector({}, w, {value})", rule.core().walkers) } else { value.into() }
        };
        let count = "mapput(counts, q, visited(q) + 1);";
        let is_a_team = rule.core().formation.is_a_team();
        let unless_a_team = |update| if is_a_team { "" } else { update };
        let deal = if features.deals_in_turn {
            format!("walker = walker % {} + 1;", rule.core().walkers)
        } else {
            String::new()
        };
        let memories = vec![
            memory("values", "Map()", "foreach(news, v, mapput(values, v, 1));"),
            memory("written", "Map()", "mapput(written, q, value);"),
            memory("holding", "Map()", "mapput(holding, value, concat(holders(value), number(q)));"),
            memory("reach", "0", "reach = max(reach, normlp(q));"),
            memory("value", "0", ""),
            memory(
                "counts",
                "Map()",
                &if features.backs_out {
                    format!("if(!retreats, {});", count.trim_end_matches(';'))
                } else {
                    count.into()
                },
            ),
            memory("segments", "List()", &format!("if({}, listput(segments, [here, q]));", has_moved(rule))),
            memory("threats", "Map()", "attack(q);"),
            memory("before", "q", unless_a_team("before = here;")),
            memory("here", "q", unless_a_team("here = q;")),
            memory("step", "0", "step++;"),
            memory("walker", &rule.core().formation.first_walker().to_string(), &deal),
            memory("places", &for_each_walker("[q, q]"), ""),
            memory("heading", &for_each_walker("0"), ""),
            memory("route", &for_each_walker("List([q])"), ""),
            memory("low", &if features.deals_in_turn { for_each_walker("0") } else { "0".into() }, ""),
            memory("retreats", "0", ""),
            memory("tied", "0", ""),
            memory("least", "0", ""),
            memory("state", "[]", ""),
            memory("record", "-oo", ""),
            memory("reached", "Map()", ""),
        ];
        Self { rule, features, memories }
    }

    /// Returns the main loop's gp code for listing terms and moving on, which does not depend on which other functions
    /// are kept.
    pub fn fixed_code(&self) -> String {
        [self.listing(), vec![self.advance()]].concat().join(" ")
    }

    /// Returns the gp function `first(n)`, which lists the first n terms. `others` is the gp code that the program has
    /// so far. A variable is declared only if that code or the loop itself uses it.
    pub fn function(&self, others: &str) -> GpDefinition {
        let has_states = mentions(others, "state");
        let has_sightings = mentions(others, "values");
        let mut body = Vec::new();
        if self.features.writes_values {
            body.extend(has_states.then(|| {
                format!("if(!step, state = iferr(renewed(q), e, vector({})));", self.rule.core().states.len())
            }));
            body.push("value = fill(q);".into());
            body.extend(mentions(others, "ceilingof").then(|| "if(type(value) == \"t_VEC\", break);".into()));
        }
        body.extend(has_sightings.then(|| "my(news = sighted(q));".into()));
        body.extend(has_states.then(|| "state = renewed(q);".into()));
        body.extend((has_sightings && has_states).then(|| "news = concat(news, sighted_later(q));".into()));
        body.extend(self.listing());

        // An update may need a later memory, but never an earlier one that is not needed already.
        let mut code = format!("{others} {}", body.join(" "));
        let mut locals = Vec::new();
        for Memory { name, at_first, update } in &self.memories {
            if mentions(&code, name) {
                locals.push(format!("{name} = {at_first}"));
                body.extend(update.clone());
                code += update.as_deref().unwrap_or_default();
            }
        }
        body.push(self.advance() + ");");

        let mut lines = vec![format!("my(terms = List(), q = {});", point(self.rule.opening()[0]))];
        lines.push(format!("local({});", locals.join(", ")));
        lines.push(if self.features.stops_at_a_tie { "while(#q && !tied," } else { "while(#q," }.into());
        lines.extend(body.iter().map(|statement| format!("  {statement}")));
        lines.push("while(#terms > n, listpop(terms));".into());
        lines.push("Vec(terms);".into());
        GpDefinition::from_lines("The first n terms, or all if there are fewer.", "first(n)", &lines)
    }

    fn listing(&self) -> Vec<String> {
        let listing = &self.rule.core().listing;
        let mut list = String::from(match listing.terms.len() {
            1 => "listput(terms, term(q))",
            _ => "foreach(term(q), t, listput(terms, t))",
        });
        if listing.records.is_some() {
            list = format!("if(score(q) > record, record = score(q); {list})");
        }
        if listing.select.is_some() {
            list = format!("if(islisted(q), {list})");
        }
        let mut statements = match listing.is_inverse {
            true if let Some(least) = self.features.floor => vec![
                format!(
                    "if(!mapisdefined(reached, value), mapput(reached, value, {} + step));",
                    self.rule.core().offset
                ),
                format!(
                    "while(mapisdefined(reached, {least} + #terms), listput(terms, mapget(reached, {least} + #terms)));"
                ),
            ],
            true => vec![
                format!("if(!mapisdefined(reached, q), mapput(reached, q, {} + step));", self.rule.core().offset),
                "while(mapisdefined(reached, square(#terms)), listput(terms, mapget(reached, square(#terms))));".into(),
            ],
            false => vec![list + ";"],
        };
        let or_is_done = if listing.until.is_some() { " || isdone(q)" } else { "" };
        statements.push(format!("if(#terms >= n{or_is_done}, break);"));
        statements
    }

    fn advance(&self) -> String {
        match self.rule.core().formation {
            Formation::Team(_) | Formation::TeamApart(_) => "q = nextturn(q)".into(),
            Formation::Chain => format!("q = {}", next_square(self.rule)),
        }
    }
}
