//! How the program picks the next square. Its `choose()` gives that square, or `[]` in a trap.

use super::board::off_the_board;
use super::expression::{Printer, with_variables};
use super::{GpDefinition, filling, joined, point, vector};
use crate::board::{Board, Bounds, Point};
use crate::engine::ray_length;
use crate::expr::{Binary, Expr, Unary, Var};
use crate::recipe::{Avoid, Leaper, Moves, Pieces, PlacementRule, Rule, RuleCore, Tie, TurtleRule, WalkRule};

/// The most leaps of a piece that the program writes out as a list. It generates those of a piece with more, except for
/// a turtle.
const MAX_LISTED_LEAPS: usize = 16;

const BOX: &str = "box(r) = [[a, b] | a <- [-r..r]; b <- [-r..r], a || b];";

pub fn definitions(rule: &Rule, printer: &mut Printer) -> Vec<GpDefinition> {
    let core = rule.core();
    let mut definitions = match rule {
        Rule::Walk(walk) => piece_definitions(core, &walk.pieces, MAX_LISTED_LEAPS, walk.max_visits, printer),
        // A turtle turns through its leaps in their order.
        Rule::Turtle(turtle) => piece_definitions(core, &turtle.pieces, usize::MAX, turtle.max_visits, printer),
        Rule::Placement(placement) => piece_definitions(core, &placement.pieces, MAX_LISTED_LEAPS, Some(1), printer),
        Rule::Filling(_) => Vec::new(),
    };
    if let Some(filter) = &core.filter {
        let lines = with_variables(&printer.print(filter));
        definitions.push(GpDefinition::from_lines("The condition on the square q.", "passes(q)", &lines));
    }
    definitions.extend(match rule {
        Rule::Walk(walk) => walk_definitions(walk, printer),
        Rule::Turtle(turtle) => turtle_definitions(turtle, printer.print(&turtle.turn), printer.print(&turtle.forward)),
        Rule::Placement(placement) => placement_definitions(placement),
        Rule::Filling(filling) => filling::definitions(filling, printer),
    });
    definitions
}

/// Returns the gp functions for the moves of `pieces`. The leaps of a piece are written out as a list if there are at
/// most `most_listed`, and are otherwise generated.
fn piece_definitions(
    core: &RuleCore,
    pieces: &Pieces,
    most_listed: usize,
    max_visits: Option<u32>,
    printer: &mut Printer,
) -> Vec<GpDefinition> {
    let leaps = by_piece(pieces, |piece| leaps(core.board, piece, most_listed, printer));
    let is_open = openness(core.board, max_visits).into_iter().reduce(|all, condition| format!("{all} && {condition}"));
    let exits = format!("exits(p) = #[q | q <- [p + d | d <- leaps()], {}];", is_open.unwrap_or("1".into()));
    vec![
        GpDefinition::new("", BOX),
        GpDefinition::new("The move to square m, if there is one.", to(core.board)),
        GpDefinition::from_lines("The moves of the piece.", "leaps()", &with_variables(&leaps)),
        GpDefinition::new("How many squares one move from p are open.", exits),
    ]
}

fn to(board: Board) -> String {
    let first = board.first;
    let is_not_past_the_end =
        if board.numbering.is_finite() { format!(" && m <= {}", board.last_number()) } else { String::new() };
    format!("to(m) = if(denominator(m) == 1 && m >= {first}{is_not_past_the_end}, [square(m - {first}) - here], []);")
}

/// Returns a gp expression that selects the `value` of the current walker's piece.
fn by_piece(pieces: &Pieces, value: impl FnMut(&Moves) -> String) -> String {
    let mut values: Vec<String> = pieces.iter().map(value).collect();
    let count = values.len();
    let last = values.pop().unwrap_or_default();
    if values.iter().all(|value| *value == last) {
        return last;
    }
    let branch = |(place, value)| format!("max(walker, 1) % {count} == {place}, {value}, ");
    format!("if({}{last})", String::from_iter((1..).zip(values).map(branch)))
}

