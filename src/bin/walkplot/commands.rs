//! What each command does.

use crate::bars::Bars;
use crate::given::{Destination, Given, number};
use crate::{Failure, Outcome, catalogue, flags, tell, warnings};
use std::io::{self, Write};
use walkplot::{End, Format, Output, Page, Plot, Report, Sweep};

/// Of a sweep's failures, only the first are spelt out.
const FAILURES_TOLD: usize = 5;

pub fn run() -> Outcome {
    let mut command = flags::command();
    if std::env::args_os().len() == 1 {
        return Ok(command.print_help()?);
    }
    let matches = command.get_matches_mut();
    let Some((name, matches)) = matches.subcommand() else { return draw(Given(&matches), None) };
    let given = Given(matches);
    match name {
        "board" | "graph" => draw(given, Some(name)),
        "page" => page(given),
        "sweep" => sweep(given),
        "list" => match given.search_words() {
            Some(words) => print(catalogue::listing(&words)),
            None => run_sweep(Sweep::catalogue(), given),
        },
        "show" => print(given.recipe(&[])?.to_toml()),
        "completions" => completions(given),
        _ => Ok(clap_mangen::Man::new(flags::command()).render(&mut io::stdout())?),
    }
}

fn print(text: impl AsRef<[u8]>) -> Outcome {
    let mut out = io::stdout();
    out.write_all(text.as_ref())?;
    Ok(out.flush()?)
}

/// Without a `kind` it draws what the recipe says, which is usually a walk.
fn draw(given: Given, kind: Option<&str>) -> Outcome {
    let destinations = given.destinations()?;
    if let (Some(kind), true) = (kind, destinations.is_empty()) {
        return Err(Failure::usage(format!("name a file to write, such as {kind}.png")));
    }
    let recipe = kind.map_or_else(|| given.recipe(&[]), |kind| given.recipe_of_kind(kind))?;
    let formats: Vec<Format> = destinations.iter().map(|destination| destination.format).collect();
    let is_stdout_taken = destinations.iter().any(Destination::is_standard_output);
    let plot = destinations.into_iter().fold(given.plot(recipe.clone())?, Plot::output);
    let report = plot.run_with(&Bars::new(given.is_quiet()))?;
    warnings::of_repeats(given);
    if recipe.get("kind") != Some("board") {
        warnings::of_the_rule(given);
    }
    warnings::of_the_look(given, &recipe, &report.facts);
    warnings::of_the_outputs(given, &formats);
    let explanations = report.explanations.join("\n\n");
    match (explanations.is_empty(), is_stdout_taken) {
        (true, _) => {}
        (false, true) => tell(&explanations),
        (false, false) => print(format!("{explanations}\n"))?,
    }
    match (formats.is_empty(), given.is_quiet()) {
        (true, _) if !explanations.is_empty() && !given.has("find") => {}
        (true, true) => print(format!("{}\n", report.data_line()))?,
        (true, false) => print(format!("{report}\n{}\n", report.data_line()))?,
        (false, true) => {}
        (false, false) => tell(&report),
    }
    check_did_not_give_up(&report)
}

fn check_did_not_give_up(Report { facts, gave_up, .. }: &Report) -> Outcome {
    let Some(reason) = gave_up else { return Ok(()) };
    Err(Failure::while_running(format!("the walk gave up after step {} (term {}): {reason}", facts.steps, facts.terms)))
}

fn page(given: Given) -> Outcome {
    let mut page = Page::new(given.plot(given.recipe(&["author"])?)?, given.value("author").unwrap_or_default());
    if let Some(terms) = given.value("bfile-terms") {
        page = page.bfile_terms(number("bfile-terms", terms)?.max(0).unsigned_abs());
    }
    let report = page.write_with(given.path("folder").cloned().unwrap_or_default(), &Bars::new(given.is_quiet()))?;
    warnings::of_the_walk(given);
    if !given.is_quiet() {
        tell(&report);
    }
    check_did_not_give_up(&report)
}

fn sweep(given: Given) -> Outcome {
    let mut sweep = Sweep::new(given.recipe(&["let"])?);
    for definition in given.values("let") {
        sweep = sweep.vary(definition)?;
    }
    run_sweep(sweep, given)
}

fn run_sweep(sweep: Sweep, given: Given) -> Outcome {
    let destinations = given.destinations()?;
    let sweep = match destinations.is_empty() {
        true => sweep.output(Output::stream(io::stdout(), Format::Csv)),
        false => destinations.into_iter().fold(sweep, Sweep::output),
    };
    let rows = sweep.force(given.is_forced()).run_with(&Bars::new(given.is_quiet()))?;
    warnings::of_the_walk(given);
    if !given.is_quiet() {
        let trapped = rows.iter().flat_map(|row| &row.outcome).filter(|facts| facts.end == End::Trapped).count();
        let failures: Vec<_> = rows.iter().filter_map(|row| Some((&row.name, row.outcome.as_ref().err()?))).collect();
        tell(format_args!("{} walks: {trapped} trapped, {} failed", rows.len(), failures.len()));
        for (name, error) in failures.iter().take(FAILURES_TOLD) {
            tell(format_args!("  {name}: {error}"));
        }
    }
    Ok(())
}

fn completions(Given(matches): Given) -> Outcome {
    let mut script = Vec::new();
    if let Some(&shell) = matches.get_one::<clap_complete::Shell>("shell") {
        clap_complete::generate(shell, &mut flags::command(), "walkplot", &mut script);
    }
    print(script)
}
