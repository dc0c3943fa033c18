//! What each command does.

use super::bars::Bars;
use super::given::{Destination, Given, number};
use super::{Failure, Outcome, catalogue, flags, partial, print_to_stderr, signals, sweeps, warnings};
use crate::{Error, Format, Page, Plot, Sweep};
use std::ffi::OsString;
use std::io::{self, Write};

pub fn run(arguments: Vec<OsString>) -> Outcome {
    let mut command = flags::command();
    if arguments.len() == 1 {
        return Ok(command.print_help()?);
    }
    let arguments = with_the_command_first(arguments, &command);
    let matches = command.get_matches_from(arguments);
    let Some((name, matches)) = matches.subcommand() else { return draw(Given(&matches), None) };
    let given = Given(matches);
    match name {
        "board" | "graph" => draw(given, Some(name)),
        "page" => page(given),
        "sweep" => sweeps::sweep(given),
        "list" => match given.search_words() {
            Some(words) => print(catalogue::listing(&words)),
            None => sweeps::run(Sweep::catalogue(), given),
        },
        "show" => print(given.recipe(&[])?.to_toml()),
        "completions" => completions(given),
        _ => Ok(clap_mangen::Man::new(flags::command()).render(&mut io::stdout())?),
    }
}

/// Moves the subcommand to the front of the arguments if only `--quiet` and `--force` precede it, as in `walkplot -q
/// board`.
fn with_the_command_first(mut arguments: Vec<OsString>, command: &clap::Command) -> Vec<OsString> {
    const SWITCHES: [&str; 6] = ["-q", "-f", "-qf", "-fq", "--quiet", "--force"];
    let switches = arguments.iter().skip(1).take_while(|word| SWITCHES.iter().any(|switch| word == switch)).count();
    if arguments.get(1 + switches).is_some_and(|word| command.find_subcommand(word).is_some()) {
        arguments[1..=1 + switches].rotate_right(1);
    }
    arguments
}

fn print(text: impl AsRef<[u8]>) -> Outcome {
    let mut out = io::stdout();
    out.write_all(text.as_ref())?;
    Ok(out.flush()?)
}

/// Runs the main command, or the subcommand `kind`, which is "board" or "graph". It computes one walk, board or graph,
/// writes the outputs, and prints the report.
fn draw(given: Given, kind: Option<&str>) -> Outcome {
    let destinations = given.destinations()?;
    if let Some(kind) = kind
        && destinations.is_empty()
    {
        return Err(Failure::usage(format!("name a file to write, such as {kind}.png")));
    }
    let recipe = match kind {
        Some(kind) => given.recipe_of_kind(kind)?,
        None => given.recipe(&[])?,
    };
    let formats: Vec<Format> = destinations.iter().map(|destination| destination.format).collect();
    // An explanation runs the rule separately, so the main run needs no steps.
    let only_explains = given.has("explain") && formats.is_empty() && !given.has("find");
    let recipe = if only_explains { recipe.with_steps(0) } else { recipe };
    let is_stdout_taken = destinations.iter().any(Destination::is_standard_output);
    let plot = destinations.into_iter().fold(given.plot(recipe)?, Plot::output);
    let outcome = plot.run_with(&Bars::new(given.is_quiet()));
    let report = outcome.inspect_err(|error| print_findings(error, formats.is_empty()))?;

    warnings::check_unused_flags(given, &formats);
    let explanations = report.explanations.join("\n\n");
    match (explanations.is_empty(), is_stdout_taken) {
        (true, _) => {}
        (false, true) => print_to_stderr(&explanations),
        (false, false) => print(format!("{explanations}\n"))?,
    }
    if given.is_quiet() || only_explains {
        warnings::print(&report.notes);
    }
    if only_explains {
        return Ok(report.check()?);
    }
    match (formats.is_empty(), given.is_quiet()) {
        (true, true) => print(format!("{}\n", report.data_line()))?,
        (true, false) => print(format!("{report}\n{}\n", report.data_line()))?,
        (false, true) => {}
        (false, false) => print_to_stderr(&report),
    }
    Ok(report.check()?)
}

/// If a signal interrupted the job, prints the facts that `error` says were found so far, and names any `.partial`
/// files. The text goes to standard error unless `to_standard_output` is set.
fn print_findings(error: &Error, to_standard_output: bool) {
    let Some(findings) = error.findings() else { return };
    if !signals::begin_partial_results() {
        return;
    }
    let text = match partial::advice(error) {
        Some(advice) => format!("Interrupted. The facts so far:\n{findings}\n{advice}"),
        None => format!("Interrupted, so no file is written. The facts so far:\n{findings}"),
    };
    if !to_standard_output || print(format!("{text}\n")).is_err() {
        print_to_stderr(text);
    }
}

fn page(given: Given) -> Outcome {
    let mut page = Page::new(given.plot(given.recipe(&["author"])?)?, given.value("author").unwrap_or_default());
    if let Some(terms) = given.value("bfile-terms") {
        page = page.bfile_terms(number("bfile-terms", terms)?.max(0).unsigned_abs());
    }
    if let Some(first) = given.value("number-from") {
        page = page.number_from(number("number-from", first)?.try_into().unwrap_or(u64::MAX));
    }
    let outcome = page.write_with(given.path("folder").cloned().unwrap_or_default(), &Bars::new(given.is_quiet()));
    let report = outcome.inspect_err(|error| print_findings(error, false))?;
    if given.is_quiet() {
        warnings::print(&report.notes);
    } else {
        print_to_stderr(&report);
    }
    Ok(report.check()?)
}

fn completions(Given(matches): Given) -> Outcome {
    let mut script = Vec::new();
    if let Some(&shell) = matches.get_one::<clap_complete::Shell>("shell") {
        clap_complete::generate(shell, &mut flags::command(), "walkplot", &mut script);
    }
    print(script)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_switches_may_precede_a_subcommand() {
        let reordered = |line: &str| {
            let arguments = line.split(' ').map(OsString::from).collect();
            with_the_command_first(arguments, &flags::command()).join(std::ffi::OsStr::new(" "))
        };
        assert_eq!(reordered("walkplot -q --force board a.png"), "walkplot board -q --force a.png");
        assert_eq!(reordered("walkplot --heading board a.png"), "walkplot --heading board a.png");
        assert_eq!(reordered("walkplot -q"), "walkplot -q");
    }
}
