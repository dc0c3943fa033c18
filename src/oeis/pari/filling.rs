//! How the program of a filling finds each value, and looks at the earlier ones.

use super::expression::{Printer, with_variables};
use super::{GpDefinition, vector};
use crate::recipe::FillingRule;

const ALONG: &str = "along(q, v) = concat([[at(q + k*d) | k <- [1..reach + normlp(q)], visited(q + k*d)] | d <- v]);";

pub fn definitions(
    FillingRule { core: rule, least, ceiling, opening }: &FillingRule,
    printer: &mut Printer,
) -> Vec<GpDefinition> {
    let mut lines = Vec::new();
    if !opening.is_empty() {
        let values = vector(opening.iter().map(i64::to_string));
        lines.push(format!("if(step < {}, return({values}[step + 1]));", opening.len()));
    }
    match rule.filter {
        Some(_) if ceiling.is_some() => lines.extend(
            [
                "value = floorof(q);",
                "my(top = iferr(ceilingof(q), e, oo));",
                "while(value <= top && !passes(q), value++);",
                "if(value <= top, value, []);",
            ]
            .map(String::from),
        ),
        Some(_) => lines.extend(["value = floorof(q);", "while(!passes(q), value++);", "value;"].map(String::from)),
        None => lines.push("floorof(q);".into()),
    }
    let next = match rule.board.numbering.all_squares() {
        Some(all) => format!("choose() = if(step < {}, square(step), []);", all.area()),
        None => "choose() = square(step);".into(),
    };
    let ceiling = ceiling.as_ref().map_or("oo".into(), |ceiling| printer.print(ceiling));
    vec![
        GpDefinition::from_lines("No greater value passes on q.", "ceilingof(q)", &with_variables(&ceiling)),
        GpDefinition::new("The value on q, or 0.", "at(q) = my(v = 0); mapisdefined(written, q, &v); v;"),
        GpDefinition::new(
            "The values one of the moves v from q.",
            "around(q, v) = [at(q + d) | d <- v, visited(q + d)];",
        ),
        GpDefinition::new("The values on the lines from q in the directions v.", ALONG),
        GpDefinition::new(
            "The numbers of the squares that hold v.",
            "holders(v) = my(h = []); mapisdefined(holding, v, &h); h;",
        ),
        GpDefinition::from_lines("The first value to try on q.", "floorof(q)", &with_variables(&printer.print(least))),
        GpDefinition::from_lines("The value for q.", "fill(q)", &lines),
        GpDefinition::new("", next),
    ]
}