fn leaps(board: Board, piece: &Moves, most_listed: usize, printer: &mut Printer) -> String {
    let lattice = board.lattice();
    let sets: Vec<String> = match piece {
        Moves::Leaps(leaps) | Moves::Rays(leaps) => {
            let mut leaps = leaps.clone();
            leaps.sort_by(|&a, &b| lattice.anticlockwise(a, b));
            let reach = leaps.iter().map(|leap| leap.reach()).max().unwrap_or(0);
            if leaps.len() <= most_listed {
                vec![vector(leaps.into_iter().map(point))]
            } else if leaps.len() as u64 + 1 == Bounds::at(Point::ORIGIN).widened(reach).area() {
                vec![format!("box({reach})")]
            } else {
                let shapes = leaps.iter().filter(|leap| 0 <= leap.y && leap.y <= leap.x);
                shapes.map(|Point { x, y }| format!("leaper({y}, {x})")).collect()
            }
        }
        Moves::Varying { leapers, .. } => {
            let set = |leaper: &Leaper| match leaper {
                Leaper::Pair(a, b) => format!("leaper({}, {})", printer.print(a), printer.print(b)),
                Leaper::To(number) => format!("to({})", printer.print(number)),
                Leaper::Box(radius) => format!("box({})", printer.print(radius)),
                Leaper::Circle(size) => format!("circle({})", printer.print(size)),
            };
            leapers.iter().map(set).collect()
        }
        Moves::Nearest | Moves::Innermost | Moves::Lowest | Moves::Lines(_) => vec!["[]".into()],
    };
    joined(sets)
}

/// Returns the gp conditions that a square q is on the board and has been visited fewer than `max_visits` times. A
/// condition that always holds is left out.
fn openness(board: Board, max_visits: Option<u32>) -> Vec<String> {
    let is_on_the_board = off_the_board(board.numbering).map(|_| "number(q) >= 0".into());
    let has_a_visit_left =
        max_visits.map(|most| if most == 1 { "!visited(q)".into() } else { format!("visited(q) < {most}") });
    is_on_the_board.into_iter().chain(has_a_visit_left).collect()
}

/// Returns the suffix that makes a gp condition on q test the rule's `where` too, or an empty string if it has none.
fn and_passes(rule: &RuleCore) -> &'static str {
    if rule.filter.is_some() { " && passes(q)" } else { "" }
}

/// Returns gp statements whose value is the lowest square q, from `first_index` on, that meets `condition`, or `[]` if
/// a finite board has none.
fn scanning(rule: &RuleCore, first_index: &str, condition: &str) -> String {
    let test = format!("my(q = square(i)); if({condition}, return(q))");
    match rule.board.numbering.all_squares() {
        Some(all) => format!("for(i = {first_index}, {}, {test}); [];", all.area() - 1),
        None => format!("for(i = {first_index}, oo, {test});"),
    }
}

fn walk_definitions(rule: &WalkRule, printer: &mut Printer) -> Vec<GpDefinition> {
    let mut conditions = openness(rule.core.board, rule.max_visits);
    if rule.max_visits != Some(1) {
        conditions.push("q != here".into());
    }
    let and_passes = and_passes(&rule.core);
    let key = if rule.rank.is_empty() { "number" } else { "rank" };
    let keys = printer.print_vector(rule.rank.iter().chain([&Expr::Var(Var::N)]));
    let mut best = vec![format!("v = [q | q <- v, isopen(q){and_passes}];")];
    best.push(match rule.tie {
        Tie::Lowest => format!("if(#v, vecsort(v, {key})[1], []);"),
        Tie::Stop => "v = vecsort(Set(v), rank); tied = #v > 1 && rank(v[1])[^-1] == rank(v[2])[^-1];".into(),
    });
    best.extend((rule.tie == Tie::Stop).then(|| "if(#v, v[1], []);".into()));
    let skip_used_up = rule.max_visits.map(|most| format!("while(visited(square(low)) >= {most}, low++);"));
    let scan = |condition: &str| {
        let scan = scanning(&rule.core, "low", &format!("isopen(q){condition}{and_passes}"));
        skip_used_up.clone().into_iter().chain([scan]).collect::<Vec<_>>()
    };
    let all = rule.core.board.numbering.all_squares();
    let furthest = all.map_or("oo".into(), |all| all.max.dot(all.max).to_string());
    let or_none = if all.is_some() { " [];" } else { "" };
    let choice = by_piece(&rule.pieces, |piece| match piece {
        Moves::Rays(_) | Moves::Varying { are_rays: true, .. } if rule.core.filter.is_some() => "rays(leaps())".into(),
        Moves::Leaps(_) | Moves::Rays(_) | Moves::Varying { .. } => "best([here + d | d <- leaps()])".into(),
        Moves::Nearest => "nearest(here)".into(),
        Moves::Innermost => "nearest([0, 0])".into(),
        Moves::Lowest => "lowest()".into(),
        Moves::Lines(lines) => format!("slide({})", vector(lines.iter().copied().map(point))),
    });
    vec![
        GpDefinition::new("", format!("isopen(q) = {};", conditions.join(" && "))),
        GpDefinition::from_lines(
            "These are compared in order, and the lowest wins.",
            "rank(q)",
            &with_variables(&keys),
        ),
        GpDefinition::from_lines("The winner among the squares v, or [].", "best(v)", &best),
        GpDefinition::from_lines(
            "The winner among the first squares that pass in the directions v.",
            "rays(v)",
            &rays(rule),
        ),
        GpDefinition::new(
            "The winner among the squares that are nearest to p.",
            format!(
                "nearest(p) = for(s = 0, {furthest}, my(q = best([p + d | d <- circle(s)])); if(#q, return(q)));{or_none}"
            ),
        ),
        GpDefinition::from_lines("", "lowest()", &scan("")),
        GpDefinition::from_lines(
            "The lowest square on the lines with the directions v.",
            "slide(v)",
            &scan(" && #[d | d <- v, (q - here) * [d[2], -d[1]]~ == 0]"),
        ),
        GpDefinition::new("", format!("choose() = {choice};")),
    ]
}

/// Returns the gp statements that search along rays. All rays advance together, and each is dropped at a square that
/// passes or blocks, or once it cannot win.
fn rays(rule: &WalkRule) -> Vec<String> {
    const LENGTH_OF_A_PUBLISHED_RAY: u64 = 1000;
    let length = if rule.core.last_step.is_some() {
        LENGTH_OF_A_PUBLISHED_RAY.to_string()
    } else if let [Moves::Rays(directions)] = &rule.pieces[..] {
        ray_length(rule.core.search_limit, directions.len()).to_string()
    } else {
        format!("ceil({} / max(#v, 1))", rule.core.search_limit)
    };
    let is_beaten = match rule.rank.first() {
        // On an endless board, a square at distance r from the origin has a number of at least r^2/2.
        None if rule.tie == Tie::Lowest && !rule.core.board.numbering.is_finite() => {
            "k > normlp(here) + sqrtint(2*vecmin(apply(number, found)))"
        }
        Some(key) if grows_with_distance(key) => "rank(q)[1] > vecmin([rank(p)[1] | p <- found])",
        _ => "0",
    };
    vec![
        "my(found = []);".into(),
        format!("for(k = 1, {length},"),
        "  my(open = []);".into(),
        "  foreach(v, d, my(q = here + k*d);".into(),
        format!("    if(!isopen(q) || (#found && {is_beaten}), next);"),
        "    if(passes(q), found = concat(found, [q]), open = concat(open, [d])));".into(),
        "  v = open;".into(),
        "  if(!#v, break));".into(),
        "best(found);".into(),
    ]
}

/// Returns true if the form of `expr` proves that it is never negative, and never decreases along a ray from the
/// current square.
fn grows_with_distance(expr: &Expr) -> bool {
    let is_a_leap = |expr: &Expr| matches!(expr, Expr::Var(Var::Dx | Var::Dy));
    match expr {
        Expr::Const(value) => *value >= 0,
        Expr::Unary(Unary::Abs, operand) => is_a_leap(operand),
        Expr::Binary(Binary::Power, pair) => is_a_leap(&pair[0]) && pair[1] == Expr::Const(2),
        Expr::Binary(Binary::Multiply, pair) if is_a_leap(&pair[0]) => pair[0] == pair[1],
        Expr::Binary(Binary::Add | Binary::Multiply | Binary::Min | Binary::Max, pair) => {
            pair.iter().all(grows_with_distance)
        }
        _ => false,
    }
}

fn turtle_definitions(rule: &TurtleRule, turn: String, forward: String) -> Vec<GpDefinition> {
    let heading = if rule.core.walkers > 1 { "heading[walker]" } else { "heading" };
    let conditions = openness(rule.core.board, rule.max_visits);
    let lines = [
        format!("{heading} = ({heading} + turn()) % #leaps();"),
        format!("my(q = here + forward() * leaps()[{heading} + 1]);"),
        if conditions.is_empty() { "q;".into() } else { format!("if({}, q, []);", conditions.join(" && ")) },
    ];
    vec![
        GpDefinition::from_lines("Through how many moves it turns left.", "turn()", &with_variables(&turn)),
        GpDefinition::from_lines("", "forward()", &with_variables(&forward)),
        GpDefinition::from_lines("", "choose()", &lines),
    ]
}

fn placement_definitions(rule: &PlacementRule) -> Vec<GpDefinition> {
    let threatens = match rule.avoid {
        Avoid::Rivals => "w != walker".into(),
        Avoid::All => "1".into(),
        Avoid::Previous => format!("w == walker % {} + 1", rule.core.walkers),
    };
    let target =
        by_piece(&rule.pieces, |piece| if matches!(piece, Moves::Rays(_)) { "line(q, d)" } else { "q + d" }.into());
    let attack = [
        format!("for(w = 1, {}, if({threatens},", rule.core.walkers),
        format!("  foreach(leaps(), d, mapput(threats, [w, {target}], 1))));"),
    ];
    let mut is_safe = String::from("!visited(q) && !mapisdefined(threats, [walker, q])");
    if rule.has_riders() {
        let rides =
            rule.pieces.iter().filter_map(|piece| if let Moves::Rays(leaps) = piece { Some(leaps) } else { None });
        let mut lines: Vec<Point> = rides.flatten().map(|&leap| leap.max(-leap)).collect();
        lines.sort_unstable();
        lines.dedup();
        let lines = vector(lines.into_iter().map(point));
        is_safe += &format!(" && !#[d | d <- {lines}, mapisdefined(threats, [walker, line(q, d)])]");
    }
    // A finite board may have no safe square left to skip to.
    let skip =
        (!rule.core.board.numbering.is_finite()).then(|| "while(!issafe(square(low[walker])), low[walker]++);".into());
    let mut choice: Vec<_> = skip.into_iter().collect();
    choice.push(match rule.core.filter {
        None if !rule.core.board.numbering.is_finite() => "square(low[walker]);".into(),
        _ => scanning(&rule.core, "low[walker]", &format!("issafe(q){}", and_passes(&rule.core))),
    });
    vec![
        GpDefinition::new("The line through q in the direction d.", "line(q, d) = [d, q * [d[2], -d[1]]~];"),
        GpDefinition::from_lines(
            "Notes what a piece on q attacks, for each walker w that avoids it.",
            "attack(q)",
            &attack,
        ),
        GpDefinition::new("", format!("issafe(q) = {is_safe};")),
        GpDefinition::from_lines("", "choose()", &choice),
    ]
}
